import dataclasses
import json
import os
import pickle
from fractions import Fraction
from types import SimpleNamespace

import attrs
import numpy as np
import pytest

import boardrules
from boardrules import BoardRulesError, FieldError, Outcome, Violation
from boardrules.authoring import describe_status, draw
from boardrules.core._extras import needs_extra
from boardrules.core._fields import MEMORY, evolved, fields_of
from boardrules.core._files import write_atomically
from boardrules.core._outcome import describe_result


@pytest.mark.parametrize(
    ("outcome", "shares"),
    [
        (Outcome(1, (9, 6), "line"), (0, 1)),
        (Outcome(None, (0, 0, 0), "full", truncated=True), (Fraction(1, 3),) * 3),
        (Outcome(None, (4, 1, 4), "passes", tied=[0, 2]), (Fraction(1, 2), 0, Fraction(1, 2))),
    ],
)
def test_an_outcome_shares_out_the_win_and_its_repr_rebuilds_it(outcome, shares):
    assert outcome.shares == shares
    assert {eval(repr(outcome))} == {outcome}


def test_who_is_tied_has_one_spelling():
    won, drawn = Outcome(0, (1, 1, 1), "end"), Outcome(None, (1, 1, 1), "end")
    assert (attrs.evolve(won, winner=None), attrs.evolve(drawn, winner=0)) == (drawn, won)
    assert attrs.evolve(drawn, tied=[2, 0, 2]).tied == (0, 2)


def test_every_error_is_a_value_error_of_ours():
    exported = (getattr(boardrules, name) for name in boardrules.__all__)
    errors = [kind for kind in exported if isinstance(kind, type) and issubclass(kind, Exception)]
    assert len(errors) == 5
    assert all(issubclass(error, BoardRulesError) for error in errors)
    assert issubclass(BoardRulesError, ValueError)


def test_a_field_error_is_data_also_after_a_pickle():
    error = pickle.loads(pickle.dumps(FieldError("side", "3 or 4", 5)))
    assert (error.field, error.expected, error.value) == ("side", "3 or 4", 5)
    assert str(error) == "side must be 3 or 4, got 5"


def test_a_missing_extra_says_what_to_install():
    with (
        pytest.raises(
            ModuleNotFoundError, match=r"A plot needs absent.*pip install absent.*\[plot\]"
        ),
        needs_extra("plot", package="absent", feature="A plot"),
    ):
        import absent  # noqa: F401


def test_saving_keeps_a_link_and_the_permissions(tmp_path):
    (tmp_path / "file").write_text("old")
    (tmp_path / "file").chmod(0o640)
    (tmp_path / "link").symlink_to("file")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_text() == "new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o640


def test_a_failed_save_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*file'"):
        write_atomically(tmp_path / "file", b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "old")]


@pytest.mark.parametrize("scores", ["goal", {0: 1, 1: 0}, {1, 0}, 3])
def test_an_outcome_refuses_scores_that_are_not_in_seat_order(scores):
    with pytest.raises(FieldError, match="scores must be a number for each player"):
        Outcome(0, scores, "goal")


def test_a_team_wins_and_all_losing_is_no_draw():
    team, none = (Outcome(None, (0, 0, 0), "end", winners=seats) for seats in ([2, 0], ()))
    assert (team.winner, team.winners, team.tied) == (None, (0, 2), ())
    assert team.shares == team.payoffs == (Fraction(1, 2), 0, Fraction(1, 2))
    assert (none.winners, none.tied, none.shares) == ((), (), (0, 0, 0))
    assert len({team, none, Outcome(None, (0, 0, 0), "end")}) == 3
    assert Outcome(None, (0, 0), "end", winners=[1]) == Outcome(1, (0, 0), "end")
    assert Outcome(None, (0,), "end", winners=()) == Outcome(None, (0,), "end")
    paid = attrs.evolve(team, payoffs=[np.int64(1), Fraction(-1, 2), 0])
    assert [eval(repr(outcome)) for outcome in (team, none, paid)] == [team, none, paid]


def test_what_was_not_given_follows_a_change():
    lost = attrs.evolve(Outcome(0, (1, 0), "end"), winner=1)
    assert (lost.winners, lost.payoffs, lost) == ((1,), (0, 1), Outcome(1, (1, 0), "end"))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"winners": (0, 1)}, "winner must be None"),
        ({"winners": (2,)}, "winners must be seats from 0 to 1"),
        ({"winners": 0}, "winners must be a tuple"),
        ({"payoffs": (1,)}, "payoffs must be 2 numbers"),
        ({"payoffs": (0.5, 0.5)}, "a whole number or a Fraction"),
        ({"payoffs": {0: 1, 1: 0}}, "in seat order"),
    ],
)
def test_winners_and_payoffs_are_checked(options, error):
    with pytest.raises(FieldError, match=error):
        Outcome(0, (1, 0), "end", **options)


