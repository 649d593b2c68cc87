"""A position as a picture."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._plan import UNKNOWN, Conditions
from boardrules.games.conect_go._queries import Queries
from boardrules.games.conect_go._text._diagram import caption
from boardrules.protocols import Label, Line, Picture, Tile
from boardrules.topology import Square

_STAKES: Final = {"card": 1, "cell": 2, "capture": 3, "swap": 4, "difficulty": 5, "turn": 6}


def picture(state: Queries) -> Picture:
    """Show owners as tiles, cards and conditions as labels, and an attack as a line."""
    items: list[Tile | Label | Line] = [item for cell in state.grid for item in _items(state, cell)]
    if (attack := state.attack) is not None:
        items.append(Line((attack.origin, attack.target), state.whose_turn, arrow=True))
    players = PLAYERS[: state._board.rules.players]
    heading = "\n".join(caption(state).rsplit("; ", 1))  # The scores have a line of their own.
    heading = heading[0].upper() + heading[1:]
    return Picture(state.grid, items, caption=heading, players=players, footnote=_key(state))


def _items(state: Queries, cell: Square) -> Iterator[Tile | Label]:
    status, owner = state.status(cell), state.owner(cell)
    if cell not in state.field:
        yield Tile(cell, "home", owner, legend="vacant base" if owner is None else "")
    elif status in ("owned", "dead"):
        yield Tile(cell, "dead", legend="dead") if owner is None else Tile(cell, "owned", owner)

    card, known = state.card(cell), state.conditions(cell)
    if card is None and known == UNKNOWN:
        return
    holder = status if owner is None else f"{PLAYERS[owner]}'s"
    story = [f"{state.grid.name(cell)}: {holder}"]
    if card is not None:
        values = zip(state._board.rules.deck.attributes, card.values, strict=True)
        title = f"{card.name} ({card.suit})" if card.suit else card.name
        story.append(f"{title}: {', '.join(f'{name} {value}' for name, value in values)}")
    if known != UNKNOWN:
        story.append(str(known))
    yield Label(
        cell, "" if card is None else card.name, note=_note(known), tooltip="\n".join(story)
    )


def _note(known: Conditions) -> str:
    """Write conditions in a few characters, such as `+ mag7 #3`."""
    marks = "!" * known.contestable + "@" * known.remote + "+" * (known.diagonal is False)
    challenge = f"{(known.attribute or '')[:3]}{known.difficulty or ''}"
    stake = f"#{_STAKES[known.stake]}" if known.stake in _STAKES else ""
    return " ".join(
        filter(None, (marks, "vs" if known.encounter == "combat" else challenge, stake))
    )


def _key(state: Queries) -> str:
    """Explain the notes that are on the board, and no others."""
    known = [state.conditions(cell) for cell in state.field]
    marks = {
        "!: contestable": any(each.contestable for each in known),
        "@: remote": any(each.remote for each in known),
        "+: no diagonal attack": any(each.diagonal is False for each in known),
        "vs: combat": any(each.encounter == "combat" for each in known),
    }
    lines = ["; ".join(meaning for meaning, used in marks.items() if used)]
    if example := next((each for each in known if each.attribute and each.difficulty), None):
        note = _note(Conditions(attribute=example.attribute, difficulty=example.difficulty))
        lines.append(f"{note}: a challenge on {example.attribute}, difficulty {example.difficulty}")
    met = {each.stake for each in known}
    if stakes := [f"#{kind} {name}" for name, kind in _STAKES.items() if name in met]:
        lines.append(f"stakes: {', '.join(stakes)}")
    return "\n".join(filter(None, lines))
