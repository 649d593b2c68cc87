import itertools
import math
import pickle
from collections import Counter
from fractions import Fraction

import attrs
import goofspiel
import pytest
from matplotlib.figure import Figure

from boardrules import CHANCE, FieldError, Outcome
from boardrules.bots import MCTS, Random, Search
from boardrules.games import six, tortuga
from boardrules.house import HouseRule, Match, MoveLimit, amend
from boardrules.lab import _assess, assess, balance
from boardrules.lab._statistics import Moments
from boardrules.lab._verdict import RISK, NormalDist
from tests.lab.toys import COIN, TIC_TAC_TOE, Coin, Lock, Lottery, ending, first, length
from tests.toys import Auction, Nim, Shells, graph

CHEAP = [Random(), MCTS(4), MCTS(30)]


def played(rules, bots=CHEAP, **options):
    return assess(rules, bots=bots, proof_budget=0, **options)


def answer(found):
    return found.verdict, found.favoured, found.proved


def sentence(found):
    return str(found).splitlines()[0]


@attrs.frozen
class Picks:
    """Takes the first move with these odds, and else any."""

    odds: float

    def __call__(self, state, rng):
        moves = state.legal_moves()
        return moves[0] if rng.random() < self.odds else rng.choice(moves)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Nim(9), ("advantage", 1, True)),
        (Coin(51), ("advantage", 0, True)),
        (TIC_TAC_TOE, ("even", None, True)),
        (Nim(3, players=1), ("even", None, True)),
    ],
)
def test_a_small_game_is_solved(rules, expected):
    found = assess(rules, bots=[Random()], games=60)
    assert (answer(found), found.cautions) == (expected, ())


def test_a_forced_win_is_proved_where_the_game_is_too_large_to_solve():
    rules = six.Rules(width=5, height=5, marks_per_turn=1, line_length=3, fill="none")
    assert sentence(assess(rules, bots=[Random()], games=9, proof_budget=10_000)) == (
        "Seat 0, which moves first, has a proved advantage: it can force a win within 5 moves."
    )


def test_an_even_verdict_says_at_what_skill_and_how_deep_no_win_was_found():
    found = assess(Nim(60), bots=[Random()], games=150, margin=0.2, proof_budget=50)
    assert answer(found) == ("even", None, False)
    assert "as strong as Random(): each one's share is within 20 points of 50%" in sentence(found)
    assert "no seat can force a win within 5 moves" in sentence(found)


def test_a_game_with_secrets_is_never_proved():
    assert answer(assess(Shells(), games=300)) == ("advantage", 0, False)


def test_an_edge_that_may_come_from_how_bots_play_sealed_moves_is_no_verdict():
    found = played(goofspiel.Rules(cards=3), [Random(), MCTS(25, learn=True)], games=160)
    assert found.reports[-1].share(0).low > 0.5  # The game is symmetric.
    assert (found.verdict, "sealed moves" in sentence(found)) == ("unsure", True)

    class Rigged(Auction):
        def result(self, totals):
            return super().result((totals[0], totals[1] + 2))

    assert played(Rigged(), games=600).favoured == 1


def test_an_edge_in_a_match_counts_only_if_the_first_bot_shows_it_too():
    found = played(Match(Lock(2, 1, 0), games=1), games=240)
    assert (found.verdict, "play a match" in sentence(found)) == ("unsure", True)
    assert played(Match(Coin(95), games=1), games=240).favoured == 0


class Ahead(HouseRule):
    """Seat 0 takes a game that is cut off."""

    def outcome(self, state, outcome):
        return outcome and attrs.evolve(outcome, winner=0 if outcome.truncated else outcome.winner)


def test_no_verdict_rests_on_a_cut_off_unless_asked():
    rules = amend(Nim(30), MoveLimit(6), Ahead())
    found = assess(rules, bots=[Random()], games=100)
    assert (answer(found), found.cautions[0].code) == (("unsure", None, False), "cut_off")
    found = assess(rules, bots=[Random()], games=100, include_cut_off=True)
    assert (answer(found), found.cautions) == (("advantage", 0, False), ())
    assert found.rows()[0]["share"] == 1


@pytest.mark.parametrize(("wins", "verdict"), [(1, "unsure"), (4, "advantage")])
def test_a_verdict_must_hold_however_the_cut_off_games_would_have_ended(wins, verdict):
    rules = Lottery((ending(0),) * wins + (ending(None, truncated=True),) * 2)
    assert played(rules, [Random()], games=400).verdict == verdict


