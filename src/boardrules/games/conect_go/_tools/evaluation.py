"""Guesses for searching bots. They use only what every player knows.

A player's *worth* is in cells: their score, the cards and exits to add to it, and what the turn
under way is likely to bring.
"""

import functools
import math
from collections.abc import Sequence
from typing import Final, TypeAlias

from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._endings import ending
from boardrules.games.conect_go._land import NO_CARD, Land
from boardrules.games.conect_go._moves import Attack, Choose, Move, Relocate, legal_moves
from boardrules.games.conect_go._phases import Phase, Turn
from boardrules.games.conect_go._territory import cut_off, exits, in_range_of, scores
from boardrules.games.conect_go._tools.odds import passage, quick_odds
from boardrules.topology.bits import flood, grow, indices

Points: TypeAlias = Sequence[int]

_STAKES: Final[dict[str | None, float]] = {
    "card": 0.1, "cell": 1.0, "capture": 2.0, "swap": 0.1, "difficulty": 0.1, "turn": 0.5
}  # fmt: skip
_STAKE_OF: Final = {"place": "card", "discard": "card", "claim": "cell", "abandon": "cell"}
_EXIT: Final = 0.3
_READY: Final = 0.3
"""The worth of an exit that needs no relocation first."""
_CARD_POINT: Final = 0.005
_PATIENCE: Final = 0.03
"""The worth of a pass. It is there so that a pass looks better than a hopeless attack."""
_PROGRESS: Final = 0.2
"""The worth to the leader of one empty cell fewer, which brings the end nearer."""
_FINALITY: Final = 3
"""How much a lead gains as the last empty cells go, so that a leader will pay to fill them."""
_DECISIVE: Final = 100.0
"""The worth of ending the game as its winner."""
_HOPELESS: Final = 0.01
"""The odds below which an attack is not worth repeating."""
_FORESIGHT: Final = 2 / 3
"""The weight of the lasting score. It is over half, so that its leader fills the empty cells."""


def evaluate(board: Board, land: Land, phase: Phase) -> tuple[float, ...]:
    """Share the win out by worth."""
    if isinstance(phase, phases.Over):
        return tuple(map(float, phase.outcome.shares))
    turn = phase.turn
    prospects = [_prospects(board, land, turn, player) for player in range(len(land.owned))]
    if isinstance(phase, phases.Acting | phases.Dealing):
        return _shares(board, land, turn, prospects)
    pending, hopes, after = _pending(board, land, phase), prospects.copy(), land
    hopes[turn.player] += pending
    if isinstance(phase, phases.Attacking) and land.empty >> phase.target & 1:
        after = land.killed(phase.target)
    if ending(board, after, turn) is None:
        shares = _shares(board, after, turn, hopes)
    else:  # This turn is the last, so only cells count.
        points = list(scores(board, after))
        points[turn.player] += round(pending)
        shares = _shares_by(board, after.evolve(empty=0), turn, points, [0.0] * len(points))
    if isinstance(phase, phases.Deciding):
        withdrawn = _shares(board, land, turn, prospects)
        return max(shares, withdrawn, key=lambda each: each[turn.player])
    return shares


def _shares(board: Board, land: Land, turn: Turn, extras: Sequence[float]) -> tuple[float, ...]:
    """Blend the shares by the present score with those by the lasting score."""
    present, lasting = board.cached(_both_scores)(land.owned, land.empty, land.closed)
    now = _shares_by(board, land, turn, present, extras)
    if lasting == present:
        return now
    later = _shares_by(board, land, turn, lasting, extras)
    return tuple([a + _FORESIGHT * (b - a) for a, b in zip(now, later, strict=True)])


def _shares_by(
    board: Board, land: Land, turn: Turn, points: Points, extras: Sequence[float]
) -> tuple[float, ...]:
    worths = [score + extra for score, extra in zip(points, extras, strict=True)]
    left = land.empty.bit_count()
    if points.count(max(points)) == 1:
        leader = points.index(max(points))
        left = _to_fill(board, land, leader).bit_count()
        worths[leader] += _PROGRESS * (board.rules.size**2 - left)
    *_, second, first = sorted(worths)
    worths[worths.index(first)] += _FINALITY * (first - second) / (1 + left)
    # Wide enough that a large lead still tells better moves from worse.
    spread, top = board.rules.size, max(worths)
    weights = [math.exp((worth - top) / spread) for worth in worths]
    # A lead in a game that drags on is trusted less, the more empty cells are left. So the leader
    # pays, or takes a risk, to fill them, and does not wait for the turn limit.
    trust, even = 1 / (1 + _delay(board, turn) * left), 1 / len(weights)
    return tuple([trust * weight / sum(weights) + (1 - trust) * even for weight in weights])


