import json
import pickle
import random

import attrs
import breakthrough
import causeway
import connect_four
import nine_mens_morris
import numpy as np
import pytest

from boardrules import BoardRulesError, FieldError, IllegalMove, NotationError, Outcome
from boardrules.bots import Random
from boardrules.core._asking import ask_bot
from boardrules.games import conect_go, six, tortuga
from boardrules.house import HouseRule, Match, Misere, MoveLimit, PieRule, amend, starting_from
from boardrules.records import Record, Resignation
from boardrules.ui import LEVELS, Table, _moves
from tests.toys import Nim
from tests.ui.games import Hands, NoCentre, Sealed, Shed, with_stake

SMALL = conect_go.Rules(size=3)
NOUGHTS = six.Rules.tic_tac_toe()
GAMES = {
    "six": six.Rules(width=5, height=5, line_length=4),
    "match": six.Match(NOUGHTS, games=2),
    "match with chance": Match(conect_go.Rules(size=3, turn_limit=2), games=2),
    "tortuga": tortuga.Rules(side=3),
    "conect-go": conect_go.Rules(size=3, players=3),
    "amended": amend(NOUGHTS, PieRule(), Misere(), MoveLimit(8)),
    "position": starting_from(NOUGHTS.set_up(marks=["a1", "b2"])),
    "connect four": connect_four.Rules(),
    "breakthrough": amend(breakthrough.Rules(), MoveLimit(10)),
    "graph": amend(nine_mens_morris.Rules(), MoveLimit(24)),
    "co-operative": causeway.Rules(),
    "no picture": Nim(),
    "areas": Shed(),
    "hands": Hands(),
    "sealed": Sealed(),
}


def people(rules, seed=0, **options):
    return Table(rules, [None] * getattr(rules, "rules", rules).players, seed=seed, **options)


def code_of(action, *arguments):
    with pytest.raises(IllegalMove) as caught:
        action(*arguments)
    return caught.value.violation.code


def clicked_move(table, seat, rng):
    """Choose a move as a front end would, cell by cell."""
    begun = []
    while True:
        snapshot = table.snapshot(seat, begun=begun)
        whole = [move for move in snapshot["moves"] if move["cells"] == begun]
        choice = rng.choice(whole + snapshot["next"])
        if choice in whole:
            return choice["notation"]
        begun.append(choice)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_client_that_knows_no_game_plays_to_the_end_through_json(rules):
    table, rng = Table(rules, [None, *[Random()] * (rules.players - 1)], seed=3), random.Random(3)
    while (snapshot := table.snapshot(0))["outcome"] is None:
        state = table.record.final
        assert json.loads(json.dumps(snapshot)) == snapshot
        assert snapshot["to_move"] == 0
        notations = [move["notation"] for move in snapshot["moves"]]
        assert sorted(notations) == sorted(map(state.format_move, state.legal_moves()))
        assert all(f'data-cell="{cell}"' in snapshot["svg"] for cell in snapshot["next"])
        table = table.play(0, clicked_move(table, 0, rng))
    assert snapshot["outcome"]["scores"] == list(table.record.final.outcome.scores)
    assert (snapshot["to_move"], snapshot["moves"]) == (None, [])
    assert people(table.record).snapshot(0) == snapshot


def test_a_game_with_no_picture_gets_its_text_and_a_list_of_moves():
    snapshot = people(Nim()).play(0, 2).play(1, "1").snapshot(0)
    assert (snapshot["svg"], snapshot["text"]) == (None, "<b>2</b> of 5")
    assert snapshot["moves"] == [
        {"notation": n, "label": n, "cells": [], "badge": None} for n in "12"
    ]
    assert snapshot["log"] == ["Player 0 plays 2.", "Player 1 plays 1."]


def test_only_the_seat_to_move_is_offered_moves():
    table = people(NOUGHTS)
    assert [len(table.snapshot(seat)["moves"]) for seat in (0, 1, None)] == [9, 0, 0]


def test_each_seat_is_kept_to_its_turn():
    table = people(NOUGHTS)
    assert code_of(table.play, 1, "a1") == code_of(table.hint, 1) == "out_of_turn"
    assert code_of(table.play(0, "a1").play, 1, "a1") == "occupied"
    assert code_of(table.resign(0).play, 1, "a1") == "game_over"
    with_bot = Table(NOUGHTS, [None, Random()], seed=0).play(0, "a1")
    assert code_of(with_bot.resign, 1) == code_of(with_bot.undo, 1) == "out_of_turn"
    with pytest.raises(NotationError):
        table.play(0, "hello there")


@pytest.mark.parametrize("call", ["player 1 resigns", "players agree to end", Resignation(1)])
def test_a_move_cannot_end_the_game_for_another(call):
    with pytest.raises(IllegalMove):
        people(SMALL).play(0, call)


