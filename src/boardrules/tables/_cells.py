"""Cells, the words that mean something in one, and rows that know their line."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Literal, Self, TypeAlias

import attrs

from boardrules.tables._errors import TableError
from boardrules.tables._normalize import normalize
from boardrules.tables._numbers import Number, read_number

MAX_ROWS = 21_000  # 20,000, and room for titles and notes.
MAX_COLUMNS = 1_000

# The patterns are for folded text.
NAME = re.compile(r"name|card name|names|nombre|nome|nom|naam")
# Excel writes TRUE, FALSE and its error values in its own language.
YES = re.compile(r"(y(es)?|t(rue)?|x|s[iíì]m?|oui|ja|verdadei?ro|vero|vrai|wahr|waar|[✓✔✅])\.*")
NO = re.compile(r"(n(o|ão|on|ein|ee)?|f(alse|also|aux|alsch)?|onwaar)\.*")
MISSING = re.compile(
    r"[-?.]*|#?n\.?[/ ]?[ad]\.?|nan|null|nil|none|missing|tb[acd]|\\n|<na>|s/d|k\. ?a\."
    r"|unk(n|nown)?\.?|desconocid[oa]|sconosciut[oa]|inconnue?|unbekannt"
    r"|#[¡¿]?[\w/.]+[!?]|#(\w/\w|\w+/0|nv|yok|hiányzik|non\.disp|nedostupn[ýé]|není_k_dispozici)"
    r"|#(getting_data|obteniendo_datos)|###+"
    r"|(err(or|o|ore|eur)?|fehler|fout|fel|błąd|chyba|hiba|hata|ошибка|エラー|错误) ?: ?\d{3}"
)
TOTAL = re.compile(
    r"(grand |sub-? ?)?(totals?|total[ei]s?|totaal|sum|suma|summe|somme|gesamt(ergebnis)?"
    r"|averages?|avg|mean|median|promedio|moyenne|mittelwert|durchschnitt|gemiddelde)[:.]?"
)
#: Also words such as "Max", which may be a name.
STATISTIC = re.compile(
    rf"{TOTAL.pattern}|(min|max|minimum|maximum|count|st(d|andard)?\.? ?dev(iation)?)[:.]?"
)
MENTIONS_TOTAL = re.compile(r"\b((sub)?totals?|average|avg)\b")
#: How a comment, a footnote or a sentence starts.
NOTE = re.compile(
    r"[#*(\[†©]|//|--|(notes?|sources?|generated|exported|printed|updated|page|end of)\b"
    r"|\d+ \w|.*(:|\w{4}\.$)|(\S+ ){4}|\W+$"
)
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|(nov|dec)(ember)?)"
)
# What a spreadsheet runs as a formula, or rewrites as a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    rf"[=+\-@].*|(?=.*\d)([\W\d]|(?<=\d)e(?=[-+\d])|{_MONTH}|[ap]m?$)+|true|false"
)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet, or our reader, would take for more.

    Its own apostrophe gets one too, so in a saved file a first apostrophe is always a guard.
    Such files read the same in every release, as long as no pattern here drops a word.
    """
    key = normalize(text, fold=True)
    needed = text.startswith("'") or any(p.fullmatch(key) for p in (_NOT_TEXT, MISSING, TOTAL))
    return f"'{text}" if text and needed else text


def _unguard(text: str) -> str:
    """Undo `guard`, and Excel's `="007"`. An apostrophe that guards nothing, as in 'Tis, stays."""
    if text.startswith("'"):
        bare, key = text[1:], normalize(text[1:], fold=True)
        if guard(bare) != bare or STATISTIC.fullmatch(key) or MENTIONS_TOTAL.search(key):
            return bare
    elif text.startswith("=") and (formula := re.fullmatch(r'="([^"]*)"', text)):
        return formula[1].strip()
    return text


class Cell(str):
    """The text of a cell, normalized, and without an apostrophe that only marks it as text.

    Examples:
        >>> Cell(" 7,0 ").whole, Cell("61 km/h").is_number, Cell("#DIV/0!").meaning
        (7, True, 'missing')
        >>> Cell("Total").meaning, Cell("'Total").meaning, Cell("'Total")
        ('total', None, 'Total')
    """

    _raw: str

    def __new__(cls, text: str = "") -> Self:
        """Read the text that a file holds."""
        raw = normalize(text)
        cell = super().__new__(cls, _unguard(raw))
        cell._raw = raw
        return cell

    @cached_property
    def key(self) -> str:
        """The text as `normalize` folds it, for comparing."""
        return normalize(self, fold=True)

    @cached_property
    def _number(self) -> Number | None:
        return read_number(self)

    @property
    def is_number(self) -> bool:
        """Whether it is a number, with or without a unit. `Table.numbers` gives the values."""
        return self._number is not None

    @cached_property
    def whole(self) -> int | None:
        """Its value, if it is a whole number with no unit and one reading, such as `7.0`."""
        return None if self._number is None else self._number.whole

    @cached_property
    def meaning(self) -> Literal["missing", "yes", "no", "name", "total", "note"] | None:
        """What it says, if it is one of the words that tables use, in several languages.

        `"missing"` is a blank, `n/a`, `-` or a spreadsheet's error value. `"yes"` and `"no"`
        include 1 and 0, and `x` or a tick for yes. `"name"` is the heading of names. `"total"`
        labels a sum or an average. `"note"` reads as a comment or a sentence.
        """
        if self.is_number:
            return "yes" if self.whole == 1 else "no" if self.whole == 0 else None
        if YES.fullmatch(self.key):
            return "yes"
        if NO.fullmatch(self.key):
            return "no"
        if self and self != self._raw:
            return None
        if MISSING.fullmatch(self.key):
            return "missing"
        if NAME.fullmatch(self.key):
            return "name"
        if TOTAL.fullmatch(self.key):
            return "total"
        return "note" if NOTE.match(self.key[:200]) else None


EMPTY = Cell()
Lines: TypeAlias = Iterable[tuple[int, list[Cell]]]
RowTest: TypeAlias = Callable[[Sequence[Cell]], bool]


@attrs.frozen
class Row:
    """A row with something in it.

    Attributes:
        line: The line of the file where it starts, or its number in a workbook.
        cells: Its cells, up to the last one that is filled.
        after_gap: Whether an empty row comes just before it.
    """

    line: int
    cells: tuple[Cell, ...]
    _width: int  # With the empty cells at its end.
    after_gap: bool

    def at(self, column: int) -> Cell:
        """Return the cell in a column, from 0. It is empty if the row stops short of it."""
        return self.cells[column] if column < len(self.cells) else EMPTY

    @property
    def filled(self) -> list[Cell]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def filled_rows(file: str, sheet: str | None, lines: Lines) -> list[Row]:
    """Make a row of each numbered line that is not empty, within the limits."""
    rows, after_gap = [], False
    for line, cells in lines:
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            cause = f"the row is over the limit of {MAX_COLUMNS:,} cells"
            raise TableError(file, cause, line, sheet=sheet)
        if cells:
            rows.append(Row(line, tuple(cells), width, after_gap))
        if len(rows) > MAX_ROWS:
            raise TableError(file, "the table is over the limit of 20,000 rows", sheet=sheet)
        after_gap = not cells
    return rows
