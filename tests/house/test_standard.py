"""The ready-made rules."""

import gc
import pickle
import tracemalloc
from collections import Counter
from fractions import Fraction

import attrs
import numpy as np
import pytest

from boardrules import CHANCE, IllegalMove, Outcome, replay
from boardrules.bots import solve
from boardrules.games import conect_go, six
from boardrules.house import MEMORY, Misere, MoveLimit, PieRule, Repetition, amend, starting_from
from tests.house.toys import Ban, Dice, Jump, Ring, Together, rule
from tests.support import random_game, run_python

TIC_TAC_TOE = six.Rules.tic_tac_toe()


def play(moves, game, *house_rules):
    return replay(amend(game, *house_rules).start(), moves)


class TestPieRule:
    def test_the_swap_is_offered_once_after_the_whole_first_turn(self):
        state, offered = play("", six.Rules(opening_marks=3), PieRule()), []
        for move in "a1", "b1", "c1", "d1", "e1", "f1", "a3", "b3":
            offered.append("swap" in state.legal_moves())
            state = state.play(move)
        assert offered == [False, False, False, True, False, False, False, False]
        assert state.why_illegal("swap").code == "not_offered"

    def test_the_opener_moves_again_and_the_swapper_owns_the_first_mark(self):
        state = play("a1 swap", TIC_TAC_TOE, PieRule())
        assert (state.to_move, state.base) == (0, TIC_TAC_TOE.start().play("a1"))
        assert "swap" not in state.legal_moves()
        assert replay(state, "b1 a2 b2 a3").outcome == Outcome(1, (0, 6), "line")

    def test_chance_may_choose_the_opener_and_play_in_the_first_turn(self):
        assert "swap" not in play("1", Dice(), PieRule()).legal_moves()
        assert "swap" not in play("1 roll", Dice(), PieRule()).legal_moves()
        state = play("1 roll 3", Dice(), PieRule())
        assert (state.to_move, state.legal_moves()) == (0, ("roll", "stay", "swap"))
        assert state.play("swap").to_move == 1
        assert replay(state, "swap stay").outcome == Outcome(0, (3, 1), "higher", payoffs=(2, -2))

    def test_a_choice_within_the_openers_turn_is_not_the_second_turn(self):
        rules, interrupted = amend(conect_go.Rules(size=3), PieRule()), 0
        for seed in range(150):
            for state in random_game(rules, seed):
                if state.to_move not in (None, CHANCE):
                    second_turn = state.base.whose_turn == 1 == state.to_move
                    assert ("swap" in state.legal_moves()) == second_turn
                    interrupted += state.to_move == 1 and not second_turn
                    if second_turn:
                        break
        assert interrupted

    def test_it_hands_a_won_game_to_the_second_player(self):
        game = six.Rules(width=2, height=2, marks_per_turn=1, line_length=2)
        assert solve(game.start()).values == (1, 0)
        assert solve(amend(game, PieRule()).start()).values == (0, 1)


class TestMoveLimit:
    def test_it_counts_extra_moves_and_not_chances(self):
        assert play("0 roll 2", Dice(), MoveLimit(2), PieRule()).outcome is None
        outcome = play("0 roll 2 swap", Dice(), MoveLimit(2), PieRule()).outcome
        assert outcome == Outcome(None, (0, 0), "move_limit", truncated=True, payoffs=(0, 0))

    def test_a_win_on_the_last_move_is_a_win(self):
        assert play("a1 b1 a2 b2 a3", TIC_TAC_TOE, MoveLimit(5)).outcome.winner == 0

    def test_it_keeps_a_plain_number(self):
        assert repr(MoveLimit(np.int64(5))) == "MoveLimit(moves=5)"


class TestMisere:
    def test_the_winner_loses_and_a_draw_stays(self):
        assert play("right", Ring(goal=1), Misere()).outcome == Outcome(1, (0, 0), "goal")
        drawn = "a1 b2 c3 a2 c2 c1 a3 b3 b1"
        assert play(drawn, TIC_TAC_TOE, Misere()).outcome == play(drawn, TIC_TAC_TOE).outcome

    def test_twice_is_the_plain_game(self):
        assert play("right", Ring(goal=1), Misere(), Misere()).outcome.winner == 0

    def test_payoffs_are_exchanged(self):
        state = play("0 roll 3", Dice(), Misere())
        assert state.evaluate() == (-1.5, 1.5)
        assert state.play("stay").outcome == Outcome(1, (3, 1), "higher", payoffs=(-2, 2))

    def test_partners_who_would_win_lose(self):
        lost, won = (play(move, Together(), Misere()).outcome for move in ("win", "lose"))
        assert (lost.winners, lost.tied, lost.payoffs) == ((), (), (0, 0))
        assert (won.winners, won.payoffs) == ((0, 1), (1, 1))

    def test_whoever_resigns_or_has_no_move_still_loses(self):
        assert play("a1", TIC_TAC_TOE, Misere()).resign(0).outcome.winner == 1
        assert play("a1 swap", TIC_TAC_TOE, PieRule(), Misere()).resign().outcome.winner == 1
        assert play("", Ring(), Ban("left right"), Misere()).outcome.winner == 1

    def test_an_agreed_end_is_counted_and_then_reversed(self):
        game = random_game(amend(conect_go.Rules(size=4), Misere()), 0)
        state = next(state for state in game if len(set(state.base.scores())) == 2)
        assert state.agree_to_end().outcome.winner == 1 - state.base.agree_to_end().outcome.winner

    def test_misere_tic_tac_toe_is_drawn_only_from_the_centre(self):
        solution = solve(play("", TIC_TAC_TOE, Misere()))
        assert solution.values == (Fraction(1, 2),) * 2
        assert [TIC_TAC_TOE.start().format_move(move) for move in solution.best_moves] == ["b2"]


