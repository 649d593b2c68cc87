"""How a grid holds its cells and their names, and behaves as a value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Generic, NoReturn, Self, TypeGuard

from boardrules.core._errors import BoardRulesError, FieldError, brief
from boardrules.topology._bitboard import Bitboard
from boardrules.topology._cells import CellT
from boardrules.topology._probes import Probes


class Stored(ABC, Generic[CellT]):
    """The private half of `Grid`."""

    _kind: type[CellT]
    _board: Bitboard[CellT]
    _compass: Mapping[str, CellT]
    _steps: tuple[int, ...]
    _probes: Probes
    _given_names: tuple[tuple[CellT, str], ...]

    def _lay_out(
        self,
        cells: Iterable[CellT],
        compass: Mapping[str, CellT],
        names: Iterable[tuple[CellT, str]] = (),
    ) -> Self:
        listed = list(cells) if isinstance(cells, Iterable) else []
        strangers = [cell for cell in listed if type(cell) is not self._kind]
        if strangers or not listed:
            expected = f"one or more {self._kind.__name__} values"
            raise FieldError("cells", expected, strangers[0] if strangers else cells)
        board = Bitboard(listed)
        steps = board.steps(compass.values())
        for name, value in (
            ("_board", board),
            ("_compass", compass),
            ("_steps", steps),
            ("_given_names", tuple(names)),
            ("_probes", Probes(board, steps)),
        ):
            object.__setattr__(self, name, value)
        return self

    @abstractmethod
    def _usual_names(self) -> dict[CellT, str]:
        """Name every cell."""

    # As a value

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return self._identity == other._identity if isinstance(other, Stored) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a grid is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a grid is immutable")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> tuple[object, ...]:
        return self._board._cells, self._compass, self._given_names

    def __setstate__(
        self, state: tuple[Iterable[CellT], Mapping[str, CellT], Iterable[tuple[CellT, str]]]
    ) -> None:
        self._lay_out(*state)

    # Finding cells

    def _index(self, cell: object) -> int | None:
        if type(cell) is not self._kind:
            return None
        return self._board._places.get(cell._key)

    def _holds(self, cell: object) -> TypeGuard[CellT]:
        return type(cell) is self._kind and cell._key in self._board._places

    def _own(self, cell: CellT) -> CellT:
        if not self._holds(cell):
            raise self._not_a_cell(cell)
        return cell

    def _not_a_cell(self, *values: object) -> BoardRulesError:
        """Make the error for the first of some values that is not a cell of this grid."""
        value = next(value for value in values if not self._holds(value))
        hint = "; grid.cell(name) gives the cell for a name" if isinstance(value, str) else ""
        return BoardRulesError(f"{brief(value)} is not a cell of {self!r}{hint}")

    def _vector(self, vector: CellT, field: str = "vector") -> CellT:
        if type(vector) is not self._kind:
            raise FieldError(
                field, f"a {self._kind.__name__}, such as grid.direction gives", vector
            )
        return vector

    def _variant(self, cells: Iterable[CellT], names: Mapping[CellT, str]) -> Self:
        plain = object.__new__(type(self))._lay_out(cells, self._compass)
        listed = plain._board._cells
        unusual = [(cell, names[cell]) for cell in listed if names[cell] != plain._names[cell]]
        return object.__new__(type(self))._lay_out(listed, self._compass, unusual)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        board = self._board
        return board._cells[0], board._stride, board._all, tuple(self._compass), self._given_names

    @cached_property
    def _names(self) -> dict[CellT, str]:
        return self._usual_names() | dict(self._given_names)

    @cached_property
    def _cells_by_name(self) -> dict[str, CellT]:
        return {name.casefold(): cell for cell, name in self._names.items()}
