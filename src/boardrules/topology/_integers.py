"""Operations on sets of bits that need no board."""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Final, TypeVar

if TYPE_CHECKING:
    from random import Random

T = TypeVar("T")

_DIGITS: Final = bytes.maketrans(b"01", bytes([0, 1]))
_SPARSE = 12  # With fewer than one bit in this many set, finding them beats passing over them all.


def flags(bits: int) -> bytes:
    """Spell the bits as 0 and 1, lowest first, for `itertools.compress`."""
    return bin(bits)[:1:-1].encode().translate(_DIGITS)


def from_indices(places: Collection[int]) -> int:
    """Set the bits at some indices, in time linear in the length."""
    buffer = bytearray(max(places, default=0) // 8 + 1)
    for index in places:
        buffer[index >> 3] |= 1 << (index & 7)
    return int.from_bytes(buffer, "little")


def indices(bits: int) -> Iterator[int]:
    """Yield the index of each set bit, lowest first, in time linear in the length.

    Examples:
        >>> list(indices(0b10110))
        [1, 2, 4]
    """
    digits = bin(bits)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def select(table: Sequence[T], bits: int) -> Iterator[T]:
    """Yield a table's entry for each set bit, lowest first."""
    if bits.bit_count() * _SPARSE < bits.bit_length():
        return map(table.__getitem__, indices(bits))
    return compress(table, flags(bits))


def nth_index(bits: int, n: int) -> int:
    """Return the index of the set bit that has `n` set bits below it.

    Examples:
        >>> nth_index(0b10110, 2)
        4
    """
    skipped = 0
    while n > 3:  # Keep the half that holds it. The last few are quicker one by one.
        half = bits.bit_length() >> 1
        low = bits & (1 << half) - 1
        below = low.bit_count()
        if n < below:
            bits = low
        else:
            bits, n, skipped = bits >> half, n - below, skipped + half
    for _ in range(n):
        bits &= bits - 1
    return skipped + (bits & -bits).bit_length() - 1


def sample(bits: int, count: int, rng: "Random") -> int:
    """Choose `count` of the set bits, with every choice equally likely.

    Examples:
        >>> import random
        >>> sample(0b1011, 2, random.Random(0)).bit_count()
        2
    """
    # Each round splits the bits by a coin each, and takes or drops one part whole.
    chosen, length = 0, bits.bit_length()
    while count > 0 and bits:
        heads = bits & rng.getrandbits(length)
        size = heads.bit_count()
        if size > count:
            bits = heads
        else:
            chosen, bits, count = chosen | heads, bits ^ heads, count - size
    return chosen


def digest(*sets: int) -> int:
    """Hash sets. Python's own hash of an integer cannot tell bits that are 61 apart.

    Examples:
        >>> hash(1) == hash(1 << 61), digest(1) == digest(1 << 61)
        (True, False)
    """
    return hash(tuple([bits % 1_000_000_007 for bits in sets]))


def shifted(bits: int, step: int) -> int:
    """Move bits by a step of either sign. The result may hold bits that are not cells."""
    return bits << step if step >= 0 else bits >> -step


def grow(bits: int, steps: tuple[int, ...]) -> int:
    """Add every neighbour. The result may hold bits that are not cells.

    Examples:
        >>> bin(grow(0b0100, steps=(1,)))
        '0b1110'
    """
    grown = bits
    for step in steps:
        grown |= bits << step | bits >> step
    return grown


def flood(seeds: int, within: int, steps: tuple[int, ...]) -> int:
    """Return the cells of `within` that are joined, through it, to a seed that is in it.

    Examples:
        >>> bin(flood(0b1, within=0b10111, steps=(1,)))
        '0b111'
    """
    reached, before = seeds & within, 0
    while reached != before:
        before = reached
        for step in steps:
            reached |= (reached << step | reached >> step) & within
    return reached


def regions(bits: int, steps: tuple[int, ...]) -> Iterator[int]:
    """Yield the connected parts, in the order of their lowest bits.

    Examples:
        >>> [bin(part) for part in regions(0b11011, steps=(1,))]
        ['0b11', '0b11000']
    """
    while bits:
        region = flood(bits & -bits, bits, steps)
        yield region
        bits ^= region
