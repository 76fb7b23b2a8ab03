"""What the bot knows of fuel barrels: which go off together, and whom that would catch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from tanks3d.bots.battle.foes import Foe
from tanks3d.rules.battle.actors import Area, Hazard, Peril
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.barrels import FUSE_TICKS, barrels_in, blast_area
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import BARREL

_LONGEST_CHAIN: Final = 40
"""It follows a chain for about this many barrels."""


def chain_from(stage: Stage, areas: Sequence[Area]) -> list[Area]:
    """The blasts of the barrels in these areas, and of all that they would light in turn."""
    reached = list(areas)
    blasts: list[Area] = []
    for area in reached:  # the list grows as the fire spreads
        for blast in map(blast_area, barrels_in(stage, area)):
            if blast not in blasts:
                blasts.append(blast)
                reached.append(blast)
        if len(blasts) >= _LONGEST_CHAIN:
            break
    return blasts


def catches(blasts: Sequence[Area], x: int, y: int, size: int) -> bool:
    """Whether any of them overlaps the square whose top left is at this pixel."""
    return any(
        -size < x - left < width and -size < y - top < height for left, top, width, height in blasts
    )


def would_catch(stage: Stage, blasts: Sequence[Area], foe: Foe, flight_ticks: int) -> bool:
    """Whether a foe that drives straight on will be in them when the fuse has burnt."""
    driven = int(foe.pixels_a_tick(stage) * (flight_ticks + FUSE_TICKS))
    x = foe.x + driven * DX[foe.facing]
    y = foe.y + driven * DY[foe.facing]
    return catches(blasts, x, y, foe.size)


def yet_to_be_lit(stage: Stage, hazards: Sequence[Hazard]) -> list[Hazard]:
    """A hazard for each barrel that a burning one, a bomb or a charge is about to set off."""
    marks = [hazard for hazard in hazards if hazard.kind is not Peril.MINE]
    if not marks or BARREL not in stage.terrain.cells:
        return []
    marked = [hazard.area for hazard in marks]
    doomed = [blast for blast in chain_from(stage, marked) if blast not in marked]
    return [
        replace(marks[0], kind=Peril.BARREL, x=x, y=y, width=width, height=height)
        for x, y, width, height in doomed
    ]
