"""The field, in chunks. It finds what to rebuild by comparing grids, not from events."""

from collections.abc import Iterator
from functools import partial
from typing import Final

import numpy as np
from panda3d.core import BoundingBox, LPoint3, NodePath

from tanks3d.rules.level import BRICK, EMPTY, OUTSIDE, PIECE
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.detail import SEEN_BY_SUN, Detailed, Details, Viewpoints
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL, Detail, Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.textures import Pixels, surface
from tanks3d.view.terrain.ground_map import RIM, GroundMap
from tanks3d.view.terrain.layers import LAYERS, Layer
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import Theme

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, in game pixels."""
_NEIGHBOURS: Final = np.s_[RIM - 1 : 1 - RIM, RIM - 1 : 1 - RIM]
_PATCH: Final = 12
"""Pieces. Changes further apart than this are baked apart."""


def dress(node: NodePath, layer: Layer, theme: Theme, quality: Quality, *options: str) -> None:
    shade(node, layer.kind, quality, *options, *["DUSTED"] * layer.dusted)
    if layer.texture:
        node.set_shader_input("surface", surface(layer.texture, quality, theme.name))
    if not layer.casts_shadows:
        node.hide(SEEN_BY_SUN)


class TerrainChunk(Mirror):
    def __init__(self, parent: NodePath, plot: Plot, shape: tuple[int, ...], alone: bool) -> None:
        """`shape` is that of the grids that it will be given."""
        super().__init__(parent, "terrain chunk")
        self.plot, (x, y) = plot, plot.corner
        depth, width = ((side - 2 * RIM) * PIECE for side in shape)
        self.ground = GroundMap(plot.corner, (width, depth), plot.theme, not plot.quality.per_pixel)
        self.set_shader_inputs(
            ground_map=self.ground.texture, patch_area=(x, y, 1 / width, 1 / depth)
        )
        self._bounds = BoundingBox(
            LPoint3(x - 5, -4, -y - depth - 5), LPoint3(x + width + 5, 32, 5 - y)
        )
        self._shown = np.full(shape, 255, np.uint8)
        self._picked = [self._shown[_NEIGHBOURS].copy()] * len(LAYERS)
        self._layers = [
            Detailed(self, partial(self._build, index), finest_shadow=NEAR)
            for index in range(len(LAYERS))
        ]
        for detailed, layer in zip(self._layers, LAYERS, strict=True):
            dress(detailed.path, layer, plot.theme, plot.quality, *["SMALL_FIELD"] * alone)
        self._details: Details = ()

    def _build(self, index: int, parent: NodePath, detail: Detail) -> None:
        if self._picked[index].any():
            mesh = LAYERS[index].build(self.plot, self._picked[index], detail)
            if len(mesh.indices):
                Drawable(parent, bounds=self._bounds).show(mesh)

    def mirror(self, pieces: Pixels, original: Pixels) -> None:
        """Both grids include a rim of `RIM` pieces."""
        changed = np.argwhere(pieces != self._shown)
        if not len(changed):
            return
        self._shown[...], self._details = pieces, ()
        for index, layer in enumerate(LAYERS):
            picked = layer.pick(pieces, original)[_NEIGHBOURS]
            if picked.tobytes() != self._picked[index].tobytes():
                self._picked[index] = picked
                self._layers[index].forget()
        patches = changed // _PATCH @ (100, 1) * (len(changed) < 60)
        for patch in set(patches.tolist()):
            inside = changed[patches == patch]
            (top, left), (bottom, right) = (
                np.maximum(inside.min(0) - 2 * RIM, 0),
                inside.max(0) + 2 * RIM + 1,
            )
            area = np.s_[top:bottom, left:right]
            self.ground.bake(left, top, pieces[area], original[area])

    def show_details(self, details: Details) -> None:
        if details != self._details:
            self._details = details
            for layer in self._layers:
                layer.show(details)


class TerrainView:
    def __init__(self, parent: NodePath, pieces: Pixels, theme: Theme, quality: Quality) -> None:
        self._parent, self._theme, self._quality = parent, theme, quality
        self._side = 32 if quality.per_pixel else 64
        """Pieces. Every draw call counts on `fast`; elsewhere a chunk is slower to rebuild."""
        self._finest = CLOSE if quality.per_pixel else USUAL
        self._pieces = np.pad(pieces, RIM, constant_values=OUTSIDE)
        self._ever_brick = self._pieces == BRICK
        self._size = pieces.shape
        self._chunks: dict[tuple[int, int], TerrainChunk] = {}
        self._fresh: set[tuple[int, int]] = set()
        self._frames = 0

    def show(self, pieces: Pixels, scarring: bool = True) -> None:
        """With `scarring`, brick that has gone leaves rubble and a broken edge."""
        self._pieces[RIM:-RIM, RIM:-RIM] = pieces
        self._ever_brick &= scarring
        self._ever_brick |= self._pieces == BRICK
        self._fresh.clear()

    def draw(self, area: Area, viewpoints: Viewpoints) -> None:
        """Bring this part of the field up to date. A large field is built as it comes into view."""
        self._frames += 1
        reach = self._side * PIECE / 2
        for number, key in enumerate(self._keys(*area)):
            if key not in self._fresh:
                self._refresh(*key)
            elif not (self._frames + number) % 4:  # marks can wait, so chunks take turns
                self._chunks[key].ground.upload()
            details = viewpoints.details_at(
                key[0] * PIECE + reach, -key[1] * PIECE - reach, 1, reach
            )
            self._chunks[key].show_details(tuple(min(each, self._finest) for each in details))

    def _refresh(self, left: int, top: int) -> None:
        area = np.s_[top : top + self._side + 2 * RIM, left : left + self._side + 2 * RIM]
        pieces = self._pieces[area]
        if (left, top) not in self._chunks:
            plot = Plot((left * PIECE, top * PIECE), self._theme, self._quality)
            alone = max(self._size) <= 64
            self._chunks[left, top] = TerrainChunk(self._parent, plot, pieces.shape, alone)
        chunk = self._chunks[left, top]
        chunk.mirror(
            pieces, pieces + (self._ever_brick[area] & (pieces == EMPTY)) * np.uint8(BRICK)
        )
        chunk.ground.upload()
        self._fresh.add((left, top))

    def wipe_marks(self) -> None:
        for chunk in self._chunks.values():
            chunk.ground.wipe()

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Darken the floor around a point."""
        left, top = x - stamp.shape[1] // 2, y - stamp.shape[0] // 2
        for key in self._keys(left, top, left + stamp.shape[1], top + stamp.shape[0]):
            if chunk := self._chunks.get(key):
                chunk.ground.stain(left - key[0] * PIECE, top - key[1] * PIECE, stamp, darkest)

    def _keys(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[int, int]]:
        side = self._side

        def starts(low: float, high: float, size: int) -> range:
            first = max(int(low // (side * PIECE)), 0) * side
            return range(first, min(int(high // PIECE) + 1, size), side)

        rows, columns = starts(top, bottom, self._size[0]), starts(left, right, self._size[1])
        return ((column, row) for row in rows for column in columns)
