"""One game between bots."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Generic, TypeAlias

import attrs

from boardrules.bots import Random as RandomBot
from boardrules.core._asking import Guess, IllegalChoice, ask_bot
from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError, Violation, brief
from boardrules.core._games import can_have_secrets, check_rules, house_rule_names
from boardrules.core._protocol import CHANCE, Chance, RulesT, State, listed_move
from boardrules.lab._text import counted, raised
from boardrules.records import Record

# Wider than `Bot`: it lets in a bot that returns notation.
AnyBot: TypeAlias = Callable[[Any, Random], object]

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
    ) -> "Seating[RulesT]":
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


class Game(Generic[RulesT]):
    """One game, which is played as it is made.

    Args:
        seating: The rules and the bots.
        seed: Where the bots' and chance's random streams come from.
        traced: Whether to fill in `notations` and `idle`, which takes time.
        before_move: It may raise, to abandon the game.

    Attributes:
        outcome: How it ended, or `None` if `max_moves` stopped it.
        moves: As chance and the bots gave them.
        choices: How many legal moves there were at each of the players' moves.
        guesses: What the bots' choices rested on, each with its seat.
        notations: The only form of the moves that is sure to be the same in every process.
        idle: The names of the house rules that changed nothing.
    """

    def __init__(
        self,
        seating: Seating[RulesT],
        seed: int,
        traced: bool = False,
        before_move: Callable[[], None] = lambda: None,
    ) -> None:
        self._seating, self.seed = seating, seed
        self._streams: dict[object, Random] = {}
        self.moves: list[Any] = []
        self.choices: list[int] = []
        self.guesses: set[tuple[int, Guess]] = set()
        self.notations: list[str] = []
        self.idle = set(house_rule_names(seating.rules) if traced else ())
        try:
            state = seating.rules.start()
            while (mover := state.to_move) is not None and len(self.moves) < seating.max_moves:
                before_move()
                move, later = self._move(state, mover)
                self.moves.append(move)
                if traced:
                    self._trace(state, move)
                state = later
            self.outcome = outcome = state.outcome
            if outcome is None and mover is None:
                raise self._broken("nobody is to move but there is no outcome")
            if outcome is not None and outcome.winner not in (None, *range(len(seating.bots))):
                raise self._broken(f"the winner, {outcome.winner!r}, is not a seat, counted from 0")
        except BotError:
            raise
        except Exception as error:
            error.add_note(f"This came from the game itself, in the game with seed {seed}.")
            raise
        self._streams.clear()  # They are large, and a batch keeps thousands of games.

    def record(self) -> Record[RulesT]:
        """Return the game so far."""
        return Record(self._seating.rules, self.moves)

    def _move(self, state: State[Any], seat: int | Chance) -> tuple[object, State[Any]]:
        """Return the next move, and the state after it."""
        if seat is CHANCE:
            move = state.sample_chance(self._stream("chance"))
            return move, state.after(move)
        self.choices.append(len(moves := state.legal_moves()))
        if not self.choices[-1]:
            raise self._broken(f"seat {seat} is to move but has no legal move")
        own, is_opening = self._seating.bots[seat], len(self.choices) <= self._seating.opening_moves
        # With no secret, this is what `Random` would choose, in about half the time.
        if is_opening or (type(own) is RandomBot and not can_have_secrets(state)):
            move = self._stream("opening" if is_opening else seat).choice(moves)
            return move, state.after(move)

        def bot(view: object, rng: Random) -> object:
            """Tell the bot's own exceptions from the game's."""
            try:
                return own(view, rng)
            except Exception as error:
                raise BotError(raised(error), seat, self.seed, self.record(), None) from error

        try:
            move, later, guesses = ask_bot(bot, state, self._stream(seat))
        except IllegalChoice as error:
            problem = f"chose {brief(error.move)}: {error.violation}"
            raise BotError(problem, seat, self.seed, self.record(), error.violation) from None
        for guess in guesses:
            self.guesses.add((seat, guess))
        return move, later

    def _stream(self, user: int | str) -> Random:
        """With a stream each, no bot can predict or change the dice, or another bot's draws."""
        if user not in self._streams:
            purpose = user if isinstance(user, str) else f"seat {user}"
            self._streams[user] = Random(derive_seed(self.seed, purpose))
        return self._streams[user]

    def _trace(self, state: Any, move: object) -> None:
        self.notations.append(move if isinstance(move, str) else state.format_move(move))
        if self.idle:
            listed = listed_move(state, move) if isinstance(move, str) else move
            self.idle -= state.rules.acting_rules(state, listed)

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
    return Game(seating, check_whole("seed", seed)).record()
