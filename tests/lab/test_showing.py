import csv
import functools
import io
import json
import sys
import types
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from boardrules.bots import Random
from boardrules.core import _extras
from boardrules.lab import balance, compare, duel, fairest, sweep, vary
from tests.lab.toys import COIN, Endless, Lottery, ending, first, length
from tests.support import run_python

ODD = '<b>&$\\x$"\x1b'


def odd_bot(state, rng):
    return rng.choice(state.legal_moves())


odd_bot.__name__ = ODD
ODD_RULES = Lottery((ending(0, ODD), ending(None)), ODD)


@pytest.fixture(
    params=[
        lambda: balance(ODD_RULES, odd_bot, games=9),
        lambda: duel(ODD_RULES, odd_bot, first, games=8),
        lambda: sweep(ODD_RULES, "name", [ODD, None, (1, 2)], odd_bot, games=9),
        lambda: compare({ODD: ODD_RULES, "": COIN}, odd_bot, games=9, measures={ODD: length}),
        lambda: fairest(vary(ODD_RULES, {"name": [ODD, 2]}), odd_bot, games=20),
    ],
    ids=["balance", "duel", "sweep", "compare", "fairest"],
)
def report(request):
    return request.param()


def test_a_report_prints_as_a_table():
    report = balance(Lottery((ending(0),)), [first, Random()], games=1200)
    assert str(report).splitlines()[1:] == [
        "seat  bot        wins   share     95% interval",
        "----  --------  -----  ------  ---------------",
        "0     first     1,200  100.0%  99.6% to 100.0%",
        "1     Random()      0    0.0%     0.0% to 0.4%",
        "Draws: 0, each split evenly. Cut off: 0.",
        "Endings: luck 1,200.",
        "Moves in a game: mean 2.0, median 2, from 2 to 2.",
        "Choices for a move: mean 26.0, median 26, from 26 to 26.",
        f"Caution: {report.cautions[0].message}",
    ]


def test_users_text_stays_text(report):
    page = ElementTree.fromstring(report._repr_html_())
    assert len(page.findall(".//b")) == 1  # The title.
    assert ODD[:-1] in "".join(page.find("table").itertext())
    assert "\x1b" not in str(report)


def test_rows_are_plain_values_with_one_set_of_keys(report):
    rows = report.rows()
    assert json.loads(json.dumps(rows, allow_nan=False)) == rows
    assert all(row.keys() == rows[0].keys() for row in rows)
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    assert next(csv.DictReader(io.StringIO(text.getvalue())))["bot"] == ODD


def test_a_plot_draws_each_row_with_its_interval(report):
    ax = Figure().subplots()
    assert report.plot(ax) is ax
    ax.figure.savefig(io.BytesIO(), format="svg")
    bars = [bar for series in ax.containers for bar in series.lines[2][0].get_segments()]
    bars.sort(key=lambda bar: bar[0][0])
    ends = [end for row in report.rows() for end in (row["low"], row["high"])]
    assert [y for bar in bars for _, y in bar] == pytest.approx(ends)


def test_an_unknown_share_is_not_drawn():
    ax = balance(Endless(), first, games=1, max_moves=1).plot(Figure().subplots())
    assert not ax.containers[0].lines[2][0].get_segments()
    assert "1 cut off and left out" in ax.get_title().replace("\n", " ")


def test_a_bots_name_holds_no_address():
    class Homemade:
        __call__ = staticmethod(first)

    rows = balance(COIN, [Homemade(), functools.partial(first)], games=1).rows()
    assert [row["bot"] for row in rows] == ["Homemade", "functools.partial(<function first>)"]


def test_a_plot_without_matplotlib_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ModuleNotFoundError, match=r"\[plot\] extra"):
        balance(COIN, first, games=1).plot()


def test_a_run_loads_no_extra():
    code = (
        "import sys; from boardrules import bots, lab; from boardrules.games import tortuga;"
        "print(lab.balance(tortuga.Rules(), bots.Random(), games=2));"
        "assert not {'matplotlib', 'tqdm', 'numpy'} & sys.modules.keys()"
    )
    assert "2 games" in run_python("-c", code)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def shown_on(monkeypatch):
    def run(stream, **options):
        with monkeypatch.context() as patch:
            patch.setattr(_extras, "QUIET_SECONDS", 0)
            patch.setattr(sys, "stderr", stream)
            assert balance(COIN, first, games=77, **options).games == 77
        return stream.getvalue()

    return run


def test_progress_shows_on_a_terminal_only(shown_on):
    assert "/77" in shown_on(Terminal())
    assert shown_on(Terminal(), progress=False) == shown_on(io.StringIO()) == ""


def test_progress_shows_in_a_notebook(shown_on, monkeypatch):
    shell = types.SimpleNamespace(kernel=object())
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell))
    assert "/77" in shown_on(io.StringIO())


def test_without_tqdm_a_watched_run_says_once_what_to_install(shown_on, monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    _extras._say_once.cache_clear()
    assert shown_on(io.StringIO()) == shown_on(Terminal(), progress=False) == ""
    assert shown_on(Terminal()).count("pip install tqdm") == 1
    assert shown_on(Terminal()) == ""
