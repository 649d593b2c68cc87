"""`check_game` and `check_moves`."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.errors import Flaky, NoSuchExample
from hypothesis.strategies import SearchStrategy

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import Rules
from boardrules.testing._arguments import check_rules
from boardrules.testing._examiner import SKIPPABLE, Fault, Invariants, Terms
from boardrules.testing._hunt import Hunt
from boardrules.testing._playouts import Starts, StateT
from boardrules.testing._report import report

F = TypeVar("F")
Several: TypeAlias = Iterable[F] | Mapping[str, F]

_BUDGETS_TO_SHARE = 3  # Among the variants of a strategy.
_HUNTS_TO_SHRINK = 50


@attrs.frozen
class Coverage:
    """How much a `check_game` that passed has seen.

    Attributes:
        variants: The distinct rules values.
        states: The states examined. Random play may meet one more than once.
        games: The games played at random.
        exhaustive: Whether every law was tried on every state of each of those variants, but for
            `fair_draws`, which sees only the first few.
    """

    variants: int
    states: int
    games: int
    exhaustive: bool


def check_game(
    rules: Starts[StateT] | SearchStrategy[Starts[StateT]],
    *,
    invariants: Several[Callable[[StateT], object]] = (),
    step_invariants: Several[Callable[[StateT, Any, StateT], object]] = (),
    skip: Iterable[str] = (),
    strict: bool = False,
    max_moves: int | None = None,
    max_states: int = 10_000,
    max_variants: int = 20,
    seed: int = 0,
) -> Coverage:
    """Check that a game keeps the laws of the protocol, and any invariants of your own.

    A game with no more than `max_states` states has every one checked. A larger one is checked
    breadth first as far as that, and then by about as many moves of random play.

    Args:
        rules: A rules value, or a strategy of them such as `variants(Rules)`.
        invariants: Functions of a state. One fails by raising, or by returning a false value other
            than `None`. Its law is its `__name__`, or its key if these come in a mapping.
        step_invariants: The like, but functions of `(before, move, after)`.
        skip: The names of laws to leave out.
        strict: Raise `LawBroken` for every law. Without it, laws newer than version 0.1 only warn.
        max_moves: No game may last longer, counting chance's moves. Without it a game may loop, as
            long as it can always end, but may not go 100,000 moves with no loop and no end.
        max_states: The budget. The variants of a strategy share three times as much.
        max_variants: How many rules to draw from a strategy.
        seed: Another seed draws other variants and plays other games.

    Returns:
        How much was seen.

    Raises:
        LawBroken: With the smallest rules and the shortest game found that break a law.

    Examples:
        >>> from boardrules.games import six
        >>> def second_player_never_wins(state):
        ...     return state.outcome is None or state.outcome.winner != 1
        >>> try:
        ...     check_game(six.Rules.tic_tac_toe(), invariants=[second_player_never_wins])
        ... except AssertionError as broken:
        ...     print(broken.law, len(broken.moves))
        second_player_never_wins 6
    """
    __tracebackhide__ = True
    check_choice("strict", strict, (True, False))
    if max_moves is not None:
        check_whole("max_moves", max_moves, 1)
    check_whole("max_states", max_states, 1)
    check_whole("max_variants", max_variants, 1)
    check_whole("seed", seed, 0)
    terms = _terms(invariants, step_invariants, skip, max_moves)
    drawn = _draw(rules, max_variants, seed) if isinstance(rules, SearchStrategy) else [rules]
    share = min(max_states, _BUDGETS_TO_SHARE * max_states // len(drawn) + 1)
    hunts: list[Hunt] = []
    for variant in drawn:
        hunt = Hunt(_as_rules(variant), terms, share, seed)
        if fault := hunt.everywhere():
            if isinstance(rules, SearchStrategy):
                passed = [one.rules for one in hunts]
                hunt, fault = _smallest(rules, max_variants, passed, hunt, fault)
            fault = hunt.shortest(fault)
            raise report(fault, hunt) from fault.cause
        hunts.append(hunt)
    _warn_of_local_classes(terms)
    if circling := [hunt.rules for hunt in hunts if hunt.circled]:
        warnings.warn(
            f"a random game of {circling[0]!r} went round in loops and did not end, so it is not "
            "known that every game can. If that is expected, pass skip=['ends'].",
            stacklevel=2,
        )
    return Coverage(
        variants=len(hunts),
        states=sum(hunt.states for hunt in hunts),
        games=sum(hunt.games for hunt in hunts),
        exhaustive=all(hunt.exhaustive for hunt in hunts),
    )


def check_moves(
    rules: Starts[StateT],
    moves: Iterable[object] | str,
    *,
    invariants: Several[Callable[[StateT], object]] = (),
    step_invariants: Several[Callable[[StateT, Any, StateT], object]] = (),
    skip: Iterable[str] = (),
) -> None:
    """Check the laws along one game, to see a fault again or to keep it as a test.

    Args:
        rules: A rules value.
        moves: Moves or notations, or one string of notations, as for `replay`.
        invariants: As for `check_game`.
        step_invariants: As for `check_game`.
        skip: As for `check_game`.

    Raises:
        LawBroken: At the first state that is found to break a law.
        IllegalMove: If one of the moves is not legal.

    Examples:
        >>> from boardrules.games import six
        >>> check_moves(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 a3")
    """
    __tracebackhide__ = True
    if not isinstance(moves, Iterable):
        raise FieldError("moves", "an iterable of moves or a string of notations", moves)
    terms = _terms(invariants, step_invariants, skip, None)
    hunt = Hunt(_as_rules(rules), terms, 10_000, 0)
    if fault := hunt.along(moves.split() if isinstance(moves, str) else moves):
        raise report(fault, hunt) from fault.cause
    _warn_of_local_classes(terms)


def _as_rules(value: Any) -> Rules[Any]:
    rules: Rules[Any] = check_rules("rules", value)
    return rules


def _terms(invariants: object, steps: object, skip: Iterable[str], max_moves: int | None) -> Terms:
    if isinstance(skip, str) or not isinstance(skip, Iterable):
        raise FieldError("skip", "a list of names of laws", skip)
    skipped = tuple(check_choice("a law to skip", law, SKIPPABLE) for law in skip)
    of_states = _named("invariants", invariants, ("state",))
    of_steps = _named("step_invariants", steps, ("before", "move", "after"))
    return Terms(of_states, of_steps, skipped, max_moves)


def _named(field: str, functions: object, parameters: tuple[str, ...]) -> Invariants:
    named = None
    if isinstance(functions, Mapping):
        named = tuple((str(name), function) for name, function in functions.items())
    elif isinstance(functions, Iterable):
        named = tuple((_name_of(one, f"{field}[{at}]"), one) for at, one in enumerate(functions))
    if named is None or not all(callable(function) for _, function in named):
        raise FieldError(field, "a list of functions, or a mapping from names to them", functions)
    for name, function in named:
        if not _takes(function, parameters):
            raise BoardRulesError(
                f"{field} are functions of ({', '.join(parameters)}), "
                f"but {name} takes {inspect.signature(function)}"
            )
    return named


def _takes(function: Callable[..., object], parameters: tuple[str, ...]) -> bool:
    try:
        # A decorator may supply arguments, so only the outermost signature counts.
        inspect.signature(function, follow_wrapped=False).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # A built-in function may not tell.
        pass
    return True


def _name_of(function: object, otherwise: str) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise


def _warn_of_local_classes(terms: Terms) -> None:
    if terms.local_classes:
        names = ", ".join(kind.__qualname__ for kind in terms.local_classes)
        warnings.warn(
            f"pickle cannot find {names} by name, so these states cannot go to another process. "
            "The rest of the pickle law holds. Define classes at the top level of a module.",
            stacklevel=3,
        )


def _find(rules: SearchStrategy[F], condition: Callable[[F], bool], count: int, seed: int) -> None:
    """Try `condition` on drawn rules and shrink any that meet it, whatever the profile."""
    quietly = settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    with suppress(NoSuchExample, Flaky):
        find(rules, condition, settings=quietly, random=Random(seed))


def _draw(rules: SearchStrategy[F], count: int, seed: int) -> list[F]:
    drawn: list[F] = []

    def keep(variant: F) -> bool:
        if variant not in drawn:
            drawn.append(variant)
        return False

    _find(rules, keep, count, seed)
    return drawn


def _smallest(
    rules: SearchStrategy[Any], count: int, passed: list[Rules[Any]], hunt: Hunt, fault: Fault
) -> tuple[Hunt, Fault]:
    """Draw the same variants again, and let Hypothesis shrink the one that fails."""
    failed = [(hunt, fault)]
    last = failed[0]
    hunts_left = _HUNTS_TO_SHRINK

    def fails(variant: Rules[Any]) -> bool:
        nonlocal last, hunts_left
        if variant in passed:
            return False
        known = next((pair for pair in failed if pair[0].rules == variant), None)
        if known is None:
            other = Hunt(variant, hunt.terms, hunt.max_states, hunt.seed)
            found = other.echo(last[1])
            if found is None and hunts_left:
                hunts_left -= 1
                other = Hunt(variant, hunt.terms, hunt.max_states, hunt.seed)
                found = other.everywhere()
            if found is None or not found.is_like(fault):
                passed.append(variant)
                return False
            failed.append(known := (other, found))
        last = known  # Hypothesis ends by running its smallest example once more.
        return True

    _find(rules, fails, count, hunt.seed)
    return last
