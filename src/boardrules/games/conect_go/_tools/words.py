"""What must be done, what a move would do, and what has happened, in words. It is all public."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from boardrules.authoring import describe_status
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import PLAYERS, Board
from boardrules.games.conect_go._moves import Move
from boardrules.games.conect_go._plans.conditions import Conditions
from boardrules.games.conect_go._stakes import capturable
from boardrules.games.conect_go._territory import in_range_of, relocations, surrounded, targets
from boardrules.games.conect_go._tools.odds import passage, stated_odds
from boardrules.games.conect_go._turn import encounter
from boardrules.games.conect_go.encounters import ChallengeState, CombatState, Dice, Throw
from boardrules.games.conect_go.encounters._state import percent
from boardrules.protocols import GameStatus
from boardrules.topology import Square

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
_CHOICES: Final = {
    "discard": "discard a base card",
    "claim": "claim an empty cell",
    "abandon": "abandon a field cell",
    "swap": "pick the first of two cards to swap",
}


def game_status(state: State) -> GameStatus:
    """Give the task of the player to move, the scores, and why the game is over."""
    phase, task = state._phase, _task(state)
    ending = _why_over(state, phase) if isinstance(phase, phases.Over) else ""
    return GameStatus(prompt=task[:1].upper() + task[1:], scores=state.scores(), ending=ending)


def waiting_for(state: State) -> str:
    """Say who is to do what, or how the game ended."""
    names = state._board.layout.names
    match phase := state._phase:
        case phases.Acting() | phases.Deciding() | phases.Choosing():
            return f"{PLAYERS[phase.mover]} to {_task(state)}"
        case phases.Dealing():
            seat, cell = state._board.deal[phase.dealt]
            return f"chance to draw {PLAYERS[seat]}'s card for {names[cell]}"
        case phases.Rolling():
            return f"chance to roll {_ROLLS[phase.condition].format(names[phase.target])}"
        case phases.TurningUp(target=cell) | phases.Capturing(picked=cell):
            return f"chance to draw the occupant of {names[cell]}"
        case phases.Fighting():
            return _encounter(state, phase)
        case phases.Drawing():
            return f"chance to draw {PLAYERS[phase.turn.player]}'s prize card"
    return describe_status(state, PLAYERS)


def _task(state: State) -> str:
    """Say what the player to move must do, or nothing if no player is to move."""
    board, land = state._board, state._land
    match phase := state._phase:
        case phases.Acting(mover=player):
            origins = in_range_of(board, targets(board, land, player), land.closed)
            actions = ["attack"] * bool(land.owned[player] & land.holding & origins)
            actions += ["relocate"] * any(relocations(board, land, player))
            return f"{', '.join(actions)} or pass" if actions else "pass"
        case phases.Deciding():
            return f"fight {_at(state, board.layout.at[phase.target])} or withdraw"
        case phases.Choosing() if card := state.drawn_card:
            return f"place {card.name} on the home row"
        case phases.Choosing() if (picked := state.picked_cell) is not None:
            return f"pick the card to swap with {_at(state, picked)}"
        case phases.Choosing():
            return _CHOICES.get(phase.action, f"capture {capturable(board, phase)}")
    return ""


def _listed(words: Sequence[str]) -> str:
    """Join words with commas and "and"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _why_over(state: State, phase: phases.Over) -> str:
    """Say what ended the game, and how the count stands."""
    if phase.resigned is not None:
        return f"{PLAYERS[phase.resigned]} resigns"
    outcome = phase.outcome
    shut_in = [PLAYERS[player] for player in surrounded(state._board, state._land)]
    passed = [PLAYERS[player] for player in state.passed]
    cause = {
        "no_targets": "nothing is left to attack",
        "surrounded": f"{_listed(shut_in)} {'are' if shut_in[1:] else 'is'} surrounded",
        "passes": f"{_listed(passed)} {'pass' if passed[1:] else 'passes'}",
        "turn_limit": "the turn limit is reached",
        "agreement": "the players agree to stop",
    }[outcome.reason]
    if outcome.winner is None:
        others = len(outcome.tied) < len(outcome.scores)
        return f"{cause}, and the count is level{' at the top' if others else ''}"
    if outcome.reason == "surrounded" and shut_in == [PLAYERS[outcome.winner]]:
        return f"{cause}, but has the most cells"
    return f"{cause}, and {PLAYERS[outcome.winner]} has the most cells"


