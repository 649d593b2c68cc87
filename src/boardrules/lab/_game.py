"""One game between bots."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import attrs

from boardrules.bots._view import view_to_move_in
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_whole
from boardrules.core._errors import BoardRulesError, FieldError, IllegalMove, Violation, brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import Rules
from boardrules.lab._text import counted
from boardrules.records import Record

RulesT = TypeVar("RulesT", bound=Rules[Any])

# Wider than `Bot`: it lets in a bot that returns notation.
AnyBot: TypeAlias = Callable[[Any, Random], object]

MAX_MOVES = 20_000


class BotError(BoardRulesError):
    """A bot raised an exception, or chose an illegal move.

    The bot's own exception is the `__cause__`. From another process its traceback comes as a note.

    Attributes:
        seat: The player whose bot failed.
        seed: The game's seed: `play_game(rules, bots, seed)` fails again in the same place.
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


class Played(NamedTuple):
    """A game's moves, how many choices each decision had, and its outcome if it got to one."""

    moves: list[Any]
    choices: list[int]
    outcome: Outcome | None


@attrs.frozen
class Seating(Generic[RulesT]):
    """Rules, with a bot in each seat: all that a game needs besides its seed."""

    rules: RulesT
    bots: tuple[AnyBot, ...]
    max_moves: int

    @classmethod
    def checked(
        cls, rules: RulesT, bots: AnyBot | Sequence[AnyBot], max_moves: int
    ) -> Seating[RulesT]:
        """Seat a caller's bots, or one bot everywhere."""
        players = check_rules(rules).players
        seated = tuple(bots) if isinstance(bots, Sequence) else (bots,) * players
        if len(seated) != players or isinstance(bots, str):
            raise FieldError("bots", f"one bot, or one for each of the {players} seats", bots)
        for bot in seated:
            if isinstance(bot, type):
                raise FieldError("a bot", f"an instance, such as {bot.__name__}(...)", bot)
            if not callable(bot):
                raise FieldError("a bot", "a callable (state, rng) -> move", bot)
        return cls(rules, seated, check_whole("max_moves", max_moves, 1))

    def play(self, seed: int, before_move: Callable[[], None] = lambda: None) -> Played:
        """Play one game. `before_move` may raise, to abandon it."""
        try:
            return self._play(seed, before_move)
        except BotError:
            raise
        except Exception as error:
            error.add_note(f"This came from the game itself, in the game with seed {seed}.")
            raise

    def record(self, seed: int) -> Record[RulesT]:
        """Play one game and keep its moves."""
        return Record(self.rules, self.play(seed).moves)

    def _play(self, seed: int, before_move: Callable[[], None]) -> Played:
        # With a stream each, no bot can predict or change the dice, or another bot's draws.
        streams = [Random(derive_seed(seed, f"seat {seat}")) for seat in range(len(self.bots))]
        dice = None
        moves: list[Any] = []
        choices: list[int] = []
        state = self.rules.start()
        while (seat := state.to_move) is not None and len(moves) < self.max_moves:
            before_move()
            if seat is CHANCE:
                dice = dice or Random(derive_seed(seed, "chance"))
                move = state.sample_chance(dice)
                state = state.after(move)
            else:
                choices.append(len(state.legal_moves()))
                if not choices[-1]:
                    raise _broken(f"seat {seat} is to move but has no legal move", moves)
                view = view_to_move_in(state, seat)
                try:
                    move = self.bots[seat](view, streams[seat])
                except Exception as error:
                    problem = f"raised {type(error).__name__}" + f": {error}".removesuffix(": ")
                    raise BotError(problem, seat, seed, Record(self.rules, moves), None) from error
                try:
                    state = state.play(move)
                except IllegalMove as error:
                    problem = f"chose {brief(move)}: {error.violation}"
                    so_far = Record(self.rules, moves)
                    raise BotError(problem, seat, seed, so_far, error.violation) from None
            moves.append(move)
        outcome = state.outcome
        if seat is None and outcome is None:
            raise _broken("nobody is to move but there is no outcome", moves)
        if outcome is not None and outcome.winner not in (None, *range(len(self.bots))):
            raise _broken(f"the winner, {outcome.winner!r}, is no seat (they count from 0)", moves)
        return Played(moves, choices, outcome)


def _broken(problem: str, moves: Sequence[object]) -> BoardRulesError:
    return BoardRulesError(
        f"the game breaks the protocol after {counted(len(moves), 'move')}: {problem}. "
        "boardrules.testing.check_game looks for a short game that shows it"
    )


def check_rules(rules: RulesT) -> RulesT:
    """Return `rules` if it is a rules value, and not its class or a state."""
    if isinstance(rules, type) or not (hasattr(rules, "start") and hasattr(rules, "players")):
        raise FieldError("rules", "a rules value, with players and start()", rules)
    return rules


def derive_seed(seed: int, purpose: str) -> int:
    """Make an unrelated seed, the same in every process. Saved results depend on this recipe."""
    return int.from_bytes(blake2b(f"{seed:x}/{purpose}".encode(), digest_size=8).digest())


def play_game(
    rules: RulesT,
    bots: AnyBot | Sequence[AnyBot],
    seed: int = 0,
    *,
    max_moves: int = MAX_MOVES,
) -> Record[RulesT]:
    """Let bots play one game.

    A bot is handed only its own view of the state, and a random stream of its own. It may return
    a move or its notation, which is checked.

    Args:
        rules: The game.
        bots: A bot for each seat, or one bot for all of them.
        seed: The same seed gives the same game, unless a bot has a time limit or a memory.
        max_moves: Stop after this many moves, chance's included. The record's `final.outcome` is
            then `None`.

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
    return Seating.checked(rules, bots, max_moves).record(check_whole("seed", seed))
