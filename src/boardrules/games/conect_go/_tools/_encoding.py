"""Conect-Go for a learner: three actions for each cell, then `pass`, `fight` and `withdraw`."""

from __future__ import annotations

from typing import Final

from boardrules import Violation
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._moves import (
    ACTIONS,
    LOST,
    PASS,
    WON,
    Attack,
    Choose,
    Move,
    Relocate,
)
from boardrules.games.conect_go._options import Options
from boardrules.games.conect_go._state import State
from boardrules.games.conect_go._text._notation import WORDS
from boardrules.games.conect_go._text._refusals import refuse
from boardrules.games.conect_go._tools._planes import planes
from boardrules.protocols import Encoding, Plane

_BLOCKS: Final = ("from", "to", "choose")
_FROM, _TO, _CHOOSE, _WORD = range(4)
_WORDS: Final = ("pass", "fight", "withdraw")
_WORD_MOVES: Final = tuple(WORDS[word] for word in _WORDS)


class Actions(Encoding[State, Move]):
    """An attack or a relocation is a `from` and then a `to`. Any other move is one action."""

    def __init__(self, board: Board) -> None:
        rules, grid = board.rules, board.layout.grid
        self._cells = tuple(grid)
        self._numbers = {cell: number for number, cell in enumerate(grid)}
        rolls = [roll for die in board.dice.values() for roll in die.moves]
        dice = (WON, LOST) if rules.quick_encounters else board.throws.moves
        super().__init__(
            [*(f"{block}:{grid.name(cell)}" for block in _BLOCKS for cell in grid), *_WORDS],
            grid=grid,
            chance_moves=[*board.stock.draws, *rolls, *dice],
            max_length=_most_actions(rules),
        )

    def actions_for(self, state: State, move: Move, /) -> tuple[int, ...]:
        """Return the one or two actions of a player's move."""
        size = len(self._cells)
        if isinstance(move, Attack | Relocate):
            return self._numbers[move.origin], _TO * size + self._numbers[move.target]
        if isinstance(move, Choose):
            return (_CHOOSE * size + self._numbers[move.cell],)
        return (_WORD * size + _WORD_MOVES.index(move),)

    def move_for(self, state: State, actions: tuple[int, ...], /) -> Move | None:
        """Return the move, legal or not, unless only its card has been picked."""
        block, place = divmod(actions[-1], len(self._cells))
        if block == _FROM:
            return None
        if block == _WORD:
            return _WORD_MOVES[place]
        cell = self._cells[place]
        if block == _CHOOSE:  # In any other phase the game refuses every kind of choice alike.
            return Choose(next((kind for kind in ACTIONS if kind == state.phase), "claim"), cell)
        kind = Relocate if cell in state.far_row(state.whose_turn or 0) else Attack
        return kind(self._cells[actions[0]], cell)

    def why_illegal(self, state: State, actions: tuple[int, ...], /) -> Violation | None:
        """Check the move that the actions stand for, or the card that is picked."""
        block, place = divmod(actions[-1], len(self._cells))
        if len(actions) > 1 and block != _TO:
            picked = state.grid.name(self._cells[actions[0]])
            message = f"the card on {picked} is picked, and needs a target"
            return refuse("card_picked", 9, message, cell=picked)
        if len(actions) == 1 and block == _TO and state.phase == "turn":
            message = "pick a card with a `from` action before a target"
            return refuse("no_card_picked", 10, message, cell=state.grid.name(self._cells[place]))
        if len(actions) > 1 or block not in (_FROM, _TO):
            return state.why_illegal(self.move_for(state, actions) or PASS)
        # The phase and the card are checked before the target, so any target will do.
        cell = self._cells[place]
        violation = state.why_illegal(Attack(cell, cell))
        if violation is None or violation.code not in ("own_cell", "base_cell"):
            return violation
        name = state.grid.name(cell)
        return refuse("no_target", 10, f"the card on {name} has nothing to attack", cell=name)

    def planes(self, view: State, player: int, begun: tuple[int, ...], /) -> dict[str, Plane]:
        """Show all that a player could act on."""
        return planes(view, player, self._cells[begun[0]] if begun else None)


def _most_actions(rules: Options) -> int | None:
    """Bound the actions of a game.

    The longest turn is an attack, the choice to fight and a swap. Besides, each field cell may
    refuse one diagonal attack (rule 11).
    """
    return None if rules.turn_limit is None else 5 * rules.turn_limit + 2 * rules.size**2
