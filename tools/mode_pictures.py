"""Remake the pictures of the Play screen from the real game:  python -m tools.mode_pictures"""

from PIL import Image

from tanks3d.assets import SHIPPED
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, MODES
from tanks3d.match.runner import Runner
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab

_SIZE = (384, 256)
_SHOTS = {
    # stage, players, tick, camera
    "battle": (4, 1, 900, "iso"),
    "expedition": (12, 1, 576, "chase"),
    "onslaught": (1, 1, 400, "iso"),
    "versus": (7, 4, 420, "top"),
    "friends": (1, 4, 200, "chase"),
    "ricochet": (3, 1, 700, "top"),
    "dash": (2, 1, 280, "top"),
}
_WARM_UP = 90


def main() -> None:
    app = (loop := capture.open_loop(Display((1152, 768), quality="high"))).app
    from tanks3d.ui.menus.mode_table import MODE_ROWS
    from tanks3d.ui.screen import Screen

    app.push(Screen(app))
    (folder := SHIPPED / "textures/modes").mkdir(exist_ok=True)
    for name, (stage, players, ticks, camera) in _SHOTS.items():
        mode = MODES.get(name, BATTLE)
        pack, setup = mode.levels(None, NO_LEGEND, Preset(), 4), Setup(stage, players, seed=4)
        runner = Runner(Game(mode, pack, setup, bots=range(players)))
        runner.skip(ticks - _WARM_UP)
        app.change_settings(camera=camera)
        scene = MODE_ROWS[mode.name].scene(app, runner.game)
        app.show_scene(scene)
        scene.watchers = range(players)
        for _ in range(_WARM_UP):
            scene.tick(runner.step())
            loop.frame(capture.TICK, render=False)
        loop.frame(0)
        whole = grab(app.base.win)
        middle = whole if scene.rig.riding else whole.crop((288, 192, 864, 576))
        middle.resize(_SIZE, Image.Resampling.LANCZOS).save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
