"""How a game that has no notation of its own writes its moves."""

from __future__ import annotations

import enum


def write(move: object) -> str:
    """Write `str(move)` without spaces, or an enum member's name."""
    name = move.name if isinstance(move, enum.Enum) else None
    text = no_spaces(name or str(move))
    return _with_sorted_sets(text) if "frozenset({" in text else text


def no_spaces(text: str) -> str:
    """Drop all white space."""
    return "".join(text.split())


def _with_sorted_sets(text: str) -> str:
    """Sort what stands in braces: Python's order changes from one process to the next."""
    groups = [[""]]  # The items so far of each bracket that is open.
    for character in text:
        if character == ",":
            groups[-1].append("")
            continue
        if character in ")]}" and len(groups) > 1:
            items = groups.pop()
            groups[-1][-1] += ",".join(sorted(items) if character == "}" else items)
        groups[-1][-1] += character
        if character in "([{":
            groups.append([""])
    return "".join(map(",".join, groups))
