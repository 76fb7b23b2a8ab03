"""What both lobbies share. A lobby owns its session, and stays under the games that it leads to."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import structs

from tanks3d.errors import printable
from tanks3d.match.runner import Runner
from tanks3d.net.host import Host
from tanks3d.net.protocol import Place
from tanks3d.net.session import Session
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.last_room import LastRoom, remember_room
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.menu import Choices, Item, MenuScreen, Question
from tanks3d.ui.layer import Layer
from tanks3d.ui.menus.mode_table import MODE_ROWS
from tanks3d.ui.menus.plan import Plan
from tanks3d.ui.menus.starting import network_screen
from tanks3d.ui.names import colour_of
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.seating.device_question import DeviceQuestion
from tanks3d.ui.scenes.backdrops import show_demo
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns, rows
from tanks3d.view.entities.tank_model import PLAYER_PAINT

_WIDEST: Final = 900
_TOP_HEIGHT: Final = 72
_REMARK_HEIGHT: Final = 44
_SEAT_HEIGHT: Final = 66
_WATCHERS_HEIGHT: Final = 24
_HELP_HEIGHT: Final = 42
_GAP: Final = 6
_HEIGHT: Final = 558
_PORTRAIT_COLUMN: Final = 84
_PORTRAIT_SIZE: Final = 62
_STATUS_WIDTH: Final = 84
_NAME_SIZE: Final = 22


def game_title(mode: str) -> str:
    """A mode's title, or nothing if it is unknown: its name comes from another computer."""
    return tr(MODE_ROWS[mode].title) if mode in MODE_ROWS else ""


def with_word_of_the_replay(reason: str) -> str:
    """The reason why a game has ended, followed by where to find its replay."""
    return tr("{reason} The game so far is under Replays.", reason=reason)


class _Boxes(NamedTuple):
    """Where the parts of a lobby go."""

    frame: Box
    top: Box
    remark: Box
    seats: list[Box]
    menu: Box
    watchers: Box
    help: Box


def _lay_out(canvas: Canvas) -> _Boxes:
    frame = canvas.centred(min(canvas.width - 2 * palette.MARGIN, _WIDEST), _HEIGHT)
    room = Layout(widgets.dialog_room(frame))
    top = room.top(_TOP_HEIGHT, _GAP)
    remark = room.top(_REMARK_HEIGHT, _GAP)
    body = room.top(MOST_SEATS * (_SEAT_HEIGHT + _GAP) - _GAP, gap=10)
    seats, menu = columns(body, 2, gap=16)
    watchers = room.top(_WATCHERS_HEIGHT)
    help = room.top(_HELP_HEIGHT)  # it reaches into the dialog's padding
    return _Boxes(frame, top, remark, rows(seats, MOST_SEATS, _GAP), menu, watchers, help)


