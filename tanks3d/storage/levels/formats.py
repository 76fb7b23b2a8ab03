"""Telling the formats apart. It goes by content, so any file name will do."""

from tanks3d.rules.level import Level
from tanks3d.storage.levels import grid, native
from tanks3d.storage.levels.checks import checked
from tanks3d.storage.levels.document import kind_of
from tanks3d.storage.levels.grid import Legend
from tanks3d.storage.source import Source


def read_levels(source: Source, legend: Legend) -> list[Level]:
    level = native.read(source) if kind_of(source) == native.KIND else grid.read(source, legend)
    return [checked(source, level)]
