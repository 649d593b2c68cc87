"""A game with house rules, or with another start."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, overload

import attrs

from boardrules.core._errors import FieldError
from boardrules.core._protocol import Rules, State
from boardrules.house import _mistakes, _optional
from boardrules.house._encoding import AmendedEncoding
from boardrules.house._hooks import Hooks, Memory, seats_of, writes
from boardrules.house._state import AmendedState, settle

if TYPE_CHECKING:
    from boardrules.house._rule import HouseRule
    from boardrules.protocols import Encoding, Pick

RulesT = TypeVar("RulesT", bound=Rules[Any])
RulesT_co = TypeVar("RulesT_co", bound=Rules[Any], covariant=True)
StateT = TypeVar("StateT", bound=State[Any])
StateT_co = TypeVar("StateT_co", bound=State[Any], covariant=True)

_keep = object.__setattr__


class _Starts(Protocol[StateT_co]):
    """Rules, seen by the type of their states."""

    @property
    def players(self) -> int: ...

    def start(self) -> StateT_co: ...


class _Under(Protocol[RulesT_co]):
    """A state, seen by the type of its rules."""

    @property
    def rules(self) -> RulesT_co: ...


def _house_rules(rules: Iterable[HouseRule[Any, Any]]) -> Memory:
    if not isinstance(rules, Iterable):
        raise FieldError("house_rules", "a tuple of house rules", rules)
    return tuple(map(_mistakes.checked_rule, rules))


class _Tables:
    """What amended rules work out from their fields. It stays out of equality and pickles."""

    __slots__ = ("_constructors", "_hooks", "_start", "_views")
    _hooks: Hooks
    _start: State[Any]
    _constructors: dict[type, Callable[..., Any]]
    _views: dict[int | None, tuple[Any, Any]]


@attrs.frozen(repr=False, getstate_setstate=False)
class AmendedRules(_Tables, Generic[RulesT_co]):
    """A game with house rules, or with another start. `amend` and `starting_from` make one.

    It is a rules value like any other, with each optional protocol that `base` has. To change an
    option, evolve `base`. A starting position is then read again under the new options, which
    needs a game with position text.

    Attributes:
        base: The game's own rules.
        house_rules: The house rules, in the order in which they apply.
        position: The game's own state to start from, or `None` for its usual start.

    Examples:
        >>> import attrs
        >>> from boardrules.games import six
        >>> from boardrules.house import PieRule
        >>> attrs.evolve(amend(six.Rules(), PieRule()), base=six.Rules(width=9))
        amend(six.Rules(width=9), PieRule())
    """

    base: RulesT_co
    house_rules: tuple[HouseRule[Any, Any], ...] = attrs.field(default=(), converter=_house_rules)
    position: State[Any] | None = None

    def __attrs_post_init__(self) -> None:
        _check_rules(self.base)
        if isinstance(inner := self.base, AmendedRules):
            _keep(self, "base", inner.base)
            _keep(self, "house_rules", inner.house_rules + self.house_rules)
            if self.position is None:
                _keep(self, "position", inner.position)
        if self.position is not None:
            _keep(self, "position", _position_under(self.base, self.position))
        for rule in self.house_rules:
            if writes(rule, "check_rules"):
                rule.check_rules(self.base)
        _keep(self, "_hooks", Hooks(self.base, self.house_rules))
        _keep(self, "_start", self.base.start() if self.position is None else self.position)
        _keep(self, "_constructors", {})
        _keep(self, "_views", {})
        _keep(self, "__class__", _offering(frozenset(_optional_members(self))))

    @property
    def players(self) -> int:
        """How many play."""
        return self.base.players

    def start(self: AmendedRules[_Starts[StateT]]) -> AmendedState[StateT]:
        """Return the state before the first move."""
        state: AmendedState[StateT] = self._at(self._start)
        return state

    def _at(self, base: State[Any]) -> Any:
        seats = seats_of(self._hooks, self.house_rules, self.players)
        return settle(self, base, self.house_rules, seats)

    def _constructor(self, base: State[Any]) -> Callable[..., Any]:
        if type(base) not in self._constructors:
            self._constructors[type(base)] = _optional.constructor(base, self._hooks)
        return self._constructors[type(base)]

    if TYPE_CHECKING:  # The rules have each of these only if their `base` does.

        def encoding(self) -> Encoding[Any, Any]:
            """Describe the actions and the observations, with the extra moves."""

        def draw_variant(self, pick: Pick, /) -> Self:
            """Build a variant of the game under the same house rules."""

        def parse_position(self: AmendedRules[_Starts[StateT]], text: str) -> AmendedState[StateT]:
            """Read what a state's `format_position` writes."""

    def __repr__(self) -> str:
        game = repr(self.base) if self.position is None else f"starting_from({self.position!r})"
        if self.position is not None and not self.house_rules:
            return game
        return f"amend({', '.join([game, *map(repr, self.house_rules)])})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the `repr`, which rebuilds the rules."""
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return AmendedRules, (self.base, self.house_rules, self.position)


