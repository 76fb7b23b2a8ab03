"""The enemies: how they enter, and the original's three-phase wandering."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ABSENT,
    AIM,
    APPEARING,
    BUSY,
    CHOOSE,
    DRIVE,
    LIVE,
    THE_BASE,
    WAIT,
    Enemy,
    pace,
    slow_pace,
)
from tanks3d.rules.battle.data.scaling import boss_hits
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import lottery, ramming, shells, tactics
from tanks3d.rules.battle.systems.behaviours import STEERING
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import DOWN, LEFT, RIGHT, UP, Facing
from tanks3d.rules.level import CELL

_WAIT_STEPS: Final = 2
_AGE_CYCLE: Final = 256


def spawn(world: World) -> None:
    """Send the next enemy into the highest free slot, at the next place that is clear."""
    if world.enemies_sent - world.enemies_gone == len(world.enemies):
        return
    if not (enemy := next((enemy for enemy in world.enemies if enemy.phase is ABSENT), None)):
        return
    enemy.kind = world.roster[world.enemies_sent]
    kind = world.rules.enemies[enemy.kind]
    enemy.size = kind.size * CELL
    places = world.level.enemy_spawns
    for _ in places:
        place = places[world.next_place]
        world.next_place = (world.next_place + 1) % len(places)
        if world.try_to_spawn(enemy, place, DOWN):
            break
    else:
        return
    enemy.hits, enemy.behaviour = kind.hits, kind.behaviour
    enemy.carrier = world.enemies_sent in world.carriers and not kind.boss
    enemy.mind, enemy.hunting, enemy.pace = DRIVE, False, slow_pace(enemy.slot)
    enemy.floats = enemy.armed = enemy.promoted = False
    enemy.most_hits, enemy.attacks_made, enemy.due = 0, 0, world.tick + kind.attack_ticks
    if kind.boss:
        enemy.hits = enemy.most_hits = boss_hits(world.rules, len(world.company), kind.hits)
        world.report(Happening.BOSS_ARRIVED, enemy)
    if world.rules.lottery.used:
        lottery.draw_enemy(world, enemy)
    if enemy.carrier and world.rules.carriers_clear_power_ups:
        world.power_up = None
    world.enemies_sent += 1
    world.next_spawn = world.tick + world.spawn_interval + 1


def act(world: World) -> None:
    """Each enemy takes its step, if this tick has one for it, and may fire."""
    tick, awake, roll = world.tick, not world.freeze, world.dice.getrandbits
    ai = world.rules.ai
    cycle, fire_below = tick & 7, 0x10000 // ai.fire_one_in
    for enemy in world.enemies:
        if steps := enemy.pace[cycle]:
            if enemy.phase is not LIVE:
                if enemy.phase is not ABSENT:
                    _count_down(world, enemy)
            elif awake:
                while steps:
                    _step(world, enemy)
                    steps -= 1
        if (
            enemy.guns[0] <= tick
            and awake
            and enemy.phase is LIVE
            and (roll(16) < fire_below or (ai.aim_percent and _has_a_shot(world, enemy)))
        ):
            _fire(world, enemy)


def shell_speed_of(world: World, enemy: Enemy) -> int:
    return (world.rules.stars[-1] if enemy.armed else world.rules.enemies[enemy.kind]).shell_speed


def _fire(world: World, enemy: Enemy) -> None:
    if enemy.mind not in BUSY:
        shells.fire(world, enemy, 0, shell_speed_of(world, enemy)).breaks_steel = enemy.armed


def _has_a_shot(world: World, enemy: Enemy) -> bool:
    ready = not world.dice.roll(world.rules.ai.aimed_fire_one_in)
    return ready and tactics.seen_player(world, enemy) == enemy.facing


def _count_down(world: World, enemy: Enemy) -> None:
    enemy.countdown -= 1
    if enemy.countdown:
        return
    if enemy.phase is APPEARING:
        enemy.phase = LIVE
        enemy.pace = pace(world.rules.enemies[enemy.kind].speed, enemy.slot & 7)
    else:
        enemy.phase = ABSENT
        world.enemies_gone += 1
        world.review()


def _step(world: World, enemy: Enemy) -> None:
    mind = enemy.mind
    if mind is DRIVE:
        on_grid = not (enemy.x | enemy.y) & 7
        if on_grid:
            if not world.dice.roll(world.rules.ai.rethink_one_in):
                _rethink(world, enemy)
                return
            way = tactics.choose(world, enemy) if world.has_tactics else None
            if way is None and (steer := STEERING[enemy.behaviour]):
                way = steer(world, enemy)
            if way is not None:
                enemy.facing = way
        if world.traffic.advance(enemy) or (enemy.most_hits and ramming.push(world, enemy)):
            return
        if world.dice.roll(4):
            enemy.mind, enemy.patience = WAIT, _WAIT_STEPS
        else:
            enemy.facing ^= 2
            enemy.mind = CHOOSE if on_grid else DRIVE
    elif mind is WAIT:
        enemy.patience -= 1
        if not enemy.patience:
            enemy.mind = DRIVE
    elif mind is AIM:
        enemy.facing, enemy.mind = _towards_target(world, enemy), DRIVE
    elif mind is not CHOOSE:
        return
    elif world.dice.roll(2):
        _rethink(world, enemy)
    else:
        enemy.facing, enemy.mind = (enemy.facing + 1 + 2 * world.dice.roll(2)) & 3, DRIVE


def _rethink(world: World, enemy: Enemy) -> None:
    """Early in a stage enemies roam, later they go for a player, and at last for the base."""
    age = world.tick // BEAT % _AGE_CYCLE
    enemy.hunting = age > world.temper // 8
    if not enemy.hunting:
        enemy.facing, enemy.mind = _random_way(world), DRIVE
    else:
        after_player = age <= world.temper // 4
        enemy.target, enemy.mind = (
            tactics.pick_player(world, enemy) if after_player else THE_BASE,
            AIM,
        )


def _random_way(world: World) -> Facing:
    """As uneven as the original's generator makes it."""
    percent = world.dice.roll(100)
    return UP if percent < 30 else LEFT if percent < 55 else DOWN if percent < 77 else RIGHT


def _towards_target(world: World, enemy: Enemy) -> Facing:
    x, y = world.position_of(enemy.target)
    if x != enemy.x and (y == enemy.y or world.dice.roll(2)):
        return RIGHT if x > enemy.x else LEFT
    return DOWN if y > enemy.y else UP
