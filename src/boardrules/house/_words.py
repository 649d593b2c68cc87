"""An amended state for people: its diagram, picture, labels and log."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import attrs

from boardrules.core._chance import CHANCE
from boardrules.core._protocol import with_sorted_sets
from boardrules.house import _moves
from boardrules.house._endings import by_seat, in_seat_order, is_swapped
from boardrules.house._hooks import wrong
from boardrules.protocols import Label, Picture

if TYPE_CHECKING:
    from boardrules.house._state import AmendedState
    from boardrules.topology import Board


def memory(state: AmendedState[Any]) -> str:
    """Write the house rules as they are now. Equal sets are written in the same order."""
    text = ", ".join(map(repr, state.house_rules))
    if "frozenset({" not in text:
        return text
    return with_sorted_sets(text.replace(", ", ",")).replace(",", ", ")


def diagram(state: AmendedState[Any]) -> str:
    """Return the game's own diagram, and under it what the house rules have changed."""
    lines = [str(state.base)]
    if state.house_rules:
        lines.append(f"house rules: {memory(state)}")
    if _has_new_ending(state) or is_swapped(state.seats):
        names = _side_names(state)
        if is_swapped(state.seats):
            lines.append(_seating(state, names))
        if _has_new_ending(state):
            lines.append(f"by the house rules, {_result(state, names)}")
    return "\n".join(lines)


def picture(state: AmendedState[Any]) -> Picture:
    """Describe the position, with each side's pieces given to the seat that plays it."""
    drawn: Picture = state.base.picture()
    for at in state.rules._hooks.picture:
        drawn = state.house_rules[at].picture(state.base, drawn)
        if not isinstance(drawn, Picture):
            raise wrong(state.house_rules[at], "picture", "a Picture", drawn)
    seats, names = state.seats, drawn.players
    if _has_new_ending(state):
        drawn = attrs.evolve(drawn, caption=_result(state, names))
    if not is_swapped(seats):
        return drawn
    items = [
        item
        if isinstance(item, Label) or item.player not in seats
        else attrs.evolve(item, player=seats[item.player])
        for item in drawn.items
    ]
    if len(names) < len(seats):  # The game's caption would number the sides, and not the seats.
        caption = drawn.caption if _has_new_ending(state) else ""
        return attrs.evolve(drawn, items=items, caption=caption, players=())
    footnote = "\n".join(filter(None, (drawn.footnote, _seating(state, names))))
    players = (*in_seat_order(names, seats), *names[len(seats) :])
    return attrs.evolve(drawn, items=items, players=players, footnote=footnote)


def move_cells(state: AmendedState[Any], move: Any, /) -> Sequence[Any]:
    """Return the cells that a move touches. An extra move's are those that its notation names."""
    base = state.base
    if not _moves.is_extra(state, move):
        cells: Sequence[Any] = base.move_cells(move)
        return cells
    grid = getattr(base, "grid", None) or (hasattr(base, "picture") and base.picture().grid)
    return named_cells(grid, move) if grid else ()


def named_cells(grid: Board[Any], notation: str) -> tuple[Any, ...]:
    """Return the cells that an extra move's notation names."""
    found = map(grid.find, re.findall(r"\w+", notation))
    return tuple(cell for cell in found if cell is not None)


def move_label(state: AmendedState[Any], move: Any, /) -> str:
    """Word a legal move for a button."""
    label: str = move if _moves.is_extra(state, move) else state.base.move_label(move)
    for at in state.rules._hooks.move_label:
        label = state.house_rules[at].move_label(state.base, move, label)
        if not isinstance(label, str):
            raise wrong(state.house_rules[at], "move_label", "text", label)
    return _marking_odds(state, label, reworded=state.rules._hooks.move_label)


def _marking_odds(state: AmendedState[Any], text: str, reworded: Sequence[int] = ()) -> str:
    """Mark the game's own percentages, if a rule changes the odds and has not reworded them."""
    if "%" not in text or all(at in reworded for at in state.rules._hooks.chance_outcomes):
        return text
    return re.sub(r"(?<=\d)%", "% (without house rules)", text, count=1)


def narrate(
    state: AmendedState[Any], steps: Sequence[tuple[Any, AmendedState[Any]]], viewer: int | None, /
) -> Sequence[str]:
    """Tell the game's own moves in its words, and the extra moves in ours."""
    if not steps:
        return ()
    told: list[str] = []
    if _moves.is_extra(state, steps[0][0]):
        told.append(_extra_sentence(state, *steps[0], viewer))
        if (after := steps[0][1]).seats != state.seats:
            told.append(f"{_capital(_seating(after, _side_names(after)))}.")
        state, steps = after, steps[1:]
    if steps:
        side = None if viewer is None else state.seats.index(viewer)
        own = state.base.narrate([(move, after.base) for move, after in steps], side)
        told += (_marking_odds(state, sentence) for sentence in own)
    return told


def _extra_sentence(
    state: AmendedState[Any], move: str, after: AmendedState[Any], viewer: int | None
) -> str:
    mover = state.to_move
    assert mover is not None
    assert mover is not CHANCE
    who = _name(state, _side_names(state), mover)
    # The notation may hold a secret, unless the viewer sees all that the move changed.
    sees_board = after.base is state.base or all(
        after.base.view(side) is after.base for side in range(len(state.seats))
    )
    public = sees_board and _moves.offered_by(state, move) not in state.rules._hooks.view
    return f"{who} plays {move if public or viewer == mover else 'a move of the house rules'}."


def _has_new_ending(state: AmendedState[Any]) -> bool:
    own = state.base.outcome
    return state.outcome != (own and by_seat(state.rules, own, state.seats))


def _side_names(state: AmendedState[Any]) -> tuple[str, ...]:
    return state.base.picture().players if hasattr(state.base, "picture") else ()


def _name(state: AmendedState[Any], names: tuple[str, ...], seat: int) -> str:
    side = state.seats.index(seat)
    return names[side] if side < len(names) else f"Player {seat}"


def _seating(state: AmendedState[Any], names: tuple[str, ...]) -> str:
    seats = state.seats
    named = [names[side] if side < len(names) else f"side {side}" for side in range(len(seats))]
    sides = in_seat_order(named, seats)
    if len(seats) == 2:
        return f"the first player now plays {sides[0]}, and the second {sides[1]}"
    return ", ".join(f"seat {seat} now plays {side}" for seat, side in enumerate(sides))


def _result(state: AmendedState[Any], names: tuple[str, ...]) -> str:
    outcome = state.outcome
    assert outcome is not None
    if outcome.winners:
        winners = " and ".join(_name(state, names, seat) for seat in outcome.winners)
        result = f"{winners} {'wins' if len(outcome.winners) == 1 else 'win'}"
    else:
        result = "it is a draw" if outcome.tied else "the game is lost"
    return f"{result} ({outcome.reason.replace('_', ' ')})"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
