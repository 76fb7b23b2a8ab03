"""The shape of a letter, from the first font that has it."""

from functools import cache
from pathlib import Path
from typing import Final

import ursina
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout, truetype

from tanks3d.assets import SHIPPED

_OWN: Final = SHIPPED / "textures/typeface.ttf"
_OPEN_SANS: Final[Path] = ursina.application.package_folder / "fonts" / "OpenSans-Regular.ttf"
_EAST_ASIAN: Final = (
    "msyh.ttc", "malgun.ttf",  # Windows
    "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc",  # macOS
    "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "DroidSansFallbackFull.ttf",  # Linux
)  # fmt: skip
"""Too large to ship. Pillow finds them by name among the system's fonts."""
_NO_LETTER: Final = "\uffff"
_PROBE_SIZE: Final = 20


@cache
def _font(file: Path | str, size: int) -> FreeTypeFont | None:
    """A path is a font that we ship, and a name one that the system may have."""
    if isinstance(file, Path):
        with file.open("rb") as stream:  # FreeType cannot open every path that Python can
            return truetype(stream, size, layout_engine=Layout.BASIC)
    try:
        return truetype(file, size, layout_engine=Layout.BASIC)
    except OSError:
        return None


@cache
def _file_with(letter: str) -> Path | str:
    for file in (_OWN, _OPEN_SANS, *_EAST_ASIAN):
        font = _font(file, _PROBE_SIZE)
        if font and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER)):
            return file
    return _OPEN_SANS  # which draws a box


def ink(letter: str, size: int) -> tuple[Image.Image, int]:
    """The letter cut to its ink, and where its top is from the baseline."""
    image = Image.new("RGBA", (3 * size, 3 * size), (255, 255, 255, 0))
    font = _font(_file_with(letter), size)
    ImageDraw.Draw(image).text((size, 2 * size), letter, "white", font, "ls")
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha > 70)).getbbox() or (0, 0, 0, 0)
    return image.crop(box), box[1] - 2 * size
