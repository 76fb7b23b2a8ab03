"""The two cameras that ride with a tank: chase, behind it, and cockpit, in its hatch."""

from math import atan, atan2, cos, degrees, inf, radians, sin, tan
from typing import Final

from tanks3d.rules.level import HALF_TILE
from tanks3d.view.cameras.poses import (
    Framing,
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
_LOOK_UP_RATE: Final = 12
_TURN_INWARDS_RATE: Final = 3
_LONG_ENOUGH_TO_SETTLE: Final = 9

_EDGE_NOTICED: Final = 56

_CHASE_FOV: Final = 50
_CHASE_HEIGHT: Final = 82
_CHASE_BEHIND: Final = 84
_CHASE_PITCHES: Final = (12, 75)
_STEEPEST_UNASKED: Final = 48
_BOSS_HEIGHT: Final = 26
"""Something this tall, at the far end of the field, must still show under the HUD."""
_LOWEST_TANK: Final = 0.78
"""How far the tank may sink from the picture's middle towards its bottom edge."""
# What changes when the tank is right beside the field's edge.
_TURN_BESIDE_EDGE: Final = 7
_SHIFT_BESIDE_EDGE: Final = 16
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


def _nearness_of_edge(tank: Target, turn: float, field: tuple[int, int]) -> float:
    """1 if the tank touches the field's edge `turn` degrees off its heading, and 0 if it is far."""
    width, height = field
    heading = radians(tank.heading + turn)
    across = _steps_to_end(tank.x, sin(heading), width)
    down = _steps_to_end(-tank.z, -cos(heading), height)
    gap = min(across, down) - HALF_TILE
    return 1 - smooth(gap / _EDGE_NOTICED)


def _field_ahead(tank: Target, yaw: float, field: tuple[int, int]) -> float:
    """How far the field's furthest corner is ahead of the tank, for a camera facing `yaw`."""
    width, height = field
    east = sin(radians(yaw))
    north = cos(radians(yaw))
    across = max(-tank.x * east, (width - tank.x) * east)
    along = max(-tank.z * north, (-height - tank.z) * north)
    return across + along


def _slope(fov: float, aspect: float) -> float:
    """Half the picture's height at a distance of 1. A narrow one still shows the lanes beside."""
    return tan(radians(fov / 2)) * narrowness(aspect)


def _middle_to_hud(slope: float, hud: float) -> float:
    """The angle in radians from the picture's middle up to a HUD that takes this share of it."""
    return atan(slope * (1 - 2 * hud))


def _fov_of(slope: float) -> float:
    return 2 * degrees(atan(slope))


class Follower:
    """Trails a tank, and notices the field's edge ahead of it and beside it."""

    def __init__(self, tank: Target, field: tuple[int, int]) -> None:
        self.trailing = tank
        """The tank's place and heading, a little behind the times."""
        self._far_end = 0.0
        """How far ahead the field ends."""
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

        beside = _nearness_of_edge(tank, 270, field) - _nearness_of_edge(tank, 90, field)
        self._beside_edge += (beside - self._beside_edge) * approach(seconds, _TURN_INWARDS_RATE)
        far_end = _field_ahead(tank, tank.heading + _TURN_BESIDE_EDGE * self._beside_edge, field)
        rate = _LOOK_UP_RATE if far_end > self._far_end else _LOOK_DOWN_RATE
        self._far_end += (far_end - self._far_end) * approach(seconds, rate)

    def chase(self, pane: Framing, zoom: float, yaw: float, pitch: float) -> Pose:
        """The pose above and behind the tank, with the player's own zoom, yaw and pitch added.

        Beside an edge it turns a little inwards, to keep the field in view.
        """
        slope = _slope(_CHASE_FOV, pane.aspect)
        inwards = self._beside_edge * min(pane.aspect / _WIDE_ASPECT, 1)
        yaw += self.trailing.heading + _TURN_BESIDE_EDGE * inwards
        height = max(_CHASE_HEIGHT * zoom, CLEAR_HEIGHT)
        behind = max(_CHASE_BEHIND * zoom, self._least_behind(height, slope, pane.top))
        usual_pitch = self._pitch_under_the_hud(height, behind, slope, pane.top)

        # The player's own pitch swings the eye round the point that it looks at.
        distance = height / sin(radians(usual_pitch))
        ahead = distance * cos(radians(usual_pitch)) - behind
        pitch = clamped(usual_pitch + pitch, *_CHASE_PITCHES)
        rider = (self._tank.x, self._tank.z)
        x, z = stepped_over_ground(*rider, yaw, ahead, right=_SHIFT_BESIDE_EDGE * inwards * zoom)
        y = max(CLEAR_HEIGHT - distance * sin(radians(pitch)), 0)
        span = distance * slope
        return Pose(x, y, z, yaw, pitch, span, _fov_of(slope), is_low=True, glade=1, rider=rider)

    def _least_behind(self, height: float, slope: float, hud: float) -> float:
        """How far back the eye must be, to fit the tank and the field's far end under the HUD.

        That is further than usual on a long field, or in a low pane.
        """
        room = _middle_to_hud(slope, hud) + atan(slope * _LOWEST_TANK)
        behind_for_endless_field = height / tan(room)
        down_to_far_end = atan2(height - _BOSS_HEIGHT, behind_for_endless_field + self._far_end)
        return height / tan(room + down_to_far_end)

    def _pitch_under_the_hud(self, height: float, behind: float, slope: float, hud: float) -> float:
        """The pitch at which the field's far end is just under the HUD's share of the picture.

        So no card covers an enemy ahead, and the camera looks down as the far end comes nearer.
        """
        down_to_far_end = atan2(height - _BOSS_HEIGHT, behind + self._far_end)
        middle_to_hud = _middle_to_hud(slope, hud)
        down_to_tank = atan2(height, behind)
        middle_to_lowest_tank = atan(slope * _LOWEST_TANK)
        pitch = max(down_to_far_end + middle_to_hud, down_to_tank - middle_to_lowest_tank)
        return min(degrees(pitch), _STEEPEST_UNASKED)

    def cockpit(self, pane: Framing, zoom: float, yaw: float, pitch: float) -> Pose:
        """The pose whose eye is in the tank's hatch, with the player's own zoom, yaw and pitch."""
        slope = _slope(_COCKPIT_FOV, pane.aspect) * min(zoom, _COCKPIT_WIDEST_ZOOM)
        yaw += self.trailing.heading
        pitch = clamped(_COCKPIT_PITCH + pitch, *_COCKPIT_PITCHES)

        rider = (self._tank.x, self._tank.z)
        ahead = _COCKPIT_DISTANCE * cos(radians(pitch)) - _HATCH_BEHIND_MIDDLE
        x, z = stepped_over_ground(*rider, yaw, ahead)
        y = _HATCH_HEIGHT - _COCKPIT_DISTANCE * sin(radians(pitch))
        span = _COCKPIT_DISTANCE * slope
        return Pose(x, y, z, yaw, pitch, span, _fov_of(slope), is_low=True, vault=1, rider=rider)
