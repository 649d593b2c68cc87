"""A game's state under house rules: its moves, its refusals and its endings."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self

import attrs

from boardrules import BoardRulesError, IllegalMove, NotationError, Outcome, Violation
from boardrules.authoring import CheckedState, MoveList, describe_status
from boardrules.core._protocol import (
    CHANCE,
    Chance,
    MoveT,
    State,
    StateT_co,
    _suggesting,
    check_chance,
    draw,
    listed_move,
    parsed,
    with_sorted_sets,
)
from boardrules.house import _wrapping
from boardrules.house._hooks import Memory
from boardrules.house._rule import HouseRule, hash_fault, name
from boardrules.house._standard import scores_so_far
from boardrules.house._wrapping import Seats, in_seat_order, seated_outcome, with_payoffs
from boardrules.protocols import GameStatus, Picture

if TYPE_CHECKING:
    from boardrules.house._rules import AmendedRules


_keep = object.__setattr__
_NONE_LEFT = object()
_NO_EXTRAS: Mapping[str, Any] = {}


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class AmendedState(State[Any], Generic[StateT_co]):
    """A position under amended rules. Get one from their `start`.

    It has every member of `boardrules.State`, and each optional protocol that `base` has. Its
    moves are the game's own, and then the house rules' extra moves, which are strings.

    Attributes:
        rules: The amended rules.
        base: The game's own state. It numbers the players by side, and knows nothing of an ending
            that a house rule made.
        house_rules: The house rules, with what they remember now.
        seats: The seat that plays each of the game's sides: `(0, 1)`, or `(1, 0)` after a swap.
        to_move: A seat, `CHANCE`, or `None` when the game is over.
        outcome: How the game ended, by seat, or `None`.

    Examples:
        >>> from boardrules.games import six
        >>> from boardrules.house import PieRule, amend
        >>> state = amend(six.Rules.gomoku(), PieRule()).start().play("h8").play("swap")
        >>> state.to_move, state.seats, state.base.to_move, state.base.marks(0)
        (0, (1, 0), 1, CellSet('h8'))
    """

    rules: AmendedRules[Any]
    base: StateT_co
    house_rules: tuple[HouseRule[Any, Any], ...]
    seats: tuple[int, ...]
    to_move: int | Chance | None = attrs.field(eq=False)
    outcome: Outcome | None
    # A view may go back to before a deal or a hidden move. The house rules have seen those moves
    # once, so they are not shown any until this side, or chance, is to move again.
    _resumes: int | Chance | None
    _listed: Sequence[Any] | None = attrs.field(eq=False)  # A cache, as is the next.
    _extras: Mapping[str, Any] | None = attrs.field(eq=False)

    # Moves. The hooks that are asked at every move have their loops written out, for speed.

    def legal_moves(self: AmendedState[State[MoveT]]) -> Sequence[MoveT | str]:
        """Return the game's moves that no rule forbids, and then the extra moves."""
        if self._listed is not None:
            return self._listed
        hooks, mover = self.rules._hooks, self.to_move
        moves: Sequence[Any]
        if mover is None:
            return ()
        if mover is CHANCE:
            if not hooks.chance_outcomes:
                return self.base.legal_moves()
            moves = tuple(move for move, _ in self.chance_outcomes())
        elif hooks.can_forbid:
            moves = tuple(self._allowed())
        elif hooks.extra_moves and (extras := self._extra_moves()):
            moves = _Joined(self.base.legal_moves(), tuple(extras))
        else:
            return self.base.legal_moves()
        _keep(self, "_listed", moves)
        return moves

    def after(self, move: Any) -> Self:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        rules, before, memory, seats = self.rules, self.base, self.house_rules, self.seats
        hooks, resumes = rules._hooks, self._resumes
        if isinstance(move, str) and move in (extras := self._extra_moves()):
            base = extras[move]
        else:
            base = before.after(move)
        if resumes is None:
            for at in hooks.after:
                base = memory[at].after(before, move, base)
                if type(base) is not type(before):
                    hooks.checked(memory[at], "after", base, before)
            for at in hooks.remember:
                old = memory[at]
                if (new := old.remember(before, move, base)) is not old:
                    memory = hooks.replaced(memory, at, "remember", new)
                    if at in hooks.seats:
                        seats = hooks.seating(memory)
        elif base.to_move in (None, resumes):
            resumes = None
        state: Self = settle(rules, base, memory, seats, resumes, resumes is None)
        return state

    def chance_outcomes(self: AmendedState[State[MoveT]]) -> Sequence[tuple[MoveT, Fraction]]:
        """Return chance's moves with their odds, as the house rules have changed them.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        check_chance(self.to_move)
        odds: Sequence[Any] = self._fold("chance_outcomes", self.base.chance_outcomes())
        return odds

    def sample_chance(self: AmendedState[State[MoveT]], rng: Random) -> MoveT:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        check_chance(self.to_move)
        if self.rules._hooks.chance_outcomes:
            return draw(self.chance_outcomes(), rng)
        return self.base.sample_chance(rng)

    def _fold(self, hook: str, *given: Any) -> Any:
        """Pass a value through a hook whose first argument is the game's own state."""
        return self.rules._hooks.fold(self.house_rules, hook, self.base, *given)

    def _allowed(self) -> Iterator[Any]:
        """Yield a player's legal moves, judging each only when it is wanted."""
        hooks, base = self.rules._hooks, self.base
        if len(hooks.forbids) == 1 and not hooks.forbids_result:  # The usual case, in fewer calls.
            forbids = (rule := self.house_rules[hooks.forbids[0]]).forbids
            for move in base.legal_moves():
                if (found := forbids(base, move)) is None:
                    yield move
                elif type(found) is not Violation:
                    hooks.checked(rule, "forbids", found)
        else:
            yield from (move for move in base.legal_moves() if not self._objection(move))
        yield from self._allowed_extras()

    def _objection(self, move: Any, *, extra: bool = False) -> tuple[int, Violation] | None:
        """Return the place of the first rule that forbids a player's move, and its reason."""
        hooks, memory, base = self.rules._hooks, self.house_rules, self.base
        if not extra:
            for at in hooks.forbids:
                if (found := memory[at].forbids(base, move)) is not None:
                    return at, hooks.checked(memory[at], "forbids", found)
        if hooks.forbids_result and self._resumes is None:
            after = self._extra_moves()[move] if extra else base.after(move)
            if hooks.after:
                after = self._fold("after", move, after)
            for at in hooks.forbids_result:
                if (found := memory[at].forbids_result(base, move, after)) is not None:
                    return at, hooks.checked(memory[at], "forbids_result", found)
        return None

    def _extra_moves(self) -> Mapping[str, Any]:
        """Return the moves that the rules offer a player, with the states that they lead to."""
        if self._extras is not None:
            return self._extras
        hooks, extras = self.rules._hooks, _NO_EXTRAS
        if self.to_move is None or self.to_move is CHANCE:
            return extras
        for at in hooks.extra_moves:
            rule = self.house_rules[at]
            if (offered := rule.extra_moves(self.base)) != _NO_EXTRAS:
                offered = hooks.checked(rule, "extra_moves", offered, self.base)
                if twice := next((move for move in offered if move in extras), None):
                    both = f"{name(self.house_rules[self._offered_by(twice)])} and {name(rule)}"
                    raise BoardRulesError(f"{both} both add the move {twice!r}: rename one")
                extras = {**extras, **offered}
        if extras:
            _keep(self, "_extras", extras)
        return extras

    def _allowed_extras(self) -> list[str]:
        return [move for move in self._extra_moves() if not self._objection(move, extra=True)]

    def _offered_by(self, move: str) -> int:
        """Return the place of the first rule that offers an extra move."""
        places = self.rules._hooks.extra_moves
        return next(at for at in places if move in self.house_rules[at].extra_moves(self.base))

    def _is_extra(self, move: object) -> bool:
        """Say whether a move is a house rule's. It need not be legal now."""
        hooks = self.rules._hooks
        if not isinstance(move, str) or not hooks.extra_moves:
            return False
        if move in self._extra_moves():
            return True
        if type(move) is not str or _is_among(move, self.base.legal_moves()):
            return False
        try:  # The game's moves may be strings too.
            return move in hooks.declared or self.base.parse_move(move) != move
        except (ValueError, LookupError):
            return True

    def _endings(self) -> dict[int, Outcome | None]:
        """Return the outcomes that rules gave in place of the one before, by their places."""
        own, changes = self.base.outcome, dict[int, Outcome | None]()
        if own is None or own.reason != "resignation":
            self.rules._hooks.fold(self.house_rules, "outcome", self.base, own, changes=changes)
        return changes

    def _acting(self, move: Any) -> set[int]:
        """Return the places of the rules that change something at a legal move."""
        hooks, memory, base = self.rules._hooks, self.house_rules, self.base
        later, changes = self.after(move), dict[int, Any]()
        if self.to_move is CHANCE and hooks.chance_outcomes:
            odds = base.chance_outcomes()
            hooks.fold(memory, "chance_outcomes", base, odds, changes=changes)
            changes = {at: new for at, new in changes.items() if any(p not in odds for p in new)}
        if hooks.after:
            own = self._extra_moves()[move] if self._is_extra(move) else base.after(move)
            hooks.fold(memory, "after", base, move, own, changes=changes)
        if later.seats != self.seats:
            hooks.fold(later.house_rules, "seats", tuple(sorted(self.seats)), changes=changes)
        objections = [self._objection(extra, extra=True) for extra in self._extra_moves()]
        if hooks.can_forbid and self.to_move is not CHANCE:
            objections += map(self._objection, base.legal_moves())
        if later._is_stuck():
            objections += map(later._objection, later.base.legal_moves())
        offering = map(self._offered_by, self._extra_moves())
        return {*changes, *later._endings(), *offering, *(at for at, _ in filter(None, objections))}

    def _is_stuck(self) -> bool:
        """Say whether the game is over because the rules leave a player with no move."""
        return bool(self.outcome and self.outcome.reason == "no_moves" and not self.base.outcome)

    # Notation and refusals. The game's own reasons come first, and then the house rules'.

    def play(self, move: Any) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the game's own violation, or else that of a house rule.
        """
        return self.after(self._legal_move(move))

    def why_illegal(self, move: object) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`."""
        try:
            self._legal_move(move)
        except IllegalMove as error:
            return error.violation
        return None

    def format_move(self, move: Any) -> str:
        """Write a move's notation. An extra move is its own notation."""
        return str(move) if self._is_extra(move) else self.base.format_move(move)

    def parse_move(self: AmendedState[State[MoveT]], text: str) -> MoveT | str:
        """Read a move's notation, forgiving letter case and outer spaces.

        Raises:
            NotationError: If the text is neither an extra move nor one of the game's.
        """
        if extra := self._offered_extra(text):
            return extra
        try:
            return parsed(self.base, text)
        except NotationError as error:
            if extra := _find_notation(text, self.rules._hooks.declared):
                return extra
            raise self._with_our_moves(error) from None

    def _legal_move(self, move: object) -> Any:
        """Return the legal move that a move or its notation stands for, or raise `IllegalMove`."""
        self._check_open()
        extra = self._offered_extra(move)
        move = extra or self._own_move(move)
        if self.to_move is not CHANCE:
            if objection := self._objection(move, extra=extra is not None):
                raise IllegalMove(objection[1])
        elif self.rules._hooks.chance_outcomes and move not in self.legal_moves():
            text = self.format_move(move)
            message = f"under the house rules, {text} cannot happen here"
            raise IllegalMove(Violation("impossible", None, message, details={"move": text}))
        return move

    def _check_open(self) -> None:
        """Refuse any move in a game that the house rules have ended, or given another ending."""
        if self.outcome is None or self.outcome == self.base.outcome:
            return
        # The game's own message may name the wrong winner, but its rule's number still holds.
        own = self.base.why_illegal(None) if self.base.outcome else None
        reason = self.outcome.reason
        message = f"the game is over ({reason.replace('_', ' ')})"
        details = {"reason": reason, "winner": self.outcome.winner}
        rule = own.rule if own else None
        raise IllegalMove(Violation("game_over", rule, message, details=details))

    def _offered_extra(self, text: object) -> str | None:
        if not isinstance(text, str):
            return None
        found = _find_notation(text, self._extra_moves())
        # In another letter case, it may be exactly one of the game's own moves.
        return found if found in (None, text.strip()) or self.base.why_illegal(text) else None

    def _own_move(self, move: object) -> Any:
        base = self.base
        if (violation := base.why_illegal(move)) is None:
            if isinstance(base, CheckedState):
                return parsed(base, move) if isinstance(move, str) else move
            return listed_move(base, move)
        try:
            base.play(move)  # Only this tells text that is not a move from an illegal move.
        except IllegalMove as error:
            declared = self.rules._hooks.declared
            extra = _find_notation(move, declared) if isinstance(error, NotationError) else None
            if extra is None or self.outcome is not None:
                raise self._with_our_moves(error) from None
            rule = name(declared[extra])
            message = f"the house rule {rule} does not offer {extra} here"
            violation = Violation("not_offered", None, message, details={"move": extra, "by": rule})
        raise IllegalMove(violation)

    def _with_our_moves(self, error: IllegalMove) -> IllegalMove:
        """Correct a refusal of the default kind, which lists the legal moves."""
        violation = error.violation
        if violation.rule is not None or violation.details.keys() != {"move", "legal", "more"}:
            return error
        return type(error)(_suggesting(self, violation.code, str(violation.details["move"])))

    if TYPE_CHECKING:  # A state has each of these only if its `base` does.

        def evaluate(self) -> Sequence[float]:
            """Guess the payoffs by seat, as the game and the house rules do together."""

        def ordered_moves(self: AmendedState[State[MoveT]]) -> Sequence[MoveT | str]:
            """Return the legal moves, with the most promising first."""

        def game_status(self) -> GameStatus:
            """Say how the game stands. A state also has it if a house rule writes that hook."""

        def picture(self) -> Picture:
            """Describe the position, with what the house rules add."""

        def resign(self, player: int | None = None) -> Self:
            """Return the state after a seat resigns: by default, the one to move."""

        def agree_to_end(self) -> Self:
            """Return the state after all agree to stop."""

        def onlooker_view(self) -> Self:
            """Return a state that holds only what all the players know."""

        def position_key(self) -> Hashable | None:
            """Return what counts as the same position."""

        def format_position(self) -> str:
            """Write the position as one line, unless a house rule has a memory."""

    # The state as a value, and as text.

    def _value(self) -> tuple[Any, ...]:
        turn = self.to_move, self.outcome, self._resumes
        return self.rules, self.base, self.house_rules, self.seats, *turn

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        try:
            return hash((self.base, self.house_rules))
        except TypeError:
            for fault in filter(None, map(hash_fault, self.house_rules)):
                raise TypeError(fault) from None
            raise

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, self._value()

    def _has_new_ending(self) -> bool:
        own = self.base.outcome
        return self.outcome != (own and reported(self.rules, own, self.seats))

    def _describe(self, sides: Sequence[str]) -> str:
        """Say how the game stands, given the names of the sides."""
        named = len(sides) >= len(self.seats)
        return describe_status(self, in_seat_order(sides, self.seats) if named else ())

    def _memory_text(self) -> str:
        """Write the house rules as they are now. Equal sets are written in the same order."""
        text = ", ".join(map(repr, self.house_rules))
        if "frozenset({" not in text:
            return text
        return with_sorted_sets(text.replace(", ", ",")).replace(",", ", ")

    def __str__(self) -> str:
        text = str(self.base)
        if self.house_rules:
            text += f"\nhouse rules: {self._memory_text()}"
        if _wrapping.is_swapped(self.seats):
            text = _wrapping.with_seating(text, self.seats, _wrapping.side_names(self.base))
        if self._has_new_ending():
            text += f"\nby the house rules: {self._describe(_wrapping.side_names(self.base))}"
        return text

    def __repr__(self) -> str:
        under = f" under {self._memory_text()}" if self.house_rules else ""
        return f"<AmendedState {self.base!r}{under}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the short `repr`, and out of the private fields."""
        printer.text(repr(self))


