"""One run of the kit: which variants and states it checks, and what it does about a fault."""

import math
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import Any

import attrs
from hypothesis import currently_in_test_context
from hypothesis.strategies import SearchStrategy

from boardrules import Rules
from boardrules.core._extras import progress_bar
from boardrules.core._games import check_rules
from boardrules.testing._checker import SAMPLE, Checker, Fault, Options
from boardrules.testing._draw import draw_distinct, simplest
from boardrules.testing._hash_seed import find_hash_fault
from boardrules.testing._laws._probe import Budget, difference
from boardrules.testing._report import LawWarning, report
from boardrules.testing._shrink import Shrinker, follow, script_of
from boardrules.testing._walks import BreadthFirst, Path, random_walk, trap_on

ENDLESS = 100_000
"""A game of uniformly random moves is given up at this length."""

_BUDGETS_TO_SHARE = 3  # Among the variants of a strategy.
_BUDGETS_TO_SHRINK = 3  # For an expensive law, in each stage of shrinking.
_SEARCHES_TO_SHRINK, _SEARCHES_IF_WARNING = 50, 5
_HASH_SEED_SECONDS, _HASH_SEED_PART = 2, 0.3  # Of a time limit, whichever is less.
_WALK_TIME, _SLOW_TIME = 0.35, 0.6  # The parts of a variant's time by which two stages must end.
_STEPS_PER_STATE = 3  # For the progress bar: breadth first, the slow laws, and random play.
_OTHER_MOVES = 32  # The moves from elsewhere that are tried in each state of a small game.
_EFFORT_PER_STATE = 500
# In a large game, the slow laws see one state in this many. It is a prime, so that they do not
# keep meeting the same player or phase.
_SLOW_SHARE = 19
_TRAPPED = "from here no moves lead to an end"


