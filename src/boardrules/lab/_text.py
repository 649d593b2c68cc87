"""A report's words: names, counts, and a table as text and as HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias, cast

Plain: TypeAlias = str | int | float | bool | None

_LONGEST_NAME = 100
_MOST_LISTED = 5


class Layout(NamedTuple):
    """A title, a table whose first `labels` columns hold words, and lines to go under it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int
    notes: Sequence[str]

    def text(self) -> str:
        """Write it for a terminal."""
        title, header, rows, labels, notes = self
        table = [[printable(cell) for cell in row] for row in (header, *rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                cell.ljust(width) if index < labels else cell.rjust(width)
                for index, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            for row in table
        ]
        lines.insert(1, "  ".join("-" * width for width in widths))
        return "\n".join([printable(title), *lines, *map(printable, notes)])

    def html(self) -> str:
        """Write it for Jupyter."""
        title, header, rows, labels, notes = self

        def line(tag: str, cells: Sequence[str]) -> str:
            sides = ["left"] * labels + ["right"] * (len(cells) - labels)
            inner = "".join(
                f'<{tag} style="text-align:{side};padding:.2em .7em">{_escaped(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{inner}</tr>"

        # The classes stop Jupyter from reading the text between two dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{_escaped(title)}</b></p>'
            f"<table><thead>{line('th', header)}</thead>"
            f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
            f"<p>{'<br/>'.join(map(_escaped, notes))}</p></div>"
        )


def name_of(thing: object) -> str:
    """Name a bot, some rules or a value, in a way that holds no address and fits on a line."""
    name = getattr(thing, "__name__", None)
    if not isinstance(name, str):
        name = type(thing).__name__ if type(thing).__repr__ is object.__repr__ else repr(thing)
        name = re.sub(r" at 0x[0-9a-fA-F]+>", ">", name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


@contextmanager
def naming_variant(name: str | None) -> Iterator[None]:
    """Add a variant's name to any error. A game's seed does not tell which variant it was."""
    try:
        yield
    except Exception as error:
        if name is not None:
            error.add_note(f"This came from the variant {name}.")
        raise


def plain(value: object) -> Plain:
    """Return a value that CSV and JSON can hold, or else a name for it."""
    exact = value is None or type(value) in (str, int, float, bool)
    return cast(Plain, value) if exact else name_of(value)


def label_of(value: object) -> str:
    """Write the value of a field as briefly as it allows: `9`, `0.3`, `1/2`."""
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    own_words = isinstance(value, float) or type(value).__str__ is not object.__str__
    return text if own_words and len(text) <= _LONGEST_NAME and "\n" not in text else name_of(value)


def counted(number: int, noun: str) -> str:
    """Write `1 game` or `1,000 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """Write `a, b and c`, or the first few of many."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def raised(error: Exception) -> str:
    """Tell of an exception in a user's function."""
    return f"raised {type(error).__name__}" + f": {error}".removesuffix(": ")


def printable(text: str) -> str:
    """Spell out control characters, which would garble a table."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _escaped(text: str) -> str:
    return html.escape(printable(text))
