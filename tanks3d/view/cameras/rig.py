"""The camera that a player has chosen, with their zoom and orbit, and the glides between poses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from math import dist
from typing import Final

from tanks3d.text import phrase, tr
from tanks3d.view.cameras import moments
from tanks3d.view.cameras.moments import Spotlight
from tanks3d.view.cameras.overhead import ANGLES, USUAL_WIDEST_ZOOM, Overhead
from tanks3d.view.cameras.poses import Framing, Pose, Target, clamped, pane_aspect, panes, smooth
from tanks3d.view.cameras.riding import CHASE_TURN_RATE, CLEAR_HEIGHT, COCKPIT_TURN_RATE, Follower

RIDING: Final = ("chase", "cockpit")
_TITLES: Final = {
    "top": phrase("Top"),
    "court": phrase("Top"),
    "flat": phrase("Flat"),
    "iso": phrase("Iso"),
    "chase": phrase("Chase"),
    "cockpit": phrase("Cockpit"),
    "low": phrase("Low"),
    "side": phrase("Side"),
    "angled": phrase("Angled"),
}
_GLIDE_SECONDS: Final = 0.5
_ZOOM_A_NOTCH: Final = 0.87
_CLOSEST_ZOOM: Final = 0.3
_ZOOM_HEAD_START: Final = 0.3
"""A zoom's glide starts this share of the way along, so that the wheel is felt at once."""
_ORBIT_PITCHES: Final = (-60, 45)
_ADJUSTED_YAWS: Final = (-40, 40)
_ADJUSTED_PITCHES: Final = (4, 60)
_HATCH_ROOM: Final = 4
"""How far an eye can move from a hatch and still be over the tank."""


def camera_title(name: str) -> str:
    return tr(_TITLES[name])


