"""What sets one kind of enemy apart from the original's wandering."""

from collections.abc import Callable
from typing import Final

from tanks3d.rules.battle.actors import THE_BASE, Enemy
from tanks3d.rules.battle.data.catalogue import Behaviour
from tanks3d.rules.battle.systems import attacks, tactics
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import Facing


def _wander(world: World, enemy: Enemy) -> Facing | None:
    return None


def _hunt(world: World, enemy: Enemy) -> Facing | None:
    return tactics.way_to(world, enemy, tactics.pick_player(world, enemy))


def _raid(world: World, enemy: Enemy) -> Facing | None:
    return tactics.way_to(world, enemy, THE_BASE)


STEERING: Final[dict[Behaviour, Callable[[World, Enemy], Facing | None]]] = {
    "wanderer": _wander,
    "hunter": _hunt,
    "raider": _raid,
    "stalker": attacks.way_to_line_up,
}
"""Asked at each grid point for a way to go. With no answer, the enemy wanders."""
