"""What each hook does to the game, alone and with others."""

import dataclasses
import pickle
import random
from collections import Counter
from fractions import Fraction

import attrs
import pytest

from boardrules import (
    CHANCE,
    BoardRulesError,
    IllegalMove,
    NotationError,
    Outcome,
    Violation,
    perft,
    replay,
)
from boardrules.games import six, tortuga
from boardrules.house import HouseRule, Misere, MoveLimit, PieRule, amend
from tests.house.toys import Ban, Dice, Jump, LoadedDie, Log, Ring, rule
from tests.support import NOT_MOVES

TIC_TAC_TOE = six.Rules.tic_tac_toe()


def play(moves, game, *house_rules):
    return replay(amend(game, *house_rules).start(), moves)


def test_with_no_house_rule_the_game_is_the_same():
    assert perft(amend(tortuga.Rules()).start(), 3) == perft(tortuga.Rules().start(), 3)


def test_a_forbidden_move_is_not_listed_and_is_refused_in_the_rules_words():
    state = play("", TIC_TAC_TOE, Ban("b2"))
    assert len(state.legal_moves()) == 8
    for move in "b2", " B2 ", state.parse_move("b2"):
        assert state.why_illegal(move) == Violation("banned", "house.1", "that move is banned")
        with pytest.raises(IllegalMove, match="banned"):
            state.play(move)


@pytest.mark.parametrize("move", ["a1", "z9", "pass", "", *NOT_MOVES], ids=lambda _: "")
def test_the_games_own_reason_comes_first(move):
    state = play("a1", TIC_TAC_TOE, PieRule(), Ban("c3"))
    assert state.why_illegal(move) == state.base.why_illegal(move)
    with pytest.raises(IllegalMove) as own:
        state.base.play(move)
    with pytest.raises(IllegalMove) as amended:
        state.play(move)
    assert type(amended.value) is type(own.value)


def test_a_default_refusal_suggests_the_amended_moves():
    with pytest.raises(NotationError, match=r"legal moves: right, jump$"):
        play("up", Ring(), Ban("left"), Jump())


def test_forbids_is_not_asked_of_chance_or_of_extra_moves():
    assert play("", Dice(), Ban("0 1")).legal_moves() == (0, 1)
    assert play("", Ring(), Jump(), Ban("jump")).legal_moves() == ("left", "right", "jump")


def test_a_player_with_no_move_left_loses():
    assert play("", Ring(), Ban("left right")).outcome == Outcome(1, (0, 0), "no_moves")
    assert play("", Ring(players=3), Ban("left right")).outcome.winners == (1, 2)
    assert play("", Ring(players=1), Ban("left right")).outcome.shares == (0,)
    assert play("1", Dice(), Ban("roll stay")).outcome.payoffs == (3, -3)


def test_an_extra_move_or_an_outcome_hook_comes_before_no_moves():
    assert play("", Ring(), Ban("left right"), Jump()).legal_moves() == ("jump",)
    stuck = Ban("b1 c1 a2 b2 c2 a3 b3 c3")
    assert play("a1", TIC_TAC_TOE, stuck).outcome.reason == "no_moves"
    assert play("a1", TIC_TAC_TOE, stuck, MoveLimit(1)).outcome.reason == "move_limit"


def test_an_extra_move_is_its_notation():
    state = play("", Ring(), Jump())
    moves = state.legal_moves()
    assert (moves[2], moves[-1], moves[0], moves[1:]) == ("jump", "jump", "left", ("right", "jump"))
    assert "jump" in moves
    assert (state.parse_move(" JUMP "), state.format_move("jump")) == ("jump", "jump")
    assert state.play("Jump") == state.after("jump")
    assert state.after("jump").base.at == 2
    with pytest.raises(IndexError):
        moves[3]


def test_a_lazy_list_of_moves_stays_lazy(monkeypatch):
    start = amend(six.Rules(), PieRule(), Misere(), MoveLimit(9)).start()
    monkeypatch.setattr(type(start.base.legal_moves()), "__iter__", None)
    assert start.legal_moves() is start.base.legal_moves()
    moves = start.play("a1").legal_moves()
    assert (len(moves), moves[360], start.format_move(moves[0])) == (361, "swap", "b1")


def test_after_hooks_run_in_order_on_every_kind_of_move():
    double = rule(after=lambda before, move, after: attrs.evolve(after, at=after.at * 2))
    add = rule(after=lambda before, move, after: attrs.evolve(after, at=after.at + 1))
    assert play("right", Ring(99), double, add).base.at == 3
    assert play("right", Ring(99), add, double).base.at == 4
    assert play("jump", Ring(99), double, Jump(), add).base.at == 5
    opener = rule(after=lambda before, move, after: attrs.evolve(after, opener=1))
    assert play("0", Dice(), opener).to_move == 1


def test_remember_sees_every_move_and_the_final_state():
    log = play("1 roll 2 swap", Dice(), Log(), PieRule()).house_rules[0]
    assert log.moves == (1, "roll", 2, "swap")

    @attrs.frozen
    class Last(HouseRule):
        at: int = 0

        def remember(self, before, move, after):
            return Last(after.at)

    add = rule(after=lambda before, move, after: attrs.evolve(after, at=after.at + 1))
    assert play("right", Ring(), Last(), add).house_rules[0] == Last(2)


