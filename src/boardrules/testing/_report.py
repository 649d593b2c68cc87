"""Telling the user what broke, where, and how to see it again."""

from __future__ import annotations

import json
from contextlib import suppress
from textwrap import indent
from typing import Any

from boardrules.core._errors import brief
from boardrules.core._protocol import Rules
from boardrules.testing._arguments import Invariants
from boardrules.testing._checker import Fault
from boardrules.testing._search import Search
from boardrules.testing._source import function_source, imports_for, merged, source_of

_MOVES_TO_SHOW = 40
_MOVES_TO_PASTE = 5000


class LawBroken(AssertionError):
    """A game broke a law of the protocol, or one of the caller's invariants.

    An exception behind it, from the game or from an invariant, is its `__cause__`.

    Attributes:
        law: The name of the law or the invariant.
        rules: The smallest rules found that break it.
        moves: The notations of the shortest game found that leads to the fault. For a step
            invariant, the last of them is the step.
        detail: What is wrong, in a sentence.
        position: The state after those moves, as `str` draws it.
        code: Python that shows the fault again.
    """

    def __init__(
        self,
        law: str,
        rules: Rules[Any],
        moves: tuple[str, ...],
        detail: str = "",
        position: str = "",
        code: str = "",
    ):
        super().__init__(law, rules, moves, detail, position, code)
        self.law = law
        self.rules = rules
        self.moves = moves
        self.detail = detail
        self.position = position
        self.code = code

    def __str__(self) -> str:
        moves = " ".join(self.moves[:_MOVES_TO_SHOW]) or "none"
        if len(self.moves) > _MOVES_TO_SHOW:
            moves += f" and {len(self.moves) - _MOVES_TO_SHOW:,} more"
        parts = (
            f"{self.law}: {self.detail}",
            f"Rules: {self.rules!r}\nMoves: {moves}",
            self.position,
            self.code and f"To see it again:\n\n{indent(self.code, '    ')}",
        )
        return "\n\n".join(filter(None, parts))


class LawWarning(UserWarning):
    """A game broke a law that is newer than version 0.1.

    Its message is that of the `LawBroken` which `strict=True` would raise.
    """


LawBroken.__module__ = LawWarning.__module__ = "boardrules.testing"


def report(fault: Fault, search: Search) -> LawBroken:
    """Write up a fault that `search` found."""
    moves, position = _retrace(fault, search.rules)
    code = _code(fault, search, moves)
    broken = LawBroken(fault.law, search.rules, moves, fault.detail, position, code)
    broken.__cause__ = fault.cause
    return broken


def _retrace(fault: Fault, rules: Rules[Any]) -> tuple[tuple[str, ...], str]:
    """Return the notations and the diagram. Nothing that a broken game does may stop this."""
    if fault.path is None:
        return (), ""
    moves = []
    for path in fault.path.prefixes()[1:]:
        assert path.previous is not None
        try:
            moves.append(str(path.previous.state.format_move(path.move)))
        except Exception:
            moves.append(brief(path.move))
    state = fault.path.state
    if fault.law == "immutability":  # The state at the end of the path has been changed.
        with suppress(Exception):
            state = rules.start()
            for move in fault.path.moves():
                state = state.after(move)
    try:
        return tuple(moves), str(state)
    except Exception as error:
        return tuple(moves), f"(str(state) raised {type(error).__name__}: {error})"


def _code(fault: Fault, search: Search, moves: tuple[str, ...]) -> str:
    imports = imports_for(search.rules)
    lines = [f"rules = {source_of(search.rules)}"]
    text = json.dumps(" ".join(moves), ensure_ascii=False)
    options = _options(fault, search, imports)
    if options is not None and _shows_again(fault, search, moves):
        imports.add("from boardrules.testing import check_moves")
        lines.append(f"check_moves(rules, {text}{options})")
        return "\n".join([*merged(imports), "", *lines])
    if fault.path is not None and len(moves) <= _MOVES_TO_PASTE:
        imports.add("from boardrules import replay")
        lines.append(f"state = replay(rules.start(), {text})")
    if options is None:
        lines.append(f"# {fault.law} fails here. Name the function to get code that calls it.")
    else:
        imports.add("from boardrules.testing import check_game")
        if search.options.max_moves is not None:
            options += f", max_moves={search.options.max_moves}"
        options += f", max_states={search.max_states}, seed={search.seed}"
        lines.append(f"check_game(rules{options})")
    return "\n".join([*merged(imports), "", *lines])


def _options(fault: Fault, search: Search, imports: set[str]) -> str | None:
    """Write the arguments that the fault needs, or `None` if its invariant cannot be."""
    given = search.options
    text = f", skip={list(given.skip)}" if given.skip else ""
    text += ", strict=True" if fault.is_new else ""
    groups: dict[str, Invariants] = {
        "invariants": given.invariants,
        "step_invariants": given.step_invariants,
    }
    for keyword, invariants in groups.items():
        for law, function in invariants:
            if fault.test == "invariants" and law == fault.law:
                if (written := function_source(function)) is None:
                    return None
                source, needed = written
                imports |= needed
                unnamed = law == source or law.startswith(f"{keyword}[")
                listed = f"[{source}]" if unnamed else f"{{{law!r}: {source}}}"
                return f", {keyword}={listed}{text}"
    return text


def _shows_again(fault: Fault, search: Search, moves: tuple[str, ...]) -> bool:
    if fault.test is None or len(moves) > _MOVES_TO_PASTE:
        return False
    with suppress(Exception):
        again = Search(search.rules, search.options, search.max_states, 0).along(
            " ".join(moves).split()
        )
        return bool(again) and again[0].is_like(fault)
    return False
