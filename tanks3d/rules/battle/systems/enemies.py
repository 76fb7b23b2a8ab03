"""The enemies: how they enter, and the original's three-phase wandering."""

from typing import Final

from tanks3d.rules.battle.actors import (
    ABSENT,
    AIM,
    APPEARING,
    BUSY,
    CHOOSE,
    DRIVE,
    EXPLODING,
    LIVE,
    PACE_TICKS,
    THE_BASE,
    WAIT,
    Enemy,
    pace,
    slow_pace,
)
from tanks3d.rules.battle.data.scaling import boss_hits
from tanks3d.rules.battle.data.tables import BEAT
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.places import nearest_room
from tanks3d.rules.battle.systems import boss_phases, lottery, ramming, shells, tactics, twists
from tanks3d.rules.battle.systems.behaviours import STEERING
from tanks3d.rules.battle.world import World
from tanks3d.rules.buttons import (
    DOWN,
    LEFT,
    LEFT_TURN,
    RIGHT,
    RIGHT_TURN,
    UP,
    Facing,
    horizontal_way,
    opposite,
    turned,
    vertical_way,
)
from tanks3d.rules.game import Edition
from tanks3d.rules.level import CELL, Spot

_WAIT_STEPS: Final = 2
_TURN_BACK_ONE_IN: Final = 4
"""The chance that an enemy which is blocked turns back, rather than waits."""
_FIRE_ROLL_BITS: Final = 16
_AGE_CYCLE: Final = 256
"""The original counts a stage's beats in one byte, so after this many the enemies roam again."""
_TEMPER_PER_BEAT_OF_ROAMING: Final = 8
_TEMPER_PER_BEAT_BEFORE_THE_BASE: Final = 4
_WAYS_BY_PERCENT: Final = (UP,) * 30 + (LEFT,) * 25 + (DOWN,) * 22 + (RIGHT,) * 23
"""A random way is as uneven as the original's generator makes it."""


def count_fallen(world: World) -> int:
    """How many enemies have been destroyed, counting those that are still exploding."""
    exploding = [enemy for enemy in world.enemies if enemy.phase is EXPLODING]
    return world.enemies_gone + len(exploding)


def spawn(world: World) -> None:
    """Send the next enemy into the highest free slot, at the next place that is clear."""
    if world.enemies_sent - world.enemies_gone == len(world.enemies):
        return
    enemy = next((enemy for enemy in world.enemies if enemy.phase is ABSENT), None)
    if enemy is None:
        return
    enemy.kind = world.roster[world.enemies_sent]
    enemy.size = world.kind_of(enemy).size * CELL
    spawns = world.level.enemy_spawns
    has_room = False
    for _ in spawns:
        place = _room_at(world, enemy, spawns[world.next_place])
        world.next_place = (world.next_place + 1) % len(spawns)
        if place is not None:
            has_room = True
            if world.try_to_spawn(enemy, place, DOWN):
                _enter(world, enemy)
                return
    if not has_room:
        _pass_over(world)


