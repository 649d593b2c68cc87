"""How often `assess` is right, with its proofs off, on small games whose balance is known.

For a quick try: `python -m tests.benchmarks.assess 1`, where the number is the seeds to run.
"""

import sys
import time
from collections import Counter

import attrs

from boardrules import CHANCE, State
from boardrules.bots import Random, solve
from boardrules.games import six
from boardrules.house import Misere, PieRule, amend
from boardrules.lab import assess
from examples.games import connect_four, goofspiel, hex_game
from tests.lab.toys import Coin, Drawing, Lock, Lottery, ending
from tests.toys import Auction, Nim, Paid

EVEN = "even"


@attrs.frozen
class Tossed:
    """A coin decides who takes which side of a game, so the seats are even at any skill."""

    game: object
    players = 2

    def start(self):
        return Tossing(self, None, self.game.start())


@attrs.frozen
class Tossing(State):
    rules: Tossed
    swap: int | None
    game: State

    @property
    def to_move(self):
        mover = self.game.to_move
        return CHANCE if self.swap is None else None if mover is None else mover ^ self.swap

    @property
    def outcome(self):
        outcome = self.game.outcome
        return outcome and ending(None if outcome.winner is None else outcome.winner ^ self.swap)

    def legal_moves(self):
        return (0, 1) if self.swap is None else self.game.legal_moves()

    def after(self, move):
        if self.swap is None:
            return Tossing(self.rules, move, self.game)
        return Tossing(self.rules, self.swap, self.game.after(move))


def row(width, height, length):
    return six.Rules(width=width, height=height, marks_per_turn=1, line_length=length, fill="none")


class Silent(Lottery):
    def start(self):
        return Drawing(self, self.players)  # Chance moves at once.


def lottery(players, *winners):
    return Silent(tuple(ending(None, players=players, winners=each) for each in winners))


# Each has the seat that best play favours, or `EVEN`. Where that is `None`, `solve` says.
VARIANTS = {
    "Nim 9, take 2": (Nim(9), None),
    "Nim 10, take 2": (Nim(10), None),
    "Nim 12, take 3": (Nim(12, 3), None),
    "Nim 13, take 3": (Nim(13, 3), None),
    "misère Nim 7": (amend(Nim(7), Misere()), None),
    "Nim 10 with a pie rule": (amend(Nim(10), PieRule()), None),
    "three in a row, 4×3": (row(4, 3, 3), None),
    "three in a row, 4×4": (row(4, 4, 3), 0),  # It holds the 4×3 board.
    "Hex 3": (hex_game.Rules(3), None),
    "Hex 4": (hex_game.Rules(4), 0),  # By strategy stealing.
    "Hex 3 with a pie rule": (amend(hex_game.Rules(3), PieRule()), None),
    "misère Hex 3": (amend(hex_game.Rules(3), Misere()), None),
    "Connect Four 4×2": (connect_four.Rules(4, 2), None),
    "coin 65%": (Coin(65), None),
    "coin 30%": (Coin(30), None),
    "three seats, 50%, 25%, 25%": (lottery(3, [0], [0], [1], [2]), 0),
    "teams, 1 game in 3": (lottery(4, [0, 2], [1, 3], [1, 3]), 1),
    "lock of 4×2, seat 0": (Lock(4, 2, 0), None),
    "lock of 3×3, seat 1": (Lock(3, 3, 1), None),
    "lock of 2×5, seat 0": (Lock(2, 5, 0), None),
    "lock of 9×1, seat 1": (Lock(9, 1, 1), None),
    "lock of 3×2 before a coin of 75%": (Lock(3, 2, 0, Coin(75)), None),
    "lock of 4×2 before a fair coin": (Lock(4, 2, 1, Coin(50)), None),
    "fair coin": (Coin(50), None),
    "three even seats": (lottery(3, [0], [1], [2]), EVEN),
    "two even teams": (lottery(4, [0, 2], [1, 3]), EVEN),
    "sealed auction": (Auction(3), EVEN),
    "sealed auction for points": (Paid(), EVEN),
    "Goofspiel 3": (goofspiel.Rules(cards=3), EVEN),
    "Nim 7, sides by a coin": (Tossed(Nim(7)), EVEN),
    "Hex 2, sides by a coin": (Tossed(hex_game.Rules(2)), EVEN),
    "tic-tac-toe": (row(3, 3, 3), None),
    "misère tic-tac-toe": (amend(row(3, 3, 3), Misere()), None),
    "three in a row, 5×2": (row(5, 2, 3), None),
}

# Wins that lie deeper than the ladder looks. With the proofs on, all are found.
DEEP = {
    "Nim 28, take 3": (Nim(28, 3), None),
    "lock of 5×6, seat 0": (Lock(5, 6, 0), None),
    "four in a row, 7×7": (row(7, 7, 4), 0),
}


def truth_of(rules, known):
    if known is not None:
        return known
    values = solve(rules.start()).values
    return EVEN if len(set(values)) == 1 else values.index(max(values))


def judged(found, truth):
    if found.verdict != "advantage":
        return found.verdict
    return "right seat" if found.favoured == truth else "ACCUSED" if truth == EVEN else "WRONG SEAT"


def run(variants, seeds):
    """Print each variant's verdicts, and return their counts by the kind of variant."""
    counts = {}
    for name, (rules, known) in variants.items():
        truth, began = truth_of(rules, known), time.process_time()
        runs = [assess(rules, proof_budget=0, seed=seed, progress=False) for seed in seeds]
        verdicts = [judged(found, truth) for found in runs]
        shares = [report.share(0 if truth == EVEN else truth) for report in runs[0].reports]
        misleads = truth != EVEN and shares[0].high < 1 / rules.players
        kind = "even" if truth == EVEN else "random play misleads" if misleads else "other uneven"
        counts.setdefault(kind, Counter()).update(verdicts)
        print(
            f"{name:<34} {truth!s:<5} {' '.join(f'{share.value:4.0%}' for share in shares):<25}"
            f"{(time.process_time() - began) / len(runs):4.0f} s  {', '.join(verdicts)}",
            flush=True,
        )
    return counts


def errors(runs):
    """One rung judges alone, on a game of pure luck: the worst case for the looks."""
    for name, rules, error in [
        ("a fair coin is accused", Coin(50), "advantage"),
        ("three even seats are accused", lottery(3, [0], [1], [2]), "advantage"),
        ("a coin of 61% is called even", Coin(61), "even"),
    ]:
        options = {"bots": [Random()], "games": 500, "proof_budget": 0, "progress": False}
        found = Counter(assess(rules, seed=seed, **options).verdict for seed in range(runs))
        print(f"{name} in {found[error]} runs of {runs}: {dict(found)}", flush=True)


def main(seeds=2):
    print(f"{'variant':<34} truth share on each rung, seed 0, and CPU seconds a run")
    for kind, counts in run(VARIANTS, range(seeds)).items():
        print(f"{kind}: {counts.total()} runs, {dict(counts)}")
    print("\nDeep wins:")
    run(DEEP, range(1))
    errors(200 * seeds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
