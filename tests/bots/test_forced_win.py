import functools
import math
import pickle
import random
from typing import NamedTuple

import attrs
import pytest

from boardrules import CHANCE, BoardRulesError, FieldError, Outcome, replay
from boardrules.bots import MCTS, Random, _proof, forced_win, search_for_win, solve
from boardrules.games import six
from boardrules.house import Misere, PieRule, amend
from tests.bots.games import Maze, Room
from tests.bots.test_many_moves import Named, Naming, Ordered
from tests.toys import Nim, Node, Shells, graph


def lines(width, height, length, **changes):
    return attrs.evolve(
        six.Rules.gomoku(), width=width, height=height, line_length=length, **changes
    )


@functools.cache
def quickest_win(state, player):
    if state.outcome:
        return 0 if player in state.outcome.winners else math.inf
    lengths = [quickest_win(state.after(move), player) for move in state.legal_moves()]
    return 1 + (min if state.to_move == player else max)(lengths)


def longest_defence(proof, start):
    """Play a proof out against every defence and every throw."""

    @functools.cache
    def length(state):
        if state.outcome:
            assert proof.player in state.outcome.winners
            return 0
        if state.to_move == proof.player:
            return 1 + length(state.play(proof(state, random.Random(0))))
        return 1 + max(length(state.after(move)) for move in state.legal_moves())

    return length(start)


@attrs.frozen
class BadlyOrdered(Room):
    """Its order leaves moves out, and has some that are not legal."""

    def after(self, move):
        assert move in self.legal_moves()
        return BadlyOrdered(*attrs.astuple(super().after(move), recurse=False))

    def ordered_moves(self):
        return random.Random(repr(self)).sample(range(6), 2)


@pytest.mark.parametrize("kind", [Room, BadlyOrdered])
@pytest.mark.parametrize("players", [1, 2, 3])
def test_it_agrees_with_the_solver_and_each_proof_beats_every_defence(players, kind, monkeypatch):
    monkeypatch.setattr(_proof, "_FIRST_TURN", 2)  # So that both searches are stopped and go on.
    proved = 0
    for seed in range(40):
        rules = Maze(seed, players, layers=3 + seed % 6, luck=seed % 3 / 10)
        state, player = kind(rules, 0, 0), seed % players
        found = search_for_win(state, player)
        quickest = quickest_win(rules.start(), player)
        assert found.complete
        assert found.no_win_within < quickest
        assert (found.proof is not None) == (quickest < math.inf)
        if players < 3:  # Among more, the solver does not let the others join forces.
            assert (found.proof is not None) == (solve(rules.start()).values[player] == 1)
        if found.proof:
            proved += 1
            assert quickest <= longest_defence(found.proof, state) <= found.proof.depth
    assert 3 < proved < 40


@pytest.mark.parametrize(
    "rules",
    [
        lines(3, 2, 3),
        lines(3, 3, 2),
        lines(4, 2, 3, marks_per_turn=2),
        amend(lines(3, 2, 2), Misere()),
        amend(lines(3, 2, 2), PieRule()),
    ],
    ids=["draw", "win", "two marks", "misere", "pie"],
)
def test_it_agrees_with_the_solver_on_small_variants(rules):
    values = solve(rules.start()).values
    for player in 0, 1:
        proof = forced_win(rules.start(), player)
        assert (proof is not None) == (values[player] == 1)
        assert proof is None or longest_defence(proof, rules.start()) <= proof.depth


def test_a_win_too_deep_for_the_full_search_is_proved_and_played_out():
    state = replay(lines(7, 7, 4).start(), "d4 a1")
    found = search_for_win(state, 0, budget=30_000)
    proof = pickle.loads(pickle.dumps(found.proof))
    assert found.no_win_within < proof.depth - 1
    for seed, rival in enumerate([Random(), MCTS(10, learn=True)]):
        end, rng = state, random.Random(seed)
        for _ in range(proof.depth):
            end = end if end.outcome else end.play((rival if end.to_move else proof)(end, rng))
        assert end.outcome.winner == 0


