"""A line of play, as a chain of steps that longer lines share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from boardrules.authoring import CheckedState
from boardrules.core._errors import BoardRulesError, IllegalMove
from boardrules.core._protocol import State, _listed
from boardrules.records._calls import Agreement, Resignation, after_call, as_call

MAX_MOVES = 1_000_000
_KEEP_EVERY = 32  # A state is kept this often, so going back never replays more.


class Step(NamedTuple):
    """One entry, and the way back to the start, which is step 0 and has no entry."""

    number: int
    before: Step | None
    entry: object
    notation: str
    kept: State[Any] | None


class History(NamedTuple):
    """The last step of a line of play, and the state after it."""

    last: Step
    state: State[Any]

    @classmethod
    def starting(cls, state: State[Any]) -> History:
        """Make a line with no moves."""
        return cls(Step(0, None, None, "", state), state)

    def then(self, given: object, *, written: bool = False) -> History:
        """Add a move, a call or the notation of either, checked.

        Text that is `written` in a file is always notation, even in a game whose moves are text.
        """
        number = self.last.number + 1
        if number > MAX_MOVES:
            raise BoardRulesError(f"a record holds at most {MAX_MOVES:,} moves")
        try:
            entry, notation, state = _play(self.state, given, written)
        except IllegalMove as error:
            error.number, error.move = number, given
            raise
        kept = None if number % _KEEP_EVERY else state
        return History(Step(number, self.last, entry, notation, kept), state)

    def cut(self, length: int) -> History:
        """Keep only the first moves."""
        if length == self.last.number:
            return self
        last = self.last
        while last.number > length and last.before:
            last = last.before
        step, entries = last, []
        while step.kept is None and step.before:
            entries.append(step.entry)
            step = step.before
        state: Any = step.kept
        for entry in reversed(entries):
            state = after(state, entry)
        return History(last, state)

    def steps(self) -> Iterator[Step]:
        """Yield the steps that have an entry, from the first."""
        steps: list[Step] = []
        step = self.last
        while step.before:
            steps.append(step)
            step = step.before
        yield from reversed(steps)


def after(state: State[Any], entry: object) -> State[Any]:
    """Return the state after an entry that is known to be legal."""
    if isinstance(entry, Resignation | Agreement):
        return after_call(state, entry, state.rules.players)
    return state.after(entry)


def _play(state: State[Any], given: object, written: bool) -> tuple[object, str, State[Any]]:
    call = as_call(given)
    if call is not None:
        return call, str(call), after(state, call)
    # Our own games take a move only as itself. Elsewhere True may pass for 1, or text be a move,
    # so the record keeps the value that the game lists.
    refereed = CheckedState in type(state).__mro__
    move = state.parse_move(given) if isinstance(given, str) and (written or refereed) else given
    following = state.play(move)
    if not refereed:
        move = _listed(state, move)
    return move, state.format_move(move), following
