"""Build the files of the manual's Play page, which runs the library in the reader's browser.

    python docs/make_play.py --runtime node_modules/pyodide

Any server of static files can then serve the result, which has an index.html of its own too.
"""  # fmt: skip

import argparse
import json
import shutil
import zipfile
from pathlib import Path

import attr
import attrs

import boardrules
from boardrules import ui

DOCS = Path(__file__).parent
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")


def build(out: Path, runtime: str | None) -> None:
    """Write the front end, the library and the setting that says where Pyodide is."""
    out.mkdir(parents=True, exist_ok=True)
    shutil.copytree(ui.FRONT_END, out, dirs_exist_ok=True)
    shutil.copytree(DOCS / "pyodide", out, dirs_exist_ok=True)  # It replaces index.js.
    with zipfile.ZipFile(out / "library.zip", "w", zipfile.ZIP_DEFLATED) as library:
        for package in (boardrules, attr, attrs):
            folder = Path(package.__path__[0])
            for file in sorted([*folder.rglob("*.py"), *folder.rglob("rules.md")]):
                library.write(file, file.relative_to(folder.parent))
    if runtime and Path(runtime).is_dir():
        (out / "runtime").mkdir(exist_ok=True)
        for file in (file for pattern in RUNTIME_FILES for file in Path(runtime).glob(pattern)):
            shutil.copyfile(file, out / "runtime" / file.name)
        runtime = "runtime"
    (out / "settings.json").write_text(json.dumps({"runtime": runtime}) + "\n")


def main() -> None:
    """Build as the command line says."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runtime", help="Pyodide: a folder, which is copied, or an address")
    parser.add_argument("--out", type=Path, default=DOCS / "play", help="default: docs/play")
    options = parser.parse_args()
    runtime = options.runtime
    if runtime and "://" not in runtime and not Path(runtime, "pyodide.mjs").is_file():
        parser.error(f"{runtime} has no pyodide.mjs; `npm install pyodide` gets it")
    build(options.out, runtime)


if __name__ == "__main__":
    main()