class CameraRig:
    """Turns the chosen camera, and any moment that is being staged, into poses for each frame."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.spotlight: Spotlight | None = None
        self.free: Pose | None = None
        """Photo mode's pose, which overrides all else."""
        self.follows = True
        """Whether an overhead camera follows the players over a field too large to read."""
        self.shows_whole_field = True

        # What the player has done to the chosen camera.
        self._zoom = 1.0
        self._yaw = 0.0
        self._pitch = 0.0

        self._overhead = Overhead()
        self._followers: list[Follower] = []
        self._poses: list[Pose] = []

        self._glide_origins: list[Pose] = []
        self._glide_share = 0.0
        self._glide_seconds = _GLIDE_SECONDS

        self._spotlight_age = 0.0
        self._spotlight_skipped = False
        self._jolt_place: Target | None = None
        self._jolt_age = 0.0

    @property
    def riding(self) -> bool:
        """Whether the camera turns with a tank."""
        return self.name in RIDING

    @property
    def quarter_turns(self) -> int:
        """How far an overhead camera has been orbited from north, to the nearest quarter turn."""
        if self.name not in ANGLES:
            return 0
        return round((ANGLES[self.name].yaw + self._yaw) / 90) % 4

    def select(self, name: str) -> None:
        self.name = name
        self._zoom = 1.0
        self._yaw = 0.0
        self._pitch = 0.0
        self.ease()

    def look_at(self, spotlight: Spotlight | None) -> None:
        """Swoop to the spotlight, or with None go back. One that was skipped stays skipped."""
        if self._spotlight_skipped and spotlight:
            return
        self._spotlight_skipped = False
        if spotlight != self.spotlight:
            self.spotlight = spotlight
            self._spotlight_age = 0.0
            self.ease(seconds=moments.SWOOP_SECONDS if spotlight else _GLIDE_SECONDS)

    def sweep_from(self, place: Target) -> None:
        """Begin close to this place, and sweep out to the usual view."""
        self._poses = [moments.opening(place)]
        self.ease(seconds=moments.OPENING_SECONDS)

    def jolt(self, place: Target) -> None:
        """Lean in towards this place for a moment."""
        self._jolt_place = place
        self._jolt_age = 0.0

    def skip(self) -> None:
        """Cut short whatever moment is being staged."""
        if self.spotlight and self._spotlight_age < moments.DEAF_SECONDS:
            return
        sweeping = self._glide_share < 1 and self._glide_seconds > _GLIDE_SECONDS
        jolting = self._jolt_place and self._jolt_age > moments.DEAF_SECONDS / 2
        if self.spotlight or sweeping or jolting:
            self._spotlight_skipped = self.spotlight is not None
            self.spotlight = None
            self._jolt_place = None
            self.ease(seconds=_GLIDE_SECONDS / 2)

    def ease(self, head_start: float = 0.0, seconds: float = _GLIDE_SECONDS) -> None:
        """Glide from the present poses to wherever the next frames ask for."""
        self._glide_origins = self._poses
        self._glide_share = head_start
        self._glide_seconds = seconds

    def zoom(self, notches: int) -> None:
        """Positive notches go closer."""
        widest = USUAL_WIDEST_ZOOM if self.riding else self._overhead.widest_zoom
        self._zoom = clamped(self._zoom * _ZOOM_A_NOTCH**notches, _CLOSEST_ZOOM, widest)
        self.ease(head_start=_ZOOM_HEAD_START)

    def orbit(self, yaw: float, pitch: float) -> None:
        self._yaw += yaw
        self._pitch = clamped(self._pitch + pitch, *_ORBIT_PITCHES)

    def release(self) -> None:
        """End an orbit. A riding camera swings back behind its tank, so that up stays forward."""
        if self.riding:
            self._yaw = 0.0
            self._pitch = 0.0
            self.ease()

    def update(
        self, seconds: float, field: tuple[int, int], targets: Sequence[Target], framing: Framing
    ) -> list[Pose]:
        """This frame's pose, or one for each target when the screen is split."""
        self._follow(seconds, targets, field)
        self._spotlight_age += seconds
        self.shows_whole_field = False
        if self.spotlight:
            goals = [self.spotlight.pose(self._spotlight_age, framing)]
        elif self.riding:
            goals = self._riding_poses(framing)
        else:
            goals = [self._overhead_pose(field, framing)]
            self.shows_whole_field = self._overhead.shows_whole_field
        if self._jolt_place:
            goals = [moments.jolted(goal, self._jolt_place, self._jolt_age) for goal in goals]
            if self._jolt_age >= moments.JOLT_SECONDS:
                self._jolt_place = None
            self._jolt_age += seconds
        return self.glide(seconds, goals)

    def adjusted(self, pose: Pose) -> Pose:
        """The pose with the player's zoom and orbit, for a view that works out its own poses."""
        yaw = pose.yaw + clamped(self._yaw, *_ADJUSTED_YAWS)
        pitch = clamped(pose.pitch + self._pitch, *_ADJUSTED_PITCHES)
        return replace(pose, yaw=yaw, pitch=pitch, span=pose.span * self._zoom)

    def glide(self, seconds: float, goals: list[Pose]) -> list[Pose]:
        """This frame's poses: the goals, or on the way to them during a glide."""
        self._glide_share = min(self._glide_share + seconds / self._glide_seconds, 1.0)
        if self.free:
            self._poses = [self.free]
        elif self._glide_origins and self._glide_share < 1:
            share = smooth(self._glide_share)
            pairs = zip(cycle(self._glide_origins), goals)  # one pose may split into several
            self._poses = [_between(origin, goal, share) for origin, goal in pairs]
        else:
            self._poses = goals
        return self._poses

    def _follow(self, seconds: float, targets: Sequence[Target], field: tuple[int, int]) -> None:
        if len(targets) != len(self._followers):
            if self._followers:
                self.ease()
            self._followers = [Follower(target, field) for target in targets]
        turn_rate = CHASE_TURN_RATE if self.name == "chase" else COCKPIT_TURN_RATE
        for follower, target in zip(self._followers, targets, strict=True):
            follower.follow(seconds, target, field, turn_rate)

    def _riding_poses(self, framing: Framing) -> list[Pose]:
        count = len(self._followers)
        pane = Framing(pane_aspect(framing.aspect, count), top=framing.top / panes(count)[0].height)
        ride = Follower.chase if self.name == "chase" else Follower.cockpit
        return [
            ride(follower, pane, self._zoom, self._yaw, self._pitch) for follower in self._followers
        ]

    def _overhead_pose(self, field: tuple[int, int], framing: Framing) -> Pose:
        usual = ANGLES[self.name]
        angle = usual._replace(yaw=usual.yaw + self._yaw, pitch=usual.pitch + self._pitch)
        players = [follower.trailing for follower in self._followers]
        return self._overhead.pose(angle, field, framing, self._zoom, players, self.follows)


def _between(origin: Pose, goal: Pose, share: float) -> Pose:
    """A pose on the way. Into or out of a cockpit, the way arches over walls and the eagle."""
    pose = origin.towards(goal, share)
    both_in_cockpits = origin.vault == goal.vault == 1
    if both_in_cockpits and dist(origin.eye, goal.eye) < _HATCH_ROOM:
        return pose
    eye_x, eye_y, eye_z = pose.eye
    hatches = [(x, z) for x, y, z in (origin.eye, goal.eye) if y < CLEAR_HEIGHT]
    from_hatch = min((dist((eye_x, eye_z), hatch) for hatch in hatches), default=_HATCH_ROOM)
    lift = max(CLEAR_HEIGHT - eye_y, 0) * smooth(from_hatch / _HATCH_ROOM)
    return replace(pose, y=pose.y + lift)
