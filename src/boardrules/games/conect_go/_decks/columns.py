"""Which columns of a table are the name, the suit and the attributes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import zip_longest

import attrs

from boardrules.authoring import brief, check_type
from boardrules.games.conect_go._decks.cards import MIN_ATTRIBUTES, check_series, hint, key
from boardrules.games.conect_go.encounters._dice import SCALE
from boardrules.tables import Cell, Table

# What headings mean. The patterns are for folded text.
SUIT = re.compile(r"suits?|palo|seme")
DECK = re.compile(r"deck|barajas?( tem[áa]ticas?)?|mazo|mazzo|baralho")
TITLE = re.compile(r"title|model|card")  # Many such names are numbers: a 911, a 500.
CARD = re.compile(r"card|carta|carte|karte")
DESCRIPTION = re.compile(
    r"(.* )?(desc(r.*)?|beschr.*|notes?|notas?|comments?|text|texto|testo|flavou?r|quote|effect)"
)
COPIES = re.compile(r"qty\.?|quantity|copies|count|cantidad|copias|quantit[àé]|anzahl")

_ID = re.compile(r"#|n[or]\.?|n\.?[º°]|unnamed: \d+|(.*[ _.-])?(uu)?id|id[ _].*")
_NUMBER = (
    r"n[or]\.?|n\.?[º°]|№|nro\.?|n[úu]m\.?|number|n[úu]m[ée]r[ou]?|nummer|num[aă]ra?|číslo"
    r"|(sor)?szám|αριθμ[όο]σ|номер|[番编編][号號]|번호"
)
_OF_CARD = (
    r"card|carta|carte|kart(en?|y)?|карты|kaart|set|serie[sn]?|collector|catalog(ue)?|quartett?"
)
#: A card's number, which measures nothing.
NUMBER = re.compile(
    rf"(({_OF_CARD})[ _.-]?)?(#|{_NUMBER})( ((de( la)?|di|da|della) )?({_OF_CARD}))?"
    r"|[íi]nd(ex|ice)|c[óo]digo|codice|serial"
)
#: Often ids, and sometimes a measure: `rank`, `Mach number`.
PERHAPS_ID = re.compile(
    rf"n|{NUMBER.pattern}"
    rf"|(.*[ _.-])?(#|{_NUMBER}|index|idx|code|ref|sku|serial|row|rank|pos|order|pok[eé]dex)"
)
#: The attributes that the original lists for each role in a combat, and their English.
ROLE_WORDS = {
    role: re.compile(rf"({words})( ?\(.*\))?")
    for role, words in {
        "power": "fuerza|poder|potencia|power|strength",
        "body": "constituci[óo]n|tama[ñn]o|peso|body|constitution|size|weight",
        "agility": "agilidad|destreza|aptitud|agility|dexterity|aptitude",
    }.items()
}
_TAG = re.compile(r"(.+) \[(power|body|agility|attribute)\]", re.IGNORECASE | re.ASCII)

_PROSE = 40  # Text that is longer than this, on average, describes and does not name.
_PADDED = re.compile(r"0[0-9]{2,}")
_CODE = re.compile(r"[0-9]{1,2} ?([a-z])")
_FILE_OR_LINK = re.compile(r"://|\.(png|jpe?g|gif|svg|webp|bmp|tiff?|psd|pdf)$", re.IGNORECASE)


def split_tag(heading: str) -> tuple[str, str]:
    """Split a heading such as `skill [body]` into its name and its tag, which may be empty."""
    tagged = _TAG.fullmatch(heading)
    return (tagged[1], tagged[2].lower()) if tagged else (str(heading), "")


def is_id(heading: str) -> bool:
    """Tell whether a heading is that of row numbers or ids, such as `#`, `card_id` or `cardId`."""
    return bool(_ID.fullmatch(key(heading)) or re.search(r"[a-z]I[Dd]$", heading))


@attrs.frozen(eq=False)
class Column:
    """A column: where it is, how it is headed, and its cell in each row of cards."""

    place: int
    heading: str
    tag: str
    cells: tuple[Cell, ...]

    def is_headed(self, words: re.Pattern[str]) -> bool:
        """Tell whether its heading is one that a pattern above matches."""
        return words.fullmatch(key(self.heading)) is not None

    @cached_property
    def present(self) -> Counter[Cell]:
        """How often it holds each text that is not a blank or the like."""
        return Counter({c: n for c, n in Counter(self.cells).items() if c.meaning != "missing"})

    @cached_property
    def numbers(self) -> list[Cell]:
        """The distinct texts that are numbers."""
        return [cell for cell in self.present if cell.is_number]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of it is numbers. The rest are then faults, to be reported."""
        # The 1A, 1B, 2A that number a pack of trumps are not amounts with units.
        codes = [_CODE.fullmatch(cell.key) for cell in self.numbers]
        is_codes = all(codes) and {code[1] for code in codes if code} >= {"a", "b"}
        numbers = sum(map(self.present.__getitem__, self.numbers))
        return 0 < self.present.total() <= 2 * numbers and not is_codes

    @property
    def is_text(self) -> bool:
        """Whether it could hold names or suits."""
        if self.is_headed(TITLE) and len(self.numbers) < len(self.present):
            return True
        return not (self.is_numeric or all(c.meaning in ("yes", "no") for c in self.present))

    @property
    def could_be_names(self) -> bool:
        """Rule out codes, dates, links and descriptions, which tell cards apart just as well."""
        text = "".join(self.present)
        return self.is_headed(TITLE) or (
            not (is_id(self.heading) or self.is_headed(PERHAPS_ID))
            and len(text) <= _PROSE * len(self.present)
            and sum(map(str.isalpha, text)) >= sum(map(str.isdigit, text))
            and not any(map(_FILE_OR_LINK.search, self.present))
        )

    @property
    def is_partly_numbers(self) -> bool:
        """Whether its owner may think of a column of text as numbers: `5'11"`, `about 40`."""
        with_digits = sum(n for text, n in self.present.items() if any(map(str.isdigit, text)))
        return 2 * with_digits >= self.present.total() or bool(self.numbers)


