"""How strong each card and suit of a deck is, worked out from the odds of its encounters."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, reduce
from operator import and_
from statistics import fmean
from typing import TYPE_CHECKING, Literal

import attrs

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief, check_choice, check_type, progress_bar
from boardrules.games.conect_go._deck_odds import Results, challenges, combats
from boardrules.games.conect_go._decks import Deck
from boardrules.games.conect_go._decks._names import hint, key
from boardrules.games.conect_go._plan_table import PlanTable
from boardrules.games.conect_go.encounters import Combat, Dice
from boardrules.games.conect_go.encounters._dice import TWO_D6
from boardrules.games.conect_go.encounters._fighter import SCALE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DEFAULT_TABLE = PlanTable()


@attrs.frozen(repr=False)
class DeckReport:
    """The strength of a deck's cards and suits. Get one from `deck_report`, and print it.

    A card's strength is its mean chance when it attacks a card drawn evenly from the whole deck,
    itself included. A suit's is the mean of its cards'.

    Attributes:
        deck: The deck.

    Examples:
        >>> from boardrules.games.conect_go import Card
        >>> cards = [Card("Otter", [4, 2, 3]), Card("Boar", [6, 3, 4]), Card("Hare", [3, 1, 5])]
        >>> report = deck_report(Deck(["bite", "bulk", "speed"], cards))
        >>> round(report.challenge("Hare"), 2), round(report.decided(), 2), report.dominated
        (0.6, 0.44, ('Otter',))
        >>> [(row["name"], row["beaten_by"]) for row in report.rows()]
        [('Otter', 1), ('Boar', 0), ('Hare', 0)]
    """

    deck: Deck
    _combats: Results
    _challenges: Results

    def combat(self, name: str, *, suit: bool = False) -> float:
        """Return a card's or a suit's strength in combats. Pass `suit` if both have the name."""
        return fmean(self._combats[0][place] for place in self._places(name, suit))

    def challenge(self, name: str, *, suit: bool = False) -> float:
        """Do the same for challenges, over the plan table's attributes and difficulties."""
        return fmean(self._challenges[0][place] for place in self._places(name, suit))

    def decided(
        self, encounter: Literal["combat", "challenge"] = "combat", *, within: float = 0.05
    ) -> float:
        """Return the share of encounters that are all but decided before the dice.

        Args:
            encounter: Which kind, between two cards drawn evenly.
            within: The most chance that the underdog may have. With 0, the result is certain.
        """
        check_choice("encounter", encounter, ("combat", "challenge"))
        if isinstance(within, bool) or not (hasattr(within, "real") and 0 <= within <= 0.5):
            raise FieldError("within", "a number from 0 to 0.5", within)
        _, shares = self._combats if encounter == "combat" else self._challenges
        limit = within * (1 + 1e-9)  # So that 1 - 0.95 counts as 0.05.
        return min(1.0, math.fsum(share for underdog, share in shares if underdog <= limit))

    def beaten_by(self, name: str) -> tuple[str, ...]:
        """Return the names of the cards that are higher than this one in every attribute."""
        better = self._better(self.deck.card(name).values)
        return tuple(card.name for n, card in enumerate(self.deck.cards) if better >> n & 1)

    @property
    def dominated(self) -> tuple[str, ...]:
        """The names of the cards that some other card beats in every attribute."""
        return tuple(card.name for card in self.deck.cards if self._better(card.values))

    def rows(self) -> list[dict[str, str | float | None]]:
        """Return a row for each suit and then each card, for `pandas.DataFrame` or `csv`.

        The keys are `kind` (`"suit"` or `"card"`), `name`, `suit`, `combat`, `challenge`, and for
        a card `beaten_by`, the number of cards that beat it in everything.
        """
        suits = [self.deck.cards[places[0]].suit for places in self._suits.values()]
        rows = [("suit", suit, suit, None) for suit in suits] + [
            ("card", card.name, card.suit, self._better(card.values).bit_count())
            for card in self.deck.cards
        ]
        return [
            {
                "kind": kind,
                "name": name,
                "suit": suit,
                "combat": self.combat(name, suit=kind == "suit"),
                "challenge": self.challenge(name, suit=kind == "suit"),
                "beaten_by": beaten_by,
            }
            for kind, name, suit, beaten_by in rows
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each card's two strengths, by suit, on `ax` or a new figure. Needs matplotlib."""
        from boardrules.games.conect_go._deck_plot import plot_strengths

        return plot_strengths(ax, self.deck.cards, self._combats[0], self._challenges[0])

    def _places(self, name: str, suit: bool) -> list[int]:
        wanted = key(check_type("name", name, str, "the name of a card or a suit"))
        if not suit and wanted in self.deck._card_places:
            return [self.deck._card_places[wanted]]
        if wanted in self._suits:
            return self._suits[wanted]
        cards = self.deck.cards
        known = [card.suit for card in cards if card.suit] + [c.name for c in cards if not suit]
        kind = "suit" if suit else "card or suit"
        raise BoardRulesError(f"the deck has no {kind} {brief(name)}{hint(name, known)}")

    @cached_property
    def _suits(self) -> dict[str, list[int]]:
        suits = defaultdict(list)
        for place, card in enumerate(self.deck.cards):
            if card.suit:
                suits[key(card.suit)].append(place)
        return dict(suits)

    @cached_property
    def _above(self) -> list[dict[int, int]]:
        """For each attribute and value, the cards that are higher, with a bit for each."""
        columns = zip(*(card.values for card in reversed(self.deck.cards)), strict=True)
        return [
            {value: int("".join("01"[own > value] for own in column), 2) for value in SCALE}
            for column in columns
        ]

    def _better(self, values: tuple[int, ...]) -> int:
        return reduce(and_, map(dict.__getitem__, self._above, values))

    def __str__(self) -> str:
        rows = sorted(self.rows(), key=lambda row: -float(row["combat"] or 0))
        suits, cards = ([row for row in rows if row["kind"] == kind] for kind in ("suit", "card"))
        width = max(len(str(row["name"])) for row in (*_ends(suits, 6), *_ends(cards, 3)) if row)
        lines = []
        for title, shown in ("suit", _ends(suits, 6)), ("card", _ends(cards, 3)):
            if shown:
                lines.append(f"{title:{max(4, width)}}  combat  challenge")
            layout = f"{{name:{max(4, width)}}}  {{combat:6.1%}}  {{challenge:9.1%}}"
            lines += [layout.format(**row) if row else "..." for row in shown]
        return "\n".join(
            [
                *lines,
                f"The underdog has 5% or less in {self.decided('combat'):.1%} of combats "
                f"and {self.decided('challenge'):.1%} of challenges.",
                f"Cards that another beats in everything: {len(self.dominated)} of {len(cards)}.",
            ]
        )

    def __repr__(self) -> str:
        return f"<conect_go.DeckReport of {self.deck!r}>"


def _ends(rows: list[dict[str, str | float | None]], count: int) -> list[Mapping[str, object]]:
    """Keep the first and the last few rows, with an empty one for the gap."""
    return [*rows] if len(rows) <= 2 * count + 1 else [*rows[:count], {}, *rows[-count:]]


def deck_report(
    deck: Deck,
    *,
    dice: Dice = TWO_D6,
    resistance_multiplier: int = 5,
    resistance_from: Literal["agility", "body"] = "agility",
    plan_table: PlanTable = _DEFAULT_TABLE,
    progress: bool = True,
) -> DeckReport:
    """Work out how strong each card and suit is, from the exact odds and with no simulation.

    The sums are done in floats, and are good to 1e-12.

    Args:
        deck: The cards.
        dice: As in `Rules`.
        resistance_multiplier: As in `Rules`.
        resistance_from: As in `Rules`.
        plan_table: Gives the odds of a challenge's attribute and difficulty.
        progress: Whether long work shows a progress bar, in a terminal or a notebook.

    Raises:
        FieldError: If an argument is not as described.

    Examples:
        >>> from boardrules.games.conect_go import Card
        >>> cards = [Card("Otter", [4, 2, 3]), Card("Boar", [6, 3, 4]), Card("Hare", [3, 1, 5])]
        >>> report = deck_report(Deck(["bite", "bulk", "speed"], cards))
        >>> round(report.combat("Boar"), 2), report.beaten_by("Otter")
        (0.89, ('Boar',))
    """
    check_type("deck", deck, Deck, "a Deck")
    check_choice("progress", progress, (True, False))
    weights = check_type("plan_table", plan_table, PlanTable, "a PlanTable").attribute_weights
    if weights is not None and len(weights) != len(deck.attributes):
        expected = f"{len(deck.attributes)} weights, one for each of the deck's attributes"
        raise FieldError("plan_table.attribute_weights", expected, weights)
    fighters = [deck.fighter(card) for card in deck.cards]
    model = Combat(
        fighters[0],
        fighters[0],
        resistance_multiplier=resistance_multiplier,
        resistance_from=resistance_from,
        dice=dice,
    )
    with progress_bar(len(fighters), unit="card", wanted=progress) as advance:
        return DeckReport(
            deck, combats(fighters, model, advance), challenges(deck, dice, plan_table)
        )
