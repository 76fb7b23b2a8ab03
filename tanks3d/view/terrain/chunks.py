"""The field, drawn in square chunks. It finds what to rebuild by comparing grids, not from events.

A grid has a terrain code for each piece, and a rim of `RIM` pieces from its surroundings.
"""

from collections.abc import Iterator
from functools import partial
from typing import Final, TypeAlias

import numpy as np
from panda3d.core import BoundingBox, LPoint3, NodePath

from tanks3d.rules.level import BRICK, EMPTY, OUTSIDE, PIECE
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.chores import AT_ONCE, SOON, Chores
from tanks3d.view.render.detail import Detailed, Details, Viewpoints
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL, Detail, Quality
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain.baked_ground import BakedGround, fine_grain
from tanks3d.view.terrain.ground_map import RIM, GroundMap
from tanks3d.view.terrain.looks import LAYERS
from tanks3d.view.terrain.outlines import Integers, Mask
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import Theme

Edges: TypeAlias = tuple[float, float, float, float]
"""A rectangle's left, top, right and bottom, in game pixels."""
Corner: TypeAlias = tuple[int, int]
"""The column and row of a chunk's top left piece."""

_LARGE_CHUNK: Final = 64
_SMALL_CHUNK: Final = 32
"""Pieces. On `fast` every draw call counts. Elsewhere it matters more that rebuilding is quick."""
_SMALL_FIELD: Final = 64
"""Pieces. Haze does not reach across a field of this side, so its shaders leave haze out."""
_FEW_CHUNKS: Final = 20
"""A field of up to so many is built whole as it opens, and not as its chunks come into view."""
_UPLOAD_EVERY: Final = 8
"""Frames. A new mark lies under its tank for that long, so chunks take turns to upload theirs."""

_NO_TERRAIN: Final = 255
_PADDED: Final = np.s_[RIM - 1 : 1 - RIM, RIM - 1 : 1 - RIM]
"""Cuts a grid's rim down to the one piece that layers need."""
_OVERHANG: Final = 5
_DEEPEST: Final = -4
_TALLEST: Final = 32
"""Pixels. No mesh of a chunk reaches further than these beyond its sides, down or up."""
_PATCH: Final = 12
"""Pieces. Changes that lie in different squares of this side are baked apart."""
_MANY_CHANGES: Final = 60


def _patches(changed: Integers) -> list[Integers]:
    """Split the rows and columns of changed pieces into groups that lie close together."""
    if len(changed) >= _MANY_CHANGES:
        return [changed]
    squares = changed // _PATCH
    distinct = {tuple(square) for square in squares.tolist()}
    return [changed[(squares == square).all(axis=1)] for square in distinct]


