"""The laws on what a game offers to bots, records, house rules and learners."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cache
from itertools import pairwise
from numbers import Real
from random import Random
from typing import Any, TypeAlias

from boardrules.core._chance import CHANCE
from boardrules.core._checks import as_int
from boardrules.core._errors import IllegalMove, Violation, brief
from boardrules.core._protocol import State
from boardrules.protocols import Encoding
from boardrules.testing._laws._probe import Probe, Problems, is_players_turn, offers, same_moves
from boardrules.testing._laws._protocol import well_formed
from boardrules.topology import CellSet

_Offered: TypeAlias = Callable[[tuple[int, ...]], set[int]]

_ROUNDING = 1e-6
_LONGEST_MOVE = 10_000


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


def evaluate(state: Any, probe: Probe) -> Problems:
    """An evaluation has a number for each player, on the scale of the payoffs."""
    if state.to_move is None:
        return
    least, most, total, _ = probe.variant.scale
    slack = _ROUNDING * (float(most) - float(least))
    low, high = float(least) - slack, float(most) + slack
    for where, version in probe.versions:
        guess = version.evaluate()
        try:
            values = [float(guess[seat]) for seat in range(len(guess))]
        except (TypeError, ValueError, LookupError):
            values = []
        if len(values) != probe.players:
            problem = f"and not a number for each of {probe.players} players"
        elif not all(low <= value <= high for value in values):
            problem = f"but each number must be from {least} to {most}"
        elif total is not None and abs(sum(values) - float(total)) > slack:
            problem = f"but the numbers must sum to {total}"
        elif list(map(float, again := version.evaluate())) != values:
            problem = f"and then {brief(again)}"
        else:
            continue
        yield f"{where}evaluate() returns {brief(guess)}, {problem}"


def ordered_moves(state: Any, probe: Probe) -> Problems:
    """`ordered_moves()` has each legal move once, in the same order each time."""
    for where, version in probe.versions:
        if not is_players_turn(version):
            continue
        legal, ordered = version.legal_moves(), version.ordered_moves()
        if not isinstance(ordered, Sequence) or not same_moves(legal, ordered):
            problem = f"and not a sequence of the legal moves, {brief(tuple(legal))}"
        elif tuple(again := version.ordered_moves()) != tuple(ordered):
            problem = f"and then {brief(again)}"
        else:
            continue
        yield f"{where}ordered_moves() returns {brief(ordered)}, {problem}"


def position_text(state: Any, probe: Probe) -> Problems:
    """A position is written on one line, and is read back as an equal state."""
    if not offers(state.rules, "parse_position"):  # Then no tool reads the text.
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


def actions(state: State[Any], probe: Probe) -> Problems:
    """Legal actions enter exactly the legal moves, and no game takes more than `max_length`."""
    encoding = probe.variant.encoding
    if encoding is None:
        return
    if not isinstance(encoding, Encoding):
        yield f"encoding() returns {brief(encoding)}, and not an Encoding"
    if state.to_move is CHANCE:
        known = set(encoding.chance_moves)
        for move in state.legal_moves():
            if move not in known:
                yield f"chance can play {state.format_move(move)}, which is not in chance_moves"
    elif state.to_move is None:
        yield from _length(encoding, probe)
    else:
        offered = cache(lambda begun: set(encoding.legal_actions(state, begun)))
        for move in probe.each(probe.moves):
            given = encoding.actions_for(state, move)
            for problem in _can_be_entered(encoding, state, move, given, offered):
                yield f"the actions for {state.format_move(move)} are {brief(given)}, {problem}"
        yield from _offers_only_legal_moves(encoding, state, Random(probe.seed), offered)


def _can_be_entered(
    encoding: Encoding[Any, Any], state: State[Any], move: object, given: Any, offered: _Offered
) -> Problems:
    count = len(encoding.actions)
    if not isinstance(given, tuple | list) or not given:
        yield "and not a tuple of one or more numbers"
    if not all(as_int(action) in range(count) for action in given):
        yield f"but the actions are 0 to {count - 1}"
    entered = tuple(given)
    for length, action in enumerate(entered):
        begun = entered[:length]
        if begun and (early := encoding.move_for(state, begun)) is not None:
            yield f"but {begun} already enters {brief(early)}"
        if action not in offered(begun):
            yield f"but after {begun} legal_actions does not offer {action}"
    if (found := encoding.move_for(state, entered)) != move:
        yield f"but move_for turns those into {brief(found)}"


def _offers_only_legal_moves(
    encoding: Encoding[Any, Any], state: State[Any], rng: Random, offered_after: _Offered
) -> Problems:
    """Take legal actions at random until they make a move."""
    legal = state.legal_moves()
    firsts = {encoding.actions_for(state, move)[0] for move in legal}
    begun: tuple[int, ...] = ()
    while len(begun) < _LONGEST_MOVE and (offered := offered_after(begun)):
        if not begun and offered != firsts:
            odd = min(offered ^ firsts)
            yield f"legal_actions and actions_for disagree on whether a move begins with {odd}"
        if (action := rng.randrange(len(encoding.actions))) not in offered:
            refusal = encoding.why_illegal(state, (*begun, action))
            if not isinstance(refusal, Violation | None):
                yield f"the encoding's why_illegal returns {brief(refusal)}"
        begun += (rng.choice(sorted(offered)),)
        if (move := encoding.move_for(state, begun)) is not None:
            break
    else:
        move = None  # That may itself be a move, such as a pass.
    if move not in legal or tuple(encoding.actions_for(state, move)) != begun:
        yield f"legal_actions offers {brief(begun)}, which are not the actions of a legal move"


def _length(encoding: Encoding[Any, Any], probe: Probe) -> Problems:
    if encoding.max_length is not None:
        length = sum(
            len(encoding.actions_for(before.state, after.move))
            for before, after in pairwise(probe.path.prefixes())
            if before.state.to_move is not CHANCE
        )
        if length > encoding.max_length:
            yield f"this game takes {length} actions, but max_length is {encoding.max_length}"


def planes(state: State[Any], probe: Probe) -> Problems:
    """Planes always have the same names, and give numbers from 0 to 1 for cells of the grid."""
    encoding = probe.variant.encoding
    if not isinstance(encoding, Encoding):
        return
    for player, (_, view) in enumerate(probe.views[: probe.players]):
        entered: list[tuple[int, ...]] = [()]
        if state.to_move == player and probe.moves:
            with suppress(Exception):  # The law on actions says what is wrong.
                whole = tuple(encoding.actions_for(state, probe.moves[0]))
                entered += [whole[:length] for length in range(1, len(whole))]
        for begun in entered:
            found = encoding.planes(view, player, begun)
            if not isinstance(found, Mapping):
                yield f"planes returns {brief(found)}, and not a mapping from names to planes"
            if odd := found.keys() ^ probe.variant.plane_names:
                yield f"the plane {min(odd)!r} is there only at times"
            for name, plane in found.items():
                if problem := _plane_problem(plane, encoding.grid):
                    yield f"for player {player}, the plane {name!r} {problem}"


def _plane_problem(plane: object, grid: Any) -> str | None:
    if type(plane) is CellSet and plane.grid is grid:
        return None
    values: Any
    if isinstance(plane, int | float | Real):
        values = (plane,)
    elif isinstance(plane, Set | Mapping):
        for cell in plane:
            if grid is None or cell not in grid:
                return f"has {brief(cell)}, which is not a cell of the encoding's grid"
        values = plane.values() if isinstance(plane, Mapping) else ()
    else:
        return f"is {brief(plane)}, and not a number, a set of cells or a mapping"
    wrong = [value for value in values if not 0 <= value <= 1]
    return f"has {brief(wrong[0])}, which is not from 0 to 1" if wrong else None
