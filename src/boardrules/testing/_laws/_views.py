"""The laws on what a player sees, and everything by which a player could tell two states apart."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

import attrs

from boardrules import CHANCE, State
from boardrules.core._errors import brief
from boardrules.core._protocol import default_notation, offers
from boardrules.protocols import GameStatus
from boardrules.testing._laws._probe import Probe, Problems, same_moves
from boardrules.testing._laws._protocol import well_formed
from boardrules.testing._walks import Path, Viewer, listed, random_move, view_name, view_of

Answers: TypeAlias = Iterable[tuple[str, object]]

_MOVES_FROM_A_VIEW = 6
_TWINS = 3
_VIEWS_TO_REMEMBER = 20_000
_SEARCH = 200  # The moves after which a search gives up, and proves nothing.
_GAMES_TO_FOLLOW = 4
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_SHOWN = 100
_ROUNDING = 1e-12


def view(state: State[Any], probe: Probe) -> Problems:
    """A view is a playable state, and a view of a view is the same."""
    for player in range(probe.players):
        seen = state.view(player)
        if seen is state:
            continue
        if not offers(seen, "legal_moves"):
            yield f"view({player}) is {brief(seen)}, and not a state"
        if seen.view(player) != seen:
            yield f"view({player}) of view({player}) is not equal to view({player})"
        if seen.to_move is None and state.to_move is not None:
            yield f"the game is over in view({player}), though it goes on"
        rng = Random(probe.seed)
        for _ in range(_MOVES_FROM_A_VIEW):
            yield from (f"in play from view({player}), {text}" for text in well_formed(seen, probe))
            if moves := seen.legal_moves():
                seen = seen.after(rng.choice(moves))


def onlooker_view(state: Any, probe: Probe) -> Problems:
    """An onlooker's view is a state that holds nothing which a player's view lacks."""
    public = state.onlooker_view()
    yield from (f"in onlooker_view(), {text}" for text in well_formed(public, probe))
    for viewer, seen in probe.views:
        if view_of(seen, None) != public:
            yield (
                f"onlooker_view() of {view_name(viewer)} is not equal to onlooker_view(), so an "
                "onlooker sees something that is hidden there"
            )


def view_outcome(state: State[Any], probe: Probe) -> Problems:
    """A view has the outcome of the true state."""
    for viewer, seen in probe.views:
        if seen is not state and seen.outcome != state.outcome:
            yield f"the outcome is {state.outcome}, but in {view_name(viewer)} it is {seen.outcome}"


def view_moves(state: Any, probe: Probe) -> Problems:
    """The mover has the same legal moves in their view, however its secrets are decided."""
    mover, seen = probe.views[state.to_move]
    for twin in (Path(seen), *_twins(seen, mover, probe)) if seen is not state else ():
        other = twin.state
        if other.to_move == mover and not same_moves(state.legal_moves(), other.legal_moves()):
            there = f"in {_place(mover, twin)} may play {_written(other)}"
            yield f"player {mover} may play {_written(state)}, but {there}"


def _written(state: State[Any]) -> str:
    return brief(list(map(state.format_move, listed(state.legal_moves()))))


class _Step(NamedTuple):
    mover: object
    move: object
    forced: bool


def view_reach(state: State[Any], probe: Probe) -> Problems:
    """Hidden moves lead from a view to the true state, or to one in which the same games follow.

    The second allows for a secret that the view drops, such as a folded hand, or that chance
    decides only when it is needed. A secret that is written in the rules may be one that chance
    could never decide, so a view with other rules is not judged.
    """
    for viewer, seen in probe.views:
        if seen is state or viewer is None or seen.rules != state.rules:
            continue
        if not probe.budget.allows("view_reach"):
            return
        worlds = _worlds(seen, viewer, state, probe)
        for seed in range(_GAMES_TO_FOLLOW if worlds else 0):
            path, rng, steps = Path(state), Random(seed), []
            while path.state.to_move is not None and path.length < _SEARCH:
                move = random_move(path.state, rng)
                steps.append(_Step(path.state.to_move, move, len(path.state.legal_moves()) == 1))
                path = path.then(move)
            if not _may_follow(worlds, steps, path.state.outcome, probe):
                ending = f" and end in {path.state.outcome}" if path.state.outcome else ""
                yield (
                    f"no hidden moves lead from view({viewer}) to the true state. The true game "
                    f"can go on with {path.text()!r}{ending}, and a game from the view cannot. "
                    "A view must leave each secret to be decided again"
                )


def _worlds(seen: State[Any], viewer: int, true: State[Any], probe: Probe) -> list[State[Any]]:
    """List all that hidden moves can lead to, or nothing if the true state may be among it."""
    worlds, known = [seen], {seen}
    steps = ((world, move) for world in worlds for move in world.legal_moves())
    for world, move in islice(steps, _SEARCH):
        if true in known:
            return []
        probe.budget.spend("view_reach", 1)
        following = world.after(move)
        # A view may also go back over the viewer's own sealed move.
        hidden = world.to_move != viewer or following.view(viewer) == seen
        if hidden and following not in known:
            known.add(following)
            worlds.append(following)
    return [] if true in known or next(steps, None) else worlds


def _may_follow(
    worlds: list[State[Any]], steps: Sequence[_Step], outcome: object, probe: Probe
) -> bool:
    """Say whether some world can play these steps to this outcome, if chance may add moves."""
    pending = [(world, 0) for world in reversed(worlds)]
    known = set()
    for _ in range(_SEARCH + 2 * len(steps)):
        if not pending:
            return False
        world, at = pending.pop()
        if (world, at) in known:
            continue
        known.add((world, at))
        if at == len(steps) and outcome in (None, world.outcome):
            return True
        moves = world.legal_moves()
        if len(moves) > _SEARCH:
            return True
        probe.budget.spend("view_reach", len(moves) if world.to_move is CHANCE else 1)
        if world.to_move is CHANCE:
            pending += [(world.after(move), at) for move in moves]
        if at < len(steps):
            mover, move, forced = steps[at]
            if mover is CHANCE and forced:  # It only showed a secret, and the view may not need to.
                pending.append((world, at + 1))
            if world.to_move == mover and move in moves:
                pending.append((world.after(move), at + 1))
    return True


def equal_views(state: State[Any], probe: Probe) -> Problems:
    """Two states with equal views look the same in every way."""
    viewed, moves = probe.variant.viewed, (*probe.moves, *probe.other_moves, *probe.texts)
    for viewer, seen in probe.views:
        if seen is state:
            continue
        str(seen)  # A diagram must allow for what is hidden.
        twins = [(twin.state, _place(viewer, twin)) for twin in _twins(seen, viewer, probe)]
        if (first := viewed.get((viewer, seen))) is None and len(viewed) < _VIEWS_TO_REMEMBER:
            viewed[viewer, seen] = probe.path
        elif first is not None and first.state != state:
            twins.append((first.state, f"the state after {first.text()!r}"))
        if others := {twin: place for twin, place in twins if twin != state}:
            ours = list(appearance(state, viewer, moves, encoding := probe.variant.encoding))
            for twin, place in others.items():
                if found := tell_apart(ours, appearance(twin, viewer, moves, encoding)):
                    yield f"this state and {place} have an equal {view_name(viewer)}, but {found}"


def _twins(seen: State[Any], viewer: Viewer, probe: Probe) -> Iterator[Path]:
    """Decide a view's secrets in a few ways, and yield paths to states that have that view."""
    if seen.to_move in (viewer, None) or not probe.budget.allows("twins"):
        return
    rng, moves = Random(0), seen.legal_moves()
    for index in sorted(rng.sample(range(len(moves)), min(len(moves), _TWINS))):
        twin, following = None, Path(seen).then(moves[index])
        while following.length < _SEARCH and view_of(following.state, viewer) == seen:
            twin = following
            if twin.state.to_move in (viewer, None):
                break
            following = twin.then(rng.choice(twin.state.legal_moves()))
        probe.budget.spend("twins", following.length)
        if twin is not None:
            yield twin


