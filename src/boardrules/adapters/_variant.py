"""A variant with its encoding: what all the games of one environment share."""

import warnings
from collections.abc import Mapping, Set
from fractions import Fraction
from numbers import Real
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boardrules.core._checks import check_type
from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.core._games import can_have_secrets, check_rules
from boardrules.core._outcome import Outcome, payoff_scale
from boardrules.core._protocol import State
from boardrules.protocols import Encodable, Encoding, Plane
from boardrules.records._names import Catalog
from boardrules.topology import CellSet, Hex, Square, bits

Planes: TypeAlias = NDArray[np.float32]


class Variant:
    """Checks a game's encoding, lays its planes out as an array, and gives its rewards.

    The array is indexed by plane, row and column, counted from the grid's lowest coordinates: `y`
    and `x`, or `r` and `q`. A graph is one row, with its points in order.

    Attributes:
        name: What a record calls the game.
        scale: The least and the most reward, and their sum if that is fixed.
    """

    def __init__(self, rules: Any) -> None:
        self.rules = check_rules("rules", rules)
        self.start: State[Any] = rules.start()
        self.name, game = next(iter(Catalog.of(rules).games.items()))
        self.encoding = _encoding_of(rules, game)
        self.chance_numbers = {move: n for n, move in enumerate(self.encoding.chance_moves)}
        self.has_secrets = can_have_secrets(self.start)
        self.scale = payoff_scale(rules)
        if not self.scale.declared and rules.players > 1:
            self.scale = self.scale._replace(least=self._rescaled(0), total=0)

        grid = self.encoding.grid
        pairs = {cell: _coordinates(cell, at) for at, cell in enumerate(grid or ())}
        columns, rows = zip(*(pairs.values() or [(0, 0)]), strict=True)
        left, bottom = min(columns), min(rows)
        width, height = max(columns) - left + 1, max(rows) - bottom + 1
        self._places = {cell: (b - bottom) * width + a - left for cell, (a, b) in pairs.items()}
        #: The place of each cell in a flat plane, and of its bit in a `CellSet`.
        self._board = np.array(list(self._places.values()) or [0])
        self._bits = np.array([*bits.indices((~grid.cell_set()).bits)] if grid else [], int)

        self._own_planes = tuple(self._planes(self.start.view(0), 0, ()))
        seats = (f"seat {seat}" for seat in range(rules.players))
        self.plane_names = (*self._own_planes, "board", "to move", *seats)
        for name in self.plane_names[len(self._own_planes) :]:
            if name in self._own_planes:
                raise BoardRulesError(f"the adapters add a plane named {name!r}: rename the game's")
        self.shape = len(self.plane_names), height, width

    def rewards(self, outcome: Outcome | None) -> list[float]:
        """Return the payoffs if the rules declare them, or else the shares rescaled to sum to 0."""
        if outcome is None:
            return [0.0] * int(self.rules.players)
        least, most, total, declared = self.scale
        paid = outcome.payoffs if declared else tuple(map(self._rescaled, outcome.shares))
        if min(paid) < least or max(paid) > most or total not in (None, sum(paid)):
            warnings.warn(
                f"{outcome!r} does not fit the game's scale of payoffs, so algorithms that rely on "
                "it will go wrong: give the rules a payoff_range and a payoff_sum that it fits",
                stacklevel=2,
            )
        return list(map(float, paid))

    def _rescaled(self, share: int | Fraction) -> int | Fraction:
        """Make a win worth 1 and a draw of all worth 0. A lone player keeps the share."""
        players = self.rules.players
        return Fraction(players * share - 1, players - 1) if players > 1 else share

    def observe(self, state: State[Any], player: int, begun: tuple[int, ...]) -> Planes:
        """Return a new array of the planes of a player's view, and then those of every game."""
        planes = self._planes(state.view(player), player, begun)
        if odd := planes.keys() ^ self._own_planes:
            fault = f"{brief(min(odd))} is there only at times"
            raise BoardRulesError(f"a game's planes must always have the same names, but {fault}")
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

    def _fill(self, row: Planes, name: str, plane: Plane) -> None:
        if type(plane) is CellSet and plane.grid is self.encoding.grid:  # Read all bits at once.
            data = plane.bits.to_bytes(self._bits[-1] // 8 + 1, "little")
            flags = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
            row[self._board] = flags[self._bits]
        elif isinstance(plane, int | float | Real):
            if plane:
                row[self._board] = float(plane)
        elif not isinstance(plane, Set | Mapping):
            expected = "a number, a set of cells or a mapping from cells to numbers"
            raise FieldError(f"the plane {name!r}", expected, plane)
        elif -1 in (places := [self._places.get(cell, -1) for cell in plane]):
            stray = list(plane)[places.index(-1)]
            raise FieldError(f"the plane {name!r}", "on cells of the encoding's grid", stray)
        elif places:
            row[places] = list(plane.values()) if isinstance(plane, Mapping) else 1

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Variant, (self.rules,)


def _coordinates(cell: object, place: int) -> tuple[int, int]:
    if isinstance(cell, Square):
        return cell.x, cell.y
    return (cell.q, cell.r) if isinstance(cell, Hex) else (place, 0)


def _encoding_of(rules: object, game: type) -> Encoding[Any, Any]:
    if not isinstance(rules, Encodable):
        raise BoardRulesError(
            f"{game.__qualname__} does not describe its actions and observations. "
            "Give it a method `encoding(self)` that returns `boardrules.protocols.Placements(grid, "
            "planes)` if every move is a cell, `Choices(moves, planes)` if all moves can be "
            "listed, and otherwise your own subclass of `boardrules.protocols.Encoding`"
        )
    field, expected = "the result of encoding()", "a boardrules.protocols.Encoding"
    return check_type(field, rules.encoding(), Encoding, expected)  # type: ignore[type-abstract]
