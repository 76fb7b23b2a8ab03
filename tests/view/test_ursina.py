"""Ordinary Ursina code works in the game's scene.

ursina is imported inside the tests, since the engine must start first.
"""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tanks3d.storage.settings import QUALITIES
from tests.support import WALLED

ARCHITECTURE = Path(__file__).parents[2] / "docs" / "architecture.md"
MIDDLE = (104, 12, -90)


@pytest.fixture
def ursina(engine):
    import ursina

    return ursina


def start(user, quality="fast"):
    user.app.change_settings(quality=quality, camera="iso")
    user.start(WALLED, practice=True)
    user.tap("space")  # cuts the opening short
    user.wait(10, fps=5)
    return user.app.scene.diorama


def reds(picture):
    red, green, blue = np.moveaxis(picture, 2, 0)
    return (red > 100) & (green < 45) & (blue < 45)


def blues(picture):
    red, green, blue = np.moveaxis(picture, 2, 0)
    return (blue > 120) & (red < 45) & (green < 45)


@pytest.mark.parametrize("quality", QUALITIES)
def test_an_entity_is_lit_casts_a_shadow_and_shows_its_texture(user, ursina, quality):
    diorama = start(user, quality)
    bare = user.look()
    cube = ursina.Entity(
        model="cube", color=ursina.color.red, parent=diorama.root, position=MIDDLE, scale=24
    )
    picture = user.look()
    faces = reds(picture) & ~reds(bare)
    darkest, brightest = np.percentile(picture[faces][:, 0], (10, 90))
    shadow = (picture.sum(2) < 0.8 * bare.sum(2)) & ~faces
    assert faces.sum() > 2000
    assert brightest > darkest + 15
    assert shadow.sum() > 600
    assert np.nonzero(shadow)[1].mean() > np.nonzero(faces)[1].mean()  # the sun is in the west

    chequer = Image.new("RGBA", (2, 1), "red")
    chequer.putpixel((1, 0), (0, 0, 255, 255))
    cube.color = ursina.color.white
    cube.texture = ursina.Texture(chequer)
    picture = user.look()
    assert blues(picture).sum() > 700
    assert (reds(picture) & faces).sum() > 700

    cube.enabled = False
    assert (user.look() == bare).all()
    assert user.app.renderer.quality.name == quality


def test_an_entity_needs_no_parent_and_no_normals_and_can_be_seen_through(user, ursina):
    start(user)
    cone = ursina.Entity(model=ursina.Cone(6), color=ursina.color.blue, position=MIDDLE, scale=40)
    picture = user.look()
    assert blues(picture).sum() > 1000
    assert np.ptp(np.percentile(picture[blues(picture)][:, 2], (5, 95))) > 20
    cone.alpha = 0.3
    ground_through_it = user.look()[blues(picture)]
    assert np.median(ground_through_it[:, 0]) > 50


def test_the_example_in_the_architecture_page_runs(user):
    diorama = start(user)
    bare = reds(user.look()).sum()
    page = ARCHITECTURE.read_text(encoding="utf-8")
    example = re.search(r"```python\n(from ursina .*?)```", page, re.DOTALL)[1]
    exec(example, {"diorama": diorama})
    high_up = user.look()
    user.wait(15, fps=10)
    landed = user.look()
    user.wait(2, fps=10)
    turned = user.look()
    assert np.nonzero(reds(landed))[0].mean() > np.nonzero(reds(high_up))[0].mean() + 20
    assert (reds(turned) != reds(landed)).sum() > 50
    user.wait(20, fps=10)
    assert reds(user.look()).sum() == pytest.approx(bare, abs=30)


def test_animations_follow_the_games_clock_and_stop_in_a_pause(user, ursina):
    start(user)
    calls = []
    cube = ursina.Entity(model="cube", update=lambda: calls.append("update"))
    cube.animate_x(100, duration=2, curve=ursina.curve.linear)
    ursina.invoke(calls.append, "invoked", delay=1.5)
    user.wait(10, fps=10)
    assert cube.x == pytest.approx(50, abs=2)
    assert calls == ["update"] * 10

    user.tap("escape")
    paused_at = cube.x
    calls.clear()
    user.wait(30, fps=10)
    assert (cube.x, calls) == (paused_at, [])

    user.tap("escape")
    user.wait(12, fps=10)
    assert cube.x == 100
    assert calls.count("invoked") == 1


def test_the_same_frames_give_the_same_picture(user, ursina):
    pictures = []
    for _ in range(2):
        start(user)
        cube = ursina.Entity(model="cube", color=ursina.color.red, position=MIDDLE, scale=24)
        cube.animate_rotation((0, 400, 90), duration=1, curve=ursina.curve.linear)
        user.wait(7, fps=10)
        pictures.append(user.look())
        assert cube.rotation_y == pytest.approx(0.7 * 400, abs=15)
        user.relaunch()
    assert reds(pictures[0]).sum() > 2000
    assert (pictures[0] == pictures[1]).all()


def test_an_animation_keeps_a_menus_scene_awake_until_it_ends(user, ursina):
    cube = ursina.Entity(model="cube")
    cube.animate_x(100, duration=2, curve=ursina.curve.linear)
    ursina.Sequence(ursina.Wait(1), loop=True).start()  # which would never let it rest
    user.app.now += 600  # long enough alone for the title to rest
    user.wait(25, fps=10)
    rested_at = user.app.scene._view.diorama.now
    user.wait(5, fps=10)
    assert cube.x == 100
    assert user.app.scene._view.diorama.now == rested_at


def test_entities_and_sequences_end_with_their_scene(user, ursina):
    calls = []
    old = ursina.Entity(model="cube", update=lambda: calls.append("update"))
    old.animations.append(ursina.invoke(calls.append, "invoked", delay=0.5))
    start(user)
    assert old.is_empty()
    assert calls == []


def test_mirrors_stay_off_ursinas_update_loop(user, ursina):
    start(user)
    assert ursina.scene.entities == []


def test_the_field_guide_turns_and_its_enemies_rehearse_their_attacks(user):
    user.choose("Field guide")
    user.tap("arrow_right")  # to the bosses
    user.wait(2, fps=10)
    view = user.app.scene._view
    first_yaw = view.diorama.poses[0].yaw
    minds = []
    for _ in range(7):
        user.wait(10, fps=10)
        minds.append(view.stage.enemies[0].mind)
    assert minds == ["drive", "drive", "wind_up", "spent", "spent", "drive", "drive"]
    assert view.diorama.poses[0].yaw - first_yaw == pytest.approx(7 * 25, abs=1)
