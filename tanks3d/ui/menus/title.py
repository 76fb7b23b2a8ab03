"""The first screen."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.match.game import Game, board_of, random_seed
from tanks3d.match.modes import BATTLE, ONSLAUGHT
from tanks3d.rules.game import Setup
from tanks3d.rules.level import Level
from tanks3d.storage import boards
from tanks3d.storage.levels import packs
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.presets import NamedPreset, preset_for
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.library.stage_choice import StageChoice
from tanks3d.ui.menus.bonus import BonusGames
from tanks3d.ui.menus.levels import LevelsMenu
from tanks3d.ui.menus.onslaught import OnslaughtSetup
from tanks3d.ui.menus.replays import ReplaysScreen
from tanks3d.ui.menus.rules_choice import RulesScreen
from tanks3d.ui.menus.saves import SavesScreen
from tanks3d.ui.menus.setup import TEAMS
from tanks3d.ui.names import pack_name, rules_name
from tanks3d.ui.options.settings import SettingsScreen
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import FULLSCREEN_CHORD
from tanks3d.ui.play.flow import start
from tanks3d.ui.play.scores import HighScores
from tanks3d.ui.scenes.backdrops import Demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.render.textures import picture

_LEFT: Final = 40


class TitleScreen(MenuScreen):
    """It stays at the bottom of the stack, also under a game started from the command line."""

    row_height = 39

    def __init__(self, app: App, pack: Pack[Level] | None = None) -> None:
        super().__init__(app)
        self.pack = pack or packs.campaign()
        self._rules_then = app.settings.rules
        """A pack's own rules hold until the player chooses others."""
        self._saves = bool(SAVES.latest_first())

    @property
    def preset(self) -> NamedPreset:
        """Read afresh for each game, so that edits to its file count at once."""
        rules = self.pack.rules if self.app.settings.rules == self._rules_then else None
        return preset_for(self.pack.name, rules, self.app.settings.rules)

    def on_uncovered(self) -> None:
        if (saves := bool(SAVES.latest_first())) != self._saves:
            self._saves, self.selected = saves, 0
        if not isinstance(self.app.scene, Demo):
            self.app.show_scene(Demo(self.app))
        self.app.mixer.tune("title", repeat=True)

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            *([Item(tr("Continue"), lambda: app.push(SavesScreen(app)))] if self._saves else []),
            *(Item(tr(team), partial(self._choose_stage, team)) for team in TEAMS),
            Item(tr("Onslaught"), lambda: app.push(OnslaughtSetup(app, self.preset))),
            Item(tr("Bonus games"), lambda: app.push(BonusGames(app, self.preset))),
            Item(
                tr("Rules: {name}", name=rules_name(app.settings.rules)),
                lambda: app.push(RulesScreen(app)),
            ),
            Item(tr("Levels"), lambda: app.push(LevelsMenu(app, self._use_pack))),
            Item(tr("Replays"), lambda: app.push(ReplaysScreen(app))),
            Item(tr("High scores"), self._show_scores),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit"), app.close_screens),
        ]

    def _choose_stage(self, team: str) -> None:
        players, bots = TEAMS[team]

        def chosen(stage: int) -> None:
            start(
                self.app,
                Game(
                    BATTLE, self.pack, Setup(stage, players, seed=random_seed()), self.preset, bots
                ),
            )

        board = board_of(BATTLE, self.preset, self.pack.key)
        won = boards.feats(self.app.records, board, self.pack)
        self.app.push(StageChoice(self.app, self.pack, chosen, won))

    def _use_pack(self, pack: Pack[Level]) -> None:
        self.app.close_screens(keep=1)
        self._rules_then = self.app.settings.rules
        self.pack, self.selected = pack, int(self._saves)
        self._choose_stage(next(iter(TEAMS)))

    def _show_scores(self) -> None:
        tables = {pack_name(self.pack.name): board_of(BATTLE, self.preset, self.pack.key)}
        tables[tr(ONSLAUGHT.title)] = board_of(ONSLAUGHT, self.preset, "random")
        self.app.push(
            HighScores(self.app, tables, tr("Rules: {name}", name=rules_name(self.preset.name)))
        )

    def on_action(self, action: str) -> None:
        if action == "back":
            self.selected = len(self.items()) - 1
        else:
            super().on_action(action)

    def paint(self, canvas: Canvas) -> None:
        logo = Box(_LEFT - 8, 22, 640, 125)
        canvas.picture(self.app.overlay.picture("logo", logo, lambda: picture("logo")), logo)
        items = self.items()
        room = Box(_LEFT + 12, 176, 240, len(items) * self.row_height)
        canvas.panel(Box(_LEFT, room.y - 12, room.width + 24, room.height + 19), palette.PANEL, 12)
        self.paint_items(canvas, items, room)
        if self.pack.key != packs.campaign().key:
            widgets.pill(
                canvas,
                tr("Levels: {name}", name=pack_name(self.pack.name)[:24]),
                canvas.height - 76,
            )
        devices = self.app.devices
        hints = [
            (prompts.for_menu(devices, "up", "down"), tr("Move")),
            (prompts.for_menu(devices, "choose"), tr("Choose")),
        ]
        if canvas.width >= 1100 and not devices.pad_in_use:
            hints.append(([FULLSCREEN_CHORD], tr("Fullscreen")))
        widgets.hints(canvas, hints)
