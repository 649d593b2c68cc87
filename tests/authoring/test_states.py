import dataclasses
import pickle

import attrs
import gomoku
import numpy as np
import pytest

from boardrules import FieldError, IllegalMove, NotationError
from boardrules.authoring import (
    CheckedState,
    Evolving,
    flag,
    one_of,
    repr_of_changes,
    unchecked_constructor,
    whole,
)
from boardrules.games import six
from boardrules.topology import Square
from tests.support import NOT_MOVES

MAKERS = {
    "attrs": attrs.frozen,
    "attrs with a dict": attrs.frozen(slots=False),
    "attrs with a cached hash": attrs.frozen(cache_hash=True),
    "dataclass": dataclasses.dataclass(frozen=True),
    "slotted dataclass": dataclasses.dataclass(frozen=True, slots=True),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_quick_copy_is_the_value_that_the_class_would_make(make):
    @make
    class Heap(Evolving):
        size: int
        draft: object = None

    @make
    class Tall(Heap):
        height: int = 0

    for _ in range(2):  # The first call generates the method.
        assert {Heap(3, "x").evolve(size=2)} == {Heap(2, "x")}
        assert Tall(3, "x", 5).evolve(draft=None) == Tall(3, None, 5)
    assert {unchecked_constructor(Heap)(1, 2)} == {Heap(1, 2)}
    with pytest.raises(AttributeError):
        Heap(1).evolve().size = 2
    with pytest.raises(TypeError, match=r"Heap\.evolve\(\) got an unexpected keyword"):
        Heap(1).evolve(sise=2)


def test_evolve_still_runs_converters_validators_and_post_init():
    @attrs.frozen
    class Checked(Evolving):
        size: int = attrs.field(validator=whole(0), converter=int)

    @dataclasses.dataclass(frozen=True)
    class Derived(Evolving):
        size: int
        double: int = dataclasses.field(init=False)

        def __post_init__(self):
            object.__setattr__(self, "double", 2 * self.size)

    assert (Checked(1).evolve(size="2").size, Derived(1).evolve(size=2).double) == (2, 4)
    with pytest.raises(FieldError):
        Checked(1).evolve(size=-1)


def test_evolve_takes_a_private_field_by_its_argument_and_the_copy_pickles():
    @attrs.frozen
    class Shy(Evolving):
        _secret: int

    assert Shy(1).evolve(secret=2) == Shy(2)
    state = gomoku.Rules(size=3).start().play("a1")
    assert pickle.loads(pickle.dumps(state)).play("b1") == state.play("b1")


@attrs.frozen
class Heap(CheckedState[int]):
    size: int
    rules = outcome = None

    @property
    def to_move(self):
        return 0 if self.size else None

    def legal_moves(self):
        return range(1, min(self.size, 3) + 1)

    def after(self, move):
        return Heap(self.size - move)


def test_the_default_refusal_takes_the_listed_moves_and_nothing_else():
    assert Heap(5).play(2) == Heap(5).play(" 2") == Heap(3)
    assert None not in [Heap(5).why_illegal(move) for move in (*NOT_MOVES, 1.0, 4, "4")]
    assert Heap(5).why_illegal(4).details == {"move": "4", "legal": ["1", "2", "3"], "more": 0}
    assert Heap(0).why_illegal("?").code == Heap(0).why_illegal(1).code == "game_over"


def test_text_that_names_no_cell_and_a_cell_off_the_board_are_refused():
    start = gomoku.Rules(size=3).start()
    with pytest.raises(NotationError, match="'z9' is not a cell's name, such as a1"):
        start.play("z9")
    with pytest.raises(IllegalMove, match=r"^Square\(x=9, y=9\) is not one"):
        start.play(Square(9, 9))
    assert None not in map(start.why_illegal, NOT_MOVES)


def test_options_keep_plain_values():
    @attrs.frozen
    class Options:
        size: int = attrs.field(validator=whole(1, 9))
        sides: int = attrs.field(default=6, validator=one_of(4, 6))
        top: str = attrs.field(default="flat", validator=one_of("flat", "pointy"))
        wrap: bool = attrs.field(default=False, validator=flag)

    options = Options(np.int64(3), np.uint8(4), np.str_("pointy"))
    assert list(map(type, attrs.astuple(options))) == [int, int, str, bool]
    for bad in {"size": True}, {"size": 3.0}, {"size": np.arange(3)}, {"sides": 4.0}, {"wrap": 1}:
        with pytest.raises(FieldError):
            attrs.evolve(options, **bad)


def test_a_subclass_of_rules_shows_its_own_name():
    class Mine(six.Rules):
        pass

    assert (repr(Mine(width=9)), repr_of_changes(six.Rules())) == ("Mine(width=9)", "Rules()")
