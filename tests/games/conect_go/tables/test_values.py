import pickle
import subprocess
import sys
from collections import defaultdict
from itertools import pairwise
from statistics import mean

import attrs
import cattrs
import pytest

from boardrules import BoardRulesError
from boardrules.games.conect_go import Card, Deck, Fighter, Plan, PlanEntry, TableError

ABC = ["a", "b", "c"]
OTTER = Card("Otter", [4, 2, 8])
NORSE = Deck.norse()
PLAN = Plan([PlanEntry("e5", card="Odin", stake="turn"), PlanEntry("a1", diagonal=False)])


def norse_suits():
    suits = defaultdict(list)
    for card in NORSE.cards:
        suits[card.suit].append(card.values)
    return suits


def test_the_norse_deck_has_24_cards_in_each_of_six_suits_and_seven_attributes():
    assert list(norse_suits()) == ["Gods", "Vanir", "Jotun", "Valkyries", "Beasts", "Humans"]
    assert [len(cards) for cards in norse_suits().values()] == [24] * 6
    assert (
        " ".join(NORSE.attributes) == "strength dexterity skill charisma magic intelligence wealth"
    )
    assert len({card.values for card in NORSE.cards}) == 144
    assert Deck.norse() is NORSE


def test_the_norse_suits_fall_in_power():
    powers = [mean(map(sum, cards)) for cards in norse_suits().values()]
    assert all(higher > lower + 2 for higher, lower in pairwise(powers))


def test_each_norse_suit_is_rich_in_one_attribute_and_poor_in_another():
    for cards in norse_suits().values():
        means = [mean(column) for column in zip(*cards, strict=True)]
        assert max(means) > 6
        assert min(means) < 5
        assert max(means) - min(means) > 3


def test_norse_cards_fight_with_strength_skill_and_dexterity():
    assert NORSE.card("Odin").values[:3] == (8, 5, 9)
    assert NORSE.fighter(NORSE.card("Odin")) == Fighter(8, 9, 5)


def test_other_cards_fight_with_the_first_three_attributes_unless_others_are_named():
    card = Card("Otter", [4, 2, 8, 5])
    assert Deck(["a", "b", "c", "d"], [card]).fighter(card) == Fighter(4, 2, 8)
    deck = Deck(["a", "b", "c", "d"], [card], combat=["D", "a", "b"])
    assert (deck.combat, deck.fighter(card)) == (("d", "a", "b"), Fighter(5, 4, 2))


