"""Rules 1 to 19: the board, the plan, a turn and its encounter."""

from collections import Counter
from fractions import Fraction

import pytest

from boardrules import CHANCE, replay
from boardrules.games.conect_go import (
    Card,
    Conditions,
    Deck,
    Fighter,
    Plan,
    PlanEntry,
    PlanTable,
    Rules,
    combat_odds,
)
from tests.games.conect_go.diagrams import DECK, moves, names, odds, position, refusal

HALF = Fraction(1, 2)
COMBAT = {"b1": {"encounter": "combat"}}


def dealt(rules):
    state = rules.start()
    while state.to_move is CHANCE:
        state = state.after(state.legal_moves()[0])
    return state


def test_rule_1_the_board_has_140_cells_and_each_seat_its_side():
    state = dealt(Rules(players=4))
    assert (len(state.grid), len(state.field)) == (140, 100)
    for player, side in enumerate(["south", "west", "north", "east"]):
        assert state.owned(player) == state.home_row(player)
        assert state.home_row(player) == state.grid.cell_set(f"{side}{n}" for n in range(1, 11))
        assert state.far_row(player) == state.home_row((player + 2) % 4)
    assert [replay(state, ["pass"] * n).to_move for n in range(4)] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("base", "field"), [("south2", "b1"), ("west2", "a2"), ("north1", "a26"), ("east26", "z26")]
)
def test_rule_1_base_cells_are_numbered_from_the_west_or_south(base, field):
    grid = Rules(size=26).start().grid
    step = grid.cell(base) - grid.cell(field)
    assert abs(step.x) + abs(step.y) == 1


def test_rule_2_the_default_deck_is_the_norse_one():
    deck = Rules().deck
    assert (len(deck.cards), len(deck.attributes)) == (144, 7)
    assert len({card.suit for card in deck.cards}) == 6


@pytest.mark.parametrize(("cards", "stock"), [(141, 141), (140, 280), (70, 210), (1, 141)])
def test_rule_3_the_stock_is_the_fewest_decks_with_more_cards_than_cells(cards, stock):
    deck = Deck(["a", "b", "c"], [Card(f"{n}", [1] * 3) for n in range(cards)])
    assert len(Rules(deck=deck).start().stock()) == stock


def test_rule_3_a_draw_is_uniform_over_what_is_left():
    state = Rules(size=3, deck=DECK).start().play("draw:Ant").play("draw:Ant")
    assert odds(state) == {
        "draw:Ant": Fraction(6, 22),
        "draw:Man": Fraction(8, 22),
        "draw:Ogre": Fraction(8, 22),
    }
    state = Rules().start().play("draw:Odin")
    assert len(state.legal_moves()) == 143
    assert refusal(state, "draw:Odin") == ("not_in_stock", 3)


def test_rule_4_each_player_is_dealt_a_row_of_cards_by_chance():
    cards = Rules().deck.cards
    state = replay(Rules().start(), [Rules().start().legal_moves()[n] for n in range(19)])
    assert (state.to_move, state.phase) == (CHANCE, "deal")
    state = dealt(Rules())
    assert [state.card(cell) for cell in state.home_row(0)] == list(cards[:10])
    assert [state.card(cell) for cell in state.home_row(1)] == list(cards[10:20])


@pytest.mark.parametrize(("count", "numbers"), [(1, "5"), (2, "5 6"), (3, "4 5 6")])
def test_rule_4_fewer_base_cards_stand_in_the_middle(count, numbers):
    state = dealt(Rules(players=4, base_cards=count))
    for player, side in enumerate(["south", "west", "north", "east"]):
        assert names(state.owned(player)) == " ".join(side + n for n in numbers.split())


def test_rule_5_any_field_cell_may_hold_a_card_but_only_a_card_attacks():
    state = position("""
          _ _ _
        R . . . _
        _ x X o _
        _ b . . _
          _ _ B
    """)
    cells = ["a1", "b1", "a2", "b2", "c2", "south1", "south3"]
    assert [(state.status(cell), state.owner(cell), bool(state.card(cell))) for cell in cells] == [
        ("owned", 0, False),
        ("empty", None, False),
        ("dead", None, False),
        ("dead", None, True),
        ("empty", None, True),
        ("vacant", None, False),
        ("owned", 0, True),
    ]
    assert state.scores() == (1, 0)
    assert refusal(state, "a1-b1") == ("no_card", 5)


