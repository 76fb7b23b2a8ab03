"""Drawing the place where the board stands: its edging, the land, props, hills and sky.

On `fast` the land is only the colour that the frame is cleared to, which costs nothing;
shadows painted on it make it read as ground.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from math import atan2, tau
from typing import Final

import numpy as np
from panda3d.core import NodePath

from tanks3d.assets import from_assets
from tanks3d.view.mirror import Mirror
from tanks3d.view.render import sprite_columns as column
from tanks3d.view.render.chores import Chores
from tanks3d.view.render.colours import SHADE
from tanks3d.view.render.detail import SEEN_BY_SUN, Detailed, Viewpoints
from tanks3d.view.render.drawable import Drawable
from tanks3d.view.render.mesh import GLOW, POSITION, Floats, Mesh, flat_quads, skirt
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import FAR, NEAR, USUAL, Detail, Quality
from tanks3d.view.render.shading import shade
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, SpriteBatch
from tanks3d.view.terrain.chunks import Edges
from tanks3d.view.terrain.horizon import horizon
from tanks3d.view.terrain.landscape import OUTSKIRTS, Edging, Landscape, Props, Zone
from tanks3d.view.terrain.measures import LAND_LEVEL
from tanks3d.view.themes import SUN_DIRECTION, Theme

_FROM_ABOVE: Final = 0.7
_FROM_LOW_DOWN: Final = 0.36
"""When its detail is chosen, scenery counts as this share of its true size."""
_LOOK_AGAIN_AFTER: Final = 16
"""Pixels that the view must move before the zones are looked at again."""
_FEW_ZONES: Final = 100
"""Up to so many are all built in the least detail at the start, to stand in for finer ones."""
_LAND_REACH: Final = 2500
_UNDER_THE_KERB: Final = 0.7
"""The land reaches this far under the board's edging, so that no crack shows."""


@from_assets
def _landscapes() -> Callable[..., Landscape]:
    return lru_cache(maxsize=6)(Landscape)  # stages, retries and seeks mostly share a few boards


def _extent(name: str) -> tuple[float, float]:
    """A model's radius and height."""
    points = model(name, FAR).vertices[:, POSITION]
    radius = np.abs(points[:, ::2]).max()
    height = points[:, 1].max()
    return float(radius), float(height)


def _painted_shadows(props: Props, theme: Theme) -> Mesh:
    """A dark hexagon beside each prop, drawn out away from the sun."""
    radius, height = _extent(props.name)
    angles = np.arange(6) * tau / 6
    corners = np.zeros((6, 3))
    corners[:, 0] = np.cos(angles) * (0.8 * radius + 0.22 * height) + 0.42 * height
    corners[:, 2] = np.sin(angles) * 0.8 * radius
    halves = [corners[[0, 1, 2, 3]], corners[[0, 3, 4, 5]]]
    hexagon = Mesh.of_quads(halves, theme.lit(theme.land, sunshine=0.15), GLOW)
    east, _, north = SUN_DIRECTION
    return hexagon.scattered(props.places, turns=atan2(north, -east), sizes=props.sizes)


def _contact_shadows(props: Props) -> Floats:
    """Rows for a sprite batch: the soft dark around the foot of each prop."""
    radius, _ = _extent(props.name)
    sprites = np.zeros((len(props.places), column.COUNT), np.float32)
    sprites[:, column.PLACE] = props.places
    sprites[:, column.Y] = LAND_LEVEL + 0.2
    sprites[:, column.SIZE] = 3.6 * radius * props.sizes[:, None]
    sprites[:, column.COLOUR] = SHADE
    sprites[:, column.ALPHA] = 0.6
    sprites[:, column.FRAME] = Frame.GLOW
    sprites[:, column.STANCE] = LYING
    return sprites


def _land(landscape: Landscape) -> Mesh:
    """A frame of four quads around the board."""
    outwards = np.array((-1, -1, 1, 1))
    outer = landscape.hole + outwards * _LAND_REACH
    inner = landscape.hole - outwards * _UNDER_THE_KERB
    return Mesh.of_quads(skirt(list(flat_quads([outer, inner], LAND_LEVEL))))


