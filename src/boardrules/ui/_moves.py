"""The mover's choices as JSON: a bounded list of moves, and the cells that lead to the others."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias, TypedDict

from boardrules import State, Violation
from boardrules.protocols import (
    BadgesMoves,
    ContinuesMoves,
    LabelsMoves,
    Picture,
    ReadsClicks,
    TracesMoves,
)
from boardrules.ui import _secrets

Cells: TypeAlias = tuple[Any, ...]

MOST_MOVES = 500
_MOST_SCANNED = 100_000
_SHARE = re.compile(r"(over |under |[<>])?([\d.]+%)( \()?")


class MoveJson(TypedDict):
    """A move on offer, in a snapshot's `moves` or from `Table.hint`: a `dict`.

    Attributes:
        notation: What to send back to play it.
        label: Words for its button.
        cells: The names of its cells, in the order to click them.
        badge: A few signs to draw on its last cell, such as its odds, or `None`. If the game has
            no `move_badge`, it is the label's first percentage, unless brackets follow that.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.ui import Table
        >>> move: MoveJson = Table(six.Rules(), [None, None], seed=0).snapshot(0)["moves"][0]
        >>> move["notation"], move["cells"], move["badge"]
        ('a1', ['a1'], None)
    """

    notation: str
    label: str
    cells: list[str]
    badge: str | None


def tracer(view: State[Any], picture: Picture | None) -> Callable[[Any], Cells]:
    """Return a function from a move to the cells to click. A game with no picture has none."""
    if picture is None:
        return lambda move: ()
    if isinstance(view, TracesMoves):
        return lambda move: tuple(view.move_cells(move))
    return lambda move: () if (cell := picture.find(move)) is None else (cell,)


class Choices:
    """What the player to move can do, as that player sees it."""

    def __init__(self, state: State[Any], seat: int, picture: Picture | None):
        self._state, self._seat, self._view, self._picture = state, seat, state.view(seat), picture
        # A view may go back to a rival's hidden move, and would then describe the rival's moves.
        view = self.stand_in = next(_secrets.stand_ins(state, seat), self._view)
        self.cells = tracer(view, picture)
        self._label = view.move_label if isinstance(view, LabelsMoves) else None
        self._badge = view.move_badge if isinstance(view, BadgesMoves) else None

    def describe(self, move: object, labelled: bool = True) -> MoveJson:
        """Write a legal move as JSON. Unless it is `labelled`, it has only its notation."""
        notation = self.stand_in.format_move(move)
        label = self._label(move) if self._label and labelled else notation
        badge = self._badge(move) if self._badge and labelled else _share(label)
        cells = self.names(self.cells(move))
        return {"notation": notation, "label": label, "cells": cells, "badge": badge}

    def names(self, cells: Iterable[Any]) -> list[str]:
        """Name some cells."""
        return [self._picture.name(cell) for cell in cells] if self._picture else []

    def starting(self, begun: Cells) -> tuple[list[Any], list[Any], bool]:
        """Return moves that begin so, all cells that can come next, and whether more moves do.

        If there are too many moves, those given are spread over the next cells.
        """
        view = self._view
        if self._picture and isinstance(view, ContinuesMoves) and view.to_move == self._seat:
            exact, following = view.continue_move(begun)
            groups = [iter(exact), *(_completions(view, (*begun, cell)) for cell in following)]
            moves = list(islice(_in_turns(groups), MOST_MOVES + 1))
            if begun or len(moves) > MOST_MOVES:
                return moves[:MOST_MOVES], list(following), len(moves) > MOST_MOVES
        moves, by_next = [], dict[Cells, list[Any]]()
        for move in self._legal_moves():
            cells = self.cells(move)
            if cells[: len(begun)] == begun:
                moves.append(move)
                by_next.setdefault(cells[len(begun) : len(begun) + 1], []).append(move)
        if more := len(moves) > MOST_MOVES:
            # Moves that are complete go first, as no further click leads to them.
            groups = [iter(by_next[key]) for key in sorted(by_next, key=len)]
            moves = list(islice(_in_turns(groups), MOST_MOVES))
        return moves, [key[0] for key in by_next if key], more

    def refusal(self, clicked: Cells) -> Violation:
        """Say why no move begins with these cells, with the game's own reason if it has one."""
        meant, names = self._meant(clicked), self.names(clicked)
        violation = None if meant is None else _secrets.refusal(self._state, self._seat, meant)
        if violation and violation.code not in ("not_a_move", "not_legal", "notation"):
            return violation
        message = f"no move goes from {names[-2]} to " if names[1:] else "no move begins at "
        return Violation("no_such_move", None, message + names[-1], details={"cells": names})

    def _meant(self, clicked: Cells) -> object:
        """Return the illegal move that some clicks stand for, or `None`."""
        view = self.stand_in
        if isinstance(view, ReadsClicks):
            return view.clicked_move(clicked)
        if len(clicked) > 1 or isinstance(view, TracesMoves):
            return None
        are_names = isinstance(self._state.legal_moves()[0], str)
        return self.names(clicked)[0] if are_names else clicked[0]

    def _legal_moves(self) -> Sequence[Any]:
        """List the moves in an order that tells no secret."""
        most = _MOST_SCANNED if self._picture else MOST_MOVES + 1
        moves = list(islice(self._state.legal_moves(), most))
        if self._view is self._state:
            return moves
        theirs = list(islice(self.stand_in.legal_moves(), most))
        if set(theirs) == set(moves):
            return theirs
        return sorted(moves, key=self.stand_in.format_move)


def _share(label: str) -> str | None:
    """Find a label's first percentage. One with a remark in brackets would mislead without it."""
    found = _SHARE.search(label)
    if found is None or found[3]:
        return None
    return {"over ": ">", "under ": "<"}.get(found[1], found[1] or "") + found[2]


def _completions(view: ContinuesMoves[Any], begun: Cells) -> Iterator[Any]:
    exact, following = view.continue_move(begun)
    yield from exact
    for cell in following:
        yield from _completions(view, (*begun, cell))


def _in_turns(groups: Iterable[Iterator[Any]]) -> Iterator[Any]:
    """Yield the first item of each group, then the second of each, and so on."""
    waiting = deque(groups)
    while waiting:
        group = waiting.popleft()
        for item in islice(group, 1):
            yield item
            waiting.append(group)
