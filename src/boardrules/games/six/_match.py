"""Rule 14: a match is itself a game on the protocol, between two entrants."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

import attrs

from boardrules import PositionError
from boardrules.authoring import PositionFields, instance, repr_of_changes, whole
from boardrules.games.six._match_state import STANDING, MatchState
from boardrules.games.six._positions import POSITION_KEYS
from boardrules.games.six._rules import Rules
from boardrules.games.six._tools.picture import planes

if TYPE_CHECKING:
    from boardrules.protocols import Encoding, Pick, Plane
    from boardrules.topology import Square


@attrs.frozen(repr=False)
class Match:
    """A match of Gioco del 6: several games, opened in turn.

    A game by fabpozzi. In each game you win with six marks in a line, or by enclosing six cells.
    The winner scores 6 points, and the loser 1 for each cell that they enclosed. Whoever wins most
    games takes the match, and if those are level, whoever has most points. The players are the two
    entrants, and entrant 0 opens the first game.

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

    def parse_position(self, text: str) -> MatchState:
        """Read what `MatchState.format_position` writes.

        Raises:
            PositionError: If the text is no position, or the position breaks a rule.

        Examples:
            >>> Match().parse_position("played=1 wins0=1 points0=6 turn=x").to_move
            1
        """
        fields = PositionFields(text, (*STANDING, *POSITION_KEYS))
        played, *numbers = (fields.number(key) or 0 for key in STANDING[:-1])
        wins, points = (numbers[0], numbers[1]), (numbers[2], numbers[3])
        conceded = fields.choice("conceded", ("0", "1"))
        words = text.lstrip("\ufeff").lower().split()
        rest = " ".join(word for word in words if not word.startswith(STANDING))
        game = self.game.parse_position(rest or "x=")
        if not (sum(wins) <= played <= self.games and min(numbers) >= 0) or any(
            total > played * _most_points(self.game) for total in points
        ):
            raise PositionError(f"the standing does not fit a match of {self.games} games")
        if (game.outcome is None) != (played < self.games and conceded is None):
            raise PositionError("the game on the board is over exactly when the match is")
        state = MatchState(self, game, played, wins, points, conceded)
        winner = None if game.outcome is None else game.outcome.winner
        if winner is not None and not wins[winner ^ state.opener]:
            raise PositionError("the standing leaves out the win that is on the board")
        if conceded is not None and game._resigned() != conceded ^ state.opener:
            raise PositionError("an entrant who concedes the match resigns the game on the board")
        return state

    def encoding(self) -> Encoding[MatchState, Square]:
        """Describe the actions and the observations, for `boardrules.adapters`."""
        from boardrules.protocols import Placements

        grid = self.start().grid
        return Placements(grid, _planes, max_length=self.games * len(grid))

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build a variant for `boardrules.testing.variants`."""
        return cls(pick("game", [Rules.draw_variant(pick)]), games=pick("games", (1, 2, 3, 6)))

    def __repr__(self) -> str:
        return repr_of_changes(self, "six.Match")


def _most_points(game: Rules) -> int:
    return max(game.win_points, game.width * game.height)  # Rules 12 and 13.


def _planes(view: MatchState, entrant: int) -> dict[str, Plane]:
    games = view.rules.games
    most_points = games * _most_points(view.rules.game)
    return planes(view.game, entrant ^ view.opener) | {
        "opened": entrant == view.opener,
        "games played": view.played / games,
        "own wins": view.wins[entrant] / games,
        "rival wins": view.wins[1 - entrant] / games,
        "own points": view.points[entrant] / most_points,
        "rival points": view.points[1 - entrant] / most_points,
    }
