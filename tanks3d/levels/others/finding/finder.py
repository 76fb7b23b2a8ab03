"""Every way of seeing rows proposes grids. Where they overlap, the one that explains most wins."""

from bisect import bisect, insort
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.levels.others.finding import likeness, pictures, strips
from tanks3d.levels.others.finding.blocks import Block, Strips, blocks_in
from tanks3d.levels.others.finding.cutting import apart, as_drawn, with_holes
from tanks3d.levels.others.finding.faults import Fault, fault_in
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.finding.trimming import (
    without_filling,
    without_labels,
    without_lettering,
)
from tanks3d.levels.others.grids.grid import is_classic
from tanks3d.rules.level import MIN_HEIGHT
from tanks3d.text import tr

MOST_STRIPS: Final = 150_000
_SMALL: Final = 8
_LONGEST_TITLE: Final = 200


class Find(NamedTuple):
    """A grid, or something that is meant to be one."""

    strips: Sequence[Strip]
    rows: Sequence[Sequence[str]]
    fault: Fault | None = None
    seam: int | None = None
    """The offset of a break inside it that may have been meant to part two stages."""

    @property
    def span(self) -> tuple[int, int]:
        offsets = (self.strips[0].start, self.strips[-1].end, *(self.fault or ())[:1])
        return min(offsets), max(offsets)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)


def find_grids(text: str) -> list[Find]:
    """In the order of the text, whose lines end in `\\n`."""
    code = strips.without_comments(text)
    widths = strips.fold_widths(code)
    kinds = (
        (code, strips.listed(code, widths), (apart, with_holes)),
        (code, strips.quoted(code, widths), (apart, with_holes, as_drawn)),
        (text, strips.bare(text, widths), (apart, with_holes, as_drawn)),
        (text, strips.folded(Strip(0, len(text), text[:20_000]), widths), (apart,)),
    )
    ranked: list[tuple[tuple[int, ...], Find]] = []
    for rank, (within, found, cutters) in enumerate(kinds):
        kept = strips.at_most(MOST_STRIPS, found)
        ways = [Strips(within, kept, rank < 2, cut) for cut in cutters]
        finds = [find for way in ways for find in _even(way)]
        finds += _trimmed_pictures(ways[-1], finds) if as_drawn in cutters else []
        for find in finds:
            lines = text.count("\n", *find.span) if rank < 3 else -1
            by_syntax = rank < 2 and min(find.size) >= _SMALL
            ranked.append(((not by_syntax, -lines, rank, bool(find.fault), len(ranked)), find))
    return _stages_among(_apart_from_one_another([find for _, find in sorted(ranked)]), code, text)


def _even(way: Strips) -> Iterator[Find]:
    for rows in way.chains():
        if way.cut is as_drawn and not likeness.is_drawn_with_spaces(
            [row.symbols for row in rows[:200]]
        ):
            continue
        if way.cut is with_holes and not any(likeness.has_hole(row.symbols) for row in rows):
            continue
        if len(rows := without_lettering(rows, way)) >= MIN_HEIGHT:
            for block in blocks_in(rows, way):
                yield from _checked(block, way)


def _checked(block: Block, way: Strips) -> Iterator[Find]:
    rows = without_labels([row.symbols for row in block.rows])
    if way.cut is with_holes and is_classic(len(rows[0]) - 1, len(rows)):
        rows = rows if any(row[-1] for row in rows) else [row[:-1] for row in rows]
    if likeness.looks_like_a_map(rows):
        parted = (after for before, after in block.seams if not is_classic(len(rows[0]), len(rows)))
        inner = [
            row
            for row in parted
            if block.rows[:8][-1].number < row.number <= block.rows[-8:][0].number
        ]
        seam = way.strips[inner[0].number].start if inner else None
        own = [way.strips[row.number] for row in block.rows]
        yield Find(own, without_filling(rows), fault_in(block, rows, way), seam)


def _trimmed_pictures(way: Strips, even: Sequence[Find]) -> Iterator[Find]:
    explained = {
        strip.start
        for find in even
        if (not find.fault and _is_unbroken(find, way)) or _is_separated(find)
        for strip in find.strips
        if find.size[0] >= 10
    }
    for region in pictures.regions(way):
        if sum(strip.start in explained for strip in region) >= 0.7 * len(region):
            continue
        rows = pictures.padded(region, way)
        cause = tr("its rows differ in length; fill them with spaces up to the field's edge")
        fault = None if rows else Fault(max(region, key=lambda s: len(s.text)).start, cause)
        width = max(len(strip.text) for strip in region)
        if 10 <= width <= 600:
            rows = rows or [strip.text.ljust(width) for strip in region]
            if likeness.looks_like_a_map(rows) and not _is_table(region):
                yield Find(region, rows, fault)


def _is_separated(find: Find) -> bool:
    return isinstance(find.rows[0], list)


def _is_unbroken(find: Find, way: Strips) -> bool:
    """Where spaces are the ground, an empty line in or above a grid may be a row of them."""
    spaces = any(" " in row for row in find.rows)
    if way.in_code or not spaces or is_classic(*find.size):
        return True
    ringed = all(row[0] != " " != row[-1] for row in find.rows) and " " not in find.rows[0]
    return ringed or "\n\n" not in "\n" + way.text[max(find.span[0] - 2, 0) : find.span[1]]


def _is_table(region: Sequence[Strip]) -> bool:
    """Figures or words with spaces between them, which no picture is."""
    text = " ".join(strip.text for strip in region[:200])
    return sum(map(str.isdigit, set(text))) > 8 or sum(map(str.isalpha, set(text))) > 12


def _apart_from_one_another(best_first: Sequence[Find]) -> list[Find]:
    taken: list[tuple[int, int, int]] = []
    for index, find in enumerate(best_first):
        start, end = find.span
        at = bisect(taken, (start, end, index))
        if all(other[1] <= start or end <= other[0] for other in taken[max(at - 1, 0) : at + 1]):
            insort(taken, (start, end, index))
    return [best_first[index] for *_, index in taken]


def _stages_among(finds: list[Find], code: str, text: str) -> list[Find]:
    """A small or featureless one is a table or a banner, unless there is little else."""
    finds = [
        find
        for find in finds
        if is_classic(*find.size) or not likeness.is_named_otherwise(code, find.span[0])
    ]
    varied = [find for find in finds if not likeness.is_plain(find.rows)]
    sizes = {find.size for find in varied if min(find.size) >= _SMALL}
    if sure := [find for find in finds if find.size in sizes or is_classic(*find.size)]:
        return sure
    if len(finds) == 1 and not varied:
        start, end = finds[0].span
        return finds if start < _LONGEST_TITLE and not text[end:].strip() else []
    spans = {strip[:2] for find in varied for strip in find.strips}
    filled = sum(end - start for start, end in spans)
    return varied if 3 * filled >= len(text.strip()) - _LONGEST_TITLE / 4 else []
