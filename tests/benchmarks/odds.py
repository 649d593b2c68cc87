"""`combat_odds` with empty caches, against icepool on the same fight."""

import functools
import math

from boardrules.games.conect_go import Fighter, combat_odds
from boardrules.games.conect_go.encounters import _race
from tests.benchmarks._compare import compare
from tests.games.conect_go.encounters.oracle import icepool_odds, wound

FIGHTS = {
    "7/2/2 v 6/4/2": (Fighter(7, 2, 2), Fighter(6, 4, 2)),
    "5/5/5 v 5/5/5": (Fighter(5, 5, 5), Fighter(5, 5, 5)),
    "10/4/9 v 9/3/10": (Fighter(10, 4, 9), Fighter(9, 3, 10)),
}


def cold_odds(attacker, defender):
    _race.first_striker_wins.cache_clear()
    _race.hits_needed.cache_clear()
    return combat_odds(attacker, defender)


def icepool_cut_off(attacker, defender):
    """Race two counts of strikes. They have no upper bound, so this is close but not exact."""
    mine = wound(attacker, defender).time_to_sum(5 * defender.agility, max_time=30)
    theirs = wound(defender, attacker).time_to_sum(5 * attacker.agility, max_time=30)
    return (mine <= theirs).probability(True)


def once(odds, fight):
    odds(*fight)
    return 1


def main():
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