def test_rules_6_and_7_conditions_are_rolled_in_order_with_the_default_odds():
    state = position(plan_table=PlanTable()).play("south2-b1")
    assert odds(state) == {"diagonal:yes": HALF, "diagonal:no": HALF}
    state = state.play("diagonal:no")
    assert odds(state) == {"shown:yes": HALF, "shown:no": HALF}
    state = state.play("shown:no")
    assert odds(state) == {"encounter:combat": HALF, "encounter:challenge": HALF}
    assert moves(state.play("encounter:combat")) >= {"stake:none"}
    state = state.play("encounter:challenge")
    assert odds(state) == {f"attribute:{name}": Fraction(1, 3) for name in DECK.attributes}
    state = state.play("attribute:body")
    two_dice = Counter(a + b - 2 for a in range(1, 7) for b in range(1, 7) if a + b > 2)
    assert odds(state) == {f"difficulty:{n}": Fraction(two_dice[n], 35) for n in range(1, 11)}
    state = state.play("difficulty:4")
    kinds = ["card", "cell", "capture", "swap", "difficulty", "turn"]
    stakes = {f"stake:{kind}": Fraction(1, 18) for kind in kinds}
    assert odds(state) == {"stake:none": Fraction(2, 3), **stakes}
    assert state.play("stake:turn").phase == "turn_up"
    state = state.play("stake:difficulty")
    assert odds(state) == {f"amount:{n}": Fraction(1, 3) for n in (1, 2, 3)}
    assert state.play("amount:2").conditions("b1") == Conditions(
        diagonal=False,
        shown=False,
        encounter="challenge",
        attribute="body",
        difficulty=4,
        stake="difficulty",
        amount=2,
    )


def test_rule_7_conditions_stay():
    rolls = "diagonal:no shown:no encounter:combat stake:none"
    state = replay(position(plan_table=PlanTable()), f"south2-b1 {rolls} draw:Man lost pass")
    assert state.play("south2-b1").phase == "encounter"


def test_rule_7_the_table_can_be_replaced_and_what_is_certain_is_not_rolled():
    table = PlanTable(diagonal=0.1, shown=1, combat=1, stake=1, stake_weights=[0, 3, 0, 0, 0, 1])
    state = position(plan_table=table).play("south2-b1")
    assert odds(state) == {"diagonal:yes": Fraction(1, 10), "diagonal:no": Fraction(9, 10)}
    state = state.play("diagonal:no")
    assert odds(state) == {"stake:cell": Fraction(3, 4), "stake:turn": Fraction(1, 4)}
    assert refusal(state, "stake:none") == ("impossible_roll", 7)


def test_rule_8_a_written_plan_fixes_a_part_and_the_rest_is_rolled():
    plan = {"b1": {"shown": False, "attribute": "BODY", "difficulty": 2, "amount": 3}}
    state = replay(position(plan_table=PlanTable(), plan=plan), "south2-b1 diagonal:no")
    challenge = replay(state, "encounter:challenge stake:difficulty").conditions("b1")
    assert (challenge.attribute, challenge.difficulty, challenge.amount) == ("body", 2, 3)
    assert replay(state, "encounter:combat stake:none").conditions("b1") == Conditions(
        diagonal=False, shown=False, encounter="combat", stake="none"
    )


def test_rule_8_a_planned_card_is_kept_out_of_the_stock():
    state = Rules(plan=Plan([PlanEntry("e5", card="odin")])).start()
    assert set(odds(state).values()) == {Fraction(1, 143)}
    assert "draw:Odin" not in moves(state)


def test_rule_9_a_turn_is_one_attack_or_a_pass():
    state = position()
    assert moves(state) == {"south2-a1", "south2-b1", "south2-c1", "pass"}
    assert state.play("pass").to_move == 1
    assert replay(state, "south2-b1 draw:Man won").to_move == 1


def test_rule_10_cards_attack_the_empty_and_dead_field_cells_next_to_them():
    state = position("""
          _  _  _
        R .+ x+ R _
        _ x  B  . _
        _ b  o  x+ _
          _  _  _
    """)
    assert moves(state) == {"b2-b3", "b2-a2", "b2-c2", "b2-b1", "pass"}
    assert refusal(state, "b2-a3") == refusal(state, "b2-c1") == ("no_diagonal", 10)
    assert refusal(state, "b2-c3") == ("rival_cell", 10)
    assert refusal(state, "b2-a1") == ("own_cell", 10)
    assert refusal(state, "c3-c2") == ("not_your_card", 10)
    assert refusal(position(), "south2-south1") == ("base_cell", 10)
    assert refusal(position(), "south2-b2") == ("not_adjacent", 10)


