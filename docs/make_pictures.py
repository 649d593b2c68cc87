"""Draw the manual's pictures into docs/img. Run it when a test says that they are out of date."""

import contextlib
import random
import re
import runpy
import tempfile
from pathlib import Path

from boardrules import CHANCE, replay
from boardrules.games import conect_go, six, tortuga
from boardrules.protocols import Label, Line, Picture, Piece, Tile
from boardrules.render import svg
from boardrules.topology import HexGrid, SquareGrid

DOCS = Path(__file__).parent


def six_pictures():
    """Show an enclosure that takes a rival's mark, and a win by a line."""
    start = six.Rules(width=9, height=7).start()
    colouring = replay(start, "b4 c4 g5 c5 d5 f4 h4 c3 d3 g3 f6 e4")
    line = replay(start, "b1 b3 d2 c2 d3 c4 e3 e4 f5 f4 d5 g6")
    return {
        "six-start": svg(six.Rules().start().play("j10"), last_move="j10"),
        "six-colouring": svg(colouring, last_move="e4"),
        "six-line": svg(line, last_move="g6"),
    }


def tortuga_pictures():
    """Show the set-up, the ways forward, and a chain that overturns two turtles."""
    rules = tortuga.Rules()
    before = rules.set_up(turtles=["d2 c1 e1 b2 f3", "d3 e4 c5 d7 b5 e6"], overturned="b4")
    chain = "d2:d4:f4"
    lone = rules.set_up(turtles=["d3 e3", "d7 c6 e6"])
    ways = [move for move in lone.legal_moves() if lone.format_move(move).startswith("d3")]
    return {
        "tortuga-start": svg(rules.start()),
        "tortuga-moves": svg(lone, moves=ways, caption="Two steps and a hop from d3"),
        "tortuga-chain": svg(before.play(chain), last_move=chain, caption=f"After {chain}"),
    }


def conect_go_pictures():
    """Show the deal on the full board, and a small game between players who always attack."""
    start, _ = _conect_go_after(conect_go.Rules(), attacks=0)
    middle, last = _conect_go_after(conect_go.Rules(size=6), attacks=40)
    return {"conect-go-start": svg(start), "conect-go-middle": svg(middle, last_move=last)}


def _conect_go_after(rules, attacks):
    rng, state, last = random.Random(3), rules.start(), None
    while state.outcome is None:
        moves = state.legal_moves()
        options = [move for move in moves if isinstance(move, conect_go.Attack)]
        if state.to_move is CHANCE:
            move = state.sample_chance(rng)
        elif not options:
            move = moves[0]
        elif attacks:
            move = last = rng.choice(options)
            attacks -= 1
        else:
            break
        state = state.after(move)
    return state, last


def example_pictures():
    """Show the example games, each of which describes its picture in a few lines."""
    hexes = replay(_example("hex_game", 7), "d4 d5 c5 d3 e3 e2 f2 c6 b6 b7 a7 f1 g1")
    gomoku = replay(_example("gomoku", 9), "e5 f6 d5 f5 f4 d6 e6 g3")
    pawns = replay(_example("breakthrough"), "d2-d3 e7-e6 d3-c4 b7-b6")
    morris = replay(_example("nine_mens_morris"), "d2 d6 f4 b4 f2 b2 f6 b2 d5")
    skirmish = replay(_example("skirmish"), "d1-d3 e6-e4")
    stacks = "stone-a1 stone-b1 a1-b1 stone-c1 stone-d4 cap-b2 b1-c1 stone-c3 stone-b3 b2-b3"
    market = replay(_example("night_market"), "lantern tea barter pearl silk lantern tea silk silk")
    return {
        "cairns": svg(replay(_example("cairns"), stacks), last_move="b2-b3"),
        "night-market": svg(market.view(0), caption="Player 0's view, after a peek"),
        "hex": svg(hexes, last_move="g1"),
        "gomoku": svg(gomoku, last_move="g3"),
        "breakthrough": svg(pawns, flipped=True),
        "morris": svg(morris, last_move="d5"),
        "skirmish": svg(skirmish),
    }


def _example(name, *options):
    path = DOCS.parent / "examples" / "games" / f"{name}.py"
    return runpy.run_path(str(path))["Rules"](*options).start()


def topology_pictures():
    """Show the shapes, a path round a hole, a ring and a line."""
    shapes = {
        "hexagon": HexGrid.hexagon(3),
        "rhombus": HexGrid.rhombus(4, 4, top="pointy"),
        "rectangle": HexGrid.rectangle(5, 4),
        "triangle": HexGrid.triangle(4, top="pointy"),
        "diamond": SquareGrid.rhombus(3),
    }
    lakes = SquareGrid(10, 10).without("c5 c6 d5 d6 g5 g6 h5 h6")
    hexagon = HexGrid.hexagon(4)
    line = hexagon.line(hexagon.cell("a1"), hexagon.cell("f5"))
    return {f"topology-{name}": svg(grid, coordinates="cells") for name, grid in shapes.items()} | {
        "topology-path": svg(lakes, cells="c4 c7", path=lakes.path(*lakes.cell_set("c4 c7"))),
        "topology-ring": svg(hexagon, cells=hexagon.ring(hexagon.cell("d4"), 2)),
        "topology-line": svg(hexagon, cells=line),
    }


