"""The values of positions that lead back to one another."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Generic, cast

import attrs

from boardrules.bots._limits import Budget, Unsolvable
from boardrules.core._protocol import MoveT, State
from boardrules.core._values import ExactValues as Values

_MOVES_TO_SHOW = 12
_CERTAIN = Fraction(1)


@attrs.define(eq=False)
class Position(Generic[MoveT]):
    """An unfinished state on the way to its value.

    Attributes:
        number: Its place among the unsolved positions.
        odds: Those of each move, if chance is to move.
        unseen: Where the moves not yet followed lead, the next one last.
        win: The payoff with which a move makes the others needless, if there is one.
        leads_to: For each move followed, its value, or the position that must give it. A move
            that wins for certain stands alone.
        earliest: The lowest number among the unsolved positions that it is known to reach.
    """

    state: State[MoveT]
    number: int
    moves: Sequence[MoveT]
    odds: Sequence[Fraction]
    unseen: list[State[MoveT]]
    win: int | Fraction | None
    leads_to: "list[Values | Position[MoveT]]" = attrs.Factory(list)
    earliest: int = attrs.Factory(lambda self: self.number, takes_self=True)

    def is_won_by(self, values: Values) -> bool:
        """Say whether a move with these values is as good as any can be."""
        mover = self.state.to_move
        return isinstance(mover, int) and values[mover] == self.win

    def reach(self, later: "Values | Position[MoveT]") -> None:
        """Note where the next move leads."""
        self.unseen.pop()
        self.leads_to.append(later)
        if isinstance(later, Position):
            self.earliest = min(self.earliest, later.earliest)
        elif self.is_won_by(later):
            self.unseen, self.leads_to = [], [later]


def value_of(position: Position[MoveT], known: Mapping[Position[MoveT], Values]) -> Values:
    """Return a position's value, given those of the positions that it leads to."""
    options = [_look_up(later, known) for later in position.leads_to]
    mover = position.state.to_move
    odds = position.odds
    if isinstance(mover, int):
        most = max(option[mover] for option in options)
        options = [option for option in options if option[mover] == most]
        if options.count(options[0]) == len(options):
            return options[0]
        odds = [Fraction(1, len(options))] * len(options)
    return tuple(
        sum((part * share for part, share in zip(odds, seat, strict=True)), Fraction(0))
        for seat in zip(*options, strict=True)
    )


def _look_up(later: Values | Position[MoveT], known: Mapping[Position[MoveT], Values]) -> Values:
    return known[later] if isinstance(later, Position) else later


def solve_cycle(group: list[Position[MoveT]], budget: Budget) -> dict[Position[MoveT], Values]:
    """Value positions that lead only to one another and to known values.

    This is Hoffman and Karp's strategy iteration. One side changes its plan only once the other
    has the best answer to it, so no plan comes twice.
    """
    _refuse_endless_play(group)
    choices = [position for position in group if len(position.leads_to) > 1 and not position.odds]
    sides = _sides(group, choices) if choices else []
    plan = {position: position.leads_to[0] for position in group if not position.odds}
    while True:
        values = _values_under(plan, group, budget)
        if not any(_improve(plan, side, values) for side in sides):
            return values


def _sides(
    group: list[Position[MoveT]], choices: list[Position[MoveT]]
) -> list[list[Position[MoveT]]]:
    """Split the choices between two opposed sides, of which one may be empty.

    There are such sides if the values of all the ways out of the group lie on one line. Each
    player who chooses then wants to move along it one way or the other.
    """
    first, *others = dict.fromkeys(
        later for position in group for later in position.leads_to if isinstance(later, tuple)
    )
    gains = [[b - a for a, b in zip(first, other, strict=True)] for other in others]
    if not gains:
        return []
    line = gains[0]
    axis = next(seat for seat, gain in enumerate(line) if gain)
    straight = all(
        a * line[axis] == b * gain[axis] for gain in gains for a, b in zip(gain, line, strict=True)
    )
    slopes = [line[cast(int, position.state.to_move)] for position in choices]
    if not straight or not all(slopes):
        raise Unsolvable(
            "a position can come again, with choices on the way, among three or more sides or "
            "sides that are only partly opposed: such a game need not have one value"
        )
    pairs = list(zip(choices, slopes, strict=True))
    return [[choice for choice, slope in pairs if slope * sign > 0] for sign in (-1, 1)]


