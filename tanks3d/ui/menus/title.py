"""The title screen, with the main menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.levels.collection import library, old_keys, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import Game
from tanks3d.match.saves import bring_back_sound_saves
from tanks3d.rules.level import Level
from tanks3d.storage.last_room import interrupted_room
from tanks3d.storage.shelves import SAVES
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import ROW_GAP, Item, MenuScreen
from tanks3d.ui.menus.battle_cards import CampaignCard
from tanks3d.ui.menus.cards import Card
from tanks3d.ui.menus.field_guide import FieldGuide
from tanks3d.ui.menus.friends.card import FriendsCard
from tanks3d.ui.menus.friends.rejoining import way_back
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

_LOGO: Final = Box(32, 22, 640, 125)
_MENU_LEFT: Final = 52
_MENU_TOP: Final = 176
_MENU_WIDTH: Final = 220
_MENU_PADDING: Final = 12
_WIDTH_FOR_THREE_HINTS: Final = 1100


def _cards(plan: Plan) -> list[Card]:
    """The modes for several players, then playing those online, then the modes for one."""
    rows = MODE_ROWS.values()
    for_several = [row.card(plan, row) for row in rows if row.is_for_several]
    for_one = [row.card(plan, row) for row in rows if not row.is_for_several]
    return [*for_several, FriendsCard(plan), *for_one]


def _own_levels(game: Game) -> Pack[Level] | None:
    """The levels of a game, if they are a pack that the player has loaded."""
    if game.pack.key in ("", packs.campaign().key, old_keys.LOST):
        return None
    return library.as_it_is_today(game.pack) if game.under_way else game.pack


class TitleScreen(MenuScreen):
    """The main menu. It is always at the bottom of the stack, even under a command line's game."""

    back_selects_last_item = True
    row_height = 44

    def __init__(self, app: App, game: Game | None = None) -> None:
        """If the program began with a `game`, Play opens at its mode and its levels."""
        super().__init__(app)
        self.plan = Plan(app, partial(start, app))
        self.modes = ModesScreen(self.plan, _cards(self.plan))
        bring_back_sound_saves()
        self._has_saves = bool(SAVES.latest_first())
        self._room = interrupted_room()
        if game:
            self._carry_on_from(game)

    def _carry_on_from(self, game: Game) -> None:
        card = next(card for card in self.modes.cards if card.name == game.mode.name)
        self.modes.card = card
        if not isinstance(card, CampaignCard):
            return
        if pack := _own_levels(game):
            self.plan.load(pack)
            card.uses_loaded_levels = True

    def on_uncovered(self) -> None:
        has_saves = bool(SAVES.latest_first())
        room = interrupted_room()
        if has_saves != self._has_saves or room != self._room:  # the other rows have moved
            self._has_saves = has_saves
            self._room = room
            self.selected = 0
        show_demo(self.app)

    def items(self) -> Sequence[Item]:
        app = self.app
        items = [
            Item(tr("Play"), self._play),
            Item(tr("Levels"), lambda: app.push(LevelsMenu(app, self._use_pack))),
            Item(tr("Replays"), lambda: app.push(ReplaysScreen(app))),
            Item(tr("Field guide"), self._open_field_guide),
            Item(tr("Settings"), lambda: app.push(SettingsScreen(app))),
            Item(tr("Quit"), app.close_screens),
        ]
        if self._has_saves:
            items.insert(0, Item(tr("Continue"), lambda: app.push(SavesScreen(app))))
        if self._room:
            items.insert(0, way_back(self.plan, self._room))
        return items

    def _open_field_guide(self) -> None:
        """Its figures are Expedition's, since that is where the convoy is met."""
        preset = self.plan.preset().values
        base_hits = preset.battle.base_hits + preset.expedition.extra_base_hits
        rules = replace(preset.battle, base_hits=base_hits)
        self.app.push(FieldGuide(self.app, rules, preset.expedition.tanks))

    def _play(self) -> None:
        self.modes.selected = 0
        self.app.push(self.modes)
        self.modes.on_uncovered()

    def _use_pack(self, pack: Pack[Level]) -> None:
        """Offer the stages of a pack that was just loaded, in the first mode that can play it."""
        self.plan.load(pack)
        cards = [card for card in self.modes.cards if isinstance(card, CampaignCard)]
        card = next(card for card in cards if card.loaded())
        self.app.close_screens(keep=1)
        self.selected = [item.choose for item in self.items()].index(self._play)
        card.uses_loaded_levels = True
        self.modes.show(card)
        self._play()
        card.pick_stage()

    def paint(self, canvas: Canvas) -> None:
        logo = self.app.overlay.picture("logo", _LOGO, lambda: picture("logo"))
        canvas.picture(logo, _LOGO)
        items = self.items()
        menu = Box(_MENU_LEFT, _MENU_TOP, _MENU_WIDTH, len(items) * self.row_height)
        buttons = menu._replace(height=menu.height - ROW_GAP)
        canvas.panel(buttons.inset(-_MENU_PADDING), palette.GLASS, cut=_MENU_PADDING)
        self.paint_items(canvas, items, menu)
        self._paint_hints(canvas)

    def _paint_hints(self, canvas: Canvas) -> None:
        devices = self.app.devices
        hints = [
            (prompts.for_menu(devices, "up", "down"), tr("Move")),
            (prompts.for_menu(devices, "choose"), tr("Choose")),
        ]
        if canvas.width >= _WIDTH_FOR_THREE_HINTS and not devices.pad_in_use:
            hints.append(([FULLSCREEN_CHORD], tr("Fullscreen")))
        widgets.hints(canvas, hints)
