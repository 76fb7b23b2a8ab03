"""The stretches of a text that could each be a row: lists, strings and bare lines."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.cutting import MIN_ROW, apart
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES

_STRING: Final = r""""(?:[^"\\\n]|\\.)*+"|(?<![\w&])'(?:[^'\\\n]|\\.)*+'"""
_COMMENT: Final = (
    r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z)"
    r"|(?<![^\s,])(?:\#|--)(?=[ \t]*+[^\W_]|[ \t]++[\[{(\"'])[^\n]*"
)
_STRING_OR_COMMENT: Final = re.compile(rf"\\.|{_STRING}|({_COMMENT})")
_INNERMOST: Final = re.compile(r"[\[{(]([^\[\]{}()]{11,}+)[\]})]")
_QUOTED: Final = re.compile(rf"\\.|({_STRING})(?P<key>[ \t]*+(?::|=>))?|(>[^<>\"\n]{{6,}}+<)")
_LINE: Final = re.compile(r"[^\n]+")
_ESCAPED_LINE: Final = re.compile(r"(?:[^\\]|\\[^rn])++|\\[rn]")
_REMARK: Final = re.compile(r"[ \t](?:(?://|/\*) ?\w|(?:--|[#;']) (?:[^\W\d_]{3}|[^\x00-\x7f]))")
_OPENING: Final = re.compile(
    r"""^[^"`<>]*+(?:"{3}|["`])(?=[^"`]{6,}+$)|^[^']*+'{3}|^\s*+<[^>]++>"""
)
_CLOSING: Final = re.compile(r"""(?:"{3}|'{3}|["`])[^"`]{0,30}$|</\w+>\s*$|\\$""")
_DECLARED: Final = re.compile(
    r"(?i)(?:(width|wid|cols|columns|\bw)|height|hei|rows|\bh)[\"']? {0,9}[:=] {0,9}\"?(\d{1,3})\b"
)
_ONE_ITEM: Final = re.compile(rf"[^\s,]++,|(?:{_STRING})[ ,+]*+")
_LONGEST_WRAPPED_ROW: Final = 64


class Strip(NamedTuple):
    start: int
    end: int
    text: str


def without_comments(text: str) -> str:
    """Everything stays at its offset."""

    def blanked(found: re.Match[str]) -> str:
        return "\n".join(" " * len(line) for line in found[0].split("\n")) if found[1] else found[0]

    return _STRING_OR_COMMENT.sub(blanked, text)


def fold_widths(code: str) -> dict[int, int]:
    """By length, the width of a list that holds a whole stage: classic, or as the file declares."""
    widths: dict[int, None] = {}
    heights: dict[int, None] = {}
    for found in _DECLARED.finditer(code):
        (widths if found[1] else heights)[int(found[2])] = None
    declared = [(w, h) for w in list(widths)[:40] for h in list(heights)[:40] if min(w, h) >= 10]
    sizes = [*((side, side) for side in CLASSIC_SIDES), *declared[::-1]]
    return {width * height: width for width, height in sizes}


def folded(strip: Strip, widths: dict[int, int]) -> list[Strip]:
    """Its rows, if it holds a whole stage."""
    if len(strip.text) < 100:
        return []
    drawn = "," not in strip.text and "   " in strip.text.strip() and len(strip.text) in widths
    symbols = strip.text if drawn else apart(strip.text)
    if not (width := widths.get(len(symbols))):
        return []
    glue = "" if isinstance(symbols, str) else ","
    rows = (glue.join(symbols[at : at + width]) for at in range(0, len(symbols), width))
    return [strip._replace(text=row) for row in rows]


def listed(code: str, widths: dict[int, int]) -> Iterator[Strip]:
    """What innermost brackets hold: one row, however it is wrapped, or a row to a line."""
    for found in _INNERMOST.finditer(code):
        whole = Strip(*found.span(1), found[1])
        if rows := folded(whole, widths):
            yield from rows
        elif found[1].count("\n") >= 3 and _has_a_row_to_a_line(found[1]):
            lines = _LINE.finditer(code, whole.start, whole.end)
            yield from (Strip(*line.span(), line[0]) for line in lines if line[0].strip(" \t,"))
        else:
            yield whole


def _has_a_row_to_a_line(text: str) -> bool:
    """Rather than a symbol to a line, or a string, which is a strip by itself."""
    lines = [line.strip() for line in text.split("\n", 40)[:40] if line.strip()]
    if 2 * sum(bool(_ONE_ITEM.fullmatch(line)) for line in lines) > len(lines):
        return False
    lengths = [len(apart(line)) for line in lines]
    return sum(length >= MIN_ROW for length in lengths) >= 4 and sum(lengths) > _LONGEST_WRAPPED_ROW


def quoted(code: str, widths: dict[int, int]) -> Iterator[Strip]:
    """Strings, cut at each `\\n` in them, and the text of XML elements."""
    for found in _QUOTED.finditer(code):
        if found["key"] or not (found[1] or found[3]):
            continue
        whole = Strip(found.start() + 1, found.end() - 1, found[0][1:-1])
        if "\\" in whole.text:
            lines = _ESCAPED_LINE.finditer(code, whole.start, whole.end)
            yield from (
                Strip(*line.span(), re.sub(r"\\(.)", r"\1", line[0].replace("\\t", "\t")))
                for line in lines
                if line[0] not in ("\\r", "\\n")
            )
        else:
            yield from folded(whole, widths) or [whole]


def bare(text: str, widths: dict[int, int]) -> Iterator[Strip]:
    """Each line, less a remark after it, or the quote or tag that opens or closes many lines."""
    for found in _LINE.finditer(text):
        start, line = found.start(), found[0]
        if remark := _REMARK.search(line):
            line = line[: remark.start()] if line[: remark.start()].strip() else line
        if line.count('"') % 2 or "`" in line or "'''" in line or "<" in line or line[-1] == "\\":
            if opening := _OPENING.search(line):
                start, line = start + opening.end(), line[opening.end() :]
            if closing := _CLOSING.search(line, max(len(line) - 40, 0)):
                line = line[: closing.start()]
        strip = Strip(start, start + len(line), line)
        # Our own editor exports rows of any length, always in these symbols.
        yield from (folded(strip, widths) if line.strip(".#@~%- ,") else []) or [strip]


class TooMuch(Exception):
    pass


def at_most(most: int, strips: Iterable[Strip]) -> list[Strip]:
    kept = [strip for strip, _ in zip(strips, range(most + 1), strict=False)]
    if len(kept) > most:
        raise TooMuch
    return kept
