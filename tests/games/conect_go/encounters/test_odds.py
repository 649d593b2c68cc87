import itertools
import json
import math
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError
from boardrules.games.conect_go import Combat, Fighter, challenge_odds, combat_odds, fight
from tests.games.conect_go.encounters.oracle import icepool_odds

VECTORS = json.loads(Path(__file__).with_name("encounters.json").read_text(encoding="utf-8"))
ANYONE = Fighter(5, 5, 5)
values = st.integers(1, 10)
fighters = st.builds(Fighter, values, values, values)


@pytest.mark.parametrize("case", VECTORS["combat"], ids=lambda c: f"{c['attacker']}{c['defender']}")
def test_combat_odds_equal_the_known_values(case):
    odds = combat_odds(Fighter(*case["attacker"]), Fighter(*case["defender"]))
    assert type(odds) is Fraction
    assert odds == Fraction(case["odds"])


@pytest.mark.parametrize("case", VECTORS["challenge"], ids=str)
def test_challenge_odds_equal_the_known_values(case):
    odds = challenge_odds(case["own"], case["occupant"], case["difficulty"])
    assert type(odds) is Fraction
    assert odds == Fraction(case["odds"])


def test_every_challenge_has_the_odds_that_counting_the_dice_gives():
    dice = list(itertools.product(range(1, 7), repeat=2))
    for own, occupant, difficulty in itertools.product(range(1, 11), repeat=3):
        wins = sum(own + a + b > occupant + difficulty for a, b in dice)
        assert challenge_odds(own, occupant, difficulty) == Fraction(wins, 36)


@given(fighters, fighters, st.sampled_from(["agility", "body"]))
def test_short_combats_agree_with_icepool(attacker, defender, source):
    odds = combat_odds(attacker, defender, resistance_multiplier=1, resistance_from=source)
    if attacker.power + 12 <= defender.defence and defender.power + 12 <= attacker.defence:
        assert odds == 0
    else:
        resistances = getattr(attacker, source), getattr(defender, source)
        assert odds == icepool_odds(attacker, defender, resistances)


@pytest.mark.parametrize("pair", [((6, 3, 4), (8, 6, 3)), ((2, 9, 3), (3, 8, 4))])
def test_full_combats_agree_with_icepool(pair):
    attacker, defender = (Fighter(*values) for values in pair)
    assert 0 < combat_odds(attacker, defender) == icepool_odds(attacker, defender) < 1


@pytest.mark.parametrize(
    ("attacker", "defender", "options"),
    [
        (Fighter(5, 5, 5), Fighter(5, 5, 5), {}),
        (Fighter(7, 4, 6), Fighter(6, 7, 5), {}),
        (Fighter(7, 4, 6), Fighter(6, 5, 5), {"resistance_from": "body"}),
        (Fighter(3, 2, 1), Fighter(4, 3, 1), {"resistance_multiplier": 20}),
    ],
)
def test_simulated_fights_are_won_as_often_as_the_odds_say(attacker, defender, options):
    fights, rng, combat = 1500, Random(1), Combat(attacker, defender, **options)
    share = sum(fight(combat, rng).outcome.winner == 0 for _ in range(fights)) / fights
    odds = combat_odds(attacker, defender, **options)
    assert 0.05 < odds < 0.95
    assert abs(share - odds) < 4 * math.sqrt(odds * (1 - odds) / fights)


@given(fighters, fighters)
def test_more_power_never_lowers_the_odds(attacker, defender):
    stronger = Fighter(min(10, attacker.power + 1), attacker.body, attacker.agility)
    assert combat_odds(stronger, defender) >= combat_odds(attacker, defender)


def test_the_longest_combat_has_odds_that_can_be_printed():
    tank = Fighter(10, 10, 10)
    odds = combat_odds(tank, tank, resistance_multiplier=20)
    assert Fraction(1, 2) < Fraction(str(odds)) < Fraction(51, 100)


@pytest.mark.parametrize("bad", [0, 11, -1, 5.0, True, "5", None, [5]])
@pytest.mark.parametrize("place", range(3))
def test_a_value_off_the_scale_is_refused_by_name(bad, place):
    arguments = [bad if n == place else 5 for n in range(3)]
    challenge_odds(5, 5, 5)  # What is cached for 5 must not answer for 5.0.
    with pytest.raises(FieldError, match="from 1 to 10") as fighter:
        Fighter(*arguments)
    with pytest.raises(FieldError, match="from 1 to 10") as challenge:
        challenge_odds(*arguments)
    assert fighter.value.field == ("power", "body", "agility")[place]
    assert challenge.value.field == ("own", "occupant", "difficulty")[place]


@pytest.mark.parametrize(
    ("field", "bad"),
    [
        ("attacker", (5, 5, 5)),
        ("defender", None),
        ("resistance_multiplier", 0),
        ("resistance_multiplier", 21),
        ("resistance_multiplier", 5.0),
        ("resistance_from", "power"),
        ("resistance_from", ["body"]),
    ],
)
def test_a_bad_argument_of_a_combat_is_refused_by_name(field, bad):
    with pytest.raises(FieldError) as error:
        combat_odds(**{"attacker": ANYONE, "defender": ANYONE, field: bad})
    assert (error.value.field, error.value.value) == (field, bad)
