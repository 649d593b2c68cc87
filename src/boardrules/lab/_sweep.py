"""How balance changes with one field of the rules."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic

import attrs

from boardrules.core._checks import check_choice
from boardrules.core._errors import FieldError
from boardrules.lab._balance import CUT_OFF_NOTE, BalanceReport, balance_experiment, reports, title
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating, check_rules
from boardrules.lab._plot import plot_shares
from boardrules.lab._run import run
from boardrules.lab._text import Layout, Plain, Shown, name_of, partial_note, plain

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.axes import Axes


@attrs.frozen(repr=False)
class SweepReport(Shown, Generic[RulesT]):
    """What `sweep` found. It prints as a table, and `report[value]` is one variant's report.

    Attributes:
        rules: The rules that were varied.
        field: The field that was varied. The names of several are joined by commas.
        values: Its values, in the order given.
        reports: The report for each value.
    """

    rules: RulesT
    field: str
    values: tuple[object, ...]
    reports: tuple[BalanceReport[RulesT], ...]

    __iter__ = None  # Or else a `for` loop would look up the values 0, 1, 2 and so on.

    def __getitem__(self, value: object) -> BalanceReport[RulesT]:
        if value not in self.values:
            raise FieldError(self.field, f"one of {', '.join(self._labels())}", value)
        return self.reports[self.values.index(value)]

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. Variants that it did not reach have no games."""
        return any(report.partial for report in self.reports)

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each value and seat, all with the same keys."""
        reasons = sorted({reason for report in self.reports for reason in report.endings})
        return [
            {"field": self.field, "value": plain(value), **row}
            for value, report in zip(self.values, self.reports, strict=True)
            for row in report._rows(reasons)
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each seat's share at each value, on `ax` or a new figure. Needs matplotlib."""
        players = [len(report.bots) for report in self.reports]
        series = {
            f"seat {seat}": [
                report.share(seat) if seat < len(report.bots) else None for report in self.reports
            ]
            for seat in range(max(players))
        }
        even = [1 / count for count in players]
        return plot_shares(
            ax,
            series,
            self._labels(),
            even=even,
            title=self._layout().title,
            cut_off=sum(report.cut_off for report in self.reports),
            xlabel=self.field,
        )

    def _labels(self) -> list[str]:
        return [str(plain(value)) for value in self.values]

    def _layout(self) -> Layout:
        # Of two seats, the second has whatever the first has not.
        seats = max(len(report.bots) for report in self.reports)
        shown = range(1 if seats == 2 else seats)
        rows, notes = [], []
        for label, report in zip(self._labels(), self.reports, strict=True):
            shares = [str(report.share(s)) if s < len(report.bots) else "-" for s in shown]
            counts = [f"{count:,}" for count in (report.games, report.draws, report.cut_off)]
            means = [
                f"{x.mean:.1f}" if report.games else "-" for x in (report.length, report.choices)
            ]
            rows.append([label, *shares, *counts, *means])
            notes += report._repeats_note(f" at {label}")
        bots = dict.fromkeys(", ".join(map(name_of, _distinct(r.bots))) for r in self.reports)
        notes.insert(0, f"Played by {'; '.join(bots)}. Shares have their 95% intervals.")
        if any(report.cut_off for report in self.reports):
            notes.append(CUT_OFF_NOTE)
        games = sum(report.games for report in self.reports)
        notes += partial_note(games, sum(report._planned for report in self.reports))
        header = [self.field, *(f"share of seat {seat}" for seat in shown)]
        return Layout(
            title(self.rules, games, self.reports[0].seed, self.partial),
            [*header, "games", "draws" if seats > 1 else "losses", "cut off", "moves", "choices"],
            rows,
            labels=1,
            notes=notes,
        )


def _distinct(bots: Sequence[object]) -> Sequence[object]:
    return bots[:1] if all(bot is bots[0] for bot in bots) else bots


def _variant(rules: Any, fields: Sequence[str], value: object) -> Any:
    evolve: Any
    if attrs.has(type(rules)):
        evolve, known = attrs.evolve, [f.alias for f in attrs.fields(type(rules)) if f.init]
    elif dataclasses.is_dataclass(rules):
        evolve, known = dataclasses.replace, [f.name for f in dataclasses.fields(rules) if f.init]
    else:
        evolve, known = None, []
    if not known:
        raise FieldError("rules", "an attrs class or a dataclass with a field to vary", rules)
    return evolve(rules, **{check_choice("field", name, tuple(known)): value for name in fields})


def sweep(
    rules: RulesT,
    field: str | Sequence[str],
    values: Iterable[object],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
) -> SweepReport[RulesT]:
    """Measure the balance of several variants, which differ in one field.

    Each variant's report is the one that `balance` gives with the same options. Every variant is
    checked before any is played.

    Args:
        rules: The game: an `attrs` value or a dataclass.
        field: The name of the field. Several names all take each value, as for a square board.
        values: The values to try.
        bot: The bot for every seat, or a bot for each.
        games: How many to play of each variant.
        seed: As for `balance`.
        executor: As for `balance`.
        max_moves: As for `balance`.
        progress: As for `balance`.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> report = sweep(rules, ("width", "height"), [2, 3, 4], Random(), games=100)
        >>> report[2].draws
        100
    """
    fields = [field] if isinstance(field, str) or not isinstance(field, Sequence) else field
    if not fields:
        raise FieldError("field", "a name, or several", field)
    tried = tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else ()
    if not tried:
        raise FieldError("values", "a list of at least one value", values)
    variants = [_variant(check_rules(rules), fields, value) for value in tried]
    experiments = [
        balance_experiment(Seating.checked(variant, bot, max_moves), games, seed)
        for variant in variants
    ]
    done = zip(experiments, run(experiments, executor, progress), strict=True)
    return SweepReport(rules, ", ".join(fields), tried, tuple(reports(*pair)[0] for pair in done))