def settle(
    rules: AmendedRules[Any],
    base: State[Any],
    memory: Memory,
    seats: Seats,
    resumes: int | Chance | None = None,
    ask: bool = True,
) -> Any:
    """Make a state, and decide whether the game is over. `ask` is for the `outcome` hooks."""
    hooks, outcome, side = rules._hooks, base.outcome, base.to_move
    if ask and (outcome is None or outcome.reason != "resignation"):
        for at in hooks.outcome:
            if (answer := memory[at].outcome(base, outcome)) is not outcome:
                outcome = hooks.checked(memory[at], "outcome", answer, base, outcome)
    new = rules._constructors.get(type(base)) or rules._constructor(type(base))
    if outcome is None:
        if side is CHANCE or side is None:
            return new(rules, base, memory, seats, side, None, resumes, None, None)
        state = new(rules, base, memory, seats, seats[side], None, resumes, None, None)
        if not hooks.can_forbid or next(state._allowed(), _NONE_LEFT) is not _NONE_LEFT:
            return state
        others = [other for other in range(len(seats)) if other != side]
        outcome = Outcome(None, scores_so_far(base), "no_moves", winners=others)
        outcome = with_payoffs(outcome, hooks.scale)
    return new(rules, base, memory, seats, None, reported(rules, outcome, seats), None, None, None)


