"""The game's typeface: thick strokes with cut corners, like lettering on a hull.

A glyph is strokes separated by `|`. A stroke is points, each two characters: x, then y.
Capitals stand from y = 0 to 8, and small letters to 6. `a` to `d` are -1, -2, 10 and 11, and
`h` is 3.5. Letters with accents are not listed: they are put together from a letter and its marks.
"""

from itertools import pairwise
from math import cos, hypot, pi, sin
from pathlib import Path
from typing import Any, TypeAlias
from unicodedata import normalize

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

Point: TypeAlias = tuple[float, float]
Shape: TypeAlias = list[list[Point]]
"""The strokes of a glyph."""

STROKES = {
    "A": "00 06 28 38 56 50|03 53", "B": "00 08 48 57 55 44 53 51 40 00|04 44",
    "C": "57 48 18 07 01 10 40 51", "D": "00 08 38 56 52 30 00", "E": "58 08 00 50|04 44",
    "F": "58 08 00|04 44", "G": "57 48 18 07 01 10 40 51 54 34", "H": "00 08|50 58|04 54",
    "I": "00 08", "J": "48 41 30 10 01", "K": "00 08|58 24 50|04 24", "L": "08 00 50",
    "M": "00 08 34 68 60", "N": "00 08 50 58", "O": "10 01 07 18 48 57 51 40 10",
    "P": "00 08 48 57 54 43 03", "Q": "10 01 07 18 48 57 51 40 10|32 5a",
    "R": "00 08 48 57 54 43 03|33 50", "S": "57 48 18 07 05 14 44 53 51 40 10 01",
    "T": "08 68|38 30", "U": "08 01 10 40 51 58", "V": "08 30 68", "W": "08 20 46 60 88",
    "X": "00 58|08 50", "Y": "08 34 68|34 30", "Z": "08 58 57 01 00 50",
    "a": "16 36 45 40 10 01 02 13 43", "b": "08 00 30 41 45 36 06", "c": "46 16 05 01 10 40",
    "d": "48 40 10 01 05 16 46", "e": "40 10 01 05 16 36 45 43 03", "f": "38 28 17 10|05 35",
    "g": "41 11 02 05 16 46 4a 3b 1b", "h": "08 00|06 36 45 40", "i": "00 05|08",
    "j": "25 2a 1b 0b|28", "k": "08 00|46 13 40|03 13", "l": "08 01 10",
    "m": "00 06 66 75 70|36 30",
    "n": "00 06 36 45 40", "o": "10 01 05 16 36 45 41 30 10", "p": "0b 06 36 45 41 30 00",
    "q": "4b 46 16 05 01 10 40", "r": "00 06|04 26 36", "s": "46 16 05 04 13 33 42 41 30 00",
    "t": "18 11 20 30|06 36", "u": "06 01 10 40 46", "v": "06 20 46", "w": "06 10 34 50 66",
    "x": "00 46|06 40", "y": "06 02 11 41|46 4a 3b 1b", "z": "06 46 00 40",
    "0": "10 01 07 18 38 47 41 30 10", "1": "16 38 30", "2": "07 18 38 47 45 02 00 40",
    "3": "07 18 38 47 45 34 43 41 30 10 01|24 34", "4": "28 03 02 42|45 40",
    "5": "48 08 05 35 44 41 30 10 01", "6": "38 18 07 01 10 30 41 44 35 05", "7": "08 48 46 10",
    "8": "14 05 07 18 38 47 45 34 43 41 30 10 01 03 14 34", "9": "10 30 41 47 38 18 07 04 13 43",
    ".": "00", ",": "10 0b", ":": "01|05", ";": "15|11 0a", "!": "08 03|00", "'": "08 06",
    "?": "07 18 38 47 45 23|20", '"': "08 06|28 26", "-": "03 33", "+": "04 44|22 26",
    "=": "02 42|05 45", "/": "00 38", "\\": "08 30", "(": "29 07 01 2a", ")": "09 27 21 0a",
    "[": "29 09 0a 2a", "]": "09 29 2a 0a", "_": "0a 4a", "%": "00 68|17|51", "·": "04",
    "<": "47 04 41", ">": "07 44 01", "×": "01 45|05 41", "…": "00|30|60",
    "←": "84 04|37 04 31", "→": "04 84|57 84 51", "↑": "3a 39|06 39 66", "↓": "39 3a|02 3a 62",
    "○": "20 02 06 28 68 86 82 60 20", "□": "00 08 88 80 00", "△": "00 48 80 00",
    "«": "25 03 21|55 33 51", "»": "05 23 01|35 53 31", "–": "03 53", "—": "03 83",
    "“": "08 16|38 46", "”": "18 06|48 36",
    "Б": "58 08 00 40 51 54 45 05", "Г": "00 08 58", "Д": "0b 00 70 7b|10 23 28 68 60",
    "Ж": "40 48|08 24 00|88 64 80|24 64",
    "З": "07 18 48 57 55 44 53 51 40 10 01|24 44", "И": "08 00 58 50",
    "Й": "08 00 58 50|1d 2c 3c 4d", "Л": "00 11 17 28 68 60", "П": "00 08 58 50",
    "У": "08 04 13 53|58 51 40 10", "Ф": "40 48|12 03 06 17 77 86 83 72 12",
    "Ц": "08 00 60 6b|58 50", "Ч": "08 04 13 53|58 50", "Ш": "08 00 80 88|48 40",
    "Щ": "08 00 90 9b|48 40|88 80", "Ъ": "08 28 20 60 71 74 65 25",
    "Ы": "08 00 30 41 44 35 05|78 70", "Ь": "08 00 40 51 54 45 05",
    "Э": "07 18 48 57 51 40 10 01|24 54", "Ю": "00 08|04 34|40 31 37 48 78 87 81 70 40",
    "Я": "50 58 18 07 04 13 53|23 00",
    "б": "49 38 28 06 01 10 30 41 44 35 15 04",
    "в": "00 06 36 45 44 33 42 41 30 00|03 33",
    "г": "00 06 46", "д": "0b 00 60 6b|10 22 26 56 50", "ж": "40 46|06 23 00|86 63 80|23 63",
    "з": "06 36 45 44 33 42 41 30 00|13 33", "и": "06 00 56 50", "к": "06 00|46 23 40|03 23",
    "л": "00 11 15 26 56 50", "м": "00 06 32 66 60", "н": "00 06|40 46|03 43",
    "п": "00 06 46 40", "т": "06 46|26 20", "ф": "38 3b|10 01 05 16 56 65 61 50 10",
    "ц": "06 00 50 5b|46 40", "ч": "06 03 12 42|46 40", "ш": "06 00 70 76|h6 h0",
    "щ": "06 00 80 8b|h6 h0|76 70", "ъ": "06 26 20 50 61 63 54 24",
    "ы": "06 00 30 41 43 34 04|76 70", "ь": "06 00 30 41 43 34 04",
    "э": "06 36 45 41 30 00|13 43", "ю": "00 06|03 33|40 31 35 46 66 75 71 60 40",
    "я": "40 46 16 05 03 12 42|22 00", "й": "06 00 56 50|19 28 38 49",
    "Є": "57 48 18 07 01 10 40 51|04 34", "є": "46 16 05 01 10 40|03 33",
    "Ґ": "00 08 58 5c", "ґ": "00 06 46 48",
    "Æ": "00 06 28 88|48 40 80|03 43|44 74", "Œ": "88 18 07 01 10 80|48 40|44 74",
    "æ": "16 36 45 41 50 80|45 56 76 85 83 13 02 01 10 30 41",
    "œ": "41 30 10 01 05 16 36 45 41 50 80|45 56 76 85 83 43",
    "Ø": "10 01 07 18 58 67 61 50 10|0a 69", "ø": "10 01 05 16 46 55 51 40 10|0a 57",
    "Ł": "28 20 70|03 56", "ł": "28 21 30|03 45", "Đ": "10 18 48 66 62 40 10|04 34",
    "đ": "49 40 10 01 04 15 45|28 68",
    "Ħ": "10 18|60 68|13 63|06 76", "ħ": "29 20|25 55 64 60|08 48",
    "ð": "18 46 41 30 10 01 03 14 44|26 49", "Þ": "00 08|06 46 55 53 42 02",
    "þ": "0b 08|06 36 45 41 30 00", "ß": "00 07 18 38 47 46 35 53 51 40 30", "ı": "00 06",
    "Ə": "07 18 48 57 51 40 10 01 04 54", "ə": "06 36 45 41 30 10 01 03 43",
    "‘": "08 16", "’": "18 06", "¡": "0b 03|06", "¿": "4a 3b 1b 0a 01 23|26",
    "~": "03 15 25 33 43 55",
}  # fmt: skip
_LOOK_ALIKES = zip("АВЕКМНОРСТХІЈаеорсухіјÐ", "ABEKMHOPCTXIJaeopcyxijĐ", strict=True)
STROKES |= {letter: STROKES[model] for letter, model in _LOOK_ALIKES}
STROKES |= {"ё": STROKES["e"] + "|09|49", "Ё": STROKES["E"] + "|1d|4d"}
# On these tall letters, a caron is written as a tick.
STROKES |= {"ď": STROKES["d"] + "|89 77", "ť": STROKES["t"] + "|5c 49"}
STROKES |= {"ľ": STROKES["l"] + "|49 37", "Ľ": STROKES["L"] + "|49 37"}
STROKES |= {"ģ": STROKES["g"] + "|3c 29"}  # its cedilla has no room below

