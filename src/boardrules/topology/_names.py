"""Names such as `a1`: column letters, then a number from 1."""

from __future__ import annotations


def letters(column: int) -> str:
    """Name a column from 0 as a spreadsheet does: a to z, then aa, ab and so on."""
    more, last = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("a") + last)


def cell_name(column: int, row: int) -> str:
    """Name the cell in a column and a row, both from 0."""
    return f"{letters(column)}{row + 1}"


def looks_like_name(text: str) -> bool:
    """Tell whether text has the form of a name, on a grid of any size."""
    head = text.rstrip("0123456789")
    return head != text and head.isascii() and head.isalpha()


def name_order(name: str) -> tuple[int, str, int, str]:
    """Give a key that sorts names by their letters and then their number: a9, a10, z1, aa1."""
    head = name.rstrip("0123456789")
    return len(head), head, len(name), name