def test_a_table_is_a_frozen_value():
    table = Table(SMALL, [None, LEVELS["easy"]], seed=np.int64(4))
    before = table.snapshot(0)
    later = table.play(np.int64(0), "south1-a1")
    assert table.snapshot(0) == before
    assert table == Table(SMALL, (None, LEVELS["easy"]), seed=4) != later
    assert hash(table) == hash(later.undo(0))
    assert pickle.loads(pickle.dumps(later)).snapshot(0) == later.snapshot(0)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        table.record = later.record
    assert len({people(SMALL, seed).record for seed in (0, 1, -1, 10**5000)}) == 4


@pytest.mark.parametrize("seed", range(3))
def test_undo_takes_back_the_replies_too_and_meets_the_same_dice(seed):
    table = Table(SMALL, [None, Random()], seed=seed)
    later = table.play(0, "south1-a1")
    assert later.undo(0) == table
    assert later.undo(0).snapshot(0) == table.snapshot(0)
    assert later.undo(0).play(0, "south1-a1") == later


def test_a_table_goes_on_from_a_record_and_undo_meets_the_records_dice():
    record = people(SMALL, 1).play(0, "south1-a1").record.with_tags({"event": "club"})
    for seed in (2, 3):
        assert people(record, seed).undo(0).play(0, "south1-a1").record == record
    dealing = Record(SMALL, "draw:Thor")
    assert people(dealing).record.notations[0] == "draw:Thor"
    assert people(dealing).to_move == 0


def test_undo_can_be_forbidden_and_needs_a_move():
    assert code_of(people(NOUGHTS).play(0, "a1").undo, 1) == "nothing_to_undo"
    strict = people(NOUGHTS, undo=False).play(0, "a1")
    assert code_of(strict.undo, 0) == "no_undo"
    assert not strict.snapshot(0)["can_undo"]
    assert people(NOUGHTS).play(0, "a1").snapshot(0)["can_undo"]


def test_safe_undo_stops_at_a_throw_and_at_a_secret_that_was_shown():
    assert people(NOUGHTS, undo="safe").play(0, "a1").undo(0) == people(NOUGHTS, undo="safe")
    thrown = people(SMALL, undo="safe").play(0, "south1-a1")
    assert (code_of(thrown.undo, 0), thrown.snapshot(0)["can_undo"]) == ("unsafe_undo", False)
    passed = people(SMALL, undo="safe").play(0, "pass")
    assert passed.undo(0).to_move == 0
    assert code_of(passed.play(1, "west1-a1").undo, 0) == "unsafe_undo"

    # No die is thrown here: the attack only uncovers the plan, or the guess what was hidden.
    entry = conect_go.PlanEntry(
        "b1", card="Odin", encounter="combat", diagonal=True, shown=True, stake="turn"
    )
    planned = people(conect_go.Rules(size=3, plan=conect_go.Plan([entry])), undo="safe")
    uncovered = planned.play(0, "south2-b1")
    assert uncovered.record.notations[-1] == "south2-b1"
    assert code_of(uncovered.undo, 0) == "unsafe_undo"
    assert planned.play(0, "pass").undo(0) == planned
    hidden = people(Sealed(), undo="safe").play(0, "a1").play(0, "done")
    assert hidden.undo(0).to_move == 0
    assert code_of(hidden.play(1, "b1").undo, 1) == "unsafe_undo"


def test_a_snapshot_gives_the_games_prompt_and_scores():
    snapshot = people(with_stake("card", won=False)).snapshot(1)
    assert snapshot["prompt"].startswith("Discard")
    assert (snapshot["scores"], snapshot["wins"]) == ([0, 0], None)
    plain = people(Nim(heap=1))
    assert [plain.snapshot(0)[key] for key in ("prompt", "scores")] == ["Choose a move", None]
    assert plain.play(0, 1).snapshot(0)["prompt"] == ""


def test_a_badge_is_the_games_own_whatever_a_card_is_called():
    cards = [attrs.evolve(card, name=f"50% Cotton {n}") for n, card in enumerate(SMALL.deck.cards)]
    table = people(attrs.evolve(SMALL, deck=attrs.evolve(SMALL.deck, cards=cards)))
    state, moves = table.record.final, table.snapshot(0)["moves"]
    assert [move["badge"] for move in moves] == list(map(state.move_badge, state.legal_moves()))
    assert len({move["badge"] for move in moves}) > 2


@pytest.mark.parametrize(
    ("label", "badge"),
    [("Go: 73% or 2%", "73%"), ("Go: under 1%", "<1%"), ("Go: 5% (if open)", None), ("Go", None)],
)
def test_without_a_badge_of_its_own_a_game_gets_its_labels_share(monkeypatch, label, badge):
    monkeypatch.setattr(type(Sealed().start()), "move_label", lambda state, move: label)
    assert people(Sealed()).snapshot(0)["moves"][0]["badge"] == badge


