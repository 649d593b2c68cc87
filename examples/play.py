"""Play Gioco del 6, Tortuga or Conect-Go against a bot, in the terminal.

    python examples/play.py tortuga
    python examples/play.py six --seat 2 --level hard
    python examples/play.py --load game.json

To play a game of your own, add a row to GAMES.
"""

import argparse
import contextlib
import os
import random
import secrets
import shlex
import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

from boardrules import CHANCE, BoardRulesError
from boardrules.bots import MCTS, Random, Search
from boardrules.games import conect_go, six, tortuga
from boardrules.protocols import Label, Pictured, Resignable
from boardrules.records import Record, Resignation

# The rules, the seats' names, how many moves the bot considers, and how to play.
GAMES = {
    "six": (
        six.Rules,
        ["x", "o"],
        8,
        "Make a line of six marks, or enclose six cells. After the first mark, a turn is two "
        "marks. A move is a cell, such as j10; type two at once if you like. Capitals on the "
        "board are coloured cells.",
    ),
    "tortuga": (
        tortuga.Rules,
        ["South", "North"],
        None,
        "Bring a turtle to the rival's home, going forward only. A step is d2-d3, and a chain of "
        "hops is d1:d3:f3. You must hop over a rival if you can, and that overturns it. After a "
        "hop over an overturned turtle add + to take it or - to give it away, as in d1:d3+.",
    ),
    "conect-go": (
        conect_go.Rules,
        ["Blue", "Red", "Green", "Yellow"],
        6,
        "Own the most cells of the field. Attack from one of your cards to a cell next to it, as "
        "in south3-c1 or c1-c2, or pass. At a shown card, fight or withdraw. A prize or a penalty "
        "asks for a cell, as in claim:c4. On the board a capital is the owner, x is a dead cell, "
        "+ forbids diagonal attacks, and the rest is the start of a card's name: type look "
        "to read the cards, and odds to weigh your attacks.",
    ),
}
LEVELS = {
    "random": lambda width: Random(),
    "easy": lambda width: MCTS(12, width=width, playout_limit=4),
    "normal": lambda width: Search(4, width=width, samples=6, time_limit=1),
    "hard": lambda width: Search(width=width, samples=8, time_limit=3),
}
COMMANDS = """\
moves        list your legal moves
look CELLS   describe the cards on some cells, or on all (Conect-Go)
odds MOVES   give the odds of some attacks, or of all (Conect-Go)
hint         ask the bot what it would play
undo         take back your last move, and all that followed it
board        show the board again
history      list the moves so far
save FILE    save the game
load FILE    go on with a saved game
resign       give up (Conect-Go)
help         show this
quit         leave"""
LONGEST_REPORT = 24


def say(text):
    width = min(shutil.get_terminal_size().columns, 100)
    print(textwrap.fill(text, width, break_on_hyphens=False, break_long_words=False))


def unthrown_result(before, move, after):
    """Say how a Conect-Go attack ended, if that took no throw, so that no move shows it."""
    attack = move if isinstance(move, conect_go.Attack) else getattr(before, "attack", None)
    shown = isinstance(move, conect_go.Result | conect_go.Throw | conect_go.Withdraw)
    if attack is None or after.attack or shown:
        return None
    cell = after.grid.name(attack.target)
    known = after.conditions(cell)
    slanting = attack.origin.x != attack.target.x and attack.origin.y != attack.target.y
    if slanting and not (known.diagonal or known.remote):
        return f"{cell} may not be attacked diagonally, so the turn goes on."
    result = "won" if after.owner(cell) == before.owner(attack.origin) else "lost"
    return f"The attack on {cell} is {result}, as no throw could change it."


