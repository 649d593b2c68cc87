"""Night Market keeps the laws, and a player remembers just what they have seen."""

from fractions import Fraction

import night_market
import pytest

from boardrules import replay
from boardrules.testing import check_game, check_secret

START = night_market.Rules().start()


@pytest.mark.parametrize("players", [2, 3])
def test_it_keeps_the_laws(players):
    check_game(
        night_market.Rules(players), max_states=80, strict=True, skip=["hash_seed"][: players - 2]
    )


def test_a_lantern_shows_a_hand_but_not_the_card_that_is_drawn_next():
    peeked = replay(START, "lantern tea tea  pearl pearl  lantern")
    view = peeked.play("silk").view(0)
    assert [card.text for card in view.picture().areas[1].things] == ["Pearl", "Pearl", None]
    assert "pearl" not in view.legal_moves()
    assert dict(view.chance_outcomes())["silk"] == Fraction(3, 11)
    check_secret(peeked.play("silk"), peeked.play("tea"), 0)


def test_a_third_player_learns_nothing_from_a_lantern_or_a_barter():
    start = night_market.Rules(players=3).start()
    for played in "lantern", "barter":
        games = (
            f"lantern barter {card}  {card} silk  tea tea  {played}" for card in ("tea", "pearl")
        )
        check_secret(*(replay(start, game) for game in games), 2)


def test_a_barter_swaps_hands_but_not_in_the_last_round():
    game = "barter tea tea  pearl silk  barter"
    assert replay(START, game).view(0).hands.known == (("pearl", "silk"), ("tea", "tea"))
    ended = replay(night_market.Rules(rounds=1).start(), f"{game} lantern lantern")
    assert (ended.outcome.winner, ended.outcome.scores) == (1, (4, 8))
