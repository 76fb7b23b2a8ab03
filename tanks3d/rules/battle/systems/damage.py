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
from tanks3d.rules.battle.systems import blame, boss_phases, effects, openings, power_ups
from tanks3d.rules.battle.systems.kit_effects import defences, hits
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import FACINGS, Facing, turn_between
from tanks3d.rules.level import WRECK, tile_cells

_STARS_UNDER_PLATING: Final = 2
_SHIELD_BEATS_AFTER_A_PLATE: Final = 2
_PROVOCATION_TICKS: Final = 25
"""Each hit brings a boss's next attack this much nearer."""
_BASE_RESPITE_TICKS: Final = 45
"""After a hit, a base takes no other for this long."""
_SIDE_STRUCK: Final[tuple[Side, ...]] = ("rear", "sides", "front", "sides")
"""By the quarter turns between a tank's facing and the way that a shell flies."""


def settle(world: World, contacts: list[tuple[Tank, Shell]]) -> None:
    """Work out what each of this tick's shells does to the tank that it touches."""
    contacts.sort(key=_originals_order)
    if world.has_rivals:
        contacts = world.dice.shuffled(contacts)
    struck: set[Tank] = set()  # a player takes only one shell a tick
    for tank, shell in contacts:
        if not shell.flying or tank.phase is not LIVE or tank in struck:
            continue
        if isinstance(tank, Enemy):
            _shoot_enemy(world, tank, shell)
        elif isinstance(tank, Player) and _shoot_player(world, tank, shell):
            struck.add(tank)


def _originals_order(contact: tuple[Tank, Shell]) -> tuple[bool, int]:
    """Enemy shells go first, and among them those that touch the highest slot."""
    tank, shell = contact
    return shell.team != ARMY, -tank.slot


def _shoot_player(world: World, player: Player, shell: Shell) -> bool:
    """Returns whether the shell stunned or harmed the player."""
    friendly = shell.team == player.team
    if friendly and not world.rules.partners_stun:
        return False
    if not friendly and not player.shield and defences.try_mirror(world, player, shell):
        return False
    world.end_shell(shell, bursts=not player.shield, on=player.slot)
    if player.shield or (friendly and player.stun):
        world.report_shell(Happening.SHIELD_HIT, shell, player.slot)
        return False
    if friendly:
        effects.stun(world, player)
    else:
        _hit_player(world, player, shell)
    return True


def deflected_ways(world: World, enemy: Enemy, pierce: int) -> tuple[Facing, ...]:
    """The ways that a shell could fly, and glance off. Only a boss stops a piercing shell."""
    kind = world.kind_of(enemy)
    if openings.is_shut(world, enemy):
        return FACINGS
    if not kind.armour or enemy.mind is SPENT or (pierce and not kind.boss):
        return ()
    return tuple(
        way for way in FACINGS if _SIDE_STRUCK[turn_between(enemy.facing, way)] in kind.armour
    )


def _shoot_enemy(world: World, enemy: Enemy, shell: Shell) -> None:
    if shell.team == enemy.team:
        return
    if shell.bounces:
        openings.stagger(world, enemy, "mirrors")
    if shell.facing in deflected_ways(world, enemy, shell.pierce):
        world.report_shell(Happening.DEFLECTED, shell, enemy.slot)
    else:
        _hit_enemy(world, enemy, shell)
        if shell.kind:
            hits.after_hit(world, shell, enemy)
    if shell.pierce and enemy.phase is not LIVE:
        shell.pierce -= 1
    else:
        world.end_shell(shell, bursts=True, on=enemy.slot)


def blast(world: World, tank: Tank, blow: Blow) -> None:
    """Hurt a tank with a blast. Only a boss's armour stops one, and not if it comes from below."""
    if tank.phase is not LIVE or tank.team == blow.team:
        return
    if isinstance(tank, Player) and not tank.shield:
        _hit_player(world, tank, blow)
    elif isinstance(tank, Enemy):
        armoured = world.kind_of(tank).boss and tank.mind is not SPENT
        if blow.from_below or not armoured:
            x, y = tank.centre  # its sparks fly there, however far off the blast's middle is
            _hit_enemy(world, tank, blow._replace(x=x, y=y))


