"""Why a move may not be made. A player is told nothing that their view does not hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Final, get_args

from boardrules import Violation
from boardrules.authoring import brief
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model import _phases as phases
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._layout import PLAYERS, SIDES
from boardrules.games.conect_go._model._phases import Phase
from boardrules.games.conect_go._reach import in_range_of, targets
from boardrules.games.conect_go._territory import bridge, relocations
from boardrules.games.conect_go._text._words import capturable, waiting_for
from boardrules.games.conect_go.encounters import Throw

_LONGEST_DETAIL: Final = 200


def refuse(code: str, rule: int, message: str, **details: object) -> Violation:
    """Cite a rule of this game."""
    return Violation(code, f"conect_go.{rule}", message, details=details)


def shown(value: object) -> str:
    """Make a detail of what the caller gave, which may be anything."""
    return value[:_LONGEST_DETAIL] if type(value) is str else brief(value)


def off_board(board: Board, cell: object) -> Violation:
    """Refuse a cell that this board does not have."""
    layout = board.layout
    last = layout.names[layout.field.bit_length() - 1]
    cells = f"a1 to {last} and base cells such as south1 and east{layout.size}"
    message = f"{brief(cell)} is off the board, which has {cells}"
    return refuse("off_board", 1, message, cell=shown(cell), size=layout.size)


def unknown_card(name: str) -> Violation:
    """Refuse a card that the deck does not have."""
    return refuse("unknown_card", 3, f"the deck has no card {brief(name)}", card=shown(name))


def refusal(board: Board, land: Land, phase: Phase, move: object) -> Violation | None:
    """Check any value as a move."""
    rule, checks = _CHECKS[type(phase)]
    check = checks.get(type(move))
    if check is not None:
        return check(board, land, phase, move)
    if isinstance(phase, phases.Over):
        return game_over(board, land, phase)
    if type(move) not in get_args(moves.Move):
        message = f"a move is a conect_go.Move or its notation, not {brief(move)}"
        return refuse("not_a_move", rule, message, value=brief(move))
    return _wrong_phase(board, land, phase)


def game_over(board: Board, land: Land, phase: phases.Over) -> Violation:
    """Refuse to go on after the end."""
    message, outcome = f"the game is over: {waiting_for(board, land, phase)}", phase.outcome
    return refuse("game_over", 25, message, reason=outcome.reason, winner=outcome.winner)


def no_move(
    board: Board, land: Land, phase: Phase, text: object, legal: Iterable[str]
) -> Violation:
    """Refuse text that is no move, and show some `legal` moves of a view as examples."""
    examples = list(islice(legal, 2)) or ["south3-c1"]
    message = f"{brief(text)} is no move: write one such as {' or '.join(examples)}"
    if not isinstance(phase, phases.Over):
        message += f", since the game waits for {waiting_for(board, land, phase)}"
    return refuse("notation", _CHECKS[type(phase)][0], message, text=shown(text), examples=examples)


def _wrong_phase(board: Board, land: Land, phase: Phase) -> Violation:
    message = f"that cannot happen now: the game waits for {waiting_for(board, land, phase)}"
    rule, player = _CHECKS[type(phase)][0], phase.mover if type(phase.mover) is int else None
    return refuse("wrong_phase", rule, message, phase=phases.name(phase), player=player)


def _always(board: Board, land: Land, phase: Phase, move: moves.Move) -> None:
    """Allow a move that has no fields to get wrong."""


def _action(
    board: Board, land: Land, phase: phases.Acting, move: moves.Attack | moves.Relocate
) -> Violation | None:
    index = board.layout.index
    origin, target = index.get(move.origin), index.get(move.target)
    if origin is None or target is None:
        return off_board(board, move.origin if origin is None else move.target)
    check = attack_refusal if isinstance(move, moves.Attack) else _relocation_refusal
    return check(board, land, phase.mover, origin, target)


def _origin_refusal(
    board: Board, land: Land, player: int, origin: int, rule: int
) -> Violation | None:
    name = board.layout.names[origin]
    if not land.owned[player] >> origin & 1:
        message = f"{PLAYERS[player]} has no card on {name}"
        return refuse("not_your_card", rule, message, cell=name, player=player)
    if not land.holding >> origin & 1:
        return refuse("no_card", 5, f"{name} scores, but holds no card", cell=name)
    return None


def attack_refusal(
    board: Board, land: Land, player: int, origin: int, target: int
) -> Violation | None:
    """Say why rule 10 refuses a player's attack, if it does."""
    if violation := _origin_refusal(board, land, player, origin, 10):
        return violation
    layout, cell = board.layout, targets(board, land, player) & 1 << target
    if in_range_of(board, cell, land.closed) >> origin & 1:
        return None
    name, start, owner = layout.names[target], layout.names[origin], land.owner(target)
    if not layout.field >> target & 1:
        message = f"{name} is a base cell, and those are never attacked"
        return refuse("base_cell", 10, message, cell=name)
    if owner == player:
        message = f"{name} is already {PLAYERS[player]}'s"
        return refuse("own_cell", 10, message, cell=name, player=player)
    if owner is not None and not cell:
        contestable = land.conditions[target].contestable
        cause = "holds no card to fight" if contestable else "not contestable"
        message = f"{name} is {PLAYERS[owner]}'s, and {cause}"
        return refuse("rival_cell", 10, message, cell=name, owner=owner, contestable=contestable)
    if in_range_of(board, cell, closed=0) >> origin & 1:
        message = f"{name} is known to forbid diagonal attacks"
        return refuse("no_diagonal", 10, message, cell=name, origin=start)
    return refuse("not_adjacent", 10, f"{name} is not next to {start}", cell=name, origin=start)


