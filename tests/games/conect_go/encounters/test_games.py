import collections
import pickle
from fractions import Fraction
from random import Random

import cattrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import (
    CHANCE,
    BoardRulesError,
    FieldError,
    IllegalMove,
    NotationError,
    Outcome,
    replay,
)
from boardrules.games.conect_go import Challenge, Combat, Fighter, Throw

COMBAT = Combat(Fighter(3, 4, 2), Fighter(6, 5, 3))
CHALLENGE = Challenge(5, 5, 7)
both = pytest.mark.parametrize(
    ("rules", "rule"), [(COMBAT, "conect_go.15"), (CHALLENGE, "conect_go.18")]
)


@st.composite
def encounters(draw):
    kind = draw(st.sampled_from([Combat, Challenge]))
    return kind.draw_variant(lambda field, options: draw(st.sampled_from(options)))


def test_rule_15_resistance_is_five_times_agility_unless_options_say_otherwise():
    pair = COMBAT.attacker, COMBAT.defender
    assert COMBAT.start().resistances == (10, 15)
    assert Combat(*pair, resistance_from="body").start().resistances == (20, 25)
    assert Combat(*pair, resistance_multiplier=2).start().resistances == (4, 6)


@pytest.mark.parametrize(("throw", "left"), [("2", 15), ("5", 15), ("6", 14), ("12", 8)])
def test_rule_16_a_strike_wounds_by_what_it_has_above_the_defence(throw, left):
    assert COMBAT.start().play(throw).resistances == (10, left)


def test_rule_16_the_attacker_strikes_first_and_then_they_alternate():
    states = [replay(COMBAT.start(), ["2"] * throws) for throws in range(4)]
    assert [state.striker for state in states] == [0, 1, 0, 1]
    assert [state.resistances[0] for state in states] == [10, 10, 8, 8]


@pytest.mark.parametrize(
    ("throws", "outcome"),
    [
        ("2 9", None),
        ("2 10", Outcome(1, (0, 15), "knockout")),
        ("2 12", Outcome(1, (0, 15), "knockout")),
        ("12 2 12 2 6", Outcome(0, (6, 0), "knockout")),
    ],
)
def test_rule_16_the_first_card_at_0_or_below_loses(throws, outcome):
    assert replay(COMBAT.start(), throws).outcome == outcome


@pytest.mark.parametrize(
    ("powers", "winner", "reason"),
    [((8, 8), 1, "stalemate"), ((9, 8), 0, "unopposed"), ((8, 9), 1, "unopposed")],
)
def test_rule_17_a_combat_in_which_a_card_cannot_wound_takes_no_throw(powers, winner, reason):
    state = Combat(*(Fighter(power, 10, 10) for power in powers)).start()
    assert state.outcome == Outcome(winner, (50, 50), reason)
    assert (state.to_move, state.legal_moves(), state.odds()) == (None, (), 1 - winner)
    assert state.why_illegal("12").rule == "conect_go.17"
    assert "wound" in str(state)


def test_rule_17_cards_that_wound_only_on_a_12_do_fight():
    assert Combat(Fighter(9, 10, 10), Fighter(9, 10, 10)).start().to_move is CHANCE


def test_rule_18_a_tie_is_not_enough():
    assert CHALLENGE.start().play("7").outcome == Outcome(1, (12, 12), "challenge_failed")
    assert CHALLENGE.start().play("8").outcome == Outcome(0, (13, 12), "challenge_met")


def test_a_certain_challenge_is_still_thrown():
    state = Challenge(10, 1, 1).start()
    assert (state.to_move, state.odds()) == (CHANCE, 1)


@given(encounters(), st.integers(0, 999))
def test_the_odds_of_a_state_are_the_mean_of_the_odds_after_each_throw(rules, seed):
    state, rng = rules.start(), Random(seed)
    for _ in range(4 if len(rules.dice.totals) < 20 else 1):
        if state.outcome is not None:
            assert state.odds() == state.outcome.shares[0]
            break
        outcomes = state.chance_outcomes()
        assert state.odds() == sum(odds * state.after(move).odds() for move, odds in outcomes)
        state = state.after(state.sample_chance(rng))


