"""What a shell does to a tank."""

from tanks3d.rules.battle import power_ups
from tanks3d.rules.battle.actors import ARMY, LIVE, Enemy, Player, Shell, Tank
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import World


def settle(world: World, contacts: list[tuple[Tank, Shell]]) -> None:
    """Enemy shells go first, then each kind by tank from the highest slot down."""
    contacts.sort(key=lambda contact: (contact[1].team != ARMY, -contact[0].slot))
    newly_stunned = set()
    for tank, shell in contacts:
        if not shell.flying or tank.phase is not LIVE or tank in newly_stunned:
            continue
        friendly = shell.team == tank.team
        if isinstance(tank, Player):
            world.end_shell(shell, bursts=not tank.shield)
            if tank.shield or (friendly and tank.stun):
                world.report_shell(Happening.SHIELD_HIT, shell, tank.slot)
            elif friendly:
                tank.stun = world.rules.stun_steps
                newly_stunned.add(tank)
                world.report(Happening.STUNNED, tank)
            else:
                tank.career.stars = 0
                world.destroy(tank)
        elif not friendly and isinstance(tank, Enemy):
            world.end_shell(shell, bursts=True)
            _hit_enemy(world, tank, shell)


def _hit_enemy(world: World, enemy: Enemy, shell: Shell) -> None:
    if enemy.carrier:
        enemy.carrier = False
        power_ups.drop(world)
    enemy.hits = max(enemy.hits - shell.damage, 0)
    if enemy.hits > 0:
        world.report_shell(Happening.ARMOR_HIT, shell, enemy.slot)
        return
    shooter, points = world.tanks[shell.slot], world.rules.enemies[enemy.kind].points
    assert isinstance(shooter, Player), "enemies are all of one team"
    shooter.tally.kills[enemy.kind] = shooter.tally.kills.get(enemy.kind, 0) + 1
    world.destroy(enemy, points)
    world.award(shooter, points)