def test_a_card_is_found_whatever_the_case_spacing_and_typography():
    card = Card(" O'Hara\nof  Ñu ", [1, 2, 3])
    assert card.name == "O'Hara of Ñu"
    assert Deck(ABC, [OTTER, card]).card("o’hara OF  N\u0303U") is card


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Card("", [1, 2, 3]), "name must be text"),
        (lambda: Card("a\x07", [1, 2, 3]), "control characters"),
        (lambda: Card("a\ud800", [1, 2, 3]), "control characters"),
        (lambda: Card("a", [1, 2, 11]), "from 1 to 10, got 11"),
        (lambda: Card("a", [1, 2, True]), "got True"),
        (lambda: Card("a", {1, 2, 3}), "values must be a sequence"),
        (lambda: Card("a", [1, 2, 3], suit=None), "suit must be text"),
        (lambda: Deck("abc", [OTTER]), "attributes must be a sequence"),
        (lambda: Deck(["a", "b"], [OTTER]), "3 to 200 names"),
        (lambda: Deck(["a", "b", "A"], [OTTER]), "two attributes have the same name: 'a' and 'A'"),
        (lambda: Deck(ABC, []), "1 to 20,000 cards"),
        (lambda: Deck(ABC, ["Otter"]), "must be a Card"),
        (lambda: Deck(ABC, [OTTER, OTTER]), "two cards have the same name: 'Otter'"),
        (lambda: Deck(ABC, [Card(s * 2 + n, [1] * 3, suit=s) for s, n in ("x1", "X2")]), "suits"),
        (lambda: Deck([*ABC, "d"], [OTTER]), "'Otter' has 3 values, but the deck has 4"),
        (lambda: Deck(ABC, [OTTER], combat=["a", "a", "b"]), "three different attributes"),
        (lambda: Deck(ABC, [OTTER], combat=["a", "b", "z"]), "no attribute 'z'"),
        (lambda: NORSE.card("Odinn"), "did you mean 'Odin'"),
        (lambda: NORSE.fighter("Odin"), "must be a Card"),
        (lambda: NORSE.fighter(OTTER), "has 3 values"),
        (lambda: PlanEntry("a0"), "from a1 to z26"),
        (lambda: PlanEntry("a1", diagonal=1), "diagonal must be True, False or None"),
        (lambda: PlanEntry("a1", stake="gold"), "stake must be"),
        (lambda: PlanEntry("a1", difficulty=11), "from 1 to 10"),
        (lambda: PlanEntry("a1", amount=4), "from 1 to 3"),
        (lambda: PlanEntry("a1", encounter="combat", difficulty=3), "encounter is a combat"),
        (lambda: PlanEntry("a1", stake="swap", amount=2), "the stake is 'swap'"),
        (lambda: Plan([PlanEntry("a1"), PlanEntry("A1", shown=True)]), "gives a1 twice"),
        (lambda: Plan(PlanEntry("a1")), "collection of PlanEntry"),
        (lambda: PLAN.check(NORSE, 4), "no cell e5: it runs from a1 to d4"),
        (lambda: PLAN.check(Deck(ABC, [OTTER]), 10), "e5: the deck has no card 'Odin'"),
        (lambda: Plan([PlanEntry("a1", attribute="luck")]).check(NORSE, 10), "no attribute 'luck'"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(build, message):
    with pytest.raises(BoardRulesError, match=message):
        build()


def test_a_plan_may_name_a_card_as_often_as_the_stock_holds_it():
    twice = Plan([PlanEntry("a1", card="Odin"), PlanEntry("a2", card="odin")])
    twice.check(NORSE, 11)  # 165 cells take two decks.
    with pytest.raises(BoardRulesError, match="a2: 'Odin' is named 2 times, but the stock holds 1"):
        twice.check(NORSE, 10)


def test_plans_that_say_the_same_are_equal():
    other = Plan([PlanEntry(" A1", diagonal=False), PlanEntry("b2"), PLAN.entries[1]])
    assert (other, hash(other)) == (PLAN, hash(PLAN))
    assert Plan([PlanEntry("b2")]) == Plan() != PLAN


def test_decks_differ_by_their_combat_attributes():
    assert attrs.evolve(NORSE) == NORSE != attrs.evolve(NORSE, combat=NORSE.attributes[:3])


def test_reprs_are_short_and_keep_a_plans_secrets():
    assert [repr(NORSE), repr(Plan()), repr(PLAN)] == [
        "Deck.norse()",
        "Plan()",
        "<Plan of 2 cells>",
    ]
    assert repr(Deck(ABC, [OTTER])) == "<Deck of 1 card: a, b, c>"


@pytest.mark.parametrize("value", [NORSE, PLAN, Deck(ABC, [Card("a,b=(1)", [1, 2, 3])])])
def test_values_survive_pickles_and_a_generic_converter(value):
    hash(value)
    for copy in (
        pickle.loads(pickle.dumps(value)),
        cattrs.structure(cattrs.unstructure(value), type(value)),
    ):
        assert (copy, hash(copy)) == (value, hash(value))


def test_a_table_error_survives_a_pickle():
    error = pickle.loads(pickle.dumps(TableError("a.csv", "too high", 3, "bite")))
    assert (error.file, error.cause, error.line, error.column) == ("a.csv", "too high", 3, "bite")


def test_importing_the_game_loads_neither_the_readers_nor_the_board():
    code = "import sys; from boardrules.games.conect_go import Deck; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "boardrules.games.conect_go._decks" in loaded
    assert not [name for name in loaded if name.endswith(("csv", ".file", "_board"))]
