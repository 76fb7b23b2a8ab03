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
_PROBE_SIZE: Final = 20


class Ink(NamedTuple):
    image: Image.Image
    top: int
    """From the baseline."""
    left: int | None
    """Only for a Chinese letter or mark, which keeps its place in a square of the font's size."""


@cache
def _font(file: Path | str, size: int) -> FreeTypeFont | None:
    """A path is a font that we ship, and a name one that the system may have."""
    if isinstance(file, Path):
        with file.open("rb") as stream:  # FreeType cannot open every path that Python can
            return truetype(stream, size, layout_engine=Layout.BASIC)
    if size != _PROBE_SIZE and (found := _font(file, _PROBE_SIZE)):
        return found.font_variant(size=size)  # without searching again
    try:
        return truetype(file, size, _CHINESE_FACE.get(file, 0), layout_engine=Layout.BASIC)
    except OSError:
        return None


@cache
def _file_with(letter: str) -> Path | str | None:
    for file in (_OWN, _OPEN_SANS, *_EAST_ASIAN):
        font = _font(file, _PROBE_SIZE)
        if font and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER)):
            return file
    return None


def can_write(text: str) -> bool:
    return all(map(_file_with, text.replace(" ", "")))


def ink(letter: str, size: int) -> Ink:
    """The letter cut to its ink. One that no font has is a box."""
    image = Image.new("RGBA", (3 * size, 3 * size), (255, 255, 255, 0))
    file, wide = _file_with(letter), east_asian_width(letter) in ("W", "F")
    font = _font(file or _OPEN_SANS, size)
    # The systems' fonts look thin beside ours, but small letters have no room to grow.
    spread = size / 60 if wide and size > _PROBE_SIZE else 0
    ImageDraw.Draw(image).text((size, 2 * size), letter, "white", font, "ls", stroke_width=spread)
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha > 70)).getbbox() or (0, 0, 0, 0)
    return Ink(image.crop(box), box[1] - 2 * size, box[0] - size if wide else None)
