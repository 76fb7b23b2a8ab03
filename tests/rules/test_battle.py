"""The rules that the measured scenes, having no enemies, cannot show."""

from dataclasses import replace

import pytest

from tanks3d.rules.battle.actors import ABSENT, APPEARING, EXPLODING, LIVE, Career, PowerUp
from tanks3d.rules.battle.data.rosters import classic_roster
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import damage, power_ups, shells
from tanks3d.rules.buttons import LEFT, RIGHT
from tanks3d.rules.game import NEXT, RESTART, Outcome, Setup
from tanks3d.rules.level import BRICK, EMPTY, ICE, STEEL, WATER, WRECK, ring
from tests.support import OPEN, PEACEFUL, WALLED, add_enemy, arena, block, play, play_until


def give(stage, kind, slot=0):
    stage.power_up = PowerUp(kind, stage.players[slot].x, stage.players[slot].y)
    play(stage, 1)


def wall(stage):
    cells = filter(stage.level.holds, ring(stage.level.base, 1))
    return [stage.terrain.at(column * 8, row * 8) for column, row in cells]


def shoot(stage, ticks=45):
    return play(stage, 1, "F") + play(stage, ticks)


def arrivals(stage, ticks):
    seen = {}
    for _ in range(ticks):
        play(stage, 1)
        for enemy in stage.enemies:
            if enemy.serial:
                seen.setdefault(
                    (enemy.slot, enemy.serial), (stage.tick - 1, enemy.x, enemy.carrier)
                )
    return [(slot, *arrival) for (slot, _), arrival in seen.items()]


def test_enemies_enter_in_turn_from_the_highest_slot_and_the_fourth_carries():
    stage = Stage(WALLED, [Career(3)], rules=PEACEFUL)
    stage.freeze = 0
    seen = arrivals(stage, 1200)
    assert seen == [(5, 0, 96, False), (4, 187, 192, False), (3, 374, 0, False), (2, 561, 96, True)]


def test_two_players_face_six_enemies_that_come_sooner():
    stage = Stage(WALLED, [Career(3), Career(3)], number=40, rules=PEACEFUL)
    assert (len(stage.enemies), stage.spawn_interval) == (6, 30)


def test_every_classic_roster_has_twenty():
    assert {len(classic_roster(number)) for number in range(1, 40)} == {20}
    assert classic_roster(2)[:7] == ("armor",) * 2 + ("fast",) * 4 + ("basic",)


def test_tanks_turn_live_and_lose_the_spawn_shield_on_the_original_ticks():
    stage = Stage(WALLED, [Career(3)], rules=PEACEFUL)
    player, enemy = stage.players[0], stage.enemies[0]
    for reached, tick in (
        (lambda: player.phase is LIVE, 36),
        (lambda: enemy.phase is LIVE, 56),
        (lambda: not player.shield, 192),
    ):
        play_until(stage, reached)
        assert stage.tick - 1 == tick


@pytest.mark.parametrize(
    ("kind", "hits", "points"),
    [("basic", 1, 100), ("fast", 1, 200), ("power", 1, 300), ("armor", 4, 400)],
)
def test_hits_and_points(kind, hits, points):
    stage = arena()
    enemy = add_enemy(stage, 64, 150, kind)
    for _ in range(hits):
        assert enemy.phase is LIVE
        shoot(stage, 25)
    assert enemy.phase is EXPLODING
    assert (stage.players[0].career.score, stage.players[0].tally.kills[kind]) == (points, 1)


def test_opposing_shells_cancel_and_free_the_gun_at_once():
    stage = arena()
    shells.fire(stage, add_enemy(stage, 64, 100), 0, 2)
    play(stage, 1, "F")
    play_until(stage, lambda: not stage.shells)
    play(stage, 1, "F")
    assert len(stage.shells) == 1
    assert stage.enemies[0].phase is stage.players[0].phase is LIVE


def test_enemy_shells_pass_through_enemies_and_each_other():
    stage = arena()
    pair = add_enemy(stage, 40, 80, facing=RIGHT), add_enemy(stage, 120, 80, facing=LEFT)
    for enemy in pair:
        shells.fire(stage, enemy, 0, 2)
    play(stage, 50)
    assert len(stage.shells) == 2
    assert all(enemy.phase is LIVE for enemy in pair)


def test_a_hit_costs_the_stars_and_a_life_and_clears_the_slide():
    stage = arena(stars=2)
    player = stage.players[0]
    player.slide = 9
    shells.fire(stage, add_enemy(stage, 64, 150), 0, 2)
    play_until(stage, lambda: player.phase is EXPLODING)
    assert play_until(stage, lambda: player.phase is APPEARING) in (31, 32)
    assert (player.career.lives, player.career.stars, player.slide) == (2, 0, 0)


