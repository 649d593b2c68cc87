"""Refusals: a state that judges one move without listing the others, and the rule that it cites."""

import re
from typing import TYPE_CHECKING, Any, Self

from boardrules.core._errors import IllegalMove, NotationError, Violation, brief
from boardrules.core._protocol import MoveT, State, not_listed, parsed

if TYPE_CHECKING:  # A game with no board loads no topology.
    from boardrules.topology import Board, PlaceT


class CheckedState(State[MoveT]):
    """A `State` whose `play` and `why_illegal` both follow from one method, `refusal`.

    Text goes through `parse_move` first. Write that too, so that it reads illegal moves and
    `refusal` can name the rule that they break.

    Examples:
        >>> import attrs
        >>> from boardrules import Violation
        >>> @attrs.frozen
        ... class Heap(CheckedState[int]):
        ...     size: int
        ...     rules = to_move = outcome = None  # Not needed here.
        ...
        ...     def legal_moves(self):
        ...         return range(1, min(self.size, 3) + 1)
        ...
        ...     def after(self, move):
        ...         return Heap(self.size - move)
        ...
        ...     def refusal(self, move):
        ...         if isinstance(move, int) and move > 3:
        ...             return Violation("too_many", "nim.2", "take at most 3")
        ...         return super().refusal(move)
        >>> Heap(21).play(4)
        Traceback (most recent call last):
        boardrules.IllegalMove: take at most 3 (rule nim.2)
    """

    __slots__ = ()

    def refusal(self, move: object) -> Violation | None:
        """Say why a move is illegal, or return `None`. It may be given any value, and never raises.

        Override it to name the rules, and leave the other cases to `super().refusal(move)`. That
        asks whether the move is `in self.legal_moves()`, which `CellList`, `Steps` and `range`
        answer without listing anything. Callers use `why_illegal`, which also takes text.
        """
        moves = self.legal_moves()
        try:
            # `True` and `1.0` equal 1, but `after` is given the move as it is.
            if move in moves and (
                not isinstance(move, bool | float | str)
                or type(moves[moves.index(move)]) is type(move)
            ):
                return None
        except Exception:  # A foreign value whose `==` raises.
            pass
        return not_listed(self, move)

    def play(self, move: MoveT | str) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the violation that `why_illegal` gives.
        """
        if isinstance(move, str):
            move = self._read(move)
        violation = self.refusal(move)
        if violation is not None:
            raise IllegalMove(violation)
        return self.after(move)

    def why_illegal(self, move: object) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`. Never raises."""
        if isinstance(move, str):
            try:
                move = self._read(move)
            except IllegalMove as error:
                return error.violation
        return self.refusal(move)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the short `repr`, and out of the private fields."""
        printer.text(repr(self))

    def _read(self, text: str) -> MoveT:
        """Parse a move. Once the game is over, that matters more than any fault in the text."""
        try:
            return parsed(self, text)
        except NotationError:
            over = self.refusal(None) if self.to_move is None else None
            if over is None:
                raise
        raise NotationError(over)


def parse_cell(board: "Board[PlaceT]", name: str, *, rule: str | None = None) -> "PlaceT":
    """Read a cell's name in `parse_move`, forgiving letter case and outer spaces.

    Raises:
        NotationError: If the board has no such cell. It has the code `"notation"` and cites `rule`.

    Examples:
        >>> from boardrules.topology import SquareGrid
        >>> parse_cell(SquareGrid(3, 3), "z9", rule="mine.1")
        Traceback (most recent call last):
        boardrules.NotationError: 'z9' is not a cell's name, such as a1 (rule mine.1)
    """
    cell = board.find(name)
    if cell is None:
        shown, example = brief(name), board.name(next(iter(board)))
        message = f"{shown} is not a cell's name, such as {example}"
        details = {"text": shown, "example": example}
        raise NotationError(Violation("notation", rule, message, details=details))
    return cell


def quote_rule(package: str, rule: str) -> str | None:
    """Return the plain text of a rule from the file `rules.md` in a game's package.

    It serves `protocols.ExplainsRules`. In the file, a rule starts with its number in bold, as in
    `**4.**`, and runs to the next rule, heading or picture.

    Args:
        package: The name of the package. Its last part is what the game's rules start with.
        rule: As a `Violation` cites it.

    Examples:
        >>> quote_rule("boardrules.games.six", "six.4")
        'Ruling: a free cell is neither marked nor coloured. There is no pass.'
    """
    from importlib.resources import files  # It is slow to import, and seldom wanted.

    game, _, number = rule.rpartition(".")
    if game != package.rpartition(".")[2]:
        return None
    sheet = re.sub(r"</?a\b[^>]*>", "", (files(package) / "rules.md").read_text(encoding="utf-8"))
    start, end = rf"^\*\*{re.escape(number)}\.\*\* ", r"(?=^\*\*\d+\.\*\* |^#|^!\[|\Z)"
    found = re.search(f"{start}(.*?){end}", sheet, re.MULTILINE | re.DOTALL)
    if found is None:
        return None
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", re.sub("[*`]", "", found[1]))
    return re.sub(r"(?<!\n)\n(?![\n|-]) *", " ", text.strip())
