"""What all the bots promise."""

import itertools
import pickle
import random
from collections import Counter

import attrs
import numpy as np
import pytest

from boardrules import CHANCE, BoardRulesError, FieldError, replay
from boardrules.bots import MCTS, Random, Search, _limits, solve
from boardrules.games import conect_go, six, tortuga
from tests.bots.games import Maze, finish
from tests.support import random_game, run_python
from tests.toys import Heap, Misled, Nim, Shells, graph

THINKERS = [MCTS(300), MCTS(300, learn=True), Search(6)]
QUICK = [
    Random(),
    MCTS(8),
    MCTS(4, learn=True, playout_limit=20),
    MCTS(8, width=2, playout_limit=3),
    Search(2, width=3, samples=2),
]
HURRIED = [MCTS(time_limit=1e-9), MCTS(time_limit=1e-9, learn=True), Search(time_limit=1e-9)]


def choices(bot, state, seeds=8):
    return {state.format_move(bot(state, random.Random(seed))) for seed in range(seeds)}


@pytest.mark.parametrize("bot", QUICK + HURRIED, ids=repr)
def test_a_bot_is_a_frozen_value_that_its_repr_and_a_pickle_rebuild(bot):
    assert eval(repr(bot)) == pickle.loads(pickle.dumps(bot)) == bot
    assert hash(attrs.evolve(bot)) == hash(bot)
    with pytest.raises(AttributeError):
        bot.time_limit = 1


def test_a_repr_leaves_out_the_defaults():
    assert repr(Search(3, width=5)) == "Search(depth=3, width=5)"


@pytest.mark.parametrize(
    ("kind", "field", "values"),
    [
        (MCTS, "simulations", [0, -1, 2.0, True, "9"]),
        (MCTS, "playout_limit", [-1, None, 1.5]),
        (MCTS, "exploration", [-0.1, float("nan"), float("inf"), None, "1", True]),
        (MCTS, "learn", [1, None, "yes"]),
        (Search, "depth", [0, 301, 2.0, True, "9"]),
        (Search, "samples", [0, 0.5]),
        *[(kind, "width", [0, 0.5]) for kind in (MCTS, Search)],
        *[(kind, "time_limit", [0, -1, float("nan"), 1e999, "1", True]) for kind in (MCTS, Search)],
    ],
)
def test_a_bad_argument_is_refused_by_name(kind, field, values):
    for value in values:
        with pytest.raises(FieldError) as error:
            attrs.evolve(kind(2), **{field: value})
        assert error.value.field == field


@pytest.mark.parametrize("kind", [MCTS, Search])
def test_a_search_needs_some_limit(kind):
    with pytest.raises(FieldError, match="unless there is a time_limit"):
        kind()


@pytest.mark.parametrize("bot", QUICK, ids=repr)
def test_a_bot_says_why_it_cannot_move(bot):
    rng = random.Random(0)
    with pytest.raises(BoardRulesError, match="the game is over"):
        bot(Nim(1).start().play(1), rng)
    with pytest.raises(BoardRulesError, match="chance is to move"):
        bot(Shells().start(), rng)
    with pytest.raises(FieldError, match="state must be a state"):
        bot(Nim(3), rng)
    with pytest.raises(FieldError, match=r"rng must be a random\.Random"):
        bot(Nim(3).start(), 7)


@pytest.mark.parametrize("bot", QUICK + HURRIED, ids=repr)
def test_a_bot_finishes_games_with_legal_moves(bot):
    games = [Maze(seed, 1 + seed % 4) for seed in range(20)]
    for rules in [*games, six.Rules(width=5, height=4), tortuga.Rules(side=3)]:
        assert finish(rules.start(), [bot] * 4, 0).outcome is not None


@pytest.mark.parametrize("bot", QUICK[2:] + HURRIED[1:], ids=repr)
@pytest.mark.parametrize(("players", "quick"), [(2, False), (3, True), (4, True)])
def test_a_bot_plays_conect_go_with_any_players_and_with_dice(bot, players, quick):
    rules = conect_go.Rules(players=players, size=4, turn_limit=10, quick_encounters=quick)
    assert finish(rules.start(), [bot] * players, 0).outcome is not None


