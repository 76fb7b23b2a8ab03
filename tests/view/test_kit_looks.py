"""How fusions and starting tanks look and sound."""

import numpy as np
import pytest

from tanks3d.assets import SHIPPED
from tanks3d.rules.battle.actors import Peril
from tanks3d.rules.battle.data.upgrades import FUSIONS, TANKS
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import effects
from tanks3d.view.render.models import model
from tanks3d.view.render.sprite_sheet import Frame
from tests.support import WALLED, add_enemy, play


def test_every_fusion_and_tank_has_an_icon_and_a_model_of_its_own():
    names = [f"fusion_{name}" for name in FUSIONS] + [f"tank_{name}" for name in TANKS]
    icons = {(SHIPPED / f"textures/icons/{name}.png").read_bytes() for name in names}
    names.remove("tank_ranger")  # it is the usual tank
    assert len(icons) - 1 == len({model(name).vertices.tobytes() for name in names}) == len(names)


@pytest.mark.parametrize("kind", [Peril.RAIL, Peril.BOLT])
def test_a_ray_is_fainter_when_calm_and_then_fades(user, kind):
    stage = user.start(WALLED, practice=True).stage
    user.wait(10, fps=5)
    clear = user.look()

    def glare(calm):
        user.app.change_settings(calm=calm)
        stage.lay(kind, stage.players[0], (66, 40, 12, 120), ticks=1)
        user.app.scene.tick([*stage.events, *play(stage, 2)])
        shown = np.clip(user.look() - clear, 0, None).sum()
        user.wait(10, fps=5)
        return shown

    assert glare(calm=False) > 1.3 * glare(calm=True) > 0


@pytest.mark.parametrize(
    ("how", "badge"), [(Happening.CHILLED, Frame.SNOWFLAKE), (Happening.CONCUSSED, Frame.SPARKLE)]
)
def test_frost_shows_a_snowflake_and_a_stun_shows_stars(user, monkeypatch, how, badge):
    stage = user.start(WALLED, practice=True).stage
    enemy = add_enemy(stage, 96, 96, still=False)
    user.wait(1)
    stage.events = []
    effects.daze(stage, enemy, 600, how)
    user.app.scene.tick(stage.events)
    frames = set()
    sprites = user.app.scene.view.diorama.sprites
    monkeypatch.setattr(sprites, "add", lambda frame, *_, **__: frames.add(frame))
    user.wait(1)
    assert frames & {Frame.SNOWFLAKE, Frame.SPARKLE} == {badge}
