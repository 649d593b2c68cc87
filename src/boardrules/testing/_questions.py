"""Questions that a designer asks of the rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from operator import eq
from random import Random
from typing import Any, NoReturn, Self

import attrs

from boardrules import CHANCE, BoardRulesError, FieldError, Rules, State
from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import brief
from boardrules.core._games import Starts, check_rules
from boardrules.core._protocol import StateT
from boardrules.testing._report import name_of
from boardrules.testing._shrink import Goal, Shrinker
from boardrules.testing._walks import MANY_MOVES, MOVES_PER_STATE, BreadthFirst, Path, random_walk

_MAX_STATES = 50_000
_ATTEMPTS = 8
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


@attrs.define(slots=False, repr=False)
class Inconclusive(BoardRulesError):
    """A search spent its budget and found nothing. That does not show that there is nothing.

    Attributes:
        max_states: The budget.
        cleared: No game of this many moves or fewer is an answer.
    """

    max_states: int
    cleared: int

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
            moves of random play look for an answer, and twice as many shorten it.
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
    path, proven = _search(rules.start(), lambda path: predicate(path.state), max_states, seed)
    return None if path is None else Answer(path.notations(), proven)


def first_difference(
    rules_a: Rules[Any],
    rules_b: Rules[Any],
    *,
    by: Callable[[Any], object] | None = None,
    odds: bool = False,
    max_states: int = _MAX_STATES,
    seed: int = 0,
) -> Answer | None:
    """Find the shortest game after which two variants differ in legal moves, mover or outcome.

    Moves are matched by notation, so the rules may be of different classes. The order of the
    moves is not compared.

    Args:
        rules_a: One variant.
        rules_b: The other.
        by: Compare only what this function returns for the two states. Where their legal moves
            differ, the search goes on with the moves that both allow.
        odds: Compare the odds of chance's moves too.
        max_states: The budget, as in `shortest_game`.
        seed: For the random play.

    Returns:
        Notations that are legal in both, with what differs after them and whether they are proven
        shortest. `None` only if it is proven that no such game exists.

    Raises:
        Inconclusive: If the budget is spent with no answer.

    Examples:
        >>> import attrs
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> print(first_difference(rules, attrs.evolve(rules, marks_per_turn=2)))
        after a1 b1 (proven shortest): to_move is 0 in the first and 1 in the second
        >>> def winner(state):
        ...     return state.outcome and state.outcome.winner
        >>> print(first_difference(rules, attrs.evolve(rules, line_length=2), by=winner))
        after a1 b1 a2 (proven shortest): winner(state) is None in the first and 0 in the second
    """
    if by is not None and not callable(by):
        raise FieldError("by", "a function of a state, or None", by)
    starts = check_rules("rules_a", rules_a).start(), check_rules("rules_b", rules_b).start()
    start = _Pair(*starts, by, check_choice("odds", odds, (True, False)))
    max_states = check_whole("max_states", max_states, 1)
    if rules_a == rules_b:
        return None
    moves_left = MOVES_PER_STATE * max_states

    def differs(path: Path) -> str:
        nonlocal moves_left
        if moves_left < 0:
            raise _Spent
        if (count := len(path.state.first.legal_moves())) > MANY_MOVES:
            moves_left -= count  # They are all compared.
        return str(path.state.difference())

    path, proven = _search(start, differs, max_states, seed)
    return None if path is None else Answer(path.notations(), proven, path.state.difference())


class _Spent(Exception):
    """Positions with very many moves have used up the budget."""


def _search(start: object, goal: Goal, max_states: int, seed: int) -> tuple[Path | None, bool]:
    """Return the shortest path found to the goal, and whether that is proven."""
    max_states = check_whole("max_states", max_states, 1)
    walk = BreadthFirst(start, max_states)
    rng = Random(check_whole("seed", seed, 0))
    found = None
    with suppress(_Spent):
        found = next(filter(goal, walk), None)
        if found is not None or walk.complete:
            return found, True
        found = _search_deep(start, goal, walk.cleared, max_states, rng)
    if found is None:
        raise Inconclusive(max_states, walk.cleared)
    return found, found.length <= walk.cleared + 1


def _search_deep(start: object, goal: Goal, cleared: int, budget: int, rng: Random) -> Path | None:
    """Play at random and shorten what reaches the goal, several times over, to keep the best."""
    best, to_look, to_shorten, attempts = None, budget, 2 * budget, _ATTEMPTS
    while to_look > 0 and to_shorten > 0 and attempts:
        # Short games are cheap and long ones may be needed, so the limit doubles as budget goes.
        longest = (cleared + 8) << (10 * (budget - to_look) // budget)
        game = random_walk(Path(start), rng, biased=rng.random() < 0.75)
        for path in islice(game, min(longest, to_look)):
            to_look -= 1
            if goal(path):
                allowance = min(budget, to_shorten)
                shrinker = Shrinker(path, goal, allowance, rng)
                short = shrinker.run()
                to_shorten -= allowance - shrinker.budget
                best = short if best is None or short.length < best.length else best
                attempts = attempts - 1 if best.length > cleared + 1 else 0
                break
    return best


@attrs.frozen
class _Pair:
    """A state of each variant. Its moves are those of the first, matched by notation.

    Attributes:
        by: What to compare, instead of the outcome, the mover and the moves.
        odds: Whether to compare chance's odds too.
    """

    first: State[Any]
    second: State[Any]
    by: Callable[[Any], object] | None = attrs.field(eq=False)
    odds: bool = attrs.field(eq=False)

    @property
    def to_move(self) -> object:
        """Who moves in the first."""
        return self.first.to_move

    def legal_moves(self) -> Sequence[Any]:
        """Return the moves that are legal in both."""
        moves = self.first.legal_moves()
        if self.by is None or self._same_moves():  # Without `by`, a search stops where they differ.
            return moves
        allowed = _notations(self.second)
        return [move for move in moves if self.first.format_move(move) in allowed]

    def format_move(self, move: object) -> str:
        """Write a move as the first does."""
        return self.first.format_move(move)

    def after(self, move: object) -> "_Pair":
        """Play a move in both."""
        twin = self.second.parse_move(self.first.format_move(move))
        return _Pair(self.first.after(move), self.second.after(twin), self.by, self.odds)

    def difference(self) -> str:
        """Say what differs, or return an empty string."""
        first, second = self.first, self.second
        if self.by is None:
            found = _unlike("outcome is", first.outcome, second.outcome)
            found = found or _unlike("to_move is", first.to_move, second.to_move) or self._moves()
        else:
            subject = f"{name_of(self.by, 'by')}(state) is"
            found = _unlike(subject, self.by(first), self.by(second), _show)
        return found or (self._odds() if self.odds else "")

    def _same_moves(self) -> bool:
        """Writing every move down is slow. Equal moves written alike at both ends will do."""
        moves, twins = self.first.legal_moves(), self.second.legal_moves()
        if len(moves) != len(twins) or not all(map(eq, moves, twins)):
            return False
        ends = (moves[0], moves[len(moves) - 1]) if moves else ()
        return all(self.first.format_move(move) == self.second.format_move(move) for move in ends)

    def _moves(self) -> str:
        if self._same_moves():
            return ""
        ours, theirs = len(self.first.legal_moves()), len(self.second.legal_moves())
        if ours != theirs and max(ours, theirs) > MANY_MOVES:
            return _unlike("the number of legal moves is", ours, theirs, "{:,}".format)
        first, second = _notations(self.first), _notations(self.second)
        return "; ".join([*_extras("first", first, second), *_extras("second", second, first)])

    def _odds(self) -> str:
        if self.first.to_move is not CHANCE or self.second.to_move is not CHANCE:
            return ""
        first, second = (
            {state.format_move(move): odds for move, odds in state.chance_outcomes()}
            for state in (self.first, self.second)
        )
        for name in first | second:
            if found := _unlike(f"the odds of {name} are", first.get(name, 0), second.get(name, 0)):
                return found
        return ""


def _notations(state: State[Any]) -> dict[str, None]:
    return dict.fromkeys(map(state.format_move, state.legal_moves()))


def _unlike(subject: str, ours: Any, theirs: Any, show: Callable[[Any], str] = str) -> str:
    """Say that two values differ, or return an empty string."""
    if ours == theirs:
        return ""
    return f"{subject} {show(ours)} in the first and {show(theirs)} in the second"


def _show(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 200 else brief(value)


def _extras(which: str, ours: Iterable[str], theirs: dict[str, None]) -> Iterator[str]:
    if moves := [move for move in ours if move not in theirs]:
        more = f" and {len(moves) - _MOVES_TO_NAME} more" if moves[_MOVES_TO_NAME:] else ""
        yield f"only the {which} allows {', '.join(moves[:_MOVES_TO_NAME])}{more}"
