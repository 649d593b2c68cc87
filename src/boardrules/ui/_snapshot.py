"""One position of a table as one viewer may see it, and its JSON."""

import math
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypedDict, cast

import attrs

from boardrules import FieldError, Outcome, State, Violation, render
from boardrules.core._checks import check_whole
from boardrules.core._games import GameStatus, status_of
from boardrules.protocols import Card, Die, Label, Picture, Piece, PlaysSeveralGames, Tile, Token
from boardrules.ui import _log
from boardrules.ui._log import Play
from boardrules.ui._moves import Cells, Choices, MoveJson, tracer
from boardrules.ui._secrets import Viewer, view_for

_MOST_BEGUN = 1000
_MOST_MARKED = 8
_MOST_COMPARED = 64


class OutcomeJson(TypedDict):
    """An `Outcome`."""

    winner: int | None
    winners: list[int]
    tied: list[int]
    scores: list[int]
    payoffs: list[float]
    reason: str
    truncated: bool


class ViolationJson(TypedDict):
    """A `Violation`."""

    code: str
    rule: str | None
    message: str
    details: dict[str, Any]


class Snapshot(TypedDict):
    """What `Table.snapshot` gives: a `dict` of plain JSON values.

    Attributes:
        to_move: The seat to move, or `None` when the game is over.
        outcome: `None`, or its `winner`, `winners`, `tied`, `scores`, `payoffs`, `reason` and
            `truncated`.
        players: The name of each seat.
        status: A sentence that says whose move it is, or how the game ended.
        prompt: What the player to move must do now, in the game's words, such as
            `"Discard a card"`. It is empty when the game is over.
        scores: Each seat's score so far, or `None` if the game keeps none.
        wins: In a match, the games that each seat has won. Otherwise `None`.
        svg: The picture, in which each cell has `data-cell`. `None` if there is none.
        text: The text diagram. It is empty for an onlooker who gets no board.
        notes: By a cell's name, what is on it in words.
        last: The cells of the last mover's moves, as far as this viewer saw them.
        log: The game so far, in sentences.
        moves: Legal moves that start with `begun`, at most 500. Empty unless this seat is to move.
        more: Whether there are more such moves than are listed.
        next: Every cell that can be clicked after `begun`.
        refusal: If no move starts with `begun`, why not: `code`, `rule`, `message`, `details`.
        step: The position that is shown, counted from 0. The end of each game of a match is one,
            and has that game's `outcome`.
        last_step: The number of the present position.
        pause: A step to show before the present one, or `None`: the end of the game just
            finished in a match, or the start of a game that chance alone has played.
        can_undo: Whether this seat may take a move back.
        can_resign: Whether this seat may resign.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.ui import Table
        >>> snapshot: Snapshot = Table(six.Rules(), [None, None], seed=0).snapshot(0)
        >>> snapshot["to_move"], len(snapshot["moves"])
        (0, 361)
    """

    to_move: int | None
    outcome: OutcomeJson | None
    players: list[str]
    status: str
    prompt: str
    scores: list[int] | None
    wins: list[int] | None
    svg: str | None
    text: str
    notes: dict[str, str]
    last: list[str]
    log: list[str]
    moves: list[MoveJson]
    more: bool
    next: list[str]
    refusal: ViolationJson | None
    step: int
    last_step: int
    pause: int | None
    can_undo: bool
    can_resign: bool


def outcome_json(outcome: Outcome) -> OutcomeJson:
    """Write an outcome."""
    return {
        "winner": None if outcome.winner is None else int(outcome.winner),
        "winners": list(map(int, outcome.winners)),
        "tied": list(map(int, outcome.tied)),
        "scores": list(map(int, outcome.scores)),
        "payoffs": [int(each) if each == int(each) else float(each) for each in outcome.payoffs],
        "reason": outcome.reason,
        "truncated": outcome.truncated,
    }


def violation_json(violation: Violation) -> ViolationJson:
    """Write a violation."""
    return cast(ViolationJson, attrs.asdict(violation))


