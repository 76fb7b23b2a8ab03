"""Where the camera is: five angles, zoom, orbit, following, and the eased moves between them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from math import atan, cos, degrees, exp, radians, sin, tan
from typing import Final, NamedTuple

Vector = tuple[float, float, float]

_OVERHEAD: Final = {"top": (0, 63, 24), "flat": (0, 90, 5), "iso": (17, 50, 20), "low": (0, 38, 38)}
"""Yaw, pitch and vertical field of view, in degrees."""
_SIDES_NEEDED: Final = {"iso": 0.72, "low": 0.1}
"""These leave the picture's corners free, so the HUD needs less of its sides."""
RIDING: Final = ("chase", "cockpit")
_MOVE_SECONDS: Final = 0.5
_MARGIN: Final = 9
_WIDEST_READABLE: Final = 250
_FOLLOWING_SPAN: Final = 165
"""Half the picture's height, in game pixels."""


class Target(NamedTuple):
    """Something to keep in view, in world coordinates. Its heading is clockwise from up."""

    x: float
    z: float
    heading: float = 0.0


class Framing(NamedTuple):
    """The shape of the picture, and the shares of it that the HUD takes."""

    aspect: float
    sides: float = 0.0
    top: float = 0.0
    bottom: float = 0.0
    left: float = 0.0
    """Taken on the left alone, besides `sides`."""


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
        slope, eye = self.span / self.distance, self.eye
        ray = [
            f + slope * (r * across * aspect + u * up) for r, u, f in zip(*self.axes(), strict=True)
        ]
        length = eye[1] / max(-ray[1], eye[1] / sight(eye) / 1.3)
        return eye[0] + ray[0] * length, eye[2] + ray[2] * length

    def towards(self, other: "Pose", share: float) -> "Pose":
        start = replace(self, yaw=other.yaw - shortest_turn(self.yaw, other.yaw))
        return Pose(
            *(a + (b - a) * share for a, b in zip(astuple(start), astuple(other), strict=True))
        )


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


