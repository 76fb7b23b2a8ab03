"""The battle that plays itself behind the menus."""

from __future__ import annotations

from collections.abc import Sequence
from math import sin
from typing import TYPE_CHECKING, Final

from tanks3d.match.clock import FixedClock
from tanks3d.match.skirmish import restless_driver, skirmish
from tanks3d.rules.level import Level
from tanks3d.view.battle.view import BattleView
from tanks3d.view.cameras import Pose
from tanks3d.view.themes import theme_of

if TYPE_CHECKING:
    from tanks3d.ui.app import App

_TICKS_PER_LEVEL: Final = 1500


class Demo:
    def __init__(self, app: App, levels: Sequence[Level]) -> None:
        self._app, self._levels = app, levels
        self._clock, self._shown, self._age = FixedClock(), 0, 0.0
        self._begin()

    def _begin(self) -> None:
        self._stage = skirmish(self._levels[self._shown % len(self._levels)], 6, self._shown)
        self._driver = restless_driver(self._shown)
        self._build()

    def _build(self) -> None:
        self._view = BattleView(self._app.projector, self._stage, theme_of(self._stage.level, 1))

    def rebuild(self) -> None:
        self.close()
        self._build()

    def close(self) -> None:
        self._view.diorama.close()

    def draw(self, seconds: float, running: bool) -> None:
        seconds *= running
        self._age += seconds
        if self._stage.tick > _TICKS_PER_LEVEL:
            self._shown += 1
            self.close()
            self._begin()
        for _ in range(self._clock.ticks_due(seconds)):
            self._view.tick(self._stage.step([next(self._driver)]))
        self._view.diorama.calm = self._app.settings.calm
        self._view.draw(self._clock.fraction, seconds)
        width, height = self._view.diorama.size
        yaw = -24 + 9 * sin(self._age / 7)
        self._view.present(seconds, [Pose(width / 2 - 62, 0, -height / 2 - 14, yaw, 38, 112, 30)])