def _encounter(state: State, phase: phases.Fighting) -> str:
    at, rules = state._board.layout.at, state.rules
    cards = _at(state, at[phase.origin]), _at(state, at[phase.target])
    if rules.quick_encounters:
        return f"chance to settle the {phase.encounter._NAME} of {' against '.join(cards)}"
    striker = phase.encounter.striker if isinstance(phase.encounter, CombatState) else 0
    dice = "two dice" if rules.dice == Dice(2, 6) else rules.dice
    return f"chance to throw {dice} for {cards[striker]} against {cards[1 - striker]}"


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


def move_badge(state: State, move: Move) -> str | None:
    """Write the odds of an attack or a fight in a few characters."""
    attack = state.attack if isinstance(move, moves.Fight) else move
    if not isinstance(attack, moves.Attack):
        return None
    wins, allowed = _chances(state, attack)
    return percent(wins * allowed).replace("under ", "<").replace("over ", ">")


def move_label(state: State, move: Move) -> str:
    """Word a legal move for a button."""
    match move:
        case moves.Attack(origin, target):
            return f"Attack {_at(state, target)} with {_at(state, origin)}: {_odds(state, move)}"
        case moves.Fight() if attack := state.attack:
            return f"Fight {_at(state, attack.target)}: {_odds(state, attack)}"
        case moves.Relocate() | moves.Choose():
            verb, what = _deed(state, move)
            return f"{verb.capitalize()} {what}"
        case moves.Pass() | moves.Withdraw():
            return type(move).__name__
    return state.format_move(move)


def _deed(state: State, move: moves.Relocate | moves.Choose) -> tuple[str, str]:
    """Say what a move does, as a verb and the rest, for a button and for the log alike."""
    if isinstance(move, moves.Relocate):
        target = state.grid.name(move.target)
        return "move", f"{_at(state, move.origin)} over the bridge to {target}"
    name, what = state.grid.name(move.cell), _at(state, move.cell)
    if new := state.drawn_card:
        old = state.card(move.cell)
        what = f"{new.name} on {name}" + (f", in place of {old.name}" if old else "")
    elif move.action == "swap":
        first = state.picked_cell
        what = f"{what} with another card" if first is None else f"{_at(state, first)} with {what}"
    return move.action, name if move.action == "claim" else what


def _chances(state: State, attack: moves.Attack) -> tuple[float, float]:
    """Return the chance to win an attack's fight, and the chance that rule 11 lets it happen."""
    index, turn = state._board.layout.index, state._phase.turn
    where = state._board, state._land, index[attack.origin], index[attack.target]
    return stated_odds(*where, turn.handicaps[turn.player]), float(passage(*where))


def _odds(state: State, attack: moves.Attack) -> str:
    wins, allowed = _chances(state, attack)
    more = f", or {percent(wins)} if it allows diagonal attacks" if allowed < 1 and wins else ""
    return f"{percent(wins * allowed)} to win{more}"


def _at(state: State, cell: Square) -> str:
    """Name a cell, with its card if it has one."""
    card, name = state.card(cell), state.grid.name(cell)
    return name if card is None else f"{card.name} at {name}"


def narrate(before: State, steps: Sequence[tuple[Move, State]]) -> Iterator[str]:
    """Tell some moves. An attack is told when it ends, or waits for the player."""
    untold: list[tuple[State, Move]] = []
    for move, after in steps:
        attack = move if isinstance(move, moves.Attack) else before.attack
        player, due = before._phase.turn.player, set(before.missing_turn)
        if attack is None or isinstance(move, moves.Withdraw):
            yield from _other(before, move, after)
        else:
            untold.append((before, move))
            if after.attack is None or after.phase == "decide":
                yield _attack(attack, untold, after)
                untold = []
                # A turn may be missed at once, so that no state shows the penalty.
                ended = after.turns_played > before.turns_played
                lost = ended and after.owner(attack.target) != player
                if lost and after.conditions(attack.target).stake == "turn":
                    due.add(player)
        if after.outcome is None:
            yield from (f"{PLAYERS[n]} misses a turn." for n in sorted(due - {*after.missing_turn}))
        else:
            yield from _enclosures(after)
        before = after


