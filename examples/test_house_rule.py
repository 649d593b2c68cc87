"""What does a variant change? First an option of Tortuga, then the rules of `house_rules.py`."""

import attrs
import pytest
from house_rules import BarredCentre, LastingWounds, StepBack, WinByOverturning, attacker

from boardrules import replay
from boardrules.bots import Random, solve
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Repetition, amend
from boardrules.lab import play_game
from boardrules.testing import LawBroken, check_game, first_difference, variants

OFFICIAL = tortuga.Rules()
HOUSE = attrs.evolve(OFFICIAL, capture="optional")
QUICK = {"max_states": 100, "skip": ["hash_seed"], "strict": True}


def test_it_is_sound_whatever_the_other_options():
    check_game(variants(tortuga.Rules, capture="optional"), **QUICK)


def test_it_first_matters_when_two_turtles_meet():
    answer = first_difference(OFFICIAL, HOUSE)
    assert (len(answer), answer.proven) == (2, True)

    official, house = (replay(rules.start(), answer).legal_moves() for rules in (OFFICIAL, HOUSE))
    assert set(official) < set(house)


def whoever_can_capture_does(before, move, after):
    def captures(move):
        return isinstance(move, tortuga.Chain) and any(
            cell in before.turtles(1 - before.to_move)
            for cell in before.grid.line(move.origin, move.hops[0].landing)
        )

    return captures(move) or not any(map(captures, before.legal_moves()))


def test_it_breaks_a_promise_of_the_official_rules():
    check_game(OFFICIAL, step_invariants=[whoever_can_capture_does], **QUICK)

    with pytest.raises(LawBroken) as broken:
        check_game(HOUSE, step_invariants=[whoever_can_capture_does], **QUICK)
    assert broken.value.law == "whoever_can_capture_does"
    assert len(broken.value.moves) == 3


def test_with_a_barred_centre_tic_tac_toe_is_still_a_draw():
    rules = amend(six.Rules.tic_tac_toe(), BarredCentre())
    assert rules.start().why_illegal("b2").code == "barred"
    assert solve(rules.start()).values == (0.5, 0.5)
    assert replay(rules.start(), "a1 b1 c1 a2 c2 c3 a3 b3").outcome.reason == "full_board"


def test_a_backward_step_lets_a_game_go_round_in_circles():
    rules = amend(OFFICIAL, StepBack(), Repetition())
    check_game(rules, **QUICK)
    assert len(first_difference(OFFICIAL, rules)) == 2
    assert replay(rules.start(), "d2-d3 d6-d5 d3-d2 d5-d6 " * 2).outcome.reason == "repetition"


def test_overturning_wins_before_anyone_is_home():
    rules = amend(OFFICIAL, WinByOverturning(1))
    check_game(rules, **QUICK)
    answer = first_difference(OFFICIAL, rules, by=lambda state: state.outcome)
    outcome = replay(rules.start(), answer).outcome
    assert (len(answer), outcome.winner, outcome.reason) == (3, 0, "overturned")


def test_only_a_wounded_card_has_worse_odds():
    rules, won = amend(conect_go.Rules(size=4), LastingWounds()), conect_go.Result(won=True)
    check_game(rules, **QUICK)
    weakened = 0
    for seed in range(4):
        for state in play_game(rules, Random(), seed).states():
            if won in state.base.legal_moves():
                odds, usual = (dict(s.chance_outcomes()).get(won, 0) for s in (state, state.base))
                assert odds <= usual
                assert odds == usual or attacker(state.base) in state.house_rules[0].wounded
                weakened += odds < usual
    assert weakened