def _improve(
    plan: dict[Position[MoveT], Values | Position[MoveT]],
    choices: list[Position[MoveT]],
    values: dict[Position[MoveT], Values],
) -> bool:
    """Switch a side to its best move wherever that gains, and say whether it did anywhere."""
    gained = False
    for position in choices:
        seat = cast(int, position.state.to_move)
        best = max(position.leads_to, key=lambda later: _look_up(later, values)[seat])
        if _look_up(best, values)[seat] > values[position][seat]:
            plan[position], gained = best, True
    return gained


@attrs.define
class _Equation(Generic[MoveT]):
    """A value as a constant plus parts of other positions' values."""

    constant: list[Fraction]
    parts: dict[Position[MoveT], Fraction] = attrs.Factory(dict)

    def add(self, part: Fraction, later: Values | Position[MoveT]) -> None:
        if isinstance(later, Position):
            self.parts[later] = self.parts.get(later, 0) + part
        else:
            self.constant = [a + part * b for a, b in zip(self.constant, later, strict=True)]


def _values_under(
    plan: Mapping[Position[MoveT], Values | Position[MoveT]],
    group: list[Position[MoveT]],
    budget: Budget,
) -> dict[Position[MoveT], Values]:
    """Solve the linear equations of fixed choices, by taking out one position at a time."""
    nothing = [Fraction(0)] * group[0].state.rules.players
    equations = {position: _Equation[MoveT](nothing) for position in group}
    users: dict[Position[MoveT], set[Position[MoveT]]] = {position: set() for position in group}
    for position, equation in equations.items():
        ways = zip(position.odds, position.leads_to, strict=False)
        for part, later in [(_CERTAIN, plan[position])] if position in plan else ways:
            equation.add(part, later)
        budget.spend(len(position.leads_to))
        for later in equation.parts:
            users[later].add(position)
    for position in reversed(group):
        equation = equations[position]
        # Play does end, so it cannot be certain to come back.
        scale = 1 / (_CERTAIN - equation.parts.pop(position, 0))
        equation.constant = [share * scale for share in equation.constant]
        equation.parts = {later: part * scale for later, part in equation.parts.items()}
        for user in users[position]:
            if user.number < position.number:
                part = equations[user].parts.pop(position)
                size = 1 + part.denominator.bit_length() // 256
                budget.spend((len(equation.parts) + 1) * size * size)
                equations[user].add(part, tuple(equation.constant))
                for later, share in equation.parts.items():
                    equations[user].add(part * share, later)
                    users[later].add(user)
    values: dict[Position[MoveT], Values] = {}
    for position, equation in equations.items():
        for later, part in equation.parts.items():
            equation.add(part, values[later])
        values[position] = tuple(equation.constant)
    return values


def _refuse_endless_play(group: list[Position[MoveT]]) -> None:
    """Raise `Unsolvable` if the players can keep play within the group, whatever chance does."""
    sources: dict[Position[MoveT], list[Position[MoveT]]] = {position: [] for position in group}
    # How many more of a position's moves must be found to lead out before it does: for a
    # player all of them, and for chance any one.
    needed = {}
    for position in group:
        inner = [later for later in position.leads_to if isinstance(later, Position)]
        needed[position] = int(len(inner) == len(position.odds)) if position.odds else len(inner)
        for later in inner:
            sources[later].append(position)
    ending = [position for position in group if not needed[position]]
    for position in ending:
        for source in sources[position]:
            needed[source] -= 1
            if needed[source] == 0:
                ending.append(source)
    endless = [position for position in group if needed[position] > 0]
    if endless:
        raise Unsolvable(
            f"play can go on for ever, by repeating {_a_cycle(endless)}, and no rule says what "
            "that is worth: give the game a move limit"
        )


def _a_cycle(endless: list[Position[MoveT]]) -> str:
    """Write the moves of one way round."""
    within, position = set(endless), endless[0]
    notations: dict[Position[MoveT], str] = {}
    while position not in notations:
        for move, later in zip(position.moves, position.leads_to, strict=True):
            if isinstance(later, Position) and later in within:
                notations[position], position = position.state.format_move(move), later
                break
    cycle = list(notations.values())[list(notations).index(position) :]
    return " ".join(cycle[:_MOVES_TO_SHOW] + ["..."] * (len(cycle) > _MOVES_TO_SHOW))
