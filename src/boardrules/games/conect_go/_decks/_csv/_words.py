"""Words that mean something in a table, and the apostrophe that keeps a name from meaning it."""

from __future__ import annotations

import re

from boardrules.games.conect_go._decks._names import key

# Excel writes TRUE and FALSE in its own language.
_YES = "yes y true t x 1 sí si sì sim oui ja verdadero verdadeiro vero vrai wahr waar"
_NO = "no n false f 0 não non nein nee falso faux falsch onwaar"
TICKS = ("✓", "✔", "✅")
TRUTH_WORDS = dict.fromkeys([*_YES.split(), *TICKS], True) | dict.fromkeys(_NO.split(), False)

_MISSING = re.compile(
    r"[-?.]*|#?n\.?[/ ]?[ad]\.?|nan|null|nil|none|unknown|missing|tb[acd]|\\n|<na>|#[\w/]+[!?]"
)
_SUMMARY = re.compile(
    r"(grand |sub-? ?)?(totals?|total[ei]s?|totaal|sum|suma|summe|somme|gesamt(ergebnis)?"
    r"|averages?|avg|mean|median|promedio|moyenne|mittelwert|durchschnitt|gemiddelde)[:.]?"
)
_STATISTIC = re.compile(r"(min|max|minimum|maximum|count|st(d|andard)?\.? ?dev(iation)?)[:.]?")
_MENTIONS_TOTAL = re.compile(r"\b((sub)?totals?|average|avg)\b")
_NOTE = re.compile(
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
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def is_missing(text: str) -> bool:
    """Tell whether a cell is blank, or says that it has no value."""
    return not text[:1].isdigit() and _MISSING.fullmatch(key(text)) is not None


def is_summary(text: str) -> bool:
    """Tell whether a label is just a word such as "Total" or "Average"."""
    return not text.startswith("'") and _SUMMARY.fullmatch(key(text)) is not None


def is_statistic(text: str) -> bool:
    """Tell whether a label is a summary, or a word such as "Max", which may be a name too."""
    return is_summary(text) or _STATISTIC.fullmatch(key(text)) is not None


def mentions_total(text: str) -> bool:
    """Tell whether a label could be that of a sum, as "River total" could."""
    return not text.startswith("'") and _MENTIONS_TOTAL.search(key(text)) is not None


def reads_as_note(text: str) -> bool:
    """Tell whether text is more like a comment, a footnote or a sentence than like a name."""
    return _NOTE.match(key(text[:200])) is not None


def guard(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet, or our reader, would take for more.

    A name's own apostrophe gets one too, so in a saved file a first apostrophe is always a guard.
    Such files read the same in every release, as long as `_needs_guard` never drops a word.
    """
    return f"'{name}" if _needs_guard(name) else name


def unguard(text: str) -> str:
    """Undo `guard`, and Excel's `="007"`. An apostrophe that guards nothing, as in 'Tis, stays."""
    bare = text.removeprefix("'")
    if bare != text and (_needs_guard(bare) or is_statistic(bare) or mentions_total(bare)):
        return bare
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1] if formula else text


def _needs_guard(name: str) -> bool:
    return bool(name) and (
        name.startswith("'")
        or _NOT_TEXT.fullmatch(key(name)) is not None
        or is_missing(name)
        or is_summary(name)
    )
