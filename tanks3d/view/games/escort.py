"""The convoy's road, its depot, and how near a player must be for it to drive."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, WAIT
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.convoy import ESCORT_RANGE, has_arrived, road_of
from tanks3d.rules.level import CELL, HALF_TILE, Level, Spot
from tanks3d.view.diorama import LAMPLIGHT, Diorama
from tanks3d.view.effects import marks
from tanks3d.view.entities.figure import FACING_THE_CAMERA
from tanks3d.view.entities.props import Props
from tanks3d.view.render.colours import rgb
from tanks3d.view.render.sprites import LYING

_ROAD_COLOUR: Final = rgb("#7cc8ff")
_STEPS_TO_AN_ARROW: Final = 2
# Waves of brightness run along the road. These count its steps.
_WAVE_SPEED: Final = 14
_WAVES_APART: Final = 24
_WAVE_LENGTH: Final = 8


def middle_of(spot: Spot) -> tuple[int, int]:
    """The middle pixel of a tank or a base whose top-left cell is this."""
    column, row = spot
    return column * CELL + HALF_TILE, row * CELL + HALF_TILE


class RoadView:
    def __init__(self, diorama: Diorama) -> None:
        self._diorama = diorama
        self._depots = Props(diorama, "depot")

    def draw(self, level: Level | None, steps_driven: int = 0) -> None:
        """Draw the road that is still ahead. With no level, there is none."""
        if level:
            self._draw_arrows(level, first_step=steps_driven + _STEPS_TO_AN_ARROW)
            self._draw_depot(level.other_bases[0])
        self._depots.flush()

    def mirror(self, stage: Stage) -> None:
        convoy = stage.allies[0]
        road = list(road_of(stage.level))
        spot = (convoy.x // CELL, convoy.y // CELL)
        self.draw(stage.level, road.index(spot) if spot in road else len(road))
        if convoy.phase is LIVE and convoy.mind is WAIT and not has_arrived(stage):
            self._draw_range(*convoy.centre)

    def _draw_arrows(self, level: Level, first_step: int) -> None:
        for step, (spot, way) in enumerate(road_of(level).items()):
            if step >= first_step and step % _STEPS_TO_AN_ARROW == 0:
                wave = self._wave_at(step)
                size = 7 + wave
                alpha = 0.7 + 0.3 * wave
                marks.arrow(self._diorama, middle_of(spot), way, size, _ROAD_COLOUR, alpha, LYING)

    def _wave_at(self, step: int) -> float:
        """1 at a wave's front, falling to 0 behind it."""
        if self._diorama.calm:
            return 0
        behind_the_front = (self._diorama.now * _WAVE_SPEED - step) % _WAVES_APART
        return max(1 - behind_the_front / _WAVE_LENGTH, 0)

    def _draw_depot(self, spot: Spot) -> None:
        x, y = middle_of(spot)
        self._depots.add((x, 0, -y), heading=FACING_THE_CAMERA)
        if self._diorama.theme.dark:
            self._diorama.shine((x, 0, -y), size=60, colour=LAMPLIGHT, strength=0.5)

    def _draw_range(self, x: int, y: int) -> None:
        """The square that a player must enter, cut off at the field's edges."""
        diorama = self._diorama
        width, height = diorama.size
        left = max(x - ESCORT_RANGE, 0)
        top = max(y - ESCORT_RANGE, 0)
        right = min(x + ESCORT_RANGE, width)
        bottom = min(y + ESCORT_RANGE, height)
        area = (left, top, right - left, bottom - top)
        alpha = 0.4 + 0.5 * diorama.pulse(1)
        marks.outline(diorama, area, _ROAD_COLOUR, alpha, marks.stance_of(diorama))
