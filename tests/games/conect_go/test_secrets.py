"""Rule 8: only `rules` and chance's moves give a written plan away, and a view hides those."""

import pickle
import random

import attrs
import pytest

from boardrules import CHANCE, FieldError, replay
from boardrules.games.conect_go import Attack, Conditions, Plan, PlanEntry, Rules
from tests.games.conect_go import samples

PUBLIC = PlanEntry("a3", contestable=True)
ONE = Rules(
    size=4,
    plan=Plan([attrs.evolve(PUBLIC, card="Odin", shown=True), PlanEntry("d4", diagonal=False)]),
)
OTHER = Rules(size=4, plan=Plan([PUBLIC, PlanEntry("c4", card="Thor", stake="turn")]))
BARE = Rules(size=4, plan=Plan([PUBLIC]))
SECRET_CELLS = ("a3", "c4", "d4")


def side_by_side(seed):
    """Yield the states of one game under the three plans, which keeps clear of their secrets."""
    rng, states = random.Random(seed), [rules.start() for rules in (ONE, OTHER, BARE)]
    cells = states[0].grid.cell_set(SECRET_CELLS)
    while states[0].outcome is None:
        yield states
        allowed = [
            move
            for move in states[0].legal_moves()
            if states[1].why_illegal(move) is None and cells.isdisjoint(states[0].move_cells(move))
        ]
        if not allowed:
            return
        move = rng.choice(allowed)
        states = [state.after(move) for state in states]


def all_that_shows(state):
    attacks = [move for move in state.legal_moves() if isinstance(move, Attack)]
    return (
        repr(state),
        str(state),
        state.picture(),
        state.stock(),
        state.evaluate(),
        [state.conditions(cell) for cell in SECRET_CELLS],
        [state.card(cell) for cell in SECRET_CELLS],
        [state.attack_odds(move) for move in attacks[:1]],
        None if state.to_move is CHANCE else state.ordered_moves(),
        [state.why_illegal(f"{source}-d4") for source in ("c3", "d3", "south1")],
    )


@pytest.mark.parametrize("seed", range(3))
def test_plans_that_differ_only_in_secrets_give_equal_views(seed):
    for one, other, bare in side_by_side(seed):
        views = [one.view(0), other.view(1), one.view(0).view(1)]
        assert views == [bare] * 3
        assert {hash(view) for view in views} == {hash(bare)}
        assert views[0].rules == BARE
        if bare.to_move is CHANCE:
            assert views[0].chance_outcomes() == bare.chance_outcomes()
            assert views[0].why_illegal("draw:Odin") == bare.why_illegal("draw:Odin")


def test_the_true_states_show_the_same():
    for one, other, bare in list(side_by_side(1))[::5]:
        assert one != other
        assert all_that_shows(one) == all_that_shows(other) == all_that_shows(bare)


def test_a_pickled_view_holds_no_trace_of_the_secrets():
    one, other = (pickle.dumps(rules.start().view(0)) for rules in (ONE, OTHER))
    assert one == other


def test_the_two_flags_are_public_from_the_start():
    assert ONE.start().view(0).conditions("a3") == Conditions(contestable=True)


def test_an_attack_reveals_the_entry_and_only_turning_up_reveals_the_card():
    entry = PlanEntry("a1", card="Odin", diagonal=False, encounter="combat", stake="none")
    start = Rules(size=3, base_cards=1, plan=Plan([entry])).start()
    state = replay(start, "draw:Thor draw:Loki south2-a1")
    assert state.view(1).conditions("a1").encounter == "combat"
    assert state.view(1).play("shown:yes") == state.play("shown:yes").view(1)
    state = replay(state, "shown:yes pass")
    assert state.card("a1") is None
    assert state.view(1).why_illegal("west2-a1").code == "no_diagonal"


def test_a_view_is_played_on_with_chance_deciding_what_was_secret():
    entry = PlanEntry(
        "b1", card="Odin", diagonal=True, shown=True, encounter="combat", stake="none"
    )
    state = replay(Rules(size=3, base_cards=1, plan=Plan([entry])).start(), "draw:Thor draw:Loki")
    rolls = "diagonal:yes shown:yes encounter:combat stake:none draw:Odin"
    assert replay(state.view(0), f"south2-b1 {rolls}") == state.play("south2-b1").view(0)


def test_a_state_with_no_secrets_is_its_own_view():
    state = BARE.start()
    assert state.view(0) is state
    with pytest.raises(FieldError, match="player"):
        state.view(2)


def test_the_examples_for_a_typo_do_not_skip_a_planned_card():
    first = Rules().deck.cards[0].name
    secret = Rules(plan=Plan([PlanEntry("e5", card=first)])).start()
    typo, bare = secret.why_illegal("draw"), Rules().start().why_illegal("draw")
    assert (typo, typo.details) == (bare, bare.details)
    assert f"draw:{first}" in typo.message


def test_a_true_state_refuses_as_its_view_does_but_for_a_draw_of_a_planned_card():
    tries = ["?", None, "a1-b2", "south1-a1", "a1>north1", "swap:a1", "shown:yes", "amount:9", "7"]
    for state in samples.states():
        for move in tries:
            true, seen = state.why_illegal(move), state.view(0).why_illegal(move)
            assert (true, true and true.details) == (seen, seen and seen.details)
