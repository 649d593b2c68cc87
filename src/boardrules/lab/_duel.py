"""Which of two bots is the stronger."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError
from boardrules.lab._balance import reports
from boardrules.lab._experiment import Experiment
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating, check_rules
from boardrules.lab._measuring import Measure, check_measures
from boardrules.lab._plot import check_show, plot_one
from boardrules.lab._report import (
    BalanceReport,
    check_game_number,
    shown_means,
)
from boardrules.lab._run import run
from boardrules.lab._statistics import Estimate, Moments
from boardrules.lab._text import (
    Layout,
    Plain,
    Shown,
    counted,
    make_row,
    name_of,
    partial_note,
    share_cells,
    title,
    unwon_note,
)
from boardrules.lab._totals import Quantity, Totals, moments_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.axes import Axes

    from boardrules.records import Record


@attrs.frozen(repr=False)
class DuelReport(Shown, Generic[RulesT]):
    """What `duel` found. It prints as a table, in Jupyter too.

    The bots are numbered 0 and 1, in the order given.

    Attributes:
        bots: The two bots.
    """

    bots: tuple[AnyBot, AnyBot]
    _experiment: Experiment
    _totals: Totals

    @property
    def seatings(self) -> tuple[BalanceReport[RulesT], ...]:
        """A report for each way that the bots sat. In the first, bot 0 has seat 0."""
        return reports(self._experiment, self._totals)

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(report.games for report in self.seatings)

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. The report still holds whole rounds only."""
        return self.seatings[0].partial

    @property
    def wins(self) -> tuple[int, int]:
        """How many games each bot won. A win by a team of both bots counts for both."""
        wins = [0, 0]
        for report, bots in zip(self.seatings, self._experiment.sides, strict=True):
            for ending, times in report._finished():
                for bot in {bots[seat] for seat in ending.top if ending.won}:
                    wins[bot] += times
        return wins[0], wins[1]

    @property
    def draws(self) -> int:
        """How many games were drawn."""
        return sum(report.draws for report in self.seatings)

    @property
    def losses(self) -> int:
        """How many games every player lost."""
        return sum(report.losses for report in self.seatings)

    @property
    def cut_off(self) -> int:
        """How many games a limit stopped: the rules' own, or `max_moves`."""
        return sum(report.cut_off for report in self.seatings)

    def share(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean share of the win: that of all its seats together.

        The games of a round have one seed, so the interval counts rounds, not games.

        Args:
            bot: 0 or 1.
            include_cut_off: A round with a cut-off game is left out whole, so that the seats stay
                even, unless this is true. Then the game counts as in `BalanceReport.share`.
        """
        return self._moments("share", bot, include_cut_off).share()

    def payoff(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean payoff in one seat. The arguments are those of `share`."""
        payoffs = self._moments("payoff", bot, include_cut_off)
        return payoffs.mean() if "payoff" in shown_means(self.seatings) else payoffs.share()

    def score(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean score in one seat. The arguments are those of `share`."""
        return self._moments("score", bot, include_cut_off).mean()

    def measure(self, name: str) -> Estimate:
        """Estimate the mean of one of the run's `measures`. Each round counts once, by its mean."""
        self.seatings[0].measure(name)  # It refuses an unknown name.
        return moments_of(self._totals.sums, "measure", name, False).mean()

    def replay(self, number: int) -> Record[RulesT]:
        """Play one game again. They are numbered from 0, and go through `seatings` in turn."""
        round_, seating = divmod(check_game_number(number, self.games), len(self.seatings))
        return self.seatings[seating].replay(round_)

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each bot, for `pandas.DataFrame` or `csv.DictWriter`."""
        counts: dict[str, Plain] = {
            "draws": self.draws,
            "cut_off": self.cut_off,
            "games": self.games,
            "partial": self.partial,
            "losses": self.losses,
        }
        measures = [(name, self.measure(name)) for name, _ in self._experiment.measures]
        return [
            make_row(
                {"bot": name_of(bot)},
                self.share(index),
                {"wins": self.wins[index], **counts},
                [("payoff", self.payoff(index)), ("score", self.score(index)), *measures],
            )
            for index, bot in enumerate(self.bots)
        ]

    def plot(self, ax: Axes | None = None, *, show: str = "share") -> Axes:
        """Draw each bot's share with its interval, on `ax` or a new figure. Needs matplotlib.

        With `show`, draw their `"payoff"` or `"score"` instead, or the measure of that name.
        """
        subject = check_show(show, self.seatings[0]._measures)
        if subject.is_measure:
            estimates = [self.measure(show)]
        else:
            estimates = [getattr(self, show)(bot) for bot in (0, 1)]
        labels = [name_of(bot) for bot in self.bots]
        caption = subject.caption(self._layout().title, self.cut_off)
        return plot_one(ax, subject, estimates, labels, caption)

    def _moments(self, quantity: Quantity, bot: int, include_cut_off: bool) -> Moments:
        bot = check_whole("bot", bot, 0, 1)
        return moments_of(self._totals.sums, quantity, bot, include_cut_off)

    def _wins_by_seat(self, bot: int) -> list[int]:
        wins = [0] * len(self.seatings[0].bots)
        for report, bots in zip(self.seatings, self._experiment.sides, strict=True):
            for seat, won in enumerate(report.wins):
                if bots[seat] == bot:
                    wins[seat] += won
        return wins

    def _layout(self) -> Layout:
        seatings, first = self.seatings, self.seatings[0]
        means = shown_means(seatings)
        rows = [
            [
                name_of(bot),
                *(f"{wins:,}" for wins in (self.wins[index], *self._wins_by_seat(index))),
                *share_cells(self.share(index)),
                *(str(getattr(self, quantity)(index)) for quantity in means),
            ]
            for index, bot in enumerate(self.bots)
        ]
        notes = [
            unwon_note(len(first.bots), self.draws, self.losses, self.cut_off),
            f"{counted(first.games, 'round')} of {len(seatings)} games, with the seats swapped.",
        ]
        notes += [f"{name}: {self.measure(name)}." for name in first._measures]
        if left_out := first.games - self._moments("share", 0, False).size:
            notes.append(f"The shares leave out {counted(left_out, 'round')} with a cut-off game.")
        for index, report in enumerate(seatings):
            notes += report._repeats_note(f" in seating {index}")
        notes += partial_note(self.games, self._experiment.rounds * len(seatings))
        by_seat = (f"in seat {seat}" for seat in range(len(first.bots)))
        return Layout(
            title(name_of(first.rules), self.games, first.seed, self.partial),
            ["bot", "wins", *by_seat, "share", "95% interval", *means.values()],
            rows,
            labels=1,
            notes=notes,
        )


def _sides(players: int) -> tuple[tuple[int, ...], ...]:
    """List a round by the bot in each seat: bot 0 alone in each seat, and then bot 1."""
    seats = range(players)
    ways = (
        tuple(bot if s == alone else 1 - bot for s in seats) for bot in (0, 1) for alone in seats
    )
    return tuple(dict.fromkeys(ways))


def duel(
    rules: RulesT,
    first: AnyBot,
    second: AnyBot,
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
) -> DuelReport[RulesT]:
    """Compare two bots, so that neither gains from its seat.

    They play in rounds. With two players a round is two games with one seed, and the seats
    swapped. With more, each bot takes each seat once, alone against copies of the other.

    Args:
        rules: The game, for at least two players.
        first: Bot 0.
        second: Bot 1.
        games: How many to play in all. It is rounded up to whole rounds.
        seed: As for `balance`.
        measures: As for `balance`.
        executor: As for `balance`.
        max_moves: As for `balance`.
        progress: As for `balance`.

    Examples:
        >>> from boardrules.bots import MCTS, Random
        >>> from boardrules.games import six
        >>> report = duel(six.Rules.tic_tac_toe(), MCTS(50), Random(), games=40)
        >>> report.share(0).low > 0.5
        True
    """
    players = check_rules(rules).players
    if players < 2:
        raise FieldError("rules", "for at least two players, to hold a duel", rules)
    sides = _sides(players)
    seatings = tuple(
        Seating.checked(rules, [second if bot else first for bot in bots], max_moves)
        for bots in sides
    )
    rounds = -(-check_whole("games", games, 1) // len(seatings))
    experiment = Experiment(
        seatings, rounds, check_whole("seed", seed), check_measures(measures), sides
    )
    (totals,) = run([experiment], executor, progress)
    return DuelReport((first, second), experiment, totals)
