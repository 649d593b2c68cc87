"""Which dice and resistance make Conect-Go's combats least predictable, with the seats still even?

First it ranks the variants by their exact odds. Then bots play the default rules and the best
variants, to check the seats. That takes some minutes. For a first try:

    python examples/combat_dice.py --games 10 --sides 6 20 --multipliers 1 5
"""

import argparse
import functools
import itertools
import signal
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from boardrules.games import conect_go
from boardrules.games.conect_go import Attack, Dice, Withdraw, combat_odds, deck_report
from boardrules.games.conect_go.measures import bridge_built, margin
from boardrules.lab import compare, vary

DEFAULT = conect_go.Rules()
SUITS = ["Gods", "Vanir", "Jotun", "Valkyries", "Beasts", "Humans"]  # The designer's order.
LONG_ODDS = 0.05


def options(rules):
    names = "dice", "resistance_multiplier", "resistance_from"
    return {name: getattr(rules, name) for name in names}


def greedy(state, rng):
    """Take the move that the game thinks most promising. Chance keeps the games different."""
    return state.ordered_moves()[0]


class Fought(NamedTuple):
    winner: conect_go.Card
    loser: conect_go.Card
    underdog: float


@functools.lru_cache(maxsize=50_000)
def underdogs_chance(rules, attacker, defender):
    odds = combat_odds(rules.deck.fighter(attacker), rules.deck.fighter(defender), **options(rules))
    return float(min(odds, 1 - odds))


@functools.lru_cache(maxsize=1)  # Several measures ask about each record in turn.
def combats(record):
    """List a game's combats, with those whose result was certain and so took no chance move."""
    found = []
    for move, (before, after) in zip(
        record.moves, itertools.pairwise(record.states()), strict=True
    ):
        attack = move if isinstance(move, Attack) else before.attack
        if attack is None or after.attack is not None or isinstance(move, Withdraw):
            continue
        refused = after.phase == "turn" and after.turns_played == before.turns_played  # Rule 11.
        if not refused and after.conditions(attack.target).encounter == "combat":
            cards = before.card(attack.origin), after.card(attack.target)
            won = after.owner(attack.target) == before.whose_turn
            found.append(
                Fought(*cards[:: 1 if won else -1], underdogs_chance(record.rules, *cards))
            )
    return found


def decided(record):
    """The part of a game's combats in which the underdog had 5% or less."""
    fought = combats(record)
    return sum(each.underdog <= LONG_ODDS for each in fought) / len(fought) if fought else None


def won_by(suit, record):
    """The part of its combats that a suit won, attacking or defending."""
    wins = sum(each.winner.suit == suit for each in combats(record))
    losses = sum(each.loser.suit == suit for each in combats(record))
    return wins / (wins + losses) if wins + losses else None


MEASURES = {
    "decided": decided,
    "bridge": bridge_built,
    "margin": margin,
    **{suit: functools.partial(won_by, suit) for suit in SUITS},
}


def exact_report(rules):
    return deck_report(rules.deck, **options(rules), progress=False)


def describe(name, exact, played):
    print(f"\n{name}")
    print(f"  Blue's share: {played.share(0)}, with {played.cut_off} of {played.games} cut off")
    print(f"  combats decided: {exact.decided():.1%} of all, {played.measure('decided')} in play")
    print(f"  challenges decided: {exact.decided('challenge'):.1%} of all")
    print(f"  bridge: {played.measure('bridge')}; margin: {played.measure('margin')}")
    for suit in sorted(SUITS, key=exact.combat, reverse=True):
        print(
            f"  {suit:<10} combat {exact.combat(suit):.1%}, challenge {exact.challenge(suit):.1%}, "
            f"combats won in play {played.measure(suit)}"
        )


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="of each variant that is played")
    parser.add_argument("--counts", type=int, nargs="+", default=[1, 2, 3], help="how many dice")
    parser.add_argument("--sides", type=int, nargs="+", default=[6, 8, 10, 12, 20])
    parser.add_argument("--multipliers", type=int, nargs="+", default=[1, 2, 3, 5])
    parser.add_argument("--workers", type=int, help="processes (default: one for each core)")
    given = parser.parse_args(arguments)
    variants = vary(
        DEFAULT,
        {
            "dice": [Dice(count, sides) for count in given.counts for sides in given.sides],
            "resistance_multiplier": given.multipliers,
            "resistance_from": ["agility", "body"],
        },
    )
    # The lab stops the workers at Ctrl-C. An idle one that got the signal would break the pool.
    ignore_ctrl_c = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(given.workers, **ignore_ctrl_c) as pool:
        exact = dict(zip(variants, pool.map(exact_report, variants.values()), strict=True))
        ranked = sorted(variants, key=lambda name: exact[name].decided())
        print(f"Combats in which the underdog has {LONG_ODDS:.0%} or less, by the exact odds:")
        for name in ranked:
            print(f"  {exact[name].decided():6.1%}  {name}", flush=True)
        same_dice = [name for name in ranked if variants[name].dice == DEFAULT.dice]
        chosen = {"the default rules": DEFAULT}
        chosen |= {name: variants[name] for name in (*same_dice[:1], ranked[0])}
        played = compare(chosen, greedy, games=given.games, measures=MEASURES, executor=pool)
    for name, report in played.items():
        describe(name, exact.get(name) or exact_report(report.rules), report)


if __name__ == "__main__":
    main()
