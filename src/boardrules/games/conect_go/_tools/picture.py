"""A position as a picture and as a text diagram, and moves entered by clicking cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from string import ascii_lowercase
from typing import TYPE_CHECKING, Final

from boardrules.games.conect_go import _territory
from boardrules.games.conect_go._board import PLAYERS, Board
from boardrules.games.conect_go._decks.cards import Card
from boardrules.games.conect_go._land import NO_CARD
from boardrules.games.conect_go._moves import PASS, Attack, Choose, Move, Relocate, legal_moves
from boardrules.games.conect_go._phases import Acting, Choosing
from boardrules.games.conect_go._plans.conditions import UNKNOWN, Conditions
from boardrules.games.conect_go._tools.words import stake_words
from boardrules.games.conect_go._turn import combat
from boardrules.protocols import Label, Line, Picture, Tile
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


def picture(state: State) -> Picture:
    """Show owners as tiles, cards and conditions as labels, and an attack as a line."""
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
    heading = "\n".join(caption(state).rsplit("; ", 1))  # The scores have a line of their own.
    return Picture(
        state.grid,
        items,
        caption=heading[0].upper() + heading[1:],
        players=PLAYERS[: board.rules.players],
        footnote="\n".join(_footnote(state, enclosed=bool(gainers))),
    )


def _items(state: State, cell: Square, gainer: int | None) -> Iterator[Tile | Label]:
    """Draw a cell. `gainer` is the player for whom it counts, if it is cut off (rule 24)."""
    board, index = state._board, state._index(cell)
    status, owner, known = state.status(cell), state.owner(cell), state.conditions(cell)
    if not board.layout.field >> index & 1:
        yield Tile(cell, "home", owner, legend="vacant base" if owner is None else "")
    elif owner is not None:
        yield Tile(cell, "owned", owner if gainer is None or state.phase != "over" else gainer)
    elif status == "dead":
        yield Tile(cell, "dead", legend="dead")

    card, number = state.card(cell), state._land.cards[index]
    if card is None and known == UNKNOWN and gainer is None:
        return
    holder = status if owner is None else f"{PLAYERS[owner]}'s"
    tooltip, note = [f"{state.grid.name(cell)}: {holder}"], []
    if gainer is not None:
        tooltip.append(f"It is cut off, so it counts for {PLAYERS[gainer]}")
        note.append("enclosed")
    if card is not None:
        tooltip += _card_lines(board, card, number)
    tooltip += _condition_lines(board, known)
    values = "" if number == NO_CARD else _combat_values(board, number)
    note += _note(board, known, card, values) if owner is None or known.contestable else [values]
    lines = "\n".join([*filter(None, note)][:3])
    yield Label(cell, card.name if card else "", note=lines, tooltip="\n".join(tooltip))


def _combat_values(board: Board, card: int) -> str:
    fighter = board.stock.fighters[card]
    return f"{fighter.power}/{fighter.body}/{fighter.agility}"


def _values(board: Board, card: Card) -> str:
    values = zip(board.rules.deck.attributes, card.values, strict=True)
    title = f"{card.name} ({card.suit})" if card.suit else card.name
    return f"{title}: {', '.join(f'{name} {value}' for name, value in values)}"


def _card_lines(board: Board, card: Card, number: int) -> Iterator[str]:
    fighter, resistance = board.stock.fighters[number], combat(board, number, number).resistances[0]
    yield _values(board, card)
    attack = f"attack {fighter.power} + {board.rules.dice}"
    yield f"In a combat: {attack}, defence {fighter.defence}, resistance {resistance}"


def _condition_lines(board: Board, known: Conditions) -> Iterator[str]:
    challenge = f" on {known.attribute}" * bool(known.attribute)
    challenge += f" of difficulty {known.difficulty}" * bool(known.difficulty)
    if known.encounter is not None:
        yield f"It is won by a {known.encounter}{challenge}"
    elif challenge:
        yield f"It is won by a combat, or by a challenge{challenge}"
    if known.remote:
        yield "It may be attacked from anywhere"
    if known.contestable:
        yield "It may be attacked while a rival owns it"
    if known.diagonal is not None:
        yield f"It {'allows' if known.diagonal else 'forbids'} diagonal attacks"
    if known.shown:
        yield "A card turned up here is shown in time to withdraw"
    if stake := stake_words(board, known):
        yield f"Prize: {stake[0]}"
        yield f"Penalty: {stake[1]}"
    elif known.stake:
        yield "It has no stake"


def _note(board: Board, known: Conditions, card: Card | None, values: str) -> Iterator[str]:
    """Say what an attacker faces, the most important first."""
    if known.encounter == "challenge":
        value = card.values[board.attributes[known.attribute]] if card and known.attribute else "?"
        # A long name is cut here, or else the painter would cut the numbers.
        name = known.attribute or "challenge"
        yield f"{name if len(name) < 10 else f'{name[:6]}.'} {value}+{known.difficulty or '?'}"
    else:
        yield f"combat {values}".strip() if known.encounter else values
    yield "remote" if known.remote else "no diagonals" * (known.diagonal is False)
    yield "contestable" * known.contestable
    yield f"{known.stake} stake" * (known.stake not in (None, "none"))


def _footnote(state: State, *, enclosed: bool) -> Iterator[str]:
    """Explain the small print that is on the board."""
    board, land = state._board, state._land
    if land.holding:
        yield f"A card's numbers are its {'/'.join(board.rules.deck.combat)}, for combats."
    if any(known.encounter == "challenge" for known in land.conditions):
        yield "A challenge shows its attribute, and the card's value + the difficulty."
    if enclosed:
        yield "An enclosed cell counts for the rival next to it."
    if state.drawn_card is not None:
        yield f"To be placed: {_values(board, state.drawn_card)}."


_SIGNS: Final = {"empty": ".", "dead": "x", "vacant": "_"}
_LETTERS: Final = 3
_WIDTH: Final = 2 + _LETTERS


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
    return "\n".join([*lines, line("", ["", *ascii_lowercase[:size]]), caption(state)])


def _cell(state: State, cell: Square) -> str:
    if cell not in state.grid:
        return ""
    owner, card = state.owner(cell), state.card(cell)
    sign = _SIGNS[state.status(cell)] if owner is None else PLAYERS[owner][0]
    if state.conditions(cell).diagonal is False:
        sign += "+"
    return sign if card is None else sign.ljust(2, ":") + card.name.replace(" ", "")[:_LETTERS]


def caption(state: State) -> str:
    """Say what the game waits for, and how each player stands."""
    standings = []
    for player, score in enumerate(state.scores()):
        handicap = state.handicaps[player]
        notes = [f"next challenge {handicap:+}"] * bool(handicap)
        notes += ["misses a turn"] * (player in state.missing_turn)
        notes += ["passed"] * (player in state.passed)
        standings.append(f"{PLAYERS[player]} {score}" + f" ({', '.join(notes)})" * bool(notes))
    return f"{state.waiting_for}; {', '.join(standings)}"


def continue_move(state: State, begun: Sequence[Square]) -> tuple[Sequence[Move], Sequence[Square]]:
    """Return the legal moves on exactly these cells, and the cells that may come next."""
    board, land, phase = state._board, state._land, state._phase
    if not begun and not isinstance(phase, Acting | Choosing):
        return legal_moves(board, land, phase), ()
    for length, cell in enumerate(begun):
        if cell not in state._set(_next_cells(state, begun[:length])):
            return (), ()
    if cells := _next_cells(state, begun):
        return (PASS,) if isinstance(phase, Acting) and not begun else (), tuple(state._set(cells))
    return (clicked_move(state, begun) or PASS,), ()


def _next_cells(state: State, begun: Sequence[Square]) -> int:
    board, land, phase = state._board, state._land, state._phase
    if isinstance(phase, Choosing) and not begun:
        return phase.cells
    if not isinstance(phase, Acting) or len(begun) > 1:
        return 0
    cells = _territory.targets(board, land, phase.mover)
    movable, vacant = _territory.relocations(board, land, phase.mover)
    if not begun:
        cards = land.owned[phase.mover] & land.holding
        return cards & _territory.in_range_of(board, cells, land.closed) | movable
    card = 1 << board.layout.index[begun[0]]
    return reduce(or_, *_territory.reached(board, card, cells, land.closed)) | (
        vacant if card & movable else 0
    )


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
