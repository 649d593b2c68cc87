"""A badly written rule gets an error that names it."""

from fractions import Fraction

import attrs
import pytest

from boardrules import BoardRulesError, FieldError, Outcome, replay
from boardrules.games import conect_go, six
from boardrules.house import (
    HouseRule,
    Misere,
    MoveLimit,
    PieRule,
    Repetition,
    amend,
    starting_from,
)
from tests.house.toys import Dice, Jump, Ring, rule

GAME = six.Rules.tic_tac_toe()
HALF = Fraction(1, 2)


def use_everything(rules):
    start = rules.start()
    state = start.after(start.legal_moves()[0])
    state.view(0), state.evaluate(), state.ordered_moves(), state.picture()
    rules.encoding().planes(state, 0, ()), state.game_status()
    for member in "move_label", "move_badge":
        getattr(state, member, repr)(state.legal_moves()[0])
    replay(state, "b1 a2 b2 a3")


@pytest.mark.parametrize(
    ("hook", "result", "advice"),
    [
        ("forbids", True, "a Violation, or None"),
        ("forbids", False, "a Violation, or None"),
        ("forbids_result", "no", "a Violation, or None"),
        ("extra_moves", None, r"a mapping .* or \{\}"),
        ("extra_moves", ["skip"], "a mapping"),
        ("extra_moves", {"skip": None}, "the game's own states"),
        ("extra_moves", {"skip": amend(GAME).start()}, "the game's own states"),
        ("extra_moves", {"two words": GAME.start()}, "one word"),
        ("extra_moves", {"": GAME.start()}, "one word"),
        ("extra_moves", {7: GAME.start()}, "one word"),
        ("after", None, "the game's own states"),
        ("after", Ring().start(), "the game's own states"),
        ("outcome", 0, "an Outcome or None"),
        ("outcome", None, r"the game is over \(line\).*return the outcome"),
        ("outcome", Outcome(2, (0, 0), "x"), "players 0 to 1"),
        ("outcome", Outcome(0, (0,), "x"), "a score for each"),
        ("outcome", Outcome(0, (0, 0), "x", payoffs=(2, -2)), "payoff_range and payoff_sum"),
        ("remember", None, "a Faulty, such as self"),
        ("seats", (0, 0), r"the seats \(0, 1\)"),
        ("seats", None, r"the seats \(0, 1\)"),
        ("view", None, "a Faulty, such as self"),
        ("evaluate", 0.5, "a number for each player"),
        ("ordered_moves", (), "all the 8 moves"),
        ("picture", None, "a Picture"),
        ("move_label", None, "text"),
        ("move_badge", 73, "text or None"),
        ("game_status", None, "a GameStatus"),
        ("planes", None, "a mapping"),
        ("all_extra_moves", "skip", "a list of notations"),
        ("max_length", -1, "a whole number"),
        ("unused_hooks", ["forbid"], "names of hooks"),
    ],
)
def test_a_hook_that_returns_the_wrong_thing(hook, result, advice):
    with pytest.raises(BoardRulesError, match=rf"Faulty\.{hook}\b.*{advice}"):
        use_everything(amend(GAME, rule(**{hook: lambda *_: result})))


@pytest.mark.parametrize(
    ("odds", "advice"),
    [
        (None, "pairs"),
        ({0: 1}, "pairs"),
        ([0, 1], "pairs"),
        ([(0, 0.5), (1, 0.5)], "use a Fraction"),
        ([(0, 2), (1, -1)], "use a Fraction"),
        ([(0, HALF)], "sum to 1/2"),
        ([], "sum to 0"),
        ([(0, HALF), (0, HALF)], "lists 0 twice"),
        ([(7, 1)], r"lists 7 but it was given only \[0, 1\]"),
    ],
)
def test_wrong_odds(odds, advice):
    state = amend(Dice(), rule(chance_outcomes=lambda *_: odds)).start()
    with pytest.raises(BoardRulesError, match=rf"Faulty\.chance_outcomes.*{advice}"):
        state.legal_moves()


def test_two_rules_with_the_same_extra_move():
    with pytest.raises(BoardRulesError, match="Jump and Faulty both add the move 'jump'"):
        amend(Ring(), Jump(), rule(extra_moves=lambda state: {"jump": state})).start().legal_moves()


@pytest.mark.parametrize(("game", "notation"), [(GAME, "a1"), (GAME, "A1"), (Ring(), "left")])
def test_an_extra_move_that_clashes_with_the_games_notation(game, notation):
    start = amend(game, rule(extra_moves=lambda state: {notation: state})).start()
    for use in start.legal_moves, lambda: start.play(notation):
        with pytest.raises(BoardRulesError, match=f"Faulty adds the move '{notation}'"):
            use()


def test_an_action_space_says_what_it_needs():
    skip = {"extra_moves": lambda state: {"skip": state}}
    with pytest.raises(BoardRulesError, match=r"Faulty adds moves.*all_extra_moves\(self, rules\)"):
        amend(GAME, rule(**skip)).encoding()
    rules = amend(GAME, rule(**skip, all_extra_moves=lambda rules: ["other"]))
    with pytest.raises(BoardRulesError, match="Faulty offers 'skip', so add it"):
        rules.encoding().legal_actions(rules.start(), ())


@attrs.define
class Mutable(HouseRule):
    count: int = 0


@attrs.frozen
class HoldsAList(HouseRule):
    cells: list = attrs.field(factory=list)


class Undecorated(HouseRule):
    def __init__(self):
        self.count = 0


class HalfAScale(HouseRule):
    payoff_sum = 0


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (PieRule, r"PieRule\(\), not a class"),
        ([PieRule()], "a subclass of HouseRule"),
        (Mutable(), "Mutable does not hash.*attrs.frozen"),
        (HoldsAList(), "HoldsAList does not hash.*tuples"),
        (Undecorated(), "Undecorated has fields.*attrs.frozen"),
        (HalfAScale(), "HalfAScale must be given both"),
        (rule(forbid=lambda *_: None), "Should forbid be forbids"),
    ],
    ids=lambda _: "",
)
def test_what_is_no_house_rule(value, advice):
    with pytest.raises(BoardRulesError, match=advice):
        amend(GAME, value)


def test_what_is_no_game_or_no_state():
    for rules in six.Rules, None, PieRule():
        with pytest.raises(FieldError, match="a rules value"):
            amend(rules)
    with pytest.raises(FieldError, match="starting_from"):
        amend(GAME.start(), PieRule())
    for state in GAME, six.State, "x=a1":
        with pytest.raises(FieldError, match="a state"):
            starting_from(state)


@pytest.mark.parametrize("house_rule", [PieRule(), Misere()], ids=repr)
@pytest.mark.parametrize("game", [Ring(players=1), conect_go.Rules(players=3)], ids=lambda _: "")
def test_a_rule_for_two_players(game, house_rule):
    with pytest.raises(FieldError, match=f"2 for {type(house_rule).__name__}"):
        amend(game, house_rule)


@pytest.mark.parametrize(
    "make",
    [
        lambda: MoveLimit(0),
        lambda: MoveLimit(2.5),
        lambda: Repetition(1),
        lambda: Repetition(forbid="yes"),
    ],
)
def test_bad_options(make):
    with pytest.raises(FieldError):
        make()
