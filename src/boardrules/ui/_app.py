"""The requests of the front end, answered alike on a server, in a browser and in a notebook."""

from __future__ import annotations

import itertools
import math
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from boardrules.core._checks import check_choice, check_time_limit, check_type, check_whole
from boardrules.core._errors import BoardRulesError, IllegalMove, brief
from boardrules.records._forms import Forms
from boardrules.ui._levels import LEVELS
from boardrules.ui._menu import PERSON, Menu, Request, get
from boardrules.ui._screen import Screen
from boardrules.ui._snapshot import violation_json
from boardrules.ui._table import Table

FRONT_END: Final = Path(__file__).with_name("static")
"""The folder of the front end. Its `index.html` posts its requests to `api`, beside itself."""

_ACTIONS = ("show", "play", "advance", "undo", "resign", "hint", "save")


class _Refused(BoardRulesError):
    """A request that has a status of its own."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class App:
    """The tables behind the front end. Any host hands it requests, from any thread.

    One request makes at most one move of a bot. Whoever has a table's id may play for each person
    at it, as at one screen, and never sees what only a bot may know.

    Args:
        games: The rules classes on offer, or a mapping from names to them. By default `games()`.
        house_rules: Classes of house rules to offer beside the ready-made ones.
        max_tables: How many tables to keep. A new one replaces the one that was used longest ago.
        max_moves: The most moves, chance's too, in a game or in a record that is opened.
        max_size: The most bytes in a request.
        time_limit: The most seconds for reading options, or for opening a record and telling it.
            A tenth of it goes to the labels of a snapshot's moves; the rest keep their notation.

    Attributes:
        max_size: As given. A server should stop reading a request that is longer.

    Examples:
        >>> app = App()
        >>> status, reply = app.handle({"do": "new", "game": "tortuga", "seats": [None, "easy"]})
        >>> move = {"do": "play", "table": reply["table"], "seat": 0, "move": "d2-d1"}
        >>> status, reply = app.handle(move)
        >>> status, reply["error"]
        (409, 'a turtle only goes forward (rule tortuga.4)')
    """

    def __init__(
        self,
        games: Iterable[type] | Mapping[str, type] | None = None,
        *,
        house_rules: Iterable[type] | Mapping[str, type] | None = None,
        max_tables: int = 100,
        max_moves: int = 20_000,
        max_size: int = 2_000_000,
        time_limit: float | None = 10,
    ) -> None:
        self._max_tables = check_whole("max_tables", max_tables, 1)
        self._max_moves = check_whole("max_moves", max_moves, 1)
        self.max_size = check_whole("max_size", max_size, 1)
        check_time_limit(time_limit)
        self._time_limit = time_limit
        self._menu = Menu(Forms(games, house_rules, max_moves=max_moves, time_limit=time_limit))
        self._screens: OrderedDict[str, Screen] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, table: Table) -> str:
        """Keep a table that you have made, and return its id, which cannot be guessed."""
        rules = check_type("table", table, Table, "a Table").record.rules
        screen = Screen(table, self._menu.forms.heading(rules), (self._time_limit or math.inf) / 10)
        key = secrets.token_urlsafe(16)
        with self._lock:
            self._screens[key] = screen
            while len(self._screens) > self._max_tables:
                self._screens.popitem(last=False)
        return key

    def table(self, key: str) -> Table:
        """Return the table of an id as it stands, or raise `BoardRulesError`."""
        return self._screen(key).table

    def handle(self, request: Mapping[str, Any] | str | bytes) -> tuple[int, dict[str, Any]]:
        """Answer a request, which is a JSON object or its text, with an HTTP status and a body.

        A bad request gets a status from 400 to 499, and a body whose `error` says why.
        """
        try:
            if isinstance(request, str | bytes):
                if len(request) > self.max_size:
                    raise _Refused(413, f"a request holds at most {self.max_size:,} bytes")
                request = Forms.parse(request)
            if not isinstance(request, Mapping):
                raise BoardRulesError("a request is a JSON object")
            return 200, self._answer(request)
        except IllegalMove as error:
            return 409, {"error": _text(error), "violation": violation_json(error.violation)}
        except BoardRulesError as error:
            return getattr(error, "status", 400), {"error": _text(error)}

    def _answer(self, request: Request) -> dict[str, Any]:
        action = check_choice("do", request.get("do"), ("games", "read", "check", "new", *_ACTIONS))
        if action == "games":
            return self._menu.listing()
        if action == "read":
            return self._menu.read_file(request)
        if action == "check":
            return self._menu.preview(request)
        key = self._new(request) if action == "new" else get(request, "table", str, "a table's id")
        screen = self._screen(key)
        with screen.lock:
            return self._act(screen, action, request) | {"table": key}

    def _act(self, screen: Screen, action: str, request: Request) -> dict[str, Any]:
        seat: Any = request.get("seat")
        if seat is not None and check_whole("seat", seat) not in screen.people:
            raise _Refused(403, f"no person sits in seat {brief(seat)}")
        table = screen.table
        flipped = check_choice("flipped", request.get("flipped", False), (True, False))
        if action == "show":
            begun, step = request.get("begun", ()), request.get("step")
            return screen.show(seat, begun=begun, step=step, flipped=flipped)
        if action == "hint":
            return {"move": table.hint(seat)}
        if action == "save":
            return self._save(screen)
        if action in ("play", "advance") and table._length >= self._max_moves:
            raise _Refused(409, f"a game here has at most {self._max_moves:,} moves")
        if action == "play":
            screen.table = table.play(seat, get(request, "move", str, "a move's notation"))
        elif action == "advance":
            screen.table = table.advance()
        elif action == "resign":
            screen.table = table.resign(seat)
        elif action == "undo":
            if screen.secrets_given:
                raise _Refused(409, "the record has shown the secrets, so the game stays over")
            if screen.last_person is None:
                raise _Refused(409, "there is no move to take back")
            screen.table = table.undo(screen.last_person)
        return screen.show(seat, flipped=flipped)

    def _screen(self, key: str) -> Screen:
        with self._lock:
            if key not in self._screens:
                raise _Refused(404, "there is no such table; a newer one may have replaced it")
            self._screens.move_to_end(key)
            return self._screens[key]

    def _new(self, request: Request) -> str:
        levels = get(request, "seats", list, "a list with null or a level for each player")
        seats = [check_choice("each seat", level, (None, *LEVELS)) for level in levels]
        bots = [None if level is None else LEVELS[level] for level in seats]
        deadline = time.monotonic() + (self._time_limit or math.inf)
        table = Table(self._menu.record(request), bots, seed=secrets.randbits(128), autoplay=False)
        people: list[int | None] = [seat for seat, bot in enumerate(bots) if bot is None]
        for play, viewer in itertools.product(table._plays[:-1], people or [None]):
            play.told(viewer)  # A long record's log is the costly part, so it is made on the clock.
            if time.monotonic() > deadline:
                raise BoardRulesError(f"loading took longer than {self._time_limit} s")
        return self.add(table)

    def _save(self, screen: Screen) -> dict[str, Any]:
        if not screen.can_save:
            raise _Refused(403, "this game has secrets, so it can be saved only at its end")
        record = screen.table.record
        seats = " ".join(PERSON if level is None else level or "normal" for level in screen.levels)
        text = record.with_tags({**record.tags, "seats": seats}).dumps()
        screen.secrets_given = screen.table.has_secrets
        return {"name": f"{screen.heading['title'].lower().replace(' ', '-')}.json", "record": text}


def _text(error: Exception) -> str:
    return str(error).encode(errors="backslashreplace").decode()
