"""A game as it was played, and version 1 of the format in which it is saved."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, Unpack, cast, overload

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError, IllegalMove, brief
from boardrules.core._files import file_name, write_atomically
from boardrules.core._games import Starts, check_rules
from boardrules.core._protocol import MoveT, Rules, StateT
from boardrules.records import _documents, _json
from boardrules.records._history import Agreement, History, Resignation, after
from boardrules.records._json import Limits, LoadLimits, RecordError, at, exactly
from boardrules.records._names import Catalog, Classes

RulesT_co = TypeVar("RulesT_co", bound=Rules[Any], covariant=True)
if TYPE_CHECKING:
    import typing_extensions

    # The default serves a list of several games, from which mypy can infer nothing.
    RulesT = typing_extensions.TypeVar("RulesT", bound=Rules[Any], default=Rules[Any])
else:
    RulesT = TypeVar("RulesT", bound=Rules[Any])
Games: TypeAlias = Iterable[type[RulesT]] | Mapping[str, type[RulesT]]

# Tags are kept in the order of their names, so that equal tags are written alike.
Tags: TypeAlias = tuple[tuple[str, str], ...]

VERSION = 1
_REQUIRED = ("version", "game", "rules", "moves")


class LoadOptions(LoadLimits, total=False):
    """The keywords of `Record.loads`, for its overloads."""

    games: Classes | None
    house_rules: Classes | None


class Record(Generic[RulesT_co]):
    """The rules and the moves of a game, finished or not.

    A record is an immutable value, hashable and picklable, and every move in it is legal. Chance's
    moves are in it too, so it replays with no seed.

    Args:
        rules: The game.
        moves: Moves, a `Resignation` or an `Agreement`, or their notations. One string is taken
            as the notations of moves, with spaces between them. The notation of a resignation or an
            agreement has spaces itself, so give that in a list.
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
        check_rules("rules", rules)
        if not isinstance(moves, Iterable):
            raise FieldError("moves", "an iterable of moves or a string of notations", moves)
        history = History(rules.start())
        for move in moves.split() if isinstance(moves, str) else moves:
            history = history.then(move)
        checked = () if tags is None else _checked_tags(tags)
        vars(self).update(_rules=rules, _history=history, _tags=checked)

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
    def final(self: Record[Starts[StateT]]) -> StateT:
        """The state after the last move."""
        return cast(StateT, self._history.state)

    def state_at(self: Record[Starts[StateT]], number: int) -> StateT:
        """Return the state after this many moves: 0 is the start, and -1 is `final`."""
        states = self._history.number + 1
        number = check_whole("number", number, -states, states - 1)
        return cast(StateT, self._history.cut(number % states).state)

    def states(self: Record[Starts[StateT]]) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        start: Any = self._rules.start()
        return itertools.accumulate(self._moves, after, initial=start)

    def play(self, move: object) -> Self:
        """Return a record with one more move, call or notation. It costs one move, not a replay.

        Raises:
            IllegalMove: If the last state refuses it.
        """
        return self._of(self._rules, self._history.then(move), self._tags)

    def undo(self, count: int = 1) -> Self:
        """Return a record without its last moves. Chance's moves count like any others."""
        length = self._history.number
        if not length and count == 1:
            raise FieldError("count", "0, as there is no move to take back", count)
        count = check_whole("count", count, 0, length)
        return self._of(self._rules, self._history.cut(length - count), self._tags)

    def with_tags(self, tags: Mapping[str, str]) -> Self:
        """Return a record with these tags in place of its own."""
        return self._of(self._rules, self._history, _checked_tags(tags))

    def dumps(self) -> str:
        """Write the record as JSON. Equal records give the same text.

        If several packages give the game a name, that from its own package is used.

        Raises:
            RecordError: If the text would not load as an equal record.
        """
        try:
            played = _documents.write_rules(self._rules)
            tags = {"tags": dict(self._tags)} if self._tags else {}
            head = {"version": VERSION, "game": played["game"], **tags}
            with at("rules", catch=ValueError):  # Python refuses to write an enormous number.
                text = _json.lay_out({**head, **played, "moves": list(self.notations)}) + "\n"
            data = text.encode(errors="backslashreplace")
            _check_alike(self, read(data, Catalog.of(self._rules), Limits()))
        except RecordError as error:
            error.reason = f"cannot be saved: {error.reason}"
            raise
        return text

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `dumps()` to a file as UTF-8. The file is replaced whole, or left as it was.

        It keeps its permissions, and its owner and group if the system lets you set them. A
        read-only file is refused.
        """
        write_atomically(path, self.dumps().encode())

    @overload
    @classmethod
    def loads(
        cls, text: str | bytes, *, games: Games[RulesT], **limits: Unpack[LoadLimits]
    ) -> Record[RulesT]: ...
    @overload
    @classmethod
    def loads(cls, text: str | bytes, **options: Unpack[LoadOptions]) -> Record[Rules[Any]]: ...
    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        games: Iterable[type] | Mapping[str, type] | None = None,
        house_rules: Iterable[type] | Mapping[str, type] | None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Rules[Any]]:
        """Read a record, and check every move. Nothing that it names is imported or unpickled.

        Args:
            text: JSON, as text or as bytes in UTF-8, UTF-16 or UTF-32.
            games: The only rules classes to accept, or a mapping to them from the names in
                records. By default, ours and those in the entry point group `boardrules.games`.
                With one class and no `house_rules`, type checkers take the record to be of that
                game. It may still add ready-made house rules or be a `house.Match`, so test its
                `rules` with `isinstance` if need be.
            house_rules: Your own classes of house rule that the record may name, or a mapping to
                them from their names in records. Those of `boardrules.house` are always accepted.
            max_size: The most bytes to accept. Like the next, it can only lower the format's limit.
            max_moves: The most moves to accept.
            time_limit: The most seconds to spend. The clock is read before each move and each part
                of the rules, so pass `max_size` too, which bounds the time to parse the JSON.

        Raises:
            RecordError: With the place and the cause, whatever is wrong with the text.
        """
        limits = Limits(max_size, max_moves, time_limit)
        return read(text, Catalog(games, house_rules), limits, cls)

    @overload
    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, games: Games[RulesT], **limits: Unpack[LoadLimits]
    ) -> Record[RulesT]: ...
    @overload
    @classmethod
    def load(
        cls, path: str | os.PathLike[str], **options: Unpack[LoadOptions]
    ) -> Record[Rules[Any]]: ...
    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        games: Iterable[type] | Mapping[str, type] | None = None,
        house_rules: Iterable[type] | Mapping[str, type] | None = None,
        max_size: int | None = None,
        max_moves: int | None = None,
        time_limit: float | None = None,
    ) -> Record[Rules[Any]]:
        """Read a record from a file, as `loads` reads it from text.

        Raises:
            RecordError: Naming the file too.
            OSError: If the file cannot be read.
        """
        limits = Limits(max_size, max_moves, time_limit)
        with open(file_name(path), "rb") as file:
            data = file.read(limits.size + 1)
        try:
            return read(data, Catalog(games, house_rules), limits, cls)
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

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a record is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a record is immutable")

    @cached_property
    def _moves(self) -> tuple[Any, ...]:
        return tuple(step.entry for step in self._history.steps())

    @classmethod
    def _of(cls, rules: Rules[Any], history: History, tags: Tags) -> Self:
        record = object.__new__(cls)
        vars(record).update(_rules=rules, _history=history, _tags=tags)
        return record


def read(
    text: str | bytes, catalog: Catalog, limits: Limits, kind: type[Record[Any]] = Record
) -> Record[Any]:
    """Read a record, replaying its moves through the checked path."""
    document = exactly(dict, _json.parse(text, limits))
    with at("version"):  # It comes first, since it may change all the rest.
        _check_version(exactly(int, document.get("version", VERSION)))
    _json.object_with(document, (*_REQUIRED, "tags", *_documents.KEYS), _REQUIRED)
    with at("moves"):
        moves = _json.list_within(limits.moves, document["moves"])
    with at("tags"):
        tags = exactly(dict, document.get("tags", {}))
        for name, words in tags.items():
            with at(name):
                exactly(str, name)
                exactly(str, words)
    rules = _documents.read_rules(document, catalog, limits)
    with at("rules", catch=Exception):
        history = History(rules.start())
    for index, move in enumerate(moves):
        try:
            limits.check_time()
            history = history.then(exactly(str, move), written=True)
        except IllegalMove as error:
            reason = f"{_json.show(move)} cannot be played: {error.violation}"
            raise _at_move(index, reason) from error
        except Exception as error:  # The game's own code may raise anything.
            raise _at_move(index, _json.under(error).reason) from error
    return kind._of(rules, history, _checked_tags(tags))


def _check_version(version: int) -> None:
    if version > VERSION:
        raise RecordError(
            f"this record has format version {_json.show(version)}, and this release reads up to "
            f"{VERSION}; upgrade boardrules to open it"
        )
    if version < 1:
        raise _json.wrong("a version from 1", version)


def _check_alike(saved: Record[Any], loaded: Record[Any]) -> None:
    """Refuse a record whose text loads as another game."""
    if loaded.rules != saved.rules:
        error = RecordError("it would be loaded as another value")
        raise _json.under(error, *_documents.difference(saved.rules, loaded.rules))
    for index, notation in enumerate(saved.notations):
        if saved.moves[index] != loaded.moves[index]:
            raise _at_move(index, f"{_json.show(notation)} would be loaded as another move")


def _at_move(index: int, reason: str) -> RecordError:
    error = RecordError(reason, f"move {index + 1}")
    error.path = "moves", index
    return error


def _checked_tags(tags: object) -> Tags:
    if not isinstance(tags, Mapping) or not all(isinstance(name, str) for name in tags):
        raise FieldError("tags", "a mapping from names to text", tags)
    for name, text in tags.items():
        if not isinstance(text, str):
            raise FieldError(f"the tag {brief(name)}", "text", text)
    return tuple(sorted(tags.items()))
