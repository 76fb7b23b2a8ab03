"""The flat layer over the 3D scene: its canvases, its textures, and models shown as portraits."""

from collections.abc import Callable, Hashable
from typing import Final

from panda3d.core import Camera, GraphicsOutput, NodePath, OrthographicLens, Texture
from PIL import Image

from tanks3d.ui.toolkit.atlas import Atlas, AtlasFull
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.diorama import light
from tanks3d.view.entities.figure import Figure
from tanks3d.view.render.colours import Colour
from tanks3d.view.render.quality import FAST, NEAR
from tanks3d.view.render.renderer import picture_size
from tanks3d.view.render.textures import blank_texture, premultiplied
from tanks3d.view.render.viewer import add_viewer
from tanks3d.view.themes import BY_NAME

_SMALLEST: Final = (920, 720)
"""Every window has at least this many units."""
_MOST_PICTURES: Final = 80
Painter = Callable[[Canvas], None]


class Overlay:
    """`canvas` is repainted when something on it changes, `live` on every frame."""

    def __init__(self, window: GraphicsOutput) -> None:
        self._window, self._root, self._lens = window, NodePath("overlay"), OrthographicLens()
        self._region = window.make_display_region()
        self._region.sort = 30
        self._region.camera = self._root.attach_new_node(Camera("overlay", self._lens))
        self.canvas, self.live = Canvas(self._root, 200), Canvas(self._root, 400)
        self._gallery = self._root.attach_new_node("portraits")
        light(self._gallery, BY_NAME["meadow"], FAST)
        self._gallery.set_shader_inputs(sun_direction=(-0.5, 0.75, -0.43), clock=0.0)
        add_viewer(self._gallery)
        self._portraits: list[Figure] = []
        self._portraits_used, self._retrying = 0, False
        self._pictures: dict[Hashable, Texture] = {}
        self._pixels, self.scale = (1, 1), 1.0

    def fit(self) -> None:
        """Follow the window's size."""
        self._pixels = width, height = picture_size(self._window)
        self.scale = min(width / _SMALLEST[0], height / _SMALLEST[1])
        self._lens.set_film_size(width, height)
        self._lens.set_film_offset(width / 2, -height / 2)
        self._lens.set_near_far(-1000, 1000)
        self._atlas = Atlas(1024 if self.scale < 1.7 else 2048)
        self._pictures.clear()

    def close(self) -> None:
        self._window.remove_display_region(self._region)

    @property
    def size(self) -> tuple[float, float]:
        return self._pixels[0] / self.scale, self._pixels[1] / self.scale

    def paint(self, still: Painter, live: Painter, changed: bool) -> None:
        self._portraits_used = 0
        try:
            for canvas, painter in [(self.canvas, still)] * changed + [(self.live, live)]:
                canvas.begin(self._pixels, self.scale, self._atlas)
                painter(canvas)
                canvas.finish()
        except AtlasFull:
            # Start afresh with only what this screen needs, and with more room if that fails too.
            self._atlas = Atlas(self._atlas.side * (2 if self._retrying else 1))
            self._retrying = True
            self.paint(still, live, changed=True)
        self._retrying = False
        self._atlas.upload()
        while len(self._portraits) > self._portraits_used:
            self._portraits.pop().remove_node()
        self._region.set_clear_depth_active(bool(self._portraits))

    def picture(self, key: Hashable, box: Box, make: Callable[[], Image.Image]) -> Texture:
        """A picture resized to the box's own pixels, and kept under `key`."""
        size = max(round(box.width * self.scale), 1), max(round(box.height * self.scale), 1)
        if (key, size) not in self._pictures:
            if len(self._pictures) >= _MOST_PICTURES:
                del self._pictures[next(iter(self._pictures))]
            image = make()
            growing = size[0] > image.width and image.width <= 512
            image = image.resize(
                size, Image.Resampling.NEAREST if growing else Image.Resampling.HAMMING
            )
            self._pictures[key, size] = blank_texture(*size)
            self._pictures[key, size].set_ram_image(premultiplied(image))
        return self._pictures[key, size]

    def portrait(
        self, name: str, paint: Colour, x: float, y: float, size: float, turn: float
    ) -> None:
        """A tank's model among the flat things. Call it while painting `live`."""
        if self._portraits_used == len(self._portraits):
            self._portraits.append(Figure(self._gallery, "portrait", FAST))
            self._portraits[-1].set_bin("fixed", 600)
        model = self._portraits[self._portraits_used]
        self._portraits_used += 1
        model.dress(name, paint, driven=turn / 4)
        model.detailed.show((NEAR,))
        model.set_pos_hpr(x * self.scale, -(y + size / 6) * self.scale, 0, 0, 30, 0)
        model.set_h(model, turn)
        model.set_scale(size * self.scale / 20)
