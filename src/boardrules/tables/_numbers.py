"""Numbers as people write them: `1,200`, `12,5`, `−3`, `(40)`, `$9.99`, `80 %`, `61 km/h`.

A column of them keeps to one unit and one decimal mark.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

import attrs

from boardrules.core._errors import brief
from boardrules.tables._normalize import PLAIN_FORMS

TextT = TypeVar("TextT", bound=str)
Fault = Callable[[TextT, str], Exception]

_MAX_LENGTH = 60
_CURRENCY = r"(?:[A-Z]{0,2}[$¢£¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|kr\.?|Rs\.?)"
_WORD = r"(?:[^\W\d]|[%‰°])(?:[^\W\d]|[./·]|(?<=m)[23]|(?<=/)100 ?)*+"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}?) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,']| (?=[0-9]))*+)(?P<exponent>(?:[eE][-+]?[0-9]{1,3})?)"
    rf" ?(?:(?P<after>{_CURRENCY})|(?P<unit>{_WORD}(?: {_WORD})?)|(?P<last_sign>-))?"
)
_SIMPLE = re.compile(r"-?[0-9]+(\.(?![0-9]{3}$)[0-9]+)?")  # Most cells: a short cut.
_ORDINALS = ("st", "nd", "rd", "th")
# As accountants and shops write them: (40) and $(40) are negative, $- is zero, and 950,- is 950.
_BRACKETED = re.compile(rf"\A({_CURRENCY}?) ?\((.*)\)\Z")
_ZERO = re.compile(rf"\A({_CURRENCY}) ?-\Z|\A- ?({_CURRENCY})\Z")
_NO_CENTS = re.compile(r"(?<=[0-9][.,])--?(?![0-9])")


def _grammar(point: str, thousands: str) -> re.Pattern[str]:
    # Groups of two are Indian: 1,20,000.
    grouped = rf"[1-9]\d{{0,2}}([{thousands} '])(?:(?:\d{{3}}\1)*|(?:\d\d\1)*)\d{{3}}"
    return re.compile(rf"(?:\d*|{grouped})(?:[{point}]\d*)?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


@attrs.frozen
class Number:
    """A cell that holds a number.

    Attributes:
        with_point: Its value if the decimal mark is a point, or `None` if it then has none.
        with_comma: The same for a comma.
        unit: What follows it, such as `"kg"` or `"%"`, spelled so that equal units are equal.
        currency: Its currency sign.
    """

    with_point: Decimal | None
    with_comma: Decimal | None
    unit: str
    currency: str

    def value(self, mark: str) -> Decimal | None:
        """Return its value under a decimal mark."""
        return self.with_point if mark == "." else self.with_comma

    @property
    def mark(self) -> str | None:
        """The decimal mark, if the number can be read with only one."""
        return "," if self.with_point is None else "." if self.with_comma is None else None

    @property
    def is_ambiguous(self) -> bool:
        """Whether it has a different value under each mark, as `1,200` has."""
        return self.mark is None and self.with_point != self.with_comma

    @property
    def whole(self) -> int | None:
        """Its value, if it has just one, which is whole, and nothing beside it."""
        value = self.value(self.mark or ".")
        plain = not (self.is_ambiguous or self.unit or self.currency)
        return int(value) if plain and value is not None and value == int(value) else None


def read_number(text: str) -> Number | None:
    """Read a cell as a number, or return `None`."""
    if len(text) > _MAX_LENGTH:
        return None
    if simple := _SIMPLE.fullmatch(text):
        value = Decimal(text)
        return Number(value, None if simple[1] else value, "", "")
    text = text.translate(PLAIN_FORMS)
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(char, char)) for char in text)
    if "-" in text or "(" in text:
        text = _BRACKETED.sub(r"-\1\2", _ZERO.sub(r"\1\2 0", _NO_CENTS.sub("00", text)))
    parts = _NUMBER.fullmatch(text)
    if parts is None:
        return None
    sign = parts["sign"] + parts["inner_sign"] + (parts["last_sign"] or "")
    unit = parts["unit"] or ""
    if len(sign) > 1 or unit[:1].isnumeric():  # The second is a fraction, as in 1½.
        return None
    word, _, more = unit.casefold().partition(" ")
    if (more and word in _ORDINALS) or (word.isalpha() and parts["digits"].endswith(".")):
        return None  # A name or a date: 1st Lancers, 12. Mai.
    with_point, with_comma = (_value(sign, parts["digits"], parts["exponent"], m) for m in ".,")
    if with_point is None and with_comma is None:
        return None
    return Number(with_point, with_comma, _unit(unit), parts["before"] or parts["after"] or "")


def _value(sign: str, digits: str, exponent: str, mark: str) -> Decimal | None:
    if not _GRAMMARS[mark].fullmatch(digits):
        return None
    whole, _, fraction = digits.partition(mark)
    return Decimal(f"{sign}{re.sub('[^0-9]', '', whole)}.{fraction}{exponent}")


def _unit(text: str) -> str:
    unit = text.rstrip(".")
    if len(unit) <= 2 and unit[:1] in "mM":
        return unit  # Here case tells milli from mega.
    unit = unit.casefold()
    return "" if unit in _ORDINALS else unit.removesuffix("s") if len(unit) > 2 else unit


def check_units(numbers: Mapping[TextT, Number], advice: str, fault: Fault[TextT]) -> None:
    """Refuse a column of several units or currencies."""
    currencies = {cell: n.currency for cell, n in numbers.items() if n.currency}
    # Zero is zero in any unit, and is often written without one.
    units = {cell: n.unit for cell, n in numbers.items() if n.unit or n.with_point != 0}
    for kinds in currencies, units:
        if len(counts := Counter(kinds.values())) > 1:
            most = counts.most_common(1)[0][0]
            model = next(cell for cell, kind in kinds.items() if kind == most)
            odd = next(cell for cell, kind in kinds.items() if kind != most)
            cure = f"Use one unit for the whole column{advice}"
            raise fault(odd, f"is not in the same unit as {brief(model)}. {cure}")


def amounts(
    numbers: Mapping[TextT, Number],
    given: str | None,
    usual: str | None,
    ranks: bool,
    fault: Fault[TextT],
) -> dict[TextT, Decimal]:
    """Read a column's numbers by the `given` decimal mark, its own, or its table's `usual` one."""

    def under(mark: str) -> dict[TextT, Decimal]:
        values = {
            cell: value for cell, n in numbers.items() if (value := n.value(mark)) is not None
        }
        for cell in (cell for cell in numbers if cell not in values):
            kind = "a decimal point" if mark == "." else "a decimal comma"
            raise fault(
                cell, f"is not a number with {kind}, by which the rest of its column is read"
            )
        return values

    shown = Counter(n.mark for n in numbers.values() if n.mark)
    own = shown.most_common(1)[0][0] if shown else None
    ambiguous = [cell for cell, n in numbers.items() if n.is_ambiguous]
    if not ambiguous or given or own:
        return under((given if ambiguous else None) or own or ".")
    # 1,200 beside 950 speaks against a table's decimal comma.
    plain = (n.with_point for n in numbers.values() if not n.is_ambiguous)
    large = any(value and value.copy_abs() >= 100 for value in plain)
    if usual and not (large and any(usual in cell for cell in ambiguous)):
        return under(usual)
    point, comma = under("."), under(",")
    if ranks and _ranks(point) == _ranks(comma):
        return point
    cell = ambiguous[0]
    readings = f"is {point[cell]} with a decimal point and {comma[cell]} with a decimal comma"
    raise fault(cell, f'{readings}. Pass decimal="." or decimal=","')


def _ranks(values: Mapping[TextT, Decimal]) -> list[int]:
    order = {value: rank for rank, value in enumerate(sorted(set(values.values())))}
    return [order[value] for value in values.values()]
