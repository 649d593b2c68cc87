"""How balance changes with one field of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic

import attrs

from boardrules.core._errors import FieldError
from boardrules.lab._compare import CompareReport, compare
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT
from boardrules.lab._measuring import Measure
from boardrules.lab._report import BalanceReport
from boardrules.lab._text import Layout, Plain, Shown, name_of, plain
from boardrules.lab._variants import check_names, check_values, vary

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
            raise FieldError(self.field, f"one of {', '.join(self._comparison())}", value)
        return self.reports[self.values.index(value)]

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. Variants that it did not reach have no games."""
        return self._comparison().partial

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each value and seat, all with the same keys."""
        starts = [{"field": self.field, "value": plain(value)} for value in self.values]
        return self._comparison()._rows(starts)

    def plot(self, ax: Axes | None = None, *, show: str = "share") -> Axes:
        """Draw each seat's share at each value, on `ax` or a new figure. Needs matplotlib.

        With `show`, draw their `"payoff"` or `"score"` instead, or the measure of that name.
        """
        return self._comparison().plot(ax, show=show)

    def _comparison(self) -> CompareReport[RulesT]:
        labels = tuple(str(plain(value)) for value in self.values)
        return CompareReport(labels, self.reports, name_of(self.rules), self.field)

    def _layout(self) -> Layout:
        return self._comparison()._layout()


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
    """Measure the balance of several variants, which differ in one field.

    It is `compare` on the variants of `vary`, with a report that is looked up by value.

    Args:
        rules: The game, as for `vary`.
        field: The name of the field, which may be dotted as for `vary`. Several names all take
            each value, as for a square board.
        values: The values to try.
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
        >>> rules = six.Rules.tic_tac_toe()
        >>> report = sweep(rules, ("width", "height"), [2, 3, 4], Random(), games=100)
        >>> report[2].draws
        100
    """
    names, tried = check_names(field), check_values(values, "values")
    found = compare(
        vary(rules, {names: tried}),
        bot,
        games=games,
        seed=seed,
        measures=measures,
        executor=executor,
        max_moves=max_moves,
        progress=progress,
    )
    return SweepReport(rules, ", ".join(names), tried, found._reports)
