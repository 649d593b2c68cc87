"""The shapes of the JSON that a table gives."""

from __future__ import annotations

import json
from typing import Any, TypedDict

from boardrules.core._errors import Violation
from boardrules.core._outcome import Outcome


class MoveJson(TypedDict):
    """A move on offer."""

    notation: str
    label: str
    cells: list[str]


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
