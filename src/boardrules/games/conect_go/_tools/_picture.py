"""A position as a picture. A cell's small print has what matters now, and its tooltip has all."""

from __future__ import annotations

from collections.abc import Iterator

from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._decks import Card
from boardrules.games.conect_go._model._land import NO_CARD
from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._plan import UNKNOWN, Conditions
from boardrules.games.conect_go._queries import Queries
from boardrules.games.conect_go._territory import counted
from boardrules.games.conect_go._text._diagram import caption
from boardrules.games.conect_go._text._words import stake_words
from boardrules.games.conect_go._turn import combat
from boardrules.protocols import Label, Line, Picture, Tile
from boardrules.topology import Square
from boardrules.topology.bits import indices


def picture(state: Queries) -> Picture:
    """Show owners as tiles, cards and conditions as labels, and an attack as a line."""
    board, land = state._board, state._land
    gainers = {
        cell: player
        for player, cells in enumerate(counted(board, land))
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


def _items(state: Queries, cell: Square, gainer: int | None) -> Iterator[Tile | Label]:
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


def _footnote(state: Queries, *, enclosed: bool) -> Iterator[str]:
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
