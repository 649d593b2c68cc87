"""`check_game` and `check_moves`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

import attrs
from hypothesis.strategies import SearchStrategy

from boardrules.core._checks import check_choice, check_time_limit, check_whole
from boardrules.core._errors import FieldError
from boardrules.testing._arguments import Options, check_options, check_rules
from boardrules.testing._playouts import Starts, StateT
from boardrules.testing._report import LawBroken, LawWarning, report
from boardrules.testing._run import Run
from boardrules.testing._search import Search

F = TypeVar("F")
Several: TypeAlias = Iterable[F] | Mapping[str, F]


@attrs.frozen(repr=False)
class Coverage:
    """How much a `check_game` that passed has seen.

    Attributes:
        variants: The distinct rules values.
        states: The states examined. Random play may meet one more than once.
        games: The games played at random.
        exhaustive: Whether every law was tried on every state of each of those variants. The laws
            that count many random draws, or that start another process, see only some.
        timed_out: Whether `time_limit` cut the check short.
    """

    variants: int
    states: int
    games: int
    exhaustive: bool
    timed_out: bool = attrs.field(default=False, kw_only=True)

    def __repr__(self) -> str:
        return (
            f"Coverage(variants={self.variants}, states={self.states}, games={self.games}, "
            f"exhaustive={self.exhaustive}{', timed_out=True' if self.timed_out else ''})"
        )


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
    time_limit: float | None = None,
    progress: bool = True,
) -> Coverage:
    """Check that a game keeps the laws of the protocol, and any invariants of your own.

    A game with no more than `max_states` states has every one checked. A larger one is checked
    breadth first as far as that, and then by about as many moves of random play.

    Args:
        rules: A rules value, or a strategy of them such as `variants(Rules)`.
        invariants: Functions of a state. One fails by raising, or by returning a false value other
            than `None`. Its law is its `__name__`, or its key if these come in a mapping.
        step_invariants: The same, but functions of `(before, move, after)`.
        skip: The names of laws to leave out.
        strict: Raise `LawBroken` for every law. Without it, laws newer than version 0.1 only warn.
        max_moves: No game may last longer, counting chance's moves. Without it a game may loop, as
            long as it can always end, but may not go 100,000 moves with no loop and no end.
        max_states: The budget. The variants of a strategy share three times as much.
        max_variants: How many rules to draw from a strategy.
        seed: Another seed draws other variants and plays other games.
        time_limit: Stop after about this many seconds, and return what was covered. Shrinking a
            fault may take as long again.
        progress: Show a bar during a long run, on a terminal or in a notebook. Needs tqdm.

    Returns:
        How much was seen.

    Raises:
        LawBroken: With the smallest rules and the shortest game found that break a law.

    Warns:
        LawWarning: Once for each newer law that is broken, unless `strict` is true.

    Examples:
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> def second_player_never_wins(state):
        ...     return state.outcome is None or state.outcome.winner != 1
        >>> try:
        ...     check_game(rules, invariants=[second_player_never_wins], strict=True)
        ... except AssertionError as broken:
        ...     print(broken.law, len(broken.moves))
        second_player_never_wins 6
    """
    __tracebackhide__ = True
    max_moves = None if max_moves is None else check_whole("max_moves", max_moves, 1)
    options = check_options(invariants, step_invariants, skip, strict, max_moves)
    run = Run(
        rules,
        options,
        max_states=check_whole("max_states", max_states, 1),
        max_variants=check_whole("max_variants", max_variants, 1),
        seed=check_whole("seed", seed, 0),
        seconds=float(check_time_limit(time_limit)),
    )
    _tell(run.find_faults(check_choice("progress", progress, (True, False))), options)
    for doubt in run.doubts:
        warnings.warn(doubt, stacklevel=2)
    return Coverage(
        variants=len(run.searches),
        states=sum(search.states for search in run.searches),
        games=sum(search.games for search in run.searches),
        exhaustive=all(search.exhaustive for search in run.searches),
        timed_out=run.timed_out,
    )


def check_moves(
    rules: Starts[StateT],
    moves: Iterable[object] | str,
    *,
    invariants: Several[Callable[[StateT], object]] = (),
    step_invariants: Several[Callable[[StateT, Any, StateT], object]] = (),
    skip: Iterable[str] = (),
    strict: bool = False,
) -> None:
    """Check the laws along one game, to see a fault again or to keep it as a test.

    Args:
        rules: A rules value.
        moves: Moves or notations, or one string of notations, as for `replay`.
        invariants: As for `check_game`.
        step_invariants: As for `check_game`.
        skip: As for `check_game`.
        strict: As for `check_game`.

    Raises:
        LawBroken: At the first state that is found to break a law.
        IllegalMove: If one of the moves is not legal.

    Examples:
        >>> from boardrules.games import six
        >>> check_moves(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 a3", strict=True)
    """
    __tracebackhide__ = True
    if not isinstance(moves, Iterable):
        raise FieldError("moves", "an iterable of moves or a string of notations", moves)
    options = check_options(invariants, step_invariants, skip, strict, None)
    search = Search(cast(Any, check_rules("rules", rules)), options, 10_000, 0)
    faults = search.along(moves.split() if isinstance(moves, str) else moves)
    _tell([(report(fault, search), fault.is_new) for fault in faults], options)


def _tell(reports: list[tuple[LawBroken, bool]], options: Options) -> None:
    """Raise or warn of each broken law, given with whether it is new."""
    __tracebackhide__ = True
    for broken, is_new in reports:
        if options.strict or not is_new:
            raise broken
        warnings.warn(str(broken), LawWarning, stacklevel=3)
    if options.local_classes:
        names = ", ".join(kind.__qualname__ for kind in options.local_classes)
        warnings.warn(
            f"pickle cannot find {names} by name, so these states cannot go to another process. "
            "The rest of the pickle law holds. Define classes at the top level of a module.",
            stacklevel=3,
        )
