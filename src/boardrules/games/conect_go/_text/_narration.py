"""What a move would do, and what has happened, in a player's words. None of it is secret."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._model._phases import Attacking
from boardrules.games.conect_go._moves import Move
from boardrules.games.conect_go._odds import passage, stated_odds
from boardrules.games.conect_go._plan import Conditions
from boardrules.games.conect_go._queries import Queries
from boardrules.games.conect_go._reach import in_range_of
from boardrules.games.conect_go._territory import surrounded
from boardrules.games.conect_go._text._notation import format_move
from boardrules.games.conect_go._text._words import stake_words
from boardrules.games.conect_go.encounters import Throw
from boardrules.topology import Square


def percent(odds: float | Fraction) -> str:
    """Write odds as a whole percentage. Only what is impossible or certain reads 0% or 100%."""
    text = f"{float(odds):.0%}"
    return text if odds in (0, 1) else {"0%": "under 1%", "100%": "over 99%"}.get(text, text)


def move_label(state: Queries, move: Move) -> str:
    """Word a legal move for a button."""
    name, phase = state.grid.name, state._phase
    match move:
        case moves.Attack(origin, target):
            odds = _odds(state, state._index(origin), state._index(target))
            return f"Attack {_at(state, target)} with {_at(state, origin)}: {odds}"
        case moves.Fight() if isinstance(phase, Attacking) and (attack := state.attack):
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
    return format_move(state._board, move)


def _odds(state: Queries, origin: int, target: int) -> str:
    board, land, turn = state._board, state._land, state._phase.turn
    wins = stated_odds(board, land, origin, target, turn.handicaps[turn.player])
    allowed = passage(board, float, land, origin, target)
    more = f", or {percent(wins)} if it allows diagonal attacks" if allowed < 1 and wins else ""
    return f"{percent(wins * allowed)} to win{more}"


def _at(state: Queries, cell: Square) -> str:
    """Name a cell, with its card if it has one."""
    card, name = state.card(cell), state.grid.name(cell)
    return name if card is None else f"{card.name} at {name}"


def _placing(state: Queries, cell: Square) -> str:
    new, old = state.drawn_card, state.card(cell)
    where = f"{new.name if new else 'the card'} on {state.grid.name(cell)}"
    return where if old is None else f"{where}, in place of {old.name}"


def narrate(before: Queries, steps: Sequence[tuple[Move, Queries]]) -> Iterator[str]:
    """Tell some moves. An attack is told when it ends, or waits for the player."""
    odds, throws = before.encounter.odds() if before.encounter else None, list[int]()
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
            odds = after.encounter.odds()
        if after.phase == "over":
            yield from _ending(after)
        before = after


def _attacker(state: Queries, attack: moves.Attack) -> str:
    card = state.card(attack.origin)
    return f"{PLAYERS[state._phase.turn.player]}'s {card.name if card else 'card'}"


def _result(
    before: Queries,
    attack: moves.Attack,
    move: Move,
    after: Queries,
    odds: Fraction | None,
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


def _stake(after: Queries, known: Conditions, won: bool) -> str:
    words = stake_words(after._board, known)
    if words is None:
        return ""
    lapsed = known.stake not in ("difficulty", "turn") and after.phase in ("turn", "over")
    told = f"Prize: {words[0]}" if won else f"Penalty: {words[1]}"
    return f" {told}{', but there is none to choose' if lapsed else ''}."


def _other(before: Queries, move: Move, after: Queries) -> Iterator[str]:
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


def _ending(state: Queries) -> Iterator[str]:
    """Tell what the score does not. The winner is left out, since a house rule may change it."""
    for player in surrounded(state._board, state._land):
        yield f"{PLAYERS[player]} is surrounded."
    for player in range(len(state.handicaps)):
        if cells := [*map(state.grid.name, state.counted(player) - state.owned(player))]:
            yield f"{PLAYERS[player]} gains {_listed(cells)} by enclosure."


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
