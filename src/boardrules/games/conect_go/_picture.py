"""A position as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from boardrules.games.conect_go._conditions import UNKNOWN, Conditions
from boardrules.games.conect_go._diagram import caption
from boardrules.games.conect_go._layout import PLAYERS
from boardrules.protocols import Label, Line, Picture, Tile

if TYPE_CHECKING:
    from collections.abc import Iterator

    from boardrules.games.conect_go._state import State
    from boardrules.topology import Square

_STAKES: Final = {"card": 1, "cell": 2, "capture": 3, "swap": 4, "difficulty": 5, "turn": 6}
_KEY: Final = (
    "vs combat; mag7 a challenge, by attribute and difficulty; #3 the kind of stake; "
    "+ no diagonal attack; ! contestable; @ remote"
)


def picture(state: State) -> Picture:
    """Show owners as tiles, cards and conditions as labels, and an attack as a line."""
    items: list[Tile | Label | Line] = [item for cell in state.grid for item in _items(state, cell)]
    if (attack := state.attack) is not None:
        items.append(Line((attack.source, attack.target), state.whose_turn, arrow=True))
    players = PLAYERS[: state.rules.players]
    key = _KEY if any(isinstance(item, Label) and item.note for item in items) else ""
    heading = caption(state)
    heading = heading[0].upper() + heading[1:]
    return Picture(state.grid, items, caption=heading, players=players, footnote=key)


def _items(state: State, cell: Square) -> Iterator[Tile | Label]:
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
        values = zip(state.rules.deck.attributes, card.values, strict=True)
        title = f"{card.name} ({card.suit})" if card.suit else card.name
        story.append(f"{title}: {', '.join(f'{name} {value}' for name, value in values)}")
    if known != UNKNOWN:
        story.append(str(known))
    yield Label(
        cell, "" if card is None else card.name, note=_note(known), tooltip="\n".join(story)
    )


def _note(known: Conditions) -> str:
    """Write conditions in a few characters, such as `+ mag7 #3`. The manual has the key."""
    marks = "!" * known.contestable + "@" * known.remote + "+" * (known.diagonal is False)
    challenge = f"{(known.attribute or '')[:3]}{known.difficulty or ''}"
    stake = f"#{_STAKES[known.stake]}" if known.stake in _STAKES else ""
    return " ".join(
        filter(None, (marks, "vs" if known.encounter == "combat" else challenge, stake))
    )
