"""The camera's part in a stage's opening, its last kill and its end."""

from dataclasses import replace
from math import cos
from typing import Final, NamedTuple

from tanks3d.view.cameras.poses import Framing, Pose, Target, smooth, stepped_over_ground

OPENING_SECONDS: Final = 1.9
"""The opening sweep is over before the players have appeared."""
SWOOP_SECONDS: Final = 0.9
JOLT_SECONDS: Final = 0.9
DEAF_SECONDS: Final = 0.6
"""A moment cannot be skipped for this long, since a thumb may still be hammering on fire."""

_FOV: Final = 38
_SWAY_DEGREES: Final = 26
_SWAY_SECONDS_A_RADIAN: Final = 2.5

_JOLT_SHARE: Final = 0.09
"""How much closer a jolt comes: so little that no tank leaves the picture."""
_JOLT_IN_BY: Final = 0.1
_JOLT_OUT_FROM: Final = 0.3
"""Both in seconds since it began."""
_JOLT_BY_LENS: Final = 0.85
"""A riding camera does this much of its jolt by zooming, so that its eye stays nearly in place."""


def _close_up(x: float, y: float, z: float, yaw: float, pitch: float, span: float) -> Pose:
    return Pose(x, y, z, yaw, pitch, span, _FOV, is_low=True, is_cinematic=True, soft_focus=1)


class Spotlight(NamedTuple):
    """Something on the field that the camera sways in front of."""

    x: float
    z: float
    pitch: float = 42
    span: float = 46
    height: float = 6

    def pose(self, age: float, framing: Framing) -> Pose:
        """The pose after `age` seconds, centred in what a panel on the left leaves free."""
        yaw = -_SWAY_DEGREES * cos(age / _SWAY_SECONDS_A_RADIAN)
        span = self.span / min(framing.aspect, 1)
        aside = framing.left * framing.aspect * span
        x, z = stepped_over_ground(self.x, self.z, yaw, right=-aside)
        return _close_up(x, self.height, z, yaw, self.pitch, span)


def opening(place: Target) -> Pose:
    """Where a stage's opening sweep begins."""
    return _close_up(x=place.x, y=17, z=place.z, yaw=-38, pitch=24, span=27)


def jolted(pose: Pose, place: Target, age: float) -> Pose:
    """The pose leaning towards `place`, `age` seconds into a jolt: in at once, and out slowly."""
    gone_in = smooth(age / _JOLT_IN_BY)
    come_out = smooth((age - _JOLT_OUT_FROM) / (JOLT_SECONDS - _JOLT_OUT_FROM))
    share = _JOLT_SHARE * gone_in * (1 - come_out)
    span = pose.span * (1 - share)
    if pose.is_riding:
        return replace(pose, span=span, fov=pose.fov * (1 - _JOLT_BY_LENS * share))
    x = pose.x + (place.x - pose.x) * share
    z = pose.z + (place.z - pose.z) * share
    return replace(pose, x=x, z=z, span=span)
