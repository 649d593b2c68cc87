"""The CPU time of `forced_win` on four in a row on 7×7, with the default budget."""

import time

import attrs

from boardrules.bots import search_for_win
from boardrules.games import six

SECONDS = 10


def main():
    rules = attrs.evolve(six.Rules.gomoku(), width=7, height=7, line_length=4)
    for player in 0, 1:
        start = time.process_time()
        found = search_for_win(rules.start(), player)
        spent = time.process_time() - start
        verdict = "reaches" if found.proof and spent < SECONDS else "MISSES"
        print(found, f"{spent:.1f} s", "" if player else f" {verdict} {SECONDS} s", flush=True)


if __name__ == "__main__":
    main()
