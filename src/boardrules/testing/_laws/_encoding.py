"""The laws on a game's encoding for learners."""

from __future__ import annotations

from collections.abc import Mapping, Set
from contextlib import suppress
from itertools import pairwise
from numbers import Real
from random import Random
from typing import Any

from boardrules.core._chance import CHANCE
from boardrules.core._checks import as_int
from boardrules.core._errors import Violation, brief
from boardrules.core._protocol import State
from boardrules.protocols import Encoding
from boardrules.testing._laws._probe import Probe, Problems
from boardrules.topology import CellSet

_LONGEST_MOVE = 10_000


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
        offered: dict[tuple[int, ...], set[int]] = {}
        for move in probe.each(probe.moves):
            given = encoding.actions_for(state, move)
            for problem in _can_be_entered(encoding, state, move, given, offered):
                yield f"the actions for {state.format_move(move)} are {brief(given)}, {problem}"
        yield from _offers_only_legal_moves(encoding, state, Random(probe.seed), offered)


def _can_be_entered(
    encoding: Encoding[Any, Any],
    state: State[Any],
    move: object,
    given: object,
    offered: dict[tuple[int, ...], set[int]],
) -> Problems:
    count = len(encoding.actions)
    if not isinstance(given, tuple | list) or not given:
        yield "and not a tuple of one or more numbers"
        return
    if not all(as_int(action) in range(count) for action in given):
        yield f"but the actions are 0 to {count - 1}"
    entered = tuple(given)
    for length, action in enumerate(entered):
        begun = entered[:length]
        if begun and (early := encoding.move_for(state, begun)) is not None:
            yield f"but {begun} already enters {brief(early)}"
        if begun not in offered:
            offered[begun] = set(encoding.legal_actions(state, begun))
        if action not in offered[begun]:
            yield f"but after {begun} legal_actions does not offer {action}"
    if (found := encoding.move_for(state, entered)) != move:
        yield f"but move_for turns those into {brief(found)}"


def _offers_only_legal_moves(
    encoding: Encoding[Any, Any],
    state: State[Any],
    rng: Random,
    known: Mapping[tuple[int, ...], set[int]],
) -> Problems:
    """Take legal actions at random until they make a move."""
    legal = state.legal_moves()
    firsts = {encoding.actions_for(state, move)[0] for move in legal}
    begun: tuple[int, ...] = ()
    while len(begun) < _LONGEST_MOVE and (
        offered := known.get(begun) or set(encoding.legal_actions(state, begun))
    ):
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
    for player, view in probe.views[: probe.players]:
        assert player is not None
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
