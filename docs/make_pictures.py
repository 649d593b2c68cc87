"""Draw the manual's pictures into docs/img. Run it when a test says that they are out of date."""

import contextlib
import random
import re
import runpy
import tempfile
from pathlib import Path

from boardrules import CHANCE, replay
from boardrules.games import conect_go, six, tortuga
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


def hex_pictures():
    """Show the example game, which describes its picture in two lines."""
    rules = runpy.run_path(str(DOCS.parent / "examples" / "games" / "hex_game.py"))["Rules"](7)
    state = replay(rules.start(), "d4 d5 c5 d3 e3 e2 f2 c6 b6 b7 a7 f1 g1")
    return {"hex": svg(state, last_move="g1")}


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
        hex_pictures,
        topology_pictures,
        guide_pictures,
    )
    return {f"{name}.svg": f"{text}\n" for make in makers for name, text in make().items()}


if __name__ == "__main__":
    (DOCS / "img").mkdir(exist_ok=True)
    for name, text in pictures().items():
        (DOCS / "img" / name).write_bytes(text.encode())
