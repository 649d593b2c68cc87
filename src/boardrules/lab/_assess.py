"""One call that says whether a game is fair: a ladder of bots, and where its games are spent."""

import random
import sys
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product
from typing import Any, Generic, Literal

import attrs

from boardrules import FieldError, Rules, State
from boardrules.bots import MCTS, Random, Search
from boardrules.core._asking import ask_bot
from boardrules.core._checks import check_choice, check_whole
from boardrules.core._games import outdated_by
from boardrules.core._outcome import payoff_scale
from boardrules.core._protocol import RulesT, offers
from boardrules.lab import _verdict
from boardrules.lab._balance import BalanceReport, DuelReport, duel_experiment
from boardrules.lab._cautions import Caution, cautions_about
from boardrules.lab._compare import paired
from boardrules.lab._experiment import Experiment, Measure, Tally
from boardrules.lab._game import MAX_MOVES, AnyBot, derive_seed, play_game
from boardrules.lab._report import Entry, Report, Table, cells
from boardrules.lab._run import Options, Play
from boardrules.lab._statistics import Estimate, Moments
from boardrules.lab._text import Layout, name_of
from boardrules.lab._verdict import Standing, Verdict

_FIRST_LOOK = 20  # The fewest games on which a rung is judged. Each later look has twice as many.
_MOST_SIDE_GAMES = 200  # For a duel, or a rung below the strongest.
_EFFORTS = (40, 100, 200, 400)  # The simulations that the strongest learning search may have.
_MOST_RUNGS = 5
_WORK_PER_GAME = 40_000  # The simulated moves that the default ladder may spend on one game.
_CHOICES_PER_MOVE = 40  # Looking over this many choices costs about as much as making a move.
_NOISE = 0.04  # The part of the payoffs' range within which moves count as equally good.
_CLEAR_STEP = 0.8
_COSTLY_MINUTES = 5
_TIMED_MOVES = 4
_UNKNOWN = Moments().share()
_READING = "Each bot plays itself. These are 95% intervals, and the verdict rests on wider ones."
_NO_SKILL = "No bot clearly beat the one before: skill may not count, or the bots may miss it."


