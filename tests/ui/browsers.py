"""A server on loopback, a way to drive Firefox, and a person at the page in any browser."""

import contextlib
import itertools
import json
import math
import random
import socket
import subprocess
import threading
import time
from pathlib import Path

import uvicorn
from websockets.sync.client import connect

from boardrules.records import Record

PATIENCE = 240  # Seconds. Only a test that fails waits so long.
IDLE = '.boardrules:has(h2):not(:has([aria-busy="true"]))'
DOUBLE_CLICK = 0.55  # Seconds within which the page takes two clicks on one spot for one.

FIREFOX_OFFLINE = {
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Site:
    """Serves an ASGI application, and can start again at the same address."""

    def __init__(self, app):
        self.port = 0
        self.start(app)

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self, app):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while self.thread.is_alive() and not self.server.started:
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


class Firefox:
    """A tab of a stock Firefox, with the few methods of a Playwright page that `Player` needs.

    Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi.
    """

    def __init__(self, channel):
        self.channel, self.numbers, self.errors = channel, itertools.count(), []
        self.mouse = self.touchscreen = self
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    @classmethod
    @contextlib.contextmanager
    def launch(cls, program, profile):
        lines = (
            f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_OFFLINE.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        with subprocess.Popen([program, *options], stderr=subprocess.PIPE, text=True) as process:
            try:
                address = next(line for line in process.stderr if "ws://" in line).split()[-1]
                threading.Thread(target=process.stderr.read, daemon=True).start()
                options = {"proxy": None, "max_size": None, "open_timeout": PATIENCE}
                with connect(f"{address}/session", ping_interval=None, **options) as channel:
                    yield cls(channel)
            finally:
                process.terminate()

    def call(self, method, **params):
        number = next(self.numbers)
        self.channel.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.channel.recv(PATIENCE + 5))).get("id") != number:
            if message["params"]["type"] == "javascript":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.tab, wait="complete")

    def set_viewport_size(self, size):
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def evaluate(self, function, argument=None):
        script = (
            f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        )
        target = {"context": self.tab}
        reply = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def click(self, x, y, pointer="mouse"):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.call("input.performActions", context=self.tab, actions=[source | {"actions": steps}])

    def tap(self, x, y):
        self.click(x, y, "touch")


WAIT = """async ([selector, seconds]) => {
    for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
        await new Promise((resolve) => setTimeout(resolve, 15));
        if (document.querySelector(selector)) return;
    }
    throw new Error(`${selector} did not appear in: ${document.body.innerText}`);
}"""
LOCATE = """([selector, name]) => {
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const named = (each) => !name || [each.textContent, each.ariaLabel].includes(name);
    const all = [...scope.querySelectorAll(selector)];
    const found = all.find((each) => named(each) && each.checkVisibility() && !each.disabled);
    if (!found) throw new Error(`no ${name || selector} in: ${scope.innerText}`);
    found.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# The page's own guard goes by the time between two clicks, which a busy machine stretches.
TWO_CLICKS_AT_ONCE = """() => {
    let first;
    const stamp = (event) => {
        if (first) removeEventListener("click", stamp, true);
        Object.defineProperty(event, "timeStamp", { value: (first ??= event.timeStamp) });
    };
    addEventListener("click", stamp, true);
}"""


class Player:
    """Uses the page as a person would, by mouse or by finger, and waits after each action."""

    def __init__(self, page, *, finger=False):
        self.page, self.last = page, (0, 0, 0)
        self.strike = page.touchscreen.tap if finger else page.mouse.click
        self.wait()

    def wait(self, selector=IDLE):
        self.page.evaluate(WAIT, [selector, PATIENCE])

    def place(self, selector, name=""):
        return self.page.evaluate(LOCATE, [selector, name])

    def use(self, selector, name="", *, twice=False):
        """Click an element. The second click of a double one comes once the page has answered."""
        (x, y), (last_x, last_y, then) = self.place(selector, name), self.last
        if math.hypot(x - last_x, y - last_y) < 35:
            time.sleep(max(0, then + DOUBLE_CLICK - time.monotonic()))
        if twice:
            self.page.evaluate(TWO_CLICKS_AT_ONCE)
        for _ in range(1 + twice):
            self.strike(x, y)
            self.last = (x, y, time.monotonic())
            self.wait()

    def press(self, *names, twice=False):
        for name in names:
            self.use("button", name, twice=twice)

    def click(self, *cells, twice=False):
        for cell in cells:
            self.use(f'[data-cell="{cell}"]', twice=twice)

    def reload(self):
        self.page.reload()
        self.wait()

    def each(self, selector, value="textContent"):
        script = f"(selector) => [...document.querySelectorAll(selector)].map((e) => e.{value})"
        return self.page.evaluate(script, selector)

    def text(self, part):
        return self.each(f".br-{part}", "innerText")[0]

    def in_sight(self, part):
        [bottom] = self.each(f".br-{part}", "getBoundingClientRect().bottom")
        return 0 < bottom <= self.page.evaluate("() => innerHeight")

    def marked(self, mark="next"):
        return self.each(f"[data-cell].br-{mark}", "dataset.cell")

    def can(self, name):
        return name in self.each("button:enabled")

    def play_to_the_end(self):
        rng = random.Random(0)
        while not self.can("Rematch"):
            if self.each(".br-question:not([hidden])"):
                self.use(".br-question button")
            elif cells := self.marked():
                self.click(rng.choice(cells))
            else:
                self.use(".br-moves button")

    # The rest needs Playwright.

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

    def save(self):
        with self.page.expect_download() as download:
            self.press("Save")
        return Record.loads(Path(download.value.path()).read_bytes())
