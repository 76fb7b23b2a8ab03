"""The two pictures by which `medium` and `high` light the scene.

The sun's is a shadow map. The other looks straight down at the glows of shots, blasts and lamps,
so any number of them costs a surface the same look-up.
"""

from collections.abc import Sequence
from math import cos, hypot, radians, sin
from typing import Final

from panda3d.core import (
    Camera,
    ColorWriteAttrib,
    LPoint3,
    LVector3,
    NodePath,
    OrthographicLens,
    PTA_LVecBase4f,
)

from tanks3d.view.cameras.poses import Pose
from tanks3d.view.render.buffers import Buffers, depth_texture
from tanks3d.view.render.detail import SEEN_BY_SUN
from tanks3d.view.themes import SUN_DIRECTION

_WIDEST: Final = 8192
"""Game pixels. No field is near it, and Panda cannot invert a lens that is much wider."""


def _circle_in_view(pose: Pose, aspect: float) -> tuple[float, float, float]:
    """The x, z and radius of the ground that matters: from low down, only the nearer part."""
    slant = min(max((52 - pose.pitch) / 22, 0), 1)
    radius = max(pose.span * hypot(aspect, 1.25) * (1.1 + 0.5 * slant), 170 * slant, 60)
    ahead = radius * (0.05 + 0.45 * slant)
    return pose.x + ahead * sin(radians(pose.yaw)), pose.z + ahead * cos(radians(pose.yaw)), radius


class Lighting:
    def __init__(self, root: NodePath) -> None:
        self._root, self._side = root, 1
        self._sun_lens, self._glow_lens = OrthographicLens(), OrthographicLens()
        self._sun = root.attach_new_node(Camera("sun", self._sun_lens))
        self._sun.look_at(LPoint3(*SUN_DIRECTION) * -1)
        self._sun.node().set_camera_mask(SEEN_BY_SUN)
        # The sun's own pass must not read the map that it is writing.
        blind = NodePath("sun's pass")
        blind.set_shader_input("shadow_map", depth_texture(), priority=1)
        blind.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        self._sun.node().set_initial_state(blind.get_state())
        self.glows = NodePath("glows")
        """Sprites that hang here are not seen, but shine on what is."""
        self._above = self.glows.attach_new_node(Camera("above", self._glow_lens))
        self._above.look_at(LPoint3(0, -1, 0), LVector3(0, 0, 1))
        self._glow_lens.set_near_far(-100, 100)
        self._area = PTA_LVecBase4f.empty_array(1)
        root.set_shader_inputs(sun=self._sun, lit_area=self._area)

    def make_buffers(self, buffers: Buffers, side: int) -> None:
        self._side = side
        shadows, shadow_map = buffers.shadow_map(side)
        shadows.make_display_region().camera = self._sun
        glows, glow_map = buffers.picture((side // 4, side // 4))
        glows.make_display_region().camera = self._above
        self._root.set_shader_inputs(shadow_map=shadow_map, glow_map=glow_map)

    def aim(self, poses: Sequence[Pose], aspect: float) -> None:
        """The maps move by whole texels and grow in steps, or shadows' edges would crawl."""
        circles = [_circle_in_view(pose, aspect) for pose in poses]
        (left, right), (near, far) = (
            (min(c[axis] - c[2] for c in circles), max(c[axis] + c[2] for c in circles))
            for axis in (0, 1)
        )
        size = min(64 * round(max(right - left, far - near) / 64 + 0.5), _WIDEST)
        x, z, texel = (left + right) / 2, (near + far) / 2, size / self._side
        self._sun_lens.set_film_size(size, size)
        self._sun_lens.set_near_far(-size, size)
        turn = self._sun.get_quat()
        middle = turn.conjugate().xform(LVector3(x, 0, z))
        self._sun.set_pos(turn.xform(LVector3(*(round(axis / texel) * texel for axis in middle))))
        x, z = (round(axis / texel / 4) * texel * 4 for axis in (x, z))
        self._glow_lens.set_film_size(size, size)
        self._above.set_pos(x, 0, z)
        self._area[0] = (x, z, 1 / size, texel)
