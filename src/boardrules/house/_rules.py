"""A game with house rules, or with another start."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, Self, TypeVar, overload

import attrs

from boardrules import FieldError, Rules, State
from boardrules.core._checks import check_choice
from boardrules.core._games import Starts, check_rules, check_state, house_rule_names, outdated_by
from boardrules.core._protocol import RulesT, StateT
from boardrules.house._encoding import AmendedEncoding
from boardrules.house._hooks import Hooks
from boardrules.house._optional import constructor
from boardrules.house._repetition import Repetition
from boardrules.house._rule import HouseRule, changes_goal, check_game, checked_rule, name, writes
from boardrules.house._state import AmendedState, settle
from boardrules.house._wrapping import Seats, is_swapped, members_of, offering, seated_outcome
from boardrules.protocols import Encoding, HasPositionText, Pick

RulesT_co = TypeVar("RulesT_co", bound=Rules[Any], covariant=True)


class _Under(Protocol[RulesT_co]):
    """A state, seen by the type of its rules."""

    @property
    def rules(self) -> RulesT_co: ...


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
    needs a game with position text. An option that sets something at the start, such as Tortuga's
    `move_limit` or `layout`, cannot change, since the position would keep what the old value set.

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
    house_rules: tuple[HouseRule[Any, Any], ...] = ()
    position: State[Any] | None = None

    # The arguments decide the class, so the value is made here and not in `__init__`.
    def __new__(
        cls, base: Any, house_rules: Iterable[HouseRule[Any, Any]] = (), position: Any = None
    ) -> Self:
        if not isinstance(house_rules, Iterable):
            raise FieldError("house_rules", "a tuple of house rules", house_rules)
        house_rules = tuple(map(checked_rule, house_rules))
        if isinstance(check_rules("rules", base), AmendedRules):
            position = base.position if position is None else position
            base, house_rules = base.base, base.house_rules + house_rules
        if position is not None and _checked_position(position).rules != base:
            position = _position_under(base, position)
            house_rules = tuple(_memory_under(base, rule) for rule in house_rules)
        for rule in house_rules:
            if writes(rule, "check_rules"):
                rule.check_rules(base)
        hooks = Hooks(base, house_rules)
        rules: Self = object.__new__(offering(cls, _Optional, _offered(hooks, position)))
        start = base.start() if position is None else position
        fields = {"base": base, "house_rules": house_rules, "position": position}
        tables = {"_hooks": hooks, "_start": start, "_constructors": {}, "_views": {}}
        for field, value in (fields | tables).items():
            object.__setattr__(rules, field, value)
        return rules

    if not TYPE_CHECKING:

        def __init__(self, base, house_rules=(), position=None):
            pass

    @property
    def players(self) -> int:
        """How many play."""
        return self.base.players

    def start(self: "AmendedRules[Starts[StateT]]") -> AmendedState[StateT]:
        """Return the state before the first move."""
        return self.resume(self._start)  # type: ignore[arg-type]

    def resume(
        self: "AmendedRules[Starts[StateT]]",
        base: StateT,
        house_rules: Iterable[HouseRule[Any, Any]] | None = None,
    ) -> AmendedState[StateT]:
        """Return the amended state for one of the game's own states.

        Args:
            base: A state under the game's own rules.
            house_rules: The house rules with what they remember there. By default, as at the start.

        Examples:
            >>> from boardrules.games import six
            >>> from boardrules.house import PieRule
            >>> state = amend(six.Rules(), PieRule()).start().play("j10").play("swap")
            >>> state.rules.resume(state.base, state.house_rules) == state
            True
        """
        memory = self.house_rules if house_rules is None else tuple(house_rules)
        if base is not self._start and _checked_position(base).rules != self.base:
            raise FieldError("base", f"a state under {self.base!r}", base)
        if house_rules is not None and [*map(type, memory)] != [*map(type, self.house_rules)]:
            raise FieldError("house_rules", f"values of {self.house_rule_names()}", memory)
        state: AmendedState[StateT] = settle(self, base, memory, self._hooks.seating(memory))
        return state

    def house_rule_names(self) -> tuple[str, ...]:
        """Name the house rules, after any that a match holds. See `protocols.HasHouseRules`."""
        names = list(house_rule_names(self.base))
        for rule in map(name, self.house_rules):
            earlier = sum(other.partition(" #")[0] == rule for other in names)
            names.append(f"{rule} #{earlier + 1}" if earlier else rule)
        return tuple(names)

    def acting_rules(self, state: Any, move: Any, /) -> frozenset[str]:
        """Name the house rules that change something at a legal move."""
        acting = self._named(state._acting(move))
        if hasattr(self.base, "acting_rules") and not state._is_extra(move):
            acting += self.base.acting_rules(state.base, move)
        return frozenset(acting)

    def outdated_by(self, member: Literal["evaluate", "ordered_moves"], /) -> tuple[str, ...]:
        """Name the house rules that change what wins, and do not correct this member of a state."""
        if not hasattr(self.start(), check_choice("member", member, ("evaluate", "ordered_moves"))):
            return ()
        inner = outdated_by(self.base, member)
        rules = enumerate(self.house_rules)
        blind = (at for at, rule in rules if changes_goal(rule) and not writes(rule, member))
        return (*inner, *self._named(blind))

    def _named(self, places: Iterable[int]) -> list[str]:
        return [self.house_rule_names()[at - len(self.house_rules)] for at in places]

    @staticmethod
    def _seated(last: Any, seats: Seats) -> Any:
        """Return the last state of any game, with its players moved to these seats."""
        if not is_swapped(seats):
            return last
        if not isinstance(last, AmendedState):
            last = AmendedRules(last.rules).resume(last)
        moved = tuple(seats[seat] for seat in last.seats)
        return attrs.evolve(last, seats=moved, outcome=seated_outcome(last.outcome, seats))

    def _constructor(self, base: type) -> Callable[..., Any]:
        return self._constructors.setdefault(base, constructor(self._hooks, base))

    if TYPE_CHECKING:  # The rules have each of these only if their `base` does.

        def encoding(self) -> Encoding[Any, Any]:
            """Describe the actions and the observations, with the extra moves."""

        def draw_variant(self, pick: Pick, /) -> Self:
            """Build a variant of the game under the same house rules."""

        def parse_position(self: "AmendedRules[Starts[StateT]]", text: str) -> AmendedState[StateT]:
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
        BoardRulesError: If a house rule is not a frozen value, does not suit the game, or is
            declared as a `HouseRule[State, Move]` of another game.

    Examples:
        >>> from boardrules.games import tortuga
        >>> from boardrules.house import MoveLimit, PieRule
        >>> amend(amend(tortuga.Rules(), PieRule()), MoveLimit(40))
        amend(tortuga.Rules(), PieRule(), MoveLimit(moves=40))
    """
    amended = AmendedRules(rules, house_rules)
    for rule in house_rules:
        check_game(rule, amended._start)
    return amended


