"""From a path to the text in it, however it was saved."""

from __future__ import annotations

import codecs

from boardrules import FieldError
from boardrules.authoring import check_type
from boardrules.games.conect_go._decks._csv._code_pages import GARBLED, doubt
from boardrules.games.conect_go._decks._errors import TableError

MAX_BYTES = 10_000_000

WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AS_CSV = "this is a workbook: save it as CSV (in Excel, File > Save As > CSV UTF-8)"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(file: str, encoding: str | None) -> tuple[str, str | None]:
    """Return a file's text, with line feeds for its line endings, and any doubt of its encoding."""
    if file.lower().endswith(WORKBOOK_SUFFIXES):
        raise TableError(file, _SAVE_AS_CSV)
    with open(file, "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if data.startswith(_WORKBOOK_STARTS):
        raise TableError(file, _SAVE_AS_CSV)
    if len(data) > MAX_BYTES:
        raise TableError(file, f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    remark = None
    if encoding is not None:
        text = _decode(file, data, check_type("encoding", encoding, str, "a name such as 'utf-8'"))
    elif (unicode := _decode_unicode(file, data)) is not None:
        text = unicode
    else:
        text = _decode(file, data, "cp1252")
        if garbled := GARBLED.search(text):
            raise _undecodable(file, "UTF-8 or Windows-1252", text[: garbled.start()])
        remark = doubt(_line_feeds(text))
    text = _line_feeds(text).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        cause = "a NUL character shows that this is not text: save it as CSV, or pass encoding="
        raise TableError(file, cause, text.count("\n", 0, text.index("\0")) + 1)
    return text, remark


def _decode_unicode(file: str, data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return _decode(file, data, encoding)
    # Digits and delimiters in UTF-16 have a zero byte each, always on the same side.
    sample = data[:4096].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 8 > len(sample):
        return _decode(file, data, "utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return None


def _decode(file: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode("latin-1").replace("\0", "")
        raise _undecodable(file, encoding, before) from None
    except (LookupError, ValueError):
        raise FieldError("encoding", "a name such as 'utf-8'", encoding) from None


def _undecodable(file: str, encoding: str, before: str) -> TableError:
    cause = (
        f"the text does not read as {encoding}: save it as CSV UTF-8, "
        "or name its encoding, as in encoding='cp1251'"
    )
    return TableError(file, cause, _line_feeds(before).count("\n") + 1)


def _line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
