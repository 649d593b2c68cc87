"""A stranger's game writes five members, and gets the rest."""

import enum
import pickle
import random
from collections import Counter
from fractions import Fraction

import attrs
import pytest

import boardrules
from boardrules import CHANCE, BoardRulesError, FieldError, IllegalMove, NotationError
from tests.support import NOT_MOVES
from tests.toys import Heap, Nim


@attrs.frozen
class OneMove(boardrules.State):
    """A game of one move, from any list."""

    moves: tuple
    to_move: object = 0
    played: object = None
    rules = Nim()
    outcome = None

    def legal_moves(self):
        return self.moves

    def after(self, move):
        return OneMove((), None, move)


def test_a_move_or_its_notation_is_played_and_the_old_state_stays():
    start = Nim().start()
    assert start.play(2) == start.play(" 2\n") == Heap(Nim(), 3, 1)
    assert start == Nim().start()
    assert start.why_illegal(2) is start.why_illegal("2") is None


@pytest.mark.parametrize(
    ("move", "code", "error"),
    [
        (3, "not_legal", IllegalMove),
        ("3", "notation", NotationError),
        (None, "not_a_move", IllegalMove),
    ],
)
def test_a_refusal_names_the_legal_moves(move, code, error):
    violation = Nim().start().why_illegal(move)
    assert violation == boardrules.Violation(
        code, None, f"{move!r} is not one of the legal moves: 1, 2"
    )
    with pytest.raises(error) as caught:
        Nim().start().play(move)
    assert (type(caught.value), caught.value.violation) == (error, violation)


def test_a_long_list_of_legal_moves_is_cut_short():
    assert Nim(40, most=20).start().why_illegal(0).message.endswith("7, 8 and 12 more")


@pytest.mark.parametrize("value", NOT_MOVES, ids=lambda value: type(value).__name__)
def test_why_illegal_never_raises(value):
    assert OneMove((7, 8)).why_illegal(value).code in {"not_a_move", "not_legal"}


@pytest.mark.parametrize("move", [1, "1", "junk"])
def test_a_finished_game_says_so(move):
    assert boardrules.replay(Nim().start(), "2 2 1").why_illegal(move).code == "game_over"


def test_a_game_is_handed_its_own_move_and_not_one_that_only_equals_it():
    assert type(OneMove((1, 2)).play(2.0).played) is int


def test_default_notation_has_no_spaces_and_forgives_case_where_that_is_no_guess():
    side = enum.Enum("Side", "HEADS")
    state = OneMove(((1, 2), side.HEADS, "go on", "aB", "Ab"))
    assert [state.format_move(move) for move in state.moves] == [
        "(1,2)",
        "HEADS",
        "goon",
        "aB",
        "Ab",
    ]
    assert [state.play(text).played for text in ("(1,2)", "heads", "GOON", "go on", "Ab")] == [
        (1, 2), side.HEADS, "go on", "go on", "Ab",
    ]  # fmt: skip
    assert state.why_illegal("ab").code == "notation"
    with pytest.raises(NotationError):
        state.parse_move(None)


def test_a_game_with_its_own_parser_has_its_moves_checked():
    class Parsed(OneMove):
        def parse_move(self, text):
            return int(text.removeprefix("take"))

    assert Parsed((1, 2)).play("take2").played == 2
    assert Parsed((1, 2)).why_illegal("take3").code == "not_legal"


@pytest.mark.parametrize("parse", [int, {"1": 1}.__getitem__, lambda text: int(text[1])])
def test_a_parser_that_raises_a_plain_error_still_gives_a_refusal(parse):
    class Parsed(OneMove):
        def parse_move(self, text):
            return parse(text)

    assert Parsed((1, 2)).why_illegal("x").code == "notation"
    with pytest.raises(NotationError):
        Parsed((1, 2)).play("x")


def test_moves_may_be_the_letters_of_a_string_or_flags():
    assert [OneMove("LRU").why_illegal(text) is None for text in ("r", "RU", "")] == [
        True,
        False,
        False,
    ]
    flags = enum.Flag("Flags", "A")
    assert OneMove((flags(0), flags.A)).play("a").played is flags.A
    assert OneMove(((0, 1),)).play("(0, 1)").played == (0, 1)