def test_details_are_read_only_json_and_no_part_of_equality():
    given = {"cells": ("a1", "b2"), "odds": {"win": 0.5}}
    violation, bare = Violation("x", None, "no", details=given), Violation("x", None, "no")
    assert ({violation}, repr(violation)) == ({bare}, repr(bare))
    plain = {"cells": ["a1", "b2"], "odds": {"win": 0.5}}
    for details in violation.details, pickle.loads(pickle.dumps(violation)).details:
        assert details == json.loads(json.dumps(details)) == plain
        for change in details.clear, details["cells"].pop, details["odds"].popitem:
            with pytest.raises(TypeError, match="read-only"):
                change()
    for bad in {"cell": object()}, {1: 2}, {"odds": float("nan")}, ["a1"]:
        with pytest.raises(FieldError, match="details must be"):
            Violation("x", None, "no", details=bad)


def test_numpys_generator_is_refused_with_the_way_out():
    with pytest.raises(FieldError, match=r"make random.Random\(rng.bytes\(16\)\)"):
        draw([("only", Fraction(1))], np.random.default_rng(0))


def test_an_outcome_keeps_plain_integers():
    won = Outcome(np.int64(1), np.array([0, 1]), "end")
    drawn = Outcome(None, (0, 0, 0), "end", tied=np.array([0, 2]))
    assert json.dumps([won.winner, won.scores, drawn.tied]) == "[1, [0, 1], [0, 2]]"


@pytest.mark.parametrize(
    "outcome",
    [
        Outcome(1, (9, 6), "line"),
        Outcome(None, (4, 1, 4), "passes", tied=[0, 2], truncated=True),
        Outcome(None, (0, 0, 0), "tricks", winners=(0, 2), payoffs=(1, -2, 1)),
        Outcome(None, (0, 0), "flood", winners=()),
    ],
)
def test_an_outcome_is_rebuilt_from_its_dict(outcome):
    assert Outcome(**attrs.asdict(outcome)) == attrs.evolve(outcome) == outcome


@pytest.mark.parametrize(
    ("outcome", "told", "told_to_ann"),
    [
        (Outcome(0, (0, 0, 0), "end"), "Ann wins", "You win"),
        (Outcome(2, (0, 0, 0), "end"), "Player 2 wins", "Player 2 wins"),
        (Outcome(None, (0, 0, 0), "end"), "A draw", "A draw"),
        (
            Outcome(None, (0, 0, 0), "end", tied=(0, 1)),
            "A draw between Ann and Bo",
            "A draw between you and Bo",
        ),
        (Outcome(None, (0, 0, 0), "end", winners=(0, 1)), "Ann and Bo win", "You and Bo win"),
        (Outcome(None, (0, 0), "end", winners=(0, 1)), "All win", "All win"),
        (Outcome(None, (0, 0), "end", winners=()), "All lose", "All lose"),
        (Outcome(None, (0,), "end"), "Ann loses", "You lose"),
    ],
)
def test_every_kind_of_result_has_its_words(outcome, told, told_to_ann):
    assert describe_result(outcome, ["Ann", "Bo"]) == told
    assert describe_result(outcome, ["Ann", "Bo"], you=0) == told_to_ann


def test_fields_are_read_alike_from_attrs_classes_and_dataclasses():
    @attrs.frozen
    class Base:
        _size: int
        used: bool = attrs.field(default=False, metadata=MEMORY)

    @dataclasses.dataclass(frozen=True)
    class Plain:
        size: int
        used: bool = dataclasses.field(default=False, metadata=MEMORY)

    for kind in Base, Plain:
        assert [(f.alias, f.is_memory) for f in fields_of(kind)] == [
            ("size", False),
            ("used", True),
        ]
        assert evolved(kind(3), used=True) == kind(3, True)
    assert fields_of(int) is None


@pytest.mark.parametrize("own", ["won", lambda: "won"])
def test_a_games_unrelated_use_of_the_name_game_status_is_left_alone(own):
    state = SimpleNamespace(game_status=own, outcome=Outcome(0, (1, 0), "full_board"), to_move=None)
    assert describe_status(state) == "Player 0 wins (full board)"
