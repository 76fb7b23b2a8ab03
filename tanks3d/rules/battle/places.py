"""Starting places for more players than a level was drawn for."""

from tanks3d.rules.battle.routes import Routes
from tanks3d.rules.battle.terrain import Terrain
from tanks3d.rules.level import Level, Spot, ring, tile_cells

_NEAR = 24
_PER_WALL_CELL = 3


def starting_places(level: Level, seats: int) -> tuple[Spot, ...]:
    """Each extra one is beside an earlier player's, on open ground if there is any near by."""
    places = list(level.player_spawns)
    kept = {cell for spot in level.bases for cell in (*ring(spot, 1), *tile_cells(spot))}
    while len(places) < seats:
        beside = places[len(places) - 2]
        taken = kept.union(*map(tile_cells, (*places, *level.enemy_spawns)))
        reach = Routes(Terrain(level), [beside], most=_NEAR)

        def cost(spot: Spot, reach: Routes = reach, row: int = beside[1]) -> tuple[int, int]:
            walls = sum(level.cells[y][x] in "#@~" for x, y in tile_cells(spot))
            return reach.cost(spot) + _PER_WALL_CELL * walls, abs(spot[1] - row)

        free = [spot for spot in reach.spots() if taken.isdisjoint(tile_cells(spot))]
        places.append(min(free, key=cost, default=beside))  # with none, the two take turns
    return tuple(places)
