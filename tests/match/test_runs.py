"""Expedition's runs outside the window: their stages, wins, replays and command line."""

import json
from dataclasses import replace
from functools import partial

import pytest

from tanks3d.cli.games import games
from tanks3d.cli.parser import make_parser
from tanks3d.errors import UserError
from tanks3d.levels.collection import boards
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match.game import Game
from tanks3d.match.keeper import Keeper
from tanks3d.match.modes import EXPEDITION
from tanks3d.match.playback import Playback
from tanks3d.match.runner import Runner
from tanks3d.match.tank_feats import tanks_won_now
from tanks3d.rules.battle.data.upgrades import UPGRADES
from tanks3d.rules.game import RETRY, Opening, Outcome, Setup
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


def test_the_first_stop_is_chosen_by_an_opening_and_is_no_retry():
    game = Game(EXPEDITION, PACK, Setup(seed=3))
    assert game.campaign.allows(Opening(turn=1))
    Runner(game, listeners=[game]).begin(Opening(turn=1))
    started_there = Game(EXPEDITION, PACK, Setup(seed=3, turn=1))
    assert game.campaign.snapshot() == started_there.campaign.snapshot()
    Runner(game).step()
    assert not game.campaign.allows(Opening(turn=1))


def test_trying_again_leaves_the_score_until_then_on_the_main_table():
    game = Game(EXPEDITION, PACK, Setup())
    keeper = Keeper(game, pytest.fail)
    runner = Runner(game, listeners=[game, keeper])
    for points in (300, 900):
        runner.step()
        game.stage.players[0].career.score = points
        runner.step()
        keeper.keep()
        runner.begin(RETRY)
    keeper.close()
    scores = partial(Records(pytest.fail).best_scores, game.board)
    assert [score.points for score in scores(retried=False)] == [300]
    assert [score.points for score in scores(retried=True)] == [900]
    assert len(scores()) == 2


def test_any_tank_can_be_named_and_a_wrong_name_is_told_the_right_ones():
    def game_in(tank):
        arguments = ["simulate", "--mode", "expedition", "--tank", tank]
        return next(games(make_parser().parse_args(arguments)))

    assert game_in("Rhino").stage.players[0].career.tank == "rhino"
    with pytest.raises(UserError, match="there are ranger, hare, rhino, tinker"):
        game_in("sloth")


def test_a_run_that_starts_late_has_one_score_and_that_on_the_second_table():
    game = Game(EXPEDITION, PACK, Setup(stage=2))
    keeper = Keeper(game, pytest.fail)
    runner = Runner(game, listeners=[game, keeper])
    for points in (300, 900):
        runner.step()
        game.stage.players[0].career.score = points
        runner.step()
        keeper.keep()
        runner.begin(RETRY)
    keeper.close()
    scores = Records(pytest.fail).best_scores(game.board)
    assert [(score.points, score.retried) for score in scores] == [(900, True)]


@pytest.mark.parametrize(
    ("tank", "deaths", "earned"),
    [
        ("ranger", 0, ["hare"]),
        ("hare", 1, ["hare"]),
        ("hare", 0, ["hare", "rhino"]),
        ("rhino", 0, ["hare", "tinker"]),
    ],
)
def test_each_tank_is_earned_in_the_one_before_and_none_by_the_first_boss(tank, deaths, earned):
    game = Game(EXPEDITION, PACK, Setup(tank=tank))
    for _ in range(7):
        game.stage.outcome = Outcome.WON
        game.stage.tick = 1
        assert not tanks_won_now(game)
        game.campaign.begin(Opening())
    game.stage.outcome = Outcome.WON
    game.stage.players[0].career.upgrades = tuple(UPGRADES)
    game.stage.players[0].tally.deaths = deaths
    assert tanks_won_now(game) == earned
