"""The words of a plan's table, in English and in the Spanish of the original. All are folded."""

from __future__ import annotations

import re

from boardrules.games.conect_go._decks._entry import STAKES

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
_SPANISH_STAKES = (
    "ninguno ninguna nada,carta,casilla,captura,intercambio intercambiar,dificultad,turno"
)
CHOICES: dict[str, dict[str, str]] = {
    "encounter": {
        "combat": "combat",
        "combate": "combat",
        "challenge": "challenge",
        "reto": "challenge",
    },
    # Rule 20 numbers the kinds from 1, which leaves 0 for none.
    "stake": {
        word: stake
        for kind, (stake, spanish) in enumerate(
            zip(STAKES, _SPANISH_STAKES.split(","), strict=True)
        )
        for word in (stake, str(kind), *spanish.split())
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
