"""The pause menu, over the field."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.match.game import Game
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import PREVIEW_GAP, Item, MenuScreen
from tanks3d.ui.options.settings import SettingsScreen
from tanks3d.ui.platform.actions import menu_action, pad_button, play_action
from tanks3d.ui.play.pause_builds import paint_builds
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH, GAP
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.layout import Layout
from tanks3d.ui.toolkit.palette import MARGIN

_HUD_COLUMN: Final = MARGIN + CARD_WIDTH + GAP
"""The room at each side of the window that the players' cards can take."""


class PauseScreen(MenuScreen):
    title = phrase("Paused")
    width = 232
    row_height = 42
    at_the_side = True
    freezes_scene = True

    def __init__(
        self, app: App, game: Game, own_items: Callable[[], Sequence[Item]], in_play: bool = True
    ) -> None:
        """`own_items` gives those that depend on the game. They come after Resume.

        `in_play` it stands clear of the HUD. Between stages it hides the screen that it interrupts.
        """
        super().__init__(app)
        self.shows_screen_below = in_play
        self._game = game
        self._hud_column = _HUD_COLUMN if in_play else MARGIN
        if len(game.seats) > 1:
            self.side_margin = self._hud_column
        self._own_items = own_items
        app.mixer.play("pause")

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            Item(tr("Resume"), app.pop),
            *self._own_items(),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit to title"), app.back_to_first_screen),
            Item(tr("Quit game"), app.close_screens),
        ]

    def paint_frame(self, canvas: Canvas, box: Box) -> Box:
        beside = Layout(box._replace(width=canvas.width - box.x))
        beside.left(box.width, PREVIEW_GAP)
        beside.right(self._hud_column if len(self._game.seats) > 1 else MARGIN)
        paint_builds(canvas, beside.rest, self._game)
        return super().paint_frame(canvas, box)

    def on_press(self, control: str) -> bool:
        """What paused the game resumes it, unless that is a key which the menu itself needs."""
        settings = self.app.settings
        is_menu_key = menu_action(control, settings) and not pad_button(control)
        if play_action(control, settings).action == "pause" and not is_menu_key:
            self.app.pop()
            return True
        return super().on_press(control)
