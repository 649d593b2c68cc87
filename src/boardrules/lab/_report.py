"""The report on how the seats of one variant fare."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError
from boardrules.lab._experiment import game_seed
from boardrules.lab._game import AnyBot, RulesT, Seating
from boardrules.lab._plot import Subject, check_show, plot_one
from boardrules.lab._statistics import Estimate, Moments, Spread, spread
from boardrules.lab._text import (
    CUT_OFF_NOTE,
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
from boardrules.lab._totals import Ending, Tally, moments_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from boardrules.records import Record


@attrs.frozen(repr=False)
class BalanceReport(Shown, Generic[RulesT]):
    """What `balance` found. It prints as a table, in Jupyter too.

    Each game is won, drawn, lost by all or cut off. Unless several can win together or all can
    lose, `sum(wins) + draws + cut_off == games`.
    """

    _seating: Seating[RulesT]
    _seed: int
    _planned: int
    _tally: Tally
    _measures: tuple[str, ...]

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
        """How many games each seat won. A team's win counts for each of its seats."""
        won = [pair for pair in self._finished() if pair[0].won]
        return tuple(sum(n for end, n in won if seat in end.top) for seat in range(len(self.bots)))

    @property
    def draws(self) -> int:
        """How many games were drawn, among all or some. For a lone player, these are `losses`."""
        drawn = sum(times for ending, times in self._finished() if ending.top and not ending.won)
        return drawn if len(self.bots) > 1 else self.losses

    @property
    def losses(self) -> int:
        """How many games every player lost, as in a co-operative game."""
        return sum(times for ending, times in self._finished() if not ending.top)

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
        """Estimate a seat's mean share of the win. Winners split it evenly, as does a draw.

        Args:
            seat: A player, from 0.
            include_cut_off: Cut-off games are left out, unless this is true. Then they count as
                the rules scored them, and as having no winner where `max_moves` stopped them.
        """
        return self._shares(self._seat(seat), include_cut_off, paid_too=True).share()

    def payoff(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean payoff. In a game with no payoffs of its own, that is its share.

        The arguments are those of `share`, but a game that `max_moves` stopped has no payoffs.
        """
        if not self._has_payoffs:
            return self.share(seat, include_cut_off=include_cut_off)
        seat = self._seat(seat)
        paid = moments_of(self._tally.sums, "payoff", seat, include_cut_off)
        return paid.plus(self._shares(seat, include_cut_off, paid_too=False)).mean()

    def score(self, seat: int, *, include_cut_off: bool = False) -> Estimate:
        """Estimate a seat's mean score.

        The arguments are those of `share`, but a game that `max_moves` stopped has no scores.
        """
        return moments_of(self._tally.sums, "score", self._seat(seat), include_cut_off).mean()

    def measure(self, name: str) -> Estimate:
        """Estimate the mean of one of the run's `measures`. Cut-off games count too.

        Examples:
            >>> from boardrules.bots import Random
            >>> from boardrules.games import six
            >>> from boardrules.lab import balance
            >>> measures = {"centre first": lambda record: record.notations[0] == "b2"}
            >>> report = balance(six.Rules.tic_tac_toe(), Random(), games=200, measures=measures)
            >>> 1 / 9 in report.measure("centre first")
            True
        """
        if name not in self._measures:
            raise FieldError("name", f"that of one of the measures {list(self._measures)}", name)
        return moments_of(self._tally.sums, "measure", name, False).mean()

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
        return self._rows(sorted(self.endings), {})

    def plot(self, ax: Axes | None = None, *, show: str = "share") -> Axes:
        """Draw each seat's share with its interval, on `ax` or a new figure. Needs matplotlib.

        With `show`, draw their `"payoff"` or `"score"` instead, or the measure of that name.
        """
        labels = [f"seat {seat}: {name_of(bot)}" for seat, bot in enumerate(self.bots)]
        subject = check_show(show, self._measures)
        estimates, heading = self._estimates(subject), self._layout().title
        return plot_one(ax, subject, estimates, labels, subject.caption(heading, self.cut_off))

    @property
    def _has_payoffs(self) -> bool:
        return any(ending.paid for ending in self._tally.endings)

    @property
    def _has_scores(self) -> bool:
        return any(key[0] == "score" and sums.squares for key, sums in self._tally.sums.items())

    def _seat(self, seat: int) -> int:
        return check_whole("seat", seat, 0, len(self.bots) - 1)

    def _finished(self) -> list[tuple[Ending, int]]:
        return [pair for pair in self._tally.endings.items() if not pair[0].cut_off]

    def _shares(self, seat: int, include_cut_off: bool, *, paid_too: bool) -> Moments:
        """Count a seat's shares: in all games, or only where they stand for payoffs."""
        return Moments.sum(
            Moments.of(ending.share(seat), times)
            for ending, times in (
                self._tally.endings.items() if include_cut_off else self._finished()
            )
            if paid_too or not (ending.paid or ending.reason == "max_moves")
        )

    def _estimates(self, subject: Subject) -> list[Estimate]:
        name = subject.name
        return [self.measure(name)] if subject.is_measure else self._estimates_by_seat(name)

    def _estimates_by_seat(self, quantity: str) -> list[Estimate]:
        return [getattr(self, quantity)(seat) for seat in range(len(self.bots))]

    def _rows(self, reasons: Sequence[str], start: Mapping[str, Plain]) -> list[dict[str, Plain]]:
        endings = self.endings
        counts: dict[str, Plain] = {
            "draws": self.draws,
            "cut_off": self.cut_off,
            "games": self.games,
            "partial": self.partial,
            "mean_length": self.length.mean if self.games else None,
            "mean_choices": self.choices.mean if self.games else None,
            **{f"ended_{reason}": endings.get(reason, 0) for reason in reasons},
            "losses": self.losses,
        }
        measures = [(name, self.measure(name)) for name in self._measures]
        return [
            make_row(
                {**start, "seat": seat, "bot": name_of(bot)},
                self.share(seat),
                {"wins": self.wins[seat], **counts},
                [("payoff", self.payoff(seat)), ("score", self.score(seat)), *measures],
            )
            for seat, bot in enumerate(self.bots)
        ]

    def _layout(self) -> Layout:
        means = shown_means([self])
        rows = [
            [str(seat), name_of(bot), f"{self.wins[seat]:,}", *share_cells(self.share(seat))]
            + [str(getattr(self, quantity)(seat)) for quantity in means]
            for seat, bot in enumerate(self.bots)
        ]
        notes = [unwon_note(len(self.bots), self.draws, self.losses, self.cut_off)]
        if self.cut_off:
            notes.append(CUT_OFF_NOTE)
        if self.games:
            endings = ", ".join(f"{reason} {times:,}" for reason, times in self.endings.items())
            notes += [
                f"Endings: {endings}.",
                f"Moves in a game: {self.length}.",
                f"Choices for a move: {self.choices}.",
            ]
        notes += [f"{name}: {self.measure(name)}." for name in self._measures]
        return Layout(
            title(name_of(self.rules), self.games, self.seed, self.partial),
            ("seat", "bot", "wins", "share", "95% interval", *means.values()),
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


def shown_means(reports: Sequence[BalanceReport[Any]]) -> dict[str, str]:
    """Return the means that a table shows beside the shares, with their headings."""
    has = {
        "payoff": any(report._has_payoffs for report in reports),
        "score": any(report._has_scores for report in reports),
    }
    return {quantity: f"mean {quantity}" for quantity in has if has[quantity]}


def check_game_number(number: int, games: int) -> int:
    """Return `number` if a run of that many games has such a game."""
    if not games:
        raise FieldError("number", "that of a game, but none was played", number)
    return check_whole("number", number, 0, games - 1)
