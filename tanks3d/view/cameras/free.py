"""Photo mode's camera. It circles a point over the field, and stays above all that stands there."""

from dataclasses import replace
from math import asin, degrees, exp
from typing import Final

from tanks3d.view.cameras.poses import Pose, clamped, stepped_over_ground
from tanks3d.view.cameras.riding import CLEAR_HEIGHT

_FOV: Final = 30
_HEIGHT: Final = 6
"""Of the point that it circles."""
_CLOSEST_SPAN: Final = 14
_STRAIGHT_DOWN: Final = 90
_PAN_RATE: Final = 1.3
"""How many spans it moves for a `right` or an `ahead` of 1."""


def free_pose(start: Pose) -> Pose:
    """A free camera that takes over from the game's own."""
    x, z = start.rider if start.is_riding else (start.x, start.z)
    return Pose(
        x, _HEIGHT, z, start.yaw, start.pitch, start.span, _FOV, is_cinematic=True, soft_focus=1
    )


def moved(
    pose: Pose,
    field: tuple[int, int],
    right: float = 0,
    ahead: float = 0,
    yaw: float = 0,
    pitch: float = 0,
    zoom: float = 0,
) -> Pose:
    """The pose after these moves, kept over the field. A positive `zoom` goes closer."""
    width, height = field
    step = _PAN_RATE * pose.span
    x, z = stepped_over_ground(pose.x, pose.z, pose.yaw, ahead * step, right * step)
    pose = replace(
        pose,
        x=clamped(x, 0, width),
        z=clamped(z, -height, 0),
        yaw=pose.yaw + yaw,
        span=clamped(pose.span * exp(-zoom), _CLOSEST_SPAN, max(field)),
    )
    lowest_pitch = degrees(asin((CLEAR_HEIGHT - _HEIGHT) / pose.distance))
    return replace(pose, pitch=clamped(pose.pitch + pitch, lowest_pitch, _STRAIGHT_DOWN))