@pytest.mark.parametrize("bot", [*QUICK, Search(2)], ids=repr)
def test_a_written_plan_is_kept_from_a_bot(bot):
    def dealt(difficulty):
        entries = [
            conect_go.PlanEntry(cell, encounter="challenge", difficulty=level)
            for cell, level in zip(["a1", "b1", "c1"], difficulty, strict=True)
        ]
        rules = conect_go.Rules(size=3, plan=conect_go.Plan(entries))
        return next(state for state in random_game(rules, 0) if state.to_move == 0)

    left, right = dealt([1, 10, 10]), dealt([10, 10, 1])
    for seed in range(3):
        assert bot(left, random.Random(seed)) == bot(right, random.Random(seed))


def test_random_picks_every_move_about_equally():
    state, rng = Nim(9, most=3).start(), random.Random(0)
    counts = Counter(Random()(state, rng) for _ in range(3000))
    assert all(900 < counts[move] < 1100 for move in (1, 2, 3))


@pytest.mark.parametrize("bot", QUICK + THINKERS, ids=repr)
def test_a_secret_makes_no_difference_to_the_move(bot):
    under_a, under_b = Shells().start().play("a"), Shells().start().play("b")
    for seed in range(10):
        assert bot(under_a, random.Random(seed)) == bot(under_b, random.Random(seed))


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_a_secret_is_weighed_by_its_odds(bot):
    assert choices(bot, Shells().start().play("a")) == {"b"}


@pytest.mark.parametrize("bot", QUICK + THINKERS + HURRIED, ids=repr)
def test_the_move_is_legal_even_if_the_view_offers_others(bot):
    game = graph(start=(0, "draw win1"), seen=(0, "win0 draw"))
    assert choices(bot, Misled(game, "start")) <= {"draw", "win1"}


def test_one_seed_gives_one_game_under_any_hash_seed():
    code = """if True:
        from boardrules.bots import MCTS, Search
        from boardrules.games import conect_go, six, tortuga
        from tests.bots.games import Pig, finish
        small_six = six.Rules(width=6, height=6, line_length=4)
        for rules in Pig(12), tortuga.Rules(), small_six, conect_go.Rules(size=3, turn_limit=8):
            print(finish(rules.start(), [MCTS(12), Search(3, width=4, samples=2)], 5))
        for rules in Pig(12), six.Rules(width=8, height=7, line_length=3):
            print(finish(rules.start(), [MCTS(30, learn=True)] * 2, 5))
    """
    assert run_python("-c", code, hash_seed="1") == run_python("-c", code, hash_seed="2")


@pytest.mark.parametrize("bot", [*HURRIED, MCTS(1), Search(1), Search(3, width=1)], ids=repr)
def test_a_win_in_one_is_always_taken(bot):
    state = replay(six.Rules.gomoku().start(), "a15 h8 b15 i8 c15 j8 d15 k8")
    assert choices(bot, state, 3) == {"e15"}
    assert choices(bot, Nim(3, most=3, players=4).start()) == {"3"}


@pytest.mark.parametrize("bot", [MCTS(1), Search(1), Search(2), Search(4, width=2)], ids=repr)
@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("j10 a1 a3 k10 l10 a5 a7 n10 s1 a9 a11", "line"),
        ("a1 j10 k11 a3 a5 m13 o15 a7 a9", "line"),
        ("a1 j8 k8 a3 a5 l9 m10 a7 a9 l11 k12 a11 a13 j12 i11 a15 a17", "cells"),
    ],
)
def test_a_win_that_takes_both_marks_is_found_on_the_full_board(bot, moves, reason):
    state, rng = replay(six.Rules().start(), moves), random.Random(0)
    mover = state.to_move
    state = state.play(bot(state, rng))
    outcome = state.play(bot(state, rng)).outcome
    assert (outcome.winner, outcome.reason) == (mover, reason)


