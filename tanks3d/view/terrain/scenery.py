"""The place where the board stands: its edging, the land, props, hills and sky.

On `fast` the land is only the colour that the frame is cleared to, which costs nothing;
shadows painted on it make it read as ground.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import atan2, tau

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from tanks3d.assets import from_assets
from tanks3d.view.mirror import Mirror
from tanks3d.view.render.colours import SHADE, Colour, blend
from tanks3d.view.render.detail import SEEN_BY_SUN, Detailed, Viewpoints
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import GLOSS, GLOW, POSITION, Floats, Mesh, flat_quads, skirt
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, USUAL, Detail, Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, WIDTH, SpriteBatch
from tanks3d.view.terrain.chunks import Area
from tanks3d.view.terrain.landscape import OUTSKIRTS, Edging, Landscape, Props, Zone
from tanks3d.view.terrain.measures import LAND_LEVEL
from tanks3d.view.themes import SUN_DIRECTION, Theme

_FROM_ABOVE, _FROM_LOW_DOWN = 0.7, 0.36
"""Scenery counts as this much smaller than it is, when its detail is chosen."""


@cache
def _horizon(theme: Theme, count: int) -> Mesh:
    """Around the eye, in units of its sight: hazy land, two ranges of hills, and the sky."""
    dice, angles = np.random.default_rng(4), np.arange(count) * tau / count

    def ring(radius: float, level: ArrayLike) -> Floats:
        xs, zs = radius * np.cos(angles), -radius * np.sin(angles)
        return np.array([xs, np.broadcast_to(level, count), zs], np.float32).T

    def strip(low: Floats, high: Floats, below: Colour, above: Colour) -> Mesh:
        return Mesh.of_quads(skirt([low, high]), [below, below, above, above], GLOW)

    def hills(top: float) -> ArrayLike:
        waves = (abs(np.sin(angles * n / 2 + dice.uniform(0, tau))) * 4 / n for n in (8, 14, 22))
        return np.asarray(top * (1.35 - sum(waves)))

    middle_sky, coarse = blend(theme.haze, theme.zenith, 0.6), np.s_[:: count // 16]
    sky = Mesh.joined(
        [
            strip(ring(1.62, 0)[coarse], ring(1.62, 0.3)[coarse], theme.haze, middle_sky),
            strip(ring(1.62, 0.3)[coarse], ring(0.001, 1.4)[coarse], middle_sky, theme.zenith),
        ]
    )
    sky.vertices[:, GLOSS] = 1  # which here means that it has clouds
    return Mesh.joined(
        [
            Mesh.of_quads(skirt([ring(0.3, 0)[coarse], ring(1.7, 0)[coarse]]), theme.land),
            strip(ring(1.5, 0), ring(1.5, hills(0.07)), theme.haze, theme.hills),
            strip(
                ring(1.55, 0),
                ring(1.55, hills(0.15)),
                theme.haze,
                blend(theme.hills, theme.haze, 0.45),
            ),
            sky,
        ]
    )


@from_assets
def _landscapes() -> Callable[..., Landscape]:
    return lru_cache(maxsize=6)(Landscape)  # stages, retries and seeks mostly share a few boards


def _extent(name: str) -> tuple[float, float]:
    """A model's radius and height."""
    points = model(name, FAR).vertices[:, POSITION]
    return float(np.abs(points[:, ::2]).max()), float(points[:, 1].max())


def _painted_shadows(props: Props, theme: Theme) -> Mesh:
    (radius, height), (east, up, north) = _extent(props.name), SUN_DIRECTION
    angles = np.arange(6) * tau / 6
    ring = np.array(
        [np.cos(angles) * (0.8 * radius + 0.22 * height), 0 * angles, np.sin(angles) * 0.8 * radius]
    ).T
    ring[:, 0] += 0.42 * height
    blob = Mesh.of_quads(ring[[(0, 1, 2, 3), (0, 3, 4, 5)],], theme.lit(theme.land, 0.15), GLOW)
    return blob.scattered(props.rows[:, :3], atan2(north / up, -east / up), props.rows[:, 4])


