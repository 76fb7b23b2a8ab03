"""The two cameras that ride with a tank: chase, behind it, and cockpit, in its hatch."""

from math import atan, cos, degrees, inf, radians, sin, tan
from typing import Final

from tanks3d.rules.level import HALF_TILE
from tanks3d.view.cameras.poses import (
    Pose,
    Target,
    approach,
    clamped,
    narrowness,
    shortest_turn,
    smooth,
    stepped_over_ground,
)

CLEAR_HEIGHT: Final = 27
"""No wall, tree or statue on the field reaches this height."""

# Rates, for `approach`: the higher, the sooner it catches up.
CHASE_TURN_RATE: Final = 12
COCKPIT_TURN_RATE: Final = 18
_TRAILING_RATE: Final = 5
_LOOK_DOWN_RATE: Final = 3
_LOOK_UP_RATE: Final = 7
_TURN_INWARDS_RATE: Final = 3
_LONG_ENOUGH_TO_SETTLE: Final = 9

_EDGE_NOTICED_AHEAD: Final = 90
_EDGE_NOTICED_ELSEWHERE: Final = 40

_CHASE_FOV: Final = 52
_CHASE_DISTANCE: Final = 72
_CHASE_PITCH: Final = 25
_CHASE_PITCHES: Final = (12, 75)
_CHASE_AHEAD: Final = 26
"""How far in front of the tank it looks."""
_CHASE_LOWEST_AIM: Final = 4
# What changes when the tank is right at the field's edge, facing it or beside it.
_EXTRA_PITCH_FACING_EDGE: Final = 33
_PULLED_BACK_FACING_EDGE: Final = 46
_TURN_BESIDE_EDGE: Final = 9
_SHIFT_BESIDE_EDGE: Final = 13
_WIDE_ASPECT: Final = 1.8
"""A narrower picture turns inwards less, or it would lose its own tank."""

_COCKPIT_FOV: Final = 62
_COCKPIT_DISTANCE: Final = 70
_COCKPIT_PITCH: Final = 16
_COCKPIT_PITCHES: Final = (0, 50)
_COCKPIT_WIDEST_ZOOM: Final = 1.2
_HATCH_HEIGHT: Final = 15.4
_HATCH_BEHIND_MIDDLE: Final = 3.4
"""The eye is within the tank's own square, where no wall can be."""


def _steps_to_end(start: float, step: float, end: float) -> float:
    """How many steps from `start` reach `end`, or reach 0 if they go backwards."""
    if step > 0:
        return (end - start) / step
    if step < 0:
        return start / -step
    return inf


def _nearness_of_edge(tank: Target, turn: float, field: tuple[int, int], noticed: float) -> float:
    """1 if the tank touches the field's edge `turn` degrees off its heading, and 0 if it is far."""
    width, height = field
    heading = radians(tank.heading + turn)
    across = _steps_to_end(tank.x, sin(heading), width)
    down = _steps_to_end(-tank.z, -cos(heading), height)
    gap = min(across, down) - HALF_TILE
    return 1 - smooth(gap / noticed)


def _slope(fov: float, aspect: float) -> float:
    """Half the picture's height at a distance of 1. A narrow one still shows the lanes beside."""
    return tan(radians(fov / 2)) * narrowness(aspect)


def _fov_of(slope: float) -> float:
    return 2 * degrees(atan(slope))


class Follower:
    """Trails a tank, and notices the field's edge ahead of it and beside it."""

    def __init__(self, tank: Target, field: tuple[int, int]) -> None:
        self.trailing = tank
        """The tank's place and heading, a little behind the times."""
        self._facing_edge = 0.0
        """From 0 to 1."""
        self._beside_edge = 0.0
        """From -1 for an edge on the right to 1 for one on the left."""
        self.follow(_LONG_ENOUGH_TO_SETTLE, tank, field, CHASE_TURN_RATE)

    def follow(
        self, seconds: float, tank: Target, field: tuple[int, int], turn_rate: float
    ) -> None:
        self._tank = tank
        x, z, heading = self.trailing
        x += (tank.x - x) * approach(seconds, _TRAILING_RATE)
        z += (tank.z - z) * approach(seconds, _TRAILING_RATE)
        heading += shortest_turn(heading, tank.heading) * approach(seconds, turn_rate)
        self.trailing = Target(x, z, heading)

        ahead = _nearness_of_edge(tank, 0, field, _EDGE_NOTICED_AHEAD)
        right = _nearness_of_edge(tank, 90, field, _EDGE_NOTICED_ELSEWHERE)
        behind = _nearness_of_edge(tank, 180, field, _EDGE_NOTICED_ELSEWHERE)
        left = _nearness_of_edge(tank, 270, field, _EDGE_NOTICED_ELSEWHERE)
        facing = ahead * (1 - behind)
        rate = _LOOK_DOWN_RATE if facing > self._facing_edge else _LOOK_UP_RATE
        self._facing_edge += (facing - self._facing_edge) * approach(seconds, rate)
        beside = left - right
        self._beside_edge += (beside - self._beside_edge) * approach(seconds, _TURN_INWARDS_RATE)

    def chase(self, aspect: float, zoom: float, yaw: float, pitch: float) -> Pose:
        """The pose behind the tank, with the player's own zoom, yaw and pitch added.

        Near an edge it looks down, and turns a little inwards, to keep the field in view.
        """
        slope = _slope(_CHASE_FOV, aspect)
        fov = _fov_of(slope)
        inwards = self._beside_edge * min(aspect / _WIDE_ASPECT, 1)
        yaw += self.trailing.heading + _TURN_BESIDE_EDGE * inwards
        pitch += _CHASE_PITCH + _EXTRA_PITCH_FACING_EDGE * self._facing_edge
        pitch += (fov - _CHASE_FOV) / 4  # most of a taller view goes to the ground, not the sky
        pitch = clamped(pitch, *_CHASE_PITCHES)

        rider = (self._tank.x, self._tank.z)
        ahead = (_CHASE_AHEAD - _PULLED_BACK_FACING_EDGE * self._facing_edge) * zoom
        x, z = stepped_over_ground(*rider, yaw, ahead, right=_SHIFT_BESIDE_EDGE * inwards * zoom)
        distance = _CHASE_DISTANCE * zoom
        eye_above_aim = distance * sin(radians(pitch))
        y = max(_CHASE_LOWEST_AIM, CLEAR_HEIGHT - eye_above_aim)
        return Pose(x, y, z, yaw, pitch, distance * slope, fov, is_low=True, glade=1, rider=rider)

    def cockpit(self, aspect: float, zoom: float, yaw: float, pitch: float) -> Pose:
        """The pose whose eye is in the tank's hatch, with the player's own zoom, yaw and pitch."""
        slope = _slope(_COCKPIT_FOV, aspect) * min(zoom, _COCKPIT_WIDEST_ZOOM)
        yaw += self.trailing.heading
        pitch = clamped(_COCKPIT_PITCH + pitch, *_COCKPIT_PITCHES)

        rider = (self._tank.x, self._tank.z)
        ahead = _COCKPIT_DISTANCE * cos(radians(pitch)) - _HATCH_BEHIND_MIDDLE
        x, z = stepped_over_ground(*rider, yaw, ahead)
        y = _HATCH_HEIGHT - _COCKPIT_DISTANCE * sin(radians(pitch))
        span = _COCKPIT_DISTANCE * slope
        return Pose(x, y, z, yaw, pitch, span, _fov_of(slope), is_low=True, vault=1, rider=rider)
