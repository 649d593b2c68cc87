"""Looking for a fault in one variant, and for the shortest game that shows it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from time import monotonic
from typing import Any

from boardrules.core._errors import BoardRulesError, IllegalMove, Violation, brief
from boardrules.core._protocol import Rules
from boardrules.testing import _endings
from boardrules.testing._arguments import Options
from boardrules.testing._checker import Checker, Fault, crash
from boardrules.testing._laws._probe import Budget, difference
from boardrules.testing._shrink import Shrinker, follow, script_of
from boardrules.testing._walks import BreadthFirst, Path, listed, notations, random_walk

ENDLESS = 100_000
"""A game of uniformly random moves is given up at this length."""

_SAMPLE = 4  # The moves tried in a state, when there are too many to try them all.
_OTHER_MOVES = 32  # The moves from elsewhere that are tried in each state of a small game.
# In a large game, the slow laws see one state in this many. It is a prime, so that they do not
# keep meeting the same player or phase.
_SLOW_SHARE = 19
_EFFORT_PER_STATE = 500
_SHRINKING_BUDGET = 3  # Times that of the check, for an expensive law in each stage of shrinking.
_WALK_TIME, _SLOW_TIME = 0.35, 0.6  # The parts of a time limit by which two stages must end.
_STATES_PER_SECOND = 2000  # A rough speed, to scale the expensive laws to a time limit.
_TRAPPED = "from here no moves lead to an end"


class Search:
    """One search for a fault in one variant.

    Attributes:
        states: How many were checked.
        games: How many were played at random.
        exhaustive: Whether every state of the game met every law.
        circled: Whether a random game went round in loops and was given up.
        timed_out: Whether the time limit cut the search short.
    """

    def __init__(self, rules: Rules[Any], options: Options, max_states: int, seed: int) -> None:
        self.rules, self.options, self.max_states, self.seed = rules, options, max_states, seed
        self.states = self.games = 0
        self.exhaustive = self.circled = self.timed_out = False
        self._checker = Checker(rules, options, seed)
        self._here: Path | None = None
        self._started, self._seconds, self._expected = 0.0, math.inf, max_states
        self._progress: Callable[[], object] = lambda: None

    def everywhere(
        self, seconds: float = math.inf, progress: Callable[[], object] = lambda: None
    ) -> list[Fault]:
        """Search breadth first, and then by random play. Call `progress` for each state.

        Returns:
            The first fault against a law of version 0.1, or else one for each newer law broken.
        """
        self._started, self._seconds, self._progress = monotonic(), seconds, progress
        self._expected = int(max(0, min(self.max_states, seconds * _STATES_PER_SECOND)))
        self._checker.budget = Budget(self._expected)
        try:
            with self._catching():
                self._play(self._walk())
        except Fault as fault:
            return [fault]
        return list(self._checker.new_faults.values())

    def along(self, moves: Iterable[object]) -> list[Fault]:
        """Check one game: each state with some moves, and the last with all.

        Raises:
            IllegalMove: If one of the moves is.
        """
        checker = self._checker
        with suppress(Exception):  # This only collects moves to try elsewhere.
            for path in islice(random_walk(checker.start(), checker.rng, biased=False), 100):
                checker.remember(path.state, path.state.legal_moves())
        try:
            path = checker.start()
            for number, move in enumerate(moves, 1):
                self._check(path, _SAMPLE)
                path = checker.advance(path, _legal_move(path, number, move))
            checker.budget = Budget(self.max_states)  # The expensive laws see the last state.
            self._check(path, None)
        except Fault as fault:
            return [fault]
        return list(checker.new_faults.values())

    def replay(self, fault: Fault) -> Fault | None:
        """Play the game that showed a fault in another variant, and look for one like it."""
        with suppress(Exception):
            if fault.path is not None:
                self._checker.budget = Budget(self.max_states)
                start = self._checker.start()
                game = islice(follow(start, script_of(fault.path)), fault.path.length)
                for path in chain([start], game):
                    if found := self._checker.retry(fault, path):
                        # One law alone was tried, and here an earlier one may be the true fault.
                        others = self.along(path.moves())
                        return found if not others or any(map(fault.is_like, others)) else None
        return None

    def shortest(self, fault: Fault, deadline: float) -> Fault:
        """Return a fault like this one, after as few moves as can be found by the deadline."""
        if fault.test is None or fault.path is None:
            return fault
        checker, best, length = self._checker, fault, fault.path.length

        def shows(path: Path) -> bool:
            nonlocal best, length
            if monotonic() > deadline:
                raise TimeoutError
            if path.length >= length or not (found := checker.retry(best, path)):
                return False
            best, length = found, path.length
            return True

        @contextmanager
        def stage() -> Iterator[None]:
            checker.budget = Budget(_SHRINKING_BUDGET * self.max_states)
            with suppress(Exception):  # Another fault, or the deadline. The best so far is kept.
                yield

        with stage():
            walk = BreadthFirst(checker.start().state, self.max_states // 2 + 1)
            if any(shows(path) or path.length >= length for path in walk):
                return best
        with stage():
            any(map(shows, fault.path.prefixes()))
        with stage():
            assert best.path is not None
            Shrinker(best.path, shows, max(10 * self.max_states, 10_000), checker.rng).run()
        return best

    @contextmanager
    def _catching(self) -> Iterator[None]:
        """Catch what the game raises between the laws, as when a walk compares two states."""
        try:
            yield
        except Fault:
            raise
        except Exception as error:
            raise crash(error, self._here) from error

    def _is_late(self, part: float) -> bool:
        """Say whether this part of the time limit has passed. The caller then stops a stage."""
        late = monotonic() - self._started > part * self._seconds
        self.timed_out |= late
        return late

    def _check(self, path: Path, sample: int | None) -> None:
        self._check_quick(path)
        with self._catching():
            self._checker.check_slow(path, sample)
            self._checker.remember(path.state, path.state.legal_moves())

    def _check_quick(self, path: Path) -> None:
        self._here = path
        self.states += 1
        self._progress()
        self._checker.check_quick(path)
        if path.length == self.options.max_moves and path.state.to_move is not None:
            self._never_ends(path, f"the game is not over after max_moves={path.length}")

    def _never_ends(self, path: Path | None, detail: str) -> None:
        if path is not None and "ends" not in self.options.skip:
            raise Fault("ends", detail, path)

    def _compare(self, path: Path, first: Path) -> None:
        if "equality" not in self.options.skip and (member := difference(path.state, first.state)):
            self._check_quick(path)
            self._checker.check_slow(path, _SAMPLE)
            other = " ".join(notations(self.rules.start(), first.moves()))
            detail = f"the state is equal to the one after {other!r}, but they differ in {member}"
            raise Fault("equality", detail, path)

    def _walk(self) -> BreadthFirst:
        checker = self._checker
        walk = BreadthFirst(checker.start().state, self.max_states, checker.advance)
        for path, first in walk.arrivals():
            if path is not first:
                self._compare(path, first)
            elif self.states <= self._expected // _SLOW_SHARE // 5:
                self._check(path, _SAMPLE)
            else:
                self._check_quick(path)
            if path.length and self._is_late(_WALK_TIME):
                break
        if self.rules.start() != walk.paths[0].state and "determinism" not in self.options.skip:
            raise Fault("determinism", "start() gave states that are not equal", walk.paths[0])
        self._never_ends(_endings.first_trap(walk), _TRAPPED)
        # The default `parse_move` reads the whole list, so effort grows as its square.
        effort = sum(len(following) * (len(following) + 20) for following in walk.successors)
        thorough = walk.complete and effort <= _EFFORT_PER_STATE * self.max_states
        # These are the states whose every move has been played: in a small game, all of them.
        for path, following in zip(walk.paths, walk.successors, strict=False):
            if self._is_late(1 if walk.complete else _SLOW_TIME):
                break
            self._here = path
            self._progress()
            checker.check_slow(path, max(len(following), _OTHER_MOVES) if thorough else _SAMPLE)
        if walk.complete:
            if (bound := self.options.max_moves) is not None:
                detail = f"the game is not over after max_moves={bound}"
                self._never_ends(_endings.overlong_game(walk, bound), detail)
            self.exhaustive = not (self.timed_out or checker.sampled)
        return walk

    def _play(self, walk: BreadthFirst) -> None:
        """Play at random. If every state has been seen, this can only show that history matters."""
        checker, start = self._checker, walk.paths[0]
        left = min(self.max_states // 10, 10 * self.states) if walk.complete else self.max_states
        must_end = not walk.complete and "ends" not in self.options.skip
        while left > 0 and start.state.to_move is not None and not self._is_late(1):
            biased = self.games % 2 == 1
            self.games += 1
            # Biased play may keep a correct game going for ever, so only uniform play has to end.
            judged = must_end and not biased
            limit = (self.options.max_moves or ENDLESS) if judged else left
            game = random_walk(start, checker.rng, biased=biased, advance=checker.advance)
            for path in islice(game, limit):
                left -= 1
                self._check_quick(path)
                if (place := walk.places.get(path.state)) is not None:
                    self._compare(path, walk.paths[place])
                # Each game shifts by one move, so a moment such as the end of a deal is not missed.
                due = (path.length + self.games) % _SLOW_SHARE == 0 and (
                    left > 0 or checker.rng.randrange(path.length) < _SLOW_SHARE**2
                )
                if due or path.state.to_move is None:
                    checker.check_slow(path, _SAMPLE)
                if self._is_late(1):
                    return
            if judged and path.state.to_move is not None:
                self._judge_endless(path)

    def _judge_endless(self, path: Path) -> None:
        self._never_ends(_endings.trap_on(path, self.max_states), _TRAPPED)
        # Random play may circle for ever in a correct game, such as a sliding puzzle.
        self.circled = len({one.state for one in path.prefixes()}) <= path.length
        if not self.circled:
            detail = (
                f"a random game is not over after {path.length:,} moves, and no position has "
                "come twice. A small max_moves shows a shorter one. If games may be this long, "
                "pass a larger max_moves, or skip=['ends']"
            )
            self._never_ends(path, detail)


def _legal_move(path: Path, number: int, move: object) -> object:
    """Find a move or its notation in the list, without trusting `play`, which is under test."""
    state = path.state
    legal = state.legal_moves()
    for one in listed(legal):
        if one == move or state.format_move(one) == move:
            return one
    with suppress(BoardRulesError):
        if (parsed := state.parse_move(move) if isinstance(move, str) else move) in legal:
            return parsed
    unlisted = Violation("not_legal", None, f"{brief(move)} is not one of the legal moves")
    raise IllegalMove(state.why_illegal(move) or unlisted, number, move)
