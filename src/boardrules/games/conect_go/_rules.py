"""The options of Conect-Go."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Self

import attrs

from boardrules import FieldError
from boardrules.authoring import check_whole, flag, instance, one_of, repr_of_changes, whole
from boardrules.games.conect_go._decks import Card, Deck, Plan
from boardrules.games.conect_go._decks._entry import MAX_SIZE, MIN_SIZE
from boardrules.games.conect_go._plan_table import PlanTable
from boardrules.games.conect_go.encounters._combat import MAX_MULTIPLIER

if TYPE_CHECKING:
    from boardrules.games.conect_go._conditions import Conditions
    from boardrules.games.conect_go._moves import Move
    from boardrules.games.conect_go._state import State
    from boardrules.protocols import Encoding, Pick
    from boardrules.topology import Square


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """Conect-Go, or a variant of it.

    Attributes:
        players: 2 to 4: Blue, Red, Green and Yellow, at home in the south, west, north and east.
        size: The side of the field, 3 to 26.
        base_cards: The cards dealt to the middle of each home row, 1 to `size`. `None` fills it.
        deck: The cards. The stock is as many copies of it as the board needs (rule 3).
        plan: What is written beforehand, and kept secret (rule 8). The rest is rolled.
        plan_table: The odds of those rolls (rule 7).
        resistance_multiplier: A card's resistance is this many times an attribute: 1 to 20.
        resistance_from: That attribute, `"agility"` or `"body"` (rule 15).
        quick_encounters: Whether an encounter is one chance move, and not one for each throw.
        end_when_surrounded: Whether the game ends when `"any"` player is surrounded, or `"all"`.
        end_when_passed: Whether it ends when `"all"` have passed in a row, or `"any"` one has.
        turn_limit: The most turns in a game. With `None`, play may go on for ever.
        bridges: Whether a bridge lets its owner relocate cards (rule 23).
        enclosure: Whether a territory that is cut off counts for a rival (rule 24).

    Examples:
        >>> rules = Rules(players=3, size=6)
        >>> len(rules.start().grid), rules.start().waiting_for
        (60, "chance to draw Blue's card for south1")
    """

    players: int = attrs.field(default=2, validator=whole(2, 4))
    size: int = attrs.field(default=10, validator=whole(MIN_SIZE, MAX_SIZE))
    base_cards: int | None = None
    deck: Deck = attrs.field(factory=Deck.norse, validator=instance(Deck, "a Deck"))
    plan: Plan = attrs.field(default=Plan(), validator=instance(Plan, "a Plan"))
    plan_table: PlanTable = attrs.field(
        default=PlanTable(), validator=instance(PlanTable, "a PlanTable")
    )
    resistance_multiplier: int = attrs.field(default=5, validator=whole(1, MAX_MULTIPLIER))
    resistance_from: Literal["agility", "body"] = attrs.field(
        default="agility", validator=one_of("agility", "body")
    )
    quick_encounters: bool = attrs.field(default=True, validator=flag)
    end_when_surrounded: Literal["any", "all"] = attrs.field(
        default="any", validator=one_of("any", "all")
    )
    end_when_passed: Literal["all", "any"] = attrs.field(
        default="all", validator=one_of("all", "any")
    )
    turn_limit: int | None = attrs.field(default=1000, validator=whole(1, optional=True))
    bridges: bool = attrs.field(default=True, validator=flag)
    enclosure: bool = attrs.field(default=True, validator=flag)

    def __attrs_post_init__(self) -> None:
        if self.base_cards is not None:
            check_whole("base_cards", self.base_cards, 1, self.size)
        weights, count = self.plan_table.attribute_weights, len(self.deck.attributes)
        if weights is not None and len(weights) != count:
            expected = f"{count} weights, one for each of the deck's attributes"
            raise FieldError("plan_table.attribute_weights", expected, weights)
        self.plan.check(self.deck, self.size)

    def start(self) -> State:
        """Return the bare board. Chance moves first, to deal the base cards (rule 4)."""
        from boardrules.games.conect_go._state import start

        return start(self)

    def set_up(
        self,
        *,
        owned: Sequence[Iterable[Square | str]],
        cards: Mapping[Square, Card | str] | Mapping[str, Card | str],
        dead: Iterable[Square | str] = (),
        conditions: Mapping[Square, Conditions] | Mapping[str, Conditions] | None = None,
        to_move: int = 0,
        turns_played: int = 0,
        passed: Iterable[int] = (),
        missing_turn: Iterable[int] = (),
        handicaps: Sequence[int] | None = None,
    ) -> State:
        """Make a position between two turns. One that rule 25 would end comes back finished.

        As in a puzzle, no real game need lead to it. A written plan's card is still unused if its
        cell is empty and holds no card.

        Args:
            owned: For each player, their field cells and the base cells that hold their cards:
                cells, names, or one string of names.
            cards: The card, or its name, on each cell that holds one.
            dead: The dead cells. The rest of the field is empty.
            conditions: Those of each cell that has been attacked. Each must be complete, once
                the written plan and what the plan table makes certain are added.
            to_move: Whose turn it is.
            turns_played: The number of finished turns.
            passed: The players who have passed since the last turn that was no pass.
            missing_turn: The players who must miss their next turn.
            handicaps: By player, what is added to the difficulty of their next challenge.

        Raises:
            PositionError: If the position breaks a rule, with the reason.

        Examples:
            >>> state = Rules(size=3).set_up(
            ...     owned=["a1 a2", "west3"], cards={"a2": "Thor", "west3": "Loki"}, dead="b2 b3"
            ... )
            >>> state.scores(), state.exits(0), state.exits(1)
            ((2, 0), CellSet('b1 a3'), CellSet('a3'))
        """
        from boardrules.games.conect_go import _position

        land = _position.land(self, owned, cards, dead, {} if conditions is None else conditions)
        turn = _position.turn(self, to_move, turns_played, passed, missing_turn, handicaps)
        return _position.state(self, land, turn)

    def encoding(self) -> Encoding[State, Move]:
        """Describe the actions and the observations, for `boardrules.adapters`."""
        from boardrules.games.conect_go._encoding import Picks

        return Picks(self)

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build a variant for `boardrules.testing.variants`, on a field of up to 6×6."""
        from boardrules.games.conect_go._variants import draw_options

        return cls(**draw_options(pick))

    def __repr__(self) -> str:
        return repr_of_changes(self, "conect_go.Rules")
