"""Values that belong to one game: its states, and sets of its cells."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, get_origin

from boardrules.authoring import CellList
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_player
from boardrules.core._errors import PositionError
from boardrules.core._protocol import Rules
from boardrules.records._converter import TAG, Converter, untagged
from boardrules.records._errors import at
from boardrules.records._fields import container, fields, has_fields
from boardrules.records._json import RecordError
from boardrules.records._limits import NO_LIMITS, Limits
from boardrules.records._scalars import read_choice, read_text, wrong_value
from boardrules.topology import Board, CellSet

_MISSING = object()


class GameConverter(Converter):
    """A converter for a starting position and for house rules, once the game's rules are known.

    A state is written as position text. In a game that has none, it is written as those of its
    fields that differ from the usual start's. A set of the game's cells is written as their names.
    """

    def __init__(self, rules: Rules[Any], limits: Limits = NO_LIMITS) -> None:
        super().__init__(limits)
        self._rules: Any = rules

    def write(self, value: Any, kind: Any = Any) -> object:
        """Write a state, a set of cells, or any value that a `Converter` takes."""
        if _is_state(type(value)):
            return self._write_state(value)
        if type(value) in (CellSet, CellList):
            if value._grid == self._grid:
                return " ".join(map(self._grid.name, value))
        elif (
            container(kind)
            and isinstance(value, Collection)
            and not isinstance(value, str | Mapping)
        ):
            return self.write_items(value, kind)
        return super().write(value, kind)

    def read(self, data: object, kind: Any) -> Any:
        """Read what `write` writes."""
        origin = get_origin(kind) or kind
        if _is_state(origin):
            self.limits.check_time()
            return self._read_state(data)
        if origin in (CellSet, CellList) and isinstance(data, str) and self._grid is not None:
            cells = self._grid.cell_set(data)
            return cells if origin is CellSet else CellList(cells)
        return super().read(data, kind)

    def _write_state(self, state: Any) -> object:
        if self._has_text(state):
            return state.format_position()
        kind = type(state)
        if not has_fields(kind):
            raise RecordError(
                f"a record cannot hold a {kind.__name__}: make it an attrs class or a dataclass, "
                "or give it format_position() and its rules parse_position(text)"
            )
        usual = self._usual_fields(kind)
        changed = (
            f
            for f in fields(kind)
            if getattr(state, f.attribute) != usual.get(f.argument, _MISSING)
        )
        tag = {} if kind is type(self._start) else {TAG: kind.__name__}
        return tag | self.write_fields(state, changed)

    def _read_state(self, data: object) -> Any:
        parses = hasattr(self._rules, "parse_position")
        if isinstance(data, str) and parses:
            return self._rules.parse_position(read_text(data))
        if not isinstance(data, dict):
            raise wrong_value("position text" if parses else "an object", data)
        kind = type(self._start)
        if TAG in data:
            with at(TAG):
                kind = read_choice(data[TAG], _phases(kind))
        if parses and any(f.attribute.startswith("_") and f.argument in data for f in fields(kind)):
            raise wrong_value("position text", data)  # Private fields could hold anything.
        state = self.read_fields(untagged(data), kind, **self._usual_fields(kind))
        if state.rules != self._rules:
            raise PositionError("the position has other rules than the record")
        if self._has_text(state):  # The file is older than the game's text, which checks it.
            return self._rules.parse_position(state.format_position())
        if (state.to_move is None) != (state.outcome is not None):
            raise PositionError("a position must have either someone to move or an outcome")
        if state.to_move not in (None, CHANCE):
            check_player(state.to_move, self._rules.players)
        return state

    def _has_text(self, state: object) -> bool:
        return hasattr(state, "format_position") and hasattr(self._rules, "parse_position")

    def _usual_fields(self, kind: type) -> dict[str, object]:
        found = {f.argument: getattr(self._start, f.attribute, _MISSING) for f in fields(kind)}
        return {name: value for name, value in found.items() if value is not _MISSING}

    @cached_property
    def _start(self) -> Any:
        return self._rules.start()

    @cached_property
    def _grid(self) -> Any:
        """The game's board: its states' `grid`, or that of the first set of cells in a field."""
        start = self._start
        if isinstance(grid := getattr(start, "grid", None), Board):
            return grid
        values = self._usual_fields(type(start)).values() if has_fields(type(start)) else ()
        items = (item for value in values for item in (value if type(value) is tuple else [value]))
        return next((item.grid for item in items if isinstance(item, CellSet)), None)


def _phases(start: type) -> Iterator[tuple[str, type]]:
    """A game may have a class for each phase. Yield those beside the first, but no other game's."""
    package = start.__module__.partition(".")[0]
    for name, kind in vars(sys.modules[start.__module__]).items():
        if _is_state(kind) and has_fields(kind) and kind.__module__.partition(".")[0] == package:
            yield name, kind


def _is_state(kind: object) -> bool:
    return isinstance(kind, type) and hasattr(kind, "legal_moves") and hasattr(kind, "after")
