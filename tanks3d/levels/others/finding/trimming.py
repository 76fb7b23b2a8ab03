"""Taking off what has a grid's width and yet is no part of it: banners, numbering, filling."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, product
from string import ascii_uppercase
from typing import Final

from tanks3d.levels.others.finding.blocks import Row, View
from tanks3d.levels.others.finding.likeness import Rows, is_prose
from tanks3d.levels.others.finding.measures import LONG_ROW, MIN_ROW, STAGE_SIDE, is_most
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES
from tanks3d.rules.level import MAX_SIDE

_RULE_MARKS: Final = "#=-*_~/+:"
_TALLEST_BANNER: Final = 3
"""How many lines apart the two rules round a title may be."""
_FEW_SYMBOLS: Final = 2
"""A row with no more unusual symbols than this is terrain. Lettering has more."""

_COLUMNS: Final = range(2 * MAX_SIDE + 2)
_COUNTINGS: Final = (
    [str(number) for number in _COLUMNS],
    [f"{number:02}" for number in _COLUMNS],
    [str(number)[-1] for number in _COLUMNS],
    [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))],
)
"""The ways in which people and spreadsheets number rows and columns."""


def counts_up(symbols: Sequence[str]) -> bool:
    """Whether the symbols number something, from 0 or from 1."""
    given = list(symbols)
    return any(
        given == counting[first : first + len(given)] for counting in _COUNTINGS for first in (0, 1)
    )


def is_rule(symbols: Sequence[str]) -> bool:
    """Whether the symbols draw a line, such as `=======`."""
    first = symbols[0] if symbols else ""
    return bool(first) and not first.strip(_RULE_MARKS) and len(set(symbols)) == 1


def without_lettering(rows: list[Row], view: View) -> list[Row]:
    """The rows without titles, rules and column numbers. A row of rare terrain stays."""
    judge = _Lettering(rows, view)
    width = len(rows[0].symbols)
    rows = [row for row in rows if not judge.is_certain(row)]
    if width in CLASSIC_SIDES and len(rows) % width:
        # Doubtful rows go too, if that leaves whole classic stages.
        runs = [list(run) for doubtful, run in groupby(rows, judge.is_possible) if not doubtful]
        if runs and all(len(run) % width == 0 for run in runs):
            return list(chain.from_iterable(runs))
    return rows


class _Lettering:
    """Judges whether a row is lettering, by how it differs from the others in its chain."""

    def __init__(self, rows: list[Row], view: View) -> None:
        self._view = view
        counts = Counter(chain.from_iterable(row.symbols for row in rows))
        self._ground = counts.most_common(1)[0][0]
        sure_rows = [
            row.symbols for row in rows if self._ground in row.symbols and not is_prose(row.symbols)
        ]
        self._usual_symbols = set(chain.from_iterable(sure_rows))
        self._unusual_symbols = counts.keys() - self._usual_symbols
        rows_of_words = sum(1 for row in rows if isinstance(row.symbols, list))
        self._in_words = is_most(rows_of_words, len(rows))

    def is_certain(self, row: Row) -> bool:
        symbols = row.symbols
        is_cut_otherwise = isinstance(symbols, list) != self._in_words
        if is_cut_otherwise:
            return self._is_alien(row) or is_rule(symbols)
        if is_rule(symbols):
            # Among letters and numbers, a line of punctuation is no terrain.
            ground_is_alphanumeric = self._ground.lstrip("-").isalnum()
            return (ground_is_alphanumeric and self._is_alien(row)) or self._frames_a_title(row)
        return counts_up(symbols) or self._is_headings(row) or self._is_sentence(row)

    def is_possible(self, row: Row) -> bool:
        if not is_rule(row.symbols):
            return self._is_alien(row) and len(set(row.symbols)) > _FEW_SYMBOLS
        if row.symbols[0] == self._ground:
            return False
        return self._is_alien(row) or self._is_beside_prose(row)

    def _is_alien(self, row: Row) -> bool:
        unusual = sum(1 for symbol in row.symbols if symbol not in self._usual_symbols)
        return is_most(unusual, len(row.symbols))

    def _is_headings(self, row: Row) -> bool:
        """Whether it names a spreadsheet's columns, each differently."""
        width = len(row.symbols)
        if not self._in_words or width < LONG_ROW:
            return False
        return len(set(row.symbols)) == width and self._is_alien(row)

    def _is_sentence(self, row: Row) -> bool:
        return len(self._unusual_symbols) > _FEW_SYMBOLS and is_prose(row.symbols)

    def _is_beside_prose(self, row: Row) -> bool:
        if self._view.in_code:
            return False
        strips = self._view.strips
        beside = (
            number for number in (row.number - 1, row.number + 1) if 0 <= number < len(strips)
        )
        return any(is_prose(strips[number].text) for number in beside)

    def _frames_a_title(self, rule: Row) -> bool:
        if rule.symbols[0] == self._ground or not self._is_beside_prose(rule):
            return False
        strips = self._view.strips
        near = strips[max(rule.number - _TALLEST_BANNER, 0) : rule.number + _TALLEST_BANNER + 1]
        texts = [strip.text.strip() for strip in near]
        # One rule above the title, and one like it below.
        return texts.count(strips[rule.number].text.strip()) == 2


