"""`combat_odds` and `deck_report` with empty caches, against icepool on the same fights."""

import functools
import math
import time
from random import Random

from boardrules.games.conect_go import Card, Combat, Deck, Dice, Fighter, combat_odds, deck_report
from boardrules.games.conect_go.encounters import _race
from tests.benchmarks._compare import compare
from tests.games.conect_go.encounters.oracle import icepool_odds, wound

FIGHTS = {
    "7/2/2 v 6/4/2": (Fighter(7, 2, 2), Fighter(6, 4, 2)),
    "5/5/5 v 5/5/5": (Fighter(5, 5, 5), Fighter(5, 5, 5)),
    "10/4/9 v 9/3/10": (Fighter(10, 4, 9), Fighter(9, 3, 10)),
}


def empty_caches():
    for function in vars(_race).values():
        getattr(function, "cache_clear", bool)()


def cold_odds(attacker, defender, **options):
    empty_caches()
    return combat_odds(attacker, defender, **options)


def seconds(work, *arguments, **options):
    empty_caches()
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def reports():
    """Time whole reports. icepool would take hours, so its time is scaled up from ten pairs."""
    rng = Random(0)
    cards = [Card(f"Card {n}", [rng.randint(1, 10) for _ in range(7)]) for n in range(800)]
    for name, deck, target in [
        ("Norse", Deck.norse(), 10),
        ("800 cards", Deck([*"abcdefg"], cards), 60),
    ]:
        pairs = [[deck.fighter(card) for card in rng.choices(deck.cards, k=2)] for _ in range(10)]
        pairs = [(a, b) for a, b in pairs if Combat(a, b).start().outcome is None]
        peer = sum(seconds(icepool_odds, *pair) for pair in pairs) / 10 * len(deck.cards) ** 2
        ours = seconds(deck_report, deck)
        verdict = "reaches" if ours < target else "MISSES"
        print(
            f"deck_report, {name}: {ours:.1f} s, {verdict} {target} s; {peer / ours:,.0f}x icepool"
        )


def largest_dice():
    fight = Fighter(1, 10, 10), Fighter(2, 10, 10)
    for multiplier in 5, 20:
        spent = seconds(combat_odds, *fight, dice=Dice(6, 20), resistance_multiplier=multiplier)
        print(f"1/10/10 v 2/10/10 with 6d20, resistance {multiplier}x: {spent:.3f} s")


def icepool_cut_off(attacker, defender):
    """Race two counts of strikes. They have no upper bound, so this is close but not exact."""
    mine = wound(attacker, defender).time_to_sum(5 * defender.agility, max_time=30)
    theirs = wound(defender, attacker).time_to_sum(5 * attacker.agility, max_time=30)
    return (mine <= theirs).probability(True)


def once(odds, fight):
    odds(*fight)
    return 1


def main():
    reports()
    largest_dice()
    for name, fight in FIGHTS.items():
        exact = cold_odds(*fight)
        assert icepool_odds(*fight) == exact
        assert math.isclose(icepool_cut_off(*fight), exact, abs_tol=1e-6)
        ours = functools.partial(once, cold_odds, fight)
        for method, peer, target in [
            ("exact", icepool_odds, 100),
            ("cut off at 30 strikes", icepool_cut_off, None),
        ]:
            theirs = functools.partial(once, peer, fight)
            compare(f"{name}, icepool {method}", ours, theirs, target=target, rounds=5, seconds=0.1)
