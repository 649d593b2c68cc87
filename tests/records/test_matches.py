"""Matches of any game, saved at their start and from any position."""

import json

import goofspiel
import pytest
from jsonschema import Draft202012Validator

from boardrules import ui
from boardrules.games import six, tortuga
from boardrules.house import Match, Misere, MoveLimit, PieRule, amend, starting_from
from boardrules.records import Record, RecordError
from boardrules.records._forms import Forms
from tests.records.test_amended import BARRED, SMALL, round_trip
from tests.records.test_reading import refusal
from tests.records.toys import Barred, random_record
from tests.toys import Nim

MATCHES = {
    "tortuga": Match(tortuga.Rules(side=3, move_limit=6), games=2),
    "three players": Match(Nim(players=3), games=3),
    "secrets": Match(goofspiel.Rules(cards=2), games=2),
    "of an amended game": Match(amend(SMALL, PieRule(), BARRED), games=2),
    "of a position": Match(starting_from(SMALL.start().play("a1")), games=2),
    "amended": amend(Match(amend(Nim(), Misere()), games=3), MoveLimit(9)),
    "of matches": Match(Match(Nim(), games=2), games=2),
    "six": six.Match(SMALL, games=2),
    "six with no memory": six.Match(amend(SMALL, Misere()), games=2),
    "six with memory": six.Match(amend(SMALL, PieRule()), games=2),
}
KNOWN = {
    "games": [six.Rules, six.Match, tortuga.Rules, goofspiel.Rules, Nim],
    "house_rules": [Barred],
}


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_is_saved_whole_and_from_each_of_its_states(name):
    whole = random_record(MATCHES[name], seed=1)
    assert whole.final.outcome
    round_trip(whole, **KNOWN)
    for number, state in enumerate(whole.states()):
        rest = Record(starting_from(state), whole.moves[number:])
        round_trip(rest, **KNOWN)


@pytest.mark.parametrize("name", ["tortuga", "of a position", "six", "six with memory"])
def test_the_options_of_a_match_fit_its_schema_and_come_back(name):
    rules = MATCHES[name]
    data = json.loads(json.dumps(ui.rules_to_json(rules)))
    Draft202012Validator(ui.options_schema(type(rules))).validate(data)
    assert ui.rules_from_json(type(rules), data) == rules


def test_the_game_in_a_match_must_be_among_those_passed():
    text = Record(MATCHES["tortuga"]).dumps()
    assert Record.loads(text, games=[tortuga.Rules]).rules == MATCHES["tortuga"]
    assert refusal(text, games=[six.Rules]).startswith('rules.game.game: "tortuga" is not among')


def test_a_match_of_six_takes_amended_six_and_no_other_game():
    text = Record(rules := MATCHES["six with memory"]).dumps()
    assert Record.loads(text, games=[six.Match]).rules == rules
    assert refusal(text.replace('"six"', '"tortuga"')).startswith("rules.game.game: ")
    assert ui.options_schema(six.Match)["properties"]["game"]["properties"]["width"]["minimum"] == 1


def test_a_form_can_ask_for_a_match_of_any_game_on_offer():
    def asked(**game):
        game = {"game": "tortuga", "house_rules": [], **game}
        return {"game": "house.Match", "rules": {"game": game, "games": 3}, "house_rules": []}

    forms = Forms()
    assert forms.rules(asked()) == Match(tortuga.Rules(), games=3)
    heading = forms.heading(forms.rules(asked(house_rules=[{"$type": "PieRule"}])))
    assert heading["title"] == "A match of Tortuga"
    assert all(words in heading["about"] for words in ("turtle", ": 3.", "Pie rule"))
    with pytest.raises(RecordError) as caught:
        forms.rules(asked(rules={"side": 1}))
    assert caught.value.path == ("rules", "game", "rules", "side")
