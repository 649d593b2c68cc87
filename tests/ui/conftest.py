"""Real browsers, and servers on loopback for them.

BOARDRULES_BROWSER names Chromium or Chrome, and BOARDRULES_FIREFOX Firefox, unless they are on
PATH. BOARDRULES_PYODIDE names the folder of Pyodide. A test that lacks one of them skips, or with
BOARDRULES_NEEDS_BROWSER set, fails.
"""

import contextlib
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from boardrules import ui
from tests.ui.browsers import PATIENCE, Firefox, Player, Site

DESK, PHONE = {"width": 1000, "height": 700}, {"width": 360, "height": 600}
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def lacking(reason):
    (pytest.fail if os.environ.get("BOARDRULES_NEEDS_BROWSER") else pytest.skip)(reason)


def program(variable, *names):
    paths = map(shutil.which, [os.environ[variable]] if variable in os.environ else names)
    return next(filter(None, paths), None) or lacking(f"put {names[0]} on PATH, or set {variable}")


@pytest.fixture(scope="module")
def chromium():
    """One page for all the tests, as a new one costs more than a test does."""
    path = program("BOARDRULES_BROWSER", "chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE, timeout=0)
        context = browser.new_context(has_touch=True)
        context.set_default_timeout(1000 * PATIENCE)
        page = context.new_page()
        page.errors = []

        def check(request):
            url = urlsplit(request.url)
            if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
                page.errors.append(request.url)

        context.on("request", check)
        context.on("weberror", lambda error: page.errors.append(error.error))
        yield page
        browser.close()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = program("BOARDRULES_FIREFOX", "firefox-esr", "firefox")
    with Firefox.launch(path, tmp_path_factory.mktemp("firefox")) as page:
        yield page


@pytest.fixture
def page(request):
    """Chromium's page, unless a test names the browser. It may raise no error."""
    page = request.getfixturevalue(getattr(request, "param", "chromium"))
    page.errors.clear()
    yield page
    assert not page.errors


@pytest.fixture
def pyodide():
    folder = os.environ.get("BOARDRULES_PYODIDE", "")
    if not folder or not Path(folder, "pyodide.mjs").is_file():
        lacking("no Pyodide: run `npm install pyodide`, and name its folder in BOARDRULES_PYODIDE")
    return folder


@pytest.fixture
def visit(page):
    """Serve an ASGI app and open it. The server is the page's `site`."""
    with contextlib.ExitStack() as stack:

        def open_page(app, fragment="", size=DESK):
            page.site = Site(app)
            stack.callback(page.site.stop)
            stack.callback(page.goto, "about:blank")
            stack.callback(page.evaluate, "() => localStorage.clear()")
            page.set_viewport_size(size)
            page.goto(page.site.address + fragment)
            return page

        yield open_page


@pytest.fixture
def tables():
    return ui.App(time_limit=None)


@pytest.fixture
def sit(visit, tables):
    """Open the page at a table, by default of two people. `moves()` gives what has been played."""

    def open_table(rules, seats=(None, None), *, phone=False, **options):
        key = tables.add(ui.Table(rules, seats, seed=1, autoplay=False, **options))
        player = Player(visit(ui.asgi(tables), f"#{key}", PHONE if phone else DESK), finger=phone)
        player.moves = lambda: tables.table(key).record.notations
        return player

    return open_table
