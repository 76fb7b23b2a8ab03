"""Drawing the interface: a screen paints itself from scratch, and gets a few draw calls.

Units are pixels of a 1280x720 window, from the top left. A window of another shape has more of
them one way, and `scale` is the number of real pixels to a unit.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from math import cos, sin
from typing import Final, NamedTuple, TypeAlias

from panda3d.core import NodePath, Texture

from tanks3d.ui.toolkit import palette
from tanks3d.ui.toolkit.atlas import Atlas, Line, TextureArea, composed
from tanks3d.ui.toolkit.batches import Batch, Batches
from tanks3d.ui.toolkit.line_breaks import unbreakable_pieces
from tanks3d.ui.toolkit.palette import Tint

# Alignments: the share of a text's width that lies to the left of its position.
LEFT: Final = 0.0
CENTRE: Final = 0.5
RIGHT: Final = 1.0

MOST_SHRUNK: Final = 0.7
"""Text that is too long is made smaller, down to this share of its size."""
_CAP_HEIGHT: Final = 0.68
"""The height of a capital letter, as a share of the text's size."""
_MOST_LETTERS_IN_A_LINE: Final = 400
"""More than any window has room for. Measuring stops there, however long a name in a file is."""
_ANY_WIDTH: Final = 4000
_WHOLE_TEXTURE: Final = (0.0, 0.0, 1.0, 1.0)
_ARROWHEAD: Final = ((0, 1), (0.85, -0.75), (0, -0.4), (-0.85, -0.75))
"""Its four corners, each as a distance to the side and a distance ahead."""

_Edges: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Box(NamedTuple):
    """A rectangle on the canvas. `layout.py` divides one into smaller ones."""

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
        return self.middle_x, self.middle_y

    @property
    def middle_x(self) -> float:
        return self.x + self.width / 2

    @property
    def middle_y(self) -> float:
        return self.y + self.height / 2

    def inset(self, x: float, y: float | None = None) -> "Box":
        """The box without a margin of `x` at each side, and of `y` (or `x`) above and below."""
        if y is None:
            y = x
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: float | None = None, height: float | None = None) -> "Box":
        """A box of another width or height, around the same middle."""
        if width is None:
            width = self.width
        if height is None:
            height = self.height
        x = self.x + (self.width - width) / 2
        y = self.y + (self.height - height) / 2
        return Box(x, y, width, height)

    def moved(self, right: float = 0, down: float = 0) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Hotspot(NamedTuple):
    """A part of the canvas that answers to the mouse."""

    box: Box
    click: Callable[[], object]
    hover: Callable[[], object] | None = None
    repeats: bool = False
    """Whether holding the button goes on clicking."""


@dataclass
class _Layer:
    """Lists of quads, as `Batch` describes them. Panels are drawn first, and stamps last."""

    panels: list[float] = field(default_factory=list)
    pictures: dict[Texture, list[float]] = field(default_factory=dict)
    stamps: list[float] = field(default_factory=list)
    """Letters and icons."""


