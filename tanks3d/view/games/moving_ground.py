"""The ground that a boss moves: its tremors, and the parts of its arena that are changing."""

from typing import Final

from tanks3d.rules.battle.actors import Hazard
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.ground.terrain import STOPS_TANKS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.level import CELL
from tanks3d.view.diorama import Diorama
from tanks3d.view.effects import blasts, marks
from tanks3d.view.games.hazard_warning import draw_warning, progress_of
from tanks3d.view.render.colours import SHADE, WHITE
from tanks3d.view.render.sprites import LYING
from tanks3d.view.terrain.ground_map import scorch

_ERUPTIONS_APART: Final = 32
"""Pixels."""
_MOST_MARKED_CELLS: Final = 500
_MARK_INSET: Final = 1


def draw_tremor(diorama: Diorama, tremor: Hazard, tick: float) -> None:
    """Its warning fills outwards from the middle. A long one fills across only."""
    progress = progress_of(tick, tremor.laid_at, tremor.due)
    unfilled = min(tremor.width, tremor.height) * (1 - progress)
    width = tremor.width - unfilled
    height = tremor.height - unfilled
    x, y = tremor.centre
    draw_warning(diorama, tremor.area, (x - width / 2, y - height / 2, width, height), progress)


def _spread_over(middle: int, length: int) -> list[float]:
    """Evenly spaced points along one axis of an area."""
    count = max(round(length / _ERUPTIONS_APART), 1)
    start = middle - length / 2
    return [start + length * (index + 0.5) / count for index in range(count)]


def erupt(diorama: Diorama, strike: Event) -> None:
    """Earth is thrown up all over a tremor that has struck."""
    width, height = strike.size
    diorama.shake(1.4)
    for x in _spread_over(strike.x, width):
        for y in _spread_over(strike.y, height):
            diorama.play(blasts.ERUPTION, (x, 2, -y))
            diorama.terrain.stain(int(x), int(y), scorch(radius=12, strength=0.12), darkest=170)


def draw_coming_walls(diorama: Diorama, stage: Stage) -> None:
    """White squares mark where something will block the way. Red is kept for what hurts."""
    cells = [cell for patch in stage.patches if STOPS_TANKS[patch.terrain] for cell in patch.cells]
    alpha = 0.55 + 0.35 * diorama.pulse(2)
    side = CELL - 2 * _MARK_INSET
    for column, row in cells[:_MOST_MARKED_CELLS]:
        x, y = column * CELL, row * CELL
        marks.patch(diorama, (x, y, CELL, CELL), SHADE, alpha=0.45, stance=LYING)
        marks.patch(diorama, (x + _MARK_INSET, y + _MARK_INSET, side, side), WHITE, alpha, LYING)
