import copy
import operator
import pickle
from collections.abc import Hashable, MutableSet, Set

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.topology import CellSet, Hex, HexGrid, Square, SquareGrid
from tests.topology.strategies import around, grids, kind, like, subsets

COMBINE = [operator.and_, operator.or_, operator.sub, operator.xor]
COMPARE = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
GRID = SquareGrid(3, 3)
SOME = GRID.cell_set("a1 b2")


@given(grids(), st.data())
def test_a_cell_set_holds_counts_orders_and_hashes_as_a_frozenset(grid, data):
    plain = data.draw(subsets(grid))
    some = grid.cell_set(plain)
    assert list(some) == [cell for cell in grid if cell in plain]
    assert (len(some), bool(some), hash(some)) == (len(plain), bool(plain), hash(plain))
    assert all((cell in some) == (cell in plain) for cell in grid)
    assert ~some == set(grid) - plain


@given(grids(), st.data())
def test_every_operator_agrees_with_frozenset_whatever_is_on_the_other_side(grid, data):
    ours, theirs = data.draw(subsets(grid)), data.draw(subsets(grid))
    theirs = data.draw(st.sampled_from([theirs, ours, ours & theirs, ours | theirs]))
    some, beyond = grid.cell_set(ours), min(grid) - kind(grid)(2, 1)
    wider = like(grid, [*grid, beyond])
    for other in (
        grid.cell_set(theirs),
        pickle.loads(pickle.dumps(grid)).cell_set(theirs),
        wider.cell_set(theirs),
        wider.cell_set(theirs | {beyond}),
        theirs,
        set(theirs),
        dict.fromkeys(theirs).keys(),
        theirs | {beyond, "a1", None},
    ):
        plain = frozenset(other)
        assert some.isdisjoint(other) == ours.isdisjoint(plain)
        for compare in COMPARE:
            assert compare(some, other) == compare(ours, plain)
            assert compare(other, some) == compare(plain, ours)
        for combine in COMBINE:
            result, expected = combine(some, other), combine(ours, plain)
            assert frozenset(result) == expected
            assert type(result) is (CellSet if expected <= set(grid) else frozenset)
            assert frozenset(combine(other, some)) == combine(plain, ours)


@pytest.mark.parametrize("combine", COMBINE)
@pytest.mark.parametrize("built_in", [set, frozenset])
def test_a_built_in_set_on_the_left_keeps_its_type(combine, built_in):
    assert type(combine(built_in(SOME), SOME)) is built_in


def test_a_set_that_takes_in_a_cell_set_can_still_be_added_to():
    seen = set()
    seen |= SOME
    seen.add(Square(2, 2))
    assert seen == GRID.cell_set("a1 b2 c3")


@pytest.mark.parametrize("operation", COMBINE + COMPARE[2:])
@pytest.mark.parametrize("other", [[Square(0, 0)], "a1", Square(0, 0), 1, None], ids=repr)
def test_operators_take_sets_only_on_either_side(operation, other):
    with pytest.raises(TypeError):
        operation(SOME, other)
    with pytest.raises(TypeError):
        operation(other, SOME)


def test_sets_of_squares_and_of_hexes_with_the_same_bits_differ():
    hexes = HexGrid.rhombus(3, 3).cell_set([Hex(0, 0), Hex(1, 1)])
    assert hexes != SOME
    assert hexes.isdisjoint(SOME)
    assert hexes | SOME == {*hexes, *SOME}


@pytest.mark.parametrize("stranger", [Square(3, 0), Hex(0, 0), (0, 0), "a1", None, []], ids=repr)
def test_what_is_no_cell_of_the_grid_is_not_a_member(stranger):
    assert stranger not in GRID
    assert stranger not in ~GRID.cell_set()


@given(grids(), st.data())
def test_a_shift_of_any_length_never_wraps_round(grid, data):
    plain = data.draw(subsets(grid))
    some = grid.cell_set(plain)
    for across in *range(-8, 9), 10**20:
        vector = kind(grid)(across, data.draw(st.integers(-3, 3)))
        assert some.shift(vector) == {cell + vector for cell in plain} & set(grid)


@given(grids(), st.data())
def test_growing_adds_every_neighbour(grid, data):
    plain = data.draw(subsets(grid))
    grown = plain.union(*(around(grid, cell) for cell in plain))
    assert grid.cell_set(plain).grow() == grown & set(grid)


@given(grids(), st.data())
def test_a_cell_set_survives_pickles_and_copies_with_its_grid(grid, data):
    some = grid.cell_set(data.draw(subsets(grid)))
    for twin in pickle.loads(pickle.dumps(some)), copy.copy(some), copy.deepcopy(some):
        assert (type(twin), twin.grid, list(twin)) == (CellSet, grid, list(some))
        assert twin.grow() == some.grow()


def test_a_cell_set_is_an_immutable_set():
    assert isinstance(SOME, Set)
    assert isinstance(SOME, Hashable)
    assert not isinstance(SOME, MutableSet)
    for name in "grid", "bits", "other":
        with pytest.raises(AttributeError):
            setattr(SOME, name, 0)
        with pytest.raises(AttributeError):
            delattr(SOME, name)


def test_a_cell_set_is_made_from_cells_names_or_a_string_and_shows_the_names():
    assert GRID.cell_set(iter(["B2", Square(0, 0), "a1"])) == CellSet(GRID, " a1\nb2 ") == SOME
    assert (repr(SOME), repr(GRID.cell_set())) == ("CellSet('a1 b2')", "CellSet('')")