class Canvas:
    """Collects what a screen paints between `begin` and `finish`, and then shows it."""

    def __init__(self, parent: NodePath, order: int) -> None:
        self._batches = Batches(parent, order)
        self._layers: list[_Layer] = []
        self.hotspots: list[Hotspot] = []
        self.written: list[str] = []
        """Each line as it was drawn: with an ellipsis if it did not fit."""
        self.cut_short: list[str] = []
        """The texts that did not fit, in full."""
        self.width = 1.0
        self.height = 1.0
        self.scale = 1.0
        self._first_sliding_layer = 0
        self._first_sliding_batch = 0
        self._drop = 0

    def begin(self, pixels: tuple[int, int], scale: float, atlas: Atlas) -> None:
        self.width = pixels[0] / scale
        self.height = pixels[1] / scale
        self.scale = scale
        self._atlas = atlas
        self._layers = [_Layer()]
        self.hotspots = []
        self.written = []
        self.cut_short = []

    def layer(self) -> None:
        """Start a new layer, so that what is painted next covers everything so far."""
        self._layers.append(_Layer())

    def sliding_layer(self) -> None:
        """Start a new layer. It and all later ones are those that `slide` moves."""
        self._first_sliding_layer = len(self._layers)
        self.layer()

    def finish(self) -> None:
        fixed = _batches_of(self._layers[: self._first_sliding_layer], self._atlas)
        sliding = _batches_of(self._layers[self._first_sliding_layer :], self._atlas)
        self._first_sliding_batch = len(fixed)
        self._batches.show(fixed + sliding)

    def slide(self, drop: float) -> None:
        """Show the sliding layers this far below where they were painted."""
        pixels = round(drop * self.scale)
        if pixels or self._drop:
            self._batches.lower(self._first_sliding_batch, pixels)
        self._drop = pixels

    @property
    def box(self) -> Box:
        """The whole window."""
        return Box(0, 0, self.width, self.height)

    def centred(self, width: float, height: float) -> Box:
        return self.box.centred(width, height)

    def panel(
        self, box: Box, tint: Tint = palette.GLASS, cut: float = 8, hole: Box | None = None
    ) -> None:
        """Paint a rectangle with its corners cut off, like the typeface's.

        A `hole` is a part that will be covered, which a software renderer need not draw twice.
        """
        left, top, right, bottom = self._edges_in_pixels(box)
        cut = min(round(cut * self.scale), (right - left) // 2, (bottom - top) // 2)
        upper = top + cut
        lower = bottom - cut
        quads = self._layers[-1].panels
        middle = (left, upper, right, lower)
        parts = _around(self._edges_in_pixels(hole), middle) if hole else [middle]
        for part in parts:
            quads += (*_corners(*part), *_WHOLE_TEXTURE, *tint)
        if cut:
            # A trapezium above the middle part, and another below it.
            for outer, inner in ((top, upper), (bottom, lower)):
                corners = (left + cut, outer, right - cut, outer, right, inner, left, inner)
                quads += (*corners, *_WHOLE_TEXTURE, *tint)

    def squares(self, middles: Iterable[tuple[float, float]], side: float, tint: Tint) -> None:
        """Paint many plain squares, far more quickly than as panels."""
        scale = self.scale
        pixels = round(side * scale)
        quads = self._layers[-1].panels
        for x, y in middles:
            left = round(x * scale - pixels / 2)
            top = round(y * scale - pixels / 2)
            quads += (*_corners(left, top, left + pixels, top + pixels), *_WHOLE_TEXTURE, *tint)

    def arrow(self, x: float, y: float, turn: float, size: float, tint: Tint) -> None:
        """Paint an arrowhead reaching `size` from (x, y), at `turn` radians clockwise from up."""
        east = sin(turn) * size
        north = cos(turn) * size
        quads = self._layers[-1].panels
        for aside, ahead in _ARROWHEAD:
            quads.append((x + aside * north + ahead * east) * self.scale)
            quads.append((y + aside * east - ahead * north) * self.scale)
        quads += (*_WHOLE_TEXTURE, *tint)

    def picture(self, texture: Texture, box: Box, uv: TextureArea = _WHOLE_TEXTURE) -> None:
        quads = self._layers[-1].pictures.setdefault(texture, [])
        quads += (*_corners(*self._edges_in_pixels(box)), *uv, *palette.PLAIN)

    def icon(self, name: str, x: float, y: float, size: float, tint: Tint = palette.PLAIN) -> None:
        """Paint an icon with its middle at (x, y)."""
        stamp = self._atlas.icon(name, max(round(size * self.scale), 1))
        left = round((x - size / 2) * self.scale)
        top = round((y - size / 2) * self.scale)
        corners = _corners(left, top, left + stamp.right, top + stamp.bottom)
        self._layers[-1].stamps += (*corners, *stamp.uv, *tint)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = palette.BODY,
        tint: Tint = palette.TEXT,
        align: float = LEFT,
        width: float = _ANY_WIDTH,
    ) -> None:
        """Write one line, with the middle of its capitals at `y`.

        A line that is wider than `width` is made smaller, and at last cut short.
        """
        text = composed(text)
        smallest = size * MOST_SHRUNK
        while size - 1 >= smallest and not self._fits(text, size, width):
            size -= 1
        if not self._fits(text, size, max(width, 0)):
            self.cut_short.append(text)
            text = self._shortened(text, size, width)
        self.written.append(text)

        line = self._line(text, size)
        length = line.width - 1  # without the gap after the last
        pen = round(x * self.scale - align * length)
        baseline = round((y + size * _CAP_HEIGHT / 2) * self.scale)
        quads = self._layers[-1].stamps
        for left, top, right, bottom, uv, advance in line.glyphs:
            if right > left:  # a space has no ink
                corners = _corners(pen + left, baseline + top, pen + right, baseline + bottom)
                quads += (*corners, *uv, *tint)
            pen += advance

    def label(
        self,
        text: str,
        box: Box,
        size: float = palette.BODY,
        tint: Tint = palette.TEXT,
        align: float = CENTRE,
    ) -> None:
        """Write one line half way down a box, and no wider than it."""
        self.text(text, box.x + box.width * align, box.middle_y, size, tint, align, box.width)

    def text_width(self, text: str, size: float) -> float:
        return self._line(text, size).width / self.scale

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        """Break a text into lines: between words, or inside one that is longer than a line."""
        lines = [""]
        used = 0.0
        for piece in unbreakable_pieces(composed(text)):
            if used and used + self.text_width(piece, size) > width:
                lines.append("")
                used = 0
            letters = piece if used else piece.lstrip()
            is_longer_than_a_line = self.text_width(letters, size) > width
            for letter in letters:
                letter_width = self.text_width(letter, size)
                if is_longer_than_a_line and used + letter_width > width:
                    lines.append("")
                    used = 0
                lines[-1] += letter
                used += letter_width
        return lines

    def hotspot(
        self,
        box: Box,
        click: Callable[[], object],
        hover: Callable[[], object] | None = None,
        repeats: bool = False,
    ) -> None:
        self.hotspots.append(Hotspot(box, click, hover, repeats))

    def swallow_clicks(self, box: Box) -> None:
        """Keep clicks on the box from reaching the field behind it."""
        self.hotspot(box, lambda: None)

    def _edges_in_pixels(self, box: Box) -> _Edges:
        scale = self.scale
        return (
            round(box.x * scale),
            round(box.y * scale),
            round(box.right * scale),
            round(box.bottom * scale),
        )

    def _line(self, text: str, size: float) -> Line:
        pixels = max(int(size * self.scale + 0.5), 1)
        return self._atlas.line(text, pixels)

    def _fits(self, text: str, size: float, width: float) -> bool:
        return self.text_width(text[:_MOST_LETTERS_IN_A_LINE], size) <= width

    def _shortened(self, text: str, size: float, width: float) -> str:
        """As much of the text as fits the width, with an ellipsis after it."""
        room = (width - self.text_width("…", size)) * self.scale
        glyphs = self._line(text[:_MOST_LETTERS_IN_A_LINE], size).glyphs
        letter_ends = accumulate(glyph.advance for glyph in glyphs)
        fitting = [end for end in letter_ends if end <= room]
        return f"{text[: len(fitting)]}…"


def _batches_of(layers: list[_Layer], atlas: Atlas) -> list[Batch]:
    batches = []
    for layer in layers:
        batches.append(Batch(layer.panels, None))
        batches += [Batch(quads, texture) for texture, quads in layer.pictures.items()]
        batches.append(Batch(layer.stamps, atlas.texture))
    return [batch for batch in batches if batch.quads]


def _around(hole: _Edges, whole: _Edges) -> list[_Edges]:
    """The four parts of a rectangle that lie above, below and beside a hole in it."""
    left, top, right, bottom = whole
    hole_left, hole_top, hole_right, hole_bottom = hole
    return [
        (left, top, right, hole_top),
        (left, hole_bottom, right, bottom),
        (left, hole_top, hole_left, hole_bottom),
        (hole_right, hole_top, right, hole_bottom),
    ]


def _corners(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    return left, top, right, top, right, bottom, left, bottom
