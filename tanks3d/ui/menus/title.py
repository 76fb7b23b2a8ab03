"""The first screen."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tanks3d.levels.collection import library, old_keys, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.saves import bring_back_sound_saves
from tanks3d.rules.level import Level
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item, MenuScreen
from tanks3d.ui.menus.battle_cards import CampaignCard
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.field_guide import FieldGuide
from tanks3d.ui.menus.friends.card import FriendsCard
from tanks3d.ui.menus.levels import LevelsMenu
from tanks3d.ui.menus.mode_table import MODE_ROWS
from tanks3d.ui.menus.modes import ModesScreen
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.replays import ReplaysScreen
from tanks3d.ui.menus.saves import SavesScreen
from tanks3d.ui.menus.starting import start
from tanks3d.ui.options.settings import SettingsScreen
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import FULLSCREEN_CHORD
from tanks3d.ui.scenes.backdrops import show_demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.view.render.textures import picture

_LEFT: Final = 40


def _cards(plan: Plan) -> list[Card]:
    """The modes for several players, then playing those online, then the modes for one."""
    rows = MODE_ROWS.values()
    for_several = [row.card(plan, row) for row in rows if row.is_for_several]
    for_one = [row.card(plan, row) for row in rows if not row.is_for_several]
    return [*for_several, FriendsCard(plan), *for_one]


def _own_levels(game: Game) -> Pack[Level] | None:
    if game.pack.key in ("", packs.campaign().key, old_keys.LOST):
        return None
    return library.as_it_is_today(game.pack) if game.under_way else game.pack


class TitleScreen(MenuScreen):
    """It stays at the bottom of the stack, also under a game started from the command line."""

    row_height = 50

    def __init__(self, app: App, game: Game | None = None) -> None:
        """With a `game`, Play leads to more of the same."""
        super().__init__(app)
        self.plan = Plan(app, partial(start, app))
        self.modes = ModesScreen(self.plan, _cards(self.plan))
        bring_back_sound_saves()
        self._saves = bool(SAVES.latest_first())
        if game:
            self.modes.card = next(card for card in self.modes.cards if card.name == game.mode.name)
            if isinstance(card := self.modes.card, CampaignCard) and (pack := _own_levels(game)):
                self.plan.load(pack)
                card.uses_loaded_levels = True

    def on_uncovered(self) -> None:
        if (saves := bool(SAVES.latest_first())) != self._saves:
            self._saves, self.selected = saves, 0
        show_demo(self.app)

    def items(self) -> Sequence[Item]:
        app = self.app
        return [
            *([Item(tr("Continue"), lambda: app.push(SavesScreen(app)))] if self._saves else []),
            Item(tr("Play"), self._play),
            Item(tr("Levels"), lambda: app.push(LevelsMenu(app, self._use_pack))),
            Item(tr("Replays"), lambda: app.push(ReplaysScreen(app))),
            Item(
                tr("Field guide"),
                lambda: app.push(FieldGuide(app, self.plan.preset().values.battle)),
            ),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit"), app.close_screens),
        ]

    def _play(self) -> None:
        self.modes.selected = 0
        self.app.push(self.modes)
        self.modes.on_uncovered()

    def _use_pack(self, pack: Pack[Level]) -> None:
        """It goes to the first mode that can play it."""
        self.plan.load(pack)
        cards = [card for card in self.modes.cards if isinstance(card, CampaignCard)]
        card = next(card for card in cards if card.loaded())
        self.app.close_screens(keep=1)
        self.selected, card.uses_loaded_levels = int(self._saves), True
        self.modes.show(card)
        self._play()
        card.pick_stage()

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
        devices = self.app.devices
        hints = [
            (prompts.for_menu(devices, "up", "down"), tr("Move")),
            (prompts.for_menu(devices, "choose"), tr("Choose")),
        ]
        if canvas.width >= 1100 and not devices.pad_in_use:
            hints.append(([FULLSCREEN_CHORD], tr("Fullscreen")))
        widgets.hints(canvas, hints)
