"""A variant with its encoding: what all the games of one environment share."""

from __future__ import annotations

from collections.abc import Mapping, Set
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardrules.adapters._rewards import Rewards
from boardrules.core._checks import check_type
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.core._protocol import Rules, State
from boardrules.protocols import Encodable, Encoding, Plane
from boardrules.records import Record
from boardrules.records._rules import game_class
from boardrules.topology import CellSet, Graph


class Codec:
    """Checks a game's encoding, and lays its planes out as an array.

    The array is indexed by plane, row and column, counted from the grid's lowest coordinates: `y`
    and `x`, or `r` and `q`. A graph is one row, with its points in order.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self.start: State[Any] = Record(rules).final
        self.rules = rules
        self.encoding = _encoding_of(rules)
        self.rewards = Rewards(rules)
        self.chance_numbers = {move: n for n, move in enumerate(self.encoding.chance_moves)}
        #: Whether the game can have secrets: only one that writes its own `view` can.
        self.has_secrets = type(self.start).view is not State.view

        grid = self.encoding.grid
        flat = isinstance(grid, Graph)
        pairs = {cell: (at, 0) if flat else cell._pair for at, cell in enumerate(grid or ())}
        columns, rows = zip(*(pairs.values() or [(0, 0)]), strict=True)
        left, bottom = min(columns), min(rows)
        width, height = max(columns) - left + 1, max(rows) - bottom + 1
        self._places = {cell: (b - bottom) * width + a - left for cell, (a, b) in pairs.items()}
        #: The place of each cell in a flat plane, and of its bit in a `CellSet`.
        self._board = np.array(list(self._places.values()) or [0])
        self._bits = np.array([] if grid is None else [grid._index(cell) for cell in grid], int)

        self._own_planes = tuple(self._planes(self.start.view(0), 0, ()))
        seats = (f"seat {seat}" for seat in range(rules.players))
        self.plane_names = (*self._own_planes, "board", "to move", *seats)
        for name in self.plane_names[len(self._own_planes) :]:
            if name in self._own_planes:
                raise BoardRulesError(f"the adapters add a plane named {name!r}: rename the game's")
        self.shape = len(self.plane_names), height, width

    def observe(
        self, state: State[Any], player: int, begun: tuple[int, ...]
    ) -> NDArray[np.float32]:
        """Return a new array of the planes of a player's view, and then those of every game."""
        planes = self._planes(state.view(player), player, begun)
        if odd := planes.keys() ^ self._own_planes:
            raise BoardRulesError(
                f"a game's planes must always have the same names, but {brief(min(odd))} is there "
                "only at times"
            )
        seats = (seat == player for seat in range(self.rules.players))
        layers = [*map(planes.__getitem__, self._own_planes), 1, state.to_move == player, *seats]
        array = np.zeros((len(layers), self.shape[1] * self.shape[2]), np.float32)
        for name, plane, row in zip(self.plane_names, layers, array, strict=True):
            self._fill(row, name, plane)
        if not (array.min() >= 0 and array.max() <= 1):
            layer, place = np.argwhere(~((array >= 0) & (array <= 1)))[0]
            field = f"the plane {self.plane_names[layer]!r}"
            raise FieldError(field, "from 0 to 1 everywhere", float(array[layer, place]))
        return array.reshape(self.shape)

    def _planes(self, view: State[Any], player: int, begun: tuple[int, ...]) -> Mapping[str, Plane]:
        planes = self.encoding.planes(view, player, begun)
        if not isinstance(planes, Mapping):
            raise FieldError("a game's planes", "a mapping from names to planes", planes)
        return planes

    def _fill(self, row: NDArray[np.float32], name: str, plane: Plane) -> None:
        if type(plane) is CellSet and plane.grid is self.encoding.grid:  # Read all bits at once.
            data = plane._bits.to_bytes(self._bits[-1] // 8 + 1, "little")
            bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
            row[self._board] = bits[self._bits]
            return
        if isinstance(plane, int | float | Real):
            if plane:
                row[self._board] = float(plane)
            return
        if not isinstance(plane, Set | Mapping):
            expected = "a number, a set of cells or a mapping from cells to numbers"
            raise FieldError(f"the plane {name!r}", expected, plane)
        try:
            places = [self._places[cell] for cell in plane]
        except KeyError as error:
            expected = "on cells of the encoding's grid"
            raise FieldError(f"the plane {name!r}", expected, error.args[0]) from None
        if places:
            row[places] = list(plane.values()) if isinstance(plane, Mapping) else 1

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Codec, (self.rules,)


def _encoding_of(rules: object) -> Encoding[Any, Any]:
    if not isinstance(rules, Encodable):
        raise BoardRulesError(
            f"{game_class(rules).__qualname__} does not describe its actions and observations. "
            "Give it a method `encoding(self)` that returns `boardrules.protocols.Placements(grid, "
            "planes)` if every move is a cell, `Choices(moves, planes)` if all moves can be "
            "listed, and otherwise your own subclass of `boardrules.protocols.Encoding`"
        )
    field, expected = "the result of encoding()", "a boardrules.protocols.Encoding"
    return check_type(field, rules.encoding(), Encoding, expected)  # type: ignore[type-abstract]