def test_rule_10_a_remote_cell_is_attacked_from_anywhere_whatever_its_diagonal_condition():
    entry = {"remote": True, "diagonal": False}
    state = position(plan={"c3": entry, "a1": entry})
    assert len(state.legal_moves()) == 5
    for target in "c3", "a1":
        assert replay(state, f"south2-{target} draw:Man won").owner(target) == 0
    assert "south2-a1" in moves(replay(state, "south2-a1 draw:Man lost pass"))


CONTESTED = """
      _ _  _
    R . .  R _
    _ . .  . _
    _ r R  R+ _
      _ B  _
"""


def test_rule_10_a_contestable_cell_is_attacked_while_a_rival_holds_it_with_a_card():
    flag = {"contestable": True}
    plan = {"a1": flag, "b1": flag, "c1": {**flag, "diagonal": False}, "c3": flag}
    state = position(CONTESTED, plan=plan, end_when_surrounded="all")
    assert moves(state) == {"south2-b1", "pass"}
    assert refusal(state, "south2-a1") == ("rival_cell", 10)
    assert refusal(state, "south2-c1") == ("no_diagonal", 10)
    plan["c3"] = {**flag, "remote": True}
    assert "south2-c3" in moves(position(CONTESTED, plan=plan, end_when_surrounded="all"))


def test_rule_11_a_diagonal_that_turns_out_to_be_forbidden_costs_nothing():
    before = position(plan={"a1": {"diagonal": False, "card": "Ogre"}})
    state = before.play("south2-a1")
    assert (state.to_move, state.turns_played, state.card("a1")) == (0, 0, None)
    assert state.status("a1") == "empty"
    assert moves(state) == moves(before) - {"south2-a1"}


def test_rule_12_the_occupant_is_the_planned_card_or_else_a_draw():
    state = position(plan={"b1": {"card": "Ant"}})
    assert state.play("south2-b1").card("b1").name == "Ant"
    assert state.play("south2-a1").phase == "turn_up"


def test_rule_12_a_shown_card_may_be_left_alone_but_only_when_it_is_turned_up():
    state = replay(position(plan={"b1": {"shown": True}}), "south2-b1 draw:Man")
    assert (state.to_move, moves(state)) == (0, {"fight", "withdraw"})
    assert state.play("fight").phase == "encounter"
    state = replay(state, "withdraw pass")
    assert (state.status("b1"), state.card("b1").name, state.outcome) == ("empty", "Man", None)
    assert state.play("south2-b1").phase == "encounter"


def test_rule_12_a_planned_card_is_used_only_once():
    plan = {"b1": {"card": "Ant"}}
    state = position("_ _ _\nR . . . _\n_ . . . _\n_ . x . _\n_ B _", plan=plan)
    assert state.play("south2-b1").phase == "turn_up"


def test_rule_13_a_win_takes_the_cell_and_its_card_which_then_attacks():
    state = replay(position(), "south2-b1 draw:Ant won pass")
    assert (state.owner("b1"), state.card("b1").name) == (0, "Ant")
    assert state.card("south2").name == "Man"
    assert "b1-b2" in moves(state)


def test_rule_13_a_loss_leaves_a_dead_cell_that_anyone_may_attack():
    state = replay(
        position("_ _ _\n_ . . . _\nR . . . _\n_ . . . _\n_ B _"), "south2-a1 draw:Man lost"
    )
    assert (state.status("a1"), state.card("south2").name) == ("dead", "Man")
    state = replay(state, "west2-a1 won")
    assert (state.owner("a1"), names(state.dead())) == (1, "")


def test_rule_13_a_failed_attack_leaves_a_rival_their_cell():
    state = position(CONTESTED, plan={"b1": {"contestable": True}}, end_when_surrounded="all")
    assert replay(state, "south2-b1 lost").scores() == (0, 4)
    assert replay(state, "south2-b1 won").scores() == (1, 3)


def test_rule_13_wounds_do_not_last():
    first = replay(position(plan=COMBAT, quick_encounters=False), "south2-b1 draw:Man")
    lost = replay(first, ["12", "12", "12", "12", "2", "12", "2", "12"])
    assert replay(lost, "pass south2-b1").encounter == first.encounter