def test_throws_have_the_odds_of_two_dice_and_are_drawn_with_them():
    class Counting(Random):
        tickets = iter(range(36))

        def randrange(self, stop):
            assert stop == 36
            return next(self.tickets)

    ways = collections.Counter(Throw(a + b) for a in range(1, 7) for b in range(1, 7))
    state, rng = COMBAT.start(), Counting()
    assert state.legal_moves() == tuple(ways)
    assert dict(state.chance_outcomes()) == {move: Fraction(n, 36) for move, n in ways.items()}
    assert collections.Counter(state.sample_chance(rng) for _ in range(36)) == ways


@both
def test_a_throw_is_written_as_its_total(rules, rule):
    state = rules.start()
    assert state.format_move(Throw(11)) == "11"
    assert state.parse_move(" 11\n") == Throw(11)


@both
@pytest.mark.parametrize(
    ("move", "code"),
    [
        *[(move, "impossible_throw") for move in ("1", "13", Throw(0), Throw(1 << 20000))],
        *[(text, "notation") for text in ("", "seven", "3 4", "7.0", "²", "1_0", "9" * 5000)],
        *[(move, "not_a_move") for move in (7, None, (3, 4), b"7")],
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refusal_gives_its_cause_and_its_rule(rules, rule, move, code):
    violation = rules.start().why_illegal(move)
    assert (violation.code, violation.rule) == (code, rule)
    with pytest.raises(NotationError if code == "notation" else IllegalMove) as error:
        rules.start().play(move)
    assert error.value.violation == violation


@pytest.mark.parametrize("total", [7.0, "7", True, None])
def test_a_throw_holds_a_whole_number(total):
    with pytest.raises(FieldError, match="total must be a whole number"):
        Throw(total)


@pytest.mark.parametrize(
    ("rules", "throws", "rule"),
    [(COMBAT, "2 12", "conect_go.16"), (CHALLENGE, "2", "conect_go.18")],
)
def test_a_finished_encounter_takes_no_more_throws(rules, throws, rule):
    state = replay(rules.start(), throws)
    violation = state.why_illegal("7")
    assert (violation.code, violation.rule) == ("game_over", rule)
    assert "the defender wins" in violation.message
    for ask in state.chance_outcomes, lambda: state.sample_chance(Random(0)):
        with pytest.raises(BoardRulesError, match="the game is over"):
            ask()


def test_two_orders_of_throws_reach_one_state():
    one, other = replay(COMBAT.start(), "6 2 9 3"), replay(COMBAT.start(), "9 3 6 2")
    assert (one, hash(one)) == (other, hash(other))


@given(encounters())
def test_rules_and_states_survive_pickles_and_cattrs(rules):
    start = rules.start()
    for value in rules, start, *map(start.after, start.legal_moves()[:1]):
        assert pickle.loads(pickle.dumps(value)) == value
        assert cattrs.structure(cattrs.unstructure(value), type(value)) == value


def test_a_variant_keeps_a_fighter_that_the_caller_fixed():
    fixed = {"defender": Fighter(7, 8, 9), "resistance_multiplier": 20}
    drawn = Combat.draw_variant(lambda field, options: fixed.get(field, options[0]))
    assert drawn == Combat(Fighter(1, 1, 1), **fixed)


def test_a_state_reads_as_a_table_with_what_happens_next():
    assert str(replay(COMBAT.start(), "12 2 12")).splitlines() == [
        "attacker: attack 3 + 2d6, defence 6, resistance 8 of 10",
        "defender: attack 6 + 2d6, defence 8, resistance 1 of 15",
        "The defender strikes next. The attacker's odds are 42.7%.",
    ]
    assert str(CHALLENGE.start()).splitlines() == [
        "attacker: value 5 + 2d6",
        "defender: value 5 + difficulty 7",
        "The attacker needs a throw above 7. The attacker's odds are 41.7%.",
    ]


def test_odds_that_are_nearly_certain_are_not_rounded_to_certain():
    strong, weak = Fighter(5, 5, 8), Fighter(5, 5, 2)
    assert "over 99.9%" in str(Combat(strong, weak).start())
    assert "under 0.1%" in str(Combat(weak, strong).start())
    assert "are 100%" in str(Challenge(10, 1, 1).start())