def test_skill_names_the_seat_that_random_play_does_not():
    found = assess(Lock(4, 2, 1), proof_budget=0)
    assert answer(found) == ("advantage", 1, False)
    assert found.reports[0].share(1).high < 0.5
    assert [report.bots[0] for report in found.reports] == [
        Random(),
        *(MCTS(effort, learn=True) for effort in (25, 100, 400)),
    ]
    assert found.steps[0].low > 0.5
    assert found.games < 500  # It stopped once that was settled.


@pytest.mark.parametrize(
    ("lower", "upper", "verdict"),
    [
        (0, 1, "depends_on_skill"),  # The judges name different seats.
        (0.1, 0.375, "depends_on_skill"),  # The lead fades to nothing.
        (0.9, 1, "advantage"),
        (0.375, 0.375, "even"),
    ],
)
def test_the_two_strongest_rungs_must_agree(lower, upper, verdict):
    # The seat wins a fifth of its games by luck, so `Picks(0.375)` wins half.
    found = played(Lock(5, 1, 0), [Random(), Picks(lower), Picks(upper)], games=2000)
    assert (found.verdict, found.favoured) == (verdict, 0 if verdict == "advantage" else None)


def test_a_lead_that_shrinks_fast_is_not_called_an_advantage():
    found = played(Lock(20, 1, 0), [Random(), Picks(0), Picks(0.3)], games=2000)
    assert found.reports[-1].share(1).low > 0.5
    assert found.verdict == "depends_on_skill"


def test_an_unsure_verdict_names_the_rung_that_is_still_open():
    found = played(Lock(5, 1, 0), [Random(), Picks(0.5), Picks(0.7)], games=110)
    assert (found.verdict, "with Picks(odds=0.5), seat" in sentence(found)) == ("unsure", True)


def test_a_rung_that_loses_to_the_one_below_does_not_judge():
    found = played(Lock(4, 2, 0), [Random(), MCTS(200), Picks(0)])
    assert (found.steps[1].high < 0.5, found.favoured) == (True, 0)


def test_a_bot_that_repeats_its_games_gives_no_verdict():
    found = played(Nim(30), [first], games=100)
    assert (found.verdict, found.cautions[0].code) == ("unsure", "repeated_games")


def test_partners_are_named_together_and_their_margin_is_that_of_a_team():
    def teams(*winners):
        return Lottery(tuple(ending(None, players=4, winners=(w, w + 2)) for w in winners))

    found = played(teams(0, 1, 1), [Random()], games=600)  # Shares of 17% and 33%.
    assert (found.favoured, sentence(found)[:31]) == (1, "Seats 1 and 3 have an advantage")
    assert "within 5 points of 25%" in sentence(played(teams(0, 1), [Random()]))


def test_a_game_for_points_is_judged_by_its_payoffs():
    class Betting(Lottery):
        payoff_range, payoff_sum = (-9, 9), 0

    gains = -1, -1, 9
    rules = Betting(tuple(Outcome(int(x < 0), (0, 0), "bet", payoffs=(x, -x)) for x in gains))
    found = played(rules, [Random()])
    assert (found.favoured, found.reports[0].share(0).value < 0.5) == (0, True)
    assert "skill may not count" not in str(played(rules, games=300))  # Wins do not show it.


@pytest.mark.parametrize("players", [1, 2])
def test_players_on_one_side_have_steps_from_self_play(players):
    won, lost = (ending(None, players=players, winners=w) for w in (range(players), ()))
    game = graph(players, start=(0, "won lost"), won=won, lost=lost)
    together = type("Together", (type(game),), {"payoff_range": (0, 1), "payoff_sum": None})
    found = played(together(game.nodes, players), [Random(), Picks(1)])
    assert answer(found) == ("even", None, False)
    assert (0.5 + 0.25 / players in found.steps[0], 0.5 in found.steps[0]) == (True, False)


def accusations(looks, odds, seats):
    """The exact chance that some look puts a seat with these odds of winning surely ahead."""
    chances, total, games = {0: 1.0}, 0.0, 0
    for look in looks:
        z = NormalDist().inv_cdf(1 - (look - games) / looks[-1] * RISK / seats)
        more, games, before = look - games, look, chances
        new = [math.comb(more, n) * odds**n * (1 - odds) ** (more - n) for n in range(more + 1)]
        chances = Counter()
        for (wins, old), (extra, chance) in itertools.product(before.items(), enumerate(new)):
            chances[wins + extra] += old * chance
        for wins in list(chances):
            leads = Moments.of(1 - odds, wins).plus(Moments.of(-odds, games - wins))
            total += chances.pop(wins) if leads.interval(-0.5, 0.5, z)[0] > 0 else 0
    return total


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_all_the_looks_at_all_the_seats_keep_within_the_risk(seats):
    assert 0.1 * RISK < seats * accusations([29, 59, 118, 237, 475], 1 / seats, seats) < RISK


