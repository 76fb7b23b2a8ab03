from collections import Counter
from dataclasses import replace

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.rules.battle.actors import EXPLODING, LIVE, Career, PowerUp
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import shells
from tanks3d.rules.buttons import DOWN
from tanks3d.rules.level import EMPTY, STEEL, TREES, WATER
from tanks3d.storage.presets import read_preset
from tests.support import PEACEFUL, WALLED, add_enemy, arena, block, play, play_until

RULES = replace(read_preset("1990").values.battle, ai=PEACEFUL.ai)


def field(level=WALLED, players=1):
    return arena(level, players, stars=1, rules=RULES)


def give(stage, tank, *kinds):
    for kind in kinds:
        stage.power_up = PowerUp(kind, tank.x, tank.y)
        play(stage, 1)


def shoot_at(stage, player):
    enemy = stage.enemies[-1]
    enemy.x, enemy.y, enemy.facing = player.x, player.y - 20, DOWN
    shells.fire(stage, enemy, 0, 4)
    play(stage, 3)


@pytest.mark.parametrize(
    ("number", "carriers", "hits"), [(1, 1 / 4, (2, 1, 1)), (12, 1 / 2, (4, 3, 1))]
)
def test_enemies_are_drawn_by_the_odds_of_their_stage(number, carriers, hits):
    drawn, intervals = [], set()
    for seed in range(250):
        stage = Stage(WALLED, [Career(3)], number=number, seed=seed, rules=RULES)
        intervals.add(stage.spawn_interval)
        play_until(stage, lambda: stage.enemies_sent == 3)  # noqa: B023
        drawn += stage.enemies[:3]
    shares = Counter(enemy.hits for enemy in drawn)
    assert [shares[n] / 750 for n in (1, 2, 3)] == pytest.approx(
        [n / sum(hits) for n in hits], abs=0.06
    )
    assert sum(enemy.carrier for enemy in drawn) / 750 == pytest.approx(carriers, abs=0.06)
    assert min(Counter(enemy.kind for enemy in drawn).values()) > 150
    assert intervals == (set(range(3, 54, 5)) if number == 1 else {0})


def test_a_hit_takes_the_ship_then_the_plating_then_the_tank():
    stage = field()
    player, career = stage.players[0], stage.players[0].career
    give(stage, player, "pistol", "ship")
    seen = []
    for _ in range(3):
        shoot_at(stage, player)
        seen.append((career.ship, career.plated, career.stars, player.phase))
    assert seen == [(False, True, 3, LIVE), (False, False, 2, LIVE), (False, False, 1, EXPLODING)]


def test_a_tank_that_loses_its_ship_on_water_gets_ashore_and_no_further():
    stage = field(WALLED.painted(block(0, 14, 26, 8), WATER))
    player = stage.players[0]
    give(stage, player, "ship")
    play_until(stage, lambda: player.y < 140, "U")
    shoot_at(stage, player)
    play_until(stage, lambda: player.y < 90, "U")
    play(stage, 100, "D")
    assert (player.y, player.floats) == (96, False)


@pytest.mark.parametrize(
    ("taken", "cuts"),
    [
        (["star"] * 4, False),
        (["star"] * 5, True),
        (["pistol", "star", "star"], True),
        (["pistol"] * 3, True),
    ],
)
def test_five_stars_cut_trees_and_the_count_never_wraps(taken, cuts):
    stage = field(WALLED.painted(block(8, 10, 2, 4), TREES))
    give(stage, stage.players[0], *taken)
    play(stage, 1, "F")
    play(stage, 60)
    assert stage.terrain.at(68, 84) == (EMPTY if cuts else TREES)


def test_a_carrier_drops_on_every_hit_and_an_armoured_one_comes_back():
    stage = field()
    enemy = add_enemy(stage, 64, 150, "armor", carrier=True)
    enemy.hits, drops = 2, 0
    for _ in range(3):
        events = play(stage, 1, "F") + play(stage, 25)
        drops += [event.what for event in events].count(Happening.POWER_UP_DROPPED)
    assert (drops, enemy.hits, enemy.carrier) == (2, 2, False)


def test_shells_pass_through_a_partner():
    stage = field(players=2)
    stage.traffic.put(stage.players[1], 64, 150)
    play(stage, 1, "F")
    play(stage, 20)
    assert (stage.players[1].stun, len(stage.shells)) == (0, 1)


def test_what_enemies_do_with_each_power_up():
    stage = field(WALLED.painted(block(0, 6, 2, 2), STEEL))
    thief, other = add_enemy(stage, 0, 0, "fast"), add_enemy(stage, 100, 0, carrier=True)
    player = stage.players[0]
    give(stage, thief, "helmet", "shovel", "ship", "pistol", "clock", "grenade")
    assert (other.hits, other.carrier, other.armed, thief.floats) == (4, False, False, True)
    assert (sum(thief.pace), thief.promoted, player.phase, player.stun > 190) == (
        4,
        True,
        LIVE,
        True,
    )
    assert "#" not in "".join(stage.terrain.piece_rows())
    player.stun = 0
    give(stage, thief, "star", "grenade")
    assert (other.armed, player.phase, player.career.score) == (True, EXPLODING, 0)


def test_the_bot_sails_to_an_enemy_that_it_could_not_reach_by_land():
    moat = WALLED.painted(block(0, 14, 26, 4), WATER).painted(block(0, 6, 20, 2), STEEL)
    stage = field(moat)
    give(stage, stage.players[0], "ship")
    enemy, bot = add_enemy(stage, 0, 0), BattleBot(stage, 0)
    for _ in range(1500):
        if enemy.phase is LIVE:
            stage.step([bot.command()])
    assert enemy.phase is not LIVE
