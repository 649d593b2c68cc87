"""Drawing estimates: as dots with their intervals, or as a heat map."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from boardrules.core._extras import needs_extra
from boardrules.lab._statistics import Estimate, Mean
from boardrules.lab._text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = "osD^vP"  # So that series differ in more than colour.
_MOST_LEVEL_LABELS = 6
_MOST_WRITTEN_COLUMNS, _MOST_WRITTEN_ROWS = 10, 25  # In smaller cells, the numbers would overlap.


class Caption(NamedTuple):
    """The words of a plot. Users' text may hold dollar signs, so none is read as a formula."""

    title: str
    quantity: str
    xlabel: str = ""
    ylabel: str = ""


def plot_estimates(
    ax: "Axes | None",
    series: Mapping[str, Sequence[Estimate | None]],
    labels: Sequence[str],
    caption: Caption,
    even: Sequence[float] | None,
) -> "Axes":
    """Draw a dot and a bar for each estimate, above its label. Shares come with `even` ones."""
    ax = _axes(ax)
    edges = [place - 0.5 for place in range(len(labels) + 1)]
    if even is not None:
        ax.stairs(even, edges, baseline=None, color="grey", linestyle="--", label="even share")
    for index, (name, row) in enumerate(series.items()):
        known = {place: e for place, e in enumerate(row) if e and not math.isnan(e.value)}
        aside = (index - (len(series) - 1) / 2) * 0.3 / len(series)
        below = [_finite(e.value - e.low) for e in known.values()]
        above = [_finite(e.high - e.value) for e in known.values()]
        ax.errorbar(
            [place + aside for place in known],
            [estimate.value for estimate in known.values()],
            yerr=[below, above],
            fmt=_MARKERS[index % len(_MARKERS)],
            capsize=4,
            label=name,
        )
    _write(ax, labels, caption._replace(ylabel=f"{caption.quantity}, with 95% interval"))
    ax.set_xlim(edges[0], edges[-1])
    if not any(isinstance(estimate, Mean) for row in series.values() for estimate in row):
        ax.set_ylim(-0.02, 1.02)
        ax.set_yticks([tick / 5 for tick in range(6)])
        ax.yaxis.set_major_formatter("{x:.0%}")
    ax.grid(axis="y", alpha=0.3)
    if even is not None or len(series) > 1:
        # The legend gets a strip of its own, where it can hide no dot.
        bottom, top = ax.get_ylim()
        ax.set_ylim(bottom, top + (top - bottom) * 0.15)
        ax.legend(loc="upper center", ncols=5, fontsize="small", frameon=False, columnspacing=1)
    return ax


def plot_heat_map(
    ax: "Axes | None",
    cells: Mapping[tuple[str, ...], Estimate],
    caption: Caption,
    even: float | None,
) -> "Axes":
    """Colour a cell for each pair of a row's label and a column's. An `even` share is white."""
    ax = _axes(ax)
    rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*cells, strict=True))
    known = {key: e for key, e in cells.items() if not math.isnan(e.value)}
    grid = [[known[r, c].value if (r, c) in known else math.nan for c in columns] for r in rows]
    image = ax.imshow(grid, cmap="viridis" if even is None else "RdBu_r", aspect="auto")
    if even is not None:
        # Differences within the intervals are noise, and must not get the strongest colours.
        reach = max((max(e.high - even, even - e.low) for e in known.values()), default=even)
        image.set_clim(even - reach, even + reach)
    elif not known:
        image.set_clim(0, 1)
    ax.set_facecolor("lightgrey")
    has_room = len(columns) <= _MOST_WRITTEN_COLUMNS and len(rows) <= _MOST_WRITTEN_ROWS
    for (row, column), estimate in known.items() if has_room else ():
        red, green, blue, _ = image.to_rgba(cast(Any, estimate.value))
        value, low, high = estimate._texts()
        ax.text(
            columns.index(column),
            rows.index(row),
            f"{value}\n{low} to {high}" if len(columns) <= 4 and len(rows) <= 8 else value,
            ha="center",
            va="center",
            fontsize="small",
            color="black" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white",
        )
    ax.set_yticks(range(len(rows)), [_wrapped(row, 24) for row in rows], parse_math=False)
    _write(ax, columns, caption)
    percent = not any(isinstance(estimate, Mean) for estimate in known.values())
    bar = ax.figure.colorbar(image, ax=ax)
    if percent:
        from matplotlib.ticker import PercentFormatter

        bar.formatter = PercentFormatter(1)
    bar.set_label(printable(caption.quantity), parse_math=False)
    return ax


def _axes(ax: "Axes | None") -> "Axes":
    if ax is not None:
        return ax
    with needs_extra("plot", package="matplotlib", feature="Plotting a report"):
        from matplotlib import pyplot
    return pyplot.subplots(layout="constrained")[1]


def _write(ax: "Axes", labels: Sequence[str], caption: Caption) -> None:
    width = max(8, 60 // len(labels))
    upright = len(labels) > _MOST_LEVEL_LABELS and max(map(len, labels)) * len(labels) > 60
    ticks = [_wrapped(label, 20 if upright else width) for label in labels]
    ax.set_xticks(range(len(labels)), ticks, parse_math=False, rotation=90 if upright else 0)
    ax.set_title(_wrapped(caption.title, 60), parse_math=False, fontsize="medium")
    ax.set_xlabel(printable(caption.xlabel), parse_math=False)
    ax.set_ylabel(printable(caption.ylabel), parse_math=False)


def _wrapped(text: str, width: int) -> str:
    """Break lines at spaces, and also within a call such as `MCTS(simulations=400)`."""
    lines = textwrap.fill(re.sub("([(=])", r"\1 ", printable(text)), width)
    return re.sub("([(=]) ", r"\1", lines)


def _finite(length: float) -> float:
    """An interval with no ends, from a single game, gets no bar."""
    return length if math.isfinite(length) else math.nan
