from itertools import pairwise
from math import radians, tan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.rules.battle.actors import pace
from tanks3d.view.cameras.poses import Framing, Target
from tanks3d.view.cameras.riding import CLEAR_HEIGHT
from tanks3d.view.cameras.rig import CameraRig
from tanks3d.view.entities.motion import Glide
from tanks3d.view.render.models import model
from tanks3d.view.render.quality import CLOSE
from tanks3d.view.terrain.outlines import rectangles
from tanks3d.view.themes import BY_NAME


def on_screen(pose, aspect, x, z):
    right, up, forward = np.array(pose.axes()) @ (np.array((x, 0, z)) - pose.eye)
    slope = tan(radians(pose.fov / 2))
    return right / forward / slope / aspect, up / forward / slope


@pytest.mark.parametrize("speed", [4, 6, 8])
def test_drawn_speed_is_even_and_close_behind(speed):
    glide, x, drawn = Glide(0, 0), 0, []
    for tick in range(40):
        x += pace(speed)[tick & 7]
        glide.tick(x, 0)
        drawn += [glide.at(fraction)[0] for fraction in (0, 0.5)]
        assert abs(x - drawn[-1]) <= 2
    assert {round(b - a, 6) for a, b in pairwise(drawn[10:])} == {speed / 16}


@given(st.sampled_from(["top", "flat", "iso"]), st.floats(0.5, 3.6), st.floats(0, 0.15))
def test_the_whole_classic_field_fits_any_window_below_the_hud(name, aspect, top):
    (pose,) = CameraRig(name).update(0, (208, 208), [Target(72, -200)], Framing(aspect, top=top))
    points = np.array([on_screen(pose, aspect, x, z) for x in (0, 208) for z in (0, -208)])
    assert 0.72 < np.abs(points).max() < 1
    assert points[:, 1].max() < 1 - 2 * top


@given(
    st.sampled_from(["top", "flat", "iso"]),
    st.lists(st.tuples(*[st.integers(8, 2040)] * 2), min_size=1, max_size=2),
)
def test_on_a_huge_field_the_camera_keeps_every_player_in_view(name, places):
    targets = [Target(x, -y) for x, y in places]
    (pose,) = CameraRig(name).update(0, (2048, 2048), targets, Framing(16 / 9, 0.3))
    assert all(np.abs(on_screen(pose, 16 / 9, x, z)).max() < 1 for x, z, _ in targets)
    assert len(targets) == 2 or pose.span < 200


def test_changing_camera_glides():
    rig, heights = CameraRig("top"), []
    for frame in range(40):
        if frame == 1:
            rig.select("chase")
        heights.append(rig.update(1 / 60, (208, 208), [Target(72, -200)], Framing(1.8))[0].eye[1])
    assert heights == sorted(heights, reverse=True)
    assert len(set(heights)) > 25
    assert heights[-1] == heights[-5] < 100


@given(st.integers(0, 10**6))
def test_rectangles_cover_a_mask_exactly_once(seed):
    mask = np.random.default_rng(seed).random((9, 12)) < seed % 11 / 10
    covered = np.zeros(mask.shape, int)
    for left, top, right, bottom in rectangles(mask):
        covered[top:bottom, left:right] += 1
    assert (covered == mask).all()


def test_a_turn_s_snap_is_spread_over_several_ticks():
    glide, drawn = Glide(0, 0), [0.0]
    for _ in range(6):
        glide.tick(4, 0)
        drawn.append(glide.at(1)[0])
    assert max(abs(b - a) for a, b in pairwise(drawn)) <= 1.5
    assert drawn[-1] == 4


def test_nothing_on_the_field_reaches_the_height_that_cameras_keep():
    things = [("base", ""), ("wreck", ""), ("steel", ""), *(("bush", name) for name in BY_NAME)]
    tallest = max(model(name, CLOSE, theme).vertices[:, 1].max() for name, theme in things)
    assert tallest * 1.2 < CLEAR_HEIGHT, "trees vary in height by this much"


_ACTS = st.one_of(
    st.tuples(st.just("drive"), st.sampled_from([0, 90, 180, 270])),
    st.tuples(st.just("select"), st.sampled_from(["chase", "cockpit", "top"])),
    st.tuples(st.just("zoom"), st.integers(-9, 9)),
    st.tuples(st.just("orbit"), st.integers(-90, 90), st.integers(-90, 90)),
    st.tuples(st.just("respawn"), st.integers(8, 200)),
)


@given(st.sampled_from(["chase", "cockpit"]), st.lists(st.tuples(_ACTS, st.integers(1, 20))))
def test_a_riding_camera_is_above_everything_or_where_its_tank_has_been(name, acts):
    rig, tank = CameraRig(name), Target(72, -200)
    trail = [tank]
    for (act, *values), frames in acts:
        if act == "respawn":
            tank = Target(values[0], -200)
            rig.ease()
        elif act != "drive":
            getattr(rig, act)(*values)
        for _ in range(frames):
            if act == "drive":
                east, north = np.sin(radians(values[0])), np.cos(radians(values[0]))
                x, z = np.clip((tank.x + 1.5 * east, tank.z + 1.5 * north), (8, -200), (200, -8))
                tank = Target(x, z, values[0])
            x, y, z = rig.update(1 / 30, (208, 208), [tank], Framing(1.8))[0].eye
            trail.append(tank)
            over_the_trail = any(max(abs(x - at.x), abs(z - at.z)) < 8 for at in trail[-20:])
            assert y > CLEAR_HEIGHT - 0.01 or (over_the_trail and y > 13)


def test_a_correction_from_the_network_is_spread_out_and_ends_at_the_true_place():
    glide, places = Glide(0, 0), []
    for _ in range(30):
        glide.tick(20, 0)
        places.append(glide.at(0.5)[0])
    assert max(after - before for before, after in pairwise([0, *places])) < 3.5
    assert places[-1] == pytest.approx(20)