# Marks have the same notation. Those above stand on y = 0, and the rest hang from it.
_MARKS_ABOVE = {
    "\N{COMBINING GRAVE ACCENT}": "01 20",
    "\N{COMBINING ACUTE ACCENT}": "00 21",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "00 22 40",
    "\N{COMBINING TILDE}": "00 11 21 30 40 51",
    "\N{COMBINING MACRON}": "00 40",
    "\N{COMBINING BREVE}": "01 10 30 41",
    "\N{COMBINING DOT ABOVE}": "00",
    "\N{COMBINING DIAERESIS}": "00|40",
    "\N{COMBINING HOOK ABOVE}": "03 23 22 10",
    "\N{COMBINING RING ABOVE}": "10 01 02 13 23 32 31 20 10",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "00 11|30 41",
    "\N{COMBINING CARON}": "02 20 42",
}
_MARKS_BELOW = {
    "\N{COMBINING DOT BELOW}": "00",
    "\N{COMBINING COMMA BELOW}": "10 0a",
    "\N{COMBINING CEDILLA}": "12 20 1a 0a",
    "\N{COMBINING OGONEK}": "12 00 1a 2a",
    "\N{COMBINING MACRON BELOW}": "00 40",
}
_OGONEK = "\N{COMBINING OGONEK}"
_HORN = "\N{COMBINING HORN}"
_MARKS = {*_MARKS_ABOVE, *_MARKS_BELOW, _HORN}
_UNDOTTED = {"i": "00 06", "і": "00 06", "j": "26 2a 1b 0b"}
"""A mark above these takes the place of their dot."""
_MARK_GAP = 2.8
"""From the middle of a letter's stroke to the middle of its mark's."""
_ACCENTED_RANGES = (range(0xC0, 0x250), range(0x400, 0x500), range(0x1E00, 0x1F00))
"""Latin, Cyrillic, and the further Latin letters that Vietnamese needs."""

