from random import Random

import pytest

from boardrules import FieldError, replay
from boardrules.games.conect_go import Account, Blow, Challenge, Combat, Fighter, Throw, fight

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


def test_a_fight_goes_on_from_a_state():
    wounded = COMBAT.parse_position("attacker=3 striker=defender")
    account = fight(wounded, 1)
    assert (account.rules, account.start, account.blows[0].striker) == (COMBAT, wounded, 1)
    assert replay(wounded, account.moves).outcome == account.outcome
    assert "resistance 3 of 10" in str(account)
    assert f"{float(wounded.odds()):.1%}" in str(account)
    assert fight(replay(wounded, account.moves), 1).blows == ()
    whole = fight(COMBAT, 1)
    assert fight(COMBAT.start(), 1) == whole == Account(COMBAT, whole.blows, whole.outcome)


@pytest.mark.parametrize("rules", [COMBAT, Challenge(5, 5, 7)])
def test_throw_by_throw_a_state_shows_the_odds_and_tells_the_blows_of_the_account(rules):
    account, state, told = fight(rules, 1), rules.start(), []
    assert str(account).splitlines()[2] in state.picture().caption
    for throw in account.moves:
        told += state.narrate([(throw, later := state.after(throw))], None)
        state = later
    assert told == [f"The {blow}." for blow in account.blows]


def test_the_odds_are_not_told_again_when_two_misses_lead_back_to_the_start():
    start = Combat(Fighter(3, 5, 5), Fighter(3, 5, 5)).start()
    state = replay(start, "2 2")
    assert state == start
    assert state.narrate([(Throw(2), state.play("2"))], None) == (
        "The attacker throws 2: 5 against 10, no wound.",
    )


def test_the_picture_shows_the_odds_the_resistances_and_the_dice_to_throw():
    state = COMBAT.start().play("7")
    attacker, defender, dice = state.picture().areas
    assert [area.things[1].text for area in (attacker, defender)] == ["10", "8"]
    assert [(die.face, die.sides) for die in dice.things] == [(None, 6)] * 2
    assert f"{float(state.odds()):.1%}" in state.picture().caption
    ended = Challenge(5, 5, 7).start().play("9").picture()
    assert [area.things[1].text for area in ended.areas] == ["14", "12"]


def test_the_slowest_combat_ends():
    tank = Fighter(9, 10, 10)
    account = fight(Combat(tank, tank), 0)
    assert len(account.blows) > 1000
    assert account.outcome.reason == "knockout"


@pytest.mark.parametrize(
    ("rules", "seed", "field"),
    [("combat", 1, "rules"), (COMBAT, None, "seed"), (COMBAT, 1.5, "seed")],
)
def test_a_bad_argument_is_refused_by_name(rules, seed, field):
    with pytest.raises(FieldError) as error:
        fight(rules, seed)
    assert error.value.field == field
