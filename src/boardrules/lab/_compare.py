"""Making variants of some rules by changing their fields, and playing them side by side."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar, Unpack, overload

import attrs

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import FieldError, brief
from boardrules.core._fields import evolved, fields_of
from boardrules.core._games import check_rules
from boardrules.core._protocol import Rules, RulesT
from boardrules.house import AmendedRules
from boardrules.lab._balance import BalanceReport
from boardrules.lab._experiment import Experiment, Measure, Summary
from boardrules.lab._game import MAX_MOVES, AnyBot
from boardrules.lab._report import Entry, Report, Table
from boardrules.lab._run import Options
from boardrules.lab._statistics import Estimate, Moments, Number, paired_difference, unwrapped
from boardrules.lab._text import Plain, counted, label_of, name_of, naming_variant, plain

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


def vary(rules: RulesT, fields: Mapping[FieldT, Iterable[object]]) -> dict[str, RulesT]:
    """Make a variant for every combination of some fields' values, for `compare` or `fairest`.

    Args:
        rules: The game: an `attrs` value, a dataclass, or such rules with house rules.
        fields: The values to try for each field. A dotted name, such as `"plan_table.stake"`,
            reaches inside a field, and a number in it picks from a tuple. A tuple of names sets
            them all to each value. Amended rules have the fields of their game, and
            `"house_rules.0.moves"` is a field of their first house rule. A field that is marked
            `MEMORY` cannot be varied.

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
        names, values = _check_names(field), _check_values(given, f"the values of {field}")
        if (count := count * len(values)) > MOST_VARIANTS:
            raise FieldError("fields", f"values for at most {MOST_VARIANTS:,} variants", fields)
        axes.append([(names, *pair) for pair in zip(values, _labels(values), strict=True)])
    variants: dict[str, RulesT] = {}
    for choice in itertools.product(*axes):
        changes = [(str(name).split("."), value) for names, value, _ in choice for name in names]
        settings = {
            "=".join(map(str, names)): (label, value if plain(value) is value else label)
            for names, value, label in choice
        }
        name = VariantName(", ".join(f"{field}={each[0]}" for field, each in settings.items()))
        name.settings = settings
        with naming_variant(name):
            variants[name] = _changed(rules, changes, ())
    return variants


def _check_names(field: str | Sequence[str]) -> tuple[str, ...]:
    """Return the names that take each value together."""
    names = (field,) if isinstance(field, str) or not isinstance(field, Sequence) else tuple(field)
    if not names:
        raise FieldError("field", "a name, or several", field)
    return tuple(name for at, name in enumerate(names) if name not in names[:at])


def _check_values(values: Iterable[object], name: str) -> tuple[Any, ...]:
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
    fields = fields_of(type(value)) or ()
    return {f.alias: getattr(value, f.name) for f in fields if f.init and not f.is_memory}


@attrs.frozen(repr=False)
class CompareReport(Report, Mapping[str, BalanceReport[RulesT]]):
    """What `compare` found: a mapping from each variant's name to its report.

    It prints as a table, in Jupyter too. Variants that Ctrl-C did not reach have no games.
    """

    _names: tuple[str, ...]
    _reports: tuple[BalanceReport[RulesT], ...]

    def __getitem__(self, name: str) -> BalanceReport[RulesT]:
        if name not in self._names:
            raise KeyError(f"no variant is named {name!r}: the names are {brief(self._names)}")
        return self._reports[self._names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def difference(self, a: str, b: str, *, seat: int = 0, measure: str | None = None) -> Estimate:
        """Estimate a seat's share under the variant named `a`, less its share under `b`.

        The variants play the same seeds, and the interval is over these pairs of games. Where a
        change leaves most games as they were, it is much narrower than either share's. With
        `measure`, it is the difference in the mean of that measure.

        Examples:
            >>> from boardrules.bots import Random
            >>> from boardrules.games import six
            >>> from boardrules.house import PieRule, amend
            >>> rules = six.Rules.tic_tac_toe()
            >>> result = compare({"plain": rules, "pie": amend(rules, PieRule())}, Random())
            >>> result.difference("pie", "plain").high < 0
            True
        """
        reports = self[a], self[b]
        if measure is not None:
            reports[0].measure(measure)  # It refuses an unknown name.
            return paired(reports, "measure", measure)
        seat = check_whole("seat", seat, 0, min(len(report.bots) for report in reports) - 1)
        return paired(reports, "share", seat)

    def _table(self) -> Table:
        """Label the variants by the fields of `vary` in which they differ, or else by name."""
        settings: list[dict[str, tuple[str, Plain]]] = [getattr(n, "settings", {}) for n in self]
        fields = list(dict.fromkeys(field for each in settings for field in each))
        varied = []
        if all(len(each) == len(fields) for each in settings):
            varied = [field for field in fields if len({each[field][0] for each in settings}) > 1]
        taken = {"variant", *self._reports[0].rows()[0]}
        columns = {field: f"field_{field}" if field in taken else field for field in fields}
        entries = []
        for name, report, each in zip(self._names, self._reports, settings, strict=True):
            values = {column: each.get(field, ("", None))[1] for field, column in columns.items()}
            labels = [each[field][0] for field in varied] or [name]
            entries.append(Entry(report, name, labels, {"variant": str(name), **values}))
        return Table(counted(len(self), "variant"), entries, varied or ["variant"])


def paired(reports: Sequence[BalanceReport[Any]], quantity: str, which: Any) -> Estimate:
    """Estimate how far a seat's share or payoff, or a measure, is greater in the first report."""

    def value(game: Summary) -> Number | None:
        if quantity == "measure":
            return game.measured[reports[0]._measures.index(which)]
        if game.outcome is None or game.outcome.truncated:
            return None
        return (game.outcome.shares if quantity == "share" else game.outcome.payoffs)[int(which)]

    first, second = (report._tally for report in reports)
    pairs = [(value(a), value(b)) for a, b in zip(first.sample, second.sample, strict=False)]
    games, wholes = first.games, [first.moments(quantity, which), second.moments(quantity, which)]
    if first.games != second.games:  # After Ctrl-C, only the games that both have played count.
        games = len(pairs)
        wholes = [Moments.sum(Moments.of_mean([pair[at]]) for pair in pairs) for at in (0, 1)]
    return paired_difference(wholes, pairs, games, shares=quantity == "share")


def variant_experiments(
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], options: Options
) -> list[Experiment]:
    """Check a caller's variants, and plan the games of each."""
    is_named = isinstance(variants, Mapping) and all(isinstance(name, str) for name in variants)
    if not (is_named and variants):
        raise FieldError("variants", "a mapping from at least one name to its rules", variants)
    return [options.experiment(rules, bot, str(name)) for name, rules in variants.items()]


