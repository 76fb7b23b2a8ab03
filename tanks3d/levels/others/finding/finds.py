"""The grids, sound or spoilt, that one view of a text shows."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.levels.others.finding import likeness, pictures
from tanks3d.levels.others.finding.blocks import Block, Row, View, blocks_in
from tanks3d.levels.others.finding.cutting import apart, as_drawn, with_holes
from tanks3d.levels.others.finding.faults import Fault, fault_in
from tanks3d.levels.others.finding.likeness import Rows
from tanks3d.levels.others.finding.measures import LONG_ROW, STAGE_SIDE
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.finding.trimming import (
    without_filling,
    without_labels,
    without_lettering,
)
from tanks3d.levels.others.grids.grid import is_classic
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT
from tanks3d.text import tr

_ENOUGH_EXPLAINED: Final = 0.7
"""With this share of its lines in even grids, a picture is only those and their titles."""
_LONG_CHAIN: Final = 4 * MAX_SIDE
"""With more rows than this, a quick look comes before the search."""


class Find(NamedTuple):
    """A grid, or something that is meant to be one."""

    view: View
    strips: Sequence[Strip]
    rows: Rows
    fault: Fault | None = None
    seam: int | None = None
    """The offset of a break inside it that may have been meant to part two stages."""
    is_too_varied: bool = False
    """Whether it has too many different symbols to be a stage."""
    lost_last_column: bool = False
    """Whether a column of empty fields was taken for a comma at the end of each row."""

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends in the text, with any spoilt row at its edge."""
        offsets = [self.strips[0].start, self.strips[-1].end]
        if self.fault:
            offsets.append(self.fault.offset)
        return min(offsets), max(offsets)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def is_small(self) -> bool:
        return min(self.size) < STAGE_SIDE


def even_grids(view: View) -> Iterator[Find]:
    """The grids whose rows have one length."""
    for chain in view.chains():
        if not _suits_its_cut(chain, view):
            continue
        is_long = len(chain) > _LONG_CHAIN
        if is_long and not likeness.could_hold_a_map([row.symbols for row in chain]):
            continue
        maps = list(_maps_in(chain, view))
        yield from maps
        rows_left = len(chain) - sum(len(find.rows) for find in maps)
        if rows_left >= STAGE_SIDE and view.cut is apart:
            yield from _too_varied_grids_in(chain, view)


def _maps_in(chain: list[Row], view: View) -> Iterator[Find]:
    rows = without_lettering(chain, view)
    if len(rows) >= MIN_HEIGHT:
        for block in blocks_in(rows, view):
            yield from _map_in(block, view)


def _suits_its_cut(chain: Sequence[Row], view: View) -> bool:
    """Two of the cuts are only for rows that the usual one would get wrong."""
    if view.cut is as_drawn:
        return likeness.is_drawn_with_spaces([row.symbols for row in chain[:MAX_SIDE]])
    if view.cut is with_holes:
        return any(likeness.has_hole(row.symbols) for row in chain)
    return True


def _map_in(block: Block, view: View) -> Iterator[Find]:
    rows = without_labels([row.symbols for row in block.rows])
    one_too_wide = is_classic(len(rows[0]) - 1, len(rows))
    ends_with_commas = view.cut is with_holes and one_too_wide and not any(row[-1] for row in rows)
    if ends_with_commas:
        rows = [row[:-1] for row in rows]
    if likeness.looks_like_a_map(rows):
        strips = [view.strips[row.number] for row in block.rows]
        fault = fault_in(block, rows, view)
        seam = None if is_classic(len(rows[0]), len(rows)) else _doubtful_seam(block, view)
        yield Find(
            view, strips, without_filling(rows), fault, seam, lost_last_column=ends_with_commas
        )


def _too_varied_grids_in(chain: list[Row], view: View) -> Iterator[Find]:
    """Spoilt finds that say why plain grids were not taken for maps."""
    for block in blocks_in(chain, view):
        rows = [row.symbols for row in block.rows]
        if _is_plainly_a_grid(rows) and likeness.has_too_many_symbols(rows):
            cause = tr(
                "this grid of {width}x{height} has {symbols} different symbols, "
                "which is too many for a stage of that size",
                width=len(rows[0]),
                height=len(rows),
                symbols=len({symbol for row in rows for symbol in row}),
            )
            strips = [view.strips[row.number] for row in block.rows]
            yield Find(view, strips, rows, Fault(strips[0].start, cause), is_too_varied=True)


def _is_plainly_a_grid(rows: Rows) -> bool:
    """Whether these are a square of characters or many rows of numbers, and not lines of code."""
    if min(len(rows[0]), len(rows)) < STAGE_SIDE:
        return False
    if isinstance(rows[0], str):
        return len(rows[0]) == len(rows)
    return all(symbol.lstrip("-").isdigit() for row in rows for symbol in row)


def _doubtful_seam(block: Block, view: View) -> int | None:
    """The offset of the first break that has enough rows for a stage both above and below it."""
    possible_tops = block.rows[STAGE_SIDE : len(block.rows) - STAGE_SIDE + 1]
    numbers = {row.number for row in possible_tops}
    for _, lower in block.seams:
        if lower.number in numbers:
            return view.strips[lower.number].start
    return None


def trimmed_grids(view: View, even: Sequence[Find]) -> Iterator[Find]:
    """The pictures that the even grids do not account for."""
    explained = {strip.start for find in even if _explains_its_rows(find) for strip in find.strips}
    for picture in pictures.pictures_in(view):
        explained_rows = sum(1 for strip in picture if strip.start in explained)
        if explained_rows >= _ENOUGH_EXPLAINED * len(picture):
            continue
        longest = max(picture, key=lambda strip: len(strip.text))
        width = len(longest.text)
        if not LONG_ROW <= width <= 2 * MAX_SIDE:
            continue
        fault = None
        rows = pictures.padded(picture, view)
        if not rows:
            cause = tr("its rows differ in length; fill them with spaces up to the field's edge")
            fault = Fault(longest.start, cause)
            rows = [strip.text.ljust(width) for strip in picture]
        if likeness.looks_like_a_map(rows):
            yield Find(view, picture, rows, fault)


def _explains_its_rows(find: Find) -> bool:
    """Whether there is no need to try its rows as a picture too."""
    rows = find.rows
    if find.is_too_varied or find.size[0] < LONG_ROW:
        return False
    has_separators = isinstance(rows[0], list)
    if has_separators:
        return True
    if find.fault:
        return False
    if find.view.in_code or is_classic(*find.size) or not any(" " in row for row in rows):
        return True
    has_wall_round_it = " " not in rows[0] and all(" " not in (row[0], row[-1]) for row in rows)
    if has_wall_round_it:
        return True
    # Where spaces are the ground, an empty line in or just above a grid may be a row of them.
    start, end = find.span
    from_line_above = "\n" + find.view.text[max(start - len("\n\n"), 0) : end]
    return "\n\n" not in from_line_above
