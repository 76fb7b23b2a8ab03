"""The seat screen: joining, names, colours and teams. Everyone has a cursor of their own."""

from functools import partial
from typing import Final

from tanks3d.match.seating import Seating, new_id
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.seats import Seat, Style
from tanks3d.text import phrase, tr, trc
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.names import colour_of, device_name, seat_name
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import KEYBOARD_HALVES, device_of
from tanks3d.ui.play.seating.usual_people import ask_name, remember, seat_usual_person, usual_colour
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, Box, Canvas
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_ROW: Final = 40
_PORTRAIT: Final = 190
_DONE: Final = 9
"""The row of the button that is under all the cards."""
_STYLES: Final = {"guard": phrase("Guards the base"), "hunt": phrase("Hunts")}


class SeatsScreen(Screen):
    def __init__(
        self,
        app: App,
        seating: Seating,
        done: Item,
        *,
        rivals: bool = False,
        teams: bool = False,
        computers: bool = True,
        under_way: bool = False,
    ) -> None:
        """`rivals` play against each other, and with `teams` in two sides.

        In a game that is `under_way`, whoever joins need not be who had that seat before.
        """
        super().__init__(app)
        self.seating = seating
        self._done = done
        self._rivals = rivals
        self._teams = teams
        self._computers = computers
        self._under_way = under_way
        device = app.devices.device_in_use(app.settings)
        if device not in seating.devices.claims and seating.devices.lacking:
            self._join(device or KEYBOARD_HALVES[0])
        self._steering = self._opener = device
        self._cursors = {self._host: (0, _DONE)}
        """By device: a column and a row."""

    @property
    def _host(self) -> str:
        """The device whose cursor the mouse, and whatever has not joined, moves too."""
        claims = self.seating.devices.claims
        return self._opener if self._opener in claims else min(claims, default="")

    def _cursor(self, device: str) -> tuple[int, int]:
        own_column = self.seating.devices.claims.get(device, 0)
        column, row = self._cursors.get(device) or (own_column, 1)
        return column, row if row == _DONE else min(row, len(self.rows(column)) - 1)

    def _join(self, device: str) -> bool:
        """Give a device a seat. Returns False if there is none."""
        number = self.seating.seat_to_join()
        if number is None:
            return False
        if number not in self.seating.here:
            person_id = new_id() if self._under_way else ""
            seat_usual_person(self.app, self.seating, number, person_id)
        self.seating.give_device(device, number)
        return True

    def _recolour(self, number: int) -> None:
        seating = self.seating
        seating.recolour(number, colour_of(number, seating.seats[number]) + 1)
        remember(self.app, seating, number)

    def rows(self, number: int) -> list[Item]:
        seating = self.seating
        style: Style = "hunt" if self._rivals else "guard"
        if number not in seating.taken:
            if number not in seating.free:
                return [Item(tr("Taken"))]
            if not self._computers:
                return [Item(tr("Free"))]
            computer = Seat(colour=usual_colour(self.app, number), computer=style)
            return [Item(tr("Add the computer"), partial(seating.add, number, computer))]
        seat = seating.seats[number]
        rows = []
        if not seat.computer:
            rows.append(Item(trc("player", "Name"), partial(ask_name, self.app, seating, number)))
        elif not self._rivals:
            other_style: Style = "hunt" if seat.computer == "guard" else "guard"
            restyle = partial(seating.hand_to_computer, number, other_style)
            rows.append(Item(tr(_STYLES[seat.computer]), restyle))
        rows.append(Item(tr("Colour"), partial(self._recolour, number)))
        if self._teams:
            team = tr("Team {number}", number=seating.team_of(number))
            rows.append(Item(team, partial(seating.change_team, number)))
        if seating.here != [number]:  # the last person stays
            if not seat.computer and self._computers:
                hand_over = partial(seating.hand_to_computer, number, style)
                rows.append(Item(tr("To the computer"), hand_over))
            rows.append(Item(tr("Leave"), partial(seating.leave, number)))
        return rows

    def on_press(self, control: str) -> bool:
        device = device_of(control, self.app.settings)
        action = self.action_of(control)
        claims = self.seating.devices.claims
        seated = device in claims
        if device and not seated and action == "choose":
            if self._join(device):
                self.app.mixer.play("player_joined")
            return True
        if action == "back" and seated and claims[device] != claims[self._host]:
            self.seating.leave(claims[device])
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
        return tuple(self.app.devices.pads.plugged), self.seating.colours_elsewhere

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
            (self._paint_seat if number in self.seating.taken else self._paint_vacancy)(
                canvas, number, card
            )
            for row, item in enumerate(rows):
                box = Box(card.x + 10, card.y + _PORTRAIT + row * _ROW, card.width - 20, _ROW - 5)
                self._paint_button(canvas, box, item, (number, row))
        done = Box(frame.middle[0] - 150, frame.bottom - 66, 300, 44)
        self._paint_button(canvas, done, self._done, (0, _DONE))
        widgets.button(canvas, Box(frame.x + 24, done.y + 6, 100, 32), tr("Back"), self.app.pop)

    def _paint_button(self, canvas: Canvas, box: Box, item: Item, place: tuple[int, int]) -> None:
        seating = self.seating
        here = [
            palette.PLAYERS[colour_of(number, seating.seats[number])]
            for device, number in (seating.devices.claims or {"": seating.here[0]}).items()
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
        seating, x, width = self.seating, card.middle[0], card.width - 16
        seat = seating.seats[number]
        tint = palette.PLAYERS[colour_of(number, seat)]
        canvas.panel(Box(card.x + 8, card.y, card.width - 16, 3), tint, 0)
        name = tr("CPU") if seat.computer else seat.name or seat_name(number)
        canvas.text(name, x, card.y + 26, 24, tint, CENTRE, width)
        for device in [name for name, at in seating.devices.claims.items() if at == number][:1]:
            label = device_name(device)
            there = device in (*KEYBOARD_HALVES, *self.app.devices.pads.plugged)
            ink = palette.FAINT if there else palette.DANGER
            canvas.text(label, x, card.y + _PORTRAIT - 18, palette.SMALL, ink, CENTRE, width)

    def _paint_vacancy(self, canvas: Canvas, number: int, card: Box) -> None:
        app, (x, _), taken = self.app, card.middle, self.seating.devices.claims
        if number not in self.seating.free[:1]:
            return
        canvas.text(
            tr("Press fire to join"), x, card.y + 80, 18, palette.TEXT, CENTRE, card.width - 16
        )
        keys = [
            prompts.on_keys(app.devices, app.settings, h, "fire")[0]
            for h in KEYBOARD_HALVES
            if h not in taken
        ]
        keys += [
            pad.label("a") for pad in app.devices.pads.plugged.values() if pad.name not in taken
        ][:1]
        widgets.keycaps(canvas, keys, x - widgets.keycaps_width(canvas, keys) / 2, card.y + 116)

    def paint_live(self, canvas: Canvas) -> None:
        cards = self._layout(canvas)[1]
        for number in self.seating.taken:
            seat = self.seating.seats[number]
            paint, card = PLAYER_PAINT[colour_of(number, seat)], cards[number]
            turn = 200 + self.app.now * 40 + 30 * number
            self.app.overlay.portrait("player0", paint, card.middle[0], card.y + 98, 112, turn)
