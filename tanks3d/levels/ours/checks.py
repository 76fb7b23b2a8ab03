"""The limits that hold for a level in any format."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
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
_LONGEST_NAME_READ: Final = 10 * MAX_NAME
"""This leaves room for the spaces that cleaning takes out."""
_FEWEST_PLAYER_SPAWNS: Final = 2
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
    """Refuse a field of that many cells if it is past the limits. Call this before building it."""
    fault = size_fault(width, height)
    if fault:
        raise source.error(fault)


def clean_name(name: str) -> str:
    """A name from a file as one short, printable line."""
    words = printable(name[:_LONGEST_NAME_READ]).split()
    return " ".join(words)[:MAX_NAME].strip()


def checked(source: Source, level: Level) -> Level:
    """The level with a clean name. One that the rules cannot run is refused."""
    fault = fault_of(level)
    if fault:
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
    return next(chain(_faults_in_places(level), _faults_in_numbers(level)), None)


def _faults_in_places(level: Level) -> Iterator[str]:
    if goal_of(level).needs_other_base and not level.other_bases:
        yield tr("the goal {goal} needs an other base", goal=repr(level.goal))
    bases = (level.base, *level.other_bases)
    cells_of_bases = [cell for spot in bases for cell in tile_cells(spot)]
    under_bases = set(cells_of_bases)
    if len(under_bases) < len(cells_of_bases):
        yield tr("the two bases overlap")

    spawns = (*level.player_spawns, *level.enemy_spawns)
    for column, row in (*bases, *spawns):
        if not all(map(level.holds, tile_cells((column, row)))):
            yield tr(
                "the base or spawn at column {column}, row {row} is not inside the field",
                column=column + 1,
                row=row + 1,
            )
    for column, row in spawns:
        if not under_bases.isdisjoint(tile_cells((column, row))):
            yield tr(
                "the spawn at column {column}, row {row} overlaps the base",
                column=column + 1,
                row=row + 1,
            )


def _faults_in_numbers(level: Level) -> Iterator[str]:
    for seconds in (level.seconds, level.par or 1):
        if not 1 <= seconds <= MAX_SECONDS:
            yield tr("a time must be from 1 to {most} seconds", most=grouped(MAX_SECONDS))
    if not _FEWEST_PLAYER_SPAWNS <= len(level.player_spawns) <= MOST_SEATS:
        yield tr(
            "there must be from 2 to {most} player spawns, not {number}",
            most=MOST_SEATS,
            number=len(level.player_spawns),
        )
    if not 1 <= len(level.enemy_spawns) <= MAX_AT_ONCE:
        yield tr("there must be from 1 to {most} enemy spawns", most=MAX_AT_ONCE)
    if len(level.roster) > MAX_ROSTER:
        yield tr("more than {most} enemies", most=grouped(MAX_ROSTER))
    if not all(0 <= carrier < MAX_ROSTER for carrier in level.carriers):
        yield tr("a carrier's position is outside the roster")
    if level.enemies_at_once is not None and not 1 <= level.enemies_at_once <= MAX_AT_ONCE:
        yield tr("the number of enemies at once must be from 1 to {most}", most=MAX_AT_ONCE)
    if level.spawn_interval is not None and not 0 <= level.spawn_interval <= MAX_INTERVAL:
        yield tr("the spawn interval must be from 0 to {most} ticks", most=grouped(MAX_INTERVAL))
