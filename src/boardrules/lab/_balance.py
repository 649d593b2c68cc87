"""Runs of one game: how its seats fare, and which of two bots is the stronger."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import attrs

from boardrules import FieldError, Rules
from boardrules.core._games import check_rules
from boardrules.core._protocol import RulesT
from boardrules.lab._experiment import Experiment, Measure
from boardrules.lab._game import MAX_MOVES, AnyBot, Game
from boardrules.lab._report import CUT_OFF_NOTE, Results
from boardrules.lab._run import Options
from boardrules.lab._statistics import Estimate
from boardrules.lab._text import Layout, counted, name_of
from boardrules.records import Record


class BalanceReport(Results[RulesT]):
    """What `balance` found. It prints as a table, in Jupyter too.

    Each game is won, drawn, lost by all or cut off. Unless several can win together or all can
    lose, `sum(wins) + draws + cut_off == games`.
    """

    __slots__ = ()

    @property
    def bots(self) -> tuple[AnyBot, ...]:
        """The bot in each seat."""
        return self._experiment.seatings[0].bots

    @property
    def seed(self) -> int:
        """The seed of the run."""
        return self._experiment.seed

    def share(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean share of the win. Winners split it evenly, as does a draw.

        Args:
            seat: A player, from 0.
            include_cut_off: Cut-off games are left out, unless this is true. Then they count as
                the rules scored them, and as having no winner where `max_moves` stopped them.
        """
        return self._estimate("share", seat, include_cut_off)

    def payoff(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean payoff. In a game with no payoffs of its own, that is its share.

        The arguments are those of `share`, but a game that `max_moves` stopped has no payoffs.
        """
        return self._estimate("payoff", seat, include_cut_off)

    def score(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean score.

        The arguments are those of `share`, but a game that `max_moves` stopped has no scores.
        """
        return self._estimate("score", seat, include_cut_off)

    def game_seed(self, number: int) -> int:
        """Return the seed with which `play_game` plays one game of the run, numbered from 0."""
        return self._experiment.round_seed(self._check_number(number))

    def replay(self, number: int) -> Record[RulesT]:
        """Play one game of the run again, numbered from 0, and return its record."""
        return Game(self._experiment.seatings[0], self.game_seed(number)).record()

    def example(self, ending: str) -> Record[RulesT]:
        """Replay the first game that ended for this reason, which is a key of `endings`."""
        if not isinstance(ending, str) or ending not in self._tally.examples:
            raise FieldError("ending", f"one of {list(self.endings)}", ending)
        return self.replay(self._tally.examples[ending])

    def _layout(self) -> Layout:
        columns = {
            "seat": list(map(str, range(len(self.bots)))),
            "bot": list(map(name_of, self.bots)),
            "wins": [f"{wins:,}" for wins in self.wins],
        }
        notes = [CUT_OFF_NOTE] if self._left_out else []
        if self.games:
            endings = ", ".join(f"{reason} {times:,}" for reason, times in self.endings.items())
            notes.append(f"Endings: {endings}.")
            notes += [f"Moves in a game: {self.length}.", f"Choices for a move: {self.choices}."]
        return self._by_side(columns, notes)


def balance(
    rules: RulesT,
    bot: AnyBot | Sequence[AnyBot],
    *,
    games: int = 1000,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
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
        opening_moves: The first so many of the players' moves are random. That varies the games of
            bots that would repeat a few, but it also throws away what a good opening would gain.
        progress: Show a bar during a long run, on a terminal or in a notebook. Needs tqdm.

    Raises:
        BotError: For the first game in which a bot raises or chooses an illegal move.
        BoardRulesError: If a measure raises, or returns anything else. It gives the game's seed.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import six
        >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=1000, seed=1)
        >>> sum(report.wins) + report.draws
        1000
        >>> 737 / 1260 + 8 / 63 / 2 in report.share(0)  # The exact odds.
        True
    """
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    experiment = options.experiment(rules, bot)
    return BalanceReport(experiment, *options.run([experiment]))


class DuelReport(Results[RulesT]):
    """What `duel` found. It prints as a table, in Jupyter too.

    The bots are numbered 0 and 1, in the order given.
    """

    __slots__ = ()

    @property
    def bots(self) -> tuple[AnyBot, AnyBot]:
        """The two bots."""
        first, second, *_ = self._experiment.seatings[0].bots
        return first, second

    @property
    def seatings(self) -> tuple[BalanceReport[RulesT], ...]:
        """A report for each way that the bots sat. In the first, bot 0 has seat 0."""
        tallies = enumerate(self._tally.seatings)
        return tuple(BalanceReport(self._experiment.alone(at), tally) for at, tally in tallies)

    def share(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean share of the win: that of all its seats together.

        The games of a round have one seed, so the interval counts rounds, not games.

        Args:
            bot: 0 or 1.
            include_cut_off: A round with a cut-off game is left out whole, so that the seats stay
                even, unless this is true. Then the game counts as in `BalanceReport.share`.
        """
        return self._estimate("share", bot, include_cut_off)

    def payoff(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean payoff in one seat. The arguments are those of `share`."""
        return self._estimate("payoff", bot, include_cut_off)

    def score(self, bot: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a bot's mean score in one seat. The arguments are those of `share`."""
        return self._estimate("score", bot, include_cut_off)

    def replay(self, number: int) -> Record[RulesT]:
        """Play one game again. They are numbered from 0, and go through `seatings` in turn."""
        round_, seating = divmod(self._check_number(number), len(self.seatings))
        return self.seatings[seating].replay(round_)

    def _layout(self) -> Layout:
        seatings, rounds = self.seatings, self.seatings[0].games
        columns = {"bot": list(map(name_of, self.bots)), "wins": [f"{n:,}" for n in self.wins]}
        for seat in range(len(seatings[0].bots)):
            wins = [0, 0]
            for report, sides in zip(seatings, self._experiment.sides, strict=True):
                wins[sides[seat]] += report.wins[seat]
            columns[f"in seat {seat}"] = [f"{times:,}" for times in wins]
        notes = [f"{counted(rounds, 'round')} of {len(seatings)} games, with the seats swapped."]
        if left_out := rounds - self._tally.moments("share", 0).size:
            notes.append(f"The shares leave out {counted(left_out, 'round')} with a cut-off game.")
        return self._by_side(columns, notes)


def duel_experiment(options: Options, rules: Rules[Any], *bots: AnyBot) -> Experiment:
    """Plan whole rounds, in which bot 0 is alone in each seat, and then bot 1."""
    seats = range(check_rules("rules", rules).players)
    if len(seats) < 2:
        raise FieldError("rules", "for at least two players, to hold a duel", rules)
    ways = (tuple(bot if s == own else 1 - bot for s in seats) for bot in (0, 1) for own in seats)
    sides = tuple(dict.fromkeys(ways))
    parts = [options.experiment(rules, [bots[side] for side in way]) for way in sides]
    seatings, rounds = tuple(part.seatings[0] for part in parts), -(-options.games // len(sides))
    return attrs.evolve(parts[0], seatings=seatings, sides=sides, rounds=rounds)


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
    opening_moves: int = 0,
    progress: bool = True,
) -> DuelReport[RulesT]:
    """Compare two bots, so that neither gains from its seat.

    They play in rounds. With two players a round is two games with one seed, and the seats
    swapped. With more, each bot takes each seat once, alone against copies of the other. Equal
    bots have a share of a half each, unless all can lose. In a co-operative game the two win
    together, so give each its own `balance` instead.

    `games` is rounded up to whole rounds. The other options are those of `balance`.

    Examples:
        >>> from boardrules.bots import MCTS, Random
        >>> from boardrules.games import six
        >>> report = duel(six.Rules.tic_tac_toe(), MCTS(50), Random(), games=40)
        >>> report.share(0).low > 0.5
        True
    """
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    experiment = duel_experiment(options, rules, first, second)
    return DuelReport(experiment, *options.run([experiment]))