class Columns:
    """The columns of a table of cards, without those that are wholly empty."""

    def __init__(self, table: Table) -> None:
        self.table, header = table, table.header
        across = zip_longest(header.cells, *(row.cells for row in table.rows), fillvalue=Cell())
        self.all = [
            Column(place, *split_tag(cells[0]), cells[1:])
            for place, cells in enumerate(across)
            if any(cells)
        ]
        for column in self.all:
            table.labels[column.place] = column.heading or table.labels[column.place]
        self._keys = {column: key(table.labels[column.place]) for column in self.all}

    def named(self, argument: str, given: Iterable[str]) -> list[Column]:
        """Return the one column with each of the headings that an argument gives."""
        series = check_series(argument, given, "a list of headings")
        return [self._named(argument, heading) for heading in series]

    def _named(self, argument: str, heading: str) -> Column:
        wanted = key(check_type(argument, heading, str, "text"))
        found = [column for column, own in self._keys.items() if own == wanted]
        if len(found) == 1:
            return found[0]
        labels = [self.table.labels[column.place] for column in self.all]
        fault = "two columns have it" if found else f"no column has it{hint(heading, labels)}"
        cause = f"{argument}= gives the heading {brief(heading)}, but {fault}"
        raise self.table.error(cause, self.table.header)

    def suit(self, taken: Sequence[Column]) -> Column | None:
        """Find the column that is headed as the suit. "Deck" may also head numbers or names."""
        free = self._free(taken)
        names = {column for column in self.all if column.is_text or self._heads(column, "name")}
        decks = [c for c in free if c.is_headed(DECK) and names - {c}]
        found = [column for column in free if column.is_headed(SUIT)] or [
            column for column in decks if column.is_text or key(column.heading) != "deck"
        ]
        return found[0] if found else None

    def name(self, taken: Sequence[Column]) -> Column:
        """Find the column that is headed as the name, or else the text that tells cards apart."""
        free = self._free(taken)
        if headed := [column for column in free if self._heads(column, "name")]:
            return min(headed, key=lambda column: key(column.heading) != "name")
        texts = [column for column in free if column.is_text]
        if not texts:
            cause = "no column of text names the cards. Add one, or choose a column with name="
            raise self.table.error(cause, self.table.header)
        wordy = [column for column in texts if column.could_be_names]
        wordy[1:] = [column for column in wordy[1:] if not column.is_headed(DESCRIPTION)]
        texts = [column for column in wordy if 2 * len(column.present) > len(column.cells)] or texts
        most = max(len(column.present) for column in texts)
        best = [column for column in texts if len(column.present) >= 0.9 * most]
        if texts[0].is_headed(CARD):  # Here a repeated name is two copies of a card.
            best.insert(0, texts[0])
        return max(best, key=lambda c: ("name" in key(c.heading), not c.is_partly_numbers))

    def attributes(self, name: Column, suit: Column | None, *, scale: bool) -> list[Column]:
        """Find the columns of numbers, except row numbers and ids."""
        others = [c for c in self.all if c not in (name, suit)]
        others = [c for c in others if c.tag or (any(c.cells) and not is_id(c.heading))]
        found = [column for column in others if column.tag or column.is_numeric]
        for column in others:
            if column not in found and column.is_partly_numbers:
                self._leave_out(column, "text, since most of it is not plain numbers")
        for column in [column for column in found if not column.tag]:
            spare = len(found) > MIN_ATTRIBUTES
            is_total = spare and not scale and self._heads(column, "total")
            if (
                self._is_numbering(column, column.place < name.place, spare)
                or (is_total and self._leave_out(column, "a total"))
                or (spare and self._numbers_a_pack(column, suit))
            ):
                found.remove(column)
        return found

    def _is_numbering(self, column: Column, leads: bool, spare: bool) -> bool:
        ids = [cell.whole for cell in column.cells if cell.whole is not None]
        if len(ids) < len(column.cells):
            return False
        counting = list(range(min(ids) != 0, len(ids) + (min(ids) != 0)))
        counts = ids == counting
        if not column.heading:
            return leads or counts
        distinct = len(set(ids)) >= 0.75 * len(ids) and (leads or not set(ids) <= set(SCALE))
        if distinct and column.is_headed(PERHAPS_ID):
            return counts or self._leave_out(column, "ids")
        if spare and column.is_headed(NUMBER):
            return self._leave_out(column, "ids")
        # Row numbers still, after some rows were deleted or the table was sorted.
        disturbed = column is self.all[0] and (
            sorted(ids) == counting or (ids[0] <= 1 and ids == sorted(ids))
        )
        padded = leads and any(map(_PADDED.fullmatch, column.numbers))
        numbers_rows = padded or (len(ids) > 2 and (counts or disturbed))
        return distinct and spare and numbers_rows and self._leave_out(column, "row numbers")

    def _numbers_a_pack(self, column: Column, suit: Column | None) -> bool:
        """Tell the 1, 2, 1, 2 near A, A, B, B, whatever its heading and the order of the rows."""
        ids = [cell.whole for cell in column.cells]
        if ids.count(2) < 2 or any(map(column.is_headed, ROLE_WORDS.values())):
            return False
        for group in self.all[max(0, self.all.index(column) - 3) :][:5]:
            if not group.is_numeric and len(group.present) == ids.count(1):
                pack = {(c, n + 1) for c, size in group.present.items() for n in range(size)}
                if pack == set(zip(group.cells, ids, strict=True)):
                    if group is not suit and all(len(cell) == 1 for cell in group.present):
                        return self._leave_out(column, "ids")
                    # Cards may well be 1, 2, 3 strong in each suit.
                    self._remark(column, "is kept, but may only number the cards of each group")
                    break
        return False

    def _heads(self, column: Column, meaning: str) -> bool:
        return self.table.header.at(column.place).meaning == meaning

    def _leave_out(self, column: Column, why: str) -> bool:
        self._remark(column, f"is left out as {why}")
        return True

    def _remark(self, column: Column, text: str) -> None:
        label = brief(self.table.labels[column.place])
        self.table.remark(f"column {label} {text} (choose the columns with attributes=)")

    def _free(self, taken: Sequence[Column]) -> list[Column]:
        return [column for column in self.all if not column.tag and column not in taken]
