"""The manual builds, holds every public name and every rule, and its commands are real."""

import doctest
import html
import importlib
import inspect
import re
import shlex

import pytest

from boardrules.games import conect_go, six, tortuga
from tests.support import NOT_MOVES, PUBLIC_MODULES, ROOT, random_game, run_python
from tests.test_docs import FENCE, PAGES, run_doctest

GAMES = {"six": "six.md", "tortuga": "tortuga.md", "conect_go": "conect-go.md"}


def rules_in_the_manual(game):
    page = (ROOT / "src" / "boardrules" / "games" / game / "rules.md").read_text(encoding="utf-8")
    return [int(number) for number in re.findall(r'<a id="rule-(\d+)"></a>\*\*\1\.\*\*', page)]


def build(folder):
    run_python("-m", "mkdocs", "build", "--strict", "-f", ROOT / "mkdocs.yml", "--site-dir", folder)
    return {
        page.relative_to(folder).as_posix(): page.read_text("utf-8")
        for page in folder.rglob("*.html")
    }


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def entries(site):
    """Map each name in the reference to the HTML of its entry."""
    pages = "".join(
        text.partition("</article>")[0] for name, text in site.items() if "reference/" in name
    )
    found = re.findall(r'<h\d id="(boardrules\.[\w.]+)"(.*?)(?=<h\d|\Z)', pages, re.DOTALL)
    modules = re.findall(r'<a id="(boardrules\.[\w.]+)"(.*?)(?=<h\d|\Z)', pages, re.DOTALL)
    return dict(modules + found)


def only_named(found):
    """Yield the names that an entry lists and does not describe."""
    for owner, entry in found.items():
        for listed in re.findall(r"(?:Also public|Repeated here).*?: (.*)", plain(entry)):
            yield from (f"{owner}.{name}" for name in re.findall(r"\w+", listed))


def check_names(found):
    """A field may be listed under its class or a base, and an enum's member is in its module."""
    pinned = re.findall(r"^[\w.]+", (ROOT / "tests" / "public_api.txt").read_text(), re.MULTILINE)
    named, missing = tuple(f"{name}." for name in only_named(found)), []
    pinned = [name for name in pinned if not f"{name}.".startswith(named)]
    assert "boardrules.games.conect_go.fight." in named
    assert "boardrules.games.conect_go.fight" not in found
    for name in set(pinned) - set(found) - {"boardrules.Chance.CHANCE"}:
        owner, _, field = name.rpartition(".")
        entry = plain(found.get(owner, ""))
        if base := re.search(r"Bases:\s+(\w+)", entry):
            entry += plain(found.get(f"{owner.rpartition('.')[0]}.{base[1]}", ""))
        if not re.search(rf"\b{field}\s+[(\u2013]", entry) and "Another name for" not in entry:
            missing.append(name)
    assert len(pinned) > 300
    assert not missing, " ".join(sorted(missing))


def check_signatures(found):
    code = r'<div class="doc-signature.*?</pre>'
    shown = {
        name.removeprefix("boardrules."): re.sub(
            r"\s", "", plain("".join(re.findall(code, entry, re.DOTALL)))
        )
        for name, entry in found.items()
    }
    assert [name for name, text in shown.items() if re.search(r"\b(_[A-Za-z]|MAX_)", text)] == []
    assert shown["games.six.State.play"] == "play(move:Square|str)->Self"
    assert shown["topology.HexGrid.cell"] == "cell(name:str)->Hex"
    assert 'fill:Literal["all",' in shown["games.six.Rules"]
    assert "max_moves:int=20000" in shown["lab.balance"]
    assert shown["topology.HexGrid"] == shown["games.six.MatchState"] == ""
    assert "Bases: IllegalMove" in " ".join(plain(found["boardrules.NotationError"]).split())


