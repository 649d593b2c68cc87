"""The laws of `State` itself: on a state as a whole, and on its moves."""

from collections import Counter
from collections.abc import MutableSequence, Sequence
from contextlib import suppress
from typing import Any

from boardrules import CHANCE, IllegalMove, NotationError, Outcome, State, Violation
from boardrules.core._errors import brief
from boardrules.core._protocol import offers
from boardrules.testing._laws._probe import Probe, Problems, difference
from boardrules.testing._walks import listed

_SAMPLES = 8
_NOTHING = object()


def move_list(state: State[Any], probe: Probe) -> Problems:
    """The legal moves are a sequence."""
    moves: object = state.legal_moves()
    if not isinstance(moves, Sequence):
        yield f"legal_moves() returns a {type(moves).__name__}, and not a sequence such as a tuple"


def game_over(state: State[Any], probe: Probe) -> Problems:
    """No legal moves, an outcome and no mover go together."""
    count, outcome, mover = len(state.legal_moves()), state.outcome, state.to_move
    if not (count == 0) == (outcome is not None) == (mover is None):
        yield (
            f"to_move is {mover}, outcome is {outcome} and legal_moves() has {count}. A game that "
            "is over has no mover, an outcome and no moves; any other has the opposite of all three"
        )


def players(state: State[Any], probe: Probe) -> Problems:
    """The mover, the winner and the scores fit the number of players."""
    count = probe.players

    def is_seat(value: object) -> bool:
        return isinstance(value, int) and not isinstance(value, bool) and 0 <= value < count

    if not isinstance(count, int) or count < 1:
        yield f"players is {brief(count)}, and not a whole number of at least 1"
    if not (state.to_move is None or state.to_move is CHANCE or is_seat(state.to_move)):
        yield f"to_move is {brief(state.to_move)}, but the players are 0 to {count - 1}"
    outcome: object = state.outcome
    if isinstance(outcome, Outcome):
        if len(outcome.scores) != count:
            yield f"{outcome} does not have one score for each of {count} players"
        if not all(map(is_seat, outcome.winners + outcome.tied)):
            yield f"the players are 0 to {count - 1}, but the outcome is {outcome}"
    elif outcome is not None:
        yield f"outcome is {brief(outcome)}, and not an Outcome or None"


def hashing(state: State[Any], probe: Probe) -> Problems:
    """A state hashes."""
    try:
        hash(state)
    except TypeError as error:
        yield f"the state does not hash ({error}). Freeze its class, and keep tuples for lists"


def well_formed(state: Any, probe: Probe) -> Problems:
    """Try the quick laws on a state that no move of the game led to."""
    if not offers(state, "legal_moves"):
        yield f"the result is {brief(state)}, and not a state"
    for law in (move_list, game_over, players, hashing):
        yield from law(state, probe)


def distinct_moves(state: State[Any], probe: Probe) -> Problems:
    """No move is listed twice."""
    moves = listed(state.legal_moves())
    with suppress(TypeError):  # Moves need not hash.
        if len(set(moves)) == len(moves):
            return
    for index, move in enumerate(moves):
        if move in moves[:index]:
            yield f"{state.format_move(move)} is listed twice"


def stable_order(state: State[Any], probe: Probe) -> Problems:
    """The moves come in the same order each time, whatever a caller did with the last list."""
    moves = state.legal_moves()
    first = listed(moves)
    if isinstance(moves, MutableSequence) and moves is state.legal_moves():
        yield "legal_moves() hands out the state's own list, which a caller could change"
    # Two moves that are shuffled keep their order half the time, so one more look is too few.
    for _ in range(_SAMPLES if len(first) < 5 else 2):
        if (again := listed(state.legal_moves())) != first:
            yield f"legal_moves() gave {brief(first)} and then {brief(again)}"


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


def pickling(state: State[Any], probe: Probe) -> Problems:
    """A state comes back from a pickle as an equal."""
    try:
        copy = probe.copy
    except Exception as error:
        yield f"the state cannot be pickled and loaded: {type(error).__name__}: {error}"
        return
    if copy != state:
        yield "the state is not equal to its copy from a pickle"
    elif hash(copy) != hash(state):
        yield "the state and its copy from a pickle have different hashes"
    elif member := difference(state, copy):
        yield f"the state and its copy from a pickle differ in {member}"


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
    alike = Counter(state.format_move(move).casefold() for move in listed(state.legal_moves()))
    for move in probe.each(probe.moves):
        text = state.format_move(move)
        sure = not probe.wide and text.isascii() and alike[text.casefold()] == 1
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
    if not probe.wide:  # A lazy list may answer `in` with the very code under test.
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
