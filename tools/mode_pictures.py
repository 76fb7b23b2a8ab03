"""Remake the pictures of the Play screen from the real game:  python -m tools.mode_pictures"""

from typing import TYPE_CHECKING, Final, NamedTuple

from PIL import Image

from tanks3d.assets import SHIPPED
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import BATTLE, DASH, EXPEDITION, ONSLAUGHT, RICOCHET, VERSUS
from tanks3d.match.runner import Runner
from tanks3d.ui import capture
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab
from tools.moments import bots_game, busiest_tick

if TYPE_CHECKING:
    from tanks3d.ui.loop import Loop


class _Shot(NamedTuple):
    mode: AnyMode
    stage: int
    camera: str
    players: int = 1
    tick: int | None = None
    """With none, it is the battle's busiest."""
    middle: tuple[float, float] = (0.5, 0.5)
    share: float = 0.5
    """The part that is kept: its middle and its size, as shares of the window."""


_SHOTS: Final = {
    "battle": _Shot(BATTLE, 4, "chase", share=0.7),
    "expedition": _Shot(EXPEDITION, 12, "chase", share=0.76),
    "onslaught": _Shot(ONSLAUGHT, 1, "iso", tick=400),
    "versus": _Shot(VERSUS, 1, "iso", players=4, tick=285, share=0.38),
    "friends": _Shot(BATTLE, 1, "iso", players=4, tick=62, middle=(0.543, 0.72), share=0.37),
    "ricochet": _Shot(RICOCHET, 2, "top", tick=110, middle=(0.5, 0.38), share=0.55),
    "dash": _Shot(DASH, 2, "top", tick=280),
}
_WINDOW: Final = (1152, 768)
_SIZE: Final = (384, 256)
_TICKS_SHOWN: Final = 60
"""The ticks before a shot that are animated, for their sparks and smoke."""


def _whole_picture(loop: "Loop", shot: _Shot) -> Image.Image:
    from tanks3d.ui.menus.mode_table import MODE_ROWS

    mode = shot.mode
    tick = shot.tick or busiest_tick(bots_game(mode, shot.stage, shot.players))
    runner = Runner(bots_game(mode, shot.stage, shot.players))
    runner.skip(tick - _TICKS_SHOWN)
    app = loop.app
    app.change_settings(camera=shot.camera)
    scene = MODE_ROWS[mode.name].scene(app, runner.game)
    app.show_scene(scene)
    scene.watchers = [0]
    for _ in range(_TICKS_SHOWN):
        scene.tick(runner.step())
        loop.frame(capture.TICK, render=False)
    loop.frame(0)
    return grab(app.base.win)


def _kept_part(whole: Image.Image, shot: _Shot) -> Image.Image:
    across, down = shot.middle
    left = (across - shot.share / 2) * whole.width
    top = (down - shot.share / 2) * whole.height
    box = (left, top, left + shot.share * whole.width, top + shot.share * whole.height)
    return whole.resize(_SIZE, Image.Resampling.LANCZOS, box)


def main() -> None:
    loop = capture.open_loop(Display(_WINDOW, quality="high"))
    from tanks3d.ui.screen import Screen

    loop.app.push(Screen(loop.app))
    for name, shot in _SHOTS.items():
        picture = _kept_part(_whole_picture(loop, shot), shot)
        picture.save(SHIPPED / f"textures/modes/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
