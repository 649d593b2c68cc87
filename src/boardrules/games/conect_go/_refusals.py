"""Why a move may not be made. A player is told nothing that their view does not hold."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, Final, TypeAlias, get_args

from boardrules import Outcome, Violation
from boardrules.authoring import brief
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import PLAYERS, ROWS, Board
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._stakes import capturable
from boardrules.games.conect_go._territory import bridge, in_range_of, relocations, targets
from boardrules.games.conect_go.encounters import Throw

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


Verdict: TypeAlias = Violation | None
"""Why a move is refused, or `None` if it is legal."""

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


def refusal(state: State, move: object) -> Verdict:
    """Check any value as a move."""
    phase = state._phase
    rule, checks = _CHECKS[type(phase)]
    check = checks.get(type(move))
    if check is not None:
        return check(state, phase, move)
    if isinstance(phase, phases.Over):
        return game_over(state, phase.outcome)
    if type(move) not in get_args(moves.Move):
        message = f"a move is a conect_go.Move or its notation, not {brief(move)}"
        return refuse("not_a_move", rule, message, value=brief(move))
    return _wrong_phase(state)


def game_over(state: State, outcome: Outcome) -> Violation:
    """Refuse to go on after the end."""
    message = f"the game is over: {state.waiting_for}"
    return refuse("game_over", 25, message, reason=outcome.reason, winner=outcome.winner)


def not_notation(view: State, text: object) -> Violation:
    """Refuse text that is not a move, and show some legal moves of a view as examples."""
    examples = [*map(view.format_move, islice(view.legal_moves(), 2))] or ["south3-c1"]
    message = f"{brief(text)} is not a move: write one such as {' or '.join(examples)}"
    if view.outcome is None:
        message += f", since the game waits for {view.waiting_for}"
    rule = _CHECKS[type(view._phase)][0]
    return refuse("notation", rule, message, text=shown(text), examples=examples)


def _wrong_phase(state: State) -> Violation:
    message = f"that cannot happen now: the game waits for {state.waiting_for}"
    rule, mover = _CHECKS[type(state._phase)][0], state.to_move
    player = mover if type(mover) is int else None
    return refuse("wrong_phase", rule, message, phase=state.phase, player=player)


def _always(state: State, phase: phases.Phase, move: moves.Move) -> None:
    """Allow a move that has no fields to get wrong."""


def _action(state: State, phase: phases.Acting, move: moves.Attack | moves.Relocate) -> Verdict:
    board = state._board
    origin, target = board.layout.index.get(move.origin), board.layout.index.get(move.target)
    if origin is None or target is None:
        return off_board(board, move.origin if origin is None else move.target)
    check = attack_refusal if isinstance(move, moves.Attack) else _relocation_refusal
    return check(board, state._stored, phase.mover, origin, target)


def _origin_refusal(board: Board, land: Land, player: int, origin: int, rule: int) -> Verdict:
    name = board.layout.names[origin]
    if not land.owned[player] >> origin & 1:
        message = f"{PLAYERS[player]} has no card on {name}"
        return refuse("not_your_card", rule, message, cell=name, player=player)
    if not land.holding >> origin & 1:
        return refuse("no_card", 5, f"{name} scores, but holds no card", cell=name)
    return None


def attack_refusal(board: Board, land: Land, player: int, origin: int, target: int) -> Verdict:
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


def _relocation_refusal(board: Board, land: Land, player: int, origin: int, target: int) -> Verdict:
    name, start, who = board.layout.names[target], board.layout.names[origin], PLAYERS[player]
    if not bridge(board, land, player):
        message = f"{who} has no bridge from the home row to the far row"
        if not board.rules.bridges:
            message = "these rules have no bridges, so no card relocates"
        return refuse("no_bridge", 23, message, player=player, bridges=board.rules.bridges)
    if violation := _origin_refusal(board, land, player, origin, 23):
        return violation
    if not board.layout.far_rows[player] >> target & 1:
        side = ROWS[player - 2]
        message = f"{name} is not on {who}'s far row, in the {side}"
        return refuse("not_far_row", 23, message, cell=name, player=player, side=side)
    if land.holding >> target & 1:
        return refuse("not_vacant", 23, f"{name} already holds a card", cell=name)
    if not relocations(board, land, player)[0] >> origin & 1:
        return refuse("off_bridge", 23, f"{start} is not in the territory of a bridge", cell=start)
    return None


def _draw(state: State, phase: phases.Phase, move: moves.Draw) -> Verdict:
    stock = state._board.stock
    card = stock.numbers.get(move.card)
    if card is None:
        return unknown_card(move.card)
    if not stock.count(state._stored.drawable, card):
        return refuse("not_in_stock", 3, f"{brief(move.card)} is not in the stock", card=move.card)
    return None


def _roll(state: State, phase: phases.Rolling, move: moves.Roll) -> Verdict:
    condition = move.condition
    if condition != phase.condition:
        return _wrong_phase(state)
    values = [roll.value for roll in state._board.dice[condition].moves]
    if move.value in values:
        return None
    faces = ", ".join(map(str, values))
    message = f"the plan table never rolls {brief(move.value)} for {condition}, only {faces}"
    details = {"condition": condition, "value": shown(move.value), "values": values}
    return refuse("impossible_roll", 7, message, **details)


def _dice(state: State, phase: phases.Fighting, move: moves.Result | Throw) -> Verdict:
    if isinstance(move, moves.Result) != state.rules.quick_encounters:
        return _wrong_phase(state)
    return None if isinstance(move, moves.Result) else phase.encounter.why_illegal(move)


def _choice(state: State, phase: phases.Choosing, move: moves.Choose) -> Verdict:
    if move.action != phase.action:
        return _wrong_phase(state)
    board = state._board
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
_CHECKS: Final[dict[type, tuple[int, dict[type, Callable[..., Verdict]]]]] = {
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
