"""The optional protocols of an amended state, and which of them it gets."""

import re
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

import attrs

from boardrules import CHANCE, Outcome, State
from boardrules.authoring import unchecked_constructor
from boardrules.core._games import has_secrets, status_of
from boardrules.house import _wrapping
from boardrules.house._hooks import Hooks, Memory
from boardrules.house._rule import name, writes
from boardrules.house._state import AmendedState, assemble, reported, settle
from boardrules.house._wrapping import in_seat_order, members_of, offering, side_of
from boardrules.protocols import GameStatus, Picture


def constructor(hooks: Hooks, base: type) -> Callable[..., Any]:
    """Return what makes amended states for a class of the game's states."""
    names = members_of(_Optional, base)
    names |= {hook for hook in ("game_status", "move_label", "move_badge") if getattr(hooks, hook)}
    if hooks.view and "view" not in names:
        names |= {"view", "onlooker_view"}
    if "finished_game" in names:
        names.add("wins")
    if hooks.can_forbid and "move_cells" in names:
        names.add("clicked_move")
    if hooks.remember:  # The game's text has no place for a rule's memory.
        names.discard("format_position")
    if hooks.payoffs is not None and not writes(hooks.payoffs, "evaluate"):
        names.discard("evaluate")  # The game's guess is on another scale.
    return _constructor(offering(AmendedState, _Optional, names))


_constructor = cache(unchecked_constructor)


