"""The system that a stage runs if any player has a kit."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Player
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.data.upgrades import Kit
from tanks3d.rules.battle.systems.kit import blades, gadgets, upkeep
from tanks3d.rules.battle.systems.kit_effects import flight
from tanks3d.rules.battle.world import World

_GADGET_TICKS: Final = 3
"""Gadgets look for a chance only this often, which saves time."""


def run(world: World) -> None:
    for player, kit in zip(world.players, world.kits, strict=True):
        if player.phase is LIVE:
            _run_kit(world, player, kit)
    for shell in world.shells:
        if shell.swerves:
            flight.swerve(world, shell)


def _run_kit(world: World, player: Player, kit: Kit) -> None:
    if kit.mines and world.tick % max(numbers.MINE_TICKS // kit.mines, 1) == 0:
        upkeep.drop_mine(world, player)
    if kit.masons and world.tick % max(numbers.MENDING_TICKS // kit.masons, 1) == 0:
        upkeep.mend(world, player)
    if kit.blades:
        blades.spin(world, player)
    if kit.plough:
        gadgets.plough_through_brick(world, player)
    if world.tick % _GADGET_TICKS == 0:
        gadgets.use_all(world, player)
