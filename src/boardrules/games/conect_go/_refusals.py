"""Why a move may not be made."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, get_args

from boardrules import Violation
from boardrules.authoring import brief
from boardrules.games.conect_go._attacks import needs_diagonal
from boardrules.games.conect_go._layout import PLAYERS, SIDES
from boardrules.games.conect_go._moves import (
    Attack,
    Choose,
    Draw,
    Fight,
    Move,
    Pass,
    Relocate,
    Result,
    Roll,
    Withdraw,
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
    TurningUp,
)
from boardrules.games.conect_go._territory import bridge, in_range_of, relocations, targets
from boardrules.games.conect_go._words import waiting_for
from boardrules.games.conect_go.encounters import Throw

if TYPE_CHECKING:
    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._land import Land


def refuse(code: str, rule: int, message: str) -> Violation:
    """Cite a rule of this game."""
    return Violation(code, f"conect_go.{rule}", message)


def off_board(board: Board, cell: object) -> Violation:
    """Refuse a cell that this board does not have."""
    layout = board.layout
    last = layout.names[layout.field.bit_length() - 1]
    cells = f"a1 to {last} and base cells such as south1 and east{layout.size}"
    return refuse("off_board", 1, f"{brief(cell)} is off the board, which has {cells}")


def unknown_card(name: str) -> Violation:
    """Refuse a card that the deck does not have."""
    return refuse("unknown_card", 3, f"the deck has no card {brief(name)}")


def refusal(board: Board, land: Land, phase: Phase, move: object) -> Violation | None:
    """Judge any value as a move."""
    rule, judges = _JUDGES[type(phase)]
    judge = judges.get(type(move))
    if judge is not None:
        return judge(board, land, phase, move)
    if isinstance(phase, Over):
        return game_over(board, land, phase)
    if type(move) not in get_args(Move):
        message = f"a move is a conect_go.Move or its notation, not {brief(move)}"
        return refuse("not_a_move", rule, message)
    return _wrong_phase(board, land, phase)


def game_over(board: Board, land: Land, phase: Over) -> Violation:
    """Refuse to go on after the end."""
    return refuse("game_over", 25, f"the game is over: {waiting_for(board, land, phase)}")


def no_move(
    board: Board, land: Land, phase: Phase, text: object, legal: Iterable[str]
) -> Violation:
    """Refuse text that is no move, and show how the moves of this phase are written."""
    examples = " or ".join(islice(legal, 2)) or "south3-c1"
    message = f"{brief(text)} is no move: write one such as {examples}"
    if not isinstance(phase, Over):
        message += f", since the game waits for {waiting_for(board, land, phase)}"
    return refuse("notation", _JUDGES[type(phase)][0], message)


def _wrong_phase(board: Board, land: Land, phase: Phase) -> Violation:
    message = f"that cannot happen now: the game waits for {waiting_for(board, land, phase)}"
    return refuse("wrong_phase", _JUDGES[type(phase)][0], message)


def _always(board: Board, land: Land, phase: Phase, move: Move) -> None:
    """Allow a move that has no details to get wrong."""


def _action(board: Board, land: Land, phase: Acting, move: Attack | Relocate) -> Violation | None:
    index = board.layout.index
    origin, target = index.get(move.origin), index.get(move.target)
    if origin is None or target is None:
        return off_board(board, move.origin if origin is None else move.target)
    if isinstance(move, Attack):
        return attack_refusal(board, land, phase.mover, origin, target)
    return _relocation_refusal(board, land, phase.mover, origin, target)


def _origin_refusal(
    board: Board, land: Land, player: int, origin: int, rule: int
) -> Violation | None:
    if not land.owned[player] >> origin & 1:
        message = f"{PLAYERS[player]} has no card on {board.layout.names[origin]}"
        return refuse("not_your_card", rule, message)
    if not land.holding >> origin & 1:
        return refuse("no_card", 5, f"{board.layout.names[origin]} scores, but holds no card")
    return None


def attack_refusal(
    board: Board, land: Land, player: int, origin: int, target: int
) -> Violation | None:
    """Rule 10: judge a player's attack."""
    if violation := _origin_refusal(board, land, player, origin, 10):
        return violation
    if in_range_of(board, land, targets(board, land, player) & 1 << target) >> origin & 1:
        return None
    layout, owner = board.layout, land.owner(target)
    name = layout.names[target]
    if not layout.field >> target & 1:
        return refuse("base_cell", 10, f"{name} is a base cell, and those are never attacked")
    if owner == player:
        return refuse("own_cell", 10, f"{name} is already {PLAYERS[player]}'s")
    if owner is not None and not targets(board, land, player) >> target & 1:
        cause = "holds no card to fight" if board.contestable >> target & 1 else "not contestable"
        return refuse("rival_cell", 10, f"{name} is {PLAYERS[owner]}'s, and {cause}")
    if needs_diagonal(board, origin, target):
        return refuse("no_diagonal", 10, f"{name} is known to forbid diagonal attacks")
    return refuse("not_adjacent", 10, f"{name} is not next to {layout.names[origin]}")


