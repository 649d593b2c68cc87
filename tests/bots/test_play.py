"""examples/play.py, as a person meets it."""

import random
import re
import tempfile
from pathlib import Path

import play
import pytest

from boardrules import CHANCE
from boardrules.games import conect_go, six
from boardrules.records import Record, Resignation
from tests.support import ROOT, run_python


@pytest.fixture
def sit(monkeypatch, capsys, tmp_path):
    """Run the program on some lines, then end its input. A line may be an exception to raise."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def run(arguments, *lines):
        pending = iter([*lines, EOFError()])

        def answer(prompt):
            print(prompt)
            if isinstance(line := next(pending), BaseException):
                raise line
            return line

        monkeypatch.setattr("builtins.input", answer)
        play.main(["--seed", "1", "--level", "random", *arguments.split()])
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize("game", play.GAMES)
def test_it_runs_as_a_script_and_offers_help_moves_and_a_hint(game, tmp_path):
    script, lines = ROOT / "examples" / "play.py", b"help\nmoves\nhint\nlook\n"
    output = run_python(script, game, "--seat", 2, "--level", "easy", stdin=lines, cwd=tmp_path)
    assert play.COMMANDS in output
    assert re.search(r"Your moves:.* Try \S+\..*Goodbye", output, re.DOTALL)
    assert "Refused" not in output


@pytest.mark.parametrize("game", play.GAMES)
def test_a_whole_game_ends_with_a_verdict(game, capsys):
    table, rng = play.Table(Record(play.GAMES[game][0]()), 1, "random", 0), random.Random(0)
    table.let_others_move()
    while (state := table.record.final).outcome is None:
        table.obey(state.format_move(rng.choice(state.legal_moves())))
        table.let_others_move()
    table.board()
    verdict = {0: "You lose", 1: "You win", None: "You draw"}[state.outcome.winner]
    assert verdict in capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("six", "z99", "off the board, which ends at s19 (rule six.1)"),
        ("six", "j10 k10", "it would not be your move for k10"),
        ("six", "hlep", "Type help for the commands"),
        ("six", "resign", "no resignation"),
        ("six", "odds", "no attacks"),
        ("tortuga", "d2-d4", "(rule tortuga.5)"),
        ("tortuga", "undo", "no move to take back"),
        ("tortuga", "undo 2", "undo takes nothing after it"),
        ("tortuga", "save", "name the file"),
        ("tortuga", "save nowhere/game.json", "No such file"),
        ("tortuga", "load missing.json", "missing.json: No such file"),
        ("conect-go", "south3-c2", "c2 is not next to south3 (rule conect_go.10)"),
        ("conect-go", "look z9", "z9"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(sit, game, line, reason):
    output = sit(game, "save before", line, "save after")
    assert reason in output.split("Refused: ")[1]
    assert Record.load("before") == Record.load("after")


@pytest.mark.parametrize(
    ("game", "move"), [("six", "J10"), ("tortuga", "d2-d3"), ("conect-go", "south3-c1")]
)
def test_undo_takes_back_the_reply_too_and_the_same_luck_comes_again(sit, game, move):
    sit(game, "save start", move, "save once", "undo", "save undone", move, "save twice")
    assert Record.load("start") == Record.load("undone") != Record.load("once")
    assert Record.load("once") == Record.load("twice")


def test_both_marks_of_a_turn_may_share_a_line(sit):
    sit("six --seat 2", "a1 a2", "save game")
    assert Record.load("game").notations[1:3] == ("a1", "a2")


def test_a_saved_game_goes_on_from_the_command_line_or_the_prompt(sit):
    assert "--load 'my game.json'" in sit("tortuga", "d2-d3", "save my game.json")
    history = " ".join(Record.load("my game.json").notations)
    assert history in sit("six", "load my game.json", "history")
    Record(six.Rules.tic_tac_toe(), "a1 b1 a2 b2").save("small.json")
    assert "You win (line)" in sit("--load small.json", "a3")


def test_neither_a_file_nor_a_game_is_lost_without_a_yes(sit):
    Path("notes").write_text("mine")
    assert "Not saved" in sit("six", "save notes", "")
    assert Path("notes").read_text() == "mine"
    sit("six", "save notes", "y", "j10", "save notes")
    assert Record.load("notes").notations[0] == "j10"
    assert "> d2-d3" in sit("tortuga", "d2-d3", "load notes", "n", "history")


@pytest.mark.parametrize("leave", ["quit", EOFError(), KeyboardInterrupt()], ids=repr)
def test_leaving_keeps_an_unfinished_game(sit, leave):
    path = re.search(r"--load (\S+) Goodbye", sit("tortuga", "d2-d3", leave))[1]
    assert Record.load(path).notations[0] == "d2-d3"


def test_conect_go_shows_cards_and_odds_and_can_be_resigned(sit):
    output = sit("conect-go", "look south1", "odds south1-a1", "resign", "save game", "pass")
    assert re.search(r"south1: Blue's .* strength \d+.* south1-a1=\d+% ", output)
    assert "You lose (resignation)" in output
    assert "Refused: the game is over" in output
    assert Record.load("game").moves[-1] == Resignation(0)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [("", "required"), ("six --seat 3", "seats from 1 to 2"), ("--load none", "No such file")],
)
def test_a_bad_command_line_is_explained(sit, capsys, arguments, reason):
    with pytest.raises(SystemExit):
        sit(arguments)
    assert reason in capsys.readouterr().err


def test_a_crash_does_not_cost_the_game(sit, tmp_path):
    with pytest.raises(UnicodeError):
        sit("tortuga", "d2-d3", UnicodeError())
    (path,) = tmp_path.glob("game-*.json")
    assert Record.load(path).notations[0] == "d2-d3"


def test_saving_says_how_to_go_on_in_the_same_seat_and_at_the_same_level(sit):
    assert "--level random --seat 2 --load game" in sit("tortuga --seat 2", "save game")


@pytest.mark.parametrize("game", play.GAMES)
def test_the_help_fits_the_terminal(game, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    play.Table(Record(play.GAMES[game][0]()), 0, "random", 0).help()
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("value", "attack", "told"),
    [
        (10, "south1-a1", "The attack on a1 is won"),
        (1, "south1-a1", "The attack on a1 is lost"),
        (1, "south2-a1", "a1 may not be attacked diagonally"),
    ],
)
def test_an_attack_that_ends_with_no_throw_says_how(capsys, value, attack, told):
    cards = [conect_go.Card("Ours", [value] * 3), conect_go.Card("Theirs", [11 - value] * 3)]
    entry = conect_go.PlanEntry(
        "a1", card="Theirs", diagonal=False, shown=False, encounter="combat", stake="none"
    )
    rules = conect_go.Rules(
        size=3, deck=conect_go.Deck(["a", "b", "c"], cards), plan=conect_go.Plan([entry])
    )
    record = Record(rules)
    while record.final.to_move is CHANCE:
        record = record.play("draw:Ours")
    play.Table(record, 0, "random", 0).obey(attack)
    assert told in capsys.readouterr().out
