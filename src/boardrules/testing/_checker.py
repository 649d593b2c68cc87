"""Applying the laws and a user's invariants to the states of one variant."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

import attrs

from boardrules.core._errors import brief
from boardrules.core._protocol import Rules, State
from boardrules.testing._arguments import Options
from boardrules.testing._laws import LAWS, Law
from boardrules.testing._laws._probe import NONSENSE, Budget, Probe, Variant
from boardrules.testing._walks import MANY_MOVES, Path, listed

_QUICK = [name for name, law in LAWS.items() if law.quick]
_MOVES_TO_REMEMBER = 2000
_MOVES_IF_WIDE = 4


@attrs.define(eq=False)
class Fault(Exception):
    """A broken law, on its way to becoming a `LawBroken`.

    Attributes:
        law: Its name.
        detail: What is wrong, in a sentence.
        path: Where. `None` if the game did not even start.
        cause: The exception behind it, if any.
        test: What found it: a law's name, `"invariants"` or `"step"`. `None` if it takes more than
            one state to show.
        suspects: The move that shows it, if one does.
    """

    law: str
    detail: str
    path: Path | None
    cause: BaseException | None = None
    test: str | None = None
    suspects: tuple[Any, ...] = ()

    @property
    def is_new(self) -> bool:
        """Whether its law only warns unless the check is strict. An invariant may have any name."""
        return self.test != "invariants" and self.law in LAWS and LAWS[self.law].new

    def is_like(self, other: Fault) -> bool:
        """Say whether two faults are of one kind, so that shrinking may trade one for the other."""
        return self.law == other.law and type(self.cause) is type(other.cause)


def crash(error: Exception, path: Path | None, during: str = "") -> Fault:
    """Make the fault for an exception from the game's own code."""
    return Fault("exception", f"{type(error).__name__}{during}: {error}", path, error)


