"""Every later release must open the tables in version_1/. Add to them, and never edit them."""

from pathlib import Path

import pytest

from boardrules.games.conect_go import Card, Deck, Plan, PlanEntry

FOLDER = Path(__file__).parent / "version_1"
NAMES = [
    *["Otter", "Þór the 亀", "a,b=(1)", 'a;"b"|c', "name", "cell", "a1", "# note", "Source: me"],
    *["=1+1", "+A1", "-2", "@x", '="x"', "007", "1e5", "3/4", "Mar 1", "9 pm", "TRUE", "5 kg"],
    *["'", "'Tis", "'=1", "''007", "-", "?", "n/a", "NaN", "none", "unknown", "TBD", "#REF!"],
    *["Total", "Max", "Min", "Grand total", "Sum", "Average", "Moyenne", "Average Joe", "Yhteensä"],
]
DECK = Deck(
    ["id", "name", "Total", "=x", "2024", "'Tis", "x [power]", "rank"],
    [
        Card(name, [(n * k) % 10 + 1 for k in range(8)], suit=NAMES[-n] if n % 3 else "")
        for n, name in enumerate(NAMES)
    ],
    combat=["2024", "id", "x [power]"],
)
PLAN = Plan(
    [
        PlanEntry("a1", diagonal=True, shown=False, encounter="combat", stake="none"),
        PlanEntry("a2", diagonal=False, shown=True, encounter="challenge", difficulty=10),
        PlanEntry("a3", contestable=True, stake="difficulty", amount=3),
        PlanEntry("a4", remote=True, stake="card"),
        *(
            PlanEntry(f"b{n}", stake=s)
            for n, s in enumerate(["cell", "capture", "swap", "turn"], 1)
        ),
        *(
            PlanEntry(f"{'cdefg'[n // 10]}{n % 10 + 1}", card=name, attribute=NAMES[-n])
            for n, name in enumerate(NAMES)
        ),
    ]
)


@pytest.mark.parametrize("delimiter", ["comma", "semicolon", "tab"])
@pytest.mark.parametrize(("kind", "table"), [("deck", DECK), ("plan", PLAN)])
def test_a_saved_table_opens_whole_and_without_a_warning(kind, table, delimiter):
    assert type(table).read_csv(FOLDER / f"{kind}-{delimiter}.csv") == table
