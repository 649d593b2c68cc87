"""The state, and what a player observes of it."""

from collections.abc import Callable, Iterable
from functools import partial
from hashlib import blake2b
from itertools import accumulate, takewhile
from typing import Any, Self, cast

import numpy as np
import pyspiel

from boardrules import CHANCE, BoardRulesError
from boardrules.adapters._describe import describe
from boardrules.adapters._node import Node, Playing, Resample
from boardrules.adapters._variant import Variant
from boardrules.core._checks import check_player, check_whole
from boardrules.core._protocol import StateT

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_TRIES = 10_000


class State(pyspiel.State, Playing[StateT]):  # type: ignore[misc]
    """A `pyspiel.State`. Get one from `Game.new_initial_state`.

    `apply_action` raises `IllegalMove` with the game's explanation, and leaves the state as it was.
    A clone shares the immutable position, so it takes the same time in any game.
    """

    def __init__(self, game: pyspiel.Game, node: Node) -> None:
        super().__init__(game)
        self._node = node  # OpenSpiel deep-copies each attribute to clone, and a node is its copy.

    def current_player(self) -> int:
        """Return the player to act, or OpenSpiel's number for chance or for the end."""
        mover = self._node.position.to_move
        return _TERMINAL if mover is None else _CHANCE if mover is CHANCE else mover

    def is_terminal(self) -> bool:
        """Tell whether the game is over, or has been cut off."""
        return self._node.position.to_move is None

    def returns(self) -> list[float]:
        """Return each player's reward, which is 0 until the end."""
        return self._node.variant.rewards(self._node.position.outcome)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return chance's actions, ascending, with their odds."""
        return _odds(self._node)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Self:
        """Return a state that a player cannot tell from this one, made from their view.

        Chance decides its secrets, now or when they come up, and a rival's hidden move is drawn
        evenly. It keeps this state's `history()`, and has no `record` if anything was hidden.

        Args:
            player: Whose knowledge is kept.
            sampler: Returns random numbers from 0 up to 1.
        """
        node, state = self._node, self.clone()
        player = check_player(player, node.variant.rules.players)
        seen = node.position.view(player), node.begun_by(player)
        if node.variant.has_secrets and seen != (node.position, node.begun):
            state._node = _resampled(node, player, sampler)
        return cast(Self, state)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._node.legal_actions())

    def _apply_action(self, action: int) -> None:
        self._node = self._node.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        encoding = self._node.variant.encoding
        count = len(encoding.chance_moves if player == _CHANCE else encoding.actions)
        action = check_whole("action", action, 0, count - 1)
        if player == _CHANCE:
            return self._node.position.format_move(encoding.chance_moves[action])
        return encoding.actions[action]

    def __str__(self) -> str:
        return self._node.text()

    def __deepcopy__(self, memo: object = None) -> Self:
        return cast(Self, self.clone())

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.get_game(), self._node.steps())


def _restored(game: pyspiel.Game, steps: Iterable[int | Resample]) -> State[Any]:
    state: State[Any] = game.new_initial_state()
    for step in steps:
        if isinstance(step, Resample):
            state._node = state._node.resampled(step)
        else:
            state.apply_action(step)
    return state


def _odds(node: Node) -> list[tuple[int, float]]:
    outcomes = node.position.chance_outcomes()
    return sorted((node.chance_action(move), float(odds)) for move, odds in outcomes)


def _resampled(node: Node, player: int, sampler: Callable[[], float]) -> Node:
    """Fill a view's secrets until the same player is to move, with the same choices if known."""
    mover, view = node.position.to_move, node.position.view(player)
    for _ in range(_TRIES):
        world = Node(node.variant, view)
        while (turn := world.position.to_move) not in (mover, player, None):
            world = _random_move(world, sampler())
            if turn is not CHANCE and world.position.view(player) != view:
                break  # The player would have seen that move.
        else:
            if turn == mover and (mover != player or _offers_the_same(node, world)):
                actions = cast("list[int]", world.steps())
                return node.resampled(Resample(player, tuple(actions)))
    raise BoardRulesError(f"could not draw secrets that fit player {player}'s view and this turn")


def _random_move(node: Node, ticket: float) -> Node:
    """Play for chance by its odds, or any move of a rival with equal odds."""
    if node.position.to_move is CHANCE:
        actions, odds = zip(*_odds(node), strict=True)
        return node.apply(actions[sum(edge <= ticket for edge in accumulate(odds[:-1]))])
    moves = node.position.legal_moves()
    for action in node.actions_for(moves[min(int(ticket * len(moves)), len(moves) - 1)]):
        node = node.apply(action)
    return node


def _offers_the_same(node: Node, world: Node) -> bool:
    """Tell whether a world allows the half-entered move, and then the same actions."""
    legal, begun = partial(node.variant.encoding.legal_actions, world.position), node.begun
    allows = all(action in legal(begun[:done]) for done, action in enumerate(begun))
    return allows and set(legal(begun)) == set(node.legal_actions())


class Observer:
    """OpenSpiel's `PyObserver`. With perfect recall it has text, and no tensor."""

    def __init__(self, variant: Variant, *, recall: bool) -> None:
        self.dict = {} if recall else {"observation": np.zeros(variant.shape, np.float32)}
        self.tensor = None if recall else self.dict["observation"].reshape(-1)

    def set_from(self, state: State[Any], player: int) -> None:
        """Write a player's planes into the tensor, in place."""
        if self.tensor is not None:
            node, planes = state._node, partial(state._node.observe, player)
            # OpenSpiel observes the start before every tensor, for its shape, so that is kept.
            seen = planes() if node.before else node.once("planes", player, planes)
            self.tensor[:] = seen.reshape(-1)

    def string_from(self, state: State[Any], player: int) -> str:
        """Return what a player sees, or with perfect recall all that they have seen."""
        node = state._node
        if self.tensor is not None:
            return f"{node.text(player)}\n{_planes(node, player)}"
        if not node.variant.has_secrets:
            return f"player {player}, after: {state.history_str()}"
        return f"{_known(node, player)}, past {_memory(node, player)}"


def _planes(node: Node, player: int) -> str:
    """Name a player, with a digest of their planes, which may hold what a text leaves out."""
    digest = node.once("digest", player, lambda: _digest(node.observe(player).tobytes()))
    return f"player {player}, planes {digest}"


def _known(node: Node, player: int) -> str:
    """Write all that a player knows now."""
    view = node.once("view", player, lambda: describe(node.position.view(player)))
    return f"{view}\n{_planes(node, player)}"


def _memory(node: Node, player: int) -> str:
    """Digest a player's own actions, and each new view that they had when someone was to move.

    The history cannot be used: the actions of chance and of rivals may be secret, and so may
    their number.
    """
    key = "past", player
    new = list(takewhile(lambda earlier: key not in earlier.memo, node.back()))
    for later in reversed(new):
        before = later.before
        memory, last = ("none", "") if before is None else before.memo[key]
        if before and before.position.to_move is not CHANCE and isinstance(later.step, int):
            known, is_own = _known(before, player), before.position.to_move == player
            if is_own or known != last:
                memory, last = _digest(f"{memory} {known} {later.step if is_own else ''}"), known
        later.memo[key] = memory, last
    return str(node.memo[key][0])


def _digest(data: str | bytes) -> str:
    encoded = data.encode(errors="backslashreplace") if isinstance(data, str) else data
    return blake2b(encoded, digest_size=16).hexdigest()
