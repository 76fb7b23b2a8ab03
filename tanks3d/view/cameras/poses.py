"""The geometry of a camera: where it is, what it sees, and its part of the window.

Lengths are game pixels and angles are degrees. In the world, x runs east, y up and z north, so
the field's pixel (x, y) lies at world (x, 0, -y).
"""

from dataclasses import dataclass
from functools import cached_property
from math import cos, exp, radians, sin, tan
from typing import Final, NamedTuple

Vector = tuple[float, float, float]

_SIGHT_FROM_THE_GROUND: Final = 520
_SIGHT_PER_HEIGHT: Final = 6
_BEYOND_SIGHT: Final = 1.3
"""A line of sight that misses the ground is ended at this many times the eye's `sight`."""
_CORNERS_WITH_MARGIN: Final = ((-1.1, -1.2), (-1.1, 1.1), (1.1, -1.2), (1.1, 1.1))
_NARROWEST_ASPECT: Final = 1.1


class Framing(NamedTuple):
    """The shape of the picture, and the shares of it that the HUD takes."""

    aspect: float
    sides: float = 0.0
    top: float = 0.0
    bottom: float = 0.0
    left: float = 0.0
    """Taken on the left alone, besides `sides`."""


class Target(NamedTuple):
    """Something to keep in view, in world coordinates. Its heading is clockwise from north."""

    x: float
    z: float
    heading: float = 0.0


class Pane(NamedTuple):
    """A camera's part of the window, in shares from the top left."""

    left: float
    top: float
    width: float
    height: float


_WHOLE: Final = (Pane(0, 0, 1, 1),)
_HALVES: Final = (Pane(0, 0, 0.5, 1), Pane(0.5, 0, 0.5, 1))
QUARTERS: Final = tuple(Pane(left, top, 0.5, 0.5) for top in (0, 0.5) for left in (0, 0.5))


def panes(count: int) -> tuple[Pane, ...]:
    """How the window is split among this many cameras."""
    if count > len(_HALVES):
        return QUARTERS[:count]
    if count == len(_HALVES):
        return _HALVES
    return _WHOLE


def pane_aspect(window_aspect: float, count: int) -> float:
    pane = panes(count)[0]
    return window_aspect * pane.width / pane.height


def narrowness(aspect: float) -> float:
    """How many times taller a narrow picture's view must be to show enough on either side."""
    return max(_NARROWEST_ASPECT / aspect, 1)


