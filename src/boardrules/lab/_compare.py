"""Several variants side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, TypedDict, Unpack, overload

import attrs

from boardrules.core._errors import FieldError, brief
from boardrules.core._protocol import Rules
from boardrules.lab._balance import BalanceReport
from boardrules.lab._experiment import Experiment, Measure
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT
from boardrules.lab._report import Entry, Report, Table
from boardrules.lab._run import Options
from boardrules.lab._text import Plain, counted, name_of, plain
from boardrules.lab._variants import check_names, check_values, vary


@attrs.frozen(repr=False)
class CompareReport(Report, Mapping[str, BalanceReport[RulesT]]):
    """What `compare` found: a mapping from each variant's name to its report.

    It prints as a table, in Jupyter too. Variants that Ctrl-C did not reach have no games.
    """

    _names: tuple[str, ...]
    _reports: tuple[BalanceReport[RulesT], ...]

    def __getitem__(self, name: str) -> BalanceReport[RulesT]:
        if name not in self._names:
            raise KeyError(f"no variant is named {name!r}: the names are {brief(self._names)}")
        return self._reports[self._names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def _table(self) -> Table:
        """Label the variants by the fields of `vary` in which they differ, or else by name."""
        settings: list[dict[str, tuple[str, Plain]]] = [getattr(n, "settings", {}) for n in self]
        fields = list(dict.fromkeys(field for each in settings for field in each))
        varied = []
        if all(len(each) == len(fields) for each in settings):
            varied = [field for field in fields if len({each[field][0] for each in settings}) > 1]
        taken = {"variant", *next(Table("", list(map(Entry, self._reports))).rows())}
        columns = {field: f"field_{field}" if field in taken else field for field in fields}
        entries = []
        for name, report, each in zip(self._names, self._reports, settings, strict=True):
            values = {column: each.get(field, ("", None))[1] for field, column in columns.items()}
            labels = [each[field][0] for field in varied] or [name]
            entries.append(Entry(report, name, labels, {"variant": str(name), **values}))
        return Table(counted(len(self), "variant"), entries, varied or ["variant"])


def variant_experiments(
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], options: Options
) -> list[Experiment]:
    """Check a caller's variants, and plan the games of each."""
    is_named = isinstance(variants, Mapping) and all(isinstance(name, str) for name in variants)
    if not (is_named and variants):
        raise FieldError("variants", "a mapping from at least one name to its rules", variants)
    return [options.experiment(rules, bot, str(name)) for name, rules in variants.items()]


class Keywords(TypedDict, total=False):
    """A run's options, for the overloads that let one mapping hold rules of several types."""

    games: int
    seed: int
    measures: Mapping[str, Measure] | None
    executor: Executor | None
    max_moves: int
    progress: bool


@overload
def compare(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
) -> CompareReport[RulesT]: ...
@overload
def compare(  # type: ignore[overload-cannot-match]
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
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

    `variants` holds the rules of each by name, as `vary` gives them. Each variant's report is the
    one that `balance` gives with the same bot and options, so `games` is for each variant. Every
    variant is checked before any is played.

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
    options = Options(games, seed, measures, executor, max_moves, progress)
    return _compare(variants, bot, options)


def _compare(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], options: Options
) -> CompareReport[RulesT]:
    experiments = variant_experiments(variants, bot, options)
    reports = map(BalanceReport[RulesT], experiments, options.run(experiments))
    return CompareReport(tuple(variants), tuple(reports))


@attrs.frozen(repr=False)
class SweepReport(Report, Generic[RulesT]):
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
            names = (entry.name for entry in self._table().entries)
            raise FieldError(self.field, f"one of {', '.join(names)}", value)
        return self.reports[self.values.index(value)]

    def _table(self) -> Table:
        entries = [
            Entry(report, str(value), [str(value)], {"field": self.field, "value": value})
            for value, report in zip(map(plain, self.values), self.reports, strict=True)
        ]
        return Table(name_of(self.rules), entries, [self.field])


def sweep(
    rules: RulesT,
    field: str | Sequence[str],
    values: Iterable[object],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
) -> SweepReport[RulesT]:
    """Run `compare(vary(rules, {field: values}), bot)`, for a report that is looked up by value.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> report = sweep(rules, ("width", "height"), [2, 3, 4], Random(), games=100)
        >>> report[2].draws
        100
    """
    names, tried = check_names(field), check_values(values, "values")
    options = Options(games, seed, measures, executor, max_moves, progress)
    found = _compare(vary(rules, {names: tried}), bot, options)
    return SweepReport(rules, ", ".join(names), tried, found._reports)