class Scenery:
    """The nodes that show a `Landscape`. Its zones are built as they come into view."""

    def __init__(
        self,
        parent: NodePath,
        size: tuple[int, int],
        theme: Theme,
        quality: Quality,
        edging: Edging,
        chores: Chores,
    ) -> None:
        self._chores = chores
        landscape = _landscapes()(size, theme, quality, edging)
        self._landscape = landscape
        self.lamps = landscape.lamps
        self._finest = NEAR if quality.per_pixel else USUAL
        self._seen_from: object = None
        self._viewpoints: Viewpoints | None = None
        self._wanted: dict[Zone, tuple[Detail, ...]] = {}
        """The details that zones are worth from those viewpoints."""
        entity = Mirror(parent, "scenery")

        masonry = shade(entity.attach_new_node("masonry"), "model", quality, "DUSTED")
        Drawable(masonry).show(Mesh.joined(landscape.masonry))

        options = ["DUSTED"] if theme.wintry else []
        props_node = shade(entity.attach_new_node("props"), "plant", quality, *options)
        self._zones = {
            zone: Detailed(props_node, partial(self._build, zone)) for zone in landscape.zones
        }
        if quality.per_pixel and len(self._zones) <= _FEW_ZONES:
            for detailed in self._zones.values():
                detailed.prepare((FAR,), chores)

        sides = 192 if quality.per_pixel else 48
        self.horizon = shade(Drawable(entity).show(horizon(theme, sides)).path, "horizon", quality)
        self.horizon.hide(SEEN_BY_SUN)
        if quality.per_pixel:
            land = Drawable(entity).show(_land(landscape))
            shade(land.path, "land", quality).hide(SEEN_BY_SUN)
        if quality.lavish:
            all_props = [props for zone in landscape.zones.values() for props in zone]
            shadows = [_contact_shadows(props) for props in all_props if not props.small]
            SpriteBatch(entity, quality).show(np.concatenate(shadows))

    def draw(self, in_view: Edges, viewpoints: Viewpoints) -> None:
        """Show the zones that are in view, each in the detail that it is worth."""
        if viewpoints is not self._viewpoints:
            self._viewpoints = viewpoints
            self._wanted = {}
        seen_from = ([edge // _LOOK_AGAIN_AFTER for edge in in_view], viewpoints)
        if seen_from == self._seen_from:
            return
        self._seen_from = seen_from
        left, top, right, bottom = in_view
        landscape = self._landscape
        beyond_the_board = max(-left, -top, right - landscape.width, bottom - landscape.height)
        outskirts_matter = beyond_the_board > OUTSKIRTS and not viewpoints.sparing
        for zone, detailed in self._zones.items():
            x, z, reach = zone
            seen = left - reach < x < right + reach and top - reach < -z < bottom + reach
            if seen and (outskirts_matter or not zone.outlying):
                if zone not in self._wanted:
                    self._wanted[zone] = self._details_of(zone, viewpoints)
                if detailed.shown != self._wanted[zone]:
                    self._show(detailed, self._wanted[zone])
            elif detailed.shown:
                detailed.show(())  # or the sun would still draw it

    def _show(self, detailed: Detailed, details: tuple[Detail, ...]) -> None:
        """Until these details are ready, a zone stays as it is, or appears in the least detail."""
        if detailed.prepare(details, self._chores):
            detailed.show(details)
            return
        self._seen_from = None  # look again on the next frame
        if len(detailed.shown) != len(details):
            detailed.show((FAR,) * len(details))

    def _details_of(self, zone: Zone, viewpoints: Viewpoints) -> tuple[Detail, ...]:
        if viewpoints.even:
            share = _FROM_ABOVE
        elif viewpoints.sparing:
            share = _FROM_LOW_DOWN / 2
        else:
            share = _FROM_LOW_DOWN
        at_the_margin = viewpoints.even and not self._landscape.borders(zone)
        finest = USUAL if zone.outlying or at_the_margin else self._finest
        details = viewpoints.details_at(zone.x, zone.z, share, zone.reach)
        return tuple(min(each, finest) for each in details)

    def _build(self, zone: Zone, parent: NodePath, detail: Detail) -> None:
        theme = self._landscape.theme
        per_pixel = self._landscape.quality.per_pixel
        meshes = []
        shadows = []
        for props in self._landscape.zones[zone]:
            is_landmark = props.name not in theme.growth and not props.small
            own_detail = NEAR if is_landmark and per_pixel else detail
            shape = model(props.name, own_detail, theme.name)
            copies = shape.scattered(
                props.places, props.turns, props.sizes, props.paints, rooted=props.rooted
            )
            meshes.append(copies)
            if not props.small and not per_pixel:
                shadows.append(_painted_shadows(props, theme))
        mesh = Mesh.joined([*meshes, *shadows])
        Drawable(parent, bounds=mesh.bounds()).show(mesh)
