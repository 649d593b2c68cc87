"""How a game stands, and what a move does, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.authoring import describe_status
from boardrules.games.tortuga._board import NAMES
from boardrules.games.tortuga._moves import Move, Pass, Step

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State
    from boardrules.protocols import GameStatus


def status(state: State) -> GameStatus:
    """Give the task, or the ending."""
    from boardrules.protocols import GameStatus

    if state.outcome is None:
        if not state._can_move(state.to_move or 0):
            return GameStatus(prompt="Pass, since none of your turtles can move")
        duty = state._turn().must_capture
        return GameStatus(prompt="Hop over a rival turtle" if duty else "Move a turtle")
    if state.outcome.winner is None:
        cut_off = state.outcome.truncated
        return GameStatus(ending="the move limit is reached" if cut_off else "neither can move")
    winner, loser = NAMES[state.outcome.winner], NAMES[1 - state.outcome.winner]
    endings = {
        "home": f"{winner} has reached {loser}'s home",
        "blocked": f"{loser} cannot move",
        "resignation": f"{loser} resigns",
    }
    return GameStatus(ending=endings[state.outcome.reason])


def caption(state: State) -> str:
    """Say whose turn it is, or how the game ended."""
    return describe_status(state, NAMES)


def label(before: State, move: Move, after: State) -> str:
    """Word a move as an order: `Hop from d1 to d3, overturning d2`."""
    verb, rest = _words(before, move, after)
    return verb.capitalize() + rest


def narrate(before: State, move: Move, after: State) -> str:
    """Tell a move: `South hops from d1 to d3, overturning d2`."""
    verb, rest = _words(before, move, after)
    return f"{NAMES[before.to_move or 0]} {'passes' if verb == 'pass' else verb + 's'}{rest}."


def _words(before: State, move: Move, after: State) -> tuple[str, str]:
    """Return a move's verb, and the words after it."""
    if isinstance(move, Pass):
        return "pass", ""
    player, name = before.to_move or 0, before.grid.name
    cells = [move.target] if isinstance(move, Step) else [hop.landing for hop in move.hops]
    parts = [f" from {name(move.origin)} to {' to '.join(map(name, cells))}"]
    for wording, changed in (
        ("overturning {}", after.overturned() - before.overturned()),
        ("taking {}", before.overturned() & after.turtles(player)),
        (f"giving {{}} to {NAMES[1 - player]}", before.overturned() & after.turtles(1 - player)),
    ):
        if changed:
            parts.append(wording.format(" and ".join(sorted(map(name, changed)))))
    return "step" if isinstance(move, Step) else "hop", ", ".join(parts)
