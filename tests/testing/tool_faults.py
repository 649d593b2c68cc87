"""Games that offer every optional protocol, and copies that each break a law for tools."""

import itertools
import random
from fractions import Fraction

import attrs
import kuhn_poker

from boardrules import CHANCE, IllegalMove, Outcome, Violation
from boardrules.authoring import Hidden
from boardrules.protocols import Area, Card, Die, Encoding, GameStatus, Label, Picture, Piece, Token
from boardrules.topology import Point, Square, SquareGrid
from tests.testing.faults import FLAW, Race, Sound

TOOL_FAULTS = {}


def breaks(law):
    def register(kind):
        TOOL_FAULTS[kind.__name__] = kind, law
        return kind

    return register


def planted(fault):
    """Return the rules of the game with this fault."""
    kind, _ = TOOL_FAULTS[fault]
    return Poker(fault) if issubclass(kind, Hand) else Track(FLAW + 3, fault=fault)


@attrs.frozen
class Track(Race):
    """The race, with a piece on a row of cells."""

    def start(self):
        return (TOOL_FAULTS[self.fault][0] if self.fault else Runner)(self, 0, 0)

    @classmethod
    def draw_variant(cls, pick):
        return cls(pick("goal", range(4, 30)))

    def encoding(self):
        return self.start().encoding()

    def rule_text(self, rule):
        return self.start().rule_text(rule)

    def house_rule_names(self):
        return self.start().house_rule_names()

    def acting_rules(self, state, move):
        return state.acting_rules(move)

    def outdated_by(self, member):
        return self.start().outdated_by(member)

    def parse_position(self, text):
        return type(self.start())(self, *map(int, text.split()))


class Pushes(Encoding):
    """A move of n is n pushes and a stop."""

    def actions_for(self, state, move):
        return state.actions(move)

    def planes(self, view, player, begun):
        return view.planes()


@attrs.frozen
class Runner(Sound):
    @property
    def grid(self):
        return SquareGrid(self.rules.goal + 1, 1)

    def encoding(self, **changes):
        options = {"chance_moves": (1, 2), "max_length": 2 * self.rules.goal} | changes
        return Pushes(["push", "stop"], grid=self.grid, **options)

    def actions(self, move):
        return (0,) * move + (1,)

    def planes(self):
        return {"piece": {Square(self.total, 0)}, "turn": self.turn}

    def evaluate(self):
        return 0.25, 0.75

    def ordered_moves(self):
        return self.legal_moves()[::-1]

    def playout(self, rng, limit):
        state = self
        for _ in range(limit):
            if not (moves := state.legal_moves()):
                break
            state = state.after(self.pick(moves, rng))
        return state.outcome or state

    def pick(self, moves, rng):
        return rng.choice(moves)

    def picture(self):
        return Picture(self.grid, [Piece(Square(self.total, 0), self.turn)])

    def move_cells(self, move):
        return Square(0, 0), Square(move, 0)

    def continue_move(self, begun):
        ahead = {(): [Square(0, 0)], (Square(0, 0),): [Square(n, 0) for n in self.legal_moves()]}
        return [cell.x for cell in begun[1:]], ahead.get(tuple(begun), [])

    def clicked_move(self, cells):
        return cells[1].x if len(cells) > 1 else None

    def move_label(self, move):
        return f"Add {move}"

    def move_badge(self, move):
        return "top" if move == self.rules.most else None

    def game_status(self):
        if self.outcome:
            return GameStatus(scores=self.outcome.scores, ending="the goal is reached")
        return GameStatus(prompt="" if self.to_move is CHANCE else "Add", scores=(0, self.total))

    @property
    def wins(self):
        return tuple(map(int, self.outcome.shares)) if self.outcome else (0, 0)

    def finished_game(self, move):
        return last if (last := self.after(move)).outcome else None

    def why_illegal(self, move):
        violation = super().why_illegal(move)
        return violation and attrs.evolve(violation, rule=self.cited())

    def house_rule_names(self):
        return "Die", "Goal"

    def acting_rules(self, move):
        return frozenset(["Die"] if self.to_move is CHANCE else [])

    def outdated_by(self, member):
        return ("Goal",)

    def cited(self):
        return "track.1"

    def rule_text(self, rule):
        return {"track.1": "Add no more than is allowed."}.get(rule)

    def narrate(self, steps, viewer):
        return [f"The total is {steps[-1][1].total}."]

    def format_position(self):
        return f"{self.total} {self.turn}"

    def position_key(self):
        return self.total, self.turn

    def resign(self, player):
        if self.outcome:
            raise IllegalMove(Violation("game_over", None, "the game is over"))
        return attrs.evolve(self, total=self.rules.goal, turn=player)

    def agree_to_end(self):
        return Runner.resign(self, 0)