class Checker:
    """Tries the laws on states of one variant.

    A broken law of version 0.1 raises a `Fault`. The first fault against each newer law is kept
    instead, and checking goes on without that law.

    Attributes:
        new_faults: Those kept, by law.
        budget: For the expensive laws.
        sampled: Whether a position had too many moves for every law to be tried.
    """

    def __init__(self, rules: Rules[Any], options: Options, seed: int) -> None:
        self.rules, self.options, self.rng = rules, options, Random(seed)
        self.new_faults: dict[str, Fault] = {}
        self.budget = Budget(0)
        self.sampled = False
        self._variant = Variant(rules, options.local_classes)
        self._met: dict[str, Any] = {}  # Moves from all over the game, by notation.
        self._slow = {
            name: law
            for name, law in LAWS.items()
            if law.check and not law.quick and name not in options.skip
        }

    def start(self) -> Path:
        """Return the path of no moves."""
        try:
            return Path(self.rules.start())
        except Exception as error:
            raise crash(error, None, " in start()") from error

    def check_quick(self, path: Path) -> None:
        """Try the quick laws and the invariants."""
        probe = Probe(self._variant, self.budget, path)
        for name in _QUICK:
            self._try(name, probe)
        self._try_invariants(path)

    def check_slow(self, path: Path, sample: int | None) -> None:
        """Try the slow laws, with this many legal moves and as many others, or with all."""
        self.budget.states += 1
        probe = self._probe(path, sample)
        wide = len(path.state.legal_moves()) > MANY_MOVES
        self.sampled |= wide
        for name, law in self._slow.items():
            if name in self.new_faults or (wide and not self._affordable(name, law, path.state)):
                continue
            try:
                self._try(name, probe)
            except Fault as fault:
                if not law.new:
                    raise
                self.new_faults[name] = fault

    def advance(self, path: Path, move: object) -> Path:
        """Play a legal move, and try what must hold of every step."""
        state = path.state
        try:
            before = hash(state), state.to_move, state.outcome
            self.remember(state, (move,))
            later = path.then(move)
            changed = before != (hash(state), state.to_move, state.outcome)
        except Exception as error:
            fault = crash(error, path, f" on playing {_shown(state, move)}")
            raise attrs.evolve(fault, test="step", suspects=(move,)) from error
        if changed and "immutability" not in self.options.skip:
            detail = f"playing {_shown(state, move)} changed the state that it was played in"
            raise Fault("immutability", detail, path, None, "step", (move,))
        if not callable(getattr(later.state, "legal_moves", None)):
            detail = f"playing {_shown(state, move)} returns {brief(later.state)}, and not a state"
            raise Fault("determinism", detail, path, None, "step", (move,))
        try:
            hash(later.state)
        except Exception:  # The law words it.
            self._try("hash", Probe(self._variant, self.budget, later))
        for name, invariant in self.options.step_invariants:
            _check_invariant(name, invariant, (state, move, later.state), later)
        return later

    def remember(self, state: State[Any], moves: Iterable[object]) -> None:
        """Keep moves, to try them where they are not legal."""
        for move in islice(moves, _MOVES_TO_REMEMBER):
            if len(self._met) >= _MOVES_TO_REMEMBER:
                break
            self._met.setdefault(str(state.format_move(move)), move)

    def retry(self, fault: Fault, path: Path) -> Fault | None:
        """Return a fault like `fault` at the end of `path`, by the one test that found it."""
        self.budget.states += 1
        self.budget.counted.clear()
        self.budget.played_out.clear()
        try:
            if fault.test == "invariants":
                self._try_invariants(path)
                if path.previous is not None and self.options.step_invariants:
                    self.advance(path.previous, path.move)
            elif fault.test == "step":
                for move in self._probe(path, 3, fault.suspects).moves:
                    self.advance(path, move)
            elif fault.test is not None:
                law, state = LAWS[fault.test], path.state
                wide = law.cost and len(state.legal_moves()) > MANY_MOVES
                if not wide or self._affordable(fault.test, law, state):
                    sample = 3 if fault.suspects or law.new else 0
                    self._try(fault.test, self._probe(path, sample, fault.suspects))
        except Fault as found:
            return found if found.is_like(fault) else None
        except Exception:  # Another fault, which must not hide this one.
            return None
        return None

    def _affordable(self, name: str, law: Law, state: State[Any]) -> bool:
        """Say whether to try a law in a wide position, and charge it if so."""
        if law.cost is None:
            return True
        defaults = (
            getattr(type(state), member, None) is getattr(State, member)
            for member in ("parse_move", "play", "why_illegal")
        )
        if law.cost == "list" or any(defaults) or not self.budget.allows(name):
            return False
        self.budget.spend(name, len(state.legal_moves()))  # The game's own code may list them.
        return True

    def _probe(self, path: Path, sample: int | None, suspects: Sequence[object] = ()) -> Probe:
        legal = path.state.legal_moves()
        if len(legal) > MANY_MOVES:
            sample = min(_MOVES_IF_WIDE, MANY_MOVES if sample is None else sample)
        known = listed(legal) if suspects else ()
        moves = [move for move in suspects if move in known] + self._some(legal, sample)
        others = [*suspects, *self._some(list(self._met.values()), sample)]
        # A move that was just played is the likeliest to be accepted again by mistake.
        recent = (one.move for one in (path, path.previous) if one is not None and one.length)
        others += [move for move in recent if move not in others]
        # Text is slow to check, and nearly always runs the same code as the move that it names.
        few = None if sample is None else 1
        texts = self._some(list(self._met), few) + self._some(NONSENSE, few)
        seed = self.rng.getrandbits(32)
        return Probe(self._variant, self.budget, path, moves, others, texts, seed)

    def _some(self, items: Sequence[Any], count: int | None) -> list[Any]:
        if count is None or count >= len(items):
            return list(items)
        return [items[index] for index in sorted(self.rng.sample(range(len(items)), count))]

    def _try(self, name: str, probe: Probe) -> None:
        law, path = LAWS[name], probe.path
        assert law.check is not None
        try:
            owner = self.rules if law.needs and law.needs.startswith("rules.") else path.state
            if law.needs and not callable(getattr(owner, law.needs.removeprefix("rules."), None)):
                return
            problem = next(law.check(path.state, probe), None)
        except Exception as error:
            during = "".join(f" on trying {_shown(path.state, move)}" for move in probe.tried)
            fault = attrs.evolve(crash(error, path, during), test=name, suspects=probe.tried)
            # An exception under a new law counts as that law, so that it too only warns.
            raise attrs.evolve(fault, law=name if law.new else fault.law) from error
        if problem is not None:
            raise Fault(name, problem, path, None, name, probe.tried)

    def _try_invariants(self, path: Path) -> None:
        for name, invariant in self.options.invariants:
            _check_invariant(name, invariant, (path.state,), path)


def _check_invariant(
    name: str, invariant: Callable[..., object], arguments: tuple[object, ...], path: Path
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
        raise Fault(name, detail, path, error, "invariants") from error
    raise Fault(name, detail, path, None, "invariants")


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
