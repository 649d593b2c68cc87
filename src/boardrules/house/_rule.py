"""What a house rule can write, and the usual mistakes in writing one."""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from types import FunctionType
from typing import Any, Generic, Self, get_args, get_origin

from boardrules import BoardRulesError, FieldError, Outcome, State, Violation
from boardrules.core._protocol import MoveT, StateT
from boardrules.protocols import GameStatus, Picture, Plane


class HouseRule(Generic[StateT, MoveT]):
    """A change to a game's rules: a frozen value that writes only the hooks that it needs.

    Each hook is handed the game's own state, and numbers the players as that state does. Rules
    apply in the order given to `amend`. A rule's fields are its options and its memory, and part
    of the state. Mark the memory with `MEMORY`.

    The hooks from `forbids` to `seats` change the game. The others tell the tools about the
    change, and most rules need none of them. A rule whose outcomes have payoffs of their own also
    has the two members of `boardrules.protocols.HasPayoffs`.

    A rule that writes `outcome` is taken to change what wins. Unless it also writes `evaluate` and
    `ordered_moves`, the tools stop trusting the game's. To say otherwise, set the class attribute
    `changes_goal`: `False` for a rule that only adds a draw, or `True` for one that changes what
    wins through another hook.

    Examples:
        >>> import attrs
        >>> from boardrules import Violation
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> @attrs.frozen
        ... class KeepOffTheEdge(HouseRule[six.State, six.Move]):
        ...     def forbids(self, state, move):
        ...         if len(state.grid.neighbours(move)) < len(state.grid.directions):
        ...             return Violation("on_edge", "house.1", "no mark may go on the edge")
        >>> amend(six.Rules.gomoku(), KeepOffTheEdge()).start().play("a1")
        Traceback (most recent call last):
        boardrules.IllegalMove: no mark may go on the edge (rule house.1)
    """

    __slots__ = ()

    def forbids(self, state: StateT, move: MoveT, /) -> Violation | None:
        """Say why a player may not make one of the game's legal moves, or return `None`."""
        return None

    def forbids_result(
        self, before: StateT, move: MoveT | str, after: StateT, /
    ) -> Violation | None:
        """Forbid a player's move for where it leads, or return `None`.

        Unlike `forbids`, it is asked of extra moves too, and sees what every `after` hook did.
        It costs more, since each move is played to find out.
        """
        return None

    def extra_moves(self, state: StateT, /) -> Mapping[str, StateT]:
        """Map the notation of each move that the player to move gains to the state after it.

        A notation is one word, and must not be that of a move which the game allows here. In the
        amended game, that string is the move.
        """
        return {}

    def after(self, before: StateT, move: MoveT | str, after: StateT, /) -> StateT:
        """Return the state to go on from. It sees every move: chance's and extra ones too."""
        return after

    def outcome(self, state: StateT, outcome: Outcome | None, /) -> Outcome | None:
        """Return the outcome, or `None` while the game goes on.

        It is given the game's own outcome, or that of the earlier rules. It can end a game or
        change an ending. To undo the game's own ending, `after` must return a state that is not
        finished. It is not asked about a resignation.
        """
        return outcome

    def chance_outcomes(
        self, state: StateT, odds: Sequence[tuple[MoveT, Fraction]], /
    ) -> Iterable[tuple[MoveT, Fraction]]:
        """Return some of chance's given moves, with odds that sum to exactly 1."""
        return odds

    def remember(self, before: StateT, move: MoveT | str, after: StateT, /) -> Self:
        """Return the rule's next value. It sees every move, once all `after` hooks have run."""
        return self

    def seats(self, seats: tuple[int, ...], /) -> Sequence[int]:
        """Return the seat that plays each of the game's sides. It can depend on memory alone.

        It is given `(0, 1, ...)`, or the answer of the earlier rules.
        """
        return seats

    def check_rules(self, rules: Any, /) -> None:
        """Raise `BoardRulesError` if the rule does not suit these rules. `amend` asks it."""

    def unused_hooks(self, rules: Any, /) -> Iterable[str]:
        """Name any hooks of this rule that its options, or these rules, make needless.

        They are never asked, so they cost nothing.
        """
        return ()

    def view(self, state: StateT, player: int | None, /) -> Self:
        """Return the rule without what a player must not know. `None` is an onlooker."""
        return self

    def is_spent(self) -> bool:
        """Say whether the rule will change no more moves, odds, endings or seats in this game.

        Bots use a game's quick `playout` only when that is true of every rule.
        """
        return False

    def evaluate(self, state: StateT, guess: Sequence[float], /) -> Sequence[float]:
        """Correct the game's guess at the payoffs, if the rule changes what wins."""
        return guess

    def ordered_moves(self, state: StateT, moves: Sequence[MoveT], /) -> Sequence[MoveT]:
        """Reorder the game's own moves, with the most promising first."""
        return moves

    def picture(self, state: StateT, picture: Picture, /) -> Picture:
        """Add to the game's picture, for example a tile on a barred cell."""
        return picture

    def move_label(self, state: StateT, move: MoveT | str, label: str, /) -> str:
        """Reword a move for a button. An extra move's label starts as its notation."""
        return label

    def move_badge(self, state: StateT, move: MoveT | str, badge: str | None, /) -> str | None:
        """Correct the figure that is drawn on a move, such as its odds.

        Without this hook, a rule that writes `chance_outcomes` removes the game's percentages.
        """
        return badge

    def game_status(
        self, state: StateT, outcome: Outcome | None, status: GameStatus, /
    ) -> GameStatus:
        """Reword the prompt or the ending, or correct the running scores.

        `outcome` is the answer of this rule's `outcome` hook, if that ended the game or changed
        its ending. Otherwise it is `None`. An ending that is not reworded then names the rule.
        """
        return status

    def all_extra_moves(self, rules: Any, /) -> Iterable[str]:
        """List every notation that `extra_moves` can offer under the game's rules.

        The adapters need it to number the actions. The order must be the same in every run.
        """
        return ()

    def planes(self, state: StateT, player: int, /) -> Mapping[str, Plane]:
        """Describe the rule's memory to a learner, always under the same names."""
        return {}

    def max_length(self, length: int | None, /) -> int | None:
        """Correct the most actions that a game can take, for the adapters, or return `None`.

        Without this hook, a rule that writes `after` or `extra_moves` removes the bound.
        """
        return length

    # A rule with no fields needs no decorator: all its instances are alike.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __setattr__(self, field: str, value: object) -> None:
        if type(self).__eq__ is HouseRule.__eq__ and type(self).__init__ is object.__init__:
            raise BoardRulesError(
                f"{name(self)} has assigned to self.{field}, which all its states would share. "
                f"Decorate it with @attrs.frozen, and return attrs.evolve(self, {field}=...) from "
                "its `remember` hook"
            )
        super().__setattr__(field, value)


