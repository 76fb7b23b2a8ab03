"""Looking for a grid's spoilt rows. Leaving one out unnoticed would give a wrong stage."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.blocks import Block, Row, View
from tanks3d.levels.others.finding.cutting import SEPARATORS, apart
from tanks3d.levels.others.finding.likeness import Rows, is_prose
from tanks3d.levels.others.finding.measures import LONG_ROW, LOOK_AROUND, NEARLY_ALL, is_most
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.finding.trimming import counts_up, is_rule
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES, is_classic
from tanks3d.levels.ours.rows import uneven
from tanks3d.text import tr

SLIP: Final = 2
"""By how many symbols a row, or by how many rows a stage, is likely to be mistyped."""
_SHORTEST_STRAY: Final = 4
"""A line with fewer symbols is a header, such as the grid's size."""

_WITHOUT_SEPARATORS: Final = str.maketrans("", "", SEPARATORS + "'")
_COMMENT: Final = re.compile(r"\s*(//|/\*|--|[#;'%])")
_COMPUTED_BEFORE: Final = re.compile(
    r"""
    (?: \*\ ?\d++                         # [0] * 13
      | \d\)                              # Array(13).fill(0)
      | (?<![\w"']) [A-Z_]{3,}+           # EMPTY_ROW
    ) \ ?, \s*+ [\[{("'] $                # and then the grid's first row opens
    """,
    re.VERBOSE,
)
_COMPUTED_AFTER: Final = re.compile(
    r"""
    [\]})"'] \ ?, \s*+                    # the grid's last row closes, and then
    (?: [\["'] .{1,9} [\]"'] \ ?\*        # [0] * 13
      | \* | \.\.\.                       # rows that are spread into the list
      | [A-Za-z_][\w.]*+ \ ? [(,\]\n]     # a call or a name
    )
    """,
    re.VERBOSE,
)


class Fault(NamedTuple):
    offset: int
    cause: str


def fault_in(block: Block, rows: Rows, view: View) -> Fault | None:
    """What spoils the block, if anything. `rows` are its symbols, without any labels."""
    search = _FaultSearch(block, rows, view)
    faults = chain(search.inside(), search.at_edges(), search.computed_at_edges())
    return next(faults, None)


