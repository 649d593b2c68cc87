import pickle
from fractions import Fraction

import pytest

from boardrules import CHANCE, BoardRulesError, FieldError, replay
from boardrules.bots import GameTooLarge, Solution, Unsolvable, solve
from boardrules.games import conect_go, six
from tests.bots.games import Maze, Pig, expectimax
from tests.toys import Nim, graph

HALF = Fraction(1, 2)
TIC_TAC_TOE = six.Rules.tic_tac_toe().start()


@pytest.mark.parametrize(
    ("moves", "values", "best"),
    [
        ("", (HALF, HALF), "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
        ("b2", (HALF, HALF), "a1 c1 a3 c3"),
        ("a1 b1", (1, 0), "a2 b2 a3"),
        ("a1 b1 a2 b2 a3", (1, 0), ""),
    ],
)
def test_tic_tac_toe_has_its_known_values_and_moves(moves, values, best):
    state = replay(TIC_TAC_TOE, moves)
    assert solve(state) == Solution(values, tuple(map(state.parse_move, best.split())))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_values_and_best_moves_are_those_of_plain_expectimax(players):
    for seed in range(25):
        state = Maze(seed, players).start()
        values = {move: expectimax(state.after(move), 99) for move in state.legal_moves()}
        most = max(value[state.to_move] for value in values.values())
        solution = solve(state)
        assert solution.values == expectimax(state, 99)
        assert all(type(value) is Fraction for value in solution.values)
        assert solution.best_moves == tuple(m for m in values if values[m][state.to_move] == most)


def test_a_player_who_cannot_win_favours_no_rival():
    assert solve(graph(3, start=(2, "win0 win1")).start()).values == (HALF, HALF, 0)


def test_a_game_of_twenty_thousand_moves_does_not_overflow_the_stack():
    assert solve(Nim(20_000).start()) == Solution((1, 0), (2,))


def test_a_game_too_large_says_so_and_names_its_budget():
    with pytest.raises(GameTooLarge, match="too large to solve within a budget of 20,000") as error:
        solve(six.Rules().start(), budget=20_000)
    assert isinstance(error.value, BoardRulesError)
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


def test_the_budget_counts_moves_tried():
    assert solve(Nim(10, most=1).start(), budget=10).values == (0, 1)
    with pytest.raises(GameTooLarge):
        solve(Nim(10, most=1).start(), budget=9)


def test_the_budget_covers_the_arithmetic_of_cycles():
    ring = {f"n{i}": (CHANCE, {f"n{(i + 1) % 50}": HALF, f"win{i % 2}": HALF}) for i in range(50)}
    assert solve(graph(**ring).start()).values[0] == Fraction(2, 3)
    with pytest.raises(GameTooLarge):
        solve(graph(**ring).start(), budget=120)


@pytest.mark.parametrize("budget", [0, -1, 1.5, True, None, "9"])
def test_a_budget_is_a_whole_number_above_zero(budget):
    with pytest.raises(FieldError, match="budget"):
        solve(TIC_TAC_TOE, budget=budget)


def test_rules_are_not_taken_for_a_state():
    with pytest.raises(FieldError, match=r"rules\.start\(\)"):
        solve(six.Rules())


def test_a_throw_that_is_made_again_is_exact():
    game = graph(start=(CHANCE, {"start": "1/2", "win0": "1/3", "win1": "1/6"}))
    assert solve(game.start()) == Solution((Fraction(2, 3), Fraction(1, 3)), ())


def test_three_players_may_throw_round_the_table_until_one_hits():
    turns = {f"p{i}": (CHANCE, {f"win{i}": HALF, f"p{(i + 1) % 3}": HALF}) for i in range(3)}
    assert solve(graph(3, **turns).start()).values == tuple(Fraction(n, 7) for n in (4, 2, 1))


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [((3, 6, 2), (4, 7, 2)), ((1, 9, 1), (1, 9, 1)), ((5, 8, 3), (4, 9, 2))],
)
def test_a_combat_is_worth_its_odds(attacker, defender):
    fighters = conect_go.Fighter(*attacker), conect_go.Fighter(*defender)
    odds = conect_go.combat_odds(*fighters)
    assert 0 < odds < 1
    assert solve(conect_go.Combat(*fighters).start()).values == (odds, 1 - odds)


def test_choices_within_cycles_meet_the_equations_of_best_play_exactly():
    """Play must end, so these equations have only one solution."""
    states, values, chosen = [Pig(8).start()], {}, set()
    for state in states:
        if state not in values:
            solution = solve(state)
            values[state] = solution.values[0]
            chosen.add(solution.best_moves)
            states += map(state.after, state.legal_moves())
    assert {("hold",), ("throw",)} <= chosen
    for state, value in values.items():
        later = [values[state.after(move)] for move in state.legal_moves()]
        if later:
            rule = {CHANCE: lambda shares: sum(shares) / 2, 0: max, 1: min}[state.to_move]
            assert value == rule(later)


def test_a_position_that_players_can_repeat_for_ever_is_refused_with_the_moves():
    game = graph(start=(0, "left"), left=(1, "win0 right"), right=(0, "win1 left"))
    with pytest.raises(Unsolvable, match="for ever, by repeating right left"):
        solve(game.start())


def test_chance_that_never_lets_go_is_refused():
    game = graph(start=(CHANCE, {"start": HALF, "other": HALF}), other=(CHANCE, {"start": 1}))
    with pytest.raises(Unsolvable, match="for ever"):
        solve(game.start())


def test_a_cycle_that_a_win_makes_idle_is_no_obstacle():
    game = graph(start=(0, "back"), back=(1, "start win1"))
    assert solve(game.start()).values == (0, 1)


def test_choices_within_a_cycle_are_refused_among_three():
    with pytest.raises(Unsolvable, match="three or more"):
        solve(Pig(6, players=3).start())
