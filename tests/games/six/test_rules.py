"""The engine against the rules as they are worded, and against OpenSpiel."""

import random
from itertools import count

import pyspiel
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError, Outcome, perft, replay
from boardrules.games import six
from boardrules.topology import Square
from tests.support import random_game

SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def pairs(cells):
    return {(cell.x, cell.y) for cell in cells}


def by_the_book(rules, player, mark, marks, coloured):
    """Rules 5 to 11 with plain sets, once the mark is down. Returns how the player won, if so."""
    wall = marks[player]

    def beyond(dx, dy):
        return next(
            n for n in count() if (mark[0] + (n + 1) * dx, mark[1] + (n + 1) * dy) not in wall
        )

    for dx, dy in SIDES[:2] + CORNERS[:2]:
        length = 1 + beyond(dx, dy) + beyond(-dx, -dy)
        if length == rules.line_length or (rules.overlines and length > rules.line_length):
            return "line"
    steps = SIDES if rules.diagonal_links else SIDES + CORNERS
    board = {(x, y) for x in range(rules.width) for y in range(rules.height)}

    def escapes(cell):
        seen, pending = {cell}, [cell]
        while pending:
            x, y = pending.pop()
            onward = {(x + dx, y + dy) for dx, dy in steps} - wall - seen
            if onward - board:
                return True
            seen |= onward
            pending += onward
        return False

    spared = {"all": set(), "not_own": wall, "empty": marks[0] | marks[1], "none": board}[
        rules.fill
    ]
    inside = {cell for cell in board - spared - coloured[0] - coloured[1] if not escapes(cell)}
    coloured[player] |= inside
    marks[0], marks[1] = marks[0] - inside, marks[1] - inside
    return "cells" if len(coloured[player]) >= rules.cells_to_win else None


@pytest.mark.parametrize("diagonal_links", [True, False])
@pytest.mark.parametrize("fill", ["all", "not_own", "empty", "none"])
@given(
    width=st.integers(1, 7),
    height=st.integers(1, 7),
    opening=st.sampled_from([1, 12, 30]),  # A long opening builds many polygons.
    line=st.sampled_from([9, 9, 9, 6, 5, 4, 3, 2, 1]),
    cells=st.sampled_from([40, 40, 6, 2]),
    overlines=st.booleans(),
    seed=st.integers(0, 10**6),
)
def test_each_mark_does_what_the_rules_say(
    fill, diagonal_links, width, height, opening, line, cells, overlines, seed
):
    rules = six.Rules(
        width=width, height=height, opening_marks=opening, line_length=line,
        cells_to_win=cells, overlines=overlines, fill=fill, diagonal_links=diagonal_links,
    )  # fmt: skip
    rng, state = random.Random(seed), rules.start()
    marks, coloured = [set(), set()], [set(), set()]
    while state.outcome is None:
        player, move = state.to_move, rng.choice(state.legal_moves())
        state = state.play(move)
        marks[player].add((move.x, move.y))
        reason = by_the_book(rules, player, (move.x, move.y), marks, coloured)
        free = pairs(state.grid).difference(*marks, *coloured)
        assert [pairs(state.marks(player)) for player in (0, 1)] == marks
        assert [pairs(state.coloured(player)) for player in (0, 1)] == coloured
        assert (state.outcome and state.outcome.reason) == (
            reason or (None if free else "full_board")
        )
        assert pairs(state.legal_moves()) == (set() if reason else free)
        assert rules.parse_position(state.format_position()) == state == state.edit()


