"""Names such as `a1`: column letters, then a number from 1."""

from __future__ import annotations

from boardrules.core._checks import check_whole

COMPASS = ("E", "NE", "N", "NW", "W", "SW", "S", "SE")


def letters(column: int) -> str:
    """Name a column from 0 as a spreadsheet does: a to z, then aa, ab and so on."""
    more, last = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("a") + last)


def cell_name(column: int, row: int) -> str:
    """Name the cell in a column and a row, both from 0, as a `SquareGrid` does.

    Examples:
        >>> cell_name(0, 0), cell_name(26, 9)
        ('a1', 'aa10')
    """
    return f"{letters(check_whole('column', column, 0))}{check_whole('row', row, 0) + 1}"


def looks_like_name(text: str) -> bool:
    """Tell whether text has the form of a name, on a grid of any size.

    A parser can then say that a cell is off the board, and not that the text is no move.

    Examples:
        >>> looks_like_name("z99"), looks_like_name("pass")
        (True, False)
    """
    head = text.rstrip("0123456789")
    return head != text and head.isascii() and head.isalpha()


def name_order(name: str) -> tuple[int, str, int, str]:
    """Give a key that sorts names by their letters and then their number: a9, a10, z1, aa1."""
    head = name.rstrip("0123456789")
    return len(head), head, len(name), name
