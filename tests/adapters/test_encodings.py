"""The laws of an encoding, on every variant, and what the planes of our games show."""

import random

import attrs
import hex_game
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import CHANCE, BoardRulesError, IllegalMove, replay
from boardrules.adapters._node import Node, replayed
from boardrules.adapters._variant import Variant
from boardrules.games import conect_go, six, tortuga
from boardrules.games.tortuga._tools.encoding import fuel
from boardrules.protocols import Encoding, Placements
from boardrules.testing import variants
from boardrules.topology import Hex, Square, SquareGrid
from tests.adapters.games import ODD, ODD_DECK, SECRET, Calls, Guessing, GuessingState
from tests.support import random_game, run_python

GAMES = [six.Rules, six.Match, tortuga.Rules, conect_go.Rules, hex_game.Rules]


def at(state):
    return Node(Variant(state.rules), state)


def act(node, names):
    for name in names.split():
        node = node.apply(node.variant.encoding.actions.index(name))
    return node


def offered(node):
    return {node.variant.encoding.actions[action] for action in node.legal_actions()}


def planes(node, player):
    return dict(zip(node.variant.plane_names, node.observe(player), strict=True))


def shown(node, player, name):
    """Read a plane back, as the names of the cells that are not 0 with their numbers."""
    grid, plane = node.position.grid, planes(node, player)[name]
    left, bottom = (min(cell._pair[axis] for cell in grid) for axis in (0, 1))
    values = {grid.name(c): plane[c._pair[1] - bottom, c._pair[0] - left] for c in grid}
    return {cell: round(float(value), 3) for cell, value in values.items() if value}


def entries(node):
    """Yield every way to enter a move, with that move."""
    assert node.legal_actions(), "a dead end"
    for action in node.legal_actions():
        following = node.apply(action)
        if following.begun:
            yield from entries(following)
        else:
            yield (*node.begun, action), following.move


def assert_one_sequence_a_move(node):
    found, state = list(entries(node)), node.position
    assert len(found) == len(state.legal_moves())
    assert {move for _, move in found} == set(state.legal_moves())
    assert all(node.variant.encoding.actions_for(state, move) == way for way, move in found)


def random_nodes(rules, seed, limit):
    rng, node = random.Random(seed), replayed(Variant(rules))
    for _ in range(limit):
        if node.position.to_move is CHANCE:
            node = node.after_chance(node.position.sample_chance(rng))
            continue
        yield node
        if node.position.outcome:
            return
        node = node.apply(rng.choice(node.legal_actions()))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data(), seed=st.integers(0, 999))
def test_each_legal_move_has_one_sequence_of_actions_and_none_is_a_dead_end(game, data, seed):
    nodes = list(random_nodes(data.draw(variants(game)), seed, 200))
    choices = [node for node in nodes if node.legal_actions() and not node.begun]
    for node in choices[:: len(choices) // 15 + 1]:
        assert_one_sequence_a_move(node)
    bound = nodes[0].variant.encoding.max_length
    assert bound is None or len(nodes) - 1 <= bound
    assert nodes[-1].record().final == nodes[-1].position
    for node in nodes[-3:]:
        assert node.observe(seed % node.variant.rules.players).shape == node.variant.shape


@pytest.mark.parametrize("game", GAMES[:4])
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data(), seed=st.integers(0, 999))
def test_every_other_action_is_refused_with_a_numbered_rule(game, data, seed):
    nodes = list(random_nodes(data.draw(variants(game)), seed, 100))
    half_entered = [node for node in nodes if node.begun]
    for node in [nodes[seed % len(nodes)], nodes[-1], *half_entered[-1:]]:
        for action in set(range(len(node.variant.encoding.actions))) - set(node.legal_actions()):
            with pytest.raises(IllegalMove) as refusal:
                node.apply(action)
            assert refusal.value.violation.rule is not None


@pytest.mark.parametrize(
    ("rules", "count"), [(six.Rules(), 361), (tortuga.Rules(), 596), (conect_go.Rules(), 423)]
)
def test_the_default_games_have_few_actions(rules, count):
    assert len(rules.encoding().actions) == count


