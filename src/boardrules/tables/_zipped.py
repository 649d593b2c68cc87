"""Making an .xlsx or an .ods file, which is a zip of XML, safe for calamine to read.

Calamine allocates whatever a file asks for, and aborts the process if it cannot. So the workbook is
measured first, and calamine gets a copy that holds only the parts that were measured.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from operator import mul
from xml.parsers import expat

import attrs

from boardrules.tables._normalize import UNSEEN

MAX_UNPACKED = 100_000_000
MAX_CELLS = 4_000_000
MAX_TEXT = 200_000_000
HAS_PASSWORD = "the workbook has a password: save a copy without one"
DAMAGED = "the workbook is damaged: open it in a spreadsheet, and save a plain copy or a CSV"

# Calamine gives error values, and formulas that were never worked out, as blanks. These edits make
# them text, which is what a CSV file would hold. `UNSEEN` marks such a formula.
_XLSX_EDITS = {
    rb'(<(?:\w+:)?c\s[^<>]{0,200}?)\bt="e"': rb'\1t="str"',
    rb'<c( r="\w+"(?: s="\d+")?)(?: t="n")?><f\b[^<>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>': (
        rb'<c\1 t="str"><v>%s=\2</v></c>' % UNSEEN.encode()
    ),
}
_ODS_EDITS = {
    rb' office:string-value=""| calcext:value-type="error"': b"",
    rb'<table:table-cell(?![^<>]*value=)[^<>]* table:formula="(?:\w+:)?([^"]*)"[^<>]*/>': (
        rb'<table:table-cell office:value-type="string" office:string-value="%s\1"/>'
        % UNSEEN.encode()
    ),
}
# A program that asks for a recalculation on opening may store 0 in place of a formula's value.
_STALE_ZEROS = {rb"</f><v>0</v>": b"</f>"}
_CELL_NAME = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


class Refused(Exception):
    """The cause of a `TableError`."""


def too_large(limit: str) -> Refused:
    """Make the error for a workbook that is past a limit."""
    cure = "Copy the table to a new workbook, or save it as CSV"
    return Refused(f"the workbook is over the limit of {limit}. {cure}")


@contextmanager
def library_errors() -> Iterator[None]:
    """Wrap the call of another library's reader, which may fail in any way on a damaged file."""
    try:
        yield
    except BaseException as error:
        # A panic in Rust is not an `Exception`, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise Refused(DAMAGED) from error
        raise


class Budget:
    """Adds up the cells and the text that calamine will allocate, and refuses too many."""

    def __init__(self) -> None:
        #: The length of each shared string, and how many cells hold each.
        self.lengths: list[int] = []
        self.uses = Counter[int]()
        self._cells = self._text = self._height = self._width = 0

    def next_sheet(self) -> None:
        """Start on another sheet."""
        self._height = self._width = 0

    def reach(self, height: int, width: int) -> None:
        """Note a filled cell. A sheet costs the whole rectangle from A1 that holds them all."""
        if height > self._height or width > self._width:
            before = self._height * self._width
            self._height, self._width = max(height, self._height), max(width, self._width)
            self.spend(cells=self._height * self._width - before)

    def spend(self, *, cells: int = 0, text: int = 0) -> None:
        """Count some cells, or some characters."""
        self._cells += cells
        self._text += text
        if self._cells > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells, counted from A1 to each sheet's last value")
        if self._text > MAX_TEXT:
            raise too_large(f"{MAX_TEXT:,} characters")

    def finish(self) -> None:
        """Count a copy of a shared string for each cell, as if the longest were the most used."""
        uses = sorted(self.uses.values(), reverse=True)
        self.spend(text=sum(map(mul, uses, sorted(self.lengths, reverse=True))))


