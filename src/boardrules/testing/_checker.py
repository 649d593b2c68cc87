"""Applying the laws and a user's invariants to the states of one variant."""

import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from random import Random
from typing import Any, TypeAlias

import attrs

from boardrules import BoardRulesError, IllegalMove, Rules, State, Violation
from boardrules.core._checks import flag, whole
from boardrules.core._errors import brief
from boardrules.core._protocol import offers
from boardrules.testing._laws import FOR_TOOLS, LAWS, QUICK, SKIPPABLE
from boardrules.testing._laws._probe import NONSENSE, Budget, Probe, Variant
from boardrules.testing._walks import MANY_MOVES, Path, listed, moves_near

Invariants: TypeAlias = tuple[tuple[str, Callable[..., object]], ...]

MAX_STATES = 10_000
SAMPLE = 4
"""How many moves are tried in a state, where there is no time to try them all."""

_MOVES_TO_REMEMBER = 2000
_PARSING = ("parse_move", "play", "why_illegal")


@attrs.frozen
class Options:
    """What the caller asks of each variant. See `check_game`."""

    invariants: Invariants
    step_invariants: Invariants
    skip: tuple[str, ...]
    strict: bool = attrs.field(validator=flag)
    max_moves: int | None = attrs.field(default=None, validator=whole(1, optional=True))
    max_states: int = attrs.field(default=MAX_STATES, validator=whole(1))
    seed: int = attrs.field(default=0, validator=whole(0))


@attrs.define(eq=False)
class Fault(Exception):
    """A broken law, on its way to becoming a `LawBroken`.

    Attributes:
        checker: That of the variant in which it was found.
        law: Its name.
        detail: What is wrong, in a sentence.
        path: Where. `None` if the game did not even start.
        cause: The exception behind it, if any.
        test: What found it: a law's name, `"invariants"` or `"step"`. `None` if it takes more than
            one state to show.
        suspects: The move that shows it, if one does.
    """

    checker: "Checker"
    law: str
    detail: str
    path: Path | None
    cause: BaseException | None = None
    test: str | None = None
    suspects: tuple[Any, ...] = ()

    @property
    def is_for_tools(self) -> bool:
        """Whether its law is one of `FOR_TOOLS`. An invariant may have the same name as one."""
        return self.test != "invariants" and self.law in FOR_TOOLS

    def is_like(self, other: "Fault") -> bool:
        """Say whether two faults are of one kind, so that shrinking may trade one for the other."""
        return self.law == other.law and type(self.cause) is type(other.cause)


