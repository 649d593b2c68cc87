import pickle
import random

import attrs
import pytest

from boardrules import FieldError, Outcome, PositionError, house, replay
from boardrules.bots import Search
from boardrules.games import six, tortuga
from boardrules.house import Misere, PieRule, amend
from boardrules.protocols import HasPositionText

OPENER_WINS = "a1 b1 a2 b2 a3 "
SECOND_WINS = "a1 b1 a2 b2 c3 b3 "
DRAW = "a1 b2 c3 a2 c2 c1 a3 b3 b1 "
MATCH = six.Match(six.Rules.tic_tac_toe())


def test_the_entrants_open_in_turn_and_all_six_games_are_played():
    state = MATCH.start()
    for number, game in enumerate([OPENER_WINS, SECOND_WINS] * 3):
        assert (state.outcome, state.played, state.wins) == (None, number, (number, 0))
        assert (state.to_move, state.opener, state.game.to_move) == (number % 2, number % 2, 0)
        state = replay(state, game)
    assert state.outcome == Outcome(0, (36, 0), "games")
    assert (state.to_move, state.legal_moves(), state.opener) == (None, (), 1)
    assert state.why_illegal("c1").rule == "six.14"
    assert str(state).endswith("Player 0 wins: the games ended 6-0, and the points 36-0")


def test_a_drawn_game_is_won_by_neither():
    end = replay(MATCH.start(), DRAW * 4 + OPENER_WINS * 2)
    assert (end.wins, end.outcome) == ((1, 1), Outcome(None, (6, 6), "level"))
    assert replay(MATCH.start(), DRAW * 5 + OPENER_WINS).outcome == Outcome(1, (0, 6), "games")


def test_points_decide_a_level_match_and_a_drawn_games_points_count():
    game = six.Rules(width=3, height=3, opening_marks=4, marks_per_turn=9)
    with_a_cell, without = "b1 a2 c2 b3 a1 c1 a3 c3 ", "a1 b1 c1 a2 b2 c2 a3 b3 c3 "
    end = replay(six.Match(game, games=2).start(), without + with_a_cell)
    assert (end.wins, end.outcome) == ((0, 0), Outcome(1, (0, 1), "points"))


def test_a_match_refuses_what_its_game_refuses():
    state = MATCH.start().play("a1")
    assert state.why_illegal("a1") == state.game.why_illegal("a1")
    assert repr(state) == "<MatchState, game 1 of 6: games 0-0, points 0-0>"


def test_a_match_is_checked_and_rebuilt_by_its_repr():
    assert (repr(six.Match()), eval(repr(MATCH))) == ("six.Match()", MATCH)
    with pytest.raises(FieldError, match=r"game must be a six\.Rules value"):
        six.Match(six.Rules)
    for games in 0, 10_001:
        with pytest.raises(FieldError, match="games must be"):
            six.Match(games=games)


def test_a_search_plays_for_the_game_in_progress_from_either_seat():
    for before in "", OPENER_WINS:
        state = replay(MATCH.start(), before + "a1 b2 a2")
        assert state.format_move(Search(2)(state, random.Random(0))) == "a3"
        assert (
            state.play("c3").evaluate()[state.to_move] < state.play("a3").evaluate()[state.to_move]
        )


def test_the_picture_goes_by_entrants_so_a_seat_has_its_own_name():
    picture = replay(MATCH.start(), OPENER_WINS + "b2").picture()
    assert (picture.players, [piece.player for piece in picture.items]) == (("o", "x"), [1])


def test_it_is_a_match_like_any_other_and_of_its_own_class():
    state = replay(MATCH.start(), OPENER_WINS + "b2")
    assert (type(MATCH), type(state)) == (six.Match, six.MatchState)
    assert (isinstance(MATCH, house.Match), isinstance(state, house.MatchState)) == (True, True)
    for value in MATCH, state:
        assert type(value)(**attrs.asdict(value, recurse=False)) == value


@attrs.frozen
class Sponsored(six.Match):
    prize: int = 0


def test_a_subclass_may_add_fields():
    match = Sponsored(MATCH.game, 5, games=2)
    assert pickle.loads(pickle.dumps(match)) == match != attrs.evolve(match, prize=6)
    assert Sponsored(prize=1).start().rules.game == six.Rules()


def test_the_planes_scale_the_points_by_the_most_that_can_be_scored():
    planes = MATCH.encoding().planes(replay(MATCH.start(), OPENER_WINS), 1, ())
    assert list(planes.items())[-6:] == [
        *(("opened", True), ("games played", 1 / 6), ("own wins", 0), ("rival wins", 1 / 6)),
        *(("own points", 0), ("rival points", 6 / 54)),
    ]


def test_it_takes_six_with_house_rules_and_no_other_game():
    rules = six.Match(amend(MATCH.game, PieRule()), games=2)
    state = replay(rules.start(), "a1 swap b1 a2 b2 a3 a1")
    assert (state.wins, state.to_move, state.grid) == ((0, 1), 0, MATCH.start().grid)
    assert state.why_illegal("swap") is None
    assert state.play("swap").edit(resigned=0).wins == (0, 2)
    with pytest.raises(FieldError, match=r"game must be a six\.Rules value"):
        six.Match(amend(tortuga.Rules(), PieRule()))


def test_it_has_position_text_unless_a_house_rule_remembers():
    rules = six.Match(amend(MATCH.game, Misere()), games=1)
    for state in (start := rules.start()), replay(start, OPENER_WINS), start.resign():
        assert rules.parse_position(state.format_position()) == state
    rules = six.Match(amend(MATCH.game, PieRule()))
    assert not isinstance(rules.start(), HasPositionText)
    with pytest.raises(PositionError, match="remember"):
        rules.parse_position("turn=x")
