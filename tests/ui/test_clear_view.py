"""Nothing of the HUD lies over an enemy or the sight, and the goal can always be read."""

from itertools import pairwise, product
from math import radians, tan

import numpy as np
import pytest

from tanks3d.levels.collection.packs import built_in
from tanks3d.match.modes import EXPEDITION
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import Level
from tanks3d.ui.scenes.hud.cards import pane_boxes
from tanks3d.ui.toolkit.canvas import Box, Canvas

LEVELS = built_in("expedition", "").levels
BOSS_HEIGHT = 24
TANK_HEIGHT = 14


def first_with(goal):
    return next(level for level in LEVELS if level.goal == goal)


@pytest.fixture
def panels(user, monkeypatch):
    """A function that paints the screen afresh, and returns the box of each panel on it."""
    boxes = []
    paint = Canvas.panel

    def noting(canvas, box, *arguments, **options):
        is_a_divider = min(box.width, box.height) < 10
        if not is_a_divider:
            boxes.append(box)
        paint(canvas, box, *arguments, **options)

    def panels():
        boxes.clear()
        user.app.needs_painting = True
        user.wait(1)
        return boxes

    monkeypatch.setattr(Canvas, "panel", noting)
    return panels


def on_canvas(pose, pane, x, y, height):
    """Where a pixel of the field, at this height, is seen."""
    across, up, ahead = pose.along_axes(np.array((x, height, -y)) - pose.eye)
    scale = pane.height / 2 / tan(radians(pose.fov / 2)) / ahead
    return pane.middle_x + across * scale, pane.middle_y - up * scale


def start_in_chase(user, goal, players=1):
    user.app.change_settings(camera="chase", calm=True)
    stage = user.start(first_with(goal), mode=EXPEDITION, players=players).stage
    stage.freeze = 99
    user.wait(8, fps=4)
    return stage


@pytest.mark.parametrize("players", [1, 2])
def test_in_chase_no_panel_covers_a_boss_anywhere_ahead(user, panels, players):
    stage = start_in_chase(user, "boss", players)
    user.tap("4")  # for its caption
    boxes = panels()
    texts = user.texts()
    assert {"Fire", "Press fire to begin"} <= set(texts)
    assert any("quarter turn" in text for text in texts)

    diorama = user.screen.scene.diorama
    width, _ = diorama.size
    panes = pane_boxes(user.app.overlay.canvas, players)
    for player, pose, pane in zip(stage.players, diorama.poses, panes, strict=True):
        ahead = product(range(0, width + 1, 16), range(0, player.y - 8, 8), (0, BOSS_HEIGHT))
        seen = [on_canvas(pose, pane, *place) for place in ahead]
        seen = [point for point in seen if pane.holds(*point)]
        assert len(seen) > 100
        assert not [point for point in seen if any(box.holds(*point) for box in boxes)]
        x, _ = player.centre
        assert pane.holds(*on_canvas(pose, pane, x, 0, BOSS_HEIGHT)), "the far end is in view"


@pytest.mark.parametrize(("camera", "players"), [("chase", 1), ("chase", 4), ("cockpit", 3)])
def test_on_a_huge_field_no_panel_covers_a_far_enemy(user, panels, camera, players):
    user.app.change_settings(camera=camera, calm=True)
    huge_field = Level("Huge", ("." * 120,) * 120, (60, 118), ((56, 118), (64, 118)), ((0, 0),))
    stage = user.start(huge_field, players=players).stage
    stage.freeze = 99  # for its timer
    user.wait(4, fps=2)
    boxes = panels()
    poses = user.screen.scene.diorama.poses
    panes = pane_boxes(user.app.overlay.canvas, players)
    for player, pose, pane in zip(stage.players, poses, panes, strict=True):
        x, y = player.centre
        far_ahead = product(range(0, 961, 40), range(0, y - 200, 40), (0, TANK_HEIGHT))
        seen = [on_canvas(pose, pane, *place) for place in far_ahead]
        seen = [point for point in seen if pane.holds(*point)]
        assert len(seen) > 500
        assert not [point for point in seen if any(box.holds(*point) for box in boxes)]
        if camera == "chase":
            assert pane.holds(*on_canvas(pose, pane, x, y, 0)), "their own tank is in view"


def test_with_three_panes_the_map_makes_room_for_the_keys(user, panels):
    start_in_chase(user, "boss", players=3)
    spare = pane_boxes(user.app.overlay.canvas, 4)[-1]
    large = [box for box in panels() if box.width > 100 and box != spare]
    in_spare = sorted((box for box in large if spare.holds(*box.middle)), key=lambda box: box.y)
    assert len(in_spare) >= 3
    for upper, lower in pairwise(in_spare):
        assert upper.bottom <= lower.y
    assert all(box.x >= spare.x for box in in_spare)


def test_the_cameras_caption_keeps_off_the_cockpits_sight(user, panels):
    stage = start_in_chase(user, "boss")
    user.tap("5")
    user.wait(3, fps=4)
    assert "Camera 5: Cockpit" in user.texts()
    player = stage.players[0]
    x, y = player.centre
    (pose,) = user.screen.scene.diorama.poses
    pane = user.app.overlay.canvas.box
    for distance in (20, 60, 200):
        place = (x + DX[player.facing] * distance, y + DY[player.facing] * distance)
        sight = Box(*on_canvas(pose, pane, *place, height=4), 0, 0)
        assert not any(box.inset(-30).holds(*sight.middle) for box in panels())


def test_the_goal_and_the_lives_show_beside_the_keys_with_no_count_of_enemies(user, panels):
    user.start(first_with("escort"), mode=EXPEDITION)
    texts = user.texts()
    assert {"Escort the convoy", "×4", "CONVOY", "Drive"} <= set(texts)
    assert "ENEMIES" not in texts
    large = [box for box in panels() if box.width > 100 and box.height > 25]
    covered = [
        box for box, other in product(large, large) if box != other and other.holds(*box.middle)
    ]
    assert not covered