class TestRepetition:
    def test_the_start_counts_as_the_first_time(self):
        assert play("left right left", Ring(), Repetition()).outcome is None
        outcome = play("left right left right", Ring(), Repetition()).outcome
        assert outcome == Outcome(None, (0, 0), "repetition")

    @pytest.mark.parametrize("times", [2, 3, 5])
    @pytest.mark.parametrize("players", [1, 2])
    @pytest.mark.parametrize("size", [1, 2, 40])
    def test_it_agrees_with_a_plain_count(self, times, players, size):
        game = Ring(size, players=players)
        for seed in range(3):
            stood = Counter()
            for state in random_game(amend(game, Jump(), Repetition(times)), seed):
                stood[state.base] += 1
                assert (state.outcome is not None) == (stood[state.base] == times)
            stood.clear()
            for state in random_game(amend(game, Repetition(times, forbid=True), Jump()), seed):
                stood[state.base] += 1
                onward = {move: state.base.after(move) for move in ("left", "right")}
                onward |= Jump().extra_moves(state.base)
                expected = tuple(move for move in onward if stood[onward[move]] + 1 < times)
                assert state.legal_moves() == expected

    def test_a_forbidden_repetition_says_so(self):
        with pytest.raises(IllegalMove, match="a position that has stood before"):
            play("left right", Ring(), Repetition(2, forbid=True))

    @pytest.mark.parametrize("forbid", [False, True])
    def test_a_swap_repeats_nothing(self, forbid):
        state = play("a1 swap b2", TIC_TAC_TOE, Repetition(2, forbid=forbid), PieRule())
        assert state.outcome is None

    def test_a_pass_stays_legal_in_conect_go(self):
        rules = amend(conect_go.Rules(size=3), Repetition(2, forbid=True))
        state = next(state for state in random_game(rules, 0) if state.to_move == 0)
        assert replay(state, "pass pass").outcome.reason == "passes"

    def test_the_order_of_the_positions_is_not_remembered(self):
        a, b = (
            play(moves, Ring(), Repetition(9))
            for moves in ("left right right left", "right left left right")
        )
        assert (a, hash(a)) == (b, hash(b))

    def test_a_kept_game_takes_memory_in_step_with_its_length(self):
        def bytes_a_move(moves):
            states = [play("", Ring(10**6), Repetition())]
            gc.collect()  # Objects that Python reuses would not be traced.
            tracemalloc.start()
            for _ in range(moves):
                states.append(states[-1].after("right"))
            used, _ = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            return used / moves

        assert bytes_a_move(3000) < 1.2 * bytes_a_move(300) < 2400

    def test_memory_survives_a_process_that_hashes_differently(self):
        rules = amend(conect_go.Rules(size=3), Repetition())
        *_, state, _ = random_game(rules, 1)
        code = (
            "import pickle, sys; from tests.support import random_game;"
            "state = pickle.load(sys.stdin.buffer); *_, same, _ = random_game(state.rules, 1);"
            "print(state == same, hash(state) == hash(same), repr(state))"
        )
        printed = run_python("-c", code, hash_seed="5", stdin=pickle.dumps(state))
        assert printed.strip() == f"True True {state!r}"


@pytest.mark.parametrize(
    ("house_rule", "reason"), [(MoveLimit(4), "move_limit"), (Repetition(), "repetition")], ids=repr
)
def test_a_game_that_is_cut_off_has_the_scores_so_far(house_rule, reason):
    def extra_moves(state):
        return {"wait": state.edit(to_move=1 - state.to_move)}

    game = starting_from(six.Rules().set_up(marks=["b1 a2 c2 b3", ""], coloured=["b2", ""]))
    start = amend(game, rule(extra_moves=extra_moves), house_rule).start()
    outcome = replay(start, "wait wait wait wait").outcome
    assert (outcome.reason, outcome.scores) == (reason, (1, 0))


def test_a_komi_after_a_move_limit_judges_the_real_scores():
    def outcome(state, outcome):
        return outcome and Outcome(int(outcome.scores[0] <= outcome.scores[1]), outcome.scores, "k")

    rules = amend(conect_go.Rules(size=5), MoveLimit(12), rule(outcome=outcome))
    ends = [list(random_game(rules, seed))[-1] for seed in range(12)]
    assert [end.outcome.scores for end in ends] == [tuple(end.base.scores()) for end in ends]
    assert {end.outcome.winner for end in ends} == {0, 1}


def test_memory_is_marked_and_asdict_rebuilds_each_value():
    state = play("left swap right", Ring(), PieRule(), MoveLimit(9), Repetition(), Misere())
    for value in *state.house_rules, state.rules, starting_from(state):
        assert type(value)(**attrs.asdict(value, recurse=False)) == value
    fields = (field for each in state.house_rules for field in attrs.fields(type(each)))
    options = [field.name for field in fields if field.metadata != MEMORY]
    assert options == ["moves", "times", "forbid"]
