import numpy as np
import pytest

from tanks3d.rules.level import EMPTY
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.ui.editor import panels
from tanks3d.ui.editor.brush import INKS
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


def test_the_editors_palette_keeps_its_keys_and_fits_more_terrain(user, monkeypatch):
    monkeypatch.setattr(panels, "INKS", (*INKS, *["water"] * 8))
    user.choose("Levels", "Level editor")
    for key, ink in (("5", "ice"), ("6", "base")):
        user.tap(key)
        assert user.screen.brush.ink == ink
    assert user.texts().count("Water") == 9
    canvas = user.app.overlay.canvas
    assert all(0 <= spot.box.y < spot.box.bottom <= canvas.height for spot in canvas.hotspots)
