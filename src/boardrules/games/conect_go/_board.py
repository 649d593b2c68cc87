"""The tables that follow from a rules value, and the deal (rules 1 to 4)."""

import functools
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import attrs

from boardrules.authoring import Selection
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._land import NO_CARD, Land, Stock
from boardrules.games.conect_go._moves import Action, Attack, Choose, Draw, Move, Roll
from boardrules.games.conect_go._phases import Acting, Dealing, Step, Turn
from boardrules.games.conect_go._plans.conditions import STAKES, UNKNOWN, Condition, Conditions
from boardrules.games.conect_go._plans.plan import PlanTable
from boardrules.games.conect_go.encounters._dice import Die
from boardrules.topology import Square, SquareGrid, cell_name
from boardrules.topology.bits import grow, indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._rules import Rules


T = TypeVar("T")

PLAYERS: Final = ("Blue", "Red", "Green", "Yellow")
ROWS: Final = ("south", "west", "north", "east")


_Faces: TypeAlias = Iterable[tuple[int | str, Fraction]]

# Both are weak, so that a large deck is freed with the last rules or state that uses it.
_stocks: WeakKeyDictionary[Deck, dict[int, Stock]] = WeakKeyDictionary()
_boards: "WeakValueDictionary[int, Board]" = WeakValueDictionary()


class Layout:
    """What depends on the size alone. Tuples of four are by seat."""

    def __init__(self, size: int) -> None:
        span = range(size)
        rows = (
            [Square(x, -1) for x in span],
            [Square(-1, y) for y in span],
            [Square(x, size) for x in span],
            [Square(size, y) for y in span],
        )
        field = {Square(x, y): cell_name(x, y) for y in span for x in span}
        names = field | {
            cell: f"{side}{number}"
            for side, row in zip(ROWS, rows, strict=True)
            for number, cell in enumerate(row, 1)
        }
        self.size = size
        self.grid = SquareGrid.from_cells(names, diagonals=True).renamed(names)
        board = self.grid.bitboard
        self.at = dict(board.at)
        self.index = {cell: index for index, cell in self.at.items()}
        self.names = {self.index[cell]: name for cell, name in names.items()}
        self.all, self.length, self.stride = board.all, board.all.bit_length(), board.stride

        self.orthogonal = board.steps([Square(1, 0), Square(0, 1)])
        self.around = self.orthogonal + board.steps([Square(1, 1), Square(-1, 1)])
        self.field = board.pack(field)
        self.home_rows = tuple(map(board.pack, rows))
        self.far_rows = self.home_rows[2:] + self.home_rows[:2]
        self.home_edges = tuple(grow(row, self.orthogonal) & self.field for row in self.home_rows)
        self.far_edges = self.home_edges[2:] + self.home_edges[:2]

        #: A table for each direction, and in it the attack that goes that way to each cell.
        self.attacks = tuple(
            tuple(
                Attack(self.at[target - step], self.at[target])
                if self.field >> target & 1 and target - step in self.at
                else None
                for target in range(self.length)
            )
            for axis in self.around
            for step in (axis, -axis)
        )
        self._choices: dict[Action, tuple[Choose | None, ...]] = {}

    def place(self, cell: Square | str) -> int:
        """Return the index of a cell or of its name, or raise `BoardRulesError`."""
        found = self.grid.find(cell) if type(cell) is str else cell
        index = self.index.get(found) if type(found) is Square else None
        return next(indices(self.grid.cell_set([cell]).bits)) if index is None else index

    def choices(self, action: Action, cells: int) -> Selection[Move]:
        """List the moves that choose each of some cells."""
        if action not in self._choices:
            self._choices[action] = tuple(
                Choose(action, self.at[cell]) if cell in self.at else None
                for cell in range(self.length)
            )
        return Selection([self._choices[action]], [cells])


_layout = functools.lru_cache(maxsize=8)(Layout)


@functools.lru_cache(maxsize=8)
def _dice(table: PlanTable, attributes: tuple[str, ...]) -> dict[Condition, Die[Roll]]:
    """Make the die of each condition, for a deck with these attributes."""
    kinds = _shares(STAKES[1:], table.stake_weights)
    faces: dict[Condition, _Faces] = {
        "diagonal": ((True, table.diagonal), (False, 1 - table.diagonal)),
        "shown": ((True, table.shown), (False, 1 - table.shown)),
        "encounter": (("combat", table.combat), ("challenge", 1 - table.combat)),
        "attribute": _shares(attributes, table.attribute_weights or (1,) * len(attributes)),
        "difficulty": _shares(range(1, 11), table.difficulty_weights),
        "stake": [("none", 1 - table.stake), *((kind, table.stake * odds) for kind, odds in kinds)],
        "amount": _shares(range(1, 4), table.amount_weights),
    }
    return {key: Die((Roll(key, value), odds) for value, odds in faces[key]) for key in faces}


