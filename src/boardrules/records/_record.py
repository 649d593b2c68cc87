"""A game as it was played."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    NoReturn,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    cast,
    overload,
)

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError
from boardrules.core._files import file_name, write_atomically
from boardrules.core._protocol import Rules, State
from boardrules.records import _history
from boardrules.records._calls import Agreement, Resignation
from boardrules.records._errors import RecordError
from boardrules.records._history import History
from boardrules.records._limits import Limits
from boardrules.records._tags import Tags, check_tags

MoveT = TypeVar("MoveT")
StateT = TypeVar("StateT", bound=State[Any])
StateT_co = TypeVar("StateT_co", bound=State[Any], covariant=True)
RulesT_co = TypeVar("RulesT_co", bound=Rules[Any], covariant=True)
T = TypeVar("T")
_Named: TypeAlias = Iterable[type[T]] | Mapping[str, type[T]]
if TYPE_CHECKING:
    import typing_extensions

    from boardrules.house import HouseRule

    # The default serves a list of several games, from which mypy can infer nothing.
    RulesT = typing_extensions.TypeVar("RulesT", bound=Rules[Any], default=Rules[Any])
else:
    RulesT = TypeVar("RulesT", bound=Rules[Any])


class _Starts(Protocol[StateT_co]):
    """Rules, seen by the type of their states, so that `Record[six.Rules]` knows that type."""

    @property
    def players(self) -> int: ...

    def start(self) -> StateT_co: ...


class Record(Generic[RulesT_co]):
    """The rules and the moves of a game, finished or not.

    A record is an immutable value, hashable and picklable, and every move in it is legal. Chance's
    moves are in it too, so it replays with no seed.

    Args:
        rules: The game.
        moves: Moves, a `Resignation` or an `Agreement`, or their notations. One string is taken
            as the notations of moves, with spaces between them.
        tags: Any text to keep with the game, by name, such as its date and who played.

    Raises:
        IllegalMove: Its `number` and `move` say which move failed.

    Examples:
        >>> from boardrules.games import tortuga
        >>> record = Record(tortuga.Rules(), "d2-d3").play("b5-a4")
        >>> record.notations, record.final.to_move
        (('d2-d3', 'b5-a4'), 0)
        >>> record.undo() == Record(tortuga.Rules(), ["D2-D3"])
        True
    """

    _rules: RulesT_co
    _history: History
    _tags: Tags

    def __init__(
        self,
        rules: RulesT_co,
        moves: Iterable[object] | str = (),
        *,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        if isinstance(rules, type) or not callable(getattr(rules, "start", None)):
            raise FieldError("rules", "a rules value, such as six.Rules()", rules)
        if not isinstance(moves, Iterable):
            raise FieldError("moves", "an iterable of moves or a string of notations", moves)
        history = History.starting(rules.start())
        for move in moves.split() if isinstance(moves, str) else moves:
            history = history.then(move)
        vars(self).update(
            _rules=rules, _history=history, _tags=check_tags({} if tags is None else tags)
        )

    @property
    def rules(self) -> RulesT_co:
        """The game."""
        return self._rules

    @property
    def tags(self) -> Mapping[str, str]:
        """The text that is kept with the game, by name. It has no effect on play."""
        return MappingProxyType(dict(self._tags))

    @property
    def moves(self: Record[Rules[MoveT]]) -> tuple[MoveT | Resignation | Agreement, ...]:
        """The moves in order, as the game's own values, with any call that ended it."""
        return self._moves

    @cached_property
    def notations(self) -> tuple[str, ...]:
        """The notation of each of `moves`."""
        return tuple(step.notation for step in self._history.steps())

    @property
    def final(self: Record[_Starts[StateT]]) -> StateT:
        """The state after the last move."""
        return cast(StateT, self._history.state)

    def state_at(self: Record[_Starts[StateT]], number: int) -> StateT:
        """Return the state after this many moves: 0 is the start, and -1 is `final`."""
        states = self._history.last.number + 1
        number = check_whole("number", number, -states, states - 1)
        return cast(StateT, self._history.cut(number % states).state)

    def states(self: Record[_Starts[StateT]]) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        start: Any = self._rules.start()
        return itertools.accumulate(self._moves, _history.after, initial=start)

    def play(self, move: object) -> Self:
        """Return a record with one more move, call or notation. It costs one move, not a replay.

        Raises:
            IllegalMove: If the last state refuses it.
        """
        return self._of(self._rules, self._history.then(move), self._tags)

    def undo(self, count: int = 1) -> Self:
        """Return a record without its last moves. Chance's moves count like any others."""
        length = self._history.last.number
        if not length and count == 1:
            raise FieldError("count", "0, as there is no move to take back", count)
        count = check_whole("count", count, 0, length)
        return self._of(self._rules, self._history.cut(length - count), self._tags)

    def with_tags(self, tags: Mapping[str, str]) -> Self:
        """Return a record with these tags in place of its own."""
        return self._of(self._rules, self._history, check_tags(tags))

    def dumps(self) -> str:
        """Write the record as JSON. Equal records give the same text.

        Raises:
            RecordError: If the text would not load as an equal record.
        """
        from boardrules.records import _format  # It is slow to import, and only files need it.

        return _format.write(self._rules, self._history, self._tags)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `dumps()` to a file as UTF-8. The file is replaced whole, or left as it was."""
        write_atomically(path, self.dumps().encode())

    @overload
    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        games: _Named[RulesT],
        house_rules: None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[RulesT]: ...
    @overload
    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        games: _Named[Rules[Any]] | None = None,
        house_rules: _Named[HouseRule[Any, Any]] | None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Rules[Any]]: ...
    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        games: Any = None,
        house_rules: Any = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Any]:
        """Read a record, and check every move. Nothing that it names is imported or unpickled.

        Args:
            text: JSON, as text or as bytes in UTF-8, UTF-16 or UTF-32.
            games: The only rules classes to accept, or a mapping to them from the names in
                records. By default, ours and those in the entry point group `boardrules.games`.
            house_rules: Your own classes of house rule that the record may name, or a mapping to
                them from their names in records. Those of `boardrules.house` are always accepted.
            max_size: The most bytes to accept. Like the next, it can only lower the format's limit.
            max_moves: The most moves to accept.
            time_limit: The most seconds to spend. The clock is read before each move and each part
                of the rules, so pass `max_size` too, which bounds the time to parse the JSON.

        Raises:
            RecordError: With the place and the cause, whatever is wrong with the text.
        """
        from boardrules.records import _format

        limits = Limits(max_size, max_moves, time_limit)
        return cls._of(*_format.read(text, games, house_rules, limits))

    @overload
    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        games: _Named[RulesT],
        house_rules: None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[RulesT]: ...
    @overload
    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        games: _Named[Rules[Any]] | None = None,
        house_rules: _Named[HouseRule[Any, Any]] | None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Rules[Any]]: ...
    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        games: Any = None,
        house_rules: Any = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Any]:
        """Read a record from a file, as `loads` reads it from text.

        Raises:
            RecordError: Naming the file too.
            OSError: If the file cannot be read.
        """
        from boardrules.records import _format

        limits = Limits(max_size, max_moves, time_limit)
        with open(file_name(path), "rb") as file:
            data = file.read(limits.size + 1)
        try:
            return cls._of(*_format.read(data, games, house_rules, limits))
        except RecordError as error:
            error.file = os.fspath(path)
            raise

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self._rules, self._tags, self._moves) == (other._rules, other._tags, other._moves)

    def __hash__(self) -> int:
        return hash((self._rules, self.notations))

    def __repr__(self) -> str:
        tags = f", tags={dict(self._tags)!r}" if self._tags else ""
        return f"Record({self._rules!r}, {list(self.notations)!r}{tags})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._rules, self._moves), {"_tags": self._tags}

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a record is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a record is immutable")

    @cached_property
    def _moves(self) -> tuple[Any, ...]:
        return tuple(step.entry for step in self._history.steps())

    @classmethod
    def _of(cls, rules: Rules[Any], history: History, tags: Tags) -> Self:
        record = object.__new__(cls)
        vars(record).update(_rules=rules, _history=history, _tags=tags)
        return record
