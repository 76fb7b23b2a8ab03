"""What has a grid's width and yet is no part of it: banners, titles, numbering, filling."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from string import ascii_uppercase
from typing import Final

from tanks3d.levels.others.finding.blocks import Row, Strips
from tanks3d.levels.others.finding.likeness import is_prose
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES

_RULES: Final = "#=-*_~/+"
_COUNTINGS: Final = (
    [str(number) for number in range(600)],
    [f"{number:02}" for number in range(600)],
    list("0123456789" * 60),
    [*ascii_uppercase, *(a + b for a in ascii_uppercase for b in ascii_uppercase)],
)


def counts_up(symbols: Sequence[str]) -> bool:
    count = len(symbols)
    return any(list(symbols) in (run[:count], run[1 : count + 1]) for run in _COUNTINGS)


def is_rule(symbols: Sequence[str]) -> bool:
    return len(set(symbols)) == 1 and symbols[0] != "" and not symbols[0].strip(_RULES + ":")


def without_lettering(rows: list[Row], strips: Strips) -> list[Row]:
    """A row of rare symbols stays. Lettering goes only on the evidence of its form or place."""
    counts = Counter(chain.from_iterable(row.symbols for row in rows))
    ground, width = counts.most_common(1)[0][0], len(rows[0].symbols)
    body = [row for row in rows if ground in row.symbols and not is_prose(row.symbols)]
    alphabet = set(chain.from_iterable(row.symbols for row in body))
    in_words = 2 * sum(isinstance(row.symbols, list) for row in rows) > len(rows)

    def is_alien(row: Row) -> bool:
        return 2 * sum(symbol not in alphabet for symbol in row.symbols) > width

    def beside_text(row: Row) -> bool:
        near = [n for n in (row.number - 1, row.number + 1) if 0 <= n < len(strips.strips)]
        return not strips.in_code and any(is_prose(strips.strips[n].text) for n in near)

    def frames_text(row: Row) -> bool:
        around = [s.text.strip() for s in strips.strips[max(row.number - 3, 0) : row.number + 4]]
        twice = around.count(strips.strips[row.number].text.strip()) == 2
        return twice and row.symbols[0] != ground and beside_text(row)

    def surely(row: Row) -> bool:
        if isinstance(row.symbols, list) != in_words:
            return is_alien(row) or is_rule(row.symbols)
        if is_rule(row.symbols):
            return (is_alien(row) and ground.lstrip("-").isalnum()) or frames_text(row)
        headings = in_words and width >= 10 and len(set(row.symbols)) == width and is_alien(row)
        spaced = " " in row.symbols and is_prose(row.symbols) and len(counts) > len(alphabet) + 2
        return counts_up(row.symbols) or headings or spaced

    def perhaps(row: Row) -> bool:
        if is_rule(row.symbols):
            return row.symbols[0] != ground and (is_alien(row) or beside_text(row))
        return is_alien(row) and len(set(row.symbols)) > 2

    rows = [row for row in rows if not surely(row)]
    if width in CLASSIC_SIDES and len(rows) % width:
        runs = [list(run) for odd, run in groupby(rows, perhaps) if not odd]
        if runs and not any(len(run) % width for run in runs):
            return list(chain.from_iterable(runs))
    return rows


def without_labels(rows: list[Sequence[str]]) -> list[Sequence[str]]:
    """A first column that numbers the rows, or says the same of each, such as `DATA`."""
    while isinstance(rows[0], list) and len(rows[0]) > 6 and len(rows[0]) != len(rows):
        first, others = [row[0] for row in rows], {s for row in rows for s in row[1:]}
        numbered = len(set(first)) == len(first) >= 8 and 2 * len(set(first) - others) >= len(first)
        keyword = (
            len(set(first)) == 1
            and first[0] not in others
            and first[0].lstrip(".")[:2].isalpha()
            and len(first[0]) > 1
        )
        if not (numbered or keyword or (len(first) >= 8 and counts_up(first))):
            break
        rows = [row[1:] for row in rows]
        if not numbered:
            break
    return rows


def without_filling(rows: list[Sequence[str]]) -> list[Sequence[str]]:
    """Trailing spaces, and every other character where it only separates or only widens."""
    if not all(isinstance(row, str) for row in rows):
        return rows
    width, height = len(rows[0]), len(rows)
    if (
        height in CLASSIC_SIDES
        and width > height
        and not any("".join(row[height:]).strip() for row in rows)
    ):
        return [row[:height] for row in rows]
    first, second = (set(chain.from_iterable(row[at::2] for row in rows)) for at in (0, 1))
    if width % 2 and len(second) == 1 and not second & {*first, ".", " "}:
        return rows if second.pop().isalnum() else [row[::2] for row in rows]
    if width == 2 * height and height in CLASSIC_SIDES and rows[::2] != rows[1::2]:
        pairs = [list(zip(row[::2], row[1::2], strict=True)) for row in rows]
        if len(set(chain.from_iterable(pairs))) == len(first) == len(second):
            return [[a if a == b else a + b for a, b in row] for row in pairs]
    return rows