def _shares(values: Iterable[int | str], weights: tuple[int, ...]) -> _Faces:
    total = sum(weights)
    return [(value, Fraction(weight, total)) for value, weight in zip(values, weights, strict=True)]


class Board:
    """The tables that follow from a rules value. They are not a part of a state's value."""

    def __init__(self, rules: "Rules") -> None:
        deck, size = rules.deck, rules.size
        stocks = _stocks.setdefault(deck, {})
        self.rules = rules
        self.layout = _layout(size)
        self.stock = stocks.get(size) or stocks.setdefault(size, Stock(deck, size))
        self.dice = _dice(rules.plan_table, deck.attributes)
        self.throws = rules.dice._throws
        self.attributes = {name: place for place, name in enumerate(deck.attributes)}

        #: Rule 4: each cell that is dealt a card, with its player, in the order of the deal.
        count = rules.base_cards or size
        first = (size - count) // 2
        self.deal = tuple(
            (player, cell)
            for player in range(rules.players)
            for cell in list(indices(self.layout.home_rows[player]))[first : first + count]
        )

        cells = {name: cell for cell, name in self.layout.names.items()}
        entries = {cells[entry.cell]: entry._spelled(deck) for entry in rules.plan.entries}
        self.contestable = sum(entry.contestable << cell for cell, entry in entries.items())
        self.remote = sum(entry.remote << cell for cell, entry in entries.items())
        #: Rule 8, and secret: the written occupants, and the conditions that an attack reveals.
        self.occupants = {cell: self.stock.numbers[e.card] for cell, e in entries.items() if e.card}
        self.secrets = {cell: entry._conditions() for cell, entry in entries.items()}
        self.bare = self._bare_land()
        if rules.open_plan:
            self.secrets = {}
        self._cached: dict[object, Callable[..., Any]] = {}

    def cached(self, function: Callable[..., T]) -> Callable[..., T]:
        """Bind a tool's function to this board, and keep its last results as long as the board."""
        if function not in self._cached:
            self._cached[function] = functools.lru_cache(1024)(functools.partial(function, self))
        return self._cached[function]

    def _bare_land(self) -> Land:
        length = self.layout.length
        known = [UNKNOWN] * length
        for cell in indices(self.layout.field):
            secret = self.secrets.get(cell, UNKNOWN)
            if self.rules.open_plan:
                known[cell] = secret._with_certainties(self.dice)
            elif secret.contestable or secret.remote:
                known[cell] = Conditions(contestable=secret.contestable, remote=secret.remote)
        return Land(
            owned=(0,) * self.rules.players,
            empty=self.layout.field,
            dead=0,
            holding=0,
            closed=sum(1 << cell for cell, each in enumerate(known) if each.diagonal is False),
            cards=(NO_CARD,) * length,
            conditions=tuple(known),
            pile=self.stock.full,
            kept=functools.reduce(self.stock.plus, self.occupants.values(), 0),
        )

    @functools.cached_property
    def public(self) -> "Board | None":
        """The board of the same rules without the plan's secrets, or `None` if it has none."""
        plan = self.rules.plan._public(is_open=self.rules.open_plan)
        return None if plan == self.rules.plan else attrs.evolve(self.rules, plan=plan)._board

    def planned(self, land: Land, cell: int) -> int | None:
        """Rule 8: return the written plan's card for a cell, if it is still unused."""
        card = self.occupants.get(cell)
        return card if card is not None and (land.empty & ~land.holding) >> cell & 1 else None

    def released(self, land: Land, cell: int) -> Land:
        """Rule 8: stop keeping a cell's planned card out of the stock, as the cell is now used."""
        card = self.planned(land, cell)
        return land if card is None else land.evolve(kept=self.stock.minus(land.kept, card))


def board_for(rules: "Rules") -> Board:
    """Return the tables of a rules value. Equal rules share them while any is in use."""
    board = _boards.get(hash(rules))
    if board is None or board.rules != rules:
        board = _boards[hash(rules)] = Board(rules)
    return board


def start(board: Board) -> Step:
    """Return the bare board, waiting for the first card of the deal."""
    return board.bare, Dealing(Turn(0, 0, 0, 0, (0,) * board.rules.players), 0)


def after_deal(board: Board, land: Land, phase: Dealing, move: Draw) -> Step:
    """Rule 4: the card goes on the next cell of the deal."""
    player, cell = board.deal[phase.dealt]
    land = land.dealt(board.stock, cell, board.stock.numbers[move.card]).given(cell, player)
    if phase.dealt + 1 < len(board.deal):
        return land, Dealing(phase.turn, phase.dealt + 1)
    return land, Acting(phase.turn, phase.turn.player)
