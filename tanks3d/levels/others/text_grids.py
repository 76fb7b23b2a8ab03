"""The grids in any text, or for each that is spoilt, why."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import chain
from typing import Final

from tanks3d.errors import UserError
from tanks3d.levels.others.finding.finder import Find, find_grids
from tanks3d.levels.others.finding.strips import TooMuch
from tanks3d.levels.others.finding.trimming import is_rule
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES, Grid, encoded
from tanks3d.levels.others.grids.legend import SPELT_OUT
from tanks3d.levels.ours.checks import MAX_LEVELS, too_many_levels
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT, MIN_WIDTH
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MOST_CLUES: Final = 4000


class NoGrid(UserError):
    pass


def grids_in(source: Source) -> Iterator[Grid | UserError]:
    text = source.text().replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    try:
        finds = find_grids(text.rstrip("\x1a"))
    except TooMuch:
        raise source.error(tr("it has too many lines or lists to be a file of levels")) from None
    if not finds:
        cause = tr(
            "there is no grid in it: that is {rows} or more rows of the same length, each of "
            "{least} to {most} symbols",
            rows=MIN_HEIGHT,
            least=MIN_WIDTH,
            most=MAX_SIDE,
        )
        raise NoGrid(source.error(cause if text.strip() else tr("the file is empty")))
    if len(finds) > MAX_LEVELS:
        raise too_many_levels(source.path)
    starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def place(offset: int) -> str:
        line = bisect(starts, offset)
        return f"{source.path}:{line}:{offset - starts[line - 1] + 1}"

    clues = text[: finds[0].span[0]][-_MOST_CLUES:] + text[finds[-1].span[1] :][:_MOST_CLUES]
    for number, find in enumerate(finds, 1):
        if find.fault:
            yield UserError(f"{place(find.fault.offset)}: {find.fault.cause}")
            continue
        symbols = list(dict.fromkeys(chain.from_iterable(find.rows)))
        names = tuple(map(_name_of, symbols))
        doubts = _doubts(find, finds[0] if len(finds) == number == 2 else None, text)
        yield Grid(
            f"{source.path.stem} {number}" if len(finds) > 1 else source.path.stem,
            place(find.strips[0].start),
            names,
            (encoded(find.rows, symbols),),
            {name: place(_first(find, s)) for name, s in zip(names, symbols, strict=True)},
            clues=clues,
            notes=tuple(f"{place(offset)}: {doubt}" for offset, doubt in doubts),
        )


def _doubts(find: Find, only_other: Find | None, text: str) -> Iterator[tuple[int, str]]:
    if find.seam is not None:
        yield find.seam, tr("the break above this line was taken to lie inside one stage")
    width, height = find.size
    for edge in (0, -1) if width in CLASSIC_SIDES and 0 < height - width <= 2 else ():
        if is_rule(find.rows[edge]):
            yield find.strips[edge].start, tr("this line was taken as a row, not as a banner")
    if only_other and only_other.size[0] == width != height:
        start = find.span[0]
        if not text[only_other.span[1] : start].strip():
            yield start, tr("the empty line above this one was taken to part two stages")


def _name_of(symbol: str) -> str:
    """Spreadsheets and numpy write 1 as `1.0` or `1.000e+00`."""
    if (
        re.fullmatch(r"-?[0-9]{1,9}\.[0-9]{1,20}([eE]\+0?[0-9])?", symbol)
        and float(symbol).is_integer()
    ):
        return str(int(float(symbol)))
    return SPELT_OUT.get(symbol, symbol)


def _first(find: Find, symbol: str) -> int:
    pairs = zip(find.strips, find.rows, strict=False)
    strip = next((strip for strip, row in pairs if symbol in row), find.strips[0])
    return strip.start + max(strip.text.find(symbol), 0)
