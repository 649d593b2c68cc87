"""A table as one screen sees it, with one person at it or several, and the requests about it."""

import gc
import sys
import threading
from types import FunctionType, ModuleType
from typing import Any

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import brief
from boardrules.protocols import ExplainsRules
from boardrules.ui._levels import LEVELS
from boardrules.ui._menu import PERSON, Refused, Request, get
from boardrules.ui._snapshot import Sight
from boardrules.ui._table import Table

CHANGES = ("play", "advance", "undo", "cancel", "resign", "rematch")
QUESTIONS = ("show", "hint", "rule", "save")


class Screen:
    """A table that an `App` keeps.

    Attributes:
        table: The game as it stands.
        size: The bytes that the game took when it was last measured.
        lock: Held while a request reads or changes the table.
    """

    def __init__(
        self, table: Table, heading: dict[str, str], *, max_moves: int, label_time: float
    ) -> None:
        self.table, self._heading = table, heading
        self._max_moves, self._label_time = max_moves, label_time
        self.lock = threading.Lock()
        self._names = _names(self._levels)
        self._version = self._undone = 0
        self._secrets_given = False  # A record with secrets has been handed out, which ends undo.
        self.size = self._measure_at = 0
        self._measure()

    def answer(self, action: str, request: Request) -> dict[str, Any]:
        """Do one of `CHANGES` or answer one of `QUESTIONS`."""
        seat: Any = request.get("seat")
        if seat is not None and check_whole("seat", seat) not in self.table._people:
            raise Refused(403, f"no person sits in seat {brief(seat)}")
        flipped = check_choice("flipped", request.get("flipped", False), (True, False))
        if action == "show":
            return self._show(seat, flipped, request.get("begun", ()), request.get("step"))
        if action == "hint":
            return {"move": self.table.hint(seat)}
        if action == "rule":
            rules, rule = self.table.record.rules, get(request, "rule", str, "a rule's number")
            return {"text": rules.rule_text(rule) if isinstance(rules, ExplainsRules) else None}
        if action == "save":
            return self._save()
        if request.get("version", self._version) != self._version:
            raise Refused(409, "the game has moved on in another window", stale=True)
        changed = self._changed(action, seat, request)
        self._version += changed is not self.table
        self.table = changed
        self._measure()
        return self._show(None if action == "rematch" else seat, flipped)

    def _changed(self, action: str, seat: int, request: Request) -> Table:
        table = self.table
        if action in ("play", "advance") and table._length >= self._max_moves:
            raise Refused(409, f"a game here has at most {self._max_moves:,} moves")
        if action == "play":
            return table.play(seat, get(request, "move", str, "a move's notation"))
        if action == "advance":
            return table.advance()
        if action == "resign":
            return table.resign(seat)
        if action == "rematch":
            return self._rematch()
        if action == "cancel":
            if not table._is_amid_turn:
                raise Refused(409, "no turn has been begun")
            return table._before(len(table._plays) - 1)
        if self._secrets_given:
            raise Refused(409, "the record has shown the secrets, so the game stays over")
        if self._last_person is None:
            raise Refused(409, "there is no move to take back")
        earlier = table.undo(self._last_person)
        self._undone += 1
        return earlier

    def _rematch(self) -> Table:
        """Begin again by the same rules, with other luck and with everyone moved up a seat."""
        if self.table.to_move is not None:
            raise Refused(409, "the game is not over")
        old, seats = self.table, (*self.table.seats[1:], self.table.seats[0])
        rules, seed = old.record.rules, old._seed + 1
        table = Table(rules, seats, seed=seed, undo=old._undo, autoplay=old._autoplay)
        self._names = [*self._names[1:], self._names[0]]
        self._undone, self._secrets_given = 0, False
        return table

    def _measure(self) -> None:
        """Measure the game each time that it has grown by a quarter, which takes linear time."""
        if self.table._length >= self._measure_at:
            self.size = _size_of(self.table.record, self.table._plays)
            self._measure_at = self.table._length * 5 // 4 + 10

    def _save(self) -> dict[str, Any]:
        if not self._can_save:
            raise Refused(403, "this game has secrets, so it can be saved only at its end")
        record = self.table.record
        seats = " ".join(PERSON if level is None else level or "normal" for level in self._levels)
        text = record.with_tags({**record.tags, "seats": seats}).dumps()
        self._secrets_given = self.table.has_secrets
        return {"name": f"{self._heading['title'].lower().replace(' ', '-')}.json", "record": text}

    def _show(
        self, seat: int | None, flipped: bool, begun: Any = (), step: Any = None
    ) -> dict[str, Any]:
        """Describe the table to the person who has the screen."""
        table, (viewer, handover) = self.table, self._viewer(seat)
        you = table._people[0] if len(table._people) == 1 else None
        sight = Sight(table._plays, viewer, step, begun)
        picture = sight.svg(flipped=flipped, bottom=you, titled=False)
        rights = table._can_undo(viewer), table._can_resign(viewer)
        undoer = None if self._secrets_given else self._last_person
        return self._heading | {
            "version": self._version,
            "seats": self._levels,
            "names": self._names,
            "viewer": viewer,
            "handover": handover,
            "waiting": table.to_move is not None and table.to_move not in table._people,
            "over": table.to_move is None,
            "has_secrets": table.has_secrets,
            "undo": table._undo,
            "undone": self._undone,
            "can_undo": table._can_undo(undoer),
            "can_cancel": table._is_amid_turn and viewer == table.to_move,
            "can_save": self._can_save,
            "headline": sight.headline(self._names, you),
            "standing": _standing(sight.wins, self._names),
            "log_steps": [step for step, _ in sight.log],
            "cards": sight.cards(),
            "leaves": sight.leaves(),
            "snapshot": sight.snapshot(picture, *rights, self._label_time),
        }

    @property
    def _levels(self) -> list[str | None]:
        """For each seat, `None` for a person, or its bot's level, or `""` for another bot."""
        return [
            None if bot is None else next((name for name in LEVELS if LEVELS[name] == bot), "")
            for bot in self.table.seats
        ]

    @property
    def _last_person(self) -> int | None:
        people, plays = self.table._people, reversed(self.table._plays)
        return next((play.player for play in plays if play.player in people), None)

    @property
    def _can_save(self) -> bool:
        return self.table.to_move is None or not self.table.has_secrets

    def _viewer(self, seat: int | None) -> tuple[int | None, int | None]:
        """Return whose snapshot to show, and who must first take the screen, if anyone."""
        people, mover = self.table._people, self.table.to_move
        if mover is None or not self._people_know_different_things():
            known = (mover, seat, *people)
            return next((each for each in known if each in people), None), None
        if mover in people:
            return (mover, None) if seat == mover else (None, mover)
        return seat, None

    def _people_know_different_things(self) -> bool:
        first, *others = self.table._people or [0]
        return any(
            play.has_secrets and play.known(first) != play.known(other)
            for other in others
            for play in self.table._plays
        )


def _size_of(*roots: object) -> int:
    """Add up the bytes of all the data that can be reached from some values."""
    size, seen, pending = 0, set(), list(roots)
    while pending:
        value = pending.pop()
        if id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen.add(id(value))
            size += sys.getsizeof(value)
            pending += gc.get_referents(value)
    return size


def _names(levels: list[str | None]) -> list[str]:
    """Name who sits in each seat. A name in the game, such as Black, may pass from seat to seat."""
    kinds = ["Person" if level is None else f"{level} bot".strip().capitalize() for level in levels]
    return [
        f"{kind} {kinds[: seat + 1].count(kind)}"
        if kinds.count(kind) > 1
        else {"Person": "You"}.get(kind, kind)
        for seat, kind in enumerate(kinds)
    ]


def _standing(wins: list[int] | None, names: list[str]) -> str:
    """Tell the games that each has won in a match."""
    if wins and len(wins) == 2:
        first, second = (1, 0) if names[1] == "You" else (0, 1)
        return f"{names[first]} {wins[first]}\N{EN DASH}{wins[second]} {names[second]}"
    return ", ".join(f"{name} {won}" for name, won in zip(names, wins or (), strict=False))
