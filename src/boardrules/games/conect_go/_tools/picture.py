"""A position as a picture and as a text diagram, and moves entered by clicking cells.

A cell shows only its card's name and a few signs. Its tooltip and its card have the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import compress
from operator import or_
from string import ascii_lowercase
from typing import TYPE_CHECKING, Final

from boardrules import protocols
from boardrules.games.conect_go import _territory
from boardrules.games.conect_go._board import PLAYERS, Board
from boardrules.games.conect_go._decks.cards import Card
from boardrules.games.conect_go._moves import PASS, Attack, Choose, Move, Relocate
from boardrules.games.conect_go._phases import Acting, Choosing
from boardrules.games.conect_go._plans.conditions import UNKNOWN, Conditions
from boardrules.games.conect_go._tools.words import stake_words
from boardrules.games.conect_go._turn import combat
from boardrules.protocols import Label, Line, Picture, Tile
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


_SIGNS: Final = {
    "+": "no diagonal attacks",
    "★": "a prize and a penalty",
    "◎": "may be attacked from anywhere",
    "⇄": "may be attacked while a rival owns it",
    "enclosed": "counts for the rival next to it",
}
_STATUSES: Final = {"empty": ".", "dead": "x", "vacant": "_"}
_LETTERS: Final = 3
_WIDTH: Final = 2 + _LETTERS


def picture(state: State) -> Picture:
    """Show owners as tiles, cards as labels, and an attack as a line."""
    board, land = state._board, state._land
    gainers = {
        cell: player
        for player, cells in enumerate(_territory.counted(board, land))
        for cell in indices(cells & ~land.owned[player])
    }
    items: list[Tile | Label | Line] = []
    for cell in state.grid:
        items += _items(state, cell, gainers.get(board.layout.index[cell]))
    if (attack := state.attack) is not None:
        items.append(Line((attack.origin, attack.target), state.whose_turn, arrow=True))
    waiting = state.waiting_for
    return Picture(
        state.grid,
        items,
        caption=f"{waiting[0].upper()}{waiting[1:]}\n{_standings(state)}",
        players=PLAYERS[: board.rules.players],
        footnote=" ".join(_footnote(state, items)),
    )


def _items(state: State, cell: Square, gainer: int | None) -> Iterator[Tile | Label]:
    """Draw a cell. `gainer` is the player for whom it counts, if it is cut off (rule 24)."""
    board, index = state._board, state._board.layout.place(cell)
    status, owner, known = state.status(cell), state.owner(cell), state.conditions(cell)
    if not board.layout.field >> index & 1:
        yield Tile(cell, "home", owner, legend="vacant base" if owner is None else "")
    elif owner is not None:
        yield Tile(cell, "owned", owner if gainer is None or state.phase != "over" else gainer)
    elif status == "dead":
        yield Tile(cell, "dead", legend="dead")

    card = state.card(cell)
    if card is None and known == UNKNOWN and gainer is None:
        return
    holder = status if owner is None else f"{PLAYERS[owner]}'s"
    tooltip = [f"{state.grid.name(cell)}: {holder}", *_condition_lines(board, known)]
    note = _signs(known) if owner is None or known.contestable else ""
    if gainer is not None:
        tooltip.insert(1, f"It is cut off, so it counts for {PLAYERS[gainer]}")
        note = "enclosed"
    note = "picked" if cell == state.picked_cell else note
    face = board.cached(_face)(card, owner) if card else None
    yield Label(cell, card.name if card else "", note=note, tooltip="\n".join(tooltip), card=face)


def _face(board: Board, card: Card, owner: int | None) -> protocols.Card:
    """Show a card whole: its values, and what they come to in a combat."""
    number = board.stock.numbers[card.name]
    fight = combat(board, number, number)
    values = dict(zip(board.rules.deck.attributes, card.values, strict=True))
    attack, defence, _ = fight._values(0)
    note = f"{card.suit}\nIn a combat: {attack}, {defence}, resistance {fight.resistances[0]}"
    return protocols.Card(card.name, note=note.strip(), values=values, player=owner)


def _signs(known: Conditions) -> str:
    """Mark a cell with what an attacker should look up in its tooltip."""
    stake = known.stake not in (None, "none")
    marked = known.diagonal is False and not known.remote, stake, known.remote, known.contestable
    return " ".join(compress(_SIGNS, marked))


def _condition_lines(board: Board, known: Conditions) -> Iterator[str]:
    challenge = f" on {known.attribute}" * bool(known.attribute)
    challenge += f" of difficulty {known.difficulty}" * bool(known.difficulty)
    if known.encounter is not None:
        yield f"It is won by a {known.encounter}{challenge}"
    elif challenge:
        yield f"It is won by a combat, or by a challenge{challenge}"
    for sign in compress("◎⇄", (known.remote, known.contestable)):
        yield f"It {_SIGNS[sign]}"
    if known.remote and known.diagonal is False:  # Rules 10, 24 and 29.
        yield "It does not save a territory that touches it only diagonally from being cut off"
    elif known.diagonal is not None:
        yield f"It {'allows' if known.diagonal else 'forbids'} diagonal attacks"
    if known.shown:
        yield "A card turned up here is shown in time to withdraw"
    if stake := stake_words(board, known):
        yield f"Prize: {stake[0]}"
        yield f"Penalty: {stake[1]}"
    elif known.stake:
        yield "It has no stake"


def _footnote(state: State, items: Sequence[object]) -> Iterator[str]:
    """Explain the signs that are on the board, and show a card that is still to be placed."""
    used = {sign for item in items if isinstance(item, Label) for sign in item.note.split()}
    yield from (f"{sign}: {meaning}." for sign, meaning in _SIGNS.items() if sign in used)
    if (card := state.drawn_card) is not None:
        values = ", ".join(map(" ".join, _face(state._board, card, None).values))
        yield f"To be placed: {card.name}, with {values}."


def diagram(state: State) -> str:
    """Draw each cell as its status, `+` if it forbids diagonals, and the start of its card."""
    size = state._board.rules.size
    span, margin = range(-1, size + 1), len(str(size))

    def line(label: str, cells: list[str]) -> str:
        return " ".join([label.rjust(margin), *(cell.ljust(_WIDTH) for cell in cells)]).rstrip()

    lines = [
        line(str(y + 1) if 0 <= y < size else "", [_cell(state, Square(x, y)) for x in span])
        for y in reversed(span)
    ]
    lines.append(line("", ["", *ascii_lowercase[:size]]))
    return "\n".join([*lines, f"{state.waiting_for}; {_standings(state)}"])


def _cell(state: State, cell: Square) -> str:
    if cell not in state.grid:
        return ""
    owner, card = state.owner(cell), state.card(cell)
    sign = _STATUSES[state.status(cell)] if owner is None else PLAYERS[owner][0]
    if state.conditions(cell).diagonal is False:
        sign += "+"
    return sign if card is None else sign.ljust(2, ":") + card.name.replace(" ", "")[:_LETTERS]


def _standings(state: State) -> str:
    """Say how each player stands."""
    standings = []
    for player, score in enumerate(state.scores()):
        handicap = state.handicaps[player]
        notes = [f"next challenge {handicap:+}"] * bool(handicap)
        notes += ["misses a turn"] * (player in state.missing_turn)
        notes += ["passed"] * (player in state.passed)
        standings.append(f"{PLAYERS[player]} {score}" + f" ({', '.join(notes)})" * bool(notes))
    return ", ".join(standings)


def continue_move(state: State, begun: Sequence[Square]) -> tuple[Sequence[Move], Sequence[Square]]:
    """Return the legal moves on exactly these cells, and the cells that may come next."""
    phase = state._phase
    if not all(cell in state.grid for cell in begun):
        return (), ()
    if isinstance(phase, Acting) and len(begun) < 2:
        return () if begun else (PASS,), tuple(state._set(_next_cells(state, phase.mover, begun)))
    if isinstance(phase, Choosing) and not begun:
        return (), tuple(state._set(phase.cells))
    if move := clicked_move(state, begun):
        return () if state.refusal(move) else (move,), ()
    return () if begun else state.legal_moves(), ()


def _next_cells(state: State, player: int, begun: Sequence[Square]) -> int:
    """Return the cards that can attack or relocate, or where the one that is picked can go."""
    board, land = state._board, state._land
    cards, cells = land.owned[player] & land.holding, _territory.targets(board, land, player)
    movable, vacant = _territory.relocations(board, land, player)
    if not begun:
        return cards & _territory.in_range_of(board, cells, land.closed) | movable
    card = cards & 1 << board.layout.index[begun[0]]
    attacked = reduce(or_, *_territory.reached(board, card, cells, land.closed))
    return attacked | vacant if card & movable else attacked


def clicked_move(state: State, cells: Sequence[Square]) -> Move | None:
    """Return the move, legal or not, that a player means by these cells."""
    phase = state._phase
    if isinstance(phase, Choosing) and len(cells) == 1:
        return Choose(phase.action, cells[0])
    if not isinstance(phase, Acting) or len(cells) not in (1, 2):
        return None
    if len(cells) == 1:
        beside = [cell for cell in state.grid.neighbours(cells[0]) if cell in state.field]
        # Of these, a cell that is nobody's shows best why the card cannot attack.
        return Attack(cells[0], min(beside, key=lambda cell: state.owner(cell) is not None))
    over_a_bridge = cells[1] in state.far_row(phase.mover) and state.bridge(phase.mover)
    return (Relocate if over_a_bridge else Attack)(*cells)