class Keywords(TypedDict, total=False):
    """A run's options, for the overloads that let one mapping hold rules of several types."""

    games: int
    seed: int
    measures: Mapping[str, Measure] | None
    executor: Executor | None
    max_moves: int
    opening_moves: int
    progress: bool


@overload
def compare(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
) -> CompareReport[RulesT]: ...
@overload
def compare(  # type: ignore[overload-cannot-match]
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
) -> CompareReport[Rules[Any]]: ...
def compare(
    variants: Mapping[str, Rules[Any]],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
    progress: bool = True,
) -> CompareReport[Any]:
    """Measure the balance of any variants, side by side.

    `variants` holds the rules of each by name, as `vary` gives them. Each variant's report is the
    one that `balance` gives with the same bot and options, so `games` is for each variant. Every
    variant is checked before any is played.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> from boardrules.house import Misere, amend
        >>> rules = six.Rules.tic_tac_toe()
        >>> variants = {"plain": rules, "misere": amend(rules, Misere())}
        >>> result = compare(variants, Random(), games=200)
        >>> result["plain"].wins == result["misere"].wins[::-1]
        True
    """
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    return _compare(variants, bot, options)


def _compare(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], options: Options
) -> CompareReport[RulesT]:
    experiments = variant_experiments(variants, bot, options)
    reports = map(BalanceReport[RulesT], experiments, options.run(experiments))
    return CompareReport(tuple(variants), tuple(reports))


@attrs.frozen(repr=False)
class SweepReport(Report, Generic[RulesT]):
    """What `sweep` found. It prints as a table, and `report[value]` is one variant's report.

    Attributes:
        rules: The rules that were varied.
        field: The field that was varied. The names of several are joined by commas.
        values: Its values, in the order given.
        reports: The report for each value.
    """

    rules: RulesT
    field: str
    values: tuple[object, ...]
    reports: tuple[BalanceReport[RulesT], ...]

    __iter__ = None  # Or else a `for` loop would look up the values 0, 1, 2 and so on.

    def __getitem__(self, value: object) -> BalanceReport[RulesT]:
        if value not in self.values:
            names = (entry.name for entry in self._table().entries)
            raise FieldError(self.field, f"one of {', '.join(names)}", value)
        return self.reports[self.values.index(value)]

    def _table(self) -> Table:
        entries = [
            Entry(report, str(value), [str(value)], {"field": self.field, "value": value})
            for value, report in zip(map(plain, self.values), self.reports, strict=True)
        ]
        return Table(name_of(self.rules), entries, [self.field])


def sweep(
    rules: RulesT,
    field: str | Sequence[str],
    values: Iterable[object],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
    progress: bool = True,
) -> SweepReport[RulesT]:
    """Run `compare(vary(rules, {field: values}), bot)`, for a report that is looked up by value.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> report = sweep(rules, ("width", "height"), [2, 3, 4], Random(), games=100)
        >>> report[2].draws
        100
    """
    names, tried = _check_names(field), _check_values(values, "values")
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    found = _compare(vary(rules, {names: tried}), bot, options)
    return SweepReport(rules, ", ".join(names), tried, found._reports)
