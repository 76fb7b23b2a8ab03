"""Grids whose ground is spaces, after an editor has trimmed the ends of their rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Final

from tanks3d.levels.others.finding.blocks import Strips
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES

_NOT_PICTURE: Final = re.compile(r"(?i)[\t,;\"(){}]|level|stage|map|round")
_MOST_KINDS: Final = 12
_LEAST_ROWS: Final = 8


def regions(strips: Strips) -> Iterator[list[Strip]]:
    region: list[Strip] = []
    for number, strip in enumerate(strips.strips):
        fits = len(set(strip.text)) <= _MOST_KINDS and not _NOT_PICTURE.search(strip.text)
        if not fits or (region and strips.in_code and strips.gap(number - 1, number).closes):
            yield from _trimmed(region)
            region = []
        if fits:
            region.append(strip)
    yield from _trimmed(region)


def _trimmed(region: list[Strip]) -> Iterator[list[Strip]]:
    """Without a header or footer: short lines that do not start with the ground."""
    if len(region) < _LEAST_ROWS:
        return
    rows_with = Counter(chain.from_iterable(set(strip.text) for strip in region))

    def is_lettering(strip: Strip) -> bool:
        ink = strip.text.replace(" ", "")
        rare = sum(rows_with[symbol] <= 2 for symbol in ink)
        return 2 * rare > len(ink) and "  " not in strip.text and not strip.text.startswith(" ")

    first = next((n for n in range(5) if not is_lettering(region[n])), 5)
    last = next((n for n in range(3) if not is_lettering(region[-1 - n])), 3)
    region = region[first : len(region) - last]
    spaced = sum(" " in strip.text.strip() for strip in region)
    if len(region) >= _LEAST_ROWS and 3 * spaced >= len(region):
        yield region


def padded(region: Sequence[Strip], strips: Strips) -> list[str] | None:
    """Its rows, or None if the spaces that are gone leave its size in doubt."""
    rows = [region[0].text]
    for before, after in pairwise(region):
        empty = 0 if strips.in_code else strips.text.count("\n", before.end, after.start) - 1
        rows += [""] * min(empty, 60) + [after.text]
    inked = [row.rstrip() for row in rows if row.strip()]
    margin = min(len(row) - len(row.lstrip()) for row in inked)
    lengths = Counter(map(len, inked))
    (usual, count), width = lengths.most_common(1)[0], max(lengths)
    if count == len(rows) and all(row[margin] != " " for row in inked):
        return [row[margin:] for row in inked]
    if width > usual and count >= 0.8 * len(inked) and all(row[margin] != " " for row in inked):
        return None
    lead = strips.text[max(region[0].start - 60, 0) : region[0].start]
    room = 0 if strips.in_code else len(lead) - len(lead.rstrip("\n")) - bool(lead.strip("\n"))
    for side in CLASSIC_SIDES:
        tile = side // CLASSIC_SIDES[0]
        if side - max(margin, tile) <= width <= side and len(rows) <= side <= len(rows) + room:
            return [row.ljust(side)[:side] for row in [""] * (side - len(rows)) + rows]
    if margin or ("" in rows and len(rows) > 1.5 * width):
        return None
    return [row.ljust(width)[:width] for row in rows]