@pytest.mark.parametrize("diagonal_links", [True, False])
@pytest.mark.parametrize("fill", ["all", "not_own", "empty"])
def test_the_colouring_after_a_mark_is_that_of_the_whole_board(fill, diagonal_links):
    """Long turns on a larger board make nested polygons and winding walls."""
    rules = six.Rules(
        width=14, height=11, opening_marks=40, marks_per_turn=25, line_length=20,
        cells_to_win=999, fill=fill, diagonal_links=diagonal_links,
    )  # fmt: skip
    polygons, colourings = rules.start()._board.polygons, 0
    for seed in range(30):
        rng, after = random.Random(seed), rules.start()
        while (before := after).outcome is None:
            after = before.after(move := rng.choice(before.legal_moves()))
            marks = list(before._marks)
            marks[before.to_move] |= before.grid.cell_set([move]).bits
            expected = polygons.to_colour(before.to_move, marks, before._coloured)
            assert sum(after._coloured) - sum(before._coloured) == expected
            colourings += expected != 0
    assert colourings > 5


@pytest.mark.parametrize(
    ("rules", "name"),
    [(six.Rules.gomoku(), "gomoku(size=15,connect=5)"), (six.Rules.tic_tac_toe(), "tic_tac_toe")],
)
def test_a_preset_agrees_with_openspiel_move_by_move(rules, name):
    game, rng = pyspiel.load_game(name), random.Random(1)
    for _ in range(40):
        ours, theirs = rules.start(), game.new_initial_state()
        while not theirs.is_terminal():
            assert ours.to_move == theirs.current_player()
            assert [
                cell.y * rules.width + cell.x for cell in ours.legal_moves()
            ] == theirs.legal_actions()
            action = rng.choice(theirs.legal_actions())
            ours, theirs = (
                ours.play(Square(*divmod(action, rules.width)[::-1])),
                theirs.child(action),
            )
        assert [2 * share - 1 for share in ours.outcome.shares] == theirs.returns()


def test_connect6_is_the_default_game_without_colouring():
    assert six.Rules.connect6() == six.Rules(fill="none")


def test_a_win_on_the_last_cell_is_a_win():
    end = replay(six.Rules.tic_tac_toe().start(), "a1 b1 c1 a2 b2 c2 b3 a3 c3")
    assert end.outcome == Outcome(0, (6, 0), "line")


def test_rows_and_columns_are_not_mixed_up():
    wide, tall = six.Rules(width=7, height=2), six.Rules(width=2, height=7)
    assert (wide.start().why_illegal("g2"), tall.start().why_illegal("b7")) == (None, None)
    assert wide.start().why_illegal("b7").code == "off_board"
    assert perft(wide.start(), 3) == perft(tall.start(), 3)
    for seed in range(50):
        *_, end = random_game(wide, seed)
        flipped = [[Square(cell.y, cell.x) for cell in end.marks(player)] for player in (0, 1)]
        assert tall.set_up(marks=flipped).outcome == end.outcome


def test_the_winning_lines_are_given_whole():
    state = six.Rules(line_length=3).set_up(marks=["a3 b3 d3 e3 c1 c2", "k1"])
    assert state.winning_lines() == ()
    lines = state.play("c3").winning_lines()
    assert lines == (state.grid.cell_set("a3 b3 c3 d3 e3"), state.grid.cell_set("c1 c2 c3"))


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("width", 0, "a whole number from 1 to 100"),
        ("height", 101, "a whole number from 1 to 100"),
        ("width", True, "a whole number from 1 to 100"),
        ("opening_marks", 0, "a whole number of at least 1"),
        ("marks_per_turn", 0, "a whole number of at least 1"),
        ("line_length", "6", "a whole number of at least 1"),
        ("cells_to_win", 6.0, "a whole number of at least 1"),
        ("win_points", -1, "a whole number of at least 0"),
        ("fill", "ALL", "'all', 'not_own', 'empty' or 'none'"),
        ("diagonal_links", 1, "True or False"),
        ("overlines", 0, "True or False"),
    ],
)
def test_bad_rules_give_the_field_the_expectation_and_the_value(field, value, expected):
    with pytest.raises(FieldError) as caught:
        six.Rules(**{field: value})
    assert str(caught.value) == f"{field} must be {expected}, got {value!r}"
