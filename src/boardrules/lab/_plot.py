"""Drawing shares with their intervals."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from boardrules.core._extras import needs_extra
from boardrules.lab._statistics import Estimate
from boardrules.lab._text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = "osD^vP"  # So that series differ in more than colour.


def plot_shares(
    ax: Axes | None,
    series: Mapping[str, Sequence[Estimate | None]],
    labels: Sequence[str],
    *,
    even: Sequence[float],
    title: str,
    cut_off: int,
    xlabel: str = "",
) -> Axes:
    """Draw a dot and a bar for each share of each series, above its label."""
    if ax is None:
        with needs_extra("plot", package="matplotlib", feature="Plotting a report"):
            from matplotlib import pyplot
        ax = pyplot.subplots(layout="constrained")[1]
    edges = [place - 0.5 for place in range(len(labels) + 1)]
    ax.stairs(even, edges, baseline=None, color="grey", linestyle="--", label="even share")
    for index, (name, row) in enumerate(series.items()):
        known = {place: s for place, s in enumerate(row) if s and not math.isnan(s.value)}
        shares = known.values()
        aside = (index - (len(series) - 1) / 2) * 0.3 / len(series)
        ax.errorbar(
            [place + aside for place in known],
            [share.value for share in shares],
            yerr=[[s.value - s.low for s in shares], [s.high - s.value for s in shares]],
            fmt=_MARKERS[index % len(_MARKERS)],
            capsize=4,
            label=name,
        )
    width = max(8, 60 // len(labels))
    # Users' text may hold dollar signs, which are no formula.
    ticks = [textwrap.fill(printable(label), width) for label in labels]
    ax.set_xticks(range(len(labels)), ticks, parse_math=False)
    if cut_off:
        title += f"; {cut_off:,} cut off and left out"
    ax.set_title(textwrap.fill(printable(title), 70), parse_math=False, fontsize="medium")
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set(xlim=(edges[0], edges[-1]), ylim=(-0.02, 1.02))
    ax.set_ylabel("share of the win, with 95% interval")
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.grid(axis="y", alpha=0.3)
    ax.legend()
    return ax
