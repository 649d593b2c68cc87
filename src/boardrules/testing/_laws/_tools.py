"""The laws on what a game offers to bots, records, house rules and learners."""

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cache
from itertools import pairwise
from numbers import Real
from random import Random
from typing import Any, TypeAlias

from boardrules import CHANCE, IllegalMove, State, Violation
from boardrules.core._checks import as_int
from boardrules.core._errors import brief
from boardrules.core._protocol import offers
from boardrules.protocols import Encoding
from boardrules.testing._laws._probe import Probe, Problems, is_players_turn, same_moves
from boardrules.testing._laws._protocol import well_formed
from boardrules.topology import CellSet

_Offered: TypeAlias = Callable[[tuple[int, ...]], set[int]]

_ROUNDING = 1e-6
_LONGEST_MOVE = 10_000


def payoffs(state: State[Any], probe: Probe) -> Problems:
    """An outcome's payoffs are in the range, and have the sum, that the rules declare."""
    least, most, total, declared = probe.variant.scale
    if (outcome := state.outcome) is None:
        return
    paid = outcome.payoffs
    shown = f"the payoffs are ({', '.join(map(str, paid))})"
    advice = "" if declared else ". Give the rules a payoff_range and a payoff_sum"
    if not all(least <= payoff <= most for payoff in paid):
        yield f"{shown}, but each must be from {least} to {most}{advice}"
    if total is not None and sum(paid) != total:
        yield f"{shown}, but they must sum to {total}{advice}"


def evaluate(state: Any, probe: Probe) -> Problems:
    """An evaluation has a number for each player, on the scale of the payoffs."""
    least, most, total, _ = probe.variant.scale
    slack, guess = _ROUNDING * (float(most) - float(least)), state.evaluate()
    values = []
    with suppress(TypeError, ValueError, LookupError):
        values = [float(guess[seat]) for seat in range(len(guess))]
    if len(values) != probe.players:
        yield f"evaluate() returns {brief(guess)}, not a number for each of {probe.players} players"
    if not all(float(least) - slack <= value <= float(most) + slack for value in values):
        yield f"evaluate() returns {brief(guess)}, but each number must be from {least} to {most}"
    if total is not None and abs(sum(values) - float(total)) > slack:
        yield f"evaluate() returns {brief(guess)}, but the numbers must sum to {total}"
    if list(map(float, again := state.evaluate())) != values:
        yield f"evaluate() returns {brief(guess)}, and then {brief(again)}"


def ordering(state: Any, probe: Probe) -> Problems:
    """`ordered_moves()` has each legal move once, in the same order each time."""
    legal, ordered = state.legal_moves(), state.ordered_moves()
    if not isinstance(ordered, Sequence) or not same_moves(legal, ordered):
        yield f"ordered_moves() returns {brief(ordered)}, not the legal moves {brief(tuple(legal))}"
    if tuple(again := state.ordered_moves()) != tuple(ordered):
        yield f"ordered_moves() returns {brief(ordered)}, and then {brief(again)}"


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
        with suppress(IllegalMove):
            ended = state.resign(player)
            yield from (f"after resign({player}), {text}" for text in _ended(state, ended, probe))
            if player in ended.outcome.winners:
                yield f"after resign({player}), that player wins"


def agree_to_end(state: Any, probe: Probe) -> Problems:
    """An agreement to stop is refused, or ends the game."""
    with suppress(IllegalMove):
        ended = state.agree_to_end()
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


def house_rules(state: State[Any], probe: Probe) -> Problems:
    """House rules have distinct names, and the reports on them use only those."""
    rules: Any = probe.variant.rules
    names = rules.house_rule_names()
    if len({name for name in names if isinstance(name, str)}) != len(names):
        yield f"house_rule_names() returns {brief(names)}, and not distinct names"
    acting = [rules.acting_rules(state, move) for move in probe.each(probe.moves[:1])]
    for told in (rules.outdated_by("evaluate"), rules.outdated_by("ordered_moves"), *acting):
        if not set(told) <= set(names):
            yield f"acting_rules or outdated_by returns {brief(told)}, but the rules are {names}"


def actions(state: State[Any], probe: Probe) -> Problems:
    """Legal actions enter exactly the legal moves, and no game takes more than `max_length`."""
    if (encoding := probe.variant.encoding) is None:
        return
    if not isinstance(encoding, Encoding):
        yield f"encoding() returns {brief(encoding)}, and not an Encoding"
    if state.to_move is CHANCE:
        known = set(encoding.chance_moves)
        for move in state.legal_moves():
            if move not in known:
                yield f"chance can play {state.format_move(move)}, which is not in chance_moves"
    elif state.to_move is not None:
        offered = cache(lambda begun: set(encoding.legal_actions(state, begun)))
        for move in probe.each(probe.moves):
            given = encoding.actions_for(state, move)
            for problem in _can_be_entered(encoding, state, move, given, offered):
                yield f"the actions for {state.format_move(move)} are {brief(given)}, {problem}"
        yield from _offers_only_legal_moves(encoding, state, Random(probe.seed), offered)
    elif encoding.max_length is not None:
        steps = (pair for pair in pairwise(probe.path.prefixes()) if is_players_turn(pair[0].state))
        length = sum(len(encoding.actions_for(before.state, after.move)) for before, after in steps)
        if length > encoding.max_length:
            yield f"this game takes {length} actions, but max_length is {encoding.max_length}"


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


def planes(state: State[Any], probe: Probe) -> Problems:
    """Planes always have the same names, and give numbers from 0 to 1 for cells of the grid."""
    if not isinstance(encoding := probe.variant.encoding, Encoding):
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
                for problem in _plane_problems(plane, encoding.grid):
                    yield f"for player {player}, the plane {name!r} {problem}"


def _plane_problems(plane: object, grid: Any) -> Problems:
    if type(plane) is CellSet and plane.grid is grid:  # Then it is right, and slow to list.
        return
    if not isinstance(plane, int | float | Real | Set | Mapping):
        yield f"is {brief(plane)}, and not a number, a set of cells or a mapping"
    for cell in plane if isinstance(plane, Set | Mapping) else ():
        if grid is None or cell not in grid:
            yield f"has {brief(cell)}, which is not a cell of the encoding's grid"
    values: Any = plane.values() if isinstance(plane, Mapping) else [plane]
    for value in () if isinstance(plane, Set) else values:
        if not 0 <= value <= 1:
            yield f"has {brief(value)}, which is not from 0 to 1"