def check_examples(found):
    """Each runs as it is shown, with nothing imported beforehand."""
    blocks = re.findall("<pre>(.*?)</pre>", "".join(found.values()), re.DOTALL)
    sessions = [text for text in map(plain, blocks) if text.startswith(">>>")]
    sessions = [text for text in sessions if ">>> serve(" not in text]  # It would never return.
    assert len(sessions) > 50
    for text in sessions:
        names = {"__name__": "example"}
        run_doctest(doctest.DocTestParser().get_doctest(text, names, "example", None, 0))


@pytest.mark.slow
def test_the_site_builds_strictly_and_shows_every_public_name_in_public_terms(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    site = build(tmp_path / "site")
    check_names(entries(site))
    check_signatures(entries(site))
    check_examples(entries(site))
    assert [name for name, text in site.items() if re.search(r'title="[^"]*\._[a-z]', text)] == []
    fetched = r'<(?:script|link|img|iframe)\b[^>]*(?:src|href)="(?:\w+:)?//'
    assert [name for name, text in site.items() if re.search(fetched, text)] == []


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_function_has_an_example(name):
    module = importlib.import_module(name)
    functions = filter(inspect.isfunction, (getattr(module, name) for name in module.__all__))
    assert [each.__name__ for each in functions if ">>>" not in each.__doc__] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_the_source_cites_is_in_the_manual(game):
    numbers = rules_in_the_manual(game)
    assert numbers == list(range(1, len(numbers) + 1))
    files = (ROOT / "src" / "boardrules" / "games" / game).rglob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    cited = re.findall(rf'(?:\b{game}\.|refuse\(\s*"\w+",\s*|[Rr]ules? )(\d+)', source)
    assert len(set(cited)) >= 8
    assert set(map(int, cited)) <= set(rules_in_the_manual(game))


@pytest.mark.parametrize(
    "rules", [six.Rules(width=6, height=6), tortuga.Rules(), conect_go.Rules(size=4)], ids=repr
)
def test_every_refusal_in_play_has_a_rule_and_a_code_that_the_manual_lists(rules):
    game = type(rules).__module__.split(".")[2]
    states = [state for seed in range(3) for state in random_game(rules, seed)]
    moves = [*{move for state in states for move in state.legal_moves()[:12]}, *NOT_MOVES, "?"]
    violations = (state.why_illegal(move) for state in states for move in moves)
    found = {(violation.code, violation.rule) for violation in violations if violation}
    page = (ROOT / "docs" / "games" / GAMES[game]).read_text(encoding="utf-8")
    assert len(found) >= 4
    assert {rule for _, rule in found} <= {f"{game}.{n}" for n in rules_in_the_manual(game)}
    assert [code for code, _ in found if f"`{code}`" not in page] == []


def commands():
    blocks = (block for page in PAGES for block in FENCE.findall(page.read_text(encoding="utf-8")))
    lines = (line for language, text in blocks if language == "sh" for line in text.splitlines())
    return [shlex.split(command, comments=True) for line in lines for command in line.split("&&")]


def test_ci_runs_the_readmes_test_command():
    blocks = FENCE.findall((ROOT / "README.md").read_text(encoding="utf-8"))
    (command,) = (text for language, text in blocks if language == "sh" and "pytest" in text)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


SCRIPTS = sorted(
    {tuple(words[1:]) for words in commands() if words and words[0].endswith("python")}
)


@pytest.mark.parametrize("words", SCRIPTS, ids=" ".join)
def test_a_script_that_the_manual_names_is_there_and_takes_those_arguments(words):
    """Some take minutes or wait for a player. Each script's own test runs it."""
    if words[0] == "-c":  # It would serve for ever, so only its names are looked up.
        imports, call = words[1].split("; ")
        assert run_python("-c", f"{imports}; print(callable({call.partition('(')[0]}))") == "True\n"
        return
    script, arguments = (words[:2], words[2:]) if words[0] == "-m" else (words[:1], words[1:])
    if arguments or words[0] == "-m":
        usage = run_python(*script, *arguments, "--help")
        assert all(word in usage for word in arguments if word.startswith("--"))
    else:
        assert (ROOT / script[0]).is_file()
