"""Where the camera is: five angles, zoom, orbit, following, and the eased moves between them."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import Final

from tanks3d.text import phrase, tr
from tanks3d.view.cameras import moments
from tanks3d.view.cameras.moments import Spotlight
from tanks3d.view.cameras.poses import Framing, Pose, Target, fitted, pane_aspect, smooth
from tanks3d.view.cameras.riding import CLEAR_HEIGHT, Follower

_OVERHEAD: Final = {"top": (0, 63, 24), "flat": (0, 90, 5), "iso": (17, 50, 20), "low": (0, 38, 38)}
"""Yaw, pitch and vertical field of view, in degrees."""
_SIDES_NEEDED: Final = {"iso": 0.72, "low": 0.1}
"""These leave the picture's corners free, so the HUD needs less of its sides."""
RIDING: Final = ("chase", "cockpit")
_TITLES: Final = {
    "top": phrase("Top"), "flat": phrase("Flat"), "iso": phrase("Iso"), "chase": phrase("Chase"),
    "cockpit": phrase("Cockpit"), "low": phrase("Low"), "side": phrase("Side"),
    "angled": phrase("Angled"),
}  # fmt: skip
_MOVE_SECONDS: Final = 0.5
_MARGIN: Final = 9
_HATCH_ROOM: Final = 4
"""How far an eye can move from a hatch and still be over the tank."""
_WIDEST_READABLE: Final = 250
_FOLLOWING_SPAN: Final = 165
"""Half the picture's height, in game pixels."""


def camera_title(name: str) -> str:
    return tr(_TITLES[name])


class CameraRig:
    def __init__(self, name: str) -> None:
        self.name = name
        self.spotlight: Spotlight | None = None
        self.free: Pose | None = None
        """It overrides all else."""
        self.follows = self.shows_whole_field = True
        self._zoom, self._yaw, self._pitch = 1.0, 0.0, 0.0
        self._widest_zoom = 1.6
        self._poses: list[Pose] = []
        self._origins: list[Pose] = []
        self._moved, self._move_seconds, self._spotlit = 0.0, _MOVE_SECONDS, 0.0
        self._waved_off = False
        self._jolt: tuple[Target, float] | None = None
        self._followed: list[Follower] = []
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

    def look_at(self, spotlight: Spotlight | None) -> None:
        if self._waved_off and spotlight:
            return
        self._waved_off = False
        if spotlight != self.spotlight:
            self.spotlight, self._spotlit = spotlight, 0.0
            self.ease(seconds=moments.SWOOP_SECONDS if spotlight else _MOVE_SECONDS)

    def sweep_from(self, place: Target) -> None:
        """Begin close to this, and sweep out to the usual view."""
        self._poses = [moments.opening(place)]
        self.ease(seconds=moments.OPENING_SECONDS)

    def jolt(self, place: Target) -> None:
        """Lean in towards this for a moment."""
        self._jolt = place, 0.0

    def skip(self) -> None:
        """Cut short whatever moment is being staged."""
        if self.spotlight and self._spotlit < moments.DEAF_SECONDS:
            return
        sweeping = self._moved < 1 and self._move_seconds > _MOVE_SECONDS
        jolting = self._jolt and self._jolt[1] > moments.DEAF_SECONDS / 2
        if self.spotlight or sweeping or jolting:
            self._waved_off, self.spotlight, self._jolt = bool(self.spotlight), None, None
            self.ease(seconds=_MOVE_SECONDS / 2)

    def ease(self, already: float = 0.0, seconds: float = _MOVE_SECONDS) -> None:
        """Glide from the present pose to wherever the next frames ask for."""
        self._origins, self._moved, self._move_seconds = self._poses, already, seconds

    def zoom(self, notches: int) -> None:
        self._zoom = min(
            max(self._zoom * 0.87**notches, 0.3), 1.6 if self.riding else self._widest_zoom
        )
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
        self._follow(seconds, targets, field)
        self._spotlit += seconds
        self.shows_whole_field = False
        if self.spotlight:
            goals = [self.spotlight.pose(self._spotlit, framing)]
        elif self.riding:
            aspect, turned = pane_aspect(framing.aspect, len(targets)), (self._yaw, self._pitch)
            ride = Follower.chase if self.name == "chase" else Follower.cockpit
            goals = [ride(follower, aspect, self._zoom, *turned) for follower in self._followed]
        else:
            goals = [self._overhead(field, framing)]
        if self._jolt:
            place, age = self._jolt
            self._jolt = (place, age + seconds) if age < moments.JOLT_SECONDS else None
            goals = [moments.jolted(goal, place, age) for goal in goals]
        return self.glide(seconds, goals)

    def adjusted(self, pose: Pose) -> Pose:
        """With the player's zoom and orbit, for a view that works out its own poses."""
        yaw = pose.yaw + min(max(self._yaw, -40), 40)
        pitch = min(max(pose.pitch + self._pitch, 4), 60)
        return replace(pose, yaw=yaw, pitch=pitch, span=pose.span * self._zoom)

    def glide(self, seconds: float, goals: list[Pose]) -> list[Pose]:
        self._moved = min(self._moved + seconds / self._move_seconds, 1.0)
        if self.free:
            goals = [self.free]
        elif self._origins and self._moved < 1:
            share = smooth(self._moved)
            origins = self._origins * len(goals)
            goals = [_between(*pair, share) for pair in zip(origins, goals, strict=False)]
        self._poses = goals
        return goals

    def _follow(self, seconds: float, targets: Sequence[Target], field: tuple[int, int]) -> None:
        if len(targets) != len(self._followed):
            if self._followed:
                self.ease()
            self._followed = [Follower(target, field) for target in targets]
        for follower, target in zip(self._followed, targets, strict=True):
            follower.follow(seconds, target, field, 12 if self.name == "chase" else 18)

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
        usual = whole.span if readable else _FOLLOWING_SPAN * narrowness
        span, self._widest_zoom = usual * self._zoom, max(whole.span / usual * 1.01, 1.6)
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
        # Perspective puts the aim off the field's centre, in proportion to how much is in view.
        centres, share = (field[0] / 2, -field[1] / 2), span / whole.span
        middles = [
            c + (aim - c) * share for c, aim in zip(centres, (whole.x, whole.z), strict=True)
        ]
        x, z = (
            wanted
            + _within(middle + _within(wanted - middle, side / 2 - seen * 0.8) - wanted, room)
            for wanted, middle, side, seen in zip(
                (party.x, party.z), middles, field, in_view, strict=True
            )
        )
        return replace(whole, x=x, z=z, span=span)


def _between(origin: Pose, goal: Pose, share: float) -> Pose:
    """Into or out of a cockpit, or from one to another, it arches over walls and the eagle."""
    pose = origin.towards(goal, share)
    x, y, z = pose.eye
    if origin.vault == goal.vault == 1 and dist(origin.eye, goal.eye) < _HATCH_ROOM:
        return pose
    hatches = (end.eye[::2] for end in (origin, goal) if end.eye[1] < CLEAR_HEIGHT)
    strayed = min((dist((x, z), hatch) for hatch in hatches), default=_HATCH_ROOM)
    return replace(pose, y=pose.y + max(CLEAR_HEIGHT - y, 0) * smooth(strayed / _HATCH_ROOM))


def _within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit) if limit > 0 else 0.0
