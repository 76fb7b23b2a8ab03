"""Asking each person to press fire, when it cannot be told whose keys or pad are whose."""

from collections.abc import Callable, Sequence
from typing import Final

from tanks3d.match.seating import Seating, colour_of
from tanks3d.storage.seats import KEYBOARD_HALVES, Seat
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.names import device_name, name_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import play_action
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout

_WIDTH: Final = 600
_ROW: Final = 56
_GAP: Final = 6
_PROMPT: Final = 44
_BUTTON: Final = 38
_NAME_SIZE: Final = 24
_TEXT_MARGIN: Final = 16


class DeviceQuestion(Screen):
    """Asks, one after another, the people of a seating who have no device."""

    def __init__(
        self,
        app: App,
        seating: Seating,
        *,
        is_absent: Callable[[int], object],
        answered: Callable[[], object],
        cancelled: Callable[[], object],
        in_game: Sequence[Seat] = (),
    ) -> None:
        """`is_absent` must take the person in that seat away.

        If the seating is not the game's own, `in_game` has the seats as the game numbers them.
        """
        super().__init__(app)
        self._seating = seating
        self._is_absent = is_absent
        self._answered = answered
        self._cancelled = cancelled
        self._in_game = in_game
        self.wait_for_rest()

    @staticmethod
    def is_needed(seating: Seating) -> bool:
        """Someone alone is never asked, since every device drives their tank."""
        return len(seating.here) > 1 and bool(seating.devices.lacking)

    @property
    def _asked(self) -> int:
        return self._seating.devices.lacking[0]

    def on_press(self, control: str) -> bool:
        device, action = play_action(control, self.app.settings)
        if action == "camera":
            self._skip()
            return True
        if device and self.action_of(control) == "choose":
            if self._is_spare(device):
                self._seating.devices.give(device, self._asked)
                self.app.mixer.play("player_joined")
                self._finish_if_all_have_one()
            return True
        return False

    def _is_spare(self, device: str) -> bool:
        """Whether it is nobody's, or is only the keys of someone who has a pad."""
        devices = self._seating.devices
        if device not in devices.claims:
            return True
        in_their_hands = devices.device_of(devices.claims[device], self.app.devices.pads.plugged)
        return device in KEYBOARD_HALVES and in_their_hands not in KEYBOARD_HALVES

    def _skip(self) -> None:
        self._is_absent(self._asked)
        self.app.mixer.play("menu_choose")
        self._finish_if_all_have_one()

    def _finish_if_all_have_one(self) -> None:
        if not self.is_needed(self._seating):
            self.app.pop()
            self._answered()

    def on_action(self, action: str) -> None:
        if action == "back":
            super().on_action(action)
            self._cancelled()

    def _name_and_tint(self, number: int) -> tuple[str, palette.Tint]:
        """Those of a person's tank, by which they know it."""
        seats = self._seating.seats
        ids_in_game = [seat.id for seat in self._in_game]
        if seats[number].id in ids_in_game:
            number = ids_in_game.index(seats[number].id)
            seats = self._in_game
        return name_of(number, seats), palette.PLAYERS[colour_of(number, seats[number])]

    def paint(self, canvas: Canvas) -> None:
        people = self._seating.here
        height = _PROMPT + len(people) * (_ROW + _GAP) + _GAP + _BUTTON
        frame = canvas.centred(_WIDTH, widgets.dialog_height(height))
        room = Layout(widgets.dialog(canvas, tr("Who plays which tank?"), frame))
        name, _ = self._name_and_tint(self._asked)
        prompt = tr("{name}: press fire on your keys or pad.", name=name)
        box = room.top(_PROMPT)
        canvas.text(prompt, box.middle_x, box.middle_y - _GAP, align=CENTRE, width=box.width)
        for number in people:
            self._paint_person(canvas, room.top(_ROW, _GAP), number)
        absent = tr("{name} is not here", name=name)
        widgets.button(canvas, room.bottom(_BUTTON), absent, self._skip)
        devices = self.app.devices
        hints = [
            (prompts.for_play(devices, self.app.settings, "camera"), absent),
            (prompts.for_menu(devices, "back"), tr("Back")),
        ]
        widgets.hints(canvas, hints)

    def _paint_person(self, canvas: Canvas, box: Box, number: int) -> None:
        seating = self._seating
        name, tint = self._name_and_tint(number)
        is_asked = number == self._asked
        canvas.panel(box, tint if is_asked else palette.INK, cut=6)
        inner = box.inset(_TEXT_MARGIN, 0)
        half = inner.width / 2
        name_ink = palette.INK if is_asked else tint
        canvas.text(name, inner.x, inner.middle_y, _NAME_SIZE, name_ink, width=half)
        if is_asked:
            status = tr("Press fire")
        elif number not in seating.devices.lacking:
            status = device_name(seating.devices.device_of(number, self.app.devices.pads.plugged))
        else:
            status = ""
        ink = palette.INK if is_asked else palette.FAINT
        canvas.text(status, inner.right, inner.middle_y, palette.MEDIUM, ink, RIGHT, half)


def welcome_back(
    app: App,
    seating: Seating,
    people: Sequence[Seat],
    in_game: Sequence[Seat],
    then: Callable[[], object],
) -> None:
    """Seat again `people` who played a game at this computer, and ask whether they are here."""
    seating.leave_room_for(())  # their seats in the game are theirs already
    returning = list(zip(seating.free, people, strict=False))
    for number, person in returning:
        seating.add(number, person)

    def go_on_without_them() -> None:
        for number, _ in returning:
            if len(seating.here) > 1:
                seating.leave(number)
        then()

    if returning:
        question = DeviceQuestion(
            app,
            seating,
            is_absent=seating.leave,
            answered=then,
            cancelled=go_on_without_them,
            in_game=in_game,
        )
        app.push(question)
    else:
        then()
