"""A game in progress, with people and bots in its seats."""

import copy
import random
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

import attrs

from boardrules.bots import Bot
from boardrules.core._asking import ask_bot
from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import (
    BoardRulesError,
    FieldError,
    IllegalMove,
    NotationError,
    Violation,
)
from boardrules.core._protocol import CHANCE, Rules, State
from boardrules.protocols import Resignable
from boardrules.records import Agreement, Record, Resignation
from boardrules.ui import _log, _secrets
from boardrules.ui._levels import LEVELS
from boardrules.ui._log import Play
from boardrules.ui._moves import Choices, MoveJson
from boardrules.ui._snapshot import Sight, Snapshot

_MOST_MOVES_IN_A_ROW = 100_000


@attrs.frozen(init=False, repr=False)
class Table:
    """A game in progress. It is a frozen value: each action returns the next table.

    Chance and the bots have played, so a person is to move or the game is over. Keep the table on
    your side, and send each person only `snapshot(seat)`.

    Args:
        rules: The game, or a `Record` to go on from.
        seats: For each player, `None` for a person, or a bot.
        seed: Decides chance and the bots' choices. Whoever knows it can foresee the dice, so a
            server takes `secrets.randbits(128)`.
        undo: Whether moves may be taken back. That can show what was secret, such as the next card.
            With `"safe"`, undo goes only as far as the last throw, draw or secret that a person
            was shown.
        autoplay: With `False`, a bot waits for `advance`, so that you can show each of its moves.

    Attributes:
        record: The game so far, with its secrets.
        seats: Who sits where.

    Examples:
        >>> from boardrules.bots import Search
        >>> from boardrules.games import six
        >>> table = Table(six.Rules.tic_tac_toe(), [None, Search(8)], seed=1).play(0, "a1")
        >>> table.record.notations
        ('a1', 'b2')
        >>> table.snapshot(0)["moves"][0]["cells"]
        ['b1']
    """

    record: Record[Rules[Any]]
    seats: tuple[Bot[Any, Any] | None, ...]
    _seed: int
    _undo: bool | Literal["safe"]
    _autoplay: bool
    # The record that the table began with. After an undo into it, chance repeats its moves.
    _script: tuple[object, ...] = attrs.field(eq=False)
    _plays: tuple[Play, ...] = attrs.field(eq=False)

    def __init__(
        self,
        rules: Rules[Any] | Record[Any],
        seats: Iterable[Bot[Any, Any] | None],
        *,
        seed: int,
        undo: bool | Literal["safe"] = True,
        autoplay: bool = True,
    ) -> None:
        record = rules if isinstance(rules, Record) else Record(rules)
        states = record.states()
        start = [Play(0, next(states), ())]
        plays = _log.continued(start, zip(record.moves, states, strict=True))
        self.__attrs_init__(
            record,
            _check_seats(seats, record.rules.players),
            check_whole("seed", seed),
            check_choice("undo", undo, (True, False, "safe")),
            check_choice("autoplay", autoplay, (True, False)),
            record.moves,
            (),
        )
        self._go_on(record, plays)

    @property
    def to_move(self) -> int | None:
        """The seat to move, or `None` when the game is over."""
        mover = self._state.to_move
        return mover if isinstance(mover, int) else None

    @property
    def has_secrets(self) -> bool:
        """Whether anything has been hidden from a player. If so, keep `record` until the end."""
        return any(play.has_secrets for play in self._plays)

    def snapshot(
        self,
        seat: int | None,
        *,
        begun: Sequence[str] = (),
        step: int | None = None,
        flipped: bool = False,
    ) -> Snapshot:
        """Return what a seat may know, as plain JSON values.

        Args:
            seat: Whose snapshot it is, or `None` for an onlooker's.
            begun: The names of the cells clicked so far. Only moves that start so are listed.
            step: An earlier position to show, from 0 to the snapshot's `last_step`.
            flipped: Whether to turn the picture for the other side.
        """
        seat = None if seat is None else self._seat(seat)
        sight = Sight(self._plays, seat, step, begun)
        picture = sight.svg(flipped=check_choice("flipped", flipped, (True, False)))
        return sight.snapshot(picture, self._can_undo(seat), self._can_resign(seat))

    def play(self, seat: int, move: object) -> Self:
        """Return the table after a person's move or its notation, and all that follows it.

        Raises:
            IllegalMove: If it is out of turn or illegal. The reason holds no secret.
        """
        violation = _secrets.refusal(self._state, self._mover(seat), move)
        if violation:
            raise (NotationError if violation.code == "notation" else IllegalMove)(violation)
        return self._after(self.record.play(move))

    def advance(self) -> Self:
        """Return the table after one move of a bot that is waiting, or this one if none is."""
        mover = self.to_move
        bot = None if mover is None else self.seats[mover]
        return self if bot is None else self._after(self._bot_moved(self.record, bot, self._length))

    def hint(self, seat: int) -> MoveJson:
        """Return the move that the normal bot would play, in the form of a snapshot's `moves`.

        Raises:
            IllegalMove: If that person is not to move.
        """
        seat, state = self._mover(seat), self._state
        move = ask_bot(LEVELS["normal"], state, random.Random(0)).move
        return Choices(state, seat, _log.picture_of(state.view(seat))).describe(move)

    def undo(self, seat: int) -> Self:
        """Return the table before a person's last move or resignation. The same dice come again.

        Raises:
            IllegalMove: If there is none, or the table's `undo` forbids it.
        """
        place = self._undo_place(self._person(seat))
        if isinstance(place, IllegalMove):
            raise place
        return self._before(place)

    def resign(self, seat: int) -> Self:
        """Return the table after a person gives up, in turn or not.

        Raises:
            IllegalMove: If the game is over, or has no resignation.
        """
        seat = self._person(seat)
        self._check_going_on()
        if not isinstance(self._state, Resignable):
            raise _refused("no_resignation", "this game has no resignation")
        return self._after(self.record.play(Resignation(seat)))

    def __repr__(self) -> str:
        now = "over" if self.to_move is None else f"seat {self.to_move} to move"
        return f"<Table of {len(self.seats)} seats, {now}>"

    @property
    def _state(self) -> State[Any]:
        return self._plays[-1].after

    @property
    def _length(self) -> int:
        return self._plays[-1].end

    @property
    def _people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.seats) if bot is None]

    @property
    def _is_amid_turn(self) -> bool:
        """Whether a person has just moved, and is to move again with nothing new to go by."""
        last = self._plays[-1]
        again = last.player == self.to_move and last.player in self._people
        return again and len(self.seats) > 1 and not self._reveal([last])

    def _reveal(self, plays: Sequence[Play]) -> bool:
        return any(play.reveals(seat) for play in plays for seat in self._people)

    def _can_undo(self, seat: int | None) -> bool:
        return seat in self._people and isinstance(self._undo_place(seat), int)

    def _can_resign(self, seat: int | None) -> bool:
        going_on = self.to_move is not None
        return seat in self._people and going_on and isinstance(self._state, Resignable)

    def _seat(self, seat: int) -> int:
        return check_whole("seat", seat, 0, len(self.seats) - 1)

    def _person(self, seat: int) -> int:
        seat = self._seat(seat)
        if self.seats[seat] is not None:
            raise _refused("out_of_turn", f"a bot plays seat {seat}", seat=seat)
        return seat

    def _mover(self, seat: int) -> int:
        seat = self._person(seat)
        self._check_going_on()
        if seat != self.to_move:
            raise _refused("out_of_turn", "it is not your turn", seat=seat, to_move=self.to_move)
        return seat

    def _check_going_on(self) -> None:
        if self.to_move is None:
            raise _refused("game_over", "the game is over")

    def _undo_place(self, seat: int | None) -> int | IllegalMove:
        """Find the play that a person would take back, or why there is none."""
        if not self._undo:
            return _refused("no_undo", "moves cannot be taken back at this table")
        places = reversed(range(len(self._plays)))
        place = next((place for place in places if self._plays[place].player == seat), None)
        if place is None:
            return _refused("nothing_to_undo", "you have no move to take back")
        if self._undo == "safe" and self._reveal(self._plays[place:]):
            return _refused("unsafe_undo", "a throw, a draw or a secret has been shown since then")
        return place

    def _before(self, place: int) -> Self:
        """Return the table as it was before one of its plays."""
        table, record = copy.copy(self), self.record.undo(self._length - self._plays[place].number)
        table._go_on(record, self._plays[:place])
        return table

    def _after(self, record: Record[Any]) -> Self:
        """Return the table for a record with one more move or call than this table's."""
        table = copy.copy(self)
        table._go_on(record, _log.continued(self._plays, [(record.moves[-1], record.final)]))
        return table

    def _go_on(self, record: Record[Any], plays: Sequence[Play]) -> None:
        """Let chance and the bots play, and keep the result in this table, which must be new."""
        states, length = [], plays[-1].end
        while (mover := record.final.to_move) is not None:
            if mover is CHANCE:
                record = record.play(self._chance_move(record, length))
            elif self._autoplay and (bot := self.seats[mover]) is not None:
                record = self._bot_moved(record, bot, length)
            else:
                break
            states.append(record.final)
            length += 1
            if len(states) > _MOST_MOVES_IN_A_ROW:
                raise BoardRulesError(f"chance and the bots made {len(states):,} moves in a row")
        steps = zip(record.moves[plays[-1].end :], states, strict=True)
        object.__setattr__(self, "record", record)
        object.__setattr__(self, "_plays", tuple(_log.continued(plays, steps)))

    def _chance_move(self, record: Record[Any], number: int) -> object:
        script = self._script
        as_before = number < len(script) and record.moves == script[:number]
        if as_before and not isinstance(script[number], Resignation | Agreement):
            return script[number]
        return record.final.sample_chance(self._rng("chance", number))

    def _bot_moved(self, record: Record[Any], bot: Bot[Any, Any], number: int) -> Record[Any]:
        return record.play(ask_bot(bot, record.final, self._rng("bot", number)).move)

    def _rng(self, purpose: str, number: int) -> random.Random:
        """Tie luck to the number of the move, so that to undo is not to throw again."""
        return random.Random(f"{purpose} {self._seed:x} {number}")


def _check_seats(seats: Iterable[Any], players: int) -> tuple[Bot[Any, Any] | None, ...]:
    listed = tuple(seats) if isinstance(seats, Iterable) else ()
    if len(listed) != players:
        raise FieldError("seats", f"a list of {players}: None for a person, or a bot", seats)
    for seat in listed:
        if seat is not None and (isinstance(seat, type) or not callable(seat)):
            raise FieldError("each seat", 'None or a bot, such as LEVELS["easy"]', seat)
    return listed


def _refused(code: str, message: str, **details: int | None) -> IllegalMove:
    return IllegalMove(Violation(code, None, message, details=details))
