import itertools
import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.bots import Random
from boardrules.lab import Spread, balance, duel
from boardrules.lab._statistics import Moments, _student, exact_number, spread
from tests.lab.toys import OPENERS_SHARE, TIC_TAC_TOE, estimate

HALF = Fraction(1, 2)


def coverage(games, win, draw, drawn_share=HALF):
    """The exact chance that the interval holds the truth."""
    total = 0
    for wins in range(games + 1):
        for draws in range(games - wins + 1 if draw else 1):
            losses = games - wins - draws
            ways = math.comb(games, wins) * math.comb(games - wins, draws)
            odds = ways * win**wins * draw**draws * (1 - win - draw) ** losses
            if odds > 1e-7:
                found = estimate([(1, wins), (drawn_share, draws), (0, losses)])
                total += odds * (win + draw * drawn_share in found)
    return total


def test_about_95_in_100_runs_of_tic_tac_toe_hold_the_truth():
    runs = [balance(TIC_TAC_TOE, Random(), games=60, seed=seed) for seed in range(400)]
    assert 0.92 <= statistics.mean(OPENERS_SHARE in run.share(0) for run in runs) <= 0.985
    assert sum(run.wins[0] for run in runs) / 24_000 == pytest.approx(737 / 1260, abs=0.01)
    assert sum(run.draws for run in runs) / 24_000 == pytest.approx(8 / 63, abs=0.007)


@pytest.mark.parametrize("games", [60, 100, 300])
def test_the_exact_coverage_at_the_odds_of_tic_tac_toe_is_about_95_percent(games):
    assert 0.95 < coverage(games, 737 / 1260, 8 / 63) < 0.97


@pytest.mark.parametrize("games", [1, 2, 5, 10, 25])
def test_the_interval_is_sound_for_few_games_and_lopsided_odds(games):
    wins = [0, 0.01, 0.05, 0.1, 0.3, 0.5, 0.9, 0.99, 1]
    for win, draw, split in itertools.product(wins, [0, 0.125, 0.875], [HALF, HALF / 2]):
        if win + draw <= 1:
            assert coverage(games, win, draw, split) >= 0.95, (win, draw, split)


def test_the_interval_of_a_duel_holds_the_even_share_of_equal_bots():
    def other_random(state, rng):
        return rng.choice(state.legal_moves()[::-1])

    rules = TIC_TAC_TOE
    runs = [duel(rules, Random(), other_random, games=60, seed=seed) for seed in range(100)]
    assert sum(0.5 in run.share(0) for run in runs) >= 93


def test_without_draws_the_interval_is_agresti_and_coulls_with_a_continuity_correction():
    z = statistics.NormalDist().inv_cdf(0.975)
    centre = (81 + z * z / 2) / (263 + z * z)
    margin = z * math.sqrt(centre * (1 - centre) / (263 + z * z)) + 0.5 / (263 + z * z)
    found = estimate([(1, 81), (0, 182)])
    assert (found.low, found.high) == pytest.approx((centre - margin, centre + margin))


@given(st.lists(st.tuples(st.fractions(0, 1), st.integers(1, 10**9)), min_size=1, max_size=4))
def test_an_interval_has_width_and_holds_its_value(shares):
    found = estimate(shares)
    assert 0 <= found.low <= found.value <= found.high <= 1
    assert found.low < found.high


@given(st.lists(st.integers(0, 30), min_size=1))
def test_a_spread_agrees_with_the_standard_library(values):
    expected = statistics.fmean(values), statistics.median(values), min(values), max(values)
    assert spread(Counter(values)) == Spread(*expected)


@pytest.mark.parametrize(
    ("freedom", "point"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (120, 1.980)]
)
def test_students_points_are_those_of_the_tables(freedom, point):
    assert _student(freedom) == pytest.approx(point, abs=0.002)


@pytest.mark.parametrize("count", [3, 40])
def test_about_95_in_100_intervals_of_a_mean_include_the_truth(count):
    rng = random.Random(count)
    runs = [[rng.gauss(-70, 9) for _ in range(count)] for _ in range(500)]
    found = [Moments.sum(Moments.of(round(value)) for value in run).mean() for run in runs]
    assert 0.925 <= statistics.mean(-70 in mean for mean in found) <= 0.975


def test_sums_of_any_fractions_stay_small():
    values = (exact_number(Fraction(1, 2 * n + 1)) for n in range(1000, 3000))
    assert Moments.sum(map(Moments.of, values)).squares.denominator.bit_length() < 200
