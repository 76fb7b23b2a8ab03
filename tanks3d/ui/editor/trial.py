"""Test play: trying the level in the editor as it would be played in its pack."""

from typing import Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import BATTLE, VERSUS
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.storage.presets import NamedPreset
from tanks3d.text import phrase
from tanks3d.ui.app import App
from tanks3d.ui.editor.home import Home
from tanks3d.ui.play.drivers.local import LocalDriver
from tanks3d.ui.play.parts import Flow
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.missions import VersusScene

TEST_KEY: Final = "t"


class _TestFlow(Flow):
    """The flow of a test play. However that ends, it comes straight back to the editor."""

    pause_hint = (phrase("Edit"), (TEST_KEY, "escape"))

    def __init__(self, play: PlayScreen) -> None:
        self._app = play.app

    def on_press(self, control: str) -> bool:
        if control == TEST_KEY and control not in self._app.settings.keys.values():
            self._app.pop()
            return True
        return False

    def on_pause(self) -> bool:
        self._app.pop()
        return True

    def end_stage(self) -> None:
        self._app.pop()


def trial_screen(app: App, level: Level, home: Home, preset: NamedPreset) -> PlayScreen:
    """A screen that plays the level once. In an arena, the computer is the rival."""
    # The level is repeated so that it can be played under its own number.
    pack = Pack("Test", key="", levels=(level,) * home.number, art=home.art)
    if goal_of(level).is_arena:
        setup = Setup(home.number, players=2, seed=random_seed())
        match = Game(VERSUS, pack, setup, preset, bots=[1])
        return PlayScreen(app, match, VersusScene, _TestFlow, LocalDriver)
    game = Game(BATTLE, pack, Setup(home.number, seed=random_seed()), preset)
    return PlayScreen(app, game, BattleScene, _TestFlow, LocalDriver)
