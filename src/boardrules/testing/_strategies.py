"""The strategies that draw rules, games and positions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from inspect import ismethod
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar, overload

import attrs
from hypothesis import note, reject
from hypothesis import strategies as st

from boardrules import BoardRulesError, FieldError, Rules
from boardrules.core._checks import check_whole
from boardrules.core._errors import brief
from boardrules.core._fields import arguments_of, evolved, fields_of
from boardrules.core._games import Starts, check_rules, is_rules_class
from boardrules.core._protocol import StateT, StateT_co
from boardrules.protocols import HasHouseRules, HasVariants
from boardrules.testing._draw import simplest
from boardrules.testing._report import signature
from boardrules.testing._walks import MANY_MOVES, Path, random_walk

T = TypeVar("T")
RulesT = TypeVar("RulesT", bound=HasVariants)
WrapperT = TypeVar("WrapperT", bound=HasHouseRules)

_TRIALS = 100  # Before fixed values are judged to fit no variant.
_REDRAWS = 5  # Before a draw settles for a variant that is known to fit.

_MAX_MOVES = 20_000
_SINGLE_MOVES = 24
# Shrinking lowers the limit to cut a game's end off, and a stop lets it cut moves from the middle.
# The stop is a byte because the shrinker is slow on many integers that cannot be zero.
_LIMITS = st.integers(0, 2**32)
_GO_ON, _STOP = st.binary(min_size=1, max_size=1), bytes(1)
_SEEDS = st.integers(0, 99)


@overload
def variants(rules_class: type[RulesT], /, **fixed: object) -> st.SearchStrategy[RulesT]: ...
@overload
def variants(rules_class: WrapperT, /, **fixed: object) -> st.SearchStrategy[WrapperT]: ...
def variants(rules_class: Any, /, **fixed: object) -> st.SearchStrategy[Any]:
    """Draw valid rules, which shrink towards the simplest.

    A field that is marked as `boardrules.house.MEMORY` is not varied.

    Args:
        rules_class: A class that follows `boardrules.protocols.HasVariants`. Or rules from
            `boardrules.house.amend` or `boardrules.house.Match`: then their game is varied.
        **fixed: Fields that have the same value in every variant. A draw that does not go with
            them is made again, so it costs the test no example.

    Raises:
        BoardRulesError: If the class has no `draw_variant`, if it has no such field, or if no
            variant is found that goes with the fixed values.

    Examples:
        >>> from hypothesis import find
        >>> from boardrules.games import six
        >>> find(variants(six.Rules, height=5), lambda rules: rules.width > 3).height
        5
    """
    if isinstance(rules_class, HasHouseRules) and not isinstance(rules_class, type):
        return _variants_inside(rules_class, fixed)
    if not isinstance(rules_class, type):
        raise FieldError("rules_class", "a class of rules, not one value of it", rules_class)
    if not issubclass(rules_class, HasVariants):
        raise BoardRulesError(
            f"{rules_class.__name__} does not say what its variants are. Give it a method such as\n"
            "    @classmethod\n"
            "    def draw_variant(cls, pick):\n"
            '        return cls(size=pick("size", range(1, 10)))\n'
            f"or use a strategy of your own, such as st.builds({rules_class.__name__}, ...)."
        )
    fields = tuple(signature(rules_class).parameters)
    for field in fixed:
        if field not in fields:
            raise BoardRulesError(
                f"{rules_class.__name__} has no field {field!r} to fix. "
                f"Its fields are: {', '.join(fields) or 'none'}"
            )
    if not fixed:  # Then an error is the class's own, and must be seen.
        return _drawn(rules_class, fixed, ())
    return _redrawn(_drawn(rules_class, fixed, ValueError), _one_that_fits(rules_class, fixed))


@st.composite
def _drawn(draw: st.DrawFn, kind: Any, fixed: Mapping[str, object], excused: Any) -> Any:
    """Draw rules, or `None` if building them raises an error that is excused."""
    with suppress(excused):
        return _build(kind, fixed, lambda count: draw(st.integers(0, count - 1)))


@st.composite
def _redrawn(draw: st.DrawFn, attempts: st.SearchStrategy[Any], fitting: object) -> Any:
    drawn = (draw(attempts) for _ in range(_REDRAWS))
    return next((rules for rules in drawn if rules is not None), fitting)


def _variants_inside(wrapper: T, fixed: Mapping[str, object]) -> st.SearchStrategy[T]:
    """Put the same house rules, or the same match, round each variant of their game."""
    parts = arguments_of(wrapper) or {}
    if parts.get("position") is not None:
        raise BoardRulesError("rules that start from a position have no variants")
    field, game = next(part for part in parts.items() if is_rules_class(type(part[1])))
    own = ismethod(getattr(type(game), "draw_variant", None)) or not isinstance(game, HasHouseRules)

    def wrapped(variant: object) -> T:
        try:
            return evolved(wrapper, **{field: variant})
        except BoardRulesError:  # As for a rule for two players, on a variant for three.
            reject()

    return variants(type(game) if own else game, **fixed).map(wrapped)


def _build(kind: Any, fixed: Mapping[str, Any], choose: Callable[[int], int]) -> Any:
    memory = {field.alias for field in fields_of(kind) or () if field.is_memory}

    def pick(field: str, options: Sequence[Any], /) -> Any:
        if field in fixed:
            return fixed[field]
        if not options:
            raise BoardRulesError(f"{kind.__name__}.draw_variant offers no {field}")
        return options[0 if field in memory else choose(len(options))]

    rules = kind.draw_variant(pick)
    if not fixed:
        return rules
    # The class need not have asked for every fixed field, nor have used the answer as it came.
    if fields_of(type(rules)) is not None:
        return evolved(rules, **fixed)
    drawn = [field for field in signature(kind).parameters if field not in fixed]
    return kind(**{field: getattr(rules, field) for field in drawn}, **fixed)


def _one_that_fits(rules_class: Any, fixed: Mapping[str, object]) -> object:
    """Find a variant with the fixed values now, so that a bad one is refused at the call.

    Hypothesis takes the variant that a draw falls back on for the simplest, so it must be.
    """
    try:
        return _build(rules_class, fixed, lambda count: 0)
    except (TypeError, ValueError) as error:
        refusal = error
    attempts = _drawn(rules_class, fixed, (TypeError, ValueError))
    if (fitting := simplest(attempts, lambda rules: rules is not None, _TRIALS, 0)) is not None:
        return fitting
    with suppress(TypeError, ValueError):  # The defaults may fit where no option does.
        return rules_class(**fixed)
    values = ", ".join(f"{field}={brief(value)}" for field, value in fixed.items())
    raise BoardRulesError(f"found no variant of {rules_class.__name__} with {values}: {refusal}")


@attrs.frozen(repr=False)
class Playout(Generic[StateT_co]):
    """A game from its start, finished or not.

    Attributes:
        moves: The moves in order, those of chance included.
        states: The start, then the state after each move.
    """

    moves: tuple[Any, ...]
    states: tuple[StateT_co, ...]

    @property
    def rules(self) -> Rules[Any]:
        """The rules in force."""
        return self.states[0].rules

    @property
    def final(self) -> StateT_co:
        """The last state."""
        return self.states[-1]

    def steps(self) -> Iterator[tuple[StateT_co, Any, StateT_co]]:
        """Yield `(before, move, after)` for each move."""
        return zip(self.states[:-1], self.moves, self.states[1:], strict=True)

    def __repr__(self) -> str:
        moves = " ".join(state.format_move(move) for state, move, _ in self.steps())
        return f"<Playout of {self.rules!r}: {moves!r}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis from printing every state."""
        printer.text(repr(self))


