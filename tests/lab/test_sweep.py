import attrs
import pytest

from boardrules import FieldError, replay
from boardrules.bots import Random
from boardrules.games import tortuga
from boardrules.house import MoveLimit, amend, starting_from
from boardrules.lab import SweepReport, balance, compare, sweep, vary
from tests.lab.toys import COIN, TIC_TAC_TOE, Inline, ending, first
from tests.toys import Shells


def test_each_variant_has_the_report_that_balance_gives():
    report = sweep(TIC_TAC_TOE, "width", iter([4, 3]), Random(), games=30, seed=2)
    assert report.values == (4, 3)
    for width in report.values:
        rules = attrs.evolve(TIC_TAC_TOE, width=width)
        assert report[width] == balance(rules, Random(), games=30, seed=2)
    with pytest.raises(FieldError, match="width must be one of 4, 3, got 0"):
        report[0]


def test_several_fields_take_each_value_together():
    rules = sweep(TIC_TAC_TOE, ("width", "height"), [5], first, games=1)[5].rules
    assert (rules.width, rules.height) == (5, 5)


def test_a_dataclass_may_be_swept_even_over_its_number_of_players():
    values = [(ending(0),), (ending(2, "other", players=3),)]
    report = sweep(COIN, "outcomes", values, Random(), games=4)
    assert [variant.wins for variant in report.reports] == [(4, 0), (0, 0, 4)]
    assert "share of seat 2" in str(report)
    assert [row["ended_other"] for row in report.rows()] == [0, 0, 4, 4, 4]


@pytest.mark.parametrize(
    ("rules", "field", "values", "message"),
    [
        (TIC_TAC_TOE, "widht", [3], "field must be 'width', 'height'"),
        (TIC_TAC_TOE, None, [3], "field must be 'width', 'height'"),
        (TIC_TAC_TOE, [], [3], "field must be a name"),
        (TIC_TAC_TOE, "width", [3, 0], "width must be a whole number"),
        (TIC_TAC_TOE, "width", [], "at least one value"),
        (TIC_TAC_TOE, "width", 3, "at least one value"),
        (TIC_TAC_TOE, "fill", "all", "at least one value"),
        (Shells(), "width", [3], "with a field to vary"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(rules, field, values, message):
    executor = Inline()
    with pytest.raises(FieldError, match=message):
        sweep(rules, field, values, first, executor=executor)
    assert not executor.calls


def test_a_limit_is_not_varied_under_a_position_that_has_used_some_of_it():
    start, limits = tortuga.Rules(move_limit=10).start(), [10, 40, 200]
    later = starting_from(replay(start, "d2-d3 d6-d5"))
    with pytest.raises(FieldError, match=r"^position must be .*move_limit=40"):
        sweep(later, "move_limit", limits, Random())
    with pytest.raises(FieldError, match=r"^position must be"):
        vary(later, {"move_limit": limits})  # So `compare` and `fairest` never get such rules.
    limited = starting_from(replay(amend(tortuga.Rules(), MoveLimit(10)).start(), "d2-d3 d6-d5"))
    variants = vary(limited, {"house_rules.0.moves": [4, 7]})
    assert [r.length.mean for r in compare(variants, first, games=1).values()] == [2, 5]


def test_released_values_are_rebuilt_from_their_fields():
    report = sweep(TIC_TAC_TOE, "width", [3], Random(), games=3)
    for value in report, report[3].share(0), report[3].score(0), report[3].length:
        assert type(value)(**attrs.asdict(value, recurse=False)) == value
    assert str(SweepReport(report.rules, "width", (3,), report.reports)) == str(report)