def _place(viewer: Viewer, twin: Path) -> str:
    return f"{view_name(viewer)} after {twin.text()!r}" if twin.length else view_name(viewer)


def tell_apart(ours: Answers, theirs: Answers) -> str | None:
    """Say how two results of `appearance` differ, if they do."""
    for (name, one), (_, other) in zip(ours, theirs, strict=False):  # A mover may be told more.
        if not _alike(one, other):
            return f"{name} tells them apart: {contrast(one, other)}"
    return None


def contrast(ours: object, theirs: object) -> str:
    """Show two values, from a little before the place where they begin to differ."""
    texts = [repr(ours), repr(theirs)]
    differing = (at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
    start = max(0, next(differing, min(map(len, texts))) - _SHOWN // 2)
    return " against ".join(
        ("..." if start else "") + text[start:][:_SHOWN] + ("..." if text[start:][_SHOWN:] else "")
        for text in texts
    )


def appearance(state: State[Any], viewer: Viewer, moves: Sequence[Any], encoding: Any) -> Answers:
    """Yield all that a viewer can find out about a state, also by trying these moves."""
    view = view_of(state, viewer)
    yield "the view's repr", repr(view)
    yield "the view's str", str(view)
    yield "the repr of the view's rules", repr(view.rules)
    yield "the view's to_move", view.to_move
    yield "the view's outcome", view.outcome
    yield "the view's legal_moves()", listed(view.legal_moves())
    asked = {
        "chance_outcomes": view.to_move is CHANCE,
        "evaluate": view.to_move is not None,
        "ordered_moves": view.to_move not in (None, CHANCE),
        "picture": True,
        "game_status": True,
        "format_position": True,
    }
    for name, wanted in asked.items():
        if wanted and offers(view, name):
            yield f"the view's {name}()", _or_error(_ask, view, name)
    if encoding is not None and viewer is not None:
        yield "the view's planes", _or_error(encoding.planes, view, viewer, ())
    for move in moves:
        yield f"the view's refusal of {move!r}", _refusal(view, move)
    if viewer is not None and state.to_move == viewer:  # Then `play` answers from the true state.
        legal = listed(state.legal_moves())
        yield "legal_moves()", sorted(map(state.format_move, legal))
        for move in moves:
            yield f"the refusal of {move!r}", _refusal(state, move)
        offered = [move for move in moves if move in legal]
        for name in ("move_label", "move_badge"):
            if offers(view, name):
                yield f"the view's {name}", [_or_error(getattr(view, name), m) for m in offered]


def _or_error(function: Callable[..., object], *arguments: object) -> object:
    try:
        return function(*arguments)
    except Exception as error:  # Another law reports it.
        return error.__class__


def _ask(view: State[Any], name: str) -> object:
    value = getattr(view, name)()
    if name == "picture":  # Its items are in any order.
        return attrs.evolve(value, items=sorted(value.items, key=repr))
    return value if isinstance(value, str | GameStatus) else tuple(value)


def _refusal(state: State[Any], move: object) -> object:
    violation = state.why_illegal(move)
    return violation and (violation.code, violation.rule, violation.message, violation.details)


def _alike(ours: Any, theirs: Any) -> bool:
    """Compare two answers. Equal sets may differ in order, and so may their sums by rounding."""
    if ours == theirs:
        return True
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=_ROUNDING, abs_tol=_ROUNDING)
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return len(ours) == len(theirs) and all(map(_alike, ours, theirs))
    if isinstance(ours, Mapping) and isinstance(theirs, Mapping):
        return ours.keys() == theirs.keys() and all(_alike(ours[key], theirs[key]) for key in ours)
    return isinstance(ours, str) and _plain(ours) == _plain(theirs)


def _plain(text: object) -> str:
    """Leave out what differs between equal values: addresses, and the order of a set."""
    return default_notation(_ADDRESS.sub("", str(text)))
