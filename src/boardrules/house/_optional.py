"""The optional protocols of an amended state. It gets each one only if the game's state has it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from boardrules.authoring import unchecked_constructor
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_player
from boardrules.core._outcome import Outcome
from boardrules.house import _moves, _refusals, _views, _words
from boardrules.house._endings import by_seat, in_seat_order
from boardrules.house._hooks import Hooks, writes, wrong
from boardrules.house._state import AmendedState, settle

if TYPE_CHECKING:
    from random import Random

    from boardrules import State


def evaluate(state: AmendedState[Any]) -> Sequence[float]:
    """Guess each seat's payoff."""
    guess: Sequence[float] = state.base.evaluate()
    hooks = state.rules._hooks
    for at in hooks.evaluate:
        guess = state.house_rules[at].evaluate(state.base, guess)
        if not hasattr(guess, "__len__") or len(guess) != len(state.seats):
            raise wrong(state.house_rules[at], "evaluate", "a number for each player", guess)
    return in_seat_order(guess, state.seats) if hooks.seats else guess


def ordered_moves(state: AmendedState[Any]) -> Sequence[Any]:
    """Return the legal moves, the most promising first."""
    hooks = state.rules._hooks
    if state.to_move is None:
        return ()
    moves: Sequence[Any] = state.base.ordered_moves()
    for at in hooks.ordered_moves:
        given = state.house_rules[at].ordered_moves(state.base, moves)
        if not isinstance(given, Sequence) or len(given) != len(moves):
            expected = f"a sequence of all the {len(moves)} moves that it is given"
            raise wrong(state.house_rules[at], "ordered_moves", expected, given)
        moves = given
    if hooks.chance_outcomes if state.to_move is CHANCE else hooks.can_forbid:
        legal = _moves.as_set(state.legal_moves())
        moves = tuple(move for move in moves if move in legal)
    extras = _moves.allowed_extras(state)
    if not extras:
        return moves

    def worth(move: object) -> float:
        after, seat = state.after(move), state.seats[state.base.to_move]
        if after.outcome is not None:
            return float(after.outcome.payoffs[seat])
        return after.evaluate()[seat] if hasattr(after, "evaluate") else 0

    # A narrow search sees only the first few moves. The best extra move is always among them,
    # and the others do not crowd out the game's own.
    extras.sort(key=worth, reverse=True)
    first = sorted([*moves[:1], extras[0]], key=worth, reverse=True)
    return (*first, *moves[1:], *extras[1:])


def playout(state: AmendedState[Any], rng: Random, limit: int, /) -> Any:
    """Use the game's quick playout if no house rule can change the result, or return `None`."""
    rules, memory = state.rules, state.house_rules
    for at in rules._hooks.change_play:
        if not (writes(memory[at], "is_spent") and memory[at].is_spent()):
            return None
    result = state.base.playout(rng, limit)
    if isinstance(result, Outcome):
        return by_seat(rules, result, state.seats)
    return None if result is None else settle(rules, result, memory, state.seats)


def resign(state: AmendedState[Any], player: int | None = None) -> Any:
    """Return the state after a seat resigns. No house rule changes that result."""
    _refusals.check_open(state)
    if player is None:
        base = state.base.resign()
    else:
        base = state.base.resign(state.seats.index(check_player(player, len(state.seats))))
    return settle(state.rules, base, state.house_rules, state.seats, ask=base.outcome is None)


def agree_to_end(state: AmendedState[Any]) -> Any:
    """Return the state after all agree to stop. The house rules judge it as any ending."""
    _refusals.check_open(state)
    return settle(state.rules, state.base.agree_to_end(), state.house_rules, state.seats)


def position_key(state: AmendedState[Any]) -> Hashable | None:
    """Return what the game counts as the position, and who sits where."""
    key = state.base.position_key()
    return None if key is None else (key, state.seats)


def format_position(state: AmendedState[Any]) -> str:
    """Write the position as the game does."""
    text: str = state.base.format_position()
    return text


def continue_move(
    state: AmendedState[Any], begun: Sequence[Any], /
) -> tuple[Sequence[Any], Sequence[Any]]:
    """Return the legal moves with exactly these cells, and the cells that can come next."""
    if state.to_move is None:
        return (), ()
    begun = tuple(begun)
    whole, onward = map(list, state.base.continue_move(begun))
    if state.rules._hooks.can_forbid:
        whole = [move for move in whole if _moves.violation(state, move) is None]
        onward = [cell for cell in onward if _can_finish(state, (*begun, cell))]
    for move in _moves.allowed_extras(state):
        cells = tuple(_words.move_cells(state, move))
        if cells == begun:
            whole.append(move)
        elif cells[: len(begun)] == begun and cells[len(begun)] not in onward:
            onward.append(cells[len(begun)])
    return tuple(whole), tuple(onward)


def _can_finish(state: AmendedState[Any], begun: tuple[Any, ...]) -> bool:
    whole, onward = state.base.continue_move(begun)
    return any(_moves.violation(state, move) is None for move in whole) or any(
        _can_finish(state, (*begun, cell)) for cell in onward
    )


def clicked_move(state: AmendedState[Any], cells: Sequence[Any], /) -> Any:
    """Return the move, legal or not, that a player means by clicking these cells."""
    for move in state._extra_moves():
        if cells and tuple(_words.move_cells(state, move)) == tuple(cells):
            return move
    return state.base.clicked_move(cells)


_METHODS: dict[str, Callable[..., Any]] = {
    method.__name__: method
    for method in (
        *(evaluate, ordered_moves, playout, resign, agree_to_end, position_key, format_position),
        *(continue_move, clicked_move, _views.view, _views.onlooker_view),
        *(_words.picture, _words.move_cells, _words.move_label, _words.narrate),
    )
}


def constructor(base: State[Any], hooks: Hooks) -> Callable[..., Any]:
    """Return what makes amended states for this kind of state."""
    names = {name for name in _METHODS if callable(getattr(base, name, None))}
    if not _views.has_secrets(base):  # Tools tell a game with no secrets by the default `view`.
        names = names | {"onlooker_view"} if hooks.view else names - {"view"}
    if hooks.remember:  # The game's text has no place for a rule's memory.
        names.discard("format_position")
    if hooks.payoffs is not None and not writes(hooks.payoffs, "evaluate"):
        names.discard("evaluate")  # The game's guess is on another scale.
    return _constructor(frozenset(names))


@cache
def _constructor(names: frozenset[str]) -> Callable[..., Any]:
    return unchecked_constructor(subclass(AmendedState, {name: _METHODS[name] for name in names}))


def subclass(parent: Any, members: dict[str, Any]) -> Any:
    """Make a subclass of the same name. `isinstance` with a protocol needs real members."""
    shown = {"__slots__": (), "__module__": parent.__module__, "__doc__": parent.__doc__}
    return type(parent)(parent.__name__, (parent,), members | shown)