HOOKS = tuple(hook for hook, own in vars(HouseRule).items() if hook[0] != "_" and callable(own))
_FREEZE = "Decorate it with @attrs.frozen, and keep tuples and frozensets in its fields"


def name(rule: object) -> str:
    """Name a rule in a message. Its fields are left out, since they may be secret."""
    return type(rule).__name__


def writes(rule: object, hook: str) -> bool:
    """Say whether a rule replaces a hook. A field of the same name is not a hook."""
    own = getattr(type(rule), hook)
    return callable(own) and own is not getattr(HouseRule, hook)


def changes_goal(rule: Any) -> bool:
    """Say whether a rule changes what wins. A new `outcome` hook voids what a parent declared."""
    classes = map(vars, type(rule).__mro__)
    nearest = next(own for own in classes if "changes_goal" in own or "outcome" in own)
    return bool(rule.changes_goal if "changes_goal" in nearest else writes(rule, "outcome"))


def checked_rule(rule: object) -> HouseRule[Any, Any]:
    """Return a house rule that can be part of a state, or say what it lacks."""
    if isinstance(rule, type) and issubclass(rule, HouseRule):
        raise FieldError("a house rule", f"a value, such as {rule.__name__}(), not a class", rule)
    if not isinstance(rule, HouseRule):
        raise FieldError("a house rule", "an instance of a subclass of HouseRule", rule)
    if type(rule).__eq__ is HouseRule.__eq__ and rule.__getstate__():
        raise BoardRulesError(f"{name(rule)} has fields but does not compare them. {_FREEZE}")
    if fault := hash_fault(rule):
        raise BoardRulesError(fault)
    kind: type = type(rule)
    _check_arguments(kind)
    if not any(writes(rule, hook) for hook in HOOKS):
        _check_spelling(kind)
    return rule


@lru_cache(maxsize=64)
def _check_arguments(kind: type) -> None:
    for hook in HOOKS:
        own = inspect.getattr_static(kind, hook)
        if isinstance(own, FunctionType) and own is not getattr(HouseRule, hook):
            arguments = inspect.signature(getattr(HouseRule, hook)).parameters
            try:
                inspect.signature(own, follow_wrapped=False).bind(*arguments)
            except TypeError:
                raise BoardRulesError(
                    f"{kind.__name__}.{hook} has the name of a hook, so it must take "
                    f"({', '.join(arguments)})"
                ) from None


def _check_spelling(kind: type) -> None:
    from difflib import get_close_matches

    for method, _ in inspect.getmembers(kind, inspect.isfunction):
        if method not in HOOKS and (close := get_close_matches(method, HOOKS, cutoff=0.75)):
            raise BoardRulesError(
                f"{kind.__name__} writes no hook, so it would change nothing. "
                f"Should {method} be {close[0]}?"
            )


def hash_fault(rule: object) -> str | None:
    """Say why a rule does not hash, or return `None`."""
    try:
        hash(rule)
    except TypeError as error:
        return f"{name(rule)} does not hash ({error}). {_FREEZE}"
    return None


def check_game(rule: object, state: State[Any]) -> None:
    """Refuse a rule that is declared for the states of another game."""
    declared = list(_states_named(type(rule)))
    if declared and not {*declared} & {State, *type(state).__mro__}:
        raise BoardRulesError(
            f"{name(rule)} is written for {' or '.join(map(_public_name, declared))}, but the "
            f"states of this game are {_public_name(type(state))}"
        )


def _states_named(hint: Any) -> Iterator[type]:
    """Yield the classes of states that a type names, in its arguments or in its bases."""
    kind = get_origin(hint) or hint
    if hasattr(kind, "legal_moves"):  # Any state may follow a protocol.
        yield State if getattr(kind, "_is_protocol", False) else kind
        return
    bases = vars(kind).get("__orig_bases__", kind.__bases__) if isinstance(kind, type) else ()
    for part in (*get_args(hint), *bases):
        yield from _states_named(part)


def _public_name(kind: type) -> str:
    modules = [part for part in kind.__module__.split(".") if not part.startswith("_")]
    return ".".join([*modules[-1:], kind.__name__])
