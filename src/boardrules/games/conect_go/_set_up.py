"""Setting a position up, and refusing one that breaks a rule."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeVar

import attrs

from boardrules import BoardRulesError, FieldError, PositionError
from boardrules.authoring import brief, check_player, check_type, check_whole, part_of_position
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._decks import Card
from boardrules.games.conect_go._decks._deck import attribute_place
from boardrules.games.conect_go._decks._names import check_series
from boardrules.games.conect_go._end import CALLS, begin_turn, ending, finish
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._model._phases import Acting, Over, Step, Turn
from boardrules.games.conect_go._moves import CONDITIONS
from boardrules.games.conect_go._plan import Conditions, settled, with_roll
from boardrules.topology import Square
from boardrules.topology.bits import indices

T = TypeVar("T")


def land(
    board: Board,
    owned: Sequence[Iterable[Square | str]],
    cards: Mapping[Any, Card | str],
    dead: Iterable[Square | str],
    conditions: Mapping[Any, Conditions],
    before: Land | None = None,
) -> Land:
    """Check what is on the board. Conditions that are as they were `before` need no check."""
    land = _with_cards(board, _with_cells(board, owned, dead), _by_cell(board, "cards", cards))
    checked = [] if before is None else [before]
    if board.rules.open_plan:
        checked.append(board.bare)
    for cell, given in _by_cell(board, "conditions", conditions).items():
        with part_of_position(f"the conditions of {board.layout.names[cell]}"):
            check_type("this", given, Conditions, "a Conditions")
            unchanged = any(given == each.conditions[cell] for each in checked)
            land = land.revealed(cell, given if unchanged else _complete(board, cell, given))
    return land


def cards_of(board: Board, land: Land) -> dict[Square, Card]:
    """Return the cards on the board, as `set_up` takes them."""
    at, cards = board.layout.at, board.rules.deck.cards
    return {at[cell]: cards[land.cards[cell]] for cell in indices(land.holding)}


def conditions_of(board: Board, land: Land) -> dict[Square, Conditions]:
    """Return the conditions that have become known since the start."""
    now, at_first = land.conditions, board.bare.conditions
    return {
        board.layout.at[cell]: now[cell]
        for cell in indices(board.layout.field)
        if now[cell] is not at_first[cell] and now[cell] != at_first[cell]
    }


def resumed(board: Board, old: Land, phase: Acting | Over, land: Land, turn: Turn) -> Step:
    """Go on from an edited position."""
    if isinstance(phase, Over) and phase.outcome.reason in CALLS:
        return land, finish(board, land, turn, phase.outcome.reason, phase.resigned)
    # A refused diagonal can leave a player surrounded, which counts only when the turn ends.
    same_turn = isinstance(phase, Acting) and turn[:3] == phase.turn[:3]
    if same_turn and ending(board, land, turn) == ending(board, old, turn):
        return land, Acting(turn, turn.player)
    return begin_turn(board, land, turn)


def _with_cells(
    board: Board, owned: Sequence[Iterable[Square | str]], dead: Iterable[Square | str]
) -> Land:
    layout, players = board.layout, board.rules.players
    with part_of_position("owned"):
        if isinstance(owned, str) or not isinstance(owned, Sequence) or len(owned) != players:
            raise FieldError("this", f"{players} sets of cells, one for each player", owned)
        sets = tuple(layout.grid.cell_set(cells).bits for cells in owned)
    with part_of_position("dead"):
        waste = layout.grid.cell_set(dead).bits
    _forbid(board, waste & ~layout.field, "is a base cell, which is never dead", 5)
    for one, other in combinations((*sets, waste), 2):
        _forbid(board, one & other, "is given two owners, or is both owned and dead", 5)
    for player, cells in enumerate(sets):
        rows = layout.home_rows[player] | (layout.far_rows[player] if board.rules.bridges else 0)
        cause = f"is on a base row that no card of {PLAYERS[player]}'s can reach"
        _forbid(board, cells & ~layout.field & ~rows, cause, 5)
    return board.bare.evolve(owned=sets, dead=waste, empty=layout.field & ~(sum(sets) | waste))


def _with_cards(board: Board, land: Land, cards: dict[int, Card | str]) -> Land:
    layout, stock, deck = board.layout, board.stock, board.rules.deck
    holding, owned = sum(1 << cell for cell in cards), sum(land.owned)
    _forbid(board, holding & ~layout.field & ~owned, "holds a base card, so needs an owner", 5)
    _forbid(board, owned & ~layout.field & ~holding, "holds no card, so is nobody's", 5)
    for cell, planned in board.occupants.items():
        if (holding | ~land.empty) >> cell & 1:
            land = land.evolve(kept=stock.minus(land.kept, planned))
    for cell, given in cards.items():
        with part_of_position(f"the card on {layout.names[cell]}"):
            card = deck.card(given.name if isinstance(given, Card) else given)
            if isinstance(given, Card) and card != given:
                raise BoardRulesError(f"the deck's {brief(card.name)} is {card!r}")
            if not stock.count(land.drawable, stock.numbers[card.name]):
                cause = f"the stock has no more of {brief(card.name)}"
                raise BoardRulesError(f"{cause} (rule conect_go.3)")
        land = land.dealt(stock, cell, stock.numbers[card.name])
    return land


def _complete(board: Board, cell: int, given: Conditions) -> Conditions:
    """Add to a cell's given conditions what the rules fix, and check that they leave no roll."""
    if not board.layout.field >> cell & 1:
        raise BoardRulesError("a base cell has none (rule conect_go.6)")
    deck = board.rules.deck
    if given.attribute is not None:
        name = deck.attributes[attribute_place(deck, given.attribute)]
        given = attrs.evolve(given, attribute=name)
    known = board.secrets.get(cell, board.bare.conditions[cell])
    while True:
        known, condition = settled(board.dice, known)
        if condition is None:
            break
        value = getattr(given, condition)
        if value not in [roll.value for roll in board.dice[condition].moves]:
            cause = "is missing" if value is None else f"is never rolled as {brief(value)}"
            raise BoardRulesError(f"{condition} {cause} (rule conect_go.7)")
        known = with_roll(known, condition, value)
    for name in (*CONDITIONS, "contestable", "remote"):
        value, fixed = getattr(given, name), getattr(known, name)
        if value != fixed and (value or (value is not None and name in CONDITIONS)):
            raise BoardRulesError(f"{name} is {fixed!r} under these rules, not {value!r}")
    return known


