"""The game, and its one registration with OpenSpiel."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, Self, cast

import pyspiel

from boardrules.adapters._node import replayed
from boardrules.adapters._playing import StateT
from boardrules.adapters.openspiel._observer import Observer, make_observer
from boardrules.adapters.openspiel._parameters import NamedCodec, codec_for, codec_named
from boardrules.adapters.openspiel._state import State
from boardrules.core._games import Starts
from boardrules.core._protocol import Rules

_Type = pyspiel.GameType
_UNBOUNDED = 2**30 - 1  # OpenSpiel adds two such bounds in 32 bits.


def game(rules: Starts[StateT]) -> Game[StateT]:
    """Make an OpenSpiel game of a game or a variant.

    Args:
        rules: A rules value that is `boardrules.protocols.Encodable`.

    Raises:
        BoardRulesError: If the game has no encoding. It says what to add.

    Examples:
        >>> from boardrules.games import six
        >>> state = game(six.Rules.tic_tac_toe()).new_initial_state()
        >>> state.apply_action(4)
        >>> state.legal_actions(), state.record.notations
        ([0, 1, 2, 3, 5, 6, 7, 8], ('b2',))
    """
    return Game(codec_for(cast("Rules[Any]", rules)))


class Game(pyspiel.Game, Generic[StateT]):  # type: ignore[misc]
    """A sequential `pyspiel.Game` with explicit chance nodes. Get one from `game`.

    Attributes:
        rules: The rules value.
        action_names: The name of each of the players' actions.
        plane_names: The name of each plane, along the first axis of an observation.
    """

    def __init__(self, codec: NamedCodec) -> None:
        encoding, players = codec.encoding, codec.rules.players
        rewards = codec.rewards
        total = None if rewards.total is None or players == 1 else float(rewards.total)
        length = _UNBOUNDED if encoding.max_length is None else encoding.max_length
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(encoding.chance_moves),
            num_players=players,
            min_utility=float(rewards.least),
            max_utility=float(rewards.most),
            utility_sum=total,
            max_game_length=min(length, _UNBOUNDED),
        )
        kind = _game_type(
            f"boardrules: {codec.name}",
            range(players, players + 1),
            chance=bool(encoding.chance_moves),
            secrets=codec.has_secrets,
            total=total,
        )
        super().__init__(kind, info, dict(zip(("game", "rules"), codec.parameters, strict=True)))
        self._start = replayed(codec)
        self.rules = cast("Starts[StateT]", codec.rules)
        self.action_names: tuple[str, ...] = encoding.actions
        self.plane_names: tuple[str, ...] = codec.plane_names

    def new_initial_state(self) -> State[StateT]:
        """Return the state before the first action."""
        return State(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        """Return 0 without chance, and otherwise the number that stands for no bound."""
        return _UNBOUNDED if self._start.codec.encoding.chance_moves else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer | None:
        """Return an observer of planes and text, or with perfect recall of text alone.

        For a kind of observation that the game lacks, such as public facts alone, return `None`.
        """
        if isinstance(iig_obs_type, Mapping):  # Given no type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        return make_observer(self._start.codec, iig_obs_type, params)

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return game, (self.rules,)


def _game_type(
    name: str, players: range, *, chance: bool, secrets: bool, total: float | None
) -> Any:
    modes, knowledge = _Type.ChanceMode, _Type.Information
    sums = {None: _Type.Utility.GENERAL_SUM, 0.0: _Type.Utility.ZERO_SUM}
    return _Type(
        short_name="boardrules",
        long_name=name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if chance else modes.DETERMINISTIC,
        information=knowledge.IMPERFECT_INFORMATION if secrets else knowledge.PERFECT_INFORMATION,
        utility=sums.get(total, _Type.Utility.CONSTANT_SUM),
        reward_model=_Type.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"game": "", "rules": ""},
        default_loadable=False,
    )


class _Loader:
    """What `pyspiel.load_game` calls.

    OpenSpiel releases it after the interpreter has shut down. Freeing a function then would crash
    the process. A class refers to itself, so it is never freed.
    """

    def __new__(cls, parameters: Mapping[str, str]) -> Any:
        return Game(codec_named(parameters["game"], parameters["rules"]))


pyspiel.register_game(
    _game_type("boardrules", range(1, 100), chance=True, secrets=True, total=None), _Loader
)
