from dataclasses import replace
from typing import get_args

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.rules.battle.actors import ARMY, EXPLODING, LIVE, Career, PowerUp
from tanks3d.rules.battle.data import catalogue
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import behaviours, effects, enemy_effects
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import read_preset
from tests.support import OPEN, WALLED, add_enemy, arena, play, play_until


@pytest.fixture
def rules(tmp_path):
    def rules(text):
        (tmp_path / "mine.toml").write_text(text)
        return read_preset(str(tmp_path / "mine.toml"))

    return rules


def test_a_base_that_no_player_owns_is_the_enemies():
    assert arena(replace(OPEN, other_bases=((20, 0),))).bases[1].team == ARMY


def test_four_players_all_appear_on_every_stage_and_the_old_slots_stay():
    for level in packs.campaign().levels:
        stage = Stage(level, [Career(3) for _ in range(4)])
        assert all(player.holds_ground for player in stage.players), level.name
    stage = Stage(level, [Career(3), Career(3), Career(0, away=True), Career(0, away=True)])
    assert [player.slot for player in stage.players] == [0, 1, 8, 9]
    assert [enemy.slot for enemy in stage.enemies] == [7, 6, 5, 4, 3, 2]


def test_every_behaviour_and_effect_that_a_preset_can_name_exists():
    assert set(get_args(catalogue.Behaviour)) == set(behaviours.STEERING)
    assert set(get_args(catalogue.Effect)) == set(effects.EFFECTS)
    assert set(get_args(catalogue.EnemyEffect)) == set(enemy_effects.ENEMY_EFFECTS)


def test_a_preset_adds_an_enemy_like_another_and_a_roster_can_use_it(rules):
    preset = rules('[battle.enemies.outrider]\nlike = "fast"\nhits = 2')
    pack = Pack("", "", (replace(WALLED, roster=("outrider",)),))
    stage = Game(BATTLE, pack, Setup(), preset).stage
    play_until(stage, lambda: stage.enemies[0].phase is LIVE)
    assert (stage.enemies[0].hits, sum(stage.enemies[0].pace)) == (2, 8)
    with pytest.raises(UserError, match="no enemy named 'outrider'"):
        Game(BATTLE, pack, Setup())


def test_a_preset_adds_a_power_up_with_several_effects(rules):
    preset = rules('[battle.power_ups.hamper]\nlike = "star"\neffects = ["star", "life", "blast"]')
    stage = arena(rules=preset.values.battle)
    enemy, player = add_enemy(stage, 0, 0), stage.players[0]
    stage.power_up = PowerUp("hamper", player.x, player.y)
    play(stage, 1)
    assert (player.career.stars, player.career.lives, enemy.phase) == (1, 4, EXPLODING)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[battle.enemies.fsat]\nhits = 2", "did you mean fast"),
        ('[battle.enemies.x]\nlike = "nobody"', "must be one of basic"),
        ('[battle.enemies.basic]\nmodel = "../x"', "written like"),
        ('[battle.enemies."a b"]\nlike = "fast"', "named with a to z"),
        ("[battle.power_up_odds]\nstra = 2", "did you mean star"),
    ],
)
def test_a_wrong_kind_is_named(rules, text, cause):
    with pytest.raises(UserError, match=cause):
        rules(text)


def test_a_raider_makes_for_the_base_sooner_than_a_wanderer(rules):
    def ticks_to_lose(behaviour):
        preset, total = rules(f'[battle.enemies.basic]\nbehaviour = "{behaviour}"'), 0
        for seed in range(5):
            level = replace(WALLED, roster=("basic",))
            stage = Stage(level, [Career(99)], seed=seed, rules=preset.values.battle)
            total += play_until(stage, lambda: stage.lost, most=30_000)  # noqa: B023
        return total

    assert 2 * ticks_to_lose("raider") < ticks_to_lose("wanderer")
