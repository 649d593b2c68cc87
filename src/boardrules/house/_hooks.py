"""Asking house rules: the table of hooks, the check of each answer, and the fold over the rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import TYPE_CHECKING, Any, TypeAlias

from boardrules import BoardRulesError, FieldError, Outcome, Rules, State, Violation
from boardrules.core._checks import check_type, check_whole
from boardrules.core._errors import brief
from boardrules.core._games import GameStatus, is_state
from boardrules.core._outcome import own_payoffs, payoff_scale
from boardrules.house._rule import HOOKS, HouseRule, name, writes
from boardrules.house._wrapping import with_payoffs
from boardrules.protocols import Picture

Memory: TypeAlias = tuple[HouseRule[Any, Any], ...]
"""The house rules as they are in one state."""

_PLAY_HOOKS = (
    *("forbids", "forbids_result", "extra_moves", "after"),
    *("outcome", "chance_outcomes", "remember"),
)


class Hooks:
    """Asks the house rules of one amended game.

    An attribute for each hook holds the places in the list of the rules that write it. No other
    rule is asked.
    """

    __slots__ = (*HOOKS, "__dict__")

    def __init__(self, base: Rules[Any], rules: Memory) -> None:
        self.base, self._rules = base, rules
        unused = [self.ask(rule, "unused_hooks", base) for rule in rules]
        for hook in HOOKS:
            writers = (at for at, rule in enumerate(rules) if writes(rule, hook))
            setattr(self, hook, tuple(at for at in writers if hook not in unused[at]))
        self.change_play = sorted({at for hook in _PLAY_HOOKS for at in getattr(self, hook)})
        self.can_forbid = bool(self.forbids or self.forbids_result)
        #: The last rule that declares a scale of payoffs, which replaces the game's.
        self.payoffs = next(filter(_declares_payoffs, reversed(rules)), None)
        self.scale = payoff_scale(base if self.payoffs is None else self.payoffs)

    if TYPE_CHECKING:

        def __getattr__(self, hook: str) -> tuple[int, ...]: ...

    def ask(self, rule: object, hook: str, *given: Any) -> Any:
        """Call one rule's hook, and check its answer."""
        return self.checked(rule, hook, getattr(rule, hook)(*given), *given)

    def checked(self, rule: object, hook: str, answer: Any, *given: Any) -> Any:
        """Return a hook's answer in its plain form, or raise an error that names the hook."""
        return CHECKS[hook](answer, f"the result of {name(rule)}.{hook}", self, rule, *given)

    def fold(
        self, memory: Memory, hook: str, *given: Any, changes: dict[int, Any] | None = None
    ) -> Any:
        """Pass the last argument through the rules, each of which gets the answer before.

        Into `changes` goes each answer that differs from the one before, by the rule's place.
        """
        *fixed, value = given
        for at in getattr(self, hook):
            if (answer := getattr(memory[at], hook)(*fixed, value)) is not value:
                old, value = value, self.checked(memory[at], hook, answer, *fixed, value)
                if changes is not None and value != old:
                    changes[at] = value
        return value

    def replaced(self, memory: Memory, at: int, hook: str, rule: Any) -> Memory:
        """Return the memory with the new value that one rule has answered."""
        if type(rule) is not type(memory[at]):
            self.checked(memory[at], hook, rule)
        return (*memory[:at], rule, *memory[at + 1 :])

    def seating(self, memory: Memory) -> tuple[int, ...]:
        """Return the seat that plays each side."""
        seats: tuple[int, ...] = self.fold(memory, "seats", tuple(range(self.base.players)))
        return seats

    @cached_property
    def declared(self) -> dict[str, HouseRule[Any, Any]]:
        """Each notation that the rules list in `all_extra_moves`, with the first rule that does."""
        declared: dict[str, HouseRule[Any, Any]] = {}
        for at in self.all_extra_moves:
            for notation in self.ask(self._rules[at], "all_extra_moves", self.base):
                declared.setdefault(notation, self._rules[at])
        return declared


def _declares_payoffs(rule: object) -> bool:
    return hasattr(rule, "payoff_range") or hasattr(rule, "payoff_sum")


# A check takes a hook's answer, what to call it in an error, the `Hooks`, the rule, and then the
# hook's own arguments. It returns the answer in its plain form.


def _instance(kind: Any, expected: str) -> Callable[..., Any]:
    return lambda answer, what, *_: check_type(what, answer, kind, expected)


def _listed(answer: Any, what: str, expected: str) -> tuple[Any, ...]:
    if isinstance(answer, str | Mapping) or not isinstance(answer, Iterable):
        raise FieldError(what, expected, answer)
    return tuple(answer)


def _same_rule(answer: Any, what: str, _: Hooks, rule: object, *given: Any) -> Any:
    expected = f"a {name(rule)}, such as self or attrs.evolve(self, ...)"
    return check_type(what, answer, type(rule), expected)


def _state(answer: Any, what: str, _: Hooks, rule: object, before: State[Any], *given: Any) -> Any:
    if type(answer) is type(before) or (
        is_state(answer) and type(getattr(answer, "rules", None)) is type(before.rules)
    ):
        return answer
    raise FieldError(what, f"one of the game's own states (a {name(before)})", answer)


def _notation(notation: object, what: str) -> str:
    if not isinstance(notation, str) or notation.split() != [notation]:
        raise FieldError(f"a notation in {what}", "one word of text, with no spaces", notation)
    return str.__str__(notation)


