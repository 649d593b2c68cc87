"""Applying the laws and a user's invariants to the states of one variant."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

import attrs

from boardrules.core._errors import brief
from boardrules.core._protocol import Rules, State
from boardrules.testing import _laws, _move_laws
from boardrules.testing._explore import Trail
from boardrules.testing._laws import Complaints, Probe

Law: TypeAlias = Callable[[State[Any], Probe], Complaints]
Invariants: TypeAlias = tuple[tuple[str, Callable[..., object]], ...]

# In the order of trial. A law takes those before it for granted, so a fault gets its own name.
_QUICK: Mapping[str, Law] = {
    "move_list": _laws.move_list,
    "game_over": _laws.game_over,
    "players": _laws.players,
    "hash": _laws.hashing,
}
_SLOW: Mapping[str, Law] = {
    "distinct_moves": _laws.distinct_moves,
    "stable_order": _laws.stable_order,
    "immutability": _move_laws.immutability,
    "determinism": _move_laws.determinism,
    "pickle": _laws.pickling,
    "notation": _move_laws.notation,
    "lenient_parsing": _move_laws.lenient_parsing,
    "legality": _move_laws.legality,
    "chance": _laws.chance,
    "fair_draws": _laws.fair_draws,
    "view": _laws.view,
}
SKIPPABLE = (*_SLOW, "equality", "ends")

_NONSENSE = ("", "?!", "no such move")
_MOVES_TO_REMEMBER = 2000


@attrs.frozen
class Terms:
    """What the caller asks of a game."""

    invariants: Invariants = ()
    step_invariants: Invariants = ()
    skip: tuple[str, ...] = ()
    max_moves: int | None = None
    local_classes: list[type] = attrs.field(factory=list, eq=False)


@attrs.define(eq=False)
class Fault(Exception):
    """A broken law, on its way to becoming a `LawBroken`.

    Attributes:
        law: Its name.
        detail: What is wrong, in a sentence.
        trail: Where. `None` if the game did not even start.
        cause: The exception behind it, if any.
        test: What found it: a law's name, `"invariants"` or `"step"`. `None` if it takes more than
            one state to show.
        suspects: The move that shows it, if one does.
    """

    law: str
    detail: str
    trail: Trail | None
    cause: BaseException | None = None
    test: str | None = None
    suspects: tuple[Any, ...] = ()

    def is_like(self, other: Fault) -> bool:
        """Say whether two faults are of one kind, so that shrinking may trade one for the other."""
        return self.law == other.law and type(self.cause) is type(other.cause)


def crash(error: Exception, trail: Trail | None, during: str = "") -> Fault:
    """Make the fault for an exception from the game's own code."""
    return Fault("exception", f"{type(error).__name__}{during}: {error}", trail, error)


