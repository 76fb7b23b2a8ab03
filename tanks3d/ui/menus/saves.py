"""The unfinished games: each is shown as it was left, to be continued or dropped."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from tanks3d.errors import UserError
from tanks3d.match import saves
from tanks3d.match.game import Game
from tanks3d.storage.shelves import SAVES
from tanks3d.text import phrase, tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.menu import Item, MenuScreen, Question
from tanks3d.ui.menus.recorded_games import Description, describe
from tanks3d.ui.play.flow import start
from tanks3d.ui.scenes.backdrops import preview
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import LEFT
from tanks3d.ui.toolkit.palette import MARGIN

_PICTURE_AFTER: Final = 0.08
"""Seconds on a row, so that running down the list does not build every game's scene."""


class SavesScreen(MenuScreen):
    title = phrase("Continue")
    width, value_width = 440, 170
    row_height = 42
    align = LEFT
    at_the_side = freezes_scene = True

    def __init__(self, app: App, play: Callable[[Game], None] | None = None) -> None:
        super().__init__(app)
        self._play = play or partial(start, app)
        self._dropping = False
        self._shown: object = None
        self._stage_name = ""
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._saves: dict[Path, Description] = {p: describe(p) for p in SAVES.latest_first()}
        self._dropping &= bool(self._saves)

    @property
    def _selected_path(self) -> Path | None:
        return next(iter(list(self._saves)[self.selected :]), None)

    def update(self, seconds: float) -> None:
        wanted = self._selected_path, self.app.overlay.size
        rested = not self._shown or self.app.now > self.app.last_stirred + _PICTURE_AFTER
        if wanted[0] and wanted != self._shown and rested:
            self._shown, self._stage_name = wanted, ""
            with suppress(UserError):
                game = saves.glimpse(wanted[0])
                preview(self.app, game, self.width + MARGIN)
                self._stage_name = widgets.name_to_show(game.stage.level)

    def facts(self) -> object:
        return self._shown

    def items(self) -> Sequence[Item]:
        games = []
        for path, about in self._saves.items():
            name = self._stage_name * (self._shown == (path, self.app.overlay.size))
            details = " · ".join(filter(None, (name, about.company, about.progress)))
            choose = partial(self._ask_to_drop if self._dropping else self._resume, path)
            games.append(Item(about.what, choose, about.when, help=details))
        if self._dropping:
            return [*games, Item(tr("Done"), self._toggle_dropping)]
        drop = [Item(tr("Drop a game…"), self._toggle_dropping)] * bool(games)
        return [*games, *drop, Item(tr("Back"), self.app.pop)]

    def intro(self) -> str:
        return tr("Choose the game to drop.") if self._dropping else ""

    def _toggle_dropping(self) -> None:
        self._dropping, self.selected = not self._dropping, 0

    def _resume(self, path: Path) -> None:
        work = partial(saves.resume, path)
        self.app.push(Busy(self.app, tr("Continuing"), work, self._play))

    def _ask_to_drop(self, path: Path) -> None:
        def drop() -> None:
            saves.drop(path)
            self.on_uncovered()

        about = self._saves[path]
        text = " · ".join((about.what, about.company, about.progress))
        self.app.push(Question(self.app, tr("Drop this game?"), text, Item(tr("Drop it"), drop)))
