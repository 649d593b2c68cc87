"""The table of results behind every report, and how it prints, plots and becomes rows."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import FieldError
from boardrules.core._protocol import Rules
from boardrules.lab._cautions import Caution, cautions_about
from boardrules.lab._experiment import Ending, Experiment, Tally, house_rule_names
from boardrules.lab._game import AnyBot
from boardrules.lab._plot import Caption, plot_estimates, plot_heat_map
from boardrules.lab._statistics import Estimate, spread
from boardrules.lab._text import Layout, Plain, counted, name_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CUT_OFF_NOTE = "Cut-off games are neither wins nor draws, and the shares leave them out."

_QUANTITIES = {"share": "share of the win", "payoff": "mean payoff", "score": "mean score"}
_ROUNDING = 1e-9


class Report(ABC):
    """What all reports have. Each shows a `Table` at the prompt, in `print` and in Jupyter."""

    __slots__ = ()

    @abstractmethod
    def _table(self) -> Table: ...

    def _layout(self) -> Layout:
        return self._table().side_by_side()

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return self._table().games

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. The report then holds its first games, and no others."""
        return self._table().partial

    @property
    def different_games(self) -> int:
        """How many of the games differed, among the first 1,000 of each variant or seating."""
        every = (entry.results._tally for entry in self._table().every_entry)
        return sum(len({game.checksum for game in tally.sample}) for tally in every)

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """The ways in which this report may mislead. They are printed under its table."""
        return cautions_about([(entry.name, entry.results) for entry in self._table().every_entry])

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each seat of each variant, for `pandas.DataFrame` or `csv.DictWriter`.

        A duel has a row for each bot. All rows have the same keys, which include the fields that
        `vary` set. A mean has three, such as `score`, `score_low` and `score_high`. A measure that
        is named like another column gets the prefix `measure_`. For each house rule, a key such as
        `changed_by_PieRule` has the share of the first 1,000 games in which it changed something.
        """
        return list(self._table().rows())

    def plot(self, ax: Axes | None = None, *, show: str = "share", seat: int = 0) -> Axes:
        """Draw each share with its interval, and return the axes. Needs matplotlib.

        Variants that differ in two fields of `vary` are drawn as a heat map.

        Args:
            ax: Where to draw. By default, on a new figure.
            show: `"share"`, `"payoff"`, `"score"`, or the name of a measure.
            seat: Whose share, payoff or score a heat map shows.
        """
        return self._table().plot(ax, show, seat)

    def __repr__(self) -> str:
        return self._cautioned().text()

    def _repr_html_(self) -> str:
        return self._cautioned().html()

    def _cautioned(self) -> Layout:
        layout = self._layout()
        return layout._replace(notes=[*layout.notes, *(f"Caution: {c}" for c in self.cautions)])


@attrs.frozen(repr=False)
class Results(Report):
    """The report on one experiment, whose sides are the seats or else the two bots of a duel."""

    _experiment: Experiment
    _tally: Tally

    @property
    @abstractmethod
    def bots(self) -> tuple[AnyBot, ...]:
        """The bot of each side."""

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat won, or each bot of a duel. A team's win counts for each."""
        won = [(ending.top, times) for ending, times in self._finished() if ending.won]
        return tuple(sum(times for top, times in won if side in top) for side in self._sides)

    @property
    def draws(self) -> int:
        """How many games were drawn, among all or some. For a lone player, these are `losses`."""
        drawn = sum(times for ending, times in self._finished() if ending.top and not ending.won)
        return drawn if len(self.bots) > 1 else self.losses

    @property
    def losses(self) -> int:
        """How many games every player lost, as in a co-operative game."""
        return sum(times for ending, times in self._finished() if not ending.top)

    @property
    def cut_off(self) -> int:
        """How many games a limit stopped: the rules' own, or `max_moves`."""
        return sum(times for ending, times in self._tally.endings.items() if ending.cut_off)

    def measure(self, name: str) -> Estimate:
        """Estimate the mean of one of the run's `measures`. Cut-off games count too.

        In a duel each round counts once, by its mean.

        Examples:
            >>> from boardrules.bots import Random
            >>> from boardrules.games import six
            >>> from boardrules.lab import balance
            >>> measures = {"centre first": lambda record: record.notations[0] == "b2"}
            >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=200, measures=measures)
            >>> 1 / 9 in report.measure("centre first")
            True
        """
        if name not in self._measures:
            raise FieldError("name", f"that of one of the measures {self._measures}", name)
        return self._tally.moments("measure", name).mean()

    @property
    def _sides(self) -> range:
        return range(len(self.bots))

    @property
    def _is_duel(self) -> bool:
        return bool(self._tally.seatings)

    @property
    def _measures(self) -> list[str]:
        return [name for name, _ in self._experiment.measures]

    @property
    def _endings(self) -> dict[str, int]:
        reasons: Counter[str] = Counter()
        for ending, times in self._tally.endings.items():
            reasons[ending.reason] += times
        return dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0])))

    @property
    def _rules(self) -> Rules[Any]:
        rules: Rules[Any] = self._experiment.seatings[0].rules
        return rules

    @property
    def _changed(self) -> dict[str, float]:
        """The share of the sample's games in which each house rule changed something."""
        sample = self._tally.sample
        names = house_rule_names(self._rules) if sample else ()
        return {name: sum(name in game.acted for game in sample) / len(sample) for name in names}

    def _changes(self) -> str:
        return ", ".join(f"{name} {share:.1%}" for name, share in self._changed.items())

    def _finished(self) -> list[tuple[Ending, int]]:
        return [pair for pair in self._tally.endings.items() if not pair[0].cut_off]

    def _has(self, quantity: str) -> bool:
        """Tell whether the game gave payoffs of its own, or any score but 0."""
        if quantity == "payoff":
            return any(ending.paid for ending in self._tally.endings)
        return any(key[0] == quantity and sums.squares for key, sums in self._tally.sums.items())

    def _estimate(self, quantity: str, side: int, include_cut_off: bool) -> Estimate:
        side = check_whole("bot" if self._is_duel else "seat", side, 0, len(self.bots) - 1)
        is_share = quantity == "share" or (quantity == "payoff" and not self._has("payoff"))
        if is_share and not self._is_duel:  # Unlike payoffs, stopped games have shares.
            quantity = "share"
        moments = self._tally.moments(quantity, side, include_cut_off)
        return moments.share() if is_share else moments.mean()

    def _estimates(self, quantity: str) -> list[Estimate]:
        """Estimate a quantity for each side, as the table shows it."""
        include_cut_off = self._experiment.include_cut_off
        return [self._estimate(quantity, side, include_cut_off) for side in self._sides]

    def _check_number(self, number: int) -> int:
        """Return `number` if the run has such a game."""
        if not self.games:
            raise FieldError("number", "that of a game, but none was played", number)
        return check_whole("number", number, 0, self.games - 1)

    def _table(self) -> Table:
        return Table(name_of(self._rules), [Entry(self)])

    @property
    def _left_out(self) -> int:
        """How many games the table leaves out."""
        return 0 if self._experiment.include_cut_off else self.cut_off

    def _by_side(self, columns: Mapping[str, Sequence[str]], notes: Sequence[str]) -> Layout:
        """Lay out a row for each side: the given columns, and then its share and its means."""
        shares = self._estimates("share")
        texts = [None if math.isnan(share.value) else share._texts() for share in shares]
        columns = {
            **columns,
            "share": [text[0] if text else "unknown" for text in texts],
            "95% interval": [f"{text[1]} to {text[2]}" if text else "-" for text in texts],
        }
        for quantity in filter(self._has, ("payoff", "score")):
            columns[_QUANTITIES[quantity]] = list(map(str, self._estimates(quantity)))
        lost = f" Lost by all: {self.losses:,}." if self.losses else ""
        unwon = f"Draws: {self.draws:,}, each split evenly.{lost}"
        unwon = unwon if len(self.bots) > 1 else f"Losses: {self.losses:,}."
        measures = (f"{name}: {self.measure(name)}." for name in self._measures)
        notes = [f"{unwon} Cut off: {self.cut_off:,}.", *notes, *measures]
        if changes := self._changes():
            notes.append(f"Games in which a house rule changed something: {changes}.")
        return self._table().layout(list(columns.items()), list(columns).index("wins"), notes)


