"""Joining strips into blocks: runs of rows of one width, parted where a grid ends."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.measures import LONG_ROW, MIN_ROW, STAGE_SIDE, is_most
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES, TILES_IN_CLASSIC_FIELD
from tanks3d.rules.level import MIN_HEIGHT

_MOST_STRIPS_BETWEEN: Final = 3
"""Other strips that may lie between two rows of a grid."""
_MOST_MARKS_BETWEEN: Final = 12
"""Brackets, commas and the like that may usually lie between two rows."""
_SEVERAL: Final = 3
"""This many runs of one height are stages, not the parts of one."""
_FLATTEST_STAGE: Final = 0.55
"""Its height, as a share of its width. The two halves of a square are just under this."""
_MOST_FIELDS_IN_TALL_STAGE: Final = 4
"""A stage may be as tall as this many classic fields. A taller grid is a stack of stages."""
_FORT_TILES: Final = range(5, 8)
"""The columns of a classic field that the base and its wall take up."""
_NOT_MARKS: Final = re.compile(r"[^\[\]{}()<>,;=+]+")
_DEPTH_CHANGES: Final = {**dict.fromkeys("[{(", 1), **dict.fromkeys("]})", -1)}


class Row(NamedTuple):
    number: int
    """Its index among the strips."""
    symbols: Sequence[str]


Run = list[Row]


class Gap(NamedTuple):
    """What lies between two rows. Within one grid it is always the same."""

    marks: str
    """In code its brackets and other punctuation, and in plain text its line breaks."""
    strips: int
    """How many filled strips it holds."""

    @property
    def closes(self) -> int:
        """How many levels of brackets it steps out of."""
        changes = (_DEPTH_CHANGES.get(mark, 0) for mark in self.marks)
        return -min(accumulate(changes, initial=0))


@dataclass(frozen=True)
class View:
    """One way to see a text: its strips of one kind, cut into symbols in one way."""

    text: str
    strips: Sequence[Strip]
    in_code: bool
    """Whether the strips are lists or strings, rather than bare lines."""
    cut: Callable[[str], Sequence[str]]

    def gap(self, before: int, after: int) -> Gap:
        """The gap between the strips with these numbers."""
        between = self.text[self.strips[before].end : self.strips[after].start]
        others = sum(1 for strip in self.strips[before + 1 : after] if strip.is_filled)
        if self.in_code:
            return Gap(_NOT_MARKS.sub("", between), others)
        return Gap("\n" * between.count("\n"), others)

    def chains(self) -> Iterator[list[Row]]:
        """Each series of rows of one width that stand close together."""
        open_chains: dict[int, list[Row]] = {}
        # Both count filled strips: so far, and up to the latest row of each width.
        filled = 0
        filled_at_latest: dict[int, int] = {}
        for number, strip in enumerate(self.strips):
            could_be_row = len(strip.text) >= MIN_ROW - 1
            symbols = self.cut(strip.text) if could_be_row else strip.text.strip()
            if symbols or strip.is_filled:
                filled += 1
            width = len(symbols)
            if width < MIN_ROW:
                continue
            if width in open_chains:
                strips_between = filled - filled_at_latest[width] - 1
                if strips_between > _MOST_STRIPS_BETWEEN:
                    yield from _if_tall_enough(open_chains[width])
                    open_chains[width] = []
            open_chains.setdefault(width, []).append(Row(number, symbols))
            filled_at_latest[width] = filled
        for rows in open_chains.values():
            yield from _if_tall_enough(rows)


class Block(NamedTuple):
    """Rows that may be one grid."""

    rows: list[Row]
    usual_gap: Gap
    seams: list[tuple[Row, Row]]
    """The neighbouring rows that have an unusual gap between them."""


def blocks_in(rows: list[Row], view: View) -> Iterator[Block]:
    """A chain of rows, parted into blocks."""
    gaps = [view.gap(before.number, after.number) for before, after in pairwise(rows)]
    usual_gap, count = Counter(gaps).most_common(1)[0]
    # In code, each row may come with one other string, such as its name.
    most_other_strips = 1 if view.in_code else 0
    is_close = usual_gap.strips <= most_other_strips and len(usual_gap.marks) <= _MOST_MARKS_BETWEEN
    if not is_close or not is_most(count, len(gaps)):
        return
    for runs in _runs_by_list(rows, gaps, usual_gap):
        for stage in _runs_by_stage(runs, view):
            seams = [(upper[-1], lower[0]) for upper, lower in pairwise(stage)]
            for whole in _if_tall_enough(list(chain.from_iterable(stage))):
                parts = [whole] if seams else _unstacked(whole)
                yield from (Block(part, usual_gap, seams) for part in parts)


def _if_tall_enough(rows: list[Row]) -> Iterator[list[Row]]:
    if len(rows) >= MIN_HEIGHT:
        yield rows


def _runs_by_list(rows: list[Row], gaps: list[Gap], usual_gap: Gap) -> Iterator[list[Run]]:
    """The rows in each pair of outer brackets, as runs that any unusual gap ends."""
    runs = [[rows[0]]]
    for gap, row in zip(gaps, rows[1:], strict=True):
        if gap == usual_gap:
            runs[-1].append(row)
        elif gap.closes > usual_gap.closes:
            yield runs
            runs = [[row]]
        else:
            runs.append([row])
    yield runs


def _runs_by_stage(runs: list[Run], view: View) -> Iterator[list[Run]]:
    """An empty line or a comment may lie inside a stage, or between two. The heights tell which."""
    width = len(runs[0][0].symbols)
    heights = [len(run) for run in runs]
    most_alike = Counter(heights).most_common(1)[0][1]
    has_several_alike = most_alike >= _SEVERAL
    if sum(heights) == width and not (has_several_alike and heights[0] >= LONG_ROW):
        # Together they make a square.
        yield runs
        return
    if has_several_alike and most_alike == len(runs) and heights[0] >= MIN_ROW:
        yield from ([run] for run in runs)
        return

    stage = [runs[0]]
    height = heights[0]
    for run in runs[1:]:
        has_title = view.gap(stage[-1][-1].number, run[0].number).strips > 0
        if _are_two_stages(width, height, len(run), has_title):
            yield stage
            stage = []
            height = 0
        stage.append(run)
        height += len(run)
    yield stage


def _are_two_stages(width: int, upper_height: int, lower_height: int, has_title: bool) -> bool:
    one_is_square = width in (upper_height, lower_height)
    if one_is_square and (width in CLASSIC_SIDES or has_title):
        return True
    # What looks like a title may be a spoilt row.
    joined_height = upper_height + lower_height + (1 if has_title else 0)
    shorter = min(upper_height, lower_height)
    if joined_height == width or shorter < MIN_HEIGHT:
        return False
    return shorter > _FLATTEST_STAGE * width or (has_title and shorter >= STAGE_SIDE)


def _unstacked(rows: list[Row]) -> list[list[Row]]:
    """Classic stages that have nothing between them. They show by the fort at the foot of each."""
    width = len(rows[0].symbols)
    if width not in CLASSIC_SIDES or len(rows) % width:
        return [rows]
    stages = [rows[start : start + width] for start in range(0, len(rows), width)]
    if len(stages) > _MOST_FIELDS_IN_TALL_STAGE:
        return stages
    tile = width // TILES_IN_CLASSIC_FIELD
    fort = slice(_FORT_TILES.start * tile, _FORT_TILES.stop * tile)
    feet = Counter(tuple(stage[-1].symbols[fort]) for stage in stages)
    foot, count = feet.most_common(1)[0]
    have_forts = len(set(foot)) > 1 and is_most(count, len(stages))
    return stages if have_forts else [rows]
