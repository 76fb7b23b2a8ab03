"""The flat layer over the 3D scene: its canvases, its textures, and models shown as portraits."""

from collections.abc import Callable, Hashable
from typing import Final, TypeAlias

from panda3d.core import Camera, GraphicsOutput, NodePath, OrthographicLens, Texture
from PIL import Image

from tanks3d.ui.toolkit.atlas import Atlas, AtlasFull
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.diorama import light
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.fitting import PLAIN_FIT, Fit
from tanks3d.view.render.quality import FAST, NEAR
from tanks3d.view.render.renderer import picture_size
from tanks3d.view.render.textures import blank_texture, premultiplied
from tanks3d.view.render.viewer import add_viewer
from tanks3d.view.themes import BY_NAME

_SMALLEST: Final = (920, 720)
"""Every window has at least this many units."""
_MOST_PICTURES: Final = 80
_LARGEST_PIXEL_ART: Final = 512
"""A picture up to this wide keeps hard edges when it is enlarged."""
_ATLAS_SIDE: Final = 1024
_LARGE_SCALE: Final = 1.7
"""From this scale on, letters are so large that the atlas starts with twice the side."""
_DEPTH: Final = 1000
"""How far a portrait may reach in front of the flat things, and behind them."""

# Each of these is drawn over those with lower numbers.
_REGION_ORDER: Final = 30
_CANVAS_ORDER: Final = 200
_LIVE_ORDER: Final = 400
_PORTRAIT_ORDER: Final = 600

_PORTRAIT_SUN: Final = (-0.5, 0.75, -0.43)
_PORTRAIT_TILT: Final = 30
"""Degrees towards the viewer."""
_MODEL_SIZE: Final = 20
"""The room that a turning tank takes up, in the field's pixels."""
_MODEL_DROP: Final = 1 / 6
"""A model stands on its origin, which must lie this share of its size below its middle."""
_DEGREES_PER_PIXEL_DRIVEN: Final = 4
"""The tracks run as it turns."""

Painter: TypeAlias = Callable[[Canvas], None]


class Overlay:
    """Holds two canvases: `canvas` is repainted when it changes, and `live` on every frame."""

    def __init__(self, window: GraphicsOutput) -> None:
        self._window = window
        self._root = NodePath("overlay")
        self._lens = OrthographicLens()
        self._region = window.make_display_region()
        self._region.sort = _REGION_ORDER
        self._region.camera = self._root.attach_new_node(Camera("overlay", self._lens))
        self.canvas = Canvas(self._root, _CANVAS_ORDER)
        self.live = Canvas(self._root, _LIVE_ORDER)
        self._gallery = self._root.attach_new_node("portraits")
        light(self._gallery, BY_NAME["meadow"], FAST)
        self._gallery.set_shader_inputs(sun_direction=_PORTRAIT_SUN, clock=0.0)
        add_viewer(self._gallery)
        self._portraits: list[Figure] = []
        self._portraits_used = 0
        self._pictures: dict[Hashable, Texture] = {}
        self._pixels = (1, 1)
        self.scale = 1.0

    def fit(self) -> None:
        """Follow the window's size."""
        self._pixels = picture_size(self._window)
        width, height = self._pixels
        self.scale = min(width / _SMALLEST[0], height / _SMALLEST[1])
        self._lens.set_film_size(width, height)
        self._lens.set_film_offset(width / 2, -height / 2)
        self._lens.set_near_far(-_DEPTH, _DEPTH)
        self._atlas = Atlas(_ATLAS_SIDE if self.scale < _LARGE_SCALE else 2 * _ATLAS_SIDE)
        self._pictures.clear()

    def close(self) -> None:
        self._window.remove_display_region(self._region)

    @property
    def size(self) -> tuple[float, float]:
        """The window's size in the canvas's units."""
        return self._pixels[0] / self.scale, self._pixels[1] / self.scale

    def paint(self, still: Painter, live: Painter, changed: bool) -> None:
        """Paint the live canvas, and the still one too if it has `changed`."""
        next_side = self._atlas.side
        while True:
            try:
                self._portraits_used = 0
                if changed:
                    self._paint_on(self.canvas, still)
                self._paint_on(self.live, live)
                break
            except AtlasFull:
                # Start afresh with only what this screen needs. If that fails too, take more room.
                self._atlas = Atlas(next_side)
                next_side *= 2
                changed = True
        while len(self._portraits) > self._portraits_used:
            self._portraits.pop().remove_node()
        self._region.set_clear_depth_active(bool(self._portraits))

    def _paint_on(self, canvas: Canvas, painter: Painter) -> None:
        canvas.begin(self._pixels, self.scale, self._atlas)
        painter(canvas)
        canvas.finish()

    def picture(self, key: Hashable, box: Box, make: Callable[[], Image.Image]) -> Texture:
        """The texture of a picture at the box's size in pixels. It is kept under `key`."""
        width = max(round(box.width * self.scale), 1)
        height = max(round(box.height * self.scale), 1)
        sized_key = (key, width, height)
        if sized_key not in self._pictures:
            if len(self._pictures) >= _MOST_PICTURES:
                oldest = next(iter(self._pictures))
                del self._pictures[oldest]
            self._pictures[sized_key] = _resized_texture(make(), width, height)
        return self._pictures[sized_key]

    def portrait(
        self,
        name: str,
        paint: Colour,
        x: float,
        y: float,
        size: float,
        turn: float,
        fit: Fit = PLAIN_FIT,
    ) -> None:
        """Show a tank's model, turned by `turn` degrees. Call this while painting `live`."""
        if self._portraits_used == len(self._portraits):
            figure = Figure(self._gallery, "portrait", FAST)
            figure.set_bin("fixed", _PORTRAIT_ORDER)
            self._portraits.append(figure)
        model = self._portraits[self._portraits_used]
        self._portraits_used += 1
        model.dress(name, paint, driven=turn / _DEGREES_PER_PIXEL_DRIVEN)
        model.refit(fit)
        model.detailed.show((NEAR,))
        model.set_pos(x * self.scale, -(y + size * _MODEL_DROP) * self.scale, 0)
        model.set_hpr(0, _PORTRAIT_TILT, 0)
        model.set_h(model, turn)  # about its own upright, which is tilted now
        model.set_scale(size * self.scale / _MODEL_SIZE)


def _resized_texture(image: Image.Image, width: int, height: int) -> Texture:
    is_pixel_art = image.width < width and image.width <= _LARGEST_PIXEL_ART
    resampling = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.HAMMING
    texture = blank_texture(width, height)
    texture.set_ram_image(premultiplied(image.resize((width, height), resampling)))
    return texture
