"""Files that people try to load but that cannot be: what each is, and what to do with it."""

import re
from typing import Final, NamedTuple

from tanks3d.storage.source import Source
from tanks3d.text import phrase, tr

_PATCH: Final = phrase(
    "this is a patch ({kind}), not a game; apply it to your own .nes file, and load the result"
)
_PACKED: Final = phrase("it is packed with {kind}; unpack it first, or use a zip")
_PICTURE: Final = phrase("this is a {kind} picture, not a level")
_WIDE: Final = phrase("not UTF-8 text but {kind}, which Notepad calls Unicode; save it as UTF-8")
SPREADSHEET: Final = phrase("this is a spreadsheet; save it as CSV, and load that")


class _Stranger(NamedTuple):
    start: bytes
    """A pattern for the first bytes of such a file."""
    cause: str
    kind: str = ""


_STRANGERS: Final = (
    _Stranger(rb"(?s)PATCH.*EOF(...)?\Z", _PATCH, "IPS"),
    _Stranger(rb"BPS1[^\n]{0,8}[\x80-\xff]", _PATCH, "BPS"),
    _Stranger(rb"UPS1[^\n]{0,8}[\x80-\xff]", _PATCH, "UPS"),
    _Stranger(rb"\x28\xb5\x2f\xfd", _PACKED, "zstd"),
    _Stranger(rb"\x1f\x8b", _PACKED, "gzip"),
    _Stranger(rb"\xfd7zXZ", _PACKED, "xz"),
    _Stranger(rb"7z\xbc\xaf", _PACKED, "7-Zip"),
    _Stranger(rb"Rar!\x1a", _PACKED, "RAR"),
    _Stranger(rb"\x89PNG", _PICTURE, "PNG"),
    _Stranger(rb"\xff\xd8\xff", _PICTURE, "JPEG"),
    _Stranger(rb"\xd0\xcf\x11\xe0", SPREADSHEET),
    # A byte order mark, or else a zero in every other byte.
    _Stranger(rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){8}|(?:\0[^\0]){8}", _WIDE, "UTF-16"),
)

_COORDINATE: Final = re.compile(
    r"""
    \b(?:pos_?)?(?:x|col|column)["']?\s*+[:=>]\s*+["']?-?\d          # "x": 3   x="3"   <x>3
    | [(\[{] \s*+ (?:["'\w.]++,\s*+)??                               # (3, 4)   ["brick", 3, 4]
      -?\d++ \s*+,\s*+ -?\d++ (?:\s*+,\s*+["'A-Z][\w."']*+)*+ \s*+ [)\]}]
    | ^ [ \t]*+ (?:\w++[ \t,;:]++)?? \d++ [ \t,;]++ \d++             # a line: brick 3 4
      (?:[ \t,;]++[A-Z]\w*+)?+ [ \t;\r]*+ $
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SAMPLE: Final = 20_000
_FEWEST_COORDINATES: Final = 10
_MOST_CHARACTERS_FOR_EACH: Final = 300
"""Any program has a few pairs of numbers. In a list of them, they are close together."""


def refuse_if_not_text(source: Source) -> None:
    for stranger in _STRANGERS:
        if re.match(stranger.start, source.data):
            raise source.error(tr(stranger.cause, kind=stranger.kind))
    if b"\0" in source.data:
        raise source.error(tr("it is not text, and not a game's file that can be read"))


def lists_coordinates(text: str) -> bool:
    """Whether the text gives things by their places, as in `{"x": 3, "y": 4}` or `Brick(3, 4)`."""
    sample = text[:_SAMPLE]
    count = len(_COORDINATE.findall(sample))
    return count >= max(_FEWEST_COORDINATES, len(sample) / _MOST_CHARACTERS_FOR_EACH)
