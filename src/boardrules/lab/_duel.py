"""Which of two bots is the stronger."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError
from boardrules.lab._balance import BalanceReport, check_game_number, reports, title
from boardrules.lab._experiment import Experiment
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating, check_rules, check_seed
from boardrules.lab._plot import plot_shares
from boardrules.lab._run import run
from boardrules.lab._statistics import Estimate, estimate
from boardrules.lab._text import (
    Layout,
    Plain,
    Shown,
    counted,
    name_of,
    partial_note,
    share_cells,
    share_columns,
)
from boardrules.lab._totals import Totals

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
        """How many games each bot won."""
        pairs = zip(self.seatings, self._experiment.studied, strict=True)
        first = sum(report.wins[seat] for report, seats in pairs for seat in seats)
        return first, self.games - self.draws - self.cut_off - first

    @property
    def draws(self) -> int:
        """How many games were drawn."""
        return sum(report.draws for report in self.seatings)

    @property
    def cut_off(self) -> int:
        """How many games a limit stopped: the rules' own, or `max_moves`."""
        return sum(report.cut_off for report in self.seatings)

    def share(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean share of the win. Equal bots have a half each, in any game.

        The games of a round have one seed, so the interval counts rounds, not games.

        Args:
            bot: 0 or 1.
            include_cut_off: A round with a cut-off game is left out whole, so that the seats stay
                even, unless this is true. Then the game counts as in `BalanceReport.share`.
        """
        check_whole("bot", bot, 0, 1)
        return estimate(
            (1 - share if bot else share, times)
            for (share, cut_off), times in self._totals.rounds.items()
            if include_cut_off or not cut_off
        )

    def replay(self, number: int) -> Record[RulesT]:
        """Play one game again. They are numbered from 0, and go through `seatings` in turn."""
        round_, seating = divmod(check_game_number(number, self.games), len(self.seatings))
        return self.seatings[seating].replay(round_)

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each bot, for `pandas.DataFrame` or `csv.DictWriter`."""
        return [
            {
                "bot": name_of(bot),
                **share_columns(self.share(index)),
                "wins": self.wins[index],
                "draws": self.draws,
                "cut_off": self.cut_off,
                "games": self.games,
                "partial": self.partial,
            }
            for index, bot in enumerate(self.bots)
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each bot's share with its interval, on `ax` or a new figure. Needs matplotlib."""
        shares = {"": [self.share(0), self.share(1)]}
        labels = [name_of(bot) for bot in self.bots]
        return plot_shares(
            ax, shares, labels, even=[0.5, 0.5], title=self._layout().title, cut_off=self.cut_off
        )

    def _wins_by_seat(self, bot: int) -> list[int]:
        wins = [0] * len(self.seatings[0].bots)
        for report, seats in zip(self.seatings, self._experiment.studied, strict=True):
            for seat, won in enumerate(report.wins):
                if (seat in seats) == (bot == 0):
                    wins[seat] += won
        return wins

    def _layout(self) -> Layout:
        seatings, first = self.seatings, self.seatings[0]
        rows = [
            [
                name_of(bot),
                *(f"{wins:,}" for wins in (self.wins[index], *self._wins_by_seat(index))),
                *share_cells(self.share(index)),
            ]
            for index, bot in enumerate(self.bots)
        ]
        notes = [
            f"Draws: {self.draws:,}, each split evenly. Cut off: {self.cut_off:,}.",
            f"{counted(first.games, 'round')} of {len(seatings)} games, with the seats swapped.",
        ]
        if spoilt := sum(times for (_, cut), times in self._totals.rounds.items() if cut):
            notes.append(f"The shares leave out {counted(spoilt, 'round')} with a cut-off game.")
        for index, report in enumerate(seatings):
            notes += report._repeats_note(f" in seating {index}")
        notes += partial_note(self.games, self._experiment.rounds * len(seatings))
        by_seat = (f"in seat {seat}" for seat in range(len(first.bots)))
        return Layout(
            title(first.rules, self.games, first.seed, self.partial),
            ["bot", "wins", *by_seat, "share", "95% interval"],
            rows,
            labels=1,
            notes=notes,
        )


def _seats_of_the_first_bot(players: int) -> tuple[tuple[int, ...], ...]:
    """List a round: the bot alone in each seat, and each of those with the bots exchanged."""
    seats = range(players)
    alone = [(seat,) for seat in seats]
    rest = [tuple(other for other in seats if other != seat) for seat in seats]
    return tuple(dict.fromkeys(alone + rest))


def duel(
    rules: RulesT,
    first: AnyBot,
    second: AnyBot,
    *,
    games: int = 1000,
    seed: int = 0,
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
    studied = _seats_of_the_first_bot(players)
    seatings = tuple(
        Seating.checked(rules, [first if s in seats else second for s in range(players)], max_moves)
        for seats in studied
    )
    rounds = -(-check_whole("games", games, 1) // len(seatings))
    experiment = Experiment(seatings, studied, rounds, check_seed(seed))
    (totals,) = run([experiment], executor, progress)
    return DuelReport((first, second), experiment, totals)
