"""The requests of the front end, and the server of examples/web.py."""

import base64
import json
import runpy
import sys
import time

import pytest
import web
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import ui
from boardrules.bots import Random
from boardrules.games import conect_go, six
from boardrules.house import MoveLimit, amend
from boardrules.records import Record
from tests.support import ROOT
from tests.ui.games import Count, Hands, Hiding, NoCentre, Sealed

NOUGHTS = {"game": "six", "rules": ui.rules_to_json(six.Rules.tic_tac_toe())}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def ok(app, action, **request):
    status, reply = app.handle(json.dumps({"do": action, **request}))
    assert status == 200, reply
    return json.loads(json.dumps(reply))


def test_costly_labels_are_cut_short_and_every_move_is_still_offered(monkeypatch):
    clock = []
    monkeypatch.setattr(time, "monotonic", lambda: sum(clock))
    monkeypatch.setattr(Hiding, "move_label", lambda state, move: clock.append(0.6) or "slow")

    def labels(app):
        reply = ok(app, "show", table=app.add(ui.Table(Sealed(), [None, None], seed=0)), seat=0)
        return [move["label"] for move in reply["snapshot"]["moves"]]

    assert labels(ui.App()) == ["slow", "slow", "c1"]
    assert labels(ui.App(time_limit=None)) == ["slow"] * 3


def test_a_bot_moves_only_when_asked_and_once():
    app = ui.App()
    table = ok(app, "new", game="six", seats=[None, "easy"])["table"]
    assert ok(app, "play", table=table, seat=0, move="j10")["waiting"]
    assert [ok(app, "advance", table=table)["waiting"] for _ in range(3)] == [True, False, False]
    assert len(app.table(table).record.moves) == 3
    assert ok(app, "undo", table=table)["snapshot"]["log"] == []


def test_your_own_games_and_house_rules_are_offered_and_no_others():
    app = ui.App({"count": Count}, house_rules=[NoCentre])
    menu = ok(app, "games")
    assert [game["schema"]["title"] for game in menu["games"]] == ["Counting"]
    rules = {rule["name"]: list(rule["schema"]["properties"]) for rule in menu["house_rules"]}
    assert (rules["PieRule"], rules["MoveLimit"], len(rules)) == ([], ["moves"], 5)
    chosen = [{"$type": list(rules)[-1]}, {"$type": "MoveLimit", "moves": 3}]
    reply = ok(app, "new", game="count", rules={"goal": 9}, house_rules=chosen, seats=[None, None])
    assert "House rule: Move limit (moves: 3)." in reply["about"]
    saved = encoded(ok(app, "save", table=reply["table"])["record"])
    again = ok(app, "new", record=saved, seats=[None, None])["table"]
    assert app.table(again).record.rules == amend(Count(goal=9), NoCentre(), MoveLimit(3))
    assert app.handle({"do": "check", "game": "six"})[0] == 400


def test_a_saved_game_remembers_its_seats():
    app = ui.App()
    table = ok(app, "new", **NOUGHTS, seats=["hard", None])["table"]
    saved = ok(app, "save", table=table)
    assert saved["name"] == "gioco-del-6.json"
    assert ok(app, "check", record=encoded(saved["record"]))["seats"] == ["hard", None]


def test_a_record_with_secrets_is_handed_out_only_after_the_end_and_then_ends_undo():
    app = ui.App()
    rules = {"size": 3, "plan": {"entries": [{"cell": "c3", "card": "Odin"}]}}
    reply = ok(app, "new", game="conect-go", rules=rules, seats=[None, None])
    table = reply["table"]
    assert not reply["can_save"]
    assert reply["handover"] is None  # Both people know the same.
    assert app.handle({"do": "save", "table": table})[0] == 403
    assert ok(app, "resign", table=table, seat=0)["can_undo"]
    assert Record.loads(ok(app, "save", table=table)["record"]).rules.plan.entries[0].card == "Odin"
    assert app.handle({"do": "undo", "table": table})[0] == 409


def test_nobody_may_look_through_a_bots_seat():
    app = ui.App([])
    table = app.add(ui.Table(Record(Hands(), "king ace"), [None, Random()], seed=0))
    assert app.handle({"do": "show", "table": table, "seat": 1})[0] == 403
    assert "ace" not in json.dumps(ok(app, "show", table=table)["snapshot"])


def test_people_with_secrets_from_each_other_pass_the_screen():
    app = ui.App([Sealed])
    table = app.add(ui.Table(Sealed(), [None, None], seed=0))
    assert ok(app, "play", table=table, seat=0, move="b1")["viewer"] == 0
    reply = ok(app, "play", table=table, seat=0, move="done")
    assert (reply["viewer"], reply["handover"]) == (None, 1)
    assert "b1" not in json.dumps(reply["snapshot"])
    assert ok(app, "show", table=table, seat=1)["snapshot"]["next"] == ["a1", "b1", "c1"]
    reply = ok(app, "undo", table=table, seat=1)
    assert (reply["viewer"], reply["handover"]) == (None, 0)


def test_the_table_used_longest_ago_makes_room():
    app = ui.App(max_tables=2)
    first, second = (ok(app, "new", **NOUGHTS, seats=[None, None])["table"] for _ in range(2))
    ok(app, "show", table=first)
    third = ok(app, "new", **NOUGHTS, seats=[None, None])["table"]
    statuses = [app.handle({"do": "show", "table": key})[0] for key in (first, second, third)]
    assert statuses == [200, 404, 200]
    assert len(first) >= 22


