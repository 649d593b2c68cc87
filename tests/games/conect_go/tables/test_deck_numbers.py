import warnings

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boardrules.games.conect_go import Deck, TableError


@pytest.fixture(scope="session")
def column(saved):
    """Read some cells as the first attribute of a deck, and return its values."""

    def read(*cells, beside="1", delimiter=";", scale=True, **options):
        rows = [["name", "x", "y", "z"]]
        rows += [[f"Card {n}", f'"{cell}"', f'"{beside}"', "1"] for n, cell in enumerate(cells)]
        deck = Deck.read_csv(saved("\n".join(map(delimiter.join, rows))), scale=scale, **options)
        return [card.values[0] for card in deck.cards]

    return read


@pytest.mark.parametrize(
    "rising",
    [
        ("950", "1,200.5", "1,000,000"),
        ("950", "1.200,5", "1.000.000"),
        ("950", "1 200", "1\u202f000\u00a0000"),
        ("950", "1'200", "1’000’000"),
        ("950", "1,200", "1,20,000"),
        ("0,125", "1,200", "950"),
        (".5", "2.", "+10"),
        ("-20", "−3", "0"),
        ("(20)", "3-", "1"),
        ("-$20", "$-3", "$ 1.50"),
        ("($1,200.00)", "0", "$9"),
        ("$(5.00)", "$ -", "$9"),
        ("-1 €", "- €", "1 €"),
        ("12,50", "950,-", "1.200,-- €"),
        ("12.50", "950.–", "1’200.–"),
        ("9,50 €", "80", "1.200 €"),
        ("EUR 9", "EUR 80", "100 EUR"),
        ("0", "9.5%", "80 %"),
        ("9 km/h", "80km/h", "100 KM/H"),
        ("1 year", "9 years", "80 years"),
        ("-9 °C", "0 °C", "80 °C"),
        ("9 m²", "80 m²", "100 m²"),
        ("2nd", "3rd", "11th"),
        ("9E-3", "80", "1.2e+3"),
        ("'9", '=""80""', "１００．５"),
        ("0.1", "0.100000000000000000000000000000000001", "0.2"),
    ],
    ids=" < ".join,
)
def test_numbers_are_read_as_people_write_them(column, rising):
    assert column(*rising) == [1, 6, 10]
    assert column(*rising, lower_is_better=["X"]) == [10, 6, 1]


@pytest.mark.parametrize(
    "cell",
    [
        *["about 7", "7-9", "7/10", "1:30", "1½", "1,2,3", "12 34", "--7", "inf", "<5", "1e9999"],
        *["1.-5", "01. Mai"],
    ],
)
def test_what_only_resembles_a_number_is_refused(column, cell):
    with pytest.raises(TableError, match=r"line 3, column 'x': .* is not a number"):
        column("1", cell, "3")


@pytest.mark.parametrize(
    ("usual", "odd"),
    [("900 g", "2 kg"), ("900", "5k"), ("0.5", "40%"), ("$9", "€8"), ("5 mW", "2 MW")],
)
def test_mixed_units_are_refused(column, usual, odd):
    with pytest.raises(TableError, match=r"line 3, column 'x': .* not in the same unit"):
        column(usual, odd, usual)


def test_a_number_with_two_readings_is_settled_by_an_argument(column):
    with pytest.raises(
        TableError, match=r"line 2, column 'x': '1.200' is 1.200 .* 1200 .*decimal="
    ):
        column("1.200", "950")
    assert column("1.200", "950", decimal=",") == [10, 1]
    assert column("1.200", "950", decimal=".") == [1, 10]


def test_the_rest_of_the_table_or_its_commas_can_settle_it(column):
    assert column("1.200", "950", beside="2,5") == [10, 1]
    assert column("1.125", "2", beside="2.5") == [1, 10]
    assert column("1,200", "950", delimiter=",") == [10, 1]


def test_two_readings_that_rank_alike_need_no_settling(column):
    assert column("1,200", "6,400") == [1, 10]


def test_a_column_that_goes_against_its_table_is_not_guessed(column):
    with pytest.raises(TableError, match="decimal="):
        column("1,200", "950", beside="95,5")
    assert column("1,200", "950", beside="95,5", decimal=".") == [10, 1]


def test_a_column_keeps_to_one_decimal_mark(column):
    with pytest.raises(
        TableError, match="line 4, column 'x': '1,20' is not a number with a decimal p"
    ):
        column("1.5", "2.5", "1,20")


@pytest.mark.parametrize("cell", ["", "n/a", "N.A.", "-", "—", "?", "NULL", "NaN", "#DIV/0!"])
def test_a_missing_value_is_refused_or_lowest_even_where_lower_is_better(column, cell):
    with pytest.raises(TableError, match=r"line 3, column 'x': .*missing=\"lowest\""):
        column("5", cell, "70")
    assert column("5", cell, "70", missing="lowest", lower_is_better=["x"]) == [10, 1, 1]


def test_unscaled_values_are_whole_and_from_one_to_ten(column):
    assert column("1", "7,0", "010", scale=False) == [1, 7, 10]
    assert column("1", "7", "10", scale=False, lower_is_better={"x"}) == [10, 4, 1]
    for cell in "0", "11", "7.5", "-3":
        with pytest.raises(TableError, match=f"'{cell}' is not a whole number .*scale=True"):
            column("1", cell, scale=False)


def test_a_column_of_equal_values_is_ranked_in_the_middle(column):
    assert column("40", "40.0") == [5, 5]


@given(st.lists(st.integers(-500, 500), min_size=2, max_size=40).filter(lambda v: len(set(v)) > 1))
@example(raw=[0, -135, -500, -500, -284])  # The last card happens to be the mean of the others.
def test_ranking_runs_from_one_to_ten_keeps_ties_and_reverses_nothing(column, raw):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*is kept as a card, but may be a total")
        values = column(*raw, attributes=["x", "y", "z"])
    pairs = sorted(set(zip(raw, values, strict=True)))
    ranks = [value for _, value in pairs]
    assert len(pairs) == len(set(raw))
    assert ranks == sorted(ranks)
    assert (ranks[0], ranks[-1]) == (1, 10)
