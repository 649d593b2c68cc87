"""One call of `check_game`: sharing the budget among variants, and shrinking what fails."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import attrs
from hypothesis import currently_in_test_context
from hypothesis.strategies import SearchStrategy

from boardrules.core._extras import progress_bar
from boardrules.core._protocol import Rules
from boardrules.testing import _hash_seed
from boardrules.testing._arguments import Options, check_rules
from boardrules.testing._checker import Fault
from boardrules.testing._draw import draw_distinct, shrink
from boardrules.testing._report import LawBroken, report
from boardrules.testing._search import Search

_BUDGETS_TO_SHARE = 3  # Among the variants of a strategy.
_SEARCHES_TO_SHRINK, _SEARCHES_IF_WARNING = 50, 5
_STEPS_PER_STATE = 3  # For the progress bar: breadth first, the slow laws, and random play.
_HASH_SEED_SECONDS, _HASH_SEED_PART = 2, 0.3  # Of a time limit, whichever is less.


@attrs.define
class Run:
    """A check of one rules value, or of variants drawn from a strategy.

    Attributes:
        searches: One for each variant that has been checked.
        doubts: Warnings about what could not be checked.
        timed_out: Whether the time limit cut anything short.
    """

    rules: Any
    options: Options
    max_states: int
    max_variants: int
    seed: int
    seconds: float
    searches: list[Search] = attrs.field(factory=list, init=False)
    doubts: list[str] = attrs.field(factory=list, init=False)
    timed_out: bool = attrs.field(default=False, init=False)

    def find_faults(self, progress: bool) -> list[tuple[LawBroken, bool]]:
        """Return a fault that fails the check, or else those that warn. Say if each is new."""
        deadline = monotonic() + self.seconds
        # Starting interpreters could make a `@given` test that passed on 0.1 miss its deadline.
        hash_seed = "hash_seed" not in self.options.skip and (
            self.options.strict or not currently_in_test_context()
        )
        reserve = min(_HASH_SEED_SECONDS, _HASH_SEED_PART * self.seconds) if hash_seed else 0
        found = self._search_variants(deadline - reserve, progress)
        failing = [pair for pair in found if self.options.strict or not pair[1].is_new]
        if not failing and hash_seed:
            found += self._check_hash_seed(deadline)
        deadline = monotonic() + self.seconds
        reports = []
        for search, fault in failing[:1] or found:
            if isinstance(self.rules, SearchStrategy) and fault.law != "hash_seed":
                searches = _SEARCHES_TO_SHRINK if failing else _SEARCHES_IF_WARNING
                with suppress(Exception):  # The strategy may fail on a simpler draw.
                    search, fault = self._simplest(search, fault, searches, deadline)
            reports.append((report(search.shortest(fault, deadline), search), fault.is_new))
        return reports

    def _search_variants(self, deadline: float, progress: bool) -> list[tuple[Search, Fault]]:
        drawn = [self.rules]
        if isinstance(self.rules, SearchStrategy):
            drawn = draw_distinct(self.rules, self.max_variants, self.seed)
        share = min(self.max_states, _BUDGETS_TO_SHARE * self.max_states // len(drawn) + 1)
        steps = _STEPS_PER_STATE * share
        found: dict[str, tuple[Search, Fault]] = {}
        with progress_bar(steps * len(drawn), unit="state", wanted=progress) as advance:
            for done, rules in enumerate(drawn):
                seconds = (deadline - monotonic()) / (len(drawn) - done)
                if seconds <= 0 and done:
                    self.timed_out = True
                    break
                search = Search(check_rules("rules", rules), self.options, share, self.seed)
                bar = _Steps(advance, steps)
                faults = search.everywhere(seconds, bar.step)
                advance(bar.left)
                self.searches.append(search)
                self.timed_out |= search.timed_out
                if faults and (self.options.strict or not faults[0].is_new):
                    return [(search, faults[0])]
                for fault in faults:
                    found.setdefault(fault.law, (search, fault))
        if circling := [search.rules for search in self.searches if search.circled]:
            self.doubts.append(
                f"a random game of {circling[0]!r} went round in loops and did not end, so it is "
                "not known that every game can. If that is expected, pass skip=['ends']."
            )
        return list(found.values())

    def _check_hash_seed(self, deadline: float) -> list[tuple[Search, Fault]]:
        try:
            found = _hash_seed.find_fault([search.rules for search in self.searches], deadline)
        except TimeoutError:
            self.timed_out = True
        except Exception as error:  # Also from the game, which may be broken where nothing looked.
            if self.options.strict:
                self.doubts.append(
                    "the law hash_seed was not checked, since the game could not be played in "
                    f"another interpreter ({error}). If that is expected, pass skip=['hash_seed']."
                )
        else:
            if found:
                return [(next(one for one in self.searches if one.rules is found[0]), found[1])]
        return []

    def _simplest(
        self, search: Search, fault: Fault, searches_left: int, deadline: float
    ) -> tuple[Search, Fault]:
        """Draw the same variants again, and let Hypothesis shrink the one that fails."""
        passed = [one.rules for one in self.searches[: self.searches.index(search)]]
        failed = [(search, fault)]
        last = failed[0]

        def fails(rules: Rules[Any]) -> bool:
            nonlocal last, searches_left
            if rules in passed:
                return False
            known = next((pair for pair in failed if pair[0].rules == rules), None)
            if known is None:
                if monotonic() > deadline:
                    return False
                other = Search(rules, self.options, search.max_states, self.seed)
                found = other.replay(last[1])
                if found is None and searches_left:
                    searches_left -= 1
                    other = Search(rules, self.options, search.max_states, self.seed)
                    faults = other.everywhere(deadline - monotonic())
                    found = next(filter(fault.is_like, faults), None)
                if found is None:
                    passed.append(rules)
                    return False
                failed.append(known := (other, found))
            last = known  # Hypothesis ends by running its smallest example once more.
            return True

        shrink(self.rules, fails, self.max_variants, self.seed)
        return last


@attrs.define
class _Steps:
    """One variant's part of the progress bar, which it may need less of, or more."""

    _advance: Callable[[int], object]
    left: int

    def step(self) -> None:
        if self.left:
            self.left -= 1
            self._advance(1)
