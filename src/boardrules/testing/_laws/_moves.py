"""The laws on a state's moves."""

from __future__ import annotations

from collections import Counter
from typing import Any

from boardrules.core._errors import IllegalMove, NotationError, Violation, brief
from boardrules.core._protocol import State
from boardrules.testing._laws._probe import Probe, Problems, difference
from boardrules.testing._laws._states import hashing
from boardrules.testing._walks import MANY_MOVES, listed

_NOTHING = object()


def immutability(state: State[Any], probe: Probe) -> Problems:
    """`after` leaves the old state untouched."""
    try:
        copy = probe.copy
    except Exception:
        return  # The law on pickles says so.
    comparable, drift = copy == state, difference(copy, state)
    for move in probe.each(probe.moves):
        name = state.format_move(move)
        probe.after(move)  # No earlier law has played it.
        if (comparable and copy != state) or difference(copy, state) != drift:
            yield f"playing {name} changed the state that it was played in"


def determinism(state: State[Any], probe: Probe) -> Problems:
    """`after` gives equal states each time."""
    for move in probe.each(probe.moves):
        once, twice = probe.after(move), state.after(move)
        if once != twice:
            by_identity = type(twice).__eq__ is object.__eq__
            hint = ": the class has no __eq__" if by_identity else ""
            yield f"playing {state.format_move(move)} twice gave states that are not equal{hint}"
        elif not any(hashing(once, probe)) and hash(once) != hash(twice):
            yield f"playing {state.format_move(move)} twice gave states with different hashes"


def notation(state: State[Any], probe: Probe) -> Problems:
    """Notations are single words, distinct, and parse back."""
    written: dict[str, object] = {}
    for move in listed(state.legal_moves()):
        text = state.format_move(move)
        if not isinstance(text, str) or text.split() != [text]:
            yield f"{brief(move)} is written {brief(text)}, which is not one word of text"
        if (other := written.setdefault(text, move)) is not move and other != move:
            yield f"{brief(other)} and {brief(move)} are both written {text!r}"
    for move in probe.each(probe.moves):
        text = state.format_move(move)
        if (parsed := _parsed(state, text)) != move:
            result = "is refused" if parsed is _NOTHING else f"gives {brief(parsed)}"
            yield f"{brief(move)} is written {text!r}, but parsing that {result}"


def lenient_parsing(state: State[Any], probe: Probe) -> Problems:
    """Parsing forgives outer spaces, and letter case where that leaves no doubt."""
    legal = state.legal_moves()
    alike = Counter(state.format_move(move).casefold() for move in listed(legal))
    for move in probe.each(probe.moves):
        text = state.format_move(move)
        sure = len(legal) <= MANY_MOVES and text.isascii() and alike[text.casefold()] == 1
        sloppy = f" {text.swapcase() if sure else text} "
        if _parsed(state, sloppy) != move:
            yield f"parse_move does not read {sloppy!r} as {text!r}"


def legality(state: State[Any], probe: Probe) -> Problems:
    """`play`, `why_illegal` and `legal_moves()` agree."""
    legal = state.legal_moves()
    for move in probe.each(probe.moves):
        expected = probe.after(move)
        yield from _accepts(state, move, expected)
        yield from _accepts(state, state.format_move(move), expected)
    if len(legal) <= MANY_MOVES:  # A lazy list may answer `in` with the very code under test.
        legal = tuple(legal)
    for move in probe.each((*probe.other_moves, *probe.texts)):
        if move in legal:
            continue
        if isinstance(move, str) and (parsed := _parsed(state, move)) in legal:
            yield from _accepts(state, move, state.after(parsed))
        else:
            yield from _refuses(state, move)


def _parsed(state: State[Any], text: str) -> object:
    try:
        return state.parse_move(text)
    except NotationError:
        return _NOTHING


def _accepts(state: State[Any], move: object, expected: State[Any]) -> Problems:
    if (violation := state.why_illegal(move)) is not None:
        yield f"{brief(move)} is a legal move, but why_illegal says: {violation}"
    try:
        if state.play(move) != expected:
            yield f"play and after give different states for {brief(move)}"
    except IllegalMove as error:
        yield f"{brief(move)} is a legal move, but play refuses it: {error}"


def _refuses(state: State[Any], move: object) -> Problems:
    violation = state.why_illegal(move)
    if not isinstance(violation, Violation):
        yield f"{brief(move)} is not a legal move, but why_illegal returns {brief(violation)}"
    try:
        state.play(move)
    except IllegalMove as error:
        if error.violation != violation:
            yield f"for {brief(move)}, play says '{error}' but why_illegal says '{violation}'"
    else:
        yield f"{brief(move)} is not a legal move, but play accepts it"