def test_a_helmet_stops_shells_for_ten_beats():
    stage = arena()
    play(stage, 1)
    give(stage, "helmet")
    shells.fire(stage, add_enemy(stage, 64, 150), 0, 2)
    assert stage.ticks_left(stage.players[0].shield) == 639
    assert play_until(stage, lambda: not stage.players[0].shield) == 639
    assert stage.players[0].career.lives == 3


def test_friendly_fire_stuns_but_leaves_the_gun():
    stage = arena(players=2)
    victim = stage.players[1]
    stage.traffic.put(victim, 64, 150)
    play(stage, 1, "F")
    play_until(stage, lambda: victim.stun)
    play(stage, 1, second="LF")
    assert [shell.slot for shell in stage.shells] == [1]
    play(stage, 264, second="L")
    assert (victim.x, victim.career.lives) == (64, 3)
    play(stage, 4, second="L")
    assert victim.x < 64


def test_a_carrier_drops_once_on_the_lattice():
    stage = arena()
    add_enemy(stage, 64, 150, "armor", carrier=True)
    shoot(stage)
    assert {stage.power_up.x, stage.power_up.y} <= {24, 72, 120, 168}
    stage.power_up = None
    shoot(stage)
    assert stage.power_up is None


def test_drops_cover_all_sixteen_places_and_six_kinds():
    stage, drops = arena(), set()
    for _ in range(600):
        power_ups.drop(stage)
        drops.add(stage.power_up)
    assert len({(drop.x, drop.y) for drop in drops}) == 16
    assert len({drop.kind for drop in drops}) == 6


@pytest.mark.parametrize(("river_row", "highest"), [(12, 120), (22, 192)])
def test_a_power_up_never_falls_beyond_a_river(river_row, highest):
    stage = arena(OPEN.painted(block(0, river_row, 26, 2), WATER))
    for _ in range(50):
        power_ups.drop(stage)
        assert stage.power_up.y >= highest


def test_a_clock_stops_enemies_moving_and_firing():
    stage = arena()
    enemy = add_enemy(stage, 96, 64, still=False)
    give(stage, "clock")
    place, stage.shells = (enemy.x, enemy.y), []
    assert not play(stage, 576)
    assert (enemy.x, enemy.y) == place
    play_until(stage, lambda: (enemy.x, enemy.y) != place, most=90)


def test_a_grenade_scores_only_itself_and_spares_the_appearing():
    stage = arena()
    live, appearing = add_enemy(stage, 0, 0, carrier=True), add_enemy(stage, 96, 0)
    appearing.phase, appearing.countdown = APPEARING, 28
    give(stage, "grenade")
    assert (live.phase, appearing.phase, stage.power_up) == (EXPLODING, APPEARING, None)
    assert stage.players[0].career.score == 500


def test_stars_stop_at_three_and_a_tank_is_a_life():
    stage = arena()
    for kind in ("star",) * 4 + ("tank",):
        give(stage, kind)
    assert stage.players[0].career == Career(lives=4, stars=3, score=2500, stars_collected=4)


def test_player_two_wins_a_tie_for_a_power_up():
    stage = arena(players=2)
    stage.traffic.put(stage.players[1], 48, 192)
    stage.power_up = PowerUp("star", 56, 192)
    play(stage, 1)
    assert [player.career.stars for player in stage.players] == [0, 1]


def test_a_shovel_gives_steel_then_flickers_then_leaves_brick():
    stage = arena(OPEN)
    give(stage, "shovel")
    kinds = []
    while stage.bases[0].shovel:
        play(stage, 1)
        kinds.append(wall(stage)[0])
    assert kinds[:1087] == [STEEL] * 1087
    assert kinds[1087:] == ([BRICK] * 16 + [STEEL] * 16) * 6 + [BRICK]
    assert wall(stage) == [BRICK] * 8


def test_a_wall_is_not_built_on_a_tank():
    stage = arena(OPEN)
    stage.traffic.put(stage.players[0], 77, 192)
    give(stage, "shovel")
    assert wall(stage).count(EMPTY) == 2
    play(stage, 20, "L")
    assert stage.players[0].x < 70


def test_a_running_shovel_leaves_the_wreck():
    stage = arena()
    give(stage, "shovel")
    damage.hit_base(stage, stage.bases[0], shells.fire(stage, stage.players[0], 0, 2))
    play(stage, 1300)
    assert stage.terrain.at(96, 192) == WRECK