class Lobby(MenuScreen):
    back_selects_last_item = True
    title = phrase("Lobby")
    row_height = 41
    value_width = 170

    def __init__(self, plan: Plan, session: Session) -> None:
        super().__init__(plan.app)
        self.plan = plan
        self.session = session
        self.record_to: Path | None = None
        """Where the replay of the first game is to be written."""
        self._playing: Runner | None = None
        self._remembered: LastRoom | None = None
        self._labels: list[str] = []
        """Those of the menu's items, as they were in the last frame."""

    def before_update(self) -> None:
        session = self.session
        session.receive()
        while session.notices:
            self.app.notify(session.notices.popleft(), good=True)
        if session.ended:
            self._say_farewell()
            return
        self._remember(self.room_to_remember())
        if not self._playing:
            self.before_playing()
        if session.runner is not self._playing and not self.is_asking_who_is_here:
            self._change_games()
        if not session.runner:
            session.calls.clear()
            self._make_room_for_others()
            self._keep_the_cursor_on_its_item()

    def _keep_the_cursor_on_its_item(self) -> None:
        """Items come and go as people do, and must not move Leave under the cursor."""
        before = self._labels
        self._labels = [item.label for item in self.items()]
        if self.selected >= len(before):
            return
        label = before[self.selected]
        if label in self._labels:
            self.selected = self._labels.index(label)
        elif self.selected >= len(self._labels) - 1:
            self.selected = 0

    @property
    def is_asking_who_is_here(self) -> bool:
        return isinstance(self.app.screens[-1], DeviceQuestion)

    @property
    def has_company(self) -> bool:
        """Whether anyone else is here, or a game has begun."""
        raise NotImplementedError

    def swap_items(self, pairs: Sequence[tuple[int, int]]) -> list[Item]:
        """The item that offers to swap any of these pairs of seats, if seats can be swapped."""
        session = self.session
        if not pairs or not session.table.may_swap:
            return []
        choices = []
        for one, other in pairs:
            names = tr("{one} and {other}", one=session.name_of(one), other=session.name_of(other))
            choices.append(Item(names, partial(session.swap, one, other)))
        label = tr("Swap seats")
        help = tr("In a match between teams, the team goes with the seat.")
        return [Item(label, lambda: self.app.push(Choices(self.app, label, choices)), help=help)]

    def room_to_remember(self) -> LastRoom | None:
        """What would lead back here after a crash."""
        raise NotImplementedError

    def _remember(self, room: LastRoom | None) -> None:
        if room and room != self._remembered and self.app.remembers:
            self._remembered = room
            remember_room(room)

    @property
    def was_cut_short(self) -> bool:
        """Whether the lobby is closing against the player's will."""
        return sys.exception() is not None  # the program is crashing

    def before_playing(self) -> None:
        """Called on each frame until a game has begun on this side."""

    def _make_room_for_others(self) -> None:
        """Tell the seating here about the seats that other computers have, and greet newcomers."""
        table = self.session.table
        seating = self.plan.seating
        # The computer's own players belong to the host.
        others = ("guest",) if isinstance(self.session, Host) else ("guest", "host", "computer")
        elsewhere = tuple(
            colour_of(number, place.seat)
            for number, place in enumerate(table.places)
            if place.holder in others and number not in table.yours
        )
        if len(elsewhere) > len(seating.colours_elsewhere):
            self.app.mixer.play("player_joined")
        seating.leave_room_for(elsewhere)

    def after_update(self, seconds: float) -> None:
        self.session.send()

    def _say_farewell(self) -> None:
        """Close the lobby and all above it, and say why the session has ended."""
        app = self.app
        app.close_screens(keep=app.screens.index(self))
        app.screens[-1].on_uncovered()
        app.push(self.farewell())

    def farewell(self) -> Layer:
        text = self.session.ended
        if self._playing and self._playing.game.under_way:
            text = with_word_of_the_replay(text)
        title = phrase("Disconnected") if self.session.table.places else phrase("Not connected")
        farewell = Question(self.app, title, text, safe=phrase("OK"))
        farewell.wait_for_rest()
        return farewell

    def _change_games(self) -> None:
        """Follow the session into a new game, or back to the lobby."""
        app = self.app
        self._playing = self.session.runner
        self.come_to_the_top()
        if self._playing:
            self._playing.game.record_to = self.record_to
            self.record_to = None
            self._playing.game.seating.devices.copy_from(self.plan.seating.devices)
            app.push(network_screen(app, self.session))
        else:
            self.session.paused = False
            self.selected = 0
            self.wait_for_rest()
            self.on_uncovered()

    def come_to_the_top(self) -> None:
        self.app.close_screens(keep=self.app.screens.index(self) + 1)

    def on_uncovered(self) -> None:
        show_demo(self.app)

    def on_close(self) -> None:
        self.plan.seating.leave_room_for(())
        if self._remembered and not self.was_cut_short:
            self._remember(structs.replace(self._remembered, is_open=False))
        self.session.close()

    def facts(self) -> object:
        return self.session.table, self.remark(), self._remembered

    def remark(self) -> str:
        """A sentence on how things stand, which is shown under the top panel."""
        raise NotImplementedError

    def paint_top(self, canvas: Canvas, box: Box) -> None:
        """Fill the panel at the top."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        boxes = _lay_out(canvas)
        self.paint_frame(canvas, boxes.frame)
        canvas.panel(boxes.top, palette.INK)
        self.paint_top(canvas, boxes.top)
        if self.session.network_trouble:
            widgets.paragraph(canvas, self.remark(), boxes.remark, palette.MEDIUM, palette.DANGER)
        else:
            widgets.paragraph(canvas, self.remark(), boxes.remark)
        for number, place in enumerate(self.session.table.places[:MOST_SEATS]):
            self._paint_place(canvas, boxes.seats[number], number, place)
        items = self.items()
        row_count = min(len(items), round(boxes.menu.height / self.row_height))
        self.paint_items(canvas, items, Layout(boxes.menu).top(row_count * self.row_height))
        canvas.label(self._watchers_in_words(), boxes.watchers, palette.MEDIUM, align=LEFT)
        widgets.paragraph(canvas, items[self.selected].help, boxes.help)

    def _watchers_in_words(self) -> str:
        names = []
        for watcher in self.session.table.watchers:
            name = printable(watcher.name).strip() or tr("Someone")
            names.append(tr("{name} (waiting for a seat)", name=name) if watcher.queued else name)
        return tr("Watching: {names}", names=", ".join(names)) if names else ""

    def _team_in_words(self, number: int) -> str:
        teams = self.session.table.details.teams
        if number < len(teams) and teams[number]:
            return tr("Team {number}", number=teams[number])
        return ""

    def _words_for(self, number: int, place: Place) -> tuple[str, str]:
        """The name on a seat, and the note under it, if any."""
        if place.holder == "open":
            note = tr("It was {name}'s", name=place.seat.name) if place.seat.name else ""
            return tr("Open seat"), note
        if place.holder == "computer":
            return tr("CPU"), ""
        if place.holder == "nobody":
            return tr("Nobody"), ""
        name = self.session.name_of(number)
        if number in self.session.table.yours:
            return name, tr("Here")
        if place.doing == "silent":
            return name, tr("Not answering")
        return name, tr("Host") if place.holder == "host" else tr("Guest")

    def _paint_place(self, canvas: Canvas, box: Box, number: int, place: Place) -> None:
        canvas.panel(box, palette.INK, cut=6)
        row = Layout(box)
        row.left(_PORTRAIT_COLUMN)
        row.right(14)
        ping = status.ping_text(place.ping)
        upper, lower = rows(row.right(_STATUS_WIDTH, _GAP).inset(0, 8), 2)
        if place.doing == "ready":
            canvas.label(tr("Ready"), upper, palette.MEDIUM, palette.GOOD, RIGHT)
        canvas.label(ping, lower, palette.SMALL, status.ping_tint(place.ping), RIGHT)

        name, note = self._words_for(number, place)
        note = " · ".join(filter(None, (note, self._team_in_words(number))))
        is_open = place.holder == "open"
        tint = palette.FAINT if is_open else palette.PLAYERS[colour_of(number, place.seat)]
        name_box = row.rest.moved(down=-10) if note else row.rest
        canvas.label(name, name_box, _NAME_SIZE, tint, LEFT)
        canvas.label(note, row.rest.moved(down=15), palette.SMALL, palette.FAINT, LEFT)

    def paint_live(self, canvas: Canvas) -> None:
        seat_boxes = _lay_out(canvas).seats
        for number, place in enumerate(self.session.table.places[:MOST_SEATS]):
            if place.holder in ("host", "guest", "computer"):
                paint = PLAYER_PAINT[colour_of(number, place.seat)]
                x, y = Layout(seat_boxes[number]).left(_PORTRAIT_COLUMN).middle
                turn = widgets.portrait_turn(self.app.now, number)
                self.app.overlay.portrait("player0", paint, x, y, _PORTRAIT_SIZE, turn)
