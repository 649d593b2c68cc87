import pytest

from boardrules import FieldError
from boardrules.authoring import PositionFields, format_fields


def test_what_is_written_reads_back_whatever_its_letter_case():
    text = format_fields({"White": ["a1", "B2"], "Black": [], "turn": "Black", "passes": 0})
    assert text == "White=a1,B2 turn=Black passes=0"
    fields = PositionFields(text, keys=["White", "Black", "turn", "passes"])
    assert (fields.names("White"), fields.names("Black")) == (["a1", "b2"], [])
    assert (fields.choice("turn", ["White", "Black"]), fields.number("passes")) == (1, 0)


@pytest.mark.parametrize("value", ["b,c", "b c", ""])
def test_a_value_that_would_not_read_back_is_refused(value):
    with pytest.raises(FieldError, match="each value of men= must be one word"):
        format_fields({"men": ["a", value]})


def test_asking_for_a_key_that_was_not_declared_is_an_error():
    with pytest.raises(FieldError, match="key must be one of the keys: black"):
        PositionFields("black=a1", keys=["black"]).names("blak")
