"""Four house rules for the shipped games. `test_house_rule.py` shows what each one changes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

import attrs

from boardrules import Outcome, Violation
from boardrules.games import conect_go, six, tortuga
from boardrules.house import MEMORY, HouseRule
from boardrules.protocols import Picture, Tile
from boardrules.topology import Square


@attrs.frozen
class BarredCentre(HouseRule[six.State, six.Move]):
    """Six: nobody may mark the central cell."""

    changes_goal = False  # Its `outcome` only adds a draw, so the game's evaluation still holds.

    def forbids(self, state: six.State, move: six.Move) -> Violation | None:
        if move == centre(state.rules):
            return Violation("barred", "house.1", "the centre is barred")
        return None

    def outcome(self, state: six.State, outcome: Outcome | None) -> Outcome | None:
        """A board that is full but for the centre is a draw, and not a loss for having no move."""
        free = state.legal_moves()
        if len(free) == 1 and centre(state.rules) in free:
            return Outcome(None, [len(state.coloured(player)) for player in (0, 1)], "full_board")
        return outcome

    def picture(self, state: six.State, picture: Picture) -> Picture:
        barred = Tile(centre(state.rules), "dead", legend="barred")
        return attrs.evolve(picture, items=(*picture.items, barred))


def centre(rules: six.Rules) -> Square:
    return Square(rules.width // 2, rules.height // 2)


@attrs.frozen
class StepBack(HouseRule[tortuga.State, tortuga.Move]):
    """Tortuga: a turtle may step straight back to an empty cell, even when it could capture."""

    def extra_moves(self, state: tortuga.State) -> dict[str, tortuga.State]:
        player, grid = state.to_move or 0, state.grid
        turtles, back = state.turtles(player), grid.direction("SN"[player])
        return {
            f"{grid.name(cell)}-{grid.name(cell + back)}": state.edit(
                turtles={player: turtles.moved(cell, cell + back)}, to_move=1 - player
            )
            for cell in turtles
            if cell + back in state.empty()
        }

    def all_extra_moves(self, rules: tortuga.Rules) -> list[str]:
        grid = rules.start().grid
        steps = [(cell, cell + grid.direction(way)) for way in "SN" for cell in grid]
        return [f"{grid.name(a)}-{grid.name(b)}" for a, b in steps if b in grid]


@attrs.frozen
class WinByOverturning(HouseRule[tortuga.State, tortuga.Move]):
    """Tortuga: a player who has overturned this many turtles wins."""

    turtles: int = 3
    overturned: tuple[int, int] = attrs.field(default=(0, 0), metadata=MEMORY)

    def remember(
        self, before: tortuga.State, move: tortuga.Move | str, after: tortuga.State
    ) -> Self:
        more = len(after.overturned() - before.overturned())
        south, north = self.overturned
        counts = (south, north + more) if before.to_move else (south + more, north)
        return attrs.evolve(self, overturned=counts)

    def outcome(self, state: tortuga.State, outcome: Outcome | None) -> Outcome | None:
        most = max(self.overturned)
        if outcome is None and most >= self.turtles:
            return Outcome(self.overturned.index(most), self.overturned, "overturned")
        return outcome

    def evaluate(self, state: tortuga.State, guess: Sequence[float]) -> Sequence[float]:
        lead = (self.overturned[0] - self.overturned[1]) / self.turtles
        south = (guess[0] + (1 + lead) / 2) / 2
        return south, 1 - south


@attrs.frozen
class LastingWounds(HouseRule[conect_go.State, conect_go.Move]):
    """Conect-Go: a card whose attack fails on the dice has 2 less power when it attacks again."""

    wounded: frozenset[str] = attrs.field(default=frozenset(), metadata=MEMORY)

    def remember(
        self, before: conect_go.State, move: conect_go.Move | str, after: conect_go.State
    ) -> Self:
        if move == conect_go.Result(won=False):
            return attrs.evolve(self, wounded=self.wounded | {attacker(before)})
        return self

    def chance_outcomes(
        self, state: conect_go.State, odds: Sequence[tuple[conect_go.Move, Fraction]]
    ) -> Sequence[tuple[conect_go.Move, Fraction]]:
        fight = state.encounter
        if not isinstance(fight, conect_go.CombatState) or attacker(state) not in self.wounded:
            return odds
        weaker = attrs.evolve(fight.rules.attacker, power=max(fight.rules.attacker.power - 2, 1))
        combat = attrs.evolve(fight.rules, attacker=weaker)
        wins = conect_go.combat_odds(**attrs.asdict(combat, recurse=False))
        return (conect_go.Result(won=True), wins), (conect_go.Result(won=False), 1 - wins)


def attacker(state: conect_go.State) -> str:
    card = state.attack and state.card(state.attack.origin)
    return card.name if card else ""
