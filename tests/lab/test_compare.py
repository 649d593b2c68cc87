import io
import pickle
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction

import attrs
import numpy as np
import pytest
from matplotlib.figure import Figure

from boardrules import BoardRulesError, FieldError, Outcome
from boardrules.bots import Random
from boardrules.games import conect_go, six
from boardrules.house import MEMORY, HouseRule, MoveLimit, PieRule, amend
from boardrules.lab import (
    _experiment,
    _run,
    balance,
    compare,
    duel,
    fairest,
    play_game,
    sweep,
    vary,
)
from boardrules.lab._experiment import Ending
from boardrules.lab._statistics import Moments
from tests.lab.toys import COIN, TIC_TAC_TOE, Coin, Endless, Inline, Lottery, ending, first, length


def test_each_variant_has_the_report_that_balance_gives():
    variants = {"plain": TIC_TAC_TOE, "pie": amend(TIC_TAC_TOE, PieRule()), "coin": COIN}
    options = {"games": 12, "seed": 3, "measures": {"length": length}}
    result = compare(variants, Random(), **options)
    assert dict(result) == {n: balance(rules, Random(), **options) for n, rules in variants.items()}
    assert pickle.loads(pickle.dumps(result)) == result
    assert "other" not in result
    with pytest.raises(KeyError, match=r"no variant is named 'Pie'.*'plain', 'pie'"):
        result["Pie"]


@pytest.mark.parametrize("variants", [{}, [COIN], {1: COIN}, {"a": COIN, "b": six.Rules}])
@pytest.mark.parametrize("run", [compare, fairest])
def test_bad_variants_are_refused_before_any_game(run, variants):
    executor = Inline()
    with pytest.raises(FieldError):
        run(variants, first, executor=executor)
    assert not executor.calls


def test_a_dotted_field_reaches_inside():
    fields = {"plan_table.stake": [0, Fraction(1, 2)], "plan_table.amount_weights.2": [7]}
    variants = vary(conect_go.Rules(size=3), fields)
    table = conect_go.PlanTable(stake=0.5, amount_weights=(1, 1, 7))
    name = "plan_table.stake=1/2, plan_table.amount_weights.2=7"
    assert (len(variants), variants[name]) == (2, conect_go.Rules(size=3, plan_table=table))
    report = sweep(conect_go.Rules(size=3), "plan_table.stake", [0, 1], Random(), games=1)
    assert report[1].rules.plan_table.stake == 1


def test_fields_that_are_checked_together_change_together():
    for fields in {"size": [12], "base_cards": [12]}, {("base_cards", "size"): [12]}:
        assert [*vary(conect_go.Rules(), fields).values()] == [
            conect_go.Rules(size=12, base_cards=12)
        ]


def test_amended_rules_vary_in_their_game_and_in_their_house_rules():
    rules = amend(TIC_TAC_TOE, PieRule(), MoveLimit(9))
    (found,) = vary(rules, {"width": [4], "base.height": [5], "house_rules.1.moves": [6]}).values()
    assert found == amend(attrs.evolve(TIC_TAC_TOE, width=4, height=5), PieRule(), MoveLimit(6))


def test_values_that_look_alike_keep_different_names():
    assert list(vary(COIN, {"name": [1, "1"]})) == ["name=1 #1", "name=1 #2"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "fields must be a mapping"),
        ({"size": 3}, "the values of size must be a list"),
        ({"plan_table.steak": [0]}, "field of plan_table must be 'diagonal'"),
        ({"size.x": [0]}, "size must be an attrs class"),
        ({"size": [3], ("size", "players"): [3]}, "each field must be named once, got 'size'"),
        ({"size": range(10**9)}, "at most 100,000 variants"),
        ({"size": [3, 2]}, "(?s)size must be a whole number.*from the variant size=2"),
    ],
)
def test_a_bad_field_is_named(fields, message):
    with pytest.raises(FieldError, match=message):
        vary(conect_go.Rules(), fields)


def test_numpys_numbers_become_plain_ones():
    games, seed = np.int64(4), np.uint8(7)
    report = sweep(TIC_TAC_TOE, "width", np.arange(3, 5), Random(), games=games, seed=seed)
    assert report == sweep(TIC_TAC_TOE, "width", [3, 4], Random(), games=4, seed=7)
    assert {type(row["value"]) for row in report.rows()} == {type(report[3].seed)} == {int}
    assert report[np.int64(3)].replay(np.int64(1)) == report[3].replay(1)
    assert report[3].share(np.int64(1)) == report[3].share(1)
    assert play_game(COIN, Random(), seed, max_moves=games) == play_game(COIN, Random(), 7)
    assert duel(COIN, first, first, games=games, seed=seed).share(np.int8(1)).value == 0.5
    stakes = vary(conect_go.Rules(), {"plan_table.stake": np.linspace(0.1, 0.3, 3)})
    assert [name[17:] for name in stakes] == ["0.1", "0.2", "0.3"]


