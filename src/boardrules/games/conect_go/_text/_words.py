"""A phase and a stake, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model import _phases as phases
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._model._phases import Phase
from boardrules.games.conect_go._plan import Conditions
from boardrules.games.conect_go._reach import in_range_of, targets
from boardrules.games.conect_go._territory import relocations, surrounded
from boardrules.games.conect_go.encounters import CombatState, Dice
from boardrules.topology.bits import indices

_ROLLS: Final = {
    "diagonal": "whether {} may be attacked diagonally",
    "shown": "whether the card of {} is shown",
    "encounter": "whether {} is a combat or a challenge",
    "attribute": "the attribute of the challenge at {}",
    "difficulty": "the difficulty of the challenge at {}",
    "stake": "the stake of {}",
    "amount": "the amount of the stake of {}",
}
_ENDINGS: Final = {
    "no_targets": "with nothing left to attack",
    "surrounded": "with a player surrounded",
    "passes": "by passing",
    "turn_limit": "at the turn limit",
    "agreement": "by agreement",
}


def waiting_for(board: Board, land: Land, phase: Phase) -> str:
    """Say who is to do what, or how the game ended."""
    names, player = board.layout.names, PLAYERS[phase.turn.player]
    match phase:
        case phases.Dealing():
            seat, cell = board.deal[phase.dealt]
            return f"chance to draw {PLAYERS[seat]}'s card for {names[cell]}"
        case phases.Acting() | phases.Deciding() | phases.Choosing():
            return f"{PLAYERS[phase.mover]} to {task(board, land, phase)}"
        case phases.Rolling():
            return f"chance to roll {_ROLLS[phase.condition].format(names[phase.target])}"
        case phases.TurningUp(target=cell) | phases.Capturing(picked=cell):
            return f"chance to draw the occupant of {names[cell]}"
        case phases.Fighting():
            return _encounter(board, land, phase)
        case phases.Drawing():
            return f"chance to draw {player}'s prize card"
        case phases.Over():
            return _ending(phase)


def task(board: Board, land: Land, phase: Phase) -> str:
    """Say what the player to move must do, or nothing if no player is to move."""
    match phase:
        case phases.Acting():
            return _actions(board, land, phase.mover)
        case phases.Deciding():
            return f"fight {_card_at(board, land, phase.target)} or withdraw"
        case phases.Choosing():
            return _choice(board, land, phase)
    return ""


def listed(words: Sequence[str]) -> str:
    """Join words with commas and "and"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def why_over(board: Board, land: Land, phase: phases.Over) -> str:
    """Say what ended the game, and how the count stands."""
    if phase.resigned is not None:
        return f"{PLAYERS[phase.resigned]} resigns"
    outcome = phase.outcome
    shut_in = [PLAYERS[player] for player in surrounded(board, land)]
    passed = [PLAYERS[player] for player in indices(phase.turn.passed)]
    cause = {
        "no_targets": "nothing is left to attack",
        "surrounded": f"{listed(shut_in)} {'are' if shut_in[1:] else 'is'} surrounded",
        "passes": f"{listed(passed)} {'pass' if passed[1:] else 'passes'}",
        "turn_limit": "the turn limit is reached",
        "agreement": "the players agree to stop",
    }[outcome.reason]
    if outcome.winner is None:
        return f"{cause}, and the count is level"
    if outcome.reason == "surrounded" and shut_in == [PLAYERS[outcome.winner]]:
        return f"{cause}, but has the most cells"
    return f"{cause}, and {PLAYERS[outcome.winner]} has the most cells"


def _actions(board: Board, land: Land, player: int) -> str:
    origins = in_range_of(board, targets(board, land, player), land.closed)
    actions = ["attack"] * bool(land.owned[player] & land.holding & origins)
    actions += ["relocate"] * any(relocations(board, land, player))
    return f"{', '.join(actions)} or pass" if actions else "pass"


def _card_at(board: Board, land: Land, cell: int) -> str:
    return f"{board.rules.deck.cards[land.cards[cell]].name} at {board.layout.names[cell]}"


def _encounter(board: Board, land: Land, phase: phases.Fighting) -> str:
    cells = phase.origin, phase.target
    attacker, occupant = cards = [_card_at(board, land, cell) for cell in cells]
    if board.rules.quick_encounters:
        kind = land.conditions[phase.target].encounter
        return f"chance to settle the {kind} of {attacker} against {occupant}"
    striker = phase.encounter.striker if isinstance(phase.encounter, CombatState) else 0
    dice = "two dice" if board.rules.dice == Dice(2, 6) else board.rules.dice
    return f"chance to throw {dice} for {cards[striker]} against {cards[1 - striker]}"


def _choice(board: Board, land: Land, phase: phases.Choosing) -> str:
    if phase.card is not None:
        return f"place {board.rules.deck.cards[phase.card].name} on the home row"
    if phase.picked is not None:
        return f"pick the card to swap with {_card_at(board, land, phase.picked)}"
    return {
        "discard": "discard a base card",
        "claim": "claim an empty cell",
        "abandon": "abandon a field cell",
        "capture": f"capture {capturable(board, phase)}",
        "swap": "pick the first of two cards to swap",
    }[phase.action]


def capturable(board: Board, phase: phases.Choosing) -> str:
    """Say which cells a capture may take."""
    if phase.mover != phase.turn.player:
        return f"one of {PLAYERS[phase.turn.player]}'s field cells"
    unowned = board.rules.capture_prize == "unowned"
    return "an empty or dead cell" if unowned else "one of a rival's field cells"


def stake_words(board: Board, known: Conditions) -> tuple[str, str] | None:
    """Say what a cell's prize and its penalty are (rule 20), if it is known to have a stake."""
    amount = known.amount or "1 to 3"
    prize = "a rival's cell" if board.rules.capture_prize == "rival" else "an empty or dead cell"
    return {
        "card": ("a new base card", "discard a base card"),
        "cell": ("an empty cell", "abandon a cell"),
        "capture": (f"{prize} with its card", "the opponent takes a cell"),
        "swap": ("swap two cards", "the opponent swaps two cards"),
        "difficulty": (
            f"the next challenge is easier by {amount}",
            f"the next challenge is harder by {amount}",
        ),
        "turn": ("another turn", "miss a turn"),
    }.get(known.stake or "none")


def _ending(phase: phases.Over) -> str:
    outcome = phase.outcome
    if outcome.winner is None:
        *others, last = (PLAYERS[player] for player in outcome.tied)
        result = f"{', '.join(others)} and {last} draw"
    else:
        result = f"{PLAYERS[outcome.winner]} wins"
    if phase.resigned is not None:
        return f"{result}, as {PLAYERS[phase.resigned]} resigns"
    return f"{result}, {_ENDINGS[outcome.reason]}"