def test_a_game_and_the_adapters_package_load_no_extra():
    code = (
        "import sys, boardrules.adapters; from boardrules.games import six, tortuga, conect_go\n"
        "for game in six, tortuga, conect_go: game.Rules().encoding()\n"
        "print({'numpy', 'pyspiel', 'pettingzoo', 'gymnasium'} & set(sys.modules))"
    )
    assert run_python("-c", code).strip() == "set()"


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_a_missing_extra_says_how_to_get_it(extra, module):
    code = (
        f"import sys; sys.modules[{module!r}] = None\n"
        f"try: import boardrules.adapters.{extra}\nexcept ImportError as error: print(error)"
    )
    assert f"[{extra}] extra" in run_python("-c", code)


# Six


def test_rows_and_columns_are_not_mixed_up():
    wide = act(at(six.Rules(width=7, height=2).start()), "e2 a1")
    tall = act(at(six.Rules(width=2, height=7).start()), "b5 a1")
    assert wide.observe(0).shape[1:] == (2, 7)
    assert planes(wide, 0)["own marks"][1, 4] == planes(wide, 1)["rival marks"][1, 4] == 1
    assert np.array_equal(wide.observe(0), tall.observe(0).transpose(0, 2, 1))


def test_six_shows_colours_and_the_marks_left():
    state = six.Rules(width=5, height=5).set_up(marks=["c2 b3 d3", "a1"])
    node = act(at(state), "c4")
    assert shown(node, 0, "own colour") == shown(node, 1, "rival colour") == {"c3": 1}
    assert shown(node, 0, "marks left")["a1"] == 0.5


def test_a_match_shows_each_entrant_their_own_marks_whoever_opened():
    node = act(at(six.Match(six.Rules.tic_tac_toe(), games=2).start()), "a1 b1 a2 b2 a3 c3")
    assert shown(node, 1, "own marks") == {"c3": 1}
    assert shown(node, 0, "own wins")["a1"] == shown(node, 1, "rival wins")["a1"] == 0.5
    assert shown(node, 1, "opened")
    assert not shown(node, 0, "opened")


# Tortuga


def puzzle(**options):
    return at(tortuga.Rules(**options).set_up(turtles=["d1 a1", "d2 g4"], overturned="d4"))


def test_a_free_chain_needs_stop_only_where_it_could_go_on():
    node = act(puzzle(chain="free"), "d1:d3")
    assert offered(node) == {"d3:d5+", "d3:d5-", "stop"}
    assert act(node, "stop").position == node.position.play("d1:d3")
    assert act(node, "d3:d5-").position == node.position.play("d1:d3:d5-")
    assert offered(act(puzzle(), "d1:d3")) == {"d3:d5+", "d3:d5-"}


def test_a_half_entered_chain_shows_to_its_player_alone():
    before = puzzle()
    node = act(before, "d1:d3")
    assert shown(node, 0, "hopper") == {"d3": 1}
    assert set(shown(node, 0, "own turtles")) == {"a1", "d3"}
    assert set(shown(node, 0, "overturned")) == {"d2", "d4"}
    assert len(shown(node, 0, "crossed rival")) == len(shown(before, 0, "must capture")) == 37
    assert not shown(node, 0, "crossed own")
    assert not shown(node, 0, "must capture")
    assert np.array_equal(node.observe(1), before.observe(1))


def test_a_blocked_player_has_only_the_pass():
    node = at(tortuga.Rules(side=3, blocked="passes").set_up(turtles=["b4", "c5 e3"]))
    assert offered(node) == {"pass"}
    assert_one_sequence_a_move(node)


@pytest.mark.parametrize(
    ("done", "action", "code"),
    [
        ("", "a1-a2", "must_capture"),
        ("", "d1:d3+", "needless_sign"),
        ("", "g4-g3", "not_yours"),
        ("", "pass", "no_pass"),
        ("", "stop", "no_chain"),
        ("d1:d3", "stop", "unfinished_chain"),
        ("d1:d3", "d3:d5", "missing_sign"),
        ("d1:d3", "a1:a3", "chain_under_way"),
        ("d1:d3", "d3-c3", "chain_under_way"),
    ],
)
def test_tortuga_explains_an_illegal_action(done, action, code):
    with pytest.raises(IllegalMove) as refusal:
        act(act(puzzle(), done), action)
    assert refusal.value.violation.code == code


def test_the_largest_hexagon_is_played_without_listing_its_moves(monkeypatch):
    monkeypatch.setattr(tortuga.State, "legal_moves", None)
    nodes = list(random_nodes(tortuga.Rules(side=10, chain="free"), 0, 60))
    assert any(node.begun for node in nodes)
    assert nodes[-1].observe(0).shape[1:] == (19, 19)


