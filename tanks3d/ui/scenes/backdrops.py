"""What goes on behind the menus."""

from itertools import count
from math import sin
from typing import Final

from tanks3d.match.clock import FixedClock
from tanks3d.match.game import Game
from tanks3d.rules.game import Outcome, Setup
from tanks3d.storage.levels import packs
from tanks3d.ui.app import App
from tanks3d.ui.scenes.table import SCENES
from tanks3d.view.cameras.poses import Framing, Pose
from tanks3d.view.games.battle import BattleView
from tanks3d.view.themes import theme_of

_TICKS_PER_LEVEL: Final = 2400
_STAGES_APART: Final = 9


class Demo:
    """Two bots play their way round the campaign."""

    def __init__(self, app: App) -> None:
        self._app, self._clock, self._age, self._rounds = app, FixedClock(), 0.0, count()
        self._begin()

    def _begin(self) -> None:
        pack, round_number = packs.campaign(), next(self._rounds)
        stage = (3 + round_number * _STAGES_APART) % len(pack.levels) + 1
        self._game = Game(pack, Setup(stage, players=2, seed=round_number), bots=(0, 1))
        for _ in range(60):  # past the empty field of the first second
            self._game.step(())
        self._build()

    def _build(self) -> None:
        stage = self._game.stage
        self._view = BattleView(self._app.renderer, stage, theme_of(stage.level, 1))

    def rebuild(self) -> None:
        self.close()
        self._build()

    def close(self) -> None:
        self._view.diorama.close()

    def draw(self, seconds: float, running: bool) -> None:
        seconds *= running
        self._age += seconds
        if self._game.stage.tick > _TICKS_PER_LEVEL or self._game.stage.over:
            self.close()
            self._begin()
        for _ in range(self._clock.ticks_due(seconds)):
            self._view.tick(self._game.step(()))
        self._view.diorama.calm = self._app.settings.calm
        self._view.draw(self._clock.fraction, seconds)
        width, height = self._view.diorama.size
        span, yaw = 108 * max(1.7 / self._app.renderer.aspect, 1), -20 + 8 * sin(self._age / 7)
        self._view.present(seconds, [Pose(width / 2 - 52, 0, -height / 2 - 16, yaw, 44, span, 26)])


def preview(app: App, game: Game, panel_width: float, ticks: int = 0) -> None:
    """Show a game's first stage, standing still to the right of a panel."""
    for _ in range(ticks):
        if game.stage.outcome is Outcome.UNFINISHED:
            game.step(())
    scene = SCENES[game.mode.name](app, game.campaign)
    scene.rig.select(scene.cameras[0])
    scene.rig.follows = False
    scene.covered = Framing(1, left=panel_width / app.overlay.size[0])
    app.show_scene(scene)