def _room_at(world: World, enemy: Enemy, spawn: Spot) -> Spot | None:
    """Where an enemy enters by this spawn. A large one steps aside from an eagle."""
    if world.edition < Edition.V0_3:
        return spawn
    eagles = [base.spot for base in world.bases]
    return nearest_room(world.level, spawn, enemy.size // CELL, eagles)


def _pass_over(world: World) -> None:
    """The field is too small for the next enemy, which must not hold up the rest."""
    world.enemies_sent += 1
    world.enemies_gone += 1
    world.review()


def _enter(world: World, enemy: Enemy) -> None:
    """Make the tank that has just been placed a new one of its kind."""
    kind = world.kind_of(enemy)
    enemy.behaviour = kind.behaviour
    enemy.hits = kind.hits
    enemy.most_hits = 0
    enemy.carrier = world.enemies_sent in world.carriers and not kind.boss
    enemy.pace = slow_pace(enemy.slot)
    enemy.mind = DRIVE
    enemy.hunting = False
    enemy.floats = False
    enemy.armed = False
    enemy.promoted = False
    enemy.attacks_made = 0
    enemy.opening = 0
    enemy.can_stagger = False
    enemy.burrow = (0, 0)
    enemy.due = world.tick + kind.attack_ticks
    if kind.boss:
        enemy.hits = boss_hits(world.rules, len(world.seated_players), kind.hits)
        enemy.most_hits = enemy.hits
        world.report(Happening.BOSS_ARRIVED, enemy)
    if world.rules.lottery.used:
        lottery.draw_enemy(world, enemy)
    if world.twist.elite_one_in:
        twists.promote_if_due(world, enemy)
    if enemy.carrier and world.rules.carriers_clear_power_ups:
        world.power_up = None
    world.enemies_sent += 1
    world.next_spawn = world.tick + world.spawn_interval + 1
    if kind.boss and kind.openings and world.enemies_sent == 1:
        boss_phases.begin_entrance(world, enemy)


def act(world: World) -> None:
    """Each enemy takes its steps, if this tick has any for it, and may fire."""
    tick = world.tick
    cycle = tick % PACE_TICKS
    awake = not world.freeze
    ai = world.rules.ai
    random_bits = world.dice.getrandbits
    fires_below = (1 << _FIRE_ROLL_BITS) // ai.fire_one_in
    for enemy in world.enemies:
        steps = enemy.pace[cycle]
        if steps:
            if enemy.phase is not LIVE:
                if enemy.phase is not ABSENT:
                    _count_down(world, enemy)
            elif awake:
                while steps:
                    _step(world, enemy)
                    steps -= 1
        if enemy.guns[0] <= tick and awake and enemy.phase is LIVE:
            fires_blindly = random_bits(_FIRE_ROLL_BITS) < fires_below
            if fires_blindly or (ai.aim_percent and _has_a_shot(world, enemy)):
                _fire(world, enemy)


def shell_speed_of(world: World, enemy: Enemy) -> int:
    if enemy.armed:
        return world.rules.stars[-1].shell_speed
    return world.rules.enemies[enemy.kind].shell_speed


def _fire(world: World, enemy: Enemy) -> None:
    if enemy.mind in BUSY:
        return
    if enemy.most_hits and world.kind_of(enemy).openings:
        return  # players must come close to such a boss, so it makes only announced attacks
    shell = shells.fire(world, enemy, gun=0, speed=shell_speed_of(world, enemy))
    shell.breaks_steel = enemy.armed


def _has_a_shot(world: World, enemy: Enemy) -> bool:
    is_ready = world.dice.roll(world.rules.ai.aimed_fire_one_in) == 0
    return is_ready and tactics.way_to_seen_player(world, enemy) == enemy.facing


def _count_down(world: World, enemy: Enemy) -> None:
    """One step of appearing or exploding."""
    enemy.countdown -= 1
    if enemy.countdown:
        return
    if enemy.phase is APPEARING:
        enemy.phase = LIVE
        enemy.pace = pace(world.kind_of(enemy).speed, enemy.slot % PACE_TICKS)
    else:
        enemy.phase = ABSENT
        world.enemies_gone += 1
        world.review()


def _step(world: World, enemy: Enemy) -> None:
    mind = enemy.mind
    if mind is DRIVE:
        on_grid = not (enemy.x % CELL or enemy.y % CELL)
        if on_grid:
            if world.dice.roll(world.rules.ai.rethink_one_in) == 0:
                _rethink(world, enemy)
                return
            if world.has_tactics or enemy.behaviour != "wanderer":
                _steer(world, enemy)
        if not world.traffic.advance(enemy):
            _meet_an_obstacle(world, enemy, on_grid)
    elif mind is WAIT:
        enemy.patience -= 1
        if not enemy.patience:
            enemy.mind = DRIVE
    elif mind is AIM:
        enemy.facing = _towards_target(world, enemy)
        enemy.mind = DRIVE
    elif mind is CHOOSE:
        _choose_a_way(world, enemy)


def _steer(world: World, enemy: Enemy) -> None:
    """Let the preset's tactics, or else the kind's behaviour, overrule the wandering."""
    way = tactics.choose(world, enemy) if world.has_tactics else None
    if way is None:
        way = STEERING[enemy.behaviour](world, enemy)
    if way is not None:
        enemy.facing = way


def _meet_an_obstacle(world: World, enemy: Enemy, on_grid: bool) -> None:
    if enemy.is_heavy and ramming.push(world, enemy):
        return
    if world.dice.roll(_TURN_BACK_ONE_IN) == 0:
        enemy.facing = opposite(enemy.facing)
        enemy.mind = CHOOSE if on_grid else DRIVE
    else:
        enemy.mind = WAIT
        enemy.patience = _WAIT_STEPS


def _choose_a_way(world: World, enemy: Enemy) -> None:
    if world.dice.toss():
        _rethink(world, enemy)
    else:
        enemy.facing = turned(enemy.facing, world.dice.pick((RIGHT_TURN, LEFT_TURN)))
        enemy.mind = DRIVE


def _rethink(world: World, enemy: Enemy) -> None:
    """Early in a stage enemies roam, later they go for a player, and at last for the base."""
    age = world.tick // BEAT % _AGE_CYCLE
    enemy.hunting = age > world.temper // _TEMPER_PER_BEAT_OF_ROAMING
    if not enemy.hunting:
        enemy.facing = world.dice.pick(_WAYS_BY_PERCENT)
        enemy.mind = DRIVE
        return
    if age <= world.temper // _TEMPER_PER_BEAT_BEFORE_THE_BASE:
        enemy.target = tactics.pick_player(world, enemy)
    else:
        enemy.target = THE_BASE
    enemy.mind = AIM


def _towards_target(world: World, enemy: Enemy) -> Facing:
    x, y = world.position_of(enemy.target)
    if x != enemy.x and (y == enemy.y or world.dice.toss()):
        return horizontal_way(x - enemy.x)
    return vertical_way(y - enemy.y)
