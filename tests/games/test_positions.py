"""Editing, resigning and repeating a position, and options of any size or integer type."""

import random

import attrs
import numpy as np
import pytest

from boardrules import FieldError, IllegalMove, Outcome, PositionError
from boardrules.bots import MCTS, Search
from boardrules.games import six, tortuga
from tests.support import random_game

SMALL = [
    six.Rules(width=6, height=6, cells_to_win=2),
    six.Match(six.Rules(width=4, height=4, line_length=4), games=2),
    tortuga.Rules(side=3, move_limit=9),
    tortuga.Rules(side=3, blocked="passes"),
]
DIAMOND = six.Rules().set_up(marks=["c2 b3 d3 c4", "k10"], coloured=["c3", ""], marks_left=1)


@pytest.mark.parametrize("rules", SMALL, ids=repr)
def test_either_player_may_resign_at_any_time_and_the_text_says_so(rules):
    for state in (state for seed in range(4) for state in random_game(rules, seed)):
        assert rules.parse_position(state.format_position()) == state
        if state.outcome is not None:
            with pytest.raises(IllegalMove, match="is over"):
                state.resign()
            continue
        assert (state.edit(), state.resign()) == (state, state.resign(state.to_move))
        for player in 0, 1:
            end = state.resign(player)
            assert (end.outcome.winner, end.outcome.reason) == (1 - player, "resignation")
            assert (end.to_move, end.legal_moves()) == (None, ())
            assert end.why_illegal("a1").details == {"reason": "resignation", "winner": 1 - player}
            assert rules.parse_position(end.format_position()) == end
            assert "resign" in str(end)
    with pytest.raises(FieldError, match="player must be"):
        rules.start().resign(2)


def test_a_resignation_is_scored_as_any_win():
    assert DIAMOND.resign().outcome == Outcome(1, (1, 6), "resignation")
    assert DIAMOND.resign(1).outcome == Outcome(0, (6, 0), "resignation")
    assert tortuga.Rules().start().resign(1).outcome == Outcome(0, (1, 0), "resignation")


def test_resigning_a_match_loses_it_whatever_the_standing():
    ahead = six.Match().start().edit(resigned=1).edit(resigned=0).edit(resigned=1)
    end = ahead.resign(0)
    assert (ahead.wins, end.wins, end.played, end.opener) == ((3, 0), (3, 1), 4, 1)
    assert end.outcome == Outcome(1, (18, 6), "resignation")
    assert end.game.outcome.winner == 0  # Entrant 1 opened it.
    with pytest.raises(IllegalMove, match="the match is over"):
        end.edit(to_move=0)


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        (six.Rules.tic_tac_toe(), "x=a1,a2,a3 resigned=x", "over already"),
        (tortuga.Rules(), "south=d7 north=a4 resigned=north", "over already"),
        (six.Match(), "played=7 turn=x", "does not fit a match of 6"),
        (six.Match(), "played=1 wins0=2 turn=x", "does not fit"),
        (six.Match(), "points0=-1 turn=x", "does not fit"),
        (six.Match(), "played=1 wins0=1 points0=362 turn=x", "does not fit"),
        (six.Match(games=1), "played=1 wins0=1 resigned=x", "leaves out the win"),
        (six.Match(), "played=1 wins0=1 conceded=0 resigned=o", "resigns the game on the board"),
        (six.Rules(overlines=False), "x=a1 line=a1 turn=o", "not in a winning line"),
        (six.Match(), "played=6 turn=x", "over exactly when"),
        (six.Match(), "resigned=x", "over exactly when"),
        (six.Match(), "played=1", "needs turn=x or turn=o"),
    ],
)
def test_an_impossible_ending_or_standing_is_refused(rules, text, reason):
    with pytest.raises(PositionError, match=reason):
        rules.parse_position(text)


def test_edit_changes_what_it_is_told_and_keeps_the_rest():
    edited = DIAMOND.edit(marks={1: "a1"})
    assert edited.format_position() == "x=c2,b3,d3,c4 o=a1 x-coloured=c3 turn=x left=1"
    assert edited == DIAMOND.edit(marks=[DIAMOND.marks(0), "a1"])
    assert [DIAMOND.edit(to_move=1, **left).marks_left for left in ({}, {"marks_left": None})] == [
        1,
        2,
    ]
    assert six.Rules(opening_marks=5).start().edit(to_move=1).marks_left == 2
    limited = tortuga.Rules(move_limit=9).start().play("d2-d3")
    edited = limited.edit(turtles={0: "d1"}, overturned="d4")
    assert (edited.turtles(1), edited.to_move, edited.moves_left) == (limited.turtles(1), 1, 8)


