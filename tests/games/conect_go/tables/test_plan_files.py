import pytest

from boardrules import BoardRulesError
from boardrules.games.conect_go import Deck, Plan, PlanEntry, TableError, TableWarning


def test_every_field_is_read_in_any_order_and_case_and_spelled_as_in_the_deck(saved):
    path = saved(
        "Remote;Notes;CELL;Card;Diagonal;Shown;Encounter;Attribute;Difficulty;Stake;Amount;Contestable\n"
        "x;the lair;C4;seid  weaver;VERDADERO;No;Challenge.;MAGIC;7,0;5;2;1\n"
        ";;a1;-;;;combat;n/a;-;None;;\n"
    )
    assert Plan.read_csv(path, deck=Deck.norse(), size=10).entries == (
        PlanEntry("a1", encounter="combat", stake="none"),
        PlanEntry(
            "c4",
            card="Seid Weaver",
            diagonal=True,
            shown=False,
            encounter="challenge",
            attribute="magic",
            difficulty=7,
            stake="difficulty",
            amount=2,
            contestable=True,
            remote=True,
        ),
    )


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("cell,card\nk1,Odin", 2, "cell", "no cell k1: it runs from a1 to j10"),
        ("cell,card\n1a,Odin", 2, "cell", "got '1a'"),
        ("cell,card\na1,Odin\n\na 2", 4, "cell", "got 'a 2'"),
        ("cell,card\n,Odin", 2, "cell", "got ''"),
        ("cell,card\na1,Odin\nA1,Thor", 3, "cell", "a1 is given twice, first on line 2"),
        ("cell,card\na1,Odinn", 2, "card", "did you mean 'Odin'"),
        ("cell,card\na1,Odin\na2,odin", 3, "card", "the stock holds 1"),
        ("cell,attribute\na1,luck", 2, "attribute", "choose from 'strength', "),
        ("cell,dificulty\na1,3", 1, "dificulty", "did you mean 'difficulty'"),
        ("cell,card,Card\na1,Odin,Thor", 1, "Card", "two columns"),
        ("cell,difficulty\na1,11", 2, "difficulty", "from 1 to 10, got 11"),
        ("cell,difficulty\na1,2.5", 2, "difficulty", "got '2.5'"),
        ("cell,difficulty\na1,#REF!", 2, "difficulty", "got '#REF!'"),
        ("cell,shown\na1,maybe", 2, "shown", "yes, no or blank"),
        ("cell,encounter\na1,none", 2, "encounter", "combat, challenge or blank"),
        ("cell,stake\na1,-", 2, "stake", "none, card, cell, capture, swap, difficulty, turn"),
        ("cell,shown\na1,x\na2,-", 3, "shown", "yes, no or blank"),
        ("cell,shown,diagonal\na1,x,\na2,,✓", 2, "shown", "could mean yes or no"),
        ("cell,card_id\na1,17", 1, "card_id", "did you mean 'card'"),
        ("cell,encounter,difficulty\na1,combat,3", 2, "difficulty", "is a combat"),
        ("cell,card\na1,Odin,yes", 2, "C", "has no heading"),
        ("cell,,card\na1,yes,Odin", 2, "B", "has no heading"),
        ("a1,Odin\na2,Thor", 1, None, "need a row of headings"),
        ("a1,Odin\ncell,card\na2,Thor", 1, None, "need a row of headings"),
        ("square,card\na1,Odin", 1, "square", "no such column"),
        ("card,shown\nOdin,yes", 1, None, "needs a column headed 'cell'"),
    ],
)
def test_a_fault_names_its_line_and_column(saved, text, line, column, cause):
    with pytest.raises(TableError, match=cause) as caught:
        Plan.read_csv(saved(text), deck=Deck.norse(), size=10)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize("note", ["# a2,Thor", "Source: Tuesday's game,", "Total,1", "\nFirst try"])
def test_a_note_is_left_out_with_a_warning(saved, note):
    with pytest.warns(TableWarning, match="left out as a note") as caught:
        plan = Plan.read_csv(saved(f"cell,card\na1,Odin\n{note}"))
    assert plan == Plan([PlanEntry("a1", card="Odin")])
    assert caught[0].filename == __file__


def test_headings_may_explain_themselves_and_answers_be_in_other_languages(saved):
    path = saved("Id;Cell;Shown?;Diagonal:;Difficulty (1-10)\n7;a1;ja;ONWAAR;3")
    assert Plan.read_csv(path) == Plan([PlanEntry("a1", shown=True, diagonal=False, difficulty=3)])


def test_an_empty_plan_has_a_row_for_each_cell_and_can_be_filled_in(saved):
    Plan().write_csv(path := saved(), size=10)
    text = path.read_text(encoding="utf-8-sig")
    assert len(text.splitlines()) == 101
    assert text.splitlines()[-1] == "j10,,,,,,,,,,"
    assert Plan.read_csv(path) == Plan()
    filled = saved(text.replace("e5,,", "e5,Odin,"))
    assert Plan.read_csv(filled, size=5) == Plan([PlanEntry("e5", card="Odin")])


def test_a_plan_is_not_written_for_a_field_that_is_too_small(saved):
    with pytest.raises(BoardRulesError, match="no cell e5"):
        Plan([PlanEntry("e5", shown=True)]).write_csv(saved(), size=4)


def test_a_note_of_several_lines_may_mention_cells(saved):
    plan = Plan.read_csv(saved('cell,card,shown,notes\na1,Odin,,"guards\nb1, b2"'))
    assert plan == Plan([PlanEntry("a1", card="Odin")])
