"""A game in terms of actions. Both adapters are built on this."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

import attrs

from boardrules.adapters._describe import diagram
from boardrules.adapters._variant import Planes, Variant
from boardrules.core._checks import as_int
from boardrules.core._errors import BoardRulesError, IllegalMove, Violation, brief
from boardrules.core._games import Starts
from boardrules.core._protocol import CHANCE, State, StateT, listed_move
from boardrules.records import Record

T = TypeVar("T")

_ACTIONS_TO_SUGGEST = 8
_NO_MOVE = object()
GAME_OVER = Violation("game_over", None, "the game is over")


class Resample(NamedTuple):
    """A jump to a player's view, and the actions of chance and of rivals that fill its secrets."""

    player: int
    actions: tuple[int, ...]


@attrs.define(eq=False, repr=False)
class Node:
    """A position, any half-entered move, and the way back to the start. It never changes.

    So a copy costs nothing, and an action that fails leaves all as it was.
    """

    variant: Variant
    position: State[Any]
    #: What led here: the node before, the action taken there, and any move that it finished.
    before: "Node | None" = None
    step: int | Resample = -1
    begun: tuple[int, ...] = ()
    move: object = _NO_MOVE
    #: What has been worked out about this node, by subject and player.
    memo: dict[tuple[str, int | None], Any] = attrs.field(init=False, factory=dict)
    _legal: tuple[int, ...] | None = attrs.field(init=False, default=None)

    def legal_actions(self) -> tuple[int, ...]:
        """Return the mover's actions, ascending. Chance's are places in `chance_moves`."""
        actions, encoding = self._offered(), self.variant.encoding
        if self.position.to_move in (None, CHANCE):
            return actions
        if not actions or actions[0] < 0 or actions[-1] >= len(encoding.actions):
            raise BoardRulesError(
                f"{type(encoding).__qualname__} must offer one or more actions from 0 to "
                f"{len(encoding.actions) - 1}, but offers {brief(list(actions))}"
            )
        return actions

    def _offered(self) -> tuple[int, ...]:
        if self._legal is None:
            position = self.position
            actions: Iterable[int] = ()
            if position.to_move is CHANCE:
                actions = map(self.chance_action, position.legal_moves())
            elif position.to_move is not None:
                actions = self.variant.encoding.legal_actions(position, self.begun)
            self._legal = tuple(sorted(set(actions)))
        return self._legal

    def chance_action(self, move: object) -> int:
        """Return the number of one of chance's moves."""
        if move not in self.variant.chance_numbers:
            advice = "add it to the encoding's chance_moves"
            raise BoardRulesError(f"chance can play {brief(move)}, so {advice}")
        return self.variant.chance_numbers[move]

    def apply(self, action: object) -> "Node":
        """Return the node after a player's or chance's action, or raise `IllegalMove`."""
        position, encoding = self.position, self.variant.encoding
        if position.to_move is None:  # Then the game has the same to say of any move.
            raise IllegalMove(position.why_illegal(None) or GAME_OVER)
        if position.to_move is CHANCE:
            move = encoding.chance_moves[_number(action, len(encoding.chance_moves))]
            if violation := position.why_illegal(move):
                raise IllegalMove(violation)
            return self.after_chance(move)
        number = _number(action, len(encoding.actions))
        actions = (*self.begun, number)
        if number not in self.legal_actions():
            raise IllegalMove(encoding.why_illegal(position, actions) or self._not_offered(number))
        move = encoding.move_for(position, actions)
        if move is None:
            half = Node(self.variant, position, self, number, actions)
            # `None` may itself be the move, as for a pass. Then no action follows it.
            if half._offered() or None not in position.legal_moves():
                return half
        return Node(self.variant, position.after(move), self, number, (), move)

    def after_chance(self, move: object) -> "Node":
        """Return the node after a move of chance that is known to be legal."""
        action = self.chance_action(move)
        return Node(self.variant, self.position.after(move), self, action, (), move)

    def resampled(self, step: Resample) -> "Node":
        """Return the node of a state that a player cannot tell from this one."""
        world = replayed(self.variant, step.actions, self.position.view(step.player))
        return Node(self.variant, world.position, self, step, self.begun_by(step.player))

    def once(self, subject: str, player: int | None, work: Callable[[], T]) -> T:
        """Return the result of some work on this node, which is done only the first time."""
        if (subject, player) not in self.memo:
            self.memo[subject, player] = work()
        return cast(T, self.memo[subject, player])

    def _not_offered(self, action: int) -> Violation:
        names, legal = self.variant.encoding.actions, self.legal_actions()
        listed = ", ".join(f"{other} ({names[other]})" for other in legal[:_ACTIONS_TO_SUGGEST])
        if len(legal) > _ACTIONS_TO_SUGGEST:
            listed += f" and {len(legal) - _ACTIONS_TO_SUGGEST} more"
        message = f"{action} ({names[action]}) is not one of the legal actions: {listed}"
        return Violation("not_legal", None, message)

    def actions_for(self, move: object) -> tuple[int, ...]:
        """Return the actions that are left to enter a move or its notation."""
        position = self.position
        position.play(move)
        if isinstance(move, str):
            with suppress(IllegalMove):  # Then it is a move that is text, and not its notation.
                move = position.parse_move(move)
        if position.to_move is CHANCE:
            return (self.chance_action(listed_move(position, move)),)
        actions = tuple(self.variant.encoding.actions_for(position, move))
        if actions[: len(self.begun)] != self.begun:
            message = f"{position.format_move(move)} does not go on from {self._begun_text()}"
            raise IllegalMove(Violation("move_under_way", None, message))
        return actions[len(self.begun) :]

    def begun_by(self, player: int) -> tuple[int, ...]:
        """Return what a player sees of a half-entered move: nothing, unless it is their own."""
        return self.begun if self.position.to_move == player else ()

    def observe(self, player: int) -> Planes:
        """Return a player's planes, made from their view."""
        return self.variant.observe(self.position, player, self.begun_by(player))

    def text(self, player: int | None = None) -> str:
        """Return the diagram of a player's view, or else of the whole position."""
        view = self.position if player is None else self.position.view(player)
        text = self.once("text", None if view is self.position else player, lambda: diagram(view))
        begun = self.begun if player is None else self.begun_by(player)
        return f"{text}\nentered so far: {self._begun_text()}" if begun else text

    def _begun_text(self) -> str:
        return " ".join(self.variant.encoding.actions[action] for action in self.begun)

    def record(self) -> Record[Any]:
        """Return the finished moves, chance's included."""
        line = list(self.back())[::-1]
        if any(isinstance(node.step, Resample) for node in line):
            raise BoardRulesError("a resampled state has no record: no moves led to its secrets")
        return Record(self.variant.rules, [node.move for node in line if node.move is not _NO_MOVE])

    def back(self) -> "Iterator[Node]":
        """Yield this node, and each one before it as far as the start."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.before

    def steps(self) -> list[int | Resample]:
        """List what `replayed` needs."""
        return [node.step for node in self.back()][-2::-1]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return replayed, (self.variant, self.steps())  # A chain of nodes is too deep to pickle.


def replayed(variant: Variant, steps: Iterable[int | Resample] = (), start: Any = None) -> Node:
    """Return the node that some steps lead to, from the game's start or from another state."""
    node = Node(variant, variant.start if start is None else start)
    for step in steps:
        node = node.resampled(step) if isinstance(step, Resample) else node.apply(step)
    return node


class Playing(Generic[StateT]):
    """What a PettingZoo environment and an OpenSpiel state have besides their own interfaces."""

    _node: Node

    @property
    def position(self) -> StateT:
        """The game's own state, secrets included. A half-entered move is not yet in it."""
        return cast(StateT, self._node.position)

    @property
    def record(self) -> Record[Starts[StateT]]:
        """The finished moves of this game, chance's included."""
        return self._node.record()

    def actions_for(self, move: object) -> tuple[int, ...]:
        """Return the actions that enter a move or its notation, less any that are already taken.

        Raises:
            IllegalMove: If the game refuses the move, or with the code `move_under_way` if it does
                not go on from the half-entered one.
        """
        return self._node.actions_for(move)


def _number(action: object, count: int) -> int:
    number = as_int(action)
    if number is None or not 0 <= number < count:
        message = f"an action is a whole number from 0 to {count - 1}, not {brief(action)}"
        raise IllegalMove(Violation("not_an_action", None, message))
    return number
