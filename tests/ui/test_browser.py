"""The front end in headless Chromium, on each of its three hosts."""

import random
import re
import runpy
import threading
from pathlib import Path

import pytest
import web
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from boardrules import ui
from boardrules.games import conect_go, six, tortuga
from boardrules.house import PieRule, amend, starting_from
from boardrules.records import Record
from tests.support import ROOT
from tests.ui.games import Count, Hands

pytestmark = pytest.mark.slow

SMALL = {
    "six": {"width": "3", "height": "3", "line_length": "3"},
    "tortuga": {"side": "3"},
    "conect-go": {"size": "3", "turn_limit": "3"},
}
IDLE = '.boardrules:has(h2):not(:has([aria-busy="true"]))'
MARKUP = "<img src=x onerror=alert(1)>"


class Player:
    """Uses the page as a person would, and waits for it after each action."""

    def __init__(self, page):
        self.page = page
        self.wait()

    def wait(self):
        self.page.wait_for_selector(IDLE, state="attached")

    def press(self, *names):
        for name in names:
            self.page.click(f'button:is(:text-is("{name}"), [aria-label="{name}"])')
            self.wait()

    def click(self, *cells):
        for cell in cells:
            self.page.click(f'[data-cell="{cell}"]', force=True)  # Nothing on the board moves.
            self.wait()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def choose(self, game, options, rival):
        self.page.select_option("[name=game]", game)
        self.page.evaluate("document.querySelector('.br-options').open = true")
        for name, value in options.items():
            self.page.fill(f'[name="{name}"]', value)
        self.page.select_option("[name=seat1]", rival)
        self.wait()

    def upload(self, label, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator(f'input[aria-label^="{label}"]').set_input_files(file)

    def text(self, part):
        return self.page.inner_text(f".br-{part}")

    def marked(self, mark="next"):
        script = "cells => cells.map(cell => cell.dataset.cell)"
        return self.page.eval_on_selector_all(f"[data-cell].br-{mark}", script)

    def save(self):
        with self.page.expect_download() as download:
            self.press("Save")
        return Record.loads(Path(download.value.path()).read_bytes())

    def play_to_the_end(self):
        rng = random.Random(0)
        while "to move" in self.text("status"):
            if cells := self.marked():
                self.click(rng.choice(cells))
            else:
                self.page.locator("[data-move]:visible").first.click()
                self.wait()
        return self.save()


@pytest.fixture
def tables():
    return ui.App(time_limit=None)


@pytest.fixture
def sit(visit, tables):
    """Open the server's page at a table of two people."""

    def open_table(rules, **options):
        key = tables.add(ui.Table(rules, [None, None], seed=1))
        return Player(visit(web.make_app(tables), f"#{key}", **options))

    return open_table


def play_each_game(player, rival):
    for game, options in SMALL.items():
        player.choose(game, options, rival)
        player.press("Start")
        record = player.play_to_the_end()
        assert record.rules == ui.games()[game](**{key: int(n) for key, n in options.items()})
        assert f"({record.final.outcome.reason.replace('_', ' ')})" in player.text("status")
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


def test_without_a_runtime_the_page_says_so(visit, built):
    page = visit(built())
    assert "built without that runtime" in page.inner_text("[role=status]")


def test_a_chain_is_clicked_hop_by_hop_and_a_wrong_click_is_explained(sit):
    state = tortuga.Rules().set_up(turtles=["d1", "d2 a4"], overturned="d4")
    player = sit(starting_from(state))
    player.click("a4")
    assert re.search(r"\(rule tortuga\.\d+\)", player.text("message"))
    assert player.marked("refused") == ["a4"]
    player.click("d1", "d3")
    assert player.marked() == ["d5"]
    player.click("d5")
    player.page.click('[data-move="d1:d3:d5+"]')
    player.wait()
    assert player.save().notations == ("d1:d3:d5+",)


def test_the_tools_of_a_table(sit):
    player = sit(Record(six.Rules.tic_tac_toe(), "a1 b1 a2 b2"))
    player.press("Hint")
    assert player.marked("hinted") == ["a3"]

    def height_of_a1():
        return player.page.locator('[data-cell="a1"]').bounding_box()["y"]

    before = height_of_a1()
    player.press("Flip")
    assert height_of_a1() < before
    player.press("Step back", "Step back")
    assert (player.marked("last"), player.marked()) == (["b1"], [])
    player.press("Back to the game", "Undo")
    assert player.text("status") == "o to move."
    player.press("Resign")
    assert player.text("status") == "o to move."
    player.press("Resign: sure?")
    player.page.reload()
    player.wait()
    assert player.text("status") == "x wins (resignation)."


def test_a_game_is_set_up_and_played_by_keyboard(visit, tables):
    player = Player(visit(web.make_app(tables)))
    player.page.select_option("[name=variant]", "tic_tac_toe")
    player.page.click("summary:text('House rules')")
    player.page.check("[name=PieRule]")
    player.choose("six", {"width": "0"}, rival="")
    player.press("Start")
    assert "from 1 to 100" in player.page.inner_text("[role=alert]")
    player.page.select_option("[name=variant]", "tic_tac_toe")
    player.page.focus("[name=win_points]")
    player.keys("Enter")
    player.page.wait_for_selector(".br-table")
    player.keys("Enter", "ArrowUp", "ArrowLeft", "Space")
    record = player.save()
    assert record.notations == ("b2", "a3")
    assert record.rules == amend(six.Rules.tic_tac_toe(), PieRule())


def test_on_a_dark_phone_a_tap_tells_of_a_card_and_of_the_odds(sit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    player = sit(conect_go.Rules(), color_scheme="dark", **phone)
    page = player.page
    page.tap('[data-cell="south3"]')
    player.wait()
    assert re.search(r"strength \d+", player.text("note"), re.IGNORECASE)
    assert sorted(player.marked()) == ["b1", "c1", "d1"]
    odds = page.locator(".br-badge").all_text_contents()
    assert len(odds) == 3
    assert all(share in player.text("moves") for share in odds)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 25, 28)"


def test_names_from_a_deck_or_a_record_stay_text(visit, tables):
    player = Player(visit(web.make_app(tables)))
    player.choose("conect-go", {"size": "3"}, rival="")
    player.upload("Load a deck", f"{MARKUP}.csv", f"name,a,b,c\n{MARKUP},10,20,30\n")
    player.page.wait_for_selector(".br-report .br-error")
    player.press("Start")
    assert "could not be read" in player.page.inner_text("[role=alert]")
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
        assert "still being read" in player.page.inner_text("[role=alert]")
    finally:
        go_on.set()
    player.page.wait_for_selector("text=Read slow.csv")
    player.press("Start")
    assert [card.name for card in player.save().rules.deck.cards] == ["Wren"]


def test_one_click_starts_a_game_whose_option_was_just_mended(visit, tables):
    player = Player(visit(web.make_app(tables)))
    player.choose("tortuga", {"side": "2"}, rival="")
    player.press("Start")
    assert "from 3 to 10" in player.page.inner_text("[role=alert]")
    player.page.fill("[name=side]", "3")
    # Leaving the field removes the error, between the press and the release of the mouse.
    player.page.get_by_text("Start", exact=True).click()
    player.wait()
    assert player.page.inner_text("h2") == "South to move."


def test_a_game_whose_options_are_missing_shows_nothing_of_the_last_one(visit, tables):
    player = Player(visit(web.make_app(tables)))
    assert player.page.locator(".br-preview svg").count() == 1
    player.choose("conect-go-combat", {}, rival="")
    assert player.page.inner_text("[role=alert]") == "Attacker, power: fill this in"
    assert player.page.locator(".br-preview svg").count() == 0
    assert "Seat 1" in player.text("seats")


def test_people_pass_the_screen_in_a_game_of_hidden_hands(sit):
    player = sit(Record(Hands(), "king ace"))

    def cards():
        return set(re.findall(r"\b(king|ace)\b", player.page.inner_text("body")))

    assert cards() == set()
    player.press("I am Player 0")
    assert cards() == {"king"}
    player.press("High")
    assert cards() == set()
    player.press("I am Player 1")
    assert cards() == {"ace"}


NOTEBOOK = """<style>%s</style><main></main><script type="module">
  const code = new Blob([await kernel("_esm")], { type: "text/javascript" });
  const { default: widget } = await import(URL.createObjectURL(code));
  const traits = { _table_id: await kernel("_table_id") };
  let receive;
  const model = {
    get: (name) => traits[name],
    on: (event, listener) => (receive = listener),
    send: async (message) => receive(await kernel(message)),
  };
  widget.render({ model, el: document.querySelector("main") });
</script>"""


def test_the_widget_plays_anyones_game_against_a_bot(visit):
    widget, sent = ui.widget(Count(goal=4), [None, lambda state, rng: 1]), []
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
    assert player.text("board") == "<b>2</b> of 4"
    page.get_by_label("Type a move").fill("2")
    player.press("Play")
    assert (widget.table.record.notations, widget.table.to_move) == (("1", "1", "2"), None)
