"""Stakes: the six prizes and the six penalties (rules 14, 20 and 30)."""

from typing import Final

from boardrules.games.conect_go._board import PLAYERS, Board
from boardrules.games.conect_go._endings import end_turn, next_player
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._moves import Action, Choose, Draw
from boardrules.games.conect_go._phases import Capturing, Choosing, Drawing, Step, Turn
from boardrules.games.conect_go._plans.conditions import Conditions

#: For the stakes that call for a choice: the action of the prize, and that of the penalty.
ACTIONS_OF: Final[dict[str | None, tuple[Action, Action]]] = {
    "card": ("place", "discard"),
    "cell": ("claim", "abandon"),
    "capture": ("capture", "capture"),
    "swap": ("swap", "swap"),
}


def apply(board: Board, land: Land, turn: Turn, known: Conditions, *, won: bool) -> Step:
    """Rule 14: give the prize for a win, or the penalty for a loss. With no choice, it lapses."""
    stake, chooser = known.stake, turn.player
    if stake in ACTIONS_OF:
        action = ACTIONS_OF[stake][0 if won else 1]
        if not won and stake in ("capture", "swap"):
            chooser = next_player(board, chooser)
        if cells := offered(board, land, turn, chooser, action):
            choice = Choosing(turn, chooser, action, cells)
            return land, Drawing(turn) if action == "place" else choice
    elif stake == "difficulty" and known.amount:
        turn = handicapped(turn, -known.amount if won else known.amount)
    elif stake == "turn" and not won:
        turn = turn._replace(missing=turn.missing | 1 << turn.player)
    return end_turn(board, land, turn, again=won and stake == "turn")


def offered(board: Board, land: Land, turn: Turn, chooser: int, action: Action) -> int:
    """Return the cells among which a stake of this turn lets someone choose."""
    field, own = board.layout.field, land.owned[turn.player]
    match action:
        case "place":
            return board.layout.home_rows[turn.player] & (own | ~land.holding)
        case "discard":
            return own & ~field
        case "claim":
            return land.empty
        case "capture" if chooser == turn.player:
            unowned = land.empty | land.dead
            return unowned if board.rules.capture_prize == "unowned" else field & ~(unowned | own)
        case "capture" | "abandon":
            return own & field
    return land.holding  # A swap always has two cards: those that fought.


def capturable(board: Board, phase: Choosing) -> str:
    """Say which cells a capture may take."""
    if phase.mover != phase.turn.player:
        return f"one of {PLAYERS[phase.turn.player]}'s field cells"
    unowned = board.rules.capture_prize == "unowned"
    return "an empty or dead cell" if unowned else "one of a rival's field cells"


def handicapped(turn: Turn, amount: int) -> Turn:
    """Add to the difficulty of the player's next challenge."""
    handicaps = list(turn.handicaps)
    handicaps[turn.player] += amount
    return turn._replace(handicaps=tuple(handicaps))


def after_prize_draw(board: Board, land: Land, phase: Drawing, move: Draw) -> Step:
    """Let the player place the card."""
    turn, card = phase.turn, board.stock.numbers[move.card]
    cells = offered(board, land, turn, turn.player, "place")
    return land, Choosing(turn, turn.player, "place", cells, card=card)


def after_choice(board: Board, land: Land, phase: Choosing, move: Choose) -> Step:
    """Do to the chosen cell what the stake says."""
    cell, stock = board.layout.index[move.cell], board.stock
    match phase.action:
        case "place" if phase.card is not None:
            land = land.cleared(stock, cell).dealt(stock, cell, phase.card).given(cell, phase.mover)
        case "discard":
            land = land.cleared(stock, cell).given(cell, None)
        case "claim":
            land = board.released(land, cell).cleared(stock, cell).given(cell, phase.mover)
        case "abandon":
            land = land.killed(cell)
        case "capture":
            if ((land.empty | land.dead) & ~land.holding) >> cell & 1:  # Rule 30.
                card = board.planned(land, cell)
                if card is None:
                    return land.given(cell, phase.mover), Capturing(phase.turn, cell)
                land = board.released(land, cell).dealt(stock, cell, card)
            land = land.given(cell, phase.mover)
        case "swap":
            if phase.picked is None:
                return land, phase._replace(cells=phase.cells ^ 1 << cell, picked=cell)
            land = land.swapped(phase.picked, cell)
    return end_turn(board, land, phase.turn)


def after_capture_draw(board: Board, land: Land, phase: Capturing, move: Draw) -> Step:
    """Rule 30: the card goes on the cell that was taken."""
    land = land.dealt(board.stock, phase.picked, board.stock.numbers[move.card])
    return end_turn(board, land, phase.turn)
