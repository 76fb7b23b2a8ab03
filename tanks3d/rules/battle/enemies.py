"""The enemies: how they enter, and the original's three-phase wandering."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tanks3d.rules.battle import shells, tactics
from tanks3d.rules.battle.actors import (
    ABSENT,
    AIM,
    APPEARING,
    CHOOSE,
    DRIVE,
    LIVE,
    WAIT,
    Enemy,
    pace,
)
from tanks3d.rules.battle.tables import BEAT
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing

if TYPE_CHECKING:
    from tanks3d.rules.battle.stage import Stage

_BASE: Final = -1
_WAIT_STEPS: Final = 2
_AGE_CYCLE: Final = 256


def spawn(stage: Stage) -> None:
    """Send the next enemy into the highest free slot, at the next place that is clear."""
    if stage.enemies_sent - stage.enemies_gone == len(stage.enemies):
        return
    enemy = next(enemy for enemy in stage.enemies if enemy.phase is ABSENT)
    places = stage.level.enemy_spawns
    for _ in places:
        place = places[stage.next_place]
        stage.next_place = (stage.next_place + 1) % len(places)
        if stage.try_to_spawn(enemy, place, DOWN):
            break
    else:
        return
    enemy.kind = stage.roster[stage.enemies_sent]
    enemy.hits = stage.rules.enemies[enemy.kind].hits
    enemy.carrier = stage.enemies_sent in stage.level.carriers
    enemy.mind, enemy.hunting, enemy.pace = DRIVE, False, stage.slow_pace(enemy.slot)
    if enemy.carrier:
        stage.power_up = None
    stage.enemies_sent += 1
    stage.next_spawn = stage.tick + stage.spawn_interval + 1


def act(stage: Stage) -> None:
    """Each enemy takes its step, if this tick has one for it, and may fire."""
    tick, awake, roll = stage.tick, not stage.freeze, stage.dice.getrandbits
    ai = stage.rules.ai
    cycle, fire_below = tick & 7, 0x10000 // ai.fire_one_in
    for enemy in stage.enemies:
        if steps := enemy.pace[cycle]:
            if enemy.phase is not LIVE:
                if enemy.phase is not ABSENT:
                    _count_down(stage, enemy)
            elif awake:
                while steps:
                    _step(stage, enemy)
                    steps -= 1
        if (
            enemy.guns[0] <= tick
            and awake
            and enemy.phase is LIVE
            and (roll(16) < fire_below or (ai.aim_percent and _has_a_shot(stage, enemy)))
        ):
            shells.fire(stage, enemy, 0, stage.rules.enemies[enemy.kind].shell_speed)


def _has_a_shot(stage: Stage, enemy: Enemy) -> bool:
    ready = not stage.dice.roll(stage.rules.ai.aimed_fire_one_in)
    return ready and tactics.seen_player(stage, enemy) == enemy.facing


def _count_down(stage: Stage, enemy: Enemy) -> None:
    enemy.countdown -= 1
    if enemy.countdown:
        return
    if enemy.phase is APPEARING:
        enemy.phase = LIVE
        enemy.pace = pace(stage.rules.enemies[enemy.kind].speed, enemy.slot & 7)
    else:
        enemy.phase = ABSENT
        stage.enemies_gone += 1
        stage.review()


def _step(stage: Stage, enemy: Enemy) -> None:
    mind = enemy.mind
    if mind is DRIVE:
        on_grid = not (enemy.x | enemy.y) & 7
        if on_grid and not stage.dice.roll(stage.rules.ai.rethink_one_in):
            _rethink(stage, enemy)
            return
        if on_grid and stage.has_tactics and (way := tactics.choose(stage, enemy)) is not None:
            enemy.facing = way
        if stage.traffic.advance(enemy):
            return
        if stage.dice.roll(4):
            enemy.mind, enemy.patience = WAIT, _WAIT_STEPS
        else:
            enemy.facing ^= 2
            enemy.mind = CHOOSE if on_grid else DRIVE
    elif mind is WAIT:
        enemy.patience -= 1
        if not enemy.patience:
            enemy.mind = DRIVE
    elif mind is AIM:
        enemy.facing, enemy.mind = _towards_target(stage, enemy), DRIVE
    elif stage.dice.roll(2):
        _rethink(stage, enemy)
    else:
        enemy.facing, enemy.mind = (enemy.facing + 1 + 2 * stage.dice.roll(2)) & 3, DRIVE


def _rethink(stage: Stage, enemy: Enemy) -> None:
    """Early in a stage enemies roam, later they go for a player, and at last for the base."""
    age = stage.tick // BEAT % _AGE_CYCLE
    enemy.hunting = age > stage.temper // 8
    if not enemy.hunting:
        enemy.facing, enemy.mind = _random_way(stage), DRIVE
    else:
        after_player = age <= stage.temper // 4
        enemy.target, enemy.mind = _pick_player(stage, enemy) if after_player else _BASE, AIM


def _random_way(stage: Stage) -> Facing:
    """As uneven as the original's generator makes it."""
    percent = stage.dice.roll(100)
    return UP if percent < 30 else LEFT if percent < 55 else DOWN if percent < 77 else RIGHT


def _pick_player(stage: Stage, enemy: Enemy) -> int:
    if len(stage.players) == 1:
        return 0
    first, second = stage.players
    return int(first.phase is ABSENT or (enemy.slot & 1 and second.phase is not ABSENT))


def _towards_target(stage: Stage, enemy: Enemy) -> Facing:
    x, y = stage.position_of(enemy.target)
    if x != enemy.x and (y == enemy.y or stage.dice.roll(2)):
        return RIGHT if x > enemy.x else LEFT
    return DOWN if y > enemy.y else UP