def wrong(name, law, member, result):
    """Plant a method that gives this result, or that function's, in the one flawed position."""

    def method(self, *arguments):
        if not self.flawed:
            return getattr(Runner, member)(self, *arguments)
        return result(self, *arguments) if callable(result) else result

    globals()[name] = breaks(law)(type(name, (Runner,), {member: method, "__module__": __name__}))


CLOCK = itertools.count(1)
OWN = random.Random(0)
ORIGIN = Square(0, 0)

wrong("EvaluatesInPoints", "evaluate", "evaluate", (3, -2))
wrong("EvaluationSumsWrongly", "evaluate", "evaluate", (0.5, 0.6))
wrong("EvaluatesOnePlayer", "evaluate", "evaluate", 0.5)
wrong("EvaluatesToNan", "evaluate", "evaluate", (float("nan"), 0.5))
wrong("EvaluationDrifts", "evaluate", "evaluate", lambda _: (x := 1 / next(CLOCK), 1 - x))
wrong("EvaluationCrashes", "evaluate", "evaluate", lambda _: 1 // 0)
wrong("OrderDropsAMove", "ordered_moves", "ordered_moves", (3, 2))
wrong("OrderRepeatsAMove", "ordered_moves", "ordered_moves", (3, 2, 2))
wrong("PlayoutGivesAWinner", "playout", "playout", 1)
wrong("PlayoutIgnoresTheLimit", "playout", "playout", lambda s, rng, _: Runner.playout(s, rng, 99))
wrong("PlayoutIgnoresTheSeed", "playout", "pick", lambda _, moves, rng: OWN.choice(moves))
wrong("PlayoutIsGreedy", "playout", "pick", lambda _, m, rng: max(rng.choices(m, k=2)))
wrong("PictureIsText", "picture", "picture", "#")
wrong("PictureLeavesTheGrid", "picture", "picture", lambda s: Picture(s.grid, [Piece(OFF, 0)]))
wrong("PictureHasAThird", "picture", "picture", lambda s: Picture(s.grid, [Piece(ORIGIN, 2)]))
wrong("ClickMeansAnother", "clicked_move", "clicked_move", 1)
wrong("LabelIsBlank", "move_label", "move_label", " ")
wrong("BadgeIsANumber", "move_badge", "move_badge", 73)
wrong("StatusIsText", "game_status", "game_status", "Add")
wrong("PromptIsNone", "game_status", "game_status", GameStatus(prompt=None))
wrong("EndingComesEarly", "game_status", "game_status", GameStatus(ending="it is over"))
wrong("ScoresOnePlayer", "game_status", "game_status", GameStatus(scores=(1,)))
wrong("ScoresAHalf", "game_status", "game_status", GameStatus(scores=(0, 0.5)))
wrong("FinishedGameGoesOn", "finished_game", "finished_game", Runner.after)
wrong("FinishedGameIsAnOutcome", "finished_game", "finished_game", Outcome(0, (0, 0), "goal"))
wrong("FinishedGameIsMissed", "finished_game", "finished_game", None)
wrong("FinishedGameHasOtherSeats", "finished_game", "finished_game", lambda s, _: s.resign(1))
wrong("AnUnknownRuleActs", "house_rules", "acting_rules", frozenset(["Pie"]))
wrong("CitesAnUnknownRule", "rule_text", "cited", "track.2")
wrong("NarratesOneString", "narrate", "narrate", "A move.")
wrong("ActionsClash", "actions", "actions", (0, 1))
wrong("ActionIsOutOfRange", "actions", "actions", lambda _, move: (move,))
wrong("PlaneIsTooLarge", "planes", "planes", {"piece": set(), "turn": FLAW})
wrong("PlaneIsMissing", "planes", "planes", {"turn": 1})
wrong("PlaneLeavesTheGrid", "planes", "planes", {"piece": {Square(0, 1)}, "turn": 1})
wrong("TextLosesTheTurn", "position_text", "format_position", f"{FLAW} 0")
wrong("TextHasTwoLines", "position_text", "format_position", f"{FLAW}\n1")
wrong("KeyIsAList", "position_key", "position_key", [FLAW])
wrong("KeyIsAnIdentity", "position_key", "position_key", id)
wrong("ResignerWins", "resign", "resign", lambda s, player: Runner.resign(s, 1 - player))
wrong("AgreementEndsNothing", "agree_to_end", "agree_to_end", lambda s: s)
wrong(
    "ContinuesTooFar",
    "continue_move",
    "continue_move",
    lambda s, begun: (Runner.continue_move(s, begun)[0], [ORIGIN]),
)

for name, parts in {
    "AreaOfAThird": {"areas": [Area("Hand", player=2)]},
    "DieOfAThird": {"areas": [Area("Tray", [Token("3", player=1), Die(3, player=2)])]},
    "CardOfAThird": {"items": [Label(ORIGIN, "K", card=Card("K", player=2))]},
}.items():
    wrong(name, "picture", "picture", lambda s, parts=parts: Picture(s.grid, **parts))

OFF = Square(0, 1)


@breaks("game_status")
class PromptsChance(Runner):
    def game_status(self):
        return super().game_status() if self.outcome else GameStatus(prompt="Add")


@breaks("game_status")
class KeepsTheRunningScore(Runner):
    def game_status(self):
        return GameStatus(scores=(0, self.total))


@breaks("game_status")
class AgreementKeepsTheRunningScore(Runner):
    def game_status(self):
        return super().game_status() if self.turn != -1 else GameStatus(scores=(0, self.total))

    @property
    def outcome(self):
        return Outcome(None, (0, 0), "agreed") if self.turn == -1 else super().outcome

    def agree_to_end(self):
        return attrs.evolve(super().agree_to_end(), turn=-1)


@breaks("house_rules")
class NamesARuleTwice(Runner):
    def house_rule_names(self):
        return "Die", "Goal", "Goal"


@breaks("house_rules")
class OutdatedByText(Runner):
    def outdated_by(self, member):
        return "Goal"


@breaks("rule_text")
class QuotesAnyRule(Runner):
    def rule_text(self, rule):
        return f"Rule {rule}."


@breaks("move_cells")
class CellsLeaveTheGrid(Runner):
    continue_move = clicked_move = None

    def move_cells(self, move):
        return (OFF,) if self.flawed else super().move_cells(move)


@breaks("actions")
class ForgetsAChanceMove(Runner):
    def encoding(self):
        return super().encoding(chance_moves=(1,))


@breaks("actions")
class OutlastsMaxLength(Runner):
    def encoding(self):
        return super().encoding(max_length=self.rules.goal)


@breaks("actions")
class OffersAnIllegalAction(Runner):
    def encoding(self):
        encoding = super().encoding()
        offered = encoding.legal_actions
        encoding.legal_actions = lambda s, begun: {*offered(s, begun), *[1][: s.flawed]}
        return encoding


@breaks("payoffs")
class AllLoseUndeclared(Runner):
    resign = agree_to_end = None

    @property
    def outcome(self):
        return super().outcome and Outcome(None, (0, 0), "goal", winners=())


@breaks("hash_seed")
class ListsASetOfStrings(Runner):
    def legal_moves(self):
        moves = super().legal_moves()
        return tuple(map(int, set(map(str, moves)))) if self.flawed else moves


@attrs.frozen
class DrawsOnItsOwn(Track):
    @classmethod
    def draw_variant(cls, pick):
        return cls(goal=3 + next(CLOCK))


@attrs.frozen
class Poker(kuhn_poker.Rules):
    fault: str | None = None

    def start(self):
        return (TOOL_FAULTS[self.fault][0] if self.fault else Hand)(self, Hidden([1, 1]), ())

    def encoding(self):
        encoding = super().encoding()
        encoding.planes = lambda view, player, begun: view.planes(player)
        return encoding


@attrs.frozen
class Hand(kuhn_poker.State):
    #: What a careless view keeps, where `==` does not look.
    peek: tuple = attrs.field(default=(), eq=False, repr=False)

    def view(self, player):
        return super().view(player).evolve(peek=self.cards.values)

    def narrate(self, steps, viewer):
        cards = steps[-1][1].cards
        return [] if self.bets or viewer is None else [f"You hold {cards[viewer][0]}."]

    def picture(self):
        """It has no board, and a player clicks a token."""
        cards = [Card(hand[0] if hand else None) for hand in self.cards.known]
        tokens = [Token(bet, name=bet) for bet in kuhn_poker.BETS if not self.outcome]
        return Picture(areas=[Area("Cards", self.shown(cards)), Area("Bets", tokens)])

    def shown(self, cards):
        return cards

    def move_cells(self, move):
        return (Point(move),)


@breaks("payoffs")
class PaysTooMuch(Hand):
    @property
    def outcome(self):
        outcome = super().outcome
        return outcome and attrs.evolve(outcome, payoffs=[2 * chips for chips in outcome.payoffs])


@breaks("payoffs")
class TakesARake(Hand):
    @property
    def outcome(self):
        outcome = super().outcome
        return outcome and attrs.evolve(
            outcome, payoffs=[Fraction(min(n, 1)) for n in outcome.payoffs]
        )


@breaks("onlooker_view")
class OnlookerPeeks(Hand):
    def onlooker_view(self):
        return self.view(0)


@breaks("view_outcome")
class ViewForgetsTheFold(Hand):
    def view(self, player):
        seen = super().view(player)
        return seen.evolve(bets=self.bets[:-1]) if self.outcome and not self.showdown else seen


@breaks("view_moves")
class MovesTellTheRivalsCard(Hand):
    def legal_moves(self):
        return ("pass",) if self.to_move == 0 and "K" in self.cards[1] else super().legal_moves()


@breaks("view_reach")
class ViewDealsTheLowestCard(Hand):
    def view(self, player):
        seen = super().view(player)
        if self.outcome or self.cards.due is not None:
            return seen
        return seen.after(seen.legal_moves()[0])


@breaks("view_reach")
class ViewForgetsABet(Hand):
    def view(self, player):
        seen = super().view(player)
        return seen.evolve(bets=("bet",)) if player == 0 and self.bets == ("pass",) else seen


@breaks("equal_views")
class ReprLeaks(Hand):
    def __repr__(self):
        return f"<{self.peek}>"


@breaks("equal_views")
class DiagramLeaks(Hand):
    def __str__(self):
        return " ".join(self.peek)


@breaks("equal_views")
class PictureLeaks(Hand):
    def picture(self):
        return attrs.evolve(super().picture(), caption=" ".join(self.peek))


@breaks("equal_views")
class HiddenCardShowsItsFace(Hand):
    def shown(self, cards):
        return [Card(rank) for rank in self.peek] or cards


@breaks("equal_views")
class HiddenCardIsNamedByItsFace(Hand):
    def shown(self, cards):
        return [Card(None, name=rank) for rank in self.peek]


@breaks("equal_views")
class ScoresLeak(Hand):
    def game_status(self):
        return GameStatus(scores=None if self.outcome else (int("K" in self.peek), 0))


@breaks("equal_views")
class BadgeLeaks(Hand):
    def move_badge(self, move):
        return "!" if "K" in self.peek else None


@breaks("game_status")
class StatusNeedsASecret(Hand):
    def game_status(self):
        ranks = (kuhn_poker.CARDS.index(hand[0]) for hand in self.cards.known)
        return GameStatus(scores=tuple(ranks) if self.bets and not self.outcome else None)


@breaks("move_cells")
class ClicksAThingThatIsNotThere(Hand):
    def move_cells(self, move):
        return (Point(move.upper()),)


@breaks("move_cells")
class ClicksAThingThatTheViewHides(Hand):
    def shown(self, cards):
        return [attrs.evolve(card, name=card.text or "") for card in cards]

    def move_cells(self, move):
        return tuple(map(Point, self.cards.values))


@breaks("clicked_move")
class ClickOnAThingMeansAnother(Hand):
    def clicked_move(self, cells):
        return "bet"


@breaks("equal_views")
class PlanesLeak(Hand):
    def planes(self, player):
        return {"king in play": "K" in self.peek}


@breaks("equal_views")
class EvaluationLeaks(Hand):
    def evaluate(self):
        return (1, -1) if "K" in self.peek else (0, 0)


@breaks("equal_views")
class DetailsLeak(Hand):
    def why_illegal(self, move):
        violation = super().why_illegal(move)
        return violation and attrs.evolve(violation, details={"cards": self.peek})


@breaks("equal_views")
class TrueRefusalLeaks(Hand):
    def why_illegal(self, move):
        if self.to_move not in (CHANCE, None) and move in self.cards:
            return Violation("dealt", None, f"{move} has been dealt")
        return super().why_illegal(move)


@breaks("narrate")
class NarrationLeaks(Hand):
    def narrate(self, steps, viewer):
        return [f"The cards are {steps[-1][1].cards.values}."]


@breaks("picture")
class ViewCannotBeDrawn(Hand):
    def picture(self):
        cards = (hand[0] for hand in self.cards.known) if self.bets else ()
        return attrs.evolve(super().picture(), caption=" ".join(cards))


@breaks("equal_views")
class FoldedHandLeaks(Hand):
    """No move leads on from these views, so it takes two games to show."""

    def __str__(self):
        return " ".join(self.peek) if self.outcome else ""
