"""When a boss can be hurt, and by how much.

A boss with `openings` is shut until it has made an attack. It then takes a share of its hits at
the most, and shuts again. So a strong tank cannot skip its attacks, or a phase.
"""

from typing import Final

from tanks3d.rules.battle.actors import BOSS_PHASES, LIVE, POSING, SPENT, Area, Enemy, Hazard, Peril
from tanks3d.rules.battle.data.catalogue import Weakness
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.world import World

_STAGGER_TICKS: Final = 240
_OWN_WEAPONS: Final[dict[Peril, Weakness]] = {Peril.MINE: "mines", Peril.BOMB: "bombs"}


def is_shut(world: World, enemy: Enemy) -> bool:
    """Whether it is a boss that nothing can hurt at present."""
    kind = world.kind_of(enemy)
    return kind.boss and kind.openings > 0 and enemy.opening == 0


def is_staggered(world: World, boss: Enemy) -> bool:
    """Whether it lies open from its weakness, and not just from an attack of its own."""
    return boss.mind is SPENT and not boss.can_stagger and world.kind_of(boss).openings > 0


def full_opening(world: World, boss: Enemy) -> int:
    """The hits that fit through one opening, rounded up."""
    openings = BOSS_PHASES * world.kind_of(boss).openings
    return (boss.most_hits + openings - 1) // openings


def open_up(world: World, boss: Enemy) -> None:
    if world.kind_of(boss).openings:
        boss.opening = full_opening(world, boss)


def _hits_left_in_phase(boss: Enemy) -> int:
    later_phases = BOSS_PHASES - boss.boss_phase
    return boss.hits - boss.most_hits * later_phases // BOSS_PHASES


def let_through(world: World, boss: Enemy, damage: int, by_a_player: bool) -> int:
    """Use up the opening, and return how much of the damage fits."""
    if not by_a_player:
        return 0  # or the barrels that stagger a boss would use up the opening that they make
    damage = min(damage, boss.opening, _hits_left_in_phase(boss))
    boss.opening -= damage
    if boss.opening == 0 and boss.hits > damage:
        world.report(Happening.BOSS_SHUT, boss)
        if boss.mind is SPENT:
            boss.due = world.tick  # it has nothing more to give, so the fight goes on at once
    return damage


def stagger(world: World, boss: Enemy, cause: Weakness) -> None:
    """If this is its weakness, it loses an opening's worth of hits and lies open for long.

    That is the same for any tank, so a weak one gains the most. It works once for each attack.
    """
    if not boss.can_stagger or boss.mind is POSING or world.kind_of(boss).weakness != cause:
        return
    boss.can_stagger = False
    open_up(world, boss)
    boss.hits -= min(boss.opening, _hits_left_in_phase(boss) - 1)
    boss.mind = SPENT
    boss.due = world.tick + _STAGGER_TICKS
    world.call_off(boss)
    world.report(Happening.BOSS_STAGGERED, boss)


def feel_blast(world: World, hazard: Hazard, area: Area) -> None:
    """Stagger the bosses in a blast, if it is a barrel's or that of their own mine or bomb."""
    x, y, width, height = area
    for boss in world.enemies:
        if not boss.can_stagger or boss.phase is not LIVE:
            continue
        if not (-boss.size < boss.x - x < width and -boss.size < boss.y - y < height):
            continue
        if hazard.kind is Peril.BARREL:
            stagger(world, boss, "barrels")
        elif hazard.slot == boss.slot and hazard.kind in _OWN_WEAPONS:
            stagger(world, boss, _OWN_WEAPONS[hazard.kind])
