"""Expedition's runs outside the window: their stages, wins, replays and command line."""

import json
from dataclasses import replace

import pytest

from tanks3d.errors import UserError
from tanks3d.levels.collection import boards
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.modes import EXPEDITION
from tanks3d.match.playback import Playback
from tanks3d.match.runner import Runner
from tanks3d.rules.game import Outcome, Setup
from tanks3d.storage.records import Records
from tests.rules.test_route import LEVELS
from tests.support import tanks3d

PACK = Pack("Route", "campaign", LEVELS)


def test_a_win_goes_to_the_level_that_was_drawn():
    game = Game(EXPEDITION, PACK, Setup(stage=6, seed=3))
    keeper = Keeper(game, pytest.fail)
    game.stage.outcome = Outcome.WON
    game.stage.ends_at = 0
    Runner(game, listeners=[game, keeper]).step()
    keeper.close()
    (number,) = boards.feats(Records(pytest.fail), game.board, PACK)
    assert number > 10
    assert LEVELS[number - 1] is game.stage.level


def test_a_stage_is_counted_in_the_run_and_not_in_the_pack():
    assert Game(EXPEDITION, PACK, Setup(stage=8)).stage.level.name == "2.9"
    with pytest.raises(UserError, match="no stage 9; it has 8"):
        Game(EXPEDITION, PACK, Setup(stage=9))


def test_simulate_plays_on_through_a_run_and_its_replay_verifies(tmp_path):
    pack = tmp_path / "pack"
    pack.mkdir()
    for index, level in enumerate(LEVELS):
        short = native.write(replace(level, roster=level.roster[:1] or ("basic",)))
        (pack / f"{index:02}.txt").write_text(short)
    options = ("--mode", "expedition", "--bot", "--stages", 3, "--difficulty", "easy")
    done = tanks3d("simulate", pack, *options, "--reaction", 15, "--record", tmp_path / "run")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["stage"], len(line["upgrades"])) for line in lines] == [(1, 0), (2, 1), (3, 2)]
    assert Playback(tmp_path / "run").game.stage.level.name == lines[-1]["name"]
    assert tanks3d("simulate", pack, *options).stdout != done.stdout


def test_simulate_stops_at_the_stage_that_is_lost():
    (line,) = tanks3d("simulate", "--stages", 3, "--seed", 5).stdout.splitlines()
    assert json.loads(line)["outcome"].endswith("_lost")
