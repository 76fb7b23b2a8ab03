"""What both lobbies share. A lobby owns its session, and stays under the games that it leads to."""

from pathlib import Path
from typing import Final

from tanks3d.match.modes import MODES
from tanks3d.match.runner import Runner
from tanks3d.net.host import Host
from tanks3d.net.protocol import Place
from tanks3d.net.session import Session
from tanks3d.rules.game import MOST_SEATS
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import MenuScreen, Question
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.names import colour_of
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.network_play import network_screen
from tanks3d.ui.play.seating.device_question import DeviceQuestion
from tanks3d.ui.scenes.backdrops import show_demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_TOP: Final = 128
_SEAT: Final = 72


def game_title(mode: str) -> str:
    """The name comes from another machine."""
    return tr("Campaign") if mode == "battle" else tr(MODES[mode].title) if mode in MODES else ""


class Lobby(MenuScreen):
    title = phrase("Lobby")
    row_height, value_width = 41, 170

    def __init__(self, plan: Plan, session: Session) -> None:
        super().__init__(plan.app)
        self.plan, self.session = plan, session
        self.record_to: Path | None = None
        """For the replay of the first game."""
        self._playing: Runner | None = None

    def before_update(self) -> None:
        session = self.session
        session.receive()
        while session.notices:
            self.app.notify(session.notices.popleft(), good=True)
        if session.ended:
            self._say_farewell()
            return
        if not self._playing:
            self.before_playing()
        is_asking = isinstance(self.app.screens[-1], DeviceQuestion)
        if session.runner is not self._playing and not is_asking:
            self._change_games()
        if not session.runner:
            session.calls.clear()
            self._count_heads()

    def before_playing(self) -> None:
        """Called on each frame until a game has begun on this side."""

    def _count_heads(self) -> None:
        table, seating = self.session.table, self.plan.seating
        away = ("guest",) if isinstance(self.session, Host) else ("guest", "host", "computer")
        elsewhere = tuple(
            colour_of(number, place.seat)
            for number, place in enumerate(table.places)
            if place.holder in away and number not in table.yours
        )
        if len(elsewhere) > len(seating.colours_elsewhere):
            self.app.mixer.play("player_joined")
        seating.leave_room_for(elsewhere)

    def after_update(self, seconds: float) -> None:
        self.session.send()

    def _say_farewell(self) -> None:
        app, text = self.app, self.session.ended
        if self._playing and self._playing.game.under_way:
            text = tr("{reason} The game so far is under Replays.", reason=text)
        app.close_screens(keep=app.screens.index(self))
        app.screens[-1].on_uncovered()
        title = phrase("Disconnected") if self.session.table.places else phrase("Not connected")
        farewell = Question(app, title, text, safe=phrase("OK"))
        farewell.wait_for_rest()
        app.push(farewell)

    def _change_games(self) -> None:
        app = self.app
        self._playing = self.session.runner
        self.come_to_the_top()
        if self._playing:
            self._playing.game.record_to, self.record_to = self.record_to, None
            self._playing.game.seating.devices.copy_from(self.plan.seating.devices)
            app.push(network_screen(app, self.session))
        else:
            self.session.paused, self.selected = False, 0
            self.wait_for_rest()
            self.on_uncovered()

    def come_to_the_top(self) -> None:
        self.app.close_screens(keep=self.app.screens.index(self) + 1)

    def on_uncovered(self) -> None:
        show_demo(self.app)

    def on_close(self) -> None:
        self.plan.seating.leave_room_for(())
        self.session.close()

    def on_action(self, action: str) -> None:
        if action == "back":  # the last choice is the way out
            self.selected = len(self.items()) - 1
        else:
            super().on_action(action)

    def facts(self) -> object:
        return self.session.table, self.remark()

    def remark(self) -> str:
        """How things stand, under whatever `paint_top` shows."""
        raise NotImplementedError

    def paint_top(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def _layout(self, canvas: Canvas) -> tuple[Box, list[Box]]:
        height = widgets.HEADER + _TOP + MOST_SEATS * _SEAT + 50
        frame = canvas.centred(min(canvas.width - 32, 900), height)
        top, width = frame.y + widgets.HEADER + _TOP, frame.width / 2 - 32
        seats = [Box(frame.x + 24, top + n * _SEAT, width, _SEAT - 6) for n in range(MOST_SEATS)]
        return frame, seats

    def paint(self, canvas: Canvas) -> None:
        (frame, boxes), items = self._layout(canvas), self.items()
        room = self.paint_frame(canvas, frame)
        canvas.panel(top := room._replace(height=72), palette.INK)
        self.paint_top(canvas, top)
        ink = palette.DANGER if self.session.network_trouble else palette.FAINT
        remark = Box(room.x, top.bottom + 6, room.width, 44)
        widgets.paragraph(canvas, self.remark(), remark, tint=ink)
        for number, (box, place) in enumerate(zip(boxes, self.session.table.places, strict=False)):
            self._paint_place(canvas, box, number, place)
        width, height = boxes[0].width, len(items) * self.row_height
        self.paint_items(canvas, items, Box(room.right - width, boxes[0].y, width, height))
        help = Box(room.x, frame.bottom - 46, room.width, 42)
        widgets.paragraph(canvas, items[self.selected].help, help)

    def _paint_place(self, canvas: Canvas, box: Box, number: int, place: Place) -> None:
        canvas.panel(box, palette.INK, 6)
        name, tint = self.session.name_of(number), palette.PLAYERS[colour_of(number, place.seat)]
        if place.holder == "open":
            name, tint = tr("Open seat"), palette.FAINT
            about = tr("It was {name}'s", name=place.seat.name) * bool(place.seat.name)
        elif place.holder == "computer":
            name, about = tr("CPU"), ""
        elif place.holder == "nobody":
            name, about = tr("Nobody"), ""
        elif number in self.session.table.yours:
            about = tr("Here")
        elif place.doing == "silent":
            about = tr("Not answering")
        else:
            about = tr("Host") if place.holder == "host" else tr("Guest")
        x, y, width = box.x + 84, box.middle[1], box.width - 176
        canvas.text(name, x, y - 10 * bool(about), 22, tint, width=width)
        canvas.text(about, x, y + 15, palette.SMALL, palette.FAINT, width=width)
        ink = status.ping_tint(place.ping)
        canvas.text(status.ping_text(place.ping), box.right - 14, y, 17, ink, RIGHT, 72)

    def paint_live(self, canvas: Canvas) -> None:
        places = zip(self._layout(canvas)[1], self.session.table.places, strict=False)
        for number, (box, place) in enumerate(places):
            if place.holder in ("host", "guest", "computer"):
                paint, turn = PLAYER_PAINT[colour_of(number, place.seat)], self.app.now * 40
                at = box.x + 42, box.middle[1]
                self.app.overlay.portrait("player0", paint, *at, 62, 200 + turn + 30 * number)
