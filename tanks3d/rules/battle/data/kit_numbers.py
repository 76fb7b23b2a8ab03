"""The fixed numbers of what upgrades do. The rules play by them, and the cards quote them.

Lengths are in pixels. Where a kit has more than one of a thing, its `_TICKS` are divided by that.
"""

from typing import Final

from tanks3d.rules.level import TILE

SLOWEST: Final = 3
FASTEST: Final = 12
SLOWEST_SHELL: Final = 2
FASTEST_SHELL: Final = 4
"""Upgrades take no speed beyond these."""

# Shots
SPLASH_SIDE: Final = 2 * TILE
"""Before a tile is added for each upgrade."""
AUTOLOADER_TICKS: Final = 18
CHARGING_TICKS: Final = 60
CHARGED_HITS: Final = 2
RAIL_HITS: Final = 4
FLAME_REACH: Final = 4 * TILE
FLAME_HITS: Final = 1
SWERVE_REACH: Final = 4 * TILE

# Hits
CONCUSSION_TICKS: Final = 90
FIRE_SIDE: Final = 2 * TILE
FIRE_LIFE: Final = 120
FIRE_TICKS: Final = 30
"""From one hit of a fire to the next."""
ARC_REACH: Final = 4 * TILE

# Kills
FROST_REACH: Final = 6 * TILE
FROST_TICKS: Final = 120
KILLS_TO_SALVAGE: Final = 8
KILLS_TO_CHARGE: Final = 6
DYNAMO_BEATS: Final = 4
SHARD_HITS: Final = 2
ICICLES_A_SIDE: Final = 3
ICICLE_FREEZE_TICKS: Final = 180

# Defences
MIRROR_TICKS: Final = 480
REFLECTED_HITS: Final = 2
REACTIVE_REACH: Final = 3 * TILE
REACTIVE_HITS: Final = 4

# Gadgets
MINE_TICKS: Final = 120
MENDING_TICKS: Final = 600
PLOUGH_TICKS: Final = 30
PLOUGH_HITS: Final = 3
QUAKE_TICKS: Final = 150
QUAKE_REACH: Final = 3 * TILE
QUAKE_HITS: Final = 2
DRONE_TICKS: Final = 90
DRONE_REACH: Final = 7 * TILE
HORNET_TICKS: Final = 150
HORNET_REACH: Final = 8 * TILE
MORTAR_TICKS: Final = 300
MORTAR_REACH: Final = 8 * TILE
MORTAR_HITS: Final = 2
STORM_TICKS: Final = 180
STORM_REACH: Final = 6 * TILE
STORM_HITS: Final = 2
WATCHTOWER_TICKS: Final = 180
WATCHTOWER_REACH: Final = 3 * TILE
