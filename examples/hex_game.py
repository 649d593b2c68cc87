"""Hex, by Piet Hein and John Nash: Black joins south to north, and White joins west to east."""

from typing import Self

import attrs

import boardrules
from boardrules.protocols import Pick, Picture, Piece, Placements
from boardrules.topology import CellSet, Hex, HexGrid


@attrs.frozen
class Rules:
    size: int = attrs.field(default=11, validator=attrs.validators.ge(1))
    players = 2

    def start(self) -> "State":
        nothing = HexGrid.rhombus(self.size, self.size, top="pointy").cell_set()
        return State(self, stones=(nothing, nothing), to_move=0, outcome=None)

    def encoding(self) -> Placements["State", Hex]:
        return Placements(self.start().grid, State.planes)

    @classmethod
    def draw_variant(cls, pick: Pick) -> Self:
        return cls(size=pick("size", range(1, 12)))


@attrs.frozen
class State(boardrules.State[Hex]):
    rules: Rules
    stones: tuple[CellSet[Hex], CellSet[Hex]]
    to_move: int | None
    outcome: boardrules.Outcome | None

    @property
    def grid(self) -> HexGrid:
        grid = self.stones[0].grid
        assert isinstance(grid, HexGrid)
        return grid

    def legal_moves(self) -> tuple[Hex, ...]:
        return () if self.outcome else tuple(~(self.stones[0] | self.stones[1]))

    def after(self, move: Hex) -> Self:
        player = 0 if self.to_move == 0 else 1
        stone = self.grid.cell_set([move])
        own = self.stones[player] | stone
        stones = (own, self.stones[1]) if player == 0 else (self.stones[0], own)
        spanned = {cell.r if player == 0 else cell.q for cell in stone.flood(within=own)}
        if len(spanned) < self.rules.size:
            return attrs.evolve(self, stones=stones, to_move=1 - player)
        outcome = boardrules.Outcome(player, scores=(1 - player, player), reason="connected")
        return attrs.evolve(self, stones=stones, to_move=None, outcome=outcome)

    def format_move(self, move: Hex) -> str:
        return self.grid.name(move)

    def planes(self, player: int) -> dict[str, CellSet[Hex]]:
        return {"own": self.stones[player], "rival": self.stones[1 - player]}

    def picture(self) -> Picture:
        pieces = [Piece(cell, player) for player in (0, 1) for cell in self.stones[player]]
        goals = "Black joins south to north, and White west to east."
        return Picture(self.grid, pieces, players=("Black", "White"), footnote=goals)