def _by_cell(board: Board, part: str, values: Mapping[Any, T]) -> dict[int, T]:
    found: dict[int, T] = {}
    with part_of_position(part):
        if not isinstance(values, Mapping):
            raise FieldError("this", "a mapping from cells or their names", values)
        for name, value in values.items():
            (cell,) = indices(board.layout.grid.cell_set([name]).bits)
            if cell in found:
                raise BoardRulesError(f"{board.layout.names[cell]} is given twice")
            found[cell] = value
    return found


def _forbid(board: Board, cells: int, cause: str, rule: int) -> None:
    for cell in indices(cells):
        raise PositionError(f"{board.layout.names[cell]} {cause} (rule conect_go.{rule})")


def turn(
    board: Board,
    to_move: int,
    played: int,
    passed: Iterable[int],
    missing: Iterable[int],
    handicaps: Sequence[int] | None,
) -> Turn:
    """Check whose turn it is, and what carries over."""
    players = board.rules.players
    with part_of_position("the turn"):
        to_move = check_whole("to_move", to_move, 0, players - 1)
        played = check_whole("turns_played", played, 0, board.rules.turn_limit)
        expected = f"{players} whole numbers, one for each player"
        given = (0,) * players if handicaps is None else handicaps
        amounts = [check_whole("handicaps", n) for n in check_series("handicaps", given, expected)]
        if len(amounts) != players:
            raise FieldError("handicaps", expected, handicaps)
        skipping = _seats("missing_turn", missing, players)
        if skipping >> to_move & 1:
            raise BoardRulesError(f"{PLAYERS[to_move]} cannot both move and miss this turn")
        return Turn(to_move, played, _seats("passed", passed, players), skipping, tuple(amounts))


def _seats(field: str, seats: Iterable[int], players: int) -> int:
    if not isinstance(seats, Iterable):
        raise FieldError(field, "a collection of players", seats)
    return sum({1 << check_player(seat, players) for seat in seats})
