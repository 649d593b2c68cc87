"""A written plan (rule 8)."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal

import attrs

from boardrules import BoardRulesError, FieldError
from boardrules.authoring import check_type
from boardrules.games.conect_go._decks._deck import Deck
from boardrules.games.conect_go._decks._entry import COORDINATES, PlanEntry
from boardrules.games.conect_go._decks._plan_checks import check_size, misfits
from boardrules.games.conect_go._decks._plan_checks import copies_in_stock as copies_in_stock


def _entries(entries: Iterable[PlanEntry]) -> tuple[PlanEntry, ...]:
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        raise FieldError("entries", "a collection of PlanEntry values", entries)
    by_cell: dict[str, PlanEntry] = {}
    for entry in entries:
        check_type("each entry", entry, PlanEntry, "a PlanEntry")
        if entry.cell in by_cell:
            raise BoardRulesError(f"the plan gives {entry.cell} twice")
        by_cell[entry.cell] = entry
    written = (entry for entry in by_cell.values() if entry != PlanEntry(entry.cell))
    return tuple(sorted(written, key=lambda entry: COORDINATES[entry.cell]))


@attrs.frozen(eq=False, unsafe_hash=True, cache_hash=True, repr=False)
class Plan:
    """What is fixed before the game, cell by cell. All the rest is rolled in play.

    Its `repr` keeps its secrets.

    Attributes:
        entries: At most one for each cell. They are kept in the order a1, a2, ..., b1, without
            those that fix nothing.

    Examples:
        >>> plan = Plan([PlanEntry("e5", card="Odin", stake="turn"), PlanEntry("a1")])
        >>> plan.entries
        (PlanEntry(cell='e5', card='Odin', stake='turn'),)
    """

    entries: tuple[PlanEntry, ...] = attrs.field(default=(), converter=_entries)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        sheet: str | None = None,
        deck: Deck | None = None,
        size: int | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> Plan:
        r"""Read a table with a row for each cell, from a CSV file or a workbook.

        Its headings are the fields of `PlanEntry`, in any order, in English or Spanish. Only `cell`
        is needed, and a blank is rolled. A column headed `notes` is ignored.

        Args:
            path: A file of at most 10 MB, told by its content. An `.xlsx`, `.xls` or `.ods`
                workbook needs the `workbooks` extra.
            sheet: The name of a workbook's sheet. By default the only one that holds a plan.
            deck: If given, cards and attributes are checked against it, and spelled as in it.
            size: If given, cells are checked against a field with this side.
            delimiter: The character between cells, in a CSV file. By default it is worked out.
            encoding: Needed for a CSV file in any but UTF-8, UTF-16 and Windows-1252.

        Raises:
            TableError: For an unknown cell, card, attribute, column or word, or a cell given
                twice. It names the line and the column.
            OSError: If the file cannot be opened.

        Warns:
            TableWarning: If a row is left out as a note.

        Examples:
            >>> from pathlib import Path
            >>> _ = Path("plan.csv").write_text("Cell,Card,Remote\nE5,fenrir,yes")
            >>> Plan.read("plan.csv", deck=Deck.norse(), size=10).entries
            (PlanEntry(cell='e5', card='Fenrir', remote=True),)
        """
        from boardrules.games.conect_go._decks._plan_file import read_plan

        return cls(read_plan(path, deck, size, sheet=sheet, delimiter=delimiter, encoding=encoding))

    @classmethod
    def read_csv(
        cls,
        path: str | os.PathLike[str],
        *,
        deck: Deck | None = None,
        size: int | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> Plan:
        """Do as `read` does, but refuse a workbook.

        Examples:
            >>> Plan([PlanEntry("e5", shown=True)]).write_csv("plan.csv")
            >>> Plan.read_csv("plan.csv")
            <Plan of 1 cell>
        """
        from boardrules.games.conect_go._decks._plan_file import read_plan

        return cls(
            read_plan(path, deck, size, workbooks=False, delimiter=delimiter, encoding=encoding)
        )

    def write_csv(
        self,
        path: str | os.PathLike[str],
        *,
        size: int | None = None,
        delimiter: Literal[",", ";", "\t"] = ",",
    ) -> None:
        """Write a file that `read_csv` reads as an equal plan. It is replaced whole or not at all.

        Args:
            path: Where to write.
            size: If given, every cell of a field with this side gets a row, to be filled in.
            delimiter: Excel expects `";"` in countries that write decimal commas.

        Examples:
            An empty plan for the standard board:

            >>> Plan().write_csv("plan.csv", size=10)
            >>> Plan.read_csv("plan.csv")
            Plan()
        """
        from boardrules.games.conect_go._decks._plan_file import write_plan

        if size is not None:
            self._check(None, size := check_size(size))
        write_plan(self.entries, path, size or 0, delimiter)

    def check(self, deck: Deck, size: int) -> None:
        """Check that the plan suits a deck and a field of `size` × `size`. `Rules` does this.

        Raises:
            BoardRulesError: If it names a cell, card or attribute that there is not, or a card
                more often than the stock holds it (rule 3).

        Examples:
            >>> Plan([PlanEntry("e5", card="Odinn")]).check(Deck.norse(), 10)
            Traceback (most recent call last):
            boardrules.BoardRulesError: the plan's e5: the deck has no card 'Odinn'; did you mean
            'Odin'?
        """
        self._check(check_type("deck", deck, Deck, "a Deck"), check_size(size))

    def _check(self, deck: Deck | None, size: int) -> None:
        for entry, _, cause in misfits(self.entries, deck, size):
            raise BoardRulesError(f"the plan's {entry.cell}: {cause}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plan):
            return NotImplemented
        return self is other or self.entries == other.entries

    def __repr__(self) -> str:
        count = len(self.entries)
        return f"<Plan of {count} cell{'s' if count > 1 else ''}>" if count else "Plan()"
