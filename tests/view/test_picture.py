from dataclasses import replace

import numpy as np
import pytest

from tanks3d.match.digest import digest
from tanks3d.rules.battle.campaign import Campaign
from tanks3d.rules.level import EMPTY, TREES
from tanks3d.storage.levels import packs
from tanks3d.storage.settings import CAMERAS
from tests.support import WALLED, add_enemy, block, play


def test_drawing_never_changes_the_state(user):
    game = user.start(packs.campaign().level(3), seed=5)
    for key in "12345":
        user.tap(key)
        user.wait(30, fps=15)
        user.look()
    unseen = Campaign(game.pack.levels, game.setup).stage
    play(unseen, game.stage.tick)
    assert game.stage.tick > 600
    assert digest(unseen.facts()) == digest(game.stage.facts())


@pytest.mark.parametrize("camera", CAMERAS)
def test_trees_hide_an_enemy_from_every_camera(user, camera):
    stage = user.start(WALLED.painted(block(6, 10, 6, 6), TREES), practice=True).stage
    user.tap(str(CAMERAS.index(camera) + 1))
    enemy = add_enemy(stage, 64, 96)
    user.wait(10, fps=10)

    def pixels_changed_by_moving(y):
        pictures = []
        for x in (56, 72):
            stage.traffic.put(enemy, x, y)
            enemy.serial += 1
            user.app.scene.tick([])
            pictures.append(user.look())
        return np.count_nonzero(pictures[0] - pictures[1])

    assert pixels_changed_by_moving(96) == 0
    assert pixels_changed_by_moving(150) > 500


def test_terrain_follows_the_state_without_any_event(user):
    stage = user.start(replace(WALLED, theme="snow"), practice=True).stage

    def brick_pixels():
        red, _, blue = np.moveaxis(user.look()[380:500, 420:540], 2, 0)
        return np.count_nonzero((red > 170) & (blue < 90))

    before = brick_pixels()
    stage.terrain.fill(block(11, 23, 4, 1), EMPTY)
    assert brick_pixels() < before - 500
