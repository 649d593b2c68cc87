"""A limit on the length of a game."""

from __future__ import annotations

from typing import Any, Self

import attrs

from boardrules import CHANCE, Outcome, State
from boardrules.authoring import repr_of_changes, unchecked_constructor, whole
from boardrules.house._rule import HouseRule


@attrs.frozen(repr=False)
class MoveLimit(HouseRule[Any, Any]):
    """The game is a draw after a number of moves.

    The draw is `truncated`, with the reason `"move_limit"`. Extra moves count, and chance's do
    not. The game stops at once, before any dice that the last move calls for. If that move ends
    the game, its ending stands.

    Attributes:
        moves: How many moves the players may make in all.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> from boardrules.house import amend
        >>> replay(amend(six.Rules(), MoveLimit(2)).start(), "a1 b1").outcome
        Outcome(winner=None, scores=(0, 0), reason='move_limit', truncated=True)
    """

    moves: int = attrs.field(validator=whole(1))
    _played: int = attrs.field(default=0, validator=whole(0), kw_only=True)

    def remember(self, before: State[Any], move: object, after: State[Any], /) -> Self:
        if before.to_move is CHANCE:
            return self
        if type(self) is MoveLimit:
            return _new_limit(self.moves, played=self._played + 1)  # type: ignore[return-value]
        return attrs.evolve(self, played=self._played + 1)

    def outcome(self, state: State[Any], outcome: Outcome | None, /) -> Outcome | None:
        if outcome is None and self._played >= self.moves:
            return Outcome(None, (0,) * state.rules.players, "move_limit", truncated=True)
        return outcome

    def planes(self, state: State[Any], player: int, /) -> dict[str, float]:
        return {"moves to the limit": max(self.moves - self._played, 0) / self.moves}

    def __repr__(self) -> str:
        return repr_of_changes(self)


_new_limit = unchecked_constructor(MoveLimit)
