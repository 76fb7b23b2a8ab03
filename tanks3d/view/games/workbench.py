"""A level being edited, in 3D: its terrain, its markers and the brush."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, TypeVar

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.rules.battle.data.catalogue import CONVOY, ENEMIES
from tanks3d.rules.battle.goals.goal import Marker
from tanks3d.rules.battle.goals.table import goal_of, terrain_of
from tanks3d.rules.buttons import RIGHT
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import CELL, Level, Spot
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts, marks
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.figure import Figure
from tanks3d.view.entities.props import Props
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel
from tanks3d.view.games.escort import RoadView
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.render.colours import ALARM, Colour, rgb
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.themes import Theme

F = TypeVar("F", bound=Figure)
Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in cells."""
_BRUSH: Final = rgb("#ffffff")


def _centre(spot: Spot) -> tuple[float, float]:
    return (spot[0] + 1) * CELL, -(spot[1] + 1) * CELL


class Workbench:
    def __init__(self, renderer: Renderer, level: Level, theme: Theme) -> None:
        self._level = level
        self.diorama = Diorama(renderer, pieces_of(terrain_of(level)), theme)
        self._bases: list[BaseEntity] = []
        self._tanks: list[TankModel] = []
        self._road, self._gifts = RoadView(self.diorama), Props(self.diorama, "star")

    def suits(self, level: Level, theme: Theme) -> bool:
        """Another size or theme needs a new workbench."""
        old = self._level
        return (old.width, old.height, self.diorama.theme) == (level.width, level.height, theme)

    def draw(
        self,
        level: Level,
        brushes: Iterable[Area],
        trouble: Iterable[Spot],
        seconds: float,
        poses: Sequence[Pose],
    ) -> None:
        diorama, add = self.diorama, self.diorama.sprites.add
        if level is not self._level:
            self._level = level
            diorama.terrain.show(pieces_of(terrain_of(level)), scarring=False)
        diorama.aim(poses)
        self._draw_bases(level)
        self._draw_spawns(level)
        has_a_depot = Marker.DEPOT in goal_of(level).markers.values()
        self._road.draw(level if has_a_depot and level.other_bases else None)
        for spot in trouble:
            x, z = _centre(spot)
            add(Frame.RING, (x, 4, z), 26 + 4 * diorama.pulse(1), ALARM, 1, LYING + ON_TOP)
        for index, area in enumerate(brushes):
            self._outline(area, _BRUSH, 0.45 if index else 1)
        diorama.present(seconds)

    def _keep(self, figures: list[F], count: int, make: Callable[[Diorama], F]) -> None:
        while len(figures) > count:
            figures.pop().remove_node()
        figures += [make(self.diorama) for _ in range(count - len(figures))]

    def _draw_bases(self, level: Level) -> None:
        eagles = goal_of(level).eagles(level)
        self._keep(self._bases, len(eagles), BaseEntity)
        versus = goal_of(level).is_arena
        for index, (entity, spot) in enumerate(zip(self._bases, eagles, strict=True)):
            team = index + 1 if versus or not index else ARMY
            entity.mirror(Base(team, spot), ALARM if team == ARMY else PLAYER_PAINT[index], versus)

    def _draw_spawns(self, level: Level) -> None:
        """In an arena, the enemies' places are those of the power-ups."""
        goal = goal_of(level)
        players = [*zip(PLAYER_PAINT[:MOST_SEATS], level.player_spawns, strict=False)]
        spawns = [("player0", paint, spot, 0) for paint, spot in players]
        for spot in level.enemy_spawns:
            if goal.markers.get(Marker.ENEMY_SPAWN) is Marker.POWER_UP:
                x, z = _centre(spot)
                self._gifts.add((x, 5, z), 0.9, heading=180).set_p(-65)
                self._outline((*spot, spot[0] + 2, spot[1] + 2), bursts.GOLD.last, 0.6, fill=0)
            else:
                spawns.append(("basic", rgb(ENEMIES["basic"].paint), spot, 180))
        self._gifts.flush()
        if goal.markers.get(Marker.BASE) is Marker.CONVOY:
            way = goal.road(level).get(level.base, RIGHT)
            spawns.append((CONVOY, rgb(ENEMIES[CONVOY].paint), level.base, 90 * way))
        self._keep(self._tanks, len(spawns), TankModel)
        for index, (name, paint, spot, heading) in enumerate(spawns):
            tank = self._tanks[index]
            tank.dress(name, paint)
            for seat in range(MOST_SEATS):
                tank.carry(f"crest{seat + 1}", index == seat < len(players))
            tank.stand(*_centre(spot), heading)
            self._outline((*spot, spot[0] + 2, spot[1] + 2), paint, 0.6, fill=0)

    def _outline(self, area: Area, colour: Colour, alpha: float, fill: float = 0.22) -> None:
        left, top, right, bottom = (edge * CELL for edge in area)
        pixels = (left, top, right - left, bottom - top)
        marks.outline(self.diorama, pixels, colour, alpha, LYING + ON_TOP)
        marks.patch(self.diorama, pixels, colour, alpha * fill, LYING + ON_TOP)