class Sight:
    """The present position or an earlier one, seen by one viewer who may have begun a move."""

    def __init__(
        self, plays: Sequence[Play], viewer: Viewer, step: int | None, begun: Sequence[str]
    ) -> None:
        self._viewer, self._noticed = viewer, _log.noticed(plays, viewer)
        last = self._last_step = len(self._noticed) - 1
        step = self._step = last if step is None else check_whole("step", step, 0, last)
        # In a match the whole is already at the next game, where the last one's end is shown.
        self._whole = self._state = (
            self._noticed[step + 1].before if step < last else plays[-1].after
        )
        if self._whole.outcome is None and (finished := self._noticed[step].finished) is not None:
            self._state = finished
        self._view = view_for(self._state, viewer)
        self._picture = _log.picture_of(self._view)
        self._players = _log.names(self._state, self._picture)
        self._clicked = _clicked(begun, self._picture)
        self._choices = None
        if viewer is not None and viewer == self._state.to_move and step == last:
            self._choices = Choices(self._state, viewer, self._picture)
        offer = self._choices.starting(self._clicked) if self._choices else ([], [], False)
        self._moves, self._following, self._more = offer

    def snapshot(
        self, svg: str | None, can_undo: bool, can_resign: bool, label_time: float = math.inf
    ) -> Snapshot:
        """Describe it. A label may give odds, which is costly, so none does after `label_time`."""
        state, choices, deadline = self._state, self._choices, time.monotonic() + label_time
        moves, refusal = [], None
        if choices:
            moves = [choices.describe(move, time.monotonic() <= deadline) for move in self._moves]
            if self._clicked and not moves:
                refusal = violation_json(choices.refusal(self._clicked))
        picture, scores = self._picture, self._own_words.scores
        last = [picture.name(cell) for trace in self._traces for cell in trace] if picture else []
        return {
            "to_move": state.to_move if isinstance(state.to_move, int) else None,
            "outcome": outcome_json(state.outcome) if state.outcome else None,
            "players": self._players,
            "status": self._status + ".",
            "prompt": self._prompt,
            "scores": None if scores is None else list(map(int, scores)),
            "wins": self.wins,
            "svg": svg,
            "text": "" if self._view is None else str(self._view),
            "notes": _notes(picture, self._players) if picture else {},
            "last": list(dict.fromkeys(last)),
            "log": [sentence for _, sentence in self.log],
            "moves": moves,
            "more": self._more,
            "next": choices.names(self._following) if choices else [],
            "refusal": refusal,
            "step": self._step,
            "last_step": self._last_step,
            "pause": self._pause,
            "can_undo": can_undo,
            "can_resign": can_resign,
        }

    def svg(self, *, flipped: bool, bottom: int | None = None, titled: bool = True) -> str | None:
        """Draw it. Unless `titled`, it has no caption where the game's status says the same."""
        if self._picture is None or self._view is None:
            return None
        # A view may go back to a hidden move, and then its caption names the wrong mover.
        caption = self._picture.caption if self._view.to_move == self._state.to_move else ""
        if titled:
            caption = caption or self._status
        elif caption == self._status or self._own_words.prompt or self._own_words.ending:
            caption = ""
        path = self._clicked if self._moves else ()
        return render.svg(
            self._picture,
            last_move=self._traces[-1] if self._traces else None,
            cells=path,
            path=path if len(path) > 1 else (),
            caption=caption,
            flipped=flipped,
            bottom=bottom,
        )

    def headline(self, sitters: Sequence[str], you: int | None) -> str:
        """Give the status for a page. A bot's win, or a match's, is told by who sits there."""
        by_sitter = self._state.outcome if you is not None else (self.wins and self._whole.outcome)
        return _log.status(self._state, self._view, sitters if by_sitter else self._players, you)

    @property
    def wins(self) -> list[int] | None:
        """The games that each seat has won, in a match."""
        whole = self._whole
        return list(map(int, whole.wins)) if isinstance(whole, PlaysSeveralGames) else None

    @cached_property
    def log(self) -> list[tuple[int, str]]:
        """The game so far in sentences, each with the step that it leads to."""
        past = enumerate(self._noticed[: self._step + 1])
        told = [(step, each) for step, play in past for each in play.told(self._viewer).sentences]
        return [*told, (self._step, self._status + ".")] if self._whole.outcome else told

    def cards(self) -> dict[str, dict[str, Any]]:
        """Give the cards on the board, which it has no room to draw, by their cells' names."""
        picture = self._picture
        return {
            picture.name(item.cell): attrs.asdict(item.card) | {"story": item.tooltip}
            for item in (picture.items if picture else ())
            if picture and isinstance(item, Label) and item.card and item.card.text is not None
        }

    def leaves(self) -> dict[str, dict[str, str]]:
        """Tell apart the moves with just the clicked cells, by the pieces that each would leave.

        Returns:
            By a move's notation, the piece on each cell where the moves differ. It is empty
            unless that tells them all apart.
        """
        if not (self._choices and self._clicked):
            return {}
        view = self._choices.stand_in
        moves = [move for move in self._moves if self._choices.cells(move) == self._clicked]
        if not 1 < len(moves) <= _MOST_COMPARED or any(map(view.why_illegal, moves)):
            return {}
        boards = [self._pieces(view.after(move)) for move in moves]
        shared = [cell for cell in boards[0] if all(cell in board for board in boards)]
        cells = [cell for cell in shared if len({board[cell] for board in boards}) > 1]
        leaves = [{cell: board[cell] for cell in cells} for board in boards]
        if len({tuple(each.values()) for each in leaves}) < len(moves):
            return {}
        return dict(zip(map(view.format_move, moves), leaves, strict=True))

    def _pieces(self, state: State[Any]) -> dict[str, str]:
        picture: Any = _log.picture_of(view_for(state, self._viewer))
        pieces = (item for item in picture.items if isinstance(item, Piece))
        return {picture.name(piece.cell): _words(piece, self._players) for piece in pieces}

    @property
    def _status(self) -> str:
        return _log.status(self._state, self._view, self._players)

    @cached_property
    def _own_words(self) -> GameStatus:
        view = self._view if self._whole is self._state else view_for(self._whole, self._viewer)
        return GameStatus() if view is None else status_of(view)

    @property
    def _prompt(self) -> str:
        mover, view = self._state.to_move, self._choices.stand_in if self._choices else self._view
        own = status_of(view).prompt if view is not None and view.to_move == mover else ""
        return (own or "Choose a move") if isinstance(mover, int) else ""

    @property
    def _pause(self) -> int | None:
        plays = self._noticed
        if plays[1:] and plays[-1].after.outcome and all(play.player is None for play in plays):
            return 0
        return self._last_step - 1 if plays[-1].opens_game else None

    @cached_property
    def _traces(self) -> list[Cells]:
        """The board's cells of each move that the last mover made in a row, and the viewer saw."""
        if self._view is None or self._picture is None:
            return []
        traces: list[Cells] = []
        past, board = self._noticed[: self._step + 1], self._picture.grid or ()
        cells_of = tracer(self._view, self._picture)
        for play in reversed(past[-_MOST_MARKED:]):
            if play.player != past[-1].player:
                break
            cells = cells_of(play.steps[0][0]) if play.shows_move(self._viewer) else ()
            if on_board := tuple(cell for cell in cells if cell in board):
                traces.insert(0, on_board)
        return traces