@pytest.mark.parametrize("bot", [MCTS(1), MCTS(1, learn=True), Search(1)], ids=repr)
def test_a_win_in_one_long_turn_is_found_in_a_game_with_no_order(bot):
    game = graph(start=(1, "draw on"), on=(1, "win0 further"), further=(1, "win0 win1"))
    assert choices(bot, game.start()) == {"on"}


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@pytest.mark.parametrize("me", [0, 1])
def test_a_win_is_hastened_and_a_loss_put_off(bot, me):
    def race(end):
        return graph(
            start=(me, "slow quick"),
            quick=(1 - me, end),
            slow=(1 - me, "slower"),
            slower=(me, "slowest"),
            slowest=(1 - me, end),
        ).start()

    assert choices(bot, race(f"win{me}")) == {"quick"}
    assert choices(bot, race(f"win{1 - me}")) == {"slow"}


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@pytest.mark.parametrize(("odds", "best"), [(("2/5", "3/5"), "draw"), (("3/5", "2/5"), "bet")])
def test_chance_is_weighed_by_its_odds(bot, odds, best):
    bet = CHANCE, dict(zip(["win0", "win1"], odds, strict=True))
    assert choices(bot, graph(start=(0, "draw bet"), bet=bet).start()) == {best}


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_rivals_are_not_taken_to_be_in_league(bot):
    game = graph(
        3,
        start=(0, "draw trust"),
        trust=(1, "win2 coin"),
        coin=(CHANCE, {"win0": "1/2", "win1": "1/2"}),
    )
    assert choices(bot, game.start()) == {"trust"}


@pytest.mark.parametrize(
    "bot",
    [MCTS(time_limit=100), MCTS(time_limit=100, learn=True), Search(time_limit=100)],
    ids=repr,
)
def test_a_bot_stops_at_its_time_limit(bot, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(_limits, "now", ticks.__next__)
    state = six.Rules.gomoku().start()
    assert bot(state, random.Random(0)) in state.legal_moves()
    assert 95 < next(ticks) < 104


def heap_with(**methods):
    class Taught(Heap):
        def after(self, move):
            return Taught(self.rules, self.left - move, 1 - self.turn)

    for name, method in methods.items():
        setattr(Taught, name, method)
    return Taught(Nim(30), 30, 0)


@pytest.mark.parametrize("bot", [MCTS(4, playout_limit=1), Search(2)], ids=repr)
@pytest.mark.parametrize(
    "guess", [0.5, None, (), (1,), (3, -2), (0, 0), (60, 40), (0.5, float("nan")), ("x", "y")]
)
def test_an_evaluation_that_is_not_shares_is_refused(bot, guess):
    with pytest.raises(BoardRulesError, match=r"Taught.evaluate\(\) must return .* 2 shares"):
        bot(heap_with(evaluate=lambda self: guess), random.Random(0))


@pytest.mark.parametrize("favoured", [[0.9, 0.1 + 1e-9], {0: 0.9, 1: 0.1}, (1, 0)])
def test_an_evaluation_may_be_anything_indexed_by_seat(favoured):
    state = heap_with(evaluate=lambda self: favoured if self.left == 28 else (0.5, 0.5))
    assert choices(Search(1), state) == {"2"}


@pytest.mark.parametrize("order", [None, [], [2], iter([1, 2]), {1, 2}])
def test_an_order_that_is_not_all_the_moves_is_refused(order):
    state = heap_with(ordered_moves=lambda self: order)
    for use in solve, lambda state: Search(2)(state, random.Random(0)):
        with pytest.raises(BoardRulesError, match=r"ordered_moves\(\) must .* all 2 legal moves"):
            use(state)


def test_numpys_numbers_become_plain_ones():
    given = MCTS(np.int64(9), time_limit=np.float32(2), width=np.uint8(3), exploration=np.int8(1))
    assert repr(given) == "MCTS(simulations=9, time_limit=2.0, width=3, exploration=1)"
    assert repr(Search(np.int32(2), samples=np.int64(4))) == "Search(depth=2, samples=4)"
    assert solve(Nim(2).start(), budget=np.int64(9)).values == (1, 0)
