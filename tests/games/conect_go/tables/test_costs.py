"""Work is counted here, and not timed."""

import difflib
import gc
import itertools
import weakref

import numpy as np
import pytest

from boardrules import BoardRulesError, FieldError
from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry, deck_report
from boardrules.games.conect_go._decks import cards as _names

ABC = ["a", "b", "c"]


def test_a_long_name_is_refused_before_it_is_normalized(monkeypatch):
    monkeypatch.setattr(_names, "normalize", None)
    with pytest.raises(FieldError, match="1 to 200 characters"):
        Card("a" + "\u0315\u0300" * 30_000, [1, 2, 3])


def test_an_endless_series_is_refused():
    with pytest.raises(FieldError, match="1 to 20,000 cards"):
        Deck(ABC, itertools.repeat(Card("Otter", [1, 2, 3])))
    with pytest.raises(FieldError, match="3 to 200 names"):
        Deck(map(str, itertools.count()), [])


def test_long_names_with_one_beginning_are_numbered_in_linear_time(monkeypatch):
    calls, key = [], _names.key
    monkeypatch.setattr(_names, "key", lambda name: calls.append(name) or key(name))
    names = _names.numbered([f"{'x' * 195}{n}" for n in range(300)] * 2)
    assert len(set(names)) == 600
    assert names[-1] == f"{'x' * 192} (301)"
    assert len(calls) < 20 * len(names)


def test_a_suggestion_compares_only_a_few_names_closely(monkeypatch):
    compared, close = [], difflib.get_close_matches

    def counted(word, names, **options):
        compared.extend(names)
        return close(word, names, **options)

    monkeypatch.setattr(difflib, "get_close_matches", counted)
    deck = Deck(ABC, [Card(f"Card {n} of the pack", [1, 2, 3]) for n in range(1000)])
    with pytest.raises(BoardRulesError, match="did you mean 'Card 765 of the pack'"):
        deck.card("Card 765 of teh pack")
    assert 0 < len(compared) <= 20


def test_reading_and_reporting_keep_no_deck_alive(saved):
    deck = Deck.read(saved("name,a,b,c\nOtter,4,2,8"))
    Plan.read(saved("cell,card\na1,Otter"), deck=deck)
    deck_report(deck).rows()
    alive = weakref.ref(deck)
    del deck
    gc.collect()
    assert alive() is None


def test_numpy_integers_are_kept_as_plain_ones(saved):
    card = Card(np.str_("Otter"), np.array([4, 2, 8]))
    entry = PlanEntry("a1", difficulty=np.int8(3), amount=np.uint64(2))
    assert repr((card, entry)) == repr(
        (Card("Otter", [4, 2, 8]), PlanEntry("a1", difficulty=3, amount=2))
    )
    assert Deck.read(saved("name,a,b,c\nOtter,4,2,8"), header_line=np.int64(1)).cards == (card,)
    Plan([entry]).write_csv(path := saved(), size=np.int8(26))
    assert Plan.read(path, deck=Deck.norse(), size=np.int8(26)) == Plan([entry])
    Plan([PlanEntry("a1", card="Odin")]).check(Deck.norse(), np.int8(26))
