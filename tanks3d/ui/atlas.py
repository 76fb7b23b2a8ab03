"""One texture holding every letter and icon in use, each drawn at its exact size on screen."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np
import ursina
from PIL import Image, ImageDraw, ImageFont

from tanks3d.assets import TEXTURES
from tanks3d.view.textures import blank_texture, picture, premultiplied

_OWN_FONT: Final = TEXTURES / "typeface.ttf"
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
    advance: float = 0.0


@cache
def _font(own: bool, size: int) -> ImageFont.FreeTypeFont:
    path = _OWN_FONT if own else _FALLBACK_FONT
    with path.open("rb") as file:  # FreeType cannot open every path that Python can
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _is_ours(letter: str) -> bool:
    return letter == " " or _font(True, 20).getmask(letter).getbbox() is not None


@cache
def advance(letter: str) -> float:
    """As a share of the type size."""
    return _font(_is_ours(letter), 200).getlength(letter) / 200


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
            for each in "0123456789" if letter in "0123456789" else letter:
                font = _font(_is_ours(each), size)
                left, top, right, bottom = map(int, font.getbbox(each, anchor="ls"))
                image = Image.new("RGBA", (right - left, bottom - top), (255, 255, 255, 0))
                ImageDraw.Draw(image).text((-left, -top), each, "white", font, "ls")
                stamp = Stamp(left, top, right, bottom, self._add(image), advance(each) * size)
                self._stamps[each, size] = stamp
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
