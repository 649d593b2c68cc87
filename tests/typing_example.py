"""User code for `mypy --strict`. Each `type: ignore` marks a mistake that it must catch."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar, assert_never, assert_type

import attrs

import boardrules
from boardrules import CHANCE, Outcome, Violation, replay
from boardrules.bots import MCTS, Bot, Random, Search
from boardrules.games import conect_go, six, tortuga
from boardrules.protocols import Label, Line, Picture, Piece, Tile
from boardrules.topology import CellSet, Hex, HexGrid, Square, SquareGrid

Move = TypeVar("Move")


def any_move(rules: boardrules.Rules[Move], rng: random.Random) -> Move | None:
    state = rules.start()
    mover = state.to_move
    if mover is None:
        return None
    if mover is CHANCE:
        assert_type(state.chance_outcomes()[0][1], Fraction)
        return state.sample_chance(rng)
    assert_type(mover, int)
    return state.view(mover).legal_moves()[0]


def a_game_keeps_its_own_types(rng: random.Random) -> None:
    marks = replay(six.Rules.gomoku().start(), "a1").play("b2").play(Square(2, 2)).view(0)
    assert_type(marks, six.State)
    assert_type(marks.rules, six.Rules)
    assert_type(marks.grid, SquareGrid)
    assert_type(marks.legal_moves(), Sequence[Square])
    assert_type(marks.marks(0).grow() & marks.coloured(1), CellSet[Square])
    assert_type(marks.outcome, Outcome | None)
    assert_type(marks.why_illegal("a1"), Violation | None)
    assert_type(six.Match().start().play("a1"), six.MatchState)

    turtles = attrs.evolve(tortuga.Rules(layout=["d1"]), side=5).start()
    assert_type(turtles.play(turtles.parse_move("d2-d3")), tortuga.State)
    assert_type(turtles.grid, HexGrid)
    assert_type(turtles.turtles(0), CellSet[Hex])

    cards = conect_go.Rules(players=3).start()
    assert_type(cards.play(cards.sample_chance(rng)), conect_go.State)

    assert_type(any_move(six.Rules(), rng), Square | None)
    assert_type(any_move(tortuga.Rules(), rng), tortuga.Move | None)
    assert_type(any_move(conect_go.Rules(), rng), conect_go.Move | None)


def a_move_is_a_closed_union(move: tortuga.Move) -> Hex | None:
    match move:
        case tortuga.Step() | tortuga.Chain():
            return move.target
        case tortuga.Pass():
            return None
        case _:
            assert_never(move)


def mistakes(state: six.State) -> None:
    state.play(tortuga.Pass())  # type: ignore[arg-type]
    state.after("a1")  # type: ignore[arg-type]
    state.marks_left = 2  # type: ignore[misc]
    state.grid.neighbours(Hex(0, 0))  # type: ignore[arg-type]
    six.Rules(fill="some")  # type: ignore[arg-type]
    tortuga.Rules(4)  # type: ignore[call-arg]


@attrs.frozen
class Countdown:
    """A stranger's game, with the five members only."""

    players: int = 1

    def start(self) -> "Count":
        return Count(self, 3)


@attrs.frozen
class Count(boardrules.State[int]):
    rules: Countdown
    left: int

    @property
    def to_move(self) -> int | None:
        return 0 if self.left else None

    @property
    def outcome(self) -> Outcome | None:
        return None if self.left else Outcome(0, [1], "zero")

    def legal_moves(self) -> range:
        return range(1, self.left + 1)

    def after(self, move: int) -> "Count":
        return Count(self.rules, self.left - move)


assert_type(Countdown().start().play("1"), Count)
assert_type(any_move(Countdown(), random.Random(0)), int | None)


def first_step(state: tortuga.State, rng: random.Random) -> tortuga.Move:
    return state.legal_moves()[len(state.turtles(0)) % 2]


bots: list[Bot[tortuga.State, tortuga.Move]] = [Random(), MCTS(9), Search(1), first_step]
assert_type(bots[0](tortuga.Rules().start(), random.Random(0)), tortuga.Move)
not_for_six: Bot[six.State, Square] = first_step  # type: ignore[assignment]


def any_state_has_real_types(state: boardrules.State[int]) -> None:
    assert_type(state.rules, boardrules.Rules[int])
    assert_type(state.to_move, int | boardrules.Chance | None)
    assert_type(state.outcome, Outcome | None)


def a_picture_takes_any_board_and_any_mix_of_items(stones: CellSet[Hex]) -> list[str]:
    items = [Piece(Hex(0, 0), 0), Tile(Hex(0, 0), "home", 0)]
    items += [Label(cell, "!") for cell in stones]
    picture = Picture(stones.grid, items, players=["Ann", "Bo"])
    picture = attrs.evolve(picture, items=[*picture.items, Line(stones)], caption="Won")
    return [picture.name(item.cell) for item in picture.items if isinstance(item, Piece)]