def test_the_length_of_a_game_is_bounded():
    app = ui.App(max_moves=1)
    table = ok(app, "new", **NOUGHTS, seats=[None, None])["table"]
    ok(app, "play", table=table, seat=0, move="a1")
    assert app.handle({"do": "play", "table": table, "seat": 1, "move": "a2"})[0] == 409
    long = encoded(Record(six.Rules(), "a1 a2").dumps())
    assert "at most 1" in app.handle({"do": "check", "record": long})[1]["error"]


def test_a_deck_is_read_from_a_file_with_the_readers_settings():
    app = ui.App()
    settings = ui.options_schema(conect_go.Rules)["properties"]["deck"]["x-file"]["properties"]
    assert (settings["scale"]["type"], settings["scale"]["default"]) == ("boolean", False)
    data = encoded("name,a,b,c\nWren,10,20,30\nSwan,90,80,70\nWren,50,50,50\n")
    request = {"game": "conect-go", "option": ["deck"], "name": "../birds.csv", "data": data}
    status, reply = app.handle({"do": "read", **request})
    assert status == 400
    assert "birds.csv" in reply["error"]
    assert "/" not in reply["error"]
    defaults = {name: setting["default"] for name, setting in settings.items()}
    reply = ok(app, "read", **request, settings=defaults | {"scale": True})
    assert "Wren (2)" in reply["warnings"][0]
    deck = ui.rules_from_json(conect_go.Rules, {"deck": reply["value"]}).deck
    assert deck.card("Swan").values == (10, 10, 10)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)
GOOD = [
    {"do": "new", **NOUGHTS, "house_rules": [{"$type": "PieRule"}], "seats": [None, "easy"]},
    {"do": "check", "record": ""},
    {
        "do": "read",
        "game": "conect-go",
        "option": ["deck"],
        "name": "a",
        "data": "",
        "settings": {},
    },
    {"do": "show", "table": ..., "seat": 0, "begun": ["a1"], "step": 0, "flipped": True},
    {"do": "play", "table": ..., "seat": 0, "move": "a1"},
    {"do": "hint", "table": ..., "seat": 0},
    {"do": "resign", "table": ..., "seat": 0},
]


@pytest.mark.parametrize("good", GOOD, ids=lambda request: request["do"])
@settings(max_examples=25)
@given(st.data())
def test_any_value_in_any_field_gets_an_answer_and_no_crash(good, data):
    app = ui.App([six.Rules, conect_go.Rules])
    table = app.add(
        ui.Table(Record(six.Rules.tic_tac_toe(), "a2 a3 b1 b2 b3 c2"), [None, None], seed=0)
    )
    request = {key: table if value is ... else value for key, value in good.items()}
    request[data.draw(st.sampled_from(list(good)))] = data.draw(JSON)
    status, reply = app.handle(json.dumps(request))
    assert status == 200 or (400 <= status < 500 and reply["error"])
    json.dumps(reply, allow_nan=False, ensure_ascii=False).encode()


@pytest.fixture(scope="module")
def client():
    with TestClient(web.make_app(ui.App(max_size=1000)), base_url="http://127.0.0.1") as client:
        yield client


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("", 400, "the text is empty"),
        ("{", 400, "not valid JSON"),
        ("[" * 999, 400, "nests"),
        ("[]", 400, "a request is a JSON object"),
        (" " * 5000, 413, "at most 1,000 bytes"),
        ('{"do": "dance"}', 400, "do must be"),
        ('{"do": "show", "table": "1"}', 404, "no such table"),
        ('{"do": "check", "game": "os:system"}', 400, "not among the games"),
        ('{"do": "check", "game": "six", "rules": {"width": 1000}}', 400, "from 1 to 100"),
        ('{"do": "new", "game": "six", "seats": [null]}', 400, "seats must be"),
        ('{"do": "new", "game": "six", "seats": [null, "\\ud800"]}', 400, "each seat must be"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_server_answers_a_bad_request_with_the_reason(client, body, status, reason):
    response = client.post("/api", content=body, headers={"content-type": "application/json"})
    assert response.status_code == status
    assert reason in response.json()["error"]


def test_the_server_gives_an_illegal_move_its_violation(client):
    table = client.post("/api", json={"do": "new", **NOUGHTS, "seats": [None, None]}).json()[
        "table"
    ]
    response = client.post("/api", json={"do": "play", "table": table, "seat": 0, "move": "d4"})
    assert (response.status_code, response.json()["violation"]["rule"]) == (409, "six.1")


def test_the_server_takes_no_request_that_another_site_could_send(client):
    assert client.post("/api", content='{"do": "games"}').status_code == 415
    assert client.get("/", headers={"host": "other.test"}).status_code == 400
    assert client.get("/").status_code == 200


def test_the_server_listens_on_loopback(monkeypatch):
    options = {}
    monkeypatch.setattr("uvicorn.run", lambda app, **given: options.update(given))
    monkeypatch.setattr(sys, "argv", ["web.py"])
    runpy.run_path(ROOT / "examples" / "web.py", run_name="__main__")
    assert options["host"] == "127.0.0.1"


def test_the_widget_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "boardrules.ui._widget", raising=False)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match=r"\[widget\] extra"):
        ui.widget(Count(), [None, None])
