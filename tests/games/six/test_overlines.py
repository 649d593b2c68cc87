"""`overlines=False`: only a line of exactly `line_length` wins."""

import attrs
import pytest

from boardrules import PositionError
from boardrules.games import six

STANDARD = attrs.evolve(six.Rules.gomoku(), overlines=False)
FAR = "a15 c15 e15 g15"
FOURS = six.Rules(width=9, height=9, line_length=4, overlines=False)


def test_a_longer_line_does_not_win():
    state = STANDARD.set_up(marks=["a1 b1 c1 e1 f1", FAR])
    assert (state.play("d1").outcome, state.play("d1").winning_lines()) == (None, ())
    assert six.Rules.gomoku().set_up(marks=["a1 b1 c1 e1 f1", FAR]).play("d1").outcome.winner == 0


def test_a_long_line_one_way_and_an_exact_one_another_way_wins_by_the_exact_one():
    end = STANDARD.set_up(marks=["a1 b1 c1 e1 f1 d2 d3 d4 d5", FAR]).play("d1")
    assert end.winning_lines() == (end.grid.cell_set("d1 d2 d3 d4 d5"),)
    assert STANDARD.parse_position(end.format_position()) == end


def test_a_longer_line_does_not_stop_the_colouring():
    state = FOURS.set_up(marks=["a4 b4 d4 e4 b3 d3 c2", "i9"]).play("c4")
    assert (state.outcome, state.coloured(0)) == (None, state.grid.cell_set("c3"))


def cut_to_four():
    """x's diagonal of five ends on e5, in a diamond that o then closes."""
    return FOURS.set_up(marks=["a1 b2 c3 d4 e5", "e4 d5 f5"], to_move=1, marks_left=1).play("e6")


def test_a_line_that_colouring_makes_exact_does_not_win_then_or_later():
    state = cut_to_four()
    assert (state.marks(0), state.outcome) == (state.grid.cell_set("a1 b2 c3 d4"), None)
    assert state.play("b3").outcome is None
    assert FOURS.parse_position(state.format_position()) == state == state.edit()
    assert state.evaluate()[0] < 0.98


def test_the_same_line_wins_if_a_mark_makes_it_and_the_text_says_so():
    end = cut_to_four().edit(marks={0: "b2 c3 d4"}).play("a1")
    assert end.outcome.winner == 0
    assert end.format_position().endswith("line=a1,b2,c3,d4")
    assert FOURS.parse_position(end.format_position()) == end == end.edit()
    assert end == cut_to_four().edit(line="a1 b2 c3 d4")


def test_a_line_that_was_cut_is_not_among_the_winning_ones():
    end = cut_to_four().edit(marks={0: "a1 b2 c3 d4 h1 h2 h3"}).play("h4")
    assert end.winning_lines() == (end.grid.cell_set("h1 h2 h3 h4"),)
    assert FOURS.parse_position(end.format_position()) == end


def test_a_cut_line_that_lies_across_the_winning_ones_reads_back():
    rules = attrs.evolve(FOURS, line_length=3)
    end = rules.set_up(marks=["d6 e6 f6 c7 e7 g7", "b6 c5"], coloured=["c6", ""]).play("e5")
    assert set(end.winning_lines()) == set(
        map(end.grid.cell_set, ["e5 e6 e7", "e5 d6 c7", "e5 f6 g7"])
    )
    assert rules.parse_position(end.format_position()) == end == end.edit()


def test_set_up_takes_a_longer_line_and_refuses_two_separate_exact_ones():
    assert STANDARD.set_up(marks=["a1 b1 c1 d1 e1 f1", FAR]).outcome is None
    with pytest.raises(PositionError, match="no one mark completes all the lines"):
        STANDARD.set_up(marks=["a1 b1 c1 d1 e1 a3 b3 c3 d3 e3", FAR])


def test_the_bots_neither_go_for_a_longer_line_nor_fear_one():
    for mover in 0, 1:
        free, exact = (
            rules.set_up(marks=["c8 d8 e8 g8 h8", "b8 i8 m3 m4 m5"], to_move=mover)
            for rules in (six.Rules.gomoku(), STANDARD)
        )
        assert free.format_move(free.ordered_moves()[0]) == "f8"
        assert exact.format_move(exact.ordered_moves()[0]) != "f8"
        assert exact.evaluate()[0] < min(free.evaluate()[0], 0.9)
