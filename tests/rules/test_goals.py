"""What holds for every goal, and the cases at the edge between winning and losing."""

from dataclasses import replace

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.bots.orders import Orders
from tanks3d.rules.battle.actors import ARMY, LIVE, Blow, Career
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.goals.goal import Goal
from tanks3d.rules.battle.ground.reach import Trouble
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.modes.expedition import Expedition, ExpeditionRules
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import damage
from tanks3d.rules.buttons import IDLE
from tanks3d.rules.game import RETRY, Edition, Outcome, Setup
from tanks3d.rules.level import Level
from tests.invariants import check_battle
from tests.support import OPEN, PEACEFUL, WALLED, play, play_until

BOSS_FIGHT = replace(OPEN, goal="boss", roster=("bull", "basic"), spawn_interval=999)
LAST_TO_HOLD_OFF = replace(WALLED, goal="hold out", roster=("basic",))
LAST_TO_DEFEND_FROM = replace(WALLED, roster=("basic",))
ONE_LIFE = replace(PEACEFUL, lives=1)


def expedition(level, **setup):
    return Expedition([level], Setup(**setup), ONE_LIFE, ExpeditionRules(extra_lives=0))


def fall_together(stage):
    """Player 1 destroys the enemy, and loses their last life while it is still exploding."""
    enemy = stage.enemies[0]
    player = stage.players[0]
    play_until(stage, lambda: enemy.phase is LIVE)
    enemy.hits = enemy.opening = 1
    damage.blast(stage, enemy, Blow(0, 0, player.slot, player.team, damage=999, from_below=True))
    play(stage, 5)
    player.shield = 0
    damage.blast(stage, player, Blow(0, 0, enemy.slot, ARMY))


@pytest.mark.parametrize("level", [BOSS_FIGHT, LAST_TO_HOLD_OFF, LAST_TO_DEFEND_FROM])
def test_a_goal_that_is_met_is_won_even_with_the_last_life(level):
    stage = expedition(level).stage
    fall_together(stage)
    play_until(stage, lambda: stage.over)
    assert stage.outcome is Outcome.WON
    assert stage.players[0].career.lives == 0


def test_a_computer_partner_does_not_give_up_while_the_boss_explodes():
    stage = expedition(BOSS_FIGHT, players=2).stage
    partner = BattleBot(stage, 1, Orders(people=(0,)))
    fall_together(stage)
    while not stage.over:
        stage.step([IDLE, partner.command()])
    assert stage.outcome is Outcome.WON


def test_the_original_s_defence_can_still_be_lost_with_the_last_enemy():
    stage = Campaign([LAST_TO_DEFEND_FROM], Setup(), ONE_LIFE).stage
    fall_together(stage)
    play_until(stage, lambda: stage.over)
    assert stage.outcome is Outcome.LIVES_LOST


def test_a_stage_of_0_2_plays_as_it_did_and_the_next_try_is_mended():
    game = expedition(BOSS_FIGHT, edition=Edition.V0_2)
    outcomes = []
    for _ in range(2):
        fall_together(game.stage)
        play_until(game.stage, lambda: game.stage.over)
        outcomes.append(game.stage.outcome)
        game.begin(RETRY)
    assert outcomes == [Outcome.LIVES_LOST, Outcome.WON]


@pytest.mark.parametrize("spawn", [(10, 24), (12, 22), (10, 22)])
def test_a_boss_whose_spawn_is_too_near_the_eagle_enters_beside_it(spawn):
    level = replace(WALLED, roster=("bull", "basic"), enemy_spawns=(spawn,), spawn_interval=0)
    stage = Stage(replace(level, player_spawns=((0, 0), (24, 0))), [Career(3)], rules=PEACEFUL)
    play(stage, 1)
    boss = stage.enemies[0]
    assert (boss.kind, boss.holds_ground) == ("bull", True)
    assert abs(boss.x // 8 - spawn[0]) + abs(boss.y // 8 - spawn[1]) <= 5
    assert stage.terrain.piece_rows()[46][22:30] == "#" * 8  # the eagle's wall is whole
    check_battle(stage)
    play_until(stage, lambda: stage.enemies_sent == 2)


def test_a_boss_that_fits_nowhere_is_warned_of_and_holds_nobody_up():
    tiny = Level("", ("......",) * 4, (2, 2), ((0, 2), (4, 2)), ((4, 0),), ("bull", "basic"))
    assert Trouble.NO_ROOM_FOR_A_BOSS in [finding.trouble for finding in audit(tiny)]
    assert not audit(replace(tiny, roster=("basic",)))
    stage = Stage(tiny, [Career(3)], rules=PEACEFUL)
    play(stage, 2)
    assert [enemy.kind for enemy in stage.enemies if enemy.holds_ground] == ["basic"]


class ReachTheCorner(Goal):
    name = "corner"

    def systems(self):
        return (lambda world: world.review(),)

    def is_met(self, world):
        return max(world.players[0].x, world.players[0].y) < 8

    def place_to_reach(self, world, player):
        return 0, 0


def test_the_bot_heads_for_the_place_that_a_new_goal_names():
    level = replace(WALLED, roster=("basic",))
    stage = Stage(level, [Career(3)], rules=CLASSIC, goal=ReachTheCorner())
    stage.next_spawn = 9999
    bot = BattleBot(stage, 0)
    for _ in range(600):
        stage.step([bot.command()])
    assert stage.outcome is Outcome.WON
