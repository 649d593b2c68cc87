from collections import Counter
from fractions import Fraction
from functools import cache

from boardrules import perft, replay
from boardrules.games import six
from tests.games.vectors import cases, ending, names


@cases(__file__, "perft")
def test_move_sequences_are_counted_as_expected(case):
    state = replay(six.Rules(**case["rules"]).start(), case["after"])
    assert [perft(state, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


@cases(__file__, "games")
def test_a_game_leads_to_the_expected_position(case):
    state = replay(six.Rules(**case["rules"]).start(), case["moves"])
    assert {
        "to_move": state.to_move,
        "outcome": ending(state),
        "marks": [names(state, state.marks(player)) for player in (0, 1)],
        "coloured": [names(state, state.coloured(player)) for player in (0, 1)],
    } == case["expect"]


def test_tic_tac_toe_has_its_known_games_positions_and_odds():
    @cache
    def explore(state):
        if state.outcome:
            return 1, Counter({state.outcome.winner: Fraction(1)})
        games, odds, moves = 0, Counter(), state.legal_moves()
        for move in moves:
            more_games, more_odds = explore(state.after(move))
            games += more_games
            odds.update({winner: share / len(moves) for winner, share in more_odds.items()})
        return games, odds

    games, odds = explore(six.Rules.tic_tac_toe().start())
    assert (games, explore.cache_info().currsize) == (255_168, 5_478)
    assert (odds[0], odds[None]) == (Fraction(737, 1260), Fraction(8, 63))
