"""Rules are saved by their annotations."""

import dataclasses
import enum
import json
import runpy
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Final, Literal, NamedTuple, NewType, Optional

import attrs
import pytest

from boardrules.authoring import Bag, CellList, Hidden
from boardrules.records import Record, RecordError
from boardrules.topology import Board, CellSet, Graph, Grid, Hex, HexGrid, Point, Square, SquareGrid
from tests.toys import Endless


class Speed(enum.IntEnum):
    SLOW = 1
    FAST = 2


class Side(enum.StrEnum):
    LEFT = "l"


class Pair(NamedTuple):
    low: int
    high: int = 9


@attrs.frozen
class Open:
    pass


@attrs.frozen
class Shut:
    key: int = 0


@attrs.frozen
class Tree:
    branches: "tuple[Tree, ...]" = ()


def holding(kind):
    fields = {"option": attrs.field(type=kind)}
    return attrs.make_class("Rules", fields, bases=(Endless,), frozen=True)


def load(kind, written):
    game = holding(kind)
    text = json.dumps({"version": 1, "game": "g", "rules": {"option": written}, "moves": []})
    return Record.loads(text, games={"g": game}).rules.option


def assert_round_trip(rules):
    text = Record(rules).dumps()
    assert Record.loads(text, games=[type(rules)]).rules == rules
    return json.loads(text)["rules"]


@pytest.mark.parametrize(
    ("kind", "value", "written"),
    [
        (int, 10**30, 10**30),
        (float, 0.1, 0.1),
        (float | int, 6, 6),
        (str, 'a,b=(1) "é"\n\u2028🐢', 'a,b=(1) "é"\n\u2028🐢'),
        (Fraction, Fraction(-1, 3), "-1/3"),
        (Speed, Speed.FAST, "FAST"),
        (Side, Side.LEFT, "LEFT"),
        (Literal[1, True, "1", Speed.SLOW], True, True),
        (Literal[Speed.SLOW], Speed.SLOW, "SLOW"),
        (Optional[int], None, None),  # noqa: UP045
        (int | bool, True, True),
        (int | Literal["all"], "all", "all"),
        (NewType("Size", int), 3, 3),
        (tuple[int, str], (1, "a"), [1, "a"]),
        (Sequence[int], (1, 2), [1, 2]),
        (frozenset[int], frozenset({10, 9}), [9, 10]),
        (frozenset[str], frozenset("cab"), ["a", "b", "c"]),
        (frozenset[Hex] | None, frozenset({Hex(1, -2)}), [{"q": 1, "r": -2}]),
        (Pair, Pair(1, 2), {"low": 1, "high": 2}),
        (tuple[Shut | Open, ...], (Open(),), [{"$type": "Open"}]),
        (Tree, Tree((Tree(),)), {"branches": [{"branches": []}]}),
        (Any, (1, ("a", None)), [1, ["a", None]]),
        (
            Hidden[Speed],
            Hidden([1], [[Speed.FAST]]),
            {"sizes": [1], "known": [["FAST"]], "shown": []},
        ),
        (
            Hidden[Open | Shut],
            Hidden([1], [[Open()]]),
            {"sizes": [1], "known": [[{"$type": "Open"}]], "shown": []},
        ),
        (Hidden, Hidden([1], [["K"]]), {"sizes": [1], "known": [["K"]], "shown": []}),
        (
            Hidden[Speed],
            Hidden([1, 0], [[Speed.FAST], []], shown=[(1, 0, Speed.FAST)]),
            {"sizes": [1, 0], "known": [["FAST"], []], "shown": [[1, 0, "FAST"]]},
        ),
        (Bag[Speed], Bag({Speed.FAST: 2, Speed.SLOW: 1}), {"items": ["SLOW", "FAST", "FAST"]}),
        (Bag, Bag("aba"), {"items": ["a", "a", "b"]}),
        (Point, Point("inn"), {"name": "inn"}),
        (Graph, Graph([("b", "a")]), {"links": [["a", "b"]], "places": None}),
        (Graph, Graph([], {"a": (1, 0.5)}), {"links": [], "places": [["a", 1.0, 0.5]]}),
        (SquareGrid, SquareGrid(1, 1), {"diagonals": False, "cells": [["a1", 0, 0]]}),
    ],
)
def test_a_value_is_written_plainly_and_comes_back_with_its_type(kind, value, written):
    assert assert_round_trip(holding(kind)(value)) == {"option": written}
    assert repr(load(kind, written)) == repr(value) or isinstance(value, frozenset)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (SquareGrid | HexGrid, HexGrid.hexagon(3, top="pointy").without("a1 c3")),
        (SquareGrid, SquareGrid(3, 2, diagonals=True).renamed({Square(0, 0): "home"})),
        (CellSet[Hex], HexGrid.hexagon(2).cell_set("a1 b2")),
        (CellSet[Point], SquareGrid(3, 3).wrapped().cell_set("a1 b2")),
        (CellList[Square], CellList(SquareGrid(2, 2).cell_set("a1 b2"))),
        (Board[Any], HexGrid.hexagon(2).corner_graph()),
        (Grid[Hex] | None, HexGrid.hexagon(2)),
    ],
)
def test_grids_and_their_sets_travel_whole(kind, value):
    assert load(kind, assert_round_trip(holding(kind)(value))["option"]) == value


