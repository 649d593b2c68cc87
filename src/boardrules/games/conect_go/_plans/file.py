"""A plan, read from a table: a row for each cell, a column for each field."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from boardrules import FieldError
from boardrules.authoring import brief, check_type
from boardrules.games.conect_go._decks.cards import hint, key
from boardrules.games.conect_go._decks.columns import is_id
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._plans.conditions import COORDINATES, PlanEntry, check_size, misfits
from boardrules.tables import Cell, Row, Table, open_table

_FIELDS = attrs.fields_dict(PlanEntry)
_FLAGS = ("diagonal", "shown", "contestable", "remote")
_NOT_APPLICABLE = ("-", "--", "?", "n/a", "na", "nan")


# The words of a plan, in English and in the Spanish of the original. All are folded.
_PRIZE = "(premios?|castigos?)"
_MAY = "(se )?((poder|puede) )?"
_HEADINGS = {
    "cell": "casillas?|celda",
    "card": "cartas?( ocupantes?)?|ocupantes?",
    "diagonal": f"{_MAY}((ataque|atacable|(ser )?atacada|atacar(se)?) )?(en )?diagonal( o no)?",
    "shown": f"{_MAY}(mostrar(se)?|mostrada|muestra)( (la )?carta)?( al (momento de )?elegirla)?"
    "( o no)?|(carta )?visible",
    "encounter": "(tipo de )?enfrentamientos?( entre cartas)?",
    "attribute": "atributo( del reto)?",
    "difficulty": "(valor de )?dificultad( del reto)?",
    "stake": f"{_PRIZE}(( [oy] | ?[/-] ?){_PRIZE})?( por ganar o perder.*)?",
    "amount": "puntos( de dificultad)?|cantidad",
    "contestable": "disputable",
    "remote": "remot[ao]|a distancia|no adyacente",
    "notes": "note|comments?|remarks?|notas?|comentarios?|observaci[óo]n(es)?",
}
#: What a suggestion offers beside the English headings.
_SPANISH_HEADINGS = (
    *("casilla", "carta", "mostrar", "enfrentamiento", "atributo", "dificultad", "premio"),
    *("puntos", "disputable", "a distancia", "notas"),
)
#: The other words for each choice, the usual one first. Rule 20 numbers the stakes from 1.
_CHOICES = {
    "encounter": {"combat": "combate", "challenge": "reto"},
    "stake": {
        "none": "ninguno|ninguna|nada|0",
        "card": "carta|ganar o perder una carta|1",
        "cell": "casilla|ganar una casilla vac[íi]a( o dejar muerta .*)?|2",
        "capture": "captura|ganar una casilla y su carta( ocupante)?(,? o perder .*)?|3",
        "swap": "intercambio|intercambiar( dos cartas.*)?|4",
        "difficulty": "dificultad|ganar o perder (entre 1 y 3 )?puntos de dificultad.*|5",
        "turn": "turno|ganar o perder un turno|6",
    },
}
_NORSE_ATTRIBUTES = {
    "fuerza": "strength",
    "destreza": "dexterity",
    "habilidad": "skill",
    "carisma": "charisma",
    "magia": "magic",
    "inteligencia": "intelligence",
    "riqueza": "wealth",
}
_FIELD = re.compile("|".join(f"(?P<{name}>{name}|{words})" for name, words in _HEADINGS.items()))


def _field_of(heading: str) -> str | None:
    """Read a heading without what only explains it, as in `Shown?` or `Difficulty (1-10)`."""
    found = _FIELD.fullmatch(heading.partition("(")[0].strip(" ¿?:"))
    return found and found.lastgroup


def read_plan(
    path: str | os.PathLike[str], deck: Deck | None, size: int | None, **source: Any
) -> list[PlanEntry]:
    """Do the work of `Plan.read`. The last arguments are for `open_table`."""
    deck = None if deck is None else check_type("deck", deck, Deck, "a Deck")
    size = None if size is None else check_size(size)
    with open_table(path, header_line=0, is_row=_looks_like_plan, stacklevel=4, **source) as table:
        table.use_header(_find_header(table))
        places = _find_columns(table)
        table.rows = list(_entry_rows(table, places))
        entries, rows = [], dict[str, Row]()
        for row in table.rows:
            entry = _entry(table, row, places, deck)
            if (first := rows.setdefault(entry.cell, row)) is not row:
                cause = f"{entry.cell} is given twice, first on line {first.line}"
                raise table.error(cause, row, places["cell"])
            if entry != PlanEntry(entry.cell):
                entries.append(entry)
        _check_crosses(table, places)
        for cell, field, cause in misfits(entries, deck, size):
            raise table.error(cause, rows[cell], places[field])
        return entries if deck is None else [entry._spelled(deck) for entry in entries]


def _looks_like_plan(cells: Sequence[Cell]) -> bool:
    return any(cell.key in COORDINATES or _field_of(cell.key) == "cell" for cell in cells)


def _find_header(table: Table) -> Row:
    """Return the first row with the most headings of a plan, if no entry is above it."""
    rows = table.rows[:500]
    header = max(rows, key=lambda row: len({_field_of(c.key) for c in row.cells} & set(_FIELDS)))
    fields = [_field_of(cell.key) for cell in header.cells]
    cause = f"the entries need a row of headings above them, from: {', '.join(_FIELDS)}"
    if not set(fields) & set(_FIELDS):
        raise table.error(cause, header)
    place = fields.index("cell") if "cell" in fields else 0
    for row in rows[: rows.index(header) + 1]:
        if len(row.filled) > 1 and row.at(place).key in COORDINATES:
            raise table.error(cause, row)
    return header


def _find_columns(table: Table) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, heading in enumerate(table.header.cells):
        field = _field_of(heading.key)
        numbers_rows = is_id(heading) and not any(known in heading.key for known in _FIELDS)
        if not heading or field == "notes" or numbers_rows:
            continue
        if field is None:
            known = ("diagonal", *_SPANISH_HEADINGS) if _in_spanish(table) else (*_FIELDS, "notes")
            cause = f"a plan has no such column{hint(heading, known)}"
            raise table.error(cause, table.header, place)
        if places.setdefault(field, place) != place:
            raise table.error(f"two columns give the {field}", table.header, place)
        if field in heading.key:
            table.labels[place] = field
    if "cell" not in places:
        raise table.error("a plan needs a column headed 'cell'", table.header)
    return places


def _in_spanish(table: Table) -> bool:
    return any(_field_of(c.key) == "cell" and "cell" not in c.key for c in table.header.cells)


def _entry_rows(table: Table, places: Mapping[str, int]) -> Iterator[Row]:
    for row in table.rows:
        if _is_note(row, places):
            table.remark("is left out as a note", row)
            continue
        for place, text in enumerate(row.cells):
            numbers_rows = place < min(places.values()) and text.isdigit()
            if text and not table.header.at(place) and not numbers_rows:
                cure = "If it is a note, head its column 'notes', or put it in double quotes"
                raise table.error(f"{brief(text)} has no heading. {cure}", row, place)
        yield row


def _is_note(row: Row, places: Mapping[str, int]) -> bool:
    first, *rest = row.filled
    if row.at(places["cell"]).key in COORDINATES:
        return False
    said = "".join(row.at(place) for place in places.values())
    if first.startswith(("#", "//")) or first.meaning == "total" or not any(map(str.isalnum, said)):
        return True
    if re.fullmatch(r"\w ?\d+", first):
        return False  # A mistyped cell.
    wordy = " " in first and (row.after_gap or first.is_number)
    return not rest and (first.meaning == "note" or first.startswith("(") or wordy)


def _entry(table: Table, row: Row, places: Mapping[str, int], deck: Deck | None) -> PlanEntry:
    try:
        fixed: dict[str, Any] = {
            field: _value(field, row.at(place), deck)
            for field, place in places.items()
            if field == "cell" or not _is_blank(field, row.at(place))
        }
        return PlanEntry(**fixed)
    except FieldError as error:
        raise table.error(str(error), row, places[error.field]) from None


def _is_blank(field: str, cell: Cell) -> bool:
    # Where it could as well mean "no" as "roll it", it is refused.
    doubtful = field == "stake" or (field in ("diagonal", "shown") and cell.key.startswith("-"))
    return not cell or (cell.meaning == "missing" and cell.key in _NOT_APPLICABLE and not doubtful)


def _value(field: str, cell: Cell, deck: Deck | None) -> object:
    """Read a cell as a field of `PlanEntry`, which checks whatever is passed on."""
    if field in _FLAGS:
        if cell.meaning not in ("yes", "no"):
            raise FieldError(field, "yes, no or blank", cell)
        return cell.meaning == "yes"
    if field in _CHOICES:
        word = cell.key.rstrip(".") if cell.whole is None else str(cell.whole)
        for choice, others in _CHOICES[field].items():
            if re.fullmatch(f"{choice}|{others}", word):
                return choice
        spanish = ", ".join(others.partition("|")[0] for others in _CHOICES[field].values())
        raise FieldError(field, f"{', '.join(_CHOICES[field])} or blank ({spanish})", cell)
    if field == "attribute" and deck is not None and cell.key in _NORSE_ATTRIBUTES:
        own = set(map(key, deck.attributes))
        if cell.key not in own and _NORSE_ATTRIBUTES[cell.key] in own:
            return _NORSE_ATTRIBUTES[cell.key]
    return cell.whole if field in ("difficulty", "amount") and cell.whole is not None else str(cell)


def _check_crosses(table: Table, places: Mapping[str, int]) -> None:
    """Alone an x marks a box, but beside ticks it is likely to mean no."""
    flags = [(row, places[f]) for row in table.rows for f in _FLAGS if f in places]
    crosses = [(row, place) for row, place in flags if row.at(place).key == "x"]
    if crosses and any(row.at(place) in ("✓", "✔", "✅") for row, place in flags):
        cause = "in a plan with ticks, 'x' could mean yes or no. Write one of those words"
        raise table.error(cause, *crosses[0])
    rows = [row for row, place in crosses if place == places.get("diagonal")]
    if rows and _in_spanish(table):
        doubt = "has an x that is read as allowing diagonals, though the original's X forbids them"
        table.remark(f"{doubt} (write sí or no)", rows[0])
