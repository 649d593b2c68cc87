"""Making variants of some rules, by changing their fields."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias, TypeVar

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError
from boardrules.core._fields import evolved, fields_of
from boardrules.core._games import check_rules
from boardrules.house import AmendedRules
from boardrules.lab._game import RulesT
from boardrules.lab._statistics import unwrapped
from boardrules.lab._text import Plain, label_of, naming_variant, plain

FieldT = TypeVar("FieldT", bound=Sequence[str])

MOST_VARIANTS = 100_000

_Change: TypeAlias = tuple[Sequence[Any], object]
"""The names that lead to a field, and its new value."""


class VariantName(str):
    """A name that knows the fields in it, so that reports can use them however names are mixed.

    Attributes:
        settings: For each field, the label of its value, and that value for a row.
    """

    settings: dict[str, tuple[str, Plain]]

    @classmethod
    def of(cls, settings: dict[str, tuple[str, Plain]]) -> Self:
        """Write a name such as `width=9, height=7`."""
        name = cls(", ".join(f"{field}={label}" for field, (label, _) in settings.items()))
        name.settings = settings
        return name


def vary(rules: RulesT, fields: Mapping[FieldT, Iterable[object]]) -> dict[str, RulesT]:
    """Make a variant for every combination of some fields' values, for `compare` or `fairest`.

    Args:
        rules: The game: an `attrs` value, a dataclass, or such rules with house rules.
        fields: The values to try for each field. A dotted name, such as `"plan_table.stake"`,
            reaches inside a field, and a number in it picks from a tuple. A tuple of names sets
            them all to each value. Amended rules have the fields of their game, and
            `"house_rules.0.moves"` is a field of their first house rule.

    Returns:
        The rules of each variant, by a name that lists its values. The last field changes fastest.

    Examples:
        >>> from boardrules.games import six
        >>> variants = vary(six.Rules(), {"width": [9, 11], "line_length": [5, 6]})
        >>> list(variants)[:3]
        ['width=9, line_length=5', 'width=9, line_length=6', 'width=11, line_length=5']
        >>> variants["width=9, line_length=5"]
        six.Rules(width=9, line_length=5)
    """
    check_rules("rules", rules)
    if not isinstance(fields, Mapping) or not fields:
        raise FieldError("fields", "a mapping from at least one field to its values", fields)
    axes, count = [], 1
    for field, given in fields.items():
        names, values = check_names(field), check_values(given, f"the values of {field}")
        if (count := count * len(values)) > MOST_VARIANTS:
            raise FieldError("fields", f"values for at most {MOST_VARIANTS:,} variants", fields)
        axes.append([(names, *pair) for pair in zip(values, _labels(values), strict=True)])
    variants: dict[str, RulesT] = {}
    for choice in itertools.product(*axes):
        changes = [(_path(name), value) for names, value, _ in choice for name in names]
        name = VariantName.of(
            {
                "=".join(map(str, names)): (label, value if plain(value) is value else label)
                for names, value, label in choice
            }
        )
        with naming_variant(name):
            variants[name] = _changed(rules, changes, ())
    return variants


def check_names(field: str | Sequence[str]) -> tuple[str, ...]:
    """Return the names that take each value together."""
    names = (field,) if isinstance(field, str) or not isinstance(field, Sequence) else tuple(field)
    if not names:
        raise FieldError("field", "a name, or several", field)
    return tuple(name for at, name in enumerate(names) if name not in names[:at])


def check_values(values: Iterable[object], name: str) -> tuple[Any, ...]:
    """Return the values to try, with plain numbers for NumPy's."""
    listed = isinstance(unwrapped(values), Iterable) and not isinstance(values, str)
    tried = tuple(itertools.islice(values, MOST_VARIANTS + 1)) if listed else ()
    if not tried:
        raise FieldError(name, "a list of at least one value", values)
    return tuple(map(unwrapped, tried))


def _labels(values: Sequence[object]) -> list[str]:
    """Label each value. Where two would look the same, all are numbered."""
    labels = list(map(label_of, values))
    if len(set(labels)) == len(labels):
        return labels
    return [f"{label} #{number}" for number, label in enumerate(labels, 1)]


def _path(name: object) -> Sequence[object]:
    return name.split(".") if isinstance(name, str) else [name]


def _changed(value: Any, changes: Sequence[_Change], place: tuple[str, ...]) -> Any:
    """Make all the changes to a value at once, since its fields may be checked together."""
    replacements = [new for path, new in changes if not path]
    if len(replacements) > 1:
        raise FieldError("each field", "named once", ".".join(place))
    value = replacements[0] if replacements else value
    changes = [change for change in changes if change[0]]
    if not changes:
        return value
    known = _fields(value)
    if not known:
        expected = "an attrs class or a dataclass with a field to vary"
        raise FieldError(".".join(place) or "rules", expected, value)
    inner: dict[str, list[_Change]] = {}
    for path, new in changes:
        if isinstance(value, AmendedRules) and path[0] not in known:
            path = ["base", *path]
        what = f"field of {'.'.join(place)}" if place else "field"
        inner.setdefault(check_choice(what, path[0], tuple(known)), []).append((path[1:], new))
    new_fields = {name: _changed(known[name], part, (*place, name)) for name, part in inner.items()}
    if isinstance(value, tuple):
        items = (known | new_fields).values()
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    return evolved(value, **new_fields)


def _fields(value: Any) -> dict[str, Any]:
    """Return the parts of a value that can be changed, by name."""
    if isinstance(value, tuple):
        names = getattr(value, "_fields", map(str, range(len(value))))
        return dict(zip(names, value, strict=True))
    return {f.alias: getattr(value, f.name) for f in fields_of(type(value)) or () if f.init}