def _clicked(begun: Sequence[str], picture: Picture | None) -> Cells:
    if not isinstance(begun, list | tuple) or len(begun) > _MOST_BEGUN:
        raise FieldError("begun", f"a list of up to {_MOST_BEGUN:,} names of cells", begun)
    cells = [picture.find(name) if picture and isinstance(name, str) else None for name in begun]
    if None in cells:
        raise FieldError("begun", "names of the picture's cells", begun[cells.index(None)])
    return tuple(cells)


def _notes(picture: Picture, players: Sequence[str]) -> dict[str, str]:
    """Tell each cell's story. Where the game gives none, say what stands there."""
    words: dict[str, list[str]] = {}
    stories = {}
    for item in picture.items:
        if isinstance(item, Label) and item.tooltip:
            card = _words(item.card, players) if item.card else ""
            stories[picture.name(item.cell)] = f"{item.tooltip}\n{card}".strip()
        elif isinstance(item, Label | Piece | Tile) and (told := _words(item, players)):
            words.setdefault(picture.name(item.cell), []).append(told)
    for area in picture.areas:
        for thing in filter(lambda thing: thing.name, area.things):
            stories[thing.name] = f"{area.title}: {_words(thing, players) or thing.name}"
    return {name: f"{name}: {', '.join(each)}" for name, each in words.items()} | stories


def _words(item: Label | Piece | Tile | Card | Die | Token, players: Sequence[str]) -> str:
    if isinstance(item, Label) and item.card:
        return _words(item.card, players)
    if isinstance(item, Label | Token):
        return ", ".join(filter(None, (item.text, item.note)))
    if isinstance(item, Card):
        values = map(" ".join, item.values)
        return ", ".join(filter(None, (item.text or "a hidden card", item.note, *values)))
    if isinstance(item, Die):
        return "a die" if item.face is None else f"a die that shows {item.face}"
    owner = None if item.player is None or item.player >= len(players) else players[item.player]
    if isinstance(item, Tile):
        return item.legend or (f"{owner}'s cell" if owner else item.kind)
    kind = item.text or ("piece" if item.figure == "stone" else item.figure)
    name = item.legend or (f"{owner}'s {kind}" if owner else f"a neutral {kind}")
    return name + f", {item.height} high" * (item.height > 1)
