"""Conveyors, fuel barrels and reflectors: the rules, and what the bot makes of them."""

from dataclasses import replace
from random import Random

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.rules.battle.actors import LIVE, Career, Peril
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.goals.arena import LastTank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.reflectors import MOST_BOUNCES
from tanks3d.rules.buttons import DOWN, FIRE, LEFT, RIGHT, STEER, UP
from tanks3d.rules.level import BARREL, BRICK, STEEL, Level, ring, tile_cells
from tanks3d.rules.terrain_table import TERRAINS, terrain_named
from tests.support import OPEN, PEACEFUL, WALLED, add_enemy, arena, block, play

UP_BELT, RIGHT_BELT, DOWN_BELT, LEFT_BELT = (
    terrain_named(f"belt_{way}").code for way in ("up", "right", "down", "left")
)
RISING = terrain_named("reflector_rising").code
FALLING = terrain_named("reflector_falling").code
BELT = OPEN.painted(block(2, 10, 22, 2), RIGHT_BELT)
LOOP = (
    OPEN.painted(block(4, 4, 6, 2), RIGHT_BELT)
    .painted(block(10, 4, 2, 6), DOWN_BELT)
    .painted(block(6, 10, 6, 2), LEFT_BELT)
    .painted(block(4, 6, 2, 6), UP_BELT)
)


def with_player(level, x, y, facing=UP):
    stage = arena(level, rules=PEACEFUL)
    player = stage.players[0]
    stage.traffic.put(player, x, y)
    player.facing = facing
    return stage, player


def drive_by_bot(stage, ticks):
    bot = BattleBot(stage, 0)
    return [event for _ in range(ticks) for event in stage.step([bot.command()])]


@pytest.mark.parametrize(("buttons", "pixels"), [("", 24), ("R", 72), ("L", -24)])
def test_a_belt_adds_its_speed_to_a_tanks(buttons, pixels):
    stage, player = with_player(BELT, 64, 80, RIGHT)
    play(stage, 64, buttons)
    assert (player.x, player.y) == (64 + pixels, 80)


def test_a_player_who_drives_across_a_belt_holds_the_lane():
    stage, player = with_player(BELT, 64, 104)
    play(stage, 64, "U")
    assert (player.x, player.y) == (64, 56)


def test_a_tank_that_stops_between_lanes_is_carried_round_every_corner_of_a_loop():
    stage, player = with_player(LOOP, 48, 35)
    places = set()
    for _ in range(560):
        play(stage, 1)
        places.add((player.x, player.y))
    assert {(80, 32), (80, 80), (32, 80), (32, 32)} <= places


def test_a_belt_carries_even_a_frozen_enemy_but_not_through_a_wall():
    stage = arena(BELT.painted(block(12, 10, 1, 2), STEEL))
    enemy = add_enemy(stage, 32, 80)
    play(stage, 200)
    assert (enemy.x, enemy.y) == (80, 80)


def test_barrels_chain_clear_brick_and_score_for_whoever_lit_them():
    level = OPEN.painted([(8, 10), (10, 10), (12, 10), (15, 10)], BARREL).painted([(12, 12)], BRICK)
    stage, player = with_player(level, 56, 160)
    enemy = add_enemy(stage, 96, 64, "armor")
    play(stage, 120, "F")
    assert enemy.phase is not LIVE
    assert player.career.score == 400
    left = [stage.terrain.at_cell(cell) for cell in [(8, 10), (12, 10), (12, 12), (15, 10)]]
    assert left == [0, 0, 0, BARREL]


def test_a_barrel_hurts_its_own_lighter_for_no_kill_and_spares_the_base_wall():
    stage, player = with_player(WALLED.painted([(10, 22)], BARREL), 64, 168, RIGHT)
    play(stage, 40, "F")
    assert (player.career.deaths, player.career.kills) == (1, 0)
    assert all(stage.terrain.at_cell(cell) == BRICK for cell in ring(WALLED.base, 1)[:8])


@pytest.mark.parametrize(("code", "enemy_x"), [(RISING, 160), (FALLING, 8)])
def test_a_reflector_sends_a_shell_round_the_corner(code, enemy_x):
    stage, _ = with_player(OPEN.painted(tile_cells((8, 8)), code), 64, 128)
    enemy = add_enemy(stage, enemy_x, 64)
    play(stage, 90, "F")
    assert enemy.phase is not LIVE


def test_a_shell_that_is_caught_between_four_reflectors_bursts_in_the_end():
    level = OPEN
    for spot, code in {
        (4, 4): RISING,
        (10, 4): FALLING,
        (10, 10): RISING,
        (4, 10): FALLING,
    }.items():
        level = level.painted(tile_cells(spot), code)
    stage, _ = with_player(level, 32, 56)
    events = play(stage, 260, "F")
    assert [event.what for event in events].count(Happening.REFLECTED) == MOST_BOUNCES + 1
    assert not stage.shells


