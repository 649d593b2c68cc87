import collections
import itertools
import json
import math
import subprocess
import sys
from fractions import Fraction
from random import Random

import icepool
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boardrules import FieldError, PositionError
from boardrules.games.conect_go.encounters import (
    Challenge,
    Combat,
    Dice,
    Fighter,
    Throw,
    challenge_odds,
    combat_odds,
    fight,
)
from boardrules.records import Record
from tests.games.conect_go.encounters.oracle import icepool_odds

values = st.integers(1, 10)
fighters = st.builds(Fighter, values, values, values)
any_dice = st.builds(Dice, st.integers(1, 6), st.integers(2, 20))
HERO, TROLL = Fighter(7, 4, 3), Fighter(6, 5, 3)


@st.composite
def states(draw):
    kind = draw(st.sampled_from([Combat, Combat, Challenge]))
    state = kind.draw_variant(lambda field, options: draw(st.sampled_from(options))).start()
    for _ in range(draw(st.integers(0, 3))):
        if state.outcome is None:
            state = state.after(draw(st.sampled_from(state.legal_moves())))
    return state


@given(any_dice, values, values, values)
@example(Dice(6, 20), 1, 10, 10)
def test_throws_and_challenges_agree_with_icepool(dice, own, occupant, difficulty):
    throw = dice.count @ icepool.d(dice.sides)
    outcomes = Challenge(own, occupant, difficulty, dice=dice).start().chance_outcomes()
    assert outcomes == tuple((Throw(n), throw.probability(n)) for n in throw.outcomes())
    wins = (own + throw > occupant + difficulty).probability(True)
    assert challenge_odds(own, occupant, difficulty, dice=dice) == wins


@pytest.mark.parametrize("dice", [(1, 2), (1, 20), (2, 4), (3, 3), (3, 6), (6, 2), (4, 5), (5, 7)])
@pytest.mark.parametrize("pair", [((3, 2, 2), (4, 1, 2)), ((1, 9, 1), (2, 8, 2))])
def test_combats_agree_with_icepool(dice, pair):
    one, other = (Fighter(*each) for each in pair)
    odds = combat_odds(one, other, dice=Dice(*dice), resistance_multiplier=3)
    if max(one.power - other.defence, other.power - one.defence) + math.prod(dice) <= 0:
        assert odds == 0
    else:
        assert odds == icepool_odds(one, other, (3 * one.agility, 3 * other.agility), dice)


def test_rule_17_follows_the_dice():
    tank = Fighter(1, 10, 10)
    assert Combat(tank, tank, dice=Dice(1, 19)).start().outcome.reason == "stalemate"
    assert Combat(tank, tank, dice=Dice(1, 20)).start().outcome is None


def test_odds_of_too_many_digits_are_exact_and_print_rounded():
    tank = Fighter(1, 10, 10)
    state = Combat(tank, tank, dice=Dice(6, 20), resistance_multiplier=14).start()
    assert state.odds().denominator > 10**1000
    assert 0.5 < float(state.odds()) < 1
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        assert str(state.odds()) == f"about {float(state.odds())}"
    finally:
        sys.set_int_max_str_digits(limit)


@given(states())
def test_a_winner_is_certain_exactly_when_the_odds_are_0_or_1(state):
    assert state.certain_winner() == {1: 0, 0: 1}.get(state.odds())


@given(states().filter(lambda state: isinstance(state.rules, Combat)))
def test_odds_in_floats_are_the_exact_odds_rounded(state):
    assert state._quick_odds() == pytest.approx(state.odds(), abs=1e-12)


@given(states())
def test_a_position_reads_back(state):
    assert state.rules.parse_position(state.format_position()) == state


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (Combat(HERO, TROLL), "attacker=16", "from 0 to 15"),
        (Combat(HERO, TROLL), "defender=-1", "from 0 to 15"),
        (Combat(HERO, TROLL), "striker=7", "attacker or defender"),
        (Combat(HERO, TROLL), "attacker=0 defender=0", "struck last"),
        (Combat(HERO, Fighter(1, 10, 10)), "attacker=3", "conect_go.17"),
        (Challenge(5, 5, 5, dice=Dice(1, 4)), "thrown=5", "or 4, got '5'"),
    ],
)
def test_a_position_that_no_throws_lead_to_is_refused(rules, text, message):
    with pytest.raises(PositionError, match=message):
        rules.parse_position(text)


class Scripted:
    """A generator that leads `sample_winner` and `sample_chance` through the same throws."""

    def __init__(self, seed, ways):
        rng = Random(seed)
        self.tickets = (rng.randrange(ways) for _ in itertools.count())

    def randrange(self, stop):
        return next(self.tickets)

    def randbytes(self, count):
        return bytes(itertools.islice(self.tickets, count))


