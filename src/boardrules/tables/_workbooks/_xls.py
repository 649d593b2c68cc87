"""Measuring an .xls file: a stream of records, in a compound file.

The formats are Microsoft's [MS-XLS] and [MS-CFB].
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from struct import pack, unpack, unpack_from

from boardrules.tables._workbooks._limits import HAS_PASSWORD, Budget, Refused

_BOF, _EOF, _CONTINUE, _SHEET, _STRINGS, _NAME, _PASSWORD = 0x809, 0xA, 0x3C, 0x85, 0xFC, 0x18, 0x2F
_DIMENSIONS, _FORMULA, _SHARED, _NUMBERS, _BOOL_OR_ERROR = 0x200, 0x6, 0xFD, 0xBD, 0x205
_CELLS = {_FORMULA, _SHARED, _NUMBERS, _BOOL_OR_ERROR, 0x203, 0x204, 0x27E, 0xD6}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_FAT, _END, _FREE = 0xFFFFFFFD, 0xFFFFFFFE, 0xFFFFFFFF
_SECTOR = 4096  # Also the size below which a stream is kept in sectors of 64 bytes.


def checked_xls(data: bytes) -> tuple[bytes, dict[tuple[int, int, int], str]]:
    """Return a copy that is within the limits, and the error values by sheet, row and column."""
    stream, budget, errors = bytearray(_workbook_stream(data)), Budget(), {}
    starts, strings, in_strings, end = [], list[bytearray](), False, 0
    for kind, at, end in _records(stream, 0):
        if in_strings := kind == _STRINGS or (kind == _CONTINUE and in_strings):
            strings.append(stream[at:end])
        elif kind == _SHEET:
            starts.append(unpack_from("<I", stream, at)[0])
        elif kind == _PASSWORD:
            raise Refused(HAS_PASSWORD)
    budget.lengths += _string_lengths(strings)
    for sheet, start in sorted(enumerate(starts), key=lambda pair: pair[1]):
        if start < end:
            raise ValueError("two sheets overlap")
        budget.next_sheet()
        for kind, at, end in _records(stream, start):
            if kind not in _CELLS:
                continue
            row, column = unpack_from("<HH", stream, at)
            budget.reach(row + 1, column + ((end - at) // 6 - 1 if kind == _NUMBERS else 1))
            value = stream[at + 6 : at + 14]
            if kind == _SHARED:
                budget.uses[unpack_from("<I", value)[0]] += 1
            elif kind == _BOOL_OR_ERROR and value[1]:
                errors[sheet, row, column] = _ERRORS.get(value[0], "#N/A")
            elif kind == _FORMULA and end >= at + 22:
                stream[at + 20 : at + 22] = b"\0\0"  # Only its saved value is wanted.
                if value[0] == 2 and value.endswith(b"\xff\xff"):
                    errors[sheet, row, column] = _ERRORS.get(value[2], "#N/A")
    budget.finish()
    return _compound_file(bytes(stream)), errors


def _records(stream: bytearray, at: int) -> Iterator[tuple[int, int, int]]:
    """Yield the kind, start and end of each record of one sheet, or of the workbook's own.

    Records that calamine would allocate for, and that hold no value, are blanked on the way.
    """
    depth = 0
    while True:
        kind, size = unpack_from("<HH", stream, at)
        if kind in (_DIMENSIONS, _NAME):
            stream[at : at + 2] = b"\0\0"
        yield kind, at + 4, at + 4 + size
        at += 4 + size
        depth += (kind == _BOF) - (kind == _EOF)  # A chart is nested in its sheet.
        if kind == _EOF and depth <= 0:
            return


def _string_lengths(records: Sequence[bytearray]) -> Iterator[int]:
    data, ends, at = b"".join(records), list(accumulate(map(len, records))), 8
    if data and unpack_from("<I", data, 4)[0] > len(data):
        raise ValueError("the number of strings is impossible")
    while at + 3 <= len(data):
        left, flags = unpack_from("<HB", data, at)
        yield left
        at, extra = at + 3, 0
        if flags & 8:  # Runs of formatting.
            at, extra = at + 2, 4 * unpack_from("<H", data, at)[0]
        if flags & 4:  # Phonetic text.
            at, extra = at + 4, extra + unpack_from("<I", data, at)[0]
        # Text that goes on in the next record says again whether a character takes two bytes.
        while (end := ends[bisect_left(ends, at)]) < at + (left << (flags & 1)):
            left, flags, at = left - ((end - at) >> (flags & 1)), data[end], end + 1
        at += (left << (flags & 1)) + extra


def _workbook_stream(data: bytes) -> bytes:
    size = 1 << min(12, data[30])
    directory, _, _, small_table, _, more = unpack_from("<6I", data, 48)

    def numbers(raw: bytes) -> tuple[int, ...]:
        return unpack(f"<{len(raw) // 4}I", raw)

    def sector(number: int) -> bytes:
        return data[size * (number + 1) : size * (number + 2)]

    places = [*numbers(data[76:512])]
    while more < _FAT and len(places) < len(data) // size:
        *listed, more = numbers(sector(more))
        places += listed
    table = numbers(b"".join(map(sector, places[: len(data) // size])))

    def read(start: int) -> bytes:
        return b"".join(map(sector, _chain(table, start, len(data) // size)))

    entries, streams = read(directory), {}
    for at in range(len(entries) - 128, -1, -128):
        name = entries[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        streams[name.lower()] = unpack_from("<II", entries, at + 116)
    if "encryptedpackage" in streams:
        raise Refused(HAS_PASSWORD)
    if (found := streams.get("workbook") or streams.get("book")) is None:
        raise Refused("this file of Microsoft Office holds no workbook")
    start, length = found
    if length >= _SECTOR:
        return read(start)[:length]
    small = read(unpack_from("<I", entries, 116)[0])
    chain = _chain(numbers(read(small_table)), start, len(small) // 64)
    return b"".join(small[64 * n : 64 * n + 64] for n in chain)[:length]


def _chain(table: Sequence[int], sector: int, most: int) -> Iterator[int]:
    for _ in range(most + 1):
        if sector >= _FAT:
            return
        yield sector
        sector = table[sector]
    raise ValueError("a chain of sectors has no end")


def _compound_file(stream: bytes) -> bytes:
    """Write a compound file of one stream: a header, the table, the directory, the stream."""
    count = len(stream) // _SECTOR + 1
    tables = count // 1000 + 1
    table = [*[_FAT] * tables, _END, *range(tables + 2, tables + count + 1), _END]
    table += [_FREE] * (tables * _SECTOR // 4 - len(table))

    def entry(name: str, kind: int, child: int, start: int, size: int) -> bytes:
        text = f"{name}\0".encode("utf-16-le") if name else b""
        return pack("<64sHBB3I36xIQ", text, len(text), kind, 1, _FREE, _FREE, child, start, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + pack("<16x5H6x", 0x3E, 4, 0xFFFE, 12, 6)
    header += pack("<9I", 1, tables, tables, 0, _SECTOR, _END, 0, _END, 0)
    header += pack("<109I", *range(tables), *[_FREE] * (109 - tables))
    return b"".join(
        [
            header.ljust(_SECTOR, b"\0"),
            pack(f"<{len(table)}I", *table),
            entry("Root Entry", 5, 1, _END, 0),
            entry("Workbook", 2, _FREE, tables + 1, count * _SECTOR),
            entry("", 0, _FREE, 0, 0) * 30,
            stream.ljust(count * _SECTOR, b"\0"),
        ]
    )
