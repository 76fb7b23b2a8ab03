"""Checking that a snapshot from a file or a packet is safe to play on from.

Whatever the rules use as an index, or as the length of a loop, must be in its range. Nothing more
is asked, because every state that the rules can reach must pass.
"""

from typing import Final

from tanks3d.rules.battle.actors import (
    AIM,
    CHARGE,
    CHOOSE,
    NO_GUN,
    NO_SLOT,
    PACE_TICKS,
    THE_BASE,
    WIND_UP,
    Base,
    Career,
    Enemy,
    Hazard,
    Patch,
    Player,
    PowerUp,
    Shell,
    Tank,
)
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.snapshots import Snapshot
from tanks3d.rules.battle.world import State, Survey, World
from tanks3d.rules.buttons import DX, DY, FACINGS, is_horizontal
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import CELL, MAX_SIDE, TILE
from tanks3d.rules.terrain_table import paintable_terrains

_LARGEST_COUNT: Final = 1 << 40
_MOST_HAZARDS: Final = 20_000
_MOST_SHELLS_WITHOUT_A_GUN: Final = 5000
_MOST_RECHARGING_PARTS: Final = 50
_MOST_BASE_HITS: Final = 10_000
_MOST_STEPS_A_TICK: Final = 2
_SHELL_SPEEDS: Final = range(1, 5)
_HAZARD_SIDES: Final = range(1, MAX_SIDE * CELL + 1)
_BEYOND_THE_EDGE: Final = 2
"""A slow shell can be this many pixels out before it is noticed."""


def fits(world: World, snapshot: Snapshot) -> bool:
    """`world` is the same stage, at any tick."""
    state = snapshot.state
    return (
        _cast_of(state) == _cast_of(world)
        and _actors_fit(world, state)
        and _counters_fit(world, state)
        and _blame_fits(world, state)
        and all(_survey_fits(world, survey) for survey in state.surveys.values())
        and _patches_fit(world, state.patches)
        and world.terrain.accepts(snapshot.terrain)
        and world.dice.accepts(snapshot.dice)
    )


def career_fits(rules: Rules, career: Career) -> bool:
    for name in set(career.upgrades):
        if name not in rules.upgrades or career.upgrades.count(name) > rules.upgrades[name].most:
            return False
    counts = career.lives, career.score, career.stars_collected, career.kills, career.deaths
    return (
        0 <= career.stars < len(rules.stars)
        and 1 <= career.team <= MOST_SEATS
        and _are_counts(*counts, career.rerolls)
    )


def _cast_of(state: State) -> object:
    """Who takes part in a stage. That is settled as it begins, and never changes."""
    players = [
        (each.slot, each.seat, each.team, each.size, len(each.guns)) for each in state.players
    ]
    builds = [(each.career.tank, each.career.upgrades) for each in state.players]
    enemies = [(enemy.slot, enemy.team, len(enemy.guns)) for enemy in state.enemies]
    allies = [(ally.slot, ally.team, len(ally.guns)) for ally in state.allies]
    bases = [(base.team, base.spot) for base in state.bases]
    return players, builds, enemies, allies, bases


def _actors_fit(world: World, state: State) -> bool:
    tanks = {tank.slot: tank for tank in (*state.players, *state.enemies, *state.allies)}
    guns = sum(len(tank.guns) for tank in tanks.values())
    return (
        all(_tank_fits(world, tank) for tank in tanks.values())
        and all(_player_fits(world, player) for player in state.players)
        and all(_enemy_fits(world, enemy) for enemy in (*state.enemies, *state.allies))
        and all(_base_fits(base) for base in state.bases)
        and len(state.hazards) <= _MOST_HAZARDS
        and all(_hazard_fits(world, hazard) for hazard in state.hazards)
        and len(state.shells) <= guns + _MOST_SHELLS_WITHOUT_A_GUN
        and all(_shell_fits(world, shell, tanks) for shell in state.shells)
        and (state.power_up is None or _power_up_fits(world, state.power_up))
    )


def _counters_fit(world: World, state: State) -> bool:
    return (
        0 <= state.enemies_gone <= state.enemies_sent <= len(world.roster)
        and 0 <= state.next_place < len(world.level.enemy_spawns)
        and (state.winner is None or 0 <= state.winner <= MOST_SEATS)
        and _are_counts(state.tick, state.freeze)
    )


def _blame_fits(world: World, state: State) -> bool:
    blame = state.blame
    if blame is None:
        return True
    names_a_seat = blame.seat is None or 0 <= blame.seat < len(state.players)
    return names_a_seat and blame.enemy in ("", *world.rules.enemies)


def _are_counts(*numbers: int) -> bool:
    return all(0 <= number < _LARGEST_COUNT for number in numbers)