class _FaultSearch:
    def __init__(self, block: Block, rows: Rows, view: View) -> None:
        self._block = block
        self._view = view
        self._first_row = rows[0]
        self._height = len(rows)
        self._width = len(block.rows[0].symbols)
        """With any labels."""
        self._is_classic = is_classic(len(rows[0]), len(rows))
        self._characters = "".join(set(chain.from_iterable(rows)))
        self._like_terrain = re.compile(f"[{re.escape(self._characters or ' ')}]+")

    def inside(self) -> Iterator[Fault]:
        """The faults between its rows."""
        for upper, lower in self._block.seams:
            between = self._view.strips[upper.number + 1 : lower.number]
            strays = [strip for strip in between if strip.is_filled]
            yield from map(self._wrong_length, filter(self._is_like_a_row, strays))
            if self._is_classic:
                # It has all its rows, so whatever else is between them does no harm.
                continue
            marks = self._view.gap(upper.number, lower.number).marks
            if self._view.in_code and len(marks) > len(self._block.usual_gap.marks):
                yield _computed(self._view.strips[upper.number].end)
            for strip in strays:
                if not _COMMENT.match(strip.text):
                    yield self._wrong_length(strip)

    def at_edges(self) -> Iterator[Fault]:
        """A spoilt first or last row, which the block then lacks."""
        for edge, step in ((self._block.rows[0], -1), (self._block.rows[-1], 1)):
            strip = self._where_another_row_would_be(edge, step)
            if strip and self._is_like_a_row(strip):
                yield self._wrong_length(strip)

    def computed_at_edges(self) -> Iterator[Fault]:
        """A first or last row that code makes, in a stage that is short of a classic size."""
        view = self._view
        if not view.in_code or self._width not in CLASSIC_SIDES or self._height >= self._width:
            return
        start = view.strips[self._block.rows[0].number].start
        before = _COMPUTED_BEFORE.search(view.text, max(start - LOOK_AROUND, 0), start)
        if before:
            yield _computed(before.start())
        end = view.strips[self._block.rows[-1].number].end
        after = _COMPUTED_AFTER.match(view.text, end, end + LOOK_AROUND)
        if after:
            yield _computed(after.end() - 1)

    def _where_another_row_would_be(self, edge: Row, step: int) -> Strip | None:
        """The next strip up or down, if it stands as the rows do but has another width."""
        view = self._view
        usual_gap = self._block.usual_gap
        first = edge.number + step * (1 + usual_gap.strips)
        onwards = range(first, len(view.strips) if step > 0 else -1, step)
        number = next((number for number in onwards if view.strips[number].is_filled), None)
        if number is None:
            return None
        strip = view.strips[number]
        gap = view.gap(min(edge.number, number), max(edge.number, number))
        stands_alike = gap.marks.strip(",") == usual_gap.marks.strip(",")
        if stands_alike and len(view.cut(strip.text)) != self._width:
            return strip
        return None

    def _symbols_of(self, strip: Strip) -> Sequence[str]:
        return self._view.cut(strip.text) or apart(strip.text)

    def _is_like_a_row(self, strip: Strip) -> bool:
        """Whether the strip is a mistyped row, rather than a title, a header or a comment."""
        symbols = self._symbols_of(strip)
        labels = self._width - len(self._first_row)
        text = "".join(symbols[labels:]).translate(_WITHOUT_SEPARATORS)
        if not text or counts_up(symbols):
            return False
        has_near_width = abs(len(symbols) - self._width) <= SLIP
        stretches = [len(stretch) for stretch in self._like_terrain.findall(text)]
        if self._is_classic:
            return has_near_width and sum(stretches) == len(text) and not is_rule(text)
        if is_rule(text) and text[0] != self._first_row[0] and not has_near_width:
            return False
        if self._is_row_of_rare_symbols(strip):
            return True

        row_length = len("".join(self._first_row))
        longest_stretch = max(stretches, default=0)
        if not self._view.in_code:
            if isinstance(symbols, list) and len(symbols) < _SHORTEST_STRAY:
                # A few words are a header, unless one of them is a whole row.
                return len(text) > row_length >= LONG_ROW and longest_stretch >= row_length
            if len(text) < _SHORTEST_STRAY:
                return False
        is_mostly_terrain = sum(stretches) >= NEARLY_ALL * len(text)
        return is_mostly_terrain or longest_stretch >= max(NEARLY_ALL * row_length, LONG_ROW)

    def _is_row_of_rare_symbols(self, strip: Strip) -> bool:
        """Whether its form makes it a row, though the other rows lack its symbols."""
        if is_prose(strip.text) or _COMMENT.match(strip.text):
            return False
        ground_is_spaces = " " in self._characters
        if ground_is_spaces and (strip.text.startswith(" ") or "  " in strip.text):
            return True
        symbols = self._symbols_of(strip)
        lacks_rows = self._width in CLASSIC_SIDES and 0 < self._width - self._height <= SLIP
        return lacks_rows and not is_most(len(set(symbols)), len(symbols))

    def _wrong_length(self, strip: Strip) -> Fault:
        width = len(self._symbols_of(strip))
        offset = strip.start
        if width == self._width:
            return Fault(offset, tr("this line lies among a grid's rows, but is not like them"))
        if width == len(strip.text):
            # Each character is a symbol, so the message can name the last, or the first extra one.
            offset += min(width - 1, self._width)
        return Fault(offset, uneven(width, self._width))


def _computed(offset: int) -> Fault:
    return Fault(offset, tr("a row here is made by code, which is never run; write it out"))
