import pytest

from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import DASH, RICOCHET
from tanks3d.match.runner import Runner
from tanks3d.rules.game import Outcome, Setup
from tanks3d.rules.preset import Preset


@pytest.mark.parametrize("stage", range(1, 9))
@pytest.mark.parametrize("mode", [RICOCHET, DASH], ids=lambda mode: mode.name)
def test_the_bot_wins_every_stage_and_an_idle_player_does_not(mode, stage):
    pack = mode.levels(None, NO_LEGEND, Preset(), 0)
    for bots, ticks in (((0,), 60_000), ((), 1000)):
        game = Game(mode, pack, Setup(stage), bots=bots)
        Runner(game).skip(ticks)
        assert (game.stage.outcome is Outcome.WON) == bool(bots)
