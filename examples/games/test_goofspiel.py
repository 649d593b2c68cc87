"""Goofspiel keeps the laws and its bids sealed, and is the game that OpenSpiel has."""

import random

import goofspiel
import pytest

from boardrules import CHANCE, replay
from boardrules.bots import MCTS, Search
from boardrules.lab import play_game
from boardrules.testing import check_game, check_secret


def test_it_keeps_the_laws():
    check_game(goofspiel.Rules(), max_states=300, strict=True)


@pytest.mark.parametrize("player", [1, 2, None])
def test_a_bid_is_sealed_until_all_have_bid(player):
    start = goofspiel.Rules(players=3).start()
    check_secret(replay(start, "7 1 5"), replay(start, "7 13 5"), player)


def test_the_bids_are_told_only_once_all_are_in():
    first = goofspiel.Rules().start().play(7)
    second = first.play(3)
    assert first.narrate([(3, second)], 1) == []
    steps = [(9, second.play(9)), (2, replay(second, "9 2"))]
    assert second.narrate(steps, None) == ["The bids are 3 and 9.", "The next prize is 2."]


@pytest.mark.parametrize("bot", [Search(6), MCTS(100)], ids=repr)
def test_bots_draw_with_the_prizes_2_and_1(bot):
    rules = goofspiel.Rules(cards=2, shuffled=False)
    assert {play_game(rules, bot, seed).final.outcome.tied for seed in range(10)} == {(0, 1)}


@pytest.mark.parametrize("players", [2, 3])
def test_random_games_go_as_in_openspiel(players):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("goofspiel", {"players": players, "returns_type": "total_points"})
    rng = random.Random(0)
    for _ in range(30):
        ours, theirs = goofspiel.Rules(players=players).start(), game.new_initial_state()
        while not theirs.is_terminal():
            assert ours.to_move is CHANCE
            assert [card - 1 for card in ours.legal_moves()] == theirs.legal_actions()
            theirs.apply_action((prize := ours.sample_chance(rng)) - 1)
            ours, bids = ours.after(prize), []
            for seat in range(players):
                assert [card - 1 for card in ours.legal_moves()] == theirs.legal_actions(seat)
                bids.append(rng.choice(ours.legal_moves()))
                ours = ours.after(bids[-1])
            theirs.apply_actions([bid - 1 for bid in bids])
        while not ours.outcome:  # OpenSpiel plays the last round by itself.
            (forced,) = ours.legal_moves()
            ours = ours.after(forced)
        assert list(ours.outcome.scores) == theirs.returns()
