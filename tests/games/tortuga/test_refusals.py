import pytest

from boardrules import FieldError, IllegalMove, NotationError, PositionError
from boardrules.games import tortuga
from boardrules.games.tortuga import Chain, Hop, Step
from boardrules.topology import Hex, Square
from tests.support import NOT_MOVES, random_game

START = tortuga.Rules().start()
D1, D3 = START.grid.cell("d1"), START.grid.cell("d3")


def position(text, **options):
    return tortuga.Rules(**options).parse_position(text + " turn=south")


LADDER = "south=d1,a1 overturned=d2 north=d4,g4"
FORK = "south=d2 north=d3,c2,d5"


REFUSED = [
    (START, "d2-d1", "not_forward", 4, "a turtle only goes forward"),
    (START, "c2-e2", "not_forward", 4, "only goes forward"),
    (START, "c2:e2", "not_forward", 4, "only goes forward"),
    (START.play("d2-d3"), "d6-d7", "not_forward", 4, "only goes forward"),
    (START.play("d2-d3"), "d6-d3", "not_adjacent", 5, "next cell"),
    (START, "d1-d3", "not_adjacent", 5, "a hop is written d1:d3"),
    (START, "d2:d3", "not_a_hop", 5, "straight over one turtle"),
    (START, "d2:d4", "nothing_to_hop", 5, "no turtle on d3"),
    (START, "d1-d2", "occupied", 5, "d2 is not empty"),
    (START, "d1:b1", "occupied", 5, "b1 is not empty"),
    (START, "d4-d5", "no_turtle", 5, "no turtle on d4"),
    (START, "d6-d5", "not_yours", 5, "is North's, and South is to move"),
    (START, "pass", "no_pass", 5, "there is no pass"),
    (START, "a5-a6", "off_board", 1, "'a5' is not a cell"),
    (START, Step(D1, Hex(9, 9)), "off_board", 1, "Hex(q=9, r=9)"),
    (START, Step(Hex(8, -3), D3), "off_board", 1, "Hex(q=8, r=-3)"),
    (START, Step("d2", "d3"), "not_a_move", 5, "grid.cell(name)"),
    (START, "d2", "notation", 5, "a step is d2-d3"),
    (START, "d2-d3-d4", "notation", 5, "is not a move"),
    (START, "d1:d3:", "notation", 5, "is not a move"),
    (START, Square(0, 0), "not_a_move", 5, "not Square"),
    (START, Chain(D1, []), "not_a_move", 5, "at least one hop"),
    (START, "d2-d4", "not_adjacent", 5, "a step goes to the next cell"),
    (
        START,
        "d1:d3+",
        "needless_sign",
        8,
        "d2 is not overturned, so that hop takes no sign: d1:d3",
    ),
    (position(LADDER), "d2-d3", "overturned", 7, "nobody moves it"),
    (position(LADDER), "d1:d3", "missing_sign", 8, "d1:d3+:d5 or d1:d3-:d5"),
    (position(LADDER), "d1:d3-", "unfinished_chain", 10, "must go on: d1:d3-:d5"),
    (position("south=d1,d2 north=d4"), "d1:d3:d5", "mixed_chain", 6, "own and rival"),
    (position("south=d1,d4 north=d2"), "d1:d3:d5", "mixed_chain", 6, "own and rival"),
    (
        position(FORK),
        "d2-e2",
        "must_capture",
        9,
        "begin with a hop over a rival, as you can from d2",
    ),
    (position("south=d2,e2 north=d3"), "d2:f2", "must_capture", 9, "from d2 or e2"),
    (
        position(LADDER, capture="any_hop"),
        "a1-a2",
        "must_capture",
        9,
        "cross a rival, as you can from d1",
    ),
    (
        position(LADDER, capture="any_hop", chain="free"),
        "d1:d3+",
        "must_capture",
        9,
        ": d1:d3+:d5",
    ),
    (
        position(LADDER + " left=5", capture="any_hop", move_limit=5),
        "a1-b2",
        "must_capture",
        9,
        "d1",
    ),
    (
        position("south=d1,c1 overturned=d2 north=d4", capture="any_hop"),
        "d1:b1",
        "must_capture",
        9,
        "d1",
    ),
    (position(FORK, chain="longest"), "d2:b2", "not_longest", 10, "longest chain, by d4"),
    (position("south=c6 north=d7"), "c6-d7", "game_over", 12, "over"),
    (position("south=d6 north=a4").play("d6-d7"), "a4-a3", "game_over", 11, "over"),
    (tortuga.Rules(move_limit=1).start().play("d2-d3"), "d6-d5", "game_over", 13, "over"),
]


