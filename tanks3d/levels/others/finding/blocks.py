"""Runs of rows of one width, and where one grid of them ends and the next begins."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.cutting import MIN_ROW
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES
from tanks3d.rules.level import MIN_HEIGHT

_MOST_BETWEEN: Final = 3
"""Other strips that may lie between two rows of a grid."""
_LONGEST_GAP: Final = 12
_NOT_STRUCTURE: Final = re.compile(r"[^\[\]{}()<>,;=+]+")
_DEPTHS: Final = {**dict.fromkeys("[{(", 1), **dict.fromkeys("]})", -1)}


class Row(NamedTuple):
    number: int
    """Its index among the strips."""
    symbols: Sequence[str]


class Gap(NamedTuple):
    """What lies between two rows. Within one grid it is always the same."""

    marks: str
    strips: int

    @property
    def closes(self) -> int:
        """How many brackets it leaves."""
        return -min(accumulate((_DEPTHS.get(mark, 0) for mark in self.marks), initial=0))


@dataclass(frozen=True)
class Strips:
    """The strips of one kind in a text, and one way of cutting them."""

    text: str
    strips: Sequence[Strip]
    in_code: bool
    cut: Callable[[str], Sequence[str]]

    def gap(self, before: int, after: int) -> Gap:
        start, end = self.strips[before].end, self.strips[after].start
        between = self.strips[before + 1 : after]
        others = sum(bool(strip.text.strip(' \t,;"')) for strip in between)
        if self.in_code:
            return Gap(_NOT_STRUCTURE.sub("", self.text[start : min(end, start + 2000)]), others)
        return Gap("\n" * min(self.text.count("\n", start, end), 9), others)

    def chains(self) -> Iterator[list[Row]]:
        open_chains: dict[int, list[Row]] = {}
        filled, last_filled = 0, dict[int, int]()
        for number, strip in enumerate(self.strips):
            symbols = self.cut(strip.text) if len(strip.text) >= MIN_ROW - 1 else strip.text.strip()
            filled += bool(symbols or strip.text.strip(' \t,;"'))
            if (width := len(symbols)) >= MIN_ROW:
                if filled - last_filled.get(width, -99) > _MOST_BETWEEN + 1:
                    if len(ended := open_chains.get(width, [])) >= MIN_HEIGHT:
                        yield ended
                    open_chains[width] = []
                open_chains[width].append(Row(number, symbols))
                last_filled[width] = filled
        yield from (rows for rows in open_chains.values() if len(rows) >= MIN_HEIGHT)


class Block(NamedTuple):
    rows: list[Row]
    usual: Gap
    seams: list[tuple[Row, Row]]
    """Neighbouring rows with something unusual between them."""


def blocks_in(rows: list[Row], strips: Strips) -> Iterator[Block]:
    gaps = [strips.gap(before.number, after.number) for before, after in pairwise(rows)]
    usual, count = Counter(gaps).most_common(1)[0]
    if 2 * count <= len(gaps) or usual.strips > strips.in_code or len(usual.marks) > _LONGEST_GAP:
        return
    depth, lists = usual.closes, [[[rows[0]]]]
    for gap, row in zip(gaps, rows[1:], strict=True):
        if gap == usual:
            lists[-1][-1].append(row)
        elif gap.closes > depth:
            lists.append([[row]])
        else:
            lists[-1].append([row])
    for runs in lists:
        for joined in _joined(runs, strips):
            seams = [(before[-1], after[0]) for before, after in pairwise(joined)]
            whole = list(chain.from_iterable(joined))
            if len(whole) >= MIN_HEIGHT:
                for part in [whole] if seams else _unstacked(whole):
                    yield Block(part, usual, seams)


def _joined(runs: list[list[Row]], strips: Strips) -> Iterator[list[list[Row]]]:
    """An empty line or a comment may lie inside a grid, or between two. Their heights tell."""
    width, heights = len(runs[0][0].symbols), [len(run) for run in runs]
    if sum(heights) == width and len(set(heights)) + 2 > len(heights) * (heights[0] >= 10):
        yield runs
        return
    alike = len(set(heights)) == 1 and len(runs) > 2 and heights[0] >= 6
    joined, height = [runs[0]], heights[0]
    for run in runs[1:]:
        least = min(height, len(run))
        titled = strips.gap(joined[-1][-1].number, run[0].number).strips > 0
        completes = height + len(run) + titled == width
        square = width in (height, len(run)) and (width in CLASSIC_SIDES or titled)
        whole = least >= MIN_HEIGHT and (least > 0.55 * width or (titled and least >= 8))
        if alike or square or (whole and not completes):
            yield joined
            joined, height = [], 0
        joined.append(run)
        height += len(run)
    yield joined


def _unstacked(rows: list[Row]) -> list[list[Row]]:
    """Classic stages with nothing between them show by the base's wall at the foot of each."""
    width = len(rows[0].symbols)
    if width in CLASSIC_SIDES and len(rows) > width and not len(rows) % width:
        middle = slice(width * 5 // 13, width * 8 // 13)
        feet = Counter(tuple(row.symbols[middle]) for row in rows[width - 1 :: width])
        foot, count = feet.most_common(1)[0]
        if len(rows) > 4 * width or (len(set(foot)) > 1 and 2 * count > feet.total()):
            return [rows[at : at + width] for at in range(0, len(rows), width)]
    return [rows]
