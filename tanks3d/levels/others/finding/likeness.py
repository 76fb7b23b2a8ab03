"""Telling a map from the other things that come in rows: code, prose, tables and sprites."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Final

from tanks3d.levels.others.finding.cutting import apart

Rows = Sequence[Sequence[str]]
_MOST_SYMBOLS: Final = 200
_SYMBOL: Final = re.compile(r"[^\w\s]{1,3}|[-+$#@%&*:.]?\w[\w.:+#@~%*-]{0,39}|\s?")
_OTHER_TABLES: Final = re.compile(
    r"(?i)enem|\bbots?\b|speed|wave|sprite|font|glyph|palette|colou?r|pixel|icon|logo|banner"
)
_STAGES: Final = re.compile(r"(?i)(?<!bit)map|grid|field|layout|terrain|^(level|stage)s?_?\d*\b")
_NAME_BEFORE: Final = re.compile(
    r"\b([^\W\d]\w*+[^=\n]{0,60}+)=[^=]{0,60}$|\b(\w++)[\"']?\s*+:[\s\[{(\"']*+$"
)


def looks_like_a_map(rows: Rows) -> bool:
    """It has few symbols, and one of them is common."""
    counts, characters = Counter(chain.from_iterable(rows)), isinstance(rows[0], str)
    total, commonest = counts.total(), counts.most_common(1)[0][1]
    if len(counts) > min(max(total // 5, 8), _MOST_SYMBOLS):
        return False
    if len(counts) > 8 and commonest < total / (5 if characters else 8):
        return False
    # Lines of code, and lists of names, differ in a few places and agree in all the others.
    columns = [set(column) for column in zip(*rows[:60], strict=True)]
    constant = {symbol for column in columns if len(column) == 1 for symbol in column}
    if len(constant) > 3 and 2 * commonest < total and not is_plain(rows):
        return False
    # In a table, each column has values of its own.
    if len(counts) > 8 and max(Counter(chain(*columns)).values()) <= 0.6 * len(columns):
        return False
    if characters:
        code_like = len(counts.keys() & set("()[]{}=;<>_")) > 3
        return not code_like and sum(symbol.islower() for symbol in counts) <= 14
    return 10 * sum(count for word, count in counts.items() if not _is_symbol(word)) <= total


def _is_symbol(word: str) -> bool:
    """Not a scrap of code, and not itself a row, as the strings in a list of rows are."""
    repeats = len(word) >= 8 and len(set(word)) <= len(word) / 2.5 and "e+" not in word
    return bool(_SYMBOL.fullmatch(word)) and not repeats


def is_plain(rows: Rows) -> bool:
    return all(row == rows[0] for row in rows)


def is_prose(symbols: Sequence[str]) -> bool:
    """Characters that make several words, one of them with hardly a letter repeated."""
    words = symbols[:200].lower().split() if isinstance(symbols, str) else []
    lettered = (word for word in words if word.strip(":,.").isalpha())
    return len(words) > 1 and any(len(set(word)) >= max(len(word) - 1, 4) for word in lettered)


def has_hole(fields: Sequence[str]) -> bool:
    return " " in "".join("x" if field else " " for field in fields).strip()


def is_drawn_with_spaces(rows: Rows) -> bool:
    """Its spaces or commas fall anyhow, not between its symbols."""
    inked = ["".join(row).strip() for row in rows if not is_prose(row)]
    cut = list(map(apart, inked))
    if inked == cut and len(set(map(len, inked))) <= 1:
        return False
    widths = Counter(len(row) for row in cut if isinstance(row, list) and len(row) >= 10)
    listing = sum("," in row for row in rows)
    return max(listing, *widths.values(), 0) < 0.7 * len(rows)


def is_named_otherwise(code: str, start: int) -> bool:
    """Whether what starts there is called a table of enemies, a sprite or the like."""
    found = _NAME_BEFORE.search(code[max(start - 160, 0) : start])
    name = (found[1] or found[2]) if found else ""
    return bool(_OTHER_TABLES.search(name) and not _STAGES.search(name))
