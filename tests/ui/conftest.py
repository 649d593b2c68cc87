"""A real browser, and servers on loopback for it.

BOARDRULES_BROWSER names Chromium or Chrome, unless it is on PATH. BOARDRULES_PYODIDE names the
folder of Pyodide. A test that lacks either skips, or with BOARDRULES_NEEDS_BROWSER set, fails.
"""

import contextlib
import os
import shutil
import socket
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import uvicorn

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE = 300_000  # Milliseconds. Only a test that fails waits so long.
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


@pytest.fixture(scope="module")
def browser():
    names = [os.environ["BOARDRULES_BROWSER"]] if "BOARDRULES_BROWSER" in os.environ else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("no browser: put chromium on PATH, or name one in BOARDRULES_BROWSER")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE, timeout=PATIENCE)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def window(browser):
    """One page for most tests, as a new one costs more than a test does."""
    return browser.new_page(viewport={"width": 800, "height": 600})


@pytest.fixture
def pyodide():
    folder = os.environ.get("BOARDRULES_PYODIDE", "")
    if not folder or not Path(folder, "pyodide.mjs").is_file():
        lacking("no Pyodide: run `npm install pyodide`, and name its folder in BOARDRULES_PYODIDE")
    return folder


@pytest.fixture
def visit(browser, window):
    """Serve an ASGI app and open it. The page may raise no error, and ask no other host."""
    faults = []
    with contextlib.ExitStack() as stack:

        def check(request):
            url = urlsplit(request.url)
            if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
                faults.append(request.url)

        def note(error):
            faults.append(error.error)

        def open_page(app, fragment="", **options):
            address = stack.enter_context(serving(app))
            page = stack.enter_context(browser.new_page(**options)) if options else window
            page.set_default_timeout(PATIENCE)
            for event, listener in {"request": check, "weberror": note}.items():
                page.context.on(event, listener)
                stack.callback(page.context.remove_listener, event, listener)
            stack.callback(page.goto, "about:blank")
            page.goto(address + fragment)
            return page

        yield open_page
    assert not faults


@contextlib.contextmanager
def serving(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()
