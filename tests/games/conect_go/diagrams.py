"""Positions drawn as diagrams, under rules that leave little to chance.

A diagram shows the field with its base rows. `B`, `R`, `G` and `Y` are cells with a card, and in
lower case without. `.` is empty and `x` dead, or with a card `o` and `X`. `_` is vacant. A `+`
after a sign says that the cell is known to forbid diagonals.
"""

import attrs

from boardrules.games.conect_go import Card, Conditions, Deck, Plan, PlanEntry, PlanTable, Rules
from boardrules.topology import Square

DECK = Deck(
    ["power", "body", "agility"],
    [Card("Ant", [1, 1, 1]), Card("Man", [5, 5, 5]), Card("Ogre", [10, 10, 10])],
)
# Unless the plan says otherwise, a cell is a challenge that a Man wins against a Man 5 times in 12.
TABLE = PlanTable(
    diagonal=1,
    shown=0,
    combat=0,
    attribute_weights=[1, 0, 0],
    difficulty_weights=[0, 0, 0, 0, 0, 0, 1, 0, 0, 0],
    stake=0,
)
OPEN = """
      _ _ _
    R . . . _
    _ . . . _
    _ . . . _
      _ B _
"""
_SET_UP = ("to_move", "turns_played", "passed", "missing_turn", "handicaps")


def position(diagram=OPEN, *, cards=None, plan=None, **options):
    """Set a diagram up. Cards are Men unless `cards` says otherwise; `plan` maps cells to dicts."""
    rows = [line.split() for line in diagram.strip().splitlines()][::-1]
    size = len(rows) - 2
    signs = {
        Square(x, y): sign
        for y, row in enumerate(rows, -1)
        for x, sign in enumerate(row, -1 if 0 <= y < size else 0)
    }
    entries = [PlanEntry(cell, **entry) for cell, entry in (plan or {}).items()]
    turn = {name: options.pop(name) for name in _SET_UP if name in options}
    rules = attrs.evolve(Rules(size=size, deck=DECK, plan_table=TABLE), **options)
    grid = rules.start().grid
    closed = [grid.name(cell) for cell, sign in signs.items() if sign.endswith("+")]
    entries += [PlanEntry(cell, diagonal=False) for cell in closed if cell not in (plan or {})]
    held = {grid.name(cell): "Man" for cell, sign in signs.items() if sign[0] in "BRGYXo"}
    return attrs.evolve(rules, plan=Plan(entries)).set_up(
        owned=[
            [cell for cell, sign in signs.items() if sign[0].upper() == initial]
            for initial in "BRGY"[: rules.players]
        ],
        dead=[cell for cell, sign in signs.items() if sign[0] in "xX"],
        cards=held | (cards or {}),
        conditions=dict.fromkeys(closed, Conditions(diagonal=False)),
        **turn,
    )


def moves(state):
    return {state.format_move(move) for move in state.legal_moves()}


def odds(state):
    return {state.format_move(move): share for move, share in state.chance_outcomes()}


def names(cells):
    return " ".join(sorted(map(cells.grid.name, cells)))


def refusal(state, move):
    """Return a refusal's code and the number of its rule."""
    violation = state.why_illegal(move)
    game, number = violation.rule.split(".")
    assert game == "conect_go"
    return violation.code, int(number)
