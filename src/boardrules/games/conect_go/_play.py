"""The moves of each phase, and where they lead. The deal and the turn are here (rules 4 and 9)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final

from boardrules.core._chance import not_chance
from boardrules.games.conect_go import _attacks, _stakes
from boardrules.games.conect_go._endings import end_turn
from boardrules.games.conect_go._layout import long_moves
from boardrules.games.conect_go._moves import (
    FIGHT,
    LOST,
    PASS,
    WITHDRAW,
    WON,
    Attack,
    Draw,
    Move,
    Pass,
    Relocate,
)
from boardrules.games.conect_go._phases import (
    Acting,
    Choosing,
    Dealing,
    Deciding,
    Drawing,
    Fighting,
    Over,
    Phase,
    Rolling,
    Step,
    Turn,
    TurningUp,
)
from boardrules.games.conect_go._quick import sample_win
from boardrules.games.conect_go._territory import relocations, targets

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._land import Land

DRAWS: Final = (TurningUp, Dealing, Drawing)


def start(board: Board) -> Step:
    """Return the bare board, waiting for the first card of the deal."""
    return board.bare, Dealing(Turn(0, 0, 0, 0, (0,) * board.rules.players), 0)


def moves(board: Board, land: Land, phase: Phase) -> Sequence[Move]:
    """List what the mover can do."""
    match phase:
        case Acting():
            return _turn_moves(board, land, phase.mover)
        case Deciding():
            return FIGHT, WITHDRAW
        case Choosing():
            return board.layout.choices(phase.action, phase.cells)
        case Rolling():
            return board.dice[phase.condition].moves
        case Fighting():
            return (WON, LOST) if board.rules.quick_encounters else phase.encounter.legal_moves()
        case Over():
            return ()
    stock = board.stock
    return tuple(map(stock.draws.__getitem__, dict.fromkeys(stock.cards(land.drawable))))


def _turn_moves(board: Board, land: Land, player: int) -> Sequence[Move]:
    """Rules 9, 10 and 23: the attacks, the relocations and a pass."""
    layout = board.layout
    cards, cells = land.owned[player] & land.holding, targets(board, land, player)
    movable, vacant = relocations(board, land, player)
    others: tuple[Move, ...] = (PASS,)
    if movable:
        others = *long_moves(Relocate, layout.size, movable, vacant), *others
    if remote := cells & board.remote:
        others = *long_moves(Attack, layout.size, cards, remote), *others
        cells ^= remote
    return layout.attacks(cards, cells, cells & ~land.closed, others)


def odds(board: Board, land: Land, phase: Phase) -> tuple[tuple[Move, Fraction], ...]:
    """List chance's moves with their odds."""
    if isinstance(phase, Rolling):
        return board.dice[phase.condition].outcomes
    if isinstance(phase, DRAWS):
        stock = board.stock
        return tuple([(stock.draws[card], share) for card, share in stock.odds(land.drawable)])
    if not isinstance(phase, Fighting):
        raise not_chance(phase.mover)
    if not board.rules.quick_encounters:
        return phase.encounter.chance_outcomes()
    wins = phase.encounter.odds()
    return (WON, wins), (LOST, 1 - wins)


def sample(board: Board, land: Land, phase: Phase, rng: Random) -> Move:
    """Draw one of chance's moves with its odds."""
    if isinstance(phase, Rolling):
        return board.dice[phase.condition].sample(rng)
    if isinstance(phase, DRAWS):
        return board.stock.sample(land.drawable, rng)
    if not isinstance(phase, Fighting):
        raise not_chance(phase.mover)
    if not board.rules.quick_encounters:
        return phase.encounter.sample_chance(rng)
    return WON if sample_win(phase.encounter, rng) else LOST


def _after_deal(board: Board, land: Land, phase: Dealing, move: Draw) -> Step:
    """Rule 4: the card goes on the next cell of the deal."""
    player, cell = board.deal[phase.dealt]
    land = land.dealt(board.stock, cell, board.stock.numbers[move.card]).given(cell, player)
    if phase.dealt + 1 < len(board.deal):
        return land, Dealing(phase.turn, phase.dealt + 1)
    return land, Acting(phase.turn, phase.turn.player)


def _after_action(board: Board, land: Land, phase: Acting, move: Attack | Relocate | Pass) -> Step:
    """Rule 9: a turn is exactly one of these."""
    if isinstance(move, Pass):
        return end_turn(board, land, phase.turn, passing=True)
    origin, target = board.layout.index[move.origin], board.layout.index[move.target]
    if isinstance(move, Attack):
        return _attacks.attack(board, land, phase.turn, origin, target)
    return end_turn(board, land.swapped(origin, target).given(target, phase.mover), phase.turn)


AFTER: Final[dict[type[Phase], Callable[[Board, Land, Any, Any], Step]]] = {
    Dealing: _after_deal,
    Acting: _after_action,
    Rolling: _attacks.after_roll,
    TurningUp: _attacks.after_turning_up,
    Deciding: _attacks.after_decision,
    Fighting: _attacks.after_dice,
    Drawing: _stakes.after_prize_draw,
    Choosing: _stakes.after_choice,
}
"""For each phase, what one of its own moves leads to."""