class Run:
    """One call of `check_game` or `check_moves`.

    Attributes:
        budget: That of the whole run. Each variant gets a share of it.
        searches: One for each variant that has been checked.
    """

    def __init__(self, options: Options, seconds: float = math.inf) -> None:
        self.options, self.budget = options, Budget(options.max_states, float(seconds))
        self.searches: list[Search] = []
        self._doubts: list[str] = []

    def fails(self, fault: Fault) -> bool:
        """Say whether a fault fails the check, or only warns. Nothing else decides that."""
        return self.options.strict or not fault.is_for_tools

    def check(self, rules: Any, max_variants: int, progress: bool) -> list[Fault]:
        """Return a fault that fails the check, or else one for each law that warns, shrunk."""
        drawn, strategy = [rules], isinstance(rules, SearchStrategy)
        if strategy:
            drawn = draw_distinct(rules, max_variants, self.options.seed)
        # Starting interpreters could make a `@given` test miss its deadline.
        hash_seed = "hash_seed" not in self.options.skip and (
            self.options.strict or not currently_in_test_context()
        )
        reserve = min(_HASH_SEED_SECONDS, _HASH_SEED_PART * self.budget.seconds) * hash_seed
        faults = self._search(drawn, reserve, progress)
        if hash_seed and not any(map(self.fails, faults)):
            faults += self._check_hash_seed()
        again = Budget(self.budget.states, self.budget.seconds)
        if strategy:
            faults = [self._in_simplest(rules, max_variants, fault, again) for fault in faults]
        return [_shortest(fault, again) for fault in faults]

    def follow(self, rules: Any, moves: Iterable[object]) -> list[Fault]:
        """Return the faults along one game."""
        self.searches.append(search := Search(rules, self.options, self.budget))
        return search.checker.along(moves)

    def tell(self, faults: list[Fault]) -> None:
        """Raise or warn of each fault, and warn of what could not be checked."""
        __tracebackhide__ = True
        for fault in faults:
            if self.fails(fault):
                raise report(fault)
            warnings.warn(str(report(fault)), LawWarning, stacklevel=3)
        local = (kind for one in self.searches for kind in one.checker.variant.local_classes)
        if names := ", ".join(dict.fromkeys(kind.__qualname__ for kind in local)):
            self._doubts.append(
                f"pickle cannot find {names} by name, so these states cannot go to another "
                "process. The rest of the pickle law holds. Define classes at the top level of a "
                "module."
            )
        if circling := [one.checker.rules for one in self.searches if one.circled]:
            self._doubts.append(
                f"a random game of {circling[0]!r} went round in loops and did not end, so it is "
                "not known that every game can. If that is expected, pass skip=['ends']."
            )
        for doubt in self._doubts:
            warnings.warn(doubt, stacklevel=3)

    def _search(self, drawn: list[Any], reserve: float, progress: bool) -> list[Fault]:
        """Share the budget among the variants, but for a reserve of seconds."""
        budget, found = self.budget, dict[str, Fault]()
        share = min(budget.states, _BUDGETS_TO_SHARE * budget.states // len(drawn) + 1)
        options = attrs.evolve(self.options, max_states=share)
        steps = _STEPS_PER_STATE * share * len(drawn)
        with progress_bar(steps, unit="state", wanted=progress) as advance:
            for done, rules in enumerate(drawn):
                seconds = (budget.seconds_left() - reserve) / (len(drawn) - done)
                if seconds <= 0 and done:
                    budget.timed_out = True
                    break
                search = Search(check_rules("rules", rules), options, Budget(share, seconds))
                self.searches.append(search)
                for fault in search.everywhere(advance):
                    if self.fails(fault):
                        return [fault]
                    found.setdefault(fault.law, fault)
                budget.timed_out |= search.budget.timed_out
        return list(found.values())

    def _check_hash_seed(self) -> list[Fault]:
        try:
            fault = find_hash_fault([one.checker for one in self.searches], self.budget)
        except Exception as error:  # Also from the game, which may be broken where nothing looked.
            if not self.budget.is_late() and self.options.strict:
                self._doubts.append(
                    "the law hash_seed was not checked, since the game could not be played in "
                    f"another interpreter ({type(error).__name__}: {error}). If that is expected, "
                    "pass skip=['hash_seed']."
                )
            return []
        return [fault] if fault else []

    def _in_simplest(self, strategy: Any, count: int, fault: Fault, budget: Budget) -> Fault:
        """Draw the same variants again, and let Hypothesis shrink the one that has this fault."""
        if fault.law == "hash_seed":  # Each variant would take new interpreters.
            return fault
        options, best = fault.checker.options, fault
        passed = takewhile(lambda one: one.checker is not fault.checker, self.searches)
        tried: list[tuple[Any, Fault | None]] = [(one.checker.rules, None) for one in passed]
        tried.append((fault.checker.rules, fault))
        searches_left = _SEARCHES_TO_SHRINK if self.fails(fault) else _SEARCHES_IF_WARNING

        def look_in(rules: Rules[Any]) -> Fault | None:
            nonlocal searches_left
            found = _replayed(best, Checker(rules, options, Budget(options.max_states)))
            if found is None and searches_left:
                searches_left -= 1
                search = Search(rules, options, Budget(options.max_states, budget.seconds_left()))
                found = next(filter(fault.is_like, search.everywhere()), None)
            return found

        def has_it(rules: Rules[Any]) -> bool:
            nonlocal best
            if all(rules != other for other, _ in tried):
                tried.append((rules, None if budget.is_late() else look_in(rules)))
            found = next(found for other, found in tried if other == rules)
            best = found or best  # Hypothesis ends by trying its smallest example again.
            return found is not None

        with suppress(Exception):  # The strategy may fail on a simpler draw.
            simplest(strategy, has_it, count, options.seed)
        return best


def _replayed(fault: Fault, checker: Checker) -> Fault | None:
    """Play the game that showed a fault in another variant, and look for one like it."""
    with suppress(Exception):
        if fault.path is not None:
            start = checker.start()
            game = islice(follow(start, script_of(fault.path)), fault.path.length)
            for path in chain([start], game):
                if found := checker.retry(fault, path):
                    # One law alone was tried, and here an earlier one may be the true fault.
                    others = checker.along(path.moves())
                    return found if not others or any(map(fault.is_like, others)) else None
    return None


def _shortest(fault: Fault, budget: Budget) -> Fault:
    """Return a fault like this one, after as few moves as can be found in time."""
    if fault.test is None or (game := fault.path) is None:
        return fault
    checker, best, states = fault.checker, game, fault.checker.options.max_states

    def shows(path: Path) -> bool:
        nonlocal fault, best
        if budget.is_late():
            raise TimeoutError
        if path.length >= best.length or not (found := checker.retry(fault, path)):
            return False
        fault, best = found, path
        return True

    def breadth_first() -> bool:
        walk = BreadthFirst(checker.start().state, states // 2 + 1)
        return any(shows(path) or path.length >= best.length for path in walk)

    for stage in (
        breadth_first,
        lambda: any(map(shows, game.prefixes())),
        lambda: Shrinker(best, shows, max(10 * states, 10_000), checker.rng).run(),
    ):
        checker.budget = Budget(_BUDGETS_TO_SHRINK * states)
        with suppress(Exception):  # Another fault, or the time limit. The best so far is kept.
            if stage() and stage is breadth_first:  # Then no game is shorter.
                break
    return fault


class Search:
    """A search for faults in one variant: breadth first, and then by random play.

    Attributes:
        states: How many were checked.
        games: How many were played at random.
        exhaustive: Whether every state of the game met every law.
        circled: Whether a random game went round in loops and was given up.
    """

    def __init__(self, rules: Rules[Any], options: Options, budget: Budget) -> None:
        self.options, self.budget, self.checker = options, budget, Checker(rules, options, budget)
        self.states = self.games = 0
        self.exhaustive = self.circled = False
        self._steps_left = _STEPS_PER_STATE * budget.states

    def everywhere(self, progress: Callable[[int], object] = lambda steps: None) -> list[Fault]:
        """Return the fault that stopped the search, or else those that the checker kept."""
        self._progress = progress
        try:
            with self.checker.catching():
                self._play(self._walk())
        except Fault as fault:
            return [fault]
        progress(self._steps_left)
        return list(self.checker.kept.values())

    def _step(self) -> None:
        if self._steps_left:  # A variant may need more than its part of the progress bar.
            self._steps_left -= 1
            self._progress(1)

    def _visit(self, path: Path) -> None:
        self.states += 1
        self._step()
        self.checker.check_quick(path)
        if path.length == self.options.max_moves and path.state.to_move is not None:
            self._break("ends", path, f"the game is not over after max_moves={path.length}")

    def _break(self, law: str, path: Path | None, detail: str) -> None:
        """Break a law that takes more than one state, if there is a path that does."""
        if path is not None and law not in self.options.skip:
            raise Fault(self.checker, law, detail, path)

    def _compare(self, path: Path, first: Path) -> None:
        if "equality" not in self.options.skip and (member := difference(path.state, first.state)):
            self._visit(path)  # Another law may say better what is wrong.
            self.checker.check_slow(path)
            detail = f"the state is equal to the one after {first.text()!r}, but they differ in "
            self._break("equality", path, detail + member)

    def _walk(self) -> BreadthFirst:
        checker, budget = self.checker, self.budget
        start = checker.start().state
        walk = BreadthFirst(start, budget.states, checker.advance)
        for path, first in walk.arrivals():
            if path is not first:
                self._compare(path, first)
            else:
                self._visit(path)
                if self.states - 1 <= budget.expected // _SLOW_SHARE // 5:
                    checker.check_slow(path)
                    checker.remember(path.state, path.state.legal_moves())
            if path.length and budget.is_late(_WALK_TIME):
                break
        if checker.rules.start() != start:
            self._break("determinism", walk.paths[0], "start() gave states that are not equal")
        self._break("ends", walk.first_trap(), _TRAPPED)
        # The default `parse_move` reads the whole list, so effort grows as its square.
        effort = sum(len(following) * (len(following) + 20) for following in walk.successors)
        thorough = walk.complete and effort <= _EFFORT_PER_STATE * budget.states
        # These are the states whose every move has been played: in a small game, all of them.
        for path, following in zip(walk.paths, walk.successors, strict=False):
            if budget.is_late(1 if walk.complete else _SLOW_TIME):
                break
            self._step()
            checker.check_slow(path, max(len(following), _OTHER_MOVES) if thorough else SAMPLE)
        if walk.complete and (bound := self.options.max_moves):
            detail = f"the game is not over after max_moves={bound}"
            self._break("ends", walk.overlong_game(bound), detail)
        self.exhaustive = walk.complete and not (budget.timed_out or checker.sampled)
        return walk

    def _play(self, walk: BreadthFirst) -> None:
        """Play at random. If every state has been seen, this can only show that history matters."""
        checker, budget, start = self.checker, self.budget, walk.paths[0]
        left = min(budget.states // 10, 10 * self.states) if walk.complete else budget.states
        must_end = not walk.complete and "ends" not in self.options.skip
        while left > 0 and start.state.to_move is not None and not budget.is_late():
            biased = self.games % 2 == 1
            self.games += 1
            # Biased play may keep a correct game going for ever, so only uniform play has to end.
            judged = must_end and not biased
            limit = (self.options.max_moves or ENDLESS) if judged else left
            game = random_walk(start, checker.rng, biased=biased, advance=checker.advance)
            for path in islice(game, limit):
                left -= 1
                self._visit(path)
                if (place := walk.places.get(path.state)) is not None:
                    self._compare(path, walk.paths[place])
                # Each game shifts by one move, so a moment such as the end of a deal is not missed.
                due = (path.length + self.games) % _SLOW_SHARE == 0 and (
                    left > 0 or checker.rng.randrange(path.length) < _SLOW_SHARE**2
                )
                if due or path.state.to_move is None:
                    checker.check_slow(path)
                if budget.is_late():
                    return
            if judged and path.state.to_move is not None:
                self._judge_endless(path)

    def _judge_endless(self, path: Path) -> None:
        self._break("ends", trap_on(path, self.budget.states), _TRAPPED)
        # Random play may circle for ever in a correct game, such as a sliding puzzle.
        self.circled = len({one.state for one in path.prefixes()}) <= path.length
        if not self.circled:
            detail = (
                f"a random game is not over after {path.length:,} moves, and no position has "
                "come twice. A small max_moves shows a shorter one. If games may be this long, "
                "pass a larger max_moves, or skip=['ends']"
            )
            self._break("ends", path, detail)