def _attack(attack: moves.Attack, untold: Sequence[tuple[State, Move]], after: State) -> str:
    """Tell an attack, from the state before each of its moves, and the state after the last."""
    (first, _), (_, last) = untold[0], untold[-1]
    board, player, cell = first._board, first._phase.turn.player, first.grid.name(attack.target)
    origin, target = board.layout.index[attack.origin], board.layout.index[attack.target]
    attacker, occupant = _name(first, attack.origin), _name(after, attack.target)
    verb = "fights" if first.phase == "decide" else "attacks"
    told = f"{PLAYERS[player]}'s {attacker} {verb} {_at(first, attack.target)}"
    if after.phase == "decide":
        return f"{told}, and is shown {occupant}."
    if not in_range_of(board, 1 << target, after._land.closed) >> origin & 1:
        return f"{told}, but it forbids diagonal attacks. {PLAYERS[player]} chooses again."
    turned_up = first.card(attack.target) is None
    told += f", and turns up {occupant}. Against that card, the " if turned_up else ". The "

    # A fight whose result is certain takes no chance move, so no state holds it.
    fight = next(filter(None, (state.encounter for state, _ in untold)), None)
    fight = fight or encounter(board, after._land, origin, target, first.handicaps[player])
    known, kind = after.conditions(attack.target), "combat"
    if isinstance(fight, ChallengeState):
        sums = " against ".join(fight._values(side)[0].removeprefix("value ") for side in range(2))
        kind = f"challenge on {known.attribute} ({sums})"
    told += f"{kind} has odds of {percent(fight._quick_odds())}."

    won = last.won if isinstance(last, moves.Result) else after.owner(attack.target) == player
    told += f" {PLAYERS[player]} takes {cell}" if won else " The attack fails"
    if throws := [move.total for _, move in untold if isinstance(move, Throw)]:
        told += f" after {len(throws)} throws" if throws[1:] else f" with a throw of {throws[0]}"
    return f"{told}.{_stake(after, known, won)}"


def _name(state: State, cell: Square) -> str:
    card = state.card(cell)
    return card.name if card else "a card"  # A house rule may have taken it away.


def _stake(after: State, known: Conditions, won: bool) -> str:
    words = stake_words(after._board, known)
    if words is None:
        return ""
    lapsed = known.stake not in ("difficulty", "turn") and after.phase in ("turn", "over")
    told = f"Prize: {words[0]}" if won else f"Penalty: {words[1]}"
    return f" {told}{', but there is nothing to choose' if lapsed else ''}."


def _other(before: State, move: Move, after: State) -> Iterator[str]:
    mover, picked = before._phase.mover, before.picked_cell
    who = PLAYERS[mover if isinstance(mover, int) else before._phase.turn.player]
    match move:
        case moves.Pass():
            yield f"{who} passes."
        case moves.Withdraw() if before.attack:
            yield f"{who} withdraws from {_at(before, before.attack.target)}."
        case moves.Relocate() | moves.Choose() if after.picked_cell is None:  # Or it is half done.
            captures = before.phase == "capture"  # Only then may it turn a card up.
            verb, what = _deed(after if captures else before, move)
            yield f"{who} {verb}s {what}."
        case moves.Draw() if picked is not None:  # Rule 30: a drawn card is told as a planned one.
            yield f"{who} captures {_at(after, picked)}."
        case moves.Draw(drawn) if before.phase != "deal":
            yield f"{who} draws {drawn}."
        case moves.Draw() if after.phase != "deal":
            for player in range(len(after.handicaps)):
                cards = [card.name for cell in after.owned(player) if (card := after.card(cell))]
                yield f"{PLAYERS[player]} is dealt {_listed(cards)}."


def _enclosures(state: State) -> Iterator[str]:
    """Tell how the count differs from the board. Who won, and why, is left to `game_status`."""
    for player in range(len(state.handicaps)):
        if cells := [*map(state.grid.name, state.counted(player) - state.owned(player))]:
            yield f"{PLAYERS[player]} gains {_listed(cells)} by enclosure."
