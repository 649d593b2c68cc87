"""The shortcuts of `playout` have the odds of real random play."""

import itertools
import math
import random
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError, replay
from boardrules.games import six, tortuga
from boardrules.games.tortuga._tools import playout
from boardrules.testing import states, variants
from tests.games.tortuga.test_rules import crowded_positions

DRAWS = 3000
LONG = 10_000


@cache
def exact_odds(state, limit):
    if state.outcome is not None or limit == 0:
        return {state.outcome or state: 1.0}
    odds, moves = Counter(), state.legal_moves()
    for move in moves:
        for end, share in exact_odds(state.after(move), limit - (limit < LONG)).items():
            odds[end] += share / len(moves)
    return odds


def assert_exact_odds(state, limit, draws=DRAWS):
    """A chi-squared test, which fails a right sampler about once in 100,000 seeds."""
    rng, odds = random.Random(0), exact_odds(state, limit)
    seen = Counter(state.playout(rng, limit) for _ in range(draws))
    exact_odds.cache_clear()
    assert set(seen) <= set(odds)
    spread = sum((seen[end] - draws * p) ** 2 / (draws * p) for end, p in odds.items())
    assert spread <= len(odds) + 5 * math.sqrt(2 * len(odds)) + 10


def lines(width, height, length, opening, turn, **more):
    return six.Rules(
        width=width, height=height, line_length=length, opening_marks=opening,
        marks_per_turn=turn, **{"fill": "none"} | more,
    ).start()  # fmt: skip


POLYGONS = six.Rules(width=4, height=4, line_length=4, cells_to_win=2).set_up(
    marks=["b1 a2 c4 d3", "a1 d4 c1 b4"]
)
FORKS = {"turtles": ["c1 b1 d1", "b3 d3"], "overturned": "c2"}
STATES = [
    six.Rules.tic_tac_toe().start(),
    replay(six.Rules.tic_tac_toe().start(), "b2 a1 c1"),
    lines(4, 2, 2, 1, 2),
    lines(7, 1, 2, 1, 1),
    lines(8, 1, 3, 2, 3).play("b1"),
    lines(3, 3, 3, 1, 2).play("a1").play("b1"),
    lines(7, 1, 2, 2, 1),
    lines(4, 3, 3, 1, 3).edit(marks=["a1 b2 d3", "b1 c3"], to_move=1, marks_left=2),
    lines(7, 1, 2, 1, 1, overlines=False),
    POLYGONS,
    tortuga.Rules(side=3, move_limit=4).set_up(**FORKS),
    tortuga.Rules(side=3, move_limit=4, chain="free", capture="optional").set_up(**FORKS),
    tortuga.Rules(side=3, blocked="passes").set_up(turtles=["b4 a1", "c5"]),
]


@pytest.mark.parametrize("limit", [1, 3, LONG])
@pytest.mark.parametrize("state", STATES, ids=repr)
def test_a_playout_has_the_exact_odds(state, limit):
    assert_exact_odds(state, limit, DRAWS if limit == LONG else DRAWS // 3)


def test_the_winner_of_a_race_for_lines_has_the_exact_odds_to_a_percent():
    assert_exact_odds(six.Rules.tic_tac_toe().start(), LONG, 30_000)


def test_a_match_has_the_exact_odds_and_no_shortcut_for_a_short_limit():
    state = six.Match(six.Rules(width=4, height=1, line_length=2), games=3).start().play("a1")
    assert_exact_odds(state, LONG, 1000)
    assert state.playout(random.Random(0), 5) is None


def test_a_turn_with_too_many_chains_to_list_has_the_exact_odds(monkeypatch):
    monkeypatch.setattr(playout, "MOST_LISTED", 0)
    assert_exact_odds(
        tortuga.Rules(chain="free").set_up(turtles=["d1", "a4"], overturned="d2 d4"), 1
    )


@pytest.mark.parametrize("options", [{"capture": "any_hop"}, {"chain": "longest"}])
def test_options_that_look_ahead_have_no_shortcut(options):
    assert tortuga.Rules(**options).start().playout(random.Random(0), LONG) is None


@pytest.mark.parametrize("rules", [six.Rules(), six.Match(), tortuga.Rules()], ids=repr)
def test_a_bad_generator_or_limit_is_named(rules):
    with pytest.raises(FieldError, match=r"rng must be a random\.Random"):
        rules.start().playout(np.random.default_rng(0), LONG)
    for limit in -1, 1.5, None:
        with pytest.raises(FieldError, match="limit must be"):
            rules.start().playout(random.Random(0), limit)


class Scripted(random.Random):
    """A generator that gives one number first, and then always the same side of a coin."""

    def __init__(self, first, coin):
        self.numbers = itertools.chain([first], itertools.repeat(coin))

    def getrandbits(self, count):
        return next(self.numbers)


@pytest.mark.parametrize("chain", ["complete", "free"])
@pytest.mark.parametrize("capture", ["first_hop", "optional"])
def test_a_playout_of_tortuga_draws_among_exactly_the_legal_moves(capture, chain):
    for state in crowded_positions(tortuga.Rules(capture=capture, chain=chain), 40):
        moves = state.legal_moves()
        for coin, sign in enumerate("-+"):
            texts = (re.sub(r"(?<=\d)[+-](?=:|$)", sign, state.format_move(move)) for move in moves)
            ends = Counter(end.outcome or end for end in map(state.play, texts))
            drawn = (state.playout(Scripted(place, coin), 1) for place in range(len(moves)))
            assert Counter(drawn) == ends


@given(states(variants(six.Rules, overlines=False)), st.integers(0, 999))
def test_each_further_mark_of_a_playout_of_six_is_a_legal_move(state, seed):
    reached = state
    for limit in range(1, 6):
        if isinstance(reached, six.State) and reached.outcome is None:
            ends = [end.outcome or end for end in map(reached.after, reached.legal_moves())]
            reached = state.playout(random.Random(seed), limit)
            assert reached in ends


@pytest.mark.parametrize("diagonal_links", [True, False])
@pytest.mark.parametrize("fill", ["all", "not_own", "empty"])
def test_a_playout_of_six_goes_on_after_colouring_as_real_play_does(fill, diagonal_links):
    rules = six.Rules(
        width=6, height=6, opening_marks=22, marks_per_turn=3, line_length=7, cells_to_win=99,
        fill=fill, diagonal_links=diagonal_links,
    )  # fmt: skip
    start, colourings = rules.set_up(marks=["b2 c2 d2 b3 d3 b4 d4", ""]), 0
    for seed in range(12):
        state, limit = start, 0
        while isinstance(state, six.State):  # The same seed and one more mark each time.
            ends = [end.outcome or end for end in map(state.after, state.legal_moves())]
            colourings += bool(state.coloured(0))
            state = start.playout(random.Random(seed), limit := limit + 1)
            assert state in ends
    assert colourings > 5