def _contact_shadows(landscape: Landscape) -> Floats:
    """Sprites: the soft dark around the foot of each prop, and of the board."""
    rows = []
    for props in (props for zone in landscape.zones.values() for props in zone if not props.small):
        sprites = np.zeros((len(props.rows), WIDTH), np.float32)
        sprites[:] = (0, LAND_LEVEL + 0.2, 0, 0, 0, 0, 0, *SHADE, 0.6, Frame.GLOW, LYING, 0, 0)
        sprites[:, (0, 2)] = props.rows[:, (0, 2)]
        sprites[:, 3:5] = 3.6 * _extent(props.name)[0] * props.rows[:, 4:5]
        rows.append(sprites)
    return np.concatenate(rows)


class Scenery:
    def __init__(
        self,
        parent: NodePath,
        size: tuple[int, int],
        theme: Theme,
        quality: Quality,
        edging: Edging,
    ) -> None:
        self._landscape = landscape = _landscapes()(size, theme, quality, edging)
        self.lamps, entity = landscape.lamps, Mirror(parent, "scenery")
        masonry = shade(entity.attach_new_node("masonry"), "model", quality, "DUSTED")
        Drawable(masonry).show(Mesh.joined(landscape.masonry))
        self._props = shade(
            entity.attach_new_node("props"), "plant", quality, *["DUSTED"] * theme.wintry
        )
        self._zones = {
            zone: Detailed(self._props, partial(self._build, zone)) for zone in landscape.zones
        }
        self._finest = NEAR if quality.per_pixel else USUAL
        self._seen_from: object = None
        horizon = Drawable(entity).show(_horizon(theme, 192 if quality.per_pixel else 48))
        self.horizon = shade(horizon.path, "horizon", quality)
        self.horizon.hide(SEEN_BY_SUN)
        if quality.per_pixel:
            edges = np.add(landscape.hole, [(-2500, -2500, 2500, 2500), (0.7, 0.7, -0.7, -0.7)])
            land = Drawable(entity).show(Mesh.of_quads(skirt(list(flat_quads(edges, LAND_LEVEL)))))
            shade(land.path, "land", quality).hide(SEEN_BY_SUN)
        if quality.lavish:
            SpriteBatch(entity, quality).show(_contact_shadows(landscape))

    def draw(self, area: Area, viewpoints: Viewpoints) -> None:
        """Zones are built as they come into view."""
        landscape, (left, top, right, bottom) = self._landscape, area
        seen_from = [edge // 16 for edge in area], viewpoints.roughly
        if seen_from == self._seen_from:
            return
        self._seen_from = seen_from
        overlook = max(-left, -top, right - landscape.width, bottom - landscape.height)
        outskirts_matter = overlook > OUTSKIRTS and not viewpoints.sparing
        worth = _FROM_ABOVE if viewpoints.even else _FROM_LOW_DOWN / (1 + viewpoints.sparing)
        for zone, detailed in self._zones.items():
            x, z, reach = zone
            in_view = left - reach < x < right + reach and top - reach < -z < bottom + reach
            if in_view and (outskirts_matter or not zone.outlying):
                at_the_margin = viewpoints.even and not landscape.borders(zone)
                finest = USUAL if zone.outlying or at_the_margin else self._finest
                details = viewpoints.details_at(x, z, worth, reach)
                detailed.show(tuple(min(each, finest) for each in details))
            else:
                detailed.show(())  # or the sun would still draw it

    def _build(self, zone: Zone, parent: NodePath, detail: Detail) -> None:
        landscape, meshes, shadows = self._landscape, [], []
        for props in landscape.zones[zone]:
            theme, catches_the_eye = landscape.theme, props.name not in landscape.theme.growth
            finer = landscape.quality.per_pixel and catches_the_eye and not props.small
            rows, shape = props.rows, model(props.name, NEAR if finer else detail, theme.name)
            meshes.append(
                shape.scattered(
                    rows[:, :3], rows[:, 3], rows[:, 4], rows[:, 5:], rooted=props.rooted
                )
            )
            if not (props.small or landscape.quality.per_pixel):
                shadows.append(_painted_shadows(props, theme))
        mesh = Mesh.joined([*meshes, *shadows])
        Drawable(parent, bounds=mesh.bounds()).show(mesh)
