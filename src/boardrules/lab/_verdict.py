"""What proofs and a ladder of bots say about a game's seats, and the sentence that says it."""

from collections.abc import Sequence, Sized
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from statistics import NormalDist
from typing import Any, Literal, NamedTuple, cast

import attrs

from boardrules import CHANCE, Rules
from boardrules.bots import MCTS, Search, Unsolvable, search_for_win, solve
from boardrules.core._games import can_have_secrets
from boardrules.core._outcome import payoff_scale
from boardrules.lab._balance import BalanceReport
from boardrules.lab._cautions import cuts_off, repeats
from boardrules.lab._text import counted, listed, name_of
from boardrules.protocols import PlaysSeveralGames

RISK = 0.05
"""The chance that a rung shows a seat to lead when none does, over all its seats and all looks."""

_LEAST_KEPT = 2 / 3  # The part of a lead that must be left on the stronger rung.
_LITTLE = 0.01  # A part of all the games that could be played, weighed by their odds at random.


class Verdict(NamedTuple):
    """An answer to "is it fair?". The sentence has no full stop."""

    code: Literal["advantage", "even", "depends_on_skill", "unsure"]
    sentence: str
    favoured: int | None = None
    proved: bool = False


# Proofs.


def prove(rules: Rules[Any], budget: int) -> Verdict | str:
    """Return the verdict of best play, or else a clause on how far a forced win is ruled out."""
    start = rules.start()
    if can_have_secrets(start):
        return "a game with secrets cannot be searched for a forced win"
    if not budget:
        return "no forced win was looked for"
    with suppress(Unsolvable):
        return _solved(rules, solve(cast(Any, _Uncut(start)), budget=budget // 2 or 1).values)
    # Only where one's gain is the others' loss is a win an advantage.
    if payoff_scale(rules).total is None:
        return "best play could not be worked out"
    depths = []
    for seat in range(rules.players):
        search = search_for_win(start, seat, budget=budget, include_cut_off=False)
        if search.proof:
            win = f"it can force a win within {counted(search.proof.depth, 'move')}"
            return _proved_advantage(rules, [seat], win)
        depths += [] if search.complete else [search.no_win_within]
    if not depths:
        return "no seat can force a win, but better players may still find an edge"
    depth = counted(min(depths), "move")
    return f"no seat can force a win within {depth}, but a longer forced win may exist"


def _solved(rules: Rules[Any], values: Sequence[Fraction]) -> Verdict:
    is_payoff, best = payoff_scale(rules).declared, max(values)
    top = [seat for seat, value in enumerate(values) if value == best]
    gets = f"payoff is {float(best):.4g}" if is_payoff else f"share is {float(best) * 100:.4g}%"
    how = "it always wins" if best == 1 and not is_payoff else f"{_whose(top)} {gets}"
    ties = ", if a player with several best moves takes each equally often" * (len(values) > 2)
    why = f"with best play {how}{ties}"
    if len(top) < len(values):
        return _proved_advantage(rules, top, why)
    seats = "The seats are proved even" if values[1:] else "There is only one seat"
    return Verdict("even", f"{seats}: {why}", None, True)


def _proved_advantage(rules: Rules[Any], seats: Sequence[int], why: str) -> Verdict:
    return Verdict("advantage", f"{_has(rules, seats)} a proved advantage: {why}", seats[0], True)


@attrs.frozen
class _Uncut:
    """A state that `solve` gives up on if a line is cut off, since that line has no true value."""

    state: Any

    def after(self, move: object) -> "_Uncut":
        later = self.state.after(move)
        if later.to_move is None and later.outcome.truncated:
            raise Unsolvable("a limit cuts the game off")
        return _Uncut(later)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.state, name)


def _has(rules: Rules[Any], seats: Sequence[int]) -> str:
    """Begin a sentence about the favoured seats."""
    if len(seats) > 1:
        return f"Seats {listed(list(map(str, seats)))} have"
    return f"Seat {seats[0]}{', which moves first,' * (rules.start().to_move == seats[0])} has"


def _whose(seats: Sized) -> str:
    return "each one's" if len(seats) > 1 else "its"


# Self-play.


class Standing:
    """What one rung's games show, with bounds that hold however often they were looked at.

    A seat's *lead* is how far its mean payoff is above that of all the seats. With two players and
    no payoffs of the game's own, it is the share less a half.

    Args:
        report: The rung's self-play.
        risk: The part of `RISK` that this look may use.
        margin: As for `assess`.

    Attributes:
        level: What each seat would get if they were even.
        bounds: The least and the most that each seat's lead may be.
        tolerance: The greatest lead that still counts as even.
        is_even: Whether every seat is surely within the tolerance.
        ahead: The seats that surely lead, unless that is by too little to matter.
        is_settled: Whether it is even, or some seat is ahead.
        is_stuck: Whether a bot's habits kept it to a few lines, in a game that has very many.
            `MCTS` has no habits: it repeats only what does well.
    """

    def __init__(self, report: BalanceReport[Any], risk: float, margin: float) -> None:
        least, most, _, _ = payoff_scale(report.rules)
        span, seats = float(most - least) or 1.0, len(report.bots)
        z = NormalDist().inv_cdf(1 - risk * RISK / max(2, seats))
        tally, experiment = report._tally, report._experiment
        self.report, self.bounds = report, []
        for seat in range(seats):
            leads = tally.moments("lead", seat, experiment.include_cut_off)
            low, high = leads.interval(-span / 2, span / 2, z)
            # A game that was cut off might have gone either way.
            known = leads.size / max(1, report.games)
            doubt = (1 - known) * span * (seats - 1) / seats
            self.bounds.append((known * low - doubt, known * high + doubt))
        # The margin is a part of what a game is played for: half the win, for one of two partners.
        stakes = tally.moments("stake", 0, experiment.include_cut_off)
        self.tolerance = margin * (stakes.total / stakes.size if stakes.size else span)
        widest = max(abs(end) for ends in self.bounds for end in ends)
        self.is_even = report.games > report._left_out and widest <= self.tolerance
        self.ahead = {s for s, (low, _) in enumerate(self.bounds) if low > 0 and not self.is_even}
        seen = sum({game.checksum: game.odds for game in tally.sample}.values())
        self.is_settled = self.is_even or bool(self.ahead)
        self.is_stuck = repeats(tally) and seen < _LITTLE and not isinstance(report.bots[0], MCTS)
        self.payoffs = [payoff.value for payoff in report._estimates("payoff")]
        self.level = sum(self.payoffs) / seats
        self.quantity = "mean payoff" if report._has("payoff") else "share"
        opening = experiment.seatings[0].opening_moves
        after = f" after {counted(opening, 'random move')}" if opening else ""
        self.bot = name_of(report.bots[0]) + after

    def lead(self, seat: int) -> float:
        """Return a seat's lead in these games."""
        return self.payoffs[seat] - self.level

    def disputed(self, other: "Standing") -> list[int]:
        """List the seats that surely fare differently on the other rung."""
        pairs = enumerate(zip(self.bounds, other.bounds, strict=True))
        return [seat for seat, (one, two) in pairs if one[0] > two[1] or two[0] > one[1]]

    def number(self, value: float) -> str:
        """Write a share or a payoff."""
        return f"{min(max(value, 0), 1):.0%}" if self.quantity == "share" else f"{value:z.3g}"

    def result(self, seat: int) -> str:
        """Say how a seat fared."""
        return f"{self.number(self.payoffs[seat])} with {self.bot}"


def agreed(judges: Sequence[Standing], proof: str) -> Verdict | None:
    """Return the verdict on which the strongest rungs agree, if there is one."""
    top = judges[-1]
    if all(judge.is_stuck for judge in judges):
        return None
    ahead = sorted(set.intersection(*(judge.ahead for judge in judges)))
    # A lead that shrinks fast as skill grows may well vanish, as it does in tic-tac-toe.
    if ahead := [seat for seat in ahead if top.lead(seat) >= _LEAST_KEPT * judges[0].lead(seat)]:
        seat = max(ahead, key=top.lead)
        whose = f"seat {seat}'s" if ahead[1:] else "its"
        results = listed([judge.result(seat) for judge in judges])
        sentence = (
            f"{_has(top.report.rules, ahead)} an advantage between the strongest bots tried: "
            f"{whose} {top.quantity} is {results}, where {top.number(top.level)} would be even"
        )
        return Verdict("advantage", sentence, seat)
    if not all(judge.is_even for judge in judges):
        return None
    each = f"{_whose(top.bounds)} {top.quantity} is"
    if all(is_one_side(judge.report) for judge in judges):
        seats = "The players all share one result" if top.bounds[1:] else "There is only one seat"
        return Verdict("even", f"{seats}: {each} {top.result(0)}")
    tolerance = max(judge.tolerance for judge in judges)
    within = f"{tolerance * 100:.2g} points" if top.quantity == "share" else f"{tolerance:.2g}"
    drawn = top.report.draws / top.report.games
    draws = f", and {drawn:.0%} of games are drawn" if drawn > 0.5 else ""
    sentence = (
        f"The seats are even between bots as strong as {top.bot}: {each} within {within} of "
        f"{top.number(top.level)}{draws}; {proof}"
    )
    return Verdict("even", sentence)


def undecided(ladder: Sequence[Standing], judges: Sequence[Standing]) -> Verdict:
    """Say what is left where the strongest rungs have no verdict in common."""
    for upper, lower in combinations([rung for rung in reversed(ladder) if not rung.is_stuck], 2):
        if seats := upper.disputed(lower):
            sentence = (
                f"The balance depends on the players' skill: seat {seats[0]}'s {upper.quantity} "
                f"is {lower.result(seats[0])}, but {upper.result(seats[0])}"
            )
            return Verdict("depends_on_skill", sentence)
    judge = next((each for each in reversed(judges) if not each.is_settled), judges[-1])
    seat = max(range(len(judge.payoffs)), key=judge.lead)
    if cuts_off(judge.report):
        why = f"a limit cut off too many of the games of {judge.bot}"
    elif judge.is_stuck:
        why = f"{judge.bot} played the same few games again and again"
    elif not judge.report.games:
        why = "too few games were played"
    elif judge.is_settled:
        results = listed([each.result(seat) for each in judges])
        why = f"seat {seat}'s {judge.quantity} is {results}, which differ, so play more games"
    else:
        low, high = (judge.number(judge.level + end) for end in judge.bounds[seat])
        why = (
            f"after {counted(judge.report.games, 'game')} with {judge.bot}, seat {seat}'s "
            f"{judge.quantity} may be anything from {low} to {high}, so play more games"
        )
    return Verdict("unsure", f"There is no verdict yet: {why}")


def despite_bias(found: Verdict, ladder: Sequence[Standing], game: Sequence[Any]) -> Verdict:
    """Withdraw a finding that may come from a search that plays one seat better than another.

    Of sealed bids, the first expects to be seen and the last expects random ones, which gives one
    seat of Goofspiel about 65%. In a match, the last game is played best. `game` has some states.
    """
    is_sealed = any(at.view(at.to_move).to_move not in (at.to_move, CHANCE) for at in game)
    is_match = any(isinstance(at, PlaysSeveralGames) for at in game[:1])
    searches = isinstance(ladder[-1].report.bots[0], MCTS | Search)
    is_uneven = found.code in ("advantage", "depends_on_skill")
    if (is_sealed or is_match) and searches and is_uneven and found.favoured not in ladder[0].ahead:
        what = "sealed moves" if is_sealed else "a match"
        why = f"the seats differ, but so does the way that these bots play {what} in each seat"
        return Verdict("unsure", f"There is no verdict: {why}")
    return found


def is_one_side(report: BalanceReport[Any]) -> bool:
    """Tell whether the players play together: their payoffs vary, but never from each other's."""
    alike = not report._tally.moments("stake", 0, include_cut_off=True).size
    return alike and payoff_scale(report.rules).total is None