def test_a_failure_of_the_narrow_search_rules_nothing_out():
    @attrs.frozen
    class Misleading(Node):
        def after(self, move):
            return Misleading(self.rules, move)

        def ordered_moves(self):
            return self.legal_moves()

    dull = {f"n{i}": (1, "draw") for i in range(3000)}
    game = graph(start=(0, " ".join([*dull, "on"])), on=(1, "win0"), **dull)
    found = search_for_win(Misleading(game, "start"), 0, budget=10_000)
    assert (found.proof, found.no_win_within, found.complete) == (None, 1, False)
    assert forced_win(Misleading(game, "start"), 0).depth == 2


def test_a_cycle_is_not_a_win_and_the_proof_does_not_go_round_one():
    ways = {"start": (0, "back on"), "back": (1, "start"), "far": (0, "back win0")}
    state = graph(**ways, on=(1, "far")).start()
    assert longest_defence(forced_win(state, 0), state) == 3
    for mover in (1, "far start"), (CHANCE, {"far": "1/2", "start": "1/2"}):
        assert forced_win(graph(**ways, on=mover).start(), 0) is None


def test_a_team_wins_only_if_a_partner_cannot_spoil_it():
    won = Outcome(None, (0, 0, 0), "end", winners=(0, 2))
    assert forced_win(graph(3, start=(2, "won"), won=won).start(), 0).depth == 1
    assert forced_win(graph(3, start=(2, "won win1"), won=won).start(), 0) is None


def test_a_move_from_elsewhere_is_not_played_because_it_equals_a_legal_one():
    class Take(NamedTuple):
        count: int

    class Give(NamedTuple):
        count: int

    @attrs.frozen
    class Typed(Node):
        def legal_moves(self):
            return {"a": (Take(1),), "b": (Give(1),)}.get(self.name) or super().legal_moves()

        def after(self, move):
            return Typed(self.rules, {Take: "win0", Give: "win1"}.get(type(move), move))

    game = graph(start=(1, "a b"), a=(0, "win0"), b=(0, "win1"))
    assert forced_win(Typed(game, "start"), 0) is None


@pytest.mark.parametrize("kind", [Named, Ordered])
def test_the_budget_holds_however_many_moves_there_are(kind):
    rules = Naming(kind)
    found = search_for_win(rules.start(), 1, budget=1000)
    assert (found.proof, found.complete) == (None, False)
    assert rules.moves.made < 1500


def test_a_long_win_fits_the_stack_and_a_longer_one_is_not_ruled_out():
    assert forced_win(Nim(199, most=1).start(), 0).depth == 199
    found = search_for_win(Nim(201, most=1).start(), 0)
    assert (found.proof, found.no_win_within, found.complete) == (None, 200, False)


def test_a_finished_game_is_won_in_no_moves_or_not_at_all():
    end = Nim(1).start().play(1)
    assert (forced_win(end, 0).depth, forced_win(end, 1)) == (0, None)


def test_a_proof_refuses_a_position_that_it_does_not_cover():
    proof = forced_win(Nim(7).start(), 0)
    for state in Nim(7).start().play(1), Nim(9).start():
        with pytest.raises(BoardRulesError, match="no move for player 0"):
            proof(state, random.Random(0))


def test_it_sees_secrets():
    assert forced_win(Shells().start(), 0).depth == 2


def test_a_bad_argument_is_refused_by_name():
    start = Nim(3).start()
    for field, arguments, budget in [
        ("state", (Nim(3), 0), 1),
        ("player", (start, 2), 1),
        ("budget", (start, 0), 0),
    ]:
        with pytest.raises(FieldError) as error:
            forced_win(*arguments, budget=budget)
        assert error.value.field == field


def test_a_win_at_a_move_limit_may_be_left_out():
    state = graph(start=(0, "cut"), cut=Outcome(0, (1, 0), "limit", truncated=True)).start()
    assert forced_win(state, 0).depth == 1
    assert search_for_win(state, 0, include_cut_off=False).proof is None
