"""The seat screen: joining, names, colours and teams. Everyone has a cursor of their own."""

from functools import partial
from typing import Final, TypeAlias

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
from tanks3d.ui.toolkit.canvas import Box, Canvas
from tanks3d.ui.toolkit.cursor import Cursor, stepped
from tanks3d.ui.toolkit.layout import Layout, columns
from tanks3d.view.entities.tank_model import PLAYER_PAINT

Place: TypeAlias = tuple[int, int]
"""A seat's number, and a row of its card."""

_DONE: Final = 9
"""The row of the button that is under all the cards."""
_COLOUR_ROW: Final = 1
_ROW_STEPS: Final = {"up": -1, "down": 1}
_SEAT_STEPS: Final = {"left": -1, "right": 1}

_WIDEST: Final = 1040
_HEAD_HEIGHT: Final = 190
"""The top of a card, with the name, the tank and the device."""
_BUTTON_HEIGHT: Final = 35
_BUTTON_GAP: Final = 5
_BUTTON_TEXT: Final = 18
_ROWS_WITHOUT_TEAMS: Final = 4
_FOOT_HEIGHT: Final = 60
_NAME_SIZE: Final = 24
_PORTRAIT_SIZE: Final = 112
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
        self._opener = device
        self._steering = device
        """The device whose cursor the latest press is for."""
        self._cursors: dict[str, Cursor[Place]] = {}
        self._cursor_of(self._host).place = (0, _DONE)

    @property
    def _host(self) -> str:
        """The device whose cursor the mouse, and whatever has not joined, moves too."""
        claims = self.seating.devices.claims
        return self._opener if self._opener in claims else min(claims, default="")

    def _cursor_of(self, device: str) -> Cursor[Place]:
        """A device's cursor, moved up if its card has lost the row that it was on."""
        if device not in self._cursors:
            start = (self.seating.devices.claims.get(device, 0), _COLOUR_ROW)
            self._cursors[device] = Cursor(self.app.mixer, start, self._route, self._choose)
        cursor = self._cursors[device]
        number, row = cursor.place
        if row != _DONE:
            cursor.place = (number, min(row, len(self.rows(number)) - 1))
        return cursor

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
                self._cursors.pop(device, None)  # it starts again on its new seat
                self.app.mixer.play("player_joined")
            return True
        if action == "back" and seated and claims[device] != claims[self._host]:
            self.seating.leave(claims[device])
            return True
        self._steering = device if seated else self._host
        return False

    def on_action(self, action: str) -> None:
        if not self._cursor_of(self._steering).on_action(action):
            super().on_action(action)

    def _route(self, place: Place, action: str) -> Place | None:
        number, row = place
        if action in _ROW_STEPS:
            rows = [*range(len(self.rows(number))), _DONE]
            return number, rows[stepped(rows.index(row), _ROW_STEPS[action], len(rows), wraps=True)]
        if action in _SEAT_STEPS:
            number = stepped(number, _SEAT_STEPS[action], MOST_SEATS, wraps=True)
            return number, 0 if row == _DONE else row
        return None

    def _choose(self, place: Place) -> None:
        number, row = place
        items = {**dict(enumerate(self.rows(number))), _DONE: self._done}
        item = items.get(row)  # a row that was clicked may have gone since it was painted
        if item and item.choose:
            item.choose()

    def facts(self) -> object:
        return tuple(self.app.devices.pads.plugged), self.seating.colours_elsewhere

    def _lay_out(self, canvas: Canvas) -> tuple[Box, list[Box]]:
        """The dialog's frame, and the card of each seat."""
        row_count = _ROWS_WITHOUT_TEAMS + 1 if self._teams else _ROWS_WITHOUT_TEAMS
        card_height = _HEAD_HEIGHT + row_count * (_BUTTON_HEIGHT + _BUTTON_GAP) + 8
        width = min(canvas.width - 2 * palette.MARGIN, _WIDEST)
        frame = canvas.centred(width, widgets.dialog_height(card_height + _FOOT_HEIGHT))
        cards = Layout(widgets.dialog_room(frame)).top(card_height)
        return frame, columns(cards, MOST_SEATS, gap=10)

    def paint(self, canvas: Canvas) -> None:
        frame, cards = self._lay_out(canvas)
        widgets.dialog(canvas, tr("Players"), frame)
        for number, card in enumerate(cards):
            self._paint_card(canvas, number, card)
        foot = Layout(frame.inset(widgets.PADDING, 22)).bottom(44)
        self._paint_button(canvas, foot.centred(300), self._done, (0, _DONE))
        back = Layout(foot).left(100).centred(height=32)
        widgets.button(canvas, back, tr("Back"), self.app.pop)

    def _paint_card(self, canvas: Canvas, number: int, card: Box) -> None:
        canvas.panel(card, palette.INK)
        room = Layout(card.inset(8, 0))
        head = room.top(_HEAD_HEIGHT)
        if number in self.seating.taken:
            self._paint_player(canvas, number, head)
        elif number in self.seating.free[:1]:  # only the first free seat invites
            self._paint_invitation(canvas, head)
        for row, item in enumerate(self.rows(number)):
            box = room.top(_BUTTON_HEIGHT, _BUTTON_GAP).inset(2, 0)
            self._paint_button(canvas, box, item, (number, row))

    def _tints_at(self, place: Place) -> list[palette.Tint]:
        """The colours of the players whose cursors are on a place."""
        seating = self.seating
        claims = seating.devices.claims or {"": seating.here[0]}
        tints = []
        for device, number in claims.items():
            at = self._cursor_of(device).place
            both_on_done = at[1] == _DONE and place[1] == _DONE  # from whichever card they came
            if at == place or both_on_done:
                tints.append(palette.PLAYERS[colour_of(number, seating.seats[number])])
        return tints

    def _paint_button(self, canvas: Canvas, box: Box, item: Item, place: Place) -> None:
        """Paint a button in the colour of the first cursor on it, with a stripe for each other."""
        tints = self._tints_at(place)
        canvas.panel(box, tints[0] if tints else palette.BUTTON, cut=6)
        inside = box.inset(6)
        stripes = Layout(inside)
        for tint in tints[1:]:
            canvas.panel(stripes.left(7, gap=3), tint, cut=2)
        canvas.label(item.label, inside, _BUTTON_TEXT, palette.INK if tints else palette.TEXT)
        self._cursor_of(self._host).hotspot(canvas, box, place)

    def _paint_player(self, canvas: Canvas, number: int, head: Box) -> None:
        seat = self.seating.seats[number]
        tint = palette.PLAYERS[colour_of(number, seat)]
        canvas.panel(Layout(head).top(3), tint, cut=0)
        name = tr("CPU") if seat.computer else seat.name or seat_name(number)
        room = Layout(head)
        canvas.label(name, room.top(52), _NAME_SIZE, tint)
        devices = [device for device, at in self.seating.devices.claims.items() if at == number]
        if devices:
            is_plugged_in = devices[0] in (*KEYBOARD_HALVES, *self.app.devices.pads.plugged)
            ink = palette.FAINT if is_plugged_in else palette.DANGER
            canvas.label(device_name(devices[0]), room.bottom(36), palette.SMALL, ink)

    def _paint_invitation(self, canvas: Canvas, head: Box) -> None:
        room = Layout(head)
        room.top(62)
        canvas.label(tr("Press fire to join"), room.top(36), _BUTTON_TEXT)
        keys = self._keys_to_join()
        row = room.top(36).centred(widgets.keycaps_width(canvas, keys))
        widgets.keycaps(canvas, keys, row.x, row.middle_y)

    def _keys_to_join(self) -> list[str]:
        """Fire on each half of the keyboard that is free, and on one free pad."""
        app = self.app
        claims = self.seating.devices.claims
        keys = []
        for half in KEYBOARD_HALVES:
            if half not in claims:
                keys += prompts.on_keys(app.devices, app.settings, half, "fire")
        free_pads = [pad for pad in app.devices.pads.plugged.values() if pad.name not in claims]
        if free_pads:
            keys.append(free_pads[0].label("a"))
        return keys

    def paint_live(self, canvas: Canvas) -> None:
        _, cards = self._lay_out(canvas)
        for number in self.seating.taken:
            paint = PLAYER_PAINT[colour_of(number, self.seating.seats[number])]
            x, y = Layout(cards[number]).top(_HEAD_HEIGHT).moved(down=3).middle
            turn = widgets.portrait_turn(self.app.now, number)
            self.app.overlay.portrait("player0", paint, x, y, _PORTRAIT_SIZE, turn)
