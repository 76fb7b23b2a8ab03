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
from tanks3d.ui.menus.mode_table import MODE_ROWS
from tanks3d.ui.menus.recorded_games import Description, describe
from tanks3d.ui.menus.starting import start
from tanks3d.ui.scenes.backdrops import preview
from tanks3d.ui.toolkit import widgets
from tanks3d.ui.toolkit.canvas import LEFT
from tanks3d.ui.toolkit.palette import MARGIN

_PICTURE_AFTER: Final = 0.08
"""Seconds on a row, so that running down the list does not build every game's scene."""


class SavesScreen(MenuScreen):
    """Lists the newest game of each mode. One row brings out the older ones."""

    title = phrase("Continue")
    width = 440
    value_width = 170
    row_height = 42
    align = LEFT
    at_the_side = True
    freezes_scene = True

    def __init__(self, app: App, play: Callable[[Game], None] | None = None) -> None:
        super().__init__(app)
        self._play = play or partial(start, app)
        self._dropping = False
        """Whether choosing a game drops it, rather than continuing it."""
        self._lists_older = False
        self._shown: object = None
        """The save that the scene shows, with the size of the window that it was built for."""
        self._stage_name = ""
        self.on_uncovered()

    def on_uncovered(self) -> None:
        self._saves: dict[Path, Description] = {
            path: describe(path) for path in SAVES.latest_first()
        }
        if not self._saves:
            self._dropping = False

    @property
    def _listed(self) -> list[Path]:
        newest_by_mode: dict[str, Path] = {}
        for path, about in self._saves.items():
            newest_by_mode.setdefault(about.mode, path)
        newest = list(newest_by_mode.values())
        if self._lists_older or self._dropping:
            return newest + [path for path in self._saves if path not in newest]
        return newest

    def _is_shown(self, path: Path) -> bool:
        return self._shown == (path, self.app.overlay.size)

    def update(self, seconds: float) -> None:
        paths = self._listed
        if self.selected >= len(paths) or self._is_shown(paths[self.selected]):
            return
        has_rested = self.app.now > self.app.last_stirred + _PICTURE_AFTER
        if has_rested or not self._shown:
            self._show(paths[self.selected])

    def _show(self, path: Path) -> None:
        self._shown = path, self.app.overlay.size
        self._stage_name = ""
        with suppress(UserError):  # choosing it says what is wrong
            game = saves.glimpse(path)
            preview(self.app, game, MODE_ROWS[game.mode.name].scene, self.width + MARGIN)
            self._stage_name = widgets.name_to_show(game.stage.level)

    def facts(self) -> object:
        return self._shown

    def items(self) -> Sequence[Item]:
        items = [self._item_for(path) for path in self._listed]
        if self._dropping:
            return [*items, Item(tr("Done"), self._toggle_dropping)]
        if older := len(self._saves) - len(items):
            items.append(Item(tr("Older games…"), self._list_older, str(older)))
        if self._saves:
            items.append(Item(tr("Drop a game…"), self._toggle_dropping))
        return [*items, Item(tr("Back"), self.app.pop)]

    def _item_for(self, path: Path) -> Item:
        about = self._saves[path]
        stage_name = self._stage_name if self._is_shown(path) else ""
        details = [part for part in (stage_name, about.players, about.progress) if part]
        choose = self._ask_to_drop if self._dropping else self._resume
        return Item(about.what, partial(choose, path), about.when, help=" · ".join(details))

    def intro(self) -> str:
        return tr("Choose the game to drop.") if self._dropping else ""

    def _list_older(self) -> None:
        self._lists_older = True

    def _toggle_dropping(self) -> None:
        self._dropping = not self._dropping
        self.selected = 0

    def _resume(self, path: Path) -> None:
        work = partial(saves.resume, path)
        self.app.push(Busy(self.app, tr("Continuing"), work, self._play))

    def _ask_to_drop(self, path: Path) -> None:
        def drop() -> None:
            saves.drop(path)
            self.on_uncovered()

        about = self._saves[path]
        text = " · ".join((about.what, about.players, about.progress))
        self.app.push(Question(self.app, tr("Drop this game?"), text, Item(tr("Drop it"), drop)))