class TerrainChunk(Mirror):
    """One square of the field: a mesh for each layer, and a ground map."""

    def __init__(
        self,
        parent: NodePath,
        plot: Plot,
        shape: tuple[int, ...],
        small_field: bool,
        chores: Chores,
    ) -> None:
        """`shape` is that of the grids that it will be given."""
        super().__init__(parent, "terrain chunk")
        self.plot = plot
        self._chores = chores
        x, y = plot.corner
        depth, width = ((side - 2 * RIM) * PIECE for side in shape)
        if plot.quality.per_pixel:
            self.ground = GroundMap(plot.corner, (width, depth))
        else:
            self.ground = BakedGround(plot.corner, (width, depth), plot.theme)
            self.set_shader_input("fine_grain", fine_grain(plot.theme.name))
        self.set_shader_inputs(
            ground_map=self.ground.texture, patch_area=(x, y, 1 / width, 1 / depth)
        )
        self._bounds = BoundingBox(
            LPoint3(x - _OVERHANG, _DEEPEST, -y - depth - _OVERHANG),
            LPoint3(x + width + _OVERHANG, _TALLEST, -y + _OVERHANG),
        )
        self._shown = np.full(shape, _NO_TERRAIN, np.uint8)
        self._original = self._shown.copy()
        self._details: Details = ()
        nothing_yet = np.zeros_like(self._shown[_PADDED])
        self._picked = [nothing_yet for _ in LAYERS]
        """For each layer, the grid that its meshes are built from."""
        self._latest = list(self._picked)
        """For each layer, its newest grid. That becomes the picked one once it has been planned."""
        self._layers: list[Detailed] = []
        self._drawables: dict[tuple[int, Detail], Drawable] = {}
        """By layer and detail. They are used again, since fresh memory for a wall is slow."""
        self._small_field = small_field
        self._distant: bool | None = None
        for index, layer in enumerate(LAYERS):
            finest_shadow = NEAR if layer.casts_shadows else None
            self._layers.append(Detailed(self, partial(self._build, index), finest_shadow))

    def dress(self, distant: bool) -> None:
        """Give the layers the shaders for cameras that are `distant`, or for any."""
        if distant == self._distant:
            return
        self._distant = distant
        if isinstance(self.ground, BakedGround):
            self.ground.filter(smooth=not distant)
        for layer, detailed in zip(LAYERS, self._layers, strict=True):
            options = ["NO_HAZE"] if self._small_field or distant else []
            if distant:
                options += layer.from_far_above
            layer.dress(detailed.path, self.plot.theme, self.plot.quality, *options)

    def _build(self, index: int, parent: NodePath, detail: Detail) -> None:
        picked = self._picked[index]
        if not picked.any():
            return
        mesh = LAYERS[index].build(self.plot, picked, detail)
        if not len(mesh.indices):
            return
        if (index, detail) not in self._drawables:
            self._drawables[index, detail] = Drawable(parent, bounds=self._bounds)
        drawable = self._drawables[index, detail]
        drawable.show(mesh)
        drawable.path.reparent_to(parent)

    def mirror(self, pieces: Pixels, original: Pixels) -> None:
        """Show this grid. `original` is the same, but with the brick that was shot away."""
        differs = pieces != self._shown
        if not differs.any():
            return
        is_new = not self._details
        self._shown[...] = pieces
        self._original = original
        for index, layer in enumerate(LAYERS):
            picked = layer.pick(pieces, original)[_PADDED]
            if picked.tobytes() != self._latest[index].tobytes():
                self._latest[index] = picked
                self._begin_to_renew(index)
        # A change shades the ground for one rim around it, and baking that needs a second rim.
        reach = 2 * RIM
        for patch in _patches(np.argwhere(differs)):
            top, left = np.maximum(patch.min(axis=0) - reach, 0)
            bottom, right = patch.max(axis=0) + reach + 1
            if is_new:
                self._bake(left, top, right, bottom)
            else:
                self._chores.add(SOON, self._bake, left, top, right, bottom)

    def _begin_to_renew(self, index: int) -> None:
        is_seen_from_near = any(detail and detail >= NEAR for detail in self._details)
        if LAYERS[index].plan and is_seen_from_near:
            self._chores.add(AT_ONCE, self._plan, index)
        else:
            self._renew(index)

    def _plan(self, index: int) -> None:
        if plan := LAYERS[index].plan:
            plan(self.plot, self._latest[index])
        self._renew(index)

    def _renew(self, index: int) -> None:
        self._picked[index] = self._latest[index]
        patience = AT_ONCE if LAYERS[index].casts_shadows else SOON
        self._layers[index].renew(self._chores, patience)

    def _bake(self, left: int, top: int, right: int, bottom: int) -> None:
        area = np.s_[top:bottom, left:right]
        self.ground.bake(left, top, self._shown[area], self._original[area])
        self.ground.upload()

    def show_details(self, details: Details) -> None:
        """All the layers change detail together, once the last of them is ready."""
        if details == self._details:
            return
        if not self._details or self._prepare(details):
            self._show(details)
        elif len(details) != len(self._details):  # the new panes share what there is meanwhile
            self._show((self._details[0],) * len(details))

    def _show(self, details: Details) -> None:
        self._details = details
        for layer in self._layers:
            layer.show(details)

    def _prepare(self, details: Details) -> bool:
        ready = [
            layer.prepare(details, self._chores)
            for layer, picked in zip(self._layers, self._picked, strict=True)
            if picked.any()
        ]
        return all(ready)


