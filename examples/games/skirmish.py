"""A skirmish on hexes, with terrain and sight. Each turn, one of your archers marches or shoots.

1. A march costs at most 3: a step into a wood costs 2, any other step 1. Rocks and archers block.
2. A shot needs a rival in sight, within 3. Woods and rocks hide what is behind them.
3. A shot hits 2 times in 3, or 1 time in 3 into a wood. Whoever hits the last rival wins.
"""

from fractions import Fraction
from typing import Literal, Self, TypeAlias

import attrs

import boardrules
from boardrules import CHANCE, Chance, Outcome
from boardrules.authoring import Evolving, check_chance, whole
from boardrules.protocols import GameStatus, Label, Line, Picture, PictureItem, Piece, Tile
from boardrules.topology import CellSet, Hex, HexGrid

FIELD = HexGrid.hexagon(4)
# Each half of the field is the other one, turned round.
WOODS = FIELD.cell_set("b2 c3 f2 f3") | FIELD.cell_set("b2 c3 f2 f3").rotated(3)
ROCKS = FIELD.cell_set("d4 a3") | FIELD.cell_set("d4 a3").rotated(3)
ARCHERS = FIELD.cell_set("c1 d1 e1")

#: An archer and its target: a free hex to march to, or a rival to shoot. Chance hits or misses.
Move: TypeAlias = tuple[Hex, Hex] | Literal["hit", "miss"]


def step_cost(origin: Hex, target: Hex) -> int:
    return 2 if target in WOODS else 1


@attrs.frozen
class Rules:
    march: int = attrs.field(default=3, validator=whole(2))
    bowshot: int = attrs.field(default=3, validator=whole(1))
    turn_limit: int = attrs.field(default=60, validator=whole(1))
    players = 2

    def start(self) -> "State":
        return State(self, (ARCHERS, ARCHERS.rotated(3)), turns=0, shot=None)


@attrs.frozen
class State(Evolving, boardrules.State[Move]):
    rules: Rules
    archers: tuple[CellSet[Hex], CellSet[Hex]]
    turns: int
    shot: tuple[Hex, Hex] | None

    @property
    def outcome(self) -> Outcome | None:
        scores = tuple(map(len, self.archers))
        if not all(scores):
            return Outcome(scores.index(max(scores)), scores, "last_archer")
        if self.turns == self.rules.turn_limit:
            return Outcome(None, scores, "turn_limit", truncated=True)
        return None

    @property
    def to_move(self) -> int | Chance | None:
        return None if self.outcome else CHANCE if self.shot else self.turns % 2

    def legal_moves(self) -> tuple[Move, ...]:
        if self.outcome or self.shot:
            return ("hit", "miss") if self.shot else ()
        own, rivals = self.archers[self.turns % 2], self.archers[1 - self.turns % 2]
        moves: list[Move] = []
        for archer in own:
            ends = FIELD.reach(
                archer, self.rules.march, blocked=ROCKS | own | rivals, cost=step_cost
            )
            seen = FIELD.visible(archer, blocked=ROCKS | WOODS, radius=self.rules.bowshot)
            moves += [(archer, target) for target in (*ends, *(seen & rivals)) if target != archer]
        return tuple(moves)

    def chance_outcomes(self) -> tuple[tuple[Move, Fraction], ...]:
        check_chance(self.to_move)
        hit = Fraction(1 if self.shot and self.shot[1] in WOODS else 2, 3)
        return ("hit", hit), ("miss", 1 - hit)

    def after(self, move: Move) -> Self:
        player, archers = self.turns % 2, list(self.archers)
        if isinstance(move, tuple):
            if move[1] in archers[1 - player]:
                return self.evolve(shot=move)
            archers[player] = archers[player].moved(*move)
        elif move == "hit" and self.shot:
            archers[1 - player] = archers[1 - player].without_cell(self.shot[1])
        return self.evolve(archers=tuple(archers), turns=self.turns + 1, shot=None)

    def format_move(self, move: Move) -> str:
        return move if isinstance(move, str) else "-".join(map(FIELD.name, move))

    def move_cells(self, move: Move) -> tuple[Hex, ...]:
        return () if isinstance(move, str) else move

    def game_status(self) -> GameStatus:
        archers = tuple(map(len, self.archers))
        if outcome := self.outcome:
            ending = (
                "the last archer of a side is hit" if outcome.winners else "the turns have run out"
            )
            return GameStatus(scores=archers, ending=ending)
        return GameStatus(prompt="" if self.shot else "March or shoot", scores=archers)

    def picture(self) -> Picture:
        items: list[PictureItem] = [Tile(cell, "dead", legend="rock") for cell in ROCKS]
        items += [Tile(cell, "owned", legend="wood") for cell in WOODS]
        items += [Label(cell, "", tooltip="A wood: slow, and gives cover") for cell in WOODS]
        items += [Piece(cell, player) for player in (0, 1) for cell in self.archers[player]]
        items += [Line(self.shot, self.turns % 2, arrow=True)] if self.shot else []
        return Picture(FIELD, items, players=("Blue", "Red"))
