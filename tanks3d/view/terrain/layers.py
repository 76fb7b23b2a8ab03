"""The layers of a chunk of terrain: what each is made from, and how."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tanks3d.rules.level import BRICK, EMPTY, ICE, OUTSIDE, STEEL, TREES, WATER
from tanks3d.view.render.colours import blend
from tanks3d.view.render.mesh import Floats, Mesh, scramble
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, Detail
from tanks3d.view.render.textures import Pixels
from tanks3d.view.terrain import walls
from tanks3d.view.terrain.measures import WATER_LEVEL
from tanks3d.view.terrain.outlines import Mask, band, beside
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import Theme

_FLUSH: Final = 0.06
"""From far away water and ice are laid on the floor, which is then a single quad."""


class Layer(NamedTuple):
    pick: Callable[[Pixels, Pixels], NDArray[Any]]
    """From the pieces, and the same with every brick still there. A change in it rebuilds."""
    build: Callable[[Plot, Any, Detail], Mesh]
    kind: str
    texture: str = ""
    casts_shadows: bool = False
    dusted: bool = False


def leaf_colours(theme: Theme, shares: Floats) -> Floats:
    dark, light = theme.leaves
    return np.asarray(np.outer(1 - shares, dark) + np.outer(shares, light), np.float32)


def _courses(pieces: Pixels, original: Pixels) -> Pixels:
    brick = pieces == BRICK
    rows, columns = np.ogrid[: len(pieces), : pieces.shape[1]]
    knocked_off = beside((original == BRICK) & ~brick) & ((rows + 2 * columns) % 4 > 0)
    return np.asarray(brick * (walls.WHOLE - knocked_off), np.uint8)


def _wood(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    places = plot.cell_centres(padded)
    if not len(places):
        return Mesh.joined([])
    tint, turn, size, tall, east, north = (scramble(places, salt) for salt in range(6))
    places[:, 0] += east - 0.5
    places[:, 2] += north - 0.5
    stretch = np.ones_like(places)
    stretch[:, 1] = 0.88 + 0.2 * tall
    return model("bush", detail, plot.theme.name).scattered(
        places,
        6.3 * turn,
        0.94 + 0.14 * size,
        leaf_colours(plot.theme, tint),
        stretch=stretch,
        rooted=True,
    )


def _sprinkled(plot: Plot, name: str, mask: Mask, share: float, height: float, size: float) -> Mesh:
    places = plot.centres(mask[1:-1, 1:-1])
    places = places[scramble(places, len(name)) < share]
    if not len(places):
        return Mesh.joined([])
    tint, turn, large, east, north = (scramble(places, 7 + salt) for salt in range(5))
    places += np.array([2 * east - 1, 0 * east + height, 2 * north - 1]).T
    paint = leaf_colours(plot.theme, np.maximum(tint, 1 - tint))
    return model(name).scattered(places, 6.3 * turn, size * (0.6 + 0.5 * large), paint, rooted=True)


def _kinds_of_ground(_: Pixels, original: Pixels) -> Pixels:
    """A shovel's flickering wall must not rebuild the trim."""
    return np.where(original == STEEL, BRICK, original).astype(np.uint8)


def _trim(plot: Plot, ground: Pixels, detail: Detail) -> Mesh:
    """Banks, the lip of the ice, and the small things that grow along edges."""
    if detail == FAR:
        return Mesh.joined([])
    theme, water, ice = plot.theme, ground == WATER, ground == ICE
    shores = plot.outline(water)[:, (2, 3, 0, 1)]  # reversed, to face the water
    parts = [
        Mesh.of_quads(band(shores, (WATER_LEVEL, 0.9), (0, 0)), blend(theme.soil, theme.kerb, 0.3))
    ]
    if detail >= NEAR:
        rims, crest, snow = plot.outline(ice), (0.55, -0.25), (0.92, 0.96, 1)
        lips = [band(rims, (0, 0.5), crest), band(rims, crest, (0, -1))]
        wall_foot = (ground == EMPTY) & beside(np.isin(ground, (BRICK, WATER, OUTSIDE)))
        parts += [
            Mesh.of_quads(np.concatenate(lips), snow),
            _sprinkled(plot, theme.litter[0], wall_foot, 0.3, 0, 0.7),
            _sprinkled(plot, theme.litter[0], ground == TREES, 0.35, 0, 1),
            _sprinkled(plot, "pebbles", water & beside(~water), 0.3, WATER_LEVEL, 1.5),
            *(
                _sprinkled(plot, name, water & beside(~water), 0.07, WATER_LEVEL + 0.1, 1)
                for name in theme.shallows
            ),
        ]
    return Mesh.joined(parts)


def _rubble(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    """Low enough to drive over, and too dull to be taken for what is left of a wall."""
    places = plot.centres(padded[1:-1, 1:-1] & (detail >= NEAR))
    places = places[scramble(places, 3) < 0.8]
    turn, size, east, north = (scramble(places, salt) for salt in range(4, 8))
    places += np.array([3 * east - 1.5, 0 * east + 0.1, 3 * north - 1.5]).T
    paint = blend(plot.theme.clay, plot.theme.soil, 0.5)
    return model("chip").scattered(places, 6.3 * turn, 0.7 + 1.3 * size**2, paint)


def _soil(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    return Mesh.of_quads(plot.cover(padded | (detail == FAR), 0), plot.theme.clay)


def _ice(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    return Mesh.of_quads(plot.cover(padded, _FLUSH * (detail == FAR)))


def _water(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    return Mesh.of_quads(plot.cover(padded, _FLUSH if detail == FAR else WATER_LEVEL))


def _only(kind: int) -> Callable[[Pixels, Pixels], Mask]:
    return lambda pieces, _: pieces == kind


WALLS: Final = (
    Layer(_courses, walls.bricks, "wall", "brick", casts_shadows=True, dusted=True),
    Layer(_only(STEEL), walls.steel_slabs, "wall", "steel", casts_shadows=True),
    Layer(_only(STEEL), walls.steel_blocks, "model", casts_shadows=True),
)
LAYERS: Final = (
    *WALLS,
    Layer(_only(TREES), _wood, "wood", casts_shadows=True),
    Layer(lambda pieces, original: (pieces == EMPTY) & (original == BRICK), _rubble, "plant"),
    Layer(_kinds_of_ground, _trim, "plant"),
    Layer(lambda pieces, _: (pieces != WATER) & (pieces != ICE), _soil, "floor", "soil"),
    Layer(_only(ICE), _ice, "ice", "ice"),
    Layer(_only(WATER), _water, "water", "water"),
)
