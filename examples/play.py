"""Play Gioco del 6, Tortuga, Conect-Go or any other installed game in the terminal.

python examples/play.py tortuga
python examples/play.py six --seat 2 --level hard
python examples/play.py conect-go --players 3 --seat 1 --seat 2 --deck birds.csv
python examples/play.py --load game.json
"""  # fmt: skip

import argparse
import contextlib
import os
import secrets
import shlex
import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

from boardrules import BoardRulesError, NotationError, ui
from boardrules.authoring import describe_status
from boardrules.bots import Random
from boardrules.games import conect_go
from boardrules.protocols import ExplainsRules
from boardrules.records import Record

LEVELS = {"random": Random(), **ui.LEVELS}
COMMANDS = """\
MOVES        play one move, or several of one turn
moves [CELL] list your legal moves, or those from a cell
look [CELLS] describe some cells, or all
rule NAME    show the rule that a refusal names
hint         ask a bot what it would play
undo         take back the last person's move, and all that followed it
board        show the board again
history      tell the game so far
save FILE    save the game
load FILE    go on with a saved game
resign       give up
help         show the rules and this list
quit         leave"""


def say(*paragraphs):
    width = min(shutil.get_terminal_size().columns, 100)
    for text in paragraphs:
        print(textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False))


def agrees(question):
    return input(f"{question} [y/N] ").strip().lower() in {"y", "yes"}


class Terminal:
    """The people in some seats, against bots in the others. Each command is a method."""

    def __init__(self, record, people, level, seed):
        self.people, self.level, self.seed = people, level, seed
        self.open(record)

    def open(self, record):
        players = range(record.rules.players)
        if not set(self.people) <= set(players):
            raise BoardRulesError(f"this game has seats from 1 to {len(players)}")
        seats = [None if seat in self.people else LEVELS[self.level] for seat in players]
        self.table = ui.Table(record, seats, seed=self.seed, autoplay=False)
        self.saved, self.shown, self.told = record, None, 0
        self.step = self.snapshot()["step"]
        self.movers = []  # Who made each move that was typed, for undo.

    @property
    def seat(self):
        return self.table.to_move if self.table.to_move in self.people else self.people[0]

    def snapshot(self, *begun):
        return self.table.snapshot(self.seat, begun=begun)

    def converse(self):
        names = self.snapshot()["players"]
        say(f"You play {' and '.join(names[seat] for seat in self.people)}. Type help for help.")
        while True:
            while self.table.to_move not in (None, *self.people):
                self.table = self.table.advance()
            if self.shown is not self.table:
                self.board()
            line = input("> ").strip()
            if line.lower() in {"quit", "exit"}:
                return
            try:
                self.obey(line)
            except NotationError as error:
                say(f"Refused: {error}. Type help for the commands.")
            except BoardRulesError as error:
                say(f"Refused: {error}")
            except BrokenPipeError:
                raise
            except OSError as error:
                say(f"Refused: {error.filename}: {error.strerror}")

    def obey(self, line):
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        word = "help" if word == "?" else word.lower()
        if word in {"save", "load"}:
            if not rest:
                raise BoardRulesError(f"name the file, as in: {word} game.json")
            getattr(self, word)(Path(os.path.expanduser(rest.strip("'\""))))
        elif word == "rule":
            self.rule(rest.strip("() "))
        elif word in {"look", "moves"}:
            getattr(self, word)(*rest.lower().split())
        elif word in {"hint", "undo", "board", "history", "resign", "help"}:
            if rest:
                raise BoardRulesError(f"{word} takes nothing after it")
            getattr(self, word)()
        else:
            self.play(line.split())

    def play(self, notations):
        table, seat = self.table, self.seat  # All the moves of a line are played, or none.
        for notation in notations:
            table = table.play(seat, notation)
        self.table = table
        self.movers += [seat] * len(notations)

    def board(self):
        snapshot, self.shown = self.snapshot(), self.table
        for step in range(self.step + 1, snapshot["step"]) if snapshot["wins"] else ():
            if (earlier := self.table.snapshot(self.seat, step=step))["outcome"]:
                self.show(earlier)  # A game of the match has ended, and its board is gone.
        if snapshot["outcome"]:
            snapshot["log"].pop()  # The result comes below, in words for this person.
        self.show(snapshot)
        say(*self.standing(snapshot))
        if snapshot["outcome"]:
            say("The game is over. You can undo, save or quit.")
        elif len(snapshot["moves"]) <= 4:
            self.moves()

    def show(self, snapshot):
        say(*snapshot["log"][self.told :][-20:])
        self.told, self.step = len(snapshot["log"]), snapshot["step"]
        print(f"\n{snapshot['text']}")

    def standing(self, snapshot):
        """Tell the score, and then the task or the result. A person's side may change in play."""
        you = self.seat if len(self.people) == 1 else None
        names = [name + " (you)" * (seat == you) for seat, name in enumerate(snapshot["players"])]
        for title, key in ("Games won", "wins"), ("Score", "scores"):
            if snapshot[key]:
                yield f"{title}: {', '.join(map('{} {}'.format, names, snapshot[key]))}."
        status = describe_status(self.table.record.final, snapshot["players"], you=you)
        side = f", as {snapshot['players'][you]}" if you is not None else ""
        yield f"{status}." if snapshot["outcome"] else f"{status}{side}. {snapshot['prompt']}."

    def moves(self, *begun):
        snapshot = self.snapshot(*begun)
        if snapshot["outcome"]:
            raise BoardRulesError("the game is over")
        if refusal := snapshot["refusal"]:
            rule = f" (rule {refusal['rule']})" if refusal["rule"] else ""
            raise BoardRulesError(refusal["message"] + rule)
        moves = {move["notation"]: move["label"] for move in snapshot["moves"]}
        if all(notation == label for notation, label in moves.items()):
            say(f"Your moves: {' '.join(moves)}{' and more' * snapshot['more']}")
        else:
            say("Your moves:", *(f"{notation:<12} {label}" for notation, label in moves.items()))

    def look(self, *cells):
        notes = self.snapshot()["notes"]
        print("\n".join(notes.get(cell, f"{cell}: nothing to tell") for cell in cells or notes))

    def rule(self, name):
        rules = self.table.record.rules
        text = rules.rule_text(name) if isinstance(rules, ExplainsRules) else None
        if not text:
            raise BoardRulesError("give a rule as a refusal names it, as in: rule tortuga.9")
        say(*text.replace("`", "").split("\n\n"))

    def hint(self):
        say(f"Try {self.table.hint(self.seat)['notation']}.")

    def history(self):
        say(*self.snapshot()["log"] or ["No move has been played."])

    def help(self):
        rules = self.table.record.rules
        say(*ui.options_schema(type(getattr(rules, "base", rules)))["description"].split("\n\n"))
        print(COMMANDS)

    def undo(self):
        self.table = self.table.undo(self.movers.pop() if self.movers else self.seat)
        self.told = len(self.snapshot()["log"])

    def resign(self):
        seat = self.seat
        self.table = self.table.resign(seat)
        self.movers.append(seat)

    def save(self, path):
        if path.is_file() and not self.holds_this_game(path) and not agrees(f"Replace {path}?"):
            say("Not saved.")
            return
        self.table.record.save(path)
        self.saved = self.table.record
        seats = " ".join(f"--seat {seat + 1}" for seat in self.people)
        print(f"Saved. Go on with: --level {self.level} {seats} --load {shlex.quote(str(path))}")

    def holds_this_game(self, path):
        with contextlib.suppress(BoardRulesError, OSError):
            return Record.load(path) == self.saved
        return False

    def load(self, path):
        record = Record.load(path)
        if not self.unsaved() or agrees("This game is not saved. Load all the same?"):
            self.open(record)

    def unsaved(self):
        return self.movers and self.table.record != self.saved and self.table.to_move is not None

    def leave(self):
        if self.unsaved():  # A stray Ctrl-C should not cost the game.
            try:
                self.save(Path(tempfile.gettempdir(), f"game-{secrets.token_hex(4)}.json"))
            except OSError as error:
                say(f"Not saved: {error}. The moves were: {' '.join(self.table.record.notations)}")
        print("Goodbye.")


