"""How the seats of one variant fare."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError
from boardrules.lab._experiment import Experiment, game_seed
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating, check_seed
from boardrules.lab._plot import plot_shares
from boardrules.lab._run import run
from boardrules.lab._statistics import Estimate, Spread, estimate, spread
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
from boardrules.lab._totals import Tally, Totals

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.axes import Axes

    from boardrules.records import Record


CUT_OFF_NOTE = "Cut-off games are neither wins nor draws, and the shares leave them out."


@attrs.frozen(repr=False)
class BalanceReport(Shown, Generic[RulesT]):
    """What `balance` found. It prints as a table, in Jupyter too.

    Each game is a win, a draw or cut off: `sum(wins) + draws + cut_off == games`.
    """

    _seating: Seating[RulesT]
    _seed: int
    _planned: int
    _tally: Tally

    @property
    def rules(self) -> RulesT:
        """The rules that were played."""
        return self._seating.rules

    @property
    def bots(self) -> tuple[AnyBot, ...]:
        """The bot in each seat."""
        return self._seating.bots

    @property
    def seed(self) -> int:
        """The seed of the run."""
        return self._seed

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._tally.endings.total()

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run. The report is then of its first `games` games."""
        return self.games < self._planned

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each seat won."""
        wins = [0] * len(self.bots)
        for ending, times in self._tally.endings.items():
            if not (ending.drawn or ending.cut_off):
                wins[ending.top[0]] += times
        return tuple(wins)

    @property
    def draws(self) -> int:
        """How many games had no winner: draws among all or some, or a lone player's losses."""
        return self.games - sum(self.wins) - self.cut_off

    @property
    def cut_off(self) -> int:
        """How many games a limit stopped: the rules' own, or `max_moves`."""
        return sum(times for ending, times in self._tally.endings.items() if ending.cut_off)

    @property
    def endings(self) -> dict[str, int]:
        """How many games ended for each `Outcome.reason` or by `"max_moves"`, commonest first."""
        reasons: Counter[str] = Counter()
        for ending, times in sorted(self._tally.endings.items()):
            reasons[ending.reason] += times
        return dict(reasons.most_common())

    @property
    def length(self) -> Spread:
        """The players' moves in a game, cut-off games included. Chance's are not counted."""
        return spread(self._tally.lengths)

    @property
    def choices(self) -> Spread:
        """How many legal moves a player had to choose from, over all the players' moves."""
        return spread(self._tally.choices)

    def share(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean share of the win. A draw is split evenly among those in it.

        Args:
            seat: A player, from 0.
            include_cut_off: Cut-off games are left out, unless this is true. Then they count as
                the rules scored them, and as having no winner where `max_moves` stopped them.
        """
        check_whole("seat", seat, 0, len(self.bots) - 1)
        return estimate(
            (ending.share(seat), times)
            for ending, times in self._tally.endings.items()
            if include_cut_off or not ending.cut_off
        )

    def game_seed(self, number: int) -> int:
        """Return the seed with which `play_game` plays one game of the run, numbered from 0."""
        return game_seed(self.seed, check_game_number(number, self.games))

    def replay(self, number: int) -> Record[RulesT]:
        """Play one game of the run again, numbered from 0, and return its record."""
        return self._seating.record(self.game_seed(number))

    def example(self, ending: str) -> Record[RulesT]:
        """Replay the first game that ended for this reason, which is a key of `endings`."""
        if not isinstance(ending, str) or ending not in self._tally.examples:
            raise FieldError("ending", f"one of {list(self.endings)}", ending)
        return self.replay(self._tally.examples[ending])

    def rows(self) -> list[dict[str, Plain]]:
        """Return a row for each seat, for `pandas.DataFrame` or `csv.DictWriter`."""
        return self._rows(sorted(self.endings))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each seat's share with its interval, on `ax` or a new figure. Needs matplotlib."""
        shares = [self.share(seat) for seat in range(len(self.bots))]
        labels = [f"seat {seat}: {name_of(bot)}" for seat, bot in enumerate(self.bots)]
        even = [1 / len(shares)] * len(shares)
        return plot_shares(
            ax, {"": shares}, labels, even=even, title=self._layout().title, cut_off=self.cut_off
        )

    def _rows(self, reasons: Sequence[str]) -> list[dict[str, Plain]]:
        endings = self.endings
        return [
            {
                "seat": seat,
                "bot": name_of(bot),
                **share_columns(self.share(seat)),
                "wins": self.wins[seat],
                "draws": self.draws,
                "cut_off": self.cut_off,
                "games": self.games,
                "partial": self.partial,
                "mean_length": self.length.mean if self.games else None,
                "mean_choices": self.choices.mean if self.games else None,
                **{f"ended_{reason}": endings.get(reason, 0) for reason in reasons},
            }
            for seat, bot in enumerate(self.bots)
        ]

    def _layout(self) -> Layout:
        rows = [
            (str(seat), name_of(bot), f"{self.wins[seat]:,}", *share_cells(self.share(seat)))
            for seat, bot in enumerate(self.bots)
        ]
        unwon = "Draws: {:,}, each split evenly" if len(self.bots) > 1 else "Losses: {:,}"
        notes = [f"{unwon.format(self.draws)}. Cut off: {self.cut_off:,}."]
        if self.cut_off:
            notes.append(CUT_OFF_NOTE)
        if self.games:
            endings = ", ".join(f"{reason} {times:,}" for reason, times in self.endings.items())
            notes += [
                f"Endings: {endings}.",
                f"Moves in a game: {self.length}.",
                f"Choices for a move: {self.choices}.",
            ]
        return Layout(
            title(self.rules, self.games, self.seed, self.partial),
            ("seat", "bot", "wins", "share", "95% interval"),
            rows,
            labels=2,
            notes=[*notes, *self._repeats_note(), *partial_note(self.games, self._planned)],
        )

    def _repeats_note(self, where: str = "") -> list[str]:
        different = self._tally.different
        if not different or self.games < 5 * len(different):
            return []
        games = counted(len(different), "different game")
        return [f"Only {games} came up{where}, so the shares describe no others."]


def title(rules: object, games: int, seed: int, partial: bool) -> str:
    """Head a report."""
    return f"{name_of(rules)}: {counted(games, 'game')}{' (partial)' * partial}, seed {seed}"


def check_game_number(number: int, games: int) -> int:
    """Return `number` if a run of that many games has such a game."""
    if not games:
        raise FieldError("number", "that of a game, but none was played", number)
    return check_whole("number", number, 0, games - 1)


def balance_experiment(seating: Seating[RulesT], games: int, seed: int) -> Experiment:
    """Plan a caller's games of one seating."""
    return Experiment((seating,), ((),), check_whole("games", games, 1), check_seed(seed))


def reports(experiment: Experiment, totals: Totals) -> tuple[BalanceReport[Any], ...]:
    """Report on each seating of an experiment."""
    return tuple(
        BalanceReport(seating, experiment.seed, experiment.rounds, tally)
        for seating, tally in zip(experiment.seatings, totals.tallies, strict=True)
    )


def balance(
    rules: RulesT,
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
) -> BalanceReport[RulesT]:
    """Measure how each seat fares, over many games.

    Ctrl-C stops the workers and returns the games so far, in a report that is `partial`.

    Args:
        rules: The game.
        bot: The bot for every seat, or a bot for each.
        games: How many to play. 1,200 give a share to within 3 points, and 10,000 to within 1.
        seed: One seed gives one report on any executor, unless a bot has a time limit or a memory.
        executor: Where to play. It is left open. By default, play in this thread.
        max_moves: Cut a game off after this many moves, chance's included.
        progress: Show a bar during a long run, on a terminal or in a notebook. Needs tqdm.

    Raises:
        BotError: For the first game in which a bot raises or chooses an illegal move.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=1000, seed=1)
        >>> sum(report.wins) + report.draws
        1000
        >>> 737 / 1260 + 8 / 63 / 2 in report.share(0)  # The exact odds.
        True
    """
    experiment = balance_experiment(Seating.checked(rules, bot, max_moves), games, seed)
    (totals,) = run([experiment], executor, progress)
    return reports(experiment, totals)[0]
