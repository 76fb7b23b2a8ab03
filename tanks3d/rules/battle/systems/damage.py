"""What a shell or a blast does to a tank or a base."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ARMY,
    BUSY,
    CHARGE,
    DRIVE,
    LIVE,
    SPENT,
    WIND_UP,
    Base,
    Blow,
    Enemy,
    Player,
    Shell,
    Tank,
    pace,
)
from tanks3d.rules.battle.data.catalogue import Side
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import effects, power_ups, upgrades
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import Facing
from tanks3d.rules.level import WRECK, tile_cells

_STARS_UNDER_PLATING: Final = 2
_BEATS_AFTER_A_PLATE: Final = 2
_PROVOCATION: Final = 25
_BASE_RESPITE: Final = 45
"""Ticks after a hit in which a base takes no other."""
_STRUCK: Final[tuple[Side, ...]] = ("rear", "sides", "front", "sides")
"""By the quarter turns between a shell's way and the tank's."""


def settle(world: World, contacts: list[tuple[Tank, Shell]]) -> None:
    """Enemy shells go first, then each kind by tank from the highest slot down."""
    contacts.sort(key=lambda contact: (contact[1].team != ARMY, -contact[0].slot))
    spared: set[Tank] = set()
    for tank, shell in world.dice.shuffled(contacts) if world.has_rivals else contacts:
        if not shell.flying or tank.phase is not LIVE or tank in spared:
            continue
        friendly = shell.team == tank.team
        if isinstance(tank, Enemy):
            if not friendly:
                _shoot_enemy(world, tank, shell)
        elif isinstance(tank, Player) and (world.rules.partners_stun or not friendly):
            world.end_shell(shell, bursts=not tank.shield, on=tank.slot)
            if tank.shield or (friendly and tank.stun):
                world.report_shell(Happening.SHIELD_HIT, shell, tank.slot)
                continue
            spared.add(tank)
            if friendly:
                tank.stun = world.rules.stun_steps
                world.report(Happening.STUNNED, tank)
            else:
                _hit_player(world, tank, shell)


def deflects(world: World, enemy: Enemy, way: Facing, pierce: int) -> bool:
    kind = world.rules.enemies[enemy.kind]
    armoured = _STRUCK[(way - enemy.facing) & 3] in kind.armour and enemy.mind is not SPENT
    return armoured and (kind.boss or not pierce)


def _shoot_enemy(world: World, enemy: Enemy, shell: Shell) -> None:
    if deflects(world, enemy, shell.facing, shell.pierce):
        world.report_shell(Happening.DEFLECTED, shell, enemy.slot)
    else:
        _hit_enemy(world, enemy, shell)
    if shell.pierce and enemy.phase is not LIVE:
        shell.pierce -= 1
    else:
        world.end_shell(shell, bursts=True, on=enemy.slot)


def blast(world: World, tank: Tank, blow: Blow) -> None:
    """It finds its way round any armour but a boss's, unless it comes from below."""
    if tank.phase is not LIVE or tank.team == blow.team:
        return
    if isinstance(tank, Player):
        if not tank.shield:
            _hit_player(world, tank, blow)
    elif isinstance(tank, Enemy) and (
        blow.from_below or tank.mind is SPENT or not world.rules.enemies[tank.kind].boss
    ):
        _hit_enemy(world, tank, blow)


def _hit_player(world: World, player: Player, blow: Shell | Blow) -> None:
    career = player.career
    if not world.bases and not world.allies:
        world.untouched = False
    if career.ship:
        career.ship = False
        world.report(Happening.SHIP_LOST, player)
    elif player.plates:
        player.plates, player.shield = player.plates - 1, _BEATS_AFTER_A_PLATE
        world.report_shell(Happening.ARMOR_HIT, blow, player.slot)
    elif career.plated:
        world.set_stars(player, min(career.stars, _STARS_UNDER_PLATING))
        career.plated, career.stars_collected = False, career.stars
        player.pace = pace(world.power_of(player).speed)
        world.report_shell(Happening.ARMOR_HIT, blow, player.slot)
    else:
        world.destroy(player)
        if isinstance(shooter := world.tanks.get(blow.slot), Player):
            shooter.career.kills += 1


def _hit_enemy(world: World, enemy: Enemy, blow: Shell | Blow) -> None:
    kind, carried, phase = world.rules.enemies[enemy.kind], enemy.carrier, enemy.boss_phase
    if carried:
        enemy.carrier = world.rules.carriers_drop_every_hit
        power_ups.drop(world)
    enemy.hits = max(enemy.hits - blow.damage, 0)
    world.untouched &= enemy.team == ARMY
    if carried and kind.second_wind and not enemy.hits and not enemy.armed:
        enemy.hits, enemy.carrier = kind.second_wind, False
    if enemy.hits > 0:
        world.report_shell(Happening.ARMOR_HIT, blow, enemy.slot)
        if kind.boss:
            _provoke(world, enemy, phase)
    elif isinstance(shooter := world.tanks.get(blow.slot), Player):
        shooter.tally.kills[enemy.kind] = shooter.tally.kills.get(enemy.kind, 0) + 1
        shooter.career.kills += 1
        world.destroy(enemy, kind.points)
        world.award(shooter, kind.points)
        if kind.boss:
            world.report(Happening.BOSS_DESTROYED, enemy)
        if shooter.career.upgrades:
            upgrades.after_kill(world, shooter, enemy)
    else:
        world.destroy(enemy)
        world.review()


def _provoke(world: World, boss: Enemy, phase: int) -> None:
    """Hits bring its next attack forward, and a new phase opens with the attack that it adds."""
    if boss.mind not in BUSY:
        boss.due -= min(_PROVOCATION, boss.due)
    if boss.boss_phase > phase:
        world.report(Happening.BOSS_PHASE, boss)
        power_ups.drop(world)
        if boss.mind not in (WIND_UP, CHARGE):
            boss.mind, boss.due, boss.attacks_made = DRIVE, world.tick, boss.boss_phase - 1


def hit_base(world: World, base: Base, shell: Shell) -> None:
    if world.tick < base.safe_until:
        return
    base.hits, base.safe_until = base.hits - 1, world.tick + _BASE_RESPITE
    if base.hits > 0:
        world.report_base(Happening.BASE_HIT, base)
        if shell.team not in (ARMY, base.team) and world.rules.rally_beats:
            effects.fortify(world, base, world.rules.rally_beats)
            base.safe_until = world.tick + world.ticks_left(base.shovel) - BEAT
        return
    base.whole = False
    world.terrain.fill(tile_cells(base.spot), WRECK)
    world.report_base(Happening.BASE_DESTROYED, base)
    world.review()


def may_harm(world: World, team: int, base: Base) -> bool:
    """Ask before harming a base or its wall, since that is then noted."""
    if team == base.team and (team == ARMY or world.rules.careful_shells):
        return False
    world.untouched &= base.team == ARMY
    return True