@pytest.mark.parametrize("match", [Match, six.Match])
def test_the_end_of_each_game_of_a_match_is_a_position(match):
    table = people(Record(match(NOUGHTS, games=2), "a1 b1 a2 b2")).play(0, "a3")
    now = table.snapshot(1)
    end = table.snapshot(1, step=now["pause"])
    assert (now["outcome"], now["wins"], now["players"], now["last"]) == (
        None,
        [1, 0],
        ["o", "x"],
        [],
    )
    assert (end["outcome"]["winner"], end["players"], end["last"]) == (0, ["x", "o"], ["a3"])
    assert (end["step"], len(end["notes"]), end["log"][-1]) == (5, 5, end["status"])
    assert table.snapshot(1, step=4)["wins"] == [0, 0]
    assert table.play(1, "c3").snapshot(1)["pause"] is None
    assert table.undo(0).snapshot(0)["last_step"] == 4


def test_a_game_of_chance_alone_has_a_position_for_each_throw():
    table = people(conect_go.Combat(conect_go.Fighter(8, 4, 3), conect_go.Fighter(7, 4, 4)))
    throws, end = len(table.record.moves), table.snapshot(0)
    assert (end["pause"], end["last_step"]) == (0, throws)
    assert len(end["log"]) > throws > 1
    assert table.snapshot(0, step=0)["outcome"] is None


def test_a_card_in_an_area_is_a_cell():
    snapshot = people(Shed()).snapshot(0)
    assert (snapshot["next"], snapshot["notes"]["2"]) == (["1", "2"], "Hand: 2, worth 2")
    assert people(Shed()).play(0, 2).snapshot(1)["last"] == []


def test_resigning_ends_the_game_in_turn_or_not_and_can_be_undone():
    table = people(tortuga.Rules()).play(0, "d2-d3")
    snapshot = table.resign(0).snapshot(1)
    assert (snapshot["outcome"]["winner"], snapshot["outcome"]["reason"]) == (1, "resignation")
    assert snapshot["log"][-2:] == ["South resigns.", "North wins: South resigns."]
    assert table.resign(0).undo(0) == table
    assert code_of(people(Nim()).resign, 0) == "no_resignation"
    assert not people(Nim()).snapshot(0)["can_resign"]


def test_bots_that_wait_play_the_same_game_move_by_move():
    table = Table(SMALL, [Random(), Random()], seed=2, autoplay=False)
    assert table.to_move == 0
    while table.to_move is not None:
        table = table.advance()
    assert table.advance() is table
    assert table.record == Table(SMALL, [Random(), Random()], seed=2).record


def test_earlier_positions_can_be_shown_and_offer_no_move():
    tables = [people(NOUGHTS)]
    for seat, move in [(0, "a1"), (1, "b2"), (0, "c3")]:
        tables.append(tables[-1].play(seat, move))
    then, shown = tables[2].snapshot(0), tables[3].snapshot(0, step=2)
    assert (shown["step"], shown["last_step"], shown["moves"]) == (2, 3, [])
    assert [shown[key] for key in ("svg", "log")] == [then[key] for key in ("svg", "log")]


def test_both_marks_of_the_last_turn_are_given():
    assert people(Record(six.Rules(), "a1 b2 c3")).snapshot(0)["last"] == ["b2", "c3"]


@pytest.mark.parametrize(
    ("rules", "moves", "begun", "rule"),
    [
        (NOUGHTS, "a1", ["a1"], "six."),
        (amend(NOUGHTS, NoCentre()), "", ["b2"], "house.1"),
        (tortuga.Rules(), "", ["d2", "c1"], "tortuga.4"),
        (tortuga.Rules(), "", ["d6"], "tortuga."),
        (tortuga.Rules(), "e2-e3 e5-e4", ["d1"], "tortuga.9"),
        (amend(breakthrough.Rules(), NoCentre()), "", ["d2", "d3"], "house.1"),
        (amend(tortuga.Rules(), NoCentre()), "", ["d2", "d3"], "house.1"),
        (SMALL, "", ["south1", "c3"], "conect_go.10"),
        (SMALL, "", ["west1"], "conect_go.10"),
    ],
)
def test_a_click_that_begins_no_move_is_refused_by_its_rule(rules, moves, begun, rule):
    table = people(Record(rules, moves))
    snapshot = table.snapshot(table.to_move, begun=begun)
    assert snapshot["moves"] == snapshot["next"] == []
    assert snapshot["refusal"]["rule"].startswith(rule)


