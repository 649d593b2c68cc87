"""Rules 21 to 24: territories, exits, bridges and enclosure."""

from boardrules import replay
from tests.games.conect_go.diagrams import moves, names, position, refusal


def test_rule_21_a_territory_links_diagonally_but_not_through_base_cells():
    state = position("""
          _ _ _ _
        R . . . . _
        _ . . . . _
        _ . b . . _
        _ b . . b _
          B B B B
    """)
    assert [names(group) for group in state.territories(0)] == ["a1 b2", "d1"]
    assert (state.territories(1), state.scores()) == ((), (3, 0))


def test_rule_22_an_exit_is_an_empty_cell_that_a_card_could_attack():
    state = position("""
          _  _  _
        R .  .  . _
        _ x  b  . _
        _ .+ x  o _
          _  B  _
    """)
    assert names(state.exits(0)) == "c1"
    assert names(state.exits(1)) == "a3"


WALLED = "_ _ _\nR . . . _\n_ . . . _\n_ x x x _\n_ B _"


def test_rule_22_a_player_with_only_dead_cells_in_reach_is_surrounded():
    assert position(WALLED).outcome.reason == "surrounded"


def test_rule_22_a_remote_empty_cell_is_an_exit_for_whoever_has_a_card():
    plan = {"c3": {"remote": True}}
    assert names(position(WALLED, plan=plan).exits(0)) == "c3"
    assert position(WALLED.replace("B", "_"), plan=plan).outcome.reason == "surrounded"


BRIDGED = """
      B _ _ _
    _ x b x . _
    _ x b x x _
    R . b x x _
    _ x b B x _
      _ _ _ _
"""


def test_rule_22_an_exit_may_need_a_relocation():
    state = position(BRIDGED)
    assert (names(state.exits(0)), state.outcome) == ("d4", None)
    assert position(BRIDGED.replace("b B", "b b")).outcome.reason == "surrounded"
    assert position(BRIDGED.replace("B _ _ _", "_ _ _ _"), bridges=False).outcome


ACROSS = """
      _ _ _ B
    _ b . . . _
    _ b b . B _
    _ . B . . _
    R . b . . _
      _ B _ _
"""


def test_rule_23_a_card_of_the_bridge_s_territory_moves_to_a_vacant_far_cell():
    state = position(ACROSS, cards={"b2": "Ogre"})
    assert names(state.bridge(0)) == "a3 a4 b1 b2 b3"
    assert {move for move in moves(state) if ">" in move} == {f"b2>north{n}" for n in (1, 2, 3)}
    assert refusal(state, "d3>north1") == refusal(state, "south2>north1") == ("off_bridge", 23)
    assert refusal(state, "b2>north4") == ("not_vacant", 23)
    assert refusal(state, "b2>east1") == ("not_far_row", 23)
    assert refusal(state, "b1>north1") == ("no_card", 5)
    state = state.play("b2>north2")
    assert (state.owner("b2"), state.card("b2"), state.to_move) == (0, None, 1)
    assert (state.owner("north2"), state.card("north2").name) == (0, "Ogre")
    assert "north2-b4" in moves(state.play("pass"))


def test_rule_23_the_card_may_be_joined_diagonally_but_the_bridge_may_not():
    assert "c4>north1" in moves(position(ACROSS.replace("_ b . . .", "_ b . B .")))
    broken = position(ACROSS.replace("b b .", ". b ."))
    assert not broken.bridge(0)
    assert refusal(broken, "b2>north1") == ("no_bridge", 23)
    assert "north4-d4" in moves(broken)


def test_rule_23_red_s_bridge_runs_from_west_to_east():
    diagram = "_ _ _\n_ . . . _\n_ r R r _\n_ . . . _\n_ B _"
    assert "b2>east3" in moves(position(diagram, to_move=1))
    assert refusal(position(diagram, to_move=1, bridges=False), "b2>east3") == ("no_bridge", 23)


POCKET = """
      _ _ _ _
    _ r r b b _
    _ r r r x _
    R . . . . _
    _ . . . b _
      _ B _ _
"""


def test_rule_24_a_territory_that_is_cut_off_counts_for_the_rival():
    state = position(POCKET)
    assert (state.scores(), names(state.counted(0)), state.owner("c4")) == ((1, 7), "d1", 0)
    assert state.agree_to_end().outcome.scores == (1, 7)
    assert position(POCKET, enclosure=False).scores() == (3, 5)


def test_rule_24_an_empty_cell_saves_a_territory_unless_it_is_a_forbidden_diagonal():
    assert position(POCKET.replace("r r r x", "r r r .+")).scores() == (3, 5)
    assert position(POCKET.replace("r r r x", "r . r x")).scores() == (3, 4)
    assert position(POCKET.replace("r r r x", "r .+ r x")).scores() == (1, 6)


def test_rule_24_a_far_row_card_saves_a_territory_next_to_it():
    assert position(POCKET.replace("_ _ _ _", "_ B _ _")).scores() == (3, 5)
    assert position(POCKET.replace("_ _ _ _", "B _ _ _")).scores() == (1, 7)


def test_rule_24_a_territory_on_its_own_home_edge_is_never_cut_off():
    assert position("_ _ _\n_ r r r _\n_ r r r _\n_ r b r _\n_ _ _").scores() == (1, 8)


def test_rule_24_cells_that_are_themselves_cut_off_take_nothing():
    assert position("_ _ _\n_ x b r _\n_ x x x _\n_ x x x _\n_ _ _").scores() == (1, 1)


def test_rule_24_all_transfers_are_made_at_once():
    state = position("""
          _ _ _ _
        _ r b r x _
        _ x x x b _
        _ x x x b _
        _ x x x b _
          _ _ _ _
    """)
    assert (names(state.counted(0)), names(state.counted(1))) == ("c4 d1 d2 d3", "a4 b4")


def test_rule_24_the_rival_with_most_cells_next_to_it_takes_it_and_a_tie_leaves_it():
    tie = "_ _ _\n_ x x g _\n_ r b x _\n_ x x x _\n_ _ _"
    assert position(tie, players=3).scores() == (1, 1, 1)
    assert position(tie.replace("r b x", "r b g"), players=3).scores() == (0, 1, 3)


def test_a_bridge_is_built_by_play():
    state = position("_ _ _\nR . . . _\n_ . B . _\n_ . b . _\n_ _ _")
    assert state.waiting_for == "Blue to attack or pass"
    state = replay(state, "b2-b3 draw:Man won pass")
    assert state.waiting_for == "Blue to attack, relocate or pass"


def test_a_rival_s_card_on_the_far_row_saves_no_territory():
    diagram = "_ G _\n_ r b x _\n_ x x x _\n_ x x x _\n_ _ _"
    assert position(diagram, players=3).scores() == (0, 2, 0)


def test_rule_23_a_relocated_card_no_longer_attacks_from_where_it_was():
    state = position("_ _ _\nR . b . _\n_ . B . _\n_ . b . _\n_ _ _")
    state = replay(state, "b2>north1 pass")
    assert moves(state) == {"north1-a3", "pass"}


def test_rule_22_a_remote_cell_is_no_exit_for_a_player_with_no_card():
    diagram = "_ _ _\nR . . . _\n_ . . . _\n_ b . . _\n_ _ _"
    state = position(diagram, plan={"c3": {"remote": True}})
    assert (names(state.exits(0)), names(state.exits(1))) == ("", "a2 a3 c3")
