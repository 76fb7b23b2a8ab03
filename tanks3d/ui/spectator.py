"""Drawing a game that somebody else steps, such as an agent's environment."""

import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from PIL import Image

from tanks3d.match.game import Game
from tanks3d.rules.game import AnyEvent
from tanks3d.ui.capture import FRAMES_TO_SETTLE, TICK, open_loop
from tanks3d.ui.platform.engine import Display
from tanks3d.ui.platform.snapshots import grab

if TYPE_CHECKING:
    from tanks3d.ui.loop import Loop
    from tanks3d.ui.play.watching import WatchingScreen


@cache
def _the_loop(size: tuple[int, int], window: bool) -> "Loop":
    if _the_loop.cache_info().currsize:
        raise RuntimeError("a process has one engine, so all that draw need one size and one mode")
    return open_loop(Display(size), window)


class Spectator:
    """Shows one game's real scene and HUD. Several can take turns at the one engine."""

    def __init__(self, camera: str, size: tuple[int, int], window: bool) -> None:
        self._camera = camera
        self._loop = _the_loop(size, window)
        self._app = self._loop.app
        self._screen: WatchingScreen | None = None
        self._unshown_seconds = 0.0
        self._shown_at = time.perf_counter()

    def watch(self, game: Game) -> None:
        """Show this game from now on, or the same one after a leap in time."""
        self._game = game
        self._screen = None

    @property
    def _is_on_screen(self) -> bool:
        return self._screen in self._app.screens

    def tick(self, events: Sequence[AnyEvent]) -> None:
        """Call after each tick of the game."""
        self._unshown_seconds += TICK
        if self._screen and self._is_on_screen:
            self._screen.scene.tick(events, audible=False)

    def _draw(self) -> None:
        if not self._is_on_screen:
            self._come_on_screen()
        self._loop.frame(self._unshown_seconds)
        self._unshown_seconds = 0

    def _come_on_screen(self) -> None:
        # These need the engine to have started.
        from tanks3d.ui.menus.mode_table import MODE_ROWS
        from tanks3d.ui.play.watching import WatchingScreen

        app = self._app
        app.change_settings(later=True, camera=self._camera)
        self._screen = WatchingScreen(app)
        self._screen.scene = MODE_ROWS[self._game.mode.name].scene(app, self._game)
        app.close_screens()
        app.show_scene(self._screen.scene)
        app.push(self._screen)
        for _ in range(FRAMES_TO_SETTLE):
            self._loop.frame(0)

    def picture(self) -> Image.Image:
        self._draw()
        return grab(self._app.base.win)

    def show(self) -> None:
        """Draw in the window, and no sooner than a game in real time would."""
        time.sleep(max(self._shown_at + self._unshown_seconds - time.perf_counter(), 0))
        self._shown_at = time.perf_counter()
        self._draw()

    def close(self) -> None:
        if self._is_on_screen:
            self._app.close_screens()
