"""One texture holding every letter and icon in use, each drawn at its exact size on screen."""

from functools import cache
from string import digits
from typing import Final, NamedTuple

import numpy as np
import ursina
from PIL import Image, ImageDraw, ImageFont

from tanks3d.assets import TEXTURES
from tanks3d.view.textures import blank_texture, picture, premultiplied

_OWN_FONT: Final = TEXTURES / "typeface.ttf"
_GAP, _SPACE = 0.085, 0.28
_FALLBACK_FONT: Final = ursina.application.package_folder / "fonts" / "OpenSans-Regular.ttf"


class AtlasFull(Exception):
    pass


class Stamp(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    """Pixels from the pen."""
    uv: tuple[float, float, float, float]
    advance: int = 0


@cache
def _font(own: bool, size: int) -> ImageFont.FreeTypeFont:
    path = _OWN_FONT if own else _FALLBACK_FONT
    with path.open("rb") as file:  # FreeType cannot open every path that Python can
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _is_ours(letter: str) -> bool:
    return letter == " " or _font(True, 20).getmask(letter).getbbox() is not None


def _ink(letter: str, size: int) -> tuple[Image.Image, int]:
    """The letter cut to its ink, and where its top is from the baseline."""
    image = Image.new("RGBA", (3 * size, 3 * size), (255, 255, 255, 0))
    ImageDraw.Draw(image).text(
        (size, 2 * size), letter, "white", _font(_is_ours(letter), size), "ls"
    )
    box = image.getchannel("A").point(lambda alpha: 255 * (alpha > 70)).getbbox() or (0, 0, 0, 0)
    return image.crop(box), box[1] - 2 * size


@cache
def _icon(name: str) -> Image.Image:
    return picture(f"icons/{name}")


class Atlas:
    def __init__(self, side: int) -> None:
        self.side = side
        self.texture = blank_texture(side, side, smooth=False)
        self._texels = np.zeros((side, side, 4), np.uint8)
        self._stamps: dict[tuple[str, int], Stamp] = {}
        self._x = self._y = self._shelf = 0
        self._changed = True

    def glyph(self, letter: str, size: int) -> Stamp:
        if (letter, size) not in self._stamps:
            # All the digits come at once, so that a rising score never causes an upload.
            letters = digits if letter in digits else letter
            shapes = {each: _ink(each, size) for each in letters}
            # Whole pixels, measured on the ink: fractions would make small text uneven.
            width = max(image.width for image, _ in shapes.values())
            step = width + max(round(size * _GAP), 1) if width else round(size * _SPACE)
            for each, (image, top) in shapes.items():
                left = (width - image.width) // 2
                box = (left, top, left + image.width, top + image.height)
                self._stamps[each, size] = Stamp(*box, self._add(image), step)
        return self._stamps[letter, size]

    def icon(self, name: str, size: int) -> Stamp:
        if (name, size) not in self._stamps:
            image = _icon(name).resize((size, size), Image.Resampling.LANCZOS)
            self._stamps[name, size] = Stamp(0, 0, size, size, self._add(image))
        return self._stamps[name, size]

    def _add(self, image: Image.Image) -> tuple[float, float, float, float]:
        width, height = image.size
        if self._x + width > self.side:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > self.side:
            raise AtlasFull
        x, y, side = self._x, self._y, self.side
        if width and height:
            texels = np.frombuffer(premultiplied(image), np.uint8).reshape(height, width, 4)
            self._texels[y : y + height, x : x + width] = texels
        self._x, self._shelf, self._changed = x + width + 1, max(self._shelf, height + 1), True
        return x / side, y / side, (x + width) / side, (y + height) / side

    def upload(self) -> None:
        if self._changed:
            self.texture.set_ram_image(self._texels.data)
            self._changed = False
