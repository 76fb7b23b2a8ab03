"""The screen between stages on which each person in turn picks one of three upgrades."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import device_of
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.battle import BattleScene
from tanks3d.ui.scenes.kinds import paint_upgrade_icon
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, list_route
from tanks3d.ui.toolkit.layout import Layout, columns

_WIDTH: Final = 876
_CARD_WIDTH: Final = 268
_CARD_HEIGHT: Final = 310
_CARD_GAP: Final = 12
_CARD_ICON_SIZE: Final = 128
_CARD_TITLE_SIZE: Final = 24
_OWNED_HEIGHT: Final = 44
_OWNED_GAP: Final = 20
_OWNED_ICON_SIZE: Final = 46
_OWNED_PITCH: Final = 58
_MOVES: Final = {"left": -1, "right": 1}


class UpgradeChoice(Screen):
    """When all have picked, it closes and calls `then` with each seat's pick."""

    def __init__(
        self,
        play: PlayScreen,
        scene: BattleScene,
        seating: Seating,
        choosers: Sequence[int],
        then: Callable[[dict[int, str]], object],
    ) -> None:
        """`seating` is that of the stage to come, and `choosers` the seats that are asked."""
        super().__init__(play.app)
        self._play = play
        self._players = scene.stage.players
        self._seating = seating
        self._waiting = list(choosers)
        self._then = then
        self._picks: dict[int, str] = {}
        self._call_next()

    def _call_next(self) -> None:
        self._seat = self._waiting.pop(0)
        self.offers = self._play.game.campaign.offers(self._seat)
        middle = len(self.offers) // 2
        route = list_route(len(self.offers), _MOVES, wraps=True)
        self.cursor = Cursor(self.app.mixer, middle, route, self._pick, choose_sound="upgrade")
        self.wait_for_rest()

    def on_press(self, control: str) -> bool:
        """Nobody picks for somebody else, unless that person has no device left to pick with."""
        if self.action_of(control) == "back":
            return False
        devices = self._seating.devices
        if not devices.device_of(self._seat, self.app.devices.pads.plugged):
            return False
        owner = devices.seat_of(device_of(control, self.app.settings))
        return owner not in (None, self._seat)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._play.pause_between_stages()
        else:
            self.cursor.on_action(action)

    def _pick(self, index: int) -> None:
        self._picks[self._seat] = self.offers[index]
        if self._waiting:
            self._call_next()
        else:
            self.app.pop()
            self._then(self._picks)

    @property
    def _title(self) -> str:
        if len(self._play.game.people) > 1:
            return tr("{name}: choose an upgrade", name=name_of(self._seat, self._seating.seats))
        return tr("Choose an upgrade")

    @property
    def _accent(self) -> palette.Tint:
        return palette.PLAYERS[colour_of(self._seat, self._seating.seats[self._seat])]

    def paint(self, canvas: Canvas) -> None:
        owned = Counter(self._players[self._seat].career.upgrades)
        height = _CARD_HEIGHT
        if owned:
            height += _OWNED_GAP + _OWNED_HEIGHT
        frame = canvas.centred(_WIDTH, widgets.dialog_height(height))
        room = Layout(widgets.dialog(canvas, self._title, frame, self._accent))

        count = len(self.offers)
        cards = room.top(_CARD_HEIGHT).centred(count * (_CARD_WIDTH + _CARD_GAP) - _CARD_GAP)
        for index, box in enumerate(columns(cards, count, _CARD_GAP)):
            self._paint_card(canvas, box, index, owned[self.offers[index]])
        if owned:
            _paint_owned(canvas, room.bottom(_OWNED_HEIGHT), owned)
        left, right, choose = self._keys()
        widgets.hints(canvas, [([left, right], tr("Move")), ([choose], tr("Choose"))])

    def _paint_card(self, canvas: Canvas, box: Box, index: int, count_owned: int) -> None:
        name = self.offers[index]
        lit = index == self.cursor.place
        canvas.panel(box, self._accent if lit else palette.BUTTON, cut=10)
        canvas.panel(box.inset(4), palette.BUTTON if lit else palette.INK, cut=8)
        self.cursor.hotspot(canvas, box, index)

        room = Layout(box.inset(12, 0))
        room.top(18)
        paint_upgrade_icon(canvas, name, *room.top(_CARD_ICON_SIZE).middle, _CARD_ICON_SIZE)
        ink = self._accent if lit else palette.TEXT
        canvas.label(lore.title_of(lore.UPGRADES, name), room.top(44), _CARD_TITLE_SIZE, ink)
        words = room.top(92).inset(4, 0)
        about = lore.about(lore.UPGRADES, name)
        widgets.paragraph(canvas, about, words, palette.MEDIUM, palette.TEXT)
        if count_owned:
            more = tr("Adds to the {count} that you have", count=count_owned)
            canvas.label(more, room.bottom(40).inset(4, 0), palette.SMALL, palette.GOOD)

    def _keys(self) -> list[str]:
        """The labels of left, right and choose. With several people here, the chooser's own."""
        devices = self.app.devices
        device = self._seating.devices.device_of(self._seat, devices.pads.plugged)
        if len(self._seating.here) < 2 or not device:
            return prompts.for_menu(devices, "left", "right", "choose")
        if pad := devices.pads.plugged.get(device):
            return [pad.label(button) for button in ("left", "right", "a")]
        return prompts.on_keys(devices, self.app.settings, device, "left", "right", "fire")


def _paint_owned(canvas: Canvas, box: Box, owned: Counter[str]) -> None:
    """A row of the upgrades that the player has already, with how many of each."""
    row = box.centred(min(_OWNED_PITCH * len(owned), box.width))
    for cell, (name, count) in zip(columns(row, len(owned)), owned.items(), strict=True):
        paint_upgrade_icon(canvas, name, *cell.middle, _OWNED_ICON_SIZE)
        if count > 1:
            canvas.text(f"×{count}", *cell.moved(right=8, down=18).middle, palette.SMALL)
