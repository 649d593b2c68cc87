"""The requests of the front end, and the server of examples/web.py."""

import base64
import gc
import json
import math
import mimetypes
import re
import runpy
import sys
import time
import tracemalloc
from xml.etree import ElementTree as ET

import attrs
import goofspiel
import openpyxl
import pytest
import web
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import ui
from boardrules.bots import Random
from boardrules.games import conect_go, six, tortuga
from boardrules.house import MEMORY, HouseRule, Match, MoveLimit, PieRule, amend
from boardrules.records import Record
from tests.support import ROOT
from tests.toys import Nim
from tests.ui.games import Hands, Hiding, NoCentre, Sealed, first_move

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
    app = ui.App({"nim": Nim}, house_rules=[NoCentre])
    menu = ok(app, "games")
    assert [game["schema"]["title"] for game in menu["games"]] == ["Nim"]
    rules = {rule["name"]: list(rule["schema"]["properties"]) for rule in menu["house_rules"]}
    assert (rules["PieRule"], rules["MoveLimit"], len(rules)) == ([], ["moves"], 5)
    chosen = [{"$type": list(rules)[-1]}, {"$type": "MoveLimit", "moves": 3}]
    reply = ok(app, "new", game="nim", rules={"heap": 9}, house_rules=chosen, seats=[None, None])
    assert "House rule: Move limit (moves: 3)." in reply["about"]
    saved = encoded(ok(app, "save", table=reply["table"])["record"])
    again = ok(app, "new", record=saved, seats=[None, None])["table"]
    assert app.table(again).record.rules == amend(Nim(heap=9), NoCentre(), MoveLimit(3))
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


def test_the_tables_together_keep_to_a_bound_on_memory():
    record = Record(Nim(heap=999), ["1"] * 100)
    request = {"do": "new", "record": encoded(record.dumps()), "seats": [None, None]}
    app = ui.App([Nim], max_memory=300_000)
    tracemalloc.start()
    keys = [app.handle(request)[1]["table"] for _ in range(8)]
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    statuses = [app.handle({"do": "show", "table": key})[0] for key in (keys[0], keys[-1])]
    assert (statuses, held < 400_000) == ([404, 200], True)
    assert ui.App([Nim], max_memory=20_000).handle(request)[0] == 413


def test_a_table_that_grows_makes_room_too():
    app = ui.App([], max_memory=40_000)
    idle, busy = (app.add(ui.Table(Nim(heap=999), [None, None], seed=0)) for _ in range(2))
    assert ok(app, "show", table=idle)
    for number in range(80):
        ok(app, "play", table=busy, seat=number % 2, move="1")
    assert app.handle({"do": "show", "table": idle})[0] == 404


def test_a_client_cannot_hand_in_a_position_that_nothing_checks():
    request = {"do": "new", "game": "goofspiel", "seats": [None, None], "start": {"points": [0]}}
    status, reply = ui.App({"goofspiel": goofspiel.Rules}).handle(request)
    assert (status, reply["field"]) == (400, ["start"])
    checked = ok(ui.App(), "new", **NOUGHTS, seats=[None, None], start="x=a1 turn=o")
    assert len(checked["snapshot"]["moves"]) == 8


@attrs.frozen
class Patience(HouseRule):
    seconds: float = math.inf
    used: bool = attrs.field(default=False, metadata=MEMORY)


def test_every_reply_can_be_sent_and_no_form_offers_a_rules_memory():
    app = ui.App(house_rules=[Patience])
    table = ok(app, "new", game="conect-go", rules={"size": 3}, seats=[None, None])["table"]
    status, refusal = app.handle({"do": "play", "table": table, "seat": 0, "move": "\ud83d"})
    _, menu = app.handle({"do": "games"})
    assert json.dumps([refusal, menu], allow_nan=False, ensure_ascii=False).encode()
    assert (status, list(menu["house_rules"][-1]["schema"]["properties"])) == (409, ["seconds"])


def test_a_bad_option_is_named_as_data():
    rules = [{"$type": "PieRule"}, {"$type": "MoveLimit", "moves": 0}]
    _, reply = ui.App().handle({"do": "check", "game": "six", "house_rules": rules})
    assert reply["field"] == ["house_rules", 1, "moves"]
    assert reply["expected"].startswith("a whole number")


def test_a_request_about_an_old_version_changes_nothing():
    app = ui.App()
    seen = ok(app, "new", **NOUGHTS, seats=[None, None])
    request = {"do": "play", "table": seen["table"], "version": seen["version"]}
    assert app.handle(request | {"seat": 0, "move": "a1"})[0] == 200
    assert app.handle(request | {"seat": 1, "move": "a2"})[0] == 409
    assert app.table(seen["table"]).record.notations == ("a1",)


def shown(record, seats, **options):
    app = ui.App([])
    return app, ok(app, "show", table=app.add(ui.Table(record, seats, seed=0, **options)))


