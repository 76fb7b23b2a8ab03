"""Power-ups: where they fall, and who collects them."""

from typing import Final

from tanks3d.rules.battle.actors import ABSENT, LIVE, NO_SLOT, Player, PowerUp, Tank
from tanks3d.rules.battle.events import Event, Happening
from tanks3d.rules.battle.ground.routes import IMPASSABLE, SOLID, Routes
from tanks3d.rules.battle.systems.effects import EFFECTS
from tanks3d.rules.battle.systems.enemy_effects import ENEMY_EFFECTS
from tanks3d.rules.battle.world import World
from tanks3d.rules.level import CELL, Spot

_PICK_UP_RANGE: Final = 11
# The original drops power-ups on a lattice of cells.
_LATTICE_START: Final = 3
_LATTICE_STEP: Final = 6


def _odds_of(world: World, name: str) -> int:
    return world.rules.power_up_odds.get(name, 1)


def place(world: World, spot: Spot) -> None:
    """Put a power-up at this spot, of a random kind that is of use in this stage."""
    tickets: list[str] = []
    for name, kind in world.rules.power_ups.items():
        if world.bases or kind.effects != ("fortify",):
            tickets += [name] * _odds_of(world, name)
    if tickets:
        world.power_up = PowerUp(world.dice.pick(tickets), spot[0] * CELL, spot[1] * CELL)
        _report(world, Happening.POWER_UP_DROPPED, world.power_up)


def drop(world: World, near: tuple[int, int] | None = None) -> None:
    """Put a power-up where a player can get to it: anywhere, or as `near` a pixel as can be."""
    if not any(_odds_of(world, name) for name in world.rules.power_ups):
        return
    spots = _spots_for_a_drop(world)
    if near:
        x, y = near
        spots = [min(spots, key=lambda spot: abs(spot[0] * CELL - x) + abs(spot[1] * CELL - y))]
    place(world, world.dice.pick(spots))


def _spots_for_a_drop(world: World) -> list[Spot]:
    """The points of the lattice that a player can reach, and where nobody would take it at once.

    With no such point, it falls off the lattice, and as a last resort under a tank.
    """
    reach = _players_reach(world)
    enemies_collect = any(kind.enemy_effects for kind in world.rules.power_ups.values())
    takers = world.tanks.values() if enemies_collect else world.players

    def is_unattended(spot: Spot) -> bool:
        return not any(_in_range(tank, spot[0] * CELL, spot[1] * CELL) for tank in takers)

    def is_reachable(spot: Spot) -> bool:
        return any((spot[0] + x, spot[1] + y) in reach for x in (0, -1, 1) for y in (0, -1, 1))

    lattice = [
        (column, row)
        for row in range(_LATTICE_START, world.level.height - 1, _LATTICE_STEP)
        for column in range(_LATTICE_START, world.level.width - 1, _LATTICE_STEP)
    ]
    return (
        [spot for spot in lattice if is_reachable(spot) and is_unattended(spot)]
        or [spot for spot in reach.spots() if is_unattended(spot)]
        or reach.spots()
    )


def _players_reach(world: World) -> Routes:
    playing = [player for player in world.players if player.career.lives] or world.players
    starts = []
    for player in playing:
        if player.phase is ABSENT:
            starts.append(world.places[player.seat])
        else:
            starts.append((player.x // CELL, player.y // CELL))
    afloat = any(player.floats for player in world.players)
    return Routes(world.terrain, starts, barriers=SOLID if afloat else IMPASSABLE)


def _in_range(tank: Tank, x: int, y: int) -> bool:
    return (
        -_PICK_UP_RANGE <= tank.x - x <= _PICK_UP_RANGE
        and -_PICK_UP_RANGE <= tank.y - y <= _PICK_UP_RANGE
        and tank.phase is LIVE
    )


def collect(world: World, power_up: PowerUp, players_in_turn: list[Player]) -> None:
    """Give the power-up to the first tank that is on it. Enemies go first, if they can take it."""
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


def _report(
    world: World, what: Happening, item: PowerUp, slot: int = NO_SLOT, points: int = 0
) -> None:
    x, y = item.centre
    world.events.append(Event(world.tick, what, x, y, slot, points=points, kind=item.kind))
