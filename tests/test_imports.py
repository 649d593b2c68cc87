"""What `lint-imports` cannot see: the examples, private names, and cycles inside a game."""

import ast
import graphlib
import importlib

import grimp
import pytest

from tests.support import PUBLIC_MODULES, ROOT

GAMES = ["six", "tortuga", "conect_go"]


def private_imports(source, own="none"):
    """Yield what the source takes from the library, outside its own package, that is not public."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            taken = [(alias.name, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level != 1:  # One dot is its own package.
            taken = [(node.module, alias.name) for alias in node.names]
        else:
            continue
        for module, name in taken:
            whole = module if name is None else f"{module}.{name}"
            if not module.startswith("boardrules") or whole.startswith(own):
                continue
            exported = importlib.import_module(module).__all__ if module in PUBLIC_MODULES else ()
            if whole not in PUBLIC_MODULES and name not in exported:
                yield whole


def test_a_private_import_is_found():
    source = "import boardrules.core\nfrom boardrules.topology import _grid, bits, Hex"
    assert list(private_imports(source)) == ["boardrules.core", "boardrules.topology._grid"]


@pytest.mark.parametrize("folder", ["examples", *(f"src/boardrules/games/{g}" for g in GAMES)])
def test_games_and_examples_import_only_public_names(folder):
    own = folder.removeprefix("src/").replace("/", ".")
    files = list((ROOT / folder).rglob("*.py"))
    found = {file.name: list(private_imports(file.read_text("utf-8"), own)) for file in files}
    assert len(files) > 5
    assert {file: names for file, names in found.items() if names} == {}


def test_no_modules_of_a_game_import_each_other_in_a_circle():
    """Imports inside functions count. Those for type checkers alone do not."""
    graph = grimp.build_graph("boardrules", exclude_type_checking_imports=True, cache_dir=None)
    modules = graph.find_descendants("boardrules.games")
    imports = {
        module: graph.find_modules_directly_imported_by(module) & modules for module in modules
    }
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(modules) > 30
