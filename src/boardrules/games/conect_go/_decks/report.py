"""How strong each card and suit of a deck is, worked out from the odds of its encounters."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from itertools import product
from operator import and_
from statistics import fmean
from typing import TYPE_CHECKING, Literal, TypeAlias

import attrs

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import brief, check_choice, check_type, needs_extra, progress_bar
from boardrules.games.conect_go._decks.cards import hint, key
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._plans.plan import PlanTable
from boardrules.games.conect_go.encounters import Combat, Dice, Fighter, challenge_odds
from boardrules.games.conect_go.encounters._dice import SCALE, TWO_D6

if TYPE_CHECKING:
    from matplotlib.axes import Axes


#: Each card's mean chance, and what share of all encounters leave the underdog each chance.
Results: TypeAlias = tuple[tuple[float, ...], tuple[tuple[float, float], ...]]

_DEFAULT_TABLE = PlanTable()
_MARKERS = "osD^vPX<>"  # So that suits differ in more than colour.
_ALL_NAMED = 15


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
        """Return its strength in challenges, over the plan table's attributes and difficulties."""
        return fmean(self._challenges[0][place] for place in self._places(name, suit))

    def decided(
        self, encounter: Literal["combat", "challenge"] = "combat", *, within: float = 0.05
    ) -> float:
        """Return the share of encounters that are almost decided before the dice are thrown.

        Args:
            encounter: Which kind, between two cards drawn evenly.
            within: The underdog's highest chance. With 0, the result is certain.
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
        rows = [self._row("suit", suit, suit) for suit in suits]
        return rows + [self._row("card", card.name, card.suit) for card in self.deck.cards]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each card's two strengths, by suit, on `ax` or a new figure. Needs matplotlib."""
        return _plot(self, ax)

    def _row(self, kind: str, name: str, suit: str) -> dict[str, str | float | None]:
        is_suit = kind == "suit"
        row: dict[str, str | float | None] = {"kind": kind, "name": name, "suit": suit}
        row["combat"] = self.combat(name, suit=is_suit)
        row["challenge"] = self.challenge(name, suit=is_suit)
        better = None if is_suit else self._better(self.deck.card(name).values).bit_count()
        return row | {"beaten_by": better}

    def _places(self, name: str, suit: bool) -> list[int]:
        wanted = key(check_type("name", name, str, "the name of a card or a suit"))
        if not suit and wanted in self.deck._card_names.places:
            return [self.deck._card_names.places[wanted]]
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
        combats, challenges, beaten = self.decided(), self.decided("challenge"), len(self.dominated)
        decided = f"{combats:.1%} of combats and {challenges:.1%} of challenges"
        lines.append(f"The underdog has 5% or less in {decided}.")
        lines.append(f"Cards that another beats in everything: {beaten} of {len(cards)}.")
        return "\n".join(lines)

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
    check_type("plan_table", plan_table, PlanTable, "a PlanTable")._check(deck)
    fighters = [deck.fighter(card) for card in deck.cards]
    model = Combat(
        fighters[0],
        fighters[0],
        resistance_multiplier=resistance_multiplier,
        resistance_from=resistance_from,
        dice=dice,
    )
    with progress_bar(len(fighters), unit="card", wanted=progress) as advance:
        combats = _combats(fighters, model, advance)
    return DeckReport(deck, combats, _challenges(deck, dice, plan_table))


def _combats(fighters: list[Fighter], model: Combat, advance: Callable[[int], object]) -> Results:
    """Work out all combats, under the options of `model`."""
    alike, size, source = Counter(fighters), len(fighters), model.resistance_from
    kinds = [(f, f.power, f.defence, getattr(f, source), n) for f, n in alike.items()]
    known: dict[tuple[int, ...], float] = {}
    means, underdogs = {}, defaultdict[float, float](float)
    for attacker, power, defence, stamina, count in kinds:
        wins = 0.0
        for defender, other_power, other_defence, other_stamina, copies in kinds:
            # These four settle the odds, and many pairs of cards share them.
            case = power - other_defence, other_power - defence, stamina, other_stamina
            if case not in known:
                fight = attrs.evolve(model, attacker=attacker, defender=defender).start()
                known[case] = fight._quick_odds()
            odds = known[case]
            wins += copies * odds
            underdogs[min(odds, 1 - odds)] += count * copies / size**2
        means[attacker] = wins / size
        advance(count)
    return tuple(map(means.__getitem__, fighters)), tuple(underdogs.items())


