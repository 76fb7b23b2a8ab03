from dataclasses import replace
from itertools import combinations
from statistics import mean
from typing import get_args

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection.packs import Pack, built_in
from tanks3d.levels.ours import native
from tanks3d.match.game import Game
from tanks3d.match.modes import EXPEDITION
from tanks3d.rules.battle.actors import (
    CHARGE,
    DRIVE,
    EXPLODING,
    LIVE,
    NEVER,
    SPENT,
    Career,
    Peril,
    PowerUp,
)
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.data import catalogue
from tanks3d.rules.battle.data.scaling import for_upgrades
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.goals.table import LEVEL_GOALS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import attacks, convoy
from tanks3d.rules.buttons import DOWN, LEFT, UP
from tanks3d.rules.game import NEXT, Opening, Outcome, Setup
from tanks3d.rules.level import BRICK, EMPTY, STEEL, THEMES, ring
from tanks3d.storage.presets import NamedPreset
from tests.support import OPEN, PEACEFUL, WALLED, add_enemy, block, play, play_until
from tools.win_rates import play as play_out
from tools.win_rates import stage_of

PACK = built_in("expedition", "Expedition")


def field(*roster, level=WALLED, upgrades=(), stars=1):
    """The player stands at 64,192, facing up."""
    career, rules = Career(3, stars, upgrades=upgrades), for_upgrades(PEACEFUL)
    stage = Stage(replace(level, roster=roster or ("basic",) * 9), [career], rules=rules)
    stage.next_spawn, stage.players[0].phase = NEVER, LIVE
    return stage


def add(stage, kind, x, y, facing=DOWN, due=NEVER):
    """One that never drives off."""
    enemy = add_enemy(stage, x, y, kind, facing, still=False)
    stage.traffic.lift(enemy)
    enemy.size, enemy.due = 8 * stage.rules.enemies[kind].size, due
    enemy.most_hits, enemy.pace = enemy.hits * stage.rules.enemies[kind].boss, (0,) * 8
    stage.traffic.put(enemy, x, y)
    return enemy


def shoot(stage, ticks=40):
    return [event.what for event in play(stage, 1, "F") + play(stage, ticks)]


def test_every_attack_that_a_preset_can_name_exists():
    assert set(get_args(catalogue.Attack)) == set(attacks._MOVES)


@pytest.mark.parametrize(("facing", "hits"), [(DOWN, 2), (LEFT, 1), (UP, 1)])
def test_a_bulwark_is_hurt_from_anywhere_but_the_front(facing, hits):
    bulwark = add(stage := field("bulwark"), "bulwark", 64, 120, facing)
    assert (Happening.DEFLECTED in shoot(stage), bulwark.hits) == (hits == 2, hits)


def test_a_ram_warns_then_charges_through_brick_and_is_spent():
    stage = field("ram", level=WALLED.painted(block(8, 16, 2, 2), BRICK))
    ram = add(stage, "ram", 64, 64, LEFT, due=0)
    play(stage, 1)
    assert [(h.kind, h.x, h.y, h.width) for h in stage.hazards] == [(Peril.LANE, 64, 80, 16)]
    assert play_until(stage, lambda: ram.mind is CHARGE) >= 45
    play_until(stage, lambda: ram.mind is SPENT)
    assert (stage.players[0].phase, stage.terrain.at(64, 128), stage.hazards) == (
        EXPLODING,
        EMPTY,
        [],
    )


def test_steel_keeps_a_ram_from_charging():
    stage = field("ram", level=WALLED.painted(block(8, 16, 2, 2), STEEL))
    ram = add(stage, "ram", 64, 64, due=0)
    play(stage, 100)
    assert ram.mind is DRIVE


@pytest.mark.parametrize(("keys", "phase"), [("", EXPLODING), ("L", LIVE)])
def test_a_mortar_fires_over_steel_and_there_is_time_to_drive_away(keys, phase):
    stage = field("mortar", level=WALLED.painted(block(0, 16, 26, 2), STEEL))
    add(stage, "mortar", 64, 64, due=0)
    play_until(stage, lambda: stage.hazards)
    play(stage, 30)
    play_until(stage, lambda: not stage.hazards, keys)
    assert stage.players[0].phase is phase


def test_a_mine_destroys_a_player_who_drives_onto_it_and_its_layer_if_it_is_shot():
    def mined():
        stage = field("sapper")
        sapper = add(stage, "sapper", 64, 136, due=0)
        play(stage, 50)
        stage.traffic.put(sapper, 80, 128)
        return stage, sapper

    stage, sapper = mined()
    play(stage, 60, "U")
    assert (stage.players[0].phase, sapper.phase) == (EXPLODING, LIVE)
    stage, sapper = mined()
    shoot(stage)
    assert (stage.players[0].career.score, stage.hazards) == (500, [])


