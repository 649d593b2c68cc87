"""Rule 14: a match is itself a game on the protocol, between two entrants."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self, final

import attrs

from boardrules import Outcome, Violation
from boardrules.authoring import CheckedState, instance, repr_of_changes, whole
from boardrules.games.six._rules import Rules
from boardrules.games.six._state import State
from boardrules.topology import Square, SquareGrid

if TYPE_CHECKING:
    from boardrules.protocols import Encoding, Pick, Picture


@attrs.frozen(repr=False)
class Match:
    """Games of Six, opened in turn. It is a rules value, so every tool takes a match too.

    Its players are the two entrants. Entrant 0 opens the first game.

    Attributes:
        game: The rules of each game.
        games: How many are played, 1 to 10,000.

    Examples:
        >>> from boardrules import replay
        >>> state = replay(Match(Rules.tic_tac_toe()).start(), "a1 b1 a2 b2 a3")
        >>> state.wins, state.points, state.to_move, state.game.to_move
        ((1, 0), (6, 0), 1, 0)
    """

    game: Rules = attrs.field(factory=Rules, validator=instance(Rules, "a six.Rules value"))
    games: int = attrs.field(default=6, validator=whole(1, 10_000), kw_only=True)

    @property
    def players(self) -> int:
        """Always 2."""
        return 2

    def start(self) -> MatchState:
        """Return the start of the first game."""
        return MatchState(self, self.game.start(), 0, (0, 0), (0, 0))

    def encoding(self) -> Encoding[MatchState, Square]:
        """Describe the actions and the observations, for `boardrules.adapters`."""
        from boardrules.games.six._encoding import match_encoding

        return match_encoding(self)

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build a variant for `boardrules.testing.variants`."""
        return cls(pick("game", [Rules.draw_variant(pick)]), games=pick("games", (1, 2, 3, 6)))

    def __repr__(self) -> str:
        return repr_of_changes(self, "six.Match")


@final
@attrs.frozen(repr=False)
class MatchState(CheckedState[Square]):
    """A match in progress. The move that ends one game starts the next.

    It has every member of `boardrules.State`. The outcome's scores are the points, and its reason
    says what decided: `"games"`, `"points"`, or `"level"` for a draw.

    Attributes:
        rules: The match.
        game: The game in progress, or the last one. Its player 0 is the entrant `opener`.
        played: How many games are finished.
        wins: The games that each entrant has won.
        points: Each entrant's points.
    """

    rules: Match
    game: State
    played: int
    wins: tuple[int, int]
    points: tuple[int, int]

    @property
    def grid(self) -> SquareGrid:
        """The board."""
        return self.game.grid

    @property
    def opener(self) -> int:
        """The entrant who opened `game`."""
        return min(self.played, self.rules.games - 1) % 2

    @property
    def to_move(self) -> int | None:
        """The entrant to move, or `None` when the match is over."""
        return None if self.game.to_move is None else self.game.to_move ^ self.opener

    @property
    def outcome(self) -> Outcome | None:
        """Most games won takes the match, and if those are level, most points."""
        if self.played < self.rules.games:
            return None
        for reason, (first, second) in (("games", self.wins), ("points", self.points)):
            if first != second:
                return Outcome(int(second > first), self.points, reason)
        return Outcome(None, self.points, "level")

    def legal_moves(self) -> Sequence[Square]:
        """Return the free cells of the game in progress."""
        return self.game.legal_moves()

    def after(self, move: Square) -> MatchState:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        game = self.game.after(move)
        result = game.outcome
        if result is None:
            return MatchState(self.rules, game, self.played, self.wins, self.points)
        first, second = self.opener, 1 - self.opener  # The seats of entrants 0 and 1.
        wins = self.wins[0] + (result.winner == first), self.wins[1] + (result.winner == second)
        points = self.points[0] + result.scores[first], self.points[1] + result.scores[second]
        if self.played + 1 < self.rules.games:
            game = self.rules.game.start()
        return MatchState(self.rules, game, self.played + 1, wins, points)

    def refusal(self, move: object) -> Violation | None:
        if self.played == self.rules.games:
            return Violation("game_over", "six.14", "the match is over: all its games are played")
        return self.game.refusal(move)

    def format_move(self, move: Square) -> str:
        """Write a move as its cell's name."""
        return self.game.format_move(move)

    def parse_move(self, text: str) -> Square:
        """Read a cell's name, as `State.parse_move` does."""
        return self.game.parse_move(text)

    def picture(self) -> Picture:
        """Describe the game in progress, for `boardrules.render.svg`."""
        picture = self.game.picture()
        return attrs.evolve(picture, caption=f"{self._standing()}; {picture.caption}")

    def evaluate(self) -> tuple[float, float]:
        """Guess each entrant's share of the match, for `boardrules.bots`."""
        # Games won are all that is weighed, with the one in progress as a fraction.
        lead = self.wins[0] - self.wins[1] + 2 * self.game.evaluate()[self.opener] - 1
        share = 0.5 + lead / (2 * self.rules.games + 2)
        return share, 1 - share

    def ordered_moves(self) -> Sequence[Square]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        return self.game.ordered_moves()

    def _standing(self) -> str:
        if self.outcome is None:
            stage = f"game {self.played + 1} of {self.rules.games}, entrant {self.opener} is x"
        elif self.outcome.winner is None:
            stage = "the match is drawn"
        else:
            stage = f"entrant {self.outcome.winner} wins the match"
        return "{}: games {}-{}, points {}-{}".format(stage, *self.wins, *self.points)

    def __str__(self) -> str:
        return f"{self.game}\n{self._standing()}"

    def __repr__(self) -> str:
        return f"<six.MatchState, {self._standing()}>"