def test_edit_checks_as_set_up_does():
    start = tortuga.Rules().start()
    for state, changes, reason in [
        (DIAMOND, {"coloured": {0: ""}}, "encloses c3"),
        (DIAMOND, {"marks": {2: "a1"}}, "two sets of cells"),
        (DIAMOND, {"marks_left": 3}, "marks_left must be"),
        (start, {"overturned": "d1"}, "d1 holds two turtles"),
        (start, {"turtles": {"south": "d1"}}, "two sets of cells"),
    ]:
        with pytest.raises(PositionError, match=reason):
            state.edit(**changes)
    with pytest.raises(TypeError, match="turtle"):
        start.edit(turtle="d1")


def test_edit_ends_a_game_or_takes_an_ending_back():
    won = six.Rules.tic_tac_toe().start().edit(marks={0: "a1 a2 a3"})
    assert (won.outcome.winner, won.edit(marks={0: "a1 a2"}).to_move) == (0, 1)
    home = tortuga.Rules().set_up(turtles=["d6", "a4"]).play("d6-d7")
    assert (home.edit(), home.edit(turtles={0: "d5"}).to_move) == (home, 1)
    for state in DIAMOND.edit(marks_left=2), tortuga.Rules().start():
        assert state.resign().edit() == state.resign()
        assert state.resign().edit(resigned=None) == state


def test_a_position_is_the_same_without_its_counters_and_a_pass_repeats_nothing():
    start = tortuga.Rules(move_limit=9).start()
    assert start.position_key() == start.edit(moves_left=3).position_key()
    assert start.position_key() != start.edit(to_move=1).position_key()
    blocked = tortuga.Rules(blocked="passes").set_up(turtles=["c6", "d7 g4"])
    assert (blocked.position_key() is None, blocked.play("pass").position_key()) == (False, None)
    assert DIAMOND.position_key() != DIAMOND.edit(marks_left=2).position_key()
    match = six.Match().start()
    assert match.position_key() != match.edit(resigned=0).position_key()


HUGE = 10**400
FIELDS = "opening_marks", "marks_per_turn", "line_length", "cells_to_win", "win_points"
NINE = six.Rules(width=9, height=9)


@pytest.mark.parametrize(
    "rules",
    [
        *(attrs.evolve(NINE, **{field: HUGE}) for field in FIELDS),
        attrs.evolve(NINE, overlines=False, **dict.fromkeys(FIELDS, HUGE)),
        six.Match(attrs.evolve(NINE, **dict.fromkeys(FIELDS, HUGE)), games=2),
        tortuga.Rules(move_limit=HUGE),
    ],
    ids=lambda rules: repr(rules).replace(str(HUGE), "HUGE"),
)
def test_the_tools_take_options_of_any_size(rules):
    rng, encoding = random.Random(0), rules.encoding()
    for state in [*random_game(rules, 0)][:-1:29]:
        assert 0 < state.evaluate()[0] < 1
        for bot in Search(1, width=3), MCTS(3):
            assert bot(state, rng) in state.legal_moves()
        planes = encoding.planes(state, 0, ()).values()
        assert all(0 <= plane <= 1 for plane in planes if isinstance(plane, float))


def test_numpy_integers_are_taken_and_kept_as_plain_ones():
    one, nine = np.int64(1), np.uint8(9)
    marks = six.Rules(width=nine).set_up(marks=["a1", ""], to_move=one, marks_left=one)
    turtles = tortuga.Rules(move_limit=nine).start().edit(to_move=one, moves_left=one)
    match = six.Match(games=nine).start().resign(one)
    numbers = [marks.rules.width, marks.to_move, marks.marks_left, turtles.to_move]
    numbers += [turtles.moves_left, match.rules.games, match.outcome.winner]
    numbers += [state.edit(resigned=one).outcome.winner for state in (marks, turtles)]
    assert {type(number) for number in numbers} == {int}
    assert (marks.marks(one), turtles.turtles(one)) == (marks.marks(1), turtles.turtles(1))
