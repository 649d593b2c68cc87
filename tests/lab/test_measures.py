import math
import statistics
from decimal import Decimal
from fractions import Fraction

import attrs
import numpy as np
import pytest
from matplotlib.figure import Figure

from boardrules import BoardRulesError, FieldError, Outcome
from boardrules.bots import Random
from boardrules.games import conect_go
from boardrules.games.conect_go.measures import bridge_built, enclosed_cells, margin
from boardrules.house import MoveLimit, amend, starting_from
from boardrules.lab import Estimate, balance, compare, duel, play_game, sweep
from boardrules.lab.measures import comeback, decided_at, lead_changes
from boardrules.records import Record
from tests.lab.toys import COIN, TIC_TAC_TOE, Endless, Lottery, ending, first, length, pace
from tests.toys import Heap, Nim, Node, graph


def measured(function, rules=COIN, games=30):
    return balance(rules, first, games=games, measures={"it": function}).measure("it")


def test_a_measure_is_the_mean_over_the_games_that_it_gives_a_value():
    report = balance(TIC_TAC_TOE, Random(), games=121, measures={"length": length, "pace": pace})
    records = [report.replay(number) for number in range(121)]
    paces = [value for value in map(pace, records) if value is not None]
    assert report.measure("pace").value == statistics.mean(paces)
    found, error = report.measure("length"), statistics.stdev(map(length, records)) / 11
    assert found.value == report.length.mean
    assert found.high - found.value == pytest.approx(1.980 * error, rel=1e-3)
    assert found == Estimate(found.value, found.low, found.high) == eval(repr(found))


def test_a_bool_has_the_interval_of_a_share_and_prints_as_one():
    def opener_won(record):
        return np.bool_(record.final.outcome.winner == 0)

    assert str(measured(opener_won)) == str(balance(COIN, first, games=30).share(0))
    assert str(measured(lambda record: 0)) == "0.00 (0.00 to 0.15)"  # It may only be rare.


@pytest.mark.parametrize("value", [np.int64(3), np.float32(3), Fraction(3), Decimal(3), 3.0])
def test_any_kind_of_number_will_do(value):
    assert str(measured(lambda record: value)) == "3 (3 to 3)"


def test_too_few_values_give_an_interval_with_no_ends():
    assert measured(length, games=1) == Estimate(3, -math.inf, math.inf)
    assert str(measured(lambda record: None)) == "unknown"


def test_huge_values_do_not_overflow():
    found = measured(lambda record: 1e300 * record.final.outcome.winner)
    assert 0 < found.low < found.high < 1e300


@pytest.mark.parametrize("value", ["3", math.nan, math.inf, [1], 1j, 10**400, np.arange(3)])
def test_anything_else_is_refused_with_the_games_seed(value):
    with pytest.raises(BoardRulesError, match=r"seed \d+: the measure 'it' must return a finite"):
        measured(lambda record: value)


@pytest.mark.parametrize("measures", [[length], length, {1: length}, {"length": 3}])
def test_measures_are_named_functions(measures):
    with pytest.raises(FieldError, match=r"^measures"):
        balance(COIN, first, measures=measures)


def test_a_game_that_the_lab_stopped_is_measured_but_has_no_score():
    report = balance(Endless(), first, games=2, max_moves=5, measures={"length": length})
    assert report.measure("length").value == 5
    assert math.isnan(report.score(0, include_cut_off=True).value)
    with pytest.raises(FieldError, match=r"one of the measures \['length'\], got 'lenght'"):
        report.measure("lenght")


@pytest.mark.parametrize(
    "run",
    [
        lambda **options: balance(TIC_TAC_TOE, Random(), **options),
        lambda **options: duel(TIC_TAC_TOE, Random(), first, **options),
        lambda **options: sweep(TIC_TAC_TOE, "width", [3], Random(), **options),
        lambda **options: compare({"only": TIC_TAC_TOE}, Random(), **options),
    ],
    ids=["balance", "duel", "sweep", "compare"],
)
def test_measures_and_scores_show_in_tables_rows_and_plots(run):
    report = run(games=20, measures={"$x^$": length, "wins": length})
    row = report.rows()[0]
    assert 5 < row["$x^$_low"] < row["$x^$"] == row["measure_wins"] < row["$x^$_high"] < 9
    assert type(row["wins"]) is int
    assert f"{row['$x^$']:.1f}"[:2] in str(report).partition("$x^$")[2]
    assert "mean score" in str(report)
    for show in "$x^$", "score":
        ax = report.plot(Figure().subplots(), show=show)
        assert ax.containers[0].lines[0].get_ydata()[0] == row[show]
    with pytest.raises(FieldError, match="show must be 'share', 'payoff', 'score', '"):
        report.plot(show="length")


def test_a_duel_measures_by_rounds():
    def opener_won(record):
        return record.final.outcome.winner == 0

    report = duel(COIN, first, Random(), games=100, measures={"it": opener_won})
    assert report.measure("it") == report.seatings[0].share(0)  # Both games of a round are alike.


def pays(first, second, **options):
    return Outcome(None, (3, first), "paid", payoffs=(first, second), **options)