def test_a_boss_is_open_only_while_spent_and_gains_an_attack_with_each_phase():
    stage = field("mammoth", level=replace(OPEN, goal="boss"))
    boss, made = add(stage, "mammoth", 56, 96), {1: set(), 2: set(), 3: set()}
    assert Happening.DEFLECTED in shoot(stage)
    boss.due = 0
    while stage.outcome is Outcome.UNFINISHED:
        stage.players[0].shield, before, spent = 9, boss.hits, boss.mind is SPENT
        for event in play(stage, 1, "F" * (stage.tick % 2)):
            made[boss.boss_phase] |= {event.kind} if event.what is Happening.WIND_UP else set()
        assert spent or boss.hits == before
        boss.pace = boss.pace if boss.phase is LIVE else (1,) * 8
    assert made[1] == {"barrage", "volley"}
    assert ("avalanche" in made[2], "beam" in made[2], "beam" in made[3]) == (True, False, True)
    assert stage.outcome is Outcome.WON


def test_a_grenade_only_dazes_a_boss():
    boss = add(stage := field("bull"), "bull", 0, 0)
    stage.power_up = PowerUp("grenade", 64, 192)
    play(stage, 1)
    assert (boss.phase, boss.mind) == (LIVE, SPENT)


def test_holding_out_ends_with_the_clock_and_kills_bring_that_nearer():
    stage = field(level=replace(WALLED, goal="hold out", seconds=10))
    add(stage, "basic", 64, 120).pace = (1,) * 8
    stage.freeze, other = 100, add(stage, "armor", 0, 0)
    shoot(stage, 60)
    assert stage.goal.ticks_on_the_clock(stage) == 9 * 60 - 61
    play_until(stage, lambda: stage.outcome is Outcome.WON)
    assert (stage.tick, other.phase) == (9 * 60, EXPLODING)


def test_the_clock_stands_while_an_enemy_is_at_the_base():
    stage = field(level=replace(WALLED, goal="hold out", seconds=10))
    add(stage, "basic", 96, 168)
    play(stage, 700)
    assert stage.goal.ticks_on_the_clock(stage) == 600


def test_the_convoy_drives_only_while_escorted_and_wins_by_arriving():
    road = replace(OPEN, goal="escort", other_bases=((12, 2),)).painted(block(0, 10, 26, 2), BRICK)
    stage = field(level=road)
    play(stage, 600)
    assert 0.1 < convoy.progress(stage) < 0.4
    while stage.outcome is Outcome.UNFINISHED:
        stage.traffic.put(stage.players[0], 64, stage.allies[0].y)
        play(stage, 8)
    assert (stage.outcome, stage.terrain.at(96, 80)) == (Outcome.WON, EMPTY)


def test_losing_the_convoy_loses_the_stage():
    stage = field("mortar", level=replace(OPEN, goal="escort", other_bases=((12, 2),)))
    stage.allies[0].hits = 1
    stage.lay(Peril.BOMB, add(stage, "mortar", 0, 0), (96, 184, 24, 24), 1)
    play(stage, 3)
    assert (stage.outcome, stage.untouched) == (Outcome.BASE_LOST, False)


def test_their_base_rallies_after_each_hit_and_its_fall_wins_an_assault():
    stage, hits = field(level=replace(WALLED, goal="assault", other_bases=((8, 10),))), []
    while stage.outcome is Outcome.UNFINISHED:
        hits += [stage.tick] * shoot(stage, 10).count(Happening.BASE_HIT)
    assert (stage.outcome, len(hits), stage.untouched) == (Outcome.WON, 4, True)
    assert hits[1] - hits[0] > 6 * 64


def kills_with(upgrades, *enemies):
    stage = field(upgrades=upgrades)
    for enemy in enemies:
        add(stage, *enemy)
    shoot(stage)
    return stage.players[0].career.kills


@pytest.mark.parametrize(
    ("upgrades", "enemies"),
    [
        (("piercing",), [("basic", 64, 150), ("basic", 64, 100)]),
        (("splash",), [("basic", 64, 120), ("basic", 80, 128)]),
        (("broadside",), [("basic", 64, 120), ("basic", 0, 192)]),
        (("heavy",), [("ram", 64, 120)]),
        (("heavy", "piercing"), [("bulwark", 64, 120)]),
    ],
)
def test_a_gun_upgrade_gets_one_more_kill_from_one_shot(upgrades, enemies):
    assert kills_with(upgrades, *enemies) == kills_with((), *enemies) + 1 == len(enemies)


def test_plating_takes_a_hit_and_a_veteran_keeps_a_star():
    stage = field("mortar", upgrades=("plating", "veteran"), stars=3)
    player, mortar = stage.players[0], add(stage, "mortar", 0, 0)
    for phase, stars in ((LIVE, 3), (EXPLODING, 1)):
        stage.lay(Peril.BOMB, mortar, (60, 188, 24, 24), 200)
        play(stage, 201)
        assert (player.phase, player.career.stars) == (phase, stars)


