import itertools
import math
import random
from fractions import Fraction

import attrs
import pytest

from boardrules import CHANCE, replay
from boardrules.bots import Random, Search, _limits, _search, solve
from boardrules.bots._search import sampled_runs
from boardrules.core._values import Payoffs
from boardrules.games import six
from tests.bots.games import Maze, Pig, expectimax, finish
from tests.toys import Heap, Nim, graph


def wins_alone(state, player):
    if state.to_move != player:
        return state.outcome is not None and state.outcome.shares[player] == 1
    return any(wins_alone(state.after(move), player) for move in state.legal_moves())


def assert_exact(state, depth, seed):
    shares = [expectimax(state.after(m), depth - 1)[state.to_move] for m in state.legal_moves()]
    move = Search(depth)(state, random.Random(seed))
    if shares[move] < max(shares) - 1e-9:  # Only a win within the turn may count for more.
        assert wins_alone(state.after(move), state.to_move)


@pytest.mark.parametrize("luck", [0, 0.4])
@pytest.mark.parametrize("players", [1, 2])
def test_the_move_is_a_best_one_to_the_depth(players, luck):
    for seed in range(60):
        assert_exact(Maze(seed, players, layers=9, luck=luck).start(), 1 + seed % 6, seed)


@pytest.mark.parametrize("players", [3, 4])
def test_each_of_several_players_is_taken_to_play_for_themself(players):
    for seed in range(60):
        assert_exact(Maze(seed, players, layers=9).start(), 1 + seed % 4, seed)


@pytest.mark.parametrize("luck", [0, 0.4])
def test_pruning_and_the_table_leave_the_value_as_it_is(luck):
    for seed in range(60):
        state = Maze(seed, 2, layers=9, luck=luck).start()
        lookahead = _search._Lookahead(Search(6), Payoffs(state.rules), 0, math.inf)
        truth = float(expectimax(state, 6)[0])
        # Narrow windows first, so that the table is full of bounds.
        for to_beat in (0.8, 0.5, 0.2):
            for player, value in enumerate([truth, 1 - truth]):
                found = lookahead.value_for(state, 6, player, to_beat)
                assert (found > to_beat + 1e-9) == (value > to_beat)
        assert lookahead.value_for(state, 6, 0, -math.inf) == pytest.approx(truth, abs=1e-9)


def test_a_full_table_changes_no_move(monkeypatch):
    monkeypatch.setattr(_search, "_TABLE_SIZE", 3)
    for seed in range(20):
        assert_exact(Maze(seed, 2, layers=9).start(), 5, seed)


def test_a_search_to_the_end_plays_as_the_solver_does():
    for seed in range(40):
        state = Maze(seed, 2).start()
        assert Search(20)(state, random.Random(seed)) in solve(state).best_moves


def test_it_never_gives_up_value_in_tic_tac_toe():
    def checked(state, rng):
        move = Search(9)(state, rng)
        assert move in solve(state).best_moves
        return move

    start = six.Rules.tic_tac_toe().start()
    for seed, opening in enumerate(["a1", "b1", "b2", "a1 b1", "b1 b2", "b2 a1"]):
        state = replay(start, opening)
        finish(state, [checked, Random()] if state.to_move == 0 else [Random(), checked], seed)


def test_ties_are_left_to_the_seed():
    state = graph(start=(0, "a b c"), a=(1, "draw"), b=(1, "draw"), c=(1, "win1")).start()
    assert {Search(3)(state, random.Random(seed)) for seed in range(20)} == {"a", "b"}


def test_the_greatest_depth_fits_the_stack():
    state = Nim(300, most=1).start()
    lookahead = _search._Lookahead(Search(300), Payoffs(state.rules), 0, math.inf)
    assert lookahead.value_for(state, 300, 1, -math.inf) == pytest.approx(1)
    assert lookahead.value_for(state, 299, 1, -math.inf) == 0.5


def test_a_search_with_no_depth_stops_when_it_has_seen_the_whole_game():
    assert Search(time_limit=3600)(Nim(11).start(), random.Random(0)) == 2


@attrs.frozen
class GreedyHeap(Heap):
    def ordered_moves(self):
        return self.legal_moves()[::-1]


def test_a_width_keeps_to_the_first_of_the_games_order():
    state = GreedyHeap(Nim(5, most=3), 5, 0)
    assert Search(5)(state, random.Random(0)) == 1
    assert Search(5, width=2)(state, random.Random(0)) in {2, 3}


def test_without_an_order_a_width_keeps_the_best_evaluations():
    for seed in range(20):
        state = Maze(seed, 2).start()
        shares = [expectimax(state.after(move), 0)[state.to_move] for move in state.legal_moves()]
        assert shares[Search(4, width=1)(state, random.Random(0))] == max(shares)


def test_samples_let_a_run_of_chance_count_as_one_move():
    run = {f"n{i}": (CHANCE, {f"n{i + 1}": 1}) for i in range(9)}
    game = graph(start=(0, "draw n0"), **run, n9=(CHANCE, {"win0": "3/4", "win1": "1/4"}))
    assert {Search(2, samples=4)(game.start(), random.Random(s)) for s in range(9)} == {"n0"}


@pytest.mark.parametrize("samples", [1, 2, 3, 8])
def test_sampled_runs_are_few_and_fair(samples):
    game = graph(
        start=(CHANCE, {"start": "1/2", "more": "2/5", "win1": "1/10"}),
        more=(CHANCE, {"win0": "1/4", "win1": "1/4", "draw": "1/4", "start": "1/4"}),
    )
    total = 0.0
    for seed in range(400):
        ends = list(sampled_runs(game.start(), samples, seed))
        assert len(ends) <= 2 * samples
        assert sum(weight for _, weight in ends) == pytest.approx(1)
        total += sum(weight * end.outcome.shares[0] for end, weight in ends)
    assert solve(game.start()).values[0] == Fraction(3, 8)
    assert total / 400 == pytest.approx(3 / 8, abs=0.06)


@pytest.mark.parametrize("bot", [Search(6), Search(6, samples=3)])
def test_chance_that_goes_round_does_not_trap_it(bot):
    game = graph(start=(0, "win1 spin"), spin=(CHANCE, {"spin": 1}))
    assert bot(game.start(), random.Random(0)) == "spin"
    assert finish(Pig(10).start(), [bot, bot], 0).outcome.winner is not None


def test_the_table_keeps_the_work_small_where_positions_recur_and_tie(monkeypatch):
    ring = {f"n{i}": (i % 2, f"n{(i + 1) % 8} n{(i + 3) % 8}") for i in range(8)}
    visits = itertools.count()
    monkeypatch.setattr(_limits, "now", visits.__next__)
    Search(40)(graph(**ring).start(), random.Random(0))
    # Each step has four positions at each depth, with two moves, and a bound on either side.
    assert next(visits) <= sum(4 * depth * 2 * 2 for depth in range(1, 41))
