"""Files that people try to load but that cannot be: what each is, and what to do with it."""

import re
from typing import Final

from tanks3d.storage.source import Source
from tanks3d.text import phrase, tr

_PATCH: Final = phrase(
    "this is a patch ({kind}), not a game; apply it to your own .nes file, and load the result"
)
_PACKED: Final = phrase("it is packed with {kind}; unpack it first, or use a zip")
_PICTURE: Final = phrase("this is a {kind} picture, not a level")
_WIDE: Final = phrase("not UTF-8 text but {kind}, which Notepad calls Unicode; save it as UTF-8")
SPREADSHEET: Final = phrase("this is a spreadsheet; save it as CSV, and load that")
_KINDS: Final = (
    (rb"(?s)PATCH.*EOF(...)?\Z", _PATCH, "IPS"),
    (rb"BPS1[^\n]{0,8}[\x80-\xff]", _PATCH, "BPS"),
    (rb"UPS1[^\n]{0,8}[\x80-\xff]", _PATCH, "UPS"),
    (rb"\x28\xb5\x2f\xfd", _PACKED, "zstd"),
    (rb"\x1f\x8b", _PACKED, "gzip"),
    (rb"\xfd7zXZ", _PACKED, "xz"),
    (rb"7z\xbc\xaf", _PACKED, "7-Zip"),
    (rb"Rar!\x1a", _PACKED, "RAR"),
    (rb"\x89PNG", _PICTURE, "PNG"),
    (rb"\xff\xd8\xff", _PICTURE, "JPEG"),
    (rb"\xd0\xcf\x11\xe0", SPREADSHEET, ""),
    (rb"\xff\xfe|\xfe\xff|(?:[^\0]\0){8}|(?:\0[^\0]){8}", _WIDE, "UTF-16"),
)


def refuse_if_not_text(source: Source) -> None:
    for start, cause, kind in _KINDS:
        if re.match(start, source.data):
            raise source.error(tr(cause, kind=kind))
    if b"\0" in source.data:
        raise source.error(tr("it is not text, and not a game's file that can be read"))
