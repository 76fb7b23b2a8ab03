"""Finding pictures: grids whose ground is spaces, so that an editor may have trimmed their rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Final

from tanks3d.levels.others.finding.blocks import View
from tanks3d.levels.others.finding.measures import LOOK_AROUND, NEARLY_ALL, STAGE_SIDE, is_most
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.grids.grid import CLASSIC_PIECES, CLASSIC_SIDES, TILES_IN_CLASSIC_FIELD

_NOT_IN_PICTURES: Final = re.compile(r"(?i)[\t,;\"(){}]|level|stage|map|round")
_MOST_SYMBOLS: Final = 12
_MOST_DIGITS: Final = 8
"""These two count different characters. Text with more is prose, or a table of figures."""
_MOST_ROWS_WITH_RARE_SYMBOL: Final = 2
_LEAST_SHARE_WITH_SPACES: Final = 1 / 3
_TALLEST_SHAPE: Final = 1.5
"""A picture with empty lines in it that is taller than this many widths may be two."""


def pictures_in(view: View) -> Iterator[list[Strip]]:
    """Each run of strips that could be a picture."""
    run: list[Strip] = []
    for number, strip in enumerate(view.strips):
        fits = len(set(strip.text)) <= _MOST_SYMBOLS and not _NOT_IN_PICTURES.search(strip.text)
        if run and (not fits or _starts_new_list(view, number)):
            yield from _picture_in(run)
            run = []
        if fits:
            run.append(strip)
    yield from _picture_in(run)


def _starts_new_list(view: View, number: int) -> bool:
    return view.in_code and view.gap(number - 1, number).closes > 0


def _picture_in(run: list[Strip]) -> Iterator[list[Strip]]:
    """The run without its header and footer, if a picture remains."""
    if len(run) < STAGE_SIDE:
        return
    rows_with = Counter(chain.from_iterable(set(strip.text) for strip in run))

    def lettering_lines(strips: Sequence[Strip]) -> int:
        """How many of the first strips are made of rare symbols, and have no stretch of ground."""
        for number, strip in enumerate(strips):
            ink = strip.text.replace(" ", "")
            rare = sum(1 for symbol in ink if rows_with[symbol] <= _MOST_ROWS_WITH_RARE_SYMBOL)
            has_ground = "  " in strip.text or strip.text.startswith(" ")
            if has_ground or not is_most(rare, len(ink)):
                return number
        return len(strips)

    picture = run[lettering_lines(run) : len(run) - lettering_lines(run[::-1])]
    with_spaces = sum(1 for strip in picture if " " in strip.text.strip())
    has_spaces = with_spaces >= _LEAST_SHARE_WITH_SPACES * len(picture)
    if len(picture) >= STAGE_SIDE and has_spaces and not _is_table(picture):
        yield picture


def _is_table(strips: Sequence[Strip]) -> bool:
    characters = set("".join(strip.text for strip in strips))
    digits = sum(1 for character in characters if character.isdigit())
    letters = sum(1 for character in characters if character.isalpha())
    return digits > _MOST_DIGITS or letters > _MOST_SYMBOLS


def padded(picture: Sequence[Strip], view: View) -> list[str] | None:
    """The picture's rows at their full width, or None if its size is in doubt."""
    rows = _with_empty_lines(picture, view)
    inked = [row.rstrip() for row in rows if row.strip()]
    margin = min(len(row) - len(row.lstrip()) for row in inked)
    width = max(map(len, inked))

    has_left_wall = all(row[margin] != " " for row in inked)
    if has_left_wall:
        usual_width, with_usual_width = Counter(map(len, inked)).most_common(1)[0]
        if with_usual_width == len(rows):
            return [row[margin:] for row in inked]
        if width > usual_width and with_usual_width >= NEARLY_ALL * len(inked):
            # It has a right wall too, and a row has slipped past that.
            return None

    tallest = len(rows) + _empty_lines_above(picture[0], view)
    for side in CLASSIC_SIDES:
        # Its right edge may be as empty as its left is, or else by one tile.
        trimmed = max(margin, side // TILES_IN_CLASSIC_FIELD)
        if side - trimmed <= width <= side and len(rows) <= side <= tallest:
            return _of_width([""] * (side - len(rows)) + rows, side)

    may_be_several = "" in rows and len(rows) > _TALLEST_SHAPE * width
    if margin or may_be_several:
        return None
    return _of_width(rows, width)


def _with_empty_lines(picture: Sequence[Strip], view: View) -> list[str]:
    """An empty line is no strip, but in a picture it is a row of ground."""
    rows = [picture[0].text]
    for upper, lower in pairwise(picture):
        if not view.in_code:
            empty_lines = view.text.count("\n", upper.end, lower.start) - 1
            rows += [""] * min(empty_lines, CLASSIC_PIECES)
        rows.append(lower.text)
    return rows


def _empty_lines_above(strip: Strip, view: View) -> int:
    if view.in_code:
        return 0
    before = view.text[max(strip.start - LOOK_AROUND, 0) : strip.start]
    text_before = before.rstrip("\n")
    line_breaks = len(before) - len(text_before)
    # The first line break after a title only ends the title.
    return line_breaks - 1 if text_before else line_breaks


def _of_width(rows: Sequence[str], width: int) -> list[str]:
    return [row.ljust(width)[:width] for row in rows]
