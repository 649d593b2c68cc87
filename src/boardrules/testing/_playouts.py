"""The strategies that draw games and positions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Generic, Protocol, TypeVar

import attrs
from hypothesis import note
from hypothesis import strategies as st

from boardrules.core._checks import check_whole
from boardrules.core._protocol import Rules, State
from boardrules.testing._arguments import check_rules
from boardrules.testing._walks import MANY_MOVES, Path, random_walk

StateT_co = TypeVar("StateT_co", bound=State[Any], covariant=True)
StateT = TypeVar("StateT", bound=State[Any])

_MAX_MOVES = 20_000
_SINGLE_MOVES = 24
# Shrinking lowers the limit to cut a game's end off, and a stop lets it cut moves from the middle.
# The stop is a byte because the shrinker is slow on many integers that cannot be zero.
_LIMITS = st.integers(0, 2**32)
_GO_ON, _STOP = st.binary(min_size=1, max_size=1), bytes(1)
_SEEDS = st.integers(0, 99)


class Starts(Protocol[StateT_co]):
    """Rules, seen by a type checker as the source of one class of states."""

    def start(self) -> StateT_co:
        """Return the state before the first move."""


@attrs.frozen(repr=False)
class Playout(Generic[StateT_co]):
    """A game from its start, finished or not.

    Attributes:
        moves: The moves in order, those of chance included.
        states: The start, then the state after each move.
    """

    moves: tuple[Any, ...]
    states: tuple[StateT_co, ...]

    @property
    def rules(self) -> Rules[Any]:
        """The rules in force."""
        return self.states[0].rules

    @property
    def final(self) -> StateT_co:
        """The last state."""
        return self.states[-1]

    def steps(self) -> Iterator[tuple[StateT_co, Any, StateT_co]]:
        """Yield `(before, move, after)` for each move."""
        return zip(self.states[:-1], self.moves, self.states[1:], strict=True)

    def __repr__(self) -> str:
        moves = " ".join(state.format_move(move) for state, move, _ in self.steps())
        return f"<Playout of {self.rules!r}: {moves!r}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis from printing every state."""
        printer.text(repr(self))


def playouts(
    rules: Starts[StateT] | st.SearchStrategy[Starts[StateT]], *, max_moves: int = _MAX_MOVES
) -> st.SearchStrategy[Playout[StateT]]:
    """Draw games of legal moves, finished or stopped at any point. They shrink to short ones.

    Chance's moves are drawn without regard to their odds, so that rare ones are tested too.

    Args:
        rules: A rules value, or a strategy of them.
        max_moves: Where to stop a game that has not ended.

    Examples:
        >>> from hypothesis import find
        >>> from boardrules.games import six
        >>> game = find(playouts(six.Rules()), lambda game: len(game.final.marks(1)) == 2)
        >>> game
        <Playout of six.Rules(): 'a1 b1 c1'>
        >>> [before.to_move for before, move, after in game.steps()]
        [0, 1, 1]
    """
    max_moves = check_whole("max_moves", max_moves, 0)
    if not isinstance(rules, st.SearchStrategy):
        rules = st.just(check_rules("rules", rules))
    return _playouts(rules, max_moves)


def states(
    rules: Starts[StateT] | st.SearchStrategy[Starts[StateT]], *, max_moves: int = _MAX_MOVES
) -> st.SearchStrategy[StateT]:
    """Draw early, late and finished positions: the last states of `playouts`.

    When a test fails, Hypothesis's report has the moves that led to the position.

    Args:
        rules: A rules value, or a strategy of them.
        max_moves: Where to stop a game that has not ended.

    Examples:
        >>> from hypothesis import given
        >>> from boardrules.games import six
        >>> @given(states(six.Rules.tic_tac_toe()))
        ... def test_the_opener_is_never_behind(state):
        ...     assert len(state.marks(0)) >= len(state.marks(1))
        >>> test_the_opener_is_never_behind()
    """
    return playouts(rules, max_moves=max_moves).map(_final)


def _final(playout: Playout[StateT]) -> StateT:
    note(playout)
    return playout.final


def _is_part_of(moves: Sequence[object], menu: Sequence[object]) -> bool:
    rest = iter(menu)
    return all(move in rest for move in moves)


@st.composite
def _playouts(
    draw: st.DrawFn, rules: st.SearchStrategy[Starts[StateT]], max_moves: int
) -> Playout[StateT]:
    """Play a game in stretches, of one move at first and then ever longer.

    A longer game always takes more draws, so Hypothesis shrinks towards short ones. Yet thousands
    of moves take fewer than a hundred draws, which keeps inside its limits on size and time.
    """
    passed = [check_rules("rules", draw(rules)).start()]
    moves: list[object] = []
    limit = min(draw(_LIMITS), max_moves)
    draw(_rest_of_game(passed, moves, limit, ()))
    kept = len(moves)
    # Only now is the game's length known, and with it what counts as its middle or as late.
    if passed[-1].to_move is None and draw(st.booleans()):
        kept = len(moves) * draw(st.integers(0, 99)) // 100
    return Playout(tuple(moves[:kept]), tuple(passed[: kept + 1]))


@st.composite
def _rest_of_game(
    draw: st.DrawFn,
    passed: list[StateT],
    moves: list[object],
    limit: int,
    menu: Sequence[object],
) -> None:
    """Add to the states and moves so far.

    Each single move draws the rest of the game inside itself. Hypothesis tries replacing a draw
    with one nested in it, and so cuts out any number of moves at once, such as a whole round.
    """
    while draw(_GO_ON) != _STOP and len(moves) < limit and (legal := passed[-1].legal_moves()):
        if len(moves) < _SINGLE_MOVES and len(legal) <= MANY_MOVES:
            # While moves only drop out of the list, as cells do, a number keeps to one move. So
            # cutting a move out of the game does not change the ones after it.
            menu = menu if _is_part_of(legal, menu) else tuple(legal)
            index = draw(st.integers(0, len(menu) - 1))
            moves.append(
                legal[legal.index(menu[index]) if menu[index] in legal else index % len(legal)]
            )
            passed.append(passed[-1].after(moves[-1]))
            draw(_rest_of_game(passed, moves, limit, menu))
            return
        rng = Random(f"{len(moves)} {draw(_SEEDS)}")
        stretch = random_walk(Path(passed[-1]), rng, biased=False)
        for path in islice(stretch, min(len(moves) // 2 or 1, limit - len(moves))):
            moves.append(path.move)
            passed.append(path.state)