@settings(max_examples=settings().max_examples // 2)
@given(variants(tortuga.Rules), st.integers(0, 999))
def test_each_step_and_hop_uses_up_fuel_so_the_bound_on_length_holds(rules, seed):
    worth = fuel(rules.side)

    def left(state):
        heights = [2 * cell.r + cell.q for cell in state.turtles(0)]
        heights += [-2 * cell.r - cell.q for cell in state.turtles(1)]
        heights += [-abs(2 * cell.r + cell.q) for cell in state.overturned()]
        return sum(worth[height] for height in heights)

    for state in list(random_game(rules, seed))[::4]:
        for move in state.legal_moves()[-20:]:
            strides = max(0, len(state.move_cells(move)) - 1)
            assert 0 <= left(state.after(move)) <= left(state) - strides


# Conect-Go


def test_an_attack_and_a_relocation_are_a_card_and_then_a_target():
    rules = conect_go.Rules(size=3, deck=ODD_DECK)
    node = at(rules.set_up(owned=["a1 a2 a3", "east1"], cards={"a2": ODD, "east1": "12"}))
    assert offered(node) == {"from:a2", "pass"}
    picked = act(node, "from:a2")
    assert shown(picked, 0, "picked") == {"a2": 1}
    assert act(picked, "to:north2").position == node.position.play("a2>north2")
    assert act(picked, "to:b2").position == node.position.play("a2-b2")
    assert_one_sequence_a_move(node)


def test_a_decision_shows_both_cards_and_all_the_conditions():
    state = replay(
        SECRET.start(),
        f"draw:{ODD} draw:12 south2-b1 diagonal:no shown:yes encounter:challenge attribute:body "
        "difficulty:4 stake:difficulty amount:3 draw:Ñu_x",
    )
    node = at(state)
    assert offered(node) == {"fight", "withdraw"}
    assert shown(node, 0, f"card:{ODD}") == {"south2": 0.9, "west2": 0.4, "b1": 0.6}
    assert shown(node, 0, "picked") == {"south2": 1}
    for name in ("target", "no diagonals", "shown", "challenge:body", "stake:difficulty", "amount"):
        assert shown(node, 0, name) == {"b1": 1}
    assert shown(node, 0, "difficulty") == {"b1": 0.4}
    assert (shown(node, 0, "contestable"), shown(node, 0, "remote")) == ({"b2": 1}, {"c3": 1})
    assert shown(node, 1, "own cells") == shown(node, 0, "rival 1 cells") == {"west2": 1}
    assert shown(node, 0, "phase:decide")


@pytest.mark.parametrize(
    ("done", "action", "code"),
    [
        ("", "from:west3", "not_your_card"),
        ("", "from:a1", "no_card"),
        ("", "from:south1", "no_target"),
        ("", "to:b2", "no_card_picked"),
        ("", "fight", "wrong_phase"),
        ("", "choose:b2", "wrong_phase"),
        ("from:a2", "pass", "card_picked"),
        ("from:a2", "to:c3", "not_adjacent"),
        ("from:a2", "to:west2", "base_cell"),
    ],
)
def test_conect_go_explains_an_illegal_action(done, action, code):
    rules = conect_go.Rules(size=3, deck=ODD_DECK)
    cards = {"a2": ODD, "south1": "12", "east3": "12"}
    node = at(rules.set_up(owned=["a1 a2 b1 south1", "east3"], cards=cards))
    with pytest.raises(IllegalMove) as refusal:
        act(act(node, done), action)
    assert refusal.value.violation.code == code


# Other people's games


def with_encoding(encoding):
    return type("Game", (Guessing,), {"encoding": lambda self: encoding})()


def with_planes(planes):
    return with_encoding(Placements(SquareGrid(2, 1), planes))


def test_a_game_without_an_encoding_is_told_what_to_add():
    @attrs.frozen
    class Bare:
        players = 2

        def start(self):
            return Guessing().start()

    with pytest.raises(BoardRulesError, match=r"Bare does not.*encoding\(self\).*Placements"):
        Variant(Bare())
    with pytest.raises(BoardRulesError, match="must be a rules value"):
        Variant(six.Rules)
    with pytest.raises(BoardRulesError, match="result of encoding"):
        Variant(with_encoding(None))


@pytest.mark.parametrize(
    ("planes", "message"),
    [
        ([1], "a mapping from names"),
        ({"board": 1}, "rename"),
        ({"heap": 2}, "'heap' must be from 0 to 1 everywhere, got 2"),
        ({"heap": {Square(1, 0): float("nan")}}, "'heap' must be from 0 to 1"),
        ({"heap": {Hex(0, 0)}}, "'heap' must be on cells"),
        ({"heap": "a1"}, "'heap' must be a number, a set"),
    ],
)
def test_a_bad_plane_is_named(planes, message):
    with pytest.raises(BoardRulesError, match=message):
        replayed(Variant(with_planes(lambda view, player: planes))).observe(0)


def test_planes_keep_their_names_and_their_first_order():
    rules = with_planes(lambda view, player: {"b": 1, "a": 0} if player else {"a": 0, "b": 1})
    assert replayed(Variant(rules)).observe(1)[:2, 0, 0].tolist() == [0, 1]
    with pytest.raises(BoardRulesError, match="'0' is there only at times"):
        replayed(Variant(with_planes(lambda view, player: {str(player): 1}))).observe(1)


def test_moves_that_an_encoding_has_no_number_for_are_named():
    tossed = Guessing().start().after(0)
    with pytest.raises(BoardRulesError, match="add it to the encoding's chance_moves"):
        replayed(Variant(with_encoding(Calls(["a"])))).legal_actions()
    with pytest.raises(BoardRulesError, match="actions from 0 to 0, but offers"):
        Node(Variant(with_encoding(Calls(["a"]))), tossed).legal_actions()
    with pytest.raises(BoardRulesError, match="the move 0 is not a cell"):
        Node(Variant(with_planes(lambda view, player: {})), tossed).legal_actions()


def numbered_by(actions_for):
    members = {"actions_for": lambda self, state, move: actions_for(move)}
    return Variant(with_encoding(type("Mine", (Calls,), members)(["a", "b"])))


@pytest.mark.parametrize(
    ("actions_for", "message"),
    [
        (lambda move: (0,), "Mine.actions_for must .* of 0 are the same as those of 1"),
        (lambda move: (0,) * (2 - move), "of 1 are the beginning of those of 0"),
        (lambda move: move, "Mine.actions_for of 0 must be a tuple .*, got 0"),
        (lambda move: (), "one or more action numbers"),
        (lambda move: ("ab"[move],), r"action numbers, got \('a',\)"),
    ],
)
def test_an_encoding_that_puts_a_move_out_of_reach_is_refused(actions_for, message):
    with pytest.raises(BoardRulesError, match=message):
        Node(numbered_by(actions_for), Guessing().start().after(0)).legal_actions()


def test_actions_may_come_in_a_list_or_from_numpy():
    node = Node(numbered_by(lambda move: [np.int64(1), move]), Guessing().start().after(0))
    assert list(entries(node)) == [((1, 0), 0), ((1, 1), 1)]


def test_none_may_be_a_move():
    class Passing(GuessingState):
        def legal_moves(self):
            return (None, 1)

    variant = numbered_by(lambda move: (0,) if move is None else (1, 1))
    node = Node(variant, Passing(Guessing(), 0, ()))
    assert list(entries(node)) == [((0,), None), ((1, 1), 1)]


def test_by_default_an_illegal_action_is_answered_with_the_legal_ones():
    with pytest.raises(IllegalMove, match=r"2 \(done\) is not .*: 0 \(call 0\), 1 \(call 1\)"):
        replayed(Variant(Guessing()), [0, 2])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Calls([]),
        lambda: Calls("ab"),
        lambda: Calls([1]),
        lambda: Calls(["a", "a"]),
        lambda: Calls(["a"], grid=(3, 3)),
        lambda: Calls(["a"], chance_moves=[1, 1]),
        lambda: Calls(["a"], max_length=-1),
        lambda: Placements(None, dict),
        lambda: Placements(SquareGrid(1, 1), {}),
    ],
)
def test_an_encoding_checks_its_arguments(make):
    with pytest.raises(BoardRulesError, match="must be"):
        make()


def test_an_encoding_must_write_two_methods():
    assert Encoding.__abstractmethods__ == {"actions_for", "planes"}
