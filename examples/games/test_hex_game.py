"""Hex keeps the laws of the protocol, and the theorems that are known about it."""

import random

import hex_game
from hypothesis import given

from boardrules import perft, replay
from boardrules.testing import check_game, shortest_game, states, variants


def hex_is_never_drawn(state):
    """The kit sees to the rest: a full board with no outcome would break a law."""
    return state.outcome is None or state.outcome.winner is not None


def a_move_adds_one_stone(before, move, after):
    mover, rival = before.to_move, 1 - before.to_move
    assert after.stones[mover] - before.stones[mover] == {move}
    assert after.stones[rival] == before.stones[rival]


def test_hex_keeps_the_laws_at_every_size():
    check_game(
        variants(hex_game.Rules),
        invariants=[hex_is_never_drawn],
        step_invariants=[a_move_adds_one_stone],
        max_moves=11 * 11,
        max_states=400,
        strict=True,
    )


@given(states(variants(hex_game.Rules)))
def test_a_player_has_won_exactly_when_a_path_joins_their_edges(state):
    grid = state.grid
    for player, across in enumerate([lambda cell: cell.r, lambda cell: cell.q]):
        own = state.stones[player]
        starts = [cell for cell in own if across(cell) == 0]
        goals = [cell for cell in own if across(cell) == state.rules.size - 1]
        joined = any(grid.path(start, goal, blocked=~own) for start in starts for goal in goals)
        assert joined == (state.outcome is not None and state.outcome.winner == player)


def test_the_quickest_win_is_a_straight_line():
    rules = hex_game.Rules(size=3)
    answer = shortest_game(rules, lambda state: state.outcome)
    assert (len(answer), answer.proven) == (5, True)
    assert replay(rules.start(), answer).outcome.winner == 0


def test_half_the_games_on_four_cells_end_on_the_third_move():
    assert [perft(hex_game.Rules(size=2).start(), depth) for depth in (3, 4)] == [24, 12]


def test_a_dealt_playout_has_the_odds_of_random_play():
    def black_wins(state):
        if state.outcome:
            return state.outcome.winner == 0
        moves = state.legal_moves()
        return sum(black_wins(state.after(move)) for move in moves) / len(moves)

    rng = random.Random(0)
    for moves in "a1 b2", "a1 b2 c3":
        state = replay(hex_game.Rules(size=3).start(), moves)
        wins = sum(state.playout(rng, 9).winner == 0 for _ in range(4000))
        assert abs(wins / 4000 - black_wins(state)) < 0.03  # Four standard errors.
        assert state.playout(rng, 5) is None