class CameraRig:
    def __init__(self, name: str) -> None:
        self.name = name
        self.spotlight: Target | None = None
        self.follows = self.shows_whole_field = True
        self._zoom, self._yaw, self._pitch = 1.0, 0.0, 0.0
        self._poses: list[Pose] = []
        self._origins: list[Pose] = []
        self._moved = self._spotlit = 0.0
        self._followed: list[Target] = []
        self._fit: tuple[object, Pose] | None = None

    @property
    def riding(self) -> bool:
        """Whether the camera turns with a tank."""
        return self.name in RIDING

    @property
    def quarter_turns(self) -> int:
        """How far an overhead camera has been orbited from up, to the nearest quarter."""
        return (
            round((_OVERHEAD[self.name][0] + self._yaw) / 90) % 4 if self.name in _OVERHEAD else 0
        )

    def select(self, name: str) -> None:
        self.name, self._zoom, self._yaw, self._pitch = name, 1.0, 0.0, 0.0
        self.ease()

    def look_at(self, spotlight: Target | None) -> None:
        if spotlight != self.spotlight:
            self.spotlight, self._spotlit = spotlight, 0.0
            self.ease()

    def ease(self, already: float = 0.0) -> None:
        """Glide from the present pose to wherever the next frames ask for."""
        self._origins, self._moved = self._poses, already

    def zoom(self, notches: int) -> None:
        self._zoom = min(max(self._zoom * 0.87**notches, 0.3), 1.6)
        self.ease(already=0.3)

    def orbit(self, yaw: float, pitch: float) -> None:
        self._yaw += yaw
        self._pitch = min(max(self._pitch + pitch, -60), 45)

    def release(self) -> None:
        """A riding camera swings back behind its tank, so that up stays forward."""
        if self.riding:
            self._yaw = self._pitch = 0.0
            self.ease()

    def update(
        self, seconds: float, field: tuple[int, int], targets: Sequence[Target], framing: Framing
    ) -> list[Pose]:
        """One pose, or one for each target when the screen is split."""
        self._follow(seconds, targets)
        self._spotlit += seconds
        self.shows_whole_field = False
        if self.spotlight:
            x, z, _ = self.spotlight
            goals = [
                Pose(x, 6, z, -26 * cos(self._spotlit / 2.5), 42, 46 / min(framing.aspect, 1), 38)
            ]
        elif self.riding:
            aspect = framing.aspect / len(targets)
            pairs = zip(targets, self._followed, strict=True)
            goals = [self._behind(target, lagging.heading, aspect) for target, lagging in pairs]
        else:
            goals = [self._overhead(field, framing)]
        return self.glide(seconds, goals)

    def adjusted(self, pose: Pose) -> Pose:
        """With the player's zoom and orbit, for a view that works out its own poses."""
        yaw, pitch = (
            pose.yaw + min(max(self._yaw, -40), 40),
            min(max(pose.pitch + self._pitch, 4), 60),
        )
        return replace(pose, yaw=yaw, pitch=pitch, span=pose.span * self._zoom)

    def glide(self, seconds: float, goals: list[Pose]) -> list[Pose]:
        self._moved = min(self._moved + seconds / _MOVE_SECONDS, 1.0)
        if self._origins and self._moved < 1:
            share = self._moved**2 * (3 - 2 * self._moved)
            goals = [
                self._origins[index % len(self._origins)].towards(goal, share)
                for index, goal in enumerate(goals)
            ]
        self._poses = goals
        return goals

    def _follow(self, seconds: float, targets: Sequence[Target]) -> None:
        if len(targets) != len(self._followed):
            self._followed = list(targets)
            self.ease()
        glide, swing = approach(seconds, 5), approach(seconds, 12 if self.name == "chase" else 18)
        self._followed = [
            Target(
                old.x + (new.x - old.x) * glide,
                old.z + (new.z - old.z) * glide,
                old.heading + shortest_turn(old.heading, new.heading) * swing,
            )
            for old, new in zip(self._followed, targets, strict=True)
        ]

    def _behind(self, target: Target, heading: float, aspect: float) -> Pose:
        chase = self.name == "chase"
        ahead, height, pitch, distance, fov = (20, 4, 21, 78, 52) if chase else (24, 8, 17, 31, 62)
        # A narrow picture must still show the lanes on either side.
        slope = (
            tan(radians(fov / 2)) * max(1.15 / aspect, 1) * (1 if chase else min(self._zoom, 1.2))
        )
        yaw = heading + self._yaw
        x, z = target.x + ahead * sin(radians(yaw)), target.z + ahead * cos(radians(yaw))
        tilt = min(max(pitch + self._pitch, 12), 70)
        return Pose(
            x,
            height,
            z,
            yaw,
            tilt,
            distance * slope * (self._zoom if chase else 1),
            2 * degrees(atan(slope)),
        )

    def _overhead(self, field: tuple[int, int], framing: Framing) -> Pose:
        yaw, pitch, fov = _OVERHEAD[self.name]
        angle = Pose(0, 0, 0, yaw + self._yaw, min(max(pitch + self._pitch, 30), 90), 1, fov)
        framing = framing._replace(sides=framing.sides * _SIDES_NEEDED.get(self.name, 1))
        if not self._fit or self._fit[0] != (angle, field, framing):
            box = (-_MARGIN, -_MARGIN, field[0] + _MARGIN, field[1] + _MARGIN)
            self._fit = (angle, field, framing), fitted(angle, box, framing)
        whole = self._fit[1]
        narrowness = max(1.1 / framing.aspect, 1)
        readable = whole.span <= _WIDEST_READABLE * narrowness or not self.follows
        span = (whole.span if readable else _FOLLOWING_SPAN * narrowness) * self._zoom
        if span >= whole.span or not self._followed:
            self.shows_whole_field = True
            return replace(whole, span=span)
        xs, ys = [t.x for t in self._followed], [-t.z for t in self._followed]
        party = fitted(angle, (min(xs) - 40, min(ys) - 40, max(xs) + 40, max(ys) + 40), framing)
        span = min(max(span, party.span), whole.span)
        # Hang back near the edges, so that the picture stays filled with the field, but by no
        # more than the room that the players leave.
        in_view = (span * framing.aspect * (1 - framing.sides), span * (1 - 2 * framing.top))
        room = (span - party.span) * min(in_view) / span * 0.85
        x, z = (
            wanted
            + _within(middle + _within(wanted - middle, side / 2 - seen * 0.8) - wanted, room)
            for wanted, middle, side, seen in zip(
                (party.x, party.z), (whole.x, whole.z), field, in_view, strict=True
            )
        )
        return replace(whole, x=x, z=z, span=span)


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit) if limit > 0 else 0.0
