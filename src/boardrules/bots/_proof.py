"""Proofs that a player wins, whatever the others and chance do."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, filterfalse, islice
from typing import Generic, TypeAlias, cast

import attrs

from boardrules import BoardRulesError, Outcome, State
from boardrules.bots._limits import Budget, GameTooLarge, legal_among, ordered_moves, put_first
from boardrules.core._checks import check_choice, check_player, check_whole
from boardrules.core._errors import brief
from boardrules.core._games import check_state
from boardrules.core._protocol import MoveT, offers

# The length of the shortest known win from a position, and its first move.
_Plan: TypeAlias = dict[State[MoveT], tuple[float, MoveT]]

_BUDGET = 3_000_000
_DEEPEST = 200  # Each move of depth takes up to three frames of Python's stack.
_WIDTH = 4  # How many of the game's first choices the narrow search tries.
_NARROW_SHARE = 4  # It gets this many steps for each one of the full search.
_FIRST_TURN = 2_000  # The steps of the full search's first turn. Each turn is longer.
_ORDER_STEPS = 20  # What asking a game for its order counts as.
_KILLERS = 2
_SHORT = 4  # A win of up to this many moves is tried again before the game is asked for its order.
_TABLE_SIZE = 100_000


@attrs.frozen(eq=False)
class ForcedWin(Generic[MoveT]):
    """A proof that a player wins, from `forced_win`. It is also a bot that plays the win out.

    Attributes:
        player: The seat that wins.
        depth: The most moves that it takes, those of all players and of chance together. A quicker
            win may exist.
    """

    player: int
    depth: int
    _plan: Mapping[State[MoveT], tuple[float, MoveT]] = attrs.field(repr=False)
    # Most positions are won at once by a move that has done so elsewhere, and are not in the plan.
    _last_moves: Sequence[MoveT] = attrs.field(repr=False)

    def __call__(self, state: State[MoveT], rng: random.Random, /) -> MoveT:
        """Give the winner's move.

        Raises:
            BoardRulesError: If the proof has no move for this position.
        """
        if check_state("state", state).to_move == self.player:
            for move in legal_among(self._last_moves, state.legal_moves()):
                outcome = state.after(move).outcome
                if outcome is not None and self.player in outcome.winners:
                    return move
            if state in self._plan:
                return self._plan[state][1]
        raise BoardRulesError(
            f"the proof has no move for player {self.player} at {brief(state)}: it must play that "
            "seat from the position that was proved, and be shown the whole state"
        )


@attrs.frozen
class WinSearch(Generic[MoveT]):
    """What `search_for_win` found out.

    Attributes:
        proof: The forced win, or `None` if none was found.
        no_win_within: The player cannot force a win in this many moves or fewer, those of all
            players and of chance together. Every move was tried to this depth. It is -1 if the
            player has already won.
        complete: Whether the question is settled: there is a proof, or none exists at any depth.
    """

    proof: ForcedWin[MoveT] | None
    no_win_within: int
    complete: bool


def forced_win(
    state: State[MoveT], player: int, *, budget: int = _BUDGET
) -> ForcedWin[MoveT] | None:
    """Look for a proof that a player wins, whatever the others and chance do.

    To win is to be among the outcome's `winners`, within 200 moves. Even a partner is not trusted
    to help. All players see the whole state, so a proof cannot play from a view that hides
    something. A game's `ordered_moves()` lets the search go much deeper, and can never make a proof
    wrong.

    Args:
        state: Any position.
        player: The seat that is to win. It need not be to move.
        budget: The most steps to take, which bounds the time and the memory. A step is one move
            tried. One budget always gives one result.

    Returns:
        The proof, or `None` if none was found. That does not mean that none exists:
            `search_for_win` also says how far it looked.

    Examples:
        >>> import random
        >>> from boardrules import replay
        >>> from boardrules.games import six
        >>> state = replay(six.Rules.tic_tac_toe().start(), "a1 b1")
        >>> proof = forced_win(state, 0)
        >>> proof.depth, state.format_move(proof(state, random.Random(0)))
        (5, 'b2')
    """
    return search_for_win(state, player, budget=budget).proof


def search_for_win(
    state: State[MoveT], player: int, *, budget: int = _BUDGET, include_cut_off: bool = True
) -> WinSearch[MoveT]:
    """Search as `forced_win` does, and also say how deep a win has been ruled out.

    With `include_cut_off=False`, a game that a move limit cuts off is not a win for anyone.

    Examples:
        >>> from boardrules.games import six
        >>> search_for_win(six.Rules.tic_tac_toe().start(), 0).complete
        True
        >>> search_for_win(six.Rules.gomoku().start(), 0, budget=10_000)
        WinSearch(proof=None, no_win_within=2, complete=False)
    """
    player = check_player(player, check_state("state", state).rules.players)
    left, turn = check_whole("budget", budget, 1), _FIRST_TURN
    plan: _Plan[MoveT] = {}
    check_choice("include_cut_off", include_cut_off, (True, False))
    full = _Prover(player, include_cut_off, plan, narrow=False)
    provers = [(full, 1)]
    if offers(state, "ordered_moves"):
        provers.append((_Prover(player, include_cut_off, plan, narrow=True), _NARROW_SHARE))
    proof = None
    while proof is None and left > 0 and full.least <= _DEEPEST:
        for prover, share in provers:
            if proof is None and left > 0 and prover.least <= _DEEPEST:
                steps = Budget(granted := min(turn * share, left))
                proof = prover.deepen(state, steps)
                left -= granted - steps.left
        turn += turn // 2
    settled = proof is not None or full.least == math.inf
    return WinSearch(proof, int(min(full.least - 1, _DEEPEST)), settled)


@attrs.define
class _Prover(Generic[MoveT]):
    """A deepening search for a win, which can be stopped and can go on from its table.

    The defenders always get every move, so a win is a proof. A narrow search gives the attacker
    only a few, and so its failure proves nothing. No result depends on the way to a position, and
    each move of a win leads to a shorter one, so cycles need no care.

    Attributes:
        plan: The wins that this search or another has proved.
        least: The fewest moves in which this search may yet find a win.
    """

    player: int
    include_cut_off: bool
    plan: _Plan[MoveT]
    narrow: bool
    least: float = 0
    _budget: Budget = attrs.field(init=False)
    _bounds: dict[State[MoveT], float] = attrs.Factory(dict)
    # The latest moves to win in each number of moves, and to hold out for each.
    _attacks: dict[float, list[MoveT]] = attrs.Factory(lambda: defaultdict(list))
    _defences: dict[float, list[MoveT]] = attrs.Factory(lambda: defaultdict(list))

    def deepen(self, state: State[MoveT], budget: Budget) -> ForcedWin[MoveT] | None:
        """Search on until there is a proof, or the budget is spent, or no depth is left."""
        self._budget = budget
        with suppress(GameTooLarge):
            while self.least <= _DEEPEST:
                length = self._length(state, int(self.least))
                if length <= self.least:
                    last = dict.fromkeys(move for moves, move in self.plan.values() if moves == 1)
                    return ForcedWin(self.player, int(length), self.plan, tuple(last))
                self.least = length
        return None

    def _length(self, state: State[MoveT], depth: int) -> float:
        """Return the length of a win within `depth` moves, or else the least that one may have."""
        self._budget.spend(1)
        mover = state.to_move
        if mover is None:
            outcome = cast(Outcome, state.outcome)
            won = self.player in outcome.winners and (self.include_cut_off or not outcome.truncated)
            return 0 if won else math.inf
        if not depth:
            return 1
        return self._attack(state, depth) if mover == self.player else self._defend(state, depth)

    def _attack(self, state: State[MoveT], depth: int) -> float:
        legal = state.legal_moves()
        for move in legal_among(self._attacks[1], legal):
            if self._length(state.after(move), 0) == 0:
                return 1
        if (known := self.plan.get(state)) and known[0] <= depth:
            return known[0]
        least = self._bounds.get(state, 1)
        if least > depth:
            return least
        # Most defences do not meet the threat, and the last short win beats them too.
        for limit in range(max(2, int(least)), min(depth, _SHORT) + 1):
            length = self._try(state, legal_among(self._attacks[limit], legal), limit)
            if length <= limit:
                return length
        first = self._first_choices(state, legal)
        while least <= depth:  # The shorter a win, the smaller its proof.
            limit = int(least)
            likely = first + legal_among(self._attacks[limit], legal)
            least = self._try(state, _in_turn(likely, () if self.narrow else legal), limit)
            if least <= limit:
                break
            if len(self._bounds) >= _TABLE_SIZE:
                self._bounds.clear()
            self._bounds[state] = least
        return least

    def _try(self, state: State[MoveT], moves: Iterable[MoveT], depth: int) -> float:
        """Return what `_length` does, for only these moves of the attacker."""
        least = math.inf
        for move in moves:
            length = self._length(state.after(move), depth - 1) + 1
            if length <= depth:
                # A longer win may lead back through here, and so must not replace a shorter one.
                if state not in self.plan or length < self.plan[state][0]:
                    self.plan[state] = length, move
                    put_first(self._attacks[length], move, _KILLERS)
                return length
            least = min(least, length)
        return least

    def _defend(self, state: State[MoveT], depth: int) -> float:
        legal, longest = state.legal_moves(), 0.0
        likely = legal_among(self._defences[depth], legal)
        if depth > 2 and isinstance(state.to_move, int):  # Near the end an order costs more.
            likely = self._first_choices(state, legal) + likely
        for move in _in_turn(likely, legal):
            longest = max(longest, self._length(state.after(move), depth - 1) + 1)
            if longest > depth:
                put_first(self._defences[depth], move, _KILLERS)
                break
        return longest

    def _first_choices(self, state: State[MoveT], legal: Sequence[MoveT]) -> list[MoveT]:
        if not offers(state, "ordered_moves"):
            return []
        self._budget.spend(_ORDER_STEPS)
        return legal_among(islice(ordered_moves(state), _WIDTH), legal)


def _in_turn(likely: Iterable[MoveT], others: Iterable[MoveT]) -> Iterator[MoveT]:
    """Yield the likely moves and then the others, each once."""
    first = dict.fromkeys(likely)
    return chain(first, filterfalse(first.__contains__, others))
