"""Conect-Go for a learner: three actions for each cell, then `pass`, `fight` and `withdraw`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Final, TypeAlias

from boardrules import Violation
from boardrules.games.conect_go import _moves as moves
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._moves import ACTIONS, Attack, Choose, Move, Relocate
from boardrules.games.conect_go._notation import WORDS
from boardrules.games.conect_go._plans.conditions import STAKES, UNKNOWN
from boardrules.games.conect_go._refusals import refuse
from boardrules.protocols import Encoding, Plane
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._rules import Rules
    from boardrules.games.conect_go._state import State


_BLOCKS: Final = ("from", "to", "choose")
_FROM, _TO, _CHOOSE, _WORD = range(4)
_WORDS: Final = ("pass", "fight", "withdraw")
_WORD_MOVES: Final = tuple(WORDS[word] for word in _WORDS)


Named: TypeAlias = Iterator[tuple[str, Plane]]

_TOP: Final = 10  # Of an attribute, and of a difficulty.
_TOP_AMOUNT: Final = 3


class Actions(Encoding["State", Move]):
    """An attack or a relocation is a `from` and then a `to`. Any other move is one action."""

    def __init__(self, board: Board) -> None:
        rules, grid = board.rules, board.layout.grid
        self._cells = tuple(grid)
        self._numbers = {cell: number for number, cell in enumerate(grid)}
        rolls = [roll for die in board.dice.values() for roll in die.moves]
        dice = (moves.WON, moves.LOST) if rules.quick_encounters else board.throws.moves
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
            return state.why_illegal(self.move_for(state, actions) or moves.PASS)
        # The phase and the card are checked before the target, so any target will do.
        cell = self._cells[place]
        violation = state.why_illegal(Attack(cell, cell))
        if violation is None or violation.code not in ("own_cell", "base_cell"):
            return violation
        name = state.grid.name(cell)
        return refuse("no_target", 10, f"the card on {name} has nothing to attack", cell=name)

    def planes(self, view: State, player: int, begun: tuple[int, ...], /) -> dict[str, Plane]:
        """Show all that a player could act on."""
        picked = self._cells[begun[0]] if begun else None
        parts = _seats(view, player), _cards(view), _conditions(view), _turn(view, picked)
        return dict(chain(*parts))


def _most_actions(rules: Rules) -> int | None:
    """Bound the actions of a game.

    The longest turn is an attack, the choice to fight and a swap. Besides, each field cell may
    refuse one diagonal attack (rule 11).
    """
    return None if rules.turn_limit is None else 5 * rules.turn_limit + 2 * rules.size**2


def _seats(view: State, player: int) -> Named:
    """Describe the players in seat order, from the one who is looking."""
    players = view._board.rules.players
    for later in range(players):
        seat, who = (player + later) % players, f"rival {later}" if later else "own"
        handicap = view.handicaps[seat]
        yield f"{who} cells", view.owned(seat)
        yield f"{who} counted", view.counted(seat)
        yield f"{who} home", view.home_row(seat)
        yield f"{who} turn", view.whose_turn == seat
        yield f"{who} passed", seat in view.passed
        yield f"{who} misses a turn", seat in view.missing_turn
        # Handicaps add up without bound, and this keeps them all apart.
        yield f"{who} handicap", (1 + handicap / (abs(handicap) + _TOP_AMOUNT)) / 2


def _cards(view: State) -> Named:
    at, land, deck = view._board.layout.at, view._land, view._board.rules.deck
    cards = [(at[index], deck.cards[land.cards[index]].values) for index in indices(land.holding)]
    yield "field", view.field
    yield "empty", view.empty()
    yield "dead", view.dead()
    yield "card", view._set(land.holding)
    for place, name in enumerate(deck.attributes):
        yield f"card:{name}", {cell: values[place] / _TOP for cell, values in cards}


def _conditions(view: State) -> Named:
    at, settled = view._board.layout.at, enumerate(view._land.conditions)
    known = [(at[index], seen) for index, seen in settled if seen is not UNKNOWN]
    yield "contestable", {cell for cell, seen in known if seen.contestable}
    yield "remote", {cell for cell, seen in known if seen.remote}
    yield "diagonals", {cell for cell, seen in known if seen.diagonal}
    yield "no diagonals", {cell for cell, seen in known if seen.diagonal is False}
    yield "shown", {cell for cell, seen in known if seen.shown}
    yield "combat", {cell for cell, seen in known if seen.encounter == "combat"}
    for name in view._board.rules.deck.attributes:
        yield f"challenge:{name}", {cell for cell, seen in known if seen.attribute == name}
    yield "difficulty", {cell: seen.difficulty / _TOP for cell, seen in known if seen.difficulty}
    for stake in STAKES[1:]:
        yield f"stake:{stake}", {cell for cell, seen in known if seen.stake == stake}
    yield "amount", {cell: seen.amount / _TOP_AMOUNT for cell, seen in known if seen.amount}
    if view._board.rules.open_plan:  # Only then can one condition be known while another is not.
        yield "not shown", {cell for cell, seen in known if seen.shown is False}
        yield "challenge", {cell for cell, seen in known if seen.encounter == "challenge"}
        yield "no stake", {cell for cell, seen in known if seen.stake == "none"}


def _turn(view: State, picked: Square | None) -> Named:
    attack, drawn, limit = view.attack, view.drawn_card, view._board.rules.turn_limit
    for phase in ("turn", "decide", *ACTIONS):
        yield f"phase:{phase}", view.phase == phase
    origin = attack.origin if attack else picked or view.picked_cell
    yield "picked", set() if origin is None else {origin}
    yield "target", set() if attack is None else {attack.target}
    for place, name in enumerate(view._board.rules.deck.attributes):
        yield f"drawn:{name}", 0 if drawn is None else drawn.values[place] / _TOP
    yield "turns left", 1 if limit is None else 1 - view.turns_played / limit