@dataclass(frozen=True)
class Pose:
    """A camera, described by the point (`x`, `y`, `z`) that it looks at."""

    x: float
    y: float
    z: float
    yaw: float
    """Clockwise from looking north."""
    pitch: float
    """Down from looking level."""
    span: float
    """Half the picture's height at the point looked at."""
    fov: float
    """The field of view, from the picture's top to its bottom."""
    is_low: bool = False
    """Whether it stands among the tanks, rather than far above the field."""
    is_cinematic: bool = False
    """Whether it is for show, as at a victory. Badges and other aids to play are left out."""
    soft_focus: float = 0.0
    """From 0 to 1: how much `high` blurs the field before and behind the point looked at."""
    glade: float = 0.0
    """From 0 to 1: how far trees shrink away from the `rider`."""
    vault: float = 0.0
    """From 0 to 1: how far trees arch over the `rider`."""
    rider: tuple[float, float] = (0.0, 0.0)
    """The world x and z of the tank that it rides with."""

    @property
    def is_riding(self) -> bool:
        """Whether it follows a tank from behind, or looks out of its hatch."""
        return self.glade != 0 or self.vault != 0

    @cached_property
    def distance(self) -> float:
        """From the eye to the point looked at."""
        return self.span / tan(radians(self.fov / 2))

    def axes(self) -> tuple[Vector, Vector, Vector]:
        """The camera's right, up and forward, in the world."""
        yaw = radians(self.yaw)
        pitch = radians(self.pitch)
        right = (cos(yaw), 0.0, -sin(yaw))
        up = (sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch))
        forward = (sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch))
        return right, up, forward

    @cached_property
    def eye(self) -> Vector:
        _, _, (x, y, z) = self.axes()
        distance = self.distance
        return self.x - x * distance, self.y - y * distance, self.z - z * distance

    def ground_at(self, across: float, up: float, aspect: float) -> tuple[float, float]:
        """The world x and z under a point of the picture, which runs from -1 to 1 each way."""
        return self._ground_under([(across * aspect, up)])[0]

    def ground_in_view(self, aspect: float) -> list[tuple[float, float]]:
        """The world x and z under the picture's corners, with a margin."""
        return self._ground_under([(across * aspect, up) for across, up in _CORNERS_WITH_MARGIN])

    def _ground_under(self, points: list[tuple[float, float]]) -> list[tuple[float, float]]:
        """The points are measured from the picture's middle, in halves of its height."""
        slope = self.span / self.distance
        eye = self.eye
        eye_x, eye_y, eye_z = eye
        (right_x, _, right_z), (up_x, up_y, up_z), (forward_x, forward_y, forward_z) = self.axes()
        least_drop = eye_y / sight(eye) / _BEYOND_SIGHT
        spots = []
        for across, up in points:
            # The way of the line of sight through this point.
            east = forward_x + slope * (across * right_x + up * up_x)
            north = forward_z + slope * (across * right_z + up * up_z)
            drop = -forward_y - slope * up * up_y
            length = eye_y / max(drop, least_drop)
            spots.append((eye_x + east * length, eye_z + north * length))
        return spots

    def along_axes(self, offset: Vector) -> Vector:
        """An offset in the world, as distances right, up and forward for this camera."""
        x, y, z = offset
        across, up, ahead = (x * axis[0] + y * axis[1] + z * axis[2] for axis in self.axes())
        return across, up, ahead

    def shows(self, point: Vector, aspect: float) -> bool:
        """Whether a point of the world is inside the picture."""
        x, y, z = point
        eye_x, eye_y, eye_z = self.eye
        across, up, ahead = self.along_axes((x - eye_x, y - eye_y, z - eye_z))
        half_height = ahead * self.span / self.distance
        return abs(across) < half_height * aspect and abs(up) < half_height

    def towards(self, other: "Pose", share: float) -> "Pose":
        """The pose that is this share of the way to the other, turning the short way round."""

        def between(start: float, end: float) -> float:
            return start * (1 - share) + end * share

        start_yaw = other.yaw - shortest_turn(self.yaw, other.yaw)
        nearer = self if share < 0.5 else other
        return Pose(
            x=between(self.x, other.x),
            y=between(self.y, other.y),
            z=between(self.z, other.z),
            yaw=between(start_yaw, other.yaw),
            pitch=between(self.pitch, other.pitch),
            span=between(self.span, other.span),
            fov=between(self.fov, other.fov),
            is_low=nearer.is_low,
            is_cinematic=self.is_cinematic or other.is_cinematic,
            soft_focus=between(self.soft_focus, other.soft_focus),
            glade=between(self.glade, other.glade),
            vault=between(self.vault, other.vault),
            rider=other.rider if other.is_riding else self.rider,
        )


def clamped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def smooth(share: float) -> float:
    """Rises from 0 to 1 as `share` does, but starts and ends gently."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def sight(eye: Vector) -> float:
    """How far the eye sees before haze swallows things. common.glsl must agree."""
    return _SIGHT_FROM_THE_GROUND + _SIGHT_PER_HEIGHT * eye[1]


def shortest_turn(start: float, end: float) -> float:
    """From one heading to another, between -180 and 180 degrees."""
    return (end - start + 180) % 360 - 180


def approach(seconds: float, rate: float) -> float:
    """The share of a gap to close in this frame, such that the frame rate makes no difference."""
    return 1 - exp(-seconds * rate)


def stepped_over_ground(
    x: float, z: float, yaw: float, ahead: float = 0, right: float = 0
) -> tuple[float, float]:
    """The world x and z that are so far ahead and to the right, for someone facing `yaw`."""
    east = sin(radians(yaw))
    north = cos(radians(yaw))
    return x + ahead * east + right * north, z + ahead * north - right * east
