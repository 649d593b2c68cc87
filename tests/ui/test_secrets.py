"""Two games that differ only in what a viewer may not know look the same to that viewer."""

import json

import attrs
import goofspiel
import kuhn_poker
import pytest

from boardrules import IllegalMove
from boardrules.games import conect_go, six
from boardrules.house import MoveLimit, Repetition, amend
from boardrules.records import Record
from boardrules.ui import Table
from tests.ui.games import Deal, Hands, Sealed


def at(rules, moves, seed=0):
    return Table(Record(rules, moves), [None] * rules.players, seed=seed)


def all_that_is_shown(table, seat):
    steps = range(table.snapshot(seat)["last_step"] + 1)
    return [table.snapshot(seat, step=step) for step in steps], repr(table)


def refusal(table, seat, move):
    with pytest.raises(IllegalMove) as caught:
        table.play(seat, move)
    assert caught.value.__context__ is None
    return caught.value.violation, dict(caught.value.violation.details), str(caught.value)


@pytest.mark.parametrize("rules", [Hands(), amend(Hands(), MoveLimit(50))], ids=repr)
@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("length", range(7))
def test_a_rivals_card_shows_nowhere(rules, seat, length):
    def table(card):
        moves = ["high", "low", "hide:king", f"hide:{card}", "low", "high"]
        return at(rules, ["king", card, *moves[:length]])

    assert all_that_is_shown(table("ace"), seat) == all_that_is_shown(table("queen"), seat)


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize(
    ("rules", "one", "other"),
    [
        (kuhn_poker.Rules(), "J K bet", "Q K bet"),
        (kuhn_poker.Rules(), "J K bet pass", "Q K bet pass"),
        (goofspiel.Rules(cards=4), "2 1", "2 4"),
        (goofspiel.Rules(cards=4, players=3), "2 1 3", "2 4 3"),
    ],
)
def test_the_example_games_keep_their_secrets(rules, one, other, seat):
    assert all_that_is_shown(at(rules, one), seat) == all_that_is_shown(at(rules, other), seat)


def test_the_log_tells_what_was_seen_and_that_something_was_not():
    table = at(Hands(), "king ace high low hide:king hide:ace")
    said = ["Player 0 plays high.", "Player 1 plays low."]
    assert table.snapshot(0)["log"] == [
        "Chance gives king.",
        *said,
        "Player 0 plays hide:king.",
        "Player 1 moves in secret.",
    ]
    assert table.snapshot(1)["log"][0] == "Chance gives ace."
    assert table.snapshot(None)["log"][:2] == said


def test_a_refusal_and_a_hint_do_not_depend_on_a_secret():
    one, other = at(Hands(), "king ace"), at(Hands(), "king queen", seed=9)
    for move in ("peek", "fold", "nonsense", 7):
        assert refusal(one, 0, move) == refusal(other, 0, move)
    assert refusal(one, 0, "peek")[2] == "'peek' is not one of the legal moves: high, low"
    assert refusal(one, 0, "fold")[2] == "nobody may fold (rule hands.2)"
    assert one.hint(0) == other.hint(0)


@pytest.mark.parametrize("seat", [1, None])
def test_a_sealed_move_is_neither_marked_nor_counted(seat):
    one, other = at(Sealed(), "a1 done"), at(Sealed(), "b1 a1 c1 done")
    assert all_that_is_shown(one, seat) == all_that_is_shown(other, seat)
    assert one.snapshot(seat)["log"] == ["Player 0 moves in secret."]
    assert one.snapshot(0)["last"] == ["a1"]


def test_the_second_bidder_is_shown_as_the_mover_and_can_move():
    table = at(Sealed(), "a1 done")
    snapshot = table.snapshot(1)
    assert (snapshot["to_move"], snapshot["next"]) == (1, ["a1", "b1", "c1"])
    assert "Player 1 to move" in snapshot["svg"]
    assert [move["label"] for move in snapshot["moves"]] == ["Guess a1", "Guess b1", "Guess c1"]
    assert table.hint(1) in snapshot["moves"]
    assert table.play(1, "a1").snapshot(1)["outcome"]["winner"] == 1


def test_an_onlooker_gets_a_board_only_if_the_game_says_what_they_may_see(monkeypatch):
    snapshot = at(Sealed(), "a1 done").snapshot(None)
    assert (snapshot["svg"], snapshot["text"], snapshot["notes"]) == (None, "", {})
    assert at(Hands(), "king ace").snapshot(None)["text"] == ""
    assert at(amend(Sealed(), MoveLimit(9)), "").snapshot(None)["svg"] is None
    assert at(amend(six.Rules.tic_tac_toe(), Repetition()), "a1").snapshot(None)["svg"]

    def onlooker_view(state):
        return attrs.evolve(state, cards=(None, None))

    monkeypatch.setattr(Deal, "onlooker_view", onlooker_view, raising=False)
    snapshot = at(Hands(), "king ace high").snapshot(None)
    assert (snapshot["text"], snapshot["log"]) == (
        "(None, None) ('high',)",
        ["Player 0 plays high."],
    )


@pytest.mark.parametrize("seat", [0, 1, None])
def test_neither_a_plan_nor_the_seed_shows(seat):
    def table(card, stake, seed):
        plan = conect_go.Plan([conect_go.PlanEntry("c3", card=card, stake=stake)])
        return at(conect_go.Rules(size=3, base_cards=1, plan=plan), "draw:Thor draw:Loki", seed)

    one, other = table("Odin", "turn", 987654321), table("Freyja", "swap", 5)
    assert all_that_is_shown(one, seat) == all_that_is_shown(other, seat)
    assert "Odin" not in json.dumps(one.snapshot(seat))
    assert refusal(one, 0, "draw:Odin") == refusal(other, 0, "draw:Odin")
    assert one.has_secrets
    assert not Table(conect_go.Rules(size=3), [None, None], seed=0).has_secrets


@pytest.mark.parametrize("rules", [kuhn_poker.Rules(), Hands()], ids=repr)
def test_a_users_bot_is_handed_only_its_view(rules):
    handed = []

    def bot(state, rng):
        handed.append(state)
        return state.legal_moves()[0]

    deals = ["J K", "J Q"] if rules != Hands() else ["king ace", "king queen"]
    for deal in deals:
        Table(Record(rules, deal), [bot, None], seed=0)
    assert handed[0] == handed[1]


def test_a_bots_illegal_move_is_reported_without_the_reason():
    with pytest.raises(ValueError, match=r"^the bot in seat 0 chose an illegal move$"):
        Table(Hands(), [lambda state, rng: "peek", None], seed=0)
