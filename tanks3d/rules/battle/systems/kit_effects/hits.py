"""What a kit does when its tank hits an enemy, and when it destroys one."""

from typing import Final

from tanks3d.rules.battle.actors import LIVE, Enemy, Peril, Player, Round, Shell, square
from tanks3d.rules.battle.data import kit_numbers as numbers
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import effects, power_ups
from tanks3d.rules.battle.systems.kit_effects import aiming
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DX, DY, FACINGS

_KINDLING_TICKS: Final = 12
_ICICLE_SPACING: Final = 6


def after_hit(world: World, shell: Shell, victim: Enemy) -> None:
    player = world.tanks[shell.slot]
    if not isinstance(player, Player):
        return
    if shell.kind is Round.ICICLE:
        daze_unless_boss(world, victim, numbers.ICICLE_FREEZE_TICKS, Happening.CHILLED)
    if shell.kind not in (Round.MAIN, Round.CHARGED):
        return
    kit = world.kits[player.seat]
    if kit.concussion:
        daze_unless_boss(
            world, victim, numbers.CONCUSSION_TICKS * kit.concussion, Happening.CONCUSSED
        )
    if kit.napalm:
        kindle(world, player, victim.centre, numbers.FIRE_SIDE)
    if kit.arcs:
        _arc_from(world, player, victim, kit.arcs)


def daze_unless_boss(world: World, enemy: Enemy, ticks: int, how: Happening) -> None:
    if enemy.phase is LIVE and not world.kind_of(enemy).boss:
        effects.daze(world, enemy, ticks, how)


def kindle(world: World, player: Player, centre: aiming.Point, side: int) -> None:
    """Start a fire, unless one burns there already: fires do not add up."""
    left, top, heart, _ = square(*centre, side // 2)
    fires = [hazard for hazard in world.hazards if hazard.kind is Peril.FIRE]
    if not any(fire.touches(left, top, heart) for fire in fires):
        world.lay(Peril.FIRE, player, square(*centre, side), _KINDLING_TICKS)


def _arc_from(world: World, player: Player, victim: Enemy, jumps: int) -> None:
    struck = [victim]
    for _ in range(jumps):
        start = struck[-1].centre
        target = aiming.nearest_enemy(world, start, numbers.ARC_REACH, but=struck)
        if target is None:
            return
        aiming.send_lightning(world, player, Peril.ARC, start, target)
        struck.append(target)


def _is_due(kills: int, every: int, copies: int) -> bool:
    """Whether this kill is one of every so many. Each copy of the upgrade counts a kill again."""
    return kills * copies // every > (kills - 1) * copies // every


def after_kill(world: World, player: Player, victim: Enemy) -> None:
    kit = world.kits[player.seat]
    kills = player.career.kills
    if _is_due(kills, numbers.KILLS_TO_SALVAGE, kit.salvage) and not world.power_up:
        power_ups.drop(world, near=victim.centre)
    if _is_due(kills, numbers.KILLS_TO_CHARGE, kit.dynamo):
        player.shield = max(player.shield, numbers.DYNAMO_BEATS)
    if kit.frost:
        _chill_around(world, victim, numbers.FROST_TICKS * kit.frost)
    if kit.icicles:
        _throw_icicles(world, player, victim)
    elif kit.shrapnel:
        _throw_shards(world, player, victim)


def _chill_around(world: World, victim: Enemy, ticks: int) -> None:
    for enemy in world.enemies:
        if max(abs(enemy.x - victim.x), abs(enemy.y - victim.y)) <= numbers.FROST_REACH:
            daze_unless_boss(world, enemy, ticks, Happening.CHILLED)


def _throw_shards(world: World, player: Player, victim: Enemy) -> None:
    for way in FACINGS:
        shard = aiming.throw_shell(world, player, victim.centre, way, Round.SHARD)
        shard.damage = numbers.SHARD_HITS


def _throw_icicles(world: World, player: Player, victim: Enemy) -> None:
    x, y = victim.centre
    for way in FACINGS:
        for index in range(numbers.ICICLES_A_SIDE):
            aside = (index - numbers.ICICLES_A_SIDE // 2) * _ICICLE_SPACING
            start = x - aside * DY[way], y + aside * DX[way]
            icicle = aiming.throw_shell(world, player, start, way, Round.ICICLE)
            icicle.pierce = world.kits[player.seat].icicles
    world.report_weapon(Round.ICICLE, player, x, y)
