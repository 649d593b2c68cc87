"""One position of a table, as one viewer may see it."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

import attrs

from boardrules import render
from boardrules.core._checks import check_choice, check_type, check_whole
from boardrules.core._errors import FieldError, Violation
from boardrules.core._games import describe_status
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State
from boardrules.protocols import Label, Picture, Piece, Tile
from boardrules.ui import _log
from boardrules.ui._log import Play
from boardrules.ui._moves import Cells, Choices, MoveJson, tracer
from boardrules.ui._secrets import Viewer, view_for

_MOST_BEGUN = 1000
_MOST_MARKED = 8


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
        svg: The picture, in which each cell has `data-cell`. `None` if there is none.
        text: The text diagram. It is empty for an onlooker who gets no board.
        notes: By a cell's name, what is on it in words.
        last: The cells of the last mover's moves, as far as this viewer saw them.
        log: The game so far, in sentences.
        moves: Legal moves that start with `begun`, at most 500, each with its `notation`, a
            `label` and its `cells` in the order to click them. Empty unless this seat is to move.
        more: Whether there are more such moves than are listed.
        next: Every cell that can be clicked after `begun`.
        refusal: If no move starts with `begun`, why not: `code`, `rule`, `message`, `details`.
        step: The position that is shown, counted from 0.
        last_step: The number of the present position.
        can_undo: Whether this seat has a move to take back.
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
    return {
        "code": violation.code,
        "rule": violation.rule,
        "message": violation.message,
        "details": json.loads(json.dumps(violation.details)),
    }


def snapshot(
    plays: Sequence[Play],
    viewer: Viewer,
    begun: Sequence[str] = (),
    step: int | None = None,
    flipped: bool = False,
    label_time: float = math.inf,
) -> Snapshot:
    """Describe the present position, or an earlier one. It offers neither undo nor resignation.

    A label can be costly, as it may give odds. Moves get none after `label_time` seconds.
    """
    check_choice("flipped", flipped, (True, False))
    noticed = _log.noticed(plays, viewer)
    last_step = len(noticed) - 1
    step = last_step if step is None else check_whole("step", step, 0, last_step)
    state = plays[-1].after if step == last_step else noticed[step + 1].before
    past = noticed[: step + 1]
    view = view_for(state, viewer)
    picture = _log.picture_of(view)
    players = _log.names(state, picture)
    status = describe_status(state, players) + "."
    log = [sentence for play in past for sentence in play.told(viewer).sentences]
    clicked = _clicked(begun, picture)
    result: Snapshot = {
        "to_move": state.to_move if isinstance(state.to_move, int) else None,
        "outcome": outcome_json(state.outcome) if state.outcome else None,
        "players": players,
        "status": status,
        "svg": None,
        "text": "" if view is None else str(view),
        "notes": _notes(picture, players) if picture else {},
        "last": [],
        "log": [*log, status] if state.outcome else log,
        "moves": [],
        "more": False,
        "next": [],
        "refusal": None,
        "step": step,
        "last_step": last_step,
        "can_undo": False,
        "can_resign": False,
    }
    if view is None:
        return result
    if viewer is not None and viewer == state.to_move and step == last_step:
        choices = Choices(state, viewer, view, picture)
        moves, following, result["more"] = choices.starting(clicked)
        deadline = time.monotonic() + label_time
        result["moves"] = [choices.describe(move, time.monotonic() <= deadline) for move in moves]
        result["next"] = choices.names(following)
        if clicked and not moves:
            result["refusal"] = violation_json(choices.refusal(clicked))
    if picture:
        traces = _last_traces(past, viewer, view, picture)
        grid: Any = picture.grid
        result["last"] = list(dict.fromkeys(grid.name(at) for trace in traces for at in trace))
        # A view may go back to a hidden move, and then its caption names the wrong mover.
        caption = picture.caption if view.to_move == state.to_move else ""
        path = clicked if result["moves"] else ()
        result["svg"] = render.svg(
            _Traced(picture),  # type: ignore[arg-type]
            last_move=traces[-1] if traces else None,
            cells=path,
            path=path if len(path) > 1 else (),
            caption=caption or status.removesuffix("."),
            flipped=flipped,
        )
    return result


@attrs.frozen
class _Traced:
    """Stands for a state in `render.svg`, with its picture made and each move given as cells."""

    _picture: Picture
    legal_moves = ()

    def picture(self) -> Picture:
        return self._picture

    def move_cells(self, move: Cells) -> Cells:
        return move


def _clicked(begun: Sequence[str], picture: Picture | None) -> Cells:
    if not isinstance(begun, list | tuple) or len(begun) > _MOST_BEGUN:
        raise FieldError("begun", f"a list of up to {_MOST_BEGUN:,} names of cells", begun)
    if picture is None:
        if begun:
            raise FieldError("begun", "empty, as there is no board to click", begun)
        return ()
    return tuple(
        picture.grid.cell(check_type("each of begun", name, str, "a cell's name")) for name in begun
    )


def _last_traces(
    past: Sequence[Play], viewer: Viewer, view: State[Any], picture: Picture
) -> list[Cells]:
    """Give the cells of each move that the last mover has made in a row, and the viewer saw."""
    traces: list[Cells] = []
    cells_of = tracer(view, picture)
    for play in reversed(past[-_MOST_MARKED:]):
        if play.player != past[-1].player:
            break
        cells = cells_of(play.steps[0][0]) if play.shows_move(viewer) else ()
        if cells:
            traces.insert(0, cells)
    return traces


def _notes(picture: Picture, players: Sequence[str]) -> dict[str, str]:
    """Tell each cell's story. Where the game gives none, say what stands there."""
    grid: Any = picture.grid
    words: dict[str, list[str]] = {}
    stories = {}
    for item in picture.items:
        if isinstance(item, Label) and item.tooltip:
            stories[grid.name(item.cell)] = item.tooltip
        elif isinstance(item, Label | Piece | Tile):
            words.setdefault(grid.name(item.cell), []).extend(_words(item, players))
    return {name: f"{name}: {', '.join(each)}" for name, each in words.items() if each} | stories


def _words(item: Label | Piece | Tile, players: Sequence[str]) -> Iterable[str]:
    if isinstance(item, Label):
        return filter(None, (item.text, item.note))
    owner = None if item.player is None or item.player >= len(players) else players[item.player]
    if isinstance(item, Piece):
        return [item.legend or (f"{owner}'s piece" if owner else "a neutral piece")]
    return [item.legend or (f"{owner}'s cell" if owner else item.kind)]
