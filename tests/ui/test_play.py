"""examples/play.py, as a person meets it."""

import random
import re
import tempfile
from pathlib import Path

import play
import pytest

from boardrules.games import conect_go, six, tortuga
from boardrules.records import Record, Resignation
from tests.support import ROOT, run_python

GAMES = ["six", "tortuga", "conect-go"]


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


def test_it_runs_as_a_script(tmp_path):
    script = ROOT / "examples" / "play.py"
    output = run_python(script, "tortuga", "--seat", 2, stdin=b"d6-d5\n", cwd=tmp_path)
    assert re.search(r"You play North.*Goodbye", output, re.DOTALL)


def test_a_refusal_names_its_rule_whose_text_can_be_shown(sit):
    output = sit("tortuga --seat 1 --seat 2", "e2-e3", "e5-e4", "moves d1", "rule tortuga.9")
    words = tortuga.Rules().rule_text("tortuga.9").replace("`", "").split()
    assert "(rule tortuga.9) > " + " ".join(words[:8]) in output


@pytest.mark.parametrize("game", GAMES)
def test_it_offers_help_moves_and_a_hint(sit, game):
    output = sit(f"{game} --seat 2", "help", "moves", "hint", "look")
    assert " ".join(play.COMMANDS.split()) in output
    assert re.search(r"Your moves:.* Try \S+\..*Goodbye", output)
    assert "Refused" not in output


@pytest.mark.parametrize(
    "rules",
    [six.Rules(width=5, height=5), tortuga.Rules(side=3), conect_go.Rules(size=3)],
    ids=GAMES,
)
def test_two_people_play_a_whole_game_to_a_verdict(rules, monkeypatch, capsys):
    terminal, rng = play.Terminal(Record(rules), [0, 1], "random", 0), random.Random(0)

    def answer(prompt):
        moves = terminal.snapshot()["moves"]
        return rng.choice(moves)["notation"] if moves else "quit"

    monkeypatch.setattr("builtins.input", answer)
    terminal.converse()
    assert terminal.table.to_move is None
    assert terminal.snapshot()["status"] in capsys.readouterr().out


def test_it_takes_a_deck_a_plan_and_the_number_of_players(sit):
    Path("deck.csv").write_text("name,a,b,c\nWren,10,20,30\nSwan,90,80,70\n")
    Path("plan.csv").write_text("cell,card\na1,Swan\n")
    sit("conect-go --players 3 --deck deck.csv --scale --plan plan.csv", "save game")
    rules = Record.load("game").rules
    assert (rules.players, len(rules.deck.cards), rules.plan.entries[0].card) == (3, 2, "Swan")


def test_with_two_people_undo_takes_back_the_last_move_of_either(sit):
    sit("tortuga --seat 1 --seat 2", "d2-d3", "b5-a4", "undo", "save game")
    assert Record.load("game").notations == ("d2-d3",)


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("six", "z99", "off the board, which ends at s19 (rule six.1)"),
        ("six", "j10 k10", "it is not your turn"),
        ("six", "hlep", "Type help for the commands"),
        ("tortuga", "moves d6", "turtle"),
        ("tortuga", "d2-d4", "(rule tortuga.5)"),
        ("tortuga", "undo", "no move to take back"),
        ("tortuga", "undo 2", "undo takes nothing after it"),
        ("tortuga", "save", "name the file"),
        ("tortuga", "save nowhere/game.json", "No such file"),
        ("tortuga", "load missing.json", "missing.json: No such file"),
        ("conect-go", "south3-c2", "c2 is not next to south3 (rule conect_go.10)"),
        ("conect-go", "moves z9", "z9"),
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
    sit("six", "load my game.json", "save again")
    assert Record.load("again") == Record.load("my game.json")
    Record(six.Rules.tic_tac_toe(), "a1 b1 a2 b2").save("small.json")
    assert "x wins: x has 3 in a line" in sit("--load small.json", "a3")


def test_it_tells_the_task_the_score_and_the_end_of_each_game_of_a_match(sit):
    assert "Score: Blue (you) 0, Red 0. Your move, as Blue. Attack or pass." in sit("conect-go")
    Record(six.Match(six.Rules.tic_tac_toe()), "a1 b1 a2 b2").save("match.json")
    output = sit("--load match.json", "a3")
    assert re.search(r"x wins: .* 3 x \. \. 2 x o .* Games won: o \(you\) 1, x 0", output)


def test_neither_a_file_nor_a_game_is_lost_without_a_yes(sit):
    Path("notes").write_text("mine")
    assert "Not saved" in sit("six", "save notes", "")
    assert Path("notes").read_text() == "mine"
    sit("six", "save notes", "y", "j10", "save notes")
    assert Record.load("notes").notations[0] == "j10"
    sit("tortuga", "d2-d3", "load notes", "n", "save kept")
    assert Record.load("kept").notations[0] == "d2-d3"


@pytest.mark.parametrize("leave", ["quit", EOFError(), KeyboardInterrupt()], ids=repr)
def test_leaving_keeps_an_unfinished_game(sit, leave):
    path = re.search(r"--load (\S+) Goodbye", sit("tortuga", "d2-d3", leave))[1]
    assert Record.load(path).notations[0] == "d2-d3"


def test_conect_go_shows_cards_and_odds_and_can_be_resigned(sit):
    output = sit("conect-go", "look south1", "moves south1", "resign", "save game", "pass")
    assert re.search(r"(?i)south1: Blue's.* strength \d+.* south1-a1 [^>]*\d+%", output)
    assert "Red wins: Blue resigns" in output
    assert "Refused: the game is over" in output
    assert Record.load("game").moves[-1] == Resignation(0)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "required"),
        ("six --seat 3", "seats from 1 to 2"),
        ("conect-go-combat", "invalid choice"),  # It needs options that cannot be given here.
        ("--load none", "No such file"),
        ("six --players 3", "for a new game of conect-go"),
    ],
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


def test_the_help_fits_the_terminal(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    play.Terminal(Record(conect_go.Rules()), [0], "random", 0).help()
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 80
