"""Go keeps the laws and superko, and is the game that OpenSpiel has."""

import random

import go
import pytest

from boardrules import replay
from boardrules.testing import check_game, shortest_game

KO = "b1 c1 a2 d2 b3 c3 c2 b2"  # White has just taken c2.


def test_it_keeps_the_laws():
    check_game(go.Rules(), max_states=100, strict=True)
    check_game(go.Rules(size=2), max_states=200, strict=True, skip=["hash_seed"])


def test_a_ko_is_taken_back_only_after_a_move_elsewhere():
    state = replay(go.Rules().start(), KO)
    assert state.why_illegal("c2").code == "repetition"
    assert replay(state, "g7 g3").why_illegal("c2") is None
    assert replay(go.WithoutKo().start(), KO).why_illegal("c2") is None


def test_superko_forbids_a_longer_cycle_too():
    def forbids_a_capture_of_several(state):
        taken = (
            state.base.after(move)
            for move in state.base.legal_moves()
            if move not in state.legal_moves()
        )
        rival = 1 - state.base.player
        return any(len(state.base.stones[rival] - after.stones[rival]) > 1 for after in taken)

    assert shortest_game(go.Rules(size=2), forbids_a_capture_of_several)


def test_suicide_is_refused_unless_it_captures():
    start = go.Rules().start()
    assert replay(start, "a2 pass b1").why_illegal("a1").code == "suicide"
    assert len(replay(start, "a2 b2 b1 c1 pass a1").base.stones[0]) == 1


def test_level_scores_go_to_white_by_the_half_point_or_else_are_a_draw():
    def result(**options):
        outcome = replay(go.Rules(size=3, **options).start(), "b2 pass pass").outcome
        return outcome.winner, outcome.scores, outcome.reason

    assert result(komi=9) == (1, (9, 10), "half_point")
    assert result(komi=9, half_point=False) == (None, (9, 9), "passes")
    assert result(komi=8) == result(komi=8, half_point=False) == (0, (9, 8), "passes")


def test_random_games_go_as_in_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("go", {"board_size": 9, "komi": 7.5, "max_game_length": 999})
    rng, winners = random.Random(0), set()
    for _ in range(6):
        ours, theirs = go.Rules().start(), game.new_initial_state()
        while not ours.outcome:
            moves = {81 if m == "pass" else 9 * m.y + m.x: m for m in ours.legal_moves()}
            assert set(moves) <= set(theirs.legal_actions())
            # OpenSpiel allows a longer cycle than a simple ko, and then ends the game.
            for action in set(theirs.legal_actions()) - set(moves):
                assert theirs.child(action).is_terminal()
            action = rng.choice(list(moves))
            ours = ours.after(moves[action])
            theirs.apply_action(action)
        assert theirs.is_terminal()
        assert theirs.returns()[ours.outcome.winner] == 1
        winners.add(ours.outcome.winner)
    assert winners == {0, 1}
