"""Whether a row has gone astray. Leaving one out unnoticed would give a wrong stage."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.blocks import Block, Strips
from tanks3d.levels.others.finding.cutting import SEPARATORS, apart
from tanks3d.levels.others.finding.likeness import is_prose
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.finding.trimming import counts_up, is_rule
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES, is_classic
from tanks3d.levels.ours.rows import uneven
from tanks3d.text import tr

_BARE: Final = str.maketrans("", "", SEPARATORS + "'")
_COMMENT: Final = re.compile(r"\s*(//|/\*|--|[#;'%])")
_COMPUTED_BEFORE: Final = re.compile(
    r"(?:\* ?\d{1,3}|\d\)|(?<![\w\"'])[A-Z_]{3,20}+) ?,\s*+[\[{(\"']$"
)
_COMPUTED_AFTER: Final = re.compile(
    r"[\]})\"'] ?,\s*+(?:[\[\"'].{1,9}[\]\"'] ?\*|\*|\.\.\.|[A-Za-z_][\w.]*+ ?[(,\]\n])"
)


class Fault(NamedTuple):
    offset: int
    cause: str


def fault_in(block: Block, rows: Sequence[Sequence[str]], strips: Strips) -> Fault | None:
    width, classic = len(block.rows[0].symbols), is_classic(len(rows[0]), len(rows))
    alphabet = set("".join(set(chain.from_iterable(rows))))
    length, labels = len("".join(rows[0])), width - len(rows[0])
    stretch = re.compile(f"[{re.escape(''.join(alphabet) or ' ')}]+")

    def resembles(strip: Strip) -> bool:
        symbols = strips.cut(strip.text) or apart(strip.text)
        text = "".join(symbols[labels:]).translate(_BARE)
        if not text or counts_up(symbols):
            return False
        near = abs(len(symbols) - width) <= 2
        if is_rule(text) and text[0] != rows[0][0] and not (near and not classic):
            return False
        runs = [len(run) for run in stretch.findall(text)]
        if classic:
            return near and sum(runs) == len(text) and not is_rule(text)
        if not is_prose(strip.text) and not _COMMENT.match(strip.text):
            spaced = " " in alphabet and (strip.text.startswith(" ") or "  " in strip.text)
            wanting = width in CLASSIC_SIDES and 0 < width - len(rows) <= 2
            if spaced or (wanting and 2 * len(set(symbols)) <= len(symbols)):
                return True
        if len(symbols) < 4 and not strips.in_code and not isinstance(symbols, str):
            return len(text) > length >= 10 and max(runs, default=0) >= length
        if len(text) < 4 and not strips.in_code:
            return False
        return sum(runs) >= 0.8 * len(text) or max(runs, default=0) >= max(0.8 * length, 10)

    def ragged(strip: Strip) -> Fault:
        found = len(strips.cut(strip.text) or apart(strip.text))
        within = min(found - 1, width) if found == len(strip.text) else 0
        return Fault(strip.start + within, uneven(found, width))

    for before, after in block.seams:
        between = [s for s in strips.strips[before.number + 1 : after.number] if _is_filled(s)]
        if stray := next(filter(resembles, between), None):
            return ragged(stray)
        gap = strips.gap(before.number, after.number)
        if not classic and strips.in_code and len(gap.marks) > len(block.usual.marks):
            return _computed(strips.strips[before.number].end)
        if not classic and (
            stray := next((s for s in between if not _COMMENT.match(s.text)), None)
        ):
            return ragged(stray)
    for strip in _neighbours(block, strips):
        if resembles(strip):
            return ragged(strip)
    if strips.in_code and width in CLASSIC_SIDES and len(rows) < width:
        start, end = (
            strips.strips[block.rows[0].number].start,
            strips.strips[block.rows[-1].number].end,
        )
        if found := _COMPUTED_BEFORE.search(strips.text, max(start - 200, 0), start):
            return _computed(found.start())
        if found := _COMPUTED_AFTER.match(strips.text, end, end + 200):
            return _computed(found.end() - 1)
    return None


def _computed(offset: int) -> Fault:
    return Fault(offset, tr("a row here is made by code, which is never run; write it out"))


def _is_filled(strip: Strip) -> bool:
    return bool(strip.text.strip(SEPARATORS))


def _neighbours(block: Block, strips: Strips) -> Iterator[Strip]:
    """The strips that stand where one more row would."""
    for edge, step in ((block.rows[0].number, -1), (block.rows[-1].number, 1)):
        first = edge + step * (1 + block.usual.strips)
        near = (n for n in range(first, first + 3 * step, step) if 0 <= n < len(strips.strips))
        number = next((n for n in near if _is_filled(strips.strips[n])), None)
        if number is not None:
            strip, gap = strips.strips[number], strips.gap(*sorted((edge, number)))
            same_width = len(strips.cut(strip.text)) == len(block.rows[0].symbols)
            if gap.marks.strip(",") == block.usual.marks.strip(",") and not same_width:
                yield strip