class _Optional(AmendedState[Any]):
    """The members that a state has only if its game does. `protocols` describes each.

    They are copied to other classes, so their helpers are functions.
    """

    __slots__ = ()

    # For the bots.

    def evaluate(self) -> Sequence[float]:
        hooks = self.rules._hooks
        guess: Sequence[float] = self.base.evaluate()
        if hooks.evaluate:
            guess = self._fold("evaluate", guess)
        return in_seat_order(guess, self.seats) if hooks.seats else guess

    def ordered_moves(self) -> Sequence[Any]:
        hooks = self.rules._hooks
        if self.to_move is None:
            return ()
        moves: Sequence[Any] = self._fold("ordered_moves", self.base.ordered_moves())
        if hooks.chance_outcomes if self.to_move is CHANCE else hooks.can_forbid:
            legal = _as_set(self.legal_moves())
            moves = tuple(move for move in moves if move in legal)
        extras = self._allowed_extras()
        if not extras:
            return moves

        def worth(move: object) -> float:
            after, seat = self.after(move), self.seats[self.base.to_move]
            if after.outcome is not None:
                return float(after.outcome.payoffs[seat])
            return after.evaluate()[seat] if hasattr(after, "evaluate") else 0

        # A narrow search sees only the first few moves. The best extra move is always among them,
        # and the others do not crowd out the game's own.
        extras.sort(key=worth, reverse=True)
        first = sorted([*moves[:1], extras[0]], key=worth, reverse=True)
        return (*first, *moves[1:], *extras[1:])

    def playout(self, rng: Random, limit: int, /) -> Any:
        """Use the game's quick playout if no house rule can change the result."""
        rules, memory = self.rules, self.house_rules
        for at in rules._hooks.change_play:
            if at not in rules._hooks.is_spent or not memory[at].is_spent():
                return None
        result = self.base.playout(rng, limit)
        if isinstance(result, Outcome):
            return reported(rules, result, self.seats)
        return None if result is None else settle(rules, result, memory, self.seats)

    # Positions, views and endings.

    def position_key(self) -> Hashable | None:
        key = self.base.position_key()
        return None if key is None else (key, self.seats)

    def format_position(self) -> Any:
        return self.base.format_position()

    def view(self, player: int) -> Any:
        return _seen(self, side_of(player, self.seats))

    def onlooker_view(self) -> Any:
        return _seen(self, None)

    def resign(self, player: int | None = None) -> Any:
        """No house rule changes the result of a resignation."""
        self._check_open()
        sides = () if player is None else (side_of(player, self.seats),)
        base = self.base.resign(*sides)
        return settle(self.rules, base, self.house_rules, self.seats, ask=base.outcome is None)

    def agree_to_end(self) -> Any:
        """The house rules judge it as any ending."""
        self._check_open()
        return settle(self.rules, self.base.agree_to_end(), self.house_rules, self.seats)

    @property
    def wins(self) -> tuple[int, ...]:
        return in_seat_order(self.base.wins, self.seats)

    def finished_game(self, move: Any, /) -> Any:
        last = None if self._is_extra(move) else self.base.finished_game(move)
        return last and self.rules._seated(last, self.seats)

    # Pictures and clicks.

    def picture(self) -> Picture:
        own = self._fold("picture", self.base.picture())
        picture = _wrapping.seated_picture(own, self.seats)
        if self._has_new_ending():
            return attrs.evolve(picture, caption=self._describe(own.players))
        return picture

    def move_cells(self, move: Any, /) -> Any:
        return _cells(self, move) if self._is_extra(move) else self.base.move_cells(move)

    def continue_move(self, begun: Sequence[Any], /) -> tuple[Sequence[Any], Sequence[Any]]:
        if self.to_move is None:
            return (), ()
        begun = tuple(begun)
        whole, onward = map(list, self.base.continue_move(begun))

        def can_finish(cell: object) -> bool:
            return not all(map(self._objection, _moves_from(self.base, (*begun, cell))))

        if self.rules._hooks.can_forbid:
            whole = [move for move in whole if not self._objection(move)]
            onward = list(filter(can_finish, onward))
        for move in self._allowed_extras():
            cells = _cells(self, move)
            if cells == begun:
                whole.append(move)
            elif cells[: len(begun)] == begun and cells[len(begun)] not in onward:
                onward.append(cells[len(begun)])
        return tuple(whole), tuple(onward)

    def clicked_move(self, cells: Sequence[Any], /) -> Any:
        """Prefer a move that only a house rule forbids, since that rule has the reason."""
        cells = tuple(cells)
        for move in self._extra_moves():
            if cells and _cells(self, move) == cells:
                return move
        if self.rules._hooks.can_forbid and isinstance(self.to_move, int):
            for move in filter(self._objection, _moves_from(self.base, cells)):
                return move
        return self.base.clicked_move(cells) if hasattr(self.base, "clicked_move") else None

    # Words.

    def game_status(self) -> GameStatus:
        hooks, base, outcome = self.rules._hooks, self.base, self.outcome
        status, endings = status_of(base), self._endings() if outcome else {}
        for at, rule in enumerate(self.house_rules):
            earlier, ended = status, endings.get(at)
            if at in hooks.game_status:
                status = hooks.ask(rule, "game_status", base, ended, status)
            if ended and status.ending == earlier.ending:
                words = f"{ended.reason.replace('_', ' ')} (house rule {name(rule)})"
                status = attrs.evolve(status, ending=words)
        if outcome is None:
            scores = status.scores and in_seat_order(status.scores, self.seats)
            return GameStatus(prompt=status.prompt, scores=scores)
        ending = "the house rules leave no move" if self._is_stuck() else status.ending
        return GameStatus(scores=status.scores and outcome.scores, ending=ending)

    def move_label(self, move: Any, /) -> str:
        labelled = hasattr(self.base, "move_label") and not self._is_extra(move)
        label = self.base.move_label(move) if labelled else self.format_move(move)
        label = self._fold("move_label", move, label)
        return _marking_odds(self, label, reworded=self.rules._hooks.move_label)

    def move_badge(self, move: Any, /) -> Any:
        badged = hasattr(self.base, "move_badge") and not self._is_extra(move)
        badge = self._fold("move_badge", move, self.base.move_badge(move) if badged else None)
        is_true = badge and _marking_odds(self, badge, self.rules._hooks.move_badge) == badge
        return badge if is_true else None

    def narrate(self, steps: Sequence[tuple[Any, Any]], viewer: int | None, /) -> Sequence[str]:
        """Tell the game's own moves in its words, and the extra moves in ours."""
        state, told = self, list[str]()
        if steps and self._is_extra(steps[0][0]):
            (move, state), *steps = steps
            told += _tell_extra_move(self, move, state, viewer)
        if steps:
            side = None if viewer is None else state.seats.index(viewer)
            own = state.base.narrate([(move, after.base) for move, after in steps], side)
            told += (_marking_odds(state, sentence) for sentence in own)
        return told


