"""Reading a column of numbers, which keeps to one unit and one decimal mark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from decimal import Decimal

from boardrules.core._errors import brief
from boardrules.tables._cells import Cell
from boardrules.tables._numbers import Number

_Fault = Callable[[Cell, str], Exception]


def check_units(numbers: Mapping[Cell, Number], advice: str, fault: _Fault) -> None:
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
    numbers: Mapping[Cell, Number], given: str | None, usual: str | None, ranks: bool, fault: _Fault
) -> dict[Cell, Decimal]:
    """Read a column's numbers by the `given` decimal mark, its own, or its table's `usual` one."""

    def under(mark: str) -> dict[Cell, Decimal]:
        values = {
            cell: value for cell, n in numbers.items() if (value := n.value(mark)) is not None
        }
        for cell in (cell for cell in numbers if cell not in values):
            kind = "a decimal point" if mark == "." else "a decimal comma"
            raise fault(cell, f"is no number with {kind}, by which the rest of its column is read")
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


def _ranks(values: Mapping[Cell, Decimal]) -> list[int]:
    order = {value: rank for rank, value in enumerate(sorted(set(values.values())))}
    return [order[value] for value in values.values()]
