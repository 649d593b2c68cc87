import pytest

from boardrules import BoardRulesError
from boardrules.games.conect_go import Card, Deck, Fighter, TableWarning

RIVER = Deck(["bite", "bulk", "speed", "swim"], [Card("Otter", [4, 2, 8, 9], suit="Wild")])
NORSE = Deck.norse()


def test_attributes_are_matched_by_name_and_suits_spelled_alike():
    cards = [Card("Lynx", [9, 1, 7, 4], suit="WILD")]
    forest = Deck(["Speed", "climb", "BITE", "bulk"], cards, combat=["bite", "bulk", "speed"])
    assert Deck.combine(RIVER, forest) == Deck(
        ["bite", "bulk", "speed"],
        [Card("Otter", [4, 2, 8], suit="Wild"), Card("Lynx", [7, 4, 9], suit="Wild")],
    )


def test_the_suits_of_the_norse_deck_combine_to_the_norse_deck():
    parts = [NORSE.cards[start : start + 24] for start in range(0, 144, 24)]
    decks = [Deck(NORSE.attributes, cards, combat=NORSE.combat) for cards in parts]
    assert Deck.combine(*decks) == Deck.combine(NORSE) == NORSE


def test_a_name_that_comes_again_is_numbered_with_a_warning():
    with pytest.warns(TableWarning, match=r"'Otter' is repeated, and is now 'Otter \(2\)'") as w:
        deck = Deck.combine(RIVER, RIVER, RIVER)
    assert [card.name for card in deck.cards] == ["Otter", "Otter (2)", "Otter (3)"]
    assert w[0].filename == __file__


def test_a_change_of_combat_attributes_is_warned_of_unless_it_is_asked_for():
    lake = Deck(["swim", "bulk", "speed"], [Card("Swan", [7, 3, 6])])
    with pytest.warns(TableWarning, match="all cards now fight with swim, bulk, speed"):
        deck = Deck.combine(RIVER, lake)
    assert deck.fighter(deck.card("Otter")) == Fighter(9, 2, 8)
    assert Deck.combine(RIVER, lake, combat=["bulk", "swim", "speed"]).combat[0] == "bulk"


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        ((), "one or more decks"),
        (([RIVER, RIVER],), "each deck must be a Deck"),
        ((RIVER, NORSE), "share 3 or more attributes by name, but share none"),
        ((NORSE,) * 139, "20,000 cards at most"),
    ],
)
def test_what_cannot_be_combined_is_refused_with_its_cause(decks, message):
    with pytest.raises(BoardRulesError, match=message):
        Deck.combine(*decks)
