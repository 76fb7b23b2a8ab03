"""The limits that hold for a level in any format."""

from dataclasses import replace
from typing import Final

from tanks3d.errors import printable
from tanks3d.rules.level import MAX_SIDE, MIN_HEIGHT, MIN_WIDTH, Level, tile_cells
from tanks3d.storage.source import Source

MAX_ROSTER: Final = 10_000
MAX_AT_ONCE: Final = 400
MAX_INTERVAL: Final = 36_000
MAX_NAME: Final = 60


def check_size(source: Source, width: int, height: int) -> None:
    """Call before building anything of that size."""
    if not (MIN_WIDTH <= width <= MAX_SIDE and MIN_HEIGHT <= height <= MAX_SIDE):
        raise source.error(
            f"the field is {width}x{height} cells; "
            f"it must be from {MIN_WIDTH}x{MIN_HEIGHT} to {MAX_SIDE}x{MAX_SIDE}"
        )


def clean_name(name: str) -> str:
    return " ".join(printable(name[: 10 * MAX_NAME]).split())[:MAX_NAME].strip()


def checked(source: Source, level: Level) -> Level:
    if fault := fault_of(level):
        raise source.error(fault)
    return replace(level, name=clean_name(level.name) or "Untitled")


def fault_of(level: Level) -> str | None:
    """Why the rules cannot run this level, if they cannot."""
    spawns = [("a player's spawn", spot) for spot in level.player_spawns]
    spawns += [("an enemy spawn", spot) for spot in level.enemy_spawns]
    base = set(tile_cells(level.base))
    for what, spot in [("the base", level.base), *spawns]:
        place = f"{what} at column {spot[0] + 1}, row {spot[1] + 1}"
        if not all(map(level.holds, tile_cells(spot))):
            return f"{place} is not inside the field"
        if what != "the base" and not base.isdisjoint(tile_cells(spot)):
            return f"{place} overlaps the base"
    if len(level.player_spawns) != 2:
        return f"there must be two player spawns, not {len(level.player_spawns)}"
    if not 1 <= len(level.enemy_spawns) <= MAX_AT_ONCE:
        return f"there must be from 1 to {MAX_AT_ONCE} enemy spawns"
    if len(level.roster) > MAX_ROSTER:
        return f"more than {MAX_ROSTER:,} enemies"
    if not all(0 <= carrier < MAX_ROSTER for carrier in level.carriers):
        return "a carrier's position is outside the roster"
    if level.enemies_at_once is not None and not 1 <= level.enemies_at_once <= MAX_AT_ONCE:
        return f"the number of enemies at once must be from 1 to {MAX_AT_ONCE}"
    if level.spawn_interval is not None and not 0 <= level.spawn_interval <= MAX_INTERVAL:
        return f"the spawn interval must be from 0 to {MAX_INTERVAL:,} ticks"
    return None
