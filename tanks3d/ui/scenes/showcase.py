"""The field guide's scene: one thing on a small field of its own, seen from all sides in turn."""

from dataclasses import replace
from typing import Final

from ursina import Func, Sequence, Wait, time

from tanks3d.assets import Mod
from tanks3d.rules.battle.actors import DRIVE, LIVE, SPENT, WIND_UP, Career, Enemy, Mind, PowerUp
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.goals.boss import Boss
from tanks3d.rules.battle.goals.defend import Defend
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, TICKS_PER_SECOND
from tanks3d.rules.level import CELL, Level, tile_cells
from tanks3d.rules.terrain_table import terrain_named
from tanks3d.ui.app import App
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.entities.tank_model import PLAYER_PAINT
from tanks3d.view.games.battle import BattleView
from tanks3d.view.mirror import Entity
from tanks3d.view.render.colours import Colour
from tanks3d.view.themes import BY_NAME

_FIELD_CELLS: Final = 12
_PATCH_CELLS: Final = 4
"""The side of the field, and of a patch of terrain in its middle."""
_MIDDLE: Final = (_FIELD_CELLS // 2 - 1, _FIELD_CELLS // 2 - 1)
_BARE: Final = Level(
    name="",
    cells=("." * _FIELD_CELLS,) * _FIELD_CELLS,
    base=_MIDDLE,
    player_spawns=(_MIDDLE, _MIDDLE),
    enemy_spawns=(_MIDDLE,),
    goal=Boss.name,  # which has no eagle
)
_PICK_UP_HEIGHT: Final = 6
_DEGREES_A_SECOND: Final = 25
_SECONDS_IN_EACH_MIND: Final = {DRIVE: 3, WIND_UP: 1, SPENT: 2}


def _stage(rules: Rules, level: Level = _BARE, career: Career | None = None) -> Stage:
    """With no `career` the player has no lives, and so no tank."""
    return Stage(level, [career or Career(lives=0)], rules=rules, practice=True)


def with_enemy(rules: Rules, name: str) -> Stage:
    stage = _stage(rules)
    kind = rules.enemies[name]
    enemy = stage.enemies[0]
    enemy.kind = name
    enemy.size = kind.size * CELL
    enemy.hits = kind.hits
    corner = (_FIELD_CELLS - kind.size) // 2
    stage.try_to_spawn(enemy, (corner, corner), DOWN)
    enemy.phase = LIVE
    enemy.most_hits = kind.hits if kind.boss else 0
    enemy.opening = enemy.most_hits  # so that no shield covers it
    enemy.can_stagger = kind.boss
    return stage


def with_power_up(rules: Rules, name: str) -> Stage:
    stage = _stage(rules)
    column, row = _MIDDLE
    stage.power_up = PowerUp(name, column * CELL, row * CELL)
    return stage


def with_upgrade(rules: Rules, name: str) -> Stage:
    return _stage(rules, career=Career(lives=1, upgrades=(name,)))


def with_career(rules: Rules, career: Career) -> Stage:
    """The tank that a player has built, even if they have no life left."""
    return _stage(rules, career=replace(career, lives=1, away=False))


def with_fusion(rules: Rules, name: str) -> Stage:
    parts = tuple(part for part in rules.fusions[name].parts if part in rules.upgrades)
    return _stage(rules, career=Career(lives=1, upgrades=parts))


def with_starting_tank(rules: Rules, name: str) -> Stage:
    return with_career(rules, Career(lives=1, stars=1, tank=name))


def with_terrain(rules: Rules, name: str) -> Stage:
    kind = terrain_named(name)
    if not kind.symbol:  # the eagle, which the guide lists among them
        return _stage(rules, replace(_BARE, goal=Defend.name))
    if kind.reflects:  # one is a tile
        return _stage(rules, _BARE.painted(tile_cells(_MIDDLE), kind.code))
    corner = (_FIELD_CELLS - _PATCH_CELLS) // 2
    patch = tile_cells((corner, corner), _PATCH_CELLS)
    return _stage(rules, _BARE.painted(patch, kind.code))


class Turntable(Entity):
    """The camera turns with it."""

    def update(self) -> None:
        self.rotation_y += _DEGREES_A_SECOND * time.dt


class Rehearsal(Entity):
    """Takes an enemy through the motions of an attack, over and over."""

    def __init__(self, enemy: Enemy) -> None:
        super().__init__()
        self._enemy = enemy
        self._seconds_left = 0.0
        steps = Sequence(loop=True)
        for mind, seconds in _SECONDS_IN_EACH_MIND.items():
            steps.extend([Func(self._begin, mind, seconds), Wait(seconds)])
        steps.start()

    def _begin(self, mind: Mind, seconds: float) -> None:
        self._enemy.mind = mind
        self._seconds_left = seconds

    def update(self) -> None:
        """The stage stays at tick 0, so the tick that the enemy waits for comes nearer instead."""
        self._seconds_left -= time.dt
        self._enemy.due = int(self._seconds_left * TICKS_PER_SECOND)


class Showcase:
    def __init__(
        self,
        app: App,
        stage: Stage,
        panel_width: float,
        art: Mod | None = None,
        paint: Colour = PLAYER_PAINT[0],
    ) -> None:
        """It stands to the right of a panel. `art` is that of the pack that the thing is from."""
        self.art = art
        self._app = app
        self._stage = stage
        self._paint = paint
        self.foot_height = 0.0
        """That of a panel under the thing, which then stands higher and further away."""
        self._panel_width = panel_width
        self._build()

    def _build(self) -> None:
        self._view = BattleView(self._app.renderer, self._stage, BY_NAME["meadow"], [self._paint])
        self._view.tick([])
        # Each thing takes up the turn where the one before it left off.
        self._turntable = Turntable(rotation_y=_DEGREES_A_SECOND * self._app.now % 360)
        enemy = self._stage.enemies[0]
        if enemy.phase is LIVE and self._stage.rules.enemies[enemy.kind].attacks:
            Rehearsal(enemy)

    def rebuild(self) -> None:
        self.close()
        self._build()

    def close(self) -> None:
        self._view.diorama.close()

    def draw(self, seconds: float, running: bool) -> None:
        passed = seconds if running else 0
        self._view.follow(fraction=1, seconds=passed)
        self._view.draw(passed, [self._pose()])

    def _size_of_the_thing(self) -> int:
        if self._stage.level.cells != _BARE.cells:
            return _PATCH_CELLS * CELL
        return max(tank.size for tank in self._stage.tanks.values())

    def _pose(self) -> Pose:
        size = self._size_of_the_thing()
        middle = _FIELD_CELLS * CELL / 2
        height = _PICK_UP_HEIGHT if self._stage.power_up else size / 6
        yaw = self._turntable.rotation_y
        window_height = self._app.overlay.size[1]
        backed_away = window_height / (window_height - self.foot_height)
        pose = Pose(middle, height, -middle, yaw, pitch=30, span=size * 1.35 * backed_away, fov=24)
        # Looking to the left of the thing puts it in the middle of what the panel leaves free.
        right_x, _, right_z = pose.axes()[0]
        aside = pose.span * self._panel_width / window_height
        below = pose.span * self.foot_height / window_height
        x = pose.x - right_x * aside
        z = pose.z - right_z * aside
        return replace(pose, x=x, y=pose.y - below, z=z)
