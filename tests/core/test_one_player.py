"""A lone player who does not win has lost, to every tool."""

import random
from fractions import Fraction

import attrs
import pytest

from boardrules import CHANCE, Outcome, State
from boardrules.bots import MCTS, Random, Search, solve
from boardrules.lab import balance
from boardrules.render import svg
from boardrules.testing import check_game


@attrs.frozen
class Doors:
    """One door loses. Behind the other is a die, which wins on two of its three faces."""

    players = 1

    def start(self):
        return Hall(self, "")


@attrs.frozen
class Hall(State):
    rules: Doors
    last: str

    @property
    def to_move(self):
        return {"": 0, "die": CHANCE}.get(self.last)

    @property
    def outcome(self):
        won = self.last in ("two", "three")
        return None if self.legal_moves() else Outcome(0 if won else None, (0,), self.last)

    def legal_moves(self):
        return {"": ("pit", "die"), "die": ("one", "two", "three")}.get(self.last, ())

    def after(self, move):
        return Hall(self.rules, move)


def test_a_loss_is_worth_nothing():
    lost = Doors().start().play("pit")
    assert (lost.outcome.shares, lost.outcome.tied) == ((0,), ())
    assert "Player 0 loses" in svg(lost)
    assert check_game(Doors()).exhaustive


def test_the_solver_gives_the_odds_of_winning():
    solution = solve(Doors().start())
    assert (solution.values, solution.best_moves) == ((Fraction(2, 3),), ("die",))


@pytest.mark.parametrize("bot", [MCTS(50), Search(2)])
def test_bots_try_to_win(bot):
    assert {bot(Doors().start(), random.Random(seed)) for seed in range(10)} == {"die"}


def test_the_lab_counts_only_wins_towards_the_share():
    report = balance(Doors(), Random(), games=300, seed=1)
    assert report.share(0).value == pytest.approx(report.wins[0] / 300)
    assert report.share(0).low < 1 / 3 < report.share(0).high
    assert f"Losses: {300 - report.wins[0]}." in str(report)
