"""A level being edited, in 3D: its terrain, its markers and the brush."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple, TypeVar

from tanks3d.rules.battle.actors import ARMY, Base
from tanks3d.rules.battle.data.catalogue import CONVOY, ENEMIES
from tanks3d.rules.battle.goals.goal import Marker
from tanks3d.rules.battle.goals.table import goal_of, terrain_of
from tanks3d.rules.buttons import RIGHT
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import CELL, TILE, Level, Spot
from tanks3d.view.cameras.poses import Pose
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import bursts, marks
from tanks3d.view.entities.base import BaseEntity
from tanks3d.view.entities.figure import FACING_THE_CAMERA, Figure
from tanks3d.view.entities.props import Props
from tanks3d.view.entities.tank_model import PLAYER_PAINT, TankModel, player_model
from tanks3d.view.games.escort import RoadView, middle_of
from tanks3d.view.games.pieces import pieces_of
from tanks3d.view.render.colours import ALARM, WHITE, Colour, rgb
from tanks3d.view.render.renderer import Renderer
from tanks3d.view.render.sprite_sheet import Frame
from tanks3d.view.render.sprites import LYING, ON_TOP
from tanks3d.view.themes import Theme

AnyFigure = TypeVar("AnyFigure", bound=Figure)
CellEdges = tuple[int, int, int, int]
"""Left, top, right and bottom, in cells."""
_OVER_EVERYTHING: Final = LYING + ON_TOP
_MIRRORED_BRUSH_ALPHA: Final = 0.45
_BRUSH_FILL: Final = 0.22
"""How strongly a brush is filled, as a share of its outline's alpha."""
_GIFT_TILT: Final = -65
"""Degrees. It leans back, to face the camera."""


class _TankMarker(NamedTuple):
    """A tank that stands where one will start."""

    model: str
    paint: Colour
    spot: Spot
    heading: float
    seat: int | None = None


def _spawns_power_ups(level: Level) -> bool:
    """Whether the enemies' places are those of the power-ups instead, as in an arena."""
    return goal_of(level).markers.get(Marker.ENEMY_SPAWN) is Marker.POWER_UP


def _tank_markers(level: Level) -> list[_TankMarker]:
    markers = [
        _TankMarker(player_model(stars=0), PLAYER_PAINT[seat], spot, heading=0, seat=seat)
        for seat, spot in enumerate(level.player_spawns[:MOST_SEATS])
    ]
    if not _spawns_power_ups(level):
        paint = rgb(ENEMIES["basic"].paint)
        for spot in level.enemy_spawns:
            markers.append(_TankMarker("basic", paint, spot, FACING_THE_CAMERA))
    goal = goal_of(level)
    if goal.markers.get(Marker.BASE) is Marker.CONVOY:
        way = goal.road(level).get(level.base, RIGHT)
        markers.append(_TankMarker(CONVOY, rgb(ENEMIES[CONVOY].paint), level.base, 90 * way))
    return markers


class Workbench:
    def __init__(self, renderer: Renderer, level: Level, theme: Theme) -> None:
        self._level = level
        self.diorama = Diorama(renderer, pieces_of(terrain_of(level)), theme)
        self._bases: list[BaseEntity] = []
        self._tanks: list[TankModel] = []
        self._road = RoadView(self.diorama)
        self._gifts = Props(self.diorama, "star")

    def suits(self, level: Level, theme: Theme) -> bool:
        """Whether it can show this level. Another size or theme needs a new workbench."""
        same_size = level.width == self._level.width and level.height == self._level.height
        return same_size and theme == self.diorama.theme

    def draw(
        self,
        level: Level,
        brushes: Iterable[CellEdges],
        trouble: Iterable[Spot],
        seconds: float,
        poses: Sequence[Pose],
    ) -> None:
        """The first of the `brushes` is the pointer's, and any others are its mirror images."""
        diorama = self.diorama
        if level is not self._level:
            self._level = level
            diorama.terrain.show(pieces_of(terrain_of(level)), scarring=False)
        diorama.aim(poses)
        self._draw_bases(level)
        self._draw_gifts(level)
        self._draw_tanks(level)
        has_a_depot = Marker.DEPOT in goal_of(level).markers.values()
        self._road.draw(level if has_a_depot and level.other_bases else None)
        for spot in trouble:
            x, y = middle_of(spot)
            size = 26 + 4 * diorama.pulse(1)
            diorama.sprites.add(Frame.RING, (x, 4, -y), size, ALARM, stance=_OVER_EVERYTHING)
        for index, edges in enumerate(brushes):
            self._draw_brush(edges, alpha=1 if index == 0 else _MIRRORED_BRUSH_ALPHA)
        diorama.present(seconds)

    def _resize(
        self, figures: list[AnyFigure], count: int, make: Callable[[Diorama], AnyFigure]
    ) -> None:
        while len(figures) > count:
            figures.pop().remove_node()
        while len(figures) < count:
            figures.append(make(self.diorama))

    def _draw_bases(self, level: Level) -> None:
        goal = goal_of(level)
        spots = goal.eagles(level)
        self._resize(self._bases, len(spots), BaseEntity)
        for index, (entity, spot) in enumerate(zip(self._bases, spots, strict=True)):
            # The first eagle is the players'. Outside an arena, any other is the enemies'.
            if index == 0 or goal.is_arena:
                entity.mirror(Base(index + 1, spot), PLAYER_PAINT[index], contested=goal.is_arena)
            else:
                entity.mirror(Base(ARMY, spot), ALARM)

    def _draw_gifts(self, level: Level) -> None:
        if _spawns_power_ups(level):
            for spot in level.enemy_spawns:
                x, y = middle_of(spot)
                gift = self._gifts.add((x, 5, -y), size=0.9, heading=FACING_THE_CAMERA)
                gift.set_p(_GIFT_TILT)
                self._outline_marker(spot, bursts.GOLD.last)
        self._gifts.flush()

    def _draw_tanks(self, level: Level) -> None:
        markers = _tank_markers(level)
        self._resize(self._tanks, len(markers), TankModel)
        for tank, marker in zip(self._tanks, markers, strict=True):
            tank.dress(marker.model, marker.paint)
            for seat in range(MOST_SEATS):
                tank.carry(f"crest{seat + 1}", seat == marker.seat)
            x, y = middle_of(marker.spot)
            tank.stand(x, -y, marker.heading)
            self._outline_marker(marker.spot, marker.paint)

    def _outline_marker(self, spot: Spot, colour: Colour) -> None:
        column, row = spot
        area = (column * CELL, row * CELL, TILE, TILE)
        marks.outline(self.diorama, area, colour, alpha=0.6, stance=_OVER_EVERYTHING)

    def _draw_brush(self, edges: CellEdges, alpha: float) -> None:
        left, top, right, bottom = (edge * CELL for edge in edges)
        area = (left, top, right - left, bottom - top)
        marks.outline(self.diorama, area, WHITE, alpha, _OVER_EVERYTHING)
        marks.patch(self.diorama, area, WHITE, alpha * _BRUSH_FILL, _OVER_EVERYTHING)
