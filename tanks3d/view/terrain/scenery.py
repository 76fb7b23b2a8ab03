"""The place where the board stands: its kerb, the land, props, hills and sky.

On `fast` the land is only the colour that the frame is cleared to, which costs nothing;
patches and shadows laid on it make it read as ground.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import tau

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from tanks3d.assets import from_assets
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import Colour, blend
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import GLOW, Floats, Mesh, skirt
from tanks3d.view.render.shading import shade
from tanks3d.view.terrain.landscape import KERB_WIDTH, LAND_LEVEL, Landscape, loop_around
from tanks3d.view.themes import Theme


@cache
def _horizon(theme: Theme) -> Mesh:
    """Around the eye, in units of its sight: hazy land, two ranges of hills, and the sky."""
    dice, count = np.random.default_rng(4), 48
    angles = np.arange(count) * tau / count

    def ring(radius: float, level: ArrayLike) -> Floats:
        xs, zs = radius * np.cos(angles), -radius * np.sin(angles)
        return np.array([xs, np.broadcast_to(level, count), zs], np.float32).T

    def strip(low: Floats, high: Floats, below: Colour, above: Colour) -> Mesh:
        return Mesh.of_quads(skirt([low, high]), [below, below, above, above], GLOW)

    near, far = (dice.random(count, np.float32) ** 1.5 * top + top / 3 for top in (0.05, 0.1))
    middle_sky = blend(theme.haze, theme.zenith, 0.6)
    return Mesh.joined(
        [
            Mesh.of_quads(skirt([ring(0.3, 0)[::3], ring(1.7, 0)[::3]]), theme.land),
            strip(ring(1.5, 0), ring(1.5, near), theme.haze, theme.hills),
            strip(ring(1.55, 0), ring(1.55, far), theme.haze, blend(theme.hills, theme.haze, 0.45)),
            strip(ring(1.62, 0)[::3], ring(1.62, 0.3)[::3], theme.haze, middle_sky),
            strip(ring(1.62, 0.3)[::3], ring(0.01, 1.4)[::3], middle_sky, theme.zenith),
        ]
    )


@from_assets
def _landscapes() -> Callable[..., Landscape]:
    return lru_cache(maxsize=6)(Landscape)  # stages, retries and seeks mostly share a few boards


class Scenery:
    def __init__(
        self, parent: NodePath, width: int, height: int, theme: Theme, high: bool, open_front: bool
    ) -> None:
        landscape = _landscapes()(width, height, theme, high, open_front)
        entity = Mirror(parent, "scenery")
        self.lamps = landscape.lamps
        props = shade(entity.attach_new_node("props"), "model", high)
        for mesh in (landscape.kerb, *landscape.zones):
            Drawable(props, bounds=mesh.bounds()).show(mesh)
        self.horizon = shade(Drawable(entity).show(_horizon(theme)).path, "horizon", False)
        if high:
            loops = [
                loop_around(width, height, margin, LAND_LEVEL) for margin in (2500, KERB_WIDTH)
            ]
            land = Mesh.of_quads(skirt(loops), np.array(theme.land) * 255 / 240)
            shade(Drawable(entity).show(land).path, "land", high)