def without_labels(rows: Rows) -> Rows:
    """The rows without first columns that number them, or say the same of each, as `DATA` does."""
    while isinstance(rows[0], list) and MIN_ROW < len(rows[0]) != len(rows):
        labels = [row[0] for row in rows]
        rest = [row[1:] for row in rows]
        symbols = set(chain.from_iterable(rest))
        if _are_line_numbers(labels, symbols):
            # A keyword may follow them, as in BASIC.
            rows = rest
        elif _is_keyword(labels, symbols) or (len(labels) >= STAGE_SIDE and counts_up(labels)):
            return rest
        else:
            break
    return rows


def _are_line_numbers(labels: Sequence[str], symbols: set[str]) -> bool:
    all_differ = len(set(labels)) == len(labels)
    also_symbols = len(symbols.intersection(labels))
    return all_differ and len(labels) >= STAGE_SIDE and not is_most(also_symbols, len(labels))


def _is_keyword(labels: Sequence[str], symbols: set[str]) -> bool:
    word = labels[0]
    if len(set(labels)) > 1 or word in symbols or len(word) == 1:
        return False
    # An assembler's keyword starts with a dot, as `.byte` does, and `B1` is a symbol.
    return word.lstrip(".")[:2].isalpha()


def without_filling(rows: Rows) -> Rows:
    """Rows of characters without trailing spaces, and without those that only separate or widen."""
    if not all(isinstance(row, str) for row in rows):
        return rows
    width = len(rows[0])
    height = len(rows)
    could_be_classic = height in CLASSIC_SIDES and width > height
    if could_be_classic and not any("".join(row[height:]).strip() for row in rows):
        return [row[:height] for row in rows]

    at_even_places = set(chain.from_iterable(row[::2] for row in rows))
    at_odd_places = set(chain.from_iterable(row[1::2] for row in rows))
    if width % 2 and len(at_odd_places) == 1:
        # As in `0-1-0`.
        (mark,) = at_odd_places
        if not mark.isalnum() and mark not in (*at_even_places, ".", " "):
            return [row[::2] for row in rows]

    rows_are_doubled_too = rows[::2] == rows[1::2]
    if could_be_classic and width == 2 * height and not rows_are_doubled_too:
        # Two characters for each symbol, as in `..[]..##`, make a square on a terminal.
        pairs = [list(zip(row[::2], row[1::2], strict=True)) for row in rows]
        kinds_of_pair = len(set(chain.from_iterable(pairs)))
        if kinds_of_pair == len(at_even_places) == len(at_odd_places):
            return [[_symbol_of_pair(*pair) for pair in row] for row in pairs]
    return rows


def _symbol_of_pair(left: str, right: str) -> str:
    return left if left == right else left + right
