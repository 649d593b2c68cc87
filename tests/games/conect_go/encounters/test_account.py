from random import Random

import pytest

from boardrules import FieldError, replay
from boardrules.games.conect_go import Blow, Challenge, Combat, Fighter, fight

COMBAT = Combat(Fighter(5, 5, 2), Fighter(4, 8, 2))


@pytest.mark.parametrize("seed", range(10))
def test_the_blows_add_up_to_the_outcome(seed):
    account, left = fight(COMBAT, seed), [10, 10]
    for number, blow in enumerate(account.blows):
        assert min(left) > 0
        striker = number % 2
        attack, defence = (5, 4)[striker] + blow.throw, (10, 7)[striker]
        left[1 - striker] = max(0, left[1 - striker] - blow.margin)
        assert blow == Blow(striker, blow.throw, attack, defence, left[1 - striker])
    assert account.outcome.scores == tuple(left)
    assert account.outcome.winner == account.blows[-1].striker
    assert replay(COMBAT.start(), account.moves).outcome == account.outcome


def test_one_seed_gives_one_fight_and_a_generator_moves_on():
    rng = Random(4)
    assert fight(COMBAT, 4) == fight(COMBAT, seed=4) == fight(COMBAT, rng) != fight(COMBAT, rng)
    assert fight(COMBAT, 4) != fight(COMBAT, 5)


def test_a_combat_is_told_blow_by_blow():
    assert str(fight(COMBAT, 1)).splitlines()[2:] == [
        "The attacker's odds are 24.6%.",
        "1. attacker throws 5: 10 against 10, no wound",
        "2. defender throws 4: 8 against 7, wounds by 1, leaving 9",
        "3. attacker throws 7: 12 against 10, wounds by 2, leaving 8",
        "4. defender throws 5: 9 against 7, wounds by 2, leaving 7",
        "5. attacker throws 10: 15 against 10, wounds by 5, leaving 3",
        "6. defender throws 9: 13 against 7, wounds by 6, leaving 1",
        "7. attacker throws 10: 15 against 10, wounds by 5, leaving 0",
        "The defender has no resistance left, so the attacker wins.",
    ]


def test_a_challenge_is_told_in_one_blow():
    assert str(fight(Challenge(5, 5, 7), 1)).splitlines()[3:] == [
        "1. attacker throws 5: 10 against 12",
        "A throw of 5 is not enough, so the defender wins.",
    ]


def test_a_combat_that_nobody_can_win_has_no_blows_and_says_why():
    account = fight(Combat(Fighter(1, 10, 10), Fighter(1, 10, 10)), 0)
    assert account.blows == ()
    assert str(account).endswith("Neither card can ever wound, so the defender wins.")


def test_the_slowest_combat_ends():
    tank = Fighter(9, 10, 10)
    account = fight(Combat(tank, tank), 0)
    assert len(account.blows) > 1000
    assert account.outcome.reason == "knockout"


@pytest.mark.parametrize(
    ("rules", "seed", "field"),
    [(COMBAT.start(), 1, "rules"), (COMBAT, None, "seed"), (COMBAT, 1.5, "seed")],
)
def test_a_bad_argument_is_refused_by_name(rules, seed, field):
    with pytest.raises(FieldError) as error:
        fight(rules, seed)
    assert error.value.field == field
