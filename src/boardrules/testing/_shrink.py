"""Making a game shorter while it still reaches a goal."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, TypeAlias

from boardrules.testing._walks import Path, listed, random_walk

Goal: TypeAlias = Callable[[Path], object]
Script: TypeAlias = Sequence[tuple[object, Any]]

_LOOK_AHEAD = 8
_ALTERNATIVES = 8
_NEW_ENDINGS = 200


def script_of(path: Path) -> Script:
    """Return each move with its mover."""
    return [(before.state.to_move, after.move) for before, after in pairwise(path.prefixes())]


def follow(path: Path, script: Script) -> Iterator[Path]:
    """Play a script as closely as the rules allow, and yield the path after each move.

    Each mover keeps to their own moves, so cutting one out does not hand the rest to the rival.
    One who has no scripted move to play makes another.
    """
    plans: dict[object, deque[Any]] = {}
    for mover, move in script:
        plans.setdefault(mover, deque()).append(move)
    while any(plans.values()) and (legal := listed(path.state.legal_moves())):
        plan = plans.get(path.state.to_move, deque())
        for skipped, move in enumerate(islice(plan, _LOOK_AHEAD)):
            if move in legal:
                move = legal[legal.index(move)]  # Equal moves of two variants may differ in type.
                for _ in range(skipped + 1):
                    plan.popleft()
                break
        else:
            wanted = [move for other in plans.values() for move in islice(other, _LOOK_AHEAD)]
            move = next((move for move in legal if move not in wanted), legal[0])
        path = path.then(move)
        yield path


class Shrinker:
    """Cuts, swaps and replays parts of a game, until nothing helps or its budget is spent.

    Attributes:
        best: The shortest path to the goal so far.
        budget: How many more moves it may play.
    """

    def __init__(self, best: Path, goal: Goal, budget: int, rng: Random) -> None:
        self.budget = budget
        self._goal, self._rng = goal, rng
        self._keep(best)

    def run(self) -> Path:
        """Return the shortest path that can be found."""
        while self.budget > 0:
            length = self.best.length
            self._drop_loops()
            self._cut()
            self._try_new_endings()
            if self.best.length == length:
                self._swap()
            if self.best.length == length:
                break
        return self.best

    def _keep(self, path: Path) -> None:
        self.best, self._prefixes, self._script = path, path.prefixes(), script_of(path)

    def _try(self, start: Path, following: Iterator[Path]) -> bool:
        """Keep the first of these paths to reach the goal, if it is shorter than the best."""
        for path in islice(
            following, max(0, min(self.budget, self.best.length - start.length - 1))
        ):
            self.budget -= 1
            if self._goal(path):
                self._keep(path)
                return True
        return False

    def _drop_loops(self) -> None:
        """Leave out what lies between two visits to one state, and keep the last move."""
        last_visit = {path.state: at for at, path in enumerate(self._prefixes[:-1])}
        path, at = self._prefixes[0], 0
        if len(last_visit) < self.best.length:
            while at < self.best.length:
                at = last_visit[self._prefixes[at].state] + 1
                path = path.then(self._prefixes[at].move)
            if path.length < self.best.length and self._goal(path):
                self._keep(path)

    def _cut(self) -> None:
        size = self.best.length // 2
        while size:
            at = self.best.length - size - 1
            while at >= 0 and self.budget > 0:
                start = self._prefixes[at]
                self._try(start, follow(start, self._script[at + size :]))
                at = min(at - (size if size > 4 else 1), self.best.length - size - 1)
            size = size // 2 if size > 8 else size - 1

    def _swap(self) -> None:
        at = 0
        while at < self.best.length - 1 and self.budget > 0:
            start, mover = self._prefixes[at], self._script[at][0]
            legal = start.state.legal_moves()
            for index in self._rng.sample(range(len(legal)), min(len(legal), _ALTERNATIVES)):
                scripts = ([(mover, legal[index]), *self._script[at + cut :]] for cut in (1, 2, 3))
                if any(self._try(start, follow(start, one)) for one in scripts):
                    break
            at += 1

    def _try_new_endings(self) -> None:
        floor = self.budget * 3 // 4
        for _ in range(_NEW_ENDINGS):
            if self.budget <= floor or self.best.length < 2:
                break
            # Cubing favours early starts, which have the most to gain.
            start = self._prefixes[int(self._rng.random() ** 3 * (self.best.length - 1))]
            ending = random_walk(start, self._rng, biased=True)
            self._try(start, islice(ending, self._rng.choice((4, 4, 16, None))))