def movement_pictures():
    """Show the guide's cheapest path, what a budget reaches, and two fields of view."""
    grid = HexGrid.hexagon(4)
    start, marsh = grid.cell("b3"), grid.cell_set("c3 c4 d3 d4 d5 e3")

    def cost(_, target):
        return 3 if target in marsh else 1

    ground = [Tile(cell, "owned", legend="marsh: a step costs 3") for cell in marsh]
    reached = grid.reach(start, 3, cost=cost)
    prices = [Label(cell, str(price)) for cell, price in reached.items()]
    path = grid.path(start, grid.cell("f3"), cost=cost)
    return {
        "topology-cost": svg(Picture(grid, ground), path=path),
        "topology-reach": svg(Picture(grid, ground + prices), cells=set(reached) - marsh),
        "topology-sight-hex": _sight(HexGrid.hexagon(5), "d4", "d6 e5 f3 b2"),
        "topology-sight-square": _sight(SquareGrid(9, 9), "d4", "e4 d6 e5 b3 c2 b5"),
    }


def _sight(grid, viewer, walls):
    items = [Tile(cell, "dead", legend="wall") for cell in grid.cell_set(walls)]
    seen = grid.visible(grid.cell(viewer), blocked=walls) - grid.cell_set(walls)
    return svg(Picture(grid, [*items, Piece(grid.cell(viewer), 0)]), cells=seen)


def turn_pictures():
    """Show a set turned and mirrored, a spiral, directions, diagonals, coordinates and sides."""
    grid = HexGrid.hexagon(4)
    middle, shape, north = grid.cell("d4"), grid.cell_set("e4 f4 f3"), grid.direction("N")

    def with_image(image, *more):
        pieces = [Piece(cell, 0, legend="before") for cell in shape]
        return Picture(grid, [*pieces, *(Piece(cell, 1, legend="after") for cell in image), *more])

    arrows = [Piece(cell, None, facing=grid.towards(cell, middle)) for cell in grid.ring(middle, 3)]
    rectangle = HexGrid.rectangle(5, 4)
    doubled = [Label(cell, "{},{}".format(*cell.to_doubled("flat"))) for cell in rectangle]
    mirror = Line(grid.line(grid.cell("d1"), grid.cell("d7")))
    return {
        "topology-rotated": svg(with_image(shape.rotated(2, about=middle)), cells=[middle]),
        "topology-reflected": svg(with_image(shape.reflected(north, about=middle), mirror)),
        "topology-spiral": svg(grid, path=grid.spiral(middle, 2), coordinates="none"),
        "topology-towards": svg(Picture(grid, arrows), cells=[middle], coordinates="none"),
        "topology-diagonals": svg(
            Picture(grid, [Piece(middle, 0)], style="chequered"),
            moves=[middle + way for way in grid.diagonal_directions],
            coordinates="none",
        ),
        "topology-doubled": svg(Picture(rectangle, doubled), coordinates="none"),
        "topology-side": svg(rectangle, cells=rectangle.side("W") | rectangle.side("N")),
    }


def graph_pictures():
    """Show a torus and the corners of a hex map."""
    torus, hexagon = SquareGrid(5, 4).wrapped(), HexGrid.hexagon(3)
    corners = hexagon.corner_names(hexagon.cell("c3"))
    return {
        "topology-torus": svg(torus, cells=torus.ring(torus.cell("a1"), 1)),
        "topology-corners": svg(hexagon.corner_graph(), cells=corners),
    }


def guide_pictures():
    """Run the code of the guide to pictures, so that it shows just what that code draws."""
    page = (DOCS / "guides" / "pictures.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
        return {f"guide-{file.stem}": file.read_text() for file in Path().glob("*.svg")}


def pictures():
    """Return the text of each picture by the name of its file."""
    makers = (
        six_pictures,
        tortuga_pictures,
        conect_go_pictures,
        example_pictures,
        topology_pictures,
        movement_pictures,
        turn_pictures,
        graph_pictures,
        guide_pictures,
    )
    return {f"{name}.svg": f"{text}\n" for make in makers for name, text in make().items()}


if __name__ == "__main__":
    (DOCS / "img").mkdir(exist_ok=True)
    for name, text in pictures().items():
        (DOCS / "img" / name).write_bytes(text.encode())
