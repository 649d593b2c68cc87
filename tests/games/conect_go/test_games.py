"""Whole games: they end, they keep their invariants, and the evaluation plays them well."""

import pickle
import random
import statistics
from collections import Counter

import attrs
import pytest

from boardrules import CHANCE, replay
from boardrules.bots import Search
from boardrules.games.conect_go import Rules
from tests.games.conect_go.diagrams import position
from tests.support import random_game


def last(rules, seed):
    *_, state = random_game(rules, seed)
    return state


def drawn_variants(count):
    rng = random.Random(0)
    return [Rules.draw_variant(lambda field, options: rng.choice(options)) for _ in range(count)]


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_end_before_the_limit(players, quick):
    for seed in range(2):
        assert not last(Rules(players=players, quick_encounters=quick), seed).outcome.truncated


def test_random_games_look_like_a_sound_game():
    ends = [last(Rules(), seed) for seed in range(80)]
    reasons = Counter(state.outcome.reason for state in ends)
    assert 170 < statistics.mean(state.turns_played for state in ends) < 270
    assert 38 < statistics.mean(sum(state.scores()) for state in ends) < 58
    assert set(reasons) == {"surrounded", "passes"}
    assert 48 <= reasons["surrounded"] <= 72


def test_variants_reach_every_option():
    variants = drawn_variants(60)
    for field in attrs.fields(Rules):
        assert len({getattr(rules, field.name) for rules in variants}) > 1, field.name


def test_no_card_is_lost_and_each_cell_has_one_status_in_any_variant():
    for seed, rules in enumerate(drawn_variants(30)):
        every_card = Counter(rules.start().stock())
        for state in list(random_game(rules, seed))[::7]:
            seen = [*map(state.card, state.grid), state.drawn_card, *state.stock()]
            assert Counter(filter(None, seen)) == every_card
            parts = [state.empty(), state.dead(), *map(state.owned, range(rules.players))]
            assert sorted(cell for part in parts for cell in part & state.field) == sorted(
                state.field
            )
            assert all(
                bool(state.card(cell)) == (state.owner(cell) is not None) for cell in ~state.field
            )
            assert sum(state.evaluate()) == pytest.approx(1)
            if isinstance(state.to_move, int):
                assert Counter(state.ordered_moves()) == Counter(state.legal_moves())


def test_a_state_pickled_in_any_phase_goes_on_the_same():
    states = {
        (state.phase, rules.quick_encounters, state.picked_cell is None): state
        for seed, rules in enumerate(drawn_variants(60))
        for state in random_game(rules, seed)
    }
    assert len({phase for phase, _, _ in states}) == 14
    for state in states.values():
        twin = pickle.loads(pickle.dumps(state))
        assert (twin, hash(twin), twin.legal_moves()) == (state, hash(state), state.legal_moves())
        assert all(twin.after(move) == state.after(move) for move in state.legal_moves()[:3])


def test_two_orders_of_attack_give_one_state():
    def played(*targets):
        state = position()
        for target in targets:
            state = state.play(f"south2-{target}").play("draw:Man").play("won").play("pass")
        return state

    assert len({played("a1", "c1"), played("c1", "a1")}) == 1


def greedy(state, rng):
    moves = rng.sample(state.legal_moves(), len(state.legal_moves()))
    return max(moves, key=lambda move: state.after(move).evaluate()[state.to_move])


def first_in_order(state, rng):
    return state.ordered_moves()[0]


def at_random(state, rng):
    return rng.choice(state.legal_moves())


def duel(rules, bots, seed):
    rng, state = random.Random(seed), rules.start()
    while (mover := state.to_move) is not None:
        state = state.after(
            state.sample_chance(rng) if mover is CHANCE else bots[mover](state, rng)
        )
    return state.outcome


@pytest.mark.parametrize("bot", [greedy, first_in_order])
def test_the_guesses_beat_random_play_from_either_seat(bot):
    wins = [duel(Rules(), (bot, at_random), seed).winner == 0 for seed in range(6)]
    wins += [duel(Rules(), (at_random, bot), seed).winner == 1 for seed in range(6)]
    assert sum(wins) >= 11


def test_two_greedy_players_do_not_loop():
    assert not any(duel(Rules(size=6), (greedy, greedy), seed).truncated for seed in range(10))


def test_a_pass_looks_better_than_a_hopeless_dead_cell():
    state = position("_ _ _\nR . . . _\n_ . . . _\n_ . X . _\n_ B _", cards={"b1": "Ogre"})
    assert state.play("pass").evaluate()[0] > state.play("south2-b1").evaluate()[0]
    assert [*map(state.format_move, state.ordered_moves())][-2:] == ["pass", "south2-b1"]


def test_a_narrow_search_that_leads_fills_the_last_empty_cell_to_end_the_game():
    diagram = """
          _ _ _ _
        _ X b b b _
        R R b b b _
        _ o B B b _
        _ X X X b _
          _ B _ _
    """
    ogres = dict.fromkeys(["a1", "b1", "c1", "a2", "a4"], "Ogre")
    plan = {"a2": {"stake": "cell"}}
    state = position(diagram, cards=ogres, plan=plan, open_plan=True, bridges=False)
    move = Search(2, width=4, samples=8)(state, random.Random(0))
    assert state.format_move(move) == "b2-a2"  # It is sure to lose the fight, and a cell.
    assert replay(state, "b2-a2 abandon:d4").outcome.winner == 0


def test_each_target_s_best_attack_comes_before_its_others():
    state = position("_ _ _\nR . . . _\n_ . . . _\n_ . . . _\nB B B", cards={"south2": "Ogre"})
    first = [*map(state.format_move, state.ordered_moves())][:4]
    assert sorted(first) == ["pass", "south2-a1", "south2-b1", "south2-c1"]


def test_a_prize_of_an_unowned_cell_is_worth_less_than_a_rival_s():
    def share(prize):
        plan = {"b1": {"stake": "capture"}}
        state = position(
            "_ _ _\nR r . . _\n_ . . . _\n_ . . . _\n_ B _", plan=plan, capture_prize=prize
        )
        return replay(state, "south2-b1 draw:Man won").evaluate()[0]

    assert share("unowned") < share("rival")


def test_a_leader_with_no_exit_but_over_a_bridge_relocates_to_it():
    diagram = "_ _ _ _\n_ b x x . _\n_ b x x R _\n_ B x x x _\n_ B x x x _\n_ _ _ _"
    state = position(diagram, cards={"a1": "Ogre"})
    relocated, passed = state.play("a1>north4"), state.play("pass")
    assert relocated.evaluate()[0] > passed.evaluate()[0]
    relocations = [move for move in map(state.format_move, state.ordered_moves()) if ">" in move]
    assert relocations[0] in ("a1>north3", "a1>north4")


def test_in_a_game_that_drags_on_a_leader_will_give_up_a_cell_to_fill_one():
    def gain(turns):
        diagram = "_ _ _ _\nR . . . . _\n_ b b b . _\n_ b b b B _\n_ b b b b _\n_ _ _ _"
        before = position(diagram, turns_played=turns)
        paid = position(diagram.replace("R . . . .", "R . . x .").replace("_ b b b b", "_ r b b b"))
        return paid.edit(turns_played=turns).evaluate()[0] - before.evaluate()[0]

    assert gain(0) < 0 < gain(500)
