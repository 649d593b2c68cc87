"""One game between bots."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar, cast

import attrs

from boardrules.core._asking import Guess, IllegalChoice, ask_bot
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError, Violation, brief
from boardrules.core._games import check_rules
from boardrules.core._protocol import Rules
from boardrules.lab._text import counted, raised
from boardrules.records import Record

RulesT = TypeVar("RulesT", bound=Rules[Any])

# Wider than `Bot`: it lets in a bot that returns notation.
AnyBot: TypeAlias = Callable[[Any, Random], object]

Watcher: TypeAlias = Callable[[Any, Any], None]
"""Is called with a state, and the move that was made there."""

MAX_MOVES = 20_000


class BotError(BoardRulesError):
    """A bot raised an exception, or chose an illegal move.

    The bot's own exception is the `__cause__`. From another process its traceback comes as a note.

    Attributes:
        seat: The player whose bot failed.
        seed: The game's seed: `play_game`, with the run's bots and options, fails again there.
        record: The game so far. The bot was to move in `record.final`.
        violation: Why the move is illegal, or `None` if the bot raised.

    Examples:
        >>> from boardrules.games import six
        >>> try:
        ...     play_game(six.Rules.tic_tac_toe(), lambda state, rng: "b2", seed=7)
        ... except BotError as error:
        ...     error.seat, error.seed, len(error.record.moves), error.violation.rule
        (1, 7, 1, 'six.4')
    """

    __module__ = "boardrules.lab"  # A traceback should name an error as its user imports it.

    def __init__(
        self, problem: str, seat: int, seed: int, record: Record[Any], violation: Violation | None
    ):
        super().__init__(problem, seat, seed, record, violation)
        self.seat = seat
        self.seed = seed
        self.record = record
        self.violation = violation

    def __str__(self) -> str:
        place = f"move {len(self.record.moves) + 1} of the game with seed {self.seed}"
        return f"{place}: the bot in seat {self.seat} {self.args[0]}"


@attrs.frozen
class Seating(Generic[RulesT]):
    """Rules, with a bot in each seat: all that a game needs besides its seed."""

    rules: RulesT
    bots: tuple[AnyBot, ...]
    max_moves: int
    opening_moves: int

    @classmethod
    def checked(
        cls, rules: RulesT, bots: AnyBot | Sequence[AnyBot], max_moves: int, opening_moves: int
    ) -> Seating[RulesT]:
        """Seat a caller's bots, or one bot everywhere."""
        players = check_rules("rules", rules).players
        seated = tuple(bots) if isinstance(bots, Sequence) else (bots,) * players
        if len(seated) != players or isinstance(bots, str):
            raise FieldError("bots", f"one bot, or one for each of the {players} seats", bots)
        for bot in seated:
            if isinstance(bot, type):
                raise FieldError("a bot", f"an instance, such as {bot.__name__}(...)", bot)
            if not callable(bot):
                raise FieldError("a bot", "a callable (state, rng) -> move", bot)
        max_moves = check_whole("max_moves", max_moves, 1)
        return cls(rules, seated, max_moves, check_whole("opening_moves", opening_moves, 0))

    def play(self, seed: int, watch: Watcher = lambda state, move: None) -> Game[RulesT]:
        """Play one game. `watch` is told of each move, and may raise to abandon the game."""
        try:
            game = Game(self, seed)
            while (state := game.state).to_move is not None and len(game.moves) < self.max_moves:
                watch(state, game.step())
            game.check_end()
        except BotError:
            raise
        except Exception as error:
            error.add_note(f"This came from the game itself, in the game with seed {seed}.")
            raise
        return game