def _delay(board: Board, turn: Turn) -> float:
    """Say how far a game has run past its usual length, from 0 to 2.

    It rises in steps, so that lines of play that differ by a turn or two are treated alike.
    """
    usual = 3 * board.rules.size**2 // 2
    return min(40, max(0, turn.played - usual) // 20) / 20


def _prospects(board: Board, land: Land, turn: Turn, player: int) -> float:
    own = land.owned[player] & land.holding
    active = own & grow(land.empty | land.dead, board.layout.around)
    strengths, cards = board.stock.strengths, land.cards
    best = sorted([strengths[cards[cell]] for cell in indices(active)])[-3:]
    return (
        _EXIT * math.sqrt(exits(board, land, player).bit_count())
        + _READY * bool(own & in_range_of(board, land.empty, land.closed))
        + _CARD_POINT * sum(best)
        + _PATIENCE * (turn.passed >> player & 1)
        - _STAKES["turn"] * (turn.missing >> player & 1)
        - _STAKES["difficulty"] * max(-3, min(3, turn.handicaps[player])) / 2
    )


def _pending(board: Board, land: Land, phase: Phase) -> float:
    """Guess what the rest of this turn brings to its player."""
    if isinstance(phase, phases.Fighting):
        return _gain(board, land, phase.target, phase.encounter._quick_odds())
    if isinstance(phase, phases.Attacking):
        return _promise(board, land, phase.turn, phase.origin, phase.target)
    if isinstance(phase, phases.Choosing):
        stake = _STAKE_OF.get(phase.action, phase.action)
        lost = phase.mover != phase.turn.player or phase.action in ("discard", "abandon")
        return -_STAKES[stake] if lost else _prize(board, stake)
    return _STAKES["card"] if isinstance(phase, phases.Drawing) else 0.0


def _promise(board: Board, land: Land, turn: Turn, origin: int, target: int) -> float:
    """Guess what an attack brings."""
    odds = _odds(board, land, turn, origin, target)
    # A diagonal that is refused costs no turn, so it counts only a little against the attack.
    allowed = float(passage(board, land, origin, target))
    return _gain(board, land, target, odds) * (0.9 + 0.1 * allowed if allowed else 0.0)


def _odds(board: Board, land: Land, turn: Turn, origin: int, target: int) -> float:
    handicap = turn.handicaps[turn.player]
    return quick_odds(board, land, origin, target, handicap, board.stock.typical)


def _gain(board: Board, land: Land, target: int, odds: float) -> float:
    cells = 1 if (land.empty | land.dead) >> target & 1 else 2  # A rival loses what is won.
    stake = land.conditions[target].stake
    return odds * (cells + _prize(board, stake)) - (1 - odds) * _STAKES.get(stake, 0.0)


def _prize(board: Board, stake: str | None) -> float:
    """Return what a prize is worth. That is what its penalty costs, except under rule 30."""
    unowned = stake == "capture" and board.rules.capture_prize == "unowned"
    return _STAKES.get("cell" if unowned else stake, 0.0)


def ordered_moves(board: Board, land: Land, phase: Phase) -> Sequence[Move]:
    """Sort the legal moves by what they promise."""
    moves = legal_moves(board, land, phase)
    if isinstance(phase, phases.Acting):
        return _ordered_actions(board, land, phase.turn, moves)
    if isinstance(phase, phases.Choosing):
        cells = sorted(indices(phase.cells), key=lambda cell: -_appeal(board, land, phase, cell))
        return tuple([Choose(phase.action, board.layout.at[cell]) for cell in cells])
    if isinstance(phase, phases.Deciding):
        odds = _odds(board, land, phase.turn, phase.origin, phase.target)
        won, lost = _swings(board, land, phase.turn, phase.target)
        if _pending(board, land, phase) + odds * won + (1 - odds) * lost < _PATIENCE / 2:
            return tuple(moves)[::-1]
    return tuple(moves)


def _ordered_actions(board: Board, land: Land, turn: Turn, moves: Sequence[Move]) -> Sequence[Move]:
    """Put each target's best attack before its others, so that a narrow search sees several."""
    index, delay = board.layout.index, _delay(board, turn)
    lead, left = _lead_of(scores(board, land), turn.player), land.empty.bit_count()
    # Won or lost, an attack on an empty cell brings the end nearer, as `evaluate` rewards.
    filling = 2 * _PATIENCE + 10 * delay * (lead >= 0)
    if lead > 0 and left:
        filling += _PROGRESS + _FINALITY * lead / (left * (left + 1))
    by_an_exit = in_range_of(board, land.empty, land.closed)
    critical = _critical_cells(board, land)
    swings = functools.cache(functools.partial(_swings, board, land, turn))

    def promise(move: Move) -> float:
        if isinstance(move, Relocate):
            strength = _CARD_POINT * board.stock.strengths[land.cards[index[move.origin]]]
            return (_PATIENCE + strength) * (by_an_exit >> index[move.target] & 1)
        if not isinstance(move, Attack):
            return _PATIENCE
        origin, target = index[move.origin], index[move.target]
        gain = _promise(board, land, turn, origin, target) + filling * (land.empty >> target & 1)
        if critical >> target & 1:
            odds, (won, lost) = _odds(board, land, turn, origin, target), swings(target)
            gain += odds * won + (1 - odds) * lost
        return gain

    def idle(move: Move) -> bool:
        """Tell whether a move is an attack that almost surely leaves the board as it is."""
        if not isinstance(move, Attack) or land.empty >> (target := index[move.target]) & 1:
            return False
        return _odds(board, land, turn, index[move.origin], target) < _HOPELESS

    firsts, others = dict[object, Move](), []
    for move in sorted(moves, key=promise, reverse=True):
        target = move.target if isinstance(move, Attack) else type(move)
        if firsts.setdefault(target, move) is not move:
            others.append(move)
    ordered = *firsts.values(), *others
    # A search prefers any move to one that loses at once, so it would repeat an idle attack
    # forever. In a game that drags on these go last, where a narrow search may not see them.
    return tuple(sorted(ordered, key=idle)) if delay and lead < 0 else ordered


def _swings(board: Board, land: Land, turn: Turn, target: int) -> tuple[float, float]:
    """Return what a won and a lost fight bring by enclosure, or by ending the game."""

    def swing(after: Land, cells: int, stake: float) -> float:
        if ending(board, after, turn) is None:
            return _expected_lead(board, after, turn.player) - before - cells
        lead = _lead_of(scores(board, after), turn.player) + int(stake)
        return _DECISIVE * ((lead > 0) - (lead < 0))

    before, stake = _expected_lead(board, land, turn.player), land.conditions[target].stake
    cells = 1 if (land.empty | land.dead) >> target & 1 else 2
    lost = land.killed(target) if land.empty >> target & 1 else land
    return (
        swing(land.given(target, turn.player), cells, _prize(board, stake)),
        swing(lost, 0, -_STAKES.get(stake, 0.0)),
    )


def _appeal(board: Board, land: Land, phase: phases.Choosing, cell: int) -> float:
    """Guess how good a cell is to choose: a strong card is to gain, and a weak one to lose."""
    card = land.cards[cell]
    strength = 0 if card == NO_CARD else board.stock.strengths[card]
    own = land.owned[phase.mover] >> cell & 1
    match phase.action:
        case "claim" | "capture":
            neighbours = grow(1 << cell, board.layout.around) & land.owned[phase.mover]
            return neighbours.bit_count() + strength * (phase.action == "capture")
        case "swap" if phase.picked is not None:
            return -100 if own else strength
        case "swap" if not own:
            return -100
    return -strength


def _both_scores(board: Board, owned: tuple[int, ...], empty: int, closed: int) -> list[Points]:
    """Return the present scores and the lasting ones.

    Lasting scores are counted with no empty cell left to save a territory from rule 24. The cards
    play no part, and most of a search's positions differ only in those.
    """
    land = board.bare.evolve(owned=owned, empty=empty, closed=closed)
    return [scores(board, land), scores(board, land.evolve(empty=0))]


def _expected_lead(board: Board, land: Land, player: int) -> float:
    """Blend a player's present lead with their lasting one."""
    both = board.cached(_both_scores)(land.owned, land.empty, land.closed)
    now, later = [_lead_of(points, player) for points in both]
    return now + _FORESIGHT * (later - now)


def _lead_of(points: Points, player: int) -> int:
    return points[player] - max(score for seat, score in enumerate(points) if seat != player)


def _critical_cells(board: Board, land: Land) -> int:
    """Return the cells where a fight may end the game, or settle an enclosure."""
    cells, full = 0, land.evolve(empty=0)
    for player in range(len(land.owned)):
        if (last := exits(board, land, player)).bit_count() == 1:
            cells |= last
        if board.rules.enclosure:
            cells |= grow(sum(cut_off(board, full, player)), board.layout.around)
    return cells


def _to_fill(board: Board, land: Land, player: int) -> int:
    """Return the empty cells that a player may come to attack.

    The others do not delay the end, so a rival loses nothing by taking them.
    """
    around, free = board.layout.around, land.empty | land.dead
    near = grow(land.owned[player] & land.holding, around) | exits(board, land, player)
    return flood(near & free, free, around) & land.empty
