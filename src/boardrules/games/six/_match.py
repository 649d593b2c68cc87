"""Rule 14: a match, with what is particular to Gioco del 6."""

import inspect
from functools import partial
from typing import Any, Self, Unpack, final

import attrs

from boardrules import FieldError, IllegalMove, PositionError, Violation, house
from boardrules.authoring import CheckedState, PositionFields, format_fields, repr_of_changes, whole
from boardrules.games.six._rules import Rules
from boardrules.games.six._state import Changes, State
from boardrules.protocols import Encoding, Pick, Placements, Plane
from boardrules.topology import Square, SquareGrid

#: The fields that a match adds to a position's text.
_STANDING = "played", "wins0", "wins1", "points0", "points1", "conceded"


def _own(game: Any) -> Any:
    """Return Six's own rules or state, which house rules keep in `base`."""
    return game.base if isinstance(game, house.AmendedRules | house.AmendedState) else game


def _six(game: Rules | house.AmendedRules[Rules]) -> Any:
    if not isinstance(_own(game), Rules):
        raise FieldError("game", "a six.Rules value, with or without house rules", game)
    return game


@attrs.frozen(repr=False)
class Match(house.Match[Rules]):
    """A match of Gioco del 6: several games, opened in turn.

    A game by fabpozzi. In each game you win with six marks in a line, or by enclosing six cells.
    The winner scores 6 points, and the loser 1 for each cell that they enclosed. Whoever wins most
    games takes the match, and if those are level, whoever has most points. The first player opens
    the first game.

    Attributes:
        game: The rules of each game. As in any `boardrules.house.Match`, they may have house rules.
        games: How many are played, 1 to 10,000.

    Examples:
        >>> from boardrules import replay
        >>> state = replay(Match(Rules.tic_tac_toe()).start(), "a1 b1 a2 b2 a3")
        >>> state.wins, state.points, state.to_move, state.game.to_move
        ((1, 0), (6, 0), 1, 0)
        >>> from boardrules.house import PieRule, amend
        >>> replay(Match(amend(Rules(), PieRule())).start(), "j10 swap").to_move
        0
    """

    game: Rules = attrs.field(factory=Rules, converter=_six)
    games: int = attrs.field(default=6, validator=whole(1, 10_000), kw_only=True)

    def start(self) -> "MatchState":
        """Return the start of the first game."""
        game = super().start().game
        return MatchState(self, game, 0, (0, 0), (0, 0)).with_game(game)

    def parse_position(self, text: str) -> "MatchState":
        """Read what `MatchState.format_position` writes.

        Raises:
            PositionError: If the text is not a position, or the position breaks a rule. The text
                has no place for what a house rule remembers, so such a rule is refused too.

        Examples:
            >>> Match().parse_position("played=1 wins0=1 points0=6 turn=x").to_move
            1
        """
        if not hasattr(self.game, "parse_position"):
            raise PositionError("a position's text cannot hold what the house rules remember")
        words = text.lstrip("\ufeff").lower().split() if isinstance(text, str) else []
        ours = [word for word in words if word.partition("=")[0] in _STANDING]
        rest = " ".join(word for word in words if word not in ours)
        game = self.game.parse_position((rest or "x=") if words else text)
        fields = PositionFields(" ".join(ours) or "played=0", _STANDING)
        played, *numbers = (fields.number(key) or 0 for key in _STANDING[:-1])
        wins, points = tuple(numbers[:2]), tuple(numbers[2:])
        conceded = fields.choice("conceded", ("0", "1"))
        plain = isinstance(self.game, Rules)  # House rules may give any scores.
        if not (min(wins) >= 0 and sum(wins) <= played <= self.games) or (
            plain and not all(0 <= total <= played * _most_points(self.game) for total in points)
        ):
            raise PositionError(f"the standing does not fit a match of {self.games} games")
        if (game.outcome is None) != (played < self.games and conceded is None):
            raise PositionError("the game on the board is over exactly when the match is")
        state = type(self.start())(self, game, played, wins, points, conceded)
        if (last := game.outcome) is not None:
            winner = None if last.winner is None else state.seats[last.winner]
            if winner is not None and not wins[winner]:
                raise PositionError("the standing leaves out the win that is on the board")
            if conceded is not None and (last.reason != "resignation" or winner == conceded):
                raise PositionError("a player who concedes the match resigns the game on the board")
        return state

    def encoding(self) -> "Encoding[MatchState, Square]":
        """Describe the actions and the observations, for `boardrules.adapters`."""
        general = house.Match(self.game, games=self.games).encoding()
        if not isinstance(self.game, Rules):
            return general
        planes = partial(_planes, general)
        return Placements(self.start().grid, planes, max_length=general.max_length)

    @classmethod
    def draw_variant(cls, pick: Pick, /) -> Self:
        """Build a variant for `boardrules.testing.variants`."""
        return cls(pick("game", [Rules.draw_variant(pick)]), games=pick("games", (1, 2, 3, 6)))

    def __repr__(self) -> str:
        return repr_of_changes(self, "six.Match")