def test_a_player_parked_on_a_spawn_does_not_hold_the_enemies_back():
    stage = arena(rules=PEACEFUL)
    stage.traffic.put(stage.players[0], 96, 0)
    stage.next_spawn = 0
    assert [x for _, _, x, _ in arrivals(stage, 200)] == [192, 0]


def test_a_player_whose_place_stays_taken_uses_the_other():
    stage = arena()
    player = stage.players[0]
    stage.destroy(player)
    add_enemy(stage, 64, 192)
    play(stage, 60)
    assert player.phase is ABSENT
    play_until(stage, lambda: player.phase is LIVE, most=200)
    assert player.x == 128


def test_a_snap_goes_the_other_way_rather_than_into_a_tank():
    stage = arena()
    stage.traffic.put(stage.players[0], 45, 96)
    stage.players[0].facing = RIGHT
    add_enemy(stage, 62, 96)
    play(stage, 1, "U")
    assert (stage.players[0].x, stage.players[0].y) == (40, 95)


def test_a_spawn_is_cleared_and_the_rest_is_as_drawn():
    stage = Stage(
        OPEN.painted(block(0, 0, 26, 24), ICE).painted(block(8, 24, 3, 2), STEEL), [Career(3)]
    )
    play(stage, 1)
    rows = stage.terrain.piece_rows()
    assert rows[0] == "-" * 24 + "...." + "-" * 24
    assert rows[48][16:24] == "....@@.."


def test_twenty_thousand_points_give_one_life_once():
    stage = arena()
    for _ in range(3):
        stage.award(stage.players[0], 19_999)
    assert stage.players[0].career.lives == 4


def test_a_win_runs_on_for_128_ticks_and_can_still_be_thrown_away():
    stage = arena(replace(WALLED, roster=("basic",)))
    add_enemy(stage, 64, 150)
    play(stage, 1, "F")
    play_until(stage, lambda: stage.outcome is Outcome.WON)
    play(stage, 28)
    damage.hit_base(stage, stage.bases[0], shells.fire(stage, stage.players[0], 0, 2))
    assert stage.outcome is Outcome.BASE_LOST
    assert play_until(stage, lambda: stage.over) == 100


def test_after_the_base_falls_the_buttons_work_for_39_ticks():
    stage = arena(OPEN)
    play(stage, 1, "RF")
    play_until(stage, lambda: stage.lost)
    assert play_until(stage, lambda: stage.over, "U") == 39 + 256
    assert 192 - stage.players[0].y in (29, 30)


def test_the_game_goes_on_until_both_players_are_out():
    stage = arena(players=2)
    for player, outcome in zip(
        stage.players, (Outcome.UNFINISHED, Outcome.LIVES_LOST), strict=True
    ):
        player.career.lives = 1
        stage.destroy(player)
        play(stage, 40)
        assert (player.phase, stage.outcome) == (ABSENT, outcome)


def test_a_campaign_keeps_careers_and_laps_its_levels():
    campaign = Campaign([OPEN, replace(WALLED, roster=("fast",))], Setup(players=2))
    first, second = (player.career for player in campaign.stage.players)
    first.stars, first.score, second.lives = 2, 700, 0
    seen = []
    for _ in range(4):
        campaign.begin(NEXT)
        seen.append((campaign.number, campaign.stage.roster))
    hardest = classic_roster(35)
    assert seen == [(2, ("fast",)), (3, hardest), (4, hardest), (1, classic_roster(1))]
    assert campaign.stage.players[0].career == Career(3, 2, 700)
    assert campaign.stage.players[1].career.lives == 1, "whoever was out is back"


def test_restarting_a_stage_takes_back_what_was_gained_and_lost_in_it():
    campaign = Campaign([OPEN], Setup())
    for _ in range(2):
        campaign.stage.players[0].career.score += 900
        campaign.begin(RESTART)
    assert campaign.stage.players[0].career == Career(3)


@pytest.mark.parametrize(("kills", "scores"), [((3, 2), [1000, 0]), ((2, 2), [0, 0])])
def test_the_bonus_needs_strictly_more_kills(kills, scores):
    campaign = Campaign([OPEN], Setup(players=2))
    for player, count in zip(campaign.stage.players, kills, strict=True):
        player.tally.kills["basic"] = count
    campaign.stage.ends_at = 0
    play(campaign.stage, 1)
    assert [player.career.score for player in campaign.stage.players] == scores