def test_payoffs_and_scores_are_means_over_the_games_that_ended():
    game = Lottery((pays(-2, 2), pays(5, -5), pays(90, -90, truncated=True), ending(0)))
    report = balance(game, first, games=60)
    outcomes = [report.replay(number).final.outcome for number in range(60)]
    for cut_off in False, True:
        counted = [outcome for outcome in outcomes if cut_off or not outcome.truncated]
        payoff, score = (
            mean(1, include_cut_off=cut_off).value for mean in (report.payoff, report.score)
        )
        assert payoff == float(statistics.mean(outcome.payoffs[1] for outcome in counted))
        assert score == statistics.mean(outcome.scores[1] for outcome in counted)
    assert str(report.payoff(0)) in str(report)
    assert str(report.payoff(0)) in str(compare({"it": game}, first, games=60))


def test_without_payoffs_a_payoff_is_a_share():
    for report in balance(COIN, first, games=9), duel(TIC_TAC_TOE, first, Random(), games=10):
        assert report.payoff(1) == report.share(1)


def test_a_duel_gives_each_bots_mean_payoff_in_one_seat():
    @attrs.frozen
    class Greedy(Heap):
        @property
        def outcome(self):
            return None if self.turn < 3 else Outcome(None, self.left, "end", payoffs=self.left)

        to_move = property(lambda self: self.turn if self.turn < 3 else None)

        def legal_moves(self):
            return (2, 7)

        def after(self, move):
            return Greedy(self.rules, (*self.left, move), self.turn + 1)

    class Helping(Nim):
        def start(self):
            return Greedy(self, (), 0)

    report = duel(Helping(0, players=3), first, lambda state, rng: 7, games=12)
    assert [(report.payoff(bot).value, report.score(bot).value) for bot in (0, 1)] == [
        (2, 2),
        (7, 7),
    ]


def test_a_teams_win_is_no_draw():
    report = balance(Lottery((ending(None, players=4, winners=(0, 2)),)), first, games=6)
    assert (report.wins, report.draws, report.losses) == ((6, 0, 6, 0), 0, 0)
    assert (report.share(0).value, report.share(1).value) == (0.5, 0)


def test_all_losing_is_not_all_winning():
    game = Lottery((ending(None, "won", winners=(0, 1)), ending(None, "lost", winners=())))
    report = balance(game, first, games=40)
    won, lost = report.endings["won"], report.endings["lost"]
    assert (report.wins, report.draws, report.losses) == ((won, won), 0, lost)
    assert f"Lost by all: {lost}." in str(report)
    assert "all lose" in str(compare({"it": game}, first, games=40))
    result = duel(game, first, Random(), games=80)
    assert (result.wins, result.losses) == ((2 * won, 2 * won), 2 * lost)
    assert result.share(0).value == result.share(1).value == won / 40 / 2


def story(*evaluations):
    """A finished game with these evaluations of seat 0. Seat 0 wins if they are an odd number."""

    class Told(Heap):
        def after(self, move):
            return Told(self.rules, self.left - move, 1 - self.turn)

        def evaluate(self):
            return evaluations[-self.left], 1 - evaluations[-self.left]

    class Telling(Nim):
        def start(self):
            return Told(self, self.heap, 0)

    return Record(Telling(len(evaluations)), [1] * len(evaluations))


@pytest.mark.parametrize(
    ("record", "changes", "came_back", "decided"),
    [
        (story(0.6, 0.7, 0.9), 0, False, 0),
        (story(0.5, 0.48, 0.52, 0.48, 0.8), 0, False, 0.8),
        (story(0.6, 0.5, 0.3, 0.55, 0.9), 2, True, 0.6),
        (story(0.9, 0.9), 1, True, 1),
        (story(0.9, 0.1, 0.1).undo(), 1, None, None),
    ],
)
def test_the_general_measures_follow_the_lead(record, changes, came_back, decided):
    assert (lead_changes(record), comeback(record), decided_at(record)) == (
        changes,
        came_back,
        decided,
    )


@pytest.mark.parametrize(("last", "changes"), [("win0", 0), ("win1", 1)])
def test_a_lead_that_is_shared_for_a_time_has_not_changed(monkeypatch, last, changes):
    guesses = {"alone": (0.6, 0.2, 0.2), "level": (0.45, 0.45, 0.1)}
    monkeypatch.setattr(Node, "evaluate", lambda self: guesses[self.name], raising=False)
    game = graph(3, alone=(0, "level"), level=(1, last))
    assert lead_changes(Record(game, ["level", last])) == changes


def test_the_general_measures_need_an_evaluation():
    with pytest.raises(BoardRulesError, match=r"Drawing has no evaluate\(\)"):
        measured(lead_changes)


def test_conect_gos_measures_agree_with_a_look_at_every_state():
    rules, built = amend(conect_go.Rules(size=3), MoveLimit(500)), set()
    for seed in range(25):
        record = play_game(rules, Random(), seed)
        states, scores = [state.base for state in record.states()], record.final.outcome.scores
        built.add(bridge := any(state.bridge(0) or state.bridge(1) for state in states))
        assert (bridge_built(record), margin(record)) == (bridge, abs(scores[0] - scores[1]))
    assert built == {False, True}


def test_cells_enclosed_by_either_player_count():
    state = conect_go.Rules(size=5).set_up(
        owned=["a5 d1 d2 d3 e3", "e1 e2 a4 b4 b5 a3 a2 a1"], cards={}
    )
    assert enclosed_cells(Record(starting_from(state))) == 3
    with pytest.raises(FieldError, match="must be Conect-Go"):
        margin(Record(TIC_TAC_TOE))
