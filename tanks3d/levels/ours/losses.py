"""Telling the player of terrain that a file has and its level lacks.

Every reader keeps one promise: terrain shows in the level, or a note counts it and says why not.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tanks3d.rules.level import EMPTY, Level, Spot, tile_cells
from tanks3d.rules.terrain_table import TERRAINS
from tanks3d.text import trn


class Reading(NamedTuple):
    """A level, and what the player should know of how it was read."""

    level: Level
    notes: Sequence[str] = ()

    def at(self, place: object) -> "Reading":
        """The same, with a file's name, or a place in a file, before each note."""
        return Reading(self.level, [f"{place}: {note}" for note in self.notes])


def with_base(drawn: Reading, base: Spot | None) -> Reading:
    """The level with its base there, or at the usual place, and the ground under it cleared."""
    base = base or drawn.level.base
    level = replace(drawn.level, base=base).painted(tile_cells(base), EMPTY)
    return Reading(level, [*drawn.notes, *notes_on_base(drawn.level.cells, level)])


def notes_on_base(drawn_cells: Sequence[str], level: Level) -> list[str]:
    """A note that counts the cells that were drawn, but have given way to a base or its wall."""
    ground = TERRAINS[EMPTY].symbol
    lost = 0
    for drawn_row, kept_row in zip(drawn_cells, level.cells, strict=True):
        if drawn_row != kept_row:
            pairs = zip(drawn_row, kept_row, strict=True)
            lost += sum(drawn not in (ground, kept) for drawn, kept in pairs)
    if not lost:
        return []
    return [
        trn(
            "{count} cell of terrain is left out, to make room for the base",
            "{count} cells of terrain are left out, to make room for the base",
            lost,
        )
    ]
