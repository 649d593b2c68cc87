"""The parts of a Google-style docstring, which describe a game and its options to players."""

from __future__ import annotations

import inspect
import re

_SECTION = re.compile(r"^([A-Z][a-z]+(?: [A-Za-z]+)?):\n((?:[ \t]+.*\n?|\n)*)", re.MULTILINE)
_ENTRY = re.compile(r"^ {1,4}(\w+)(?: \(.*?\))?: (.*(?:\n {5,}.*)*)", re.MULTILINE)


def summary(subject: object) -> str:
    """Return the paragraphs before the first section or example, each on one line."""
    text = _SECTION.split(_docstring(subject))[0].split(">>>")[0]
    return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())


def entries(subject: object) -> dict[str, str]:
    """Return what the sections Attributes and Args say of each name."""
    return {
        name: " ".join(text.split())
        for title, body in _SECTION.findall(_docstring(subject))
        if title in ("Attributes", "Args")
        for name, text in _ENTRY.findall(body)
    }


def _docstring(subject: object) -> str:
    text = subject.__doc__ or ""
    # A dataclass or a named tuple that has no docstring is given its signature for one.
    return "" if text.startswith(f"{getattr(subject, '__name__', '')}(") else inspect.cleandoc(text)
