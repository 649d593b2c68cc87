import copy
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FieldError
from boardrules.games import tortuga
from boardrules.records import Record, RecordError

PLAIN = Record(tortuga.Rules(), "d2-d3")
TAGS = {"south": "Random()", "event": "Año nuevo"}


@given(st.dictionaries(st.text(), st.text()))
def test_any_text_comes_back_from_a_file_a_pickle_and_a_copy(tags):
    record = Record(tortuga.Rules(), "d2-d3", tags=tags)
    for again in (
        Record.loads(record.dumps()),
        pickle.loads(pickle.dumps(record)),
        copy.copy(record),
    ):
        assert (again, again.tags, hash(again)) == (record, tags, hash(record))


def test_tags_stay_through_play_and_count_in_equality_whatever_their_order():
    record = PLAIN.with_tags(TAGS)
    assert record.play("d6-d5").undo() == record != PLAIN == record.with_tags({})
    assert PLAIN.with_tags(dict(reversed(TAGS.items()))).dumps() == record.dumps()
    assert eval(repr(record), {"Record": Record, "tortuga": tortuga}) == record
    assert "tags" not in PLAIN.dumps()


def test_tags_cannot_be_changed():
    given = dict(TAGS)
    record = PLAIN.with_tags(given)
    given.clear()
    with pytest.raises(TypeError):
        record.tags["south"] = ""
    assert record.tags == TAGS


@pytest.mark.parametrize(
    ("tags", "cause"), [({"round": 3}, "'round'"), ({3: ""}, "tags"), ([], "tags")]
)
def test_only_text_is_a_tag(tags, cause):
    with pytest.raises(FieldError, match=cause):
        Record(tortuga.Rules(), tags=tags)


@pytest.mark.parametrize("tags", [{"round": 3}, {"round": None}, {"\ud800": ""}, [], None, "x"])
def test_damaged_tags_are_refused_with_their_place(tags):
    with pytest.raises(RecordError) as caught:
        Record.loads(json.dumps(json.loads(PLAIN.dumps()) | {"tags": tags}))
    assert caught.value.place.startswith("tags")


def test_text_that_no_file_can_hold_is_refused_on_saving():
    with pytest.raises(RecordError, match=r"tags.*cannot be saved"):
        PLAIN.with_tags({"event": "\ud800"}).dumps()
