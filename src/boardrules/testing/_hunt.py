"""Looking for a fault in one variant, and for the shortest game that shows it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

from boardrules.core._errors import BoardRulesError, IllegalMove, Violation, brief
from boardrules.core._protocol import Rules
from boardrules.testing import _endings
from boardrules.testing._examiner import Examiner, Fault, Terms, crash
from boardrules.testing._explore import Survey, Trail, notations, wander
from boardrules.testing._laws import unlike
from boardrules.testing._shorten import Shortener, follow, script_of

ENDLESS = 100_000
"""A game of uniformly random moves is given up at this length."""

_SAMPLE = 4  # The moves tried in a state, when there are too many to try them all.
_WIDE = 32  # The moves from elsewhere that are tried in each state of a small game.
_SLOW_SHARE = 20  # In a large game, the slow laws see one state in this many.
_EFFORT_PER_STATE = 500
_TRAPPED = "from here no moves lead to an end"


class Hunt:
    """One search for a fault in one variant.

    Attributes:
        states: How many were examined.
        games: How many were played at random.
        exhaustive: Whether every state of the game met every law.
        circled: Whether a random game went round in loops and was given up.
    """

    def __init__(self, rules: Rules[Any], terms: Terms, max_states: int, seed: int) -> None:
        self.rules, self.terms, self.max_states, self.seed = rules, terms, max_states, seed
        self.states = self.games = 0
        self.exhaustive = self.circled = False
        self._examiner = Examiner(rules, terms, seed)
        self._here: Trail | None = None

    def everywhere(self) -> Fault | None:
        """Search breadth first, and then by random play."""
        try:
            with self._blaming_the_game():
                survey = self._survey()
                self._play(survey)
        except Fault as fault:
            return fault
        return None

    def along(self, moves: Iterable[object]) -> Fault | None:
        """Examine one game: each state with some moves, and the last with all.

        Raises:
            IllegalMove: If one of the moves is.
        """
        examiner = self._examiner
        with suppress(Exception):  # Only for moves to try elsewhere. Faults there are not ours.
            game = wander(examiner.start(), examiner.rng, habits=False)
            for trail in islice(game, 100):
                examiner.remember(trail.state, trail.state.legal_moves())
        try:
            trail = examiner.start()
            for number, move in enumerate(moves, 1):
                self._examine(trail, _SAMPLE)
                trail = examiner.advance(trail, _legal_move(trail, number, move))
            self._examine(trail, None)
        except Fault as fault:
            return fault
        return None

    def echo(self, fault: Fault) -> Fault | None:
        """Play the game that showed a fault in another variant, and look for the like."""
        with suppress(Exception):
            if fault.trail is not None:
                start = self._examiner.start()
                game = islice(follow(start, script_of(fault.trail)), fault.trail.length)
                for trail in chain([start], game):
                    if found := self._examiner.retry(fault, trail):
                        # One law alone was tried, and here an earlier one may be the true fault.
                        first = self.along(trail.moves())
                        return found if first is None or first.is_like(fault) else None
        return None

    def shortest(self, fault: Fault) -> Fault:
        """Return a like fault after as few moves as can be found."""
        if fault.test is None or fault.trail is None:
            return fault
        best, length = fault, fault.trail.length

        def shows(trail: Trail) -> bool:
            nonlocal best, length
            if trail.length >= length or not (found := self._examiner.retry(best, trail)):
                return False
            best, length = found, trail.length
            return True

        # A game with one fault may have others. They end the shrinking, and what is in hand stands.
        with suppress(Exception):
            survey = Survey(self._examiner.start().state, self.max_states // 2 + 1)
            if any(shows(trail) or trail.length >= length for trail in survey):
                return best
        with suppress(Exception):
            any(map(shows, fault.trail.beginnings()))
            assert best.trail is not None
            budget = max(10 * self.max_states, 10_000)
            Shortener(best.trail, shows, budget, self._examiner.rng).run()
        return best

    @contextmanager
    def _blaming_the_game(self) -> Iterator[None]:
        """Catch what the game raises between the laws, as when a walk compares two states."""
        try:
            yield
        except Fault:
            raise
        except Exception as error:
            raise crash(error, self._here) from error

    def _examine(self, trail: Trail, sample: int | None) -> None:
        self._glance(trail)
        with self._blaming_the_game():
            self._examiner.scrutinise(trail, sample)
            self._examiner.remember(trail.state, trail.state.legal_moves())

    def _glance(self, trail: Trail) -> None:
        self._here = trail
        self.states += 1
        self._examiner.glance(trail)
        if trail.length == self.terms.max_moves and trail.state.to_move is not None:
            self._never_ends(trail, f"the game is not over after max_moves={trail.length}")

    def _never_ends(self, trail: Trail | None, detail: str) -> None:
        if trail is not None and "ends" not in self.terms.skip:
            raise Fault("ends", detail, trail)

    def _compare(self, trail: Trail, first: Trail) -> None:
        if "equality" not in self.terms.skip and (member := unlike(trail.state, first.state)):
            self._glance(trail)
            self._examiner.scrutinise(trail, _SAMPLE)
            other = " ".join(notations(self.rules.start(), first.moves()))
            detail = f"the state is equal to the one after {other!r}, but they differ in {member}"
            raise Fault("equality", detail, trail)

    def _survey(self) -> Survey:
        examiner = self._examiner
        survey = Survey(examiner.start().state, self.max_states, examiner.advance)
        for trail, first in survey.arrivals():
            if trail is not first:
                self._compare(trail, first)
            elif self.states <= self.max_states // _SLOW_SHARE // 5:
                self._examine(trail, _SAMPLE)
            else:
                self._glance(trail)
        if self.rules.start() != survey.trails[0].state and "determinism" not in self.terms.skip:
            raise Fault("determinism", "start() gave states that are not equal", survey.trails[0])
        self._never_ends(_endings.first_trap(survey), _TRAPPED)
        # The default `parse_move` reads the whole list, so effort grows as its square.
        effort = sum(len(onward) * (len(onward) + 20) for onward in survey.successors)
        thorough = survey.complete and effort <= _EFFORT_PER_STATE * self.max_states
        # These are the states whose every move has been played: in a small game, all of them.
        for trail, onward in zip(survey.trails, survey.successors, strict=False):
            self._here = trail
            examiner.scrutinise(trail, max(len(onward), _WIDE) if thorough else _SAMPLE)
        if survey.complete:
            if (bound := self.terms.max_moves) is not None:
                detail = f"the game is not over after max_moves={bound}"
                self._never_ends(_endings.overlong_game(survey, bound), detail)
            self.exhaustive = True
        return survey

    def _play(self, survey: Survey) -> None:
        """Play at random. In a game surveyed whole, this can only show that history matters."""
        examiner, start = self._examiner, survey.trails[0]
        left = min(self.max_states // 10, 10 * self.states) if survey.complete else self.max_states
        must_end = not survey.complete and "ends" not in self.terms.skip
        while left > 0 and start.state.to_move is not None:
            habits = self.games % 2 == 1
            self.games += 1
            # A habit may keep a sound game going for ever, so only even play is held to an end.
            judged = must_end and not habits
            limit = (self.terms.max_moves or ENDLESS) if judged else left
            game = wander(start, examiner.rng, habits=habits, advance=examiner.advance)
            for trail in islice(game, limit):
                left -= 1
                self._glance(trail)
                if (place := survey.places.get(trail.state)) is not None:
                    self._compare(trail, survey.trails[place])
                odds = _SLOW_SHARE if left > 0 else max(_SLOW_SHARE, trail.length // _SLOW_SHARE)
                if trail.state.to_move is None or not examiner.rng.randrange(odds):
                    examiner.scrutinise(trail, _SAMPLE)
            if judged and trail.state.to_move is not None:
                self._judge_endless(trail)

    def _judge_endless(self, trail: Trail) -> None:
        self._never_ends(_endings.trap_on(trail, self.max_states), _TRAPPED)
        # Random play may circle for ever in a sound game, such as a sliding puzzle.
        self.circled = len({one.state for one in trail.beginnings()}) <= trail.length
        if not self.circled:
            detail = (
                f"a random game is not over after {trail.length:,} moves, and no position has "
                "come twice. A small max_moves shows a shorter one. If games may be this long, "
                "pass a larger max_moves, or skip=['ends']"
            )
            self._never_ends(trail, detail)


def _legal_move(trail: Trail, number: int, move: object) -> object:
    """Find a move or its notation in the list, without trusting `play`, which is on trial."""
    state = trail.state
    legal = state.legal_moves()
    for listed in legal:
        if listed == move or state.format_move(listed) == move:
            return listed
    with suppress(BoardRulesError):
        if isinstance(move, str) and (parsed := state.parse_move(move)) in legal:
            return parsed
    unlisted = Violation("not_legal", None, f"{brief(move)} is not one of the legal moves")
    raise IllegalMove(state.why_illegal(move) or unlisted, number, move)
