from copy import deepcopy
from dataclasses import replace

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.levels.collection import packs
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import LIVE, PowerUp
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.systems import shells
from tanks3d.rules.buttons import DOWN, IDLE, RIGHT
from tanks3d.rules.game import Outcome, Setup
from tanks3d.rules.level import BRICK, STEEL, WATER
from tests.support import OPEN, PEACEFUL, WALLED, add_enemy, arena, block


def let_play(stage, ticks):
    bot = BattleBot(stage, 0)
    return [event for _ in range(ticks) for event in stage.step([bot.command(), 0])]


def test_it_digs_through_brick_to_an_enemy():
    stage = arena(WALLED.painted(block(0, 12, 26, 4), BRICK))
    enemy = add_enemy(stage, 160, 16)
    let_play(stage, 1200)
    assert enemy.phase is not LIVE


def test_in_a_crowd_it_plans_over_a_few_ticks_and_can_be_copied_meanwhile():
    stage = arena(replace(WALLED.painted(block(0, 12, 26, 4), BRICK), enemies_at_once=18))
    crowd = [add_enemy(stage, 24 * column, y) for column in range(9) for y in (8, 40)]
    bot = BattleBot(stage, 0)
    commands = []
    for _ in range(600):
        commands.append(bot.command())
        stage.step([commands[-1], 0])
        if stage.tick < 10:
            bot = deepcopy(bot, {id(stage): stage, id(stage.terrain): stage.terrain})
    assert commands[:2] == [IDLE, IDLE]
    assert any(enemy.phase is not LIVE for enemy in crowd)


def test_it_leads_a_tank_that_crosses_its_line():
    stage = arena(rules=PEACEFUL)
    enemy = add_enemy(stage, 41, 152, "fast", RIGHT, still=False)
    first_shot = next(event for event in let_play(stage, 30) if event.what is Happening.SHOT)
    assert first_shot.x == 72
    assert (enemy.phase is LIVE, enemy.x >= 54) == (False, True)


@pytest.mark.parametrize("enemy_x", [56, 64, 72])
def test_it_survives_a_shell_by_dodging_or_shooting_it_down(enemy_x):
    stage = arena()
    shells.fire(stage, add_enemy(stage, enemy_x, 100, facing=DOWN), 0, 2)
    let_play(stage, 120)
    assert stage.players[0].career.lives == 3


def test_it_saves_a_bare_base_from_a_shell():
    stage = arena(OPEN)
    stage.traffic.put(stage.players[0], 72, 168)
    shells.fire(stage, add_enemy(stage, 96, 80, facing=DOWN), 0, 2)
    let_play(stage, 90)
    assert stage.bases[0].whole


def test_it_does_not_hold_up_the_convoy_for_a_power_up_that_lies_under_it():
    level = replace(OPEN, goal="escort", base=(10, 4), other_bases=((10, 20),))
    stage = arena(level.painted(block(6, 0, 4, 12) + block(12, 0, 4, 12), WATER))
    stage.traffic.put(stage.players[0], 80, 48)
    stage.power_up = PowerUp("helmet", 72, 24)
    let_play(stage, 300)
    assert stage.allies[0].y > 48


def test_it_fetches_a_power_up():
    stage = arena()
    stage.power_up = PowerUp("star", 168, 120)
    let_play(stage, 400)
    assert stage.players[0].career.stars == 1


@pytest.mark.parametrize("players", [1, 2])
def test_it_holds_fire_with_the_base_or_its_partner_in_the_way(players):
    level = OPEN.painted(block(0, 22, 26, 2), STEEL)
    stage = arena(level, players)
    if players == 2:
        stage.traffic.put(stage.players[1], 32, 192)
    add_enemy(stage, 160 if players == 1 else 0, 192)
    assert not let_play(stage, 200)


@pytest.mark.parametrize("stage_number", [1, 9, 20])
def test_a_pair_wins_without_touching_the_dice_or_each_other(stage_number):
    game = Game(BATTLE, packs.campaign(), Setup(stage_number, players=2), bots=(0, 1))
    stage, happened = game.stage, set()
    runner = Runner(game)
    while stage.outcome is Outcome.UNFINISHED:
        if not stage.tick % 500:
            before = digest(stage.facts())
            BattleBot(stage, 0).command()
            assert digest(stage.facts()) == before
        happened |= {event.what for event in runner.step()}
    assert stage.outcome is Outcome.WON
    assert Happening.STUNNED not in happened
