"""Screens say what is true now, and stay for as long as it takes to read them."""

from dataclasses import replace

import numpy as np
import pytest

from tanks3d.levels.collection.packs import Pack, built_in
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION, RICOCHET
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.rules.ricochet.tables import BLOCK_HEIGHT, DEFLECTOR_Y, Wall
from tanks3d.ui.platform.snapshots import grab
from tests.support import WALLED, play

ONE_TARGET = replace(WALLED, roster=("basic",), enemy_spawns=((8, 19),))


def test_a_counted_tally_stays_for_long_enough_to_be_read(user):
    user.start(ONE_TARGET, ONE_TARGET).stage.freeze = 99
    user.wait(30)
    user.tap("space")
    user.wait_for("TallyScreen")
    user.rest()
    user.tap("enter")  # which skips the counting
    user.wait(8 * 4, fps=4)
    assert user.on == "TallyScreen"
    user.wait_for("PlayScreen")


def test_continue_shows_the_newest_game_of_each_mode_and_the_rest_behind_one_row(user):
    for _ in range(3):
        user.start(WALLED)
        user.app.back_to_first_screen()
    user.start(built_in("expedition", "").levels[0], mode=EXPEDITION)
    user.app.back_to_first_screen()
    user.choose("Continue")

    def labels():
        return [item.label for item in user.screen.items()]

    assert labels() == ["Test 1", "Test 1", "Older games…", "Drop a game…", "Back"]
    user.choose("Older games…")
    assert labels() == ["Test 1"] * 4 + ["Drop a game…", "Back"]
    assert user.screen.selected == 2


def test_the_editor_stops_saying_saved_once_the_level_has_changed(user):
    user.choose("Levels", "Level editor")
    user.tap("2", "space", "f2")
    assert "Saved in My levels" in user.texts()
    user.tap("3", "space")
    assert "Saved in My levels" not in user.texts()


def test_undoing_a_change_of_size_takes_back_its_warning(user):
    user.choose("Levels", "Level editor")
    user.screen.brush.move_to((2, 0))  # where a narrower field has its corner spawn
    user.tap("2", "space", "n")
    user.select("Width")
    user.tap("arrow_left", "arrow_left", "escape")
    assert list(user.app.notices)
    user.tap("z")
    assert not list(user.app.notices)


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_the_field_guide_gives_the_hits_that_are_met_in_play(user, difficulty):
    user.app.change_settings(difficulty=difficulty)
    preset = user.screen.plan.preset()
    levels = built_in("expedition", "").levels
    met = {}
    for goal in ("escort", "boss"):
        level = next(level for level in levels if level.goal == goal)
        stage = Game(EXPEDITION, Pack("Test", "test", (level,)), Setup(), preset).stage
        play(stage, 100)
        met[goal] = max(tank.most_hits for tank in (*stage.enemies, *stage.allies))
    assert met["escort"] >= 24

    user.choose("Field guide", "Convoy")
    assert f"{met['escort']} hits" in user.texts()
    user.tap("arrow_right")
    user.select("The Bull")
    assert any(text.startswith(f"{met['boss']} hits") for text in user.texts())


def test_ricochets_rows_are_tall_and_its_pit_is_a_sliver(user):
    user.start(Wall("Test", "meadow", ("1" * 13,)), mode=RICOCHET)
    (pose,) = user.screen.scene.diorama.poses
    _, top = pose.ground_at(0, 1, aspect=16 / 9)
    _, lower = pose.ground_at(0, 0.9, aspect=16 / 9)
    _, bottom = pose.ground_at(0, -1, aspect=16 / 9)
    assert top - lower < 14, "a twentieth of the picture's height holds under two rows of blocks"
    assert -bottom - 208 < 20


def test_someone_who_likes_chase_gets_a_small_pit_in_ricochet_too(user):
    user.app.change_settings(camera="chase")
    user.start(Wall("Test", "meadow", ("1" * 13,)), mode=RICOCHET)
    (pose,) = user.screen.scene.diorama.poses
    _, near_the_bottom = pose.ground_at(0, -0.8, aspect=16 / 9)
    assert -near_the_bottom < 208, "the court reaches the lowest tenth of the picture"


def test_ricochets_puzzles_reach_past_the_middle_of_the_court():
    for wall in RICOCHET.levels(None, NO_LEGEND, Preset(), 0).levels:
        rows = [number for number, row in enumerate(wall.cells, 1) if row.strip(".~-@")]
        assert max(rows) * BLOCK_HEIGHT > DEFLECTOR_Y / 2
        assert len(rows) >= 9


def test_a_gauge_that_falls_sheds_a_chip_which_is_soon_gone(user):
    stage = user.start(built_in("expedition", "").levels[0], mode=EXPEDITION).stage
    stage.freeze = 99

    def bright_pixels():
        top = user.look()[:150, 300:]
        return (top.min(axis=-1) > 225).sum()

    user.app.renderer.root.hide()
    before = bright_pixels()
    stage.bases[0].hits -= 1
    assert bright_pixels() > before + 50
    user.wait(3, fps=4)
    assert bright_pixels() < before + 50


@pytest.mark.parametrize(("calm", "moves"), [(False, True), (True, False)])
def test_a_menu_slides_into_its_place_over_a_hud_that_stays_still(user, calm, moves):
    user.app.change_settings(calm=calm)
    user.start(WALLED)
    user.app.renderer.root.hide()
    user.tap("escape")
    user.loop.frame(1 / 60)
    opening = np.asarray(grab(user.app.base.win), dtype=int)
    user.wait(2, fps=4)
    changed_rows = np.flatnonzero((user.look() != opening).any(axis=(1, 2)))
    assert (len(changed_rows) > 100) == moves
    assert not (changed_rows < 60).any()
