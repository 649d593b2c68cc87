"""An attack, from its choice to its result (rules 7, 11 to 13 and 19)."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from boardrules.authoring import unchecked_constructor
from boardrules.games.conect_go._conditions import Condition, Conditions, unrolled, with_roll
from boardrules.games.conect_go._endings import end_turn
from boardrules.games.conect_go._moves import Draw, Fight, Result, Roll, Withdraw
from boardrules.games.conect_go._phases import (
    Acting,
    Deciding,
    Fighting,
    Rolling,
    Step,
    Turn,
    TurningUp,
)
from boardrules.games.conect_go._quick import foregone
from boardrules.games.conect_go._stakes import handicapped, penalty, prize
from boardrules.games.conect_go.encounters import (
    Challenge,
    ChallengeState,
    Combat,
    CombatState,
    Throw,
)

if TYPE_CHECKING:
    from boardrules.games.conect_go._board import Board
    from boardrules.games.conect_go._land import Land

_new_combat = unchecked_constructor(Combat)


def attack(board: Board, land: Land, turn: Turn, origin: int, target: int) -> Step:
    """Begin an attack. The first on a cell brings its written entry to light (rule 8)."""
    known = land.conditions[target]
    if known.diagonal is None:
        return _roll(board, land, turn, origin, target, board.written.get(target, known))
    return _meet(board, land, turn, origin, target)


def after_roll(board: Board, land: Land, phase: Rolling, move: Roll) -> Step:
    """Go on from one more settled condition."""
    known = with_roll(phase.known, move.condition, move.value)
    return _roll(board, land, phase.turn, phase.origin, phase.target, known)


def _roll(
    board: Board, land: Land, turn: Turn, origin: int, target: int, known: Conditions
) -> Step:
    """Rule 7: roll what is not yet settled."""
    known, condition = settled(board, known)
    if condition is not None:
        return land, Rolling(turn, origin, target, known, condition)
    land = land.revealed(target, known)
    if not known.diagonal and needs_diagonal(board, origin, target):
        return land, Acting(turn, turn.player)  # Rule 11.
    return _meet(board, land, turn, origin, target)


def settled(board: Board, known: Conditions) -> tuple[Conditions, Condition | None]:
    """Add what the plan table makes certain, and return that with the next real roll, if any."""
    while (condition := unrolled(known)) is not None:
        rolls = board.dice[condition].moves
        if len(rolls) > 1:
            break
        known = with_roll(known, condition, rolls[0].value)
    return known, condition


def needs_diagonal(board: Board, origin: int, target: int) -> bool:
    """Rule 10: tell whether an attack depends on its target's diagonal condition."""
    return board.layout.is_diagonal(origin, target) and not board.remote >> target & 1


def _meet(board: Board, land: Land, turn: Turn, origin: int, target: int) -> Step:
    """Rule 12: find the occupant."""
    if land.holding >> target & 1:
        return _fight(board, land, turn, origin, target)
    if land.planned >> target & 1:
        card = board.occupants[target]
        return _turn_up(board, land.released(board.stock, target, card), turn, origin, target, card)
    return land, TurningUp(turn, origin, target)


def after_turning_up(board: Board, land: Land, phase: TurningUp, move: Draw) -> Step:
    """Go on from the draw of the occupant."""
    card = board.stock.numbers[move.card]
    return _turn_up(board, land, phase.turn, phase.origin, phase.target, card)


def _turn_up(board: Board, land: Land, turn: Turn, origin: int, target: int, card: int) -> Step:
    land = land.dealt(board.stock, target, card)
    if land.conditions[target].shown:
        return land, Deciding(turn, origin, target, turn.player)
    return _fight(board, land, turn, origin, target)


def after_decision(board: Board, land: Land, phase: Deciding, move: Fight | Withdraw) -> Step:
    """Rule 12: a withdrawal ends the turn, and is no pass."""
    if isinstance(move, Withdraw):
        return end_turn(board, land, phase.turn)
    return _fight(board, land, phase.turn, phase.origin, phase.target)


def combat(board: Board, own: int, occupant: int) -> CombatState:
    """Rule 15: start the combat of two cards."""
    rules, fighters = board.rules, board.stock.fighters
    return _new_combat(  # The deck and the rules have been checked already.
        attacker=fighters[own],
        defender=fighters[occupant],
        resistance_multiplier=rules.resistance_multiplier,
        resistance_from=rules.resistance_from,
    ).start()


@functools.lru_cache(maxsize=1000)  # That is all of them.
def _challenge(own: int, occupant: int, difficulty: int) -> ChallengeState:
    """Rule 18: start a challenge."""
    return Challenge(own, occupant, difficulty).start()


def adjusted(difficulty: int, handicap: int) -> int:
    """Rule 20: return a challenge's difficulty for a player with a handicap."""
    return min(10, max(1, difficulty + handicap))


def _fight(board: Board, land: Land, turn: Turn, origin: int, target: int) -> Step:
    """Rule 19: start the encounter, and settle it now if it needs no chance move."""
    own, occupant, known = land.cards[origin], land.cards[target], land.conditions[target]
    start: CombatState | ChallengeState
    if known.attribute is None or known.difficulty is None:
        start = combat(board, own, occupant)
    else:
        cards, place = board.rules.deck.cards, board.attributes[known.attribute]
        handicap = turn.handicaps[turn.player]
        difficulty = adjusted(known.difficulty, handicap)
        start = _challenge(cards[own].values[place], cards[occupant].values[place], difficulty)
        if handicap:
            turn = handicapped(turn, -handicap)
    won = foregone(start) if board.rules.quick_encounters or start.to_move is None else None
    if won is None:
        return land, Fighting(turn, origin, target, start)
    return _settle(board, land, turn, target, won)


def after_dice(board: Board, land: Land, phase: Fighting, move: Result | Throw) -> Step:
    """Go on from the encounter's result, or from one throw of it."""
    if isinstance(move, Result):
        return _settle(board, land, phase.turn, phase.target, move.won)
    encounter = phase.encounter.after(move)
    if encounter.to_move is None:
        return _settle(board, land, phase.turn, phase.target, bool(encounter.odds()))
    return land, Fighting(phase.turn, phase.origin, phase.target, encounter)


def _settle(board: Board, land: Land, turn: Turn, target: int, won: bool) -> Step:
    """Rules 13 and 14: the cell is won or dead, and then its stake applies."""
    if won:
        return prize(board, land.given(target, turn.player), turn, land.conditions[target])
    if land.empty >> target & 1:
        land = land.killed(target)
    return penalty(board, land, turn, land.conditions[target])
