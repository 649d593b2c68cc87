"""Tags: text about a game, such as who played it and when."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from boardrules.core._errors import FieldError, brief
from boardrules.records._errors import at
from boardrules.records._json import show
from boardrules.records._scalars import read_object, read_text

Tags: TypeAlias = tuple[tuple[str, str], ...]
"""Names with their texts, in the order of the names, so that equal tags are written alike."""


def check_tags(tags: object) -> Tags:
    """Copy a caller's tags."""
    if not isinstance(tags, Mapping) or not all(isinstance(name, str) for name in tags):
        raise FieldError("tags", "a mapping from names to text", tags)
    for name, text in tags.items():
        if not isinstance(text, str):
            raise FieldError(f"the tag {brief(name)}", "text", text)
    return tuple(sorted(tags.items()))


def read_tags(data: object) -> Tags:
    """Read the tags of a file."""
    tags = {}
    for name, text in read_object(data).items():
        with at(f"[{show(name)}]"):
            tags[read_text(name)] = read_text(text)
    return check_tags(tags)