@given(states(), st.integers(0, 99))
def test_sample_winner_names_the_winner_of_the_same_throws_played_one_by_one(state, seed):
    ways = state.rules.dice.sides**state.rules.dice.count
    played, rng = state, Scripted(seed, ways)
    for _ in range(200):
        if played.outcome is not None:
            assert state.sample_winner(Scripted(seed, ways)) == played.outcome.winner
            break
        played = played.after(played.sample_chance(rng))


@pytest.mark.parametrize("dice", [Dice(1, 2), Dice(2, 6), Dice(1, 19), Dice(2, 16), Dice(5, 3)])
def test_random_bytes_give_each_total_its_exact_share(dice):
    class EveryByte:
        def randbytes(self, count):
            return bytes(range(256))

    totals = dice._throws.sample_totals(EveryByte())
    shares = {Throw(n): Fraction(k, len(totals)) for n, k in collections.Counter(totals).items()}
    assert shares == dict(Challenge(5, 5, 5, dice=dice).start().chance_outcomes())


def test_a_combat_of_thousands_of_misses_is_sampled_with_its_odds():
    tank, rng = Fighter(1, 10, 10), Random(0)
    start = Combat(tank, tank, dice=Dice(4, 5), resistance_multiplier=1).start()
    state = start.play("20").play("4").play("20")  # Only one throw in 625 wounds.
    wins, odds = sum(state.sample_winner(rng) == 0 for _ in range(300)), state.odds()
    assert 0.05 < odds < 0.95
    assert abs(wins / 300 - odds) < 4 * math.sqrt(odds * (1 - odds) / 300)


def test_refusals_and_tables_follow_the_dice():
    state = Combat(HERO, TROLL, dice=Dice(1, 20)).start()
    dice = {"dice": "1d20", "lowest": 1, "highest": 20}
    assert state.why_illegal("1") is state.why_illegal("20") is None
    assert state.why_illegal("21").message == "one die shows 1 to 20, not 21"
    assert state.why_illegal("21").details == {"total": 21, **dice}
    assert state.why_illegal("x").message.endswith("the total of one die, such as 11")
    assert state.why_illegal("x").details == {"text": "'x'", **dice}
    assert state.why_illegal(7).details == {"value": "7", **dice}
    assert json.loads(json.dumps(state.why_illegal(Throw(1 << 20000)).details))["total"] is None
    assert state.play("20").why_illegal("1").details == {"winner": 0, "reason": "knockout"}
    assert "attack 7 + 1d20" in str(state)
    assert "value 5 + 3d4" in str(Challenge(5, 5, 5, dice=Dice(3, 4)).start())


@pytest.mark.parametrize(
    "rules", [Combat(HERO, TROLL, dice=Dice(3, 8)), Challenge(5, 5, 7, dice=Dice(1, 20))]
)
def test_a_record_keeps_the_dice(rules):
    record = Record(rules, fight(rules, 1).moves)
    assert Record.loads(record.dumps()) == record
    assert "dice=Dice(" in repr(rules)


@pytest.mark.parametrize(
    ("count", "sides", "field"),
    [(0, 6, "count"), (7, 6, "count"), (True, 6, "count"), (2, 1, "sides"), (2, 21, "sides")],
)
def test_dice_out_of_range_are_refused_by_name(count, sides, field):
    with pytest.raises(FieldError) as error:
        Dice(count, sides)
    assert error.value.field == field


def test_only_dice_are_taken_as_dice():
    with pytest.raises(FieldError, match=r"dice must be a Dice\(count, sides\), got '2d6'"):
        challenge_odds(5, 5, 5, dice="2d6")
    with pytest.raises(FieldError, match="dice must be"):
        combat_odds(HERO, TROLL, dice=(2, 6))


def test_numpy_integers_are_kept_as_plain_ones():
    two, five, six = np.int64(2), np.uint8(5), np.int8(6)
    made = Dice(two, six), Throw(five), Fighter(five, five, two), Challenge(five, two, six)
    assert repr(made) == repr((Dice(2, 6), Throw(5), Fighter(5, 5, 2), Challenge(5, 2, 6)))
    assert challenge_odds(five, two, six) == challenge_odds(5, 2, 6)
    assert fight(Combat(HERO, TROLL, resistance_multiplier=five), two) == fight(
        Combat(HERO, TROLL), 2
    )
    with pytest.raises(FieldError, match=r"random\.Random"):
        Combat(HERO, TROLL).start().sample_chance(np.random.default_rng(0))


def test_the_resolver_loads_no_board_and_no_topology():
    code = "import sys, boardrules.games.conect_go.encounters; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "boardrules.games.conect_go.encounters" in loaded
    assert not [name for name in loaded if "topology" in name or name.endswith("._board")]


@pytest.mark.parametrize("dice", [Dice(6, 20), Dice(1, 20), Dice(2, 6), Dice(6, 3)])
def test_quick_odds_agree_with_the_exact_ones_at_large_resistances(dice):
    state = Combat(Fighter(6, 5, 6), Fighter(7, 4, 7), dice=dice, resistance_multiplier=20).start()
    assert state._quick_odds() == pytest.approx(state.odds(), abs=1e-12)
