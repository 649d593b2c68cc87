"""Any encodable game as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

import random
import warnings
from typing import Any, Literal, SupportsIndex, TypeAlias

from boardrules import CHANCE, BoardRulesError, FieldError, IllegalMove
from boardrules.core._checks import check_choice, check_whole
from boardrules.core._extras import needs_extra
from boardrules.core._games import Starts
from boardrules.core._protocol import StateT

with needs_extra("pettingzoo", package="pettingzoo", feature=__name__):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv

    from boardrules.adapters._node import GAME_OVER, Node, Playing, replayed
    from boardrules.adapters._variant import Variant

__all__ = ["Env", "env"]

RenderMode: TypeAlias = Literal["ansi", "human"]
_MODES: tuple[RenderMode, ...] = ("ansi", "human")


def env(rules: Starts[StateT], render_mode: RenderMode | None = None) -> "Env[StateT]":
    """Make a PettingZoo environment of a game or a variant.

    Args:
        rules: A rules value that is `boardrules.protocols.Encodable`.
        render_mode: With `"ansi"`, `render()` returns a text diagram. With `"human"` it prints
            one, as does every step.

    Raises:
        BoardRulesError: If the game has no encoding. It says what to add.

    Examples:
        >>> from boardrules.games import six
        >>> game = env(six.Rules.tic_tac_toe())
        >>> game.reset(seed=0)
        >>> game.step(4)
        >>> game.observe("player_1")["action_mask"]
        array([1, 1, 1, 1, 0, 1, 1, 1, 1], dtype=int8)
        >>> game.record.notations
        ('b2',)
    """
    return Env(rules, render_mode)


class Env(AECEnv, Playing[StateT]):  # type: ignore[misc]
    """A `pettingzoo.AECEnv` whose agents are `player_0`, `player_1` and so on. Get one from `env`.

    Chance moves inside `reset` and `step`, so a game may be over straight after `reset`. Action
    spaces have their own `seed`. An agent may act several times in a row.

    A game that a move or turn limit cuts off is `truncated`, and any other ending is `terminated`.
    A wrapper may end a game early by setting either. If it stops one agent, the others are
    truncated too.

    Attributes:
        action_names: The name of each action.
        plane_names: The name of each plane, along the last axis of an observation.
        state_space: The space of `state()`.
        render_mode: As given to `env`.
    """

    def __init__(self, rules: Starts[StateT], render_mode: RenderMode | None = None) -> None:
        super().__init__()
        self.render_mode = check_choice("render_mode", render_mode, (None, *_MODES))
        self._variant = variant = Variant(rules)
        self._now: Node | None = None
        self._rng = random.Random()
        self.action_names: tuple[str, ...] = variant.encoding.actions
        self.plane_names: tuple[str, ...] = variant.plane_names
        self.metadata = {
            "name": variant.name,
            "render_modes": list(_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        # With these, a loop that forgot to reset gets as far as being told so.
        self.agents, self.agent_selection = list(self.possible_agents), self.possible_agents[0]
        (planes, rows, columns), actions = variant.shape, len(self.action_names)
        self.state_space = spaces.Box(0, 1, (rows, columns, planes * rules.players), np.float32)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (rows, columns, planes), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's space of planes and masks."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return an agent's space of actions."""
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Without a seed, chance goes on with its stream. Options are ignored."""
        if seed is not None:
            self._rng = random.Random(check_whole("seed", seed, 0))
        self.agents = list(self.possible_agents)
        self._skip_agent_selection = None
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._arrive(replayed(self._variant))

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action. Once the game is over, each agent steps with `None`.

        Raises:
            IllegalMove: With the game's explanation. The environment is left as it was.
        """
        node, agent = self._node, self.agent_selection
        if self.agents and not (self.terminations[agent] or self.truncations[agent]):
            self._arrive(node.apply(action))
        elif self.agents and action is None:
            for other in self.agents:  # A wrapper may stop one agent, but the game needs them all.
                self.truncations[other] |= not self.terminations[other]
            self._was_dead_step(action)
        else:
            over = node.position.outcome is not None
            raise IllegalMove((node.position.why_illegal(None) if over else None) or GAME_OVER)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's `"observation"` and its `"action_mask"`.

        The first is `float32`, by row, column and plane. The second is `int8`, and is all 0 for an
        agent that is not to act.
        """
        node, seat = self._node, self._seat(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        if node.position.to_move == seat:
            mask[list(node.legal_actions())] = 1
        planes = np.ascontiguousarray(node.observe(seat).transpose(1, 2, 0))
        return {"observation": planes, "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Return all the agents' planes, one agent's after another's along the last axis.

        It holds whatever any agent knows, so it is for a central critic and never for a player.
        """
        planes = [self._node.observe(seat) for seat in range(len(self.possible_agents))]
        return np.ascontiguousarray(np.concatenate(planes).transpose(1, 2, 0))

    def render(self) -> str | None:
        """Return or print the position's diagram, as `render_mode` says."""
        if self.render_mode == "ansi":
            return self._node.text()
        if self.render_mode == "human":
            print(self._node.text(), end="\n\n")
        else:
            warnings.warn("render() needs a render_mode: 'ansi' or 'human'", stacklevel=2)
        return None

    def close(self) -> None:
        """Do nothing: the environment holds no resources."""

    def _arrive(self, node: Node) -> None:
        """Let chance move, and then update what the agents are told."""
        while (mover := node.position.to_move) is CHANCE:
            node = node.after_chance(node.position.sample_chance(self._rng))
        self._now, outcome = node, node.position.outcome
        if outcome is not None:
            ended = self.truncations if outcome.truncated else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
        self.rewards = dict(zip(self.agents, self._variant.rewards(outcome), strict=True))
        self._cumulative_rewards = dict(self.rewards)  # Every earlier reward was 0.
        self.agent_selection = self.agents[mover or 0]
        if self.render_mode == "human":
            self.render()

    @property
    def _node(self) -> Node:  # type: ignore[override]
        if self._now is None:
            raise BoardRulesError("the environment has no game yet: call reset() first")
        return self._now

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise FieldError("agent", f"one of {', '.join(self.possible_agents)}", agent)
        return self.possible_agents.index(agent)
