"""The moves of the players and of chance, and which of them each phase offers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias, get_args

import attrs

from boardrules import FieldError, authoring
from boardrules.authoring import Selection, flag, instance, one_of
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._phases import Phase
from boardrules.games.conect_go._plans.conditions import CONDITIONS, VALUE_TYPES, Condition
from boardrules.games.conect_go._territory import reached, relocations, targets
from boardrules.games.conect_go.encounters import Throw
from boardrules.games.conect_go.encounters._state import ATTACKER
from boardrules.topology import Square
from boardrules.topology.bits import indices, nth_index

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.conect_go._board import Board, Layout
    from boardrules.games.conect_go._land import Land


Action: TypeAlias = Literal["place", "discard", "claim", "abandon", "capture", "swap"]
ACTIONS: Final[tuple[Action, ...]] = get_args(Action)

_a_cell = instance(Square, "a Square, such as state.grid.cell(name)")


@attrs.frozen
class Attack:
    """An attack by one of the player's cards (rule 10). It is written `south3-c1`.

    Attributes:
        origin: The cell of the attacking card.
        target: The field cell that it attacks.
    """

    origin: Square = attrs.field(validator=_a_cell)
    target: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Relocate:
    """A card's move over a bridge to the far row (rule 23). It is written `c5>north3`.

    Attributes:
        origin: The field cell that the card leaves.
        target: A vacant cell of the player's far row.
    """

    origin: Square = attrs.field(validator=_a_cell)
    target: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Pass:
    """A turn in which the player does nothing (rule 9). It is written `pass`."""


@attrs.frozen
class Fight:
    """The choice to go on against a shown card (rule 12). It is written `fight`."""


@attrs.frozen
class Withdraw:
    """The choice to leave a shown card alone (rule 12). It is written `withdraw`."""


@attrs.frozen
class Choose:
    """The choice of a cell for a prize or a penalty (rule 20). It is written `claim:c4`.

    Attributes:
        action: What is done there: `"place"` the card just drawn, `"discard"` a base card,
            `"claim"` an empty cell, `"abandon"` a cell so that it is dead, `"capture"` a cell
            with its card, or pick one of two cards to `"swap"`.
        cell: Where.
    """

    action: Action = attrs.field(validator=one_of(*ACTIONS))
    cell: Square = attrs.field(validator=_a_cell)


@attrs.frozen
class Draw:
    """Chance draws a card from the stock (rule 3). It is written `draw:Odin`.

    Attributes:
        card: The card's name, as the deck spells it.
    """

    card: str = attrs.field(validator=instance(str, "a card's name"))


@attrs.frozen
class Roll:
    """Chance settles one condition of the attacked cell (rule 7). It is written `shown:yes`.

    Attributes:
        condition: The name of a field of `Conditions`, from `"diagonal"` to `"amount"`.
        value: That field's value.
    """

    condition: Condition = attrs.field(validator=one_of(*CONDITIONS))
    value: bool | int | str

    def __attrs_post_init__(self) -> None:
        kind = VALUE_TYPES[self.condition]
        if kind is int:
            object.__setattr__(self, "value", authoring.check_whole("value", self.value))
        elif type(self.value) is not kind:
            raise FieldError("value", f"of type {kind.__name__} for {self.condition}", self.value)


@attrs.frozen
class Result:
    """Chance settles a whole encounter at once (rule 19). It is written `won` or `lost`.

    Attributes:
        won: Whether the attacker wins.
    """

    won: bool = attrs.field(validator=flag)


Move: TypeAlias = (
    Attack | Relocate | Pass | Fight | Withdraw | Choose | Draw | Roll | Result | Throw
)
"""Any move of Conect-Go, whether a player's or chance's."""

PASS: Final = Pass()
FIGHT: Final = Fight()
WITHDRAW: Final = Withdraw()
WON: Final = Result(True)
LOST: Final = Result(False)


def legal_moves(board: Board, land: Land, phase: Phase) -> Sequence[Move]:
    """List what the mover can do."""
    match phase:
        case phases.Acting():
            return _actions(board, land, phase.mover)
        case phases.Deciding():
            return FIGHT, WITHDRAW
        case phases.Choosing():
            return board.layout.choices(phase.action, phase.cells)
        case phases.Rolling():
            return board.dice[phase.condition].moves
        case phases.Fighting():
            return (WON, LOST) if board.rules.quick_encounters else board.throws.moves
        case phases.Over():
            return ()
    stock = board.stock
    return tuple(map(stock.draws.__getitem__, dict.fromkeys(stock.cards(land.drawable))))


def _actions(board: Board, land: Land, player: int) -> Sequence[Move]:
    """Rules 9, 10 and 23: list the attacks, the relocations and a pass."""
    layout, cards = board.layout, land.owned[player] & land.holding
    near, remote = reached(board, cards, targets(board, land, player), land.closed)
    movable, vacant = relocations(board, land, player)
    if not remote and not movable:
        return Selection(layout.attacks, near, (PASS,))
    others = _LongMoves(layout, (Attack, cards, remote), (Relocate, movable, vacant))
    return Selection(layout.attacks, near, others)


class _LongMoves(authoring.MoveList[Move]):
    """Moves from each of some cells to each of others, however far apart, and then a pass.

    A large field can have too many for a table, so each is made when it is asked for.
    """

    __slots__ = ("_at", "_kinds")

    def __init__(self, layout: Layout, *kinds: tuple[type[Attack | Relocate], int, int]) -> None:
        self._at, self._kinds = layout.at, kinds

    def __len__(self) -> int:
        return 1 + sum([starts.bit_count() * ends.bit_count() for _, starts, ends in self._kinds])

    def __iter__(self) -> Iterator[Move]:
        for kind, starts, ends in self._kinds:
            targets = [self._at[end] for end in indices(ends)]
            yield from (kind(self._at[start], to) for start in indices(starts) for to in targets)
        yield PASS

    def __getitem__(self, at: Any) -> Any:
        for kind, starts, ends in self._kinds:
            if at < (count := starts.bit_count() * ends.bit_count()):
                start, end = divmod(at, ends.bit_count())
                return kind(self._at[nth_index(starts, start)], self._at[nth_index(ends, end)])
            at -= count
        return (PASS,)[at]


def chance_outcomes(board: Board, land: Land, phase: Phase) -> tuple[tuple[Move, Fraction], ...]:
    """List chance's moves with their odds."""
    if isinstance(phase, phases.Rolling):
        return board.dice[phase.condition].outcomes
    if not isinstance(phase, phases.Fighting):
        authoring.check_chance(phase.mover)
        return board.stock.odds(land.drawable)
    if not board.rules.quick_encounters:
        return board.throws.outcomes
    wins = phase.encounter.odds()
    return (WON, wins), (LOST, 1 - wins)


def sample_chance(board: Board, land: Land, phase: Phase, rng: Random) -> Move:
    """Draw one of chance's moves with its odds."""
    if isinstance(phase, phases.Rolling):
        return board.dice[phase.condition].sample(rng)
    if not isinstance(phase, phases.Fighting):
        authoring.check_chance(phase.mover)
        return board.stock.sample(land.drawable, rng)
    if not board.rules.quick_encounters:
        return board.throws.sample(rng)
    return WON if phase.encounter.sample_winner(rng) == ATTACKER else LOST
