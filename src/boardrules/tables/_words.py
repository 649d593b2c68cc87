"""Words that mean something in a table, and the apostrophe that keeps a name from meaning it.

The patterns are for folded text.
"""

from __future__ import annotations

import re

from boardrules.tables._normalize import normalize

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


def unguard(text: str) -> str:
    """Undo `guard`, and Excel's `="007"`. An apostrophe that guards nothing, as in 'Tis, stays."""
    if text.startswith("'"):
        bare, key = text[1:], normalize(text[1:], fold=True)
        if guard(bare) != bare or STATISTIC.fullmatch(key) or MENTIONS_TOTAL.search(key):
            return bare
    elif text.startswith("=") and (formula := re.fullmatch(r'="([^"]*)"', text)):
        return formula[1].strip()
    return text
