"""Our games keep the protocol's laws over their variants, and each keeps invariants of its own.

`HYPOTHESIS_PROFILE=long` checks many more variants, more deeply, from a fresh seed.
"""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis.strategies import SearchStrategy

from boardrules import CHANCE
from boardrules.games import conect_go, six, tortuga
from boardrules.testing import check_game, states, variants

THOROUGH = not settings.default.derandomize


def check(rules, **options):
    seed = random.SystemRandom().randrange(10**6) if THOROUGH else 0
    states, count = (60_000, 200) if THOROUGH else (700, 14)
    if isinstance(rules, SearchStrategy) and not THOROUGH:
        options["skip"] = ["hash_seed"]  # It starts interpreters, so only default rules take it.
    coverage = check_game(
        rules, strict=True, max_states=states, max_variants=count, seed=seed, **options
    )
    print(f"seed {seed}: {coverage}")
    assert coverage.games > 0


def a_cell_is_in_one_condition(state):
    parts = [part(player) for part in (state.marks, state.coloured) for player in (0, 1)]
    assert sum(map(len, parts)) == len(parts[0] | parts[1] | parts[2] | parts[3])
    if not state.outcome:
        assert len(state.legal_moves()) == len(state.grid) - sum(map(len, parts))


def enough_cells_win_at_once(state):
    for player in (0, 1):
        if len(state.coloured(player)) >= state.rules.cells_to_win:
            assert (state.outcome.winner, state.outcome.reason) == (player, "cells")


def six_is_scored_by_rule_12(state):
    if state.outcome:
        scores = [len(state.coloured(player)) for player in (0, 1)]
        if state.outcome.winner is not None:
            scores[state.outcome.winner] = state.rules.win_points
        assert state.outcome.scores == tuple(scores)


def only_the_mover_gains(before, move, after):
    mover, rival = before.to_move, 1 - before.to_move
    assert move in after.marks(mover) | after.coloured(mover)
    assert after.coloured(mover) >= before.coloured(mover)
    assert after.coloured(rival) == before.coloured(rival)
    assert after.marks(rival) == before.marks(rival) - after.coloured(mover)
    assert after.outcome is None or after.outcome.winner != rival


def a_line_colours_nothing(before, move, after):
    if before.rules.fill == "none" or (after.outcome and after.outcome.reason == "line"):
        assert after.coloured(before.to_move) == before.coloured(before.to_move)


@pytest.mark.parametrize("rules", [variants(six.Rules), six.Rules()], ids=["variants", "default"])
def test_six(rules):
    check(
        rules,
        invariants=[a_cell_is_in_one_condition, enough_cells_win_at_once, six_is_scored_by_rule_12],
        step_invariants=[only_the_mover_gains, a_line_colours_nothing],
        max_moves=19 * 19,
    )


def every_game_of_a_match_is_played(state):
    assert (state.outcome is not None) == (state.played == state.rules.games)
    assert sum(state.wins) <= state.played


def a_match_goes_by_games_and_then_points(state):
    if state.outcome:
        first, second = zip(state.wins, state.points, strict=True)
        assert state.outcome.winner == (None if first == second else int(second > first))


def test_a_match_of_six():
    invariants = [every_game_of_a_match_is_played, a_match_goes_by_games_and_then_points]
    check(variants(six.Match), invariants=invariants)


def all_turtles(state):
    return state.turtles(0) | state.turtles(1) | state.overturned()


def no_turtle_is_made_or_lost(state):
    count = len(state.turtles(0)) + len(state.turtles(1)) + len(state.overturned())
    assert count == len(all_turtles(state)) == len(all_turtles(state.rules.start()))


def the_winner_at_home_is_there(state):
    if state.outcome and state.outcome.reason == "home":
        assert state.home(1 - state.outcome.winner) in state.turtles(state.outcome.winner)


def one_turtle_goes_forward(before, move, after):
    mover = before.to_move
    assert after.to_move in (1 - mover, None)
    if isinstance(move, tortuga.Pass):
        assert (before.rules.blocked, len(before.legal_moves())) == ("passes", 1)
        return
    assert all_turtles(before) ^ all_turtles(after) == {move.origin, move.target}
    assert move.target in after.turtles(mover)
    assert before.turtles(mover) - after.turtles(mover) == {move.origin}
    southward = before.grid.centre(move.target)[1] > before.grid.centre(move.origin)[1]
    assert southward == (mover == 1)


@pytest.mark.parametrize(
    "rules", [variants(tortuga.Rules), tortuga.Rules()], ids=["variants", "default"]
)
def test_tortuga(rules):
    check(
        rules,
        invariants=[no_turtle_is_made_or_lost, the_winner_at_home_is_there],
        step_invariants=[one_turtle_goes_forward],
    )


def a_field_cell_has_one_status(state):
    owned = [state.owned(player) & state.field for player in range(state.rules.players)]
    cells = Counter(cell for part in (state.empty(), state.dead(), *owned) for cell in part)
    assert cells == Counter(state.field)


def enclosure_only_moves_cells_between_players(state):
    players = range(state.rules.players)
    assert sum(state.scores()) == sum(len(state.owned(player) & state.field) for player in players)


def the_most_cells_win(state):
    if state.outcome:
        scores = state.scores()
        assert state.outcome.scores == scores
        assert [bool(share) for share in state.outcome.shares] == [s == max(scores) for s in scores]


def turns_are_counted_one_by_one(before, move, after):
    assert after.turns_played - before.turns_played in (0, 1)
    assert after.turns_played <= (before.rules.turn_limit or after.turns_played)


def no_cell_becomes_empty_again(before, move, after):
    assert after.empty() <= before.empty()


@pytest.mark.parametrize(
    "rules", [variants(conect_go.Rules), conect_go.Rules()], ids=["variants", "default"]
)
def test_conect_go(rules):
    check(
        rules,
        invariants=[
            a_field_cell_has_one_status,
            enclosure_only_moves_cells_between_players,
            the_most_cells_win,
        ],
        step_invariants=[turns_are_counted_one_by_one, no_cell_becomes_empty_again],
    )


@given(states(variants(conect_go.Rules), max_moves=300))
def test_no_card_of_conect_go_is_made_or_lost(state):
    held = [state.card(cell) for cell in state.grid] + [state.drawn_card, *state.stock()]
    assert Counter(filter(None, held)) == Counter(state.rules.start().stock())


def only_dice_move(state):
    return state.to_move in (CHANCE, None)


def only_the_other_fighter_is_wounded(before, move, after):
    striker, other = before.striker, 1 - before.striker
    assert after.resistances[striker] == before.resistances[striker]
    assert 0 <= after.resistances[other] <= before.resistances[other]


def test_a_combat():
    steps = [only_the_other_fighter_is_wounded]
    drawn = variants(conect_go.Combat)
    check(drawn, invariants=[only_dice_move], step_invariants=steps)


def a_challenge_goes_by_rule_18(before, move, after):
    rules = before.rules
    assert (after.outcome.winner == 0) == (
        rules.own + move.total > rules.occupant + rules.difficulty
    )


def test_a_challenge():
    steps = [a_challenge_goes_by_rule_18]
    check(variants(conect_go.Challenge), invariants=[only_dice_move], step_invariants=steps)