def test_two_varied_fields_are_columns_and_plot_as_a_heat_map():
    variants = vary(TIC_TAC_TOE, {"width": [3, 4], "fill": ["none"], "height": [3, 4, 5]})
    del variants["width=4, fill=none, height=5"]
    result = compare(variants, Random(), games=10, measures={"$x^$": length})
    assert str(result).splitlines()[1].split()[:3] == ["width", "height", "share"]
    cells = {(row["width"], row["height"]): row for row in result.rows() if row["seat"] == 1}
    for show in "share", "$x^$":
        ax = result.plot(Figure().subplots(), show=show, seat=1)
        expected = [[cells.get((w, h), {}).get(show) for h in (3, 4, 5)] for w in (3, 4)]
        assert ax.images[0].get_array().tolist() == expected
    ax.figure.savefig(io.BytesIO(), format="svg")
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("width", "height")
    mixed = compare(variants | {"coin": COIN}, Random(), games=1)
    assert not mixed.plot(Figure().subplots()).images
    assert mixed.rows()[-1]["width"] is None


def test_a_heat_map_with_no_room_or_no_values_has_only_colours():
    wide = vary(TIC_TAC_TOE, {"height": [3, 4], "width": range(3, 14)})
    assert not compare(wide, Random(), games=1).plot(Figure().subplots()).texts
    unknown = compare(wide, Random(), games=1, max_moves=1, measures={"it": lambda record: None})
    assert unknown.plot(Figure().subplots(), show="it").images[0].get_clim() == (0, 1)


def test_no_even_share_is_drawn_where_all_can_lose():
    together = Lottery((ending(None, winners=(0, 1)), ending(None, winners=())))
    for rules, lines in (COIN, 1), (together, 0):
        for report in balance(rules, first, games=20), compare({"a": rules}, first, games=20):
            assert len(report.plot(Figure().subplots()).patches) == lines


@pytest.mark.parametrize("run", [compare, fairest])
def test_an_error_in_a_game_names_its_variant(run):
    variants = vary(TIC_TAC_TOE, {"width": [3, 4]})
    measures = {"it": lambda record: 1 / (4 - record.rules.width)}
    with pytest.raises(BoardRulesError, match="'it' raised ZeroDivisionError") as caught:
        run(variants, Random(), games=10, measures=measures)
    assert caught.value.__notes__ == ["This came from the variant width=4."]


def test_no_variant_is_called_fairest_without_a_finished_game():
    short = amend(TIC_TAC_TOE, MoveLimit(2))
    with pytest.raises(BoardRulesError, match="a limit cut off every game"):
        fairest({"a": short, "b": short}, Random(), games=20)
    assert fairest({"a": short, "b": TIC_TAC_TOE}, Random(), games=6).name == "b"


def test_one_numpy_number_is_not_a_list_of_values():
    with pytest.raises(FieldError, match="the values of width must be a list"):
        vary(TIC_TAC_TOE, {"width": np.array(3)})


LADDER = vary(Coin(), {"percent": range(8, 100, 6)})


def test_most_games_go_to_the_contenders_and_the_winner_is_measured_afresh():
    best = fairest(LADDER, first, games=6000)
    assert (len(LADDER), best.name, best.rules, best.games) == (16, "percent=50", Coin(50), 6000)
    games = {row["percent"]: row["games"] for row in best.rows()}
    assert max(games[8], games[98]) < 50 < 500 < games[50]
    assert best.report.games >= 1200
    assert best.report == balance(Coin(50), first, games=best.report.games)
    assert str(best).splitlines()[3].split()[0] == "50"


def test_the_trials_and_the_fresh_games_share_no_luck():
    seen = []
    fairest(
        vary(COIN, {"name": ["a", "b", "c"]}),
        lambda s, rng: seen.append(rng.random()) or "a",
        games=90,
    )
    assert len(set(seen)) == len(seen) == 180


