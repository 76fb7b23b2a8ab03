"""Every kind of terrain and what it does, one row each. `view/terrain/looks.py` has their looks.

The rest of the game asks this table, mostly once at import, to build its own fast lookups.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

FIRST_LEVEL_VERSION: Final = 1


class TerrainKind(NamedTuple):
    code: int
    """The byte that stands for it in a field, and so in saved games. It never changes."""
    name: str
    """What legends, the editor and the table of looks call it."""
    symbol: str = ""
    """Its character in a level file. It has none if only the rules put it on a field."""
    stops_tanks: bool = False
    stops_shells: bool = False
    crumbles: bool = False
    """Any shell chips it, and a blast or a ram clears it."""
    armoured: bool = False
    """Only a shell that breaks steel removes it."""
    wet: bool = False
    """A tank that has a ship can cross it."""
    hides: bool = False
    """Whatever is on it cannot be seen."""
    slippery: bool = False
    """A player's tank slides on after the button is let go."""
    system: str = ""
    """A name in `battle/systems/terrain_systems.py`. It runs in levels that have this terrain."""
    level_version: int = FIRST_LEVEL_VERSION
    """The version of our level format that brought it."""

    @property
    def in_the_original(self) -> bool:
        """Whether Battle City has it, so that other games' level files may mean it too."""
        return bool(self.symbol) and self.level_version == FIRST_LEVEL_VERSION


TERRAINS: Final = (
    TerrainKind(0, "empty", "."),
    TerrainKind(1, "brick", "#", stops_tanks=True, stops_shells=True, crumbles=True),
    TerrainKind(2, "steel", "@", stops_tanks=True, stops_shells=True, armoured=True),
    TerrainKind(3, "water", "~", stops_tanks=True, wet=True),
    TerrainKind(4, "trees", "%", hides=True),
    TerrainKind(5, "ice", "-", slippery=True),
    TerrainKind(6, "base", stops_tanks=True, stops_shells=True),
    TerrainKind(7, "wreck", stops_tanks=True),
    TerrainKind(8, "outside", stops_tanks=True, stops_shells=True),
)
"""In order of code, so `TERRAINS[code]` is that code's row. A new row goes at the end."""


def terrain_named(name: str) -> TerrainKind:
    (found,) = terrains_where(lambda kind: kind.name == name)
    return found


def terrains_where(test: Callable[[TerrainKind], object]) -> tuple[TerrainKind, ...]:
    return tuple(kind for kind in TERRAINS if test(kind))


def codes_where(test: Callable[[TerrainKind], object]) -> tuple[int, ...]:
    return tuple(kind.code for kind in terrains_where(test))


def symbols_where(test: Callable[[TerrainKind], object]) -> str:
    return "".join(kind.symbol for kind in terrains_where(test))


def paintable_terrains() -> tuple[TerrainKind, ...]:
    """The kinds that a level can hold, and so that the editor can paint."""
    return terrains_where(lambda kind: kind.symbol)
