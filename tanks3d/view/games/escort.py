"""The convoy's road, its goal, and how near a player must be for it to drive."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, WAIT
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.convoy import ESCORT_RANGE, has_arrived, road_of
from tanks3d.rules.level import CELL, Level
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.effects import marks
from tanks3d.view.entities.props import Props
from tanks3d.view.render.colours import Colour, rgb
from tanks3d.view.render.sprites import LYING

_ROAD: Final[Colour] = rgb("#7cc8ff")


class RoadView:
    def __init__(self, diorama: Diorama) -> None:
        self._diorama, self._depots = diorama, Props(diorama, "depot")

    def draw(self, level: Level | None, done: int = 0) -> None:
        """All but the first `done` steps of the road. With no level, there is none."""
        diorama = self._diorama
        if level:
            for step, ((column, row), way) in enumerate(road_of(level).items()):
                if step > done + 1 and not step % 2:
                    wave = 0 if diorama.calm else max(1 - (diorama.now * 14 - step) % 24 / 8, 0)
                    x, y = (column + 1) * CELL, (row + 1) * CELL
                    marks.arrow(diorama, (x, y), way, 7 + wave, _ROAD, 0.7 + 0.3 * wave, LYING)
            column, row = level.other_bases[0]
            goal = ((column + 1) * CELL, 0, -(row + 1) * CELL)
            self._depots.add(goal, heading=180)
            diorama.shine(goal, 60, LAMPLIGHT, 0.5 * diorama.theme.dark)
        self._depots.flush()

    def mirror(self, stage: Stage) -> None:
        convoy, road = stage.allies[0], [*road_of(stage.level)]
        spot, (x, y) = (convoy.x // CELL, convoy.y // CELL), convoy.centre
        self.draw(stage.level, road.index(spot) if spot in road else len(road))
        if convoy.phase is LIVE and convoy.mind is WAIT and not has_arrived(stage):
            width, height = self._diorama.size
            left, top = max(x - ESCORT_RANGE, 0), max(y - ESCORT_RANGE, 0)
            area = (
                left,
                top,
                min(x + ESCORT_RANGE, width) - left,
                min(y + ESCORT_RANGE, height) - top,
            )
            marks.outline(
                self._diorama,
                area,
                _ROAD,
                0.4 + 0.5 * self._diorama.pulse(1),
                marks.stance_of(self._diorama),
            )
