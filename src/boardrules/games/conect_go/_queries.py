"""What anyone at the table may ask of a position. No answer depends on a secret."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from boardrules import BoardRulesError, FieldError, IllegalMove
from boardrules.authoring import check_player
from boardrules.games.conect_go import _odds, _territory
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._decks import Card
from boardrules.games.conect_go._model import _phases
from boardrules.games.conect_go._model._land import NO_CARD, Land
from boardrules.games.conect_go._model._phases import Attacking, Choosing, Fighting, Over, PhaseName
from boardrules.games.conect_go._moves import Attack
from boardrules.games.conect_go._plan import Conditions
from boardrules.games.conect_go._text._notation import parse_move
from boardrules.games.conect_go._text._refusals import attack_refusal
from boardrules.games.conect_go._text._words import waiting_for
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._long_odds import printable
from boardrules.topology import CellSet, Square, SquareGrid
from boardrules.topology.bits import indices


class Queries:
    """The questions of `State`. A cell may be given as a `Square` or by its name."""

    __slots__ = ()

    _board: Board
    _stored: Land
    _phase: _phases.Phase

    # The board

    @property
    def grid(self) -> SquareGrid:
        """The field, with `a1` at `Square(0, 0)`, and the base rows round it (rule 1)."""
        return self._board.layout.grid

    @property
    def field(self) -> CellSet[Square]:
        """The cells that are not base cells."""
        return self._set(self._board.layout.field)

    def home_row(self, player: int) -> CellSet[Square]:
        """Return a player's home row: south, west, north or east, by seat."""
        return self._set(self._board.layout.home_rows[self._seat(player)])

    def far_row(self, player: int) -> CellSet[Square]:
        """Return the base row opposite a player's home row."""
        return self._set(self._board.layout.far_rows[self._seat(player)])

    # Cells and cards

    def status(self, cell: Square | str) -> Literal["empty", "dead", "owned", "vacant"]:
        """Return a cell's status (rule 5). A base cell is `"owned"` or `"vacant"`."""
        bit = 1 << self._index(cell)
        if self._land.empty & bit:
            return "empty"
        if self._land.dead & bit:
            return "dead"
        return "owned" if sum(self._land.owned) & bit else "vacant"

    def owner(self, cell: Square | str) -> int | None:
        """Return who owns a cell, if anyone does."""
        return self._land.owner(self._index(cell))

    def card(self, cell: Square | str) -> Card | None:
        """Return the card that lies face up on a cell, if one does."""
        card = self._land.cards[self._index(cell)]
        return None if card == NO_CARD else self._board.rules.deck.cards[card]

    def conditions(self, cell: Square | str) -> Conditions:
        """Return what is known of a cell's conditions. For a base cell that is nothing."""
        return self._land.conditions[self._index(cell)]

    def owned(self, player: int) -> CellSet[Square]:
        """Return a player's cells: in the field, and the base cells that hold their cards."""
        return self._set(self._land.owned[self._seat(player)])

    def empty(self) -> CellSet[Square]:
        """Return the empty field cells."""
        return self._set(self._land.empty)

    def dead(self) -> CellSet[Square]:
        """Return the dead field cells."""
        return self._set(self._land.dead)

    def stock(self) -> tuple[Card, ...]:
        """Return the cards out of sight, in the deck's order and with every copy (rule 3).

        Those that a written plan keeps for its cells are among them, since that is secret.
        """
        cards = self._board.stock.cards(self._unseen())
        return tuple(map(self._board.rules.deck.cards.__getitem__, cards))

    # Territory

    def territories(self, player: int) -> tuple[CellSet[Square], ...]:
        """Return the groups of a player's field cells (rule 21)."""
        groups = _territory.territories(self._board, self._land, self._seat(player))
        return tuple(map(self._set, groups))

    def exits(self, player: int) -> CellSet[Square]:
        """Return the empty cells that a player could attack, now or after a relocation (rule 22).

        A player with none is surrounded. Under rule 29 so is one with a territory that is shut in.
        """
        return self._set(_territory.exits(self._board, self._land, self._seat(player)))

    def bridge(self, player: int) -> CellSet[Square]:
        """Return a player's bridges, with all the cells joined to them orthogonally (rule 23).

        The set is empty if there is no bridge, or if the rules have none.
        """
        return self._set(_territory.bridge(self._board, self._land, self._seat(player)))

    def counted(self, player: int) -> CellSet[Square]:
        """Return the cells that would count for a player if the game ended now (rule 24)."""
        return self._set(_territory.counted(self._board, self._land)[self._seat(player)])

    def scores(self) -> tuple[int, ...]:
        """Return each player's score if the game ended now, enclosure included (rule 27)."""
        return _territory.scores(self._board, self._land)

    # The turn

    @property
    def phase(self) -> PhaseName:
        """What the state is waiting for, as a stable word.

        Chance moves in `"deal"`, `"roll"`, `"turn_up"`, `"encounter"` and `"draw"` (of a prize).
        A player moves in `"turn"`, in `"decide"`, and in the six phases that are named after the
        actions of `Choose`. The last is `"over"`.
        """
        return _phases.name(self._phase)

    @property
    def waiting_for(self) -> str:
        """Who is to do what, such as `"Blue to attack or pass"`, or how the game ended."""
        return waiting_for(self._board, self._land, self._phase)

    @property
    def whose_turn(self) -> int | None:
        """Whose turn it is, even while chance or the opponent moves. `None` when it is over."""
        return None if isinstance(self._phase, Over) else self._phase.turn.player

    @property
    def turns_played(self) -> int:
        """The number of finished turns, which `Rules.turn_limit` bounds."""
        return self._phase.turn.played

    @property
    def passed(self) -> tuple[int, ...]:
        """The players who have passed since the last turn that was no pass (rule 25)."""
        return tuple(indices(self._phase.turn.passed))

    @property
    def missing_turn(self) -> tuple[int, ...]:
        """The players who must miss their next turn (rule 20)."""
        return tuple(indices(self._phase.turn.missing))

    @property
    def handicaps(self) -> tuple[int, ...]:
        """By player, what is added to the difficulty of their next challenge (rule 20)."""
        return self._phase.turn.handicaps

    @property
    def attack(self) -> Attack | None:
        """The attack under way, from its choice until its encounter is settled."""
        phase, at = self._phase, self._board.layout.at
        return Attack(at[phase.origin], at[phase.target]) if isinstance(phase, Attacking) else None

    @property
    def encounter(self) -> CombatState | ChallengeState | None:
        """The combat or the challenge as it stands, in the phase `"encounter"`."""
        return self._phase.encounter if isinstance(self._phase, Fighting) else None

    @property
    def drawn_card(self) -> Card | None:
        """The card to be placed, in the phase `"place"`."""
        card = self._phase.card if isinstance(self._phase, Choosing) else None
        return None if card is None else self._board.rules.deck.cards[card]

    @property
    def picked_cell(self) -> Square | None:
        """The first cell of a swap, or a captured cell whose card is being drawn (rule 30)."""
        phase = self._phase
        cell = phase.picked if isinstance(phase, Choosing | _phases.Capturing) else None
        return None if cell is None else self._board.layout.at[cell]

    def attack_odds(self, attack: Attack | str | None = None) -> Fraction:
        """Return the exact chance that an attack wins its cell, as far as the players may know.

        It averages over the conditions still unknown and over `stock()`. The player is taken not
        to withdraw, and an attack that rule 11 stops has not won. The stake is left aside. The
        fraction can have thousands of digits, so show it as a `float`.

        Args:
            attack: An attack or its notation, by any player's card, whoever is to move. By
                default, the attack under way.

        Raises:
            IllegalMove: If rule 10 would refuse the attack to the card's owner.
            BoardRulesError: If no attack is given, and none is under way.
        """
        board, land, phase = self._board, self._land, self._phase
        move = parse_move(board, attack) if isinstance(attack, str) else attack
        if isinstance(phase, Attacking) and (attack is None or move == self.attack):
            if isinstance(phase, Fighting):
                return phase.encounter.odds()
            origin, target, player = phase.origin, phase.target, phase.turn.player
        elif attack is None:
            raise BoardRulesError("no attack is under way: name one, such as 'south3-c1'")
        elif not isinstance(move, Attack):
            raise FieldError("attack", "an Attack or its notation", attack)
        else:
            origin, target = self._index(move.origin), self._index(move.target)
            player = phase.turn.player if (owner := land.owner(origin)) is None else owner
            if violation := attack_refusal(board, land, player, origin, target):
                raise IllegalMove(violation)
        handicap = self.handicaps[player]
        wins = _odds.fight_odds(board, Fraction, land, origin, target, handicap, self._unseen())
        return printable(wins * _odds.passage(board, Fraction, land, origin, target))

    @property
    def _land(self) -> Land:
        """The land, with what has been rolled so far for the cell under attack."""
        land, phase = self._stored, self._phase
        return land.revealed(phase.target, phase.known) if type(phase) is _phases.Rolling else land

    def _unseen(self) -> int:
        """Return the pile, less a prize card that has been drawn and is still to be placed."""
        pile, phase = self._land.pile, self._phase
        if isinstance(phase, Choosing) and phase.card is not None:
            return self._board.stock.minus(pile, phase.card)
        return pile

    def _seat(self, player: int) -> int:
        return check_player(player, self._board.rules.players)

    def _set(self, cells: int) -> CellSet[Square]:
        return CellSet.from_bits(self.grid, cells)

    def _index(self, cell: Square | str) -> int:
        index = self._board.layout.index.get(cell) if type(cell) is Square else None
        return next(indices(self.grid.cell_set([cell]).bits)) if index is None else index