def test_the_looks_share_out_the_risk(monkeypatch):
    looks = {}

    def standing(report, risk, margin, real=_assess.Standing):
        looks[report.games] = risk
        return real(report, risk, margin)

    monkeypatch.setattr(_assess, "Standing", standing)
    played(Coin(), [Random()], games=160, margin=0.01)  # The first rung begins with a sixth.
    assert looks == {26: 1 / 8, 40: 1 / 8, 80: 1 / 4, 160: 1 / 2}


@pytest.mark.parametrize("games", [1, 2, 7, 40, 150])
@pytest.mark.parametrize("players", [1, 2, 3])
def test_no_more_games_are_played_than_were_allowed(games, players):
    found = assess(Nim(4, players=players), games=games, margin=0.01, proof_budget=0)
    assert 0 < found.games <= games
    assert len(found.steps) == len(found.reports) - 1 == 3
    assert not found.partial


def test_each_rung_has_the_report_that_balance_gives():
    options = {"seed": 3, "measures": {"length": length}, "opening_moves": 1}
    found = played(Nim(5), games=200, **options)
    for bot, report in zip(CHEAP, found.reports, strict=True):
        assert report == balance(Nim(5), bot, games=report.games, **options)
    assert "after 1 random move" in sentence(found)
    assert pickle.loads(pickle.dumps(found)) == found
    assert [row["step"] for row in found.rows()[::2]] == [None, *(s.value for s in found.steps)]
    assert len(found.plot(Figure().subplots(), show="length").get_xticklabels()) == 3


class Reversed(HouseRule):
    def outcome(self, state, outcome):
        return (outcome and outcome.winner is not None and ending(1 - outcome.winner)) or outcome


def test_a_search_joins_the_ladder_only_where_the_evaluation_holds():
    def searches(rules):
        found = assess(rules, games=1, proof_budget=0, progress=False)
        return sum(isinstance(report.bots[0], Search) for report in found.reports)

    rules = tortuga.Rules(side=3)
    assert [searches(each) for each in (rules, amend(rules, Reversed()), Nim())] == [1, 0, 0]


def test_the_search_of_the_ladder_varies_its_games_and_still_takes_a_win():
    bot = _assess._NoisySearch(2, width=6)
    assert balance(tortuga.Rules(), bot, games=8, max_moves=6).different_games == 8
    assert balance(TIC_TAC_TOE, [bot, first], games=8).wins == (8, 0)


def test_duels_give_the_search_its_place(monkeypatch):
    bots = [MCTS(50), _assess._NoisySearch(1)]
    monkeypatch.setattr(_assess, "_default_bots", lambda survey: bots)
    found = assess(Lock(3, 2, 0), games=600, proof_budget=0)
    assert [report.bots[0] for report in found.reports] == [Random(), *bots[::-1]]
    assert found.steps[1].low > 0.5


@pytest.mark.parametrize("moves", [0, 50, 500])
def test_ctrl_c_gives_what_there_is(moves):
    count = itertools.count()

    def bot(state, rng):
        if next(count) == moves:
            raise KeyboardInterrupt
        return rng.choice(state.legal_moves())

    found = played(COIN, [Random(), bot], progress=False)
    assert (found.partial, found.verdict, len(found.steps)) == (True, "unsure", 1)
    assert found.reports[0].games == 100
    assert "interrupted" in sentence(found)
    assert "(partial)" in found.plot(Figure().subplots()).get_title().replace("\n", " ")


def test_a_costly_run_says_so_and_how_to_spend_less(monkeypatch, capsys):
    played(Nim(), games=60)
    assert not capsys.readouterr().err
    monkeypatch.setattr(_assess, "_COSTLY_MINUTES", 0)
    assert played(Nim(), games=60) == played(Nim(), games=60, progress=False)
    assert capsys.readouterr().err.count("To spend less") == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bots", []),
        ("bots", Random()),
        ("bots", [[Random(), Random()]]),
        ("margin", 10),
        ("margin", math.nan),
        ("proof_budget", -1),
        ("include_cut_off", "no"),
        ("games", 0),
    ],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(FieldError, match=f"^{name} must be"):
        assess(COIN, **{name: value})


def test_the_verdict_heads_the_page():
    found = played(Coin(90), margin=Fraction(1, 20))
    assert sentence(found).startswith("Seat 0 has an advantage")
    assert Coin().start().to_move is CHANCE  # So no seat is said to move first.
    assert "<b>Seat 0 has an advantage" in found._repr_html_()
    assert "skill may not count" in str(found)
