import combat_dice
import pytest

from boardrules.bots import Random
from boardrules.games import conect_go
from boardrules.lab import play_game
from tests.support import ROOT, run_python

pytestmark = pytest.mark.slow


def test_a_first_try_ranks_the_variants_and_plays_the_best():
    script = ROOT / "examples" / "combat_dice.py"
    arguments = "--games 1 --counts 1 --sides 20 --multipliers 1 --workers 1"
    lines = run_python(script, *arguments.split()).splitlines()
    assert lines[1].split()[1:] == [
        "dice=1d20,",
        "resistance_multiplier=1,",
        "resistance_from=body",
    ]
    assert sum("Blue's share" in line for line in lines) == 2


def test_every_combat_is_found_and_nothing_else():
    table = conect_go.PlanTable(combat=1, stake=0)
    rules, certain = conect_go.Rules(size=4, plan_table=table), set()
    for seed in range(5):
        record = play_game(rules, Random(), seed)
        fought, final = combat_dice.combats(record), record.final
        idle = sum(notation in ("pass", "withdraw") for notation in record.notations)
        idle += sum(isinstance(move, conect_go.Relocate) for move in record.moves)
        assert len(fought) == final.turns_played - idle
        certain |= {each.underdog == 0 for each in fought}
    assert certain == {False, True}
