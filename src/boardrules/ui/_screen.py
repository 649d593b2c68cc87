"""A table as one screen sees it, with one person at it or several."""

from __future__ import annotations

import threading
from typing import Any

from boardrules.ui._levels import LEVELS
from boardrules.ui._table import Table


class Screen:
    """A table that an `App` keeps.

    Attributes:
        table: The game as it stands.
        heading: The game's `title`, and what is said `about` it.
        lock: Held while a request reads or changes the table.
        secrets_given: Whether a record with secrets has been handed out, which ends undo.
    """

    def __init__(self, table: Table, heading: dict[str, str], label_time: float) -> None:
        self.table, self.heading, self._label_time = table, heading, label_time
        self.lock = threading.Lock()
        self.secrets_given = False

    @property
    def people(self) -> list[int]:
        """The seats of the people."""
        return [seat for seat, bot in enumerate(self.table.seats) if bot is None]

    @property
    def levels(self) -> list[str | None]:
        """For each seat, `None` for a person, or its bot's level, or `""` for another bot."""
        return [
            None if bot is None else next((name for name in LEVELS if LEVELS[name] == bot), "")
            for bot in self.table.seats
        ]

    @property
    def last_person(self) -> int | None:
        """The person who moved last, if any has."""
        people, plays = self.people, reversed(self.table._plays)
        return next((play.player for play in plays if play.player in people), None)

    @property
    def can_save(self) -> bool:
        """Whether the record may be handed out."""
        return self.table.to_move is None or not self.table.has_secrets

    def show(self, seat: int | None, **options: Any) -> dict[str, Any]:
        """Describe the table to the person who has the screen, with the options of a snapshot."""
        table, (viewer, handover) = self.table, self._viewer(seat)
        undoable = table._undo and not self.secrets_given
        return self.heading | {
            "seats": self.levels,
            "viewer": viewer,
            "handover": handover,
            "waiting": table.to_move is not None and table.to_move not in self.people,
            "can_undo": undoable and self.last_person is not None,
            "can_save": self.can_save,
            "snapshot": table._snapshot(viewer, label_time=self._label_time, **options),
        }

    def _viewer(self, seat: int | None) -> tuple[int | None, int | None]:
        """Return whose snapshot to show, and who must first take the screen, if anyone."""
        people, mover = self.people, self.table.to_move
        if mover is None or not self._people_know_different_things():
            known = (mover, seat, *people)
            return next((each for each in known if each in people), None), None
        if mover in people:
            return (mover, None) if seat == mover else (None, mover)
        return seat, None

    def _people_know_different_things(self) -> bool:
        first, *others = self.people or [0]
        plays = self.table._plays
        return any(
            play.has_secrets and play.known(first) != play.known(other)
            for other in others
            for play in plays
        )
