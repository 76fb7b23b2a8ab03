"""The field, extruded in chunks. It finds what to rebuild by comparing grids, not from events."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from panda3d.core import BoundingBox, LPoint3, NodePath

from tanks3d.rules.level import BRICK, ICE, OUTSIDE, PIECE, STEEL, TREES, WATER
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.shading import shade
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain import meshes
from tanks3d.view.terrain.light_map import RIM, LightMap
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.themes import Theme

_CHUNK: Final = 64
"""Pieces along a side. A classic field is one chunk, since every draw call counts."""
_SPAN: Final = _CHUNK * PIECE
_LAYERS: Final = (
    # how it is built, how it is shaded, and the kinds whose coming or going changes it
    (meshes.steel_and_banks, "model", "", {STEEL, WATER}),
    (meshes.trees, "trees", "", {TREES}),
    (meshes.soil, "floor", "soil", {WATER, ICE}),
    (meshes.ice, "floor", "ice", {ICE}),
    (meshes.water, "water", "", {WATER}),
)


class TerrainChunk(Mirror):
    def __init__(
        self, parent: NodePath, left: int, top: int, size: Sequence[int], high: bool, alone: bool
    ):
        super().__init__(parent, "terrain chunk")
        self.corner = x, y = left * PIECE, top * PIECE
        rows, columns = size
        self.light = LightMap(columns * PIECE, rows * PIECE)
        self._shown = np.full((rows + 2 * RIM, columns + 2 * RIM), 255, np.uint8)
        self._unbuilt = True
        self.set_shader_input("light_map", self.light.texture)
        self.set_shader_input("patch_area", (x, y, 1 / columns / PIECE, 1 / rows / PIECE))
        bounds = BoundingBox(LPoint3(x - 4, -4, -y - _SPAN - 4), LPoint3(x + _SPAN + 4, 18, 4 - y))
        self._bricks = Drawable(self, bounds=bounds)
        shade(self._bricks.path, "brick", high, near=alone)
        self._layers = [Drawable(self, bounds=bounds) for _ in _LAYERS]
        for drawable, (_, kind, texture, _) in zip(self._layers, _LAYERS, strict=True):
            shade(drawable.path, kind, high, texture, near=alone)

    def mirror(self, pieces: Pixels, ever_brick: Mask, theme: Theme) -> None:
        """Both grids include a rim of `RIM` pieces."""
        rows, columns = np.nonzero(pieces != self._shown)
        if not len(rows):
            return
        kinds = set(pieces[rows, columns].tobytes() + self._shown[rows, columns].tobytes())
        self._shown[...] = pieces
        brick = pieces == BRICK
        scars = ever_brick & ~brick & (pieces != STEEL)
        near = np.s_[RIM - 1 : 1 - RIM, RIM - 1 : 1 - RIM]
        if self._unbuilt or BRICK in kinds or STEEL in kinds:
            beside_hole = np.zeros_like(scars)
            beside_hole[1:-1] = scars[:-2] | scars[2:]
            beside_hole[:, 1:-1] |= scars[:, :-2] | scars[:, 2:]
            whole, broken = (brick & ~beside_hole)[near], (brick & beside_hole)[near]
            self._bricks.show(meshes.bricks(whole, broken, self.corner))
        for drawable, (build, _, _, changed_by) in zip(self._layers, _LAYERS, strict=True):
            if self._unbuilt or kinds & changed_by:
                drawable.show(build(pieces[near], self.corner, theme))
        self._unbuilt = False

        top, left = max(rows.min() - 2 * RIM, 0), max(columns.min() - 2 * RIM, 0)
        area = np.s_[top : rows.max() + 2 * RIM + 1, left : columns.max() + 2 * RIM + 1]
        self.light.bake(left, top, pieces[area], scars[area][RIM:-RIM, RIM:-RIM])


class TerrainView:
    def __init__(self, parent: NodePath, pieces: Pixels, theme: Theme, high: bool) -> None:
        self._parent, self._theme, self._high = parent, theme, high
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

    def draw(self, left: float, top: float, right: float, bottom: float) -> None:
        """Bring this part of the field up to date. A large field is built as it comes into view."""
        self._frames += 1
        for number, key in enumerate(self._keys(left, top, right, bottom)):
            if key not in self._fresh:
                self._refresh(*key)
            elif not (self._frames + number) % 4:  # marks can wait, so chunks take turns
                self._chunks[key].light.upload()

    def _refresh(self, left: int, top: int) -> None:
        area = np.s_[top : top + _CHUNK + 2 * RIM, left : left + _CHUNK + 2 * RIM]
        if (left, top) not in self._chunks:
            size = [side - 2 * RIM for side in self._pieces[area].shape]
            alone = max(self._size) <= _CHUNK
            self._chunks[left, top] = TerrainChunk(self._parent, left, top, size, self._high, alone)
        chunk = self._chunks[left, top]
        chunk.mirror(self._pieces[area], self._ever_brick[area], self._theme)
        chunk.light.upload()
        self._fresh.add((left, top))

    def wipe_marks(self) -> None:
        for chunk in self._chunks.values():
            chunk.light.wipe()

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Darken the floor around a point."""
        left, top = x - stamp.shape[1] // 2, y - stamp.shape[0] // 2
        for key in self._keys(left, top, left + stamp.shape[1], top + stamp.shape[0]):
            if chunk := self._chunks.get(key):
                chunk.light.stain(left - chunk.corner[0], top - chunk.corner[1], stamp, darkest)

    def _keys(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[int, int]]:
        def starts(low: float, high: float, size: int) -> range:
            return range(
                max(int(low // _SPAN), 0) * _CHUNK, min(int(high // PIECE) + 1, size), _CHUNK
            )

        rows, columns = starts(top, bottom, self._size[0]), starts(left, right, self._size[1])
        return ((column, row) for row in rows for column in columns)