def opening(options):
    """Return the record to start from."""
    given = {name: getattr(options, name) for name in ("players", "deck", "plan")}
    given = {name: value for name, value in given.items() if value is not None}
    if given and options.game != "conect-go":
        raise BoardRulesError(f"--{min(given)} is for a new game of conect-go")
    if options.deck:
        given["deck"] = conect_go.Deck.read(options.deck, scale=options.scale)
    if options.plan:
        given["plan"] = conect_go.Plan.read(options.plan, deck=given.get("deck"))
    if options.load:
        return Record.load(options.load)
    game = ui.games()[options.game]
    return Record(game(**given) if given else ui.rules_from_json(game, {}))


def main(arguments=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    which = parser.add_mutually_exclusive_group(required=True)
    ready = [name for name, game in ui.games().items() if "required" not in ui.options_schema(game)]
    which.add_argument("game", nargs="?", choices=ready)
    which.add_argument("--load", metavar="FILE", help="go on with a saved game, of any variant")
    parser.add_argument("--seat", type=int, action="append", help="from 1; once for each person")
    parser.add_argument("--level", choices=LEVELS, default="normal", help="default: normal")
    parser.add_argument("--seed", type=int, default=secrets.randbits(64), help="for dice and bots")
    parser.add_argument("--players", type=int, help="Conect-Go: 2 to 4")
    parser.add_argument("--deck", metavar="FILE", help="Conect-Go: a table of cards")
    parser.add_argument("--scale", action="store_true", help="rank the deck's values onto 1 to 10")
    parser.add_argument("--plan", metavar="FILE", help="Conect-Go: a written plan")
    options = parser.parse_args(arguments)
    people = [seat - 1 for seat in options.seat or [1]]
    try:
        terminal = Terminal(opening(options), people, options.level, options.seed)
    except (BoardRulesError, OSError) as error:
        parser.error(str(error))
    try:
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            terminal.converse()
    finally:
        terminal.leave()


if __name__ == "__main__":
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  # It gives `input` line editing and a history.
    try:
        main()
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has gone, as `head` does.
        os._exit(1)
