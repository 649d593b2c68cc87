"""The game, its one registration with OpenSpiel, and its rules as two of OpenSpiel's parameters.

A parameter survives OpenSpiel's game string only as a plain word. So `game` is the name that a
record gives the game, and `rules` is the rest of an empty record, compressed and in base 64.
Reading them is reading a record: nothing that they name is imported or unpickled.
"""

import base64
import json
import re
import uuid
import zlib
from collections.abc import Mapping
from typing import Any, Generic, Self
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary

import pyspiel

from boardrules.adapters._node import replayed
from boardrules.adapters._variant import Variant
from boardrules.adapters.openspiel._state import Observer, State
from boardrules.core._errors import BoardRulesError, FieldError
from boardrules.core._games import Starts
from boardrules.core._protocol import StateT
from boardrules.records import Record, RecordError
from boardrules.records._documents import read_rules
from boardrules.records._json import Limits, parse
from boardrules.records._names import Catalog

_Type = pyspiel.GameType
_UNBOUNDED = 2**30 - 1  # OpenSpiel adds two such bounds in 32 bits.
_SAVED, _UNSAVED = "z", "u"  # The first letter of `rules`, which also keeps it from being a number.
_NOT_A_WORD = re.compile(r"[-+.0-9]+|[Tt]rue|[Ff]alse")

# The classes that this process has been given, and the variants that some game still uses.
_games: WeakValueDictionary[str, type] = WeakValueDictionary()
_house_rules: WeakValueDictionary[str, type] = WeakValueDictionary()
_in_use: "WeakValueDictionary[tuple[str, str], NamedVariant]" = WeakValueDictionary()


def game(rules: Starts[StateT]) -> "Game[StateT]":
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
    return Game(_variant_for(rules))


class Game(pyspiel.Game, Generic[StateT]):  # type: ignore[misc]
    """A sequential `pyspiel.Game` with explicit chance nodes. Get one from `game`.

    It is zero-sum, constant-sum or general-sum as the rules' `payoff_sum` is 0 or missing, another
    number, or `None`. `max_game_length` counts the players' actions. It is 2³⁰ − 1 where there is
    no bound, as is the bound on chance nodes.

    Its string is read as a record is, and nothing that it names is imported. So another process
    finds your own game only if it has an entry point, or once any of its rules have been passed to
    `game` there, and likewise your own house rule. Rules that no record can hold load only in the
    process that made the game, while it is in use. A pickle needs neither step.

    Attributes:
        rules: The rules value.
        action_names: The name of each of the players' actions.
        plane_names: The name of each plane, along the first axis of an observation.
    """

    def __init__(self, variant: "NamedVariant") -> None:
        encoding, players, rewards = variant.encoding, variant.rules.players, variant.scale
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
        name, chance = f"boardrules: {variant.name}", bool(encoding.chance_moves)
        kind = _game_type(name, range(players, players + 1), chance, variant.has_secrets, total)
        super().__init__(kind, info, dict(zip(("game", "rules"), variant.parameters, strict=True)))
        self._start = replayed(variant)
        self.rules: Starts[StateT] = variant.rules
        self.action_names: tuple[str, ...] = encoding.actions
        self.plane_names: tuple[str, ...] = variant.plane_names

    def new_initial_state(self) -> State[StateT]:
        """Return the state before the first action."""
        return State(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        """Return 0 without chance, and otherwise the number that stands for no bound."""
        return _UNBOUNDED if self._start.variant.encoding.chance_moves else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer | None:
        """Return an observer of planes and text, or with perfect recall of text alone.

        An observation's tensor is by plane, row and column. Its string is the diagram of the
        player's view, with a digest of the planes.

        An information state is a string. With perfect information it is the history. Otherwise it
        is the player's view, with digests of its planes, of the player's own actions, and of each
        view that they had when someone was to move. The view is written from its fields, with sets
        sorted. A state with its own `repr` is written by `repr` and `str`, which must then be the
        same for equal views.

        For public or private facts alone it returns `None`: a view cannot be split into those.
        """
        if isinstance(iig_obs_type, Mapping):  # Given no type, C++ passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise FieldError("an observer's parameters", "left out", params)
        variant, kind = self._start.variant, iig_obs_type
        if kind is None:
            return Observer(variant, recall=False)
        own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        is_a_view = kind.public_info and (own or not variant.has_secrets)
        return Observer(variant, recall=kind.perfect_recall) if is_a_view else None

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return game, (self.rules,)


def _game_type(name: str, players: range, chance: bool, secrets: bool, total: float | None) -> Any:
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


class NamedVariant(Variant):
    """A variant that pickles as its parameters, since OpenSpiel serialises a state by pickling."""

    def __init__(self, rules: Any) -> None:
        super().__init__(rules)
        self.parameters = _word(self.name), _packed(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _variant_named, self.parameters


def _variant_for(rules: Any) -> NamedVariant:
    """Return the variant of some rules. Equal rules share one for as long as any game uses it."""
    variant, classes = NamedVariant(rules), Catalog.of(rules)
    _games.update(classes.games)
    _house_rules.update(classes.house_rules)
    known = _in_use.get(variant.parameters)
    if known is not None and known.rules == rules:  # Or else a class was redefined.
        return known
    _in_use[variant.parameters] = variant
    return variant


def _variant_named(game: str, rules: str) -> NamedVariant:
    """Return the variant that two parameters stand for. Empty `rules` are the game's defaults."""
    if (known := _in_use.get((game, rules))) is not None:
        return known
    if not game:
        raise FieldError("the parameter game", "the name that records give a game", game)
    advice = "first pass any rules that have it to boardrules.adapters.openspiel.game"
    catalog = Catalog(dict(_games), dict(_house_rules), installed=True, advice=advice)
    return _variant_for(read_rules(_unpacked(rules) | {"game": unquote(game)}, catalog, Limits()))


def _word(name: str) -> str:
    word = quote(name, safe=":")
    return f"%{ord(word[0]):02X}{word[1:]}" if _NOT_A_WORD.fullmatch(word) else word


def _packed(rules: Any) -> str:
    try:
        document = json.loads(Record(rules).dumps())
    except RecordError:  # Such a game can still be played, and found again while it is in use.
        return _UNSAVED + uuid.uuid4().hex
    del document["game"], document["moves"]
    text = json.dumps(document, separators=(",", ":"))
    return _SAVED + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def _unpacked(rules: str) -> dict[str, object]:
    if not rules:
        return {}
    if rules.startswith(_UNSAVED):
        raise BoardRulesError(
            "a record cannot hold these rules, so they load only in the process that made the "
            "game, while it is in use. Record(rules).dumps() says why"
        )
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(rules[1:] + "=="), Limits().size)
        document = parse(data) if rules.startswith(_SAVED) and inflater.eof else None
    except (ValueError, zlib.error):
        document = None
    if not isinstance(document, dict):
        raise FieldError("the parameter rules", "left out, or as str(game) wrote it", rules)
    return document


class _Loader:
    """What `pyspiel.load_game` calls.

    OpenSpiel releases it after the interpreter has shut down. Freeing a function then would crash
    the process. A class refers to itself, so it is never freed.
    """

    def __new__(cls, parameters: Mapping[str, str]) -> Any:
        return Game(_variant_named(parameters["game"], parameters["rules"]))


_ANY_GAME = _game_type("boardrules", range(1, 100), chance=True, secrets=True, total=None)
pyspiel.register_game(_ANY_GAME, _Loader)
