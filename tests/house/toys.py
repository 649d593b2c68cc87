"""Small games with what the shipped ones lack: cycles, strings as moves, secrets and stakes."""

from fractions import Fraction

import attrs

from boardrules import CHANCE, Outcome, State, Violation
from boardrules.house import HouseRule
from boardrules.protocols import Choices


@attrs.frozen
class Ring:
    """The players push a token left or right round a ring. Whoever brings it to `goal` wins."""

    size: int = 5
    goal: int | None = None
    players: int = 2

    def start(self):
        return RingState(self, 0, 0)


@attrs.frozen
class RingState(State):
    rules: Ring
    at: int
    turn: int

    @property
    def outcome(self):
        players = self.rules.players
        won = self.at == self.rules.goal
        return Outcome((self.turn - 1) % players, (0,) * players, "goal") if won else None

    @property
    def to_move(self):
        return None if self.outcome else self.turn

    def legal_moves(self):
        return () if self.outcome else ("left", "right")

    def after(self, move):
        at = (self.at + {"left": -1, "right": 1}[move]) % self.rules.size
        return RingState(self.rules, at, (self.turn + 1) % self.rules.players)


@attrs.frozen
class Dice:
    """Chance says who opens. Each then rolls a die or stays, and the higher number wins a stake."""

    players = 2
    payoff_range = (-3, 3)
    payoff_sum = 0

    def start(self):
        return DiceState(self, None, (), False)

    def encoding(self):
        return Choices(["roll", "stay"], chance_moves=range(4), max_length=2)


@attrs.frozen
class DiceState(State):
    rules: Dice
    opener: int | None
    numbers: tuple[int, ...]
    rolling: bool

    @property
    def outcome(self):
        if len(self.numbers) < 2:
            return None
        a, b = self.numbers[:: -1 if self.opener else 1]
        return Outcome(None if a == b else int(b > a), (a, b), "higher", payoffs=(a - b, b - a))

    @property
    def to_move(self):
        if self.outcome:
            return None
        return CHANCE if self.opener is None or self.rolling else self.opener ^ len(self.numbers)

    def legal_moves(self):
        if self.outcome:
            return ()
        return (0, 1) if self.opener is None else (0, 1, 2, 3) if self.rolling else ("roll", "stay")

    def after(self, move):
        if self.opener is None:
            return attrs.evolve(self, opener=move)
        if move == "roll":
            return attrs.evolve(self, rolling=True)
        number = 1 if move == "stay" else move
        return attrs.evolve(self, numbers=(*self.numbers, number), rolling=False)

    def evaluate(self):
        lead = self.numbers[0] - 1.5 if self.numbers else 0
        return (-lead, lead) if self.opener else (lead, -lead)


@attrs.frozen
class Pocket:
    """Player 0 is dealt a secret number, and may throw it away. Otherwise both only wait."""

    players = 2

    def start(self):
        return PocketState(self, None, 0)


@attrs.frozen
class PocketState(State):
    rules: Pocket
    number: int | None
    turn: int
    outcome = None

    @property
    def to_move(self):
        return CHANCE if self.number is None else self.turn

    def legal_moves(self):
        if self.number is None:
            return (1, 2)
        return ("wait", "discard") if self.turn == 0 and self.number else ("wait",)

    def after(self, move):
        if self.number is None:
            return attrs.evolve(self, number=move)
        return PocketState(self.rules, 0 if move == "discard" else self.number, 1 - self.turn)

    def view(self, player):
        return attrs.evolve(self, number=None) if player == 1 and self.number else self


@attrs.frozen
class Together:
    """One choice, with which both players win or both lose."""

    players = 2
    payoff_range = (0, 1)
    payoff_sum = None

    def start(self):
        return TogetherState(self, None)


@attrs.frozen
class TogetherState(State):
    rules: Together
    outcome: Outcome | None

    @property
    def to_move(self):
        return None if self.outcome else 0

    def legal_moves(self):
        return () if self.outcome else ("win", "lose")

    def after(self, move):
        won = int(move == "win")
        outcome = Outcome(None, (0, 0), move, winners=(0, 1) * won, payoffs=(won, won))
        return TogetherState(self.rules, outcome)


@attrs.frozen
class Ban(HouseRule):
    """Some moves are forbidden, by notation."""

    moves: str

    def forbids(self, state, move):
        if state.format_move(move) in self.moves.split():
            return Violation("banned", "house.1", "that move is banned")
        return None


@attrs.frozen
class Jump(HouseRule):
    """In `Ring`, the token may go two places to the right."""

    def extra_moves(self, state):
        return {"jump": attrs.evolve(state.after("right"), at=(state.at + 2) % state.rules.size)}


@attrs.frozen
class LoadedDie(HouseRule):
    """In `Dice`, a roll is 3 three times in four, and otherwise 0."""

    def chance_outcomes(self, state, odds):
        return [(0, Fraction(1, 4)), (1, 0), (3, Fraction(3, 4))] if state.rolling else odds


@attrs.frozen
class Log(HouseRule):
    """Remembers every move, and changes nothing."""

    moves: tuple = ()

    def remember(self, before, move, after):
        return Log((*self.moves, move))


@attrs.frozen
class Mine(HouseRule):
    """In Six, a secret cell that only player 0 knows. Whoever marks it loses."""

    cell: str | None = None
    trod: int | None = None

    def remember(self, before, move, after):
        hit = not isinstance(move, str) and before.format_move(move) == self.cell
        return attrs.evolve(self, trod=before.to_move) if hit else self

    def outcome(self, state, outcome):
        return outcome if self.trod is None else Outcome(1 - self.trod, (0, 0), "mine")

    def view(self, state, player):
        return self if player == 0 else attrs.evolve(self, cell=None)


def rule(**hooks):
    """Make a rule named `Faulty` from functions, for the tests of badly written rules."""
    return type("Faulty", (HouseRule,), {name: staticmethod(f) for name, f in hooks.items()})()