def _square_is_inside(world: World, x: int, y: int, side: int) -> bool:
    return 0 <= x <= world.level.width * CELL - side and 0 <= y <= world.level.height * CELL - side


def _point_is_about_inside(world: World, x: int, y: int) -> bool:
    right = world.level.width * CELL + _BEYOND_THE_EDGE
    bottom = world.level.height * CELL + _BEYOND_THE_EDGE
    return -_BEYOND_THE_EDGE <= x <= right and -_BEYOND_THE_EDGE <= y <= bottom


def _tank_fits(world: World, tank: Tank) -> bool:
    # An empty slot may already have the size of the tank that is waiting to fill it.
    size = tank.size if tank.holds_ground else TILE
    return (
        len(tank.pace) == PACE_TICKS
        and all(0 <= steps <= _MOST_STEPS_A_TICK for steps in tank.pace)
        and any(tank.pace)
        and tank.facing in FACINGS
        and _square_is_inside(world, tank.x, tank.y, size)
    )


def _player_fits(world: World, player: Player) -> bool:
    tally = player.tally
    return (
        career_fits(world.rules, player.career)
        and len(player.ready_at) <= _MOST_RECHARGING_PARTS
        and tally.kills.keys() <= world.rules.enemies.keys()
        and _are_counts(player.shield, player.plates, player.countdown)
        and _are_counts(tally.power_ups, tally.blasted, *tally.kills.values())
    )


def _enemy_fits(world: World, enemy: Enemy) -> bool:
    kind = world.rules.enemies.get(enemy.kind)
    if kind is None or enemy.size not in (TILE, kind.size * CELL):
        return False
    if not THE_BASE <= enemy.target < len(world.players):
        return False
    if not _are_counts(enemy.hits, enemy.most_hits, enemy.attacks_made, enemy.due, enemy.opening):
        return False
    if not enemy.holds_ground:
        return True  # what it was doing when it died is forgotten as the next tank enters
    if not _square_is_inside(world, enemy.burrow[0] * CELL, enemy.burrow[1] * CELL, enemy.size):
        return False
    is_attacking = enemy.mind in (WIND_UP, CHARGE)
    return _keeps_to_its_lane(enemy) and (bool(kind.attacks) or not is_attacking)


def _keeps_to_its_lane(enemy: Enemy) -> bool:
    """An enemy looks for walls only on the grid, so one between lanes would drive through them."""
    if enemy.mind in (AIM, CHOOSE, WIND_UP):  # it may be about to turn
        return enemy.is_on_grid
    across = enemy.y if is_horizontal(enemy.facing) else enemy.x
    return across % CELL == 0


def _base_fits(base: Base) -> bool:
    return 0 <= base.hits <= base.most_hits < _MOST_BASE_HITS and _are_counts(base.shovel)


def _power_up_fits(world: World, item: PowerUp) -> bool:
    return item.kind in world.rules.power_ups and _square_is_inside(world, item.x, item.y, TILE)


def _shell_fits(world: World, shell: Shell, tanks: dict[int, Tank]) -> bool:
    shooter = tanks.get(shell.slot)
    return (
        shooter is not None
        and shell.team == shooter.team
        and NO_GUN <= shell.gun < len(shooter.guns)
        and shell.facing in FACINGS
        and shell.speed in _SHELL_SPEEDS
        and shell.dx == shell.speed * DX[shell.facing]
        and shell.dy == shell.speed * DY[shell.facing]
        and _point_is_about_inside(world, shell.x, shell.y)
        and _are_counts(shell.damage, shell.ricochets, shell.swerves)
    )


def _hazard_fits(world: World, hazard: Hazard) -> bool:
    return (
        (hazard.slot == NO_SLOT or hazard.slot in world.tanks)
        and hazard.width in _HAZARD_SIDES
        and hazard.height in _HAZARD_SIDES
        and _point_is_about_inside(world, *hazard.centre)
        and _are_counts(*hazard.origin, hazard.hits)
        and _are_counts(hazard.laid_at, hazard.due - hazard.laid_at)
    )


def _patches_fit(world: World, patches: list[Patch]) -> bool:
    codes = {kind.code for kind in paintable_terrains()}
    cells = [cell for patch in patches for cell in patch.cells]
    return (
        all(patch.cells and patch.terrain in codes for patch in patches)
        and len(cells) <= world.level.width * world.level.height
        and all(map(world.level.holds, cells))
    )


def _survey_fits(world: World, survey: Survey) -> bool:
    terrain = world.terrain
    return (
        survey.width == terrain.width
        and survey.height == terrain.height
        and len(survey.cells) == len(terrain.cells)
        and terrain.accepts(bytes(terrain.pieces) + survey.cells)
    )
