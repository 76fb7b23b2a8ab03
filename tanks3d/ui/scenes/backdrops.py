"""What goes on behind the menus."""

from itertools import count
from math import sin
from typing import Final, cast

from tanks3d.levels.collection import packs
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.game import Setup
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
        self._app, self._age, self._rounds = app, 0.0, count()
        self._begin()

    def _begin(self) -> None:
        pack, round_number = packs.campaign(), next(self._rounds)
        stage = (3 + round_number * _STAGES_APART) % len(pack.levels) + 1
        self._game = Game(BATTLE, pack, Setup(stage, players=2, seed=round_number), bots=(0, 1))
        self._runner = Runner(self._game)
        self._runner.skip(60)  # past the empty field of the first second
        self._build()

    def _build(self) -> None:
        stage = self._game.stage
        assert isinstance(stage, Stage)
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
        for events in self._runner.advance(seconds):
            self._view.tick(cast(list[Event], events))
        self._view.diorama.calm = self._app.settings.calm
        self._view.follow(self._runner.clock.fraction, seconds)
        width, height = self._view.diorama.size
        span, yaw = 108 * max(1.7 / self._app.renderer.aspect, 1), -20 + 8 * sin(self._age / 7)
        self._view.draw(seconds, [Pose(width / 2 - 52, 0, -height / 2 - 16, yaw, 44, span, 26)])


def show_demo(app: App) -> None:
    if not isinstance(app.scene, Demo):
        app.show_scene(Demo(app))
    app.mixer.tune("title", repeat=True)


def preview(app: App, game: Game, panel_width: float) -> None:
    """Show a game, standing still to the right of a panel."""
    scene = SCENES[game.mode.name](app, game)
    scene.rig.select(scene.cameras[0])
    scene.rig.follows = False
    scene.covered = Framing(1, left=panel_width / app.overlay.size[0])
    app.show_scene(scene)
