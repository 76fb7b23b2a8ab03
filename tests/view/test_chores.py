import numpy as np
import pytest

from tanks3d.rules.level import BRICK, EMPTY
from tanks3d.view.render import workload
from tanks3d.view.render.chores import AT_LEISURE, AT_ONCE, SOON, Chores
from tanks3d.view.render.mesh import Mesh
from tanks3d.view.render.quality import BY_NAME as QUALITIES
from tanks3d.view.render.quality import CLOSE
from tanks3d.view.terrain.bricklaying import lay_bricks
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.themes import BY_NAME as THEMES
from tests.support import WALLED, block


def test_chores_fill_the_time_to_spare_with_the_most_pressing_first():
    done = []
    chores = Chores(has_time_to_spare=lambda: not done)
    chores.begin_frame(can_wait=True)
    chores.add(AT_LEISURE, done.append, "scenery")
    for _ in range(AT_LEISURE + 1):
        chores.begin_frame(can_wait=True)
    chores.add(AT_ONCE, done.append, "wall")
    chores.add(AT_ONCE, done.append, "wall")
    chores.add(SOON, done.append, "rubble")
    chores.do_some()
    assert done == ["wall"]
    chores.begin_frame(can_wait=False)
    assert done == ["wall", "scenery", "rubble"]


def test_busy_frames_are_passed_over_but_not_for_ever():
    done = []
    chores = Chores(has_time_to_spare=lambda: False)
    for _ in range(10):
        chores.begin_frame(can_wait=True)
    chores.add(AT_ONCE, done.append, "wall")
    chores.add(SOON, done.append, "rubble")
    counts = []
    for _ in range(6):
        chores.do_some()
        counts.append(len(done))
        chores.begin_frame(can_wait=True)
    assert counts == [0, 0, 1, 1, 1, 2]


def test_a_frame_that_has_taken_longer_than_usual_has_no_time_to_spare(monkeypatch):
    now = 0
    monkeypatch.setattr(workload, "perf_counter", lambda: now)
    frames = workload.Workload()
    verdicts = []
    for seconds in [2] * 100 + [3, 2]:
        frames.begin_frame()
        now += seconds
        frames.end_urgent_work()
        verdicts.append(frames.has_time_to_spare())
    assert verdicts[-3:] == [True, False, True]


@pytest.mark.parametrize("theme", ["meadow", "snow"])
def test_a_wall_is_the_same_whatever_was_laid_there_before(theme):
    plot = Plot((0, 0), THEMES[theme], QUALITIES["high"])
    walls = np.random.default_rng(1).choice([0, 2, 3, 3], (6, 12, 12)).astype(np.uint8)

    def triangles(courses):
        mesh = Mesh.joined(lay_bricks(plot, courses, CLOSE))
        return mesh.vertices[mesh.indices]

    at_first = [triangles(courses) for courses in walls]
    for courses, expected in zip(walls, at_first, strict=True):
        assert np.allclose(triangles(courses), expected, atol=1e-4)


def test_a_moving_picture_catches_up_with_the_walls_and_a_new_camera(user):
    user.app.change_settings(quality="high", camera="top")
    user.app.renderer.size = (1920, 1080)  # which decides the detail; nothing is rendered
    stage = user.start(WALLED.painted(block(4, 10, 16, 6), BRICK), practice=True).stage
    user.wait(6)

    def vertices_built():
        nodes = user.app.scene.diorama.root.find_all_matches("**/detailed/*/mesh")
        return sum(node.node().get_geom(0).get_primitive(0).get_num_vertices() for node in nodes)

    before = vertices_built()
    stage.terrain.fill(block(4, 10, 16, 6), EMPTY)
    user.wait(6)
    assert vertices_built() < before
    user.app.change_settings(camera="cockpit")
    user.wait(240)
    caught_up = vertices_built()
    user.loop.frame(0, render=False)  # a still picture is made whole
    assert vertices_built() == caught_up