@overload
def amend(
    rules: AmendedRules[RulesT], /, *house_rules: HouseRule[Any, Any]
) -> AmendedRules[RulesT]: ...
@overload
def amend(rules: RulesT, /, *house_rules: HouseRule[Any, Any]) -> AmendedRules[RulesT]: ...
def amend(rules: Any, /, *house_rules: HouseRule[Any, Any]) -> AmendedRules[Any]:
    """Return a game's rules with house rules, which apply in the order given.

    Amending amended rules adds to their list. A player whom the house rules leave with no move
    loses, with the reason `"no_moves"`, unless an `outcome` hook has ended the game first.

    Raises:
        BoardRulesError: If a house rule is not a frozen value, or does not suit the game.

    Examples:
        >>> from boardrules.games import tortuga
        >>> from boardrules.house import MoveLimit, PieRule
        >>> amend(amend(tortuga.Rules(), PieRule()), MoveLimit(40))
        amend(tortuga.Rules(), PieRule(), MoveLimit(moves=40))
    """
    amended = AmendedRules(rules, house_rules)
    _mistakes.check_game(amended)
    return amended


@overload
def starting_from(state: AmendedState[StateT], /) -> AmendedRules[_Starts[StateT]]: ...
@overload
def starting_from(state: _Under[RulesT], /) -> AmendedRules[RulesT]: ...
def starting_from(state: Any, /) -> AmendedRules[Any]:
    """Return rules whose `start()` is this position, for any tool that takes rules.

    An amended state keeps its house rules, with what they remember and who sits where.

    Examples:
        >>> from boardrules import perft
        >>> from boardrules.games import six
        >>> puzzle = six.Rules.tic_tac_toe().set_up(marks=["a1 b2", "a2 a3"])
        >>> start = starting_from(puzzle).start()
        >>> start.base == puzzle, perft(start, 1)
        (True, 5)
    """
    _check_state("state", state)
    if isinstance(state, AmendedState):
        return AmendedRules(state.base.rules, state.house_rules, state.base)
    return AmendedRules(state.rules, (), state)


def _check_rules(rules: Any) -> None:
    if isinstance(rules, type) or not (hasattr(rules, "start") and hasattr(rules, "players")):
        hint = "; to begin at a state, use starting_from" if hasattr(rules, "to_move") else ""
        raise FieldError("rules", f"a game's rules, such as six.Rules(){hint}", rules)


def _check_state(field: str, state: Any) -> None:
    if isinstance(state, type) or not (hasattr(state, "legal_moves") and hasattr(state, "rules")):
        raise FieldError(field, "a game's state, such as rules.start()", state)


def _position_under(rules: Any, position: Any) -> Any:
    _check_state("position", position)
    if isinstance(position, AmendedState):
        raise FieldError("position", "the game's own state, such as state.base", position)
    if position.rules == rules:
        return position
    if type(position.rules) is not type(rules) or not hasattr(rules, "parse_position"):
        raise FieldError("position", f"a state under {rules!r}", position)
    return rules.parse_position(position.format_position())


def _draw_variant(rules: AmendedRules[Any], pick: Pick, /) -> AmendedRules[Any]:
    """Build a variant of the game, with the same house rules."""
    return AmendedRules(rules.base.draw_variant(pick), rules.house_rules)


def _payoffs(member: str) -> property:
    return property(lambda rules: getattr(rules._hooks.payoffs or rules.base, member))


_MEMBERS: dict[str, object] = {
    "encoding": lambda rules: AmendedEncoding(rules),
    "parse_position": lambda rules, text: rules._at(rules.base.parse_position(text)),
    "draw_variant": _draw_variant,
    "payoff_range": _payoffs("payoff_range"),
    "payoff_sum": _payoffs("payoff_sum"),
}


def _optional_members(rules: AmendedRules[Any]) -> set[str]:
    hooks = rules._hooks
    names = {name for name in _MEMBERS if hasattr(rules.base, name)}
    if hooks.payoffs is not None:
        if not (hasattr(hooks.payoffs, "payoff_range") and hasattr(hooks.payoffs, "payoff_sum")):
            expected = "given both payoff_range and payoff_sum, or neither"
            raise FieldError(type(hooks.payoffs).__name__, expected, hooks.payoffs)
        names |= {"payoff_range", "payoff_sum"}
    if hooks.remember:  # The game's text has no place for a rule's memory.
        names.discard("parse_position")
    if rules.position is not None:
        names.discard("draw_variant")
    return names


@cache
def _offering(names: frozenset[str]) -> Any:
    return _optional.subclass(AmendedRules, {name: _MEMBERS[name] for name in names})
