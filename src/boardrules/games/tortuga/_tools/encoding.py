"""Tortuga for a learner: an action for each step and each single hop, then `stop` and `pass`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from boardrules import IllegalMove, Violation
from boardrules.games.tortuga._board import FORWARD, Board, south_cells
from boardrules.games.tortuga._moves import Chain, Hop, Move, Pass, Step
from boardrules.games.tortuga._notation import format_move
from boardrules.games.tortuga._refusals import refuse
from boardrules.protocols import Encoding, Plane
from boardrules.topology import Hex, HexGrid

if TYPE_CHECKING:
    from boardrules.games.tortuga._state import State


class HopByHop(Encoding["State", Move]):
    """A chain is entered hop by hop, so that the chains are never listed.

    It ends by itself when it cannot go on. So `stop` is legal only where there is a choice, and
    each chain has one sequence of actions.
    """

    def __init__(self, board: Board) -> None:
        grid = board.grid
        self._steps = tuple(Step(origin, target) for origin, target in _lines(grid, 1))
        self._hops = tuple(
            (origin, Hop(landing, sign))
            for origin, landing in _lines(grid, 2)
            for sign in ("", "+", "-")
        )
        self._numbers = {part: n for n, part in enumerate((*self._steps, *self._hops))}
        self._stop, self._pass = len(self._numbers), len(self._numbers) + 1
        moves: list[Move] = [*self._steps, *(Chain(origin, [hop]) for origin, hop in self._hops)]
        names = [*(format_move(grid, move) for move in moves), "stop", "pass"]
        super().__init__(names, grid=grid, max_length=most_actions(board))

    def actions_for(self, state: "State", move: Move, /) -> tuple[int, ...]:
        """Return a step's one action, or a chain's hops and any `stop`."""
        if not isinstance(move, Chain):
            return (self._pass if isinstance(move, Pass) else self._numbers[move],)
        hops = tuple(map(self._numbers.__getitem__, _links(state, move)))
        return (*hops, self._stop) if state.continuations(move).chains else hops

    def legal_actions(self, state: "State", begun: tuple[int, ...], /) -> list[int]:
        """Return the ways on from the chain so far, or else from each of the mover's turtles."""
        turtles = state.turtles(state.to_move or 0)
        actions: list[int] = []
        for chain in [self._chain(begun)] if begun else [Chain(cell, ()) for cell in turtles]:
            ways = state.continuations(chain)
            actions += [self._numbers[step] for step in ways.steps]
            actions += [self._numbers[chain.target, longer.hops[-1]] for longer in ways.chains]
            actions += [self._stop] * ways.may_stop
        return actions or [self._pass]

    def move_for(self, state: "State", actions: tuple[int, ...], /) -> Move | None:
        """Return the move, unless it is a chain that could go on."""
        last = actions[-1]
        if last < len(self._steps):
            return self._steps[last]
        if last >= self._stop:
            return Pass() if last == self._pass else self._chain(actions[:-1])
        chain = self._chain(actions)
        return None if state.continuations(chain).chains else chain

    def why_illegal(self, state: "State", actions: tuple[int, ...], /) -> Violation | None:
        """Judge the move that the actions stand for, or the chain as far as it goes."""
        begun, last = actions[:-1], actions[-1]
        hopping = len(self._steps) <= last < self._stop
        if begun and last != self._stop:
            chain = self._chain(begun)
            if not hopping or self._hop(last)[0] != chain.target:
                so_far, cell = state.format_move(chain), state.grid.name(chain.target)
                message = f"the chain {so_far} is under way, and can only hop on from {cell}"
                return refuse("chain_under_way", 5, message, cell=cell, move=so_far).violation
        if actions == (self._stop,):
            message = "no chain is under way, so none can stop"
            return refuse("no_chain", 10, message, move="stop").violation
        if not hopping:
            return state.why_illegal(self.move_for(state, actions) or Pass())
        try:
            state.continuations(self._chain(actions))
        except IllegalMove as error:
            return error.violation
        return None

    def planes(self, view: "State", player: int, begun: tuple[int, ...], /) -> dict[str, Plane]:
        """Show the board as the hops so far leave it, and what limits the rest of the chain."""
        board, hopper, crossed = view, set(), set()
        if begun:
            chain = self._chain(begun)
            board, hopper = view.after(chain), {chain.target}
            crossed = {view.grid.line(at, hop.landing)[1] for at, hop in _links(view, chain)}
        crossed_rival = not view.turtles(1 - player).isdisjoint(crossed)
        duty = view.to_move == player and view._turn().must_capture != 0
        limit = view.rules.move_limit
        return {
            "own turtles": board.turtles(player),
            "rival turtles": board.turtles(1 - player),
            "overturned": board.overturned(),
            "own home": {view.home(player)},
            "rival home": {view.home(1 - player)},
            "hopper": hopper,
            "crossed own": not view.turtles(player).isdisjoint(crossed),
            "crossed rival": crossed_rival,
            "must capture": duty and not crossed_rival,
            "moves left": 1 if limit is None else (view.moves_left or 0) / limit,
        }

    def _hop(self, action: int) -> tuple[Hex, Hop]:
        return self._hops[action - len(self._steps)]

    def _chain(self, actions: tuple[int, ...]) -> Chain:
        return Chain(self._hop(actions[0])[0], [self._hop(action)[1] for action in actions])


def _lines(grid: HexGrid, length: int) -> Iterator[tuple[Hex, Hex]]:
    """Yield the ends of every straight line of this length, South's forward ones first."""
    for sense in (length, -length):
        for cell in grid:
            yield from ((cell, end) for way in FORWARD if (end := cell + way * sense) in grid)


def _links(state: "State", chain: Chain) -> Iterator[tuple[Hex, Hop]]:
    """Yield each hop of a chain, with the cell that it leaves."""
    return zip(state.move_cells(chain), chain.hops, strict=False)


def most_actions(board: Board) -> int:
    """Bound the actions of a game (rule 13): each step or hop uses up some of the `fuel`."""
    rules = board.rules
    worth = fuel(rules.side)
    advances = 2 * sum(worth[2 * cell.r + cell.q] for cell in south_cells(rules.side, rules.layout))
    stops = advances if rules.chain == "free" else 0
    passes = advances + 1 if rules.blocked == "passes" else 0  # There are never two in a row.
    most = advances + stops + passes
    longest_move = 2 * (rules.side - 1) + 1
    return most if rules.move_limit is None else min(most, rules.move_limit * longest_move)


def fuel(side: int) -> dict[int, int]:
    """Value a turtle by its height, `2r + q` as its owner sees it, so that the total always falls.

    Going forward lowers a turtle's value. An overturned one has the greater of the two values that
    it could take, so turning it up adds nothing. Overturning a rival that is `k` past the middle
    adds `worth[-k] - worth[k]`, and the hop from `-k - 1` to `-k + 1` is made to cost more.
    """
    top = 2 * (side - 1)
    worth = {height: top - height for height in range(-1, top + 1)}
    for k in range(1, top):
        worth[-k - 1] = worth[-k + 1] + worth[-k] - worth[k] + 1
    return worth