def test_among_16_variants_6_points_apart_6000_games_find_the_fairest_19_times_in_20(monkeypatch):
    """The games are tossed in bulk. `python -m tests.benchmarks.lab` plays them all."""
    rng = np.random.default_rng(0)

    def toss(experiment):
        wins = rng.binomial(experiment.rounds, experiment.seatings[0].rules.percent / 100)
        counts = wins, experiment.rounds - wins
        sums = {("share", seat, False): Moments(sum(counts), n, n) for seat, n in enumerate(counts)}
        endings = Counter({Ending.of(ending(seat), (0, 1)): n for seat, n in enumerate(counts)})
        return attrs.evolve(experiment.tally(), endings=endings, sums=sums)

    monkeypatch.setattr(_run.Options, "runner", lambda *_: nullcontext(lambda e: [*map(toss, e)]))
    assert sum(fairest(LADDER, first).name == "percent=50" for _ in range(60)) >= 57


@pytest.mark.parametrize("count", [1, 2, 3, 7])
def test_exactly_the_games_asked_for_are_played(count):
    variants = vary(Coin(), {"percent": range(45, 45 + count)})
    for games in 3 * count, 3 * count + 1, 50:
        best = fairest(variants, first, games=games)
        assert (best.games, best.partial) == (games, False)
        assert best.report.games >= games / 5
    with pytest.raises(FieldError, match=f"games must be a whole number of at least {3 * count}"):
        fairest(variants, first, games=3 * count - 1)


def test_every_seat_counts_and_a_game_that_never_ends_is_not_fair():
    def three(*winners):
        return Lottery(tuple(ending(winner, players=3) for winner in winners))

    variants = {"endless": Endless(), "seat 0 even": three(0, 1, 1), "even": three(0, 1, 2)}
    assert fairest(variants, first, games=400, max_moves=5).name == "even"


def test_a_game_for_points_is_judged_by_its_payoffs():
    class Betting(Lottery):
        payoff_range, payoff_sum = (-9, 9), 0

    def bets(*gains):
        return Betting(tuple(Outcome(int(x < 0), (0, 0), "bet", payoffs=(x, -x)) for x in gains))

    assert (
        fairest({"wins": bets(9, -1), "points": bets(1, 1, -2)}, first, games=300).name == "points"
    )


def test_a_paired_difference_sees_what_two_intervals_cannot():
    result = compare({"a": Coin(54), "b": Coin(50)}, first, games=400, measures={"n": length})
    a, b, gain = result["a"].share(0), result["b"].share(0), result.difference("a", "b")
    assert a.low < b.high
    assert 0 < gain.low < 0.04 < gain.high
    assert gain.value == pytest.approx(a.value - b.value)
    assert result.difference("b", "a", seat=1) == gain
    same = result.difference("a", "a")
    assert (same.value, 0.005 < same.high < 0.01) == (0, True)
    with pytest.raises(FieldError, match="one of the measures"):
        result.difference("a", "b", measure="m")


def test_a_paired_difference_of_a_measure_has_students_interval():
    variants, measures = vary(TIC_TAC_TOE, {"width": [3, 4]}), {"length": length}
    result = compare(variants, Random(), games=121, measures=measures)
    narrow, wide = ([length(r.replay(n)) for n in range(121)] for r in result.values())
    gains = np.subtract(wide, narrow)
    found = result.difference("width=4", "width=3", measure="length")
    assert found.value == pytest.approx(gains.mean())
    assert found.high - found.value == pytest.approx(1.980 * gains.std(ddof=1) / 11, rel=1e-3)


@pytest.mark.parametrize("sample", [1000, 25])
def test_a_paired_difference_covers_the_truth_though_games_are_cut_off(sample, monkeypatch):
    monkeypatch.setattr(_experiment, "SAMPLE", sample)
    cut, a, b = ending(None, truncated=True), ending(0), ending(1)
    variants = {"a": Lottery((a, a, a, b, cut)), "b": Lottery((a, cut, b, b, a))}
    runs = (compare(variants, first, games=50, seed=seed) for seed in range(60))
    found = [run.difference("a", "b") for run in runs]
    assert sum(0.25 in each for each in found) >= 54
    assert np.mean([each.high - each.low for each in found]) < 0.42


def test_memory_is_not_varied():
    @attrs.frozen
    class Once(HouseRule):
        cost: int = 1
        used: bool = attrs.field(default=False, metadata=MEMORY)

    rules = amend(TIC_TAC_TOE, Once(used=True))
    assert [*vary(rules, {"house_rules.0.cost": [2]}).values()] == [
        amend(TIC_TAC_TOE, Once(2, True))
    ]
    with pytest.raises(FieldError, match="must be 'cost', got 'used'"):
        vary(rules, {"house_rules.0.used": [True]})
