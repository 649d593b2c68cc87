"""Notation, and the checked path's agreement with the list of moves."""

import typing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError, IllegalMove, NotationError, replay
from boardrules.games import tortuga
from boardrules.games.conect_go import (
    Attack,
    Card,
    Choose,
    Deck,
    Draw,
    Fight,
    Move,
    Pass,
    Plan,
    PlanEntry,
    PlanTable,
    Relocate,
    Result,
    Roll,
    Rules,
    Throw,
    Withdraw,
)
from boardrules.topology import Hex, Square
from tests.games.conect_go.diagrams import DECK, moves, position, refusal
from tests.support import NOT_MOVES, random_game

A1, B1, SOUTH2 = Square(0, 0), Square(1, 0), Square(1, -1)
NOTATIONS = {
    "south2-b1": Attack(SOUTH2, B1),
    "a1>north3": Relocate(A1, Square(2, 3)),
    "pass": Pass(),
    "fight": Fight(),
    "withdraw": Withdraw(),
    "claim:a1": Choose("claim", A1),
    "draw:Ogre": Draw("Ogre"),
    "shown:no": Roll("shown", False),
    "encounter:combat": Roll("encounter", "combat"),
    "attribute:body": Roll("attribute", "body"),
    "difficulty:10": Roll("difficulty", 10),
    "won": Result(True),
    "lost": Result(False),
    "7": Throw(7),
}


@pytest.mark.parametrize(("text", "move"), NOTATIONS.items())
def test_each_move_is_written_and_read_back_in_any_letter_case(text, move):
    state = position()
    assert (state.format_move(move), state.parse_move(f" {text.upper()}\n")) == (text, move)


def test_every_kind_of_move_has_a_notation():
    assert {type(move) for move in NOTATIONS.values()} == set(typing.get_args(Move))


def test_awkward_names_get_distinct_notations_without_spaces():
    awkward = [
        "Bog Troll",
        "bog_troll",
        "Bog_Troll#1",
        "a,b=(1)",
        "x:y-z",
        "7",
        "ıi",
        "ii",
        "Straße",
    ]
    deck = Deck(["good luck", "good_luck", "a:b"], [Card(name, [1, 1, 1]) for name in awkward])
    start = Rules(size=3, deck=deck).start()
    for move in *start.legal_moves(), *(Roll("attribute", name) for name in deck.attributes):
        text = start.format_move(move)
        assert text.split() == [text]
        assert start.parse_move(text) == start.parse_move(text.upper()) == move
    assert "draw:bog_troll" in moves(start)


def test_a_name_may_be_typed_with_its_spaces():
    start = Rules(deck=Deck(DECK.attributes, [Card("Bog Troll", [1, 1, 1])])).start()
    assert moves(start) == {"draw:Bog_Troll"}
    assert start.parse_move("draw:bog troll") == Draw("Bog Troll")


@pytest.mark.parametrize(
    ("text", "code", "rule"),
    [
        ("", "notation", 9),
        ("b1", "notation", 9),
        ("south2-b1-b2", "notation", 9),
        ("claim:", "notation", 9),
        ("9" * 5000, "notation", 9),
        ("shown:maybe", "notation", 7),
        ("difficulty:²", "notation", 7),
        ("south2-d1", "off_board", 1),
        ("claim:south4", "off_board", 1),
        ("draw:Dragon", "unknown_card", 3),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_is_no_move_is_refused_with_a_rule(text, code, rule):
    assert refusal(position(), text) == (code, rule)
    with pytest.raises(NotationError):
        position().play(text)


@given(
    st.text() | st.from_regex(r"(draw|attribute|amount|stake|swap):.*|\w+[->]\w+", fullmatch=True)
)
def test_no_text_makes_why_illegal_raise(text):
    violation = position().why_illegal(text)
    assert violation is None or violation.rule.startswith("conect_go.")


def test_a_value_that_is_no_move_is_refused_in_every_phase():
    strangers = [*NOT_MOVES, A1, Hex(0, 0), tortuga.Pass(), Pass]
    for state in {state.phase: state for state in busy_games()}.values():
        for stranger in strangers:
            assert refusal(state, stranger)[0] == ("game_over" if state.outcome else "not_a_move")
            with pytest.raises(IllegalMove):
                state.play(stranger)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Attack("south2", "b1"),
        lambda: Relocate(A1, Hex(0, 0)),
        lambda: Choose("steal", A1),
        lambda: Draw(DECK.cards[0]),
        lambda: Roll("shown", 1),
        lambda: Roll("amount", True),
        lambda: Roll("colour", "red"),
        lambda: Result(1),
        lambda: position().format_move(A1),
    ],
)
def test_a_malformed_move_cannot_be_made(make):
    with pytest.raises(FieldError):
        make()


