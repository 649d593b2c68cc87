"""The board games keep the laws, and play as OpenSpiel's do, move for move."""

import random

import breakthrough
import connect_four
import gomoku
import hex_game
import nine_mens_morris
import pyspiel
import pytest

from boardrules import replay
from boardrules.testing import check_game

#: OpenSpiel numbers the points of Morris as they are read, from the top left.
POINTS = sorted(nine_mens_morris.BOARD, key=lambda point: (-int(point.name[1]), point.name))


def morris_action(move):
    numbers = [POINTS.index(point) for point in move]
    return numbers[0] if len(move) == 1 else 24 + 24 * numbers[0] + numbers[1]


def breakthrough_actions(rules):
    """Its first player starts in its row 0, as ours does. An action says whether it captures."""

    def action(state, move):
        origin, target = move
        direction = 3 * state.to_move + target.x - origin.x + 1
        return ((origin.y * rules.width + origin.x) * 6 + direction) * 2 + (target in state.rival)

    return action


GAMES = [
    (gomoku.Rules(), "gomoku", lambda _, cell: 15 * cell.y + cell.x),
    (gomoku.Rules(4, 4), "gomoku(size=4,connect=4)", lambda _, cell: 4 * cell.y + cell.x),
    (hex_game.Rules(), "hex", lambda _, cell: 11 * cell.r + cell.q),
    (connect_four.Rules(), "connect_four", lambda _, column: column),
    (connect_four.Rules(4, 4), "connect_four(rows=4,columns=4)", lambda _, column: column),
    (breakthrough.Rules(), "breakthrough", breakthrough_actions(breakthrough.Rules())),
    (
        breakthrough.Rules(2, 6),
        "breakthrough(rows=6,columns=2)",
        breakthrough_actions(breakthrough.Rules(2, 6)),
    ),
    (nine_mens_morris.Rules(), "nine_mens_morris", lambda _, move: morris_action(move)),
]


@pytest.mark.parametrize(("rules", "peer", "action"), GAMES, ids=[name for _, name, _ in GAMES])
def test_random_games_have_the_same_moves_and_results_as_in_openspiel(rules, peer, action):
    game, rng, winners = pyspiel.load_game(peer), random.Random(0), set()
    for _ in range(30):
        ours, theirs = rules.start(), game.new_initial_state()
        while ours.outcome is None:
            assert ours.to_move == theirs.current_player()
            assert (
                sorted(action(ours, move) for move in ours.legal_moves()) == theirs.legal_actions()
            )
            move = rng.choice(ours.legal_moves())
            theirs.apply_action(action(ours, move))
            ours = ours.play(move)
        assert theirs.is_terminal()
        assert theirs.returns() == [2 * share - 1 for share in ours.outcome.shares]
        winners.add(ours.outcome.winner)
    assert winners >= {0, 1}


@pytest.mark.parametrize(
    "rules",
    [
        gomoku.Rules(size=5, line_length=4),
        connect_four.Rules(width=5, height=4),
        breakthrough.Rules(width=3, height=6),
        nine_mens_morris.Rules(turn_limit=40),
    ],
    ids=lambda rules: type(rules).__module__,
)
def test_a_game_keeps_the_laws(rules):
    check_game(rules, max_states=200, strict=True)


def test_gomoku_names_the_rule_that_a_move_breaks():
    state = replay(gomoku.Rules().start(), "h8")
    assert (state.why_illegal("H8").rule, state.why_illegal("h8").details) == (
        "gomoku.1",
        {"cell": "h8"},
    )
    assert state.why_illegal("z99").code == "notation"
