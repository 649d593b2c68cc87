"""What the bots, the lab, the testing kit and house rules ask of a game."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeVar, runtime_checkable

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

    from boardrules.core._outcome import Outcome
    from boardrules.core._protocol import State

T = TypeVar("T")
MoveT_co = TypeVar("MoveT_co", covariant=True)


@runtime_checkable
class Evaluated(Protocol):
    """A state that can guess how its game will end."""

    def evaluate(self) -> Sequence[float]:
        """Guess each player's payoff: by default a share of the win, from 0 to 1 and summing to 1.

        If the rules follow `HasPayoffs`, it is on their scale instead. It is asked of unfinished
        states only, those where chance is to move included. The bots refuse any other scale.
        """


@runtime_checkable
class OrdersMoves(Protocol[MoveT_co]):
    """A state that can guess which moves are best."""

    def ordered_moves(self) -> Sequence[MoveT_co]:
        """Return all the legal moves, the most promising first. Asked when a player is to move."""


@runtime_checkable
class PlaysOut(Protocol):
    """A state that can give the result of random play without making the states on the way."""

    def playout(self, rng: "Random", limit: int, /) -> "Outcome | Self | None":
        """Play on at random, for at most `limit` moves. It is asked of unfinished states only.

        The result must have exactly the odds of real random play, in which a player picks evenly
        among the legal moves and chance keeps to its odds. Chance's moves count towards `limit`.

        Returns:
            The outcome, or the unfinished state after `limit` moves. `None` says that no shortcut
                fits these rules or this limit, and the caller then plays the moves itself.
        """


@runtime_checkable
class HasPayoffs(Protocol):
    """A rules value whose outcomes have `payoffs` on a scale of their own.

    Without it, payoffs lie from 0 to 1 and, with two or more players, sum to 1. So a game in
    which all can lose needs it too. The two members may be class attributes.
    """

    @property
    def payoff_range(self) -> "tuple[int | Fraction, int | Fraction]":
        """The least and the most that one player can get."""

    @property
    def payoff_sum(self) -> "int | Fraction | None":
        """What the payoffs of every outcome add up to, or `None` if that varies."""


@runtime_checkable
class HasPositionText(Protocol):
    """A state that can be written as one line. Its rules read it with `parse_position(text)`."""

    def format_position(self) -> str:
        """Write the position, so that `self.rules.parse_position` gives an equal state."""


@runtime_checkable
class HasPositionKey(Protocol):
    """A state that says what counts as the same position, for rules about repetition."""

    def position_key(self) -> Hashable | None:
        """Return a value that is equal for the same position: the state without its counters.

        `None` says that this state is not counted, and so repeats nothing. That suits the middle
        of a turn, and the state after a pass, which must stay legal.
        """


@runtime_checkable
class HasHouseRules(Protocol):
    """Rules that can report on their house rules: those of `house.amend` and `house.Match`."""

    def house_rule_names(self) -> tuple[str, ...]:
        """Name the house rules in order. A second rule of one class is `"MoveLimit #2"`."""

    def acting_rules(self, state: "State[Any]", move: Any, /) -> frozenset[str]:
        """Name the house rules that change something at a legal move.

        A rule acts if it forbids or offers a move in this state, or changes the odds, the next
        state, the outcome or the seats. A change to its own memory does not count.
        """

    def outdated_by(self, member: Literal["evaluate", "ordered_moves"], /) -> tuple[str, ...]:
        """Name the house rules that change what wins, and do not correct this member of a state."""


class Pick(Protocol):
    """Makes one choice for `HasVariants.draw_variant`."""

    def __call__(self, field: str, options: Sequence[T], /) -> T:
        """Return one of `options`, or the value that the caller fixed for `field`.

        List the simplest option first: a failing variant shrinks towards it. A choice that is
        only a part of a field takes any other name, and may be made many times.
        """


@runtime_checkable
class HasVariants(Protocol):
    """A rules class that `boardrules.testing.variants` can draw from.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Nim:
        ...     heap: int
        ...     most: int
        ...
        ...     @classmethod
        ...     def draw_variant(cls, pick):
        ...         heap = pick("heap", range(1, 20))
        ...         return cls(heap, most=pick("most", range(1, heap + 1)))
        >>> Nim.draw_variant(lambda field, options: options[0])
        Nim(heap=1, most=1)
    """

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build valid rules, leaving every choice to `pick`."""
