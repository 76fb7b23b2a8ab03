"""One thing on a small field of its own, with the camera going round it."""

from dataclasses import replace
from typing import Final

from tanks3d.rules.battle.actors import DRIVE, LIVE, SPENT, WIND_UP, Career, PowerUp
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, TICKS_PER_SECOND
from tanks3d.rules.level import BOSS, CELL, DEFEND, TERRAIN_NAMES, Level, tile_cells
from tanks3d.ui.app import App
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.games.battle import BattleView
from tanks3d.view.themes import BY_NAME

_PICK_UP_HEIGHT: Final = 6
_SIDE: Final = 12
_DRILL: Final = (DRIVE, DRIVE, DRIVE, WIND_UP, SPENT, SPENT)
"""By the second."""
_MIDDLE: Final = (_SIDE // 2 - 1,) * 2
_BARE: Final = Level("", ("." * _SIDE,) * _SIDE, _MIDDLE, (_MIDDLE,) * 2, (_MIDDLE,), goal=BOSS)


def _stage(rules: Rules, level: Level = _BARE, career: Career | None = None) -> Stage:
    return Stage(level, [career or Career(0)], rules=rules, practice=True)


def with_enemy(rules: Rules, name: str) -> Stage:
    stage, kind = _stage(rules), rules.enemies[name]
    enemy, corner = stage.enemies[0], (_SIDE - kind.size) // 2
    enemy.kind, enemy.size, enemy.hits = name, kind.size * CELL, kind.hits
    stage.try_to_spawn(enemy, (corner, corner), DOWN)
    enemy.phase, enemy.most_hits = LIVE, kind.hits * kind.boss
    return stage


def with_power_up(rules: Rules, name: str) -> Stage:
    stage = _stage(rules)
    stage.power_up = PowerUp(name, _MIDDLE[0] * CELL, _MIDDLE[1] * CELL)
    return stage


def with_upgrade(rules: Rules, name: str) -> Stage:
    return _stage(rules, career=Career(1, upgrades=(name,)))


def with_terrain(rules: Rules, name: str) -> Stage:
    if name not in TERRAIN_NAMES:
        return _stage(rules, replace(_BARE, goal=DEFEND))
    return _stage(rules, _BARE.painted(tile_cells((4, 4), 4), TERRAIN_NAMES.index(name)))


class Showcase:
    def __init__(self, app: App, stage: Stage, left: float) -> None:
        """`left` is the width of the panel that it stands beside."""
        self._app, self._stage, self._left = app, stage, left
        self._build()

    def _build(self) -> None:
        self._view = BattleView(self._app.renderer, self._stage, BY_NAME["meadow"])
        self._view.tick([])

    def rebuild(self) -> None:
        self.close()
        self._build()

    def close(self) -> None:
        self._view.diorama.close()

    def _rehearse(self) -> None:
        """An enemy that has attacks goes through the motions of one, over and over."""
        enemy, second = self._stage.enemies[0], self._view.diorama.now % len(_DRILL)
        if enemy.phase is LIVE and self._stage.rules.enemies[enemy.kind].attacks:
            enemy.mind = _DRILL[int(second)]
            enemy.due = int(
                (_DRILL.index(enemy.mind) + _DRILL.count(enemy.mind) - second) * TICKS_PER_SECOND
            )

    def draw(self, seconds: float, running: bool) -> None:
        app, middle = self._app, _SIDE * CELL / 2
        plain = self._stage.level.cells == _BARE.cells
        size = max(tank.size for tank in self._stage.tanks.values()) if plain else 4 * CELL
        height = _PICK_UP_HEIGHT if self._stage.power_up else size / 6
        pose = Pose(middle, height, -middle, 25 * app.now, 30, size * 1.35, 24)
        (x, _, z), aside = pose.axes()[0], pose.span * self._left / app.overlay.size[1]
        self._rehearse()
        self._view.follow(1, seconds * running)
        self._view.draw(seconds, [replace(pose, x=pose.x - x * aside, z=pose.z - z * aside)])
