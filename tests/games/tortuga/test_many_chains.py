"""A position with too many chains to list."""

import itertools
import pickle
import random
import tracemalloc

import pytest

from boardrules.bots import MCTS, Random, Search
from boardrules.games import tortuga
from boardrules.games.tortuga import Chain, _turn
from boardrules.games.tortuga._move_tree import MoveTree
from tests.games.tortuga.test_rules import OPTIONS, crowded_positions


def lattice(side):
    """One turtle of South, before overturned ones on every cell but those that it can land on."""
    rules = tortuga.Rules(side=side, chain="free", capture="optional")
    start = rules.start()
    grid, origin = start.grid, start.home(0)
    stones = [
        cell
        for cell in grid
        if (cell.q % 2 or (cell.r - origin.r) % 2) and len(grid.neighbours(cell)) > 3
    ]
    stones = sorted(stones, key=lambda cell: abs(cell.q))[: 2 * len(start.turtles(0)) - 2]
    return rules.set_up(turtles=[[origin], [f"a{side}"]], overturned=stones)


@OPTIONS
def test_the_tree_is_the_list(capture, chain, monkeypatch):
    trees = 0
    for state in crowded_positions(tortuga.Rules(capture=capture, chain=chain), 25):
        listed = state.legal_moves()
        with monkeypatch.context() as patch:
            patch.setattr(_turn, "MOST_LISTED", 0)
            tree, ordered = state.legal_moves(), state.ordered_moves()
        trees += isinstance(tree, MoveTree)
        assert (tuple(tree), tree[:], tree[::-2], tree[-1]) == (
            listed,
            listed,
            listed[::-2],
            listed[-1],
        )
        assert (tree, hash(tree), pickle.loads(pickle.dumps(tree))) == (listed, hash(listed), tree)
        assert [tree.index(move) for move in listed] == list(range(len(listed)))
        assert (len(ordered), set(ordered)) == (len(listed), set(listed))
        for move in listed:
            if isinstance(move, Chain):
                for other in Chain(move.origin, move.hops[:-1]), Chain(move.origin, move.hops * 2):
                    assert tree.count(other) == listed.count(other)
    assert trees > 3


def test_billions_of_chains_are_counted_indexed_judged_and_ordered_in_little_memory():
    state, rng = lattice(10), random.Random(0)
    encoding = state.rules.encoding()
    tracemalloc.start()
    try:
        moves = state.legal_moves()
        assert len(moves) > 10**9
        for place in 0, rng.randrange(len(moves)), len(moves) - 1:
            move = moves[place]
            assert (moves.index(move), state.why_illegal(move)) == (place, None)
            assert encoding.move_for(state, encoding.actions_for(state, move)) == move
            assert move in state.continue_move(state.move_cells(move))[0]
        best = next(iter(state.ordered_moves()))
        assert state.play(best).outcome.winner == 0
        assert len(state.continue_move(state.move_cells(best))[0]) == 2 ** len(best.hops)
        assert state.why_illegal("j1:j3").details["more"] > 10**8
        assert 0 < state.evaluate()[0] < 1
        assert state.playout(rng, 1) is not None
        assert len(repr(moves)) < 500
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_the_tree_refuses_what_a_tuple_refuses():
    moves = lattice(6).legal_moves()
    assert not any(value in moves for value in (None, "f1-f2", tortuga.Pass()))
    assert moves != list(itertools.islice(moves, 5))
    with pytest.raises(IndexError):
        moves[len(moves)]
    with pytest.raises(ValueError, match="is not among the moves"):
        moves.index(moves[0], 1)


@pytest.mark.parametrize("bot", [Random(), Search(time_limit=0.1), MCTS(time_limit=0.1)], ids=repr)
def test_a_bot_answers_among_billions_of_chains(bot):
    state = lattice(10)
    assert bot(state, random.Random(0)) in state.legal_moves()
