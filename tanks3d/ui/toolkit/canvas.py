"""Drawing the interface: a screen paints itself from scratch, and gets a few draw calls.

Units are pixels of a 1280x720 window, from the top left; other shapes just have more of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from math import cos, sin
from typing import Final, NamedTuple

from panda3d.core import NodePath, Texture

from tanks3d.errors import printable
from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.atlas import Atlas, Stamp
from tanks3d.ui.toolkit.batches import Batch, Batches
from tanks3d.ui.toolkit.line_breaks import unbreakable_pieces
from tanks3d.ui.toolkit.palette import Tint

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_WHOLE: Final = (0.0, 0.0, 1.0, 1.0)
MOST_SHRUNK: Final = 0.7
_CAP_HEIGHT: Final = 0.68
_ARROWHEAD: Final = ((0, 1), (0.85, -0.75), (0, -0.4), (-0.85, -0.75))


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Hotspot(NamedTuple):
    box: Box
    click: Callable[[], object]
    hover: Callable[[], object] | None = None
    repeats: bool = False


@dataclass
class _Layer:
    """Within a layer, panels are under pictures, and those under text and icons."""

    panels: list[float] = field(default_factory=list)
    pictures: dict[Texture, list[float]] = field(default_factory=dict)
    stamps: list[float] = field(default_factory=list)


class Canvas:
    def __init__(self, parent: NodePath, order: int) -> None:
        self._batches = Batches(parent, order)
        self._layers: list[_Layer] = []
        self.hotspots: list[Hotspot] = []
        self.written: list[str] = []
        """Each line as it was drawn: with an ellipsis if it did not fit."""
        self.cut_short: list[str] = []
        self.width = self.height = self.scale = 1.0

    def begin(self, pixels: tuple[int, int], scale: float, atlas: Atlas) -> None:
        self.width, self.height, self.scale = pixels[0] / scale, pixels[1] / scale, scale
        self._atlas, self._layers, self.hotspots = atlas, [_Layer()], []
        self.written, self.cut_short = [], []

    def layer(self) -> None:
        """What is painted next covers everything so far."""
        self._layers.append(_Layer())

    def centred(self, width: float, height: float) -> Box:
        return Box((self.width - width) / 2, (self.height - height) / 2, width, height)

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        scale = self.scale
        return (
            round(box.x * scale),
            round(box.y * scale),
            round(box.right * scale),
            round(box.bottom * scale),
        )

    def panel(self, box: Box, tint: Tint = palette.PANEL, cut: float = 8) -> None:
        """A rectangle with its corners cut, like the typeface's."""
        (left, top, right, bottom), quads = self._pixels(box), self._layers[-1].panels
        cut = min(round(cut * self.scale), (right - left) // 2, (bottom - top) // 2)
        upper, lower = top + cut, bottom - cut
        quads += (*_corners(left, upper, right, lower), *_WHOLE, *tint)
        for edge, inner in ((top, upper), (bottom, lower)) if cut else ():
            quads += (
                left + cut,
                edge,
                right - cut,
                edge,
                right,
                inner,
                left,
                inner,
                *_WHOLE,
                *tint,
            )

    def arrow(self, x: float, y: float, turn: float, size: float, tint: Tint) -> None:
        """An arrowhead that reaches `size` from the point, at `turn` radians clockwise from up."""
        quads, east, north = self._layers[-1].panels, sin(turn) * size, cos(turn) * size
        for aside, ahead in _ARROWHEAD:
            quads.append((x + aside * north + ahead * east) * self.scale)
            quads.append((y + aside * east - ahead * north) * self.scale)
        quads += (*_WHOLE, *tint)

    def picture(
        self, texture: Texture, box: Box, uv: tuple[float, float, float, float] = _WHOLE
    ) -> None:
        quads = self._layers[-1].pictures.setdefault(texture, [])
        quads += (*_corners(*self._pixels(box)), *uv, *palette.PLAIN)

    def icon(self, name: str, x: float, y: float, size: float, tint: Tint = palette.PLAIN) -> None:
        """Centred on the point."""
        stamp = self._atlas.icon(name, max(round(size * self.scale), 1))
        left, top = round((x - size / 2) * self.scale), round((y - size / 2) * self.scale)
        corners = _corners(left, top, left + stamp.right, top + stamp.bottom)
        self._layers[-1].stamps += (*corners, *stamp.uv, *tint)

    def _glyphs(self, text: str, size: float) -> list[Stamp]:
        pixels = max(int(size * self.scale + 0.5), 1)
        return [self._atlas.glyph(letter, pixels) for letter in printable(text)]

    def text_width(self, text: str, size: float) -> float:
        return sum(glyph.advance for glyph in self._glyphs(text, size)) / self.scale

    def _shortened(self, text: str, size: float, width: float) -> str:
        if self.text_width(text[:400], size) <= max(width, 0):
            return text
        self.cut_short.append(text)
        room = (width - self.text_width("…", size)) * self.scale
        ends = accumulate(glyph.advance for glyph in self._glyphs(text[:400], size))
        return f"{text[: sum(end <= room for end in ends)]}…"

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        """Lines break between words, or inside one that is longer than a line, such as a path."""
        lines, used = [""], 0.0
        for piece in unbreakable_pieces(text):
            if used and used + self.text_width(piece, size) > width:
                lines, used = [*lines, ""], 0
            for letter in piece if used else piece.lstrip():
                if used + (step := self.text_width(letter, size)) > width:
                    lines, used = [*lines, ""], 0
                lines[-1], used = lines[-1] + letter, used + step
        return lines

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = palette.BODY,
        tint: Tint = palette.TEXT,
        align: float = LEFT,
        width: float = 4000,
    ) -> None:
        """One line, with the middle of its capitals at `y`, made smaller, and at last cut short, to
        fit `width`."""
        smallest = size * MOST_SHRUNK
        while size - 1 >= smallest and self.text_width(text[:400], size) > width:
            size -= 1
        self.written.append(self._shortened(text, size, width))
        glyphs = self._glyphs(self.written[-1], size)
        pen = round(x * self.scale - align * (sum(glyph.advance for glyph in glyphs) - 1))
        line, quads = round((y + size * _CAP_HEIGHT / 2) * self.scale), self._layers[-1].stamps
        for left, top, right, bottom, uv, step in glyphs:
            if right > left:
                quads += (*_corners(left + pen, top + line, right + pen, bottom + line), *uv, *tint)
            pen += step

    def hotspot(
        self,
        box: Box,
        click: Callable[[], object],
        hover: Callable[[], object] | None = None,
        repeats: bool = False,
    ) -> None:
        self.hotspots.append(Hotspot(box, click, hover, repeats))

    def swallow_clicks(self, box: Box) -> None:
        """So that they do not reach the field behind it."""
        self.hotspot(box, lambda: None)

    def finish(self) -> None:
        batches = []
        for layer in self._layers:
            batches.append(Batch(layer.panels, None))
            batches += [Batch(quads, texture) for texture, quads in layer.pictures.items()]
            batches.append(Batch(layer.stamps, self._atlas.texture))
        self._batches.show([batch for batch in batches if batch.quads])


def _corners(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    return left, top, right, top, right, bottom, left, bottom
