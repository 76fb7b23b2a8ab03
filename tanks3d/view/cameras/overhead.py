"""The cameras that look down on the field: all of it, or the part where the players are."""

from collections.abc import Sequence
from dataclasses import replace
from math import radians, tan
from typing import Final, NamedTuple

from tanks3d.view.cameras.poses import Framing, Pose, Target, clamped, narrowness


class Angle(NamedTuple):
    """How an overhead camera looks at the field, in degrees."""

    yaw: float
    pitch: float
    fov: float
    is_low: bool = False
    sides_needed: float = 1
    """The share of the HUD's sides to keep clear of: less where the corners are free anyway."""


ANGLES: Final = {
    "top": Angle(yaw=0, pitch=63, fov=24),
    "court": Angle(yaw=0, pitch=82, fov=22),
    "flat": Angle(yaw=0, pitch=90, fov=5),
    "iso": Angle(yaw=17, pitch=50, fov=20, sides_needed=0.72),
    "low": Angle(yaw=0, pitch=56, fov=32, is_low=True, sides_needed=0.7),
}
USUAL_WIDEST_ZOOM: Final = 1.6

_PITCHES: Final = (30, 90)
_HEIGHTS_IN_VIEW: Final = (-3, 8)
"""From the bed of a pond to the top of a wall."""
_AROUND_THE_FIELD: Final = 9
_AROUND_THE_PLAYERS: Final = 40
_WIDEST_READABLE_SPAN: Final = 250
"""If the whole field needs more than this, the camera follows the players instead."""
_FOLLOWING_SPAN: Final = 165
_JUST_PAST: Final = 1.01
_SHARE_KEPT_ON_THE_FIELD: Final = 0.8
_SHARE_OF_SPARE_ROOM: Final = 0.85


class Overhead:
    """Works out an overhead camera's pose on each frame."""

    def __init__(self) -> None:
        self.shows_whole_field = True
        self.widest_zoom = USUAL_WIDEST_ZOOM
        """Always enough to take in the whole field."""
        self._fitted_for: object = None
        self._whole: Pose | None = None

    def pose(
        self,
        angle: Angle,
        field: tuple[int, int],
        framing: Framing,
        zoom: float,
        players: Sequence[Target],
        follows: bool,
    ) -> Pose:
        """Unless it `follows`, it starts from the whole field, however large that is."""
        pitch = clamped(angle.pitch, *_PITCHES)
        unplaced = Pose(0, 0, 0, angle.yaw, pitch, span=1, fov=angle.fov, is_low=angle.is_low)
        framing = framing._replace(sides=framing.sides * angle.sides_needed)
        whole = self._whole_field(unplaced, field, framing)

        usual_span = whole.span
        if follows and whole.span > _WIDEST_READABLE_SPAN * narrowness(framing.aspect):
            usual_span = _FOLLOWING_SPAN * narrowness(framing.aspect)
        self.widest_zoom = max(whole.span / usual_span * _JUST_PAST, USUAL_WIDEST_ZOOM)
        span = usual_span * zoom
        self.shows_whole_field = span >= whole.span or not players
        if self.shows_whole_field:
            return replace(whole, span=span)

        xs = [player.x for player in players]
        ys = [-player.z for player in players]
        around_players = _fitted(unplaced, xs, ys, _AROUND_THE_PLAYERS, framing)
        span = clamped(span, around_players.span, whole.span)
        return _following(whole, around_players, span, field, framing)

    def _whole_field(self, unplaced: Pose, field: tuple[int, int], framing: Framing) -> Pose:
        """The same as on the last frame, nearly always, so it is kept."""
        if not self._whole or self._fitted_for != (unplaced, field, framing):
            self._fitted_for = (unplaced, field, framing)
            width, height = field
            self._whole = _fitted(unplaced, [0, width], [0, height], _AROUND_THE_FIELD, framing)
        return self._whole


