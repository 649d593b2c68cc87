from boardrules import perft, replay
from boardrules.games import tortuga
from tests.games.vectors import cases, ending, names


@cases(__file__, "perft")
def test_move_sequences_are_counted_as_expected(case):
    state = replay(tortuga.Rules(**case["rules"]).start(), case["after"])
    assert [perft(state, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


@cases(__file__, "games")
def test_a_game_leads_to_the_expected_position(case):
    state = replay(tortuga.Rules(**case["rules"]).start(), case["moves"])
    assert {
        "to_move": state.to_move,
        "outcome": ending(state),
        "turtles": [names(state, state.turtles(player)) for player in (0, 1)],
        "overturned": names(state, state.overturned()),
        "legal": sorted(map(state.format_move, state.legal_moves())),
    } == case["expect"]
