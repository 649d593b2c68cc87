"""A race to a total, and copies of it that each have one fault, in one position."""

import itertools
import random
from fractions import Fraction

import attrs

from boardrules import CHANCE, IllegalMove, Outcome, State, Violation

DIE = 3  # At this total chance adds 1 or 2, and player 0 goes on.
FLAW = 7
FAULTS = {}


@attrs.frozen
class Race:
    goal: int = attrs.field(default=12, validator=attrs.validators.ge(1))
    most: int = attrs.field(default=3)
    fault: str | None = None
    players = 2

    @most.validator
    def _fits(self, field, most):
        if most > self.goal:
            raise ValueError("most is above goal")

    def start(self):
        return (FAULTS[self.fault][0] if self.fault else Sound)(self, 0, 0)

    @classmethod
    def draw_variant(cls, pick):
        goal = pick("goal", range(1, 30))
        return cls(goal, pick("most", range(1, min(goal, 4) + 1)))


@attrs.frozen
class Sound(State):
    rules: Race
    total: int
    turn: int

    @property
    def flawed(self):
        return self.total == FLAW and self.turn == 1

    @property
    def to_move(self):
        if self.total >= self.rules.goal:
            return None
        return CHANCE if self.total == DIE else self.turn

    @property
    def outcome(self):
        return Outcome(1 - self.turn, (0, 0), "goal") if self.total >= self.rules.goal else None

    def legal_moves(self):
        if self.total >= self.rules.goal:
            return ()
        most = 2 if self.total == DIE else self.rules.most
        return tuple(range(1, min(most, self.rules.goal - self.total) + 1))

    def after(self, move):
        turn = 0 if self.total == DIE else 1 - self.turn
        return attrs.evolve(self, total=self.total + move, turn=turn)

    def __str__(self):
        return "#" * self.total + "." * (self.rules.goal - self.total)


def breaks(law):
    def register(kind):
        FAULTS[kind.__name__] = kind, law
        return kind

    return register


@breaks("move_list")
class ListsASet(Sound):
    def legal_moves(self):
        return set(super().legal_moves()) if self.flawed else super().legal_moves()


@breaks("game_over")
class Stuck(Sound):
    def legal_moves(self):
        return () if self.flawed else super().legal_moves()


@breaks("game_over")
class NoMover(Sound):
    @property
    def to_move(self):
        return None if self.flawed else super().to_move


@breaks("game_over")
class EarlyOutcome(Sound):
    @property
    def outcome(self):
        return Outcome(0, (0, 0), "early") if self.flawed else super().outcome


@breaks("players")
class ThirdMover(Sound):
    @property
    def to_move(self):
        return 2 if self.flawed else super().to_move


@breaks("players")
class ThirdWinner(Sound):
    @property
    def outcome(self):
        return super().outcome and Outcome(2, (0, 0), "goal")


@breaks("players")
class OneScore(Sound):
    @property
    def outcome(self):
        return super().outcome and Outcome(0, (0,), "goal")


@breaks("players")
class ThirdIsTied(Sound):
    @property
    def outcome(self):
        return super().outcome and Outcome(None, (0, 0), "goal", tied=(0, 2))


@breaks("hash")
class Unhashable(Sound):
    def __hash__(self):
        return hash([] if self.flawed else self.total)


@breaks("distinct_moves")
class ListsTwice(Sound):
    def legal_moves(self):
        return super().legal_moves() * (2 if self.flawed else 1)


@breaks("stable_order")
class Shuffles(Sound):
    calls = itertools.count()

    def legal_moves(self):
        moves = super().legal_moves()
        return moves[::-1] if self.flawed and next(self.calls) % 2 else moves


@breaks("stable_order")
class SharesAList(Sound):
    def legal_moves(self):
        return SHARED if self.flawed and len(super().legal_moves()) == 3 else super().legal_moves()


SHARED = [1, 2, 3]


@breaks("immutability")
class Mutates(Sound):
    def after(self, move):
        onward = super().after(move)
        if self.flawed:
            object.__setattr__(self, "total", onward.total)
        return onward


@breaks("determinism")
@attrs.frozen
class Stamped(Sound):
    stamp: int = 0
    clock = itertools.count(1)

    def after(self, move):
        return attrs.evolve(super().after(move), stamp=next(self.clock) if self.flawed else 0)


@breaks("determinism")
class ReturnsNothing(Sound):
    def after(self, move):
        return None if self.flawed else super().after(move)


