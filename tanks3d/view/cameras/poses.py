"""The geometry of a camera: where it is, what it sees, and fitting a field into its picture."""

from dataclasses import dataclass, replace
from math import cos, exp, radians, sin, tan
from operator import mul
from typing import Final, NamedTuple

Vector = tuple[float, float, float]
_WIDEST_LENS_FROM_ABOVE: Final = 30
"""Degrees."""


class Framing(NamedTuple):
    """The shape of the picture, and the shares of it that the HUD takes."""

    aspect: float
    sides: float = 0.0
    top: float = 0.0
    bottom: float = 0.0
    left: float = 0.0
    """Taken on the left alone, besides `sides`."""


class Target(NamedTuple):
    """Something to keep in view, in world coordinates. Its heading is clockwise from up."""

    x: float
    z: float
    heading: float = 0.0


class Pane(NamedTuple):
    """A camera's part of the window, in shares from the top left."""

    left: float
    top: float
    width: float
    height: float


_HALVES: Final = (Pane(0, 0, 0.5, 1), Pane(0.5, 0, 0.5, 1))
QUARTERS: Final = tuple(Pane(left, top, 0.5, 0.5) for top in (0, 0.5) for left in (0, 0.5))


def panes(count: int) -> tuple[Pane, ...]:
    return QUARTERS[:count] if count > 2 else _HALVES if count == 2 else (Pane(0, 0, 1, 1),)


def pane_aspect(window_aspect: float, count: int) -> float:
    pane = panes(count)[0]
    return window_aspect * pane.width / pane.height


@dataclass(frozen=True, slots=True)
class Pose:
    x: float
    y: float
    z: float
    """The point looked at."""
    yaw: float
    pitch: float
    span: float
    """Half the picture's height at that point."""
    fov: float
    soft_focus: float = 0.0
    """How much `high` blurs the field itself, before and behind that point."""
    glade: float = 0.0
    vault: float = 0.0
    """How far trees shrink from the `rider`, and how far they arch over it."""
    rider: tuple[float, float] = (0.0, 0.0)

    @property
    def is_low(self) -> bool:
        """Whether it stands among the tanks with a wide lens, rather than far above the field."""
        return self.fov > _WIDEST_LENS_FROM_ABOVE

    @property
    def is_cinematic(self) -> bool:
        """Whether it is for show, as at a victory. Badges and other aids to play are left out."""
        return self.soft_focus != 0

    @property
    def is_riding(self) -> bool:
        """Whether it follows a tank from behind, or looks out of its hatch."""
        return self.glade != 0 or self.vault != 0

    @property
    def distance(self) -> float:
        return self.span / tan(radians(self.fov / 2))

    def axes(self) -> tuple[Vector, Vector, Vector]:
        """Right, up and forward."""
        yaw, pitch = radians(self.yaw), radians(self.pitch)
        return (
            (cos(yaw), 0.0, -sin(yaw)),
            (sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)),
            (sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch)),
        )

    @property
    def eye(self) -> Vector:
        (x, y, z), back = self.axes()[2], self.distance
        return self.x - x * back, self.y - y * back, self.z - z * back

    def ground_at(self, across: float, up: float, aspect: float) -> tuple[float, float]:
        """The world x and z under a point of the picture, which runs from -1 to 1 each way."""
        return self._ground([(across * aspect, up)])[0]

    def ground_in_view(self, aspect: float) -> list[tuple[float, float]]:
        """Under the picture's corners, with a margin."""
        return self._ground([(x * aspect, y) for x in (-1.1, 1.1) for y in (-1.2, 1.1)])

    def _ground(self, points: list[tuple[float, float]]) -> list[tuple[float, float]]:
        slope, eye, spots = self.span / self.distance, self.eye, []
        (right_x, _, right_z), (up_x, up_y, up_z), (x, y, z) = self.axes()
        for across, up in points:
            length = eye[1] / max(-y - slope * up * up_y, eye[1] / sight(eye) / 1.3)
            east = x + slope * (across * right_x + up * up_x)
            north = z + slope * (across * right_z + up * up_z)
            spots.append((eye[0] + east * length, eye[2] + north * length))
        return spots

    def shows(self, point: Vector, aspect: float) -> bool:
        offset = [own - eye for own, eye in zip(point, self.eye, strict=True)]
        across, up, ahead = (sum(map(mul, offset, axis)) for axis in self.axes())
        return max(abs(across) / aspect, abs(up)) < ahead * self.span / self.distance

    def towards(self, other: "Pose", share: float) -> "Pose":
        start = replace(self, yaw=other.yaw - shortest_turn(self.yaw, other.yaw))
        blended = {
            name: getattr(start, name) * (1 - share) + getattr(other, name) * share
            for name in self.__slots__[:-1]
        }
        return Pose(**blended, rider=(other if other.glade or other.vault else self).rider)


def smooth(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def sight(eye: Vector) -> float:
    """How far the eye sees before haze swallows things. common.glsl must agree."""
    return 520 + 6 * eye[1]


def shortest_turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def approach(seconds: float, rate: float) -> float:
    """The share of a gap to close in this frame, such that the frame rate makes no difference."""
    return 1 - exp(-seconds * rate)


def fitted(pose: Pose, box: tuple[float, float, float, float], framing: Framing) -> Pose:
    """The pose moved so that a box of the field (left, top, right, bottom) just fits in view."""
    left, top, right, bottom = box
    centre = ((left + right) / 2, 0.0, -(top + bottom) / 2)
    corners = [
        (x - centre[0], h, -y - centre[2])
        for x in (left, right)
        for y in (top, bottom)
        for h in (-3, 8)
    ]
    axes = pose.axes()
    seen = [
        [sum(p * a for p, a in zip(point, axis, strict=True)) for axis in axes] for point in corners
    ]
    slope = tan(radians(pose.fov / 2))
    wide = slope * framing.aspect * (1 - framing.sides)
    slopes = (
        (wide, wide - 2 * slope * framing.aspect * framing.left),
        (slope * (1 - 2 * framing.top), slope * (1 - 2 * framing.bottom)),
    )
    # On each axis, two opposite planes of the frustum close in until they touch the box.
    reaches = [
        (max(p[axis] - high * p[2] for p in seen), max(-p[axis] - low * p[2] for p in seen))
        for axis, (high, low) in enumerate(slopes)
    ]
    distance = max(sum(reach) / sum(pair) for reach, pair in zip(reaches, slopes, strict=True))
    across, up = (
        (reach[0] - reach[1] - (high - low) * distance) / 2
        for reach, (high, low) in zip(reaches, slopes, strict=True)
    )
    x, y, z = (c + across * r + up * u for c, r, u in zip(centre, axes[0], axes[1], strict=True))
    slide = y / -axes[2][1]  # along the line of sight, down to the floor
    x, z = x + slide * axes[2][0], z + slide * axes[2][2]
    return replace(pose, x=x, y=0.0, z=z, span=(distance + slide) * slope)
