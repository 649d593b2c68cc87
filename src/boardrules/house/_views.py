"""What a player or an onlooker sees of an amended state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from boardrules.core._checks import check_player
from boardrules.core._protocol import State
from boardrules.house._hooks import Hooks, Memory, replaced
from boardrules.house._state import assemble, settle

if TYPE_CHECKING:
    from boardrules.house._rules import AmendedRules
    from boardrules.house._state import AmendedState


def has_secrets(base: State[Any]) -> bool:
    """Say whether a game can have secrets: only one that writes its own `view` can."""
    return getattr(type(base), "view", None) is not State.view


def view(state: AmendedState[Any], player: int) -> Any:
    """Return a playable state that holds only what this seat may know."""
    return _seen(state, state.seats.index(check_player(player, len(state.seats))))


def onlooker_view(state: AmendedState[Any]) -> Any:
    """Return a state that holds only what all the players know."""
    return _seen(state, None)


def _seen(state: AmendedState[Any], side: int | None) -> Any:
    base = _base_view(state.base, side)
    memory = _hidden(state.rules._hooks, state.house_rules, state.base, side)
    rules = _rules_view(state, base, side)
    if base is state.base and memory is state.house_rules and rules is state.rules:
        return state
    if state.outcome is not None:
        return assemble(rules, base, memory, state.seats, None, state.outcome)
    mover = state.base.to_move if state._resumes is None else state._resumes
    resumes = None if base.to_move == mover else mover
    return settle(rules, base, memory, state.seats, resumes, ask=False)


def _base_view(base: Any, side: int | None) -> Any:
    if side is not None:
        return base.view(side)
    return base.onlooker_view() if hasattr(base, "onlooker_view") else base


def _hidden(hooks: Hooks, memory: Memory, base: State[Any], side: int | None) -> Memory:
    for at in hooks.view:
        if (seen := memory[at].view(base, side)) is not memory[at]:
            memory = replaced(memory, at, "view", seen)
    return memory


def _rules_view(state: AmendedState[Any], seen: State[Any], side: int | None) -> AmendedRules[Any]:
    """Hide what the rules hold: the game's options, the first memory and a starting position."""
    rules = state.rules
    known = rules._views.get(side)
    options = rules.base if seen.rules is state.base.rules else seen.rules
    if known is None or (known[0] is not options and known[0] != options):
        start = rules._start
        memory = _hidden(rules._hooks, rules.house_rules, start, side)
        position = None if rules.position is None else _base_view(start, side)
        base = options if position is None else position.rules
        same = (base, memory, position) == (rules.base, rules.house_rules, rules.position)
        # `None` stands for the rules themselves, which would otherwise hold a cycle.
        known = rules._views[side] = options, None if same else type(rules)(base, memory, position)
    return known[1] or rules
