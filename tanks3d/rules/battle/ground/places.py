"""Starting places for more players than a level was drawn for."""

from collections.abc import Sequence

from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.level import Level, Spot, ring, tile_cells
from tanks3d.rules.terrain_table import symbols_where

_NEAR = 24
_PER_WALL_CELL = 3
_WALLS = symbols_where(lambda kind: kind.stops_tanks)


def starting_places(level: Level, teams: Sequence[int]) -> tuple[Spot, ...]:
    """By seat. Where two teams have a base each, the level's places are theirs by turns."""
    if len(level.bases) < 2 or set(teams) != {1, 2}:
        return _at_least(level, len(teams))
    numbers = [team - 1 + 2 * teams[:seat].count(team) for seat, team in enumerate(teams)]
    places = _at_least(level, max(numbers) + 1)
    return tuple(places[number] for number in numbers)


def _at_least(level: Level, seats: int) -> tuple[Spot, ...]:
    """Each extra one is beside an earlier player's, on open ground if there is any near by."""
    places = list(level.player_spawns)
    kept = {
        cell
        for spot in (level.base, *level.other_bases)
        for cell in (*ring(spot, 1), *tile_cells(spot))
    }
    while len(places) < seats:
        beside = places[len(places) - 2]
        taken = kept.union(*map(tile_cells, (*places, *level.enemy_spawns)))
        reach = Routes(Terrain(level), [beside], most=_NEAR)

        def cost(spot: Spot, reach: Routes = reach, row: int = beside[1]) -> tuple[int, int]:
            walls = sum(level.cells[y][x] in _WALLS for x, y in tile_cells(spot))
            return reach.cost(spot) + _PER_WALL_CELL * walls, abs(spot[1] - row)

        free = [spot for spot in reach.spots() if taken.isdisjoint(tile_cells(spot))]
        places.append(min(free, key=cost, default=beside))  # with none, the two take turns
    return tuple(places)
