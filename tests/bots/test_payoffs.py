"""Games for points, in teams, together, and with sealed bids."""

import random
from fractions import Fraction

import attrs
import pytest

from boardrules import CHANCE, BoardRulesError, Outcome
from boardrules.bots import MCTS, Search, Unsolvable, solve
from boardrules.lab import balance, play_game
from tests.bots.games import Maze, Room, expectimax
from tests.toys import Auction, Graph, graph

THINKERS = [MCTS(200), MCTS(100, learn=True), Search(6)]
HALF = Fraction(1, 2)


@attrs.frozen(eq=False)
class Declared(Graph):
    payoff_range: tuple = (0, 1)
    payoff_sum: int | None = None


def declared(game, *scale):
    return Declared(game.nodes, game.players, *scale).start()


def pays(*payoffs):
    return Outcome(None, (0,) * len(payoffs), "end", payoffs=payoffs)


def won_by(*winners, players=2):
    return Outcome(None, (0,) * players, "end", winners=winners)


def choices(bot, state):
    return {bot(state, random.Random(seed)) for seed in range(6)}


@attrs.frozen
class Market(Maze):
    """A maze whose endings and evaluations are points."""

    payoff_sum: int | None = None
    payoff_range = (-4, 9)

    def start(self):
        return Stall(self, 0, 0)


@attrs.frozen
class Stall(Room):
    def evaluate(self):
        rng, total = random.Random(repr(self)), self.rules.payoff_sum
        points = [Fraction(rng.randint(-3000, 6000), 1000) for _ in range(self.rules.players)]
        return points if total is None else [points[0], total - points[0]]

    @property
    def outcome(self):
        return self._part(4) and pays(*self.evaluate())

    def after(self, move):
        return Stall(self.rules, *self._part(1)[move])


@pytest.mark.parametrize(("players", "total"), [(1, None), (2, None), (2, 2), (3, None)])
def test_the_solver_and_the_search_agree_with_plain_expectimax_on_points(players, total):
    for seed in range(12):
        state = Market(seed, players, layers=5, payoff_sum=total).start()
        assert solve(state).values == expectimax(state, 99)
        depth, mover = 1 + seed % 4, state.to_move
        values = [expectimax(state.after(m), depth - 1)[mover] for m in state.legal_moves()]
        assert values[Search(depth)(state, random.Random(seed))] == max(values)
        ratings = Search(depth).analyse(state, random.Random(seed))
        assert {r.move: r.value for r in ratings} == pytest.approx(dict(enumerate(values)))


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_points_count_and_not_who_wins(bot):
    game = graph(
        start=(0, "small bet"),
        small=Outcome(0, (0, 0), "end", payoffs=(1, -1)),
        bet=(CHANCE, {"big": "2/5", "lost": "3/5"}),
        big=Outcome(0, (0, 0), "end", payoffs=(10, -10)),
        lost=Outcome(1, (0, 0), "end", payoffs=(-1, 1)),
    )
    state = declared(game, (-10, 10), 0)
    assert choices(bot, state) == {"bet"}
    assert [r.value for r in bot.analyse(state, random.Random(0))] == pytest.approx([3.4, 1])


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_a_partner_is_trusted_to_help(bot):
    game = graph(
        start=(0, "alone ask"),
        alone=(CHANCE, {"all": "2/3", "none": "1/3"}),
        ask=(1, "none all"),
        all=won_by(0, 1),
        none=won_by(),
    )
    assert choices(bot, declared(game)) == {"ask"}
    assert choices(bot, declared(game).after("ask")) == {"all"}
    assert solve(declared(game)).values == (HALF, HALF)


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@pytest.mark.parametrize("winners", [(0, 2), (0, 1, 2, 3)])
def test_a_shared_win_is_taken_and_not_put_off(bot, winners):
    end = won_by(*winners, players=4)
    for later in "start", "end":
        game = graph(4, start=(0, "wait end"), wait=(2, later), end=end)
        assert choices(bot, declared(game) if len(winners) == 4 else game.start()) == {"end"}


