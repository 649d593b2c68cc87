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
from tests import toys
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


def _own_init():
    @attrs.frozen
    class Heap(Evolving):
        size: int

        def __init__(self, size):
            self.__attrs_init__(abs(size))

    return Heap


def _own_init_of_a_dataclass():
    scope = {"Evolving": Evolving, "dataclass": dataclasses.dataclass}
    program = "@dataclass\nclass Heap(Evolving):\n size: int\n"
    exec(program + " def __init__(self, size): self.size = abs(size)", scope)
    return scope["Heap"]


def _own_init_in_a_plain_subclass():
    class Heap(attrs.make_class("Base", ["size"], (Evolving,), frozen=True)):
        def __init__(self, size):
            super().__init__(abs(size))

    return Heap


def _own_setattr():
    @dataclasses.dataclass
    class Heap(Evolving):
        size: int

        def __setattr__(self, name, value):
            object.__setattr__(self, name, abs(value))

    return Heap


def _own_metaclass():
    class Positive(type):
        def __call__(cls, size):
            return super().__call__(abs(size))

    @attrs.frozen
    class Heap(Evolving, metaclass=Positive):
        size: int

    return Heap


@pytest.mark.parametrize(
    "make",
    [
        _own_init,
        _own_init_of_a_dataclass,
        _own_init_in_a_plain_subclass,
        _own_setattr,
        _own_metaclass,
    ],
)
def test_evolve_runs_the_code_that_the_constructor_runs(make):
    heap = make()(3)
    assert [heap.evolve(size=-2).size for _ in range(2)] == [2, 2]


@pytest.mark.parametrize("hook", ["__attrs_pre_init__", "__new__"])
def test_evolve_runs_a_hook_before_init(hook):
    calls = []
    body = {
        "__attrs_pre_init__": lambda self: calls.append(1),
        "__new__": lambda cls, size: calls.append(1) or object.__new__(cls),
    }
    heap = attrs.make_class("Heap", ["size"], (Evolving,), {hook: body[hook]}, frozen=True)
    heap(3).evolve().evolve()
    assert len(calls) == 3


@pytest.mark.parametrize("parent_first", [True, False])
def test_a_subclass_may_call_or_override_its_parents_evolve(parent_first):
    @attrs.frozen
    class Heap(Evolving):
        size: int

    if parent_first:
        Heap(1).evolve()

    @attrs.frozen
    class Tall(Heap):
        height: int

        def raised(self):
            return super().evolve(height=self.height + 1)

    class Capped(Evolving):
        __slots__ = ()

        def evolve(self, **changes):
            return super().evolve(**changes | {"size": 9})

    @attrs.frozen
    class Mixed(Heap, Capped):
        pass

    for _ in range(2):
        assert Tall(1, 5).raised() == Tall(1, 6)
        assert Heap.evolve(Tall(1, 5), size=2) == Tall(1, 5).evolve(size=2) == Tall(2, 5)
        assert Mixed(1).evolve(size=2) == Mixed(9)
        assert Heap(1).evolve(size=2) == Heap(2)


def test_a_dataclass_under_an_attrs_class_keeps_its_fields():
    @attrs.frozen
    class Base(Evolving):
        size: int

    @dataclasses.dataclass(frozen=True)
    class Tall(Base):
        size: int
        height: int = 0

    assert Tall(1, 5).evolve(size=2) == unchecked_constructor(Tall)(2, 5) == Tall(2, 5)


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_class_that_keeps_a_list_of_its_subclasses_sees_no_draft(make):
    names = set()

    class Listed(Evolving):
        __slots__ = ()

        def __init_subclass__(cls):
            names.add(cls.__name__)

    @make
    class Heap(Listed):
        type: int

    assert {Heap(1).evolve(type=2), unchecked_constructor(Heap)(2)} == {Heap(2)}
    assert names == {"Heap"}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_plain_class_gets_the_quick_way(make):
    @make
    class Heap(Evolving, CheckedState[int]):
        size: int
        rules = to_move = outcome = legal_moves = after = None

    Heap(1).evolve()
    assert "__draft" in Heap.evolve.__code__.co_names


def test_evolve_takes_a_private_field_by_its_argument_and_the_copy_pickles():
    @attrs.frozen
    class Shy(Evolving):
        _secret: int

    assert Shy(1).evolve(secret=2) == Shy(2)
    state = gomoku.Rules(size=3).start().play("a1")
    assert pickle.loads(pickle.dumps(state)).play("b1") == state.play("b1")


class CheckedHeap(CheckedState, toys.Heap):
    pass


def test_the_default_refusal_takes_the_listed_moves_and_nothing_else():
    five, empty = (CheckedHeap(toys.Nim(most=3), left, 0) for left in (5, 0))
    assert five.play(2) == five.play(" 2") == CheckedHeap(five.rules, 3, 1)
    assert None not in [five.why_illegal(move) for move in (*NOT_MOVES, 1.0, 4, "4")]
    assert five.why_illegal(4).details == {"move": "4", "legal": ["1", "2", "3"], "more": 0}
    assert empty.why_illegal("?").code == empty.why_illegal(1).code == "game_over"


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