_COORDINATES: dict[str, float] = {
    **{str(number): number for number in range(10)},
    "a": -1,
    "b": -2,
    "c": 10,
    "d": 11,
    "h": 3.5,
}
_DIGIT_WIDTH = 4
"""The same for all, so that a score does not jiggle as it counts."""

# In the font's own units, a thousand to its size.
_UNIT = 70
_HALF_STROKE = 62
_SIDE = 44
_SPACE_WIDTH = 280


def _parse(strokes: str) -> Shape:
    return [
        [(_COORDINATES[point[0]], _COORDINATES[point[1]]) for point in stroke.split()]
        for stroke in strokes.split("|")
    ]


def _moved(shape: Shape, right: float, up: float) -> Shape:
    return [[(x + right, y + up) for x, y in stroke] for stroke in shape]


def _xs(shape: Shape) -> list[float]:
    return [x for stroke in shape for x, _ in stroke]


def _ys(shape: Shape) -> list[float]:
    return [y for stroke in shape for _, y in stroke]


def _placed_mark(mark: str, letter: Shape, so_far: Shape) -> Shape:
    """A mark's strokes on a letter, clear of the letter and of the marks that it has `so_far`."""
    width = max(_xs(letter))
    if mark == _HORN:
        return _moved(_parse("0a 20 21"), width, max(_ys(letter)))
    if mark in _MARKS_ABOVE:
        shape = _parse(_MARKS_ABOVE[mark])
        y = max(_ys(so_far)) + _MARK_GAP
    else:
        shape = _parse(_MARKS_BELOW[mark])
        y = min(_ys(so_far)) - _MARK_GAP
    if mark == _OGONEK:  # it hangs from the letter's right foot
        return _moved(shape, width - 1, y)
    return _moved(shape, (width - max(_xs(shape))) / 2, y)