def test_isinstance_tells_rules_from_states():
    pairs = [
        (isinstance(each, boardrules.Rules), isinstance(each, boardrules.State))
        for each in (Nim(), Nim().start())
    ]
    assert pairs == [(True, False), (False, True)]


def test_play_obeys_a_games_own_reasons():
    class Strict(OneMove):
        def why_illegal(self, move):
            return boardrules.Violation("no", "1", "never")

    with pytest.raises(IllegalMove, match=r"^never \(rule 1\)$"):
        Strict((1,)).play(1)


def test_chance_is_uniform_by_default():
    assert OneMove((1, 2, 3), CHANCE).chance_outcomes() == tuple(
        (n, Fraction(1, 3)) for n in (1, 2, 3)
    )


class Loaded(OneMove):
    def chance_outcomes(self):
        return tuple(enumerate(self.moves))


def test_chance_is_drawn_with_exactly_its_odds():
    class EveryTicket:
        tickets = iter(range(12))

        def randrange(self, stop):
            assert stop == 12
            return next(self.tickets)

    state = Loaded((Fraction(1, 4), Fraction(1, 6), Fraction(7, 12)), CHANCE)
    assert Counter(state.sample_chance(EveryTicket()) for _ in range(12)) == {0: 3, 1: 2, 2: 7}


def test_odds_that_fall_short_of_one_are_reported():
    with pytest.raises(BoardRulesError, match="sum to 1/1000"):
        Loaded((Fraction(1, 1000),), CHANCE).sample_chance(random.Random(0))


@pytest.mark.parametrize(("to_move", "why"), [(1, "player 1 is to move"), (None, "game is over")])
def test_chance_has_no_move_on_a_players_turn(to_move, why):
    with pytest.raises(BoardRulesError, match=why):
        OneMove((1,), to_move).sample_chance(random.Random(0))


def test_the_default_view_is_the_state_for_any_real_player():
    state = Nim().start()
    assert state.view(1) is state
    with pytest.raises(FieldError, match="player must be a whole number from 0 to 1, got 2"):
        state.view(2)


def test_chance_survives_a_pickle_as_itself():
    assert pickle.loads(pickle.dumps(CHANCE)) is CHANCE


def test_a_game_with_no_picture_leaves_jupyter_to_its_repr():
    assert Nim().start()._repr_svg_() is None


def test_replay_takes_a_string_a_list_or_a_generator():
    start = Nim().start()
    ends = {boardrules.replay(start, moves) for moves in ("1\n 2", [1, "2"], iter([1, 2]))}
    assert ends == {Heap(Nim(), 2, 0)}


def test_replay_says_which_move_failed_also_after_a_pickle():
    with pytest.raises(NotationError) as caught:
        boardrules.replay(Nim().start(), "1 1 x")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.number, error.move, error.violation.code) == (3, "x", "notation")
        assert str(error).startswith("move 3, 'x': ")


def test_perft_counts_sequences_of_exactly_that_length():
    assert [boardrules.perft(Nim().start(), depth) for depth in range(7)] == [1, 2, 4, 7, 5, 1, 0]


def test_bad_arguments_are_named():
    for walk, argument in (boardrules.replay, "1"), (boardrules.perft, 1):
        with pytest.raises(FieldError, match=r"state must be a state, such as rules\.start\(\)"):
            walk(Nim(), argument)
    with pytest.raises(FieldError, match="depth must be a whole number of at least 0, got -1"):
        boardrules.perft(Nim().start(), -1)
    with pytest.raises(FieldError, match="moves must be an iterable"):
        boardrules.replay(Nim().start(), 1)


def test_a_refusal_can_list_moves_that_are_no_sequence():
    assert OneMove(frozenset([1, 2])).why_illegal(3).message.endswith("legal moves: 1, 2")


def test_the_default_notation_of_a_set_does_not_depend_on_its_order():
    hand = attrs.make_class("Hand", ["cards", "to"], frozen=True)
    move = hand(frozenset([(2, "c"), (1, "z"), (2, "a"), (3, "b")]), (9, 8))
    expected = "Hand(cards=frozenset({(1,'z'),(2,'a'),(2,'c'),(3,'b')}),to=(9,8))"
    assert OneMove((move,)).format_move(move) == expected
    assert OneMove((move,)).play(expected).played == move
