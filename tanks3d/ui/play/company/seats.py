"""The seat screen: joining, names, colours and teams. Everyone has a cursor of their own."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tanks3d.levels.ours.checks import clean_name
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import LONGEST_NAME, Style
from tanks3d.text import phrase, tr, trc
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.dialogs.text_prompt import TextPrompt
from tanks3d.ui.names import colour_of, seat_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import KEYBOARD_HALVES, device_of
from tanks3d.ui.play.company.party import Party
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_ROW: Final = 40
_PORTRAIT: Final = 190
_DONE: Final = 9
"""The row of the button that is under all the cards."""
_STYLES: Final = {"guard": phrase("Guards the base"), "hunt": phrase("Hunts")}
_HALVES: Final = dict(
    zip(KEYBOARD_HALVES, (phrase("Keyboard, left"), phrase("Keyboard, right")), strict=True)
)


def ask_name(app: App, seat: int, name: str, accept: Callable[[str], object]) -> None:
    def clean(text: str) -> None:
        accept(clean_name(text)[:LONGEST_NAME])

    app.push(
        TextPrompt(
            app, tr("Name of {player}", player=seat_name(seat)), name, clean, most=LONGEST_NAME
        )
    )


class SeatsScreen(Screen):
    def __init__(
        self,
        app: App,
        party: Party,
        done: Item,
        *,
        rivals: bool = False,
        teams: bool = False,
        computers: bool = True,
    ) -> None:
        """`rivals` play against each other, and with `teams` in two sides."""
        super().__init__(app)
        self.party, self._done, self._rivals, self._teams = party, done, rivals, teams
        self._computers = computers
        device, taken = app.devices.device_in_use(app.settings), party.devices
        if device not in taken and not set(party.people) <= set(taken.values()):
            party.join(device or KEYBOARD_HALVES[0])
        self._steering = self._opener = device
        self._cursors = {self._host: (0, _DONE)}
        """By device: a column and a row."""

    @property
    def _host(self) -> str:
        """The device whose cursor the mouse, and whatever has not joined, moves too."""
        devices = self.party.devices
        return self._opener if self._opener in devices else min(devices, default="")

    def _cursor(self, device: str) -> tuple[int, int]:
        column, row = self._cursors.get(device) or (self.party.devices.get(device, 0), 1)
        return column, row if row == _DONE else min(row, len(self.rows(column)) - 1)

    def rows(self, number: int) -> list[Item]:
        party = self.party
        style: Style = "hunt" if self._rivals else "guard"
        if not (seat := party.seats.get(number)):
            if not (self._computers and number in party.free):
                return [Item(tr("Free") if number in party.free else tr("Taken"))]
            return [Item(tr("Add the computer"), partial(party.add, number, style))]
        rows = [Item(tr("Colour"), partial(party.recolour, number))]
        if not seat.computer:
            rename = partial(
                ask_name, self.app, number, seat.name, lambda n: party.change(number, name=n)
            )
            rows.insert(0, Item(trc("player", "Name"), rename))
        elif not self._rivals:
            restyle = partial(party.hand_over, number, "hunt" if seat.computer == style else style)
            rows.insert(0, Item(tr(_STYLES[seat.computer]), restyle))
        if self._teams:
            swap = partial(party.teams.__setitem__, number, 3 - party.teams[number])
            rows.append(Item(tr("Team {number}", number=party.teams[number]), swap))
        if party.people != [number]:
            if not seat.computer:
                rows.append(Item(tr("To the computer"), partial(party.hand_over, number, style)))
            rows.append(Item(tr("Leave"), partial(party.hand_over, number, None)))
        return rows

    def on_press(self, control: str) -> bool:
        party, device = self.party, device_of(control, self.app.settings)
        action, seated = self.action_of(control), device in party.devices
        if device and not seated and action == "choose":
            if party.join(device):
                self.app.mixer.play("player_joined")
            return True
        if action == "back" and seated and device != self._host:
            party.hand_over(party.devices[device], None)
            return True
        self._steering = device if seated else self._host
        return False

    def on_action(self, action: str) -> None:
        column, row = self._cursor(self._steering)
        rows = [*range(len(self.rows(column))), _DONE]
        if action == "choose":
            self._choose(self._done if row == _DONE else self.rows(column)[row])
            return
        if action in ("up", "down"):
            row = rows[(rows.index(row) + (1 if action == "down" else -1)) % len(rows)]
        elif action in ("left", "right"):
            column = (column + (1 if action == "right" else -1)) % MOST_SEATS
            row = 0 if row == _DONE else row
        else:
            super().on_action(action)
            return
        self._cursors[self._steering] = column, row
        self.app.mixer.play("menu_move")

    def _choose(self, item: Item) -> None:
        self.app.mixer.play("menu_choose")
        if item.choose:
            item.choose()

    def facts(self) -> object:
        return tuple(self.app.devices.pads.plugged), self.party.elsewhere

    def _layout(self, canvas: Canvas) -> tuple[Box, list[Box]]:
        height = _PORTRAIT + (4 + self._teams) * _ROW + 8
        frame = canvas.centred(min(canvas.width - 32, 1040), widgets.HEADER + height + 84)
        pitch = (frame.width - 38) / MOST_SEATS
        return frame, [
            Box(frame.x + 24 + n * pitch, frame.y + widgets.HEADER, pitch - 10, height)
            for n in range(MOST_SEATS)
        ]

    def paint(self, canvas: Canvas) -> None:
        frame, cards = self._layout(canvas)
        widgets.dialog(canvas, tr("Players"), frame)
        for number, card in enumerate(cards):
            canvas.panel(card, palette.INK)
            rows = self.rows(number)
            (self._paint_seat if number in self.party.seats else self._paint_vacancy)(
                canvas, number, card
            )
            for row, item in enumerate(rows):
                box = Box(card.x + 10, card.y + _PORTRAIT + row * _ROW, card.width - 20, _ROW - 5)
                self._paint_button(canvas, box, item, (number, row))
        done = Box(frame.middle[0] - 150, frame.bottom - 66, 300, 44)
        self._paint_button(canvas, done, self._done, (0, _DONE))
        widgets.button(canvas, Box(frame.x + 24, done.y + 6, 100, 32), tr("Back"), self.app.pop)

    def _paint_button(self, canvas: Canvas, box: Box, item: Item, place: tuple[int, int]) -> None:
        party = self.party
        here = [
            palette.PLAYERS[colour_of(number, party.seats[number])]
            for device, number in (party.devices or {"": party.people[0]}).items()
            if (cursor := self._cursor(device)) == place or cursor[1] == place[1] == _DONE
        ]
        canvas.panel(box, here[0] if here else palette.BUTTON, 6)
        for index, tint in enumerate(here[1:]):
            canvas.panel(Box(box.x + 6 + 10 * index, box.y + 6, 7, box.height - 12), tint, 2)
        ink = palette.INK if here else palette.TEXT
        canvas.text(item.label, *box.middle, 18, ink, CENTRE, box.width - 12)
        canvas.hotspot(
            box, partial(self._choose, item), partial(self._cursors.__setitem__, self._host, place)
        )

    def _paint_seat(self, canvas: Canvas, number: int, card: Box) -> None:
        party, x, width = self.party, card.middle[0], card.width - 16
        seat = party.seats[number]
        tint = palette.PLAYERS[colour_of(number, seat)]
        canvas.panel(Box(card.x + 8, card.y, card.width - 16, 3), tint, 0)
        name = tr("CPU") if seat.computer else seat.name or seat_name(number)
        canvas.text(name, x, card.y + 26, 24, tint, CENTRE, width)
        for device in [name for name, seat in party.devices.items() if seat == number][:1]:
            label = (
                tr(_HALVES[device]) if device in _HALVES else tr("Pad {number}", number=device[3:])
            )
            there = device in (*_HALVES, *self.app.devices.pads.plugged)
            ink = palette.FAINT if there else palette.DANGER
            canvas.text(label, x, card.y + _PORTRAIT - 18, palette.SMALL, ink, CENTRE, width)

    def _paint_vacancy(self, canvas: Canvas, number: int, card: Box) -> None:
        app, (x, _), taken = self.app, card.middle, self.party.devices
        if number not in self.party.free[:1]:
            return
        canvas.text(
            tr("Press fire to join"), x, card.y + 80, 18, palette.TEXT, CENTRE, card.width - 16
        )
        keys = [
            prompts.on_keys(app.devices, app.settings, h, "fire")[0]
            for h in _HALVES
            if h not in taken
        ]
        keys += [
            pad.label("a") for pad in app.devices.pads.plugged.values() if pad.name not in taken
        ][:1]
        widgets.keycaps(canvas, keys, x - widgets.keycaps_width(canvas, keys) / 2, card.y + 116)

    def paint_live(self, canvas: Canvas) -> None:
        cards = self._layout(canvas)[1]
        for number, seat in self.party.seats.items():
            paint, card = PLAYER_PAINT[colour_of(number, seat)], cards[number]
            turn = 200 + self.app.now * 40 + 30 * number
            self.app.overlay.portrait("player0", paint, card.middle[0], card.y + 98, 112, turn)
