"""What terrain does by itself, at the end of each tick."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.systems import conveyors, reflectors
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import Level

SYSTEMS: Final[dict[str, Callable[[World], None]]] = {
    "conveyors": conveyors.run,
    "reflectors": reflectors.run,
}
"""By the name that a row of the terrain table gives as its `system`."""


def needed_by(level: Level) -> list[Callable[[World], None]]:
    """The systems of the terrain in this level: each once, in the order of the terrain table."""
    names = [kind.system for kind in level.terrains() if kind.system]
    return [SYSTEMS[name] for name in dict.fromkeys(names)]