class Entry(NamedTuple):
    """One experiment in a table, with what tells it from the others.

    Attributes:
        name: What a caution calls it.
        labels: Its cells under the table's `fields`.
        keys: The first columns of its rows.
    """

    results: Results
    name: str = ""
    labels: Sequence[str] = ()
    keys: Mapping[str, Plain] = {}


class Table(NamedTuple):
    """The results of a run.

    Attributes:
        subject: What was played, for the title.
        entries: The experiments to show.
        fields: The headings of the entries' labels. A table of one experiment has none.
        others: Experiments that belong to the run, but get no row.
    """

    subject: str
    entries: Sequence[Entry]
    fields: Sequence[str] = ()
    others: Sequence[Entry] = ()

    @property
    def results(self) -> list[Results]:
        """Those of the entries."""
        return [entry.results for entry in self.entries]

    @property
    def measures(self) -> list[str]:
        """The names of the run's measures."""
        return self.entries[0].results._measures

    @property
    def every_entry(self) -> list[Entry]:
        """The entries and the others."""
        return [*self.entries, *self.others]

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(entry.results._tally.games for entry in self.every_entry)

    @property
    def planned(self) -> int:
        """How many games were to be played."""
        return sum(entry.results._experiment.games for entry in self.every_entry)

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return self.games < self.planned

    @property
    def title(self) -> str:
        """What heads the table and the plot."""
        games, seed = counted(self.games, "game"), self.results[0]._experiment.seed
        return f"{self.subject}: {games}{' (partial)' * self.partial}, seed {seed}"

    def rows(self) -> Iterator[dict[str, Plain]]:
        """Yield a row for each side of each entry."""
        reasons = sorted({reason for results in self.results for reason in results._endings})
        names = dict.fromkeys(name for results in self.results for name in results._changed)
        for results, _, _, keys in self.entries:
            tally, endings, changed = results._tally, results._endings, results._changed
            counts: dict[str, Plain] = {
                "draws": results.draws,
                "cut_off": results.cut_off,
                "games": tally.games,
                "partial": results.partial,
                "mean_length": spread(tally.lengths).mean if tally.games else None,
                "mean_choices": spread(tally.choices).mean if tally.games else None,
                **{f"ended_{reason}": endings.get(reason, 0) for reason in reasons},
                "losses": results.losses,
                "different_games": results.different_games,
                "cautions": " ".join(dict.fromkeys(caution.code for caution in results.cautions)),
                **{f"changed_by_{name}": changed.get(name) for name in names},
            }
            for side, (bot, wins) in enumerate(zip(results.bots, results.wins, strict=True)):
                row = {**keys, **({} if results._is_duel else {"seat": side}), "bot": name_of(bot)}
                row |= cells(("share", "low", "high"), results._estimates("share")[side])
                row |= {"wins": wins, **counts}
                means = [(name, results._estimates(name)[side]) for name in ("payoff", "score")]
                for name, mean in means + [(n, results.measure(n)) for n in results._measures]:
                    while row.keys() & {name, f"{name}_low", f"{name}_high"}:
                        name = f"measure_{name}"
                    row |= cells((name, f"{name}_low", f"{name}_high"), mean)
                yield row

    def layout(
        self, columns: Sequence[tuple[str, Sequence[str]]], labels: int, notes: Sequence[str]
    ) -> Layout:
        """Put the title over some columns, and the notes that every report has under them."""
        notes = list(notes)
        if opening := self.results[0]._experiment.seatings[0].opening_moves:
            notes.append(f"Each game opened with {counted(opening, 'random move')}.")
        if self.partial:
            planned = counted(self.planned, "game")
            notes.append(f"Partial: interrupted after {self.games:,} of {planned}.")
        header, texts = zip(*columns, strict=True)
        return Layout(self.title, header, list(zip(*texts, strict=True)), labels, notes)

    def side_by_side(self) -> Layout:
        """Lay out a row for each entry."""
        every = self.results
        labels = zip(*(entry.labels for entry in self.entries), strict=True)
        columns = [*zip(self.fields, labels, strict=True), *self.columns().items()]
        columns += [(name, [str(r.measure(name)) for r in every]) for name in every[0]._measures]
        bots = dict.fromkeys(", ".join(map(name_of, _distinct(r.bots))) for r in every)
        notes = [f"Played by {'; '.join(bots)}. Shares have their 95% intervals."]
        notes += [CUT_OFF_NOTE] if any(results._left_out for results in every) else []
        return self.layout(columns, len(self.fields), notes)

    def columns(self) -> dict[str, Sequence[str]]:
        """Write the cells that compare the entries, by their headings."""
        every = self.results
        seats = max(len(results.bots) for results in every)
        all_lose = seats > 1 and any(results.losses for results in every)
        # Of two seats, the second has whatever share the first has not.
        shown = [("share", seat) for seat in range(1 if seats == 2 and not all_lose else seats)]
        if any(results._has("payoff") for results in every):
            shown += [("payoff", seat) for seat in range(seats)]
        columns: dict[str, Sequence[str]] = {
            f"{quantity} of seat {seat}": [
                str(r._estimates(quantity)[seat]) if seat in r._sides else "-" for r in every
            ]
            for quantity, seat in shown
        }
        columns["games"] = [f"{r.games:,}" for r in every]
        columns["draws" if seats > 1 else "losses"] = [f"{r.draws:,}" for r in every]
        if all_lose:
            columns["all lose"] = [f"{r.losses:,}" for r in every]
        columns["cut off"] = [f"{r.cut_off:,}" for r in every]
        tallies = [results._tally for results in every]
        columns["moves"] = [f"{spread(t.lengths).mean:.1f}" if t.games else "-" for t in tallies]
        columns["choices"] = [f"{spread(t.choices).mean:.1f}" if t.games else "-" for t in tallies]
        if any(results._has("score") for results in every):
            means = ([f"{score.value:.1f}" for score in r._estimates("score")] for r in every)
            columns["mean scores"] = [", ".join(each).replace("nan", "-") for each in means]
        if any(changes := [results._changes() for results in every]):
            columns["games changed by"] = [each or "-" for each in changes]
        return columns

    def plot(self, ax: Axes | None, show: str, seat: int) -> Axes:
        """Draw one quantity or measure. A measure's name comes before a quantity's."""
        every, first = self.results, self.results[0]
        check_choice("show", show, (*_QUANTITIES, *first._measures))
        seat = check_whole("seat", seat, 0, min(len(results.bots) for results in every) - 1)
        even = None
        if is_measure := show in first._measures:
            groups, caption = [[r.measure(show)] for r in every], Caption(self.title, show)
        else:
            cut_off = sum(results._left_out for results in every)
            title = self.title + (f"; {cut_off:,} cut off and left out" if cut_off else "")
            groups, caption = [r._estimates(show) for r in every], Caption(title, _QUANTITIES[show])
            even = _even_shares(groups) if show == "share" else None
        if len(self.fields) == 2:
            place, whose = (0, "") if is_measure else (seat, f"seat {seat}'s ")
            labels = ((entry.labels[0], entry.labels[1]) for entry in self.entries)
            grid = dict(zip(labels, (group[place] for group in groups), strict=True))
            caption = Caption(caption.title, whose + caption.quantity, *reversed(self.fields))
            return plot_heat_map(ax, grid, caption, even[0] if even and len({*even}) == 1 else None)
        if self.fields:
            series = {
                f"seat {index}": [group[index] if index < len(group) else None for group in groups]
                for index in range(max(map(len, groups)))
            }
            names = [", ".join(entry.labels) for entry in self.entries]
            caption = caption._replace(xlabel=", ".join(self.fields))
            return plot_estimates(ax, series, names, caption, even)
        prefix = "" if first._is_duel else "seat {}: "
        names = [prefix.format(side) + name_of(bot) for side, bot in enumerate(first.bots)]
        names = [show] if is_measure else names
        return plot_estimates(ax, {"": groups[0]}, names, caption, even and even * len(names))


def _even_shares(groups: Sequence[Sequence[Estimate]]) -> list[float] | None:
    """Return each group's even share, unless some games were lost by all: even seats get less."""
    all_lost = any(len(g) > 1 and sum(e.value for e in g) < 1 - _ROUNDING for g in groups)
    return None if all_lost else [1 / len(group) for group in groups]


def cells(keys: Sequence[str], estimate: Estimate) -> dict[str, Plain]:
    """Put an estimate in three columns of a row."""
    numbers = estimate.value, estimate.low, estimate.high
    return {key: x if math.isfinite(x) else None for key, x in zip(keys, numbers, strict=True)}


def _distinct(bots: Sequence[object]) -> Sequence[object]:
    return bots[:1] if all(bot is bots[0] for bot in bots) else bots
