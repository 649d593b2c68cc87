"""A game with stacks, two kinds of piece, and pieces in hand."""

from typing import NamedTuple, Self, TypeAlias

import attrs

import boardrules
from boardrules import Outcome
from boardrules.authoring import Bag, Evolving, whole
from boardrules.protocols import Area, GameStatus, Picture, Piece, Token
from boardrules.topology import Point, Square, SquareGrid

NAMES = ("White", "Black")
BOARD = SquareGrid(4, 4)
MARKS = {"stone": "", "cap": "C"}

#: From a piece in hand, which is the `Point` of its kind, or from a stack, to a square.
Move: TypeAlias = tuple[Point | Square, Square]


class Stack(NamedTuple):
    """Only the top piece and the height matter."""

    square: Square
    owner: int
    kind: str
    height: int


@attrs.frozen
class Rules:
    """Cairns, a game for two on 4 by 4 squares.

    1. Each player has 7 stones and a cap. A stack belongs to the player whose piece is on top.
    2. In turn, put a piece on an empty square, or move a whole stack of yours onto the next stack
       in its row or column. That one must be no higher than yours, and have no cap on top.
    3. Whoever builds a stack of at least 6 wins. A player who cannot move loses.
    """

    stones: int = attrs.field(default=7, validator=whole(1, 15))
    goal: int = attrs.field(default=6, validator=whole(2, 16))
    players = 2

    def start(self) -> "State":
        hand = Bag({"stone": self.stones, "cap": 1})
        return State(self, stacks=frozenset(), hands=(hand, hand), player=0)


@attrs.frozen
class State(Evolving, boardrules.State[Move]):
    rules: Rules
    stacks: frozenset[Stack]
    hands: tuple[Bag[str], ...]
    player: int

    @property
    def highest(self) -> tuple[int, ...]:
        return tuple(
            max((s.height for s in self.stacks if s.owner == p), default=0) for p in (0, 1)
        )

    @property
    def to_move(self) -> int | None:
        return self.player if self.legal_moves() else None

    @property
    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        built = max(self.highest) >= self.rules.goal
        return Outcome(1 - self.player, self.highest, "height" if built else "blocked")

    def legal_moves(self) -> tuple[Move, ...]:
        if any(stack.height >= self.rules.goal for stack in self.stacks):
            return ()
        at = {stack.square: stack for stack in self.stacks}
        kinds = map(Point, self.hands[self.player].distinct)
        moves: list[Move] = [(kind, to) for kind in kinds for to in BOARD if to not in at]
        for own in (at[square] for square in BOARD if square in at):
            if own.owner == self.player:
                near = (at[square] for square in BOARD.neighbours(own.square) if square in at)
                lower = (s for s in near if s.height <= own.height and s.kind != "cap")
                moves += [(own.square, stack.square) for stack in lower]
        return tuple(moves)

    def after(self, move: Move) -> Self:
        (origin, target), hands = move, list(self.hands)
        joined = {stack for stack in self.stacks if stack.square in move}
        if isinstance(origin, Point):
            kind, hands[self.player] = origin.name, hands[self.player].without(origin.name)
        else:
            [kind] = (stack.kind for stack in joined if stack.square == origin)
        built = Stack(target, self.player, kind, sum(stack.height for stack in joined) or 1)
        stacks = self.stacks - joined | {built}
        return self.evolve(stacks=stacks, hands=tuple(hands), player=1 - self.player)

    def format_move(self, move: Move) -> str:
        return "-".join(at.name if isinstance(at, Point) else BOARD.name(at) for at in move)

    def move_cells(self, move: Move) -> Move:
        return move

    def game_status(self) -> GameStatus:
        if not (outcome := self.outcome):
            return GameStatus(prompt="Pick a piece in your hand, or a stack", scores=self.highest)
        ending = f"{NAMES[self.player]} cannot move"
        if outcome.reason == "height":
            ending = f"{NAMES[1 - self.player]} has a stack of {max(self.highest)}"
        return GameStatus(scores=self.highest, ending=ending)

    def picture(self) -> Picture:
        stacks = sorted(self.stacks, key=lambda stack: BOARD.name(stack.square))
        pieces = [Piece(s.square, s.owner, text=MARKS[s.kind], height=s.height) for s in stacks]
        areas = []
        for seat, hand in enumerate(self.hands):
            # Only the mover's pieces have names, so only those can be clicked.
            names = {kind: kind if seat == self.player else "" for kind in hand}
            held = [Token(MARKS[kind], player=seat, name=names[kind]) for kind in hand]
            areas.append(Area(NAMES[seat], held, player=seat, row=-1 if seat else 1))
        return Picture(BOARD, pieces, players=NAMES, areas=areas)
