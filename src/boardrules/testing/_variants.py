"""The strategy that draws rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeVar, overload

import attrs
from hypothesis import reject
from hypothesis import strategies as st

from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.house import AmendedRules, amend
from boardrules.protocols import HasVariants
from boardrules.testing._arguments import signature

T = TypeVar("T")
RulesT = TypeVar("RulesT", bound=HasVariants)
AmendedT = TypeVar("AmendedT", bound="AmendedRules[Any]")

_TRIALS = 500  # Before fixed values are judged to fit no variant.
_REDRAWS = 5  # Before a draw settles for a variant that is known to fit.


@overload
def variants(rules_class: type[RulesT], /, **fixed: object) -> st.SearchStrategy[RulesT]: ...
@overload
def variants(rules_class: AmendedT, /, **fixed: object) -> st.SearchStrategy[AmendedT]: ...
def variants(rules_class: Any, /, **fixed: object) -> st.SearchStrategy[Any]:
    """Draw valid rules, which shrink towards the simplest.

    Args:
        rules_class: A class that follows `boardrules.protocols.HasVariants`. Or rules from
            `boardrules.house.amend`, whose house rules are then put on variants of their game.
        **fixed: Fields that have the same value in every variant. A draw that does not go with
            them is made again, so it costs the test no example.

    Raises:
        BoardRulesError: If the class has no `draw_variant`, if it has no such field, or if no
            variant is found that goes with the fixed values.

    Examples:
        >>> from hypothesis import find
        >>> from boardrules.games import six
        >>> find(variants(six.Rules, height=5), lambda rules: rules.width > 3).height
        5
    """
    if isinstance(amended := rules_class, AmendedRules):
        if amended.position is not None:
            raise BoardRulesError("rules that start from a position have no variants")
        return variants(type(amended.base), **fixed).map(lambda base: _rebased(amended, base))
    _check_class(rules_class)
    fields = tuple(signature(rules_class).parameters)
    for field in fixed:
        if field not in fields:
            raise BoardRulesError(
                f"{rules_class.__name__} has no field {field!r} to fix. "
                f"Its fields are: {', '.join(fields) or 'none'}"
            )
    fitting = _one_that_fits(rules_class, fixed) if fixed else None

    @st.composite
    def variant(draw: st.DrawFn) -> Any:
        def choose(count: int) -> int:
            return draw(st.integers(0, count - 1))

        if fitting is None:  # Nothing is fixed, so an error is the class's own and must be seen.
            return _build(rules_class, fixed, choose)
        for _ in range(_REDRAWS):
            with suppress(ValueError):
                return _build(rules_class, fixed, choose)
        return fitting

    return variant()


def _rebased(amended: AmendedRules[Any], base: Any) -> AmendedRules[Any]:
    try:
        return amend(base, *amended.house_rules)
    except BoardRulesError:  # As for a rule for two players, on a variant for three.
        reject()


def _check_class(rules_class: object) -> None:
    if not isinstance(rules_class, type):
        raise FieldError("rules_class", "a class of rules, not one value of it", rules_class)
    if not issubclass(rules_class, HasVariants):
        raise BoardRulesError(
            f"{rules_class.__name__} does not say what its variants are. Give it a method such as\n"
            "    @classmethod\n"
            "    def draw_variant(cls, pick):\n"
            '        return cls(size=pick("size", range(1, 10)))\n'
            f"or use a strategy of your own, such as st.builds({rules_class.__name__}, ...)."
        )


def _build(
    rules_class: type[RulesT], fixed: Mapping[str, Any], choose: Callable[[int], int]
) -> RulesT:
    def pick(field: str, options: Sequence[T], /) -> T:
        if field in fixed:
            value: T = fixed[field]
            return value
        if not options:
            raise BoardRulesError(f"{rules_class.__name__}.draw_variant offers no {field}")
        return options[choose(len(options))]

    rules = rules_class.draw_variant(pick)
    if not fixed:
        return rules
    # The class need not have asked for every fixed field, nor have used the answer as it came.
    if attrs.has(type(rules)):
        return attrs.evolve(rules, **fixed)  # type: ignore[misc]
    drawn = [field for field in signature(rules_class).parameters if field not in fixed]
    return rules_class(**{field: getattr(rules, field) for field in drawn}, **fixed)


def _one_that_fits(rules_class: type[RulesT], fixed: Mapping[str, object]) -> RulesT:
    """Find a simple variant with the fixed values now, so that a bad one is refused at the call."""

    def build(choices: Sequence[int]) -> RulesT:
        given = iter(choices)
        return _build(rules_class, fixed, lambda count: next(given, 0) % count)

    def choose(count: int) -> int:
        choices.append(rng.randrange(count))
        return choices[-1]

    try:
        return build(())
    except (TypeError, ValueError) as error:
        refusal = error
    rng = Random(0)
    for _ in range(_TRIALS):
        choices: list[int] = []
        with suppress(TypeError, ValueError):
            _build(rules_class, fixed, choose)
            # Hypothesis takes the variant that it falls back on for the simplest, so make it so.
            return build(_lowered(choices, build))
    try:
        return rules_class(**fixed)
    except ValueError as error:
        refusal = error
    except TypeError:
        pass  # The other fields may have no defaults, which is not the caller's mistake.
    values = ", ".join(f"{field}={brief(value)}" for field, value in fixed.items())
    raise BoardRulesError(
        f"found no variant of {rules_class.__name__} with {values}: {refusal}"
    ) from refusal


def _lowered(choices: list[int], build: Callable[[Sequence[int]], object]) -> list[int]:
    for at in [*reversed(range(len(choices))), *range(len(choices))]:
        for lower in range(min(choices[at], _TRIALS)):
            with suppress(TypeError, ValueError):
                build(simpler := [*choices[:at], lower, *choices[at + 1 :]])
                choices = simpler
                break
    return choices