def test_masons_mend_the_wall_and_careful_shells_leave_it_alone():
    stage = field(level=OPEN, upgrades=("masons",))
    play(stage, 1, "R")
    shoot(stage)
    wall = [cell for cell in ring(OPEN.base, 1) if OPEN.holds(cell)]
    assert {stage.terrain.at(8 * x, 8 * y) for x, y in wall} == {BRICK}
    assert (stage.bases[0].hits, stage.untouched) == (2, True)


def test_frost_dazes_the_neighbours_of_a_kill_and_a_minelayer_leaves_mines():
    stage = field(upgrades=("frost", "minelayer"))
    near, far = add(stage, "basic", 100, 120), add(stage, "basic", 190, 0)
    add(stage, "basic", 64, 120)
    shoot(stage)
    assert (near.mind, far.mind, [h.team for h in stage.hazards]) == (SPENT, DRIVE, [1])


@pytest.mark.parametrize(("upgrades", "hits_left"), [((), 1), (("piercing",), 0)])
def test_a_piercing_shell_goes_on_through_the_last_of_a_brick(upgrades, hits_left):
    stage = field(upgrades=upgrades)
    stage.terrain.fill(block(8, 20, 2, 1), BRICK)
    for x in range(64, 80, 4):
        stage.terrain.chip(x, 160)
    behind = add(stage, "basic", 64, 120)
    shoot(stage)
    assert behind.hits == hits_left


@pytest.mark.parametrize(("passes", "hits"), [(False, 0), (True, 4)])
def test_a_players_mine_gets_under_the_armour_of_a_boss_only_if_the_rules_say_so(passes, hits):
    stage = field("mammoth", upgrades=("minelayer",))
    stage.rules = replace(stage.rules, mines_pass_armour=passes)
    play(stage, 100, "U")
    boss = add(stage, "mammoth", 56, 176)
    boss.opening = 99
    play(stage, 1)
    assert boss.most_hits - boss.hits == hits


def test_two_runs_share_under_half_of_their_stages():
    def stages(seed):
        route = Game(EXPEDITION, PACK, Setup(seed=seed)).campaign.route
        return {route.step(number)[0].level_index for number in range(1, route.length + 1)}

    runs = [stages(seed) for seed in range(20)]
    shared = [len(one & other) for one, other in combinations(runs, 2)]
    assert {len(run) for run in runs} == {16}
    assert mean(shared) < 8


def test_three_upgrades_are_offered_after_a_win_and_only_those_can_be_picked():
    campaign = Game(EXPEDITION, PACK, Setup(5, seed=1)).campaign
    career = campaign.stage.players[0].career
    assert (len(career.upgrades), campaign.offers(0)) == (4, ())
    campaign.stage.outcome = Outcome.WON
    offers = campaign.offers(0)
    other = min(set(campaign.rules.upgrades) - {*offers, *campaign.offers(0, rerolled=True)})
    assert len(set(offers)) == 3 and campaign.allows(NEXT)
    assert not campaign.allows(Opening(picks=(other,)))
    campaign.begin(Opening(picks=(offers[2],)))
    assert campaign.stage.players[0].career.upgrades == (*career.upgrades, offers[2])


def test_it_has_four_acts_that_each_bring_an_enemy_and_end_with_a_boss():
    acts = [[level for level in PACK.levels if level.act == act] for act in range(1, 5)]
    known = set()
    for act, theme, newcomer in zip(
        acts, THEMES, ("ram", "sapper", "mortar", "bulwark"), strict=True
    ):
        assert {level.theme for level in act} == {theme}
        assert (len(act), [level.goal for level in act].count("boss")) == (13, 1)
        assert newcomer in {kind for level in act for kind in level.roster} - known
        known |= {kind for level in act for kind in level.roster}
    assert {level.goal for level in PACK.levels} == {
        goal.name for goal in LEVEL_GOALS if not goal.is_arena
    }
    assert not [finding for level in PACK.levels for finding in audit(level)]


@pytest.mark.parametrize("number", [2, 3, 8, 17])
def test_on_easy_the_bot_wins_and_an_idle_player_does_not(number):
    def stage():
        return stage_of(EXPEDITION, PACK, number, NamedPreset().at("easy"))

    assert (play_out(stage()).won, play_out(stage(), None).won) == (True, False)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (replace(OPEN, goal="boss"), "must include a boss: bull"),
        (
            replace(OPEN, goal="escort", other_bases=((2, 2),)).painted(block(0, 9, 26, 1), STEEL),
            "cuts",
        ),
        (replace(OPEN, goal="versus", other_bases=((2, 2),)), "--mode versus"),
    ],
)
def test_a_level_that_cannot_be_won_is_refused_with_the_cause(level, cause):
    with pytest.raises(UserError, match=cause):
        Game(EXPEDITION, Pack("", "", (level,)), Setup())


def test_only_a_level_with_a_goal_needs_the_second_version_of_the_format():
    versions = [native.write(level).split("\n")[0] for level in (WALLED, replace(WALLED, par=60))]
    assert versions == ["tanks3d level 1", "tanks3d level 2"]
