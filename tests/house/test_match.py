"""A match of any game."""

import pickle
import random

import attrs
import hex_game
import pytest

from boardrules import CHANCE, FieldError, IllegalMove, Outcome, State, protocols, replay
from boardrules.bots import Random, solve
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, Misere, MoveLimit, PieRule, amend, starting_from
from boardrules.lab import balance, vary
from boardrules.records import Record
from tests.house.test_protocols import offered
from tests.house.toys import Dice, Mine, Ring, Together, rule
from tests.toys import Auction, Nim

TIC_TAC_TOE = six.Rules.tic_tac_toe()
OPENER_WINS = "a1 b1 a2 b2 a3 "


@attrs.frozen
class Partners(Auction):
    """Sides 0 and 2 bid against 1 and 3."""

    def result(self, totals):
        first = sum(totals[::2]) > sum(totals[1::2])
        return Outcome(None, totals, "bids", winners=(0, 2) if first else (1, 3))


@attrs.frozen
class Patience(Auction):
    """One player, who wins with any bid above 0."""

    def result(self, totals):
        return Outcome(0 if totals[0] else None, totals, "bids")


@attrs.frozen
class SharedWins(Auction):
    """All the highest bidders win."""

    def result(self, totals):
        best = [side for side, total in enumerate(totals) if total == max(totals)]
        return Outcome(None, totals, "bids", winners=best)


WAITING = amend(Together(), rule(extra_moves=lambda state: {"wait": state}), MoveLimit(1))


def play(moves, game, games):
    return replay(Match(game, games=games).start(), moves)


def test_the_seats_move_round_by_one():
    state = play("", Nim(heap=1, players=3), 4)
    for seats in (0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2):
        assert (state.seats, state.opener, state.to_move) == (seats, seats[0], seats[0])
        state = state.play("1")
    assert (state.wins, state.outcome.winner, state.opener) == ((2, 1, 1), 0, 0)


@pytest.mark.parametrize(
    ("game", "moves", "winners", "tied", "points", "reason"),
    [
        (Auction(), "1 0  0 1  0 2", (0,), (), (2, 2), "games"),
        (Auction(), "1 0  2 0", (1,), (), (1, 2), "points"),
        (Auction(), "1 0  1 0", (), (0, 1), (1, 1), "level"),
        (Auction(), "1 1  0 0", (), (0, 1), (1, 1), "level"),
        (Auction(3), "2 0 1  2 0 0", (0, 1), (), (2, 2, 1), "games"),
        (Auction(3), "1 0 0  2 0 0", (1,), (), (1, 2, 0), "points"),
        (Partners(4), "2 0 0 0  0 1 0 0", (0, 2), (), (2, 0, 1, 0), "games"),
        (Partners(4), "2 0 0 0  1 0 2 0", (1, 3), (), (2, 1, 0, 2), "points"),
        (Partners(4), "1 0 1 0  1 0 1 0", (), (0, 1, 2, 3), (1, 1, 1, 1), "level"),
        (Patience(1), "1  0  1", (0,), (), (2,), "games"),
        (Patience(1), "2  0", (), (), (2,), "games"),
        (Together(), "win  lose  win", (0, 1), (), (0, 0), "games"),
        (Together(), "win  lose", (), (), (0, 0), "games"),
        (Together(), "lose  lose", (), (), (0, 0), "games"),
        (WAITING, "win  wait  win", (0, 1), (), (0, 0), "games"),
        (WAITING, "win  wait  lose", (), (), (0, 0), "games"),
        (WAITING, "wait  wait", (), (0, 1), (0, 0), "level"),
        # Partners count the mean of their points, and one shared win does not make partners.
        (SharedWins(3), "1 1 0  0 2 0", (2,), (), (1, 1, 2), "points"),
        (SharedWins(3), "1 1 0  2 0 0  0 1 0", (1,), (), (2, 3, 0), "points"),
    ],
)
def test_who_takes_the_match(game, moves, winners, tied, points, reason):
    end = play(moves, game, len(moves.split("  "))).outcome
    assert (end.winners, end.tied, end.scores, end.reason) == (winners, tied, points, reason)


