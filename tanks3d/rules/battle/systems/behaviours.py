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


def _duel(world: World, enemy: Enemy) -> Facing | None:
    for choose in (tactics.way_out_of_fire, tactics.way_to_seen_player):
        way = choose(world, enemy)
        if way is not None:
            return way
    return _hunt(world, enemy)


def _raid(world: World, enemy: Enemy) -> Facing | None:
    return tactics.way_to(world, enemy, THE_BASE)


STEERING: Final[dict[Behaviour, Callable[[World, Enemy], Facing | None]]] = {
    "wanderer": _wander,
    "hunter": _hunt,
    "duellist": _duel,
    "raider": _raid,
    "stalker": attacks.way_to_line_up,
}
"""Asked at each grid point for a way to go. With no answer, the enemy wanders."""
