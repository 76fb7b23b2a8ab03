"""What Expedition's twists do to a stage. Darkness has a file of its own."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ARMY,
    LIVE,
    NO_SLOT,
    NO_TEAM,
    Blow,
    Enemy,
    Peril,
    Player,
    square,
)
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.data.twists import Twist
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import HIDES, STOPS_TANKS
from tanks3d.rules.battle.systems import barrels, convoy
from tanks3d.rules.battle.systems.attacks import BOMB, MINE
from tanks3d.rules.battle.world import System, Verdict, World
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import CELL, TILE_CELLS, Spot, tile_cells

_ELITE_EXTRA_HITS: Final = 3
_MINE_TRIES_AT_THE_START: Final = 8
"""For each mine, how many places are tried before the first tick."""
_TICKS_BETWEEN_MINE_TRIES: Final = 90
_MINE_CLEARANCE: Final = 3
"""Cells between a mine and any other, a player, a starting place or the convoy's road."""
_FALLING_TICKS: Final = 80
_PAR_PERCENT_FOR_ALL_KILLS: Final = 60


def needed_by(twist: Twist) -> list[System]:
    systems: list[System] = []
    if twist.mines:
        systems.append(_sow_mines)
    if twist.clock_seconds:
        systems.append(_watch_the_clock)
    if twist.wreck_fuse:
        systems.append(_light_wrecks)
    if twist.shelling_ticks:
        systems.append(_shell_the_players)
    return systems


def _is_being_played(world: World) -> bool:
    return world.outcome is Outcome.UNFINISHED


def _warning(world: World, ticks: int) -> int:
    return ticks * world.rules.difficulty.warning_percent // 100


# Elites


def promote_if_due(world: World, enemy: Enemy) -> None:
    """Call as an enemy enters. A kind that has an attack keeps its way of lining that up."""
    kind = world.kind_of(enemy)
    is_due = (world.enemies_sent + 1) % world.twist.elite_one_in == 0
    enemy.elite = is_due and not kind.boss
    if enemy.elite:
        enemy.hits += _ELITE_EXTRA_HITS
        if not kind.attacks:
            enemy.behaviour = "duellist"


# Mined ground


def _sow_mines(world: World) -> None:
    """The first lie there from the start. Later ones fall from the sky, with a warning."""
    if world.tick == 0:
        for _ in range(world.twist.mines * _MINE_TRIES_AT_THE_START):
            _try_a_mine(world, ticks=0)
    elif world.tick % _TICKS_BETWEEN_MINE_TRIES == 0 and _is_being_played(world):
        _try_a_mine(world, _warning(world, _FALLING_TICKS))


def _try_a_mine(world: World, ticks: int) -> None:
    """Lay one in the middle of a random place for a tank, if one is missing and that is fair."""
    sown = [each for each in world.hazards if each.kind is Peril.MINE and each.slot == NO_SLOT]
    if len(sown) >= world.twist.mines:
        return
    column = world.dice.roll(world.level.width - TILE_CELLS + 1)
    row = world.dice.roll(world.level.height - TILE_CELLS + 1)
    taken = [(mine.x // CELL, mine.y // CELL) for mine in sown]
    if _is_open(world, (column, row)) and _is_far_from((column, row), taken + _kept_clear(world)):
        x, y = (column + 1) * CELL, (row + 1) * CELL
        world.lay(Peril.MINE, Blow(x, 0, NO_SLOT, ARMY), square(x, y, MINE), ticks)


def _is_open(world: World, spot: Spot) -> bool:
    codes = map(world.terrain.at_cell, tile_cells(spot))
    return not any(STOPS_TANKS[code] or HIDES[code] for code in codes)


def _kept_clear(world: World) -> list[Spot]:
    spots = [*world.places, *((player.x // CELL, player.y // CELL) for player in world.players)]
    if world.allies:
        spots += convoy.road_of(world.level)
    return spots


def _is_far_from(spot: Spot, others: list[Spot]) -> bool:
    column, row = spot
    return all(max(abs(column - x), abs(row - y)) > _MINE_CLEARANCE for x, y in others)


# The tight clock


def ticks_at_the_start(world: World) -> int:
    return _with_grace(world, world.twist.clock_seconds * TICKS_PER_SECOND)


def ticks_left(world: World) -> int:
    """Each kill buys time, and so does a hit on the enemies' base. A longer stage gives more."""
    for_a_kill = world.par * _PAR_PERCENT_FOR_ALL_KILLS // 100 // max(len(world.roster), 1)
    base_hits = sum(base.most_hits - base.hits for base in world.bases_of(ARMY))
    for_a_base_hit = (world.rules.rally_beats + 1) * BEAT  # it is safe for that long
    bought = world.enemies_gone * for_a_kill + base_hits * for_a_base_hit
    return max(ticks_at_the_start(world) + _with_grace(world, bought) - world.tick, 0)


def _with_grace(world: World, ticks: int) -> int:
    """Like a warning, the time is longer on Easy. It is no shorter on Hard."""
    return max(ticks, _warning(world, ticks))


def _watch_the_clock(world: World) -> None:
    is_up = ticks_left(world) <= 1
    if is_up and _is_being_played(world) and not world.goal.is_about_to_be_met(world):
        world.decide(Verdict(Outcome.TIME_UP, ARMY))


# Volatile wrecks


def _nearest_player(world: World, x: int, y: int) -> Player:
    players = world.seated_players or world.players
    return min(players, key=lambda player: abs(player.x - x) + abs(player.y - y))


def _light_wrecks(world: World) -> None:
    """What a wreck's blast destroys counts for the nearest player."""
    wrecks = [event for event in world.events if event.what is Happening.ENEMY_DESTROYED]
    if not _is_being_played(world) or world.goal.is_about_to_be_met(world):
        return
    for wreck in wrecks:
        by = Blow(wreck.x, wreck.y, _nearest_player(world, wreck.x, wreck.y).slot, NO_TEAM)
        area = square(wreck.x, wreck.y, barrels.BLAST_SIDE)
        world.lay(Peril.BARREL, by, area, _warning(world, world.twist.wreck_fuse))


# Shelling


def _shell_the_players(world: World) -> None:
    if (world.tick + 1) % world.twist.shelling_ticks or not _is_being_played(world):
        return
    for player in world.players:
        if player.phase is LIVE:
            x, y = player.centre
            from_the_sky = Blow(x, y, NO_SLOT, ARMY)
            world.lay(Peril.BOMB, from_the_sky, square(x, y, BOMB), _warning(world, _FALLING_TICKS))
