"""What a player is told: a refusal names the cell and the cause, and a phase who is to act."""

import pytest
from hypothesis import given

from boardrules import replay
from boardrules.games.conect_go import Attack, Choose, Conditions, Draw, Pass, PlanTable, Rules
from boardrules.testing import playouts, variants
from boardrules.topology import Square
from tests.games.conect_go.diagrams import position

BRIDGED = """
      _ _ B
    R B r  . _
    _ b .+ R _
    _ B .  B _
      _ B  _
"""
OFF = "is off the board, which has a1 to c3 and base cells such as south1 and east3"


def fought(stake, result):
    diagram = "_ _ _\nR r . . _\n_ . . . _\n_ b . . _\n_ B _"
    return replay(position(diagram, plan={"b1": {"stake": stake}}), f"south2-b1 draw:Ant {result}")


@pytest.mark.parametrize(
    ("move", "rule", "message"),
    [
        ("a1-d9", 1, f"'d9' {OFF}"),
        (Attack(Square(9, 9), Square(1, 0)), 1, f"Square(x=9, y=9) {OFF}"),
        (Attack(Square(0, 0), Square(8, 8)), 1, f"Square(x=8, y=8) {OFF}"),
        ("draw:Elf", 3, "the deck has no card 'Elf'"),
        ("a2-b2", 5, "a2 scores, but holds no card"),
        ("shown:3", 7, "shown takes yes or no, not '3'"),
        ("amount:no", 7, "amount takes a number, not 'no'"),
        (3, 9, "a move is a conect_go.Move or its notation, not 3"),
        ("c2-c3", 10, "Blue has no card on c2"),
        ("a1-south1", 10, "south1 is a base cell, and those are never attacked"),
        ("a1-a2", 10, "a2 is already Blue's"),
        ("c1-c2", 10, "c2 is Red's, and not contestable"),
        ("a3-b3", 10, "b3 is Red's, and holds no card to fight"),
        ("a1-b2", 10, "b2 is known to forbid diagonal attacks"),
        ("c2>north1", 23, "Blue has no card on c2"),
        ("a1>east1", 23, "east1 is not on Blue's far row, in the north"),
        ("a1>north3", 23, "north3 already holds a card"),
        ("c1>north1", 23, "c1 is not in the territory of a bridge"),
    ],
)
def test_a_refused_action_names_the_cell_and_the_cause(move, rule, message):
    violation = position(BRIDGED, plan={"b3": {"contestable": True}}).why_illegal(move)
    assert (violation.rule, violation.message) == (f"conect_go.{rule}", message)


def test_a_relocation_with_no_bridge_says_whose_lack_that_is():
    assert "no bridges" in position(bridges=False).why_illegal("south2>north1").message
    assert "Blue has no bridge" in position().why_illegal("south2>north1").message


@pytest.mark.parametrize(
    ("stake", "result", "waiting_for", "move", "message"),
    [
        ("card", "lost", "Blue to discard a base card", "discard:a1",
         "a1 is not a base cell with a card of Blue's"),
        ("cell", "won", "Blue to claim an empty cell", Choose("claim", Square(9, 9)),
         f"Square(x=9, y=9) {OFF}"),
        ("cell", "lost", "Blue to abandon a field cell", "claim:c3",
         "that cannot happen now: the game waits for Blue to abandon a field cell"),
        ("capture", "won", "Blue to capture one of a rival's field cells", "capture:a1",
         "a1 is not one of a rival's field cells"),
        ("capture", "lost", "Red to capture one of Blue's field cells", "capture:a3",
         "a3 is not one of Blue's field cells"),
        ("swap", "won", "Blue to pick the first of two cards to swap", "swap:c3",
         "c3 holds no card"),
        ("swap", "won swap:b1", "Blue to pick the card to swap with Ant at b1", "swap:b1",
         "b1 is already picked"),
        ("card", "won", "chance to draw Blue's prize card", Draw("Elf"),
         "the deck has no card 'Elf'"),
    ],
)  # fmt: skip
def test_a_stake_says_who_chooses_what(stake, result, waiting_for, move, message):
    state = fought(stake, result)
    assert (state.waiting_for, state.why_illegal(move).message) == (waiting_for, message)


def test_the_deal_a_bridge_and_an_encounter_say_what_they_wait_for():
    assert Rules().start().waiting_for == "chance to draw Blue's card for south1"
    assert position(BRIDGED).waiting_for == "Blue to attack, relocate or pass"
    quick = replay(position(), "south2-b1 draw:Man")
    assert quick.waiting_for == "chance to settle the challenge of Man at south2 against Man at b1"


def test_each_throw_of_a_combat_is_for_the_striker():
    table = PlanTable(diagonal=1, shown=0, combat=1, stake=0)
    state = replay(position(plan_table=table, quick_encounters=False), "south2-b1 draw:Man 12")
    assert state.waiting_for == "chance to throw two dice for Man at b1 against Man at south2"
    assert [state.format_move(move) for move in state.legal_moves()] == [*map(str, range(2, 13))]
    assert state.why_illegal("13").message == "two dice show 2 to 12, not 13"


def test_conditions_read_as_a_phrase():
    known = Conditions(diagonal=True, shown=True, stake="none")
    assert str(known) == "diagonals, shown, no stake"


@given(playouts(variants(Rules, quick_encounters=True)))
def test_a_turn_offers_in_words_just_the_kinds_of_move_that_are_legal(game):
    for state in game.states:
        if Pass() in state.legal_moves():
            kinds = {type(move).__name__.lower() for move in state.legal_moves()}
            assert set(state.waiting_for.replace(",", "").split()[2:]) - {"or"} == kinds
