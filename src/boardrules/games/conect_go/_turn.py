"""A turn, and an attack from its choice to its result (rules 9 to 14, and 19)."""

from collections.abc import Callable
from typing import Any, Final

from boardrules.authoring import unchecked_constructor
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go import _stakes, encounters
from boardrules.games.conect_go._board import Board, after_deal
from boardrules.games.conect_go._endings import end_turn
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._phases import Phase, Step, Turn
from boardrules.games.conect_go._plans.conditions import Conditions
from boardrules.games.conect_go._territory import in_range_of
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._state import ATTACKER

# The deck and the rules have been checked already.
_new_combat = unchecked_constructor(encounters.Combat)
_new_challenge = unchecked_constructor(encounters.Challenge)


def after_action(
    board: Board, land: Land, phase: phases.Acting, move: moves.Attack | moves.Relocate | moves.Pass
) -> Step:
    """Rule 9: a turn is exactly one of these."""
    turn = phase.turn
    if isinstance(move, moves.Pass):
        return end_turn(board, land, turn, passing=True)
    origin, target = board.layout.index[move.origin], board.layout.index[move.target]
    if isinstance(move, moves.Relocate):
        return end_turn(board, land.swapped(origin, target).given(target, turn.player), turn)
    known = land.conditions[target]
    if known._unrolled() is None:
        return _meet(board, land, turn, origin, target)
    # Rule 8: the first attack on a cell reveals its written conditions.
    return _roll(board, land, turn, origin, target, board.secrets.get(target, known))


def after_roll(board: Board, land: Land, phase: phases.Rolling, move: moves.Roll) -> Step:
    """Go on from one more settled condition."""
    known = phase.known._with(phase.condition, move.value)
    return _roll(board, land, phase.turn, phase.origin, phase.target, known)


def _roll(
    board: Board, land: Land, turn: Turn, origin: int, target: int, known: Conditions
) -> Step:
    """Rule 7: roll what is not yet settled."""
    known, condition = known._settled(board.dice)
    if condition is not None:
        return land, phases.Rolling(turn, origin, target, known, condition)
    land = land.revealed(target, known)
    if not known.diagonal and not in_range_of(board, 1 << target, land.closed) >> origin & 1:
        return land, phases.Acting(turn, turn.player)  # Rule 11.
    return _meet(board, land, turn, origin, target)


def _meet(board: Board, land: Land, turn: Turn, origin: int, target: int) -> Step:
    """Rule 12: find the occupant."""
    if land.holding >> target & 1:
        return _fight(board, land, turn, origin, target)
    card = board.planned(land, target)
    if card is None:
        return land, phases.TurningUp(turn, origin, target)
    return _turn_up(board, board.released(land, target), turn, origin, target, card)


def after_turning_up(board: Board, land: Land, phase: phases.TurningUp, move: moves.Draw) -> Step:
    """Go on from the draw of the occupant."""
    card = board.stock.numbers[move.card]
    return _turn_up(board, land, phase.turn, phase.origin, phase.target, card)


def _turn_up(board: Board, land: Land, turn: Turn, origin: int, target: int, card: int) -> Step:
    land = land.dealt(board.stock, target, card)
    if land.conditions[target].shown:
        return land, phases.Deciding(turn, origin, target, turn.player)
    return _fight(board, land, turn, origin, target)


def after_decision(
    board: Board, land: Land, phase: phases.Deciding, move: moves.Fight | moves.Withdraw
) -> Step:
    """Rule 12: a withdrawal ends the turn, and is not a pass."""
    if isinstance(move, moves.Withdraw):
        return end_turn(board, land, phase.turn)
    return _fight(board, land, phase.turn, phase.origin, phase.target)


def combat(board: Board, own: int, occupant: int) -> CombatState:
    """Rule 15: start the combat of two cards."""
    rules, fighters = board.rules, board.stock.fighters
    return _new_combat(
        attacker=fighters[own],
        defender=fighters[occupant],
        resistance_multiplier=rules.resistance_multiplier,
        resistance_from=rules.resistance_from,
        dice=rules.dice,
    ).start()


def challenge(
    board: Board, own: int, occupant: int, difficulty: int, handicap: int
) -> ChallengeState:
    """Rules 18 and 20: start the challenge of two values, for a player with a handicap."""
    if handicap:
        difficulty = min(10, max(1, difficulty + handicap))
    return _new_challenge(own, occupant, difficulty, dice=board.rules.dice).start()


def encounter(
    board: Board, land: Land, origin: int, target: int, handicap: int
) -> CombatState | ChallengeState:
    """Start the encounter that a cell's conditions call for."""
    own, occupant, known = land.cards[origin], land.cards[target], land.conditions[target]
    if known.attribute is None or known.difficulty is None:
        return combat(board, own, occupant)
    cards, place = board.rules.deck.cards, board.attributes[known.attribute]
    values = cards[own].values[place], cards[occupant].values[place]
    return challenge(board, *values, known.difficulty, handicap)


def winner_without_chance(board: Board, fight: CombatState | ChallengeState) -> int | None:
    """Rule 19: return the winner of an encounter that takes no chance move."""
    if board.rules.quick_encounters or fight.to_move is None:
        return fight.certain_winner()
    return None


def _fight(board: Board, land: Land, turn: Turn, origin: int, target: int) -> Step:
    handicap = turn.handicaps[turn.player]
    fight = encounter(board, land, origin, target, handicap)
    if handicap and isinstance(fight, ChallengeState):
        turn = _stakes.handicapped(turn, -handicap)  # Rule 20: a challenge uses it up.
    winner = winner_without_chance(board, fight)
    if winner is None:
        return land, phases.Fighting(turn, origin, target, fight)
    return _settle(board, land, turn, target, winner == ATTACKER)


def after_dice(
    board: Board, land: Land, phase: phases.Fighting, move: moves.Result | encounters.Throw
) -> Step:
    """Go on from the encounter's result, or from one throw of it."""
    if isinstance(move, moves.Result):
        return _settle(board, land, phase.turn, phase.target, move.won)
    fight = phase.encounter.after(move)
    if fight.to_move is None:
        return _settle(board, land, phase.turn, phase.target, fight.certain_winner() == ATTACKER)
    return land, phases.Fighting(phase.turn, phase.origin, phase.target, fight)


def _settle(board: Board, land: Land, turn: Turn, target: int, won: bool) -> Step:
    """Rules 13 and 14: the cell is won or dead, and then its stake applies."""
    if won:
        land = land.given(target, turn.player)
    elif land.empty >> target & 1:
        land = land.killed(target)
    return _stakes.apply(board, land, turn, land.conditions[target], won=won)


#: For each phase, the rule that says where a move leads.
AFTER: Final[dict[type[Phase], Callable[[Board, Land, Any, Any], Step]]] = {
    phases.Dealing: after_deal,
    phases.Acting: after_action,
    phases.Rolling: after_roll,
    phases.TurningUp: after_turning_up,
    phases.Deciding: after_decision,
    phases.Fighting: after_dice,
    phases.Drawing: _stakes.after_prize_draw,
    phases.Capturing: _stakes.after_capture_draw,
    phases.Choosing: _stakes.after_choice,
}
