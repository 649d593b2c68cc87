"""Small games and bots, in a module that a spawned worker can import."""

import dataclasses
import os
import time
from concurrent.futures import Executor, Future
from fractions import Fraction
from pathlib import Path

import attrs

from boardrules import CHANCE, Outcome, State
from boardrules.games import six
from boardrules.lab._statistics import Moments

TIC_TAC_TOE = six.Rules.tic_tac_toe()
OPENERS_SHARE = 737 / 1260 + 8 / 63 / 2


@dataclasses.dataclass(frozen=True)
class Lottery:
    """Each player says a word, to no effect, and then chance picks one of the outcomes."""

    outcomes: tuple
    name: str = ""

    @property
    def players(self):
        return len(self.outcomes[0].scores)

    def start(self):
        return Drawing(self)


@attrs.frozen
class Drawing(State):
    rules: Lottery
    turn: int = 0
    outcome: Outcome | None = None

    @property
    def to_move(self):
        if self.outcome:
            return None
        return self.turn if self.turn < self.rules.players else CHANCE

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(range(len(self.rules.outcomes)))
        return () if self.outcome else tuple("abcdefghijklmnopqrstuvwxyz")

    def after(self, move):
        outcome = self.rules.outcomes[move] if self.to_move is CHANCE else None
        return Drawing(self.rules, self.turn + 1, outcome)


def ending(winner, reason="luck", *, players=2, **options):
    return Outcome(winner, (0,) * players, reason, **options)


COIN = Lottery((ending(0), ending(1)))


@attrs.frozen
class Coin:
    """Chance alone decides, and the opener wins this many times in a hundred."""

    percent: int = 50
    players = 2

    def start(self):
        return Tossing(self)


@attrs.frozen
class Tossing(State):
    rules: Coin
    outcome: Outcome | None = None

    @property
    def to_move(self):
        return None if self.outcome else CHANCE

    def legal_moves(self):
        return () if self.outcome else (0, 1)

    def chance_outcomes(self):
        odds = Fraction(self.rules.percent, 100)
        return (0, odds), (1, 1 - odds)

    def sample_chance(self, rng):
        return int(rng.random() * 100 >= self.rules.percent)

    def after(self, move):
        return Tossing(self.rules, COIN.outcomes[move])

    play = after


@attrs.frozen
class Lock:
    """One seat enters a code, and loses unless all its digits are 0. Random play favours the other.

    A right code wins, or with a `prize` lets that game decide, with the seat as its opener.
    """

    digits: int
    length: int
    seat: int
    prize: Coin = Coin(100)
    players = 2

    def start(self):
        return Entering(self)


@attrs.frozen
class Entering(State):
    rules: Lock
    code: tuple = ()
    outcome: Outcome | None = None

    @property
    def to_move(self):
        if self.outcome:
            return None
        return self.rules.seat if len(self.code) < self.rules.length else CHANCE

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(move for move, _ in self.chance_outcomes())
        return () if self.outcome else range(self.rules.digits)

    def chance_outcomes(self):
        prize = Coin(0) if any(self.code) else self.rules.prize
        return [pair for pair in prize.start().chance_outcomes() if pair[1]]

    def after(self, move):
        if self.to_move is CHANCE:
            return Entering(self.rules, (), ending(move ^ self.rules.seat))
        return Entering(self.rules, (*self.code, move))


def estimate(shares):
    """Estimate the mean of independent shares, given with how often each was seen."""
    return Moments.sum(Moments.of(share, times) for share, times in shares).share()


def length(record):
    return len(record.moves)


def pace(record):
    """A float that no order of addition leaves alone, and for some games nothing."""
    return 1e9 / 7 ** len(record.moves) if record.final.outcome.winner == 0 else None


def awkward(record):
    raise Awkward("this", "that")


@attrs.frozen
class Endless:
    """The one mover passes for ever, or until the game's own fault shows."""

    mover: object = 0
    breaks_at: int | None = None
    players = 2

    def start(self):
        return Passing(self)


@attrs.frozen
class Passing(State):
    rules: Endless
    passes: int = 0
    outcome = None

    @property
    def to_move(self):
        return self.rules.mover

    def legal_moves(self):
        return ("pass",)

    def after(self, move):
        if self.passes == self.rules.breaks_at:
            raise ZeroDivisionError("a fault in the game")
        return Passing(self.rules, self.passes + 1)


def first(state, rng):
    return state.legal_moves()[0]


class Awkward(Exception):
    """It pickles, but cannot be unpickled."""

    def __init__(self, one, other):
        super().__init__(f"{one} and {other}")


def fragile(state, rng):
    if rng.random() < 0.01:
        raise Awkward("this", "that")
    return rng.choice(state.legal_moves())


@attrs.frozen
class Plodder:
    """Plays at random: briskly in the states it knows, and in others slowly, with a log."""

    folder: str
    known: frozenset

    def __call__(self, state, rng):
        if state not in self.known:
            with open(Path(self.folder, f"moves-{os.getpid()}"), "a") as log:
                log.write(".")
            time.sleep(0.2)
        return rng.choice(state.legal_moves())


class Inline(Executor):
    """Does each task at once, and keeps its arguments."""

    def __init__(self):
        self.calls = []

    def submit(self, fn, /, *args):
        self.calls.append(args)
        future = Future()
        try:
            future.set_result(self.call(fn, *args))
        except Exception as error:
            future.set_exception(error)
        return future

    def call(self, fn, *args):
        return fn(*args)


def local_cluster():
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Or its HTTP server takes 8787.
    )
