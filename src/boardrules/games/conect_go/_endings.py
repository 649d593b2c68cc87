"""The end of a turn, and the end of the game (rules 25 to 27)."""

from typing import Final

from boardrules import Outcome
from boardrules.games.conect_go import _territory
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._phases import Acting, Over, Step, Turn

CALLS: Final = ("resignation", "agreement")
"""The endings that players call (rule 27)."""


def end_turn(
    board: Board, land: Land, turn: Turn, *, passing: bool = False, again: bool = False
) -> Step:
    """Count a turn as played, and hand over: to the same player if `again`."""
    player, missing = turn.player, turn.missing
    passed = turn.passed | 1 << player if passing else 0
    if not again:
        player = next_player(board, player)
        while missing >> player & 1:
            missing ^= 1 << player
            player = next_player(board, player)
    return begin_turn(board, land, Turn(player, turn.played + 1, passed, missing, turn.handicaps))


def begin_turn(board: Board, land: Land, turn: Turn) -> Step:
    """Let the player act, unless a test of rule 25 ends the game."""
    reason = ending(board, land, turn)
    return land, Acting(turn, turn.player) if reason is None else finish(board, land, turn, reason)


def next_player(board: Board, player: int) -> int:
    """Return who follows in seat order: "the opponent" of rule 20."""
    return (player + 1) % board.rules.players


def ending(board: Board, land: Land, turn: Turn) -> str | None:
    """Rules 25 and 26: run the tests in their order."""
    if players := _territory.surrounded(board, land):
        # Whoever has an exit also has a target, so "no_targets" needs everyone surrounded.
        everyone = len(players) == len(land.owned)
        if everyone and not any(_has_attack(board, land, player) for player in players):
            return "no_targets"
        if everyone or board.rules.end_when_surrounded == "any":
            return "surrounded"
    return ending_by_turns(board, turn)


def ending_by_turns(board: Board, turn: Turn) -> str | None:
    """Run the last two tests, which do not look at the board."""
    rules = board.rules
    if turn.passed and (rules.end_when_passed == "any" or turn.passed.bit_count() == rules.players):
        return "passes"
    if rules.turn_limit is not None and turn.played >= rules.turn_limit:
        return "turn_limit"
    return None


def _has_attack(board: Board, land: Land, player: int) -> bool:
    origins = _territory.in_range_of(board, _territory.targets(board, land, player), land.closed)
    return _territory.has_card_on(board, land, player, origins)


def finish(board: Board, land: Land, turn: Turn, reason: str, resigned: int | None = None) -> Over:
    """Rule 27: count, and name the winner."""
    points = _territory.scores(board, land)
    running = [player for player in range(len(points)) if player != resigned]
    most = max(points[player] for player in running)
    top = [player for player in running if points[player] == most]
    winner, tied = (top[0], []) if len(top) == 1 else (None, top)
    outcome = Outcome(winner, points, reason, truncated=reason == "turn_limit", tied=tied)
    return Over(turn, outcome, resigned)
