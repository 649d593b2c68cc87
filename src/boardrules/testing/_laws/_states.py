"""The laws on a state as a whole."""

from __future__ import annotations

from collections.abc import Hashable, MutableSequence, Sequence
from contextlib import suppress
from typing import Any

from boardrules.core._chance import CHANCE
from boardrules.core._errors import IllegalMove, brief
from boardrules.core._outcome import Outcome
from boardrules.core._protocol import State
from boardrules.testing._laws._probe import Probe, Problems, difference
from boardrules.testing._walks import listed

_SAMPLES = 8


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


def pickling(state: State[Any], probe: Probe) -> Problems:
    """A state comes back from a pickle as an equal."""
    try:
        copy = probe.copy
    except Exception as error:
        yield f"the state cannot be pickled and loaded: {error}"
        return
    if copy != state:
        yield "the state is not equal to its copy from a pickle"
    elif hash(copy) != hash(state):
        yield "the state and its copy from a pickle have different hashes"
    elif member := difference(state, copy):
        yield f"the state and its copy from a pickle differ in {member}"


def distinct_moves(state: State[Any], probe: Probe) -> Problems:
    """No move is listed twice."""
    moves = listed(state.legal_moves())
    try:
        if len(set(moves)) == len(moves):
            return
    except TypeError:
        pass  # Moves need not hash.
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


def well_formed(state: Any, probe: Probe) -> Problems:
    """Try the quick laws on a state that no move of the game led to."""
    if not callable(getattr(state, "legal_moves", None)):
        yield f"the result is {brief(state)}, and not a state"
    for law in (move_list, game_over, players, hashing):
        yield from law(state, probe)


def payoffs(state: State[Any], probe: Probe) -> Problems:
    """An outcome's payoffs are in the range, and have the sum, that the rules declare."""
    least, most, total, declared = probe.variant.scale
    if (outcome := state.outcome) is None or outcome in probe.variant.well_paid:
        return
    paid = outcome.payoffs
    shown = f"the payoffs are ({', '.join(map(str, paid))})"
    advice = "" if declared else ". Give the rules a payoff_range and a payoff_sum"
    if not all(least <= payoff <= most for payoff in paid):
        yield f"{shown}, but each must be from {least} to {most}{advice}"
    if total is not None and sum(paid) != total:
        yield f"{shown}, but they must sum to {total}{advice}"
    probe.variant.well_paid.add(outcome)  # A law is not resumed once it has yielded.


def position_text(state: Any, probe: Probe) -> Problems:
    """A position is written on one line, and is read back as an equal state."""
    if not hasattr(state.rules, "parse_position"):  # Then no tool reads the text.
        return
    text = state.format_position()
    if not isinstance(text, str) or len(text.splitlines()) > 1:
        yield f"format_position() returns {brief(text)}, which is not one line of text"
    if state.rules.parse_position(text) != state:
        yield f"the position is written {text!r}, but parse_position reads that as another state"


def position_key(state: Any, probe: Probe) -> Problems:
    """A position's key hashes, and equal states have equal keys."""
    key = state.position_key()
    if not isinstance(key, Hashable):
        yield f"position_key() returns {brief(key)}, which does not hash"
    equal: Any
    for equal in (state, probe.copy):
        if (again := equal.position_key()) != key or hash(again) != hash(key):
            yield f"equal states have the keys {brief(key)} and {brief(again)}"


def resign(state: Any, probe: Probe) -> Problems:
    """A resignation is refused, or ends the game without a win for that player."""
    for player in range(probe.players):
        try:
            ended = state.resign(player)
        except IllegalMove:
            continue
        yield from (f"after resign({player}), {text}" for text in _ended(state, ended, probe))
        if player in ended.outcome.winners:
            yield f"after resign({player}), that player wins"


def agree_to_end(state: Any, probe: Probe) -> Problems:
    """An agreement to stop is refused, or ends the game."""
    try:
        ended = state.agree_to_end()
    except IllegalMove:
        return
    yield from (f"after agree_to_end(), {text}" for text in _ended(state, ended, probe))


def called_endings(state: Any) -> dict[str, Any]:
    """Return the finished states that a resignation or an agreement leads to, by the call."""
    endings = {}
    for name, arguments in ("resign", (0,)), ("agree_to_end", ()):
        with suppress(Exception):  # It is absent or refused, or its own law says what is wrong.
            if (ended := getattr(state, name)(*arguments)).outcome:
                endings[f"{name}({', '.join(map(str, arguments))})"] = ended
    return endings


def _ended(before: State[Any], after: State[Any], probe: Probe) -> Problems:
    if before.outcome is not None:
        yield "no IllegalMove is raised, though the game was already over"
    yield from well_formed(after, probe)
    if after.outcome is None:
        yield "the game goes on"
    yield from payoffs(after, probe)


def draw_variant(state: State[Any], probe: Probe) -> Problems:
    """`draw_variant` builds rules of its class that start, and leaves every choice to `pick`."""
    kind: Any = type(probe.variant.rules)
    # A subclass may add fields that an inherited method does not know.
    if probe.path.length or not isinstance(vars(kind).get("draw_variant"), classmethod):
        return
    for place in (0, -1):
        once, twice = (kind.draw_variant(lambda _, options, at=place: options[at]) for _ in "12")
        if not isinstance(once, kind):
            yield f"draw_variant returns {brief(once)}, and not a {kind.__name__}"
        if once != twice:
            yield f"with the same picks, draw_variant gave {brief(once)} and then {brief(twice)}"
        once.start()