@pytest.mark.parametrize(("seen", "hidden", "best"), [(10, 0, "safe"), (0, 10, "ask")])
def test_a_search_goes_past_an_ending_that_another_player_chose_by_a_guess(seen, hidden, best):
    game = graph(
        start=(0, "ask safe"),
        safe=pays(4, 4) if seen else (0, "lost"),
        lost=pays(0, 0),
        ask=(1, "stop on"),
        stop=pays(seen, 6),  # For seat 1 it beats an even guess, but not what lies beyond.
        on=(1, "far"),
        far=(1, "end"),
        end=pays(hidden, 9),
    )
    assert choices(Search(6), declared(game, (0, 10))) == {best}


def test_the_most_for_one_player_does_not_hide_what_the_others_get():
    game = graph(start=(0, "a b"), a=pays(1, 0), b=pays(1, 1))
    assert solve(declared(game)).values == (1, HALF)


@pytest.mark.parametrize(
    ("players", "good", "bad", "scale", "value"),
    [
        (2, pays(1, 1), pays(0, 0), ((0, 1), None), Fraction(3, 4)),
        (4, won_by(0, 2, players=4), won_by(1, 3, players=4), ((0, 1), 1), Fraction(5, 16)),
    ],
    ids=["together", "teams"],
)
def test_choices_within_a_cycle_are_solved_for_one_side_or_two(players, good, bad, scale, value):
    game = graph(
        players,
        start=(0, "bad throw"),
        throw=(CHANCE, {"good": HALF, "other": HALF}),
        other=(1, "quit again"),
        quit=(CHANCE, {"good": "1/4", "bad": "3/4"}),
        again=(CHANCE, {"start": "2/3", "bad": "1/3"}),
        good=good,
        bad=bad,
    )
    assert solve(declared(game, *scale)).values[0] == value


def test_choices_within_a_cycle_are_refused_between_players_who_are_partly_opposed():
    throw = CHANCE, {"start": HALF, "a": HALF}
    game = graph(start=(0, "b c throw"), throw=throw, a=pays(1, 1), b=pays(0, 1), c=pays(0, 0))
    with pytest.raises(Unsolvable, match="only partly opposed"):
        solve(declared(game))


@pytest.mark.parametrize("end", [won_by(), pays(-2, 2), pays(1, 1)], ids=repr)
def test_payoffs_that_the_rules_do_not_declare_are_refused(end):
    state = graph(start=(0, "draw end"), end=end).start()
    for use in solve, *(lambda state, bot=bot: choices(bot, state) for bot in THINKERS):
        with pytest.raises(BoardRulesError, match="Give Graph a payoff_range and a payoff_sum"):
            use(state)


def test_an_evaluation_must_be_on_the_declared_scale(monkeypatch):
    monkeypatch.setattr(Stall, "evaluate", lambda self: (HALF, HALF))
    with pytest.raises(BoardRulesError, match="2 payoffs from -4 to 9 that sum to 2"):
        Search(1)(Market(0, 2, payoff_sum=2).start(), random.Random(0))


@pytest.mark.parametrize(
    "bot", [MCTS(50), MCTS(50, learn=True), Search(4), Search(4, samples=4)], ids=repr
)
@pytest.mark.parametrize("players", [2, 3])
def test_a_sealed_bid_is_not_taken_for_the_bots_own(bot, players):
    assert balance(Auction(players, bids=(1, 2)), bot, games=10).draws == 10
    assert play_game(Auction(players, bids=(1, 2)), bot).moves == (2,) * players


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@pytest.mark.parametrize("hidden", [1, 2])
def test_each_of_a_rivals_sealed_bids_is_equally_likely(bot, hidden):
    ratings = bot.analyse(Auction(bids=(1, 2)).start().play(hidden), random.Random(0))
    assert [(rating.move, rating.value) for rating in ratings] == [(2, 0.75), (1, 0.25)]
