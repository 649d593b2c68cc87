"""Whatever a reader is given, it gives a value that it can write again, or one of our errors."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import IllegalMove, NotationError, PositionError
from boardrules.games import six, tortuga
from boardrules.house import MoveLimit, amend, starting_from
from boardrules.records import Record, RecordError
from tests.records.test_record import GAMES, name
from tests.records.toys import random_record

CLASSES = [type(rules) for rules in GAMES]
AMENDED = [
    starting_from(random_record(amend(rules, MoveLimit(30)), seed=0, most=3).final)
    for rules in (GAMES[0], GAMES[2], GAMES[4], GAMES[-1])
]
ANY_TEXT = st.text(st.characters(), max_size=8)
AWKWARD = [*'{}[],:"\\=+->@# \n\0', "\ud800", "\ufeff", "²", "٣", "İ", "ß", "9" * 5000, "-1", "0"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=2),
    max_leaves=4,
)
thorough = settings(max_examples=3 * settings().max_examples)


@cache
def played(rules):
    return random_record(rules, seed=3, most=40)


@cache
def saved(rules):
    return played(rules).dumps()


@st.composite
def damaged(draw, text, others=()):
    """Cut, repeat, swap or replace a few of the words and signs of a text."""
    parts = re.findall(r"[a-zA-Z_]+|[0-9]+|.", text, re.DOTALL) or [""]
    fillers = st.sampled_from([*parts, *others]) | st.sampled_from(["", *AWKWARD]) | ANY_TEXT
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(parts)))
        parts[start : start + draw(st.integers(0, 2))] = [draw(fillers)]
    return "".join(parts)


def loads_or_refuses(text):
    try:
        record = Record.loads(text, games=CLASSES)
    except RecordError as error:
        message = str(error)
    else:
        assert Record.loads(record.dumps(), games=CLASSES) == record
        return
    assert len(message.encode()) < 1000
    # Loading wraps whatever a game raises, but only the example's own checks should need that.
    assert "Error: " not in message or "'size' must be" in message


@thorough
@given(st.sampled_from(GAMES + AMENDED), st.data())
def test_a_record_with_damaged_text(rules, data):
    loads_or_refuses(data.draw(damaged(saved(rules))))


@thorough
@given(st.sampled_from(GAMES + AMENDED), st.data())
def test_a_record_with_a_value_replaced_or_lost(rules, data):
    holder = document = json.loads(saved(rules))
    key = data.draw(st.sampled_from(["rules", "rules", *holder]))
    while isinstance(inner := holder[key], dict | list) and inner and data.draw(st.integers(0, 4)):
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
    if data.draw(st.integers(0, 4)):
        holder[key] = data.draw(JSON)
    else:
        del holder[key]
    loads_or_refuses(json.dumps(document))


@given(st.sampled_from(["utf-8", "utf-16", "utf-32"]), st.integers(0, 300), st.binary(max_size=6))
def test_a_record_with_damaged_bytes(encoding, place, noise):
    data = saved(GAMES[0]).encode(encoding)
    loads_or_refuses(data[:place] + noise + data[place + 1 :])
    loads_or_refuses(noise)


@pytest.mark.parametrize("rules", GAMES, ids=name)
@given(data=st.data())
def test_damaged_notation(rules, data):
    record = played(rules)
    number = data.draw(st.integers(0, len(record.moves)))
    state, near = record.state_at(number), record.notations[min(number, len(record.moves) - 1)]
    text = data.draw(damaged(near, record.notations))
    with suppress(NotationError):
        move = state.parse_move(text)
        assert state.parse_move(state.format_move(move)) == move
    violation = state.why_illegal(text)
    if violation is None:
        assert state.parse_move(text) in state.legal_moves()
        assert state.play(text) == state.after(state.parse_move(text))
    else:
        assert len(violation.message.encode()) < 1000
        with pytest.raises(IllegalMove) as caught:
            state.play(text)
        assert caught.value.violation == violation


@pytest.mark.parametrize("rules", [six.Rules(width=7, height=5), tortuga.Rules()], ids=name)
@thorough
@given(data=st.data())
def test_damaged_positions(rules, data):
    original = data.draw(st.sampled_from(list(played(rules).states())))
    assert rules.parse_position(original.format_position()) == original
    try:
        state = rules.parse_position(data.draw(damaged(original.format_position())))
    except PositionError as error:
        message = str(error)
    else:
        assert rules.parse_position(state.format_position()) == state
        assert bool(state.legal_moves()) == (state.outcome is None)
        return
    assert len(message.encode()) < 1000