def _as_set(moves: Sequence[Any]) -> Container[Any]:
    """Return moves in a form that is quick to search. Moves need not hash."""
    try:
        return set(moves)
    except TypeError:
        return tuple(moves)


def _seen(state: AmendedState[Any], side: int | None) -> Any:
    """Return what a side, or an onlooker, may know."""
    base = _base_view(state.base, side)
    memory = _hidden(state.rules._hooks, state.house_rules, state.base, side)
    rules = _rules_view(state, base, side)
    if base is state.base and memory is state.house_rules and rules is state.rules:
        return state
    if state.outcome is not None:
        return assemble(rules, base, memory, state.seats, None, state.outcome, None)
    mover = state.base.to_move if state._resumes is None else state._resumes
    resumes = None if base.to_move == mover else mover
    return settle(rules, base, memory, state.seats, resumes, ask=False)


def _base_view(base: Any, side: int | None) -> Any:
    if side is not None:
        return base.view(side)
    return base.onlooker_view() if hasattr(base, "onlooker_view") else base


def _hidden(hooks: Hooks, memory: Memory, base: State[Any], side: int | None) -> Memory:
    for at in hooks.view:
        if (seen := memory[at].view(base, side)) is not memory[at]:
            memory = hooks.replaced(memory, at, "view", seen)
    return memory


def _rules_view(state: AmendedState[Any], seen: State[Any], side: int | None) -> Any:
    """Hide what the rules hold: the game's options, the first memory and a starting position."""
    rules = state.rules
    known = rules._views.get(side)
    options = rules.base if seen.rules is state.base.rules else seen.rules
    if known is None or (known[0] is not options and known[0] != options):
        start = rules._start
        memory = _hidden(rules._hooks, rules.house_rules, start, side)
        position = None if rules.position is None else _base_view(start, side)
        base = options if position is None else position.rules
        same = (base, memory, position) == (rules.base, rules.house_rules, rules.position)
        # `None` stands for the rules themselves, which would otherwise hold a cycle.
        known = rules._views[side] = options, None if same else type(rules)(base, memory, position)
    return known[1] or rules


def _cells(state: AmendedState[Any], extra: str) -> tuple[Any, ...]:
    """Return the cells that an extra move's notation names."""
    base = state.base
    board = getattr(base, "grid", None) or (hasattr(base, "picture") and base.picture())
    found = map(board.find, re.findall(r"\w+", extra)) if board else ()
    return tuple(cell for cell in found if cell is not None)


def _moves_from(base: Any, begun: tuple[Any, ...]) -> Iterator[Any]:
    """Yield the game's own legal moves that begin with these cells."""
    if hasattr(base, "continue_move"):
        whole, onward = base.continue_move(begun)
        yield from whole
        for cell in onward:
            yield from _moves_from(base, (*begun, cell))
    elif hasattr(base, "move_cells"):
        for move in base.legal_moves():
            if tuple(base.move_cells(move))[: len(begun)] == begun:
                yield move


def _marking_odds(state: AmendedState[Any], text: str, reworded: Sequence[int] = ()) -> str:
    """Mark the game's own percentages, if a rule changes the odds and has not reworded them."""
    if "%" not in text or all(at in reworded for at in state.rules._hooks.chance_outcomes):
        return text
    return re.sub(r"(?<=\d)%", "% (without house rules)", text, count=1)


def _tell_extra_move(
    state: AmendedState[Any], move: str, after: AmendedState[Any], viewer: int | None
) -> Iterator[str]:
    names, side = _wrapping.side_names(state.base), state.base.to_move
    seat = state.seats[side]
    who = names[side] if side < len(names) else f"Player {seat}"
    # The notation may hold a secret, unless the viewer sees all that the move changed.
    sees_board = after.base is state.base or not has_secrets(after.base)
    public = sees_board and state._offered_by(move) not in state.rules._hooks.view
    yield f"{who} plays {move if public or viewer == seat else 'a move of the house rules'}."
    if after.seats != state.seats:
        yield "The players change sides."
