from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tanks3d.levels.ours import native
from tanks3d.rules.battle.data.rewards import Reward
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.data.twists import Twist
from tanks3d.rules.battle.modes.expedition import Act, Expedition, ExpeditionRules
from tanks3d.rules.battle.modes.route import rows_after
from tanks3d.rules.difficulties import with_difficulty
from tanks3d.rules.game import RETRY, Opening, Outcome, Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.presets import NamedPreset, preset_from
from tanks3d.storage.source import Source
from tests.support import OPEN, WALLED

BOSS = replace(OPEN, goal="boss", roster=("bull",))
LEVELS = [
    replace(level, name=f"{act}.{index}", act=act)
    for act in (1, 2)
    for index, level in enumerate([*[WALLED] * 9, BOSS])
]


def run(levels=LEVELS, acts=None, **setup):
    return Expedition(levels, Setup(**setup), CLASSIC, acts or ExpeditionRules())


def win(game, **choices):
    game.stage.outcome = Outcome.WON
    assert game.allows(Opening(**choices))
    game.begin(Opening(**choices))


@given(st.integers(0, 2**32))
def test_each_ordinary_stage_is_one_of_two_or_three_and_each_fourth_is_the_boss(seed):
    game = run(seed=seed)
    steps = game.route.map_of(2)
    stages = [LEVELS[stop.level_index] for step in steps for stop in step]
    assert len(set(stages)) == len(stages)
    assert {stage.act for stage in stages} == {2}
    assert [stage.goal == "boss" for stage in stages] == [False] * 8 + [True]
    for step, following in pairwise(steps[:-1]):
        reached = [rows_after(row, step, following) for row in range(len(step))]
        assert all(len(rows) in (2, 3) for rows in reached)
        assert {row for rows in reached for row in rows} == set(range(len(following)))
    assert steps == run(seed=seed).route.map_of(2) != run(seed=seed + 1).route.map_of(2)


def test_the_chosen_stop_is_played_and_a_retry_stays_there():
    game = run(seed=4, turn=1)
    assert game.stage.level is LEVELS[game.route.step(1)[1].level_index]
    wanted = game.route.step(2)[game.rows_ahead()[1]]
    win(game, turn=1)
    game.begin(RETRY)
    assert (game.number, game.stop) == (2, wanted)
    game.stage.outcome = Outcome.WON
    assert not game.allows(Opening(turn=3))


def test_a_run_ends_with_the_last_act_and_can_start_at_any_stage():
    game = run(stage=7)
    assert (game.stage.level.act, game.on_last_level) == (2, False)
    win(game)
    assert (game.stage.level.name, game.on_last_level) == ("2.9", True)


def test_an_act_scales_what_hard_adds_and_leaves_the_other_difficulties_alone():
    def boss_percent(difficulty, hard_percent):
        rules = with_difficulty(Preset(), difficulty).battle
        acts = ExpeditionRules(acts=(Act(hard_percent=hard_percent),))
        return Expedition(LEVELS, Setup(), rules, acts).stage.rules.difficulty.boss_percent

    assert [boss_percent("hard", share) for share in (0, 100, 150)] == [100, 130, 145]
    assert [boss_percent("easy", share) for share in (0, 150)] == [60, 60]


def test_an_act_scales_its_enemies_and_later_acts_are_like_the_last():
    def enemies_at(number, last_act):
        rules = ExpeditionRules(acts=(Act(), last_act), twists={})
        stage = run(acts=rules, stage=number).stage
        return len(stage.enemies), stage.rules.ai.fire_one_in, stage.rules.enemies["basic"].hits

    fierce = Act(fire_percent=200, crowd_percent=150, extra_hits=2)
    assert enemies_at(1, fierce) == enemies_at(1, Act())
    for number in (5, 9):
        crowd, fire_one_in, hits = enemies_at(number, Act())
        assert enemies_at(number, fierce) == (crowd * 3 // 2, fire_one_in // 2, hits + 2)


def test_levels_without_a_route_are_played_in_order():
    game = run([*LEVELS[:2], WALLED])
    win(game)
    assert (game.route, game.stage.level.name, game.length) == (None, "1.1", 3)


def test_a_twist_changes_its_stage_and_the_reward_is_paid():
    twists = {"swarm": Twist(crowd_percent=200)}
    rewards = {"prize": Reward(danger=1, lives=2, rerolls=1, choices=1)}
    acts = ExpeditionRules(twists=twists, rewards=rewards)
    row = [stop.twist for stop in run(acts=acts).route.step(1)].index("swarm")
    game = run(acts=acts, turn=row)
    game.stage.outcome = Outcome.WON
    assert (len(game.stage.enemies), len(game.offers(0))) == (8, 4)
    win(game)
    career = game.stage.players[0].career
    assert (career.lives, career.rerolls) == (6, 2)


def test_one_reroll_an_act_offers_other_upgrades():
    game = run([WALLED] * 8)
    for number in range(1, 7):
        game.stage.outcome = Outcome.WON
        others = game.offers(0, rerolled=True)
        assert len(others) == (3 if number in (1, 5) else 0)
        assert not set(others) & set(game.offers(0))
        win(game, picks=tuple(others[:1]))


def test_a_level_keeps_its_act_in_its_file():
    text = native.write(LEVELS[10])
    assert text.startswith("tanks3d level 3\n")
    assert native.read(Source(PurePath("level.txt"), text.encode())) == LEVELS[10]


@pytest.mark.parametrize("section", ["expedition", "battle"])
def test_an_old_recording_gets_nothing_that_came_later_and_keeps_its_scores(section):
    old = preset_from({"expedition": {}, "battle": _BATTLE_OF_A_RECORDING}, whole=True)
    assert (old.expedition.rerolls_per_act, old.expedition.twists) == (0, {})
    assert old != Preset()
    assert NamedPreset("old", old).key((section,)) == "classic"


_BATTLE_OF_A_RECORDING = {
    "enemies": {
        "basic": {},
        "fast": {"points": 200, "speed": 8, "model": "fast", "paint": "#e9f2ee"},
        "power": {"points": 300, "shell_speed": 4, "model": "power", "paint": "#d4a4e0"},
        "armor": {"points": 400, "hits": 4, "model": "armor", "paint": "#58a184"},
    }
}