def checked_zip(data: bytes) -> tuple[str, bytes]:
    """Return the suffix of the workbook's format, and a copy that is within the limits."""
    with library_errors():
        source = zipfile.ZipFile(io.BytesIO(data))
    members = {member.filename: member for member in source.infolist()}
    if sum(member.file_size for member in members.values()) > MAX_UNPACKED:
        raise too_large(f"{MAX_UNPACKED // 10**6} MB when unpacked")
    is_ods = "content.xml" in members
    if not (is_ods or any(re.search(r"workbook\w*\.xml$", name, re.I) for name in members)):
        raise Refused("this zip file is not an .xlsx or .ods workbook: save it as one, or as CSV")
    wanted = (name for name in members if name.lower().endswith((".xml", ".rels", "mimetype")))
    parts = {name: _unpack(source, members[name]) for name in wanted}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} XML elements")
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Refused(HAS_PASSWORD)
    stale = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    edits = (_STALE_ZEROS if stale else {}) | (_ODS_EDITS if is_ods else _XLSX_EDITS)
    copy, budget = io.BytesIO(), Budget()
    with zipfile.ZipFile(copy, "w") as target:
        for name, part in parts.items():
            for pattern, text in edits.items():
                part = re.sub(pattern, text, part)
            if part and name != "mimetype":
                _measure(part, _OdsPart(budget) if is_ods else _XlsxPart(budget))
            target.writestr(name, part)
    budget.finish()
    return ".ods" if is_ods else ".xlsx", copy.getvalue()


def _unpack(source: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these methods stop unpacking at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(DAMAGED)
    with library_errors(), source.open(member) as stream:
        return stream.read(member.file_size)


def _measure(part: bytes, meter: "_XlsxPart | _OdsPart") -> None:
    def refuse_entities(name: str, system: object, public: object, inline: bool) -> None:
        if inline:  # No spreadsheet defines entities, and they can expand without limit.
            raise Refused(DAMAGED)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = meter.start, meter.text
    parser.StartDoctypeDeclHandler, parser.buffer_text = refuse_entities, True
    meter.budget.next_sheet()
    try:
        parser.Parse(part, True)
    except expat.ExpatError as error:
        raise Refused(DAMAGED) from error


@attrs.define(slots=False)
class _XlsxPart:
    budget: Budget
    row, column, is_shared, in_strings = 0, 0, False, False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.is_shared, self.column = attributes.get("t") == "s", self.column + 1
            if "r" in attributes:
                if (name := _CELL_NAME.fullmatch(attributes["r"])) is None:
                    raise Refused(DAMAGED)
                self.row, self.column = int(name[2]), 0
                for letter in name[1].upper():
                    self.column = 26 * self.column + ord(letter) - ord("@")
        elif tag in ("v", "is"):
            self.budget.reach(max(1, self.row), self.column)
        elif tag == "row":
            self.row, self.column = _count(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.in_strings = True
            self.budget.lengths.append(0)
        elif any(_count(attributes.get(n, 0)) > MAX_CELLS for n in ("count", "uniqueCount")):
            raise too_large(f"{MAX_CELLS:,} cells")

    def text(self, text: str) -> None:
        if self.in_strings:
            self.budget.lengths[-1] += len(text)
        if self.is_shared and not text.isspace():
            self.budget.uses[int(text) if text.isdecimal() else 0] += 1


@attrs.define(slots=False)
class _OdsPart:
    budget: Budget
    row, column, empty_run = 0, 0, 0
    #: How often the row is repeated, and how many filled cells the cell stands for.
    rows, copies = 1, 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            # A run of empty cells is allocated once any cell follows it.
            self.budget.spend(cells=self.empty_run)
            repeats = _count(attributes.get("table:number-columns-repeated", 1))
            self.column += repeats
            values = [v for k, v in attributes.items() if "value" in k or "formula" in k]
            self.empty_run, self.copies = (0, repeats * self.rows) if values else (repeats, 0)
            if values:
                self.budget.reach(self.row, self.column)
                self.budget.spend(text=self.copies * sum(map(len, values)))
        elif tag == "table:table-row":
            self.rows = max(1, _count(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column, self.empty_run = self.row + self.rows, 0, 0
        elif tag == "table:table":
            self.budget.next_sheet()
            self.row = 0
        elif tag == "text:s":
            self.budget.spend(text=max(1, self.copies) * _count(attributes.get("text:c", 1)))

    def text(self, text: str) -> None:
        self.budget.spend(text=self.copies * len(text))


def _count(text: str | int) -> int:
    try:
        return abs(int(text))
    except ValueError:
        raise Refused(DAMAGED) from None
