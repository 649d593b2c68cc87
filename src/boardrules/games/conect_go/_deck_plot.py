"""The picture of a deck's report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from boardrules.authoring import needs_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from boardrules.games.conect_go._decks import Card

_MARKERS = "osD^vPX<>"  # So that suits differ in more than colour.
_ALL_NAMED = 15


def plot_strengths(
    ax: Axes | None, cards: Sequence[Card], combat: Sequence[float], challenge: Sequence[float]
) -> Axes:
    """Draw a mark for each card, and a large one for the mean of each of the largest suits."""
    if ax is None:
        with needs_extra("plot", package="matplotlib", feature="Plotting a report"):
            from matplotlib import pyplot
        ax = pyplot.subplots(layout="constrained")[1]
    sizes = Counter(card.suit for card in cards if card.suit)
    suits = [suit for suit, _ in sizes.most_common(len(_MARKERS))]
    if rest := [n for n, card in enumerate(cards) if card.suit not in suits]:
        ax.scatter([combat[n] for n in rest], [challenge[n] for n in rest], s=16, color="grey")
    means = []
    for index, suit in enumerate(suits):
        places = [n for n, card in enumerate(cards) if card.suit == suit]
        xs, ys = [combat[n] for n in places], [challenge[n] for n in places]
        colour, marker = f"C{index}", _MARKERS[index]
        ax.scatter(xs, ys, s=16, color=colour, marker=marker, alpha=0.6)
        means.append(
            ax.scatter(fmean(xs), fmean(ys), s=110, c=colour, marker=marker, ec="black", zorder=3)
        )
    if means:
        labels = [suit[:30] for suit in suits]
        for text in ax.legend(means, labels, title="mean of a suit", fontsize="small").get_texts():
            text.set_parse_math(False)  # Users' text may hold dollar signs, which are no formula.
    every = range(len(cards))
    ends = {
        pick(every, key=axis.__getitem__) for pick in (min, max) for axis in (combat, challenge)
    }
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