def _relocation_refusal(
    board: Board, land: Land, player: int, origin: int, target: int
) -> Violation | None:
    name, start, who = board.layout.names[target], board.layout.names[origin], PLAYERS[player]
    if not bridge(board, land, player):
        message = f"{who} has no bridge from the home row to the far row"
        if not board.rules.bridges:
            message = "these rules have no bridges, so no card relocates"
        return refuse("no_bridge", 23, message, player=player, bridges=board.rules.bridges)
    if violation := _origin_refusal(board, land, player, origin, 23):
        return violation
    if not board.layout.far_rows[player] >> target & 1:
        side = SIDES[player - 2]
        message = f"{name} is not on {who}'s far row, in the {side}"
        return refuse("not_far_row", 23, message, cell=name, player=player, side=side)
    if land.holding >> target & 1:
        return refuse("not_vacant", 23, f"{name} already holds a card", cell=name)
    if not relocations(board, land, player)[0] >> origin & 1:
        return refuse("off_bridge", 23, f"{start} is not in the territory of a bridge", cell=start)
    return None


def _draw(board: Board, land: Land, phase: Phase, move: moves.Draw) -> Violation | None:
    card = board.stock.numbers.get(move.card)
    if card is None:
        return unknown_card(move.card)
    if not board.stock.count(land.drawable, card):
        return refuse("not_in_stock", 3, f"{brief(move.card)} is not in the stock", card=move.card)
    return None


def _roll(board: Board, land: Land, phase: phases.Rolling, move: moves.Roll) -> Violation | None:
    condition = move.condition
    if condition != phase.condition:
        return _wrong_phase(board, land, phase)
    values = [roll.value for roll in board.dice[condition].moves]
    if move.value in values:
        return None
    faces = ", ".join(map(str, values))
    message = f"the plan table never rolls {brief(move.value)} for {condition}, only {faces}"
    details = {"condition": condition, "value": shown(move.value), "values": values}
    return refuse("impossible_roll", 7, message, **details)


def _dice(
    board: Board, land: Land, phase: phases.Fighting, move: moves.Result | Throw
) -> Violation | None:
    if isinstance(move, moves.Result) != board.rules.quick_encounters:
        return _wrong_phase(board, land, phase)
    return None if isinstance(move, moves.Result) else phase.encounter.why_illegal(move)


def _choice(
    board: Board, land: Land, phase: phases.Choosing, move: moves.Choose
) -> Violation | None:
    if move.action != phase.action:
        return _wrong_phase(board, land, phase)
    cell = board.layout.index.get(move.cell)
    if cell is None:
        return off_board(board, move.cell)
    if phase.cells >> cell & 1:
        return None
    name, player = board.layout.names[cell], PLAYERS[phase.turn.player]
    cause = {
        "place": f"is not on {player}'s home row, or holds a rival's card",
        "discard": f"is not a base cell with a card of {player}'s",
        "claim": "is not an empty field cell",
        "abandon": f"is not one of {player}'s field cells",
        "capture": f"is not {capturable(board, phase)}",
        "swap": "is already picked" if cell == phase.picked else "holds no card",
    }[phase.action]
    details = {"cell": name, "action": phase.action, "player": phase.turn.player}
    return refuse("not_offered", 20, f"{name} {cause}", **details)


# For each phase: the rule that it follows, and a check for each kind of move that it takes.
_CHECKS: Final[dict[type[Phase], tuple[int, dict[type, Callable[..., Violation | None]]]]] = {
    phases.Dealing: (4, {moves.Draw: _draw}),
    phases.Acting: (9, {moves.Attack: _action, moves.Relocate: _action, moves.Pass: _always}),
    phases.Rolling: (7, {moves.Roll: _roll}),
    phases.TurningUp: (12, {moves.Draw: _draw}),
    phases.Deciding: (12, {moves.Fight: _always, moves.Withdraw: _always}),
    phases.Fighting: (19, {moves.Result: _dice, Throw: _dice}),
    phases.Drawing: (20, {moves.Draw: _draw}),
    phases.Capturing: (30, {moves.Draw: _draw}),
    phases.Choosing: (20, {moves.Choose: _choice}),
    phases.Over: (25, {}),
}
