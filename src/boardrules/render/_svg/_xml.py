"""SVG elements as text. All text passes through `escape` on its way in."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]

# XML has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN = re.compile(r"[A-Za-z0-9 #().,-]*")


def escape(text: str) -> str:
    """Make any text safe as content or as an attribute.

    The result is ASCII on one line, so neither a page's encoding nor Markdown can spoil it.
    """
    if _PLAIN.fullmatch(text):
        return text
    safe = html.escape(_FORBIDDEN.sub("\ufffd", text)).replace("\n", "&#10;").replace("\r", "")
    return safe.encode("ascii", "xmlcharrefreplace").decode()


@lru_cache(maxsize=4096)  # A board's few coordinates come up again and again.
def number(value: float) -> str:
    """Write a number briefly, and alike on every platform."""
    # The nudge moves exact halves off the point where the last bit of a sine would tip them.
    return f"{round(value + 1e-7, 2) + 0:.2f}".rstrip("0").rstrip(".")


def tag(name: str, *children: str, **attributes: str | float | None) -> str:
    """Write an element. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def route(points: Iterable[Point], *, closed: bool = False) -> str:
    """Write the path data of straight strokes through points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + ("Z" if closed else "")


def placed(at: Point, size: float, *children: str, turn: float = 0) -> str:
    """Place a drawing that was made round the origin, for a cell 100 across."""
    transform = f"translate({number(at[0])} {number(at[1])}) scale({size / 100:.3f})"
    return tag("g", *children, transform=transform + (f" rotate({number(turn)})" if turn else ""))
