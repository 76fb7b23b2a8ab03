"""The level layers of a chunk: soil, ice and water."""

from typing import Final, NamedTuple

import numpy as np

from tanks3d.view.render.colours import Colour
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.quality import FAR, Detail
from tanks3d.view.terrain.layer import Layer
from tanks3d.view.terrain.measures import WATER_LEVEL
from tanks3d.view.terrain.outlines import Mask
from tanks3d.view.terrain.plot import Plot

_ON_THE_SOIL: Final = 0.06
"""From far away the soil is a single quad with no holes, and water and ice lie this far above."""


class Surface(NamedTuple):
    """How a floor other than soil is tinted towards its edge, where light is baked."""

    middle: Colour
    rim: Colour
    start: int
    """The nearness to the edge, from 0 to 255, up to which the tint is all `middle`."""
    step: int
    """How much more nearness makes one step towards `rim`."""


def _soil(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    if detail == FAR:
        padded = np.ones_like(padded)
    # The shader uses the mesh's colour only for the dust of fallen walls.
    return Mesh.of_quads(plot.cover(padded, 0), plot.theme.clay)


def _ice(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    level = _ON_THE_SOIL if detail == FAR else 0
    return Mesh.of_quads(plot.cover(padded, level))


def _water(plot: Plot, padded: Mask, detail: Detail) -> Mesh:
    level = _ON_THE_SOIL if detail == FAR else WATER_LEVEL
    return Mesh.of_quads(plot.cover(padded, level))


SOIL: Final = Layer(_soil, "floor", texture="soil", from_far_above=("DISTANT",))
ICE: Final = Layer(_ice, "ice", texture="ice")
WATER: Final = Layer(_water, "water", texture="water")
