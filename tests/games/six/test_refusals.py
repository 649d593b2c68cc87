import pytest

from boardrules import FieldError, IllegalMove, NotationError, PositionError, replay
from boardrules.games import six, tortuga
from boardrules.topology import Hex, Square
from tests.support import NOT_MOVES

RULES = six.Rules(width=5, height=4)
DIAMOND = RULES.set_up(marks=["c2 b3 d3 c4", "d1 e2"], coloured=["c3", "d2"])


REFUSED = [
    ("c2", "occupied", 4, "c2 is already marked"),
    (" D1 ", "occupied", 4, "d1 is already marked"),
    ("c3", "coloured", 4, "c3 is coloured"),
    ("d2", "coloured", 4, "d2 is coloured"),
    ("f1", "off_board", 1, "'f1' is off the board, which ends at e4"),
    ("a0", "off_board", 1, "off the board"),
    ("a" + "9" * 5000, "off_board", 1, "off the board"),
    (Square(5, 0), "off_board", 1, "Square(x=5, y=0)"),
    (Square(0, 4), "off_board", 1, "off the board"),
    (Square(-1, 1), "off_board", 1, "off the board"),
    (Square(1, -1), "off_board", 1, "off the board"),
    ("Pass", "no_pass", 4, "there is no pass"),
    ("", "notation", 2, "is not a move"),
    ("b1 b2", "notation", 2, "one cell"),
    ("d2-d3", "notation", 2, "'d2-d3' is not a move"),
    (Hex(1, 1), "not_a_move", 2, "not Hex(q=1, r=1)"),
    (tortuga.Pass(), "not_a_move", 2, "not Pass()"),
]


@pytest.mark.parametrize(
    ("move", "code", "rule", "words"),
    REFUSED,
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_its_cause_and_its_rule(move, code, rule, words):
    violation = DIAMOND.why_illegal(move)
    assert (violation.code, violation.rule) == (code, f"six.{rule}")
    assert words in violation.message
    with pytest.raises(IllegalMove) as caught:
        DIAMOND.play(move)
    assert caught.value.violation == violation
    assert isinstance(caught.value, NotationError) == (
        isinstance(move, str) and code not in "occupied coloured"
    )


@pytest.mark.parametrize("value", NOT_MOVES, ids=lambda value: type(value).__name__)
def test_any_other_value_is_refused(value):
    assert DIAMOND.why_illegal(value).code == "not_a_move"
    with pytest.raises(NotationError):
        DIAMOND.parse_move(value)


@pytest.mark.parametrize(
    ("moves", "rule", "caption"),
    [
        ("a1 b1 a2 b2 a3", "six.10", "x wins: x has 3 in a line"),
        ("a1 b2 c3 a2 c2 c1 a3 b3 b1", "six.13", "A draw: the board is full"),
    ],
)
def test_a_finished_game_takes_no_mark(moves, rule, caption):
    end = replay(six.Rules.tic_tac_toe().start(), moves)
    violation = end.why_illegal("c3")
    assert (violation.code, violation.rule, end.marks_left) == ("game_over", rule, 0)
    assert end.why_illegal("z9") == end.why_illegal("pass") == violation
    assert str(end).endswith("\n" + caption)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x=a1 o=a1 turn=x", "a1 holds more than one"),
        ("x=a1 o-coloured=a1 turn=x", "a1 holds more than one"),
        ("o=c2,b3,d3,c4 turn=x", r"o encloses c3.*six\.5"),
        ("x=a1,a2,a3 o=b1,b2,b3", "won by x's line and by o's line"),
        ("x=a1,a2,a3 o=c1,b2,d2,b3,d3,c4 x-coloured=c2,c3", "won by x's line and by x's cells"),
        ("x=a1,a2,a3,c1,c2,c3", "no one mark completes all the lines"),
        ("x=a1,a2,a3,d2,c3,e3,d4", "no one mark completes all the lines and uncoloured polygons"),
        ("o-coloured=e2 turn=x", r"e2 is on the edge.*six\.6"),
        ("x=b2,c1,c3 o-coloured=c2 turn=x", r"c2 has a free way out.*six\.9"),
        ("x=f1 turn=o", "marks: no cell is named 'f1'"),
        ("x=a1", "needs turn=x or turn=o"),
        ("x=a1 turn=o left=3", "marks_left must be a whole number from 1 to 2, got 3"),
        ("turn=x left=2", "marks_left must be a whole number from 1 to 1, got 2"),
        ("turn=x left=two", "left= must be a whole number, got 'two'"),
        ("turn=z", "turn= must be x or o, got 'z'"),
        ("x=a1 x=a2", "x= is given twice"),
        ("a1 turn=x", "'a1' is not a field"),
        ("", "a position is a line of text"),
        (None, "a position is a line of text"),
        ("x=" + "a1," * 70_000, "at most 200,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_impossible_position_is_refused_with_the_reason(text, reason):
    with pytest.raises(PositionError, match=reason):
        six.Rules(width=5, height=4, line_length=3, cells_to_win=2).parse_position(text)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"coloured": ["b2", ""]}, "never|no cell is ever coloured"),
        ({"marks": "a1"}, "marks: .*two sets of cells"),
        ({"marks": [["a1"]]}, "marks: .*two sets of cells"),
        ({"marks": [[Hex(0, 0)], []]}, "marks: Hex.* is not a cell"),
        ({"to_move": 2}, "to_move must be"),
    ],
)
def test_a_bad_set_up_is_refused(arguments, reason):
    with pytest.raises(PositionError, match=reason):
        six.Rules.tic_tac_toe().set_up(**arguments)


