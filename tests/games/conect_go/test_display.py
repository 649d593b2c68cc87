"""What a player sees of a position."""

import pytest

from boardrules import BoardRulesError, replay
from boardrules.games.conect_go import Attack, PlanTable
from boardrules.protocols import Card, Label, Line, Tile
from boardrules.topology import Square
from tests.games.conect_go import samples
from tests.games.conect_go.diagrams import position

DIAGRAM = """
      _  _ _
    R R  . o _
    _ .+ . X+ _
    _ x  . B _
      _  B _
"""


def test_the_diagram_shows_owners_cards_closed_cells_and_the_turn():
    state = position(DIAGRAM, cards={"c1": "Ogre"}, handicaps=[-2, 0], missing_turn=[1])
    assert str(state).splitlines() == [
        "        _     _     _",
        "3 R:Man R:Man .     .:Man _",
        "2 _     .+    .     x+Man _",
        "1 _     x     .     B:Ogr _",
        "        _     B:Man _",
        "        a     b     c",
        "Blue to attack or pass; Blue 1 (next challenge -2), Red 1 (misses a turn)",
    ]
    assert repr(state) == "<conect_go.State, scores (1, 1): Blue to attack or pass>"


def test_the_picture_has_tiles_labels_and_the_attack_under_way():
    state = position(DIAGRAM, plan={"b1": {"diagonal": False, "stake": "capture", "remote": True}})
    picture = replay(state, "south2-b1 draw:Ant").picture()
    b1, south2 = Square(1, 0), Square(1, -1)
    tooltip = """b1: empty
It is won by a challenge on power of difficulty 7
It may be attacked from anywhere
It does not save a territory that touches it only diagonally from being cut off
Prize: a rival's cell with its card
Penalty: the opponent takes a cell"""
    ant = Card(
        "Ant",
        note="In a combat: attack 1 + 2d6, defence 2, resistance 5",
        values={"power": 1, "body": 1, "agility": 1},
    )
    assert set(picture.items) >= {
        Tile(Square(0, 0), "dead", legend="dead"),
        Tile(Square(0, 2), "owned", 1),
        Tile(south2, "home", 0),
        Tile(Square(0, -1), "home", legend="vacant base"),
        Label(b1, "Ant", note="★ ◎", tooltip=tooltip, card=ant),
        Line((south2, b1), 0, arrow=True),
    }
    assert picture.players == ("Blue", "Red")
    assert [sign for sign in "+★◎⇄" if f"{sign}:" in picture.footnote] == [*"+★◎"]


def test_the_last_picture_s_colours_agree_with_the_score():
    for steps in samples.games():
        state = steps[-1][1] if steps[-1][1].outcome else steps[-1][1].agree_to_end()
        tiles = [item for item in state.picture().items if isinstance(item, Tile)]
        colours = [tile.player for tile in tiles if tile.kind == "owned"]
        assert tuple(map(colours.count, range(state.rules.players))) == state.outcome.scores


def test_an_enclosed_cell_keeps_its_colour_until_the_end_and_says_whom_it_counts_for():
    a3 = Square(0, 2)
    items = position("_ _ _\n_ b R . _\n_ R R . _\n_ . . . _\n_ B _").picture().items
    tooltip = "a3: Blue's\nIt is cut off, so it counts for Red"
    assert set(items) >= {Tile(a3, "owned", 0), Label(a3, "", note="enclosed", tooltip=tooltip)}


def test_a_card_has_its_owner_and_shows_its_values_while_it_waits_to_be_placed():
    state = replay(position(plan={"b1": {"stake": "card"}}), "south2-b1 draw:Ant won draw:Ogre")
    picture = state.picture()
    labels = {(item.text, item.card.player) for item in picture.items if isinstance(item, Label)}
    assert labels == {("Man", 0), ("Man", 1), ("Ant", 0)}
    assert picture.footnote.endswith("To be placed: Ogre, with power 10, body 10, agility 10.")


def test_a_move_names_its_cells():
    state = position()
    for text, cells in ("south2-b1", "south2 b1"), ("swap:a1", "a1"), ("won", ""):
        assert state.move_cells(state.parse_move(text)) == tuple(
            map(state.grid.cell, cells.split())
        )


def test_each_phase_says_what_it_waits_for():
    state = position(plan_table=PlanTable(diagonal=1, shown=1, combat=1), quick_encounters=False)
    for move, phase, words in [
        ("south2-b1", "roll", "chance to roll the stake of b1"),
        ("stake:card", "turn_up", "chance to draw the occupant of b1"),
        ("draw:Ant", "decide", "Blue to fight Ant at b1 or withdraw"),
        ("fight", "encounter", "chance to throw two dice for Man at south2 against Ant at b1"),
    ]:
        state = state.play(move)
        assert (state.phase, state.waiting_for) == (phase, words)
        assert state.attack == Attack(Square(1, -1), Square(1, 0))
    state = state.play("7")
    assert (state.waiting_for, state.attack) == ("chance to draw Blue's prize card", None)
    assert state.play("draw:Ogre").waiting_for == "Blue to place Ogre on the home row"


@pytest.mark.parametrize("query", ["status", "owner", "card", "conditions"])
@pytest.mark.parametrize("cell", ["d1", Square(-1, -1), None, [0, 0]])
def test_a_query_refuses_what_is_no_cell(query, cell):
    with pytest.raises(BoardRulesError, match="cell"):
        getattr(position(), query)(cell)


@pytest.mark.parametrize("query", ["owned", "exits", "bridge", "territories", "counted", "far_row"])
def test_a_query_refuses_what_is_no_player(query):
    with pytest.raises(BoardRulesError, match="player"):
        getattr(position(), query)(-1)
