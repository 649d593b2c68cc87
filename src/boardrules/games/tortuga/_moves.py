"""The moves of Tortuga. They hold no judgement: a state says whether one is legal."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from boardrules import FieldError
from boardrules.authoring import one_of, unchecked_constructor
from boardrules.topology import Hex

Sign: TypeAlias = Literal["", "+", "-"]


@attrs.frozen(weakref_slot=False)
class Step:
    """A step forward to an empty cell, written `d2-d3`.

    Attributes:
        origin: Where the turtle stands.
        target: Where it goes.
    """

    origin: Hex
    target: Hex


@attrs.frozen(weakref_slot=False)
class Hop:
    """One hop of a chain. It is not a move by itself.

    Attributes:
        landing: The cell behind the turtle that is crossed.
        sign: Over an overturned turtle, `"+"` if the mover takes it and `"-"` if the rival gets it.
            Otherwise empty.
    """

    landing: Hex
    sign: Sign = attrs.field(default="", validator=one_of("", "+", "-"))


def _hops(hops: Iterable[Hop]) -> tuple[Hop, ...]:
    if isinstance(hops, Iterable):
        listed = tuple(hops)
        if all(type(hop) is Hop for hop in listed):
            return listed
    raise FieldError("hops", "an iterable of Hop values", hops)


@attrs.frozen(weakref_slot=False)
class Chain:
    """One or more hops by one turtle, written `d1:d3+:f3`.

    Attributes:
        origin: Where the turtle stands.
        hops: Its hops, in order.
    """

    origin: Hex
    hops: tuple[Hop, ...] = attrs.field(converter=_hops)

    @property
    def target(self) -> Hex:
        """Where the turtle ends."""
        return self.hops[-1].landing if self.hops else self.origin


@attrs.frozen(weakref_slot=False)
class Pass:
    """The only move of a blocked player when `blocked="passes"`, written `pass`."""


new_chain = unchecked_constructor(Chain)

Move: TypeAlias = Step | Chain | Pass
"""Any move of Tortuga."""


@attrs.frozen
class Continuations:
    """The ways to go on from a half-entered move, from `State.continuations`.

    Each of them leads to at least one legal move.

    Attributes:
        steps: The turtle's legal steps. There are none once it has hopped.
        chains: The chain so far with one more hop, for each hop that may come next.
        may_stop: Whether the chain so far is itself a legal move.
    """

    steps: tuple[Step, ...]
    chains: tuple[Chain, ...]
    may_stop: bool
