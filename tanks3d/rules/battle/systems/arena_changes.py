"""Rebuilding the field as the level's map for a boss's next phase.

It changes one patch at a time, outwards from the boss. A wall waits for as long as it would
stand on a tank, or cut one off.
"""

from typing import Final

from tanks3d.rules.battle.actors import Enemy, Patch
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.terrain import STOPS_TANKS
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, FACINGS
from tanks3d.rules.level import CELL, Spot, tile_cells
from tanks3d.rules.terrain_table import paintable_terrains

WARNING_TICKS: Final = 60
"""The patches are marked on the ground for this long before the first changes."""
_TICKS_BETWEEN_PATCHES: Final = 2
_CODES: Final = {kind.symbol: kind.code for kind in paintable_terrains()}


def begin(world: World, boss: Enemy) -> None:
    maps = world.level.later_maps
    index = boss.boss_phase - 2  # the first phase has the level's own map
    if index >= len(maps):
        return

    def distance(patch: Patch) -> int:
        x, y = patch.centre
        return abs(x - boss.centre[0]) + abs(y - boss.centre[1])

    world.patches = sorted(_patches_of(_changes(world, maps[index])), key=distance)
    world.next_patch = world.tick + WARNING_TICKS


def _changes(world: World, rows: tuple[str, ...]) -> dict[Spot, int]:
    """The cells that differ from this map, with what they become. Bases and their walls stay."""
    changes = {}
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            differs = world.terrain.at_cell((column, row)) != _CODES[symbol]
            if differs and not world.base_near(column * CELL, row * CELL):
                changes[column, row] = _CODES[symbol]
    return changes


def _patches_of(changes: dict[Spot, int]) -> list[Patch]:
    """Neighbours that become the same terrain make one patch."""
    patches = []
    while changes:
        first, terrain = changes.popitem()
        cells = [first]
        for column, row in cells:  # it grows as neighbours are found
            for way in FACINGS:
                neighbour = column + DX[way], row + DY[way]
                if changes.get(neighbour) == terrain:
                    del changes[neighbour]
                    cells.append(neighbour)
        patches.append(Patch(terrain, tuple(cells)))
    return patches


def run(world: World) -> None:
    if not world.patches or world.tick < world.next_patch:
        return
    world.next_patch = world.tick + _TICKS_BETWEEN_PATCHES
    patch = world.patches.pop(0)
    if _try_to_lay(world, patch):
        world.events.append(Event(world.tick, Happening.GROUND_CHANGED, *patch.centre))
    else:
        world.patches.append(patch)


def _try_to_lay(world: World, patch: Patch) -> bool:
    terrain = world.terrain
    if not STOPS_TANKS[patch.terrain]:
        terrain.fill(patch.cells, patch.terrain)
        return True
    if _is_occupied(world, patch):
        return False
    before = terrain.snapshot()
    within_reach = _within_reach(world)
    terrain.fill(patch.cells, patch.terrain)
    if _within_reach(world) >= within_reach:
        return True
    terrain.restore(before)
    return False


def _is_occupied(world: World, patch: Patch) -> bool:
    """Whether a tank or the power-up is on it."""
    item = world.power_up
    if item and not set(tile_cells((item.x // CELL, item.y // CELL))).isdisjoint(patch.cells):
        return True
    return any(world.traffic.covers_cell(*cell) for cell in patch.cells)


def _within_reach(world: World) -> set[Spot]:
    """The places of the tanks, and of the players' starts, that the first start has a way to."""
    tanks = [tank for tank in world.tanks.values() if tank.holds_ground]
    places = [(tank.x // CELL, tank.y // CELL) for tank in tanks]
    routes = Routes(world.terrain, world.places[:1])
    return {place for place in (*places, *world.places) if place in routes}
