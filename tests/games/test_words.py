"""What a front end shows: details of refusals, moves in words, and the meaning of clicks."""

import re

import pytest

from boardrules import replay
from boardrules.games import six, tortuga
from boardrules.protocols import GameStatus
from boardrules.topology import Square
from tests.games.six import test_refusals as of_six
from tests.games.tortuga import test_refusals as of_tortuga
from tests.support import ROOT

LADDER = tortuga.Rules().set_up(turtles=["d1 a1", "d6 g4"], overturned="d2 d4")


def refusals_of_six():
    moves = [row[0] for row in of_six.REFUSED]
    return [*map(of_six.DIAMOND.why_illegal, moves), of_six.DIAMOND.resign().why_illegal("a1")]


def refusals_of_tortuga():
    encoding = LADDER.rules.encoding()
    hop, stop, step = map(encoding.actions.index, ("d1:d3+", "stop", "a1-a2"))
    by_actions = [encoding.why_illegal(LADDER, actions) for actions in [(stop,), (hop, step)]]
    return [state.why_illegal(move) for state, move, *_ in of_tortuga.REFUSED] + by_actions


@pytest.mark.parametrize(
    ("game", "refusals"), [("six", refusals_of_six), ("tortuga", refusals_of_tortuga)]
)
def test_every_refusal_has_the_details_that_the_manual_lists(game, refusals):
    page = (ROOT / "docs" / "games" / f"{game}.md").read_text(encoding="utf-8")
    listed = {}
    for row in page.split("## Refusals")[1].splitlines():
        if row.startswith("| `"):
            _, codes, _, _, details, _ = row.split("|")
            listed |= dict.fromkeys(
                re.findall(r"`(\w+)`", codes), frozenset(re.findall(r"`(\w+)`", details))
            )
    found = {}
    for violation in refusals():
        assert violation.details
        found.setdefault(violation.code, set()).update(violation.details)
    assert found == listed


def test_details_name_cells_and_players():
    assert of_six.DIAMOND.why_illegal("D1").details == {"cell": "d1", "player": 1}
    assert of_six.DIAMOND.why_illegal("c3").details == {"cell": "c3", "player": 0}
    assert of_six.DIAMOND.why_illegal("f1").details == {"cell": "f1", "last": "e4"}
    assert LADDER.why_illegal("d1-c2").details == {"origin": "d1", "cell": "c2"}
    assert LADDER.why_illegal("d1:d3+:d5").details == {
        "cell": "d4",
        "legal": ["d1:d3+:d5+:d7", "d1:d3+:d5-:d7"],
        "more": 0,
    }


def told(state, move):
    return state.narrate([(state.parse_move(move), state.play(move))], None)


def test_a_mark_is_told_with_what_it_colours_or_completes():
    state = six.Rules().set_up(marks=["c2 b3 d3", "h1 i1 j1 k1 l1"], marks_left=1)
    assert told(state, "a1") == ["x marks a1."]
    assert told(state, "c4") == ["x marks c4 and colours c3, which makes 1 of the 6 needed."]
    assert told(state.play("a1"), "m1") == ["o marks m1 and completes a line."]
    ring = six.Rules().set_up(marks=["d1 c2 e2 b3 f3 a4 g4 b5 f5 c6 e6", "s19"])
    assert told(ring, "d7") == ["x marks d7 and colours 13 cells, which makes 13 in all."]


def test_a_match_tells_the_game_that_has_just_ended():
    state = replay(six.Match(six.Rules.tic_tac_toe()).start(), "a1 b1 a2 b2")
    assert told(state, "c3") == ["x marks c3."]
    assert told(state, "a3") == [
        "x marks a3 and completes a line.",
    ]


