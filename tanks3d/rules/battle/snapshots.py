"""Reading a battle's state out and back in."""

from dataclasses import dataclass
from typing import Final

from tanks3d.rules.battle.actors import (
    AIM,
    CHARGE,
    CHOOSE,
    THE_BASE,
    WIND_UP,
    Career,
    Enemy,
    Hazard,
    Player,
    Shell,
    Tank,
)
from tanks3d.rules.battle.data.tables import Rules
from tanks3d.rules.battle.world import State, Survey, World
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.copying import extracted, overwrite
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import CELL, MAX_SIDE, TILE

_LARGEST_COUNT: Final = 1 << 40
_MOST_HAZARDS: Final = 20_000
_BEYOND_THE_EDGE: Final = 2
"""A slow shell can be this far out before it is noticed."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    state: State
    terrain: bytes
    dice: tuple[int, ...]


def take(world: World) -> Snapshot:
    return Snapshot(extracted(State, world), world.terrain.snapshot(), world.dice.snapshot())


def put_back(world: World, snapshot: Snapshot) -> None:
    for tank in world.tanks.values():
        world.traffic.lift(tank)
    overwrite(world, snapshot.state)
    world.terrain.restore(snapshot.terrain)
    world.dice.restore(snapshot.dice)
    world.tanks = {tank.slot: tank for tank in (*world.players, *world.enemies, *world.allies)}
    for tank in world.tanks.values():
        if tank.holds_ground:
            world.traffic.put(tank, tank.x, tank.y)


def facts(world: World) -> dict[str, object]:
    item = world.power_up
    return {
        "tick": world.tick,
        "outcome": world.outcome,
        "tanks": [(t.slot, t.phase, t.x, t.y, t.facing) for t in world.tanks.values()],
        "players": [
            (p.career.lives, p.career.stars, p.career.score, p.shield) for p in world.players
        ],
        "enemies": [(e.kind, e.hits, e.carrier) for e in world.enemies if e.holds_ground],
        "sent": world.enemies_sent,
        "shells": sorted((shell.x, shell.y, shell.facing, shell.slot) for shell in world.shells),
        "power-up": item and (item.kind, item.x, item.y),
        "freeze": world.freeze,
        "bases": [(base.whole, base.shovel) for base in world.bases],
        "terrain": world.terrain.piece_rows(),
        "dice": world.dice.snapshot(),
        "hazards": [(h.kind, h.x, h.y, h.due) for h in world.hazards],
        "hits": [thing.hits for things in (world.bases, world.allies) for thing in things],
    }


def fits(world: World, snapshot: Snapshot) -> bool:
    """Everything that is used as an index, or as the length of a loop, must be in its range."""
    state, level = snapshot.state, world.level
    tanks = {tank.slot: tank for tank in (*state.players, *state.enemies, *state.allies)}
    item = state.power_up

    def cast_of(state: State) -> object:
        players = [
            (p.slot, p.seat, p.team, p.size, len(p.guns), p.career.upgrades) for p in state.players
        ]
        enemies = [
            (enemy.slot, enemy.team, len(enemy.guns)) for enemy in (*state.enemies, *state.allies)
        ]
        return players, enemies, len(state.allies), [(base.team, base.spot) for base in state.bases]

    return (
        cast_of(state) == cast_of(world)
        and all(_tank_fits(world, tank) for tank in tanks.values())
        and all(_player_fits(world, player) for player in state.players)
        and all(_enemy_fits(world, enemy) for enemy in (*state.enemies, *state.allies))
        and len(state.hazards) <= _MOST_HAZARDS
        and all(_hazard_fits(world, hazard) for hazard in state.hazards)
        and len(state.shells) <= sum(len(tank.guns) for tank in tanks.values())
        and all(_shell_fits(world, shell, tanks) for shell in state.shells)
        and all(_survey_fits(world, survey) for survey in state.surveys.values())
        and (not item or (item.kind in world.rules.power_ups and _inside(world, item.x, item.y)))
        and 0 <= state.enemies_gone <= state.enemies_sent <= len(world.roster)
        and 0 <= state.next_place < len(level.enemy_spawns)
        and state.winner in (None, *range(MOST_SEATS + 1))
        and _are_counts(state.tick, state.freeze, *(base.shovel for base in state.bases))
        and all(0 <= base.hits <= base.most_hits < 1000 for base in state.bases)
        and world.terrain.accepts(snapshot.terrain)
        and world.dice.accepts(snapshot.dice)
    )


def career_fits(rules: Rules, career: Career) -> bool:
    known = 0 <= career.stars < len(rules.stars) and 1 <= career.team <= MOST_SEATS
    upgrades = career.upgrades
    earned = all(
        name in rules.upgrades and upgrades.count(name) <= rules.upgrades[name].most
        for name in set(upgrades)
    )
    counts = career.lives, career.score, career.stars_collected, career.kills, career.deaths
    return known and earned and _are_counts(*counts)


def _are_counts(*numbers: int) -> bool:
    return all(0 <= number < _LARGEST_COUNT for number in numbers)


def _inside(world: World, x: int, y: int, size: int = TILE) -> bool:
    return 0 <= x <= world.level.width * CELL - size and 0 <= y <= world.level.height * CELL - size


def _tank_fits(world: World, tank: Tank) -> bool:
    paced = len(tank.pace) == 8 and all(0 <= steps <= 2 for steps in tank.pace) and any(tank.pace)
    size = tank.size if tank.holds_ground else TILE
    return paced and tank.facing in range(4) and _inside(world, tank.x, tank.y, size)


def _player_fits(world: World, player: Player) -> bool:
    tally = player.tally
    return (
        career_fits(world.rules, player.career)
        and tally.kills.keys() <= world.rules.enemies.keys()
        and _are_counts(
            player.shield,
            player.plates,
            player.countdown,
            tally.power_ups,
            tally.blasted,
            *tally.kills.values(),
        )
    )


def _enemy_fits(world: World, enemy: Enemy) -> bool:
    """One that is out of its lane would never look for walls."""
    across = enemy.y if enemy.facing & 1 else enemy.x
    off_grid = (enemy.x | enemy.y if enemy.mind in (AIM, CHOOSE, WIND_UP) else across) % CELL
    return (
        enemy.kind in world.rules.enemies
        and enemy.size in (TILE, world.rules.enemies[enemy.kind].size * CELL)
        and THE_BASE <= enemy.target < len(world.players)
        and _are_counts(enemy.hits, enemy.most_hits, enemy.attacks_made, enemy.due)
        and (enemy.mind not in (WIND_UP, CHARGE) or bool(world.rules.enemies[enemy.kind].attacks))
        and not off_grid
    )


def _shell_fits(world: World, shell: Shell, tanks: dict[int, Tank]) -> bool:
    way, margin = shell.facing, _BEYOND_THE_EDGE
    return (
        shell.slot in tanks
        and shell.team == tanks[shell.slot].team
        and 0 <= shell.gun < len(tanks[shell.slot].guns)
        and way in range(4)
        and 1 <= shell.speed <= 4
        and (shell.dx, shell.dy) == (shell.speed * DX[way], shell.speed * DY[way])
        and _inside(world, shell.x + margin, shell.y + margin, -2 * margin)
        and _are_counts(shell.damage)
    )


def _hazard_fits(world: World, hazard: Hazard) -> bool:
    sides = range(1, MAX_SIDE * CELL + 1)
    known = hazard.slot in (-1, *world.tanks) and hazard.width in sides and hazard.height in sides
    x, y = hazard.centre
    margin = _BEYOND_THE_EDGE
    inside = _inside(world, x + margin, y + margin, -2 * margin) and _are_counts(*hazard.origin)
    return known and inside and _are_counts(hazard.laid_at, hazard.due - hazard.laid_at)


def _survey_fits(world: World, survey: Survey) -> bool:
    terrain = world.terrain
    shape = (terrain.width, terrain.height, len(terrain.cells))
    same_border = world.terrain.accepts(bytes(terrain.pieces) + survey.cells)
    return (survey.width, survey.height, len(survey.cells)) == shape and same_border
