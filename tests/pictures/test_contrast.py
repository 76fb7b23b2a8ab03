"""Every enemy stands out from every ground, in every theme and on every quality."""

from math import radians, tan

import numpy as np
import pytest

from tanks3d.rules.battle.data.catalogue import CONVOY, ENEMIES
from tanks3d.rules.level import CELL, THEMES
from tanks3d.storage.settings import QUALITIES
from tests.pictures.drivers import skip_if_high_is_lowered
from tests.support import add_enemy

KINDS = [name for name, kind in ENEMIES.items() if not kind.boss and name != CONVOY]
GROUNDS = {"soil": ".", "ice": "-"}
LEAST_DIFFERENCE = 25
"""In CIELAB, where 2 can just be seen, and black is 100 from white."""

_SIZE = (384, 216)
_APART = 32
_BAND = 48
_TANK_HEIGHT = 5
_HALF_A_HULL = 6
_RGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)


def _lab(picture):
    linear = (np.asarray(picture)[..., :3] / 255) ** 2.2
    xyz = linear @ _RGB_TO_XYZ.T / _RGB_TO_XYZ.sum(axis=1)
    x, y, z = np.moveaxis(np.cbrt(np.maximum(xyz, 0.009)), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def _level(theme):
    """A band of each ground, with room for one enemy of each kind."""
    width = len(KINDS) * _APART // CELL
    rows = [symbol * width for symbol in [*GROUNDS.values(), "."] for _ in range(_BAND // CELL)]
    keys = ["tanks3d level 2", f"theme: {theme}", f"at once: {len(KINDS) * len(GROUNDS)}"]
    return "\n".join([*keys, "map:", *rows, ""])


def _pixel_of(pose, x, y):
    width, height = _SIZE
    across, up, ahead = pose.along_axes(np.array((x, _TANK_HEIGHT, -y)) - pose.eye)
    scale = height / 2 / tan(radians(pose.fov / 2)) / ahead
    return round(width / 2 + across * scale), round(height / 2 - up * scale)


def differences(studio, theme, quality):
    """By kind and ground: how far the hull's pixels are from the bare ground's, at the median."""
    stage = studio.play(f"--practice --quality {quality}", _level(theme))
    studio.wait(1)
    bare = _lab(studio.picture())
    enemies = {}
    for row, ground in enumerate(GROUNDS):
        for column, kind in enumerate(KINDS):
            x = column * _APART + 8
            y = row * _BAND + 16
            enemies[kind, ground] = add_enemy(stage, x, y, kind, still=False)
    scene = studio.app.scene
    scene.leap()
    scene.tick([], audible=False)
    difference = np.linalg.norm(_lab(studio.picture()) - bare, axis=-1)

    (pose,) = scene.diorama.poses
    found = {}
    for key, enemy in enemies.items():
        x, y = enemy.centre
        left, top = _pixel_of(pose, x - _HALF_A_HULL, y - _HALF_A_HULL)
        right, bottom = _pixel_of(pose, x + _HALF_A_HULL, y + _HALF_A_HULL)
        found[key] = np.median(difference[top:bottom, left:right])
    return found


@pytest.mark.parametrize("quality", QUALITIES)
@pytest.mark.parametrize("theme", THEMES)
def test_every_enemy_stands_out(engine, tmp_path, theme, quality):
    from tests.pictures.studio import Studio, window_of_size

    if quality == "high":
        skip_if_high_is_lowered(engine)
    with window_of_size(engine, _SIZE):
        studio = Studio(engine, tmp_path)
        try:
            found = differences(studio, theme, quality)
        finally:
            studio.close()
    assert {key: value for key, value in found.items() if value < LEAST_DIFFERENCE} == {}
