"""One camera on the scene, and what the shaders are told about it."""

from math import radians, tan
from typing import Final

from panda3d.core import BitMask32, Camera, LMatrix4, NodePath, PerspectiveLens, PTA_LVecBase4f

from tanks3d.rules.game import MOST_SEATS
from tanks3d.view.cameras.poses import Pose, sight

_NO_PLAYERS_CAMERA: Final = 1 << MOST_SEATS
_NEAREST: Final = 1
"""Game pixels from the eye to the first thing that can be seen."""


def add_viewer(node: NodePath, priority: int = 0) -> PTA_LVecBase4f:
    """Give the node the shader input that common.glsl calls `viewer`, to be changed in place."""
    viewer = PTA_LVecBase4f.empty_array(2)
    viewer[1] = (_NO_PLAYERS_CAMERA, 1, 0, 0)
    # An ursina entity's own method takes no priority.
    NodePath.set_shader_input(node, "viewer", viewer, priority=priority)
    return viewer


class Viewer:
    """The camera of one pane. It sees the nodes that are shown to the bit of its `number`."""

    def __init__(self, root: NodePath, number: int) -> None:
        self._lens = PerspectiveLens()
        self._bit = 1 << number
        state = NodePath("view")
        self._shader_input = add_viewer(state, priority=1)
        self.camera = root.attach_new_node(Camera("camera", self._lens))
        self.camera.node().set_camera_mask(BitMask32(self._bit))
        self.camera.node().set_initial_state(state.get_state())

    def aim(self, pose: Pose, aspect: float) -> None:
        right, up, forward = pose.axes()
        eye = pose.eye
        self.camera.set_mat(LMatrix4(*right, 0, *up, 0, *forward, 0, *eye, 1))

        film_height = 2 * tan(radians(pose.fov / 2))
        self._lens.set_film_size(film_height * aspect, film_height)
        self._lens.set_focal_length(1)
        # Nothing is close to a high eye, and a distant near plane makes depths more exact.
        near = max(eye[1] / 4 - 4, _NEAREST)
        self._lens.set_near_far(near, 2 * sight(eye))

        self._shader_input[0] = (*pose.rider, pose.glade, pose.vault)
        self._shader_input[1] = (self._bit, pose.distance, pose.soft_focus, 0)
