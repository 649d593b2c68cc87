"""Questions that a designer asks of the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NoReturn, Self

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import Rules, State
from boardrules.testing._arguments import check_rules
from boardrules.testing._explore import Node, Survey, Trail, notations, wander
from boardrules.testing._playouts import Starts, StateT
from boardrules.testing._shorten import Goal, Shortener

_MAX_STATES = 50_000
_MOVES_TO_NAME = 8


class Answer(tuple[str, ...]):
    """The notations that lead to the state found: a tuple, which `replay` takes as it is.

    Unlike other tuples it is true even when empty, as it is when the start is the state found. So
    `if answer:` always means that there is one. `str` puts it in a sentence.

    Attributes:
        proven: Whether no shorter game exists. If not, it is only the shortest that was found.
        difference: From `first_difference`, what differs, in words. Otherwise empty.
    """

    proven: bool
    difference: str

    def __new__(cls, moves: Iterable[str], proven: bool = False, difference: str = "") -> Self:
        """Make an answer."""
        answer = super().__new__(cls, moves)
        vars(answer).update(proven=proven, difference=difference)
        return answer

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("an Answer is immutable")

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        difference = f", difference={self.difference!r}" if self.difference else ""
        return f"Answer({tuple(self)!r}, proven={self.proven}{difference})"

    def __str__(self) -> str:
        where = f"after {' '.join(self)}" if len(self) else "at the start"
        text = f"{where} ({'proven' if self.proven else 'not proven'} shortest)"
        return f"{text}: {self.difference}" if self.difference else text


class Inconclusive(BoardRulesError):
    """A search spent its budget and found nothing. That does not show that there is nothing.

    Attributes:
        max_states: The budget.
        cleared: No game of this many moves or fewer is an answer.
    """

    def __init__(self, max_states: int, cleared: int):
        super().__init__(max_states, cleared)
        self.max_states = max_states
        self.cleared = cleared

    def __str__(self) -> str:
        return (
            f"the budget of {self.max_states:,} states is spent. There is no answer up to move "
            f"{self.cleared}, and random play met no later one, but there may be one. "
            "Raise max_states, or ask of a smaller variant"
        )


Inconclusive.__module__ = "boardrules.testing"


def shortest_game(
    rules: Starts[StateT],
    predicate: Callable[[StateT], object],
    *,
    max_states: int = _MAX_STATES,
    seed: int = 0,
) -> Answer | None:
    """Find the shortest game that reaches a state for which `predicate` is true.

    All players and chance work together: this is what can happen, not what good play leads to.

    Args:
        rules: The game.
        predicate: A test of a state.
        max_states: How many states to search breadth first. If they do not settle it, as many
            moves of random play look for an answer, and as many again shorten it.
        seed: For the random play.

    Returns:
        The notations, with whether they are proven shortest. `None` only if every state of the
        game was seen and none passes the test.

    Raises:
        Inconclusive: If the budget is spent with no answer.

    Examples:
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> print(shortest_game(rules, lambda state: state.outcome))
        after a1 b1 a2 c1 a3 (proven shortest)
        >>> print(shortest_game(rules, lambda state: len(state.marks(1)) == 5))
        None
    """
    check_rules("rules", rules)
    if not callable(predicate):
        raise FieldError("predicate", "a function of a state", predicate)
    start = rules.start()
    trail, proven = _search(start, lambda trail: predicate(trail.state), max_states, seed)
    return None if trail is None else Answer(notations(start, trail.moves()), proven)


def first_difference(
    rules_a: Rules[Any], rules_b: Rules[Any], *, max_states: int = _MAX_STATES, seed: int = 0
) -> Answer | None:
    """Find the shortest game after which two variants differ in legal moves, mover or outcome.

    Moves are matched by notation, so the rules may be of different classes. The order of the
    moves is not compared, nor are the odds of chance's.

    Args:
        rules_a: One variant.
        rules_b: The other.
        max_states: The budget, as in `shortest_game`.
        seed: For the random play.

    Returns:
        Notations that are legal in both, with what differs after them and whether they are proven
        shortest. `None` only if the two are proven to play alike.

    Raises:
        Inconclusive: If the budget is spent with no answer.

    Examples:
        >>> import attrs
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> print(first_difference(rules, attrs.evolve(rules, marks_per_turn=2)))
        after a1 b1 (proven shortest): to_move is 0 in the first and 1 in the second
    """
    start = _Pair(check_rules("rules_a", rules_a).start(), check_rules("rules_b", rules_b).start())
    check_whole("max_states", max_states, 1)
    if rules_a == rules_b:
        return None
    trail, proven = _search(start, lambda trail: trail.state.difference(), max_states, seed)
    return None if trail is None else Answer(trail.moves(), proven, trail.state.difference())


def _search(start: Node, goal: Goal, max_states: int, seed: int) -> tuple[Trail | None, bool]:
    """Return the shortest trail found to the goal, and whether that is proven."""
    survey = Survey(start, check_whole("max_states", max_states, 1))
    rng = Random(check_whole("seed", seed, 0))
    found = next(filter(goal, survey), None)
    if found is not None or survey.complete:
        return found, True
    to_look = to_shorten = max_states
    longest = max(max_states // 4, survey.cleared + 1)  # One endless game must not take it all.
    while to_look > 0 and to_shorten > 0 and longest > survey.cleared:
        game = wander(Trail(start), rng, habits=rng.random() < 0.75)
        for trail in islice(game, min(longest, to_look)):
            to_look -= 1
            if goal(trail):
                shortener = Shortener(trail, goal, to_shorten, rng)
                found, to_shorten = shortener.run(), shortener.budget
                longest = found.length - 1
                break
    if found is None:
        raise Inconclusive(max_states, survey.cleared)
    return found, found.length <= survey.cleared + 1


@attrs.frozen
class _Pair:
    """Two variants, played in step. Its moves are notations."""

    first: State[Any]
    second: State[Any]

    @property
    def to_move(self) -> object:
        return self.first.to_move

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._moves[0])

    def after(self, move: str) -> _Pair:
        first, second = self._moves
        return _Pair(self.first.after(first[move]), self.second.after(second[move]))

    def difference(self) -> str:
        for member in ("outcome", "to_move"):
            ours, theirs = getattr(self.first, member), getattr(self.second, member)
            if ours != theirs:
                return f"{member} is {ours} in the first and {theirs} in the second"
        # Not `_moves`: most states are never expanded, and must not each keep two tables.
        first, second = _by_notation(self.first), _by_notation(self.second)
        if first.keys() == second.keys():
            return ""
        extras = {
            "first": [move for move in first if move not in second],
            "second": [move for move in second if move not in first],
        }
        return "; ".join(
            f"only the {which} allows {_some(moves)}" for which, moves in extras.items() if moves
        )

    @cached_property
    def _moves(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return _by_notation(self.first), _by_notation(self.second)


def _by_notation(state: State[Any]) -> dict[str, Any]:
    moves = state.legal_moves()
    return dict(zip(map(state.format_move, moves), moves, strict=True))


def _some(moves: list[str]) -> str:
    more = len(moves) - _MOVES_TO_NAME
    return ", ".join(moves[:_MOVES_TO_NAME]) + (f" and {more} more" if more > 0 else "")
