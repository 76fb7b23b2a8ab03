"""The two cameras that ride with a tank."""

from math import atan, cos, degrees, inf, radians, sin, tan
from typing import Final

from tanks3d.view.cameras.poses import Pose, Target, approach, shortest_turn, smooth

CLEAR_HEIGHT: Final = 27
"""No wall, tree or statue on the field reaches it."""
_HATCH: Final = (3.4, 15.4)
"""How far the commander's eye is behind the tank's middle, and how high. It is within the tank's
own square, where no wall can be."""


def _room(target: Target, heading: float, field: tuple[int, int]) -> float:
    """How far it is to the field's edge that way."""
    ways = sin(radians(heading)), -cos(radians(heading))
    return min(
        ((side - at) if way > 0 else at) / abs(way) if way else inf
        for at, way, side in zip((target.x, -target.z), ways, field, strict=True)
    )


def _slope(fov: float, aspect: float) -> float:
    """A narrow picture must still show the lanes on either side."""
    return tan(radians(fov / 2)) * max(1.1 / aspect, 1)


class Follower:
    """Trails a tank, and notices the field's edge ahead of it and beside it."""

    def __init__(self, target: Target, field: tuple[int, int]) -> None:
        self.x, self.z, self._heading = target
        self._facing_edge = self._beside_edge = 0.0
        self.follow(9, target, field, 9)

    def follow(self, seconds: float, target: Target, field: tuple[int, int], swing: float) -> None:
        self._target, glide = target, approach(seconds, 5)
        self.x += (target.x - self.x) * glide
        self.z += (target.z - self.z) * glide
        self._heading += shortest_turn(self._heading, target.heading) * approach(seconds, swing)
        ahead, right, behind, left = (
            1 - smooth((_room(target, target.heading + turn, field) - 8) / reach)
            for turn, reach in ((0, 90), (90, 40), (180, 40), (270, 40))
        )
        facing = ahead * (1 - behind)
        # Slow to look down, and quick to look up again when the tank turns away.
        self._facing_edge += (facing - self._facing_edge) * approach(
            seconds, 3 if facing > self._facing_edge else 7
        )
        self._beside_edge += (left - right - self._beside_edge) * approach(seconds, 3)

    def chase(self, aspect: float, zoom: float, yaw: float, pitch: float) -> Pose:
        """Near an edge it looks down, and turns a little inwards, to keep the field in view."""
        (x, z, _), slope, inwards = (
            self._target,
            _slope(52, aspect),
            self._beside_edge * min(aspect / 1.8, 1),
        )
        yaw += self._heading + 9 * inwards
        distance = 72 * zoom
        pitch = min(
            max(25 + 33 * self._facing_edge + 0.5 * (degrees(atan(slope)) - 26) + pitch, 12), 75
        )
        ahead, aside = (26 - 46 * self._facing_edge) * zoom, 13 * inwards * zoom
        east, north = sin(radians(yaw)), cos(radians(yaw))
        return Pose(
            x + ahead * east + aside * north,
            max(4, CLEAR_HEIGHT - distance * sin(radians(pitch))),
            z + ahead * north - aside * east,
            yaw,
            pitch,
            distance * slope,
            2 * degrees(atan(slope)),
            glade=1,
            rider=(x, z),
        )

    def cockpit(self, aspect: float, zoom: float, yaw: float, pitch: float) -> Pose:
        (x, z, _), slope, distance = self._target, _slope(62, aspect) * min(zoom, 1.2), 70
        yaw, pitch = yaw + self._heading, min(max(16 + pitch, 0), 50)
        ahead = distance * cos(radians(pitch)) - _HATCH[0]
        return Pose(
            x + ahead * sin(radians(yaw)),
            _HATCH[1] - distance * sin(radians(pitch)),
            z + ahead * cos(radians(yaw)),
            yaw,
            pitch,
            distance * slope,
            2 * degrees(atan(slope)),
            vault=1,
            rider=(x, z),
        )
