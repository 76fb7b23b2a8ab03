"""Telling a map from the other things that come in rows: code, prose, tables and sprites."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Final

from tanks3d.levels.others.finding.cutting import apart
from tanks3d.levels.others.finding.measures import LONG_ROW, LOOK_AROUND, STAGE_SIDE, is_most
from tanks3d.rules.level import MIN_HEIGHT

Rows = Sequence[Sequence[str]]
"""Each row is a string of characters, or a list of words."""

_FEW_SYMBOLS: Final = 8
"""A map of any size may have this many different symbols."""
_MOST_SYMBOLS: Final = 200
_LEAST_USES_OF_SYMBOL: Final = 5
"""On average, in a map with more than a few symbols."""
_LEAST_GROUND_IN_CHARACTERS: Final = 1 / 5
_LEAST_GROUND_IN_WORDS: Final = 1 / 8
"""The share of the commonest symbol. Prose has a common character too, so those need more."""
_MOST_SYMBOLS_FILLING_COLUMNS: Final = 3
_CODE_MARKS: Final = set("()[]{}=;<>_")
_MOST_CODE_MARKS: Final = 3
_MOST_SMALL_LETTERS: Final = 14
_MOST_SHARE_OF_SCRAPS: Final = 0.1
_MOST_VARIETY_IN_ROW: Final = 0.4
"""Different characters, as a share of its length."""
_LEAST_LETTERS_IN_WORD: Final = 4
_MOST_SHARE_OF_LISTS: Final = 0.7
"""With more rows than this that are lists of words, the spaces in them only separate."""

_SYMBOL: Final = re.compile(
    r"""
    [^\w\s]{1,3}                              # a little punctuation
    | [-+$#@%&*:.]? \w [\w.:+#@~%*-]{0,39}    # a number or a name
    | \s?                                     # an empty field
    """,
    re.VERBOSE,
)
_NAME_BEFORE: Final = re.compile(
    r"""
    \b (?P<assigned> [^\W\d]\w*+ [^=\n]{0,60}+ ) = [^=]{0,60} $   # enemies[] = ...
    | \b (?P<key> \w++ ) ["']? \s*+ : [\s\[{("']*+ $         # "enemies": [[
    """,
    re.VERBOSE,
)
_NAMES_OF_OTHER_TABLES: Final = re.compile(
    r"(?i)enem|\bbots?\b|speed|wave|sprite|font|glyph|palette|colou?r|pixel|icon|logo|banner"
)
_NAMES_OF_STAGES: Final = re.compile(
    r"(?i)(?<!bit)map|grid|field|layout|terrain|^(level|stage)s?_?\d*\b"
)


def looks_like_a_map(rows: Rows) -> bool:
    counts = Counter(chain.from_iterable(rows))
    return not _is_too_varied(rows, counts) and not _is_code(rows, counts)


def could_hold_a_map(rows: Rows) -> bool:
    """A quick test for a great many rows: whether any few of them have a map's ground.

    A log, a table of figures or a dump of bytes has none from its first row to its last.
    """
    for start in range(0, len(rows) - MIN_HEIGHT + 1, MIN_HEIGHT):
        counts = Counter(chain.from_iterable(rows[start : start + MIN_HEIGHT]))
        if len(counts) <= _FEW_SYMBOLS or _has_ground(rows, counts):
            return True
    return False


def has_too_many_symbols(rows: Rows) -> bool:
    """Whether only the number of its different symbols keeps it from being a map."""
    counts = Counter(chain.from_iterable(rows))
    return _is_too_varied(rows, counts) and not _is_code(rows, counts)


def _is_too_varied(rows: Rows, counts: Counter[str]) -> bool:
    """A map has few symbols, and one of them is common all over it."""
    if len(counts) <= _FEW_SYMBOLS:
        return False
    total = counts.total()
    if len(counts) > min(total / _LEAST_USES_OF_SYMBOL, _MOST_SYMBOLS):
        return True
    if not _has_ground(rows, counts):
        return True
    # In a table, each column has values of its own.
    columns_with = Counter(chain.from_iterable(_symbols_by_column(rows)))
    return not is_most(max(columns_with.values()), len(rows[0]))


def _has_ground(rows: Rows, counts: Counter[str]) -> bool:
    """Whether one symbol is common enough to be a map's ground."""
    is_characters = isinstance(rows[0], str)
    least_ground = _LEAST_GROUND_IN_CHARACTERS if is_characters else _LEAST_GROUND_IN_WORDS
    return max(counts.values()) >= least_ground * counts.total()


def _is_code(rows: Rows, counts: Counter[str]) -> bool:
    """Whether the rows are lines of code, prose or a list of names."""
    if not is_plain(rows) and 2 * max(counts.values()) < counts.total():
        # With no ground to speak of, such lines still agree with one another in most places.
        uniform = [column for column in _symbols_by_column(rows) if len(column) == 1]
        filling = set(chain.from_iterable(uniform))
        if len(filling) > _MOST_SYMBOLS_FILLING_COLUMNS:
            return True
    if isinstance(rows[0], str):
        small_letters = sum(1 for symbol in counts if symbol.islower())
        code_marks = len(_CODE_MARKS.intersection(counts))
        return code_marks > _MOST_CODE_MARKS or small_letters > _MOST_SMALL_LETTERS
    scraps = sum(count for word, count in counts.items() if not _is_symbol(word))
    return scraps > _MOST_SHARE_OF_SCRAPS * counts.total()


def _symbols_by_column(rows: Rows) -> list[set[str]]:
    return [set(column) for column in zip(*rows, strict=True)]


def _is_symbol(word: str) -> bool:
    """Not a scrap of code, and not itself a row, as the strings in a list of rows are."""
    # numpy writes 0 as 0.000000e+00.
    is_number = "e+" in word
    is_a_row = len(word) >= STAGE_SIDE and len(set(word)) <= _MOST_VARIETY_IN_ROW * len(word)
    return bool(_SYMBOL.fullmatch(word)) and (is_number or not is_a_row)


def is_plain(rows: Rows) -> bool:
    """Whether all the rows are the same."""
    return all(row == rows[0] for row in rows)


def is_prose(symbols: Sequence[str]) -> bool:
    """Whether they are characters that make several words, one with hardly a letter repeated."""
    if not isinstance(symbols, str):
        return False
    words = symbols[:LOOK_AROUND].lower().split()
    return len(words) > 1 and any(map(_is_real_word, words))


def _is_real_word(word: str) -> bool:
    different_letters = len(set(word))
    repeats = len(word) - different_letters
    is_varied = different_letters >= _LEAST_LETTERS_IN_WORD and repeats <= 1
    return is_varied and word.strip(":,.").isalpha()


def has_hole(fields: Sequence[str]) -> bool:
    """Whether an empty field lies between filled ones."""
    pattern = "".join("x" if field else " " for field in fields)
    return " " in pattern.strip()


def is_drawn_with_spaces(rows: Rows) -> bool:
    """Whether spaces or commas fall anyhow in the rows, and so are symbols, not separators."""
    trimmed = ["".join(row).strip() for row in rows if not is_prose(row)]
    cut = list(map(apart, trimmed))
    has_no_separators = cut == trimmed
    if has_no_separators and len(set(map(len, trimmed))) <= 1:
        return False
    with_commas = sum(1 for row in rows if "," in row)
    word_counts = Counter(len(row) for row in cut if isinstance(row, list) and len(row) >= LONG_ROW)
    with_usual_words = max(word_counts.values(), default=0)
    return max(with_commas, with_usual_words) < _MOST_SHARE_OF_LISTS * len(rows)


def is_named_otherwise(code: str, start: int) -> bool:
    """Whether what starts there is called a table of enemies, a sprite or the like."""
    found = _NAME_BEFORE.search(code[max(start - LOOK_AROUND, 0) : start])
    if not found:
        return False
    name = found["assigned"] or found["key"]
    return bool(_NAMES_OF_OTHER_TABLES.search(name)) and not _NAMES_OF_STAGES.search(name)
