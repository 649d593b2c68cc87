"""The game so far, in the parts that are told together, and their sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from boardrules.core._chance import CHANCE
from boardrules.core._games import has_secrets
from boardrules.core._outcome import seat_names
from boardrules.core._protocol import State
from boardrules.protocols import Narrates, Picture, Pictured
from boardrules.records import Agreement, Resignation
from boardrules.ui import _secrets
from boardrules.ui._secrets import Viewer

_MOST_CHANCE_MOVES = 24
_IN_SECRET = " moves in secret."


class Told(NamedTuple):
    """What one viewer learns of a `Play`."""

    sentences: tuple[str, ...]
    changed: bool


class Play:
    """A player's move or a call, and the chance moves after it. The first has chance's alone.

    It keeps what it has worked out, so a long game costs a snapshot only its newest move.

    Attributes:
        number: How many entries of the record come before it.
        end: How many there are with it.
        before: The state before it.
        steps: Each move with the state after it.
        after: The last of those states.
        player: Who moved or resigned, if anyone did.
        is_call: Whether it is a resignation or an agreement.
    """

    def __init__(self, number: int, before: State[Any], steps: Sequence[tuple[Any, State[Any]]]):
        self.number, self.before, self.steps = number, before, tuple(steps)
        self.end = number + len(steps)
        first, self.after = (steps[0][0], steps[-1][1]) if steps else (None, before)
        self.is_call = isinstance(first, Resignation | Agreement)
        mover = getattr(first, "player", None) if self.is_call else before.to_move
        self.player = mover if steps and isinstance(mover, int) else None
        self._told: dict[Viewer, Told] = {}
        self._seen: dict[Viewer, bool] = {}

    @cached_property
    def has_secrets(self) -> bool:
        """Whether any of its states hides something from a player."""
        return any(map(has_secrets, (self.before, *(state for _, state in self.steps))))

    def known(self, seat: int) -> object:
        """Return all that a seat has of it, to compare with another's."""
        return self.after.view(seat), self.told(seat).sentences

    def shows_move(self, viewer: Viewer) -> bool:
        """Tell whether it starts with a player's move that this viewer knows."""
        if viewer not in self._seen:
            moved = self.player is not None and not self.is_call
            self._seen[viewer] = moved and _secrets.is_seen(self.before, *self.steps[0], viewer)
        return self._seen[viewer]

    def told(self, viewer: Viewer) -> Told:
        """Tell it to a viewer."""
        if viewer not in self._told:
            before, after = (_secrets.view_for(each, viewer) for each in (self.before, self.after))
            self._told[viewer] = Told(tuple(self._sentences(before, viewer)), before != after)
        return self._told[viewer]

    def _sentences(self, view: State[Any] | None, viewer: Viewer) -> Iterable[str]:
        if isinstance(self.before, Narrates) and not self.is_call:
            steps: Any = self.steps
            yield from self.before.narrate(steps, viewer) if steps else ()
            return
        name = names(self.before, picture_of(view))[self.player or 0]
        if self.is_call:
            yield ("The players agree to stop." if self.player is None else f"{name} resigns.")
            return
        if self.shows_move(viewer):
            yield f"{name} plays {self.before.format_move(self.steps[0][0])}."
        elif self.player is not None:
            yield name + _IN_SECRET
        befores = (self.before, *(state for _, state in self.steps))
        seen = [
            before.format_move(move)
            for before, (move, after) in zip(befores, self.steps, strict=False)
            if before.to_move is CHANCE and _secrets.is_seen(before, move, after, viewer)
        ]
        if more := seen[_MOST_CHANCE_MOVES:]:
            seen[_MOST_CHANCE_MOVES:] = [f"and {len(more)} more"]
        if seen:
            yield f"Chance gives {', '.join(seen)}."


def continued(last: Play, more: Iterable[tuple[object, State[Any]]]) -> list[Play]:
    """Return a play with the chance moves that follow it, and then any further plays."""
    plays = []
    number, before, steps = last.number, last.before, list(last.steps)
    for move, after in more:
        state = steps[-1][1] if steps else before
        if state.to_move is not CHANCE or isinstance(move, Resignation | Agreement):
            plays.append(Play(number, before, steps))
            number, before, steps = number + len(steps), state, []
        steps.append((move, after))
    return [*plays, Play(number, before, steps)]


def noticed(plays: Sequence[Play], viewer: Viewer) -> list[Play]:
    """Leave out the plays that a viewer cannot notice, as even their number may be a secret."""
    kept, last = [plays[0]], plays[0].told(viewer)
    for play in plays[1:]:
        told = play.told(viewer)
        again = told.sentences == last.sentences and "".join(told.sentences).endswith(_IN_SECRET)
        if told.changed or (told.sentences and not again):
            kept.append(play)
            last = told
    return kept


def picture_of(view: State[Any] | None) -> Picture | None:
    """Return a view's picture, if it has one."""
    return view.picture() if isinstance(view, Pictured) else None


def names(state: State[Any], picture: Picture | None) -> list[str]:
    """Name the seats as the viewer's picture does, or as all the players' do, or else by number."""
    players = state.rules.players
    pictures = [picture] if picture else [picture_of(state.view(seat)) for seat in range(players)]
    given, *others = {each.players[:players] if each else () for each in pictures}
    return seat_names(() if others else given, players)