@overload
def starting_from(state: AmendedState[StateT], /) -> AmendedRules[Starts[StateT]]: ...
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
    check_state("state", state)
    if isinstance(state, AmendedState):
        return AmendedRules(state.base.rules, state.house_rules, state.base)
    return AmendedRules(state.rules, (), state)


def _checked_position(position: Any) -> Any:
    if isinstance(check_state("position", position), AmendedState):
        raise FieldError("position", "the game's own state, such as state.base", position)
    return position


def _position_under(rules: Any, position: Any) -> Any:
    """Read a position again under other options, unless it would hold on to the old ones."""
    old, new = position.rules.start(), rules.start()
    same_game = type(position.rules) is type(rules)
    if same_game and position == old:
        return new
    if not (same_game and isinstance(new, HasPositionText) and hasattr(rules, "parse_position")):
        raise FieldError("position", f"a state under {rules!r}", position)
    # What the options set at the start shows in its text. Another board moves the pieces of the
    # start, and a position can still be read on it. So there only the counters matter.
    same_board = getattr(old, "grid", None) == getattr(new, "grid", None)
    for word in sorted({*old.format_position().split()} - {*new.format_position().split()}):
        if same_board or word.rpartition("=")[2].isdigit():
            why = f"a changed option sets the start ({word} before), and not a later position"
            raise FieldError("position", f"played or set up under {rules!r}, since {why}", position)
    return rules.parse_position(position.format_position())


def _memory_under(rules: Any, rule: HouseRule[Any, Any]) -> HouseRule[Any, Any]:
    if not isinstance(rule, Repetition):
        return rule
    return attrs.evolve(rule, seen=[_position_under(rules, seen) for seen in rule.seen])


class _Optional(AmendedRules[Any]):
    """The members that amended rules have only if their game does."""

    __slots__ = ()

    def encoding(self) -> Encoding[Any, Any]:
        return AmendedEncoding(self)

    def parse_position(self, text: str) -> Any:
        return self.resume(self.base.parse_position(text))

    def rule_text(self, rule: str, /) -> Any:
        return self.base.rule_text(rule)

    def draw_variant(self, pick: Pick, /) -> Any:
        return AmendedRules(self.base.draw_variant(pick), self.house_rules)

    @property
    def payoff_range(self) -> Any:
        return self._hooks.scale[:2]

    @property
    def payoff_sum(self) -> Any:
        return self._hooks.scale.total


def _offered(hooks: Hooks, position: State[Any] | None) -> set[str]:
    names = members_of(_Optional, hooks.base)
    if hooks.scale.declared:
        names |= {"payoff_range", "payoff_sum"}
    if hooks.remember:  # The game's text has no place for a rule's memory.
        names.discard("parse_position")
    if position is not None:
        names.discard("draw_variant")
    return names
