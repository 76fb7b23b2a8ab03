import numpy as np
import pytest

from tanks3d.rules.level import EMPTY
from tanks3d.rules.terrain_table import paintable_terrains, terrain_named
from tanks3d.ui.editor.draft import Draft, blank_arena
from tanks3d.ui.editor.shapes import BOTH_WAYS
from tanks3d.view.render.quality import FAST, Detail
from tanks3d.view.terrain.looks import LAYERS, LOOKS
from tanks3d.view.terrain.plot import Plot
from tanks3d.view.terrain.thumbnails import thumbnail
from tanks3d.view.themes import BY_NAME

MEADOW = BY_NAME["meadow"]
DRAWN = [kind for kind in paintable_terrains() if kind.code != EMPTY]


@pytest.mark.parametrize("kind", DRAWN, ids=lambda kind: kind.name)
def test_each_terrain_has_words_a_colour_on_maps_and_a_mesh_at_every_detail(kind):
    look = LOOKS[kind.code]
    assert look.title
    pieces = np.pad(np.full((4, 4), kind.code, np.uint8), 1)
    on_the_map = thumbnail(pieces, MEADOW).getpixel((1, 1))[:3]
    assert on_the_map == pytest.approx(np.multiply(look.colour, 255), abs=1)
    plot = Plot((0, 0), MEADOW, FAST)
    own_layers = [layer for layer in LAYERS if layer.terrain == kind.code]
    for detail in Detail:
        meshes = [layer.build(plot, layer.pick(pieces, pieces), detail) for layer in own_layers]
        assert any(len(mesh.indices) for mesh in meshes), detail


def test_the_editors_palette_keeps_its_keys_and_turns_a_belt_when_it_is_chosen_again(user):
    user.choose("Levels", "Level editor")
    wanted = ["ice", "base", "belt_up", "belt_right", "barrel", "reflector_rising", "belt_up"]
    for key, ink in zip("56,,./,", wanted, strict=True):
        user.tap(key)
        assert user.screen.brush.ink == ink
    assert user.texts().count("Conveyor") == 1
    canvas = user.app.overlay.canvas
    assert all(0 <= spot.box.y < spot.box.bottom <= canvas.height for spot in canvas.hotspots)


def test_the_editors_mirror_turns_belts_and_reflectors_round():
    draft = Draft(blank_arena())
    draft.mirror = BOTH_WAYS
    for row, name in enumerate(["belt_right", "belt_down", "reflector_rising"], 3):
        draft.paint([(5, row)], terrain_named(name).code)
    cells = draft.level.cells
    assert [cells[row][5] + cells[row][-6] for row in (3, 4, 5)] == ["><", "vv", "/\\"]
    assert [cells[row][5] + cells[row][-6] for row in (-4, -5, -6)] == ["><", "^^", "\\/"]
