"""What tools ask of any game: whether it is one, its secrets, its status, and lines of play."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

import attrs

from boardrules.core._checks import check_whole
from boardrules.core._errors import FieldError, IllegalMove
from boardrules.core._outcome import describe_result, seat_names
from boardrules.core._protocol import MoveT, State, StateT, StateT_co, offers

T = TypeVar("T")


class Starts(Protocol[StateT_co]):
    """Rules, seen by a type checker as the source of one class of states."""

    @property
    def players(self) -> int:
        """How many play."""

    def start(self) -> StateT_co:
        """Return the state before the first move."""


def house_rule_names(rules: Any) -> tuple[str, ...]:
    """Name the house rules in force. On Python 3.11, `isinstance` with a protocol is too slow."""
    return getattr(rules, "house_rule_names", tuple)()


def outdated_by(rules: Any, member: str) -> tuple[str, ...]:
    """Name the house rules that change what wins, and do not correct this member of a state."""
    return rules.outdated_by(member) if offers(rules, "outdated_by") else ()


def is_rules_class(kind: object) -> bool:
    """Tell whether this is a class of rules. Only its values need have `players`."""
    return isinstance(kind, type) and offers(kind, "start")


def is_state(value: object) -> bool:
    """Tell whether this is a state of some game, and not a class of states."""
    return not isinstance(value, type) and hasattr(value, "legal_moves")


def check_rules(field: str, value: T) -> T:
    """Return `value` if it is a rules value, or raise `FieldError`."""
    if isinstance(value, type):
        raise FieldError(field, f"a rules value, such as {value.__name__}(), not a class", value)
    if not (offers(value, "start") and hasattr(value, "players")):
        hint = "; to begin at a state, use house.starting_from" if is_state(value) else ""
        raise FieldError(field, f"a rules value, which has `players` and `start()`{hint}", value)
    return value


def check_state(field: str, value: T) -> T:
    """Return `value` if it is a state, or raise `FieldError`."""
    if not is_state(value):
        raise FieldError(field, "a state, such as rules.start()", value)
    return value


def can_have_secrets(state: State[Any]) -> bool:
    """Tell whether any state of this game may hide something: it writes its own `view`."""
    return getattr(type(state), "view", None) is not State.view


def has_secrets(state: State[Any]) -> bool:
    """Tell whether this state hides something from some player."""
    views = map(state.view, range(state.rules.players)) if can_have_secrets(state) else ()
    return not all(view is state or view == state for view in views)


@attrs.frozen(kw_only=True)
class GameStatus:
    """How a game stands, in its own words. See `HasStatus`.

    Attributes:
        prompt: What the player to move must do, as an order with no name and no full stop, such
            as `"Discard a card"`. It is empty when no player is to move.
        scores: Each seat's score so far, or `None` if the game keeps none. At the end they are
            those of the outcome.
        ending: Why the game is over, as a clause that follows "Blue wins: " or "A draw: ", such
            as `"Red is surrounded"`. It tells what happened and not who won, which a house rule
            may change. It is empty until the end.
    """

    prompt: str = ""
    scores: tuple[int, ...] | None = None
    ending: str = ""


def status_of(state: State[Any]) -> GameStatus:
    """Return what a state says of itself, or an empty status if it does not follow `HasStatus`."""
    tell = getattr(state, "game_status", None)
    status = tell() if callable(tell) else None  # A game may use that name for something else.
    return status if isinstance(status, GameStatus) else GameStatus()


def describe_status(state: State[Any], names: Sequence[str] = (), *, you: int | None = None) -> str:
    """Say whose move it is, or who won and why, with no full stop.

    Args:
        state: Any state, or a player's view of it.
        names: The players' names by seat. A seat without one is called by its number.
        you: The seat of the person who is spoken to, if there is one.

    Examples:
        >>> from boardrules.games import tortuga
        >>> describe_status(tortuga.Rules().start(), ["White", "Black"])
        'White to move'
    """
    outcome, mover = state.outcome, state.to_move
    if outcome is not None:
        result, ending = describe_result(outcome, names, you=you), status_of(state).ending
        return f"{result}: {ending}" if ending else f"{result} ({outcome.reason.replace('_', ' ')})"
    if not isinstance(mover, int):
        return "Chance to move"
    name = seat_names(names, state.rules.players)[mover]
    return "Your move" if mover == you else f"{name} to move"


def replay(state: StateT, moves: Iterable[object] | str) -> StateT:
    """Play moves in order, checked, and return the last state.

    Args:
        state: Where to start.
        moves: Moves or notations, or one string of notations with spaces between them.

    Raises:
        IllegalMove: Its `number` and `move` say which move failed.

    Examples:
        >>> from boardrules.games import six
        >>> replay(six.Rules().start(), "j10 k11 j10")
        Traceback (most recent call last):
        boardrules.IllegalMove: move 3, 'j10': j10 is already marked (rule six.4)
    """
    check_state("state", state)
    if not isinstance(moves, Iterable):
        raise FieldError("moves", "an iterable of moves or a string of notations", moves)
    for number, move in enumerate(moves.split() if isinstance(moves, str) else moves, 1):
        try:
            state = state.play(move)
        except IllegalMove as error:
            error.number, error.move = number, move
            raise
    return state


def perft(state: State[MoveT], depth: int) -> int:
    """Count the sequences of exactly `depth` moves. A game that ends sooner is not counted.

    Examples:
        >>> from boardrules.games import six
        >>> perft(six.Rules.tic_tac_toe().start(), 3)
        504
    """
    check_state("state", state)
    depth = check_whole("depth", depth, 0)
    if depth == 0:
        return 1
    count = 0
    pending = [(state, depth)]
    while pending:
        state, depth = pending.pop()
        moves = state.legal_moves()
        if depth == 1:
            count += len(moves)
        else:
            pending += [(state.after(move), depth - 1) for move in moves]
    return count