def assemble(rules: AmendedRules[Any], base: State[Any], *fields: Any) -> Any:
    """Make a state from all its fields but the caches."""
    new = rules._constructors.get(type(base)) or rules._constructor(type(base))
    return new(rules, base, *fields, None, None)


def reported(rules: AmendedRules[Any], outcome: Outcome, seats: Seats) -> Outcome:
    """Return an outcome as the amended game reports it: by seat, and on its scale of payoffs."""
    if rules._hooks.payoffs is not None:
        outcome = with_payoffs(outcome, rules._hooks.scale)
    return seated_outcome(outcome, seats)


def _find_notation(text: object, notations: Iterable[str]) -> str | None:
    """Find the notation that some text means, forgiving outer spaces and letter case."""
    if not isinstance(text, str):
        return None
    word = text.strip()
    alike = [notation for notation in notations if notation.casefold() == word.casefold()]
    return word if word in alike else alike[0] if len(alike) == 1 else None


def _is_among(move: object, moves: Sequence[Any]) -> bool:
    return move in (tuple(moves) if isinstance(moves, str) else moves)


class _Joined(MoveList[Any]):
    """The game's moves, which are not listed until someone asks, and then the extra ones."""

    __slots__ = ("_extra", "_own")

    def __init__(self, own: Sequence[Any], extra: tuple[str, ...]) -> None:
        self._own, self._extra = own, extra

    def __len__(self) -> int:
        return len(self._own) + len(self._extra)

    def __iter__(self) -> Iterator[Any]:
        return chain(self._own, self._extra)

    def __contains__(self, move: object) -> bool:
        return (isinstance(move, str) and move in self._extra) or _is_among(move, self._own)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return tuple(self)[at]
        at = range(len(self))[at] - len(self._own)
        return self._own[at + len(self._own)] if at < 0 else self._extra[at]
