"""Each camera sees a thing in the detail that its size on screen is worth."""

from collections.abc import Callable, Sequence
from math import hypot
from typing import Final

from panda3d.core import BitMask32, NodePath

from tanks3d.rules.game import MOST_SEATS
from tanks3d.view.cameras.poses import Pose, panes
from tanks3d.view.render.quality import CLOSE, Detail, Quality

SEEN_BY_SUN: Final = BitMask32.bit(MOST_SEATS)
"""The bits below it are the cameras'."""
Details = tuple[Detail | None, ...]
"""For each camera; none where it is not to see the thing at all."""
_LONG_LENS: Final = 30
"""Degrees. Through a narrower one all things get one detail, so none changes as it drives."""
_TALLEST_PICTURE: Final = 1200
"""Pixels. A sharper screen is seldom a larger one, and has enough to do already."""


class Viewpoints:
    def __init__(self, quality: Quality, poses: Sequence[Pose], picture_height: int) -> None:
        self._detail_at = quality.detail_at
        half = min(picture_height, _TALLEST_PICTURE) * panes(len(poses))[0].height / 2
        self._views = [
            (*pose.eye, half / pose.span, pose.distance * (pose.fov > _LONG_LENS)) for pose in poses
        ]
        self.even = not any(view[-1] for view in self._views)
        self.sparing = len(poses) > 1 and not quality.per_pixel
        """A split screen on `fast` has no time for what is only decoration."""
        self._usual = tuple(quality.detail_at(view[3]) for view in self._views)

    @property
    def roughly(self) -> object:
        """While this stays the same, so does the detail of anything large."""
        eyes = [(x // 16, z // 16) for x, _, z, _, distance in self._views if distance]
        return eyes, [round(view[3], 1) for view in self._views]

    def details_at(
        self, x: float, z: float, enlarged: float = 1, reach: float = 0
    ) -> tuple[Detail, ...]:
        """For the nearest part of a square that reaches this far from its middle."""
        if self.even and enlarged == 1:
            return self._usual
        details = []
        for eye_x, eye_y, eye_z, size, distance in self._views:
            if distance:
                across, along = max(abs(x - eye_x) - reach, 0), max(abs(z - eye_z) - reach, 0)
                size *= distance / hypot(across, along, eye_y)
            details.append(self._detail_at(size * enlarged))
        return tuple(details)


class Detailed:
    """A node whose levels of detail are made when they are first looked at."""

    def __init__(
        self,
        parent: NodePath,
        make: Callable[[NodePath, Detail], object],
        finest_shadow: Detail = CLOSE,
    ) -> None:
        self.path, self._make = parent.attach_new_node("detailed"), make
        self._finest_shadow = finest_shadow
        self._levels: dict[Detail, NodePath] = {}
        self._shown: Details = ()

    def show(self, details: Details) -> None:
        if details == self._shown:
            return
        self._shown, wanted = details, {detail for detail in details if detail is not None}
        shadow = {min(max(wanted), self._finest_shadow)} if wanted else set()
        for detail in (wanted | shadow) - self._levels.keys():
            self._levels[detail] = self.path.attach_new_node(detail.name)
            self._make(self._levels[detail], detail)
        for detail, level in self._levels.items():
            cameras = BitMask32(sum(1 << view for view, own in enumerate(details) if own == detail))
            level.hide(BitMask32.lower_on(MOST_SEATS + 1))
            level.show(cameras | SEEN_BY_SUN if detail in shadow else cameras)

    def forget(self) -> None:
        """What it shows has changed."""
        self.path.node().remove_all_children()
        self._levels, self._shown = {}, ()
