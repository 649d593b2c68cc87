"""The requests of the front end, answered alike on a server, in a browser and in a notebook."""

import itertools
import json
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from boardrules.core._checks import check_choice, check_time_limit, check_type, check_whole
from boardrules.core._errors import BoardRulesError, IllegalMove
from boardrules.records import RecordError
from boardrules.records._forms import Forms
from boardrules.ui._levels import LEVELS
from boardrules.ui._menu import Refused, Request, get, open_record, preview, read_file
from boardrules.ui._screen import CHANGES, QUESTIONS, Screen
from boardrules.ui._snapshot import violation_json
from boardrules.ui._table import Table

FRONT_END: Final = Path(__file__).with_name("static")
"""The folder of the front end. Its `index.html` posts its requests to `api`, beside itself."""

_ACTIONS = ("games", "read", "check", "new", *QUESTIONS, *CHANGES)


class App:
    """The tables behind the front end. Any host hands it requests, from any thread.

    One request makes at most one move of a bot. Whoever has a table's id may play for each person
    at it, as at one screen, and never sees what only a bot may know.

    Args:
        games: The rules classes on offer, or a mapping from names to them. By default `games()`.
        house_rules: Classes of house rules to offer beside the ready-made ones.
        max_tables: How many tables to keep. A new one replaces the one that was used longest ago.
        max_memory: About the most bytes for all the tables, which make room in the same way.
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
        max_memory: int = 200_000_000,
        max_moves: int = 20_000,
        max_size: int = 2_000_000,
        time_limit: float | None = 10,
    ) -> None:
        self._max_tables = check_whole("max_tables", max_tables, 1)
        self._max_memory = check_whole("max_memory", max_memory, 1)
        self._max_moves = check_whole("max_moves", max_moves, 1)
        self.max_size = check_whole("max_size", max_size, 1)
        self._seconds = check_time_limit(time_limit)
        self._forms = Forms(games, house_rules, max_moves=max_moves, time_limit=time_limit)
        self._screens: OrderedDict[str, Screen] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, table: Table) -> str:
        """Keep a table that you have made, and return its id, which cannot be guessed.

        Raises:
            BoardRulesError: If it alone takes more than `max_memory`.
        """
        heading = self._forms.heading(check_type("table", table, Table, "a Table").record.rules)
        screen = Screen(table, heading, max_moves=self._max_moves, label_time=self._seconds / 10)
        if screen.size > self._max_memory:
            raise Refused(413, f"the games here may take {self._max_memory:,} bytes of memory")
        key = secrets.token_urlsafe(16)
        with self._lock:
            self._screens[key] = screen
        self._make_room()
        return key

    def table(self, key: str) -> Table:
        """Return the table of an id as it stands, or raise `BoardRulesError`."""
        return self._find(key).table

    def handle(self, request: Mapping[str, Any] | str | bytes) -> tuple[int, dict[str, Any]]:
        """Answer a request, which is a JSON object or its text, with an HTTP status and a body.

        A bad request gets a status from 400 to 499, and a body whose `error` says why. Every body
        can be written as strict JSON in UTF-8.
        """
        try:
            status, body = 200, self._answer(self._parsed(request))
        except IllegalMove as error:
            status, body = 409, {"error": str(error), "violation": violation_json(error.violation)}
        except RecordError as error:
            place = {"field": error.path, "reason": error.reason, "expected": error.expected}
            status, body = 400, {"error": str(error), **place}
        except Refused as error:
            status, body = error.status, {"error": str(error), **error.flags}
        except BoardRulesError as error:
            status, body = 400, {"error": str(error)}
        # A message may quote half of a surrogate pair, which no encoding can hold.
        return status, json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace"))

    def _parsed(self, request: object) -> Request:
        if isinstance(request, str | bytes):
            if len(request) > self.max_size:
                raise Refused(413, f"a request holds at most {self.max_size:,} bytes")
            request = Forms.parse(request)
        if not isinstance(request, Mapping):
            raise BoardRulesError("a request is a JSON object")
        return request

    def _answer(self, request: Request) -> dict[str, Any]:
        action = check_choice("do", request.get("do"), _ACTIONS)
        if action == "games":
            return self._forms.listing() | {"levels": list(LEVELS)}
        if action == "read":
            return read_file(self._forms, request)
        if action == "check":
            return preview(self._forms, request)
        if action == "new":
            action, request = "show", {**request, "table": self._new(request)}
        key = get(request, "table", str, "a table's id")
        screen = self._find(key)
        with screen.lock:
            reply = screen.answer(action, request)
        self._make_room()
        return reply | {"table": key}

    def _new(self, request: Request) -> str:
        levels = get(request, "seats", list, "a list with null or a level for each player")
        seats = [check_choice("each seat", level, (None, *LEVELS)) for level in levels]
        bots = [None if level is None else LEVELS[level] for level in seats]
        deadline = time.monotonic() + self._seconds
        record, undo = open_record(self._forms, request), request.get("undo", True)
        table = Table(record, bots, seed=secrets.randbits(128), undo=undo, autoplay=False)
        viewers: list[Any] = table._people or [None]
        for play, viewer in itertools.product(table._plays[:-1], viewers):
            play.told(viewer)  # A long record's log is the costly part, so it is made on the clock.
            if time.monotonic() > deadline:
                raise BoardRulesError(f"loading took over the time limit of {self._seconds} s")
        return self.add(table)

    def _find(self, key: str) -> Screen:
        with self._lock:
            if key not in self._screens:
                cause = "the server has been restarted, or has dropped it for newer ones"
                raise Refused(404, f"there is no such table: {cause}", gone=True)
            self._screens.move_to_end(key)
            return self._screens[key]

    def _make_room(self) -> None:
        with self._lock:
            size = sum(screen.size for screen in self._screens.values())
            while len(self._screens) > (1 if size > self._max_memory else self._max_tables):
                size -= self._screens.popitem(last=False)[1].size
