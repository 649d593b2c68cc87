"""Several variants side by side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError, brief
from boardrules.core._protocol import Rules
from boardrules.lab._balance import balance_experiment, reports
from boardrules.lab._experiment import Experiment
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating
from boardrules.lab._measuring import Measure
from boardrules.lab._plot import Caption, check_show, plot_estimates, plot_heat_map
from boardrules.lab._report import BalanceReport
from boardrules.lab._run import run
from boardrules.lab._text import (
    CUT_OFF_NOTE,
    Layout,
    Plain,
    Shown,
    counted,
    name_of,
    naming_variant,
    partial_note,
    title,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.axes import Axes

_MOST_NOTES = 3


@attrs.frozen(repr=False)
class CompareReport(Shown, Mapping[str, BalanceReport[RulesT]]):
    """What `compare` found: a mapping from each variant's name to its report.

    It prints as a table, in Jupyter too.
    """

    _names: tuple[str, ...]
    _reports: tuple[BalanceReport[RulesT], ...]
    _subject: str
    _heading: str = "variant"

    def __getitem__(self, name: str) -> BalanceReport[RulesT]:
        if name not in self._names:
            raise KeyError(f"no variant is named {name!r}: the names are {brief(self._names)}")
        return self._reports[self._names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. Variants that it did not reach have no games."""
        return any(report.partial for report in self._reports)

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each variant and seat. The fields that `vary` set are columns too."""
        taken = {"variant", *self._rows([{}] * len(self))[0]}
        fields = dict.fromkeys(field for name in self._names for field in _settings(name))
        keys = {field: f"field_{field}" if field in taken else field for field in fields}
        return self._rows(
            [
                {"variant": str(name)}
                | {key: _settings(name).get(field, ("", None))[1] for field, key in keys.items()}
                for name in self._names
            ]
        )

    def plot(self, ax: Axes | None = None, *, show: str = "share", seat: int = 0) -> Axes:
        """Draw the variants, on `ax` or a new figure. Needs matplotlib.

        If they differ in two fields of `vary`, it is a heat map. Otherwise each has a dot for
        each seat.

        Args:
            ax: Where to draw.
            show: `"share"`, `"payoff"`, `"score"`, or the name of a measure.
            seat: Whose share, payoff or score a heat map shows.
        """
        subject = check_show(show, self._reports[0]._measures)
        columns = [report._estimates(subject) for report in self._reports]
        caption = subject.caption(self._layout().title, sum(r.cut_off for r in self._reports))
        seat = check_whole("seat", seat, 0, min(len(r.bots) for r in self._reports) - 1)
        is_measure, even = subject.is_measure, subject.even(columns)
        fields, labels = self._varied()
        if len(fields) == 2:
            cells = {
                (row, column): estimates[0 if is_measure else seat]
                for (row, column), estimates in zip(labels, columns, strict=True)
            }
            quantity = caption.quantity if is_measure else f"seat {seat}'s {caption.quantity}"
            centre = even[0] if even and len(set(even)) == 1 else None
            return plot_heat_map(ax, cells, Caption(caption.title, quantity, *fields[::-1]), centre)
        series = {
            f"seat {index}": [each[index] if index < len(each) else None for each in columns]
            for index in range(max(map(len, columns)))
        }
        caption = caption._replace(xlabel=", ".join(fields))
        return plot_estimates(ax, series, [", ".join(each) for each in labels], caption, even)

    def _varied(self) -> tuple[list[str], list[list[str]]]:
        """Return the fields in which the variants differ, and each variant's labels for them."""
        settings = [_settings(name) for name in self._names]
        if all(each.keys() == settings[0].keys() for each in settings):
            fields = [f for f in settings[0] if len({each[f][0] for each in settings}) > 1]
            if fields:
                return fields, [[each[field][0] for field in fields] for each in settings]
        return [self._heading], [[name] for name in self._names]

    def _rows(self, starts: Sequence[Mapping[str, Plain]]) -> list[dict[str, Plain]]:
        reasons = sorted({reason for report in self._reports for reason in report.endings})
        pairs = zip(starts, self._reports, strict=True)
        return [row for start, report in pairs for row in report._rows(reasons, start)]

    def _layout(self) -> Layout:
        reports, (fields, labels) = self._reports, self._varied()
        columns = self._columns()
        rows = [[*start, *cells] for start, *cells in zip(labels, *columns.values(), strict=True)]
        bots = dict.fromkeys(", ".join(map(name_of, _distinct(r.bots))) for r in reports)
        notes = [f"Played by {'; '.join(bots)}. Shares have their 95% intervals."]
        pairs = zip(self._names, reports, strict=True)
        repeats = [note for name, report in pairs for note in report._repeats_note(f" at {name}")]
        notes += repeats[:_MOST_NOTES]
        if more := len(repeats[_MOST_NOTES:]):
            notes.append(f"Few different games came up in {counted(more, 'more variant')} too.")
        if any(report.cut_off for report in reports):
            notes.append(CUT_OFF_NOTE)
        games = sum(report.games for report in reports)
        notes += partial_note(games, sum(report._planned for report in reports))
        heading = title(self._subject, games, reports[0].seed, self.partial)
        header = [*fields, *(name for _, name in columns)]
        return Layout(heading, header, rows, labels=len(fields), notes=notes)

    def _columns(self) -> dict[tuple[bool, str], list[str]]:
        """Write each column's cells, by whether it is a measure's and by its heading."""
        reports = self._reports
        seats = max(len(report.bots) for report in reports)
        all_lose = seats > 1 and any(report.losses for report in reports)

        def by_seat(quantity: str, seat: int) -> list[str]:
            return [str(getattr(r, quantity)(seat)) if seat < len(r.bots) else "-" for r in reports]

        # Of two seats, the second has whatever share the first has not.
        shown = range(1 if seats == 2 and not all_lose else seats)
        columns = {f"share of seat {seat}": by_seat("share", seat) for seat in shown}
        if any(report._has_payoffs for report in reports):
            columns |= {f"payoff of seat {seat}": by_seat("payoff", seat) for seat in range(seats)}
        columns["games"] = [f"{report.games:,}" for report in reports]
        columns["draws" if seats > 1 else "losses"] = [f"{report.draws:,}" for report in reports]
        if all_lose:
            columns["all lose"] = [f"{report.losses:,}" for report in reports]
        columns["cut off"] = [f"{report.cut_off:,}" for report in reports]
        columns["moves"] = [f"{r.length.mean:.1f}" if r.games else "-" for r in reports]
        columns["choices"] = [f"{r.choices.mean:.1f}" if r.games else "-" for r in reports]
        if any(report._has_scores for report in reports):
            columns["mean scores"] = [
                ", ".join(
                    f"{e.value:.1f}".replace("nan", "-") for e in r._estimates_by_seat("score")
                )
                for r in reports
            ]
        return {(False, name): cells for name, cells in columns.items()} | {
            (True, name): [str(report.measure(name)) for report in reports]
            for name in reports[0]._measures
        }


