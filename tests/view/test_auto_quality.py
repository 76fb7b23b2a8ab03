"""`auto` on made-up computers, and the resolution and refused shaders in the real renderer."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tanks3d.storage.files import pictures_folder
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.view.render.ladder import LadderMaker
from tests.support import WALLED

FULL_HD = (1920, 1080)
UHD = (3840, 2160)
COSTS = {"high": 1, "medium": 0.4, "fast": 0.1}


class Computer:
    """Draws frames whose time grows with their pixels, and then waits for the monitor."""

    def __init__(self, high_at_full_hd, size=FULL_HD, hertz=60, has_gpu=True):
        self.high_at_full_hd = high_at_full_hd
        self.size = size
        self.hertz = hertz
        self.quality = "auto"
        self.resolution = "auto"
        self.ladders = LadderMaker(has_gpu)

    @property
    def rung(self):
        return self.ladders.follow(self.quality, self.resolution, self.size)

    def frame_seconds(self):
        quality, resolution = self.rung
        pixels = (self.size[1] / FULL_HD[1] * resolution / 100) ** 2
        work = self.high_at_full_hd * COSTS[quality] * pixels
        return -(-work * self.hertz // 1) / self.hertz

    def play(self, seconds):
        """Returns the seconds spent on each rung."""
        spent = Counter()
        while seconds > 0:
            frame = self.frame_seconds()
            spent[self.rung] += frame
            self.ladders.ladder.time_frame(frame)
            seconds -= frame
        return spent

    def play_stages(self, count, seconds=60):
        spent = Counter()
        for _ in range(count):
            self.ladders.ladder.begin_scene()
            spent += self.play(seconds)
        return spent


def test_a_4k_screen_on_a_modest_gpu_keeps_high_at_a_lower_resolution():
    computer = Computer(0.014, UHD)
    computer.play(8)
    assert computer.rung == ("high", 50)


@pytest.mark.parametrize(
    ("seconds", "size", "rung"),
    [
        (0.01, FULL_HD, ("high", 100)),
        (0.02, FULL_HD, ("high", 85)),
        (0.04, FULL_HD, ("medium", 100)),
        (0.05, (1280, 720), ("medium", 100)),
        (0.15, FULL_HD, ("fast", 100)),
        (0.1, UHD, ("fast", 60)),
    ],
)
def test_auto_finds_the_best_rung_that_is_smooth_within_seconds(seconds, size, rung):
    computer = Computer(seconds, size)
    computer.play(13)
    assert computer.rung == rung


def test_a_software_renderer_is_on_fast_from_the_first_frame():
    assert set(Computer(0.5, UHD, has_gpu=False).play_stages(3)) == {("fast", 100)}


def test_a_software_renderer_that_is_not_known_as_one_gets_there_soon():
    computer = Computer(1)
    computer.play(8)
    assert computer.rung.quality == "fast"


def test_auto_climbs_back_after_a_slow_spell_but_changes_quality_only_between_stages():
    computer = Computer(0.08)
    computer.play(5)
    lowered = computer.rung.quality
    assert lowered != "high"
    computer.high_at_full_hd = 0.01
    computer.play(60)
    assert computer.rung == (lowered, 100)
    computer.play_stages(2)
    assert computer.rung == ("high", 100)


def test_compiling_shaders_and_stalls_cost_no_quality():
    computer = Computer(0.01)
    for _ in range(3):
        assert computer.rung == ("high", 100)
        computer.ladders.ladder.begin_scene()
        for seconds in (3, 2, 1, 5):
            computer.ladders.ladder.time_frame(seconds)
        assert set(computer.play(5)) == {("high", 100)}


def test_a_30_hz_screen_gets_high_and_is_still_watched():
    computer = Computer(0.01, hertz=30)
    computer.play(20)
    assert set(computer.play_stages(3)) == {("high", 100)}
    computer.high_at_full_hd = 0.095
    computer.play(10)
    assert computer.frame_seconds() == 1 / 30


def test_a_resize_starts_afresh():
    computer = Computer(0.014, UHD)
    computer.play(10)
    computer.size = FULL_HD
    assert set(computer.play(10)) == {("high", 100)}


def test_what_a_player_has_chosen_is_never_changed():
    computer = Computer(0.2, UHD)
    computer.quality = "high"
    assert set(computer.play_stages(2)) == {("high", 100)}
    computer.quality = "auto"
    computer.resolution = 75
    assert set(computer.play_stages(2)) == {("high", 75), ("medium", 75), ("fast", 75)}


@settings(max_examples=20)
@given(st.floats(0.002, 0.15), st.sampled_from([FULL_HD, (2560, 1440), UHD]))
def test_trying_higher_rungs_spoils_under_a_twentieth_of_ten_minutes(seconds, size):
    computer = Computer(seconds, size, hertz=45)  # fewer frames to simulate than at 60
    computer.play(20)
    spent = computer.play_stages(5, seconds=120)
    slow = 0
    for rung, seconds_there in spent.items():
        computer.ladders.ladder.rung = rung
        if computer.frame_seconds() > 1 / 45:
            slow += seconds_there
    assert slow < 600 / 20


def sharpness(picture):
    """How many pixels differ much from their neighbour."""
    return np.count_nonzero(np.abs(np.diff(picture, axis=1)).max(axis=2) > 40)


@pytest.mark.parametrize(("quality", "players"), [("fast", 2), ("medium", 1)])
def test_a_lower_resolution_softens_the_same_scene_and_leaves_the_hud(user, quality, players):
    user.app.change_settings(quality=quality, camera="chase")
    user.start(WALLED, players=players, practice=True)
    user.wait(10, fps=5)
    full = user.look()
    user.app.change_settings(resolution=40)
    low = user.look()
    scene = np.s_[250:360, 200:700]
    first_card = np.s_[20:50, 20:100]
    assert np.abs(full - low).mean() < 5
    assert sharpness(low[scene]) < sharpness(full[scene]) * 2 / 3
    assert sharpness(low[first_card]) == pytest.approx(sharpness(full[first_card]), rel=0.05)
    assert sharpness(low[first_card]) > 50


def test_a_photo_is_taken_at_full_resolution(user):
    user.start(WALLED, practice=True)
    user.tap("escape")
    user.choose("Photo mode")
    for resolution in (100, 30):
        user.app.change_settings(resolution=resolution)
        user.tap("enter")
        user.look()
        user.look()
    first, second = (np.asarray(Image.open(path), int) for path in pictures_folder().iterdir())
    assert np.abs(first - second).mean() < 0.1
    assert user.app.renderer.resolution == 30


def test_the_resolution_is_set_on_the_settings_screen_and_kept(user):
    user.choose("Settings")
    assert "Auto: 100%" in user.texts()
    user.select("3D resolution")
    user.tap("arrow_left", "arrow_left", "arrow_left")
    user.relaunch()
    assert user.app.renderer.resolution == 80


@pytest.mark.parametrize(
    ("written", "read"), [("75", 75), ('"Auto"', "auto"), ("0", "auto"), ("0.5", "auto")]
)
def test_the_resolution_in_the_file(tmp_path, written, read):
    path = tmp_path / "settings.toml"
    path.write_text(f"resolution = {written}")
    complaints = []
    assert SettingsFile(complaints.append, path).values.resolution == read
    assert len(complaints) == written.startswith("0")


@pytest.mark.parametrize(
    ("quality", "words"), [("medium", "so it was lowered"), ("fast", "part of the picture")]
)
def test_a_shader_that_is_refused_late_is_noticed(user, quality, words):
    from ursina import Entity

    from tanks3d.view.render.shading import shader

    user.app.change_settings(quality=quality)
    user.start(WALLED, practice=True)
    user.look()
    user.look()
    assert not list(user.app.notices)
    cube = Entity(model="cube").model.copy_to(user.app.renderer.root)
    cube.set_pos(100, 0, -100)
    cube.set_shader(shader("filter", "stretch", f"main {quality} is no GLSL"))
    user.look()
    cube.remove_node()
    assert [words in notice for notice in user.app.notices] == [True]
    assert user.app.renderer.quality.name == "fast"
