"""Levels of detail: each camera sees a thing in the detail that its size on screen is worth."""

from collections.abc import Callable, Sequence
from math import hypot
from typing import Final, NamedTuple

from panda3d.core import BitMask32, NodePath

from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import TILE
from tanks3d.view.cameras.poses import Pose, Vector, panes
from tanks3d.view.render.chores import AT_LEISURE, SOON, Chores
from tanks3d.view.render.quality import CLOSE, Detail, Quality

SEEN_BY_SUN: Final = BitMask32.bit(MOST_SEATS)
"""The camera mask of the shadow map. The bits below it are the panes' cameras."""
_EVERY_CAMERA_AND_SUN: Final = BitMask32.lower_on(MOST_SEATS + 1)
_TALLEST_PICTURE: Final = 1200
"""Pixels. A sharper screen is seldom a larger one, and has enough to do already."""
_HAZY_PITCH: Final = 29
"""Degrees. A line of sight that is steeper meets the ground before haze begins."""
_LARGEST_DISTANT_SIZE: Final = 4

Details = tuple[Detail | None, ...]
"""A detail for each camera, or None where that camera is not to see the thing at all."""


class _Viewpoint(NamedTuple):
    eye: Vector
    size: float
    """Screen pixels to a game pixel, at the point that the camera looks at."""
    distance: float
    """To that point."""
    is_low: bool


def _is_distant(pose: Pose, view: _Viewpoint) -> bool:
    is_steep = pose.pitch - pose.fov / 2 > _HAZY_PITCH
    return is_steep and view.size <= _LARGEST_DISTANT_SIZE


class Viewpoints:
    """This frame's cameras, as far as they decide the detail of things.

    A camera high above the field gives everything one detail, so that none changes as it drives.
    """

    def __init__(self, quality: Quality, poses: Sequence[Pose], picture_height: int) -> None:
        self._detail_at = quality.detail_at
        pane_height = min(picture_height, _TALLEST_PICTURE) * panes(len(poses))[0].height
        self._views = [
            _Viewpoint(pose.eye, pane_height / 2 / pose.span, pose.distance, pose.is_low)
            for pose in poses
        ]
        self._usual = tuple(quality.detail_at(view.size) for view in self._views)
        self.even = not any(pose.is_low for pose in poses)
        """Whether a thing's detail is the same wherever it is."""
        self.sparing = len(poses) > 1 and not quality.per_pixel
        """Whether to leave out what is only decoration, as a split screen on `fast` must."""
        self.distant = not quality.per_pixel and all(map(_is_distant, poses, self._views))
        """Whether `fast` can leave out haze and the ground's finest grain, which would not show."""
        self.layout = [pose.is_low for pose in poses]
        """How many cameras there are, and of which kind."""
        low_eyes = [view.eye for view in self._views if view.is_low]
        tiles_under_them = [(x // TILE, z // TILE) for x, _, z in low_eyes]
        sizes = [round(view.size, 1) for view in self._views]
        self.roughly: object = tiles_under_them, sizes, self._usual, self.distant
        """A value that stays the same for as long as the detail of anything large does."""

    def details_at(
        self, x: float, z: float, enlarged: float = 1, reach: float = 0
    ) -> tuple[Detail, ...]:
        """Each camera's detail for the nearest part of a square that reaches so far from x, z."""
        if self.even and enlarged == 1:
            return self._usual
        details = []
        for (eye_x, eye_y, eye_z), size, distance, is_low in self._views:
            if is_low:
                across = x - eye_x
                along = z - eye_z
                if reach:
                    across = max(abs(across) - reach, 0)
                    along = max(abs(along) - reach, 0)
                size *= distance / hypot(across, along, eye_y)
            details.append(self._detail_at(size * enlarged))
        return tuple(details)


class Detailed:
    """A node whose levels of detail are each made when a camera first needs it."""

    def __init__(
        self,
        parent: NodePath,
        make: Callable[[NodePath, Detail], object],
        finest_shadow: Detail | None = CLOSE,
    ) -> None:
        """`make` is given an empty node, and hangs the thing under it in that detail.

        With None as its `finest_shadow`, the sun does not see it.
        """
        self.path = parent.attach_new_node("detailed")
        self._make = make
        self._finest_shadow = finest_shadow
        self._levels: dict[Detail, NodePath] = {}
        self.shown: Details = ()

    def show(self, details: Details) -> None:
        if details == self.shown:
            return
        self.shown = details
        for level in self._levels.values():
            level.hide(_EVERY_CAMERA_AND_SUN)
        for camera, detail in enumerate(details):
            if detail is not None:
                self._level(detail).show(BitMask32.bit(camera))
        shadow = self._shadow_for(details)
        if shadow is not None:
            self._level(shadow).show(SEEN_BY_SUN)

    def _shadow_for(self, details: Details) -> Detail | None:
        wanted = [detail for detail in details if detail is not None]
        if not wanted or self._finest_shadow is None:
            return None
        return min(max(wanted), self._finest_shadow)

    def prepare(self, details: Details, chores: Chores) -> bool:
        """Have the levels made that `show` would need. Returns whether they are all there."""
        if details == self.shown:
            return True
        needed = [detail for detail in (*details, self._shadow_for(details)) if detail is not None]
        for detail in needed:
            if detail not in self._levels:
                chores.add(AT_LEISURE, self._level, detail)
        return all(detail in self._levels for detail in needed)

    def renew(self, chores: Chores, patience: float) -> None:
        """The thing has changed. The levels that are shown stay until they have been made again."""
        for detail in list(self._levels):
            if detail in self.shown:
                chores.add(patience, self._make_again, detail)
            elif detail == self._shadow_for(self.shown):
                chores.add(SOON, self._make_again, detail)
            else:
                self._levels.pop(detail).remove_node()

    def _make_again(self, detail: Detail) -> None:
        if detail in self._levels:  # it may have been thrown away meanwhile
            level = self._levels[detail]
            level.node().remove_all_children()
            self._make(level, detail)

    def _level(self, detail: Detail) -> NodePath:
        if detail not in self._levels:
            level = self.path.attach_new_node(detail.name)
            self._make(level, detail)
            level.hide(_EVERY_CAMERA_AND_SUN)
            self._levels[detail] = level
        return self._levels[detail]

    def forget(self) -> None:
        """Throw the levels away, because the thing has changed."""
        self.path.node().remove_all_children()
        self._levels = {}
        self.shown = ()