def _relocation_refusal(
    board: Board, land: Land, player: int, origin: int, target: int
) -> Violation | None:
    names, who = board.layout.names, PLAYERS[player]
    if not board.rules.bridges:
        return refuse("no_bridge", 23, "these rules have no bridges, so no card relocates")
    if not bridge(board, land, player):
        return refuse("no_bridge", 23, f"{who} has no bridge from the home row to the far row")
    if violation := _origin_refusal(board, land, player, origin, 23):
        return violation
    if not board.layout.far_rows[player] >> target & 1:
        message = f"{names[target]} is not on {who}'s far row, in the {SIDES[player - 2]}"
        return refuse("not_far_row", 23, message)
    if land.holding >> target & 1:
        return refuse("not_vacant", 23, f"{names[target]} already holds a card")
    if not relocations(board, land, player)[0] >> origin & 1:
        return refuse("off_bridge", 23, f"{names[origin]} is not in the territory of a bridge")
    return None


def _draw(board: Board, land: Land, phase: Phase, move: Draw) -> Violation | None:
    card = board.stock.numbers.get(move.card)
    if card is None:
        return unknown_card(move.card)
    if not board.stock.count(land.drawable, card):
        return refuse("not_in_stock", 3, f"{brief(move.card)} is not in the stock")
    return None


def _roll(board: Board, land: Land, phase: Rolling, move: Roll) -> Violation | None:
    if move.condition != phase.condition:
        return _wrong_phase(board, land, phase)
    die = board.dice[move.condition]
    if move.value not in die.values:
        faces = ", ".join(str(roll.value) for roll in die.moves)
        message = (
            f"the plan table never rolls {brief(move.value)} for {move.condition}, only {faces}"
        )
        return refuse("impossible_roll", 7, message)
    return None


def _dice(board: Board, land: Land, phase: Fighting, move: Result | Throw) -> Violation | None:
    if isinstance(move, Result) != board.rules.quick_encounters:
        return _wrong_phase(board, land, phase)
    return None if isinstance(move, Result) else phase.encounter.why_illegal(move)


def _choice(board: Board, land: Land, phase: Choosing, move: Choose) -> Violation | None:
    if move.action != phase.action:
        return _wrong_phase(board, land, phase)
    cell = board.layout.index.get(move.cell)
    if cell is None:
        return off_board(board, move.cell)
    if phase.cells >> cell & 1:
        return None
    player = PLAYERS[phase.turn.player]
    loser = "a rival" if phase.mover == phase.turn.player else player
    cause = {
        "place": f"is not on {player}'s home row, or holds a rival's card",
        "discard": f"is not a base cell with a card of {player}'s",
        "claim": "is not an empty field cell",
        "abandon": f"is not one of {player}'s field cells",
        "capture": f"is not one of {loser}'s field cells",
        "swap": "is already picked" if cell == phase.picked else "holds no card",
    }[phase.action]
    return refuse("not_offered", 20, f"{board.layout.names[cell]} {cause}")


# For each phase: the rule that it follows, and a judge for each kind of move that it takes.
_JUDGES: Final[
    dict[type[Phase], tuple[int, dict[type, Callable[[Board, Land, Any, Any], Violation | None]]]]
] = {
    Dealing: (4, {Draw: _draw}),
    Acting: (9, {Attack: _action, Relocate: _action, Pass: _always}),
    Rolling: (7, {Roll: _roll}),
    TurningUp: (12, {Draw: _draw}),
    Deciding: (12, {Fight: _always, Withdraw: _always}),
    Fighting: (19, {Result: _dice, Throw: _dice}),
    Drawing: (20, {Draw: _draw}),
    Choosing: (20, {Choose: _choice}),
    Over: (25, {}),
}
