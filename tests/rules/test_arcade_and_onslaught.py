from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tanks3d.rules.battle.actors import EXPLODING, LIVE
from tanks3d.rules.battle.data.tables import CLASSIC, Ai
from tanks3d.rules.battle.goals.table import terrain_of
from tanks3d.rules.battle.ground.routes import Routes
from tanks3d.rules.battle.modes.onslaught import Onslaught, OnslaughtRules
from tanks3d.rules.battle.modes.random_field import random_field
from tanks3d.rules.buttons import DOWN, LEFT
from tanks3d.rules.game import NEXT, Setup
from tanks3d.rules.level import STEEL, TREES
from tanks3d.storage.presets import read_preset
from tests.support import WALLED, add_enemy, arena, block, play

ARCADE = read_preset("arcade").values.battle
NO_SHOTS = {"fire_one_in": 1 << 20, "rethink_one_in": 10_000}


def test_each_arcade_star_is_faster():
    reached = []
    for stars in range(4):
        stage = arena(stars=stars, rules=ARCADE)
        play(stage, 80, "U")
        reached.append(192 - stage.players[0].y)
    assert reached == [60, 70, 80, 90]


def test_one_arcade_star_kills_armour_in_two_hits():
    stage, phases = arena(stars=1, rules=ARCADE), []
    enemy = add_enemy(stage, 64, 150, "armor")
    for _ in range(2):
        play(stage, 1, "F")
        play(stage, 25)
        phases.append(enemy.phase)
    assert phases == [LIVE, EXPLODING]


@pytest.mark.parametrize(
    ("rules", "stars", "left"), [(ARCADE, 3, 0), (ARCADE, 2, 32), (CLASSIC, 3, 32)]
)
def test_only_top_arcade_shells_fell_trees(rules, stars, left):
    stage = arena(WALLED.painted(block(8, 10, 2, 4), TREES), stars=stars, rules=rules)
    play(stage, 60, "F")
    assert "".join(stage.terrain.piece_rows()).count("%") == left


@pytest.mark.parametrize(("percent", "survives"), [(0, False), (100, True)])
def test_a_dodging_enemy_gets_out_of_a_shells_way(percent, survives):
    stage = arena(rules=replace(CLASSIC, ai=Ai(dodge_percent=percent, **NO_SHOTS)))
    enemy = add_enemy(stage, 64, 64, facing=DOWN, still=False)
    play(stage, 80, "F")
    assert (enemy.phase is LIVE) == survives


@pytest.mark.parametrize(("percent", "lives"), [(0, 3), (100, 2)])
def test_an_aiming_enemy_turns_on_a_player_in_line(percent, lives):
    stage = arena(rules=replace(CLASSIC, ai=Ai(aim_percent=percent, **NO_SHOTS)))
    add_enemy(stage, 80, 112, facing=LEFT, still=False)
    play(stage, 200)
    assert stage.players[0].career.lives == lives


def test_a_hunting_enemy_finds_the_gap_in_a_wall():
    level = WALLED.painted(block(0, 10, 24, 2), STEEL)
    stage = arena(level, rules=replace(CLASSIC, ai=Ai(hunt_percent=100, **NO_SHOTS)))
    enemy = add_enemy(stage, 64, 32, still=False)
    enemy.hunting, enemy.target = True, 0
    play(stage, 900)
    assert abs(enemy.x - 64) + abs(enemy.y - 192) < 32


@st.composite
def layouts(draw):
    width, height = draw(st.integers(13, 40)), draw(st.integers(13, 30))
    share = st.integers(0, width * height * 11 // 100)
    return OnslaughtRules(
        width, height, max(draw(share), 5), *(draw(share) for _ in range(3)), enemies=10
    )


@settings(max_examples=40)
@given(st.just(OnslaughtRules()) | layouts(), st.integers(0, 10**9))
def test_every_field_has_its_counts_is_connected_and_starts_fairly(rules, seed):
    level = random_field(rules, seed)
    tiles = Counter("".join(row[::2] for row in level.cells[::2]))
    assert [tiles[symbol] for symbol in "#%@~"] == [
        rules.brick,
        rules.trees,
        rules.steel,
        rules.water,
    ]
    routes = Routes(terrain_of(level), level.player_spawns[:1])
    for y in range(0, level.height, 2):
        for x in range(0, level.width, 2):
            assert level.cells[y][x] not in ".%" or (x, y) in routes or (x, y) == level.base
    assert all(level.base[1] - y >= 10 for _, y in level.enemy_spawns)
    assert level == random_field(rules, seed) != random_field(rules, seed + 1)


def test_forty_enemies_are_on_the_field_at_once_and_waves_get_worse():
    rules = OnslaughtRules()
    waves = Onslaught([random_field(rules, 1)], Setup(), CLASSIC, rules)
    play(waves.stage, 100)
    first = waves.stage
    assert [enemy.phase for enemy in first.enemies] == [LIVE] * 40
    for _ in range(40):
        waves.begin(NEXT)
    assert (waves.number, waves.on_last_level) == (41, False)
    assert waves.stage.temper < first.temper
    assert first.roster.count("armor") < waves.stage.roster.count("armor")
