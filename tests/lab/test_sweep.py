import attrs
import pytest

from boardrules import FieldError
from boardrules.bots import Random
from boardrules.lab import balance, sweep
from tests.lab.toys import COIN, TIC_TAC_TOE, Guess, Inline, ending, first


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
        (Guess(), "width", [3], "with a field to vary"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(rules, field, values, message):
    executor = Inline()
    with pytest.raises(FieldError, match=message):
        sweep(rules, field, values, first, executor=executor)
    assert not executor.calls
