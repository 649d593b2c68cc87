"""The engine against the rules as they are worded."""

import itertools
import random

import pytest

from boardrules import FieldError, Outcome, replay
from boardrules.games import tortuga
from boardrules.games.tortuga import Chain, Hop, Pass, Step
from boardrules.games.tortuga._turn import Turn
from boardrules.topology import Hex

OPTIONS = pytest.mark.parametrize(
    ("capture", "chain"),
    list(itertools.product(["first_hop", "any_hop", "optional"], ["complete", "free", "longest"])),
)


def by_the_book(state):
    """Rules 4 to 10 with plain sets. Returns every step and chain, and the legal ones."""
    rules, player = state.rules, state.to_move
    forward = [way * (-1 if player else 1) for way in (Hex(-1, 1), Hex(0, 1), Hex(1, 0))]
    kinds = dict.fromkeys(state.overturned(), "o")
    kinds |= dict.fromkeys(state.turtles(player), "m") | dict.fromkeys(
        state.turtles(1 - player), "r"
    )
    empty = set(state.grid) - set(kinds)
    steps = [
        Step(at, at + way) for at in state.turtles(player) for way in forward if at + way in empty
    ]
    crossed, pending = {}, [(Chain(at, []), "") for at in state.turtles(player)]
    while pending:
        begun, so_far = pending.pop()
        for way in forward:
            over, onto = begun.target + way, begun.target + 2 * way
            if over in kinds and onto in empty:
                for sign in "+-" if kinds[over] == "o" else [""]:
                    longer = Chain(begun.origin, [*begun.hops, Hop(onto, sign)])
                    crossed[longer] = so_far + kinds[over]
                    pending.append((longer, crossed[longer]))
    every = [*steps, *crossed]
    chains = [chain for chain, over in crossed.items() if not {"m", "r"} <= set(over)]
    if rules.chain != "free":
        unfinished = {Chain(chain.origin, chain.hops[:-1]) for chain in chains}
        chains = [chain for chain in chains if chain not in unfinished]
    looked_at = {"first_hop": 1, "any_hop": 99, "optional": 0}[rules.capture]
    if captures := [chain for chain in chains if "r" in crossed[chain][:looked_at]]:
        steps, chains = [], captures
    if rules.chain == "longest":
        most = {
            chain.origin: len(chain.hops) for chain in sorted(chains, key=lambda c: len(c.hops))
        }
        chains = [chain for chain in chains if len(chain.hops) == most[chain.origin]]
    return every, {*steps, *chains}


def crowded_positions(rules, count):
    rng, grid = random.Random(0), rules.start().grid
    inner = [cell for cell in grid if len(grid.neighbours(cell)) > 3]
    for _ in range(count):
        cells = rng.sample(inner, 16)
        state = rules.set_up(
            turtles=[cells[:5], cells[5:10]], overturned=cells[10:], to_move=rng.randrange(2)
        )
        if state.outcome is None:
            yield state


def clicked_together(state, begun):
    """Every move that `continuations` leads to, which must be at least one."""
    ways = state.continuations(begun)
    moves = [*ways.steps, *([begun] if ways.may_stop else [])]
    for longer in ways.chains:
        further = clicked_together(state, longer)
        assert further
        moves += further
    return moves


def clicked_by_cells(state, begun):
    """Every move that `continue_move` leads to, which must be at least one."""
    exact, following = state.continue_move(begun)
    assert all(tuple(state.move_cells(move)) == begun for move in exact)
    moves = [
        *exact,
        *(move for cell in following for move in clicked_by_cells(state, (*begun, cell))),
    ]
    assert moves
    return moves


@OPTIONS
def test_the_list_the_check_and_the_clicks_all_follow_the_rules(capture, chain):
    for state in crowded_positions(tortuga.Rules(capture=capture, chain=chain), 120):
        every, legal = by_the_book(state)
        assert (set(state.legal_moves()), len(state.legal_moves())) == (legal, len(legal))
        assert {move for move in every if state.why_illegal(move) is None} == legal
        clicked = [
            move for at in state.turtles(state.to_move) for move in clicked_together(state, at)
        ]
        assert (set(clicked), len(clicked)) == (legal, len(legal))
        by_cells = clicked_by_cells(state, ())
        assert (set(by_cells), len(by_cells)) == (legal, len(legal))