def _notations(answer: Any, what: str, *_: Any) -> list[str]:
    return [_notation(each, what) for each in _listed(answer, what, "a list of notations")]


def _extra_moves(answer: Any, what: str, hooks: Hooks, rule: object, state: State[Any]) -> Any:
    if not isinstance(answer, Mapping):
        expected = "a mapping from notations to states, or {} if there are none"
        raise FieldError(what, expected, answer)
    extras = {}
    for given, after in answer.items():
        notation = _notation(given, what)
        if state.why_illegal(notation) is None:
            raise BoardRulesError(
                f"{name(rule)} adds the move {notation!r}, but that is the notation of one of the "
                "game's own legal moves: rename it. To change what a move does, write `after`"
            )
        extras[notation] = _state(after, f"each value in {what}", hooks, rule, state)
    return extras


def _outcome(answer: Any, what: str, hooks: Hooks, rule: object, state: State[Any], _: Any) -> Any:
    own, sides = state.outcome, range(hooks.base.players)
    if answer is None:
        if own is None:
            return None
        raise BoardRulesError(
            f"{what} is None, but the game is over ({own.reason}). To keep the ending, return the "
            "outcome that the hook is given. To undo it, write an `after` hook that returns a "
            "state that is not finished"
        )
    outcome = check_type(what, answer, Outcome, "an Outcome or None")
    if len(outcome.scores) != len(sides) or not {*outcome.winners, *outcome.tied} <= {*sides}:
        expected = f"an Outcome for players 0 to {sides[-1]}, with a score for each"
        raise FieldError(what, expected, outcome)
    if own is None or own_payoffs(own) is not None or hooks.payoffs is not None:
        outcome = with_payoffs(outcome, hooks.scale)
    payoffs, (least, most, total, _) = own_payoffs(outcome), hooks.scale
    in_range = all(least <= payoff <= most for payoff in payoffs or ())
    if payoffs and not (in_range and total in (None, sum(payoffs))):
        raise BoardRulesError(
            f"{what} has the payoffs {', '.join(map(str, payoffs))}, but they must be from {least} "
            f"to {most}{'' if total is None else f' and sum to {total}'}. To change that, give "
            f"{name(rule)} the attributes payoff_range and payoff_sum"
        )
    return outcome


def _odds(answer: Any, what: str, *context: Any) -> tuple[tuple[Any, Fraction], ...]:
    offered = [move for move, _ in context[-1]]
    pairs, unused = [], list(offered)
    for pair in _listed(answer, what, "(move, Fraction) pairs"):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise FieldError(what, "(move, Fraction) pairs", pair)
        move, chance = pair
        if not isinstance(chance, Rational) or chance < 0:
            fault = f"gives {brief(move)} the odds {brief(chance)}: use a Fraction from 0 to 1"
            raise BoardRulesError(f"{what} {fault}")
        try:
            listed = unused.pop(unused.index(move))
        except ValueError:
            why = "twice" if move in offered else f"but it was given only {brief(offered)}"
            raise BoardRulesError(f"{what} lists {brief(move)} {why}") from None
        if chance:
            pairs.append((listed, Fraction(int(chance.numerator), int(chance.denominator))))
    if (total := sum(chance for _, chance in pairs)) != 1:
        raise BoardRulesError(f"{what} gives odds that sum to {total}, not to 1")
    return tuple(pairs)


def _seats(answer: Any, what: str, hooks: Hooks, *_: Any) -> tuple[int, ...]:
    everyone = tuple(range(hooks.base.players))
    seats = _listed(answer, what, expected := f"the seats {everyone} in some order")
    if len(seats) != len(everyone) or any(seat not in seats for seat in everyone):
        raise FieldError(what, expected, answer)
    return tuple(map(int, seats))


def _guess(answer: Any, what: str, hooks: Hooks, *_: Any) -> Any:
    if not hasattr(answer, "__len__") or len(answer) != hooks.base.players:
        raise FieldError(what, "a number for each player", answer)
    return answer


def _order(answer: Any, what: str, *context: Any) -> Any:
    count = len(context[-1])
    if not isinstance(answer, Sequence) or len(answer) != count:
        raise FieldError(what, f"a sequence of all the {count} moves that it is given", answer)
    return answer


def _hook_names(answer: Any, what: str, *_: Any) -> tuple[str, ...]:
    hooks = _listed(answer, what, expected := "a list of the names of hooks")
    if not all(hook in HOOKS for hook in hooks):
        raise FieldError(what, expected, answer)
    return hooks


_violation = _instance(Violation | None, "a Violation, or None for a move that is allowed")

CHECKS: dict[str, Callable[..., Any]] = {
    "forbids": _violation,
    "forbids_result": _violation,
    "extra_moves": _extra_moves,
    "after": _state,
    "outcome": _outcome,
    "chance_outcomes": _odds,
    "remember": _same_rule,
    "seats": _seats,
    "unused_hooks": _hook_names,
    "view": _same_rule,
    "evaluate": _guess,
    "ordered_moves": _order,
    "picture": _instance(Picture, "a Picture"),
    "move_label": _instance(str, "text"),
    "move_badge": _instance(str | None, "text or None"),
    "game_status": _instance(GameStatus, "a GameStatus"),
    "all_extra_moves": _notations,
    "planes": _instance(Mapping, "a mapping from names to planes"),
    "max_length": lambda most, what, *_: most if most is None else check_whole(what, most, 0),
}
"""The check of each hook's answer. `check_rules` and `is_spent` need none."""