def test_rule_14_a_stake_applies_at_every_fight_and_cannot_be_declined():
    state = replay(position(plan={"b1": {"stake": "swap"}}), "south2-b1 draw:Man lost")
    assert refusal(state, "pass") == ("wrong_phase", 20)
    state = replay(state, "swap:b1 swap:west3 pass south2-b1 won")
    assert (state.phase, state.to_move) == ("swap", 0)


@pytest.mark.parametrize("stake", ["cell", "capture"])
def test_rule_14_a_penalty_with_no_choice_lapses(stake):
    state = replay(position(plan={"b1": {"stake": stake}}), "south2-b1 draw:Man lost")
    assert (state.phase, state.to_move) == ("turn", 1)


@pytest.mark.parametrize(
    "options", [{}, {"resistance_multiplier": 2}, {"resistance_from": "body"}], ids=str
)
def test_rule_15_a_combat_uses_the_deck_s_three_attributes_and_the_options(options):
    cards = [Card("Man", [9, 4, 3, 6]), Card("Elf", [1, 2, 5, 7])]
    deck = Deck(["luck", "speed", "bulk", "bite"], cards, combat=["bite", "bulk", "speed"])
    table = PlanTable(diagonal=1, shown=0, combat=1, stake=0)
    state = replay(position(deck=deck, plan_table=table, **options), "south2-b1 draw:Elf")
    assert odds(state)["won"] == combat_odds(Fighter(6, 3, 4), Fighter(7, 5, 2), **options)


def test_rule_16_the_attacker_strikes_first_and_the_first_card_at_0_loses():
    state = replay(position(plan=COMBAT, quick_encounters=False), "south2-b1 draw:Man 12 5")
    assert state.encounter.resistances == (25, 18)
    assert replay(state, "12 12 12 12 9").owner("b1") == 0
    assert replay(state, "12 12 12 12 8").phase == "encounter"


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize(
    ("own", "occupant", "status"),
    [("Wall", "Wall", "dead"), ("Wall", "Ant", "owned"), ("Ant", "Wall", "dead")],
)
def test_rule_17_a_combat_in_which_a_card_cannot_wound_needs_no_throw(own, occupant, status, quick):
    deck = Deck(DECK.attributes, [*DECK.cards, Card("Wall", [1, 10, 10])])
    state = position(plan=COMBAT, deck=deck, cards={"south2": own}, quick_encounters=quick)
    state = replay(state, f"south2-b1 draw:{occupant}")
    assert (state.to_move, state.status("b1")) == (1, status)


def test_rule_18_a_challenge_needs_strictly_more_in_its_own_attribute():
    deck = Deck(DECK.attributes, [*DECK.cards, Card("Elf", [9, 3, 9])])
    plan = {"b1": {"attribute": "body", "difficulty": 8}}
    state = replay(position(plan=plan, deck=deck, quick_encounters=False), "south2-b1 draw:Elf")
    assert [state.play(total).status("b1") for total in "67"] == ["dead", "owned"]


def test_rule_19_an_encounter_is_one_chance_move_or_none_if_it_is_certain():
    state = position().play("south2-b1")
    assert odds(state.play("draw:Man")) == {"won": Fraction(5, 12), "lost": Fraction(7, 12)}
    assert state.play("draw:Ogre").status("b1") == "dead"
    strong = position(cards={"south2": "Ogre"})
    assert replay(strong, "south2-b1 draw:Ant").status("b1") == "owned"


def test_rule_19_without_quick_encounters_each_throw_is_a_move():
    state = replay(position(quick_encounters=False), "south2-b1 draw:Man")
    assert odds(state) == {str(n): Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}
    assert refusal(state, "won") == ("wrong_phase", 19)
    assert refusal(state, "13") == ("impossible_throw", 18)
    assert refusal(replay(position(), "south2-b1 draw:Man"), "7") == ("wrong_phase", 19)


def test_a_player_s_own_contestable_cell_is_no_target():
    state = replay(position(plan={"b1": {"contestable": True}}), "south2-b1 draw:Man won pass")
    assert refusal(state, "south2-b1") == ("own_cell", 10)


def test_a_planned_card_that_was_turned_up_leaves_the_rest_of_its_copies_to_be_drawn():
    planned = replay(position(plan={"b1": {"card": "Ant"}}), "south2-b1 won west3-a3")
    assert odds(planned) == odds(replay(position(), "south2-b1 draw:Ant won west3-a3"))
