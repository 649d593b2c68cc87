"""From bytes to text, however they were saved.

Nearly any bytes decode as Windows-1252, and a file does not say what it was saved in. So text that
is not Unicode is read as Windows-1252, and refused or doubted if western words are not spelt so.
"""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

from boardrules.core._errors import FieldError, brief
from boardrules.tables._errors import TableError

_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",  # Before UTF-16, whose mark starts it.
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8",
}
# What long words in other scripts, Polish, Mac or DOS accents, and stretches of UTF-8 turn into.
_GARBLED = re.compile(
    r"[À-ÿ]{5}|[ˆƒ˜]|[a-z][ŽŒŠŸ¤]|[‡‰‚¤][a-z]|[a-z][–—][a-z]\b|[ÃÂ][¡-¿]|â€"
    r"|[A-Za-z][„”³¹¿¡¢][a-z]|¯[a-z]|œæ"
)
# Another script gives words with no plain letter, or long runs without one. ££ is a price.
# Japanese gives cells made of pairs, each of which starts with a typographic sign.
_OTHER_SCRIPT = (
    r"(?<![A-Za-z\x80-\uffff])(?!((.)\2+|Ñú|Çà|Öö|Åå)(?![¡-ÿ]))[¡-ÿ]{2,}(?![A-Za-z¡-ÿ])|[¡-ÿ]{4}"
    r'|(?<![^,;\t\n"])(?![–—]{2})([‚‰Š‹ŒŽ‘’“”•–—™š›œžŸ][^\0-?])+(?![^,;\t\n"])'
)
# Another Latin alphabet gives signs inside words, and letters where western words hardly have them.
_OTHER_ALPHABET = (
    r"(?i:[£¥ª¯¼¾³¹º][a-zœÿà-öø-þ]{2}|[a-z][¹¾¿]|(?!\bn)[a-z]º[a-z]|è(?:[aeiouáíéý]|k(?![ei]))"
    r"|[ìù][a-zà-ÿ]|ø[íáì]|[aeiouáí]ø|[õñœ]\b|\wþ(?![óöjrú])|\w(?<![gð]n)ý\b|ý\w*ý|\b[ðûì]|[ûî]ð|þà"
    r"|ç[b-df-hj-lnp-tv-z])"
)
_DOUBTFUL = {
    _OTHER_SCRIPT: ("cp1251", "cp1253", "cp1255", "cp1256", "gbk", "cp949", "cp932", "big5"),
    _OTHER_ALPHABET: ("cp1250", "cp1254", "cp1257"),
}


def decode(file: str, data: bytes, encoding: str | None) -> tuple[str, str | None]:
    """Return a file's text, with line feeds for its line endings, and any doubt of its encoding."""
    known = _unicode_encoding(data) if encoding is None else encoding
    try:
        text = _line_feeds(data.decode("cp1252" if known is None else known))
    except UnicodeDecodeError as error:
        before = _line_feeds(data[: error.start].decode("latin-1").replace("\0", ""))
        raise _undecodable(file, known, before) from None
    except (LookupError, ValueError, TypeError):
        raise FieldError("encoding", "a name such as 'utf-8'", encoding) from None
    if known is None and (garbled := _GARBLED.search(text)):
        raise _undecodable(file, known, text[: garbled.start()])
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        cause = "a NUL character shows that this is not text: save it as CSV, or pass encoding="
        raise TableError(file, cause, text.count("\n", 0, text.index("\0")) + 1)
    return text, _doubt(text) if known is None else None


def _unicode_encoding(data: bytes) -> str | None:
    for marks, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return encoding
    # Digits and delimiters in UTF-16 have a zero byte each, always on the same side.
    sample = data[:4096].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 8 > len(sample):
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return None


def _doubt(text: str) -> str | None:
    """Show the first doubtful word in each encoding that could explain it. The user knows which."""
    for pattern, encodings in _DOUBTFUL.items():
        if found := re.search(pattern, text):
            before, after = text[: found.start()], text[found.start() :]
            word = re.split(r"[\0-@|]", before[-20:])[-1] + re.split(r"[\0-@|]", after[:20])[0]
            readings = {name: word.encode("cp1252").decode(name, "replace") for name in encodings}
            offers = "".join(
                f"encoding={name!r} for {reading!r}, "
                for name, reading in readings.items()
                if reading != word and "\ufffd" not in reading
            )
            line = before.count("\n") + 1
            return (
                f"line {line} is read as Windows-1252, which gives {brief(word)} "
                f"(pass {offers}another encoding, or encoding='cp1252' if that is right)"
            )
    return None


def _undecodable(file: str, encoding: str | None, before: str) -> TableError:
    cause = (
        f"the text does not read as {encoding or 'UTF-8 or Windows-1252'}: save it as CSV UTF-8, "
        "or name its encoding, as in encoding='cp1251'"
    )
    return TableError(file, cause, before.count("\n") + 1)


def _line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
