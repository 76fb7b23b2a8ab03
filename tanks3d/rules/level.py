"""The one model of a level, whatever file it came from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final, Self, TypeAlias

from tanks3d.rules.terrain_table import TERRAINS, TerrainKind, paintable_terrains, terrain_named

PIECE: Final = 4
CELL: Final = 8
TILE: Final = 16
HALF_TILE: Final = TILE // 2
"""Sizes in pixels. A tank, the base and a power-up are each one tile: 2x2 cells."""
TILE_CELLS: Final = TILE // CELL
FINE: Final = 256
"""Parts of a pixel, in which the bonus games count positions and speeds."""

MIN_WIDTH: Final = 6
MIN_HEIGHT: Final = 4
MAX_SIDE: Final = 256
"""Limits of a field, in cells."""
MOST_LATER_MAPS: Final = 2

SYMBOLS: Final = "".join(kind.symbol for kind in TERRAINS)

# The codes of the terrain that the game mentions by name.
EMPTY: Final = terrain_named("empty").code
BRICK: Final = terrain_named("brick").code
STEEL: Final = terrain_named("steel").code
WATER: Final = terrain_named("water").code
TREES: Final = terrain_named("trees").code
ICE: Final = terrain_named("ice").code
BARREL: Final = terrain_named("barrel").code
BASE: Final = terrain_named("base").code
WRECK: Final = terrain_named("wreck").code
OUTSIDE: Final = terrain_named("outside").code

THEMES: Final = ("meadow", "desert", "snow", "night")
CLASSIC_KINDS: Final = ("basic", "fast", "power", "armor")
"""The original's enemies, which are all that other games' level files know."""
USUAL_CARRIERS: Final = (3, 10, 17)
_CELLS_FROM_BASE_TO_PLAYER: Final = 4

Spot: TypeAlias = tuple[int, int]
"""Column and row, from 0 at the top left. A tile-sized thing is placed by its top-left cell."""


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    cells: tuple[str, ...]
    """Rows of `SYMBOLS`. The base's own cells are empty."""
    base: Spot
    player_spawns: tuple[Spot, ...]
    enemy_spawns: tuple[Spot, ...]
    roster: tuple[str, ...] = ()
    """Enemy kinds in order of entry; empty leaves the choice to the stage's number."""
    carriers: tuple[int, ...] = USUAL_CARRIERS
    """Positions in the roster, from 0."""
    theme: str = ""
    """One of `THEMES`; empty leaves the choice to the stage's number."""
    missing_pieces: frozenset[Spot] = frozenset()
    """Brick pieces already gone, counted in pieces."""
    enemies_at_once: int | None = None
    spawn_interval: int | None = None
    """These two override the rule tables."""
    other_bases: tuple[Spot, ...] = ()
    """The bases of team 2 and onwards. One that no player owns is the enemies'."""
    goal: str = "defend"
    """A name in `battle/goals/table.py`. The goal says what stands at the places of the bases."""
    seconds: int = 120
    """How long to hold out for, where that is the goal."""
    par: int | None = None
    """The seconds within which a win earns the Swift medal. With none, the goal works it out."""
    act: int = 0
    """The act of Expedition whose map it can be on. With 0 it is on none."""
    later_maps: tuple[tuple[str, ...], ...] = ()
    """The cells that the field is rebuilt as, for a boss's second phase and for its third."""

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @classmethod
    def usual(cls, name: str, cells: Sequence[str], base: Spot | None = None) -> Self:
        """A level with the base and the spawns where the original has them, at any size."""
        last_column = len(cells[0]) - TILE_CELLS
        last_row = len(cells) - TILE_CELLS
        middle = last_column // 2
        base = base or (middle, last_row)
        left = max(middle - _CELLS_FROM_BASE_TO_PLAYER, 0)
        right = min(middle + _CELLS_FROM_BASE_TO_PLAYER, last_column)
        players = ((left, last_row), (right, last_row))
        enemies = ((middle, 0), (last_column, 0), (0, 0))
        return cls(name, tuple(cells), base, players, enemies).painted(tile_cells(base), EMPTY)

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height

    def terrains(self) -> list[TerrainKind]:
        """The kinds of terrain that it has anywhere, in any phase."""
        symbols = "".join(row for rows in (self.cells, *self.later_maps) for row in rows)
        return [kind for kind in paintable_terrains() if kind.symbol in symbols]

    def painted(self, spots: Iterable[Spot], terrain: int) -> Self:
        """A copy with these cells made whole `terrain`. Spots outside the field are passed over."""
        inside = set(filter(self.holds, spots))
        changed_rows = {row: list(self.cells[row]) for row in {row for _, row in inside}}
        for column, row in inside:
            changed_rows[row][column] = TERRAINS[terrain].symbol
        cells = list(self.cells)
        for row, symbols in changed_rows.items():
            cells[row] = "".join(symbols)
        missing = [piece for piece in self.missing_pieces if _cell_of(piece) not in inside]
        return replace(self, cells=tuple(cells), missing_pieces=frozenset(missing))


def _cell_of(piece: Spot) -> Spot:
    return piece[0] * PIECE // CELL, piece[1] * PIECE // CELL


def tile_cells(spot: Spot, side: int = TILE_CELLS) -> Iterator[Spot]:
    """The cells of the tile at `spot`, or of a larger square."""
    column, row = spot
    return ((column + across, row + down) for down in range(side) for across in range(side))


def ring(spot: Spot, distance: int) -> list[Spot]:
    """The cells around the tile at `spot`. At distance 1 from the base, they are its wall."""
    columns = range(spot[0] - distance, spot[0] + TILE_CELLS + distance)
    rows = range(spot[1] - distance, spot[1] + TILE_CELLS + distance)
    return [
        (column, row)
        for row in rows
        for column in columns
        if row in (rows[0], rows[-1]) or column in (columns[0], columns[-1])
    ]
