"""What a shell does to a tank."""

from tanks3d.rules.battle import power_ups
from tanks3d.rules.battle.actors import ARMY, LIVE, Enemy, Player, Shell, Tank, pace
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import World

_STARS_UNDER_PLATING = 2


def settle(world: World, contacts: list[tuple[Tank, Shell]]) -> None:
    """Enemy shells go first, then each kind by tank from the highest slot down."""
    contacts.sort(key=lambda contact: (contact[1].team != ARMY, -contact[0].slot))
    spared: set[Tank] = set()
    for tank, shell in contacts:
        if not shell.flying or tank.phase is not LIVE or tank in spared:
            continue
        friendly = shell.team == tank.team
        if isinstance(tank, Enemy):
            if not friendly:
                world.end_shell(shell, bursts=True)
                _hit_enemy(world, tank, shell)
        elif isinstance(tank, Player) and (world.rules.partners_stun or not friendly):
            world.end_shell(shell, bursts=not tank.shield)
            if tank.shield or (friendly and tank.stun):
                world.report_shell(Happening.SHIELD_HIT, shell, tank.slot)
                continue
            spared.add(tank)
            if friendly:
                tank.stun = world.rules.stun_steps
                world.report(Happening.STUNNED, tank)
            else:
                _hit_player(world, tank, shell)


def _hit_player(world: World, player: Player, shell: Shell) -> None:
    career = player.career
    if career.ship:
        career.ship = False
        world.report(Happening.SHIP_LOST, player)
    elif career.plated:
        career.plated = False
        career.stars = career.stars_collected = min(career.stars, _STARS_UNDER_PLATING)
        player.pace = pace(world.rules.stars[career.stars].speed)
        world.report_shell(Happening.ARMOR_HIT, shell, player.slot)
    else:
        world.destroy(player)


def _hit_enemy(world: World, enemy: Enemy, shell: Shell) -> None:
    kind, carried = world.rules.enemies[enemy.kind], enemy.carrier
    if carried:
        enemy.carrier = world.rules.carriers_drop_every_hit
        power_ups.drop(world)
    enemy.hits = max(enemy.hits - shell.damage, 0)
    if carried and kind.second_wind and not enemy.hits and not enemy.armed:
        enemy.hits, enemy.carrier = kind.second_wind, False
    if enemy.hits > 0:
        world.report_shell(Happening.ARMOR_HIT, shell, enemy.slot)
        return
    shooter, points = world.tanks[shell.slot], kind.points
    assert isinstance(shooter, Player), "enemies are all of one team"
    shooter.tally.kills[enemy.kind] = shooter.tally.kills.get(enemy.kind, 0) + 1
    world.destroy(enemy, points)
    world.award(shooter, points)
