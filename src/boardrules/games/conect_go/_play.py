"""The moves of each phase, their odds, and the rule that says where they lead."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final

from boardrules.authoring import check_chance
from boardrules.games.conect_go import _stakes, _turn
from boardrules.games.conect_go._board import Board, after_deal
from boardrules.games.conect_go._model import _phases as phases
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._phases import Phase, Step
from boardrules.games.conect_go._moves import FIGHT, LOST, WITHDRAW, WON, Move

if TYPE_CHECKING:
    from random import Random

AFTER: Final[dict[type[Phase], Callable[[Board, Land, Any, Any], Step]]] = {
    phases.Dealing: after_deal,
    phases.Acting: _turn.after_action,
    phases.Rolling: _turn.after_roll,
    phases.TurningUp: _turn.after_turning_up,
    phases.Deciding: _turn.after_decision,
    phases.Fighting: _turn.after_dice,
    phases.Drawing: _stakes.after_prize_draw,
    phases.Capturing: _stakes.after_capture_draw,
    phases.Choosing: _stakes.after_choice,
}


def moves(board: Board, land: Land, phase: Phase) -> Sequence[Move]:
    """List what the mover can do."""
    match phase:
        case phases.Acting():
            return _turn.actions(board, land, phase.mover)
        case phases.Deciding():
            return FIGHT, WITHDRAW
        case phases.Choosing():
            return board.layout.choices(phase.action, phase.cells)
        case phases.Rolling():
            return board.dice[phase.condition].moves
        case phases.Fighting():
            return (WON, LOST) if board.rules.quick_encounters else board.throws.moves
        case phases.Over():
            return ()
    stock = board.stock
    return tuple(map(stock.draws.__getitem__, dict.fromkeys(stock.cards(land.drawable))))


def odds(board: Board, land: Land, phase: Phase) -> tuple[tuple[Move, Fraction], ...]:
    """List chance's moves with their odds."""
    if isinstance(phase, phases.Rolling):
        return board.dice[phase.condition].outcomes
    if not isinstance(phase, phases.Fighting):
        check_chance(phase.mover)
        return board.stock.odds(land.drawable)
    if not board.rules.quick_encounters:
        return board.throws.outcomes
    wins = phase.encounter.odds()
    return (WON, wins), (LOST, 1 - wins)


def sample(board: Board, land: Land, phase: Phase, rng: Random) -> Move:
    """Draw one of chance's moves with its odds."""
    if isinstance(phase, phases.Rolling):
        return board.dice[phase.condition].sample(rng)
    if not isinstance(phase, phases.Fighting):
        check_chance(phase.mover)
        return board.stock.sample(land.drawable, rng)
    if not board.rules.quick_encounters:
        return board.throws.sample(rng)
    return WON if phase.encounter.sample_winner(rng) == _turn.ATTACKER else LOST
