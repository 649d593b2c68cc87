"""Amended games and matches for a learner: the encoding of their game, with additions."""

from collections.abc import Iterable, Mapping
from typing import Any

from boardrules import BoardRulesError, Violation
from boardrules.house._rule import name, writes
from boardrules.house._state import AmendedState
from boardrules.protocols import Encoding, Plane


class AmendedEncoding(Encoding[AmendedState[Any], Any]):
    """The game's encoding, with an action for each extra move."""

    def __init__(self, rules: Any) -> None:
        own: Encoding[Any, Any] = rules.base.encoding()
        length = own.max_length
        for rule in rules.house_rules:
            if writes(rule, "extra_moves") and not writes(rule, "all_extra_moves"):
                raise BoardRulesError(
                    f"{name(rule)} adds moves, and an action space must number them in advance. "
                    "Give it a method `all_extra_moves(self, rules)` that lists every notation "
                    "that its `extra_moves` can offer"
                )
            if writes(rule, "max_length"):
                length = rules._hooks.ask(rule, "max_length", length)
            elif writes(rule, "extra_moves") or writes(rule, "after"):
                length = None
        self._own = own
        self._extras = tuple(rules._hooks.declared)
        self._numbers = {move: n for n, move in enumerate(self._extras, len(own.actions))}
        taken = set(own.actions)
        names = (f"extra {move}" if move in taken else move for move in self._extras)
        super().__init__(
            (*own.actions, *names), grid=own.grid, chance_moves=own.chance_moves, max_length=length
        )

    def actions_for(self, state: AmendedState[Any], move: Any, /) -> tuple[int, ...]:
        """Return the game's actions for its own move, or the one action of an extra move."""
        if not isinstance(move, str) or move not in state._extra_moves():
            return self._own.actions_for(state.base, move)
        if move not in self._numbers:
            rule = state.house_rules[state._offered_by(move)]
            raise BoardRulesError(f"{name(rule)} offers {move!r}, so add it to its all_extra_moves")
        return (self._numbers[move],)

    def planes(
        self, view: AmendedState[Any], player: int, begun: tuple[int, ...], /
    ) -> Mapping[str, Plane]:
        """Return the game's planes for the side that a seat plays, and then the rules' own."""
        side = view.seats.index(player)
        planes = dict(self._own.planes(view.base, side, begun))
        hooks = view.rules._hooks
        for at in hooks.planes:
            for key, plane in hooks.ask(view.house_rules[at], "planes", view.base, side).items():
                planes[f"{key} (house rule {at + 1})" if key in planes else key] = plane
        return planes

    def legal_actions(self, state: AmendedState[Any], begun: tuple[int, ...], /) -> Iterable[int]:
        """Return the actions that follow `begun` in some legal move."""
        if state.rules._hooks.can_forbid:
            return super().legal_actions(state, begun)
        extras = () if begun else state._allowed_extras()
        numbers = (self.actions_for(state, move)[0] for move in extras)
        return (*self._own.legal_actions(state.base, begun), *numbers)

    def move_for(self, state: AmendedState[Any], actions: tuple[int, ...], /) -> Any:
        """Return the move that some legal actions enter, or `None` if it needs more."""
        extra = actions[0] - len(self._own.actions)
        return self._own.move_for(state.base, actions) if extra < 0 else self._extras[extra]

    def why_illegal(
        self, state: AmendedState[Any], actions: tuple[int, ...], /
    ) -> Violation | None:
        """Give the game's reason against the last action, or else a house rule's."""
        own, base, begun = self._own, state.base, actions[:-1]
        if (extra := actions[-1] - len(own.actions)) >= 0:
            return None if begun else state.why_illegal(self._extras[extra])
        if actions[-1] not in own.legal_actions(base, begun):
            return own.why_illegal(base, actions)
        for move in base.legal_moves():  # Every move that begins so is forbidden.
            if tuple(own.actions_for(base, move))[: len(actions)] == actions:
                objection = state._objection(move)
                return objection and objection[1]
        return None


class MatchEncoding(Encoding[Any, Any]):
    """The game's actions, and its planes with the standing, the player's own figures first."""

    def __init__(self, rules: Any) -> None:
        self._own: Encoding[Any, Any] = (own := rules.game.encoding())
        most = own.max_length and own.max_length * rules.games
        super().__init__(own.actions, grid=own.grid, chance_moves=own.chance_moves, max_length=most)

    def planes(self, view: Any, player: int, begun: tuple[int, ...], /) -> Mapping[str, Plane]:
        planes = dict(self._own.planes(view.game, view.seats.index(player), begun))
        games, count, most = view.rules.games, len(view.wins), max(map(abs, view.points)) or 1
        names = ["own", "rival", *(f"rival {n}" for n in range(2, count))]
        seats = [(names[n], (player + n) % count) for n in range(count)]
        standing = {"opened": player == view.opener, "games played": view.played / games}
        standing |= {f"{who} wins": view.wins[seat] / games for who, seat in seats}
        standing |= {f"{who} points": (1 + view.points[seat] / most) / 2 for who, seat in seats}
        for key, plane in standing.items():
            planes[f"{key} (plane {len(planes)})" if key in planes else key] = plane
        return planes

    def actions_for(self, state: Any, move: Any, /) -> tuple[int, ...]:
        return self._own.actions_for(state.game, move)

    def legal_actions(self, state: Any, begun: tuple[int, ...], /) -> Iterable[int]:
        return self._own.legal_actions(state.game, begun)

    def move_for(self, state: Any, actions: tuple[int, ...], /) -> Any:
        return self._own.move_for(state.game, actions)

    def why_illegal(self, state: Any, actions: tuple[int, ...], /) -> Violation | None:
        return self._own.why_illegal(state.game, actions)
