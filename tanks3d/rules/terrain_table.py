"""Every kind of terrain and what it does, one row each. `view/terrain/looks.py` has their looks.

The rest of the game asks this table, mostly once at import, to build its own fast lookups.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing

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
    explosive: bool = False
    """Instead of crumbling, it is lit. See `battle/systems/barrels.py`."""
    carries: Facing | None = None
    """The way that it moves tanks."""
    reflects: tuple[Facing, ...] = ()
    """By the way that a shell flies into it, the way that it flies out."""
    flipped_across: str = ""
    flipped_down: str = ""
    """What it becomes when left and right, or top and bottom, change places. Empty for itself."""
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
    TerrainKind(
        9, "belt_up", "^", carries=UP, flipped_down="belt_down",
        system="conveyors", level_version=3,
    ),
    TerrainKind(
        10, "belt_right", ">", carries=RIGHT, flipped_across="belt_left",
        system="conveyors", level_version=3,
    ),
    TerrainKind(
        11, "belt_down", "v", carries=DOWN, flipped_down="belt_up",
        system="conveyors", level_version=3,
    ),
    TerrainKind(
        12, "belt_left", "<", carries=LEFT, flipped_across="belt_right",
        system="conveyors", level_version=3,
    ),
    TerrainKind(
        13, "barrel", "o", stops_tanks=True, stops_shells=True, crumbles=True, explosive=True,
        level_version=3,
    ),
    TerrainKind(
        14, "reflector_rising", "/", stops_tanks=True, reflects=(RIGHT, UP, LEFT, DOWN),
        flipped_across="reflector_falling", flipped_down="reflector_falling",
        system="reflectors", level_version=3,
    ),
    TerrainKind(
        15, "reflector_falling", "\\", stops_tanks=True, reflects=(LEFT, DOWN, RIGHT, UP),
        flipped_across="reflector_rising", flipped_down="reflector_rising",
        system="reflectors", level_version=3,
    ),
)  # fmt: skip
"""In order of code, so `TERRAINS[code]` is that code's row. A new row goes at the end."""


def terrain_named(name: str) -> TerrainKind:
    (found,) = terrains_where(lambda kind: kind.name == name)
    return found


def flipped_across(code: int) -> int:
    name = TERRAINS[code].flipped_across
    return terrain_named(name).code if name else code


def flipped_down(code: int) -> int:
    name = TERRAINS[code].flipped_down
    return terrain_named(name).code if name else code


def terrains_where(test: Callable[[TerrainKind], object]) -> tuple[TerrainKind, ...]:
    return tuple(kind for kind in TERRAINS if test(kind))


def codes_where(test: Callable[[TerrainKind], object]) -> tuple[int, ...]:
    return tuple(kind.code for kind in terrains_where(test))


def symbols_where(test: Callable[[TerrainKind], object]) -> str:
    return "".join(kind.symbol for kind in terrains_where(test))


def paintable_terrains() -> tuple[TerrainKind, ...]:
    """The kinds that a level can hold, and so that the editor can paint."""
    return terrains_where(lambda kind: kind.symbol)
