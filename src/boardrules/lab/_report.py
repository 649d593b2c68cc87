"""The table of results behind every report, and how it prints, plots and becomes rows."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, cast

import attrs

from boardrules.core._checks import check_choice, check_whole
from boardrules.core._errors import FieldError
from boardrules.core._games import house_rule_names
from boardrules.core._protocol import RulesT
from boardrules.lab._cautions import Caution, cautions_about
from boardrules.lab._experiment import Ending, Experiment, Tally
from boardrules.lab._game import AnyBot
from boardrules.lab._plot import Caption, plot_estimates, plot_heat_map
from boardrules.lab._statistics import Estimate, Spread, spread
from boardrules.lab._text import Layout, Plain, counted, name_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Column: TypeAlias = tuple[str, Sequence[str]]
"""A heading, and the cells under it."""

CUT_OFF_NOTE = "Cut-off games are neither wins nor draws, and the shares leave them out."

_QUANTITIES = {"share": "share of the win", "payoff": "mean payoff", "score": "mean score"}
_ROUNDING = 1e-9


class Entry(NamedTuple):
    """One experiment in a table, with what tells it from the others.

    Attributes:
        name: What a caution calls it.
        labels: Its cells under the table's `fields`.
        keys: The first columns of its rows.
    """

    results: "Results[Any]"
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


class Report(ABC):
    """What all reports have. Each shows its `Table` at the prompt, in `print` and in Jupyter."""

    __slots__ = ()

    @abstractmethod
    def _table(self) -> Table: ...

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return sum(entry.results._tally.games for entry in self._whole_run())

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. The report then holds its first games, and no others."""
        return self.games < self._planned()

    @property
    def different_games(self) -> int:
        """How many of the games differed, among the first 1,000 of each variant or seating."""
        samples = (entry.results._tally.sample for entry in self._whole_run())
        return sum(len({game.checksum for game in sample}) for sample in samples)

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """The ways in which this report may mislead. They are printed under its table."""
        return cautions_about(self._whole_run())

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each seat of each variant, for `pandas.DataFrame` or `csv.DictWriter`.

        A duel has a row for each bot. All rows have the same keys, which include the fields that
        `vary` set. A mean has three, such as `score`, `score_low` and `score_high`. A measure that
        is named like another column gets the prefix `measure_`. For each house rule, a key such as
        `changed_by_PieRule` has the share of the first 1,000 games in which it changed something.
        """
        entries = self._table().entries
        reasons = sorted({reason for entry in entries for reason in entry.results.endings})
        rules = dict.fromkeys(name for entry in entries for name in entry.results._changed())
        return [row for each, _, _, keys in entries for row in each._rows(keys, reasons, rules)]

    def plot(self, ax: "Axes | None" = None, *, show: str = "share", seat: int = 0) -> "Axes":
        """Draw each share with its interval, and return the axes. Needs matplotlib.

        Variants that differ in two fields of `vary` are drawn as a heat map.

        Args:
            ax: Where to draw. By default, on a new figure.
            show: The name of a measure, or else `"share"`, `"payoff"` or `"score"`.
            seat: Whose share, payoff or score a heat map shows.
        """
        _, entries, fields, _ = self._table()
        every, first = [entry.results for entry in entries], entries[0].results
        check_choice("show", show, (*_QUANTITIES, *first._measures))
        seat = check_whole("seat", seat, 0, min(len(results.bots) for results in every) - 1)
        even, title, quantity = None, self._title(), show
        if is_measure := show in first._measures:
            groups = [[results.measure(show)] for results in every]
        else:
            groups, quantity = [results._estimates(show) for results in every], _QUANTITIES[show]
            even = _even_shares(groups) if show == "share" else None
            if left_out := sum(results._left_out for results in every):
                title += f"; {left_out:,} cut off and left out"
        if len(fields) == 2:
            place, whose = (0, "") if is_measure else (seat, f"seat {seat}'s ")
            grid = {tuple(e.labels): group[place] for e, group in zip(entries, groups, strict=True)}
            centre = even[0] if even and len(set(even)) == 1 else None
            return plot_heat_map(ax, grid, Caption(title, whose + quantity, *fields[::-1]), centre)
        caption = Caption(title, quantity, ", ".join(fields))
        if fields:
            series = {f"seat {at}": row for at, row in enumerate(zip_longest(*groups))}
            return plot_estimates(ax, series, [", ".join(e.labels) for e in entries], caption, even)
        prefix = "" if first._is_duel else "seat {}: "
        names = [prefix.format(side) + name_of(bot) for side, bot in enumerate(first.bots)]
        names = [show] if is_measure else names
        return plot_estimates(ax, {"": groups[0]}, names, caption, even and even * len(names))

    def __repr__(self) -> str:
        return self._layout().text()

    def _repr_html_(self) -> str:
        return self._layout().html()

    def _whole_run(self) -> list[Entry]:
        table = self._table()
        return [*table.entries, *table.others]

    def _planned(self) -> int:
        return sum(entry.results._experiment.games for entry in self._whole_run())

    def _title(self) -> str:
        table, games = self._table(), counted(self.games, "game") + " (partial)" * self.partial
        return f"{table.subject}: {games}, seed {table.entries[0].results._experiment.seed}"

    def _laid_out(self, columns: Sequence[Column], labels: int, notes: list[str]) -> Layout:
        """Put the title over some columns, and under them the notes that any report may have."""
        if opening := self._table().entries[0].results._experiment.seatings[0].opening_moves:
            notes.append(f"Each game opened with {counted(opening, 'random move')}.")
        if self.partial:
            planned = counted(self._planned(), "game")
            notes.append(f"Partial: interrupted after {self.games:,} of {planned}.")
        notes += [f"Caution: {caution}" for caution in self.cautions]
        header, texts = zip(*columns, strict=True)
        return Layout(self._title(), header, list(zip(*texts, strict=True)), labels, notes)

    def _layout(self) -> Layout:
        """Lay out a row for each entry."""
        _, entries, fields, _ = self._table()
        bots = dict.fromkeys(", ".join(map(name_of, _distinct(e.results.bots))) for e in entries)
        notes = [f"Played by {'; '.join(bots)}. Shares have their 95% intervals."]
        notes += [CUT_OFF_NOTE] if any(entry.results._left_out for entry in entries) else []
        return self._laid_out(list(self._columns()), len(fields), notes)

    def _columns(self) -> Iterator[Column]:
        """Yield the columns that compare the entries."""
        _, entries, fields, _ = self._table()
        yield from zip(fields, zip(*(entry.labels for entry in entries), strict=True), strict=True)
        every = [entry.results for entry in entries]
        seats = max(len(results.bots) for results in every)
        all_lose = seats > 1 and any(results.losses for results in every)
        # Of two seats, the second has whatever share the first has not.
        shown = {"share": 1 if seats == 2 and not all_lose else seats}
        shown["payoff"] = seats if any(results._has("payoff") for results in every) else 0
        for quantity, count in shown.items():
            by_seat = zip_longest(*(r._estimates(quantity)[:count] for r in every), fillvalue="-")
            for seat, estimates in enumerate(by_seat):
                yield f"{quantity} of seat {seat}", list(map(str, estimates))
        yield "games", [f"{r.games:,}" for r in every]
        yield "draws" if seats > 1 else "losses", [f"{r.draws:,}" for r in every]
        if all_lose:
            yield "all lose", [f"{r.losses:,}" for r in every]
        yield "cut off", [f"{r.cut_off:,}" for r in every]
        yield "moves", [f"{r.length.mean:.1f}" if r.games else "-" for r in every]
        yield "choices", [f"{r.choices.mean:.1f}" if r.games else "-" for r in every]
        if any(results._has("score") for results in every):
            means = ([f"{score.value:.1f}" for score in r._estimates("score")] for r in every)
            yield "mean scores", [", ".join(each).replace("nan", "-") for each in means]
        if any(changes := [results._changes() for results in every]):
            yield "games changed by", [each or "-" for each in changes]
        for name in every[0]._measures:
            yield name, [str(results.measure(name)) for results in every]


@attrs.frozen(repr=False)
class Results(Report, Generic[RulesT]):
    """The report on one experiment, whose sides are the seats or else the two bots of a duel."""

    _experiment: Experiment
    _tally: Tally

    @property
    def rules(self) -> RulesT:
        """The rules that were played."""
        return cast(RulesT, self._experiment.seatings[0].rules)

    @property
    @abstractmethod
    def bots(self) -> tuple[AnyBot, ...]:
        """The bot of each side."""

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat won, or each bot of a duel. A team's win counts for each."""
        won = [(ending.top, times) for ending, times in self._finished() if ending.won]
        return tuple(
            sum(times for top, times in won if side in top) for side in range(len(self.bots))
        )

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

    @property
    def endings(self) -> dict[str, int]:
        """How many games ended for each `Outcome.reason` or by `"max_moves"`, commonest first."""
        reasons: Counter[str] = Counter()
        for ending, times in self._tally.endings.items():
            reasons[ending.reason] += times
        return dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0])))

    @property
    def length(self) -> Spread:
        """The players' moves in a game, cut-off games included. Chance's are not counted."""
        return spread(self._tally.lengths)

    @property
    def choices(self) -> Spread:
        """How many legal moves a player had to choose from, over all the players' moves."""
        return spread(self._tally.choices)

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
    def _is_duel(self) -> bool:
        return bool(self._tally.seatings)

    @property
    def _measures(self) -> list[str]:
        return [name for name, _ in self._experiment.measures]

    def _changed(self) -> dict[str, float]:
        """Give the share of the sample's games in which each house rule changed something."""
        sample = self._tally.sample
        names = house_rule_names(self.rules) if sample else ()
        return {name: fmean(name not in game.idle for game in sample) for name in names}

    def _changes(self) -> str:
        return ", ".join(f"{name} {share:.1%}" for name, share in self._changed().items())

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
        return [self._estimate(quantity, side, include_cut_off) for side in range(len(self.bots))]

    def _check_number(self, number: int) -> int:
        """Return `number` if the run has such a game."""
        if not self.games:
            raise FieldError("number", "that of a game, but none was played", number)
        return check_whole("number", number, 0, self.games - 1)

    def _table(self) -> Table:
        return Table(name_of(self.rules), [Entry(self)])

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
        return self._laid_out(list(columns.items()), list(columns).index("wins"), notes)

    def _rows(
        self, keys: Mapping[str, Plain], reasons: Sequence[str], house_rules: Iterable[str]
    ) -> Iterator[dict[str, Plain]]:
        """Yield a row for each side, with a column for each of these endings and house rules."""
        endings, changed = self.endings, self._changed()
        counts: dict[str, Plain] = {
            "draws": self.draws,
            "cut_off": self.cut_off,
            "games": self.games,
            "partial": self.partial,
            "mean_length": self.length.mean if self.games else None,
            "mean_choices": self.choices.mean if self.games else None,
            **{f"ended_{reason}": endings.get(reason, 0) for reason in reasons},
            "losses": self.losses,
            "different_games": self.different_games,
            "cautions": " ".join(dict.fromkeys(caution.code for caution in self.cautions)),
            **{f"changed_by_{name}": changed.get(name) for name in house_rules},
        }
        for side, (bot, wins) in enumerate(zip(self.bots, self.wins, strict=True)):
            row = {**keys, **({} if self._is_duel else {"seat": side}), "bot": name_of(bot)}
            row |= cells(("share", "low", "high"), self._estimates("share")[side])
            row |= {"wins": wins, **counts}
            means = [(name, self._estimates(name)[side]) for name in ("payoff", "score")]
            for name, mean in means + [(name, self.measure(name)) for name in self._measures]:
                while row.keys() & {name, f"{name}_low", f"{name}_high"}:
                    name = f"measure_{name}"
                row |= cells((name, f"{name}_low", f"{name}_high"), mean)
            yield row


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