def playouts(
    rules: Starts[StateT] | st.SearchStrategy[Starts[StateT]], *, max_moves: int = _MAX_MOVES
) -> st.SearchStrategy[Playout[StateT]]:
    """Draw games of legal moves, finished or stopped at any point. They shrink to short ones.

    Chance's moves are drawn without regard to their odds, so that rare ones are tested too.

    Args:
        rules: A rules value, or a strategy of them.
        max_moves: Where to stop a game that has not ended.

    Examples:
        >>> from hypothesis import find
        >>> from boardrules.games import six
        >>> game = find(playouts(six.Rules()), lambda game: len(game.final.marks(1)) == 2)
        >>> game
        <Playout of six.Rules(): 'a1 b1 c1'>
        >>> [before.to_move for before, move, after in game.steps()]
        [0, 1, 1]
    """
    max_moves = check_whole("max_moves", max_moves, 0)
    if not isinstance(rules, st.SearchStrategy):
        rules = st.just(check_rules("rules", rules))
    return _playouts(rules, max_moves)


def states(
    rules: Starts[StateT] | st.SearchStrategy[Starts[StateT]], *, max_moves: int = _MAX_MOVES
) -> st.SearchStrategy[StateT]:
    """Draw early, late and finished positions: the last states of `playouts`.

    When a test fails, Hypothesis's report has the moves that led to the position.

    Args:
        rules: A rules value, or a strategy of them.
        max_moves: Where to stop a game that has not ended.

    Examples:
        >>> from hypothesis import given
        >>> from boardrules.games import six
        >>> @given(states(six.Rules.tic_tac_toe()))
        ... def test_the_opener_is_never_behind(state):
        ...     assert len(state.marks(0)) >= len(state.marks(1))
        >>> test_the_opener_is_never_behind()
    """
    return playouts(rules, max_moves=max_moves).map(_final)


