"""Snow, dust, seeds and fireflies. Where each is follows from the time, so none is kept."""

from functools import cache
from math import cos, radians, sin
from typing import Final

import numpy as np

from tanks3d.view.cameras.poses import Pose
from tanks3d.view.render.mesh import Floats
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import UPRIGHT, WIDTH
from tanks3d.view.themes import Motes

_CEILING: Final = 44


@cache
def _lots(count: int) -> Floats:
    return np.random.default_rng(3).random((count, 5), np.float32)


def drifting(motes: Motes, pose: Pose, now: float, calm: bool, unseen: int) -> Floats:
    """Sprites in a box that wraps round what one camera looks at. They are far smaller than a
    shell, and have no dark rim."""
    lots, low = _lots(motes.number // (1 + 2 * calm)), pose.fov > 30
    side, ahead, yaw = 190 if low else 440, 40 * low, radians(pose.yaw)
    box = np.array((side, _CEILING * (1 - 0.6 * motes.glow), side), np.float32)
    corner = (pose.x + ahead * sin(yaw) - side / 2, 1, pose.z + ahead * cos(yaw) - side / 2)
    wander = np.sin(lots[:, 2:] * 40 + now * (0.4 + lots[:, 3:4] * 0.7))
    places = (lots[:, :3] * box + np.multiply(motes.wind, now) + 3 * wander - corner) % box
    rows = np.empty((len(lots), WIDTH), np.float32)
    rows[:] = (0, 0, 0, 0, 0, 0, 0, *motes.colour, 0, Frame.GLOW, UPRIGHT, motes.glow, unseen)
    rows[:, :3] = places + corner
    rows[:, 3:5] = motes.size * (1.3 if low else 2.4) * (0.7 + 0.6 * lots[:, 4:])
    inside = (np.minimum(places, box - places).min(1) / 5).clip(0, 1)
    rows[:, 10] = 1.5 * motes.alpha * inside * (1 - motes.glow * 0.45 * (1 + wander[:, 1]))
    rows[:, 10] = rows[:, 10].clip(0, 1)
    return rows
