"""Photo mode's camera. It circles a point over the field, and stays above all that stands there."""

from dataclasses import replace
from math import asin, cos, degrees, exp, radians, sin
from typing import Final

from tanks3d.view.cameras.poses import Pose
from tanks3d.view.cameras.riding import CLEAR_HEIGHT

_FOV: Final = 30
_HEIGHT: Final = 6
_CLOSEST: Final = 14
_PAN_RATE: Final = 1.3
"""Half pictures, for a whole `right` or `ahead`."""


def free_pose(start: Pose) -> Pose:
    x, z = start.rider if start.glade or start.vault else (start.x, start.z)
    return Pose(x, _HEIGHT, z, start.yaw, start.pitch, start.span, _FOV, soft_focus=1)


def moved(
    pose: Pose,
    field: tuple[int, int],
    right: float = 0,
    ahead: float = 0,
    yaw: float = 0,
    pitch: float = 0,
    zoom: float = 0,
) -> Pose:
    step, turn = _PAN_RATE * pose.span, radians(pose.yaw)
    x = pose.x + step * (right * cos(turn) + ahead * sin(turn))
    z = pose.z + step * (ahead * cos(turn) - right * sin(turn))
    pose = replace(
        pose,
        x=min(max(x, 0), field[0]),
        z=min(max(z, -field[1]), 0),
        yaw=pose.yaw + yaw,
        span=min(max(pose.span * exp(-zoom), _CLOSEST), max(field)),
    )
    lowest = degrees(asin((CLEAR_HEIGHT - _HEIGHT) / pose.distance))
    return replace(pose, pitch=min(max(pose.pitch + pitch, lowest), 90))
