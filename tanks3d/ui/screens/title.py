"""The first screen."""

from collections.abc import Sequence
from functools import partial
from secrets import randbits
from typing import Final

from tanks3d.match.game import Game, board_of
from tanks3d.rules.battle.campaign import Setup
from tanks3d.storage.levels import packs
from tanks3d.ui import palette, widgets
from tanks3d.ui.app import App
from tanks3d.ui.canvas import Box, Canvas
from tanks3d.ui.demo import Demo
from tanks3d.ui.editor.screen import EditorScreen
from tanks3d.ui.menu import Item, MenuScreen
from tanks3d.ui.screens.library import LibraryScreen
from tanks3d.ui.screens.options import ControlsScreen, SettingsScreen
from tanks3d.ui.screens.play import PlayScreen
from tanks3d.ui.screens.scores import ScoresScreen
from tanks3d.ui.screens.stage_choice import StageChoice
from tanks3d.view.textures import picture

_LEFT: Final = 48


class TitleScreen(MenuScreen):
    """It stays at the bottom of the stack, also under a game started from the command line."""

    def __init__(self, app: App, pack: packs.Pack) -> None:
        super().__init__(app)
        self.pack = pack

    def on_uncovered(self) -> None:
        if not isinstance(self.app.scene, Demo):
            self.app.show_scene(Demo(self.app, packs.campaign().levels))
        self.app.mixer.tune("title", repeat=True)

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item("1 Player", partial(self._choose_stage, 1)),
            Item("2 Players", partial(self._choose_stage, 2)),
            Item("Load levels", lambda: app.push(LibraryScreen(app, self._use_pack))),
            Item("Level editor", lambda: app.push(EditorScreen(app))),
            Item(
                "High scores",
                lambda: app.push(ScoresScreen(app, board_of(self.pack), self.pack.name)),
            ),
            Item("Settings", lambda: app.push(SettingsScreen(app))),
            Item("Controls", lambda: app.push(ControlsScreen(app))),
            Item("Quit", app.close_screens),
        ]

    def _choose_stage(self, players: int) -> None:
        def start(stage: int) -> None:
            self.app.close_screens(keep=1)
            self.app.push(
                PlayScreen(self.app, Game(self.pack, Setup(stage, players, seed=randbits(31))))
            )

        self.app.push(StageChoice(self.app, self.pack, start, board_of(self.pack)))

    def _use_pack(self, pack: packs.Pack) -> None:
        self.pack, self.selected = pack, 0
        self._choose_stage(1)

    def on_action(self, action: str) -> None:
        if action == "back":
            self.selected = len(self.items()) - 1
        else:
            super().on_action(action)

    def paint(self, canvas: Canvas) -> None:
        logo = Box(_LEFT - 8, 30, 640, 125)
        canvas.picture(self.app.overlay.picture("logo", logo, lambda: picture("logo")), logo)
        items = self.items()
        room = Box(_LEFT + 14, 190, 272, len(items) * self.row_height)
        canvas.panel(Box(_LEFT, room.y - 14, room.width + 28, room.height + 23), palette.PANEL, 12)
        self.paint_items(canvas, items, room)
        widgets.hints(canvas, [("↑ ↓", "Move"), ("Enter", "Choose"), ("F11", "Fullscreen")])