def test_a_game_that_cannot_read_clicks_gets_a_plain_reason():
    refusal = people(breakthrough.Rules()).snapshot(0, begun=["a2", "h8"])["refusal"]
    assert (refusal["code"], refusal["message"]) == ("no_such_move", "no move goes from a2 to h8")


def test_a_wide_board_lists_some_moves_and_every_cell():
    table = people(six.Rules(width=40, height=40))
    snapshot = table.snapshot(0)
    assert (len(snapshot["moves"]), snapshot["more"], len(snapshot["next"])) == (500, True, 1600)
    assert [move["notation"] for move in table.snapshot(0, begun=["an40"])["moves"]] == ["an40"]


def test_a_list_of_moves_too_long_to_read_is_cut():
    snapshot = people(Nim(10**12, 10**12)).snapshot(0)
    assert (len(snapshot["moves"]), snapshot["more"]) == (500, True)


def test_very_many_chains_are_entered_hop_by_hop_and_never_listed(monkeypatch):
    rules = tortuga.Rules(side=10)
    grid = rules.start().grid
    origin = grid.cell("j2")
    near = [
        cell
        for cell in grid
        if 1 <= grid.distance(cell, origin) <= 9 and len(grid.neighbours(cell)) > 3
    ]
    over = [cell for cell in near if (cell - origin).q % 2 or (cell - origin).r % 2]
    state = rules.set_up(turtles=[[origin], ["j18"]], overturned=over)
    table = people(starting_from(state))
    monkeypatch.setattr(_moves, "MOST_MOVES", 20)
    monkeypatch.setattr(tortuga.State, "legal_moves", None)
    snapshot = table.snapshot(0)
    assert (len(snapshot["moves"]), snapshot["more"]) == (20, True)
    assert table.play(0, clicked_move(table, 0, random.Random(0))).to_move != 0


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [Nim(), starting_from(NOUGHTS.set_up(marks=["a1 b2", "a2 c3"]))])
def test_each_level_plays_games_with_and_without_an_evaluation(level, rules):
    assert Table(rules, [LEVELS[level]] * 2, seed=0).to_move is None


@attrs.frozen
class TwoCorners(HouseRule):
    """Whoever holds a1 and a5 wins."""

    def outcome(self, state, outcome):
        for player in (0, 1):
            if all(state.grid.cell(name) in state.marks(player) for name in ("a1", "a5")):
                return Outcome(player, (0, 0), "corners")
        return outcome


def test_no_level_rests_on_an_evaluation_that_a_house_rule_has_outdated():
    plain = six.Rules(width=5, height=5, line_length=4)

    def guesses(rules):
        return ask_bot(LEVELS["easy"], rules.start(), random.Random(0)).guesses

    assert "evaluation" in guesses(amend(plain, MoveLimit(20)))
    assert not guesses(amend(plain, TwoCorners()))


def test_a_hint_finds_the_win():
    hint = people(Record(NOUGHTS, "a1 b1 a2 b2")).hint(0)
    assert (hint["notation"], hint["cells"]) == ("a3", ["a3"])


@pytest.mark.parametrize(
    ("action", "field"),
    [
        (lambda: Table(six.Rules, [None, None], seed=0), "rules"),
        (lambda: Table(NOUGHTS, [None], seed=0), "seats"),
        (lambda: Table(NOUGHTS, [None, "easy"], seed=0), "each seat"),
        (lambda: Table(NOUGHTS, [None, Random], seed=0), "each seat"),
        (lambda: Table(NOUGHTS, [None, None], seed=None), "seed"),
        (lambda: people(NOUGHTS, undo="free"), "undo"),
        (lambda: people(NOUGHTS).snapshot(2), "seat"),
        (lambda: people(NOUGHTS).snapshot(True), "seat"),
        (lambda: people(NOUGHTS).play(None, "a1"), "seat"),
        (lambda: people(NOUGHTS).snapshot(0, step=1), "step"),
        (lambda: people(NOUGHTS).snapshot(0, begun="a1"), "begun"),
        (lambda: people(Nim()).snapshot(0, begun=["a1"]), "begun"),
    ],
)
def test_a_bad_argument_is_named(action, field):
    with pytest.raises(FieldError) as caught:
        action()
    assert caught.value.field == field


def test_an_unknown_cell_is_named():
    with pytest.raises(BoardRulesError, match="z9"):
        people(NOUGHTS).snapshot(0, begun=["z9"])


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_stronger_levels_learn_in_a_game_of_few_choices(level):
    games = tortuga.Rules(), six.Rules(), conect_go.Rules(size=4)
    bots = [LEVELS[level].suited_to(rules.start()) for rules in games]
    assert [getattr(bot, "learn", False) for bot in bots] == [True, False, False]
