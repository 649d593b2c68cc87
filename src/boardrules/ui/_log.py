"""The game so far, in the parts that are told together, and their sentences."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from boardrules import CHANCE, State
from boardrules.core._games import describe_status, has_secrets
from boardrules.core._outcome import seat_names
from boardrules.protocols import Narrates, Picture, Pictured, PlaysSeveralGames
from boardrules.records import Agreement, Resignation
from boardrules.ui import _secrets
from boardrules.ui._secrets import Viewer

Steps: TypeAlias = Sequence[tuple[Any, State[Any]]]

_MOST_CHANCE_MOVES = 24
_IN_SECRET = " moves in secret."


class Told(NamedTuple):
    """What one viewer learns of a `Play`."""

    sentences: tuple[str, ...]
    changed: bool


class Play:
    """A player's move or a call, and the chance moves after it.

    The first of a game has chance's moves alone, or none. It keeps what it has worked out, so a
    long game costs a snapshot only its newest move.

    Attributes:
        number: How many entries of the record come before it.
        end: How many there are with it.
        before: The state before it.
        steps: Each move with the state after it.
        after: The last of those states.
        player: Who moved or resigned, if anyone did.
        is_call: Whether it is a resignation or an agreement.
        opens_game: Whether it begins a game of a match, other than the first.
        finished: In a match, the last position of the game that it ends, if it ends one.
    """

    def __init__(
        self, number: int, before: State[Any], steps: Steps, *, opens_game: bool = False
    ) -> None:
        self.opens_game = opens_game
        self.number, self.before, self.steps = number, before, tuple(steps)
        self.end = number + len(steps)
        first, self.after = (steps[0][0], steps[-1][1]) if steps else (None, before)
        self.is_call = isinstance(first, Resignation | Agreement)
        mover = getattr(first, "player", None) if self.is_call else before.to_move
        self.player = mover if steps and isinstance(mover, int) else None
        self.finished = _finished(*self._transitions()[-1][:2]) if steps else None
        self._told: dict[Viewer, Told] = {}
        self._seen: dict[Viewer, bool] = {}

    @cached_property
    def has_secrets(self) -> bool:
        """Whether any of its states hides something from a player."""
        return any(map(has_secrets, (self.before, *(state for _, state in self.steps))))

    def with_steps(self, steps: Steps) -> "Play":
        """Return the play that begins as this one does, and has these steps."""
        return Play(self.number, self.before, steps, opens_game=self.opens_game)

    def reveals(self, seat: int) -> bool:
        """Tell whether it shows a seat a throw, a draw or a secret."""
        return any(_secrets.reveals(*each, seat) for each in self._transitions())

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
            sentences = (*self._sentences(before, viewer), *self._match_news(viewer))
            self._told[viewer] = Told(sentences, before != after)
        return self._told[viewer]

    def _transitions(self) -> list[tuple[State[Any], Any, State[Any]]]:
        befores = (self.before, *(state for _, state in self.steps))
        return [(before, *step) for before, step in zip(befores, self.steps, strict=False)]

    def _match_news(self, viewer: Viewer) -> Iterable[str]:
        if self.finished is not None:
            view = _secrets.view_for(self.finished, viewer)
            yield status(self.finished, view, names(self.finished, picture_of(view))) + "."

    def _sentences(self, view: State[Any] | None, viewer: Viewer) -> Iterable[str]:
        if self.opens_game and isinstance(self.before, PlaysSeveralGames):
            standing = "\N{EN DASH}".join(map(str, self.before.wins))
            yield f"The next game begins, at {standing}."
        elif not self.steps and self.before.to_move is CHANCE and (picture := picture_of(view)):
            yield from picture.caption.splitlines()  # Before a game of chance alone, such as odds.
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
        seen = [
            before.format_move(move)
            for before, move, after in self._transitions()
            if before.to_move is CHANCE and _secrets.is_seen(before, move, after, viewer)
        ]
        if more := seen[_MOST_CHANCE_MOVES:]:
            seen[_MOST_CHANCE_MOVES:] = [f"and {len(more)} more"]
        if seen:
            yield f"Chance gives {', '.join(seen)}."


def _finished(before: State[Any], move: object) -> State[Any] | None:
    ask = getattr(before, "finished_game", None)  # A protocol's test would cost more than a move.
    return ask(move) if ask and not isinstance(move, Resignation | Agreement) else None


def continued(plays: Sequence[Play], more: Iterable[tuple[object, State[Any]]]) -> list[Play]:
    """Return some plays with more steps. Chance's moves join the play before them."""
    *done, last = plays
    steps = list(last.steps)
    for move, after in more:
        state = steps[-1][1] if steps else last.before
        if state.to_move is not CHANCE or isinstance(move, Resignation | Agreement):
            done.append(last.with_steps(steps))
            last, steps = Play(done[-1].end, state, ()), []
        steps.append((move, after))
        if after.to_move is not None and _finished(state, move) is not None:
            done.append(last.with_steps(steps))
            last, steps = Play(done[-1].end, after, (), opens_game=True), []
    done.append(last.with_steps(steps))
    if len(done) == 1 and done[0].after.to_move is None:  # Chance alone: show it throw by throw.
        throws = enumerate(done[0]._transitions())
        singly = (Play(number, before, [(move, after)]) for number, (before, move, after) in throws)
        return [Play(0, done[0].before, ()), *singly]
    return done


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


def status(
    state: State[Any], view: State[Any] | None, players: Sequence[str], you: int | None = None
) -> str:
    """Say whose move it is, or who won and why. The words come from the view, if it is as far."""
    agrees = view is not None and (view.to_move, view.outcome) == (state.to_move, state.outcome)
    return describe_status(view if view is not None and agrees else state, players, you=you)
