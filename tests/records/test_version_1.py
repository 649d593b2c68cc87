"""Every later release must open the records in version_1/. Add to them, and never edit them."""

import json
from importlib.metadata import distribution
from pathlib import Path

import pytest

from boardrules import Outcome, replay
from boardrules.games import six
from boardrules.house import Repetition, amend, starting_from
from boardrules.records import Record, Resignation
from tests.adapters.games import Spread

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
    "tortuga-resigned": (2, Outcome(1, (0, 1), "resignation")),
    "house-rules": (6, Outcome(0, (0, 6), "line")),
    "start-six": (2, Outcome(0, (6, 0), "resignation")),
    "start-tortuga": (2, Outcome(None, (0, 0), "move_limit", truncated=True)),
    "start-conect-go": (12, None),
    "start-repetition": (1, None),
    "match": (8, None),
    "start-match": (2, None),
    "start-combat": (5, Outcome(1, (0, 5), "knockout")),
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


def test_a_strangers_game_on_a_graph_opens_at_its_starting_position():
    record = Record.load(FOLDER / "start-graph.json", games=[Spread])
    board = record.rules.base.board
    assert (board.places["bay"], len(board.links)) == ((2, 0.5), 3)
    assert record.state_at(0).base.rival == board.cell_set("inn")
    assert record.final.outcome == Outcome(1, (0, 0), "stuck")


# What each option means in a file that was saved before the option existed.
BEFORE_IT_EXISTED = {
    "overlines": True,
    "open_plan": False,
    "surrounded_per": "player",
    "capture_prize": "rival",
    "dice": {"count": 2, "sides": 6},
}


@pytest.mark.parametrize("game", ENDINGS)
def test_an_option_that_a_file_lacks_keeps_the_behaviour_from_before_it(game):
    def completed(old, new):
        if not isinstance(old, dict):
            return old
        return {
            k: completed(old[k], new[k]) if k in old else BEFORE_IT_EXISTED[k] for k in new | old
        }

    text = (FOLDER / f"{game}.json").read_bytes()
    saved_again = json.loads(Record.loads(text).dumps())
    assert saved_again == completed(json.loads(text), saved_again)


def test_a_house_rule_opens_with_the_positions_that_it_remembers():
    start = amend(six.Rules.tic_tac_toe(), Repetition()).start()
    rules = Record.load(FOLDER / "start-repetition.json").rules
    assert rules == starting_from(replay(start, "a1 b2"))


def test_a_match_opens_with_its_standing_and_what_its_house_rules_remember():
    for name in "match", "start-match":
        state = Record.load(FOLDER / f"{name}.json").final
        match = getattr(state, "base", state)
        assert (match.played, match.game.seats) == (1, (1, 0))
        assert match.wins == ((0, 1) if name == "match" else (1, 0))
