"""A match in progress: the game on the board, and the standing."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Unpack, final

import attrs

from boardrules import IllegalMove, Outcome, Violation
from boardrules.authoring import CheckedState, check_player, check_whole, format_fields
from boardrules.games.six._refusals import violation
from boardrules.games.six._state import Changes, State
from boardrules.topology import Square, SquareGrid

if TYPE_CHECKING:
    from random import Random

    from boardrules.games.six._match import Match
    from boardrules.protocols import Picture

#: The fields that a match adds to a position's text.
STANDING = "played", "wins0", "wins1", "points0", "points1", "conceded"


@final
@attrs.frozen(repr=False)
class MatchState(CheckedState[Square]):
    """A match in progress. The move that ends one game starts the next.

    It has every member of `boardrules.State`. The outcome's scores are the points, and its reason
    says what decided: `"games"`, `"points"`, `"resignation"`, or `"level"` for a draw.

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
    #: The entrant who has given up the whole match.
    _conceded: int | None = None

    @property
    def grid(self) -> SquareGrid:
        """The board."""
        return self.game.grid

    @property
    def opener(self) -> int:
        """The entrant who opened `game`."""
        return (self.played - (self.game.outcome is not None)) % 2

    @property
    def to_move(self) -> int | None:
        """The entrant to move, or `None` when the match is over."""
        return None if self.game.to_move is None else self.game.to_move ^ self.opener

    @property
    def outcome(self) -> Outcome | None:
        """Most games won takes the match, and if those are level, most points."""
        if self._conceded is not None:
            return Outcome(1 - self._conceded, self.points, "resignation")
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
        return self._with_game(self.game.after(move))

    def _with_game(self, game: State) -> MatchState:
        """Go on from a new state of the game in progress. If that is over, start the next."""
        if game.outcome is None:
            return MatchState(self.rules, game, self.played, self.wins, self.points)
        return self._scored(game.outcome, game)

    def _scored(self, result: Outcome, last: State) -> MatchState:
        """Add a game's result. `last` stays on the board if no game follows."""
        first, second = self.opener, 1 - self.opener  # The seats of entrants 0 and 1.
        wins = self.wins[0] + (result.winner == first), self.wins[1] + (result.winner == second)
        points = self.points[0] + result.scores[first], self.points[1] + result.scores[second]
        game = self.rules.game.start() if self.played + 1 < self.rules.games else last
        return MatchState(self.rules, game, self.played + 1, wins, points)

    def refusal(self, move: object) -> Violation | None:
        """Say why a value is not a legal move, or return `None`. `why_illegal` also takes text."""
        outcome = self.outcome
        if outcome is None:
            return self.game.refusal(move)
        message = "the match is over"
        return violation("game_over", 14, message, reason=outcome.reason, winner=outcome.winner)

    def resign(self, player: int | None = None) -> MatchState:
        """Return the match as it ends when an entrant gives up: by default, the one to move.

        The rival wins the match, whatever the standing. The game in progress is scored as the
        rival's win, and no other is played. To give up that game alone, use `edit(resigned=seat)`.

        Raises:
            IllegalMove: If the match is over.

        Examples:
            >>> from boardrules.games import six
            >>> six.Match().start().resign().outcome
            Outcome(winner=1, scores=(0, 6), reason='resignation')
        """
        self._check_unfinished()
        loser = check_player(self.to_move if player is None else player, 2)
        game = self.game.resign(loser ^ self.opener)
        return attrs.evolve(self._with_game(game), game=game, conceded=loser)

    def edit(self, **changes: Unpack[Changes]) -> MatchState:
        """Change the game in progress, as `State.edit` does. If that ends it, it is scored.

        The players in `changes` are those of `game`, so player 0 is the entrant `opener`.

        Raises:
            IllegalMove: If the match is over.
            PositionError: If the game's position would break a rule.

        Examples:
            >>> from boardrules.games import six
            >>> state = six.Match().start().edit(resigned=0)
            >>> state.played, state.wins, state.outcome
            (1, (0, 1), None)
        """
        self._check_unfinished()
        return self._with_game(self.game.edit(**changes))

    def _check_unfinished(self) -> None:
        if self.to_move is None and (over := self.refusal(None)):
            raise IllegalMove(over)

    def position_key(self) -> Hashable:
        """Return what `boardrules.house.Repetition` compares. No two games share a position."""
        return self.played, self.game.position_key()

    def format_position(self) -> str:
        """Write the standing and the game as one line, which `Match.parse_position` reads.

        Examples:
            >>> from boardrules.games import six
            >>> six.Match().start().edit(resigned=0).play("j10").format_position()
            'played=1 wins1=1 points1=6 x=j10 turn=o left=2'
        """
        counts = zip(STANDING, (self.played, *self.wins, *self.points), strict=False)
        fields = {key: [count] for key, count in counts if count}
        if self._conceded is not None:
            fields["conceded"] = [self._conceded]
        return f"{format_fields(fields)} {self.game.format_position()}".lstrip()

    def format_move(self, move: Square) -> str:
        """Write a move as its cell's name."""
        return self.game.format_move(move)

    def parse_move(self, text: str) -> Square:
        """Read a cell's name, as `State.parse_move` does."""
        return self.game.parse_move(text)

    def narrate(
        self, steps: Sequence[tuple[Square, MatchState]], viewer: int | None, /
    ) -> list[str]:
        """Tell a move, and the standing if it ended a game, for `boardrules.ui`."""
        sentences = []
        for move, after in steps:
            if after.played == self.played:
                sentences += self.game.narrate([(move, after.game)], viewer)
                continue
            sentences += self.game.narrate([(move, self.game.after(move))], viewer)
            winners = [entrant for entrant in (0, 1) if after.wins[entrant] > self.wins[entrant]]
            who = f"Entrant {winners[0]} wins" if winners else "Nobody wins"
            sentences.append(f"{who} game {after.played}: {after._tally()}.")
            if after.outcome is None:
                sentences.append(f"In game {after.played + 1}, entrant {after.opener} is x.")
        return sentences

    def picture(self) -> Picture:
        """Describe the game in progress, for `boardrules.render.svg`, in the entrants' colours."""
        from boardrules.games.six._tools.picture import picture

        return picture(self.game, opener=self.opener, heading=f"{self._standing()}; ")

    def evaluate(self) -> tuple[float, float]:
        """Guess each entrant's share of the match, for `boardrules.bots`."""
        # Games won are all that is weighed, with the one in progress as a fraction.
        lead = self.wins[0] - self.wins[1] + 2 * self.game.evaluate()[self.opener] - 1
        share = 0.5 + lead / (2 * self.rules.games + 2)
        return share, 1 - share

    def ordered_moves(self) -> Sequence[Square]:
        """Return the legal moves with the most promising first, for `boardrules.bots`."""
        return self.game.ordered_moves()

    def playout(self, rng: Random, limit: int, /) -> Outcome | None:
        """Return the outcome of random play for `MCTS`, or `None` if `limit` might cut it off."""
        if check_whole("limit", limit, 0) < (self.rules.games - self.played) * len(self.grid):
            return None
        state = self
        while state.to_move is not None and state.played < self.rules.games:
            result = state.game.playout(rng, limit)
            assert isinstance(result, Outcome)
            state = state._scored(result, state.game)
        return state.outcome

    def _standing(self) -> str:
        if self.outcome is None:
            stage = f"game {self.played + 1} of {self.rules.games}, entrant {self.opener} is x"
        elif self.outcome.winner is None:
            stage = "the match is drawn"
        else:
            stage = f"entrant {self.outcome.winner} wins the match"
        return f"{stage}: {self._tally()}"

    def _tally(self) -> str:
        return "games {}-{}, points {}-{}".format(*self.wins, *self.points)

    def __str__(self) -> str:
        return f"{self.game}\n{self._standing()}"

    def __repr__(self) -> str:
        return f"<six.MatchState, {self._standing()}>"