def test_a_move_of_tortuga_is_worded_with_what_it_does():
    chain = "from d1 to d3 to d5 to d7, overturning d6, taking d2, giving d4 to North"
    assert told(LADDER, "d1:d3+:d5-:d7") == [f"South hops {chain}."]
    assert LADDER.move_label(LADDER.parse_move("d1:d3+:d5-:d7")) == f"Hop {chain}"
    assert told(LADDER, "a1-a2") == ["South steps from a1 to a2."]
    blocked = tortuga.Rules(blocked="passes").set_up(turtles=["c6", "d7 g4"])
    assert (told(blocked, "pass"), blocked.move_label(tortuga.Pass())) == (
        ["South passes."],
        "Pass",
    )
    assert blocked.continue_move([]) == ((tortuga.Pass(),), ())


@pytest.mark.parametrize(
    ("clicks", "move", "code"),
    [
        ("d6", "d6-c6", "not_yours"),
        ("d7", "d7-d7", "no_turtle"),
        ("d1 d2", "d1-d2", "occupied"),
        ("a1 d5", "a1-d5", "not_adjacent"),
        ("d1 b1", "d1:b1", "nothing_to_hop"),
        ("d1 d3 d5 d6", "d1:d3+:d5+:d6", "not_a_hop"),
    ],
)
def test_clicks_that_begin_no_move_are_read_as_an_illegal_one(clicks, move, code):
    cells = [LADDER.grid.cell(name) for name in clicks.split()]
    assert LADDER.continue_move(cells) == ((), ())
    assert LADDER.format_move(LADDER.clicked_move(cells)) == move
    assert LADDER.why_illegal(move).code == code


def test_clicks_off_the_board_or_after_the_end_mean_nothing():
    for cells in [Square(0, 0)], [LADDER.grid.cell("d1"), None]:
        assert (LADDER.continue_move(cells), LADDER.clicked_move(cells)) == (((), ()), None)
    assert LADDER.resign().continue_move([]) == ((), ())


@pytest.mark.parametrize("moves", ["e2-e3 e5-e4", "c2-c3 c5-c4"])
def test_a_click_on_a_turtle_that_could_move_cites_the_forced_capture(moves):
    state = replay(tortuga.Rules().start(), moves)
    free = tortuga.Rules(capture="optional").parse_position(state.format_position())
    held_back = set(free.continue_move([])[1]) - set(state.continue_move([])[1])
    refusals = {state.why_illegal(state.clicked_move([cell])).rule for cell in held_back}
    assert state.grid.cell("d1") in held_back
    assert refusals == {"tortuga.9"}


def test_six_gives_its_task_and_its_coloured_cells_as_the_score():
    assert six.Rules().start().game_status() == GameStatus(prompt="Mark 1 free cell", scores=(0, 0))
    assert of_six.DIAMOND.game_status().scores == (1, 1)
    assert of_six.DIAMOND.resign(0).game_status() == GameStatus(scores=(1, 6), ending="x resigns")
    assert six.Rules.gomoku().start().game_status().scores is None
    assert replay(six.Rules(width=2, height=2).start(), "a1 a2 b1").game_status().prompt[5] == "1"
    won = six.Rules(cells_to_win=1).set_up(marks=["c2 b3 d3", "a1"]).play("c4")
    assert won.game_status().ending == "x has coloured 1 cell"


def test_tortuga_says_when_a_hop_or_a_pass_is_forced():
    start = tortuga.Rules().start()
    blocked = tortuga.Rules(blocked="passes").set_up(turtles=["c6", "d7 g4"])
    states = start, replay(start, "e2-e3 e5-e4"), blocked
    assert [state.game_status().prompt[:4] for state in states] == ["Move", "Hop ", "Pass"]


def test_a_rule_is_quoted_by_the_name_that_a_refusal_cites():
    assert tortuga.Rules().rule_text("tortuga.9") == (
        "Published: if any of the mover's turtles can begin with a hop over a rival, the move must "
        "be a chain that begins with such a hop. With the option "
        'capture="any_hop", a move must cross a rival if any chain can.'
    )
    assert all(six.Rules().rule_text(f"six.{number}") for number in range(1, 15))
    assert [six.Rules().rule_text(rule) for rule in ("six.15", "tortuga.9", "4", "")] == [None] * 4