def _challenges(deck: Deck, dice: Dice, table: PlanTable) -> Results:
    """Work out all challenges, weighted as the plan table rolls them."""
    weights = table.attribute_weights or (1,) * len(deck.attributes)
    difficulties = dict(zip(SCALE, table.difficulty_weights, strict=True))
    total = sum(weights) * sum(difficulties.values())
    chances = {case: float(challenge_odds(*case, dice=dice)) for case in product(SCALE, repeat=3)}
    means, underdogs = [0.0] * len(deck.cards), defaultdict[float, float](float)
    columns = zip(*(card.values for card in deck.cards), strict=True)
    for weight, column in zip(weights, columns, strict=True):
        shares = {value: count / len(column) for value, count in Counter(column).items()}
        wins = dict.fromkeys(shares, 0.0)
        for own, other, difficulty in product(shares, shares, SCALE):
            odds = chances[own, other, difficulty]
            met = weight * difficulties[difficulty] / total * shares[other]
            wins[own] += met * odds
            underdogs[min(odds, 1 - odds)] += met * shares[own]
        means = [so_far + wins[own] for so_far, own in zip(means, column, strict=True)]
    return tuple(means), tuple(underdogs.items())


def _plot(report: DeckReport, ax: "Axes | None") -> "Axes":
    """Draw a mark for each card, and a large one for the mean of each of the largest suits."""
    cards, combat, challenge = report.deck.cards, report._combats[0], report._challenges[0]
    if ax is None:
        with needs_extra("plot", package="matplotlib", feature="Plotting a report"):
            from matplotlib import pyplot
        ax = pyplot.subplots(layout="constrained")[1]
    largest = sorted(report._suits.values(), key=len, reverse=True)[: len(_MARKERS)]
    suits = [cards[places[0]].suit for places in largest]
    if rest := [n for n, card in enumerate(cards) if card.suit not in suits]:
        ax.scatter([combat[n] for n in rest], [challenge[n] for n in rest], s=16, color="grey")
    means = []
    for index, places in enumerate(largest):
        xs, ys = [combat[n] for n in places], [challenge[n] for n in places]
        colour, marker = f"C{index}", _MARKERS[index]
        ax.scatter(xs, ys, s=16, color=colour, marker=marker, alpha=0.6)
        x, y = fmean(xs), fmean(ys)
        means.append(ax.scatter(x, y, s=110, c=colour, marker=marker, ec="black", zorder=3))
    if means:
        labels = [suit[:30] for suit in suits]
        for text in ax.legend(means, labels, title="mean of a suit", fontsize="small").get_texts():
            text.set_parse_math(False)  # Dollar signs in users' text are not a formula.
    every = range(len(cards))
    ends = {end(every, key=axis.__getitem__) for end in (min, max) for axis in (combat, challenge)}
    for n in every if len(cards) <= _ALL_NAMED else sorted(ends):
        ax.annotate(
            cards[n].name[:30],
            (combat[n], challenge[n]),
            xytext=(0, 8),
            textcoords="offset points",
            ha="left" if combat[n] < 0.1 else "right" if combat[n] > 0.9 else "center",
            fontsize="small",
            parse_math=False,
        )
    ax.set(xlim=(-0.03, 1.03), xlabel="in a combat", ylabel="in a challenge")
    ax.margins(y=0.08)
    ax.set_title("Each card's mean chance when it attacks", fontsize="medium")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 3):g}%")
    ax.grid(alpha=0.3)
    return ax