def test_a_game_that_is_cut_off_is_not_passed_off_as_a_draw():
    game = amend(TIC_TAC_TOE, MoveLimit(5))
    cut_off = "a1 b1 a2 b2 c3 "
    assert not play(OPENER_WINS * 2, game, 2).outcome.truncated
    assert play(cut_off + OPENER_WINS, game, 2).outcome.truncated
    assert not play(cut_off, game, 2).resign().outcome.truncated
    report = balance(Match(amend(TIC_TAC_TOE, MoveLimit(2)), games=2), Random(), games=4)
    assert "cut_off" in [caution.code for caution in report.cautions]


def test_a_record_holds_the_whole_standing():
    state = play("2 0 0 0  1", Partners(4), 3)
    assert state.teams == (((0, 2), 1),)
    record = Record(starting_from(state))
    assert Record.loads(record.dumps(), games=[Partners]).final.base == state


def test_evolving_to_another_game_changes_what_is_offered():
    for old, new in (TIC_TAC_TOE, Ring()), (Ring(), TIC_TAC_TOE), (TIC_TAC_TOE, Together()):
        [match] = vary(Match(old, games=2), {"game": [new]}).values()
        assert (match, offered(match)) == (Match(new, games=2), offered(Match(new)))


def test_a_field_is_not_taken_for_the_method_of_a_protocol():
    @attrs.frozen
    class Framed(type(Ring().start())):
        picture: str = "a portrait"

    state = Match(starting_from(Framed(Ring(), 0, 0))).start()
    assert not hasattr(state, "picture")
    assert not hasattr(Match(Ring()).start().with_game(state.game.base), "picture")


def test_a_match_is_played_for_the_win_whatever_the_stakes():
    assert not isinstance(Match(Dice()), protocols.HasPayoffs)
    assert play("0 roll 3 stay", Dice(), 1).outcome == Outcome(0, (3, 1), "games")
    assert solve(play("", Together(), 3)).values == (1, 1)
    assert play("lose", Together(), 1).outcome.payoffs == (0, 0)


@pytest.mark.parametrize(
    "game", [TIC_TAC_TOE, tortuga.Rules(), conect_go.Rules(), Ring(), Auction()], ids=lambda _: ""
)
def test_it_offers_the_games_protocols(game):
    match = pickle.loads(pickle.dumps(Match(game, games=2)))
    assert match == Match(game, games=2)
    assert offered(match) == offered(game) | {protocols.HasHouseRules, protocols.ExplainsRules}
    own = offered(game.start()) - {protocols.HasPositionText, protocols.SettlesByAgreement}
    state = pickle.loads(pickle.dumps(match.start()))
    assert offered(state) == own | {protocols.HasStatus, protocols.PlaysSeveralGames}
    assert (type(state).view is State.view) == (type(game.start()).view is State.view)


def test_house_rules_inside_start_afresh_and_those_outside_span_the_match():
    inside = play("a1 swap b1 a2 b2 a3 a1", amend(TIC_TAC_TOE, PieRule()), 2)
    assert (inside.wins, inside.to_move, inside.why_illegal("swap")) == ((0, 1), 0, None)
    outside = amend(Match(TIC_TAC_TOE), PieRule(), MoveLimit(7))
    state = replay(outside.start(), "a1 swap b1 a2 b2")
    assert state.finished_game(state.parse_move("a3")).outcome.winner == 1
    state = replay(state, "a3 a1")
    assert (state.wins, state.outcome.scores, state.outcome.truncated) == ((0, 1), (0, 6), True)


@pytest.mark.parametrize("game", [TIC_TAC_TOE, amend(TIC_TAC_TOE, Misere())], ids=["", "misere"])
def test_a_finished_game_is_shown_in_the_seats_of_the_match(game):
    state = play(OPENER_WINS + "a1 b1 a2 b2", game, 3)
    assert state.finished_game(state.parse_move("c3")) is None
    last, after = state.finished_game(state.parse_move("a3")), state.play("a3")
    assert (after.wins, after.points) == ((1, 1), (6, 6))
    assert (last.outcome.winner, last.outcome.scores) == (int(game is TIC_TAC_TOE), (0, 6))
    assert last.picture().players == state.picture().players == ("o", "x")
    assert [item.player for item in last.picture().items].count(0) == 2
    assert last.game_status().ending.startswith("x has 3 in a line")