def test_grids_open_as_version_1_wrote_them():
    squares = {"diagonals": True, "cells": [["a1", 0, 0], ["b1", 1, 0]]}
    hexes = {"top": "flat", "cells": [["home", 2, -1]]}
    chosen = load(CellSet[Square], {"grid": squares, "cells": ["b1"]})
    assert chosen == SquareGrid(2, 1, diagonals=True).cell_set("b1")
    assert load(SquareGrid | HexGrid, hexes).cell("home") == Hex(2, -1)


@pytest.mark.parametrize(
    ("kind", "written", "message"),
    [
        (str, 6, "option: expected text, got 6"),
        (float, True, "option: expected a number, got true"),
        (float, 10**400, "option: expected a number"),
        (Fraction, 0.5, "option: expected a fraction"),
        (Fraction, "1/0", "option: expected a fraction"),
        (Fraction, "1e999999999", "option: expected a fraction"),
        (Speed, 1, 'option: expected "SLOW" or "FAST", got 1'),
        (Literal[1], True, "option: expected 1, got true"),
        (int | None, "6", 'option: expected a whole number or null, got "6"'),
        (tuple[str, ...], "ab", 'option: expected a list, got "ab"'),
        (tuple[int, int], [1], "option: expected a list of 2, got a list of 1"),
        (tuple[Hex, ...] | None, [{"q": 1, "r": "2"}], r"option\[0\].r: expected a whole number"),
        (tuple[int, ...], [0] * 100_001, "option: a record holds at most 100,000"),
        (Hex, {"q": 1}, 'option: the field "r" is missing'),
        (Open | Shut, {"$type": "os.system"}, r'option.\$type: expected "Open" or "Shut"'),
        (Graph, {"links": [["a", "a"]]}, "option: link 1 must be a pair of two different"),
        (Graph, {"links": [], "places": [["a", 0, 0], ["a", 1, 1]]}, "once for each point"),
        (CellSet, {"grid": {"links": [["a", 1]]}, "cells": []}, r"option.grid.links\[0\]\[1\]"),
        (Any, {"a": 1}, "option: expected a plain value"),
    ],
)
def test_nothing_is_coerced(kind, written, message):
    with pytest.raises(RecordError, match=message):
        load(kind, written)


@pytest.mark.parametrize(
    ("kind", "value", "reason"),
    [
        (float, float("inf"), "got Infinity"),
        (float, float("nan"), "got NaN"),
        (int, "6", "expected a whole number"),
        (int, True, "expected a whole number"),
        (str, "\ud800", "surrogate"),
        (Any, Fraction(1, 2), "another value"),
        (Any, len, "cannot hold a builtin_function"),
        (list[int], [1], "cannot hold a list"),
        (bytes, b"", "cannot hold a bytes"),
        ("Unknown", 1, "NameError"),
    ],
)
def test_what_would_not_load_is_not_saved(kind, value, reason):
    with pytest.raises(RecordError, match=f"rules.option: cannot be saved: .*{reason}"):
        Record(holding(kind)(value)).dumps()


def test_a_dataclass_is_saved_without_the_fields_that_it_derives():
    @dataclasses.dataclass(frozen=True)
    class Rules(Endless):
        size: Annotated[int, "cells"] = 3
        odds: "Fraction" = dataclasses.field(default_factory=Fraction)
        most: Final[int] = 1
        table: "NotImported" = dataclasses.field(init=False, default=None)  # noqa: F821

    assert assert_round_trip(Rules(4)) == {"size": 4, "odds": "0", "most": 1}


def test_attrs_fields_go_by_the_names_that_the_constructor_takes():
    @attrs.frozen
    class Rules(Endless):
        _secret: int
        lower: int = attrs.field(alias="least", converter=abs, kw_only=True)

    assert assert_round_trip(Rules(1, least=-2)) == {"secret": 1, "least": 2}


def test_a_strangers_validator_is_reported_as_ours():
    @attrs.frozen
    class Rules(Endless):
        size: int = attrs.field(validator=attrs.validators.in_((1, 2)))

    text = Record(Rules(2)).dumps().replace('"size": 2', '"size": 3')
    with pytest.raises(
        RecordError, match=r"rules.size: ValueError: 'size' must be in \(1, 2\) \(got 3\)$"
    ):
        Record.loads(text, games=[Rules])


LAZY = """
import dataclasses, typing, attrs
from tests.toys import Endless
if typing.TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction
    from elsewhere import Table

@{decorator}
class Rules(Endless):
    odds: Sequence[Fraction] | None
    table: typing.ClassVar[Table]
"""


@pytest.mark.parametrize("decorator", ["attrs.frozen", "dataclasses.dataclass(frozen=True)"])
def test_annotations_may_name_what_only_type_checkers_import(decorator, tmp_path):
    future = "from __future__ import annotations" if sys.version_info < (3, 14) else ""
    (tmp_path / "lazy.py").write_text(future + LAZY.format(decorator=decorator))
    rules = runpy.run_path(str(tmp_path / "lazy.py"))["Rules"]((Fraction(1, 2),))
    assert assert_round_trip(rules) == {"odds": ["1/2"]}
