"""Snow, dust, seeds and fireflies. Where each is follows from the time, so none is kept.

They are far smaller than a shell and have no dark rim, so that nobody takes one for a shell.
"""

from collections.abc import Sequence
from functools import cache
from math import cos, radians, sin
from typing import Final, NamedTuple

import numpy as np

from tanks3d.view.cameras.poses import Pose
from tanks3d.view.render import sprite_columns as column
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import UPRIGHT
from tanks3d.view.themes import Motes

_CEILING: Final = 44
_WANDER: Final = 3
_FADING_EDGE: Final = 5
"""All three are pixels. A mote fades as it nears a side of its box, where it wraps round."""
_FEWER_WHEN_CALM: Final = 3


class _Cloud(NamedTuple):
    """The box of air that the motes fill, around what a camera looks at."""

    side: float
    ahead: float
    """How far its middle lies beyond the point looked at."""
    mote_scale: float


_FROM_ABOVE: Final = _Cloud(side=440, ahead=0, mote_scale=2.4)
_FROM_LOW_DOWN: Final = _Cloud(side=190, ahead=40, mote_scale=1.3)


class _Swarm(NamedTuple):
    """What makes each mote unlike the others, in a row for each."""

    start: Floats
    phase: Floats
    restlessness: Floats
    bulk: Floats


@cache
def _swarm(count: int) -> _Swarm:
    dice = np.random.default_rng(3).random((count, 5), np.float32)
    return _Swarm(
        start=dice[:, :3].copy(),
        phase=dice[:, 2:] * 40,
        restlessness=0.4 + 0.7 * dice[:, 3:4],
        bulk=0.7 + 0.6 * dice[:, 4:],
    )


def _box_around(pose: Pose, height: float) -> tuple[float, ...]:
    """The corner and the size of a camera's cloud, and the scale of its motes."""
    cloud = _FROM_LOW_DOWN if pose.is_low else _FROM_ABOVE
    yaw = radians(pose.yaw)
    west = pose.x + cloud.ahead * sin(yaw) - cloud.side / 2
    south = pose.z + cloud.ahead * cos(yaw) - cloud.side / 2
    return west, 1, south, cloud.side, height, cloud.side, cloud.mote_scale


def drifting(
    motes: Motes, poses: Sequence[Pose], now: float, calm: bool, unseen: Sequence[int]
) -> Floats:
    """The sprite rows of every camera's motes. Its `unseen` has a bit for each of the others."""
    count = motes.number // _FEWER_WHEN_CALM if calm else motes.number
    start, phase, restlessness, bulk = _swarm(count)

    # These arrays go by camera, mote and axis.
    height = _CEILING * (1 - 0.6 * motes.glow)  # fireflies keep near the ground
    clouds = np.array([[_box_around(pose, height)] for pose in poses], np.float32)
    corner = clouds[..., :3]
    box = clouds[..., 3:6]
    mote_scale = clouds[..., 6:]

    wander = np.sin(phase + now * restlessness)
    blown = np.multiply(motes.wind, now)
    in_the_box = (start * box + blown + _WANDER * wander - corner) % box
    to_sides = np.minimum(in_the_box, box - in_the_box)
    to_nearest_side = np.minimum(np.minimum(to_sides[..., 0], to_sides[..., 1]), to_sides[..., 2])
    presence = np.minimum(to_nearest_side / _FADING_EDGE, 1)
    twinkle = 1 - motes.glow * 0.45 * (1 + wander[:, 1])

    rows = np.zeros((len(poses), count, column.COUNT), np.float32)
    rows[..., column.PLACE] = in_the_box + corner
    rows[..., column.SIZE] = motes.size * mote_scale * bulk
    rows[..., column.COLOUR] = motes.colour
    rows[..., column.ALPHA] = np.minimum(1.5 * motes.alpha * presence * twinkle, 1)
    rows[..., column.FRAME] = Frame.GLOW
    rows[..., column.STANCE] = UPRIGHT
    rows[..., column.GLOW] = motes.glow
    rows[..., column.UNSEEN] = np.reshape(unseen, (-1, 1))
    return rows.reshape(-1, column.COUNT)