def _most_points(game: Rules) -> int:
    return max(game.win_points, game.width * game.height)  # Rules 12 and 13.


def _planes(general: Encoding[Any, Any], view: "MatchState", player: int) -> dict[str, Plane]:
    """Scale the points by the most that can be scored, which is known in the plain game."""
    most = view.rules.games * _most_points(view.rules.game)
    own, rival = view.points[player] / most, view.points[1 - player] / most
    return {**general.planes(view, player, ()), "own points": own, "rival points": rival}


@final
class MatchState(CheckedState[Square], house.MatchState[State]):
    """A match of Gioco del 6 in progress: a `boardrules.house.MatchState` with position text.

    Attributes:
        rules: The match.
        game: The game in progress, or the last one. Its side 0 is the seat `opener`. If it has
            house rules, it is a `boardrules.house.AmendedState`.
        played: How many games are finished.
        wins: The games that each seat has won.
        points: Each seat's points in the finished games.
        conceded: The seat that has given up the match, if any.
        truncated: Whether a house rule has cut off any game.
        teams: Empty, unless a house rule lets both players win or lose a game.

    Examples:
        >>> from boardrules.games import six
        >>> six.Match().start().resign().outcome
        Outcome(winner=1, scores=(0, 6), reason='resignation')
    """

    __slots__ = ()
    rules: Match

    @property
    def grid(self) -> SquareGrid:
        """The board."""
        own: State = _own(self.game)
        return own.grid

    def refusal(self, move: object) -> Violation | None:
        """Say why a value is not a legal move, or return `None`. `why_illegal` also takes text."""
        if self.to_move is None and (over := house.MatchState.why_illegal(self, None)):
            return attrs.evolve(over, rule="six.14")
        game = self.game
        return game.refusal(move) if isinstance(game, State) else game.why_illegal(move)

    def edit(self, **changes: Unpack[Changes]) -> "MatchState":
        """Change the game in progress, as `State.edit` does. If that ends it, it is scored.

        The players in `changes` are the sides of the game. To give up that game alone, and not the
        match as `resign` does, use `edit(resigned=side)`.

        Raises:
            IllegalMove: If the match is over.
            PositionError: If the game's position would break a rule.

        Examples:
            >>> from boardrules.games import six
            >>> state = six.Match().start().edit(resigned=0)
            >>> state.played, state.wins, state.outcome
            (1, (0, 1), None)
        """
        if self.to_move is None and (over := self.refusal(None)):
            raise IllegalMove(over)
        game: Any = self.game
        own = _own(game).edit(**changes)
        return self.with_game(
            own if game is _own(game) else game.rules.resume(own, game.house_rules)
        )

    def format_position(self) -> str:
        """Write the standing and the game as one line, which `Match.parse_position` reads.

        Examples:
            >>> from boardrules.games import six
            >>> six.Match().start().edit(resigned=0).play("j10").format_position()
            'played=1 wins1=1 points1=6 x=j10 turn=o left=2'
        """
        counts = zip(_STANDING, (self.played, *self.wins, *self.points), strict=False)
        fields = {key: [count] for key, count in counts if count}
        if self.conceded is not None:
            fields["conceded"] = [self.conceded]
        return f"{format_fields(fields)} {self.game.format_position()}".lstrip()


# Any match of Six has optional members, such as `evaluate`. This class has them itself.
for _name, _member in inspect.getmembers(type(house.Match(Rules()).start()), inspect.isfunction):
    if not hasattr(MatchState, _name):
        setattr(MatchState, _name, _member)