def random_rows(dice, width, height):
    tiles = [dice.choices("......^>v<o/\\#", k=width // 2) for _ in range(height // 2)]
    return ["".join(2 * symbol for symbol in row) for row in tiles for _ in range(2)]


@pytest.mark.parametrize("seed", range(3))
def test_every_state_on_a_field_full_of_machinery_is_accepted_and_off_the_walls(seed):
    dice = Random(seed)
    level = Level.usual("Works", random_rows(dice, 26, 26))
    level = replace(level, roster=("basic", "fast", "ram", "bulwark") * 5, spawn_interval=10)
    stage = Stage(level, [Career(9)], seed=seed)
    for _ in range(100):
        command = dice.choice((0, *STEER)) | dice.choice((0, FIRE))
        for _ in range(dice.randint(1, 20)):
            stage.step([command])
        assert stage.accepts(stage.snapshot())
        for tank in stage.tanks.values():
            corners = [(tank.x + x, tank.y + y) for x in (0, 15) for y in (0, 15)]
            assert not tank.holds_ground or not any(
                stage.terrain.blocks_tank(*at) for at in corners
            )


@pytest.mark.parametrize("seed", range(3))
def test_machinery_treats_two_rivals_who_mirror_each_other_alike(seed):
    dice = Random(seed)
    flip = str.maketrans("<>/\\", "><\\/")
    halves = [row + "@@" for row in random_rows(dice, 12, 14)]
    rows = tuple(half + half[::-1].translate(flip) for half in halves)
    level = Level("Works", rows, (0, 0), ((4, 6), (22, 6)), ((4, 0),), goal=LastTank.name)
    stage = Stage(level, [Career(9, team=1), Career(9, team=2)], endless=True)
    left, right = stage.players
    for _ in range(80):
        way = dice.choice((UP, RIGHT, DOWN, LEFT, None))
        commands = [0, 0] if way is None else [STEER[way], STEER[-way]]
        fire = dice.choice((0, FIRE)) if left.phase is LIVE else 0
        for _ in range(dice.randint(1, 12)):
            stage.step([command | fire for command in commands])
        assert left.career.deaths == right.career.deaths
        if left.career.deaths:
            break  # they come back at whichever place is farther from the other
        assert (left.x + right.x, left.y) == (26 * 8, right.y)


def test_the_bot_shoots_a_barrel_that_is_beside_a_foe():
    level = OPEN.painted([(8, 10)], BARREL).painted(block(9, 11, 4, 1), STEEL)
    stage, player = with_player(level, 56, 160)
    enemy = add_enemy(stage, 72, 72, "armor")
    drive_by_bot(stage, 80)
    assert enemy.phase is not LIVE
    assert player.phase is LIVE


def test_the_bot_backs_off_before_it_blasts_through_a_wall_of_barrels():
    level = OPEN.painted(block(0, 12, 26, 1), STEEL).painted(block(7, 12, 4, 1), BARREL)
    stage, player = with_player(level, 64, 104)
    enemy = add_enemy(stage, 160, 16)
    drive_by_bot(stage, 500)
    assert enemy.phase is not LIVE
    assert player.career.deaths == 0


def test_the_bot_leaves_a_fuse_of_barrels_before_the_fire_reaches_it():
    level = OPEN.painted([(column, 10) for column in range(2, 14, 2)], BARREL)
    stage, player = with_player(level, 88, 88)
    add_enemy(stage, 16, 40)
    stage.freeze = 1000
    stage.lay(Peril.BOMB, stage.enemies[0], (16, 80, 8, 8), ticks=1)
    drive_by_bot(stage, 90)
    assert BARREL not in stage.terrain.cells
    assert player.career.deaths == 0


@pytest.mark.parametrize(("helpful", "other"), [(6, 14), (14, 6)])
def test_the_bot_takes_the_belt_that_goes_its_way(helpful, other):
    level = OPEN.painted(block(0, 8, 26, 8), STEEL)
    level = level.painted(block(helpful, 8, 2, 8), UP_BELT).painted(
        block(other, 8, 2, 8), DOWN_BELT
    )
    stage, player = with_player(level, 80, 136)
    add_enemy(stage, 80, 16)
    drive_by_bot(stage, 80)
    assert TERRAINS[stage.terrain.at(*player.centre)].carries == UP


def test_the_bot_banks_a_shot_into_a_foe_but_never_into_its_own_base():
    level = OPEN.painted(tile_cells((8, 8)), RISING)
    stage, _ = with_player(level, 64, 112)
    add_enemy(stage, 128, 64)
    events = drive_by_bot(stage, 40)
    assert Happening.REFLECTED in [event.what for event in events]

    stage, _ = with_player(OPEN.painted(tile_cells((12, 8)), FALLING), 48, 64, RIGHT)
    add_enemy(stage, 160, 64)
    drive_by_bot(stage, 160)
    assert stage.bases[0].whole
