"""The bosses' attacks through the ground. Each marks its areas, which are struck as it ends."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Area, Enemy, Peril, Player, square
from tanks3d.rules.battle.ground.places import kept_inside
from tanks3d.rules.battle.ground.routes import IMPASSABLE
from tanks3d.rules.battle.ground.terrain import STOPS_TANKS
from tanks3d.rules.battle.systems import hazards
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import is_horizontal, main_way
from tanks3d.rules.level import CELL, Spot, tile_cells

# These are in pixels.
_STOMP_REACH: Final = 24
_BAND: Final = 32
"""The width of each band of an avalanche, and of the gaps between them."""
_CORONA_GAP: Final = 32
"""From the boss to its ring. There is room for a tank inside."""
_CORONA_WIDTH: Final = 40
_MINES_SHAKEN_WITHIN: Final = 8

_BANDS_EACH_SIDE: Final = 2
_TICKS_BETWEEN_BANDS: Final = 10
_BURROW_SLACK: Final = 3
"""How many cells from the player it may come up, where there is no room right under them."""


def _mark(world: World, boss: Enemy, area: Area, delay: int = 0) -> None:
    """Mark as much of the area as is on the field."""
    x, y, width, height = area
    left = max(x, 0)
    top = max(y, 0)
    right = min(x + width, world.level.width * CELL)
    bottom = min(y + height, world.level.height * CELL)
    if left < right and top < bottom:
        inside = (left, top, right - left, bottom - top)
        world.lay(Peril.TREMOR, boss, inside, boss.due - world.tick + delay)


def _any_player(world: World) -> Player:
    return world.dice.pick([player for player in world.players if player.phase is LIVE])


def stomp(world: World, boss: Enemy) -> None:
    """The ground all round it, so that nobody can stay on its tail."""
    _mark(world, boss, square(*boss.centre, boss.size + 2 * _STOMP_REACH))


def corona(world: World, boss: Enemy) -> None:
    """A ring. It is safe far away, and also close in, where the opening comes."""
    inner = boss.size + 2 * _CORONA_GAP
    left, top, outer, _ = square(*boss.centre, inner + 2 * _CORONA_WIDTH)
    far_side = outer - _CORONA_WIDTH
    for offset in (0, far_side):
        _mark(world, boss, (left, top + offset, outer, _CORONA_WIDTH))
        _mark(world, boss, (left + offset, top + _CORONA_WIDTH, _CORONA_WIDTH, inner))


def avalanche(world: World, boss: Enemy) -> None:
    """Bands across the whole field, one of them on a player. They fall from the boss's side."""
    x, y = _any_player(world).centre
    across = x - boss.centre[0]
    down = y - boss.centre[1]
    runs_across = is_horizontal(main_way(across, down))
    offsets = [2 * _BAND * band for band in range(-_BANDS_EACH_SIDE, _BANDS_EACH_SIDE + 1)]
    towards_the_player = across if runs_across else down
    if towards_the_player < 0:
        offsets.reverse()
    for index, offset in enumerate(offsets):
        if runs_across:
            band = (x + offset - _BAND // 2, 0, _BAND, world.level.height * CELL)
        else:
            band = (0, y + offset - _BAND // 2, world.level.width * CELL, _BAND)
        _mark(world, boss, band, delay=_TICKS_BETWEEN_BANDS * index)


def _room_under(world: World, boss: Enemy, player: Player) -> Spot:
    """The place nearest to the player that the boss fits in, or else its own."""
    side = boss.size // CELL
    column = (player.centre[0] - boss.size // 2) // CELL
    row = (player.centre[1] - boss.size // 2) // CELL
    slack = range(-_BURROW_SLACK, _BURROW_SLACK + 1)
    near = [(column + across, row + down) for down in slack for across in slack]
    near.sort(key=lambda spot: abs(spot[0] - column) + abs(spot[1] - row))
    for spot in near:
        if min(spot) < 0 or kept_inside(world.level, spot, side) != spot:
            continue
        if not any(world.terrain.at_cell(cell) in IMPASSABLE for cell in tile_cells(spot, side)):
            return spot
    return boss.x // CELL, boss.y // CELL


def dig_in(world: World, boss: Enemy) -> None:
    """Mark the ground under a player, where it will come up."""
    column, row = _room_under(world, boss, _any_player(world))
    boss.burrow = column, row
    _mark(world, boss, (column * CELL, row * CELL, boss.size, boss.size))


def come_up(world: World, boss: Enemy) -> None:
    """If a tank or a wall has outlasted the tremor there, it comes up where it went down."""
    x, y = boss.burrow[0] * CELL, boss.burrow[1] * CELL
    cells = tile_cells(boss.burrow, boss.size // CELL)
    is_walled = any(STOPS_TANKS[world.terrain.at_cell(cell)] for cell in cells)
    if not is_walled and world.traffic.is_clear(x, y, boss, boss.size):
        world.traffic.put(boss, x, y)


def shake_mines(world: World, boss: Enemy) -> None:
    """Set off its own mines, where it has come up among them."""
    left, top, side, _ = square(*boss.centre, boss.size + 2 * _MINES_SHAKEN_WITHIN)
    for mine in list(world.hazards):
        is_its_mine = mine.kind is Peril.MINE and mine.slot == boss.slot
        if is_its_mine and mine.touches(left, top, side) and mine in world.hazards:
            hazards.explode_mine(world, mine, mine.slot, mine.team)