def test_a_set_up_turn_is_whole_unless_told():
    rules = six.Rules(opening_marks=3)
    assert rules.set_up() == rules.start()
    assert rules.set_up(marks=["a1 a2", ""]) == replay(rules.start(), "a1 a2")
    assert rules.set_up(marks=["a1 a2 a3", ""]).marks_left == 2
    assert rules.set_up(marks=["a1", "b1"]).marks_left == rules.set_up(to_move=1).marks_left == 2
    assert rules.parse_position(" LEFT=2  turn=X x=A1\r\n") == rules.start().play("a1")


def test_a_repr_is_short_and_rebuilds_a_small_position():
    assert eval(repr(DIAMOND)) == DIAMOND
    crowded = six.Rules().set_up(
        marks=[[Square(x, y) for x in range(0, 19, 2) for y in (0, 2, 4, 6)], []]
    )
    assert repr(crowded) == "<six.State, 40 marks: x to move, 2 marks left>"


def test_a_wide_diagram_keeps_its_columns_in_line():
    top, bottom, letters, _ = str(six.Rules(width=28, height=2).start().play("ab1")).splitlines()
    assert (top[-6:], bottom[-6:], letters[-6:]) == ("  .  .", "  .  x", " aa ab")
    assert len(top) == len(bottom) == len(letters)


def test_the_diagram_shows_marks_colours_and_whose_turn_it_is():
    state = RULES.set_up(marks=["c2 b3 d3 c4", "d1 e2"], coloured=["c3", "d2"], to_move=1)
    assert str(state.play("a1")).splitlines() == [
        "4 . . x . .",
        "3 . x X x .",
        "2 . . x O o",
        "1 o . . o .",
        "  a b c d e",
        "o to move, 1 mark left; coloured: X 1, O 1",
    ]


def test_a_set_up_position_keeps_its_turn_and_frees_no_coloured_cell():
    names = {DIAMOND.format_move(move) for move in DIAMOND.legal_moves()}
    assert (len(names), names & {"c3", "d2"}) == (12, set())
    assert RULES.set_up(marks=["a1", "b1"], marks_left=1).marks_left == 1
    assert six.Rules.tic_tac_toe().set_up(marks=["a1 a2", "b1 b2 b3"]).outcome.winner == 1


@pytest.mark.parametrize("query", ["marks", "coloured"])
def test_there_is_no_third_player(query):
    with pytest.raises(FieldError, match="player must be a whole number from 0 to 1"):
        getattr(DIAMOND, query)(2)
