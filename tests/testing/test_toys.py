"""The shared toy games are sound, so that no other test rests on a broken one."""

import pytest

from boardrules import CHANCE
from boardrules.testing import check_game
from tests.toys import Auction, Counting, Nim, Paid, Shells, graph


@pytest.mark.parametrize(
    "rules",
    [
        Nim(),
        Nim(7, most=3, players=3),
        Auction(3),
        Auction(rounds=2),
        Paid(suits=2),
        Shells(),
        graph(start=(0, "toss draw"), toss=(CHANCE, {"win0": "1/3", "win1": "2/3"})),
    ],
    ids=lambda rules: type(rules).__name__,
)
def test_each_keeps_every_law(rules):
    assert check_game(rules, strict=True, skip=["hash_seed"], max_states=500).exhaustive


def test_the_endless_game_keeps_every_law_but_one():
    assert check_game(Counting(), strict=True, skip=["hash_seed", "ends"], max_states=20).games
