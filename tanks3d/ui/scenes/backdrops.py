"""What goes on behind the menus."""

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
from tanks3d.ui.scenes.base import AnyScene
from tanks3d.view.cameras.poses import Framing, Pose
from tanks3d.view.games.battle import BattleView
from tanks3d.view.themes import theme_of

_FIRST_STAGE: Final = 4
_STAGES_APART: Final = 9
_TICKS_PER_STAGE: Final = 2400
_EMPTY_TICKS: Final = 60
"""A stage's first second has no tanks yet, so the demo skips it."""

_NARROWEST_ASPECT: Final = 1.7
"""In a narrower window the camera backs away, to show as much of the field."""
_LOOK_LEFT: Final = 52
_LOOK_DOWN: Final = 16
"""Pixels from the middle of the field, which puts that clear of the menu and the logo."""
_SWAY_DEGREES: Final = 8
_SECONDS_TO_A_RADIAN: Final = 7


class Demo:
    """Two bots play their way round the campaign."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._seconds_shown = 0.0
        self._stages_shown = 0
        self._begin_next_stage()

    def _begin_next_stage(self) -> None:
        pack = packs.campaign()
        index = (_FIRST_STAGE - 1 + self._stages_shown * _STAGES_APART) % len(pack.levels)
        setup = Setup(index + 1, players=2, seed=self._stages_shown)
        self._stages_shown += 1
        self._game = Game(BATTLE, pack, setup, bots=(0, 1))
        self._runner = Runner(self._game)
        self._runner.skip(_EMPTY_TICKS)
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
        passed = seconds if running else 0
        self._seconds_shown += passed
        stage = self._game.stage
        if stage.tick > _TICKS_PER_STAGE or stage.over:
            self.close()
            self._begin_next_stage()
        for events in self._runner.advance(passed):
            self._view.tick(cast(list[Event], events))
        self._view.diorama.calm = self._app.settings.calm
        self._view.follow(self._runner.clock.fraction, passed)
        self._view.draw(passed, [self._pose()])

    def _pose(self) -> Pose:
        width, height = self._view.diorama.size
        x = width / 2 - _LOOK_LEFT
        y = height / 2 + _LOOK_DOWN
        sway = _SWAY_DEGREES * sin(self._seconds_shown / _SECONDS_TO_A_RADIAN)
        backed_away = max(_NARROWEST_ASPECT / self._app.renderer.aspect, 1)
        return Pose(x, 0, -y, yaw=-20 + sway, pitch=44, span=108 * backed_away, fov=26)


def show_demo(app: App) -> None:
    if not isinstance(app.scene, Demo):
        app.show_scene(Demo(app))
    app.mixer.tune("title", repeat=True)


def preview(app: App, game: Game, scene_type: type[AnyScene], panel_width: float) -> None:
    """Show a game, standing still to the right of a panel."""
    scene = scene_type(app, game)
    scene.rig.select(scene.cameras[0])
    scene.rig.follows = False
    window_width, _ = app.overlay.size
    scene.covered = Framing(aspect=1, left=panel_width / window_width)
    app.show_scene(scene)