def test_a_lone_person_is_spoken_to_and_keeps_their_name_through_a_swap_and_a_rematch():
    record = Record(amend(six.Rules.tic_tac_toe(), PieRule()), "a1 swap b1 a2 b2 a3")
    app, reply = shown(record, [first_move, None], autoplay=False)
    assert (reply["names"], reply["snapshot"]["players"]) == (["Bot", "You"], ["o", "x"])
    assert reply["headline"].startswith("You win: ")
    again = ok(app, "rematch", table=reply["table"])
    assert (again["names"], again["headline"]) == (["You", "Bot"], "Your move")
    assert app.handle({"do": "rematch", "table": reply["table"]})[0] == 409


def test_a_lone_person_is_told_that_the_bot_has_won():
    record = Record(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 a3")
    assert shown(record, [first_move, None])[1]["headline"] == "Bot wins: x has 3 in a line"
    assert shown(record, [None, None])[1]["headline"] == "x wins: x has 3 in a line"


def test_the_standing_of_a_match_begins_with_the_lone_person():
    record = Record(Match(six.Rules.tic_tac_toe()), "a1 b1 a2 b2 a3")
    _, reply = shown(record, [ui.LEVELS["easy"], None])
    assert reply["standing"] == "You 0\N{EN DASH}1 Easy bot"


def test_a_lone_person_plays_from_the_bottom():
    def homes(seats):
        svg = shown(tortuga.Rules(), seats, autoplay=False)[1]["snapshot"]["svg"]
        paths = {each.get("data-cell"): each.get("d") for each in ET.fromstring(svg).iter()}
        return [float(re.findall(r"[\d.]+", paths[cell])[1]) for cell in ("d1", "d7")]

    south, north = homes([None, first_move])
    assert south > north
    south, north = homes([first_move, None])
    assert south < north


def test_only_an_unfinished_turn_can_be_cancelled():
    app, reply = shown(Record(six.Rules(), "a1 b1"), [None, None], undo=False)
    assert reply["can_cancel"]
    assert not ok(app, "cancel", table=reply["table"])["can_cancel"]
    assert app.handle({"do": "cancel", "table": reply["table"]})[0] == 409
    assert app.table(reply["table"]).record.notations == ("a1",)
    assert not shown(Record(Nim(players=1), "1"), [None], undo=False)[1]["can_cancel"]


def test_a_reader_that_lacks_a_package_does_not_speak_of_pip(monkeypatch, tmp_path):
    openpyxl.Workbook().save(tmp_path / "deck.xlsx")
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    data = base64.b64encode((tmp_path / "deck.xlsx").read_bytes()).decode()
    request = {"game": "conect-go", "option": ["deck"], "name": "deck.xlsx", "data": data}
    error = ui.App().handle({"do": "read", **request})[1]["error"]
    assert ("CSV" in error, "pip" in error) == (True, False)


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
    {
        "do": "new",
        **NOUGHTS,
        "house_rules": [{"$type": "PieRule"}],
        "seats": [None, "easy"],
        "undo": "safe",
    },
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
    {"do": "resign", "table": ..., "seat": 0, "version": 0},
    {"do": "rule", "table": ..., "rule": "six.4"},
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


def test_the_server_trusts_neither_the_systems_types_nor_the_case_of_a_header(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/app.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/_app.py").status_code == 404
    headers = {"content-type": "Application/JSON ; charset=UTF-8"}
    assert client.post("/api", content='{"do": "games"}', headers=headers).status_code == 200


def test_serve_offers_your_own_game_on_loopback(monkeypatch, capsys):
    def run(server, sockets):
        host, port = sockets[0].getsockname()
        client = TestClient(server.config.app, base_url=f"http://{host}")
        menu = client.post("/api", json={"do": "games"}).json()
        served.extend([host, menu["games"][0]["name"], menu["house_rules"][-1]["name"]])
        assert f"http://127.0.0.1:{port}/" in capsys.readouterr().out
        raise KeyboardInterrupt

    served = []
    monkeypatch.setattr("uvicorn.Server.run", run)
    ui.serve({"nim": Nim}, house_rules={"centre": NoCentre}, port=0)
    assert served == ["127.0.0.1", "nim", "centre"]


def test_the_example_listens_on_loopback(monkeypatch):
    options = {}
    monkeypatch.setattr("uvicorn.run", lambda app, **given: options.update(given))
    monkeypatch.setattr(sys, "argv", ["web.py"])
    runpy.run_path(ROOT / "examples" / "web.py", run_name="__main__")
    assert options["host"] == "127.0.0.1"


def test_the_widget_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "boardrules.ui._widget", raising=False)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match=r"\[widget\] extra"):
        ui.widget(Nim(), [None, None])


def test_serve_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(ModuleNotFoundError, match=r"\[web\] extra"):
        ui.serve(port=0)