def _following(
    whole: Pose, around_players: Pose, span: float, field: tuple[int, int], framing: Framing
) -> Pose:
    """A pose on the players, which hangs back near the edges to keep the picture full of field."""
    width, height = field
    half_width_seen = span * framing.aspect * (1 - framing.sides)
    half_height_seen = span * (1 - 2 * framing.top)
    # It hangs back by no more than the room that the players leave.
    spare_share = max(span - around_players.span, 0) / span * _SHARE_OF_SPARE_ROOM
    room = min(half_width_seen, half_height_seen) * spare_share

    def hung_back(wanted: float, centre: float, whole_aim: float, half_seen: float) -> float:
        # Perspective puts the aim off the field's centre, in proportion to how much is in view.
        middle = centre + (whole_aim - centre) * span / whole.span
        half_side = abs(centre)
        reach = max(half_side - half_seen * _SHARE_KEPT_ON_THE_FIELD, 0)
        on_the_field = clamped(wanted, middle - reach, middle + reach)
        return clamped(on_the_field, wanted - room, wanted + room)

    x = hung_back(around_players.x, width / 2, whole.x, half_width_seen)
    z = hung_back(around_players.z, -height / 2, whole.z, half_height_seen)
    return replace(whole, x=x, z=z, span=span)


class _Squeeze(NamedTuple):
    """Two opposite sides of a camera's view, such as left and right, closed in on some points."""

    slopes: tuple[float, float]
    """How fast each side spreads with distance: the right or upper one, and then the other."""
    reaches: tuple[float, float]
    """How far out from the middle each side then is, at the depth of the points' centre."""

    @classmethod
    def around(cls, points: list[tuple[float, float]], high: float, low: float) -> "_Squeeze":
        """Each point is an offset along this axis, and a depth."""
        high_reach = max(offset - high * depth for offset, depth in points)
        low_reach = max(-offset - low * depth for offset, depth in points)
        return cls((high, low), (high_reach, low_reach))

    @property
    def distance(self) -> float:
        """How far back the two sides meet, which is where the eye must be."""
        return sum(self.reaches) / sum(self.slopes)

    def shift(self, distance: float) -> float:
        """How far an eye at this distance must move along the axis, to leave equal margins."""
        high, low = self.slopes
        high_reach, low_reach = self.reaches
        return (high_reach - low_reach - (high - low) * distance) / 2


def _fitted(pose: Pose, xs: list[float], ys: list[float], margin: float, framing: Framing) -> Pose:
    """The pose, moved so that these pixels of the field and a margin just fit in view."""
    half_width = (max(xs) - min(xs)) / 2 + margin
    half_length = (max(ys) - min(ys)) / 2 + margin
    corners = [
        pose.along_axes((east, height, north))
        for east in (-half_width, half_width)
        for north in (-half_length, half_length)
        for height in _HEIGHTS_IN_VIEW
    ]
    slope = tan(radians(pose.fov / 2))
    side_slope = slope * framing.aspect * (1 - framing.sides)
    sideways = _Squeeze.around(
        [(across, ahead) for across, _, ahead in corners],
        high=side_slope,
        low=side_slope - 2 * slope * framing.aspect * framing.left,
    )
    upright = _Squeeze.around(
        [(up, ahead) for _, up, ahead in corners],
        high=slope * (1 - 2 * framing.top),
        low=slope * (1 - 2 * framing.bottom),
    )
    distance = max(sideways.distance, upright.distance)
    across = sideways.shift(distance)
    up = upright.shift(distance)

    (right_x, _, right_z), (up_x, up_y, up_z), (forward_x, forward_y, forward_z) = pose.axes()
    # The point looked at is then slid along the line of sight, down to the floor.
    slide = up * up_y / -forward_y
    x = (min(xs) + max(xs)) / 2 + across * right_x + up * up_x + slide * forward_x
    z = -(min(ys) + max(ys)) / 2 + across * right_z + up * up_z + slide * forward_z
    return replace(pose, x=x, y=0.0, z=z, span=(distance + slide) * slope)