def busy_games():
    """Yield the states of small games with many stakes, both flags, and all the phases."""
    plan = Plan(
        [
            PlanEntry("b2", contestable=True),
            PlanEntry("c3", remote=True, card="Ant"),
            PlanEntry("a2", contestable=True, remote=True),
        ]
    )
    yield position("_ _ B\n_ B x . _\n_ b x B _\n_ B x . _\n_ B _", end_when_surrounded="all")
    for seed in range(12):
        options = {"players": 2 + seed % 3, "quick_encounters": seed != 3, "turn_limit": 30}
        table = PlanTable(stake=0.7, combat=0.2, difficulty_weights=[1] * 4 + [0] * 6)
        yield from random_game(
            Rules(size=3, base_cards=2, deck=DECK, plan=plan, plan_table=table, **options), seed
        )


def test_why_illegal_agrees_with_legal_moves_on_every_move_there_is():
    cells = [*position().grid, Square(-1, -1), Square(5, 0)]
    pairs = [kind(one, other) for kind in (Attack, Relocate) for one in cells for other in cells]
    actions = ["place", "discard", "claim", "abandon", "capture", "swap"]
    others = [
        *NOTATIONS.values(),
        *(Choose(action, cell) for action in actions for cell in cells),
        *map(Draw, ["Ant", "Man", "ant", "Dragon"]),
        *map(Throw, [1, 2, 12, 13]),
        *(Roll(condition, n) for condition in ("difficulty", "amount") for n in range(12)),
        *(Roll("stake", kind) for kind in ("none", "turn", "all")),
    ]
    phases, kinds = set(), set()
    for state in busy_games():
        legal = set(state.legal_moves())
        assert len(legal) == len(state.legal_moves())
        tried = {*legal, *others, *(pairs if state.phase == "turn" else ())}
        assert {move for move in tried if state.why_illegal(move) is None} == legal
        phases.add(state.phase)
        kinds.update(map(type, legal))
    assert (len(phases), kinds) == (14, set(typing.get_args(Move)))


def test_a_move_of_another_phase_is_told_what_the_game_waits_for():
    violation = replay(position(plan_table=PlanTable()), "south2-b1").why_illegal("shown:yes")
    assert str(violation) == (
        "that cannot happen now: the game waits for chance to roll whether b1 may be attacked "
        "diagonally (rule conect_go.7)"
    )


def test_text_that_is_no_move_is_shown_the_moves_of_this_phase():
    state = position(plan_table=PlanTable()).play("south2-b1")
    assert refusal(state, "yes") == ("notation", 7)
    assert "such as diagonal:yes or diagonal:no" in state.why_illegal("yes").message
    state = replay(state, "diagonal:no shown:no encounter:combat")
    assert "only none, card, cell" in state.why_illegal("stake:3").message


def test_names_that_would_be_written_alike_get_their_number_in_the_deck():
    deck = Deck(["p", "b", "a"], [Card(name, [1, 1, 1]) for name in ("a b", "a_b")])
    start = Rules(deck=deck).start()
    assert [start.format_move(move) for move in start.legal_moves()] == ["draw:a_b#1", "draw:a_b"]
