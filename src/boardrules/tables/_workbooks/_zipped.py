"""Measuring an .xlsx or an .ods file: a zip of XML."""

from __future__ import annotations

import io
import re
import zipfile
from xml.parsers import expat

import attrs

from boardrules.tables._workbooks import _limits as limits
from boardrules.tables._workbooks._limits import MAX_CELLS, MAX_UNPACKED, Budget, Refused, too_large

# Calamine gives error values, and formulas that were never worked out, as blanks. These edits make
# them text, which is what a CSV file would hold.
_UNCOMPUTED = rb'<c( r="\w+"(?: s="\d+")?)><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
_AS_TEXT = {
    rb'(<(?:\w+:)?c\s[^<>]{0,200}?)\bt="e"': rb'\1t="str"',
    _UNCOMPUTED: rb'<c\1 t="str"><v>=\2</v></c>',
    rb' office:string-value=""| calcext:value-type="error"': b"",
}
_CELL_NAME = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


def checked_zip(data: bytes) -> tuple[str, bytes]:
    """Return the suffix of the workbook's format, and a copy that is within the limits."""
    copy, budget, tags = io.BytesIO(), Budget(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        members = {member.filename: member for member in source.infolist()}
        if sum(member.file_size for member in members.values()) > MAX_UNPACKED:
            raise too_large(f"{MAX_UNPACKED // 10**6} MB when unpacked")
        is_ods = "content.xml" in members
        if not (is_ods or any(re.search(r"workbook\w*\.xml$", name, re.I) for name in members)):
            raise Refused("this zip file is no .xlsx or .ods workbook: save it as one, or as CSV")
        for name, member in members.items():
            if name != "mimetype" and not name.lower().endswith((".xml", ".rels")):
                continue
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only these methods stop unpacking at the size that is asked for")
            with source.open(member) as stream:
                part = stream.read(member.file_size)
            if (tags := tags + part.count(b"<") - part.count(b"</")) > MAX_CELLS:
                raise too_large(f"{MAX_CELLS:,} XML elements")
            if b"encryption-data" in part and name.endswith("manifest.xml"):
                raise Refused(limits.HAS_PASSWORD)
            for pattern, text in _AS_TEXT.items():
                part = re.sub(pattern, text, part)
            if part and name != "mimetype":
                _measure(part, _OdsPart(budget) if is_ods else _XlsxPart(budget))
            target.writestr(name, part)
    budget.finish()
    return ".ods" if is_ods else ".xlsx", copy.getvalue()


def _measure(part: bytes, meter: _XlsxPart | _OdsPart) -> None:
    def refuse_entities(name: str, system: object, public: object, inline: bool) -> None:
        if inline:
            raise ValueError("no spreadsheet defines entities, and they can expand without limit")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = meter.start, meter.text
    parser.StartDoctypeDeclHandler, parser.buffer_text = refuse_entities, True
    meter.budget.next_sheet()
    parser.Parse(part, True)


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
                    raise ValueError("a cell has a faulty name")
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
    return abs(int(text))
