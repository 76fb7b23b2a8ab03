"""The camera's part in a stage's opening, its last kill and its end."""

from dataclasses import replace
from math import cos, radians, sin
from typing import Final, NamedTuple

from tanks3d.view.cameras.poses import Framing, Pose, Target, smooth

OPENING_SECONDS: Final = 1.9
"""It is over before the players have appeared."""
SWOOP_SECONDS: Final = 0.9
JOLT_SECONDS: Final = 0.9
DEAF_SECONDS: Final = 0.6
"""A thumb that is still hammering the fire button does not skip what has only just begun."""


class Spotlight(NamedTuple):
    """Something to circle in front of."""

    x: float
    z: float
    pitch: float = 42
    span: float = 46
    height: float = 6

    def pose(self, age: float, framing: Framing) -> Pose:
        """It is in the middle of what a panel on the left leaves free."""
        yaw, span = -26 * cos(age / 2.5), self.span / min(framing.aspect, 1)
        aside = framing.left * framing.aspect * span
        x, z = self.x - aside * cos(radians(yaw)), self.z + aside * sin(radians(yaw))
        return Pose(x, self.height, z, yaw, self.pitch, span, 38, soft_focus=1)


def opening(place: Target) -> Pose:
    return Pose(place.x, 17, place.z, -38, 24, 27, 38, soft_focus=1)


def jolted(pose: Pose, place: Target, age: float) -> Pose:
    """In at once and out slowly, and by so little that no tank leaves the picture."""
    share = 0.09 * smooth(age / 0.1) * (1 - smooth((age - 0.3) / (JOLT_SECONDS - 0.3)))
    if pose.glade or pose.vault:
        return replace(pose, span=pose.span * (1 - share), fov=pose.fov * (1 - 0.85 * share))
    x, z = pose.x + (place.x - pose.x) * share, pose.z + (place.z - pose.z) * share
    return replace(pose, x=x, z=z, span=pose.span * (1 - share))
