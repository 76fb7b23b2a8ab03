"""Finding the strips of a text: the lists, strings and bare lines that could each be a row."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from tanks3d.levels.others.finding.cutting import SEPARATORS, apart
from tanks3d.levels.others.finding.measures import LONG_ROW, LOOK_AROUND, MIN_ROW, is_most
from tanks3d.levels.others.grids.grid import CLASSIC_SIDES
from tanks3d.levels.others.grids.legend import CLASSIC
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT

FoldWidths = dict[int, int]
"""For each length of a flat list that could be a whole stage, the width of its rows."""

_LONGEST_WRAPPED_ROW: Final = 64
"""A list with more symbols than this, over several lines, has a row on each line."""
_LONGEST_FLAT_TEXT: Final = 20_000
_OUR_SYMBOLS: Final = "".join(CLASSIC)

_STRING: Final = r""""(?:[^"\\\n]|\\.)*+"|(?<![\w&])'(?:[^'\\\n]|\\.)*+'"""
_STRING_OR_COMMENT: Final = re.compile(
    rf"""
    (?=[\\"'/<\#-])                       # only for speed
    (?: \\. | {_STRING}
      | (?P<comment>
        //[^\n]* | /\*(?s:.*?)(?:\*/|\Z) | <!--(?s:.*?)(?:-->|\Z)
        # These two are symbols of terrain too, so a word or a list must follow them.
        | (?<![^\s,]) (?:\#|--) (?=[ \t]*+[^\W_]|[ \t]++[\[{{("']) [^\n]*
    ) )
    """,
    re.VERBOSE,
)
_SHORTEST_LIST: Final = len(",".join("0" * MIN_ROW))
_INNERMOST_LIST: Final = re.compile(
    rf"""
    \{{ (?P<zeros> \s*+ (?:0\s*+,?\s*+)? ) \}}               # how C writes a row of zeros
    | [\[{{(] (?P<items> [^\[\]{{}}()]{{{_SHORTEST_LIST},}}+ ) [\]}})]
    """,
    re.VERBOSE,
)
_BETWEEN_C_ROWS: Final = re.compile(r"\}\s*+,\s*+\{")
_ONE_ITEM: Final = re.compile(rf"[^\s,]++,|(?:{_STRING})[ ,+]*+")
_QUOTED: Final = re.compile(
    rf"""
    \\.
    | (?P<string> {_STRING} ) (?P<is_key> [ \t]*+(?::|=>) )?
    | (?P<xml_text> > [^<>"\n]{{{MIN_ROW},}}+ < )
    """,
    re.VERBOSE,
)
_LINE: Final = re.compile(r"[^\n]+")
_ESCAPED_LINE: Final = re.compile(r"(?:[^\\]|\\[^rn])++|\\[rn]")
_REMARK: Final = re.compile(
    r"""
    [ \t] (?:
      (?://|/\*) \ ? \w
      # These marks may be symbols, so a real word must follow them.
      | (?:--|[#;']) \ (?: [^\W\d_]{3} | [^\x00-\x7f] )
    )
    """,
    re.VERBOSE,
)
_OPENING: Final = re.compile(
    rf"""^[^"`<>]*+(?:"{{3}}|["`])(?=[^"`]{{{MIN_ROW},}}+$)|^[^']*+'{{3}}|^\s*+<[^>]++>"""
)
"""All up to the quote or tag that opens a text of many lines."""
_CLOSING: Final = re.compile(r"""(?:"{3}|'{3}|["`])[^"`]*+$|</\w+>\s*$|\\$""")
_DECLARED_SIDE: Final = re.compile(
    r"""
    (?=[wchr])                            # only for speed
    (?: (?P<is_width> width|wid|cols|columns|\bw ) | height|hei|rows|\bh )
    ["']? \ *+ [:=] \ *+ "? (?P<side>\d{1,3}) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Strip(NamedTuple):
    """A stretch of text, with its offsets. The rows of a folded list all have the list's."""

    start: int
    end: int
    text: str

    @property
    def is_filled(self) -> bool:
        return bool(self.text.strip(SEPARATORS))


def without_comments(text: str) -> str:
    """The text with spaces in place of its comments, so that everything stays at its offset."""

    def blanked(found: re.Match[str]) -> str:
        if not found["comment"]:
            return found[0]
        return "\n".join(" " * len(line) for line in found[0].split("\n"))

    return _STRING_OR_COMMENT.sub(blanked, text)


def fold_widths(code: str) -> FoldWidths:
    """The classic sizes, and those that the file declares, as in `width = 20`."""
    widths: list[int] = []
    heights: list[int] = []
    for found in _DECLARED_SIDE.finditer(code):
        sides = widths if found["is_width"] else heights
        side = int(found["side"])
        if LONG_ROW <= side <= 2 * MAX_SIDE and side not in sides:
            sides.append(side)
    declared: FoldWidths = {}
    for width in widths:
        for height in heights:
            declared.setdefault(width * height, width)
    return {side * side: side for side in CLASSIC_SIDES} | declared


def folded(strip: Strip, widths: FoldWidths) -> list[Strip]:
    """The strip's rows if it holds a whole stage, and otherwise none."""
    text = strip.text
    if len(text) < LONG_ROW * LONG_ROW:
        return []
    has_spaces_for_ground = len(text) in widths and "," not in text and "   " in text.strip()
    symbols = text if has_spaces_for_ground else apart(text)
    width = widths.get(len(symbols))
    if not width:
        return []
    glue = "" if isinstance(symbols, str) else ","
    rows = (glue.join(symbols[start : start + width]) for start in range(0, len(symbols), width))
    return [strip._replace(text=row) for row in rows]


def whole_text(text: str, widths: FoldWidths) -> list[Strip]:
    """The rows of a text that is one flat stage and nothing else."""
    if len(text) > _LONGEST_FLAT_TEXT:
        return []
    return folded(Strip(0, len(text), text), widths)


def listed(code: str, widths: FoldWidths) -> Iterator[Strip]:
    """What the innermost brackets hold: a stage, a row to each line, or one row."""
    for whole in _innermost_lists(code):
        rows = folded(whole, widths)
        if rows:
            yield from rows
        elif _has_a_row_to_a_line(whole.text):
            for line in _LINE.finditer(code, whole.start, whole.end):
                if line[0].strip(" \t,"):
                    yield Strip(*line.span(), line[0])
        else:
            yield whole


def _innermost_lists(code: str) -> Iterator[Strip]:
    """Each list. C's `{}` and `{0}` become as many zeros as the row beside them has symbols."""
    waiting_zeros: list[tuple[int, int]] = []
    nearest_row = None
    previous_end = 0
    for found in _INNERMOST_LIST.finditer(code):
        # Without the brackets.
        start = found.start() + 1
        end = found.end() - 1
        if not _BETWEEN_C_ROWS.fullmatch(code, previous_end, start):
            waiting_zeros = []
            nearest_row = None
        previous_end = end
        if found["items"]:
            nearest_row = found["items"]
        else:
            waiting_zeros.append((start, end))
        if nearest_row and waiting_zeros:
            zeros = ",".join("0" * min(len(apart(nearest_row)), 2 * MAX_SIDE))
            yield from (Strip(*span, zeros) for span in waiting_zeros)
            waiting_zeros = []
        if found["items"]:
            yield Strip(start, end, found["items"])


def _has_a_row_to_a_line(text: str) -> bool:
    """Whether a list's lines are rows, rather than single items or the parts of one row."""
    if text.count("\n") < MIN_HEIGHT - 1:
        return False
    lines = [line.strip() for line in _first_lines(text) if line.strip()]
    single_items = sum(1 for line in lines if _ONE_ITEM.fullmatch(line))
    if is_most(single_items, len(lines)):
        return False
    lengths = [len(apart(line)) for line in lines]
    rows = sum(1 for length in lengths if length >= MIN_ROW)
    return rows >= MIN_HEIGHT and sum(lengths) > _LONGEST_WRAPPED_ROW


def _first_lines(text: str) -> Sequence[str]:
    """As many as the tallest stage has."""
    return text.split("\n", MAX_SIDE)[:MAX_SIDE]


def quoted(code: str, widths: FoldWidths) -> Iterator[Strip]:
    """Strings, cut at each `\\n` in them, and the text of XML elements."""
    for found in _QUOTED.finditer(code):
        if found["is_key"] or not (found["string"] or found["xml_text"]):
            continue
        whole = Strip(found.start() + 1, found.end() - 1, found[0][1:-1])
        if "\\" not in whole.text:
            yield from folded(whole, widths) or [whole]
            continue
        for line in _ESCAPED_LINE.finditer(code, whole.start, whole.end):
            if line[0] not in ("\\r", "\\n"):
                unescaped = re.sub(r"\\(.)", r"\1", line[0].replace("\\t", "\t"))
                yield Strip(*line.span(), unescaped)


def bare(text: str, widths: FoldWidths) -> Iterator[Strip]:
    """Each line, without a remark after it, or a quote or tag that opens or closes many lines."""
    for found in _LINE.finditer(text):
        strip = _without_quoting(found.start(), _without_remark(found[0]))
        # A line of our own symbols is one row, even if it is as long as a whole classic stage.
        is_in_our_symbols = not strip.text.strip(_OUR_SYMBOLS + " ,")
        if is_in_our_symbols:
            yield strip
        else:
            yield from folded(strip, widths) or [strip]


def _without_remark(line: str) -> str:
    remark = _REMARK.search(line)
    if remark and line[: remark.start()].strip():
        return line[: remark.start()]
    return line


def _without_quoting(start: int, line: str) -> Strip:
    has_lone_quote = line.count('"') % 2 == 1 or "`" in line or "'''" in line
    if has_lone_quote or "<" in line or line.endswith("\\"):
        opening = _OPENING.search(line)
        if opening:
            start += opening.end()
            line = line[opening.end() :]
        closing = _CLOSING.search(line, max(len(line) - LOOK_AROUND, 0))
        if closing:
            line = line[: closing.start()]
    return Strip(start, start + len(line), line)
