import itertools
import pickle
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from boardrules import BoardRulesError
from boardrules.games.conect_go import (
    Card,
    Deck,
    Dice,
    PlanTable,
    challenge_odds,
    combat_odds,
    deck_report,
)

ABC = ["a", "b", "c"]
SMALL = Deck(
    ABC,
    [
        Card("Otter", [4, 2, 3], suit="River"),
        Card("Pike", [4, 3, 4], suit="River"),
        Card("Boar", [6, 3, 4], suit="$Wood$"),
        Card("River", [1, 9, 9]),
    ],
)


def random_deck(seed):
    rng = Random(seed)
    values = [[rng.randint(1, 10) for _ in range(4)] for _ in range(6)]
    cards = [Card(f"c{n}", v, suit="xy"[n % 2]) for n, v in enumerate([*values, values[0]])]
    return Deck([*ABC, "d"], cards, combat=["d", "a", "c"])


@pytest.mark.parametrize(
    "options",
    [{}, {"dice": Dice(1, 20), "resistance_multiplier": 2}, {"resistance_from": "body"}],
    ids=str,
)
@pytest.mark.parametrize("seed", range(2))
def test_combat_strength_is_the_mean_of_the_exact_odds(seed, options):
    deck = random_deck(seed)
    report, fighters = deck_report(deck, **options), list(map(deck.fighter, deck.cards))
    odds = [[combat_odds(one, other, **options) for other in fighters] for one in fighters]
    for card, row in zip(deck.cards, odds, strict=True):
        assert report.combat(card.name) == pytest.approx(mean(row), abs=1e-12)
    assert report.combat("X") == pytest.approx(mean(map(mean, odds[::2])), abs=1e-12)
    for within in 0, Fraction(1, 20), Fraction(1, 2):
        share = mean(min(p, 1 - p) <= within for p in itertools.chain(*odds))
        assert report.decided(within=float(within)) == pytest.approx(share)


@pytest.mark.parametrize(
    ("table", "dice"),
    [
        (PlanTable(), Dice(2, 6)),
        (PlanTable(attribute_weights=[0, 1, 2, 0], difficulty_weights=[1] * 10), Dice(1, 20)),
    ],
)
def test_challenge_strength_is_the_mean_over_the_plan_table(table, dice):
    deck = random_deck(5)
    report = deck_report(deck, dice=dice, plan_table=table)
    places = [n for n, w in enumerate(table.attribute_weights or [1] * 4) for _ in range(w)]
    levels = [n for n, w in enumerate(table.difficulty_weights, 1) for _ in range(w)]
    odds = [
        [
            challenge_odds(card.values[place], other.values[place], level, dice=dice)
            for other, place, level in itertools.product(deck.cards, places, levels)
        ]
        for card in deck.cards
    ]
    for card, row in zip(deck.cards, odds, strict=True):
        assert report.challenge(card.name) == pytest.approx(mean(row), abs=1e-12)
    share = mean(min(p, 1 - p) <= Fraction(1, 20) for p in itertools.chain(*odds))
    assert report.decided("challenge") == pytest.approx(share)


def test_a_card_is_beaten_only_by_one_that_is_higher_in_everything():
    report = deck_report(SMALL)
    assert report.dominated == ("Otter",)
    assert (report.beaten_by("otter"), report.beaten_by("Pike")) == (("Boar",), ())


def test_rows_hold_suits_and_cards_even_of_one_name():
    report = deck_report(SMALL)
    rows = report.rows()
    assert [(row["kind"], row["name"], row["beaten_by"]) for row in rows] == [
        *[("suit", "River", None), ("suit", "$Wood$", None), ("card", "Otter", 1)],
        *[("card", "Pike", 0), ("card", "Boar", 0), ("card", "River", 0)],
    ]
    assert rows[0]["combat"] == report.combat("River", suit=True) < report.combat("River")
    assert rows[0]["challenge"] == pytest.approx(mean(row["challenge"] for row in rows[2:4]))
    assert pickle.loads(pickle.dumps(report)).rows() == rows


def test_the_plot_has_a_mark_for_each_card_and_suit_and_keeps_names_as_text():
    from matplotlib.figure import Figure

    report = deck_report(SMALL)
    ax = report.plot(Figure().subplots())
    marks = {tuple(point) for dots in ax.collections for point in dots.get_offsets()}
    assert marks == {(row["combat"], row["challenge"]) for row in report.rows()}
    legend = [(text.get_text(), text.get_parse_math()) for text in ax.get_legend().get_texts()]
    assert legend == [("River", False), ("$Wood$", False)]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: deck_report("norse"), "deck must be a Deck"),
        (lambda: deck_report(SMALL, dice=(2, 6)), "dice must be"),
        (lambda: deck_report(SMALL, resistance_multiplier=0), "from 1 to 20"),
        (lambda: deck_report(SMALL, plan_table=PlanTable(attribute_weights=[1])), "3 weights"),
        (lambda: deck_report(SMALL).combat("Oter"), "no card or suit 'Oter'; did you mean 'Otter'"),
        (lambda: deck_report(SMALL).combat("Otter", suit=True), "no suit 'Otter'"),
        (lambda: deck_report(SMALL).decided(within=5), "within must be a number from 0 to 0.5"),
        (lambda: deck_report(SMALL).decided("duel"), "encounter must be"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(ask, message):
    with pytest.raises(BoardRulesError, match=message):
        ask()