class Game(Generic[RulesT]):
    """A game that is being played.

    Attributes:
        state: Where it stands.
        moves: The moves so far, as chance and the bots gave them.
        choices: How many legal moves there were at each of the players' moves.
        guesses: What the bots' choices rested on, each with its seat.
    """

    def __init__(self, seating: Seating[RulesT], seed: int) -> None:
        self._seating, self.seed = seating, seed
        self._streams: dict[int | str, Random] = {}
        self._seat = 0
        self.state = seating.rules.start()
        self.moves: list[Any] = []
        self.choices: list[int] = []
        self.guesses: set[tuple[int, Guess]] = set()

    def record(self) -> Record[RulesT]:
        """Return the game so far."""
        return Record(self._seating.rules, self.moves)

    def step(self) -> object:
        """Make one move, and return it."""
        state, seat = self.state, self.state.to_move
        if seat is CHANCE:
            move = state.sample_chance(self._stream("chance"))
            self.state = state.after(move)
        else:
            self.choices.append(len(moves := state.legal_moves()))
            if not self.choices[-1]:
                raise self._broken(f"seat {seat} is to move but has no legal move")
            if len(self.choices) <= self._seating.opening_moves:
                move = self._stream("opening").choice(moves)
                self.state = state.after(move)
            else:
                move = self._ask(cast(int, seat))
        self.moves.append(move)
        return move

    def check_end(self) -> None:
        """Refuse an ending that could not be counted."""
        outcome = self.state.outcome
        if outcome is None and self.state.to_move is None:
            raise self._broken("nobody is to move but there is no outcome")
        if outcome is not None and outcome.winner not in (None, *range(len(self._seating.bots))):
            raise self._broken(f"the winner, {outcome.winner!r}, is not a seat (they count from 0)")

    def _stream(self, user: int | str) -> Random:
        """With a stream each, no bot can predict or change the dice, or another bot's draws."""
        if user not in self._streams:
            purpose = user if isinstance(user, str) else f"seat {user}"
            self._streams[user] = Random(derive_seed(self.seed, purpose))
        return self._streams[user]

    def _ask(self, seat: int) -> object:
        self._seat = seat
        try:
            move, self.state, guesses = ask_bot(self._bot, self.state, self._stream(seat))
        except IllegalChoice as error:
            problem = f"chose {brief(error.move)}: {error.violation}"
            raise BotError(problem, seat, self.seed, self.record(), error.violation) from None
        for guess in guesses:
            self.guesses.add((seat, guess))
        return move

    def _bot(self, view: object, rng: Random) -> object:
        """Call the mover's bot, so that its own exceptions are told from the game's."""
        try:
            return self._seating.bots[self._seat](view, rng)
        except Exception as error:
            raise BotError(raised(error), self._seat, self.seed, self.record(), None) from error

    def _broken(self, problem: str) -> BoardRulesError:
        return BoardRulesError(
            f"the game breaks the protocol after {counted(len(self.moves), 'move')}: {problem}. "
            "boardrules.testing.check_game looks for a short game that shows it"
        )


def derive_seed(seed: int, purpose: str) -> int:
    """Make an unrelated seed, the same in every process. Saved results depend on this recipe."""
    return int.from_bytes(blake2b(f"{seed:x}/{purpose}".encode(), digest_size=8).digest())


def play_game(
    rules: RulesT,
    bots: AnyBot | Sequence[AnyBot],
    seed: int = 0,
    *,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
) -> Record[RulesT]:
    """Let bots play one game.

    A bot is handed only its own view of the state, and a random stream of its own. It may return
    a move or its notation, which is checked. If the view goes back to before a hidden draw or a
    sealed bid, the bot gets a stand-in that reads as the view does, but in which it moves first.

    Args:
        rules: The game.
        bots: A bot for each seat, or one bot for all of them.
        seed: The same seed gives the same game, unless a bot has a time limit or a memory.
        max_moves: Stop after this many moves, chance's included. The record's `final.outcome` is
            then `None`.
        opening_moves: The first so many of the players' moves are random, whoever makes them.

    Raises:
        BotError: If a bot raises or chooses an illegal move. It holds the game so far.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import tortuga
        >>> record = play_game(tortuga.Rules(), [Random(), Random()], seed=1)
        >>> record.final.to_move is None
        True
        >>> record == play_game(tortuga.Rules(), Random(), seed=1)
        True
    """
    seating = Seating.checked(rules, bots, max_moves, opening_moves)
    return seating.play(check_whole("seed", seed)).record()
