"""The six prizes and the six penalties (rules 14 and 20)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.games.conect_go._endings import end_turn, next_player
from boardrules.games.conect_go._phases import Choosing, Drawing, Step, Turn

if TYPE_CHECKING:
    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._conditions import Conditions
    from boardrules.games.conect_go._land import Land
    from boardrules.games.conect_go._moves import Action, Choose, Draw


def prize(board: Board, land: Land, turn: Turn, conditions: Conditions) -> Step:
    """Reward the player for a win."""
    player = turn.player
    match conditions.stake:
        case "card" if _places(board, land, player):
            return land, Drawing(turn)
        case "cell":
            return _offer(board, land, turn, player, "claim", land.empty)
        case "capture":
            rivals = board.layout.field & ~(land.empty | land.dead | land.owned[player])
            return _offer(board, land, turn, player, "capture", rivals)
        case "swap":  # There are always two cards: those that fought.
            return _offer(board, land, turn, player, "swap", land.holding)
        case "difficulty":
            return end_turn(board, land, handicapped(turn, -(conditions.amount or 0)))
        case "turn":
            return end_turn(board, land, turn, again=True)
    return end_turn(board, land, turn)


def penalty(board: Board, land: Land, turn: Turn, conditions: Conditions) -> Step:
    """Punish the player for a loss."""
    player, field = turn.player, board.layout.field
    opponent, own = next_player(board, player), land.owned[player]
    match conditions.stake:
        case "card":
            return _offer(board, land, turn, player, "discard", own & ~field)
        case "cell":
            return _offer(board, land, turn, player, "abandon", own & field)
        case "capture":
            return _offer(board, land, turn, opponent, "capture", own & field)
        case "swap":
            return _offer(board, land, turn, opponent, "swap", land.holding)
        case "difficulty":
            turn = handicapped(turn, conditions.amount or 0)
        case "turn":
            turn = turn._replace(missing=turn.missing | 1 << player)
    return end_turn(board, land, turn)


def handicapped(turn: Turn, amount: int) -> Turn:
    """Add to the difficulty of the player's next challenge."""
    handicaps = list(turn.handicaps)
    handicaps[turn.player] += amount
    return turn._replace(handicaps=tuple(handicaps))


def after_prize_draw(board: Board, land: Land, phase: Drawing, move: Draw) -> Step:
    """Let the player place the card."""
    player, card = phase.turn.player, board.stock.numbers[move.card]
    return land, Choosing(phase.turn, player, "place", _places(board, land, player), card=card)


def after_choice(board: Board, land: Land, phase: Choosing, move: Choose) -> Step:
    """Do to the chosen cell what the stake says."""
    cell, stock = board.layout.index[move.cell], board.stock
    match phase.action:
        case "place" if phase.card is not None:
            land = land.cleared(stock, cell).dealt(stock, cell, phase.card).given(cell, phase.mover)
        case "discard":
            land = land.cleared(stock, cell).given(cell, None)
        case "claim":
            if land.planned >> cell & 1:
                land = land.released(stock, cell, board.occupants[cell])
            land = land.cleared(stock, cell).given(cell, phase.mover)
        case "abandon":
            land = land.killed(cell)
        case "capture":
            land = land.given(cell, phase.mover)
        case "swap":
            if phase.picked is None:
                return land, phase._replace(cells=phase.cells ^ 1 << cell, picked=cell)
            land = land.swapped(phase.picked, cell)
    return end_turn(board, land, phase.turn)


def _offer(board: Board, land: Land, turn: Turn, chooser: int, action: Action, cells: int) -> Step:
    """Rule 14: a stake that offers no choice lapses."""
    return (land, Choosing(turn, chooser, action, cells)) if cells else end_turn(board, land, turn)


def _places(board: Board, land: Land, player: int) -> int:
    """Return the cells of a player's home row that hold no rival's card."""
    return board.layout.home_rows[player] & (land.owned[player] | ~land.holding)
