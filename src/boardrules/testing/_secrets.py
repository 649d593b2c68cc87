"""`check_secret`."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import Any

from boardrules.core._checks import check_player
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._protocol import State
from boardrules.testing._laws._appearance import Appearance, contrast
from boardrules.testing._laws._probe import NONSENSE, encoding_of, view_name, view_of
from boardrules.testing._report import LawBroken
from boardrules.testing._walks import Path, random_walk

_STATES, _MOVES_PER_STATE, _MOVES = 30, 20, 200


def check_secret(first: State[Any], second: State[Any], player: int | None) -> None:
    """Check that a player cannot tell apart two states that differ only in a secret.

    `check_game` cannot know what is meant to be secret, so it passes a view that hides nothing.
    Here the two views must be equal, and so must their text, pictures, planes, moves, odds,
    evaluations and refusals. If it is the player's turn, the moves and refusals of the true
    states must be equal too.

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
    for field, state in (("first", first), ("second", second)):
        if isinstance(state, type) or not hasattr(state, "legal_moves"):
            raise FieldError(field, "a state", state)
    if player is not None:
        player = check_player(player, first.rules.players)
    elif not hasattr(first, "onlooker_view"):
        raise FieldError("player", "a seat, since the game has no onlooker_view()", player)
    if first is second:
        raise BoardRulesError("the two states are one, so there is no secret to check")
    ours, theirs = view_of(first, player), view_of(second, player)
    if ours != theirs:
        shown = (ours, theirs) if repr(ours) != repr(theirs) else (str(ours), str(theirs))
        found: str | None = f"the views are not equal: {contrast(*shown)}"
    else:
        moves = _moves_to_try(first, second, ours)
        found = Appearance(first, player, moves, encoding_of(first.rules)).difference(second)
    if found:
        detail = f"{view_name(player)} does not keep the secret, since {found}"
        raise LawBroken("secret", first.rules, (), detail, f"{first}\n\n{second}")


def _moves_to_try(*states: State[Any]) -> list[object]:
    """Collect moves and notations from these states, and from random play after them."""
    rng = Random(0)
    met = [*states]
    for state in states:
        met += [path.state for path in islice(random_walk(Path(state), rng, biased=False), _STATES)]
    moves = {
        state.format_move(move): move
        for state in met
        for move in islice(state.legal_moves(), _MOVES_PER_STATE)
    }
    return [*NONSENSE, *(each for pair in islice(moves.items(), _MOVES) for each in pair)]
