"""Rules 15 and 16 in icepool, which shares no code with the library."""

import functools

import icepool


def wound(striker, target, dice=(2, 6)):
    attack = striker.power + dice[0] @ icepool.d(dice[1])
    return (attack - target.body - target.agility).clip(min_outcome=0)


def icepool_odds(attacker, defender, resistances=None, dice=(2, 6)):
    """Recurse on the two resistances, a round at a time. One card at least must be able to wound.

    A round with no wound is thrown again, which keeps the answer exact. This is far quicker than
    the Markov chain of `map(..., repeat="inf")`.
    """
    wounds = icepool.tupleize(wound(attacker, defender, dice), wound(defender, attacker, dice))
    rounds = wounds.reroll([(0, 0)], depth="inf")

    @functools.cache
    def wins(mine, theirs):
        def after(dealt, taken):
            return dealt >= theirs or (taken < mine and wins(mine - taken, theirs - dealt))

        return rounds.map(after, star=True).simplify()

    return wins(*resistances or (5 * attacker.agility, 5 * defender.agility)).probability(True)