class Table:
    """One person against bots. The record is the whole game, so undoing and saving are a line."""

    def __init__(self, record, seat, level, seed):
        self.seat, self.level, self.seed = seat, level, seed
        self.open(record)

    def open(self, record):
        rows = [row for row in GAMES.values() if isinstance(record.rules, row[0])]
        if not rows:
            raise BoardRulesError(f"that is none of the games played here: {', '.join(GAMES)}")
        if self.seat >= record.rules.players:
            raise BoardRulesError(f"this game has seats from 1 to {record.rules.players}")
        _, self.names, self.width, self.how_to_play = rows[0]
        self.record = self.saved = record
        self.shown = None

    def run(self):
        say(f"You are {self.names[self.seat]}. {self.how_to_play} Type help for the commands.")
        try:
            with contextlib.suppress(EOFError, KeyboardInterrupt):
                self.converse()
        finally:
            self.leave()

    def converse(self):
        while True:
            self.let_others_move()
            if self.shown is not self.record:
                self.board()
            line = input("> ").strip()
            if line.lower() in {"quit", "exit"}:
                return
            try:
                self.obey(line)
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
        elif word in {"look", "odds"}:
            getattr(self, word)(rest.split())
        elif word in {"moves", "hint", "undo", "board", "history", "resign", "help"}:
            if rest:
                raise BoardRulesError(f"{word} takes nothing after it")
            getattr(self, word)()
        else:
            self.play(line.split())

    def play(self, notations):
        record = self.record  # All the moves of a line are played, or none.
        for notation in notations:
            state = record.final
            if state.to_move not in (self.seat, None):
                raise BoardRulesError(f"it would not be your move for {notation}")
            # The rules say why a move is illegal. Asking the view keeps secrets out of the answer.
            if violation := state.view(self.seat).why_illegal(notation):
                advice = ". Type help for the commands" * (violation.code == "notation")
                raise BoardRulesError(f"{violation}{advice}")
            record = record.play(notation)
        start, self.record = len(self.record.moves), record
        self.explain(start)

    def explain(self, start):
        after = self.record.state_at(start)
        for move in self.record.moves[start:]:
            before, after = after, after.after(move)
            if result := unthrown_result(before, move, after):
                say(result)

    def rng(self):
        """Tie luck to the number of the move, so that to undo is not to throw again."""
        return random.Random(f"{self.seed} {len(self.record.moves)}")

    def let_others_move(self):
        while (mover := self.record.final.to_move) not in (self.seat, None):
            start = len(self.record.moves)
            bot = LEVELS[self.level](self.width)
            while (state := self.record.final).to_move == mover:
                move = (
                    state.sample_chance(self.rng()) if mover is CHANCE else bot(state, self.rng())
                )
                self.record = self.record.play(move)
            moves = self.record.notations[start:]
            more = f" and {len(moves) - LONGEST_REPORT} more" * (len(moves) > LONGEST_REPORT)
            who = "Chance" if mover is CHANCE else self.names[mover]
            say(f"{who}: {' '.join(moves[:LONGEST_REPORT])}{more}")
            self.explain(start)

    def board(self):
        state, self.shown = self.record.final, self.record
        print(f"\n{state.view(self.seat)}")
        if outcome := state.outcome:
            share = outcome.shares[self.seat]
            verdict = "You win" if share == 1 else "You draw" if share else "You lose"
            say(f"{verdict} ({outcome.reason.replace('_', ' ')}). You can undo, save or quit.")
        elif len(state.legal_moves()) <= 4:
            self.moves()

    def moves(self):
        state = self.playing()
        say(f"Your moves: {' '.join(map(state.format_move, state.legal_moves()))}")

    def hint(self):
        state = self.playing()
        say(f"Try {state.format_move(LEVELS['normal'](self.width)(state, self.rng()))}.")

    def look(self, names):
        view = self.record.final.view(self.seat)
        if not isinstance(view, Pictured):
            raise BoardRulesError("this game has nothing to look at but its board")
        picture = view.picture()
        labels = [item for item in picture.items if isinstance(item, Label) and item.tooltip]
        cells = [picture.grid.cell(name) for name in names]
        lines = [label.tooltip for label in labels if not cells or label.cell in cells]
        print("\n".join(lines) or "There is nothing more to see than the board shows.")

    def odds(self, attacks):
        view = self.playing().view(self.seat)
        if not isinstance(view, conect_go.State):
            raise BoardRulesError("this game has no attacks to weigh")
        if view.attack and not attacks:
            say(f"The attack under way wins {float(view.attack_odds()):.0%} of the time.")
            return
        legal = [move for move in view.legal_moves() if isinstance(move, conect_go.Attack)]
        odds = {name: view.attack_odds(name) for name in attacks or map(view.format_move, legal)}
        best_first = sorted(odds, key=odds.get, reverse=True)
        say(" ".join(f"{name}={float(odds[name]):.0%}" for name in best_first) or "No attack.")

    def history(self):
        say(" ".join(self.record.notations) or "No move has been played.")

    def help(self):
        say(self.how_to_play)
        print(COMMANDS)

    def movers(self):
        return [state.to_move for state in self.record.states()][:-1]

    def undo(self):
        movers = self.movers()
        if self.seat not in movers:
            raise BoardRulesError("you have no move to take back")
        self.record = self.record.undo(movers[::-1].index(self.seat) + 1)

    def resign(self):
        if not isinstance(self.playing(), Resignable):
            raise BoardRulesError("this game's rules have no resignation: type quit to leave")
        self.record = self.record.play(Resignation(self.seat))

    def playing(self):
        if self.record.final.outcome:
            raise BoardRulesError("the game is over")
        return self.record.final

    def save(self, path):
        if path.is_file() and not self.continues(path) and not self.agrees(f"Replace {path}?"):
            say("Not saved.")
            return
        self.record.save(path)
        self.saved = self.record
        seat = f" --seat {self.seat + 1}" * (self.seat > 0)
        level = f" --level {self.level}" * (self.level != "normal")
        print(f"Saved. Go on later with:{level}{seat} --load {shlex.quote(str(path))}")

    def continues(self, path):
        """Tell whether a file holds only this game as it was last saved."""
        with contextlib.suppress(BoardRulesError, OSError):
            return Record.load(path) == self.saved
        return False

    def load(self, path):
        record = Record.load(path)
        if not self.unsaved() or self.agrees("This game is not saved. Load all the same?"):
            self.open(record)
            say(f"Loaded. You are {self.names[self.seat]}.")

    def agrees(self, question):
        return input(f"{question} [y/N] ").strip().lower() in {"y", "yes"}

    def unsaved(self):
        begun = self.seat in self.movers()
        return begun and self.record != self.saved and not self.record.final.outcome

    def leave(self):
        with contextlib.suppress(BrokenPipeError):
            print()
        if self.unsaved():  # A stray Ctrl-C should not cost the game.
            try:
                self.save(Path(tempfile.gettempdir(), f"game-{secrets.token_hex(4)}.json"))
            except OSError as error:
                say(f"Not saved: {error}. The moves were: {' '.join(self.record.notations)}")
        print("Goodbye.")


def main(arguments=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("game", nargs="?", choices=GAMES)
    which.add_argument("--load", metavar="FILE", help="go on with a saved game, of any variant")
    parser.add_argument("--seat", type=int, choices=range(1, 5), default=1, help="1 moves first")
    parser.add_argument("--level", choices=LEVELS, default="normal", help="default: normal")
    parser.add_argument("--seed", type=int, help="for the dice, the cards and the bot's choices")
    options = parser.parse_args(arguments)
    seed = secrets.randbits(32) if options.seed is None else options.seed
    try:
        record = Record(GAMES[options.game][0]()) if options.game else Record.load(options.load)
        table = Table(record, options.seat - 1, options.level, seed)
    except (BoardRulesError, OSError) as error:
        parser.error(str(error))
    table.run()


if __name__ == "__main__":
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  # It gives `input` line editing and a history.
    try:
        main()
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has gone, as `head` does.
        os._exit(1)