def _final(playout: Playout[StateT]) -> StateT:
    note(playout)
    return playout.final


def _is_part_of(moves: Sequence[object], menu: Sequence[object]) -> bool:
    rest = iter(menu)
    return all(move in rest for move in moves)


@st.composite
def _playouts(
    draw: st.DrawFn, rules: st.SearchStrategy[Starts[StateT]], max_moves: int
) -> Playout[StateT]:
    """Play a game in stretches, of one move at first and then ever longer.

    A longer game always takes more draws, so Hypothesis shrinks towards short ones. Yet thousands
    of moves take fewer than a hundred draws, which keeps inside its limits on size and time.
    """
    start = Path(check_rules("rules", draw(rules)).start())
    end = draw(_rest_of_game(start, min(draw(_LIMITS), max_moves), ()))
    # Only now is the game's length known, and with it what counts as its middle or as late.
    if end.state.to_move is None and draw(st.booleans()):
        end = end.prefixes()[end.length * draw(st.integers(0, 99)) // 100]
    return Playout(tuple(end.moves()), tuple(path.state for path in end.prefixes()))


@st.composite
def _rest_of_game(draw: st.DrawFn, path: Path, limit: int, menu: Sequence[object]) -> Path:
    """Play on from a path.

    Each single move draws the rest of the game inside itself. Hypothesis tries replacing a draw
    with one nested in it, and so cuts out any number of moves at once, such as a whole round.
    """
    while draw(_GO_ON) != _STOP and path.length < limit and (legal := path.state.legal_moves()):
        if path.length < _SINGLE_MOVES and len(legal) <= MANY_MOVES:
            # While moves only drop out of the list, as cells do, a number keeps to one move. So
            # cutting a move out of the game does not change the ones after it.
            menu = menu if _is_part_of(legal, menu) else tuple(legal)
            index = draw(st.integers(0, len(menu) - 1))
            index = legal.index(menu[index]) if menu[index] in legal else index % len(legal)
            return draw(_rest_of_game(path.then(legal[index]), limit, menu))
        stretch = random_walk(path, Random(f"{path.length} {draw(_SEEDS)}"), biased=False)
        *_, path = islice(stretch, min(path.length // 2 or 1, limit - path.length))
    return path
