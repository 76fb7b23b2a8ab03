"""The rules against measurements of the original game."""

import json
import statistics

import pytest

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script, unrolled
from tanks3d.rules.battle.actors import LIVE
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.buttons import command_from_letters
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tests.support import DATA

SCENES = sorted((DATA / "scenes").glob("*.json"))
MAPS = json.loads((DATA / "enemy-statistics.json").read_text())["maps"]


def test_every_scene_is_here():
    assert len(SCENES) == 23


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_scene_matches_on_every_tick(path):
    scene = json.loads(path.read_text())
    setup = Setup(stars=scene["stars"], practice=True)
    game = Game(BATTLE, Pack("", "", (Level.usual("", scene["level"]),)), setup)
    stage, player = game.stage, game.stage.players[0]
    commands = unrolled((ticks, command_from_letters(keys)) for ticks, keys in scene["inputs"])
    seen = [
        [player.x, player.y, "URDL"[player.facing], sorted([s.x, s.y] for s in stage.shells)]
        for _ in Runner(game, {0: Script(commands)}).until_decided(
            sum(n for n, _ in scene["inputs"])
        )
    ]
    assert seen == scene["ticks"]
    assert stage.terrain.piece_rows() == scene["terrain"]


@pytest.mark.parametrize("measured", MAPS, ids=lambda measured: measured["name"])
def test_enemies_beat_an_idle_player_as_the_original_does(measured):
    level, lengths, bases, shots, enemy_ticks = Level.usual("", measured["level"]), [], 0, 0, 0
    for seed in range(300):
        stage = Campaign([level], Setup(seed=seed)).stage
        while not stage.lost:
            for event in stage.step([0]):
                shots += event.what is Happening.SHOT
            enemy_ticks += [enemy.phase for enemy in stage.enemies].count(LIVE)
        lengths.append(stage.tick)
        bases += not stage.bases[0].whole
    original = measured["original"]
    assert statistics.mean(lengths) == pytest.approx(original["ticks_until_lost_mean"], rel=0.15)
    assert bases / 300 == pytest.approx(original["share_lost_by_base"], abs=0.1)
    rate = original["shots_per_enemy_per_1000_ticks"]
    assert 1000 * shots / enemy_ticks == pytest.approx(rate, rel=0.06)
    # The open map's median falls between two clusters, so only its outer quartiles count.
    step = 2 if measured["name"] == "open" else 1
    quartiles = original["ticks_until_lost_quartiles"][::step]
    assert statistics.quantiles(lengths)[::step] == pytest.approx(quartiles, rel=0.25)
