"""Every later release must open the records in version_1/. Add to them, and never edit them."""

from importlib.metadata import distribution
from pathlib import Path

import pytest

from boardrules import Outcome
from boardrules.records import Record, Resignation

FOLDER = Path(__file__).parent / "version_1"
ENDINGS = {
    "six": (12, None),
    "six-match": (15, Outcome(0, (12, 0), "games")),
    "tortuga": (19, Outcome(0, (1, 0), "home")),
    "conect-go": (111, Outcome(0, (3, 2), "resignation")),
    "conect-go-combat": (3, Outcome(0, (6, 0), "knockout")),
    "conect-go-challenge": (1, Outcome(1, (9, 11), "challenge_failed")),
    # With these, every kind of move in Conect-Go has its notation in some record.
    "conect-go-stakes": (110, Outcome(0, (6, 2, 1), "surrounded")),
    "conect-go-bridge": (52, Outcome(1, (0, 3), "agreement")),
    "tagged": (1, None),
}
GAMES = distribution("boardrules").entry_points.select(group="boardrules.games").names


@pytest.mark.parametrize("game", sorted(GAMES | ENDINGS.keys()))
def test_a_version_1_record_of_each_game_opens_and_ends_as_it_did(game):
    record = Record.load(FOLDER / f"{game}.json")
    assert (len(record.moves), record.final.outcome) == ENDINGS[game]
    assert Record.loads(record.dumps()) == record


def test_six_goes_on_from_the_middle_of_a_turn():
    assert Record.load(FOLDER / "six.json").final.format_position() == (
        "x=c3,d3,b4,e4,c5,d5 o=g3,f4,h4,g5,f6 x-coloured=c4,d4 o-coloured=g4 turn=x left=1"
    )


def test_conect_go_brings_its_deck_its_plan_and_its_resignation():
    record = Record.load(FOLDER / "conect-go.json")
    assert [card.name for card in record.rules.deck.cards][:2] == ["a,b=(1)", "Þór the 亀"]
    assert [entry.cell for entry in record.rules.plan.entries] == ["b1", "c3"]
    assert record.moves[-1] == Resignation(1)


def test_a_version_1_record_keeps_its_tags():
    assert Record.load(FOLDER / "tagged.json").tags == {"date": "2026-12-25", "event": "Año nuevo"}
