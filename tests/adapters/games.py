"""The variants that both adapters are tried on, and small games with one oddity each."""

import attrs
import hex_game
import night_market

import boardrules
from boardrules import CHANCE, Outcome
from boardrules.games import conect_go, six, tortuga
from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry
from boardrules.house import (
    HouseRule,
    Match,
    Misere,
    MoveLimit,
    PieRule,
    Repetition,
    amend,
    starting_from,
)
from boardrules.protocols import Choices, Encoding, Placements
from boardrules.topology import CellSet, Graph, HexGrid, Point
from tests.toys import Paid

ODD = "a,b=(1)"
ODD_DECK = Deck(
    (ODD, "body", "agility"), [Card(ODD, (9, 2, 3)), Card("12", (4, 5, 2)), Card("Ñu x", (6, 3, 1))]
)


def planned(*entries, **options):
    return conect_go.Rules(size=3, base_cards=1, deck=ODD_DECK, plan=Plan(entries), **options)


SECRET = planned(
    PlanEntry("b2", card=ODD, encounter="combat", stake="swap", contestable=True),
    PlanEntry("c3", card="12", diagonal=False, remote=True),
    turn_limit=12,
)
OTHER_SECRET = planned(
    PlanEntry("b2", card="12", shown=True, contestable=True),
    PlanEntry("c3", stake="turn", remote=True),
    PlanEntry("a3", card="12"),
    turn_limit=12,
)


@attrs.frozen
class Spread:
    """Players take the points of a graph, none beside a rival's. Who cannot, loses."""

    board: Graph
    players = 2

    def start(self):
        return Taken(self, self.board.cell_set(), self.board.cell_set(), 0)

    def encoding(self):
        def planes(view, player):
            own = view.own if player == view.turn else view.rival
            return {"own": own, "links": {p: len(self.board.neighbours(p)) / 4 for p in own}}

        return Placements(self.board, planes)


@attrs.frozen
class Taken(boardrules.State[Point]):
    rules: Spread
    own: CellSet[Point]
    rival: CellSet[Point]
    turn: int

    @property
    def to_move(self):
        return self.turn if self.legal_moves() else None

    @property
    def outcome(self):
        return None if self.legal_moves() else Outcome(1 - self.turn, (0, 0), "stuck")

    def legal_moves(self):
        return tuple(~(self.own | self.rival.grow()))

    def after(self, move):
        return Taken(self.rules, self.rival, self.own.with_cell(move), 1 - self.turn)


VARIANTS = {
    "graph": Spread(HexGrid.hexagon(2).corner_graph()),
    "six": six.Rules(),
    "six 2x7": six.Rules(width=2, height=7, line_length=4),
    "six match": six.Match(six.Rules.tic_tac_toe(), games=3),
    "tortuga": tortuga.Rules(),
    "tortuga side 6": tortuga.Rules(side=6, chain="longest", move_limit=60),
    "tortuga passes": tortuga.Rules(side=3, blocked="passes", chain="free", capture="any_hop"),
    "conect-go": conect_go.Rules(),
    "conect-go for three": conect_go.Rules(players=3, size=4, deck=ODD_DECK, turn_limit=None),
    "conect-go for four, with dice": planned(players=4, quick_encounters=False, turn_limit=8),
    "conect-go with a plan": SECRET,
    "hex": hex_game.Rules(5),
}


@attrs.frozen
class Guessing:
    """Chance hides a coin from player 0, who calls it, and then player 1 says "done"."""

    players: int = 2
    ends: str = "in play"

    def start(self):
        return GuessingState(self, None, ())

    def encoding(self):
        return Calls(["call 0", "call 1", "done"], chance_moves=[0, 1], max_length=2)


@attrs.frozen
class GuessingState(boardrules.State):
    rules: Guessing
    coin: int | None
    calls: tuple

    @property
    def to_move(self):
        return None if self.outcome else CHANCE if self.coin is None else len(self.calls)

    @property
    def outcome(self):
        scores = (0,) * self.rules.players
        if self.rules.ends == "at once":
            return Outcome(None, scores, "tie", tied=(0, 1))
        if self.rules.ends == "by chance" and self.coin is not None:
            return Outcome(self.coin, scores, "coin")
        if len(self.calls) == min(2, self.rules.players):
            missed = 1 if self.rules.players > 1 else None
            return Outcome(0 if self.calls[0] == self.coin else missed, scores, "called")
        return None

    def legal_moves(self):
        return () if self.outcome else (2,) if self.to_move == 1 else (0, 1)

    def after(self, move):
        if self.coin is None:
            return attrs.evolve(self, coin=move)
        return attrs.evolve(self, calls=(*self.calls, move))

    def view(self, player):
        return self if player or self.outcome else attrs.evolve(self, coin=None)


class Calls(Encoding):
    def actions_for(self, state, move):
        return (move,)

    def planes(self, view, player, begun):
        return {"heads": view.coin == 1, "calls": len(view.calls) / 2}


@attrs.frozen
class Skip(HouseRule):
    """In Six, a player may give the turn away."""

    def extra_moves(self, state):
        return {"skip": state.edit(to_move=1 - state.to_move)}

    def all_extra_moves(self, rules):
        return ["skip"]


@attrs.frozen
class Market(night_market.Rules):
    def encoding(self):
        cards = night_market.DECK.distinct
        return Choices(cards, chance_moves=cards, max_length=self.players * self.rounds)


SMALL = six.Rules.tic_tac_toe()
AMENDED = {
    "pie and misere": amend(SMALL, PieRule(), Misere()),
    "a user's extra move": amend(SMALL, Skip(), Repetition(2)),
    "tortuga, no repeats": amend(tortuga.Rules(side=3), PieRule(), Repetition(2, forbid=True)),
    "secrets": amend(SECRET, PieRule(), MoveLimit(5), Repetition()),
    "sealed bids": amend(Paid(suits=2), Misere()),
    "a position": starting_from(SMALL.set_up(marks=["a1", "b2"])),
    "a match": Match(tortuga.Rules(side=3, move_limit=8), games=2),
    "a match of amended six": six.Match(amend(SMALL, PieRule()), games=2),
    "an amended match with secrets": amend(Match(Paid(suits=2), games=2), MoveLimit(9)),
    "a bag and a peek": Market(),
    "a position with no text": starting_from(hex_game.Rules(3).start().play("b2")),
}
