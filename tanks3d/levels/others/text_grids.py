"""Reading the grids in any text, or for each that is spoilt, saying why."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import chain
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.others.finding.faults import SLIP
from tanks3d.levels.others.finding.finder import TooManyStrips, find_grids
from tanks3d.levels.others.finding.finds import Find
from tanks3d.levels.others.finding.trimming import is_rule
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES, Grid, encoded
from tanks3d.levels.others.grids.legend import SPELT_OUT
from tanks3d.levels.others.strangers import lists_coordinates
from tanks3d.levels.ours.checks import MAX_LEVELS, too_many_levels
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT, MIN_WIDTH
from tanks3d.storage.source import Source
from tanks3d.text import tr

_LONGEST_CLUES: Final = 8000
"""Characters that are kept from before the first grid, and as many from after the last."""
_DOS_END_OF_FILE: Final = "\x1a"
_NO_BREAK_SPACE: Final = "\xa0"
_DECIMAL: Final = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,20}([eE]\+0?[0-9])?|[eE]\+0?[0-9])")


class NoGrid(UserError):
    """The file holds nothing that looks like a level."""


class _Places:
    """Turns an offset in a file's text into `path:line:column`."""

    def __init__(self, source: Source, text: str) -> None:
        self._path = source.path
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def at(self, offset: int) -> str:
        line = bisect(self._line_starts, offset)
        column = offset - self._line_starts[line - 1] + 1
        return f"{self._path}:{line}:{column}"


def grids_in(source: Source) -> Iterator[Grid | UserError]:
    """Each stage in the file's order. A file with none raises the reason."""
    text = source.text().replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace(_NO_BREAK_SPACE, " ").rstrip(_DOS_END_OF_FILE)
    finds = _finds_in(source, text)
    places = _Places(source, text)
    before = text[: finds[0].span[0]]
    after = text[finds[-1].span[1] :]
    clues = f"{before[-_LONGEST_CLUES:]}\n{after[:_LONGEST_CLUES]}"

    for number, find in enumerate(finds, 1):
        if find.fault:
            yield UserError(f"{places.at(find.fault.offset)}: {find.fault.cause}")
            continue
        doubts = list(_doubts_about(find))
        if number == len(finds) == 2 and _could_be_one_stage(finds[0], find, text):
            doubt = tr("the empty line above this one was taken to part two stages")
            doubts.append((find.span[0], doubt))
        written = list(dict.fromkeys(chain.from_iterable(find.rows)))
        yield Grid(
            name=f"{source.path.stem} {number}" if len(finds) > 1 else source.path.stem,
            place=places.at(find.strips[0].start),
            symbols=tuple(map(_name_of, written)),
            layers=(encoded(find.rows, written),),
            first_seen={_name_of(each): places.at(_first_offset(find, each)) for each in written},
            clues=clues,
            notes=tuple(f"{places.at(offset)}: {doubt}" for offset, doubt in doubts),
        )


def _finds_in(source: Source, text: str) -> list[Find]:
    """At least one, or else the truest reason why there is none."""
    try:
        finds = find_grids(text)
    except TooManyStrips:
        _refuse_if_coordinates(source, text)
        raise source.error(tr("it has too many lines or lists to be a file of levels")) from None
    if len(finds) > MAX_LEVELS:
        raise too_many_levels(source.path)
    if all(find.fault for find in finds):
        _refuse_if_coordinates(source, text)
    if finds:
        return finds
    if not text.strip():
        raise NoGrid(source.error(tr("the file is empty")))
    cause = tr(
        "there is no grid in it: that is {rows} or more rows of the same length, each of "
        "{least} to {most} symbols",
        rows=MIN_HEIGHT,
        least=MIN_WIDTH,
        most=MAX_SIDE,
    )
    raise NoGrid(source.error(cause))


def _refuse_if_coordinates(source: Source, text: str) -> None:
    if lists_coordinates(text):
        cause = tr(
            "it is a list of coordinates, which cannot be read; a level must be drawn in rows"
        )
        raise source.error(cause)


def _doubts_about(find: Find) -> Iterator[tuple[int, str]]:
    """What could also have been read otherwise, each with its offset."""
    if find.seam is not None:
        yield find.seam, tr("the break above this line was taken to lie inside one stage")
    if find.lost_last_column:
        doubt = tr("the last column is empty in every row, and was left out")
        yield find.strips[0].end, doubt
    width, height = find.size
    if width in CLASSIC_SIDES and 0 < height - width <= SLIP:
        for edge in (0, -1):
            if is_rule(find.rows[edge]):
                yield find.strips[edge].start, tr("this line was taken as a row, not as a banner")


def _could_be_one_stage(upper: Find, lower: Find, text: str) -> bool:
    width, height = lower.size
    between = text[upper.span[1] : lower.span[0]]
    return upper.size[0] == width and width != height and not between.strip()


def _name_of(symbol: str) -> str:
    """What a legend calls the symbol. Spreadsheets and numpy write 1 as `1.0` or `1e+00`."""
    if _DECIMAL.fullmatch(symbol) and float(symbol).is_integer():
        return str(int(float(symbol)))
    return SPELT_OUT.get(symbol, symbol)


def _first_offset(find: Find, symbol: str) -> int:
    # A picture can have more rows than strips, so this is only as near as can be told.
    pairs = zip(find.strips, find.rows, strict=False)
    strip = next((strip for strip, row in pairs if symbol in row), find.strips[0])
    return strip.start + max(strip.text.find(symbol), 0)
