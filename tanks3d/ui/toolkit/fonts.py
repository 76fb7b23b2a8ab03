"""The shape of a letter, from the first font that has it."""

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple
from unicodedata import east_asian_width

import ursina
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout, truetype

from tanks3d.assets import SHIPPED

_OWN: Final = SHIPPED / "textures/typeface.ttf"
_OPEN_SANS: Final[Path] = ursina.application.package_folder / "fonts" / "OpenSans-Regular.ttf"
_EAST_ASIAN: Final = (
    "msyh.ttc", "simsun.ttc", "malgun.ttf",  # Windows
    "Hiragino Sans GB.ttc", "STHeiti Medium.ttc", "AppleSDGothicNeo.ttc",  # macOS
    "NotoSansCJK-Regular.ttc", "SourceHanSansCN-Regular.otf",  # Linux
    "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf",
)  # fmt: skip
"""Too large to ship. Pillow finds them by name among the system's fonts."""
_CHINESE_FACE: Final = {"NotoSansCJK-Regular.ttc": 2}
"""Its first face has the Japanese shapes."""
_NO_LETTER: Final = "\uffff"
"""No font has this one, so it shows how a font draws a letter that it lacks."""
_PROBE_SIZE: Final = 20
"""The size at which a font is first opened, to see which letters it has."""
_LARGEST_PLAIN_SIZE: Final = 20
_THICKENING: Final = 60
"""Above the plain sizes, a Chinese letter gets one pixel of outline for this many of size."""
_FAINTEST_INK: Final = 70
"""Of 255. Fainter pixels do not count towards a letter's edges."""
_CLEAR_IF_FAINT: Final = [0 if alpha <= _FAINTEST_INK else alpha for alpha in range(256)]


class Ink(NamedTuple):
    """A picture of a letter, cut to its edges."""

    image: Image.Image
    top: int
    """From the baseline."""
    left: int | None
    """Only for a Chinese letter or mark, which keeps its place in a square of the font's size."""


@cache
def _font(file: Path | str, size: int) -> FreeTypeFont | None:
    """Open a font: by its path if we ship it, or by its name if the system may have it."""
    if isinstance(file, Path):
        with file.open("rb") as stream:  # FreeType cannot open every path that Python can
            return truetype(stream, size, layout_engine=Layout.BASIC)
    if size != _PROBE_SIZE:
        found = _font(file, _PROBE_SIZE)
        return found.font_variant(size=size) if found else None  # without searching again
    try:
        return truetype(file, size, _CHINESE_FACE.get(file, 0), layout_engine=Layout.BASIC)
    except OSError:
        return None


@cache
def _file_with(letter: str) -> Path | str | None:
    """The first font that has the letter."""
    for file in (_OWN, _OPEN_SANS, *_EAST_ASIAN):
        font = _font(file, _PROBE_SIZE)
        if font and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER)):
            return file
    return None


def can_write(text: str) -> bool:
    """Whether this computer has a font for every letter of the text."""
    return all(_file_with(letter) for letter in text if letter != " ")


def ink(letter: str, size: int) -> Ink:
    """Draw a letter in white. One that no font has comes out as a box."""
    font = _font(_file_with(letter) or _OPEN_SANS, size)
    is_wide = east_asian_width(letter) in ("W", "F")
    outline = 0.0
    if is_wide and size > _LARGEST_PLAIN_SIZE:
        # The systems' fonts look thin beside ours, but small letters have no room to grow.
        outline = size / _THICKENING

    image = Image.new("RGBA", (3 * size, 3 * size), (255, 255, 255, 0))
    pen_x, pen_y = size, 2 * size
    ImageDraw.Draw(image).text(
        (pen_x, pen_y), letter, "white", font, anchor="ls", stroke_width=outline
    )
    inked = image.getchannel("A").point(_CLEAR_IF_FAINT)
    edges = inked.getbbox() or (0, 0, 0, 0)
    left, top = edges[:2]
    return Ink(image.crop(edges), top - pen_y, left - pen_x if is_wide else None)