def _settings(name: str) -> Mapping[str, tuple[str, Plain]]:
    return getattr(name, "settings", {})


def _distinct(bots: Sequence[object]) -> Sequence[object]:
    return bots[:1] if all(bot is bots[0] for bot in bots) else bots


def variant_experiments(
    variants: Mapping[str, Rules[Any]],
    bot: AnyBot | Sequence[AnyBot],
    games: int,
    seed: int,
    measures: Mapping[str, Measure] | None,
    max_moves: int,
) -> list[Experiment]:
    """Check a caller's variants, and plan the games of each."""
    if not (
        isinstance(variants, Mapping) and variants and all(isinstance(n, str) for n in variants)
    ):
        raise FieldError("variants", "a mapping from at least one name to its rules", variants)
    experiments = []
    for name, rules in variants.items():
        with naming_variant(name):
            seating = Seating.checked(rules, bot, max_moves)
        experiment = balance_experiment(seating, games, seed, measures)
        experiments.append(attrs.evolve(experiment, variant=str(name)))
    return experiments


class Options(TypedDict, total=False):
    """A run's options, for the overloads that let one mapping hold rules of several types."""

    games: int
    seed: int
    measures: Mapping[str, Measure] | None
    executor: Executor | None
    max_moves: int
    progress: bool


@overload
def compare(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Options]
) -> CompareReport[RulesT]: ...
@overload
def compare(  # type: ignore[overload-cannot-match]
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Options]
) -> CompareReport[Rules[Any]]: ...
def compare(
    variants: Mapping[str, Rules[Any]],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
) -> CompareReport[Any]:
    """Measure the balance of any variants, side by side.

    Each variant's report is the one that `balance` gives with the same options. Every variant is
    checked before any is played.

    Args:
        variants: The rules of each, by name. `vary` makes such a mapping.
        bot: The bot for every seat, or a bot for each.
        games: How many to play of each variant.
        seed: As for `balance`.
        measures: As for `balance`.
        executor: As for `balance`.
        max_moves: As for `balance`.
        progress: As for `balance`.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> from boardrules.house import Misere, amend
        >>> rules = six.Rules.tic_tac_toe()
        >>> variants = {"plain": rules, "misere": amend(rules, Misere())}
        >>> result = compare(variants, Random(), games=200)
        >>> result["plain"].wins == result["misere"].wins[::-1]
        True
    """
    experiments = variant_experiments(variants, bot, games, seed, measures, max_moves)
    done = zip(experiments, run(experiments, executor, progress), strict=True)
    found = tuple(reports(*pair)[0] for pair in done)
    return CompareReport(tuple(variants), found, counted(len(found), "variant"))
