"""A written plan, and the odds with which the rest is rolled (rules 7, 8 and 28)."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, cast

import attrs

from boardrules import BoardRulesError, FieldError, tables
from boardrules.authoring import check_type, check_whole, repr_of_changes, whole
from boardrules.games.conect_go._decks.cards import check_series, sized
from boardrules.games.conect_go._decks.deck import Deck
from boardrules.games.conect_go._plans.conditions import COORDINATES, PlanEntry, check_size, misfits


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


@attrs.frozen(cache_hash=True, repr=False)
class Plan:
    """What is fixed before the game, cell by cell. All the rest is rolled in play.

    Its `repr` does not show the entries, which are secret.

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
    ) -> "Plan":
        r"""Read a table with a row for each cell, from a CSV file or a workbook.

        Its headings are the fields of `PlanEntry`, in any order, in English or Spanish. Only `cell`
        is needed, and a blank is rolled. A column headed `notes` is ignored.

        Yes is `yes`, `sí`, `x`, `✓`, `1` or `TRUE`, and no is `no`, `0` or `FALSE`. The Spanish
        choices are `combate` and `reto`, and for the stakes `ninguno`, `carta`, `casilla`,
        `captura`, `intercambio`, `dificultad` and `turno`. The original's longer wordings are read
        too, such as `Ganar o perder un turno`, and with `deck` its names for the Norse attributes.

        Args:
            path: A file of at most 10 MB. Its content decides its format. An `.xlsx`, `.xls` or
                `.ods` workbook needs the `workbooks` extra.
            sheet: The name of a workbook's sheet. By default the only one that holds a plan.
            deck: If given, cards and attributes are checked against it, and spelled as in it.
            size: If given, cells are checked against a field with this side.
            delimiter: The character between cells, in a CSV file. By default it is worked out.
            encoding: Needed for a CSV file that is not in UTF-8, UTF-16 or Windows-1252.

        Raises:
            TableError: For an unknown cell, card, attribute, column or word, or a cell given
                twice. It names the line and the column.
            OSError: If the file cannot be opened.

        Warns:
            TableWarning: If a row is left out as a note, or a Spanish plan has an `x` under
                `diagonal`. That is read as yes, though in the original an X forbids diagonals.

        Examples:
            >>> from pathlib import Path
            >>> _ = Path("plan.csv").write_text("Cell,Card,Remote\nE5,fenrir,yes")
            >>> Plan.read("plan.csv", deck=Deck.norse(), size=10).entries
            (PlanEntry(cell='e5', card='Fenrir', remote=True),)
        """
        return cls(_read(path, deck, size, sheet=sheet, delimiter=delimiter, encoding=encoding))

    @classmethod
    def read_csv(
        cls,
        path: str | os.PathLike[str],
        *,
        deck: Deck | None = None,
        size: int | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> "Plan":
        """Read a CSV file as `read` does, and refuse a workbook.

        Examples:
            >>> Plan([PlanEntry("e5", shown=True)]).write_csv("plan.csv")
            >>> Plan.read_csv("plan.csv")
            <Plan of 1 cell>
        """
        return cls(_read(path, deck, size, workbooks=False, delimiter=delimiter, encoding=encoding))

    def write_csv(
        self,
        path: str | os.PathLike[str],
        *,
        size: int | None = None,
        delimiter: Literal[",", ";", "\t"] = ",",
    ) -> None:
        """Write a file that `read` reads as an equal plan. It is replaced whole or not at all.

        Args:
            path: Where to write.
            size: If given, every cell of a field with this side gets a row, to be filled in.
            delimiter: Excel expects `";"` in countries that write decimal commas.

        Examples:
            An empty plan for the standard board:

            >>> Plan().write_csv("plan.csv", size=10)
            >>> Plan.read("plan.csv")
            Plan()
        """
        if size is not None:
            self._check(None, size := check_size(size))
        blank = {cell: PlanEntry(cell) for cell, at in COORDINATES.items() if max(at) < (size or 0)}
        entries = blank | {entry.cell: entry for entry in self.entries}
        fields = attrs.fields_dict(PlanEntry)
        rows = ([_written(entry, field) for field in fields.values()] for entry in entries.values())
        tables.write_table(path, [fields, *rows], delimiter=delimiter)

    def check(self, deck: Deck, size: int) -> None:
        """Check that the plan fits a deck and a field of `size` × `size`. `Rules` does this.

        Raises:
            BoardRulesError: If it names a cell, card or attribute that does not exist, or a card
                more often than the stock holds it (rule 3).

        Examples:
            >>> Plan([PlanEntry("e5", card="Odinn")]).check(Deck.norse(), 10)
            Traceback (most recent call last):
            boardrules.BoardRulesError: the plan's e5: the deck has no card 'Odinn'; did you mean
            'Odin'?
        """
        self._check(check_type("deck", deck, Deck, "a Deck"), check_size(size))

    def _check(self, deck: Deck | None, size: int) -> None:
        for cell, _, cause in misfits(self.entries, deck, size):
            raise BoardRulesError(f"the plan's {cell}: {cause}")

    def _public(self, *, is_open: bool) -> "Plan":
        """Rules 8 and 28: return what all may know of the plan from the start."""
        if is_open:
            return Plan(attrs.evolve(entry, card=None) for entry in self.entries)
        return Plan(
            PlanEntry(e.cell, contestable=e.contestable, remote=e.remote) for e in self.entries
        )

    def __repr__(self) -> str:
        count = len(self.entries)
        return f"<Plan of {count} cell{'s' if count > 1 else ''}>" if count else "Plan()"


def _written(entry: PlanEntry, field: "attrs.Attribute[Any]") -> str | int | None:
    value: str | int | None = getattr(entry, field.name)
    if value is field.default:
        return None
    if isinstance(value, bool):
        return "yes" if value else "no"
    # A plain "none" would get an apostrophe, as text that could be taken for a missing value.
    return tables.Cell(str(value)) if field.name == "stake" else value


def _read(*arguments: Any, **source: Any) -> list[PlanEntry]:
    """Pass on the arguments of `read` or `read_csv`. The reader loads only now."""
    from boardrules.games.conect_go._plans.file import read_plan

    return read_plan(*arguments, **source)


def _fraction(value: Fraction | float) -> Fraction:
    """Take a number as the decimal that was typed, so 0.1 is 1/10. `_odds` refuses the rest."""
    if isinstance(value, Real) and not isinstance(value, Fraction | bool) and 0 <= value <= 1:
        return Fraction(str(value))
    return cast("Fraction", value)


def _odds(_: object, field: "attrs.Attribute[Fraction]", value: object) -> None:
    if type(value) is not Fraction or not 0 <= value <= 1:
        raise FieldError(field.name, "a number from 0 to 1", value)


def _series(values: Sequence[int]) -> tuple[int, ...]:
    """Make a tuple of plain integers, if that can be done. `_weights` refuses the rest."""
    with suppress(FieldError, TypeError):
        return tuple(check_whole("", value) for value in check_series("", values, ""))
    return cast("tuple[int, ...]", values)


def _weights(count: int | None) -> Any:
    """Make a validator for so many weights, or with `None` for any number of them."""

    def validate(_: object, field: Any, value: Any) -> None:
        are_whole = isinstance(value, tuple) and all(type(n) is int and n >= 0 for n in value)
        if not (are_whole and count in (None, len(value)) and any(value)):
            expected = f"{count or 'a list of'} whole numbers of at least 0, not all 0"
            raise FieldError(field.name, expected, value)

    # The others can never fail after the first. They let a JSON schema state the limits.
    length = [sized(count, count)] if count else []
    return attrs.validators.and_(validate, attrs.validators.deep_iterable(whole(0)), *length)


_any_weights = attrs.validators.optional(_weights(None))


@attrs.frozen(kw_only=True, repr=False)
class PlanTable:
    """The odds of whatever a written plan leaves to be rolled (rule 7).

    Odds may be given as a `Fraction` or a number. What has odds or a weight of 0 never comes up,
    and what is certain takes no chance move.

    Attributes:
        diagonal: The odds that a cell may be attacked diagonally.
        shown: The odds that its occupant is shown.
        combat: The odds of a combat, and not a challenge.
        attribute_weights: A weight for each of the deck's attributes. `None` is uniform.
        difficulty_weights: Weights for the difficulties 1 to 10.
        stake: The odds that there is a stake.
        stake_weights: Weights for the six kinds of stake, in the order of rule 20.
        amount_weights: Weights for the amounts 1 to 3.

    Examples:
        >>> PlanTable(combat=0.25, stake=0)
        PlanTable(combat=Fraction(1, 4), stake=Fraction(0, 1))
    """

    diagonal: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    shown: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    combat: Fraction = attrs.field(default=Fraction(1, 2), converter=_fraction, validator=_odds)
    attribute_weights: tuple[int, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(_series), validator=_any_weights
    )
    difficulty_weights: tuple[int, ...] = attrs.field(
        default=(2, 3, 4, 5, 6, 5, 4, 3, 2, 1), converter=_series, validator=_weights(10)
    )
    stake: Fraction = attrs.field(default=Fraction(1, 3), converter=_fraction, validator=_odds)
    stake_weights: tuple[int, ...] = attrs.field(
        default=(1, 1, 1, 1, 1, 1), converter=_series, validator=_weights(6)
    )
    amount_weights: tuple[int, ...] = attrs.field(
        default=(1, 1, 1), converter=_series, validator=_weights(3)
    )

    def _check(self, deck: Deck) -> None:
        weights, count = self.attribute_weights, len(deck.attributes)
        if weights is not None and len(weights) != count:
            expected = f"{count} weights, one for each of the deck's attributes"
            raise FieldError("plan_table.attribute_weights", expected, weights)

    def __repr__(self) -> str:
        return repr_of_changes(self, "PlanTable")
