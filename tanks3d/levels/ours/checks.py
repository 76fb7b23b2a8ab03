"""The limits that hold for a level in any format."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Final

from tanks3d.errors import UserError, excerpt, printable
from tanks3d.rules.battle.data.catalogue import EnemyKind
from tanks3d.rules.battle.goals.goal import Flaw
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import (
    MAX_SIDE,
    MIN_HEIGHT,
    MIN_WIDTH,
    Level,
    tile_cells,
)
from tanks3d.storage.source import Source
from tanks3d.text import grouped, phrase, tr

MAX_LEVELS: Final = 1000
MAX_ROSTER: Final = 10_000
MAX_AT_ONCE: Final = 400
MAX_INTERVAL: Final = 36_000
MAX_SECONDS: Final = 36_000
MAX_NAME: Final = 60
_FLAWS: Final = {
    Flaw.NO_BOSS: phrase("{level}: its enemies must include a boss: {names}"),
    Flaw.NO_ROAD: phrase("{level}: steel or water cuts the convoy off from its goal"),
}


def too_many_levels(path: PurePath) -> UserError:
    return UserError(
        tr("{path}: more than the limit of {most} levels", path=path, most=grouped(MAX_LEVELS))
    )


def size_fault(width: int, height: int) -> str | None:
    if MIN_WIDTH <= width <= MAX_SIDE and MIN_HEIGHT <= height <= MAX_SIDE:
        return None
    return tr(
        "the field is {width}x{height} cells; it must be from {min_width}x{min_height} "
        "to {most}x{most}",
        width=width,
        height=height,
        min_width=MIN_WIDTH,
        min_height=MIN_HEIGHT,
        most=MAX_SIDE,
    )


def check_size(source: Source, width: int, height: int) -> None:
    """Call before building anything of that size."""
    if fault := size_fault(width, height):
        raise source.error(fault)


def clean_name(name: str) -> str:
    return " ".join(printable(name[: 10 * MAX_NAME]).split())[:MAX_NAME].strip()


def checked(source: Source, level: Level) -> Level:
    if fault := fault_of(level):
        raise source.error(fault)
    return replace(level, name=clean_name(level.name) or "Untitled")


def check_playable(level: Level, kinds: Mapping[str, EnemyKind]) -> None:
    """Refuse a level that cannot be played for its goal with these kinds of enemy."""
    goal = goal_of(level)
    unknown = {*level.roster, *goal.own_kinds}.difference(kinds)
    if unknown:
        cause = tr(
            "{level}: these rules have no enemy named {name}; they have {names}",
            level=level.name,
            name=excerpt(min(unknown)),
            names=", ".join(kinds),
        )
        raise UserError(cause)
    flaw = goal.flaw(level, kinds)
    if flaw:
        bosses = ", ".join(name for name, kind in kinds.items() if kind.boss)
        raise UserError(tr(_FLAWS[flaw], level=level.name, names=bosses))


def fault_of(level: Level) -> str | None:
    """Why the rules cannot run this level, if they cannot."""
    spots = (level.base, *level.other_bases)
    bases = {cell for spot in spots for cell in tile_cells(spot)}
    if goal_of(level).needs_other_base and not level.other_bases:
        return tr("the goal {goal} needs an other base", goal=repr(level.goal))
    if len(bases) < 4 * len(spots):
        return tr("the two bases overlap")
    if not all(1 <= seconds <= MAX_SECONDS for seconds in (level.seconds, level.par or 1)):
        return tr("a time must be from 1 to {most} seconds", most=grouped(MAX_SECONDS))
    spawns = (*level.player_spawns, *level.enemy_spawns)
    for index, spot in enumerate((*spots, *spawns)):
        place = {"column": spot[0] + 1, "row": spot[1] + 1}
        if not all(map(level.holds, tile_cells(spot))):
            return tr(
                "the base or spawn at column {column}, row {row} is not inside the field", **place
            )
        if index >= len(spots) and not bases.isdisjoint(tile_cells(spot)):
            return tr("the spawn at column {column}, row {row} overlaps the base", **place)
    if not 2 <= len(level.player_spawns) <= MOST_SEATS:
        return tr(
            "there must be from 2 to {most} player spawns, not {number}",
            most=MOST_SEATS,
            number=len(level.player_spawns),
        )
    if not 1 <= len(level.enemy_spawns) <= MAX_AT_ONCE:
        return tr("there must be from 1 to {most} enemy spawns", most=MAX_AT_ONCE)
    if len(level.roster) > MAX_ROSTER:
        return tr("more than {most} enemies", most=grouped(MAX_ROSTER))
    if not all(0 <= carrier < MAX_ROSTER for carrier in level.carriers):
        return tr("a carrier's position is outside the roster")
    if level.enemies_at_once is not None and not 1 <= level.enemies_at_once <= MAX_AT_ONCE:
        return tr("the number of enemies at once must be from 1 to {most}", most=MAX_AT_ONCE)
    if level.spawn_interval is not None and not 0 <= level.spawn_interval <= MAX_INTERVAL:
        return tr("the spawn interval must be from 0 to {most} ticks", most=grouped(MAX_INTERVAL))
    return None
