"""Reading a battle's state out and back in."""

from dataclasses import dataclass

from tanks3d.rules.battle.world import State, World
from tanks3d.rules.copying import extracted, overwrite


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
    """What a digest covers. Saves hold digests, so neither the keys nor the values may change."""
    item = world.power_up
    tanks = [(tank.slot, tank.phase, tank.x, tank.y, tank.facing) for tank in world.tanks.values()]
    players = [
        (player.career.lives, player.career.stars, player.career.score, player.shield)
        for player in world.players
    ]
    fighting = [enemy for enemy in world.enemies if enemy.holds_ground]
    return {
        "tick": world.tick,
        "outcome": world.outcome,
        "tanks": tanks,
        "players": players,
        "enemies": [(enemy.kind, enemy.hits, enemy.carrier) for enemy in fighting],
        "sent": world.enemies_sent,
        "shells": sorted((shell.x, shell.y, shell.facing, shell.slot) for shell in world.shells),
        "power-up": (item.kind, item.x, item.y) if item else None,
        "freeze": world.freeze,
        "bases": [(base.whole, base.shovel) for base in world.bases],
        "terrain": world.terrain.piece_rows(),
        "dice": world.dice.snapshot(),
        "hazards": [(hazard.kind, hazard.x, hazard.y, hazard.due) for hazard in world.hazards],
        "hits": [base.hits for base in world.bases] + [ally.hits for ally in world.allies],
    }
