"""Moving tanks without letting them into walls or one another."""

from typing import Final

from tanks3d.rules.battle.actors import Tank
from tanks3d.rules.battle.ground.terrain import Terrain
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import CELL, HALF_TILE, TILE, TILE_CELLS

_MARGIN: Final = 2
"""Blocks beyond each edge of the field, so that no lookup needs a bounds test."""


class Traffic:
    """Knows which tanks hold ground: the live ones, and the appearing ones on their places.

    The field is cut into blocks of a tile. Each tank is listed in those that it covers and in
    those around them, so one lookup finds every tank within a tile of a position.
    """

    __slots__ = ("_around_large", "_around_usual", "_terrain", "near", "origin", "stride")

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.stride = terrain.width // TILE_CELLS + 2 * _MARGIN
        self.origin = _MARGIN * self.stride + _MARGIN
        rows = terrain.height // TILE_CELLS + 2 * _MARGIN
        self.near: list[list[Tank]] = [[] for _ in range(self.stride * rows)]
        """By block, the tanks that are listed there."""
        self._around_usual = self._offsets(range(-1, 2))
        self._around_large = self._offsets(range(-1, 3))

    def _offsets(self, reach: range) -> list[int]:
        return [down * self.stride + across for down in reach for across in reach]

    def _blocks_of(self, tank: Tank) -> list[list[Tank]]:
        """The lists that a tank belongs in, where it now is."""
        block = self.block_at(tank.x, tank.y)
        offsets = self._around_large if tank.size > TILE else self._around_usual
        near = self.near
        return [near[block + offset] for offset in offsets]

    def block_at(self, x: int, y: int) -> int:
        return self.origin + y // TILE * self.stride + x // TILE

    def around(self, x: int, y: int) -> list[Tank]:
        """Every tank that could cover this pixel, in no order that can be relied on."""
        return self.near[self.block_at(x - HALF_TILE, y - HALF_TILE)]

    def is_clear(self, x: int, y: int, but: Tank | None = None, size: int = TILE) -> bool:
        """Whether a tank here would touch no other."""
        if size > TILE:
            corners = (0, size - TILE)
            return all(
                self.is_clear(x + across, y + down, but) for across in corners for down in corners
            )
        for other in self.near[self.origin + y // TILE * self.stride + x // TILE]:
            if (
                other is not but
                and -other.size < other.x - x < TILE
                and -other.size < other.y - y < TILE
            ):
                return False
        return True

    def covers_cell(self, column: int, row: int) -> bool:
        x, y = column * CELL, row * CELL
        return any(
            -tank.size < tank.x - x < CELL and -tank.size < tank.y - y < CELL
            for tank in self.near[self.block_at(x, y)]
        )

    def put(self, tank: Tank, x: int, y: int) -> None:
        self.lift(tank)
        tank.x, tank.y = x, y
        for listed in self._blocks_of(tank):
            listed.append(tank)

    def lift(self, tank: Tank) -> None:
        if tank in self.near[self.block_at(tank.x, tank.y)]:
            for listed in self._blocks_of(tank):
                listed.remove(tank)

    def advance(self, tank: Tank) -> bool:
        """Move one pixel ahead, if nothing is in the way.

        This runs more often than anything else, so it makes as few calls as it can.
        """
        old_x, old_y = tank.x, tank.y
        facing = tank.facing
        size = tank.size
        enters_new_cells = not (old_x % CELL or old_y % CELL)
        if enters_new_cells and not self._terrain.lets_pass(
            old_x, old_y, facing, size, tank.floats
        ):
            return False
        x, y = old_x + DX[facing], old_y + DY[facing]
        column = x // TILE
        row = y // TILE
        others_are_near = len(self.near[self.origin + row * self.stride + column]) > 1
        if (others_are_near or size > TILE) and not self.is_clear(x, y, tank, size):
            return False
        if column == old_x // TILE and row == old_y // TILE:
            tank.x, tank.y = x, y
        else:
            self.put(tank, x, y)
        return True

    def snap(self, tank: Tank, ties_down: bool = False) -> None:
        """Move onto the grid: to the nearer line, or the other one if a tank is in the way.

        Walls need no test, since the tank already covers the cells on both sides.
        """
        x, y = nearest_line(tank.x, ties_down), nearest_line(tank.y, ties_down)
        if not self.is_clear(x, y, tank):
            x, y = _line_on_the_other_side(tank.x, x), _line_on_the_other_side(tank.y, y)
            if not self.is_clear(x, y, tank):
                return
        self.put(tank, x, y)


def nearest_line(pixel: int, ties_down: bool = False) -> int:
    """The nearest line of the grid. Halfway between two it is the higher, unless `ties_down`."""
    if ties_down:
        pixel -= 1
    return (pixel + CELL // 2) // CELL * CELL


def _line_on_the_other_side(pixel: int, line: int) -> int:
    if pixel == line:
        return line
    return line + CELL if pixel > line else line - CELL
