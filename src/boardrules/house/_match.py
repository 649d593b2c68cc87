"""Several games of any rules as one game."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from operator import add
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

import attrs

from boardrules import BoardRulesError, Chance, FieldError, IllegalMove, Outcome, State, Violation
from boardrules.authoring import repr_of_changes, unchecked_constructor
from boardrules.core import _games
from boardrules.core._checks import check_player, check_whole, whole
from boardrules.core._fields import arguments_of
from boardrules.core._games import Starts, check_rules, describe_status, status_of
from boardrules.core._outcome import Scale, payoff_scale
from boardrules.core._protocol import StateT, StateT_co
from boardrules.house import _wrapping
from boardrules.house._encoding import MatchEncoding
from boardrules.house._rules import AmendedRules, RulesT_co
from boardrules.house._wrapping import in_seat_order, members_of, offering, written_class
from boardrules.protocols import Encoding, GameStatus, Pick, Picture

T = TypeVar("T")


class _ClassByGame:
    """Gives a match the class that suits its game. In `Match`, this would hide the signature."""

    __slots__ = ()

    def __new__(cls, game: Any = None, *more: Any, **options: Any) -> Any:
        names = members_of(_OptionalRules, game)
        if getattr(game, "payoff_sum", 1) is None:  # All may lose, so the shares will not do.
            names |= {"payoff_range", "payoff_sum"}
        match = object.__new__(offering(cls, _OptionalRules, names))
        if not isinstance(match, cls):  # `attrs.evolve` gave it a game with other protocols.
            match.__init__(game, *more, **options)
        return match


@attrs.frozen(repr=False)
class Match(_ClassByGame, Generic[RulesT_co]):
    """Several games in a row, as one game. The seats move round by one after each.

    Whoever wins most games takes the match, and if those are level, whoever has most points. Points
    are the games' scores added up, and not their payoffs. Partners, who have won all their games
    together, count the mean of theirs. Players who are still level win together, unless all are
    level, which is a draw. One player alone, or players who all win or lose together, must win more
    than half of the games. All the games are played.

    It is a rules value like any other, with the optional protocols of its game.

    Attributes:
        game: The rules of each game. They may have house rules, which start afresh in each game.
        games: How many are played, 1 to 10,000.

    Examples:
        >>> from boardrules import replay
        >>> from boardrules.games import tortuga
        >>> from boardrules.house import starting_from
        >>> short = tortuga.Rules().set_up(turtles=["d6", "a2"])
        >>> state = replay(Match(starting_from(short), games=3).start(), "d6-d7 d6-d7")
        >>> state.wins, state.to_move, state.play("d6-d7").outcome.winner
        ((1, 1), 0, 0)
    """

    game: RulesT_co = attrs.field(validator=lambda _, field, game: check_rules(field.name, game))
    games: int = attrs.field(default=6, validator=whole(1, 10_000), kw_only=True)

    @property
    def players(self) -> int:
        """How many play."""
        return self.game.players

    def start(self: "Match[Starts[StateT]]") -> "MatchState[StateT]":
        """Return the start of the first game."""
        game, zeros = self.game.start(), (0,) * self.players
        if game.outcome is not None:
            raise FieldError("game", "rules whose start is not already over", self.game)
        return _made(MatchState, self, game, 0, zeros, zeros, None, False, ())

    def rule_text(self, rule: str, /) -> str | None:
        """Return the text of one of the game's rules, or `None`."""
        return self.game.rule_text(rule) if hasattr(self.game, "rule_text") else None

    def house_rule_names(self) -> tuple[str, ...]:
        """Name the game's house rules. See `boardrules.protocols.HasHouseRules`."""
        return _games.house_rule_names(self.game)

    def acting_rules(self, state: Any, move: Any, /) -> frozenset[str]:
        """Name the house rules that change something at a legal move."""
        game: Any = self.game
        return game.acting_rules(state.game, move) if self.house_rule_names() else frozenset()

    def outdated_by(self, member: Literal["evaluate", "ordered_moves"], /) -> tuple[str, ...]:
        """Name the house rules that change what wins, and do not correct this member of a state."""
        return _games.outdated_by(self.game, member)

    @cached_property
    def _scale(self) -> Scale:
        return payoff_scale(self.game)

    @cached_property
    def _longest_game(self) -> float:
        """The most moves in one game. An encoding bounds them, if chance makes none."""
        try:
            encoding = self.game.encoding() if hasattr(self.game, "encoding") else None
        except BoardRulesError:
            return math.inf
        return (encoding and not encoding.chance_moves and encoding.max_length) or math.inf

    if TYPE_CHECKING:  # The rules have it only if their `game` does.

        def encoding(self) -> Encoding[Any, Any]:
            """Describe the game's actions, and its observations with the standing."""

    def __repr__(self) -> str:
        return repr_of_changes(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(written_class(type(self)), **arguments_of(self) or {}), ()


class _OptionalRules(Match[Any]):
    """The members that a match has only if its game does."""

    __slots__ = ()
    payoff_range, payoff_sum = (0, 1), None

    def encoding(self) -> Encoding[Any, Any]:
        return MatchEncoding(self)

    def draw_variant(self, pick: Pick, /) -> Any:
        return attrs.evolve(self, game=self.game.draw_variant(pick))


@attrs.frozen(repr=False)
class MatchState(State[Any], Generic[StateT_co]):
    """A match in progress. The move that ends one game starts the next.

    It has every member of `boardrules.State`, and the optional protocols of `game` other than
    position text and ending by agreement. The outcome's scores are the points, and its reason says
    what decided: `"games"`, `"points"`, `"resignation"`, or `"level"` for a draw. A resignation
    that ends the game in progress gives the whole match to that game's winners.

    Attributes:
        rules: The match.
        game: The game in progress, or the last one. It numbers the players by side.
        played: How many games are finished.
        wins: The games that each seat has won.
        points: Each seat's points in the finished games.
        conceded: The seat that has given up the match, if any.
        truncated: Whether a limit has cut off any game. The outcome is then `truncated` too,
            unless the match is given up.
        teams: Each group of seats that has won together, with how often. The empty group stands
            for the games that all have lost.
    """

    rules: Match[Any]
    game: StateT_co
    played: int
    wins: tuple[int, ...]
    points: tuple[int, ...]
    conceded: int | None = None
    truncated: bool = False
    teams: tuple[tuple[tuple[int, ...], int], ...] = ()

    @property
    def opener(self) -> int:
        """The seat that plays side 0 of `game`."""
        return (self.played - (self.game.to_move is None)) % len(self.wins)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seat that plays each side of `game`."""
        opener = self.opener
        return *range(opener, len(self.wins)), *range(opener)

    @property
    def to_move(self) -> int | Chance | None:
        """A seat, `CHANCE`, or `None` when the match is over."""
        side = self.game.to_move
        return (side + self.played) % len(self.wins) if isinstance(side, int) else side

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, or `None`."""
        if self.played < self.rules.games and self.conceded is None:
            return None
        winners, reason = self._result()
        truncated = self.truncated and self.conceded is None
        outcome = Outcome(None, self.points, reason, truncated=truncated, winners=winners)
        return _wrapping.with_payoffs(outcome, payoff_scale(self.rules))

    def _result(self) -> tuple[Iterable[int] | None, str]:
        """Return the winners, or `None` for a draw, and what decided."""
        wins, seats = self.wins, range(len(self.wins))
        if self.conceded is not None and (last := self.game.outcome):
            return [self.seats[side] for side in last.winners or last.tied], "resignation"
        if self._is_one_team():
            return seats if 2 * wins[0] > self.played else (), "games"
        pools = [[self.points[partner] for partner in self._team_of(seat)] for seat in seats]
        standing = [(wins[seat], sum(pools[seat]) / len(pools[seat])) for seat in seats]
        best = [seat for seat in seats if standing[seat] == max(standing)]
        if len(best) == len(wins):
            return None, "level"
        return best, "games" if wins.count(max(wins)) == len(best) else "points"

    def _team_of(self, seat: int) -> tuple[int, ...]:
        """Return a seat with its partners: those who have won the very same games."""
        for team, games in self.teams:
            if seat in team and all(self.wins[each] == games for each in team):
                return team
        return (seat,)

    def _is_one_team(self) -> bool:
        """Say whether the players have won and lost only together."""
        return len(self._team_of(0)) == len(self.wins) or (bool(self.teams) and not any(self.wins))

    def legal_moves(self: "MatchState[State[T]]") -> Sequence[T]:
        """Return the moves of the game in progress."""
        return self.game.legal_moves()

    def after(self, move: Any) -> Self:
        """Return the next state, with no check: for moves taken from `legal_moves()`."""
        return self.with_game(self.game.after(move))

    def with_game(self, game: Any) -> Self:
        """Go on from another state of the game in progress. If that is over, it is scored."""
        if game.to_move is None and (result := game.outcome):
            return self._scored(result, game)
        new: Callable[..., Self] = _constructor(type(self), game.__class__)
        return new(
            self.rules, game, self.played, self.wins, self.points, None, self.truncated, self.teams
        )

    def _scored(self, result: Outcome, last: State[Any], conceded: int | None = None) -> Self:
        """Add a game's result, and start the next game. `last` stays if there is none."""
        rules, played, seats, teams = self.rules, self.played + 1, self.seats, self.teams
        winners = tuple(sorted(seats[side] for side in result.winners))
        wins = tuple(won + (seat in winners) for seat, won in enumerate(self.wins))
        points = tuple(map(add, self.points, in_seat_order(result.scores, seats)))
        if len(winners) != 1 and not result.tied:
            teams = tuple(sorted((Counter(dict(teams)) + Counter([winners])).items()))
        game = rules.game.start() if played < rules.games and conceded is None else last
        truncated = self.truncated or result.truncated
        return _made(type(self), rules, game, played, wins, points, conceded, truncated, teams)

    def play(self, move: Any) -> Self:
        """Return the next state after a move or its notation, checked.

        Raises:
            IllegalMove: With the violation that `why_illegal` gives.
        """
        return self.with_game(self._open_game().play(move))

    def why_illegal(self, move: object) -> Violation | None:
        """Say why `play` would refuse a move or its notation, or return `None`."""
        if (outcome := self.outcome) is None:
            return self.game.why_illegal(move)
        details = {"reason": outcome.reason, "winner": outcome.winner}
        return Violation("game_over", None, "the match is over", details=details)

    def _open_game(self) -> Any:
        if self.game.to_move is None and (over := self.why_illegal(None)):
            raise IllegalMove(over)
        return self.game

    def format_move(self, move: Any) -> str:
        """Write a move as the game does."""
        return self.game.format_move(move)

    def parse_move(self: "MatchState[State[T]]", text: str) -> T:
        """Read a move as the game does."""
        return self.game.parse_move(text)

    def chance_outcomes(self) -> Sequence[tuple[Any, Fraction]]:
        """Return chance's moves in the game, with their odds."""
        return self.game.chance_outcomes()

    def sample_chance(self, rng: Random) -> Any:
        """Draw one of chance's moves with exactly its odds. It does not play the move."""
        return self.game.sample_chance(rng)

    def finished_game(self, move: Any, /) -> State[Any] | None:
        """Return the last position of the game that a legal move ends, by seat, or `None`."""
        last = self.game.after(move)
        return None if last.outcome is None else AmendedRules._seated(last, self.seats)

    def game_status(self) -> GameStatus:
        """Give the game's prompt, the points of the finished games, and what decided the match."""
        if (outcome := self.outcome) is None:
            return GameStatus(prompt=status_of(self.game).prompt, scores=self.points)
        if self.conceded is not None:
            ending = f"the match was given up in game {self.played}"
        elif self._is_one_team():
            ending = f"{max(self.wins)} of {self.played} games were won"
        else:
            is_winner = (seat in outcome.winners for seat in range(len(self.wins)))
            best_first = sorted(zip(is_winner, self.wins, self.points, strict=True), reverse=True)
            _, wins, points = zip(*best_first, strict=True)
            ending = f"the games ended {_tally(wins)}, and the points {_tally(points)}"
        return GameStatus(scores=self.points, ending=ending)

    if TYPE_CHECKING:  # A state has each of these only if its `game` does.

        def evaluate(self) -> Sequence[float]:
            """Guess each seat's share of the match."""

        def ordered_moves(self: "MatchState[State[T]]") -> Sequence[T]:
            """Return the legal moves, with the most promising first."""

        def playout(self, rng: Random, limit: int, /) -> Outcome | None:
            """Return the outcome of random play, or `None` if `limit` might cut it off."""

        def position_key(self) -> Hashable | None:
            """Return what `Repetition` compares. No two games share a position."""

        def resign(self, player: int | None = None) -> Self:
            """Return the state after a seat gives up: by default, the one to move."""

        def picture(self) -> Picture:
            """Describe the game in progress by seat, with the standing."""

        def narrate(self, steps: Sequence[tuple[Any, Self]], viewer: int | None, /) -> list[str]:
            """Tell some moves in the game's words."""

    def _standing(self) -> str:
        number = self.played + (self.outcome is None)
        tally = f"games {_tally(self.wins)}, points {_tally(self.points)}"
        return f"game {number} of {self.rules.games}: {tally}"

    def __str__(self) -> str:
        text = str(self.game)
        if self.opener:
            text = _wrapping.with_seating(text, self.seats, _wrapping.side_names(self.game))
        text += f"\n{self._standing()}"
        return text if self.outcome is None else f"{text}\n{describe_status(self)}"

    def __repr__(self) -> str:
        return f"<MatchState, {self._standing()}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis and IPython to the short `repr`."""
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (written_class(type(self)), *attrs.astuple(self, recurse=False))


def _tally(numbers: Iterable[int]) -> str:
    return "-".join(str(number) if number >= 0 else f"({number})" for number in numbers)


def _made(kind: Callable[..., T], rules: Match[Any], game: Any, *standing: Any) -> T:
    """Make a state of the subclass that suits this state of the game."""
    new: Callable[..., T] = _constructor(kind, game.__class__)
    return new(rules, game, *standing)


@cache
def _constructor(kind: Any, game: Any) -> Callable[..., Any]:
    # A subclass has the members of the plain game, and house rules may take these two away.
    without = {name for name in ("evaluate", "format_position") if not hasattr(game, name)}
    return unchecked_constructor(offering(kind, _Optional, members_of(_Optional, game), without))


def _forwarded(member: str) -> Callable[..., Any]:
    return lambda state, move, /: getattr(state.game, member)(move)


class _Optional(MatchState[Any]):
    """The members that a match has only if its game does. They are copied to other classes."""

    __slots__ = ()
    move_cells, move_label = _forwarded("move_cells"), _forwarded("move_label")
    move_badge, clicked_move = _forwarded("move_badge"), _forwarded("clicked_move")
    continue_move = _forwarded("continue_move")

    def evaluate(self) -> Sequence[float]:
        """Guess each seat's share of the match, from the games won and the one in progress."""
        (least, most, total, _), games, count = self.rules._scale, self.rules.games, len(self.wins)
        guess, span, wins = self.game.evaluate(), most - least or 1, []
        for seat, won in enumerate(self.wins):
            wins.append(won + (guess[(seat - self.played) % count] - least) / span)
        if total is None or count == 1:
            return tuple([won / games for won in wins])
        mean, widest = sum(wins) / count, (count - 1) * (games + 1)
        return tuple([1 / count + (won - mean) / widest for won in wins])

    def ordered_moves(self) -> Any:
        """Return the legal moves in the game's order, with the most promising first."""
        return self.game.ordered_moves()

    def playout(self, rng: Random, limit: int, /) -> Outcome | None:
        """Return the outcome of random play, or `None` if `limit` might cut it off."""
        rules, state = self.rules, self
        if check_whole("limit", limit, 0) < (rules.games - self.played) * rules._longest_game:
            return None
        while state.to_move is not None and state.played < rules.games:
            if not isinstance(result := state.game.playout(rng, limit), Outcome):
                return None
            state = state._scored(result, state.game)
        return state.outcome

    def position_key(self) -> Hashable | None:
        """Return what `Repetition` compares. No two games share a position."""
        key = self.game.position_key()
        return None if key is None else (self.played, key)

    def view(self, player: int) -> Any:
        """Return a playable state that holds only what this seat may know."""
        return _seen(self, self.game.view(_wrapping.side_of(player, self.seats)))

    def onlooker_view(self) -> Any:
        """Return a state that holds only what all the players know."""
        return _seen(self, self.game.onlooker_view())

    def resign(self, player: int | None = None) -> Any:
        """Return the state after a seat gives up: by default, the one to move.

        If that ends the game in progress, the game is scored, and its winners take the match
        whatever the standing.
        """
        game = self._open_game()
        seat = check_player(self.to_move if player is None else player, len(self.wins))
        game = game.resign(self.seats.index(seat))
        return self._scored(game.outcome, game, seat) if game.outcome else self.with_game(game)

    def picture(self) -> Picture:
        """Describe the game in progress by seat, with the standing."""
        picture = _wrapping.seated_picture(self.game.picture(), self.seats)
        caption = describe_status(self, picture.players)
        if self.outcome is None:
            caption = f"{self._standing().capitalize()}\n{picture.caption or caption}"
        return attrs.evolve(picture, caption=caption)

    def narrate(self, steps: Sequence[tuple[Any, Any]], viewer: int | None, /) -> list[str]:
        """Tell some moves in the game's words. Chance may go on into the next game."""
        told, first, before, part = list[str](), self, self, []
        for number, (move, after) in enumerate(steps, 1):
            is_last = after.played != before.played
            part.append((move, before.game.after(move) if is_last else after.game))
            if is_last or number == len(steps):
                side = None if viewer is None else first.seats.index(viewer)
                told += first.game.narrate(part, side)
                first, part = after, []
            before = after
        return told


def _seen(state: MatchState[Any], game: Any) -> Any:
    """Return the match with a view of its game, whose rules may hide something too."""
    if game is state.game:
        return state
    same = game.rules is state.game.rules or game.rules == state.rules.game
    rules = state.rules if same else attrs.evolve(state.rules, game=game.rules)
    return _made(type(state), rules, game, *attrs.astuple(state, recurse=False)[2:])
