"""The two maps by which `medium` and `high` light the scene.

The shadow map is the scene as the sun sees it. The glow map looks straight down at the glows of
shots, blasts and lamps, so any number of them costs a surface the same one look-up.
"""

from collections.abc import Sequence
from math import hypot
from typing import Final, NamedTuple

from panda3d.core import (
    Camera,
    ColorWriteAttrib,
    LPoint3,
    LVector3,
    NodePath,
    OrthographicLens,
    PTA_LVecBase4f,
)

from tanks3d.view.cameras.poses import Pose, clamped, stepped_over_ground
from tanks3d.view.render.buffers import Buffers, depth_texture
from tanks3d.view.render.detail import SEEN_BY_SUN
from tanks3d.view.themes import SUN_DIRECTION

_GLOW_MAP_COARSER_BY: Final = 4
_GLOWS_DEPTH: Final = 100
"""Glows are seen this far above and below the floor."""
_SIZE_STEP: Final = 64
_LARGEST_SIZE: Final = 8192
"""Game pixels. No field is near it, and Panda cannot invert a lens that is much wider."""

_STEEP_PITCH: Final = 52
_SHALLOW_PITCH: Final = 30
_GROUND_PER_HEIGHT: Final = 1.25
"""A tilted camera sees about this much more ground, from near to far, than one looking down."""
_LEAST_RADIUS: Final = 60


class _Cover(NamedTuple):
    """The circle of ground that the maps must cover for a camera."""

    margin: float
    """Its radius, as a multiple of the distance to the picture's corner."""
    least_radius: float
    ahead: float
    """How far its middle is beyond the point looked at, as a share of its radius."""


_STEEP: Final = _Cover(margin=1.1, least_radius=0, ahead=0.05)
_SHALLOW: Final = _Cover(margin=1.6, least_radius=170, ahead=0.5)


class _Circle(NamedTuple):
    x: float
    z: float
    radius: float


def _circle_in_view(pose: Pose, aspect: float) -> _Circle:
    """The ground that matters to a camera. From low down, that is only the nearer part."""
    share = clamped((_STEEP_PITCH - pose.pitch) / (_STEEP_PITCH - _SHALLOW_PITCH), 0, 1)
    pairs = zip(_STEEP, _SHALLOW, strict=True)
    cover = _Cover(*(steep + (shallow - steep) * share for steep, shallow in pairs))
    to_corner = pose.span * hypot(aspect, _GROUND_PER_HEIGHT)
    radius = max(to_corner * cover.margin, cover.least_radius, _LEAST_RADIUS)
    x, z = stepped_over_ground(pose.x, pose.z, pose.yaw, ahead=radius * cover.ahead)
    return _Circle(x, z, radius)


def _snapped(value: float, step: float) -> float:
    return round(value / step) * step


class Lighting:
    """The cameras that draw the two maps, and the shader inputs that say where those lie."""

    def __init__(self, root: NodePath) -> None:
        self._root = root
        self._shadow_side = 1

        self._sun_lens = OrthographicLens()
        self._sun = root.attach_new_node(Camera("sun", self._sun_lens))
        self._sun.look_at(LPoint3(*SUN_DIRECTION) * -1)
        self._sun.node().set_camera_mask(SEEN_BY_SUN)
        # The sun's own pass must not read the map that it is writing.
        suns_pass = NodePath("sun's pass")
        suns_pass.set_shader_input("shadow_map", depth_texture(), priority=1)
        suns_pass.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        self._sun.node().set_initial_state(suns_pass.get_state())

        self.glows = NodePath("glows")
        """Sprites that hang here are not seen, but shine on what is."""
        self._glow_lens = OrthographicLens()
        self._glow_lens.set_near_far(-_GLOWS_DEPTH, _GLOWS_DEPTH)
        self._above = self.glows.attach_new_node(Camera("above", self._glow_lens))
        self._above.look_at(LPoint3(0, -1, 0), LVector3(0, 0, 1))

        self._lit_area = PTA_LVecBase4f.empty_array(1)
        root.set_shader_inputs(sun=self._sun, lit_area=self._lit_area)

    def make_buffers(self, buffers: Buffers, shadow_side: int) -> None:
        self._shadow_side = shadow_side
        shadows, shadow_map = buffers.shadow_map(shadow_side)
        shadows.make_display_region().camera = self._sun
        glow_side = shadow_side // _GLOW_MAP_COARSER_BY
        glows, glow_map = buffers.picture((glow_side, glow_side))
        glows.make_display_region().camera = self._above
        self._root.set_shader_inputs(shadow_map=shadow_map, glow_map=glow_map)

    def aim(self, poses: Sequence[Pose], aspect: float) -> None:
        """Lay both maps over the ground that these cameras see.

        The maps move by whole texels and grow in steps, or the edges of shadows would crawl.
        """
        circles = [_circle_in_view(pose, aspect) for pose in poses]
        west = min(circle.x - circle.radius for circle in circles)
        east = max(circle.x + circle.radius for circle in circles)
        south = min(circle.z - circle.radius for circle in circles)
        north = max(circle.z + circle.radius for circle in circles)
        needed = max(east - west, north - south)
        size = min(_snapped(needed + _SIZE_STEP / 2, _SIZE_STEP), _LARGEST_SIZE)
        texel = size / self._shadow_side
        middle = LVector3((west + east) / 2, 0, (south + north) / 2)

        self._sun_lens.set_film_size(size, size)
        self._sun_lens.set_near_far(-size, size)
        turn = self._sun.get_quat()
        as_the_sun_sees_it = turn.conjugate().xform(middle)
        on_a_texel = LVector3(*(_snapped(axis, texel) for axis in as_the_sun_sees_it))
        self._sun.set_pos(turn.xform(on_a_texel))

        x = _snapped(middle.x, texel * _GLOW_MAP_COARSER_BY)
        z = _snapped(middle.z, texel * _GLOW_MAP_COARSER_BY)
        self._glow_lens.set_film_size(size, size)
        self._above.set_pos(x, 0, z)
        self._lit_area[0] = (x, z, 1 / size, texel)
