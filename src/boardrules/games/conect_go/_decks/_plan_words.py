"""The words of a plan's table, in English and in the Spanish of the original. All are folded."""

from __future__ import annotations

import re

_PRIZE = "(premios?|castigos?)"
_MAY = "(se )?((poder|puede) )?"
HEADINGS = {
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
SPANISH_HEADINGS = (
    *("casilla", "carta", "mostrar", "enfrentamiento", "atributo", "dificultad", "premio"),
    *("puntos", "disputable", "a distancia", "notas"),
)
#: The other words for each choice, the usual one first. Rule 20 numbers the stakes from 1.
CHOICES = {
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
