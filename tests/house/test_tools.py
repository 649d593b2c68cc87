"""Amended rules, on our games and on a user's own, in every tool."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import attrs
import causeway
import go
import goofspiel
import hex_game
import kuhn_poker
import pyspiel
import pytest
from house_rules import BarredCentre, LastingWounds, StepBack, WinByOverturning

from boardrules import render, replay
from boardrules.adapters import openspiel, pettingzoo
from boardrules.bots import MCTS, Random, Search, solve
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, Misere, MoveLimit, PieRule, Repetition, amend, starting_from
from boardrules.lab import balance, compare, duel, play_game, vary
from boardrules.records import Record
from boardrules.testing import check_game, first_difference, shortest_game, variants
from boardrules.ui import Table
from tests.house.toys import Ban, Dice, Jump, LoadedDie, Mine, Pocket, Ring, Together
from tests.support import random_game
from tests.toys import Auction

TIC_TAC_TOE = six.Rules.tic_tac_toe()
PLAN = conect_go.Plan([conect_go.PlanEntry("b2", encounter="challenge", difficulty=9)])
GAMES = [Auction, Dice, Pocket, Ring, Together]
GAMES += [causeway.Rules, type(go.Rules().base), goofspiel.Rules, hex_game.Rules, kuhn_poker.Rules]
GAMES += [six.Rules, six.Match, tortuga.Rules, conect_go.Rules, Match]
OWN_RULES = [BarredCentre, LastingWounds, StepBack, WinByOverturning, Ban, Jump, LoadedDie, Mine]


def later(rules, moves):
    return starting_from(list(random_game(rules, 0))[moves])


TORTUGA = amend(tortuga.Rules(side=3), StepBack(), WinByOverturning(), PieRule(), Repetition())
CONECT_GO = amend(conect_go.Rules(size=3), LastingWounds(), PieRule(), MoveLimit(12))
ENCODED = {
    "six": amend(TIC_TAC_TOE, BarredCentre(), PieRule(), Misere()),
    "six with a secret": amend(TIC_TAC_TOE, Mine("a1"), PieRule()),
    "a match": amend(six.Match(TIC_TAC_TOE, games=2), PieRule(), Repetition(2)),
    "a match with a swap": six.Match(amend(TIC_TAC_TOE, PieRule()), games=2),
    "a match of three": Match(conect_go.Rules(size=3, players=3, turn_limit=3), games=2),
    "a match with secrets": amend(Match(amend(kuhn_poker.Rules(), Misere()), games=2), PieRule()),
    "tortuga": amend(TORTUGA, MoveLimit(20)),
    "tortuga, later": amend(later(TORTUGA, 4), MoveLimit(20)),
    "conect-go": CONECT_GO,
    "conect-go, later": later(CONECT_GO, 12),
    "a plan": amend(conect_go.Rules(size=3, plan=PLAN), Repetition(2, forbid=True), MoveLimit(9)),
    "hex": amend(hex_game.Rules(3), PieRule()),
    "hex, later": later(hex_game.Rules(3), 2),
    "dice": amend(Dice(), LoadedDie(), PieRule(), Misere()),
}
ALL = ENCODED | {
    "ring": amend(Ring(goal=3), Jump(), Repetition(2, forbid=True)),
    "bids": amend(Auction(rounds=2), Ban("1"), PieRule(), MoveLimit(4), Repetition()),
    "pocket": amend(Pocket(), PieRule(), Repetition()),
    "kuhn poker": amend(kuhn_poker.Rules(), PieRule(), Misere(), Repetition(2), MoveLimit(3)),
    "goofspiel": amend(goofspiel.Rules(), PieRule(), Repetition(2, forbid=True), MoveLimit(7)),
    "goofspiel, later": later(amend(goofspiel.Rules(), MoveLimit(7)), 2),
    "causeway": amend(causeway.Rules(), MoveLimit(6)),
    "go": amend(go.Rules(size=3), Repetition(2, forbid=True), PieRule(), MoveLimit(20)),
    "a match of matches": Match(Match(Together(), games=2), games=3),
    "together": amend(Together(), Misere()),
}
every_game = pytest.mark.parametrize("rules", ALL.values(), ids=ALL)


@every_game
def test_the_laws_hold(rules):
    check_game(rules, max_states=40, skip=["hash_seed"], strict=True)


def test_the_laws_hold_for_variants():
    drawn = variants(amend(tortuga.Rules(), StepBack(), PieRule(), MoveLimit(9)), side=3)
    coverage = check_game(drawn, max_states=40, max_variants=3, skip=["hash_seed"], strict=True)
    assert coverage.variants > 1


@every_game
def test_bots_play_a_game_that_can_be_saved_and_drawn(rules):
    record = play_game(
        rules, [Search(2, width=2, samples=2), *[MCTS(5)] * (rules.players - 1)], seed=0
    )
    assert record.final.outcome is not None
    loaded = Record.loads(record.dumps(), games=GAMES, house_rules=OWN_RULES)
    assert (loaded, loaded.final) == (record, record.final)
    if hasattr(record.final, "picture"):
        for move, state in zip(record.moves[:6], list(record.states())[1:], strict=False):
            assert render.svg(state, last_move=move).startswith("<svg")


@pytest.mark.parametrize("rules", ENCODED.values(), ids=ENCODED)
def test_both_adapters_play_to_the_amended_ending(rules):
    env = pettingzoo.env(rules)
    env.reset(seed=0)
    rng = random.Random(0)
    for _ in env.agent_iter():
        seen, _, *over, _ = env.last()
        env.step(None if any(over) else rng.choice(seen["action_mask"].nonzero()[0]))
    assert env.record.final == env.position
    assert env.position.outcome is not None
    pyspiel.random_sim_test(openspiel.game(rules), 1, serialize=False, verbose=False)


@every_game
def test_people_play_at_a_table(rules):
    table, rng = Table(rules, [None] * rules.players, seed=0), random.Random(0)
    for _ in range(6):
        if (seat := table.snapshot(None)["to_move"]) is None:
            break
        moves = [move["notation"] for move in table.snapshot(seat)["moves"]]
        state = table.record.final
        assert sorted(moves) == sorted(map(state.format_move, state.legal_moves()))
        table = table.play(seat, "swap" if "swap" in moves else rng.choice(moves))
    assert table.snapshot(0)["log"]


def test_the_lab_gives_the_same_report_on_a_process_pool():
    rules = ALL["tortuga, later"]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert balance(rules, Random(), games=8, executor=pool) == balance(rules, Random(), games=8)


def test_the_lab_varies_the_game_and_the_house_rules():
    rules = amend(starting_from(TIC_TAC_TOE.start().play("b2")), MoveLimit(1))
    varied = vary(rules, {"base.width": [3, 4], "house_rules.0.moves": [1, 2]})
    assert [(r.start().base.rules.width, r.house_rules[0].moves) for r in varied.values()] == [
        *((3, 1), (3, 2), (4, 1), (4, 2))
    ]
    result = compare(varied, Random(), games=2)
    assert [result[name].length.mean for name in varied] == [1, 2, 1, 2]


def test_a_bot_swaps_after_a_strong_opening_only():
    start = amend(hex_game.Rules(3), PieRule()).start()
    assert solve(start.play("b2")).best_moves == ("swap",)
    assert MCTS(400)(start.play("b2"), random.Random(0)) == "swap"
    assert "swap" not in solve(start.play("a1")).best_moves


def test_a_misere_bot_plays_to_lose_the_game():
    rules = amend(attrs.evolve(TIC_TAC_TOE, width=4, height=4), Misere())
    assert duel(rules, Search(1), Random(), games=40).share(0).low > 0.5


def test_the_solver_uses_the_changed_odds():
    assert solve(replay(amend(Dice()).start(), "0 stay")).values[1] == Fraction(1, 2)
    assert solve(replay(amend(Dice(), LoadedDie()).start(), "0 stay")).values[1] == Fraction(5, 4)


def test_the_kit_finds_loaded_dice_and_a_changed_winner():
    assert len(first_difference(Dice(), amend(Dice(), LoadedDie()), odds=True)) == 2
    misere = amend(TIC_TAC_TOE, Misere())
    assert len(first_difference(TIC_TAC_TOE, misere, by=lambda state: state.outcome)) == 5
    puzzle = starting_from(TIC_TAC_TOE.set_up(marks=["a1 b2", "a2 a3"]))
    assert list(shortest_game(puzzle, lambda state: state.outcome is not None)) == ["c3"]
