"""One texture holding every letter and icon in use, each drawn at its exact size on screen."""

from string import digits
from typing import NamedTuple

import numpy as np
from PIL import Image

from tanks3d.assets import from_assets
from tanks3d.ui.toolkit.fonts import ink
from tanks3d.view.render.textures import blank_texture, picture, premultiplied

_GAP, _WIDE_GAP, _SPACE = 0.085, 0.04, 0.28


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


@from_assets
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
            shapes = {each: ink(each, size) for each in letters}
            # Whole pixels, measured on the ink: fractions would make small text uneven.
            width = max(shape.image.width for shape in shapes.values())
            step = width + max(round(size * _GAP), 1) if width else round(size * _SPACE)
            for each, (image, top, left) in shapes.items():
                if left is None:
                    left = (width - image.width) // 2
                else:
                    step = size + round(size * _WIDE_GAP)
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