def test_a_huge_list_of_chains_is_never_built_to_judge_one(monkeypatch):
    rules = tortuga.Rules(side=10, chain="longest", capture="any_hop")
    grid = rules.start().grid
    stones = [cell for cell in grid if (cell.q % 2 or cell.r % 2 == 0) and abs(cell.q) < 6]
    state = rules.set_up(turtles=["j1", "a1"], overturned=stones)
    monkeypatch.delattr(Turn, "moves")
    begun = Chain(grid.cell("j1"), [])
    while longer := state.continuations(begun).chains:
        assert state.why_illegal(begun) is not None
        begun = longer[0]
    assert len(begun.hops) == 18
    assert state.play(begun).outcome == Outcome(0, (1, 0), "home")


@pytest.mark.parametrize("player", [0, 1])
def test_the_tests_on_all_turtles_at_once_agree_with_the_table_of_each(player):
    side = tortuga.Rules().start()._board.sides[player]
    for state in crowded_positions(tortuga.Rules(), 30):
        empty, turtles = state.empty().bits, (~state.empty()).bits
        for spot in side.spots:
            steps, leaps = spot.open[spot.reach & turtles]
            assert bool(spot.bit & side.stepping(empty)) == bool(steps)
            assert bool(spot.bit & side.hopping(turtles, empty)) == bool(leaps)
            assert side.can_move(spot.bit, turtles, empty) == bool(steps or leaps)


def test_a_win_on_the_last_allowed_move_is_a_win_and_the_limit_is_told_apart():
    state = tortuga.Rules(move_limit=9).set_up(turtles=["d6", "a4"], moves_left=1)
    assert state.play("d6-d7").outcome == Outcome(0, (1, 0), "home")
    assert state.play("d6-c6").outcome == Outcome(None, (0, 0), "move_limit", truncated=True)


def test_two_move_orders_reach_one_state():
    start = tortuga.Rules().start()
    by_steps = replay(start, "b1-a1 b5-a4 f1-g1")
    assert {by_steps} == {replay(start, "f1-g1 b5-a4 b1-a1")}


def test_a_blocked_player_passes_if_the_variant_says_so():
    blocked = {"turtles": ["c6", "d7 g4"]}
    assert tortuga.Rules().set_up(**blocked).outcome == Outcome(1, (0, 1), "blocked")
    state = tortuga.Rules(blocked="passes").set_up(**blocked)
    assert state.legal_moves() == (Pass(),)
    assert state.play("PASS").why_illegal("pass").rule == "tortuga.12"


def test_a_layout_may_be_any_iterable_of_names_or_one_string():
    layouts = ["C1, d1", [" D1", "c1"], {"d1", "c1"}, iter(["c1", "d1"])]
    assert {tortuga.Rules(layout=layout) for layout in layouts} == {
        tortuga.Rules(layout=("c1", "d1"))
    }
    assert tortuga.Rules.relaxed() == tortuga.Rules(capture="optional", chain="free")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("side", 2, "from 3 to 10, got 2"),
        ("side", 11, "from 3 to 10, got 11"),
        ("move_limit", 0, "at least 1, got 0"),
        ("capture", "always", "'first_hop', 'any_hop' or 'optional', got 'always'"),
        ("chain", None, "'complete', 'free' or 'longest', got None"),
        ("blocked", "draws", "'loses' or 'passes', got 'draws'"),
        ("layout", [], "one or more cells"),
        ("layout", 3, "one or more cells"),
        ("layout", [Hex(0, -3)], "names of"),
        ("layout", ["a5"], "side 4, got 'a5'"),
        ("layout", ["a1", "A1"], "distinct.*'a1'"),
        ("layout", ["d7"], "North's home, got 'd7'"),
        ("layout", ["d4"], "half-turn image.*'d4'"),
        ("layout", ["a1", "g4"], "half-turn image.*'g4'"),
    ],
)
def test_bad_rules_give_the_field_the_expectation_and_the_value(field, value, message):
    with pytest.raises(FieldError, match=f"{field} must be .*{message}"):
        tortuga.Rules(**{field: value})
