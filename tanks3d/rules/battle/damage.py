"""What a shell does to a tank."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tanks3d.rules.battle import power_ups
from tanks3d.rules.battle.actors import FIRST_ENEMY_SLOT, LIVE, Enemy, Player, Shell, Tank
from tanks3d.rules.battle.events import Event, Happening

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage


def settle(stage: Stage, contacts: list[tuple[Tank, Shell]]) -> None:
    """Enemy shells go first, then each kind by tank from the highest slot down."""
    contacts.sort(key=lambda contact: (contact[1].slot < FIRST_ENEMY_SLOT, -contact[0].slot))
    newly_stunned = set()
    for tank, shell in contacts:
        if not shell.flying or tank.phase is not LIVE or tank in newly_stunned:
            continue
        from_player = shell.slot < FIRST_ENEMY_SLOT
        if isinstance(tank, Player):
            stage.end_shell(shell, bursts=not tank.shield)
            if tank.shield or (from_player and tank.stun):
                stage.events.append(_glancing(Happening.SHIELD_HIT, tank, shell))
            elif from_player:
                tank.stun = stage.rules.stun_steps
                newly_stunned.add(tank)
                stage.report(Happening.STUNNED, tank)
            else:
                tank.career.stars = 0
                stage.destroy(tank)
        elif from_player and isinstance(tank, Enemy):
            stage.end_shell(shell, bursts=True)
            _hit_enemy(stage, tank, shell)


def _hit_enemy(stage: Stage, enemy: Enemy, shell: Shell) -> None:
    if enemy.carrier:
        enemy.carrier = False
        power_ups.drop(stage)
    enemy.hits = max(enemy.hits - shell.damage, 0)
    if enemy.hits > 0:
        stage.events.append(_glancing(Happening.ARMOR_HIT, enemy, shell))
        return
    shooter, points = stage.players[shell.slot], stage.rules.enemies[enemy.kind].points
    shooter.kills[enemy.kind] += 1
    stage.destroy(enemy, points)
    stage.award(shooter, points)


def _glancing(what: Happening, tank: Tank, shell: Shell) -> Event:
    return Event(what, shell.x, shell.y, tank.slot, shell.facing)
