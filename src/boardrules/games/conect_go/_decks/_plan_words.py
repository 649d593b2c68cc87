"""The words of a plan's table, in English and in the Spanish of the original. All are folded."""

from __future__ import annotations

import re

_PRIZE = "(premios?|castigos?)"
HEADINGS = {
    "cell": "casillas?|celda",
    "card": "cartas?( ocupantes?)?|ocupantes?",
    "diagonal": "((ataque|atacable|atacada) )?(en )?diagonal",
    "shown": "(se )?(mostrar(se)?|mostrada|muestra)( (la )?carta)?|(carta )?visible",
    "encounter": "(tipo de )?enfrentamientos?",
    "attribute": "atributo",
    "difficulty": "(valor de )?dificultad",
    "stake": f"{_PRIZE}(( [oy] | ?[/-] ?){_PRIZE})?",
    "amount": "puntos( de dificultad)?|cantidad",
    "contestable": "disputable",
    "remote": "remot[ao]|a distancia|no adyacente",
    "notes": "note|comments?|remarks?|notas?|comentarios?|observaci[óo]n(es)?",
}
#: The other words for each choice. Rule 20 numbers the stakes from 1, which leaves 0 for none.
CHOICES = {
    "encounter": {"combat": "combate", "challenge": "reto"},
    "stake": {
        "none": "0 ninguno ninguna nada",
        "card": "1 carta",
        "cell": "2 casilla",
        "capture": "3 captura",
        "swap": "4 intercambio intercambiar",
        "difficulty": "5 dificultad",
        "turn": "6 turno",
    },
}
NORSE_ATTRIBUTES = {
    "fuerza": "strength",
    "destreza": "dexterity",
    "habilidad": "skill",
    "carisma": "charisma",
    "magia": "magic",
    "inteligencia": "intelligence",
    "riqueza": "wealth",
}
_FIELD = re.compile("|".join(f"(?P<{field}>{field}|{words})" for field, words in HEADINGS.items()))


def field_of(heading: str) -> str | None:
    """Read a heading without what only explains it, as in `Shown?` or `Difficulty (1-10)`."""
    found = _FIELD.fullmatch(heading.partition("(")[0].strip(" ¿?:"))
    return found and found.lastgroup
