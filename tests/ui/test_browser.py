"""The front end in headless Chromium, on each of its three hosts, and its guards in Firefox too."""

import re
import runpy
import threading

import pytest
import web
from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles

from boardrules import ui
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, PieRule, amend, starting_from
from boardrules.records import Record
from tests.support import ROOT
from tests.toys import Nim
from tests.ui.browsers import TWO_CLICKS_AT_ONCE, Player
from tests.ui.games import Hands, Shed, first_move, with_stake

pytestmark = pytest.mark.slow
in_both_browsers = pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)

SMALL = {
    "six": {"width": "3", "height": "3", "line_length": "3"},
    "tortuga": {"side": "3"},
    "conect-go": {"size": "3", "turn_limit": "3"},
}
NOUGHTS = six.Rules.tic_tac_toe()
MARKUP = "<img src=x onerror=alert(1)>"


def play_each_game(player, rival):
    for game, options in SMALL.items():
        player.choose(game, options, rival)
        player.press("Start")
        player.play_to_the_end()
        record = player.save()
        assert record.rules == ui.games()[game](**{key: int(n) for key, n in options.items()})
        assert player.text("status").endswith(record.final.game_status().ending)
        player.press("New game")


def test_each_game_is_played_by_clicks_through_the_server(visit, tables):
    play_each_game(Player(visit(web.make_app(tables))), rival="easy")


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Run the script that builds the Play page, and return a server of its files."""

    def build(*arguments):
        monkeypatch.setattr("sys.argv", ["make_play.py", "--out", str(tmp_path), *arguments])
        runpy.run_path(str(ROOT / "docs" / "make_play.py"), run_name="__main__")
        app = FastAPI()
        app.mount("/", StaticFiles(directory=tmp_path, html=True))
        return app

    return build


def test_each_game_is_played_by_clicks_through_pyodide(visit, pyodide, built):
    player = Player(visit(built("--runtime", pyodide)))
    play_each_game(player, rival="easy")

    player.upload("Load a deck", "birds.csv", "name,a,b,c\nWren,1,2,3\nSwan,9,8,7\n")
    player.page.wait_for_selector("text=Read birds.csv")
    player.press("Start")
    assert len(player.save().rules.deck.cards) == 2
    assert len(player.page.workers) == 1

    player.press("Pass")
    log = player.text("log")
    player.reload()  # It starts Python afresh.
    player.press("Go on")
    assert player.text("log") == log


def test_without_a_runtime_the_page_says_so(visit, built):
    page = visit(built())
    assert "built without that runtime" in page.inner_text("[role=status]")


@in_both_browsers
def test_a_double_click_passes_once_and_answers_no_question(sit):
    player = sit(conect_go.Rules(size=3))
    player.press("Pass", twice=True)
    assert (player.moves().count("pass"), player.text("status")) == (1, "Red to move")
    for risky in "Resign game", "New game":
        player.press(risky, twice=True)
        player.press("Keep playing")
    assert player.moves()[-1] == "pass"
    player.press("Pass")
    assert player.can("Rematch")


@in_both_browsers
def test_each_game_of_a_match_stays_until_the_player_goes_on(sit):
    player = sit(Record(Match(NOUGHTS, games=3), "a1 b1 a2 b2"))
    player.click("a3", twice=True)
    assert len(player.moves()) == 5
    assert player.text("status").startswith("x wins")
    assert player.text("standing") == "Person 1 1\N{EN DASH}0 Person 2"
    assert len(player.each("[data-at]")) == 5
    player.press("Next game", twice=True)
    assert (player.each("[data-at]"), len(player.moves())) == ([], 5)
    assert player.each(".br-players [aria-current] > span") == ["x Person 2"]
    player.press("Resign match")
    assert "Person 2 (x) gives up the whole match" in player.each("dialog")[0]
    player.press("Resign the match")
    assert player.text("status").startswith("Person 1 wins")


@in_both_browsers
def test_a_tap_reads_a_card_and_only_a_second_answer_discards_it(sit):
    player = sit(with_stake("card", won=False), phone=True)
    before = player.moves()
    assert "Discard" in player.text("prompt")
    for cell in player.marked()[:2]:
        player.click(cell)
        assert (player.moves(), player.marked("asked")) == (before, [cell])
        assert re.search(r"strength\s+\d+", player.text("peek"))
        assert player.in_sight("peek")
    player.click(cell)
    assert (player.moves(), player.marked("asked")) == (before, [])
    player.click(cell)
    player.use(".br-question button")
    assert player.moves() == (*before, f"discard:{cell}")
    assert player.page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_pass_is_away_from_cancel_and_a_double_tap_that_drifts_passes_once(sit):
    player = sit(conect_go.Rules(size=3), phone=True)
    x, y = player.place("button", "Pass")
    player.click("south1")
    assert player.place("button", "Cancel")[0] > x + 100
    player.press("Cancel")
    player.page.evaluate(TWO_CLICKS_AT_ONCE)
    for drift in -12, 12:
        player.strike(x + drift, y)
        player.wait()
    assert player.moves().count("pass") == 1


def test_the_first_pick_of_a_swap_can_be_taken_back_where_there_is_no_undo(sit):
    player = sit(with_stake("swap", won=True), undo=False)
    before, cell = player.moves(), player.marked()[0]
    for take_back in (lambda: player.click(cell)), (lambda: player.press("Take it back")):
        player.click(cell)
        assert len(player.moves()) == len(before) + 1
        take_back()
        assert player.moves() == before
    assert not player.can("Undo")


@in_both_browsers
def test_after_a_restart_the_game_goes_on_from_the_browsers_copy(sit, page):
    player, fresh = sit(NOUGHTS), ui.App()
    player.click("a1", "b2")
    page.site.stop()
    player.click("c3")
    assert "does not answer" in player.text("message")
    page.site.start(ui.asgi(fresh))
    player.press("Try again")
    assert "no longer on the server" in player.text("notice")
    player.reload()
    player.press("Go on from the copy")
    player.click("c3")
    key = page.evaluate("() => location.hash.slice(1)")
    assert fresh.table(key).record.notations == ("a1", "b2", "c3")


def test_the_browser_is_given_no_copy_of_a_game_with_secrets(sit, page):
    player = sit(Record(Hands(), "king ace"), [None, first_move])
    player.press("High")
    assert page.evaluate("() => localStorage.length") == 0
    page.site.stop()
    page.site.start(ui.asgi(ui.App()))
    player.reload()
    assert "has no copy" in player.text("notice")


@in_both_browsers
def test_a_failed_request_during_a_reload_loses_nothing(visit, tables):
    site, failures = web.make_app(tables), []

    async def gateway(scope, receive, send):
        fails = failures and scope.get("path") == "/api"
        await (failures.pop() if fails else site)(scope, receive, send)

    key = tables.add(ui.Table(Record(NOUGHTS, "a1"), [None, None], seed=0))
    player = Player(visit(gateway, f"#{key}"))
    failures.append(Response("Bad gateway", 502))
    player.reload()
    assert "502" in player.text("notice")
    assert player.page.evaluate("() => location.hash") == f"#{key}"
    player.press("Try again")
    assert player.marked("last") == ["a1"]


def test_a_second_tab_follows_and_a_stale_click_plays_nothing(sit, tables):
    player = sit(Nim(heap=9))
    with player.page.context.new_page() as tab:
        tab.goto(player.page.url)
        Player(tab).press("2")
        player.wait(".br-log li")
    assert player.text("status") == "Player 1 to move"
    key = player.page.evaluate("() => location.hash.slice(1)")
    tables.handle({"do": "play", "table": key, "seat": 1, "move": "2"})  # From another browser.
    player.press("1")
    assert (player.moves(), player.text("status")) == (("2", "2"), "Player 0 to move")
    assert "another window" in player.text("message")


def test_a_chain_is_clicked_hop_by_hop_and_each_turtle_is_given_where_it_lies(sit):
    player = sit(starting_from(tortuga.Rules().set_up(turtles=["d1", "a4"], overturned="d2 d4")))
    player.click("d1", "d3")
    assert player.marked() == ["d5"]
    player.click("d5")
    for cell, owner in ("d2", "North"), ("d4", "South"):
        assert player.marked("asked") == [cell]
        player.press(f"{owner}'s turtle")
    assert player.moves() == ("d1:d3-:d5+",)


def test_a_wrong_click_leads_to_the_text_of_its_rule(sit):
    player = sit(Record(tortuga.Rules(), "e2-e3 e5-e4"), phone=True)
    player.click("d1")
    assert (player.marked("refused"), player.in_sight("message")) == (["d1"], True)
    player.press("(rule 9)")
    words = tortuga.Rules().rule_text("tortuga.9").replace("`", "").split()
    assert " ".join(words[:8]) in player.each("dialog")[0]


def test_the_tools_of_a_table_stay_in_place(sit):
    player = sit(Record(NOUGHTS, "a1 b1 a2 b2"))
    places = [player.place("button", name) for name in ("Save", "Step back")]
    player.press("Hint")
    assert player.marked("hinted") == ["a3"]
    _, height = player.place('[data-cell="a1"]')
    player.press("Flip")
    assert player.place('[data-cell="a1"]')[1] < height
    player.press("Step back", "Step back")
    assert (player.marked("last"), player.marked()) == (["b1"], [])
    assert not player.can("Resign game")
    player.press("x marks a2.")
    assert player.marked("last") == ["a2"]
    player.press("Back to the game", "Undo", "Resign game", "Resign the game")
    assert places == [player.place("button", name) for name in ("Save", "Step back")]
    player.reload()
    assert player.text("status") == "x wins: o resigns"
    player.press("Rematch")
    assert (player.moves(), player.each(".br-players span")) == ((), ["x Person 2", "o Person 1"])


def test_zoom_opens_on_the_last_move_which_is_animated_unless_motion_is_reduced(sit, page):
    player = sit(six.Rules())
    page.evaluate("() => { Element.prototype.animate = () => moved.push(1); window.moved = []; }")
    player.click("r2")
    page.emulate_media(reduced_motion="reduce")
    player.click("s1")
    page.emulate_media(reduced_motion="null")
    assert page.evaluate("() => moved") == [1]
    player.press("Zoom")
    cell, frame = (page.locator(each).bounding_box() for each in ('[data-cell="s1"]', ".br-board"))
    assert cell["width"] > frame["height"] / 12
    assert 0 < cell["x"] - frame["x"] < frame["width"]
    assert 0 < cell["y"] - frame["y"] < frame["height"]


def test_cards_in_a_hand_are_played_by_clicking_them(sit):
    player = sit(Shed(), [None, first_move])
    assert player.marked() == ["1", "2", "2"]
    player.click("2")
    assert player.moves() == ("2", "1")


def test_a_combat_opens_before_its_first_throw(sit):
    fighters = conect_go.Fighter(8, 4, 3), conect_go.Fighter(7, 4, 4)
    player = sit(conect_go.Combat(*fighters))
    assert set(player.each(".br-log li", "dataset.step")) == {"0"}
    assert re.search(r"\d%", player.text("log"))
    player.press("Throw the dice")
    player.wait('.br-log [data-step="2"]')
    assert not player.can("Rematch")
    player.press("Skip to the end")
    assert re.match(r"\w+ wins: ", player.text("status"))


def test_the_form_shows_each_fault_at_its_field(visit, tables):
    player = Player(visit(web.make_app(tables)))
    page = player.page

    def faults():
        player.press("Start")
        return list(
            zip(
                player.each(".br-fault", "parentNode.dataset.path"),
                player.each(".br-fault"),
                strict=True,
            )
        )

    page.select_option("[name=variant]", "tic_tac_toe")
    player.choose("six", {"width": ""}, rival="")
    assert faults() == [("width", "Fill this in.")]
    assert page.input_value("[name=undo]") == "Free"
    page.fill('[name="match.games"]', "2")
    page.fill("[name=width]", "0")
    assert faults() == [("width", "This must be a whole number from 1 to 100.")]
    player.choose("conect-go", {"size": "3"}, rival="")
    page.evaluate("() => document.querySelectorAll('details').forEach((each) => each.open = true)")
    page.fill('[name="plan_table.diagonal"]', "1.5")
    [(field, fault)] = faults()
    assert (field, "Fraction" in fault) == ("plan_table.diagonal", False)
    page.fill('[name="plan_table.amount_weights"]', "3, 2, 1")
    page.fill('[name="plan_table.diagonal"]', "0.5")
    player.press("Start")  # Leaving the field removes the fault, and Start stays where it is.
    rules = player.save().rules
    assert (rules.games, rules.game.plan_table.diagonal) == (2, 0.5)
    assert rules.game.plan_table.amount_weights == (3, 2, 1)
    assert tables.table(page.evaluate("() => location.hash.slice(1)"))._undo == "safe"


def test_a_game_is_set_up_and_played_by_keyboard(visit, tables):
    player = Player(visit(web.make_app(tables)))
    player.page.select_option("[name=variant]", "tic_tac_toe")
    player.page.click("summary:text('House rules')")
    player.page.check("[name=PieRule]")
    player.choose("six", {"width": "0"}, rival="")
    player.press("Start")
    assert "from 1 to 100" in player.text("fault")
    player.page.select_option("[name=variant]", "tic_tac_toe")
    player.page.focus("[name=win_points]")
    player.keys("Enter")
    player.page.wait_for_selector(".br-table")
    player.keys("Enter", "ArrowUp", "ArrowLeft", "Space")
    record = player.save()
    assert record.notations == ("b2", "a3")
    assert record.rules == amend(six.Rules.tic_tac_toe(), PieRule())


def test_on_a_dark_phone_the_odds_stand_on_the_targets(sit, page):
    player = sit(conect_go.Rules(), [None, first_move], phone=True)
    player.click("south3")
    assert sorted(player.marked()) == ["b1", "c1", "d1"]
    odds = player.each(".br-badge")
    player.click("c1")
    assert len(odds) == 3
    assert any(share in player.text("question") for share in odds)
    player.use(".br-question button")
    assert re.match(r"Blue's .* attacks c1.*Red's", player.text("news"))  # Not only the answer.
    page.emulate_media(color_scheme="dark")
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="null")
    assert colour == "rgb(23, 25, 28)"


def test_names_from_a_deck_or_a_record_stay_text(visit, tables):
    player = Player(visit(web.make_app(tables)))
    player.choose("conect-go", {"size": "3"}, rival="")
    player.upload("Load a deck", f"{MARKUP}.csv", f"name,a,b,c\n{MARKUP},10,20,30\n")
    player.page.wait_for_selector(".br-report .br-error")
    player.press("Start")
    assert "could not be read" in player.text("fault")
    assert "tick \u201cScale\u201d below" in player.text("report")
    player.page.check('[name="deck.file.scale"]')
    player.page.wait_for_selector("text=/^Read /")
    player.press("Start")
    player.click("south1", "a1")
    saved = player.save()
    player.press("New game")
    player.upload("Open a saved game", "game.json", saved.dumps())
    player.page.wait_for_selector("text=from game.json")
    player.press("Start")
    player.page.hover('[data-cell="south1"]')
    assert MARKUP in player.text("note")
    assert MARKUP in player.text("log")
    assert player.page.locator("img").count() == 0
    assert player.save().moves == saved.moves


def test_a_game_does_not_start_without_a_deck_that_is_still_being_read(visit, tables, monkeypatch):
    handle, go_on = tables.handle, threading.Event()

    def slow_to_read(request):
        if b"slow.csv" in request:
            go_on.wait()
        return handle(request)

    monkeypatch.setattr(tables, "handle", slow_to_read)
    player = Player(visit(web.make_app(tables)))
    player.choose("conect-go", {"size": "3"}, rival="")
    try:
        player.upload("Load a deck", "slow.csv", "name,a,b,c\nWren,1,2,3\n")
        player.press("Start")
        assert "still being read" in player.text("fault")
    finally:
        go_on.set()
    player.page.wait_for_selector("text=Read slow.csv")
    player.press("Start")
    assert [card.name for card in player.save().rules.deck.cards] == ["Wren"]


def test_a_game_whose_options_are_missing_shows_nothing_of_the_last_one(visit, tables):
    player = Player(visit(web.make_app(tables)))
    assert player.page.locator(".br-preview svg").count() == 1
    player.choose("conect-go-combat", {}, rival="")
    assert player.each(".br-fault", "parentNode.dataset.path") == ["attacker.power"]
    assert player.page.locator(".br-preview svg").count() == 0
    assert "Seat 1" in player.text("seats")


def test_people_pass_the_screen_in_a_game_of_hidden_hands(sit):
    player = sit(Record(Hands(), "king ace"))

    def cards():
        return set(re.findall(r"\b(king|ace)\b", player.page.inner_text("body")))

    assert cards() == set()
    player.press("I am Person 1 (Player 0)")
    assert cards() == {"king"}
    player.press("High")
    assert cards() == set()
    player.press("I am Person 2 (Player 1)")
    assert cards() == {"ace"}


NOTEBOOK = """<style>%s</style><main></main><main></main><script type="module">
  const code = new Blob([await kernel("_esm")], { type: "text/javascript" });
  const { default: widget } = await import(URL.createObjectURL(code));
  const traits = { _table_id: await kernel("_table_id") };
  const listeners = [];
  const model = {
    get: (name) => traits[name],
    on: (event, listener) => listeners.push(listener),
    send: (message) => kernel(message).then((reply) => listeners.forEach((each) => each(reply))),
  };
  for (const el of document.querySelectorAll("main")) widget.render({ model, el });
</script>"""


def test_the_widget_plays_anyones_game_against_a_bot_in_two_views(visit):
    widget, sent = ui.widget(Nim(heap=4), [None, lambda state, rng: 1]), []
    widget.send = sent.append

    def kernel(message):
        if isinstance(message, str):
            return getattr(widget, message)
        widget._handle_custom_msg(message, [])
        return sent.pop()

    page = visit(FastAPI())
    page.expose_function("kernel", kernel)
    page.set_content(NOTEBOOK % widget._css)
    player = Player(page)
    player.press("1")
    player.wait('main:has([data-step="2"]) + main [data-step="2"]')  # Either may ask the bot.
    assert player.each(".br-board") == ["<b>2</b> of 4"] * 2
    page.get_by_label("Type a move").first.fill("2")
    player.press("Play")
    assert (widget.table.record.notations, widget.table.to_move) == (("1", "1", "2"), None)
