"""The state."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from typing import Any, Self, cast

import pyspiel

from boardrules.adapters._node import Node, Playing, Resample, StateT
from boardrules.core._chance import CHANCE
from boardrules.core._checks import check_player, check_whole
from boardrules.core._errors import BoardRulesError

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
    raise BoardRulesError(f"no deal of player {player}'s view leads back to the choice at hand")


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
