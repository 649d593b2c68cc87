"""What house rules cost: random playouts of amended rules, beside those of the plain game."""

from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, Misere, MoveLimit, PieRule, Repetition, amend
from tests.benchmarks._compare import compare
from tests.benchmarks.playouts import ours

MOST = 2.5


def main():
    print("The cost of a move, over that in the plain game:")
    game = six.Rules()
    cost = compare("Six, PieRule and Misere", ours(game), ours(amend(game, PieRule(), Misere())))
    print(f"    {'within' if cost <= MOST else 'OVER'} the limit of {MOST}x")
    for title, rules in [
        ("Six, no house rule", amend(game)),
        ("Six, MoveLimit", amend(game, MoveLimit(400))),
        ("Tortuga, Repetition", amend(tortuga.Rules(), Repetition())),
        ("Tortuga, Repetition that forbids", amend(tortuga.Rules(), Repetition(2, forbid=True))),
        ("Tortuga, a match of 2", Match(tortuga.Rules(), games=2)),
        ("Conect-Go, PieRule", amend(conect_go.Rules(), PieRule())),
    ]:
        plain = rules.game if isinstance(rules, Match) else rules.base
        compare(title, ours(plain), ours(rules), rounds=21)