def test_after_a_swap_in_a_later_game_one_line_says_who_plays_what():
    state = play(OPENER_WINS + "a1 swap", amend(TIC_TAC_TOE, PieRule()), 2)
    seating = "the first player now plays x, and the second o"
    assert state.picture().footnote == seating
    assert [line for line in str(state).splitlines() if "now plays" in line] == [seating]


def test_the_status_has_the_games_prompt_and_says_what_decided():
    state = play(OPENER_WINS, TIC_TAC_TOE, 2)
    assert state.game_status() == attrs.evolve(state.game.game_status(), scores=(6, 0))
    ends = [play(moves, Auction(), 2) for moves in ("0 1 1 0", "1 0 2 0")]
    ends += [play("2 1 1  1 0 0", Auction(3), 2)]
    ends += play("win lose win", Together(), 3), state.resign()
    assert [end.game_status().ending for end in ends] == [
        "the games ended 2-0, and the points 2-0",
        "the games ended 1-1, and the points 2-1",
        "the games ended 1-1-0, and the points 2-2-1",
        "2 of 3 games were won",
        "the match was given up in game 2",
    ]


def test_secrets_go_with_the_side_and_the_rules_hide_theirs():
    a, b = (play(f"clubs 0 0 {suit}", Auction(suits=1), 2) for suit in ("hearts", "spades"))
    assert (a.view(0), a.view(0).to_move, a.view(1)) == (b.view(0), CHANCE, a)
    a, b = (play("b2", amend(TIC_TAC_TOE, Mine(cell)), 2) for cell in ("a1", "c3"))
    assert pickle.dumps(a.view(1)) == pickle.dumps(b.view(1)) != pickle.dumps(b.view(0))


def test_a_resignation_gives_up_the_match():
    state = play(OPENER_WINS, TIC_TAC_TOE, 6).resign(0)
    assert (state.wins, state.outcome) == ((1, 1), Outcome(1, (6, 6), "resignation"))
    for refused in state.resign, lambda: state.play("a1"):
        with pytest.raises(IllegalMove, match="the match is over"):
            refused()


def test_the_log_follows_chance_into_the_next_game():
    state, rng = play("", conect_go.Rules(size=3, turn_limit=1), 2), random.Random(0)
    while state.to_move is CHANCE:
        state = state.after(state.sample_chance(rng))
    move = state.parse_move("pass")
    steps = [(move, state.after(move))]
    while (last := steps[-1][1]).to_move is CHANCE:
        steps.append((card := last.sample_chance(rng), last.after(card)))
    assert last.played == 1 < len(steps)
    dealt = steps[0][1].game.narrate([(card, after.game) for card, after in steps[1:]], 1)
    passed = state.game.narrate([(move, state.game.after(move))], 0)
    assert state.narrate(steps, 0) == [*passed, *dealt]


def test_a_quick_playout_needs_a_limit_that_no_game_can_reach():
    state = play("", hex_game.Rules(3), 2)
    assert state.playout(random.Random(0), 17) is None
    ends = {state.playout(random.Random(seed), 18) for seed in range(30)}
    assert {end.winner for end in ends} == {0, 1, None}


def test_a_won_game_counts_in_the_evaluation():
    for game in TIC_TAC_TOE, conect_go.Rules(size=3, players=3), Dice():
        level = attrs.evolve(Match(game).start(), played=game.players, wins=(1,) * game.players)
        ahead = attrs.evolve(level, wins=(2, 0, *level.wins[2:]))
        assert ahead.evaluate()[0] > level.evaluate()[0] + 0.05
        assert sum(ahead.evaluate()) == pytest.approx(1)


def test_what_cannot_be_a_match():
    for game in six.Rules, TIC_TAC_TOE.start(), None:
        with pytest.raises(FieldError, match="game must be a rules value"):
            Match(game)
    with pytest.raises(FieldError, match="games must be"):
        Match(TIC_TAC_TOE, games=0)
    with pytest.raises(FieldError, match="not already over"):
        Match(starting_from(TIC_TAC_TOE.start().resign())).start()
