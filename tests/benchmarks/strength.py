"""Each game's bot against `Random`, at the default rules, half of the games from each seat."""

import time

import attrs

from boardrules.bots import MCTS, Random, Search
from boardrules.games import conect_go, six, tortuga
from boardrules.lab import duel

GAMES = 100
SECONDS = 0.1
ROWS = [
    ("Six", six.Rules(), Search(3, width=6), 95),
    ("Tortuga", tortuga.Rules(), Search(3), 95),
    ("Conect-Go", conect_go.Rules(), Search(2, width=4, samples=8), 95),
    ("Tortuga", tortuga.Rules(), MCTS(200), 90),
]


@attrs.define
class Timed:
    """A bot that notes the CPU time of each of its moves."""

    bot: object
    times: list = attrs.field(factory=list, repr=False)

    def __call__(self, state, rng):
        start = time.process_time()
        move = self.bot(state, rng)
        self.times.append(time.process_time() - start)
        return move


def main():
    for title, rules, bot, target in ROWS:
        timed = Timed(bot)
        report = duel(rules, timed, Random(), games=GAMES, progress=False)
        wins, mean = report.wins[0], sum(timed.times) / len(timed.times)
        by_seat = " + ".join(str(part.wins[seat]) for seat, part in enumerate(report.seatings))
        verdict = "reaches" if wins >= target and mean < SECONDS else "MISSES"
        print(
            f"{title:<10} {bot!r:<38} wins {by_seat} of {report.games}  "
            f"CPU s a move: mean {mean:.3f}, most {max(timed.times):.3f}  "
            f"{verdict} {target} at under {SECONDS} s",
            flush=True,
        )
