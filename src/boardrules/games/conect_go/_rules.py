"""Conect-Go and its variants: where a game starts."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Self

import attrs

from boardrules import authoring
from boardrules.authoring import flag, instance, one_of, whole
from boardrules.games.conect_go import _positions, _tools
from boardrules.games.conect_go._board import Board, board_for, start
from boardrules.games.conect_go._decks.cards import Card
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._moves import Move
from boardrules.games.conect_go._plans.conditions import MAX_SIZE, MIN_SIZE, Conditions
from boardrules.games.conect_go._plans.plan import Plan, PlanTable
from boardrules.games.conect_go._state import State
from boardrules.games.conect_go.encounters import Dice
from boardrules.games.conect_go.encounters._race import MAX_MULTIPLIER
from boardrules.topology import Square

if TYPE_CHECKING:
    from boardrules.protocols import Encoding, Pick


def _fit_the_row(rules: "Rules", field: "attrs.Attribute[int | None]", count: int | None) -> None:
    whole(1, rules.size, optional=True)(rules, field, count)


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """Conect-Go, by Eduardo Rey: cards fight for the cells of a field, and most cells wins.

    On your turn, pass or attack. To attack, pick one of your cards and an empty or dead cell next
    to it. A card is turned up there to defend it. If you win, the cell and that card are yours,
    and the card can attack later. If you lose, the cell is dead, and anyone may attack it again.
    Your own card stays where it is.

    A cell's conditions are rolled when it is first attacked, and then stay. It may forbid diagonal
    attacks: then you choose again. It may show its card first: then you may withdraw. It may have
    a stake, which is a prize if you win and a penalty if you lose. And it is a combat or a
    challenge.

    A combat uses a card's power, body and agility. On the Norse cards, power is strength, body is
    skill, and agility is dexterity. The cards strike in turn: power plus two dice, minus the
    other's body and agility, comes off the other's resistance, which starts at five times its
    agility. The first card with no resistance left loses. In a challenge your value in one
    attribute plus two dice must beat the other card's value plus the difficulty.

    If your cells join your side of the field to the opposite one, with no diagonal step, you have
    a bridge. As a turn you may then move a card from that territory to a vacant cell of the far
    row, and attack from there later.

    The game ends when all pass in a row, or when some player has no empty cell left to attack. A
    territory that is cut off from its owner's side, and from all empty cells, then counts for the
    rival with the most cells next to it.

    Attributes:
        players: 2 to 4: Blue, Red, Green and Yellow, at home in the south, west, north and east.
        size: The side of the field, 3 to 26.
        base_cards: The cards dealt to the middle of each home row, 1 to `size`. `None` fills it.
            A place that is left over lies at the east or north end.
        deck: The cards. The stock is as many copies of it as the board needs (rule 3).
        plan: What is written beforehand, and kept secret (rule 8). The rest is rolled.
        plan_table: The odds of those rolls (rule 7).
        resistance_multiplier: A card's resistance is this many times an attribute: 1 to 20.
        resistance_from: That attribute, `"agility"` or `"body"` (rule 15).
        quick_encounters: Whether an encounter is one chance move, and not one for each throw.
        end_when_surrounded: Whether the game ends when `"any"` player is surrounded, or `"all"`.
        end_when_passed: Whether it ends when `"all"` have passed in a row, or `"any"` one has.
        turn_limit: The most turns in a game. With `None`, play may never end. A state
            counts its turns either way, so a later state never equals it.
        bridges: Whether a bridge lets its owner relocate cards (rule 23).
        enclosure: Whether a territory that is cut off counts for a rival (rule 24).
        open_plan: Whether all know from the start the conditions that are written or certain
            (rule 28).
        surrounded_per: With `"territory"`, a player is also surrounded when any one of their
            territories has no exit (rule 29).
        capture_prize: Whether the prize of a capture is a `"rival"` cell, or an `"unowned"` one
            with its card (rule 30).
        dice: What is thrown in combats and challenges (rule 31).

    Examples:
        >>> rules = Rules(players=3, size=6)
        >>> len(rules.start().grid), rules.start().waiting_for
        (60, "chance to draw Blue's card for south1")
    """

    players: int = attrs.field(default=2, validator=whole(2, 4))
    size: int = attrs.field(default=10, validator=whole(MIN_SIZE, MAX_SIZE))
    base_cards: int | None = attrs.field(
        default=None, validator=[_fit_the_row, whole(1, MAX_SIZE, optional=True)]
    )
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
    open_plan: bool = attrs.field(default=False, validator=flag)
    surrounded_per: Literal["player", "territory"] = attrs.field(
        default="player", validator=one_of("player", "territory")
    )
    capture_prize: Literal["rival", "unowned"] = attrs.field(
        default="rival", validator=one_of("rival", "unowned")
    )
    dice: Dice = attrs.field(default=Dice(2, 6), validator=instance(Dice, "a Dice(count, sides)"))

    def __attrs_post_init__(self) -> None:
        self.plan_table._check(self.deck)
        self.plan.check(self.deck, self.size)

    @cached_property
    def _board(self) -> Board:
        return board_for(self)

    def start(self) -> State:
        """Return the bare board. Chance moves first, to deal the base cards (rule 4)."""
        return State(self._board, *start(self._board))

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

        As in a puzzle, it does not have to be reachable in a real game. A written plan's card is
        still unused if its cell is empty and holds no card.

        Args:
            owned: For each player, their field cells and the base cells that hold their cards:
                cells, names, or one string of names.
            cards: The card, or its name, on each cell that holds one.
            dead: The dead cells. The rest of the field is empty.
            conditions: Those of each cell that has been attacked. Each must be complete, once
                the written plan and what the plan table makes certain are added.
            to_move: Whose turn it is.
            turns_played: The number of finished turns.
            passed: The players who have passed since the last turn that was not a pass.
            missing_turn: The players who must miss their next turn.
            handicaps: By player, what is added to the difficulty of their next challenge.

        Raises:
            PositionError: If a cell has two statuses, a base card has no owner or is on a row that
                its owner cannot reach, a card is used more often than the stock holds it, or given
                conditions are incomplete or contradict the plan or its table.

        Examples:
            >>> state = Rules(size=3).set_up(
            ...     owned=["a1 a2", "west3"], cards={"a2": "Thor", "west3": "Loki"}, dead="b2 b3"
            ... )
            >>> state.scores(), state.exits(0), state.exits(1)
            ((2, 0), CellSet('b1 a3'), CellSet('a3'))
        """
        return State(self._board, *_positions.set_up(self._board, locals()))

    def parse_position(self, text: str) -> State:
        """Read what `State.format_position` writes, in any phase.

        It is checked as `set_up` checks, and the phase must fit the board. But a condition may
        have a value that the plan table never rolls, since a view can know it from a written plan.

        Raises:
            PositionError: If the text is not a position, or the position breaks a rule.

        Examples:
            >>> state = Rules(size=3).parse_position(
            ...     "blue=a1 red=c3 cards=a1:Thor,c3:Loki turn=red phase=roll attack=c3-b2"
            ... )
            >>> state.waiting_for
            'chance to roll whether b2 may be attacked diagonally'
        """
        return State(self._board, *_positions.Reader(self._board, text).position())

    def encoding(self) -> "Encoding[State, Move]":
        """Describe the actions and the observations, for `boardrules.adapters`."""
        return _tools.encoding.Actions(self._board)

    def rule_text(self, rule: str, /) -> str | None:
        """Return the text of a rule such as `"conect_go.10"`, or `None` if there is none."""
        return authoring.quote_rule("boardrules.games.conect_go", rule)

    @classmethod
    def draw_variant(cls, pick: "Pick", /) -> Self:
        """Build a variant for `boardrules.testing.variants`, on a field of up to 6×6."""
        return cls(**_tools.variants.draw_options(pick))

    def __repr__(self) -> str:
        return authoring.repr_of_changes(self, "conect_go.Rules")