def test_memory_is_part_of_the_state():
    a, b = (play(moves, Ring(), Log()) for moves in ("left right", "right left"))
    assert a.base == b.base
    assert a != b
    assert pickle.loads(pickle.dumps(a)) == a
    assert a.rules.house_rules == (Log(),)


def test_equal_memories_are_written_alike():
    a, b = (play("", Ring(), Log(frozenset(numbers))) for numbers in ([0, 8], [8, 0]))
    assert (repr(a), str(a)) == (repr(b), str(b))
    assert "Log(moves=frozenset({0, 8}))" in repr(a)


def test_a_rule_can_end_the_game():
    state = play("left", Ring(), MoveLimit(1), Jump())
    assert (state.to_move, state.legal_moves(), state.base.to_move) == (None, (), 1)
    for move in "left", "jump", "nonsense":
        assert state.why_illegal(move).code == "game_over"


def test_a_later_rule_can_undo_an_earlier_rules_ending():
    go_on = rule(outcome=lambda state, outcome: state.outcome)
    assert play("left left", Ring(), MoveLimit(1), go_on).outcome is None


def test_after_can_undo_the_games_own_ending():
    again = rule(after=lambda before, move, after: before.rules.start() if after.outcome else after)
    assert play("right", Ring(goal=1)).outcome.winner == 0
    assert play("right", Ring(goal=1), again).base == Ring(goal=1).start()


def test_forbids_result_sees_extra_moves_and_what_after_hooks_did():
    no_two = rule(
        forbids_result=lambda before, move, after: (
            Violation("two", None, "not there") if after.at == 2 else None
        )
    )
    add = rule(after=lambda before, move, after: attrs.evolve(after, at=after.at + 1))
    assert play("", Ring(), no_two, Jump()).legal_moves() == ("left", "right")
    assert play("", Ring(), no_two, Jump()).why_illegal("jump").code == "two"
    assert play("", Ring(), no_two, Jump(), add).legal_moves() == ("left", "jump")


def test_changed_odds_are_listed_drawn_and_enforced():
    state = play("0 roll", Dice(), LoadedDie())
    assert state.to_move is CHANCE
    assert state.chance_outcomes() == ((0, Fraction(1, 4)), (3, Fraction(3, 4)))
    assert state.legal_moves() == (0, 3)
    assert state.why_illegal("1").code == "impossible"
    rng = random.Random(0)
    draws = Counter(state.sample_chance(rng) for _ in range(400))
    assert draws.keys() == {0, 3}
    assert 260 < draws[3] < 340


def test_chance_has_no_move_once_a_rule_has_ended_the_game():
    state = play("0 roll", Dice(), MoveLimit(1))
    for ask in state.chance_outcomes, lambda: state.sample_chance(random.Random(0)):
        with pytest.raises(BoardRulesError, match="the game is over"):
            ask()


def test_seats_turn_the_mover_and_the_outcome_with_any_number_of_players():
    rotate = rule(seats=lambda seats: (*seats[1:], seats[0]))
    assert play("", Ring(players=3), rotate).to_move == 1
    assert play("", Ring(players=3), rotate, rotate).to_move == 2
    ending = Outcome(None, (5, 6, 7), "team", winners=(0, 1), payoffs=(1, 0, 0))
    state = play("", Ring(players=3), rotate, rule(outcome=lambda state, outcome: ending))
    assert state.outcome == Outcome(None, (7, 5, 6), "team", winners=(1, 2), payoffs=(0, 1, 0))


@attrs.frozen
class ForPoints(HouseRule):
    payoff_range = (-6, 6)
    payoff_sum = 0

    def outcome(self, state, outcome):
        if outcome is None or outcome.winner is None:
            return outcome
        lead = len(state.marks(outcome.winner)) * (-1) ** outcome.winner
        return attrs.evolve(outcome, payoffs=(lead, -lead))


def test_a_rule_can_declare_its_own_scale_of_payoffs():
    rules = amend(TIC_TAC_TOE, ForPoints())
    assert (rules.payoff_range, rules.payoff_sum) == ((-6, 6), 0)
    assert replay(rules.start(), "a1 b1 a2 b2 a3").outcome.payoffs == (3, -3)
    assert replay(rules.start(), "a1 b2 c3 a2 c2 c1 a3 b3 b1").outcome.payoffs == (0, 0)
    assert rules.start().resign(0).outcome.payoffs == (-6, 6)
    assert not hasattr(rules.start(), "evaluate")  # The game's guess is a share of the win.


def test_a_dataclass_or_a_class_with_no_fields_is_a_rule_too():
    @dataclasses.dataclass(frozen=True)
    class Only(HouseRule):
        move: str

        def forbids(self, state, move):
            return None if move == self.move else Violation("other", None, "no")

    class Nothing(HouseRule):
        pass

    assert play("", Ring(), Only("left"), Nothing()).legal_moves() == ("left",)
    assert amend(Ring(), Nothing()) == amend(Ring(), Nothing())
    assert amend(Ring(), Only("left")) != amend(Ring(), Only("right"))


def test_a_field_that_is_named_as_a_hook_is_no_hook():
    @attrs.frozen
    class Named(HouseRule):
        seats: int = 2
        after: int = 5
        view: str = "all"

    assert play("left", Ring(), Named()).view(0).to_move == 1


def test_a_hook_that_the_rule_does_not_use_is_never_asked():
    unused = rule(forbids=lambda state, move: 1 / 0, unused_hooks=lambda rules: ["forbids"])
    assert play("left", Ring(), unused).to_move == 1
