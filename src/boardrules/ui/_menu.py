"""What an `App` offers before a game starts: a look at the choice, and options from files."""

import base64
import re
import tempfile
import threading
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from boardrules import BoardRulesError, render
from boardrules.core._checks import check_type
from boardrules.core._games import can_have_secrets
from boardrules.records import Record
from boardrules.records._forms import Forms
from boardrules.ui import _log, _secrets
from boardrules.ui._levels import LEVELS

T = TypeVar("T")
Request: TypeAlias = Mapping[str, Any]

PERSON = "person"
"""A person's seat in a saved game's tag `seats`, where a bot's is its level."""

_WARNINGS = threading.Lock()  # Catching warnings changes the whole process.


class Refused(BoardRulesError):
    """A request that has a status of its own, and perhaps flags for the body of its reply."""

    def __init__(self, status: int, reason: str, **flags: bool) -> None:
        super().__init__(reason)
        self.status, self.flags = status, flags


def open_record(forms: Forms, request: Request) -> Record[Any]:
    """Open the record that a request holds, or begin one with the rules that it describes."""
    if "record" in request:
        return forms.record(_file(request, "record"))
    return Record(forms.rules(request))


def preview(forms: Forms, request: Request) -> dict[str, Any]:
    """Describe a game that is about to start: its seats, and a picture."""
    record = open_record(forms, request)
    players = record.rules.players
    picture = _log.picture_of(_secrets.view_for(record.final, None))
    saved = record.tags.get("seats", "").split()
    if len(saved) != players:
        saved = [PERSON, *["normal"] * (players - 1)]
    return forms.heading(record.rules) | {
        "players": _log.names(record.final, picture),
        "seats": [level if level in LEVELS else None for level in saved],
        "undo": "safe" if can_have_secrets(record.final) else True,
        "svg": picture and render.svg(picture, caption=""),
    }


def read_file(forms: Forms, request: Request) -> dict[str, Any]:
    """Read the value of an option from a file, and give the reader's warnings too."""
    read = forms.file_reader(
        get(request, "game", str, "a game's name"),
        get(request, "option", list, 'a path such as ["deck"]'),
        check_type("settings", request.get("settings", {}), dict, "an object"),
    )
    name = get(request, "name", str, "the file's name")
    name = re.sub(r"[^\w .()-]", "_", name)[-60:].strip(". ") or "file"
    with tempfile.TemporaryDirectory() as folder, _WARNINGS:
        path = Path(folder, f"upload-{name}")
        path.write_bytes(_file(request, "data"))
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                value = read(path)
            except ImportError as error:
                lack = f"{name} cannot be read here, as the package {error.name} is missing"
                raise BoardRulesError(f"{lack}: save it as plain text, such as CSV") from None
            except ValueError as error:
                raise BoardRulesError(_renamed(error, path, name)) from None
    return {"value": value, "warnings": [_renamed(each.message, path, name) for each in caught]}


def get(request: Request, key: str, kind: type[T], expected: str) -> T:
    """Return a request's value of a type, which `expected` names in words."""
    return check_type(key, request.get(key), kind, expected)


def _file(request: Request, key: str) -> bytes:
    """Take a file's bytes, so that its reader and not the browser decides on its encoding."""
    text = get(request, key, str, "a file's content in base64")
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise BoardRulesError(f"{key} must be a file's content in base64") from None


def _renamed(message: object, path: Path, name: str) -> str:
    return str(message).replace(str(path), name).replace(path.name, name)
