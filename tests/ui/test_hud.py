"""The battle's HUD, split screens, warnings and photo mode, in the real app."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tanks3d.levels.collection.packs import Pack, built_in
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION, VERSUS
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.systems.shells import fire
from tanks3d.rules.buttons import UP
from tanks3d.rules.game import Setup
from tanks3d.rules.level import TREES
from tanks3d.storage.files import pictures_folder
from tanks3d.storage.seats import Seat
from tanks3d.ui.menus.starting import play_screen
from tanks3d.ui.scenes.hud.threats import Danger, threats_to
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tests.support import WALLED, add_enemy, block

EXPEDITION_LEVELS = built_in("expedition", "").levels
ARENA = built_in("arenas", "").levels[0]


def first_with(goal):
    return next(level for level in EXPEDITION_LEVELS if level.goal == goal)


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("hold out", {"HOLD OUT", "YOUR BASE"}),
        ("escort", {"THE ROAD", "CONVOY"}),
        ("assault", {"THEIR BASE", "YOUR BASE"}),
        ("boss", {"THE BULL"}),
    ],
)
def test_each_goal_shows_how_it_stands_beside_four_cards(user, goal, expected):
    user.start(first_with(goal), mode=EXPEDITION, players=4, bots=(3,))
    assert expected | {"P1", "P2", "P3", "CPU"} <= set(user.texts())


def test_a_seat_has_its_name_and_colour(user):
    seats = [Seat("Ada", 5), Seat(computer="hunt")]
    game = Game(VERSUS, Pack("Test", "test", (ARENA,)), Setup(players=2), seats=seats)
    user.app.push(play_screen(user.app, game))
    user.wait(25, fps=10)
    assert {"Ada", "CPU", "Team 1", "Team 2", "TIME"} <= set(user.texts())
    tanks = user.screen.scene.view.tanks
    assert [tanks[slot].paint for slot in (0, 1)] == [PLAYER_PAINT[5], PLAYER_PAINT[1]]


@pytest.mark.parametrize(("bots", "seen"), [((), [False, False]), ((1,), [True, False])])
def test_in_versus_trees_hide_a_tank_from_any_rival_at_the_screen(user, bots, seen):
    game = user.start(ARENA, mode=VERSUS, players=2, bots=bots)
    game.stage.terrain.fill(block(0, 0, ARENA.width, ARENA.height), TREES)
    user.wait(2)
    assert all(player.phase is LIVE for player in game.stage.players)
    assert [user.screen.scene.view.tanks[slot].seen for slot in (0, 1)] == seen


def test_four_people_ride_in_four_panes_and_are_told_how_once(user):
    user.start(WALLED, players=4)
    user.tap("4")
    user.wait(40)
    assert len(user.screen.scene.diorama.poses) == 4
    assert any("quarter turn" in text for text in user.texts())
    user.relaunch()
    user.start(WALLED)
    assert user.screen.scene.rig.riding
    assert not any("quarter turn" in text for text in user.texts())


def test_a_tank_behind_and_its_shell_are_marked_unless_trees_hide_them(user):
    stage = user.start(replace(WALLED, player_spawns=((8, 4), (16, 24))), practice=True).stage
    view, player = user.screen.scene.view, stage.players[0]
    enemy = add_enemy(stage, player.x, player.y + 64, facing=UP)

    def marked():
        user.wait(1)
        return {threat.kind for threat in threats_to(view, player)}

    assert marked() == {Danger.TANK}
    fire(stage, enemy, 0, 2)
    assert marked() == {Danger.TANK, Danger.SHELL}
    stage.terrain.fill(block(6, 7, 6, 9), TREES)
    assert marked() == set()


def test_photo_mode_saves_a_bare_picture_from_a_free_camera(user):
    game = user.start(WALLED)
    user.tap("escape")
    user.choose("Photo mode")
    tick, before = game.stage.tick, user.look()
    user.hold("arrow_left", 20)
    for _ in range(2):
        user.app.devices.press("enter")
        user.app.devices.release("enter")
        user.wait(1)
        expected = user.look()
        assert user.app.overlay.canvas.written == []
        assert user.texts()[0].startswith("Saved as")
    photos = [np.asarray(Image.open(path), int) for path in pictures_folder().iterdir()]
    assert len(photos) == 2
    assert np.abs(photos[0] - before).mean() > 5
    assert np.abs(photos[0] - expected).mean() < 1
    user.tap("escape")
    assert (user.on, game.stage.tick) == ("PauseScreen", tick)
    assert user.app.scene.rig.free is None
