"""Power-ups: where they fall, and who collects them."""

from typing import Final

from tanks3d.rules.battle.actors import ABSENT, LIVE, Player, PowerUp, Tank
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.routes import IMPASSABLE, SOLID, Routes
from tanks3d.rules.battle.systems.effects import EFFECTS
from tanks3d.rules.battle.systems.enemy_effects import ENEMY_EFFECTS
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, Spot

_PICK_UP_RANGE: Final = 11
_FIRST_CELL: Final = 3
_CELLS_APART: Final = 6


def place(world: World, spot: Spot) -> None:
    """One of any kind that is of use here."""
    catalogue, odds = world.rules.power_ups, world.rules.power_up_odds
    useful = [k for k in catalogue if world.bases or catalogue[k].effects != ("fortify",)]
    if kinds := [kind for kind in useful for _ in range(odds.get(kind, 1))]:
        world.power_up = PowerUp(world.dice.pick(kinds), spot[0] * CELL, spot[1] * CELL)
        _report(world, Happening.POWER_UP_DROPPED, world.power_up)


def drop(world: World, near: tuple[int, int] | None = None) -> None:
    """Place a power-up on the original's lattice, at a point that some player can get to."""
    catalogue, odds = world.rules.power_ups, world.rules.power_up_odds
    if not any(odds.get(kind, 1) for kind in catalogue):
        return
    reach, contested = _players_reach(world), any(k.enemy_effects for k in catalogue.values())
    takers = world.tanks.values() if contested else world.players

    def out_of_range(spot: Spot) -> bool:
        return not any(_in_range(tank, spot[0] * CELL, spot[1] * CELL) for tank in takers)

    def reachable(spot: Spot) -> bool:
        return any((spot[0] + x, spot[1] + y) in reach for x in (0, -1, 1) for y in (0, -1, 1))

    lattice = [
        (column, row)
        for row in range(_FIRST_CELL, world.level.height - 1, _CELLS_APART)
        for column in range(_FIRST_CELL, world.level.width - 1, _CELLS_APART)
    ]
    spots = (
        [spot for spot in lattice if reachable(spot) and out_of_range(spot)]
        or list(filter(out_of_range, reach.spots()))
        or reach.spots()
    )
    if near:
        x, y = near
        spots = [min(spots, key=lambda spot: abs(spot[0] * CELL - x) + abs(spot[1] * CELL - y))]
    place(world, world.dice.pick(spots))


def _players_reach(world: World) -> Routes:
    starts = [
        (player.x // CELL, player.y // CELL)
        if player.phase is not ABSENT
        else world.places[player.seat]
        for player in [p for p in world.players if p.career.lives] or world.players
    ]
    afloat = any(player.floats for player in world.players)
    return Routes(world.terrain, starts, barriers=SOLID if afloat else IMPASSABLE)


def _in_range(tank: Tank, x: int, y: int) -> bool:
    return (
        -_PICK_UP_RANGE <= tank.x - x <= _PICK_UP_RANGE
        and -_PICK_UP_RANGE <= tank.y - y <= _PICK_UP_RANGE
        and tank.phase is LIVE
    )


def collect(world: World, power_up: PowerUp, players_in_turn: list[Player]) -> None:
    kind = world.rules.power_ups[power_up.kind]
    if kind.enemy_effects:
        for enemy in world.enemies:
            if _in_range(enemy, power_up.x, power_up.y):
                world.power_up = None
                _report(world, Happening.POWER_UP_STOLEN, power_up, enemy.slot)
                for enemy_effect in kind.enemy_effects:
                    ENEMY_EFFECTS[enemy_effect](world, enemy)
                return
    for player in players_in_turn:
        if _in_range(player, power_up.x, power_up.y):
            world.power_up = None
            points = world.rules.power_up_points
            _report(world, Happening.POWER_UP_TAKEN, power_up, player.slot, points)
            world.award(player, points)
            player.tally.power_ups += 1
            for effect in kind.effects:
                EFFECTS[effect](world, player)
            return


def _report(world: World, what: Happening, item: PowerUp, slot: int = -1, points: int = 0) -> None:
    world.events.append(Event(world.tick, what, *item.centre, slot, 0, points, item.kind))
