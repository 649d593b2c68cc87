"""Finding the variant whose seats are most even, without playing them all equally."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, NamedTuple, Unpack, overload

import attrs

from boardrules import BoardRulesError, Rules
from boardrules.core._checks import check_whole
from boardrules.core._outcome import payoff_scale
from boardrules.core._protocol import RulesT
from boardrules.lab._balance import BalanceReport
from boardrules.lab._compare import CompareReport, Keywords, variant_experiments
from boardrules.lab._experiment import Experiment, Measure, Tally
from boardrules.lab._game import MAX_MOVES, AnyBot, derive_seed
from boardrules.lab._report import Entry, Report, Table
from boardrules.lab._run import Options, Play
from boardrules.lab._text import Layout, counted

_TRIALS_IN_FIVE = 4
_STAGES_PER_HALVING = 2
_LEAST_GAMES_PER_VARIANT = 3


@attrs.frozen(repr=False)
class FairestReport(Report, Generic[RulesT]):
    """What `fairest` found. It prints as a table of the trials, with the best variant first.

    Its rows and its plot are of the trials too. After Ctrl-C, the choice is the best so far.

    Attributes:
        name: The name of the variant that was chosen.
        report: Its balance in fresh games, which had no part in the choice.
    """

    name: str
    report: BalanceReport[RulesT]
    _trials: CompareReport[RulesT]

    @property
    def rules(self) -> RulesT:
        """The rules of the variant that was chosen."""
        return self.report.rules

    def _table(self) -> Table:
        return self._trials._table()._replace(others=[Entry(self.report, self.name)])

    def _layout(self) -> Layout:
        trials, fresh = super()._layout(), self.report
        places = sorted(range(len(trials.rows)), key=self._rank)
        quantity = "payoff" if fresh._has("payoff") else "share"
        seats = ", ".join(f"seat {s} {e}" for s, e in enumerate(fresh._estimates(quantity)))
        notes = [
            *trials.notes,
            f"The fairest: {self.name}. The table's games chose it, so it may look too even there.",
            f"Its {quantity}s in {counted(fresh.games, 'fresh game')}: {seats}.",
        ]
        return trials._replace(rows=[trials.rows[place] for place in places], notes=notes)

    def _rank(self, place: int) -> tuple[bool, int, tuple[float, float]]:
        trial = self._trials._reports[place]
        return self._trials._names[place] != self.name, -trial.games, _Gap.of(trial).order


class _Gap(NamedTuple):
    """How far the best seat's payoff is above the worst's, as a part of the payoffs' range.

    Attributes:
        margin: Half the width of its 95% interval.
    """

    value: float
    margin: float

    @classmethod
    def of(cls, report: BalanceReport[Any]) -> "_Gap":
        payoffs = sorted(report._estimates("payoff"), key=lambda e: e.value)
        worst, best = payoffs[0], payoffs[-1]
        if math.isnan(best.value):  # Every game was cut off.
            return cls(math.inf, math.inf)
        least, most, _, _ = payoff_scale(report.rules)
        span = float(most - least) or 1.0
        widths = best.high - best.low + worst.high - worst.low
        return cls((best.value - worst.value) / span, widths / 2 / span)

    @property
    def order(self) -> tuple[float, float]:
        """A key to sort by. It adds the standard error, so that a few games cannot win by luck."""
        return math.hypot(self.value, self.margin / 2), self.value


def _select(
    variants: Sequence[Experiment], games: int, play: Play
) -> tuple[int, list[Tally], bool]:
    """Spend at most `games` on successive halving, in stages of equal cost.

    Returns:
        The place of the best variant, the tally of each, and whether Ctrl-C was pressed.
    """
    count = len(variants)
    tallies = [variant.tally() for variant in variants]
    contenders = list(range(count))
    stages = min(math.ceil(_STAGES_PER_HALVING * math.log2(count)), games // count)
    for stage in range(stages):
        each = games // (stages - stage) // len(contenders)
        games -= each * len(contenders)
        # Each has its own seed. Luck that all shared would move them all to one side of even.
        seeds = [derive_seed(variants[at].seed, f"trial {stage} {at}") for at in contenders]
        pairs = list(zip(contenders, seeds, strict=True))
        played = play([attrs.evolve(variants[at], rounds=each, seed=seed) for at, seed in pairs])
        for at, more in zip(contenders, played, strict=True):
            tallies[at] += more
        gaps = {at: _Gap.of(BalanceReport(variants[at], tallies[at])) for at in contenders}
        contenders.sort(key=lambda at: gaps[at].order)
        if played[-1].games < each:
            return contenders[0], tallies, True
        kept = max(2, round(count ** (1 - (stage + 1) / (stages + 1))))
        bar = gaps[contenders[0]].value + gaps[contenders[0]].margin
        contenders = [at for at in contenders[:kept] if not gaps[at].value - gaps[at].margin > bar]
        if len(contenders) == 1:
            break
    if stages and math.isinf(gaps[contenders[0]].value):
        raise BoardRulesError(
            "no variant can be chosen: a limit cut off every game of the trials, and such games "
            "count for no seat. Raise max_moves, or the rules' own limit"
        )
    return contenders[0], tallies, False


@overload
def fairest(
    variants: Mapping[str, RulesT], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
) -> FairestReport[RulesT]: ...
@overload
def fairest(  # type: ignore[overload-cannot-match]
    variants: Mapping[str, Rules[Any]], bot: AnyBot | Sequence[AnyBot], **options: Unpack[Keywords]
) -> FairestReport[Rules[Any]]: ...
def fairest(
    variants: Mapping[str, Rules[Any]],
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 6000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
    progress: bool = True,
) -> FairestReport[Any]:
    """Find the variant with the smallest gap between its best seat and its worst.

    The gap is in mean payoffs, which by default are shares of the win. The variants play trials
    in stages, and after each stage the least even drop out. At least a fifth of the games are
    kept to measure the winner again, since the games that chose it make it look too even.

    `variants` holds the rules of each by name, as `vary` gives them. `games` is how many to play in
    all: about 400 for each variant tell shares 6 points apart. The other arguments are those of
    `balance`. A variant that is always drawn is perfectly even, so look at the draws in the table.

    Raises:
        BoardRulesError: If every game of the trials is cut off.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> small = six.Rules(width=2, height=2, marks_per_turn=1, line_length=2, fill="none")
        >>> best = fairest({"2 by 2": small, "3 by 3": rules}, Random(), games=300)
        >>> best.name, best.games, best.rules == rules
        ('3 by 3', 300, True)
    """
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    experiments = variant_experiments(variants, bot, options)
    games = check_whole("games", games, _LEAST_GAMES_PER_VARIANT * len(experiments))
    with options.runner(games) as play:
        best, tallies, interrupted = _select(experiments, games * _TRIALS_IN_FIVE // 5, play)
        fresh = attrs.evolve(experiments[best], rounds=games - sum(t.games for t in tallies))
        (final,) = [fresh.tally()] if interrupted else play([fresh])
    trials = tuple(
        BalanceReport[Any](attrs.evolve(experiment, rounds=tally.games), tally)
        for experiment, tally in zip(experiments, tallies, strict=True)
    )
    names = tuple(variants)
    return FairestReport(names[best], BalanceReport(fresh, final), CompareReport(names, trials))
