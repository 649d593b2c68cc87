"""Setting a position up, and refusing one that breaks a rule."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from boardrules import BoardRulesError, FieldError, PositionError
from boardrules.authoring import brief, check_player, check_type, check_whole, part_of_position
from boardrules.games.conect_go._attacks import settled
from boardrules.games.conect_go._board import Board, board_for
from boardrules.games.conect_go._conditions import CONDITIONS, Conditions, with_roll
from boardrules.games.conect_go._decks import Card
from boardrules.games.conect_go._decks._deck import attribute_place
from boardrules.games.conect_go._decks._names import check_series
from boardrules.games.conect_go._endings import begin_turn
from boardrules.games.conect_go._layout import PLAYERS
from boardrules.games.conect_go._phases import Turn
from boardrules.games.conect_go._state import State
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._land import Land
    from boardrules.games.conect_go._rules import Rules
    from boardrules.topology import Square

T = TypeVar("T")


def state(rules: Rules, land: Land, turn: Turn) -> State:
    """Make the state, which is finished if rule 25 says so."""
    board = board_for(rules)
    return State(board, *begin_turn(board, land, turn))


def land(
    rules: Rules,
    owned: Sequence[Iterable[Square | str]],
    cards: Mapping[Any, Card | str],
    dead: Iterable[Square | str],
    conditions: Mapping[Any, Conditions],
) -> Land:
    """Check what is on the board."""
    board = board_for(rules)
    land = _with_cards(board, _with_cells(board, owned, dead), _by_cell(board, "cards", cards))
    for cell, given in _by_cell(board, "conditions", conditions).items():
        with part_of_position(f"the conditions of {board.layout.names[cell]}"):
            land = land.revealed(cell, _complete(board, cell, given))
    return land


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
    return board.bare._replace(owned=sets, dead=waste, empty=layout.field & ~(sum(sets) | waste))


def _with_cards(board: Board, land: Land, cards: dict[int, Card | str]) -> Land:
    layout, stock, deck = board.layout, board.stock, board.rules.deck
    holding, owned = sum(1 << cell for cell in cards), sum(land.owned)
    _forbid(board, holding & ~layout.field & ~owned, "holds a base card, so needs an owner", 5)
    _forbid(board, owned & ~layout.field & ~holding, "holds no card, so is nobody's", 5)
    for cell in indices(land.planned & (holding | ~land.empty)):
        land = land.released(stock, cell, board.occupants[cell])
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
    check_type("this", given, Conditions, "a Conditions")
    if not board.layout.field >> cell & 1:
        raise BoardRulesError("a base cell has none (rule conect_go.6)")
    deck = board.rules.deck
    if given.attribute is not None:
        name = deck.attributes[attribute_place(deck, given.attribute)]
        given = attrs.evolve(given, attribute=name)
    known = board.written.get(cell, board.bare.conditions[cell])
    while True:
        known, condition = settled(board, known)
        if condition is None:
            break
        value = getattr(given, condition)
        if value not in board.dice[condition].values:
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
    rules: Rules,
    to_move: int,
    played: int,
    passed: Iterable[int],
    missing: Iterable[int],
    handicaps: Sequence[int] | None,
) -> Turn:
    """Check whose turn it is, and what carries over."""
    with part_of_position("the turn"):
        check_whole("to_move", to_move, 0, rules.players - 1)
        check_whole("turns_played", played, 0, rules.turn_limit)
        expected = f"{rules.players} whole numbers, one for each player"
        amounts = (0,) * rules.players
        if handicaps is not None:
            amounts = check_series("handicaps", handicaps, expected)
        if len(amounts) != rules.players or any(type(amount) is not int for amount in amounts):
            raise FieldError("handicaps", expected, handicaps)
        skipping = _players(rules, "missing_turn", missing)
        if skipping >> to_move & 1:
            raise BoardRulesError(f"{PLAYERS[to_move]} cannot both move and miss this turn")
        return Turn(to_move, played, _players(rules, "passed", passed), skipping, amounts)


def _players(rules: Rules, field: str, players: Iterable[int]) -> int:
    if not isinstance(players, Iterable):
        raise FieldError(field, "a collection of players", players)
    return sum({1 << check_player(player, rules.players) for player in players})
