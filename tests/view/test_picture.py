from dataclasses import replace

import numpy as np
import pytest

from tanks3d.levels.collection import packs
from tanks3d.match.digest import digest
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.buttons import RIGHT, UP
from tanks3d.rules.level import EMPTY, STEEL, TREES, Level
from tanks3d.rules.terrain_table import terrain_named
from tanks3d.storage.settings import CAMERAS
from tanks3d.ui.toolkit.canvas import Canvas
from tanks3d.view.games.aiming import line_of_fire
from tanks3d.view.terrain.ground_map import scorch
from tests.support import WALLED, add_enemy, block, play
from tools.benchmark.load import load_of

WOOD_AT_NIGHT = replace(WALLED.painted(block(6, 10, 6, 6), TREES), theme="night")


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


@pytest.mark.parametrize(
    ("camera", "quality"), [*((camera, "fast") for camera in CAMERAS), ("chase", "medium")]
)
def test_trees_hide_an_enemy_its_shadow_and_its_lights_from_every_camera(user, camera, quality):
    user.app.change_settings(quality=quality)
    stage = user.start(WOOD_AT_NIGHT, practice=True).stage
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
    assert user.app.renderer.quality.name == quality


def test_terrain_follows_the_state_without_any_event(user):
    stage = user.start(replace(WALLED, theme="snow"), practice=True).stage

    def brick_pixels():
        red, _, blue = np.moveaxis(user.look()[380:500, 420:540], 2, 0)
        return np.count_nonzero((red > 130) & (blue < 90))

    before = brick_pixels()
    stage.terrain.fill(block(11, 23, 4, 1), EMPTY)
    assert brick_pixels() < before - 500


@pytest.mark.parametrize("camera", ["iso", "chase"])
def test_high_keeps_to_its_budget_on_the_stage_with_most_to_draw(user, camera):
    user.app.change_settings(quality="high", camera=camera)
    user.app.renderer.size = (1920, 1080)  # which decides the detail; nothing is rendered
    user.start(packs.campaign().level(14))
    user.wait(40, fps=5)
    draw_calls, triangles = load_of(user.app)
    assert 50 < draw_calls < 150
    assert 250_000 < triangles < 500_000


def test_the_aiming_line_ends_at_a_wall_or_a_foe_but_never_at_a_hidden_one(user):
    stage = user.start(WOOD_AT_NIGHT.painted(block(8, 4, 2, 2), STEEL), practice=True).stage
    player, enemy, view = stage.players[0], add_enemy(stage, 64, 96), user.app.scene.view

    def aim_with_enemy_at(y):
        stage.traffic.put(enemy, 64, y)
        user.wait(1)
        (leg,) = line_of_fire(stage, player, view.tanks)
        return leg.length, leg.ends_on_foe

    (to_the_wall, on_foe), y = aim_with_enemy_at(96), player.centre[1]
    assert (to_the_wall, on_foe) == (pytest.approx(y - 48, abs=4), False)
    assert aim_with_enemy_at(144) == (y - enemy.y - 16, True)


def test_the_aiming_line_goes_round_a_reflector(user):
    level = WALLED.painted(block(8, 10, 2, 2), terrain_named("reflector_rising").code)
    stage = user.start(level, practice=True).stage
    add_enemy(stage, 160, 80)
    user.wait(1)
    legs = line_of_fire(stage, stage.players[0], user.app.scene.view.tanks)
    assert legs == [((72, 200), UP, 112, False), ((72, 88), RIGHT, 88, True)]


def test_the_minimap_shows_which_way_a_belt_runs(user, monkeypatch):
    turns = []
    monkeypatch.setattr(Canvas, "arrow", lambda _, x, y, turn, size, tint: turns.append(turn))
    user.start(WALLED.painted(block(4, 4, 12, 2), terrain_named("belt_left").code), practice=True)
    user.app.scene.rig.select("chase")
    user.wait(10, fps=5)
    turns.clear()
    user.wait(1)
    assert turns.count(pytest.approx(1.5 * np.pi)) == 3


@pytest.mark.parametrize("quality", ["fast", "medium"])
def test_a_mark_on_the_ground_shows_after_the_ground_was_first_drawn(user, quality):
    user.app.change_settings(quality=quality)
    user.start(WALLED, practice=True)
    user.wait(12, fps=5)
    clean = user.look().sum(axis=2)
    user.app.scene.diorama.terrain.stain(104, 104, scorch(20, 0.8), darkest=0)
    user.wait(8)
    darkened = user.look().sum(axis=2) < 0.6 * clean
    assert darkened[180:330, 400:560].sum() > 2000


def test_on_fast_the_floor_keeps_its_colours_as_the_camera_comes_near(user):
    user.start(WALLED, practice=True)
    user.wait(12, fps=5)
    diorama = user.app.scene.diorama
    assert diorama.viewpoints.distant
    distant = user.look()[150:350, 380:580]
    user.app.renderer.size = (3840, 2160)  # which decides the detail, and not the picture's size
    near = user.look()[150:350, 380:580]
    assert not diorama.viewpoints.distant
    assert 0.2 < np.abs(near - distant).mean() < 3
    assert np.abs((near - distant).mean()) < 2


def test_a_tank_far_behind_a_riding_camera_is_left_out_until_the_camera_turns(user):
    user.app.change_settings(camera="cockpit")
    stage = user.start(Level.usual("Long", ["." * 26] * 80), practice=True).stage
    stage.traffic.put(stage.players[0], 64, 160)
    enemy = add_enemy(stage, 64, 400)
    user.wait(12, fps=5)
    entity = user.app.scene.view.tanks[enemy.slot]
    assert not entity.detailed.shown
    user.hold("s", 4)
    user.wait(12, fps=5)
    assert entity.detailed.shown