@pytest.mark.parametrize(
    ("state", "move", "code", "rule", "words"),
    REFUSED,
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_its_rule(state, move, code, rule, words):
    violation = state.why_illegal(move)
    assert (violation.code, violation.rule) == (code, f"tortuga.{rule}")
    assert words in violation.message
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    assert caught.value.violation == violation


def test_only_the_first_few_ways_to_finish_are_named():
    state = position("south=d1 north=a4 overturned=d2,d4,d6")
    assert state.why_illegal("d1:d3+").message.count("d1:d3+:") == 4
    assert state.why_illegal("d1:d3").message.endswith("d1:d3-:d5+:d7- and more")


@pytest.mark.parametrize("value", NOT_MOVES, ids=lambda value: type(value).__name__)
def test_any_other_value_is_refused(value):
    assert START.why_illegal(value).code == "not_a_move"
    assert START.why_illegal(Step(value, value)).code == "not_a_move"
    with pytest.raises(NotationError):
        START.parse_move(value)
    with pytest.raises(FieldError):
        START.format_move(value)
    with pytest.raises(FieldError):
        START.continuations(value)


def test_a_chain_is_made_of_hops_with_real_signs():
    for hops in [D3], Hop(D3):
        with pytest.raises(FieldError, match="hops must be an iterable of Hop values"):
            Chain(D1, hops)
    with pytest.raises(FieldError, match="sign must be"):
        Hop(D3, None)


def test_continuations_refuse_a_chain_that_leads_nowhere():
    with pytest.raises(IllegalMove, match="longest chain"):
        position(FORK, chain="longest").continuations("d2:b2")
    with pytest.raises(FieldError, match="begun must be"):
        START.continuations("d2-d3")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("south=d2 north=d2 turn=south", "d2 holds two turtles"),
        ("south=d2 overturned=d2 turn=south", "d2 holds two turtles"),
        ("south=a2,a3,b2,b3 overturned=c2,c3,c4 turn=south", "7 turtles, and the game has 6"),
        ("south=b2 overturned=a1 turn=south", "no hop crosses the corner a1"),
        ("south=c5 north=b2 turn=south", "South has a turtle on the rival's home"),
        ("south=c5 north=c1 turn=north", "North has a turtle on the rival's home"),
        ("south=g1 turn=south", "turtles: no cell is named 'g1'"),
        ("south=b2", "needs turn=south or turn=north"),
        ("south=b2 turn=south left=3", "left out when there is no move_limit"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(text, reason):
    with pytest.raises(PositionError, match=reason):
        tortuga.Rules(side=3).parse_position(text)


@pytest.mark.parametrize("arguments", [{"turtles": "d1"}, {"to_move": 2}, {"moves_left": 6}])
def test_a_bad_set_up_is_refused(arguments):
    with pytest.raises(PositionError, match=next(iter(arguments))):
        tortuga.Rules(move_limit=5).set_up(**{"turtles": ["d1", "d7"]} | arguments)


@pytest.mark.parametrize("blocked", ["loses", "passes"])
@pytest.mark.parametrize("move_limit", [None, 12])
def test_every_position_reads_back_from_its_line_and_its_repr(blocked, move_limit):
    rules, endings = tortuga.Rules(side=3, blocked=blocked, move_limit=move_limit), set()
    for seed in range(150):
        for state in random_game(rules, seed):
            assert rules.parse_position(state.format_position()) == state
        assert eval(repr(state)) == state
        endings.add(state.outcome.reason)
    assert ("move_limit" in endings) == (move_limit is not None)


def test_a_large_position_has_a_short_repr():
    assert repr(tortuga.Rules(side=10).start()) == "<tortuga.State, side 10: South to move>"


@pytest.mark.parametrize(
    ("state", "caption"),
    [
        (START.play("d2-d3"), "North to move"),
        (position("south=c6 north=d7"), "North wins: South cannot move"),
        (position("north=d1"), "North wins: North has reached South's home"),
        (position("south=d1 north=d7 left=0", move_limit=1), "A draw: the move limit is reached"),
        (position("overturned=d4", blocked="passes"), "A draw: neither can move"),
    ],
)
def test_the_diagram_says_how_things_stand(state, caption):
    assert str(state).splitlines()[-1].startswith(caption + " (")


@pytest.mark.parametrize("value", ["d2-d3", None])
def test_after_does_not_take_a_stranger_for_a_pass(value):
    with pytest.raises(FieldError, match="play is what takes notation"):
        tortuga.Rules().start().after(value)


def test_a_step_is_not_told_to_be_a_hop_that_cannot_land():
    state = tortuga.Rules().set_up(turtles=["d3 d4", "d5"])
    assert state.why_illegal("d3-d5").message == "a step goes to the next cell"


def test_the_diagram_shows_which_way_each_turtle_faces():
    state = tortuga.Rules(side=3).set_up(turtles=["b1", "d4"], overturned="c3", to_move=1)
    assert str(state).splitlines() == [
        "         c5",
        "     b4     vd4",
        " a3      c4      e3",
        "     b3      d3",
        " a2     *c3      e2",
        "     b2      d2",
        " a1      c2      e1",
        "    ^b1      d1",
        "         c1",
        "North to move (^ South, v North, * overturned)",
    ]


@pytest.mark.parametrize("player", [0, 1])
def test_rule_4_is_cited_exactly_for_moves_that_gain_no_ground(player):
    turtles = ["d4", "a4"] if player == 0 else ["a1", "d4"]
    state = tortuga.Rules().set_up(turtles=turtles, to_move=player)
    grid, middle = state.grid, state.grid.cell("d4")
    for cell in grid:
        rise = round(grid.centre(middle)[1] - grid.centre(cell)[1], 6) * (-1 if player else 1)
        violation = state.why_illegal(tortuga.Step(middle, cell))
        assert (violation is not None and violation.code == "not_forward") == (rise <= 0)


def test_a_refusal_shows_the_whole_chain_and_knows_whose_turn_it_is():
    state = tortuga.Rules().set_up(turtles=["d1 d2", "a4"], overturned="d4")
    assert state.why_illegal("d1:d3:d5").message.endswith("rival: d1:d3:d5+ or d1:d3:d5-")
    assert state.continuations("d1") == state.continuations(state.grid.cell("d1"))
    message = state.play("d2-c2").why_illegal("d1-d2").message
    assert message == "the turtle on d1 is South's, and North is to move"


@pytest.mark.parametrize(("turtles", "turn"), [(["c6", "d7 g4"], 1), (["d1 a1", "e1"], 0)])
def test_a_draw_at_the_limit_reads_back_when_one_side_is_blocked(turtles, turn):
    rules = tortuga.Rules(move_limit=5)
    state = rules.set_up(turtles=turtles, to_move=turn, moves_left=0)
    assert state.outcome.truncated
    assert rules.parse_position(state.format_position()) == state
