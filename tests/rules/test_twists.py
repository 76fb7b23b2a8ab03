"""Expedition's twists: what each does to a stage."""

from dataclasses import replace

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.bots.battle.senses import Senses
from tanks3d.rules.battle import darkness
from tanks3d.rules.battle.actors import LIVE, NEVER, Career, Peril
from tanks3d.rules.battle.data.twists import TWISTS
from tanks3d.rules.battle.modes.route import Route
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.hazards import MINE_LIFE
from tanks3d.rules.battle.systems.twists import ticks_left
from tanks3d.rules.buttons import RIGHT
from tanks3d.rules.game import Outcome, Setup
from tests.support import PEACEFUL, WALLED, add_enemy, play, play_until

ESCORT = replace(WALLED, goal="escort", base=(0, 12), other_bases=((24, 12),))


def twisted(name, level=WALLED, quiet=True, lives=3):
    stage = Stage(level, [Career(lives)], rules=PEACEFUL, twist=TWISTS[name])
    stage.players[0].phase = LIVE
    if quiet:
        stage.next_spawn = NEVER
    return stage


def test_a_swarm_has_twice_the_enemies_twice_as_often():
    usual = Stage(WALLED, [Career(3)])
    swarm = twisted("swarm")
    assert len(swarm.enemies) == 2 * len(usual.enemies)
    assert swarm.spawn_interval == usual.spawn_interval // 2


def test_every_third_enemy_is_an_elite_that_takes_more_hits_and_comes_for_the_player():
    level = replace(WALLED, roster=("basic",) * 3, spawn_interval=1)
    stage = twisted("elites", level, quiet=False)
    play(stage, 10)
    sent = [(enemy.elite, enemy.hits) for enemy in stage.enemies if enemy.serial]
    assert sent == [(False, 1), (False, 1), (True, 4)]
    elite = stage.enemies[2]
    player = stage.players[0]
    play_until(stage, lambda: abs(elite.x - player.x) + abs(elite.y - player.y) <= 32, most=700)


def test_mines_keep_off_the_road_and_the_start_and_stay_until_they_are_cleared():
    stage = twisted("mines", ESCORT)
    play(stage, 1)
    first = list(stage.hazards)
    assert len(first) >= 8
    player = stage.players[0]
    for mine in first:
        assert not 80 <= mine.centre[1] <= 128
        assert not mine.touches(player.x - 16, player.y - 16, 48)
    play(stage, MINE_LIFE + 10)
    assert all(mine in stage.hazards for mine in first)
    stage.hazards = []
    play(stage, 900)
    assert stage.hazards, "more fall"


def test_the_bot_sees_only_what_is_lit_and_remembers_the_rest():
    stage = twisted("darkness")
    senses = Senses(stage, 0, reaction=0)
    play(stage, 100)
    add_enemy(stage, 64, 160)
    far = add_enemy(stage, 176, 16)
    assert [(foe.x, foe.y) for foe in senses.look().foes] == [(64, 160)]
    play_until(stage, lambda: darkness.flare(stage) == 1)
    assert len(senses.look().foes) == 2
    play_until(stage, lambda: not darkness.flare(stage))
    stage.traffic.put(far, 16, 16)
    assert sorted(foe.x for foe in senses.look().foes) == [64, 176]


def test_a_kill_buys_time_and_the_stage_is_lost_when_the_clock_runs_out():
    stage = twisted("clock", replace(WALLED, par=100))
    assert ticks_left(stage) == 25 * 60
    add_enemy(stage, 64, 100)
    assert play_until(stage, lambda: stage.lost, "F") == 28 * 60
    assert stage.outcome is Outcome.TIME_UP


def test_a_volatile_wreck_takes_its_neighbour_with_it():
    stage = twisted("volatile")
    add_enemy(stage, 64, 100)
    neighbour = add_enemy(stage, 84, 100, "armor")
    play(stage, 130, "F")
    assert neighbour.phase is not LIVE
    assert stage.players[0].career.score == 500


@pytest.mark.parametrize(("buttons", "deaths"), [("", 1), ("U", 0)])
def test_shelling_catches_only_a_player_who_stands_still(buttons, deaths):
    stage = twisted("shelling")
    stage.players[0].facing = RIGHT
    play_until(stage, lambda: any(hazard.kind is Peril.BOMB for hazard in stage.hazards))
    play(stage, 90, buttons)
    assert stage.players[0].career.deaths == deaths


@pytest.mark.parametrize("name", TWISTS)
def test_a_twisted_stage_goes_on_alike_from_any_snapshot(name):
    level = replace(WALLED, spawn_interval=20)
    stage = twisted(name, level, quiet=False)
    bot = BattleBot(stage, 0)
    for _ in range(300):
        stage.step([bot.command()])
    copy = twisted(name, level, quiet=False)
    assert copy.accepts(stage.snapshot())
    copy.restore(stage.snapshot())
    assert play(copy, 200, "UF") == play(stage, 200, "UF")


def test_the_map_never_pairs_a_twist_with_a_goal_that_it_is_unfair_with():
    levels = [replace(ESCORT, act=1), replace(WALLED, act=1, goal="hold out")] * 2
    pairs = {
        (levels[stop.level_index].goal, stop.twist)
        for seed in range(30)
        for step in Route(levels, Setup(seed=seed), 4, TWISTS, {}).map_of(1)
        for stop in step
    }
    assert {("escort", "mines"), ("hold out", "shelling")} <= pairs
    assert not pairs & {("escort", "shelling"), ("hold out", "clock")}