def _hit_player(world: World, player: Player, blow: Shell | Blow) -> None:
    """A ship takes the hit first, then a plate, then the pistol's plating, and last the tank."""
    career = player.career
    if not world.bases and not world.allies:
        world.untouched = False
    if world.kits[player.seat].reactive:
        defences.retaliate(world, player)
    if career.ship:
        career.ship = False
        world.report(Happening.SHIP_LOST, player)
    elif player.plates:
        player.plates -= 1
        player.shield = _SHIELD_BEATS_AFTER_A_PLATE
        world.report_shell(Happening.ARMOR_HIT, blow, player.slot)
    elif career.plated:
        career.plated = False
        world.set_stars(player, min(career.stars, _STARS_UNDER_PLATING))
        career.stars_collected = career.stars
        player.pace = pace(world.power_of(player).speed)
        world.report_shell(Happening.ARMOR_HIT, blow, player.slot)
    else:
        blame.note(world, "tank", blow)
        world.destroy(player)
        shooter = world.tanks.get(blow.slot)
        if isinstance(shooter, Player) and shooter.team != player.team:
            shooter.career.kills += 1


def _hit_enemy(world: World, enemy: Enemy, blow: Shell | Blow) -> None:
    if openings.is_shut(world, enemy):
        return
    kind = world.kind_of(enemy)
    was_carrier = enemy.carrier
    phase_before = enemy.boss_phase
    if was_carrier:
        enemy.carrier = world.rules.carriers_drop_every_hit
        power_ups.drop(world)
    if enemy.team != ARMY:  # the convoy
        world.untouched = False
    damage = blow.damage
    if kind.boss and kind.openings:
        by_a_player = isinstance(world.tanks.get(blow.slot), Player)
        damage = openings.let_through(world, enemy, damage, by_a_player)
    enemy.hits = max(enemy.hits - damage, 0)
    if was_carrier and kind.second_wind and not enemy.hits and not enemy.armed:
        enemy.hits = kind.second_wind
        enemy.carrier = False
    if enemy.hits == 0:
        if enemy.team != ARMY:
            blame.note(world, "convoy", blow)
        _kill_enemy(world, enemy, world.tanks.get(blow.slot))
        return
    world.report_shell(Happening.ARMOR_HIT, blow, enemy.slot)
    if kind.boss:
        _provoke(world, enemy, phase_before)


def _kill_enemy(world: World, enemy: Enemy, killer: Tank | None) -> None:
    if not isinstance(killer, Player):
        world.destroy(enemy)
        world.review()  # it may have been the convoy
        return
    kind = world.kind_of(enemy)
    killer.tally.kills[enemy.kind] = killer.tally.kills.get(enemy.kind, 0) + 1
    killer.career.kills += 1
    world.destroy(enemy, kind.points)
    world.award(killer, kind.points)
    if kind.boss:
        world.report(Happening.BOSS_DESTROYED, enemy)
    if killer.career.has_a_kit:
        hits.after_kill(world, killer, enemy)


def _provoke(world: World, boss: Enemy, phase_before: int) -> None:
    """Hits bring its next attack forward, and a new phase opens with the attack that it adds."""
    if boss.mind not in BUSY:
        boss.due = max(boss.due - _PROVOCATION_TICKS, 0)
    if boss.boss_phase == phase_before:
        return
    if world.kind_of(boss).openings:
        boss_phases.begin_phase(world, boss)
        return
    world.report(Happening.BOSS_PHASE, boss)
    power_ups.drop(world)
    if boss.mind not in (WIND_UP, CHARGE):
        boss.mind = DRIVE
        boss.due = world.tick
        boss.attacks_made = boss_phases.attacks_known(world, boss, boss.boss_phase - 1)


def hit_base(world: World, base: Base, shell: Shell) -> None:
    if world.tick < base.safe_until:
        return
    base.hits -= 1
    base.safe_until = world.tick + _BASE_RESPITE_TICKS
    if base.hits <= 0:
        if base.team != ARMY:
            blame.note(world, "base", shell)
        base.whole = False
        world.terrain.fill(tile_cells(base.spot), WRECK)
        world.report_base(Happening.BASE_DESTROYED, base)
        world.review()
        return
    world.report_base(Happening.BASE_HIT, base)
    by_a_hostile_player = shell.team not in (ARMY, base.team)
    if by_a_hostile_player and world.rules.rally_beats:
        effects.fortify(world, base, world.rules.rally_beats)
        base.safe_until = world.tick + world.ticks_left(base.shovel) - BEAT


def may_harm(world: World, team: int, base: Base) -> bool:
    """Whether a team can harm this base or its wall. If so, the base counts as touched."""
    if team == base.team and (team == ARMY or world.rules.careful_shells):
        return False
    if base.team != ARMY:
        world.untouched = False
    return True
