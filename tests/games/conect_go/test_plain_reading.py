"""The engine agrees with a plain reading of the rules, move for move, over its variants."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import CHANCE
from boardrules.games.conect_go import Plan, PlanEntry, Relocate, Rules
from boardrules.games.conect_go._territory import in_range_of, reached
from boardrules.topology.bits import indices
from tests.games.conect_go import plain, samples


def options(state):
    if state.to_move is CHANCE:
        listed = [(state.format_move(move), odds) for move, odds in state.chance_outcomes()]
    else:
        listed = [(state.format_move(move), None) for move in state.legal_moves()]
    assert len(dict(listed)) == len(listed) == len(state.legal_moves())
    return dict(listed)


def assert_same_board(state, game):
    def pairs(cells):
        return {(cell.x, cell.y) for cell in cells}

    for player in game.seats:
        assert pairs(state.owned(player)) == game.cells_of(player)
        assert pairs(state.exits(player)) == game.could_attack(player) & game.empty()
    assert pairs(state.dead()) == game.dead
    assert {(c.x, c.y): state.card(c) for c in state.grid if state.card(c)} == game.cards
    assert (state.scores(), state.turns_played) == (game.scores(), game.turns)
    assert (list(state.handicaps), set(state.passed)) == (game.handicaps, game.passed)


def assert_agrees(steps):
    (_, state), *rest = steps
    game = plain.Game(state.rules)
    playing = game.play()
    asked = next(playing)
    for move, after in rest:
        assert (state.to_move, options(state)) == asked
        if state.phase == "turn" and state.turns_played % 3 == 0:
            assert_same_board(state, game)
        try:
            asked = playing.send(state.format_move(move))
        except StopIteration as end:
            asked = end.value
        state = after
    if state.outcome is None:
        assert (state.to_move, options(state)) == asked
    else:
        assert_same_board(state, game)
        top = [seat for seat, score in enumerate(game.scores()) if score == max(game.scores())]
        assert (state.outcome.reason, state.outcome.scores) == (asked, game.scores())
        assert [seat for seat, share in enumerate(state.outcome.shares) if share] == top


@pytest.mark.parametrize("part", range(4))
def test_the_engine_plays_as_the_plain_reading_does(part):
    for steps in samples.games()[part::4]:
        assert_agrees(steps)


def test_those_games_meet_every_phase_and_ending_and_the_rare_rules():
    steps = [step for game in samples.games() for step in game]
    ends = [state for _, state in steps if state.outcome]
    assert len({state.phase for _, state in steps}) == 14
    assert {s.outcome.reason for s in ends} == {"no_targets", "surrounded", "passes", "turn_limit"}
    assert any(isinstance(move, Relocate) for move, _ in steps)
    assert any(state.counted(0) - state.owned(0) for state in ends)
    assert any(state.phase == "turn_up" and state.picked_cell for _, state in steps)


BOARD = Rules(size=4, plan=Plan([PlanEntry("b3", remote=True)])).start()._board
SETS = st.integers(0, BOARD.layout.all)


@given(SETS, SETS, SETS)
def test_the_quick_form_of_rule_10_agrees_with_the_plain_one(cards, cells, closed):
    layout = BOARD.layout
    cards, cells = cards & layout.all, cells & layout.field
    near, remote = reached(BOARD, cards, cells, closed)
    quick = [(origin, target) for origin in indices(cards) for target in indices(remote)]
    for table, targets in zip(layout.attacks, near, strict=True):
        quick += [(layout.index[table[target].origin], target) for target in indices(targets)]
    assert sorted(quick) == sorted(
        (origin, target)
        for target in indices(cells)
        for origin in indices(cards & in_range_of(BOARD, 1 << target, closed))
    )
