"""Between stages: each person in turn picks one of three upgrades."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from tanks3d.match.seating import Seating
from tanks3d.text import tr
from tanks3d.ui.names import colour_of, name_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import device_of
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.scenes import lore
from tanks3d.ui.scenes.kinds import paint_upgrade_icon
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas

_PITCH: Final = 280
_HEIGHT: Final = 310


class UpgradeChoice(Screen):
    def __init__(
        self,
        play: HintedPlay,
        seating: Seating,
        choosers: Sequence[int],
        then: Callable[[dict[int, str]], object],
    ) -> None:
        """`seating` is that of the stage to come, and `choosers` the seats that are asked."""
        super().__init__(play.app)
        self._play = play
        self._seating = seating
        self._waiting = list(choosers)
        self._then = then
        self._picks: dict[int, str] = {}
        self._call_next()

    def _call_next(self) -> None:
        self._seat = self._waiting.pop(0)
        self.offers = self._play.game.campaign.offers(self._seat)
        self.selected = len(self.offers) // 2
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
        if action in ("left", "right"):
            self._select((self.selected + (1 if action == "right" else -1)) % len(self.offers))
        elif action == "choose":
            self._pick(self.selected)
        elif action == "back":
            self._play.pause_between_stages()

    def _select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.mixer.play("menu_move")

    def _pick(self, index: int) -> None:
        self._picks[self._seat] = self.offers[index]
        self.app.mixer.play("upgrade")
        if self._waiting:
            self._call_next()
        else:
            self.app.pop()
            self._then(self._picks)

    def paint(self, canvas: Canvas) -> None:
        game, seat = self._play.game, self._seat
        owned = Counter(self._play.scene.stage.players[seat].career.upgrades)
        accent = palette.PLAYERS[colour_of(seat, self._seating.seats[seat])]
        title = tr("Choose an upgrade")
        if len(game.people) > 1:
            title = tr("{name}: choose an upgrade", name=name_of(seat, self._seating.seats))
        frame = canvas.centred(3 * _PITCH + 36, widgets.HEADER + _HEIGHT + 24 + 64 * bool(owned))
        room = widgets.dialog(canvas, title, frame, accent)
        left = room.middle[0] - len(self.offers) * _PITCH / 2 + 6
        for index, name in enumerate(self.offers):
            box, lit = (
                Box(left + index * _PITCH, room.y, _PITCH - 12, _HEIGHT),
                index == self.selected,
            )
            canvas.panel(box, accent if lit else palette.BUTTON, 10)
            canvas.panel(box.inset(4), palette.BUTTON if lit else palette.INK, 8)
            canvas.hotspot(box, partial(self._pick, index), partial(self._select, index))
            x, ink = box.middle[0], accent if lit else palette.TEXT
            paint_upgrade_icon(canvas, name, x, box.y + 82, 128)
            canvas.text(
                lore.title_of(lore.UPGRADES, name), x, box.y + 168, 24, ink, CENTRE, box.width - 24
            )
            words = Box(box.x + 16, box.y + 190, box.width - 32, 92)
            widgets.paragraph(canvas, lore.about(lore.UPGRADES, name), words, 17, palette.TEXT)
            if owned[name]:
                more = tr("Adds to the {count} that you have", count=owned[name])
                canvas.text(
                    more, x, box.bottom - 20, palette.SMALL, palette.GOOD, CENTRE, words.width
                )
        pitch = min(58, room.width / max(len(owned), 1))
        for index, (name, count) in enumerate(owned.items()):
            x, y = room.middle[0] + (index - (len(owned) - 1) / 2) * pitch, room.bottom - 22
            paint_upgrade_icon(canvas, name, x, y, 46)
            canvas.text(f"×{count}" * (count > 1), x + 8, y + 18, palette.SMALL)
        *moves, choose = self._keys()
        widgets.hints(canvas, [(moves, tr("Move")), ([choose], tr("Choose"))])

    def _keys(self) -> list[str]:
        """With several people here, those of the player whose turn it is."""
        devices, seating = self.app.devices, self._seating
        device = seating.devices.device_of(self._seat, devices.pads.plugged)
        if len(seating.here) < 2 or not device:
            return prompts.for_menu(devices, "left", "right", "choose")
        if pad := devices.pads.plugged.get(device):
            return [pad.label(button) for button in ("left", "right", "a")]
        return prompts.on_keys(devices, self.app.settings, device, "left", "right", "fire")