@attrs.frozen(repr=False)
class Assessment(Report, Generic[RulesT]):
    """What `assess` found. It prints as a verdict in one sentence, the ladder, and any cautions.

    | Verdict | Meaning |
    |---|---|
    | `"advantage"` | best play, or the strongest rungs, favour one seat |
    | `"even"` | best play favours none, or those rungs hold every seat within the margin |
    | `"depends_on_skill"` | rungs clearly disagree, and the strongest do not settle it |
    | `"unsure"` | too few games, or too few different and finished ones, to say |

    Attributes:
        verdict: The answer, in a word. After Ctrl-C it is `"unsure"`, unless it was proved.
        favoured: The seat with the advantage, or `None`. Of partners, it is the first.
        proved: Whether the verdict is that of best play. A game with secrets is never proved.
        reports: A report on the self-play of each rung, weakest first.
        steps: For each rung but the first, its share in a duel with the one below. Where the
            players play together, it is above a half by half of what the rung gains in self-play,
            as a part of the payoffs' range.
    """

    verdict: Literal["advantage", "even", "depends_on_skill", "unsure"]
    _sentence: str
    favoured: int | None
    proved: bool
    reports: tuple[BalanceReport[RulesT], ...]
    steps: tuple[Estimate, ...]
    _duels: tuple[DuelReport[RulesT], ...]
    _interrupted: bool

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C ended the run."""
        return self._interrupted

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """The ways in which the ladder may mislead. They are printed under its table."""
        found = cautions_about(self._table().entries)
        # A proof does not rest on the bots' games, which in a small game are bound to repeat.
        return tuple(each for each in found if not (self.proved and each.code == "repeated_games"))

    def _table(self) -> Table:
        entries = []
        for report, step in zip(self.reports, (_UNKNOWN, *self.steps), strict=True):
            name, keys = name_of(report.bots[0]), cells(("step", "step_low", "step_high"), step)
            entries.append(Entry(report, name, [name], keys))
        return Table(name_of(report.rules), entries, ["bot"], list(map(Entry, self._duels)))

    def _layout(self) -> Layout:
        columns = [each for each in self._columns() if each[0] not in ("choices", "mean scores")]
        columns.append(("share against the one before", ["-", *map(str, self.steps)]))
        notes = [f"{self._title()}.", _READING]
        is_level = all(step.low <= 0.5 and step.high < _CLEAR_STEP for step in self.steps)
        if self.steps and is_level and not self.reports[0]._has("payoff"):
            notes.append(_NO_SKILL)
        warning = "; read the cautions below" if self.cautions else ""
        return self._laid_out(columns, 1, notes)._replace(title=f"{self._sentence}{warning}.")


class _NoisySearch(Search):
    """A search that takes any move which is nearly the best, so that its games differ."""

    __slots__ = ()

    def __call__(self, state: State[Any], rng: random.Random, /) -> Any:
        best, *others = self.analyse(state, rng)
        least, most, _, _ = payoff_scale(state.rules)
        near = best.value - _NOISE * float(most - least)
        rivals = [other for other in others if other.value > near and not other.exact]
        return rng.choice([best] if best.exact else [best, *rivals]).move

    def __repr__(self) -> str:
        return f"{Search(self.depth, width=self.width, samples=self.samples)!r} with noise"


class _Rung:
    """A bot, and its self-play so far.

    Attributes:
        risk: The part of the rung's risk of a false claim that its latest look may use. A rung that
            does not judge is looked at once, along with the others.
        steps: Its share against each rung that it has met.
    """

    def __init__(self, bot: AnyBot, experiment: Experiment) -> None:
        self.bot, self.risk = bot, 1 / _MOST_RUNGS
        self.report = BalanceReport[Any](attrs.evolve(experiment, rounds=0), experiment.tally())
        self.steps: dict[_Rung, Estimate] = {}


class _Ladder:
    """Spends one run's games. Nothing that it decides depends on a clock or on the executor."""

    def __init__(
        self, rules: Rules[Any], options: Options, play: Play, margin: float, include_cut_off: bool
    ) -> None:
        self._rules, self._options, self._play = rules, options, play
        self._margin, self._include_cut_off = margin, include_cut_off
        self.rungs: list[_Rung] = []
        self.duels: list[DuelReport[Any]] = []
        self.verdict = Verdict("unsure", "There is no verdict: the run was interrupted")

    def climb(self, bots: Sequence[AnyBot] | None, proof_budget: int) -> None:
        """Reach a verdict, or raise `KeyboardInterrupt` with the results so far in place."""
        self.rungs = list(map(self._rung, bots or [Random()]))
        if not bots:
            self._self_play({self.rungs[0]: max(1, self._side_games(_MOST_RUNGS))})
            self.rungs += map(self._rung, _default_bots(self.rungs[0].report))
        games = self._side_games(len(self.rungs))
        record = play_game(self._rules, Random(), max_moves=self._options.max_moves)
        states = [state for state in record.states() if isinstance(state.to_move, int)]
        if self._options.progress:
            self._tell_cost(states)
        proof = _verdict.prove(self._rules, proof_budget)
        if isinstance(proof, Verdict):
            self.verdict, games = proof, min(games, 2 * _FIRST_LOOK)
        self._self_play({self.rungs[0]: games})
        # The default search starts at the top, and sinks until it beats the rung below.
        for place in reversed(range(2, len(self.rungs))):
            lower, upper = self.rungs[place - 1 : place + 1]
            if type(upper.bot) is not _NoisySearch or self._step(lower, upper, games).value > 0.5:
                break
            self.rungs.insert(place - 1, self.rungs.pop(place))
        steps = [self._step(lower, upper, games) for lower, upper in pairwise(self.rungs)]
        # The strongest two judge. The first rung does only if no other holds its own against it.
        # In a game for points, a bot may win fewer games and still be the stronger.
        least = 0 if self.rungs[0].report._has("payoff") else 0.5
        able = [rung for rung, at in zip(self.rungs[1:], steps, strict=True) if at.high >= least]
        judges = [] if isinstance(proof, Verdict) else able[-2:] or self.rungs[:1]
        self._self_play({rung: games for rung in self.rungs if rung not in judges})
        if isinstance(proof, str):
            found = self._judge(judges, proof)
            self.verdict = _verdict.despite_bias(
                found, list(map(self._standing, self.rungs)), states
            )

    def _judge(self, judges: Sequence[_Rung], proof: str) -> Verdict:
        """Look at the judges' games as they double, until they settle the matter or run out.

        Each look uses the part of the risk that its new games are of the most that a judge may
        play. That number is fixed first, so all the looks together keep within the risk.
        """
        others = [rung for rung in self.rungs if rung not in judges]
        spent = sum(report.games for report in (*self.duels, *(rung.report for rung in others)))
        most = (self._options.games - spent) // len(judges)
        looks = [most]
        while looks[0] >= 2 * _FIRST_LOOK:
            looks.insert(0, looks[0] // 2)
        to_come = {judge: list(pairwise([0, *looks])) for judge in judges}
        playing = list(judges)
        while playing:
            targets = {}
            for judge in playing:
                before, targets[judge] = to_come[judge].pop(0)
                judge.risk = (targets[judge] - before) / most if most else 1
            self._self_play(targets)
            standings = {judge: self._standing(judge) for judge in judges}
            found = list(standings.values())
            if verdict := _verdict.agreed(found, proof):
                return verdict
            unsettled = [judge for judge, at in standings.items() if not at.is_settled]
            if not unsettled and (found[0].disputed(found[-1]) or len(judges) == 1):
                break
            playing = [judge for judge in unsettled or judges if to_come[judge]]
        return _verdict.undecided(list(map(self._standing, self.rungs)), found)

    def _rung(self, bot: AnyBot) -> _Rung:
        experiment = self._options.experiment(self._rules, bot)
        return _Rung(bot, attrs.evolve(experiment, include_cut_off=self._include_cut_off))

    def _standing(self, rung: _Rung) -> Standing:
        return Standing(rung.report, rung.risk, self._margin)

    def _side_games(self, rungs: int) -> int:
        """Count the games for a duel or a lower rung. There are at most three of those a rung."""
        return min(self._options.games // (6 * rungs), _MOST_SIDE_GAMES)

    def _self_play(self, targets: Mapping[_Rung, int]) -> None:
        """Bring each rung's games up to a number."""
        more = [
            attrs.evolve(done._experiment, first=done.games, rounds=max(games, done.games))
            for done, games in ((rung.report, games) for rung, games in targets.items())
        ]
        tallies = self._play(more)
        for rung, experiment, tally in zip(targets, more, tallies, strict=True):
            whole = attrs.evolve(experiment, first=0)
            rung.report = BalanceReport(whole, rung.report._tally + tally)
        _check_finished(more, tallies)

    def _step(self, lower: _Rung, upper: _Rung, games: int) -> Estimate:
        """Estimate one rung's share against another. No two play each other twice."""
        if lower in upper.steps:
            return upper.steps[lower]
        if _verdict.is_one_side(self.rungs[0].report):
            self._self_play({lower: games, upper: games})
            least, most, _, _ = payoff_scale(self._rules)
            gain = attrs.astuple(paired([upper.report, lower.report], "payoff", 0))
            step = Estimate(*(min(max(0.5 + x / 2 / (most - least or 1), 0.0), 1.0) for x in gain))
        else:
            # The duels choose the judges, so they must share no luck with the judges' own games.
            planned = duel_experiment(self._options, self._rules, upper.bot, lower.bot)
            rounds, seed = games // len(planned.seatings), derive_seed(planned.seed, "duels")
            experiment = attrs.evolve(planned, rounds=rounds, seed=seed, measures=())
            (tally,) = self._play([experiment])
            self.duels.append(DuelReport(experiment, tally))
            _check_finished([experiment], [tally])
            step = self.duels[-1].share(0, include_cut_off=self._include_cut_off)
        upper.steps[lower] = step
        lower.steps[upper] = Estimate(1 - step.value, 1 - step.high, 1 - step.low)
        return step

    def _tell_cost(self, states: Sequence[State[Any]]) -> None:
        """Time the strongest bots in a few positions of a game, and speak up if need be."""
        timed = list(product(self.rungs[-2:], states[:: len(states) // _TIMED_MOVES + 1]))
        began = time.process_time()
        for rung, state in timed:
            with suppress(Exception):  # The run will report it, with the game's seed.
                ask_bot(rung.bot, state, random.Random(0))
        seconds = (time.process_time() - began) / max(1, len(timed)) * len(states)
        if (minutes := seconds * self._options.games / 60) > _COSTLY_MINUTES:
            print(
                f"assess may take up to about {minutes:,.0f} CPU minutes, at {seconds:.1f} s a "
                "game. To spend less, pass fewer games= or cheaper bots=, or try a smaller board. "
                "executor= shares the work among cores, and Ctrl-C gives the results so far.",
                file=sys.stderr,
            )


def _check_finished(experiments: Sequence[Experiment], tallies: Sequence[Tally]) -> None:
    """Pass on a Ctrl-C that cut these experiments short."""
    if sum(tally.games for tally in tallies) < sum(each.games for each in experiments):
        raise KeyboardInterrupt


def _default_bots(survey: BalanceReport[Any]) -> Sequence[AnyBot]:
    """Choose the bots that the game can afford, going by the size of its random games."""
    length, choices = survey.length.mean, survey.choices.mean
    work = length * length / 2 * (1 + choices / _CHOICES_PER_MOVE)  # For one simulation a move.
    top = max((each for each in _EFFORTS if each * work <= _WORK_PER_GAME), default=_EFFORTS[0])
    learners = [MCTS(effort, learn=True) for effort in (top // 16, top // 4, top) if effort > 4]
    if offers(survey.rules.start(), "evaluate") and not outdated_by(survey.rules, "evaluate"):
        return [*learners, _NoisySearch(3, width=6, samples=4)]
    return learners


def assess(
    rules: RulesT,
    *,
    bots: Sequence[AnyBot] | None = None,
    games: int = 1200,
    margin: float = 0.1,
    proof_budget: int = 3_000_000,
    include_cut_off: bool = False,
    seed: int = 0,
    measures: Mapping[str, Measure] | None = None,
    executor: Executor | None = None,
    max_moves: int = MAX_MOVES,
    opening_moves: int = 0,
    progress: bool = True,
) -> Assessment[RulesT]:
    """Say whether a game is fair: by a proof if one is cheap, or else by a ladder of bots.

    It tries `solve`, and then `forced_win` for each seat. A proof never rests on a secret, or on a
    game that a limit cut off. Each bot then plays the one below it, and itself. The two strongest
    judge the seats by their mean payoffs, and play on only until they settle the matter. Where the
    seats are even for those bots, at most 1 run in 20 says that one has an advantage.

    A verdict without a proof holds for those bots. Better players may find more. In a match, or
    where moves are sealed as bids are, the searches play each seat differently. An advantage then
    counts only if the first bot shows it too.

    Args:
        rules: The game.
        bots: The ladder, weakest first. By default it is `Random`, and `MCTS(learn=True)` at the
            efforts that the length of the game allows. If the game has an evaluation that no house
            rule has outdated, a `Search` joins them, at the place that it earns in duels.
        games: The most to play in all, duels included.
        margin: How far a seat may be from an even share and still count as even: 0.1 is 10 points.
            Half the margin takes four times the games. In a game for points, or for teams, it is a
            part of the mean gap between the best seat and the worst.
        proof_budget: The steps that `forced_win` may take for each seat. `solve` gets half as
            many. With 0, no proof is tried.
        include_cut_off: Count games that the rules' own limit cut off, as the rules scored them.
            Otherwise a verdict must hold however those games would have ended.
        seed: As for `balance`.
        measures: As for `balance`. They are taken in self-play.
        executor: As for `balance`. Proofs are tried in this thread.
        max_moves: As for `balance`.
        opening_moves: As for `balance`. A proof is of the game without them.
        progress: As for `balance`. If the run may take over five CPU minutes, also say so first.

    Examples:
        >>> from boardrules.games import six
        >>> found = assess(six.Rules.tic_tac_toe(), games=100)
        >>> found.verdict, found.proved
        ('even', True)
    """
    options = Options(games, seed, measures, executor, max_moves, opening_moves, progress)
    if bots is not None and not (isinstance(bots, Sequence) and bots and all(map(callable, bots))):
        raise FieldError("bots", "a list of at least one bot, weakest first, or None", bots)
    if not (isinstance(margin, float | Fraction) and 0 < margin < 0.5):
        raise FieldError("margin", "a number above 0 and below 0.5, such as 0.05", margin)
    proof_budget = check_whole("proof_budget", proof_budget, 0)
    include_cut_off = check_choice("include_cut_off", include_cut_off, (True, False))
    with options.runner(options.games) as play:
        ladder, interrupted = _Ladder(rules, options, play, float(margin), include_cut_off), False
        try:
            ladder.climb(bots, proof_budget)
        except KeyboardInterrupt:
            interrupted = True
    steps = (upper.steps.get(lower, _UNKNOWN) for lower, upper in pairwise(ladder.rungs))
    reports = tuple(rung.report for rung in ladder.rungs)
    return Assessment(*ladder.verdict, reports, tuple(steps), tuple(ladder.duels), interrupted)