class Checker:
    """Tries the laws on states of one variant.

    A fault is raised, since the later laws cannot be trusted after it. The exception is a law for
    tools: its first fault is kept, and checking goes on without that law.

    Attributes:
        kept: Those faults, by law.
        sampled: Whether a position had too many moves for every law to be tried.
    """

    def __init__(self, rules: Rules[Any], options: Options, budget: Budget) -> None:
        self.rules, self.options, self.budget = rules, options, budget
        self.variant, self.rng = Variant(rules), Random(options.seed)
        self.kept: dict[str, Fault] = {}
        self.sampled = False
        self._slow = [name for name in SKIPPABLE if name not in options.skip]
        self._met: dict[str, Any] = {}  # Moves from all over the game, by notation.
        self._here: Path | None = None

    def start(self) -> Path:
        """Return the path of no moves."""
        try:
            return Path(self.rules.start())
        except Exception as error:
            raise self._crash(error, None, " in start()") from error

    def check_quick(self, path: Path) -> None:
        """Try the quick laws and the invariants."""
        self._here = path
        probe = Probe(self.variant, self.budget, path)
        for name in QUICK:
            self._try(name, probe)
        self._try_invariants(self.options.invariants, path, path.state)

    def check_slow(self, path: Path, sample: int | None = SAMPLE) -> None:
        """Try the other laws, with this many legal moves and as many others, or with all."""
        self._here = path
        self.budget.earn()
        probe = self._probe(path, sample)
        for name in self._slow:
            try:
                if name not in self.kept and self._applies(name, probe):
                    self._try(name, probe)
            except Fault as fault:
                if not fault.is_for_tools:
                    raise
                self.kept[name] = fault

    def advance(self, path: Path, move: object) -> Path:
        """Play a legal move, and try what must hold of every step."""
        state = path.state
        try:
            before = hash(state), state.to_move, state.outcome
            self.remember(state, (move,))
            later = path.then(move)
            changed = before != (hash(state), state.to_move, state.outcome)
        except Exception as error:
            fault = self._crash(error, path, f" on playing {_shown(state, move)}")
            raise attrs.evolve(fault, test="step", suspects=(move,)) from error
        if changed and "immutability" not in self.options.skip:
            detail = f"playing {_shown(state, move)} changed the state that it was played in"
            raise Fault(self, "immutability", detail, path, None, "step", (move,))
        if not offers(later.state, "legal_moves"):
            detail = f"playing {_shown(state, move)} returns {brief(later.state)}, and not a state"
            raise Fault(self, "determinism", detail, path, None, "step", (move,))
        try:
            hash(later.state)
        except Exception:  # The law words it.
            self._try("hash", Probe(self.variant, self.budget, later))
        self._try_invariants(self.options.step_invariants, later, state, move, later.state)
        return later

    def remember(self, state: State[Any], moves: Iterable[object]) -> None:
        """Keep moves, to try them where they are not legal."""
        for move in islice(moves, max(0, _MOVES_TO_REMEMBER - len(self._met))):
            self._met.setdefault(str(state.format_move(move)), move)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Make a fault of what the game raises between the laws, as when states are compared."""
        try:
            yield
        except Fault:
            raise
        except Exception as error:
            raise self._crash(error, self._here) from error

    def along(self, moves: Iterable[object]) -> list[Fault]:
        """Check one game: each state with some moves, and the last with all.

        Raises:
            IllegalMove: If one of the moves is.
        """

        def check(path: Path, sample: int | None) -> None:
            with self.catching():
                self.check_quick(path)
                self.check_slow(path, sample)
                self.remember(path.state, path.state.legal_moves())

        with suppress(Exception):  # This only collects moves to try elsewhere.
            near = moves_near([self.rules.start()], 100, _MOVES_TO_REMEMBER)
            self._met |= islice(near.items(), _MOVES_TO_REMEMBER)
        try:
            path, budget, self.budget = self.start(), self.budget, Budget(0)
            for number, move in enumerate(moves, 1):
                check(path, SAMPLE)
                path = self.advance(path, _legal_move(path.state, number, move))
            self.budget = budget  # It is saved for the last state.
            check(path, None)
        except Fault as fault:
            return [fault]
        return list(self.kept.values())

    def retry(self, fault: Fault, path: Path) -> Fault | None:
        """Return a fault like `fault` at the end of `path`, by the one test that found it."""
        self.budget.earn()
        self.budget.turns.clear()
        try:
            if fault.test == "invariants":
                self._try_invariants(self.options.invariants, path, path.state)
                if path.previous is not None and self.options.step_invariants:
                    self.advance(path.previous, path.move)
            elif fault.test == "step":
                for move in self._probe(path, 3, fault.suspects).moves:
                    self.advance(path, move)
            elif fault.test is not None:
                sample = 3 if fault.suspects or fault.is_for_tools else 0
                probe = self._probe(path, sample, fault.suspects)
                if self._applies(fault.test, probe):
                    self._try(fault.test, probe)
        except Exception as found:  # Another fault must not hide this one.
            return found if isinstance(found, Fault) and found.is_like(fault) else None
        return None

    def _probe(self, path: Path, sample: int | None, suspects: Sequence[object] = ()) -> Probe:
        legal = path.state.legal_moves()
        if wide := len(legal) > MANY_MOVES:
            sample, self.sampled = SAMPLE if sample is None else min(sample, SAMPLE), True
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
        return Probe(self.variant, self.budget, path, moves, others, texts, seed, wide)

    def _some(self, items: Sequence[Any], count: int | None) -> list[Any]:
        if count is None or count >= len(items):
            return list(items)
        return [items[index] for index in sorted(self.rng.sample(range(len(items)), count))]

    def _applies(self, name: str, probe: Probe) -> bool:
        """Say whether to try a law. In a wide position, that may be charged to the budget."""
        law, state = LAWS[name], probe.path.state
        if law.needs and not offers(self.rules if law.of_rules else state, law.needs):
            return False
        if not probe.wide or law.cost is None:
            return True
        by_default = any(getattr(type(state), one, None) is getattr(State, one) for one in _PARSING)
        if law.cost == "list" or by_default or not self.budget.allows(name):
            return False
        self.budget.spend(name, len(state.legal_moves()))  # The game may list them.
        return True

    def _try(self, name: str, probe: Probe) -> None:
        path = probe.path
        try:
            problem = LAWS[name].first_problem(probe)
        except Exception as error:
            during = "".join(f" on trying {_shown(path.state, move)}" for move in probe.tried)
            fault = attrs.evolve(self._crash(error, path, during), test=name, suspects=probe.tried)
            # A method for tools that raises breaks its own law, and the rest of the game may work.
            raise attrs.evolve(fault, law=name if name in FOR_TOOLS else fault.law) from error
        if problem is not None:
            raise Fault(self, name, problem, path, None, name, probe.tried)

    def _try_invariants(self, invariants: Invariants, path: Path, *arguments: object) -> None:
        for name, invariant in invariants:
            try:
                problem = _objection(invariant(*arguments))
            except _failures() as error:
                detail = f"it raised {type(error).__name__}: {error}".removesuffix(": ")
                raise Fault(self, name, detail, path, error, "invariants") from error
            if problem is not None:
                raise Fault(self, name, problem, path, None, "invariants")

    def _crash(self, error: Exception, path: Path | None, during: str = "") -> Fault:
        return Fault(self, "exception", f"{type(error).__name__}{during}: {error}", path, error)


def _objection(result: object) -> str | None:
    """Say what is wrong with an invariant's result, unless it is something true or nothing."""
    if result is None or result is True:
        return None
    if isinstance(result, Iterator | Awaitable):
        return f"it returned a {type(result).__name__}, which is true whatever it holds"
    return None if result else f"it returned {brief(result)}"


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


def _legal_move(state: State[Any], number: int, move: object) -> object:
    """Find a move or its notation in the list, without trusting `play`, which is under test."""
    legal = state.legal_moves()
    for one in listed(legal):
        if one == move or state.format_move(one) == move:
            return one
    with suppress(BoardRulesError):
        if (parsed := state.parse_move(move) if isinstance(move, str) else move) in legal:
            return parsed
    unlisted = Violation("not_legal", None, f"{brief(move)} is not one of the legal moves")
    raise IllegalMove(state.why_illegal(move) or unlisted, number, move)