@breaks("equality")
class ForgetsTheTurn(Sound):
    def __eq__(self, other):
        return self.total == other.total

    def __hash__(self):
        return self.total


@breaks("pickle")
class PicklesWrongly(Sound):
    def __reduce__(self):
        return type(self), (self.rules, self.total, 0 if self.flawed else self.turn)


@breaks("pickle")
@attrs.frozen
class HoldsALambda(Sound):
    helper: object = attrs.field(default=None, eq=False)

    def after(self, move):
        onward = super().after(move)
        return attrs.evolve(onward, helper=(lambda: 0) if onward.flawed else None)


@breaks("notation")
class WritesAlike(Sound):
    def format_move(self, move):
        return "x" if self.flawed else str(move)


@breaks("notation")
class WritesSpaces(Sound):
    def format_move(self, move):
        return f"add {move}" if self.flawed else str(move)


@breaks("notation")
class Misreads(Sound):
    def parse_move(self, text):
        move = super().parse_move(text)
        return 1 if self.flawed else move


@breaks("lenient_parsing")
class MindsSpaces(Sound):
    def parse_move(self, text):
        return super().parse_move(text.replace(" ", "?") if self.flawed else text)


@breaks("legality")
class RefusesALegalMove(Sound):
    def why_illegal(self, move):
        if self.flawed and move == 1:
            return Violation("no", None, "no")
        return super().why_illegal(move)


@breaks("legality")
class ExcusesAStranger(Sound):
    def why_illegal(self, move):
        return None if self.total == DIE and move == 3 else super().why_illegal(move)


@breaks("legality")
class PlaysAStranger(Sound):
    def play(self, move):
        return self.after(3) if self.total == DIE and move == 3 else super().play(move)


@breaks("legality")
class PlaysAnotherMove(Sound):
    def play(self, move):
        return self.after(1) if self.flawed and move == 2 else super().play(move)


@breaks("legality")
class GivesTwoReasons(Sound):
    def play(self, move):
        if self.flawed and self.why_illegal(move):
            raise IllegalMove(Violation("other", None, "another reason"))
        return super().play(move)


def with_odds(name, *odds):
    outcomes = tuple(enumerate(odds, 1))
    members = {"chance_outcomes": lambda self: outcomes, "__module__": __name__}
    return breaks("chance")(type(name, (Sound,), members))


ShortOdds = with_odds("ShortOdds", Fraction(1, 2), Fraction(1, 3))
ZeroOdds = with_odds("ZeroOdds", Fraction(1), Fraction(0))
FloatOdds = with_odds("FloatOdds", 0.5, 0.5)
MissingOdds = with_odds("MissingOdds", Fraction(1))


@breaks("chance")
class SamplesAStranger(Sound):
    def sample_chance(self, rng):
        return rng.choice((1, 2, 9, 9))


@breaks("chance")
class IgnoresTheSeed(Sound):
    own = random.Random(0)

    def sample_chance(self, rng):
        return super().sample_chance(self.own)


@breaks("fair_draws")
class LoadedCoin(Sound):
    def sample_chance(self, rng):
        return self.legal_moves()[0 if rng.random() < 0.6 else -1]


@breaks("fair_draws")
class DrawsEvenly(Sound):
    def chance_outcomes(self):
        return (1, 1 - Fraction(1, 10**400)), (2, Fraction(1, 10**400))

    def sample_chance(self, rng):
        return rng.choice(self.legal_moves())


@breaks("view")
class ViewDrifts(Sound):
    def view(self, player):
        return attrs.evolve(self, total=self.total - 1) if self.total in (6, 7) else self


@breaks("view")
class ViewIsNoState(Sound):
    def view(self, player):
        return {"total": self.total} if self.flawed else self


@breaks("view")
class ViewIsUnplayable(Sound):
    def view(self, player):
        return attrs.evolve(self, turn=5) if self.flawed else self


@breaks("ends")
class Trapped(Sound):
    def after(self, move):
        return self if self.flawed else super().after(move)


@breaks("exception")
class CrashesInAfter(Sound):
    def after(self, move):
        return 1 // 0 if self.flawed else super().after(move)


@breaks("exception")
class CrashesInLegalMoves(Sound):
    def legal_moves(self):
        return 1 // 0 if self.flawed else super().legal_moves()


@breaks("exception")
class CrashesInFormat(Sound):
    def format_move(self, move):
        return 1 // 0 if self.flawed else str(move)
