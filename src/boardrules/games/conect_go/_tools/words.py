"""What must be done, what a move would do, and what has happened, in words. None is secret."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import PLAYERS, Board
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._moves import Move
from boardrules.games.conect_go._plans.conditions import Conditions
from boardrules.games.conect_go._stakes import capturable
from boardrules.games.conect_go._territory import in_range_of, relocations, surrounded, targets
from boardrules.games.conect_go._tools.odds import passage, stated_odds
from boardrules.games.conect_go.encounters import CombatState, Dice, Throw
from boardrules.games.conect_go.encounters._state import percent
from boardrules.protocols import GameStatus
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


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


def game_status(state: State) -> GameStatus:
    """Give the task of the player to move, the scores, and why the game is over."""
    board, land, phase = state._board, state._land, state._phase
    task = _task(board, land, phase)
    ending = _why_over(board, land, phase) if isinstance(phase, phases.Over) else ""
    return GameStatus(prompt=task[:1].upper() + task[1:], scores=state.scores(), ending=ending)


def waiting_for(board: Board, land: Land, phase: phases.Phase) -> str:
    """Say who is to do what, or how the game ended."""
    names, player = board.layout.names, PLAYERS[phase.turn.player]
    match phase:
        case phases.Dealing():
            seat, cell = board.deal[phase.dealt]
            return f"chance to draw {PLAYERS[seat]}'s card for {names[cell]}"
        case phases.Acting() | phases.Deciding() | phases.Choosing():
            return f"{PLAYERS[phase.mover]} to {_task(board, land, phase)}"
        case phases.Rolling():
            return f"chance to roll {_ROLLS[phase.condition].format(names[phase.target])}"
        case phases.TurningUp(target=cell) | phases.Capturing(picked=cell):
            return f"chance to draw the occupant of {names[cell]}"
        case phases.Fighting():
            return _encounter(board, land, phase)
        case phases.Drawing():
            return f"chance to draw {player}'s prize card"
        case phases.Over():
            return _result_words(phase)


def _task(board: Board, land: Land, phase: phases.Phase) -> str:
    """Say what the player to move must do, or nothing if no player is to move."""
    match phase:
        case phases.Acting():
            return _actions(board, land, phase.mover)
        case phases.Deciding():
            return f"fight {_card_at(board, land, phase.target)} or withdraw"
        case phases.Choosing():
            return _choice(board, land, phase)
    return ""


def _listed(words: Sequence[str]) -> str:
    """Join words with commas and "and"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _why_over(board: Board, land: Land, phase: phases.Over) -> str:
    """Say what ended the game, and how the count stands."""
    if phase.resigned is not None:
        return f"{PLAYERS[phase.resigned]} resigns"
    outcome = phase.outcome
    shut_in = [PLAYERS[player] for player in surrounded(board, land)]
    passed = [PLAYERS[player] for player in indices(phase.turn.passed)]
    cause = {
        "no_targets": "nothing is left to attack",
        "surrounded": f"{_listed(shut_in)} {'are' if shut_in[1:] else 'is'} surrounded",
        "passes": f"{_listed(passed)} {'pass' if passed[1:] else 'passes'}",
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


def _result_words(phase: phases.Over) -> str:
    outcome = phase.outcome
    if outcome.winner is None:
        *others, last = (PLAYERS[player] for player in outcome.tied)
        result = f"{', '.join(others)} and {last} draw"
    else:
        result = f"{PLAYERS[outcome.winner]} wins"
    if phase.resigned is not None:
        return f"{result}, as {PLAYERS[phase.resigned]} resigns"
    return f"{result}, {_ENDINGS[outcome.reason]}"


def move_label(state: State, move: Move) -> str:
    """Word a legal move for a button."""
    name, phase = state.grid.name, state._phase
    match move:
        case moves.Attack(origin, target):
            odds = _odds(state, state._index(origin), state._index(target))
            return f"Attack {_at(state, target)} with {_at(state, origin)}: {odds}"
        case moves.Fight() if isinstance(phase, phases.Attacking) and (attack := state.attack):
            return f"Fight {_at(state, attack.target)}: {_odds(state, phase.origin, phase.target)}"
        case moves.Relocate(origin, target):
            return f"Move {_at(state, origin)} over the bridge to {name(target)}"
        case moves.Choose("place", cell):
            return f"Place {_placing(state, cell)}"
        case moves.Choose("swap", cell):
            first = state.picked_cell
            if first is None:
                return f"Swap {_at(state, cell)} with another card"
            return f"Swap {_at(state, first)} with {_at(state, cell)}"
        case moves.Choose(action, cell):
            return f"{action.capitalize()} {name(cell) if action == 'claim' else _at(state, cell)}"
        case moves.Pass() | moves.Withdraw():
            return type(move).__name__
    return state.format_move(move)


def _odds(state: State, origin: int, target: int) -> str:
    board, land, turn = state._board, state._land, state._phase.turn
    wins = stated_odds(board, land, origin, target, turn.handicaps[turn.player])
    allowed = float(passage(board, land, origin, target))
    more = f", or {percent(wins)} if it allows diagonal attacks" if allowed < 1 and wins else ""
    return f"{percent(wins * allowed)} to win{more}"


def _at(state: State, cell: Square) -> str:
    """Name a cell, with its card if it has one."""
    card, name = state.card(cell), state.grid.name(cell)
    return name if card is None else f"{card.name} at {name}"


def _placing(state: State, cell: Square) -> str:
    new, old = state.drawn_card, state.card(cell)
    where = f"{new.name if new else 'the card'} on {state.grid.name(cell)}"
    return where if old is None else f"{where}, in place of {old.name}"


def narrate(before: State, steps: Sequence[tuple[Move, State]]) -> Iterator[str]:
    """Tell some moves. An attack is told when it ends, or waits for the player."""
    odds, throws = before.encounter._quick_odds() if before.encounter else None, list[int]()
    for move, after in steps:
        attack = move if isinstance(move, moves.Attack) else before.attack
        if isinstance(move, Throw):
            throws.append(move.total)
        if attack is None or isinstance(move, moves.Withdraw):
            yield from _other(before, move, after)
        elif after.phase == "decide":
            cell, card = after.grid.name(attack.target), after.card(attack.target)
            found = card.name if card else "no card"
            yield f"{_attacker(before, attack)} attacks {cell}, and is shown {found}."
        elif after.attack is None:
            yield _result(before, attack, move, after, odds, throws)
            odds, throws = None, []
        elif after.encounter is not None and odds is None:
            odds = after.encounter._quick_odds()
        if after.phase == "over":
            yield from _ending(after)
        before = after


def _attacker(state: State, attack: moves.Attack) -> str:
    card = state.card(attack.origin)
    return f"{PLAYERS[state._phase.turn.player]}'s {card.name if card else 'card'}"


def _result(
    before: State,
    attack: moves.Attack,
    move: Move,
    after: State,
    odds: float | None,
    throws: Sequence[int],
) -> str:
    player, known = before._phase.turn.player, after.conditions(attack.target)
    origin, target = before._index(attack.origin), before._index(attack.target)
    told = f"{_attacker(before, attack)} attacks {_at(after, attack.target)}"
    if not in_range_of(after._board, 1 << target, after._land.closed) >> origin & 1:
        return f"{told}, but it forbids diagonal attacks. {PLAYERS[player]} chooses again."
    won = move.won if isinstance(move, moves.Result) else after.owner(attack.target) == player
    if known.attribute is not None:
        told += f" in a challenge on {known.attribute}"
    told += f", with odds of {percent(won if odds is None else odds)}, and "
    told += "wins" if won else "loses"
    if throws:
        told += f" after {len(throws)} throws" if throws[1:] else f" with a throw of {throws[0]}"
    return f"{told}.{_stake(after, known, won)}"


def _stake(after: State, known: Conditions, won: bool) -> str:
    words = stake_words(after._board, known)
    if words is None:
        return ""
    lapsed = known.stake not in ("difficulty", "turn") and after.phase in ("turn", "over")
    told = f"Prize: {words[0]}" if won else f"Penalty: {words[1]}"
    return f" {told}{', but there is none to choose' if lapsed else ''}."


def _other(before: State, move: Move, after: State) -> Iterator[str]:
    name, mover, picked = before.grid.name, before._phase.mover, before.picked_cell
    who = PLAYERS[mover if isinstance(mover, int) else before._phase.turn.player]
    match move:
        case moves.Pass():
            yield f"{who} passes."
        case moves.Withdraw() if before.attack:
            yield f"{who} withdraws from {_at(before, before.attack.target)}."
        case moves.Relocate(origin, target):
            yield f"{who} moves {_at(before, origin)} over the bridge to {name(target)}."
        case moves.Choose("place", cell):
            yield f"{who} places {_placing(before, cell)}."
        case moves.Choose("swap", cell):
            if picked is not None:
                yield f"{who} swaps {_at(before, picked)} with {_at(before, cell)}."
        case moves.Choose(action, cell) if after.phase != "turn_up":
            yield f"{who} {action}s {_at(before if action == 'discard' else after, cell)}."
        case moves.Draw() if picked is not None:  # Rule 30: a drawn card is told as a planned one.
            yield f"{who} captures {_at(after, picked)}."
        case moves.Draw(drawn) if before.phase != "deal":
            yield f"{who} draws {drawn}."
        case moves.Draw() if after.phase != "deal":
            for player in range(len(after.handicaps)):
                cards = [card.name for cell in after.owned(player) if (card := after.card(cell))]
                yield f"{PLAYERS[player]} is dealt {_listed(cards)}."


def _ending(state: State) -> Iterator[str]:
    """Tell what the score does not. The winner is left out, since a house rule may change it."""
    for player in surrounded(state._board, state._land):
        yield f"{PLAYERS[player]} is surrounded."
    for player in range(len(state.handicaps)):
        if cells := [*map(state.grid.name, state.counted(player) - state.owned(player))]:
            yield f"{PLAYERS[player]} gains {_listed(cells)} by enclosure."
