"""A boss's entrance and its changes of phase. During each it poses, and nothing can hurt it."""

from typing import Final

from tanks3d.rules.battle.actors import ARMY, BOSS_PHASES, DRIVE, POSING, Enemy, Peril
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import arena_changes, power_ups
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import TRIGGERS

ENTRANCE_TICKS: Final = 270
CHANGE_TICKS: Final = 180
_BREATH_TICKS: Final = 60
"""From the end of the entrance to the first attack, while the camera goes back."""


def attacks_known(world: World, boss: Enemy, phase: int) -> int:
    """How many of its attacks a boss makes in this phase, counting from the first."""
    kind = world.kind_of(boss)
    if phase == BOSS_PHASES:
        return len(kind.attacks)
    return kind.attacks_known[phase - 1]


def begin_entrance(world: World, boss: Enemy) -> None:
    """Only a boss that opens the stage has one. No other enemy comes until it is over."""
    boss.mind = POSING
    boss.due = world.tick + ENTRANCE_TICKS
    world.next_spawn += ENTRANCE_TICKS


def is_entering(boss: Enemy) -> bool:
    return boss.mind is POSING and boss.holds_ground and boss.boss_phase == 1


def begin_phase(world: World, boss: Enemy) -> None:
    """Its marks and mines vanish, the arena starts to change, and its new attack comes next."""
    boss.mind = POSING
    boss.due = world.tick + CHANGE_TICKS
    boss.opening = 0
    boss.can_stagger = False
    boss.attacks_made = attacks_known(world, boss, boss.boss_phase - 1)
    world.hazards = [
        hazard for hazard in world.hazards if hazard.team != ARMY or hazard.kind is Peril.BARREL
    ]
    world.report(Happening.BOSS_PHASE, boss)
    arena_changes.begin(world, boss)


def pose(world: World, boss: Enemy) -> None:
    """One tick of posing."""
    if is_entering(boss):
        if _all_are_ready(world) or world.tick >= boss.due:
            _end_entrance(world, boss)
    elif world.tick >= boss.due:
        boss.mind = DRIVE
        power_ups.drop(world)


def _all_are_ready(world: World) -> bool:
    """The entrance is skipped once every player has pressed fire, so none is caught watching."""
    playing = [player for player in world.seated_players if player.career.lives]
    for player in playing:
        if player.last_command & TRIGGERS:
            player.is_ready = True
    return all(player.is_ready for player in playing)


def _end_entrance(world: World, boss: Enemy) -> None:
    ticks_skipped = max(boss.due - world.tick, 0)
    world.next_spawn -= ticks_skipped
    boss.mind = DRIVE
    boss.due = world.tick + _BREATH_TICKS
