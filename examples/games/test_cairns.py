"""Cairns keeps the laws, and its stacks grow as its rules say."""

import cairns

from boardrules import replay
from boardrules.protocols import Piece
from boardrules.testing import check_game

START = cairns.Rules().start()


def test_it_keeps_the_laws():
    check_game(cairns.Rules(), max_states=120, strict=True)


def test_a_stack_covers_only_one_that_is_no_higher_and_has_no_cap():
    state = replay(START, "stone-a1 stone-b1 a1-b1 stone-c1 stone-d4 cap-b2")
    stack_moves = [m for m in map(state.format_move, state.legal_moves()) if m.startswith("b1")]
    assert stack_moves == ["b1-c1"]
    assert state.play("stone-a4").why_illegal("c1-b1")


def test_a_stack_of_the_goals_height_wins_and_is_drawn_with_its_top_piece():
    state = replay(cairns.Rules(goal=3).start(), "cap-a1 stone-b1 a1-b1 stone-c1 b1-c1")
    assert (state.outcome.winner, state.outcome.scores, state.outcome.reason) == (
        0,
        (3, 0),
        "height",
    )
    assert state.picture().items == (Piece(cairns.BOARD.cell("c1"), 0, text="C", height=3),)


def test_a_player_who_cannot_move_loses():
    state = replay(cairns.Rules(stones=1).start(), "stone-a1 stone-a3 cap-c1 cap-c3")
    assert (state.outcome.winner, state.outcome.reason) == (1, "blocked")
