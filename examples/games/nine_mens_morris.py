"""Nine Men's Morris, on a graph. Place nine men, then slide them along the lines.

Three in a line are a mill, which takes a rival's man: not from a mill, unless all are in mills.
A player with three men may fly to any free point. One with two men, or with no move, has lost.
"""

from itertools import pairwise
from typing import Self, TypeAlias

import attrs

import boardrules
from boardrules import Outcome
from boardrules.authoring import Evolving, flag, whole
from boardrules.protocols import GameStatus, Picture, Piece
from boardrules.topology import CellSet, Graph, Point

NAMES = "White", "Black"
ROWS = "a1 d1 g1, b2 d2 f2, c3 d3 e3, a4 b4 c4, e4 f4 g4, c5 d5 e5, b6 d6 f6, a7 d7 g7"
COLUMNS = "a1 a4 a7, b2 b4 b6, c3 c4 c5, d1 d2 d3, d5 d6 d7, e3 e4 e5, f2 f4 f6, g1 g4 g7"
LINES = [line.split() for line in f"{ROWS},{COLUMNS}".split(",")]
BOARD = Graph(
    [link for line in LINES for link in pairwise(line)],
    places={name: (ord(name[0]), int(name[1])) for line in LINES for name in line},
)
MILLS = [BOARD.cell_set(line) for line in LINES]

#: One point, to place a man or to take one, or two points to move one.
Move: TypeAlias = tuple[Point, ...]


@attrs.frozen
class Rules:
    flying: bool = attrs.field(default=True, validator=flag)
    turn_limit: int = attrs.field(default=200, validator=whole(1))
    players = 2

    def start(self) -> "State":
        return State(self, (BOARD.cell_set(), BOARD.cell_set()), 0, False, 0, None)


@attrs.frozen
class State(Evolving, boardrules.State[Move]):
    rules: Rules
    men: tuple[CellSet[Point], CellSet[Point]]
    turns: int
    taking: bool
    to_move: int | None
    outcome: Outcome | None

    def in_hand(self, player: int) -> int:
        return max(0, 9 - (self.turns + self.taking + 1 - player) // 2)

    def in_mills(self, player: int) -> CellSet[Point]:
        return BOARD.cell_set(point for mill in MILLS if mill <= self.men[player] for point in mill)

    def legal_moves(self) -> tuple[Move, ...]:
        if (player := self.to_move) is None:
            return ()
        own, rival = self.men[player], self.men[1 - player]
        free = ~(own | rival)
        if self.taking:
            return tuple((point,) for point in (rival - self.in_mills(1 - player)) or rival)
        if self.in_hand(player):
            return tuple((point,) for point in free)
        flies = self.rules.flying and len(own) == 3
        return tuple(
            (a, b) for a in own for b in (free if flies else BOARD.neighbours(a)) if b in free
        )

    def after(self, move: Move) -> Self:
        player, men = self.to_move or 0, list(self.men)
        if self.taking:
            men[1 - player] = men[1 - player].without_cell(move[0])
        else:
            men[player] = men[player].moved(move[0], move[-1])
        state = self.evolve(men=tuple(men), taking=False)
        if not self.taking and move[-1] in state.in_mills(player):
            return state.evolve(taking=True)
        state = state.evolve(turns=self.turns + 1, to_move=1 - player)
        if len(men[1 - player]) + state.in_hand(1 - player) < 3:
            outcome = Outcome(player, (1 - player, player), "two_men")
        elif not state.legal_moves():
            outcome = Outcome(player, (1 - player, player), "blocked")
        elif state.turns == self.rules.turn_limit:
            outcome = Outcome(None, (0, 0), "turn_limit", truncated=True)
        else:
            return state
        return state.evolve(to_move=None, outcome=outcome)

    def format_move(self, move: Move) -> str:
        return "-".join(map(BOARD.name, move))

    def move_cells(self, move: Move) -> Move:
        return move

    def game_status(self) -> GameStatus:
        if self.outcome:
            loser = NAMES[self.outcome.winner == 0]
            endings = {"two_men": f"{loser} has two men", "blocked": f"{loser} cannot move"}
            return GameStatus(ending=endings.get(self.outcome.reason, "the turns have run out"))
        prompt = "Place a man" if self.in_hand(self.to_move or 0) else "Move a man"
        return GameStatus(prompt="Take a rival's man" if self.taking else prompt)

    def picture(self) -> Picture:
        pieces = [Piece(point, player) for player in (0, 1) for point in self.men[player]]
        caption = f"{NAMES[self.to_move or 0]} takes a man" if self.taking else ""
        hands = f"In hand: White {self.in_hand(0)}, Black {self.in_hand(1)}"
        return Picture(BOARD, pieces, players=NAMES, caption=caption, footnote=hands)
