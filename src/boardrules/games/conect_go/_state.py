"""A position of Conect-Go."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, final

import attrs

from boardrules import Chance, IllegalMove, NotationError, Outcome, Violation
from boardrules.authoring import CheckedState, check_player, check_rng, unchecked_constructor
from boardrules.games.conect_go import _moves, _notation, _positions, _refusals, _territory, _tools
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._decks.cards import Card
from boardrules.games.conect_go._endings import finish
from boardrules.games.conect_go._land import NO_CARD, Land
from boardrules.games.conect_go._moves import Attack, Choose, Move, Relocate
from boardrules.games.conect_go._phases import Acting, Attacking, Choosing, Fighting, Over
from boardrules.games.conect_go._plans.conditions import Conditions
from boardrules.games.conect_go._turn import AFTER
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.topology import CellSet, Square, SquareGrid
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.conect_go._rules import Rules
    from boardrules.protocols import GameStatus, Picture


@final
@attrs.frozen(eq=False, repr=False, weakref_slot=False, getstate_setstate=False)
class State(CheckedState[Move]):
    """A position of Conect-Go. Get one from `Rules.start` or `Rules.set_up`.

    It has every member of `boardrules.State`. Every draw and every die is a move of `CHANCE`,
    from the deal on. A written plan's secrets show only in `rules` and in chance's moves, and
    `view` takes them out of those. A cell may be given as a `Square` or by its name.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import conect_go
        >>> start = conect_go.Rules(size=3, base_cards=1).start()
        >>> state = replay(start, "draw:Thor draw:Loki south2-b1 diagonal:no shown:yes")
        >>> state.waiting_for
        'chance to roll whether b1 is a combat or a challenge'
        >>> state = replay(state, "encounter:combat stake:none draw:Odin")
        >>> state.waiting_for
        'Blue to fight Odin at b1 or withdraw'
        >>> replay(state, "fight won").scores()
        (1, 0)
    """

    _board: Board
    _stored: Land
    _phase: phases.Phase

    @property
    def rules(self) -> Rules:
        """The rules in force, with the whole of any written plan."""
        return self._board.rules

    @property
    def to_move(self) -> int | Chance | None:
        """A player from 0, `CHANCE`, or `None` when the game is over."""
        return self._phase.mover

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None`. The scores are field cells, after enclosure.

        The reason is `"no_targets"`, `"surrounded"`, `"passes"`, `"turn_limit"` (which is
        `truncated`), `"resignation"` or `"agreement"`.
        """
        phase = self._phase
        return phase.outcome if type(phase) is Over else None

    def legal_moves(self) -> Sequence[Move]:
        """Return the moves of this phase. In a turn: attacks, relocations, and last a pass."""
        return _moves.legal_moves(self._board, self._stored, self._phase)

    def after(self, move: Move) -> State:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        board, phase = self._board, self._phase
        land, phase = AFTER[type(phase)](board, self._stored, phase, move)
        return _new_state(board, land, phase)

    def chance_outcomes(self) -> tuple[tuple[Move, Fraction], ...]:
        """Return chance's moves with their exact odds.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _moves.chance_outcomes(self._board, self._stored, self._phase)

    def sample_chance(self, rng: Random) -> Move:
        """Draw one of chance's moves with exactly its odds. It does not play the move.

        Raises:
            BoardRulesError: If chance is not to move.
        """
        return _moves.sample_chance(self._board, self._stored, self._phase, check_rng(rng))

    def view(self, player: int) -> State:
        """Return this position without what a written plan still keeps secret (rule 8).

        The view's plan has only the flags `contestable` and `remote`, or with `open_plan`
        everything except the cards. The cards that were kept for it are back in the stock. All
        players have the same view.
        """
        self._seat(player)
        return self.onlooker_view()

    def onlooker_view(self) -> State:
        """Return what an onlooker may know, which is the same as each player's view."""
        public = self._board.public
        return self if public is None else State(public, self._land.evolve(kept=0), self._phase)

    def resign(self, player: int) -> State:
        """End the game, in any phase, so that the best of the other players wins (rule 27).

        Raises:
            IllegalMove: If the game is already over.
        """
        return self._called("resignation", self._seat(player))

    def agree_to_end(self) -> State:
        """End the game, in any phase, and count it as it stands (rule 27).

        Raises:
            IllegalMove: If the game is already over.
        """
        return self._called("agreement", None)

    def _called(self, reason: str, resigned: int | None) -> State:
        board, land, phase = self._board, self._land, self._phase
        if isinstance(phase, Over):
            raise IllegalMove(_refusals.game_over(self, phase.outcome))
        return State(board, land, finish(board, land, phase.turn, reason, resigned))

    # The board

    @property
    def grid(self) -> SquareGrid:
        """The field, with `a1` at `Square(0, 0)`, and the base rows around it (rule 1)."""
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
        bit = 1 << self._board.layout.place(cell)
        if self._land.empty & bit:
            return "empty"
        if self._land.dead & bit:
            return "dead"
        return "owned" if sum(self._land.owned) & bit else "vacant"

    def owner(self, cell: Square | str) -> int | None:
        """Return who owns a cell, if anyone does."""
        return self._land.owner(self._board.layout.place(cell))

    def card(self, cell: Square | str) -> Card | None:
        """Return the card that lies face up on a cell, if one does."""
        card = self._land.cards[self._board.layout.place(cell)]
        return None if card == NO_CARD else self._board.rules.deck.cards[card]

    def conditions(self, cell: Square | str) -> Conditions:
        """Return what is known of a cell's conditions. For a base cell that is nothing."""
        return self._land.conditions[self._board.layout.place(cell)]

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

        A player with none is surrounded. So is one with a shut-in territory, under rule 29.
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
    def phase(self) -> phases.PhaseName:
        """What the state is waiting for, as a stable word.

        Chance moves in `"deal"`, `"roll"`, `"turn_up"`, `"encounter"` and `"draw"` (of a prize).
        A player moves in `"turn"`, in `"decide"`, and in the six phases that are named after the
        actions of `Choose`. The last is `"over"`.
        """
        return phases.name(self._phase)

    @property
    def waiting_for(self) -> str:
        """Who is to do what, such as `"Blue to attack or pass"`, or how the game ended."""
        return _tools.words.waiting_for(self)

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
        """The players who have passed since the last turn that was not a pass (rule 25)."""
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
        cell = phase.picked if isinstance(phase, Choosing | phases.Capturing) else None
        return None if cell is None else self._board.layout.at[cell]

    def attack_odds(self, attack: Attack | str | None = None) -> Fraction:
        """Return the exact chance that an attack wins its cell, as far as the players may know.

        It averages over the conditions still unknown and over `stock()`. It assumes that the
        player does not withdraw. An attack that rule 11 stops has not won. It ignores the stake.
        The fraction can have thousands of digits, so show it as a `float`. One that is too long for
        Python to print shows itself rounded.

        Args:
            attack: An attack or its notation, by any player's card, whoever is to move. By
                default, the attack under way.

        Raises:
            IllegalMove: If rule 10 would refuse the attack to the card's owner.
            BoardRulesError: If no attack is given, and none is under way.
        """
        return _tools.odds.attack_odds(self, attack)

    # Positions and notation

    def edit(
        self,
        *,
        owned: Sequence[Iterable[Square | str]] | None = None,
        cards: Mapping[Square, Card | str] | Mapping[str, Card | str] | None = None,
        dead: Iterable[Square | str] | None = None,
        conditions: Mapping[Square, Conditions] | Mapping[str, Conditions] | None = None,
        to_move: int | None = None,
        turns_played: int | None = None,
        passed: Iterable[int] | None = None,
        missing_turn: Iterable[int] | None = None,
        handicaps: Sequence[int] | None = None,
    ) -> State:
        """Replace some parts of the position, as `Rules.set_up` takes them, and keep the rest.

        The tests of rule 25 run again, so a finished game may go on, with the player who would
        have been next. That player is not a part of a finished state's text or equality, so give
        `to_move` for one that was read from text. A game that ended by resignation or agreement
        stays so, and is counted again.

        Raises:
            PositionError: If the phase is not `"turn"` or `"over"`, or the position breaks a rule.

        Examples:
            >>> from boardrules.games.conect_go import Rules
            >>> state = Rules(size=3).parse_position("blue=a1 red=c3 cards=a1:Thor,c3:Loki")
            >>> state.edit(dead="b2", to_move=1).format_position()
            'blue=a1 red=c3 dead=b2 cards=a1:Thor,c3:Loki turn=red'
        """
        return State(self._board, *_positions.edit(self, locals()))

    def format_position(self) -> str:
        """Write the position on one line, for `Rules.parse_position`. It holds no secret."""
        return _positions.format_position(self._board, self._land, self._phase)

    def position_key(self) -> Hashable | None:
        """Return what a rule about repetition compares: everything except the count of turns.

        It is `None` within a turn and after a pass, and is the same in a view.
        """
        phase = self._phase
        if not isinstance(phase, Acting) or phase.turn.passed:
            return None
        return self._land.evolve(kept=0), phase.turn._replace(played=0)

    def refusal(self, move: object) -> Violation | None:
        """Say why a move is illegal, or return `None`. Callers use `why_illegal`."""
        return _refusals.refusal(self, move)

    def format_move(self, move: Move) -> str:
        """Write a move, such as `south3-c1`. Each move class shows its own notation."""
        return _notation.format_move(self._board, move)

    def parse_move(self, text: str) -> Move:
        """Read a move, in any letter case and with any outer spaces. It need not be legal.

        Raises:
            NotationError: If the text is not a move, or names an unknown cell or card.
        """
        move = _notation.parse_move(self._board, text)
        if move is None:
            raise NotationError(_refusals.not_notation(self.onlooker_view(), text))
        return move

    # For the tools

    def move_cells(self, move: Move, /) -> tuple[Square, ...]:
        """Return the cells that a move names, from its start to its end."""
        if isinstance(move, Attack | Relocate):
            return move.origin, move.target
        return (move.cell,) if isinstance(move, Choose) else ()

    def game_status(self) -> GameStatus:
        """Give the task of the player to move, the `scores()`, and why the game is over."""
        return _tools.words.game_status(self)

    def move_label(self, move: Move, /) -> str:
        """Label a legal move for a button. An attack or a fight comes with its `attack_odds`.

        Only what is certain reads 0% or 100%.
        """
        return _tools.words.move_label(self, move)

    def move_badge(self, move: Move, /) -> str | None:
        """Give the `attack_odds` of a legal attack or fight, such as `"73%"`, and else `None`."""
        return _tools.words.move_badge(self, move)

    def narrate(self, steps: Sequence[tuple[Move, State]], viewer: int | None, /) -> Sequence[str]:
        """Describe some moves from here, each with the state after it, alike for all viewers."""
        return tuple(_tools.words.narrate(self, steps))

    def continue_move(self, begun: Sequence[Square], /) -> tuple[Sequence[Move], Sequence[Square]]:
        """Return the legal moves on exactly these cells, and the cells that may come next."""
        return _tools.picture.continue_move(self, begun)

    def clicked_move(self, cells: Sequence[Square], /) -> Move | None:
        """Return the move, legal or not, that a player means by clicking these cells."""
        return _tools.picture.clicked_move(self, cells)

    def picture(self) -> Picture:
        """Describe the position, for `boardrules.render.svg`.

        A cell's label has its card's name and a few signs, which the footnote explains. Its `card`
        has the values, and its tooltip the conditions. A cell that is cut off (rule 24) says
        `enclosed`, and at the end has the colour of the player for whom it counts.
        """
        return _tools.picture.picture(self)

    def evaluate(self) -> tuple[float, ...]:
        """Guess each player's share of the win, for `boardrules.bots`. It uses no secret.

        It weighs the score, enclosure, the exits, the best cards that can still attack, and the
        odds of the turn under way. A leader gains by filling empty cells, more so in a long game.
        Bots can still reach the turn limit, when each side would lose by filling its last exit.
        """
        return _tools.evaluation.evaluate(self._board, self._land, self._phase)

    def ordered_moves(self) -> Sequence[Move]:
        """Return the legal moves for `boardrules.bots`, with the most promising first.

        A fight that wins the game leads, and then comes the best attack on each cell.
        """
        return _tools.evaluation.ordered_moves(self._board, self._land, self._phase)

    @property
    def _land(self) -> Land:
        """The land, with what has been rolled so far for the cell under attack."""
        land, phase = self._stored, self._phase
        return land.revealed(phase.target, phase.known) if type(phase) is phases.Rolling else land

    def _unseen(self) -> int:
        """Return the pile, without a prize card that has been drawn and is still to be placed."""
        pile, phase = self._land.pile, self._phase
        if isinstance(phase, Choosing) and phase.card is not None:
            return self._board.stock.minus(pile, phase.card)
        return pile

    def _seat(self, player: int) -> int:
        return check_player(player, self._board.rules.players)

    def _set(self, cells: int) -> CellSet[Square]:
        return CellSet.from_bits(self.grid, cells)

    def _value(self) -> tuple[object, ...]:
        phase = self._phase
        if isinstance(phase, Over):  # Who would have been next makes no difference to the game.
            phase = phase._replace(turn=phase.turn._replace(player=0))
        return type(phase).__name__, phase, self._land, self._board.rules

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __str__(self) -> str:
        return _tools.picture.diagram(self)

    def __repr__(self) -> str:
        return f"<conect_go.State, scores {self.scores()}: {self.waiting_for}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.rules, self._land, self._phase)


_new_state = unchecked_constructor(State)


def _unpickled(rules: Rules, land: Land, phase: phases.Phase) -> State:
    return State(rules._board, land, phase)
