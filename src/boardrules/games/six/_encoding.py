"""Six for a learner: an action for each cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.protocols import Placements, Plane

if TYPE_CHECKING:
    from boardrules.games.six._match import Match, MatchState
    from boardrules.games.six._rules import Rules
    from boardrules.games.six._state import State
    from boardrules.topology import Square


def game_encoding(rules: Rules) -> Placements[State, Square]:
    """Encode a game. No cell is ever free again (rule 8), so it lasts at most a move a cell."""
    return Placements(rules.start().grid, _game_planes)


def match_encoding(match: Match) -> Placements[MatchState, Square]:
    """Encode a match as its game in progress, with the standing."""
    grid = match.start().grid
    return Placements(grid, _match_planes, max_length=match.games * len(grid))


def _game_planes(view: State, player: int) -> dict[str, Plane]:
    longest_turn = max(view.rules.opening_marks, view.rules.marks_per_turn)
    return {
        "own marks": view.marks(player),
        "rival marks": view.marks(1 - player),
        "own colour": view.coloured(player),
        "rival colour": view.coloured(1 - player),
        "marks left": view.marks_left / longest_turn,
    }


def _match_planes(view: MatchState, entrant: int) -> dict[str, Plane]:
    games = view.rules.games
    most_points = games * max(view.rules.game.win_points, len(view.grid))  # Rules 12 and 13.
    return _game_planes(view.game, entrant ^ view.opener) | {
        "opened": entrant == view.opener,
        "games played": view.played / games,
        "own wins": view.wins[entrant] / games,
        "rival wins": view.wins[1 - entrant] / games,
        "own points": view.points[entrant] / most_points,
        "rival points": view.points[1 - entrant] / most_points,
    }
