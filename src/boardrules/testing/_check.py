"""`check_game`, `check_moves` and `check_secret`."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis.strategies import SearchStrategy

from boardrules import BoardRulesError, FieldError, State
from boardrules.core._checks import check_choice, check_player, check_time_limit, check_whole
from boardrules.core._games import Starts, check_rules, check_state
from boardrules.core._protocol import StateT, offers
from boardrules.testing._checker import Invariants, Options
from boardrules.testing._laws import SKIPPABLE
from boardrules.testing._laws._probe import NONSENSE, encoding_of
from boardrules.testing._laws._views import appearance, contrast, tell_apart
from boardrules.testing._report import LawBroken, name_of, signature
from boardrules.testing._run import Run
from boardrules.testing._walks import moves_near, view_name, view_of

F = TypeVar("F")
Several: TypeAlias = Iterable[F] | Mapping[str, F]

_STATES, _MOVES_PER_STATE, _MOVES = 30, 20, 200  # From which `check_secret` takes moves to try.


@attrs.frozen(repr=False)
class Coverage:
    """How much a `check_game` that passed has seen.

    Attributes:
        variants: The distinct rules values.
        states: The states examined. Random play may meet one more than once.
        games: The games played at random.
        exhaustive: Whether every law was tried on every state of each of those variants. The laws
            that count draws, play games of their own or start another process see only some.
        timed_out: Whether `time_limit` cut the check short.
    """

    variants: int
    states: int
    games: int
    exhaustive: bool
    timed_out: bool = attrs.field(default=False, kw_only=True)

    def __repr__(self) -> str:
        return (
            f"Coverage(variants={self.variants}, states={self.states}, games={self.games}, "
            f"exhaustive={self.exhaustive}{', timed_out=True' if self.timed_out else ''})"
        )


def check_game(
    rules: Starts[StateT] | SearchStrategy[Starts[StateT]],
    *,
    invariants: Several[Callable[[StateT], object]] = (),
    step_invariants: Several[Callable[[StateT, Any, StateT], object]] = (),
    skip: Iterable[str] = (),
    strict: bool = False,
    max_moves: int | None = None,
    max_states: int = 10_000,
    max_variants: int = 20,
    seed: int = 0,
    time_limit: float | None = None,
    progress: bool = True,
) -> Coverage:
    """Check that a game keeps the laws of the protocol, and any invariants of your own.

    A game with no more than `max_states` states has every one checked, with every move unless
    states have dozens each. A larger one is checked breadth first as far as that, and then by
    about as many moves of random play. Your invariants and the laws that cannot be skipped see all
    of those states. The other laws see a sample of them, each with a sample of moves.

    The laws that play games of their own, on playouts, views and narration, have a budget in
    proportion to `max_states`, and may pass over some states. In a position with tens of thousands
    of moves, the laws that would list them all are left out.

    It also works inside `@given`, under any Hypothesis profile, and outside pytest. Inside
    `@given`, only a strict check tries the law `hash_seed`.

    Args:
        rules: A rules value, or a strategy of them such as `variants(Rules)`.
        invariants: Functions of a state. One fails by raising, or by returning a false value other
            than `None`. Its law is its `__name__`, or its key if these come in a mapping.
        step_invariants: The same, but functions of `(before, move, after)`.
        skip: The names of laws to leave out.
        strict: Raise `LawBroken` for every law. Without it, the laws for tools only warn.
        max_moves: No game may last longer, counting chance's moves. Without it a game may loop, as
            long as it can always end, but may not go 100,000 moves with no loop and no end. If
            random play only goes round in loops for that long, there is a warning.
        max_states: The budget. The variants of a strategy share three times as much.
        max_variants: How many rules to draw from a strategy.
        seed: Another seed draws other variants and plays other games.
        time_limit: Stop after about this many seconds, and return what was covered. Shrinking a
            fault may take as long again.
        progress: Show a bar during a long run, on a terminal or in a notebook. Needs tqdm.

    Returns:
        How much was seen.

    Raises:
        LawBroken: With the smallest rules and the shortest game found that break a law.

    Warns:
        LawWarning: Once for each law for tools that is broken, unless `strict` is true.
        UserWarning: If `pickle`, `ends` or a strict check's `hash_seed` could not be settled.

    Examples:
        >>> from boardrules.games import six
        >>> rules = six.Rules.tic_tac_toe()
        >>> def second_player_never_wins(state):
        ...     return state.outcome is None or state.outcome.winner != 1
        >>> try:
        ...     check_game(rules, invariants=[second_player_never_wins], strict=True)
        ... except AssertionError as broken:
        ...     print(broken.law, len(broken.moves))
        second_player_never_wins 6
    """
    __tracebackhide__ = True
    options = _options(invariants, step_invariants, skip, strict, max_moves, max_states, seed)
    run = Run(options, check_time_limit(time_limit))
    max_variants = check_whole("max_variants", max_variants, 1)
    run.tell(run.check(rules, max_variants, check_choice("progress", progress, (True, False))))
    return Coverage(
        variants=len(run.searches),
        states=sum(search.states for search in run.searches),
        games=sum(search.games for search in run.searches),
        exhaustive=all(search.exhaustive for search in run.searches),
        timed_out=run.budget.timed_out,
    )


def check_moves(
    rules: Starts[StateT],
    moves: Iterable[object] | str,
    *,
    invariants: Several[Callable[[StateT], object]] = (),
    step_invariants: Several[Callable[[StateT, Any, StateT], object]] = (),
    skip: Iterable[str] = (),
    strict: bool = False,
) -> None:
    """Check the laws along one game, to see a fault again or to keep it as a test.

    The laws that take many games, `equality`, `ends` and `hash_seed`, are left out.

    Args:
        rules: A rules value.
        moves: Moves or notations, or one string of notations, as for `replay`.
        invariants: As for `check_game`.
        step_invariants: As for `check_game`.
        skip: As for `check_game`.
        strict: As for `check_game`.

    Raises:
        LawBroken: At the first state that is found to break a law.
        IllegalMove: If one of the moves is not legal.

    Examples:
        >>> from boardrules.games import six
        >>> check_moves(six.Rules.tic_tac_toe(), "a1 b1 a2 b2 a3", strict=True)
    """
    __tracebackhide__ = True
    if not isinstance(moves, Iterable):
        raise FieldError("moves", "an iterable of moves or a string of notations", moves)
    run = Run(_options(invariants, step_invariants, skip, strict))
    game = moves.split() if isinstance(moves, str) else moves
    run.tell(run.follow(check_rules("rules", rules), game))


def check_secret(first: State[Any], second: State[Any], player: int | None) -> None:
    """Check that a player cannot tell apart two states that differ only in a secret.

    `check_game` cannot know what is meant to be secret, so it passes a view that hides nothing.
    Here the two views must be equal, and so must their `repr`, diagram, position text, picture,
    status, planes, moves, odds, evaluation and refusals, with their `details`. If it is the
    player's turn, the true states must have the same moves and refusals too, and the moves the
    same labels and badges.

    Args:
        first: A state.
        second: The same state with another secret, such as another card in a rival's hand.
        player: The seat that must not know the secret, or `None` for an onlooker.

    Raises:
        LawBroken: With the law `"secret"`, and what tells the states apart.

    Examples:
        >>> from boardrules.games import conect_go
        >>> def start(card):
        ...     plan = conect_go.Plan([conect_go.PlanEntry("e5", card=card)])
        ...     return conect_go.Rules(plan=plan).start()
        >>> check_secret(start("Thor"), start("Odin"), player=0)
    """
    __tracebackhide__ = True
    check_state("first", first)
    check_state("second", second)
    if player is not None:
        player = check_player(player, first.rules.players)
    elif not offers(first, "onlooker_view"):
        raise FieldError("player", "a seat, since the game has no onlooker_view()", player)
    if first is second:
        raise BoardRulesError("the two states are one, so there is no secret to check")
    ours, theirs = view_of(first, player), view_of(second, player)
    if ours != theirs:
        shown = (ours, theirs) if repr(ours) != repr(theirs) else (str(ours), str(theirs))
        found: str | None = f"the views are not equal: {contrast(*shown)}"
    else:
        near = moves_near([first, second, ours], _STATES, _MOVES_PER_STATE)
        moves = [*NONSENSE, *chain(*islice(near.items(), _MOVES))]  # As text, and as moves.
        asked = player, moves, encoding_of(first.rules)
        found = tell_apart(appearance(first, *asked), appearance(second, *asked))
    if found:
        detail = f"{view_name(player)} does not keep the secret, since {found}"
        raise LawBroken("secret", first.rules, (), detail, f"{first}\n\n{second}")


def _options(invariants: object, steps: object, skip: Iterable[str], *others: Any) -> Options:
    if isinstance(skip, str) or not isinstance(skip, Iterable):
        raise FieldError("skip", "a list of names of laws", skip)
    return Options(
        _named("invariants", invariants, ("state",)),
        _named("step_invariants", steps, ("before", "move", "after")),
        tuple(check_choice("a law to skip", law, SKIPPABLE) for law in skip),
        *others,
    )


def _named(field: str, functions: object, parameters: tuple[str, ...]) -> Invariants:
    named = None
    if isinstance(functions, Mapping):
        named = tuple((str(name), function) for name, function in functions.items())
    elif isinstance(functions, Iterable):
        named = tuple((name_of(one, f"{field}[{at}]"), one) for at, one in enumerate(functions))
    if named is None or not all(callable(function) for _, function in named):
        raise FieldError(field, "a list of functions, or a mapping from names to them", functions)
    for name, function in named:
        try:
            # A decorator may supply arguments, so only the outermost signature counts.
            signature(function, follow_wrapped=False).bind(*parameters)
        except TypeError:
            wanted = f"{field} are functions of ({', '.join(parameters)})"
            raise BoardRulesError(f"{wanted}, but {name} takes {signature(function)}") from None
        except ValueError:  # A built-in function may not tell.
            pass
    return named