def _accented(character: str) -> Shape | None:
    """The character as one of our letters with marks, or None if it is no such thing."""
    base, *marks = list(normalize("NFD", character))
    if base not in STROKES or not marks or not _MARKS.issuperset(marks):
        return None
    letter = _parse(STROKES[base])
    if base in _UNDOTTED and _MARKS_ABOVE.keys() & marks:
        letter = _parse(_UNDOTTED[base])
    shape = letter
    for mark in marks:
        shape = shape + _placed_mark(mark, letter, shape)
    return _moved(shape, -min(_xs(shape)), 0)


def _shapes() -> dict[str, Shape]:
    shapes = {letter: _parse(strokes) for letter, strokes in STROKES.items()}
    for codes in _ACCENTED_RANGES:
        for character in map(chr, codes):
            shape = _accented(character)
            if shape and character not in shapes:
                shapes[character] = shape
    # Marks by themselves, for the pairs that Unicode has no single character for.
    small_letter = _parse(STROKES["o"])
    for mark in (*_MARKS_ABOVE, *_MARKS_BELOW):
        shapes[mark] = _placed_mark(mark, small_letter, small_letter)
    return shapes


def _glyph(shape: Shape) -> Any:
    """The outline of a shape: an octagon at each point, and a bar between each two."""
    pen = TTGlyphPen(None)

    def contour(points: list[Point]) -> None:
        first, *rest = [(round(x), round(y)) for x, y in points]
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()

    joint = _HALF_STROKE / cos(pi / 8)
    angles = [(0.5 - corner) * pi / 4 for corner in range(8)]
    for stroke in shape:
        path = [(_SIDE + _HALF_STROKE + x * _UNIT, _HALF_STROKE + y * _UNIT) for x, y in stroke]
        for x, y in path:
            contour([(x + joint * cos(angle), y + joint * sin(angle)) for angle in angles])
        for (x1, y1), (x2, y2) in pairwise(path):
            scale = _HALF_STROKE / hypot(x2 - x1, y2 - y1)
            nx = (y1 - y2) * scale
            ny = (x2 - x1) * scale
            contour(
                [(x1 + nx, y1 + ny), (x2 + nx, y2 + ny), (x2 - nx, y2 - ny), (x1 - nx, y1 - ny)]
            )
    return pen.glyph()


def write_typeface(path: Path) -> None:
    shapes = _shapes()
    names = {letter: f"uni{ord(letter):04X}" for letter in (" ", *shapes)}
    # The missing-glyph shape is empty, which is how the game knows to use its fallback font.
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", names[" "])}
    metrics = dict.fromkeys(glyphs, (_SPACE_WIDTH, 0))
    for letter, shape in shapes.items():
        width = _DIGIT_WIDTH if letter.isdigit() else max(_xs(shape))
        advance = round(width * _UNIT) + 2 * (_SIDE + _HALF_STROKE)
        glyphs[names[letter]] = _glyph(shape)
        metrics[names[letter]] = (advance, _SIDE + round(min(_xs(shape)) * _UNIT))
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): name for letter, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=850, descent=-200)
    builder.setupNameTable({"familyName": "Tanks 3D Hull", "styleName": "Bold"})
    builder.setupOS2()
    builder.setupPost()
    builder.updateHead(created=0x7C25B080, modified=0x7C25B080)  # fixed, so rebuilds are identical
    builder.font.recalcTimestamp = False
    builder.save(path)
