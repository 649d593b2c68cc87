"""A combat: two fighters strike in turn until one falls (rules 15 to 17)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Final, Literal, Self, final

import attrs

from boardrules import Outcome, PositionError, authoring
from boardrules.authoring import instance, one_of, whole
from boardrules.games.conect_go.encounters import _race, _state
from boardrules.games.conect_go.encounters._dice import SCALE, TWO_D6, Dice, Throw, on_the_scale
from boardrules.games.conect_go.encounters._state import ATTACKER, DEFENDER, SIDES, Blow

if TYPE_CHECKING:
    from random import Random

    from boardrules.protocols import Pick


_MAX_BATCHES: Final = 20
_SOURCES: Final[tuple[Literal["agility", "body"], ...]] = ("agility", "body")


@attrs.frozen
class Fighter:
    """The three attributes that a combat uses, each from 1 to 10 (rule 15).

    Attributes:
        power: Added to each throw of its own, to make its attack.
        body: One part of its defence.
        agility: The other part, and by default the source of its resistance.

    Examples:
        >>> Fighter(power=7, body=4, agility=6).defence
        10
        >>> Fighter(11, 4, 6)
        Traceback (most recent call last):
        boardrules.FieldError: power must be a whole number from 1 to 10, got 11
    """

    power: int = attrs.field(validator=on_the_scale)
    body: int = attrs.field(validator=on_the_scale)
    agility: int = attrs.field(validator=on_the_scale)

    @property
    def defence(self) -> int:
        """Body + agility: an attack wounds by what it has above this."""
        return self.body + self.agility


def _draw_fighter(pick: "Pick", field: str) -> Fighter:
    """Pick a fighter by its parts, unless the caller has fixed the whole `field`."""
    drawn = Fighter(*(pick(f"{field}.{part.name}", SCALE) for part in attrs.fields(Fighter)))
    return pick(field, (drawn,))


_a_fighter = instance(Fighter, "a Fighter(power, body, agility)")


@attrs.frozen(repr=False)
class Combat(_state.Encounter):
    """One combat, as a game of throws (rules 15 to 17). Player 0 attacks and player 1 defends.

    Attributes:
        attacker: The card that strikes first.
        defender: The other card.
        resistance_multiplier: Resistance is this many times an attribute: 1 to 20.
        resistance_from: That attribute, `"agility"` or `"body"`.
        dice: What each strike throws (rule 31).

    Examples:
        >>> state = Combat(Fighter(7, 2, 2), Fighter(6, 4, 2)).start()
        >>> state.play("7").resistances
        (10, 2)
        >>> state.play("9").outcome
        Outcome(winner=0, scores=(10, 0), reason='knockout')
    """

    attacker: Fighter = attrs.field(validator=_a_fighter)
    defender: Fighter = attrs.field(validator=_a_fighter)
    resistance_multiplier: int = attrs.field(
        default=5, kw_only=True, validator=whole(1, _race.MAX_MULTIPLIER)
    )
    resistance_from: Literal["agility", "body"] = attrs.field(
        default="agility", kw_only=True, validator=one_of(*_SOURCES)
    )
    dice: Dice = attrs.field(default=TWO_D6, kw_only=True, validator=_state.some_dice)

    def start(self) -> "CombatState":
        """Return the state before the first strike. Under rule 17 it is already over."""
        attacker, defender, times = self.attacker, self.defender, self.resistance_multiplier
        if self.resistance_from == "body":
            resistances = times * attacker.body, times * defender.body
        else:
            resistances = times * attacker.agility, times * defender.agility
        edges = attacker.power - defender.defence, defender.power - attacker.defence
        best = self.dice._throws.best
        can_wound = _race.wounds(edges[0])[best] > 0, _race.wounds(edges[1])[best] > 0
        return _new_state(self, resistances, ATTACKER, edges, can_wound)

    def parse_position(self, text: str) -> "CombatState":
        """Read what `CombatState.format_position` wrote. A field left out is as at the start.

        Raises:
            PositionError: If the text is faulty, or no combat of these cards could stand so.

        Examples:
            >>> combat = Combat(Fighter(7, 2, 2), Fighter(6, 4, 2))
            >>> combat.parse_position("defender=2 striker=defender") == combat.start().play("7")
            True
        """
        fields, start = authoring.PositionFields(text, [*SIDES, "striker"]), self.start()
        left = []
        for side, full in zip(SIDES, start.resistances, strict=True):
            left.append(full if (given := fields.number(side)) is None else given)
            if not 0 <= left[-1] <= full:
                raise PositionError(f"{side}= must be a resistance from 0 to {full}")
        striker = fields.choice("striker", SIDES) or ATTACKER
        state = attrs.evolve(start, resistances=(left[0], left[1]), striker=striker)
        if start._is_over() and state != start:
            raise PositionError("this combat is over before any strike (rule conect_go.17)")
        if not left[1 - striker]:
            raise PositionError(f"the {SIDES[1 - striker]} struck last, so it has resistance left")
        return state

    @classmethod
    def draw_variant(cls, pick: "Pick", /) -> Self:
        """Build a combat for `boardrules.testing.variants`."""
        return cls(
            _draw_fighter(pick, "attacker"),
            _draw_fighter(pick, "defender"),
            resistance_multiplier=pick("resistance_multiplier", range(1, 7)),
            resistance_from=pick("resistance_from", _SOURCES),
            dice=Dice._draw(pick),
        )

    def __repr__(self) -> str:
        return authoring.repr_of_changes(self, "conect_go.Combat")


@final
@attrs.frozen(repr=False)
class CombatState(_state.EncounterState):
    """A combat between two throws. Get one from `Combat.start`.

    Attributes:
        rules: The combat.
        resistances: What the attacker and the defender have left, never below 0.
        striker: Who throws next: 0 is the attacker and 1 the defender.
    """

    rules: Combat
    resistances: tuple[int, int]
    striker: int
    #: For each side, its power minus the other's defence.
    _edges: tuple[int, int] = attrs.field(eq=False)
    _can_wound: tuple[bool, bool] = attrs.field(eq=False)

    _NAME: ClassVar[str] = "combat"
    _SCORE: ClassVar[str] = "resistance"
    _RULE: ClassVar[str] = "conect_go.15"

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, or `None`. The scores are the resistances left.

        The reason is `"knockout"` (rule 16), or under rule 17 `"unopposed"` if only the winner
        can wound and `"stalemate"` if neither can.
        """
        if not self._is_over():
            return None
        reason = ("stalemate", "unopposed", "knockout")[sum(self._can_wound)]
        return Outcome(self._winner(), self.resistances, reason)

    def after(self, move: Throw) -> "CombatState":
        """Return the state after the striker's throw, with no check (rule 16)."""
        wound = _race.wounds(self._edges[self.striker])[move.total]
        attacker, defender = self.resistances
        if self.striker == ATTACKER:
            defender = max(0, defender - wound)
        else:
            attacker = max(0, attacker - wound)
        left = attacker, defender
        return _new_state(self.rules, left, 1 - self.striker, self._edges, self._can_wound)

    def odds(self) -> Fraction:
        """Return the attacker's exact chance to win from here: 0 or 1 once it is over."""
        if self._is_over():
            return Fraction(self._winner() == ATTACKER)
        odds = _race.first_striker_wins(self.rules.dice._throws, *self._standing())
        return odds if self.striker == ATTACKER else _race.printable(1 - odds)

    def certain_winner(self) -> int | None:
        """Return the side that wins whatever is thrown, or `None`. Far quicker than `odds`.

        Examples:
            >>> Combat(Fighter(10, 5, 5), Fighter(1, 1, 1)).start().certain_winner()
            0
        """
        if self._is_over():
            return self._winner()
        edge, to_deal, other_edge, to_take = self._standing()
        own, other, throws = _race.wounds(edge), _race.wounds(other_edge), self.rules.dice._throws
        best, other_best = own[throws.best], other[throws.best]
        # Whether one's worst throws deal enough, in the strikes that the other's best throws allow.
        if own[throws.worst] * -(-to_take // other_best) >= to_deal:
            return self.striker
        if other[throws.worst] * ((to_deal - 1) // best) >= to_take:
            return 1 - self.striker
        return None

    def sample_winner(self, rng: "Random") -> int:
        """Throw the dice to the end, and return the winner. Far quicker than `fight` or `odds`.

        Examples:
            >>> from random import Random
            >>> Combat(Fighter(7, 4, 3), Fighter(6, 5, 3)).start().sample_winner(Random(1))
            0
        """
        authoring.check_rng(rng)
        if self._is_over():
            return self._winner()
        edge, to_deal, other_edge, to_take = self._standing()
        own, other, throws = _race.wounds(edge), _race.wounds(other_edge), self.rules.dice._throws
        for _ in range(_MAX_BATCHES):
            totals = iter(throws.sample_totals(rng))
            for strike, answer in zip(totals, totals, strict=False):
                if (to_deal := to_deal - own[strike]) <= 0:
                    return self.striker
                if (to_take := to_take - other[answer]) <= 0:
                    return 1 - self.striker
        # Misses could go on forever, so the exact odds settle what is left.
        odds = _race.first_striker_wins(throws, edge, to_deal, other_edge, to_take)
        return authoring.draw(((self.striker, odds), (1 - self.striker, 1 - odds)), rng)

    def format_position(self) -> str:
        """Write what each side has left, and who is next, for `Combat.parse_position`.

        Examples:
            >>> Combat(Fighter(7, 2, 2), Fighter(6, 4, 2)).start().play("7").format_position()
            'attacker=10 defender=2 striker=defender'
        """
        left = {side: [own] for side, own in zip(SIDES, self.resistances, strict=True)}
        return authoring.format_fields({**left, "striker": [SIDES[self.striker]]})

    def _quick_odds(self) -> float:
        if (winner := self.certain_winner()) is not None:
            return float(winner == ATTACKER)
        odds = _race.first_striker_wins_float(self.rules.dice._throws, *self._standing())
        return odds if self.striker == ATTACKER else 1 - odds

    def _standing(self) -> tuple[int, int, int, int]:
        """Return the striker's edge and what it has to deal, and then the same for the other."""
        own, other = self.striker, 1 - self.striker
        return self._edges[own], self.resistances[other], self._edges[other], self.resistances[own]

    def _is_over(self) -> bool:
        return 0 in self.resistances or False in self._can_wound

    def _winner(self) -> int:
        """Rules 16 and 17: once it is over, the attacker has won if it stands and can wound."""
        return ATTACKER if self._can_wound[ATTACKER] and self.resistances[ATTACKER] else DEFENDER

    def _scores(self) -> tuple[int, int]:
        return self.resistances

    def _ending_rule(self) -> str:
        return "conect_go.16" if 0 in self.resistances else "conect_go.17"

    def _news(self) -> str:
        if not self._is_over():
            return f"the {SIDES[self.striker]} strikes next"
        loser = SIDES[1 - self._winner()]
        causes = "neither card can ever wound", f"the {loser} can never wound"
        return (*causes, f"the {loser} has no resistance left")[sum(self._can_wound)]

    def _values(self, side: int) -> Sequence[str]:
        fighter = (self.rules.attacker, self.rules.defender)[side]
        left = f"resistance {self.resistances[side]} of {self.rules.start().resistances[side]}"
        return f"attack {fighter.power} + {self.rules.dice}", f"defence {fighter.defence}", left

    def _blow(self, throw: Throw) -> Blow:
        fighters, target = (self.rules.attacker, self.rules.defender), 1 - self.striker
        sums = fighters[self.striker].power + throw.total, fighters[target].defence
        return Blow(self.striker, throw.total, *sums, self.after(throw).resistances[target])

    def __repr__(self) -> str:
        return f"<conect_go.CombatState: resistances {self.resistances}, {self._status()}>"


_new_state = authoring.unchecked_constructor(CombatState)


def combat_odds(
    attacker: Fighter,
    defender: Fighter,
    *,
    resistance_multiplier: int = 5,
    resistance_from: Literal["agility", "body"] = "agility",
    dice: Dice = TWO_D6,
) -> Fraction:
    """Return the attacker's exact chance to win a combat (rules 15 to 17).

    It is exact although misses can prolong a combat without limit: each card needs a number of
    hits that has a finite distribution, and the two are raced. With large dice the fraction can
    have more digits than Python prints. It is then still exact, and prints as a rounded number.

    Args:
        attacker: The card that strikes first.
        defender: The other card.
        resistance_multiplier: Resistance is this many times an attribute: 1 to 20.
        resistance_from: That attribute.
        dice: What each strike throws (rule 31).

    Raises:
        FieldError: If an argument is not as described.

    Examples:
        >>> combat_odds(Fighter(3, 2, 1), Fighter(4, 3, 1))
        Fraction(3859, 5184)
        >>> combat_odds(Fighter(1, 10, 10), Fighter(1, 10, 10))  # Neither can wound.
        Fraction(0, 1)
    """
    combat = Combat(
        attacker,
        defender,
        resistance_multiplier=resistance_multiplier,
        resistance_from=resistance_from,
        dice=dice,
    )
    return combat.start().odds()
