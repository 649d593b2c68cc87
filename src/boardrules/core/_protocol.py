"""`Rules`, `State` and `CHANCE`: the one contract between games and tools, and its defaults."""

from __future__ import annotations

import enum
import math
from abc import abstractmethod
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, Generic, Protocol, Self, TypeVar, runtime_checkable

from boardrules.core import _errors
from boardrules.core._checks import check_player
from boardrules.core._errors import IllegalMove, NotationError, Violation, brief

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable, Sequence
    from random import Random

    from boardrules.core._outcome import Outcome

    T_co = TypeVar("T_co", covariant=True)

    class _ReadOnly(Generic[T_co]):
        def __get__(self, state: object, owner: object, /) -> T_co: ...


MoveT = TypeVar("MoveT")
MYPY = False

_MOVES_TO_SUGGEST = 8
_LONGEST_SHOWN = 60


class Chance(enum.Enum):
    """The type of `CHANCE`, for annotations such as `int | Chance | None`."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return "CHANCE"

    __str__ = __repr__


CHANCE: Final = Chance.CHANCE
"""`State.to_move` when a die or a draw decides what happens next. Test for it with `is`."""


@runtime_checkable
class Rules(Protocol[MoveT]):
    """A game, or one variant of it: a frozen value, checked when it is made.

    A class needs no base to follow this protocol. `attrs.evolve` makes a variant. To keep rules of
    several games together, annotate them as `Rules[Any]`.

    Examples:
        >>> import attrs
        >>> from boardrules.games import six
        >>> attrs.evolve(six.Rules(), width=9, height=9)
        six.Rules(width=9, height=9)
    """

    if TYPE_CHECKING:

        @property
        def players(self) -> int:
            """How many play. They are numbered from 0."""

    else:
        players: int

    @abstractmethod
    def start(self) -> State[MoveT]:
        """Return the state before the first move."""


@runtime_checkable
class State(Protocol[MoveT]):
    """A position, with all that decides how play goes on from it.

    A state is deeply immutable, hashable and picklable. It holds no history and no random
    generator, so two move orders that reach one position give equal states.

    A game subclasses `State` and writes `rules`, `to_move`, `outcome`, `legal_moves` and `after`.
    The first three may be properties, or fields that are annotated in the class body. All the
    other members have working defaults.

    Examples:
        >>> from boardrules.games import tortuga
        >>> start = tortuga.Rules().start()
        >>> start.play("d2-d3").to_move, start.to_move
        (1, 0)
    """

    __slots__ = ()

    # A game may give these three as fields or as properties. Were they real properties, a dataclass
    # would take them for its fields' defaults. Mypy lets either form override a property. Pyright
    # does not, but it allows both if the base has no annotation. So each checker gets its own
    # branch: mypy takes `MYPY` to be true, and Pyright alone knows the value of `os.name`.
    if TYPE_CHECKING and not MYPY:
        rules = _ReadOnly[Rules[MoveT]]()
        to_move = _ReadOnly[int | Chance | None]()
        outcome = _ReadOnly[Outcome | None]()

    if TYPE_CHECKING and os.name == "for mypy":

        @property
        @abstractmethod
        def rules(self) -> Rules[MoveT]:
            """The rules in force."""

        @property
        @abstractmethod
        def to_move(self) -> int | Chance | None:
            """A player from 0, `CHANCE`, or `None` when the game is over."""

        @property
        @abstractmethod
        def outcome(self) -> Outcome | None:
            """How the game ended, or `None` while it goes on."""

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """Return the moves, as an immutable sequence in a stable order.

        It is empty exactly when the game is over. At `CHANCE` it lists what can happen.
        """

    @abstractmethod
    def after(self, move: MoveT) -> Self:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""

    def play(self, move: MoveT | str) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the violation that `why_illegal` gives.
        """
        violation = self.why_illegal(move)
        if violation is None:
            return self.after(listed_move(self, move))
        if isinstance(move, str):
            try:
                parsed(self, move)
            except NotationError:
                raise NotationError(violation) from None
        raise IllegalMove(violation)

    def why_illegal(self, move: MoveT | str) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`. Never raises."""
        try:
            listed_move(self, move)
        except IllegalMove as error:
            return error.violation
        return None

    def format_move(self, move: MoveT) -> str:
        """Write a move's notation, which has no spaces. By default that is `str(move)`."""
        return default_notation(move)

    def parse_move(self, text: str) -> MoveT:
        """Read a move's notation, forgiving letter case and outer spaces.

        The move need not be legal, though the default knows only the moves that are.

        Raises:
            NotationError: If the text cannot be read as a move.
        """
        if isinstance(text, str):
            moves = {self.format_move(move): move for move in self.legal_moves()}
            word = _no_spaces(text)
            if word in moves:
                return moves[word]
            alike = [move for name, move in moves.items() if name.casefold() == word.casefold()]
            if len(alike) == 1:
                return alike[0]
        raise NotationError(_suggesting(self, "notation", brief(text)))

    def chance_outcomes(self) -> Sequence[tuple[MoveT, Fraction]]:
        """Return chance's moves with their odds, which sum to exactly 1. By default, uniform.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        check_chance(self.to_move)
        moves = self.legal_moves()
        odds = Fraction(1, len(moves))
        return tuple((move, odds) for move in moves)

    def sample_chance(self, rng: Random) -> MoveT:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return draw(self.chance_outcomes(), rng)

    def view(self, player: int) -> Self:
        """Return a playable state that holds only what this player may know.

        What the player has not seen is left for chance to decide again: a hidden card goes back
        into the deck. By default there are no secrets.
        """
        check_player(player, self.rules.players)
        return self

    if not TYPE_CHECKING:  # It is not part of the contract.

        def _repr_svg_(self):
            """Let Jupyter draw a state that has a picture."""
            picture = getattr(self, "picture", None)
            return picture()._repr_svg_() if callable(picture) else None


StateT = TypeVar("StateT", bound=State[Any])
StateT_co = TypeVar("StateT_co", bound=State[Any], covariant=True)
RulesT = TypeVar("RulesT", bound=Rules[Any])


def offers(owner: object, method: str) -> bool:
    """Tell whether a state or rules have a method. A class may switch one off with `None`."""
    return callable(getattr(owner, method, None))


def listed_move(state: State[MoveT], move: object) -> MoveT:
    """Find the entry of `legal_moves()` that a move or its notation stands for."""
    moves = tuple(state.legal_moves())  # A string of moves would match its substrings.
    try:
        return moves[moves.index(move)]
    except Exception:  # Not listed, or a stranger whose `==` raises.
        if not isinstance(move, str):
            raise IllegalMove(not_listed(state, move)) from None
    read = parsed(state, move)
    if read not in moves:
        raise IllegalMove(_suggesting(state, "not_legal", move.strip()))
    return read


def parsed(state: State[MoveT], text: str) -> MoveT:
    """Parse with a game's own parser, which may refuse text as `int` or a `dict` does."""
    try:
        return state.parse_move(text)
    except IllegalMove:
        raise
    except (ValueError, LookupError) as error:
        raise NotationError(_suggesting(state, "notation", brief(text))) from error


def not_listed(state: State[MoveT], move: object) -> Violation:
    """Refuse a value that is not among the legal moves."""
    moves = state.legal_moves()
    if not any(isinstance(move, type(legal)) for legal in moves):
        return _suggesting(state, "not_a_move", brief(move))
    try:
        shown = state.format_move(move)  # type: ignore[arg-type]
    except Exception:  # It has a move's type, and may still not be one.
        shown = brief(move)
    return _suggesting(state, "not_legal", shown if len(shown) <= _LONGEST_SHOWN else brief(move))


def _suggesting(state: State[MoveT], code: str, shown: str) -> Violation:
    moves = state.legal_moves()
    if not moves:
        return Violation("game_over", None, "the game is over")
    return not_among(code, shown, map(state.format_move, moves), len(moves))


def not_among(code: str, shown: str, notations: Iterable[str], count: int) -> Violation:
    """Refuse a move by naming the first few of the `count` legal ones."""
    first = list(islice(notations, _MOVES_TO_SUGGEST))
    more = count - len(first)
    names = ", ".join(first) + (f" and {more} more" if more else "")
    details = {"move": shown, "legal": first, "more": more}
    return Violation(code, None, f"{shown} is not one of the legal moves: {names}", details=details)


def default_notation(move: object) -> str:
    """Write `str(move)` without spaces, or an enum member's name."""
    name = move.name if isinstance(move, enum.Enum) else None
    text = _no_spaces(name or str(move))
    return with_sorted_sets(text) if "frozenset({" in text else text


def _no_spaces(text: str) -> str:
    """Drop all white space."""
    return "".join(text.split())


def with_sorted_sets(text: str) -> str:
    """Sort what stands in braces: Python's order changes from one process to the next."""
    groups = [[""]]  # The items so far of each bracket that is open.
    for character in text:
        if character == ",":
            groups[-1].append("")
            continue
        if character in ")]}" and len(groups) > 1:
            items = groups.pop()
            groups[-1][-1] += ",".join(sorted(items) if character == "}" else items)
        groups[-1][-1] += character
        if character in "([{":
            groups.append([""])
    return "".join(map(",".join, groups))


def check_chance(to_move: int | Chance | None) -> None:
    """Raise what `chance_outcomes` and `sample_chance` promise, unless chance is to move.

    Examples:
        >>> check_chance(0)
        Traceback (most recent call last):
        boardrules.BoardRulesError: chance has no move here: player 0 is to move
    """
    if to_move is not CHANCE:
        now = "the game is over" if to_move is None else f"player {to_move} is to move"
        raise _errors.BoardRulesError(f"chance has no move here: {now}")


def check_rng(rng: Random) -> Random:
    """Return `rng` if it draws as a `random.Random` does, or raise `FieldError`.

    Examples:
        >>> check_rng(7)
        Traceback (most recent call last):
        boardrules.FieldError: rng must be a random.Random, ...
    """
    if not hasattr(rng, "randrange"):
        numpy = "; from NumPy's generator, make random.Random(rng.bytes(16))"
        hint = numpy if hasattr(rng, "bytes") else ""
        raise _errors.FieldError("rng", f"a random.Random, such as random.Random(0){hint}", rng)
    return rng


def draw(outcomes: Sequence[tuple[MoveT, Fraction]], rng: Random) -> MoveT:
    """Draw one outcome with exactly its odds. Whole numbers do the work, so nothing is rounded.

    Examples:
        >>> import random
        >>> from fractions import Fraction
        >>> draw([("hit", Fraction(1, 3)), ("miss", Fraction(2, 3))], random.Random(0))
        'miss'
    """
    tickets = math.lcm(*(odds.denominator for _, odds in outcomes))
    ticket = check_rng(rng).randrange(tickets)
    for outcome, odds in outcomes:
        ticket -= odds.numerator * (tickets // odds.denominator)
        if ticket < 0:
            return outcome
    raise _errors.BoardRulesError(
        f"the chance odds sum to {sum(odds for _, odds in outcomes)}, not to 1"
    )