class Examiner:
    """Tries the laws on states of one variant, and raises a `Fault` at the first that is broken."""

    def __init__(self, rules: Rules[Any], terms: Terms, seed: int) -> None:
        self.rules, self.terms, self.rng = rules, terms, Random(seed)
        self._met: dict[str, Any] = {}  # Moves from all over the game, by notation.
        self._weighed: dict[State[Any], tuple[Fraction, ...]] = {}

    def start(self) -> Trail:
        """Return the trail of no moves."""
        try:
            return Trail(self.rules.start())
        except Exception as error:
            raise crash(error, None, " in start()") from error

    def glance(self, trail: Trail) -> None:
        """Try the quick laws and the invariants."""
        probe = Probe(self.rules.players, self.terms.local_classes)
        for name, law in _QUICK.items():
            self._try(name, law, trail, probe)
        self._try_invariants(trail)

    def scrutinise(self, trail: Trail, sample: int | None) -> None:
        """Try the slow laws, with this many legal moves and as many others, or with all."""
        probe = self._probe(trail, sample)
        if sample is not None:  # Counting draws is dear, so a variant has one allowance of states.
            probe.weighed = self._weighed
        for name, law in _SLOW.items():
            if name not in self.terms.skip:
                self._try(name, law, trail, probe)

    def advance(self, trail: Trail, move: object) -> Trail:
        """Play a legal move, and try what must hold of every step."""
        state = trail.state
        try:
            before = hash(state), state.to_move, state.outcome
            self.remember(state, (move,))
            onward = trail.then(move)
            changed = before != (hash(state), state.to_move, state.outcome)
        except Exception as error:
            fault = crash(error, trail, f" on playing {_shown(state, move)}")
            raise attrs.evolve(fault, test="step", suspects=(move,)) from error
        if changed and "immutability" not in self.terms.skip:
            detail = f"playing {_shown(state, move)} changed the state that it was played in"
            raise Fault("immutability", detail, trail, None, "step", (move,))
        if not callable(getattr(onward.state, "legal_moves", None)):
            detail = f"playing {_shown(state, move)} returns {brief(onward.state)}, and not a state"
            raise Fault("determinism", detail, trail, None, "step", (move,))
        self._try("hash", _laws.hashing, onward, Probe(self.rules.players, []))
        for name, invariant in self.terms.step_invariants:
            _hold(name, invariant, (state, move, onward.state), onward)
        return onward

    def remember(self, state: State[Any], moves: Iterable[object]) -> None:
        """Keep moves, to try them where they are not legal."""
        for move in moves:
            if len(self._met) < _MOVES_TO_REMEMBER:
                self._met.setdefault(str(state.format_move(move)), move)

    def retry(self, fault: Fault, trail: Trail) -> Fault | None:
        """Return a fault like `fault` at the end of `trail`, by the one test that found it."""
        try:
            if fault.test == "invariants":
                self._try_invariants(trail)
                if trail.previous is not None and self.terms.step_invariants:
                    self.advance(trail.previous, trail.move)
            elif fault.test == "step":
                for move in self._probe(trail, 3, fault.suspects).moves:
                    self.advance(trail, move)
            elif fault.test is not None:
                law = _QUICK.get(fault.test) or _SLOW[fault.test]
                sample = 3 if fault.suspects else 0
                self._try(fault.test, law, trail, self._probe(trail, sample, fault.suspects))
        except Fault as found:
            return found if found.is_like(fault) else None
        except Exception:  # Another fault, which must not hide the one in hand.
            return None
        return None

    def _probe(self, trail: Trail, sample: int | None, suspects: Sequence[object] = ()) -> Probe:
        legal = trail.state.legal_moves()
        moves = [move for move in suspects if move in legal] + self._some(legal, sample)
        strangers = [*suspects, *self._some(list(self._met.values()), sample)]
        # A move that was just played is the likeliest to be let through again.
        recent = (one.move for one in (trail, trail.previous) if one is not None and one.length)
        strangers += [move for move in recent if move not in strangers]
        # Text is dear to judge, and nearly always takes the same path as the move that it names.
        few = None if sample is None else 1
        texts = self._some(list(self._met), few) + self._some(_NONSENSE, few)
        seed = self.rng.getrandbits(32)
        return Probe(self.rules.players, self.terms.local_classes, moves, strangers, texts, seed)

    def _some(self, items: Sequence[Any], count: int | None) -> list[Any]:
        if count is None or count >= len(items):
            return list(items)
        return [items[index] for index in sorted(self.rng.sample(range(len(items)), count))]

    def _try(self, name: str, law: Law, trail: Trail, probe: Probe) -> None:
        try:
            complaint = next(law(trail.state, probe), None)
        except Exception as error:
            during = "".join(f" on trying {_shown(trail.state, move)}" for move in probe.tried)
            fault = crash(error, trail, during)
            raise attrs.evolve(fault, test=name, suspects=probe.tried) from error
        if complaint is not None:
            raise Fault(name, complaint, trail, None, name, probe.tried)

    def _try_invariants(self, trail: Trail) -> None:
        for name, invariant in self.terms.invariants:
            _hold(name, invariant, (trail.state,), trail)


def _hold(
    name: str, invariant: Callable[..., object], arguments: tuple[object, ...], trail: Trail
) -> None:
    """Raise a fault unless an invariant returns something true, or nothing at all."""
    try:
        result = invariant(*arguments)
        if result is None or result is True:
            return
        if isinstance(result, Iterator | Awaitable):
            detail = f"it returned a {type(result).__name__}, which is true whatever it holds"
        elif result:
            return
        else:
            detail = f"it returned {brief(result)}"
    except _failures() as error:
        detail = f"it raised {type(error).__name__}: {error}".removesuffix(": ")
        raise Fault(name, detail, trail, error, "invariants") from error
    raise Fault(name, detail, trail, None, "invariants")


def _failures() -> tuple[type[BaseException], ...]:
    """What `pytest.fail` and `pytest.raises` raise is not an `Exception`, but is a failure."""
    pytest = sys.modules.get("pytest")
    return (Exception,) if pytest is None else (Exception, pytest.fail.Exception)


def _shown(state: State[Any], move: object) -> str:
    """Show a move, with its notation if that differs, since a report lists notations."""
    with suppress(Exception):
        if not isinstance(move, str) and (text := state.format_move(move)) != brief(move):
            return f"{brief(move)} (written {text!r})"
    return brief(move)
