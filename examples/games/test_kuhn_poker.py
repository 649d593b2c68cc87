"""Kuhn poker keeps the laws and its secrets, and is the game that OpenSpiel has."""

import kuhn_poker
import pytest

from boardrules import CHANCE, replay
from boardrules.testing import check_game, check_secret

RULES = kuhn_poker.Rules()


def test_it_keeps_the_laws():
    assert check_game(RULES, strict=True).exhaustive


@pytest.mark.parametrize("bets", ["", "pass", "pass bet", "bet pass", "pass bet pass"])
def test_a_card_is_secret_unless_there_is_a_showdown(bets):
    first, second = (replay(RULES.start(), f"Q {card} {bets}") for card in "JK")
    check_secret(first, second, 0)
    check_secret(first, second, None)


def test_every_game_goes_as_in_openspiel():
    pyspiel = pytest.importorskip("pyspiel")

    def compare(ours, theirs):
        if ours.outcome:
            assert theirs.is_terminal()
            assert list(ours.outcome.payoffs) == theirs.returns()
            return 1
        chance = ours.to_move is CHANCE
        assert theirs.current_player() == (pyspiel.PlayerId.CHANCE if chance else ours.to_move)
        names = kuhn_poker.CARDS if chance else kuhn_poker.BETS
        actions = list(map(names.index, ours.legal_moves()))
        assert actions == theirs.legal_actions()
        return sum(compare(ours.after(names[n]), theirs.child(n)) for n in actions)

    assert compare(RULES.start(), pyspiel.load_game("kuhn_poker").new_initial_state()) == 30


def test_cfr_finds_that_the_opener_loses_an_eighteenth():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms import cfr, expected_game_score

    from boardrules.adapters import openspiel

    game = openspiel.game(RULES)
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    solver = cfr.CFRPlusSolver(game)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert len(policy.state_lookup) == 12
    assert values[0] == pytest.approx(-1 / 18, abs=0.001)
