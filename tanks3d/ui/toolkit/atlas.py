"""One texture holding every letter and icon in use, each drawn at its exact size on screen."""

from string import digits
from typing import Final, NamedTuple, TypeAlias
from unicodedata import combining, normalize

import numpy as np
from PIL import Image

from tanks3d.assets import from_assets
from tanks3d.errors import printable
from tanks3d.ui.toolkit.fonts import Ink, ink
from tanks3d.view.render.textures import blank_texture, picture, premultiplied, texels_of

TextureArea: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a texture, from 0 to 1."""

# Shares of the text's size.
_LETTER_GAP: Final = 0.085
_CHINESE_LETTER_GAP: Final = 0.04
_SPACE_WIDTH: Final = 0.28
_BACK_TO_MIDDLE: Final = 0.28
"""From the pen back to the middle of the letter before, if that is of a usual width."""
_MOST_LINES: Final = 4000


class AtlasFull(Exception):
    """The texture has no room for another letter or icon."""


class Stamp(NamedTuple):
    """A letter or an icon in the atlas. Its edges are in pixels from the pen's position."""

    left: int
    top: int
    right: int
    bottom: int
    uv: TextureArea
    advance: int = 0
    """How far the pen moves on after a letter."""


@from_assets
def _icon(name: str) -> Image.Image:
    return picture(f"icons/{name}")


class Line(NamedTuple):
    glyphs: list[Stamp]
    width: int
    """In pixels, with the gap after the last letter."""


class Atlas:
    """Draws each stamp when it is first asked for, and packs them in rows from the top left."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.texture = blank_texture(side, side, smooth=False)
        self.texture.make_ram_image()
        self._stamps: dict[tuple[str, int], Stamp] = {}
        self._lines: dict[tuple[str, int], Line] = {}
        self._next_x = 0
        self._row_top = 0
        self._row_height = 0

    def line(self, text: str, size: int) -> Line:
        """The letters of a text. Screens measure and paint the same texts over and over."""
        if (text, size) not in self._lines:
            if len(self._lines) == _MOST_LINES:
                self._lines.clear()
            glyphs = [self._glyph(letter, size) for letter in printable(composed(text))]
            self._lines[text, size] = Line(glyphs, sum(glyph.advance for glyph in glyphs))
        return self._lines[text, size]

    def _glyph(self, letter: str, size: int) -> Stamp:
        if (letter, size) not in self._stamps:
            # All the digits come at once, so that a rising score never causes an upload.
            self._add_letters(digits if letter in digits else letter, size)
        return self._stamps[letter, size]

    def icon(self, name: str, size: int) -> Stamp:
        if (name, size) not in self._stamps:
            image = _icon(name).resize((size, size), Image.Resampling.LANCZOS)
            self._stamps[name, size] = Stamp(0, 0, size, size, self._pack(image))
        return self._stamps[name, size]

    def _add_letters(self, letters: str, size: int) -> None:
        """Add letters that are all to take up the same width, as the digits do."""
        inks = {letter: ink(letter, size) for letter in letters}
        width = max(each.image.width for each in inks.values())
        for letter, letter_ink in inks.items():
            left, advance = _spacing(letter, letter_ink, width, size)
            image = letter_ink.image
            right = left + image.width
            bottom = letter_ink.top + image.height
            uv = self._pack(image)
            self._stamps[letter, size] = Stamp(left, letter_ink.top, right, bottom, uv, advance)

    def _pack(self, image: Image.Image) -> TextureArea:
        """Copy an image to the next free place in the texture, and return that place."""
        width, height = image.size
        if self._next_x + width > self.side:
            self._next_x = 0
            self._row_top += self._row_height
            self._row_height = 0
        if self._row_top + height > self.side:
            raise AtlasFull
        x, y = self._next_x, self._row_top
        if width and height:
            texels = np.frombuffer(premultiplied(image), np.uint8).reshape(height, width, 4)
            texels_of(self.texture)[y : y + height, x : x + width] = texels
        # One empty texel keeps neighbours from bleeding into each other.
        self._next_x += width + 1
        self._row_height = max(self._row_height, height + 1)
        side = self.side
        return x / side, y / side, (x + width) / side, (y + height) / side


def composed(text: str) -> str:
    """Join each accent to its letter. A Mac's file names, for one, keep the two apart."""
    return normalize("NFC", text)


def _spacing(letter: str, letter_ink: Ink, width: int, size: int) -> tuple[int, int]:
    """Where a letter's ink starts, and how far the pen then moves.

    Both are whole pixels, measured on the ink, since fractions would make small text uneven.
    """
    if combining(letter):  # an accent that goes on the letter before it
        return -round(size * _BACK_TO_MIDDLE + width / 2), 0
    if letter_ink.left is not None:
        return letter_ink.left, size + round(size * _CHINESE_LETTER_GAP)
    if not width:
        return 0, round(size * _SPACE_WIDTH)
    gap = max(round(size * _LETTER_GAP), 1)
    return (width - letter_ink.image.width) // 2, width + gap
