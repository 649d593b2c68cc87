"""How the seats of one variant fare."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardrules.core._checks import check_whole
from boardrules.lab._experiment import Experiment
from boardrules.lab._game import MAX_MOVES, AnyBot, RulesT, Seating
from boardrules.lab._measuring import Measure, check_measures
from boardrules.lab._report import BalanceReport
from boardrules.lab._run import run
from boardrules.lab._totals import Totals

if TYPE_CHECKING:
    from concurrent.futures import Executor


def balance_experiment(
    seating: Seating[RulesT], games: int, seed: int, measures: Mapping[str, Measure] | None
) -> Experiment:
    """Plan a caller's games of one seating."""
    games, seed = check_whole("games", games, 1), check_whole("seed", seed)
    return Experiment((seating,), games, seed, check_measures(measures))


def reports(experiment: Experiment, totals: Totals) -> tuple[BalanceReport[Any], ...]:
    """Report on each seating of an experiment."""
    measures = tuple(name for name, _ in experiment.measures)
    return tuple(
        BalanceReport(seating, experiment.seed, experiment.rounds, tally, measures)
        for seating, tally in zip(experiment.seatings, totals.tallies, strict=True)
    )


def balance(
    rules: RulesT,
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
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
        measures: Functions, by name, from a game's `Record` to a number or a bool, or to `None` to
            leave that game out. `report.measure(name)` estimates the mean of each.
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
    experiment = balance_experiment(Seating.checked(rules, bot, max_moves), games, seed, measures)
    (totals,) = run([experiment], executor, progress)
    return reports(experiment, totals)[0]
