"""A game in terms of actions. Both adapters are built on this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from boardrules.adapters._describe import describe
from boardrules.core._chance import CHANCE
from boardrules.core._checks import as_int
from boardrules.core._errors import BoardRulesError, IllegalMove, Violation, brief
from boardrules.core._protocol import State, listed_move
from boardrules.house import AmendedState
from boardrules.records import Record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from boardrules.adapters._codec import Codec

_ACTIONS_TO_SUGGEST = 8
_NO_MOVE = object()
GAME_OVER = Violation("game_over", None, "the game is over")


class Resample(NamedTuple):
    """A jump to a player's view, and the actions of chance and of rivals that fill its secrets."""

    player: int
    actions: tuple[int, ...]


class Node:
    """A position, any half-entered move, and the way back to the start. It never changes.

    So a copy costs nothing, and an action that fails leaves all as it was.
    """

    __slots__ = ("_legal", "_text", "before", "begun", "codec", "memo", "move", "position", "step")

    def __init__(
        self,
        codec: Codec,
        position: State[Any],
        before: Node | None = None,
        step: int | Resample = -1,
        begun: tuple[int, ...] = (),
        move: object = _NO_MOVE,
    ) -> None:
        self.codec, self.position, self.begun = codec, position, begun
        #: What led here: the node before, the action taken there, and any move that it finished.
        self.before, self.step, self.move = before, step, move
        #: What an observer has worked out about this node, by subject and player.
        self.memo: dict[tuple[str, int], Any] = {}
        self._text: str | None = None
        self._legal: tuple[int, ...] | None = None

    def legal_actions(self) -> tuple[int, ...]:
        """Return the mover's actions, ascending. Chance's are places in `chance_moves`."""
        actions, encoding = self._offered(), self.codec.encoding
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
                actions = self.codec.encoding.legal_actions(position, self.begun)
            self._legal = tuple(sorted(set(actions)))
        return self._legal

    def chance_action(self, move: object) -> int:
        """Return the number of one of chance's moves."""
        if move not in self.codec.chance_numbers:
            raise BoardRulesError(
                f"chance can play {brief(move)}, so add it to the encoding's chance_moves"
            )
        return self.codec.chance_numbers[move]

    def apply(self, action: object) -> Node:
        """Return the node after a player's or chance's action, or raise `IllegalMove`."""
        position, encoding = self.position, self.codec.encoding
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
            half = Node(self.codec, position, self, number, actions)
            # `None` may itself be the move, as for a pass. Then no action follows it.
            if half._offered() or None not in position.legal_moves():
                return half
        return Node(self.codec, position.after(move), self, number, (), move)

    def after_chance(self, move: object) -> Node:
        """Return the node after a move of chance that is known to be legal."""
        return Node(self.codec, self.position.after(move), self, self.chance_action(move), (), move)

    def resampled(self, step: Resample) -> Node:
        """Return the node of a state that a player cannot tell from this one."""
        node = Node(self.codec, self.position.view(step.player))
        for action in step.actions:
            node = node.apply(action)
        return Node(self.codec, node.position, self, step, self.begun_by(step.player))

    def _not_offered(self, action: int) -> Violation:
        names, legal = self.codec.encoding.actions, self.legal_actions()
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
        actions = tuple(self.codec.encoding.actions_for(position, move))
        if actions[: len(self.begun)] != self.begun:
            message = f"{position.format_move(move)} does not go on from {self._begun_text()}"
            raise IllegalMove(Violation("move_under_way", None, message))
        return actions[len(self.begun) :]

    def begun_by(self, player: int) -> tuple[int, ...]:
        """Return what a player sees of a half-entered move: nothing, unless it is their own."""
        return self.begun if self.position.to_move == player else ()

    def observe(self, player: int) -> NDArray[np.float32]:
        """Return a player's planes, made from their view."""
        return self.codec.observe(self.position, player, self.begun_by(player))

    def text(self, player: int | None = None) -> str:
        """Return the diagram of a player's view, or else of the whole position."""
        view = self.position if player is None else self.position.view(player)
        if view is self.position:
            text = self._text = self._text or _diagram(view)
        else:
            text = _diagram(view)
        begun = self.begun if player is None else self.begun_by(player)
        return f"{text}\nentered so far: {self._begun_text()}" if begun else text

    def _begun_text(self) -> str:
        return " ".join(self.codec.encoding.actions[action] for action in self.begun)

    def returns(self) -> list[float]:
        """Return each player's reward."""
        return self.codec.rewards.of(self.position.outcome)

    def record(self) -> Record[Any]:
        """Return the finished moves, chance's included."""
        line = self.line()
        if any(isinstance(node.step, Resample) for node in line):
            raise BoardRulesError("a resampled state has no record: no moves led to its secrets")
        return Record(self.codec.rules, [node.move for node in line if node.move is not _NO_MOVE])

    def back(self) -> Iterator[Node]:
        """Yield this node, and each one before it as far as the start."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.before

    def line(self) -> list[Node]:
        """List the nodes after the start, up to this one."""
        return list(self.back())[-2::-1]

    def steps(self) -> list[int | Resample]:
        """List what `replayed` needs."""
        return [node.step for node in self.line()]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return replayed, (self.codec, self.steps())  # A chain of nodes is too deep to pickle.


def replayed(codec: Codec, steps: Iterable[int | Resample] = ()) -> Node:
    """Return the node that some steps lead to from the start."""
    node = Node(codec, codec.start)
    for step in steps:
        node = node.resampled(step) if isinstance(step, Resample) else node.apply(step)
    return node


def _diagram(state: State[Any]) -> str:
    kind: Any = type(state.base if isinstance(state, AmendedState) else state)
    return describe(state) if kind.__str__ is object.__str__ else str(state)


def _number(action: object, count: int) -> int:
    number = as_int(action)
    if number is None or not 0 <= number < count:
        message = f"an action is a whole number from 0 to {count - 1}, not {brief(action)}"
        raise IllegalMove(Violation("not_an_action", None, message))
    return number