class TerrainView:
    """The whole field. Its chunks are built and updated only when they are in view."""

    def __init__(
        self, parent: NodePath, pieces: Pixels, theme: Theme, quality: Quality, chores: Chores
    ) -> None:
        self._parent = parent
        self._chores = chores
        self._theme = theme
        self._quality = quality
        self._side = _SMALL_CHUNK if quality.per_pixel else _LARGE_CHUNK
        self._finest = CLOSE if quality.per_pixel else USUAL
        self._rows, self._columns = pieces.shape
        self._pieces = np.pad(pieces, RIM, constant_values=OUTSIDE)
        self._ever_brick = self._pieces == BRICK
        self._chunks: dict[Corner, TerrainChunk] = {}
        self._up_to_date: set[Corner] = set()
        self._viewpoints: Viewpoints | None = None
        self._wanted: dict[Corner, Details] = {}
        """The details that chunks are worth from those viewpoints."""
        self._frames = 0

    def show(self, pieces: Pixels, scarring: bool = True) -> None:
        """Take the field as it now is. With `scarring`, brick that has gone leaves rubble."""
        shown = self._pieces[RIM:-RIM, RIM:-RIM]
        self._outdate(shown != pieces)
        shown[...] = pieces
        if not scarring:
            self._ever_brick[...] = False
            self._up_to_date.clear()
        self._ever_brick |= self._pieces == BRICK

    def _outdate(self, changed: Mask) -> None:
        """Have the chunks looked at again that may hold one of these pieces, if only in the rim."""
        rows = np.flatnonzero(changed.any(axis=1)).tolist()
        columns = np.flatnonzero(changed.any(axis=0)).tolist()
        if rows:
            edges = (columns[0] - RIM, rows[0] - RIM, columns[-1] + RIM, rows[-1] + RIM)
            self._up_to_date.difference_update(self._corners(*(edge * PIECE for edge in edges)))

    def draw(self, in_view: Edges, viewpoints: Viewpoints) -> None:
        """Bring this part of the field up to date, in the detail that each camera needs."""
        if not self._frames and self._quality.per_pixel:
            in_view = self._built_at_first(in_view)
        self._frames += 1
        if viewpoints is not self._viewpoints:
            self._viewpoints = viewpoints
            self._wanted = {}
        for number, corner in enumerate(self._corners(*in_view)):
            if corner not in self._up_to_date:
                self._refresh(corner)
            elif (self._frames + number) % _UPLOAD_EVERY == 0:
                self._chunks[corner].ground.upload()
            if corner not in self._wanted:
                self._wanted[corner] = self._details_of(corner, viewpoints)
                self._chunks[corner].dress(viewpoints.distant)
            self._chunks[corner].show_details(self._wanted[corner])

    def _details_of(self, corner: Corner, viewpoints: Viewpoints) -> Details:
        column, row = corner
        half_side = self._side * PIECE / 2
        middle_x = column * PIECE + half_side
        middle_z = -row * PIECE - half_side
        details = viewpoints.details_at(middle_x, middle_z, reach=half_side)
        return tuple(min(each, self._finest) for each in details)

    def _built_at_first(self, in_view: Edges) -> Edges:
        whole_field = (0, 0, self._columns * PIECE, self._rows * PIECE)
        chunks = len(list(self._corners(*whole_field)))
        return whole_field if chunks <= _FEW_CHUNKS else in_view

    def _refresh(self, corner: Corner) -> None:
        left, top = corner
        side_with_rim = self._side + 2 * RIM
        area = np.s_[top : top + side_with_rim, left : left + side_with_rim]
        pieces = self._pieces[area]
        if corner not in self._chunks:
            plot = Plot((left * PIECE, top * PIECE), self._theme, self._quality)
            small_field = max(self._rows, self._columns) <= _SMALL_FIELD
            self._chunks[corner] = TerrainChunk(
                self._parent, plot, pieces.shape, small_field, self._chores
            )
        original = pieces.copy()
        original[self._ever_brick[area] & (pieces == EMPTY)] = BRICK
        self._chunks[corner].mirror(pieces, original)
        self._up_to_date.add(corner)

    def wipe_marks(self) -> None:
        for chunk in self._chunks.values():
            chunk.ground.wipe()

    def stain(self, x: int, y: int, stamp: Floats, darkest: int) -> None:
        """Darken the floor around a point."""
        height, width = stamp.shape
        left = x - width // 2
        top = y - height // 2
        for column, row in self._corners(left, top, left + width, top + height):
            if chunk := self._chunks.get((column, row)):
                chunk.ground.stain(left - column * PIECE, top - row * PIECE, stamp, darkest)

    def _corners(self, left: float, top: float, right: float, bottom: float) -> Iterator[Corner]:
        """The corners of the chunks that this rectangle of game pixels touches."""
        rows = self._starts(top, bottom, self._rows)
        columns = self._starts(left, right, self._columns)
        return ((column, row) for row in rows for column in columns)

    def _starts(self, low: float, high: float, pieces: int) -> range:
        """Along an axis of so many pieces: where the chunks between two pixels start."""
        first_chunk = max(int(low // (self._side * PIECE)), 0)
        end = min(int(high // PIECE) + 1, pieces)
        return range(first_chunk * self._side, end, self._side)
