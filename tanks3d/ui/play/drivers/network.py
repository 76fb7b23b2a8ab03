"""The driver of a game that is played across a network, as its host or as a guest.

The lobby owns the session. It stays on the stack under the game, and receives and sends.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.seating import Seating
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.protocol import CALLS, Call
from tanks3d.net.session import Session
from tanks3d.rules.game import NEXT, Opening, Setup
from tanks3d.text import tr
from tanks3d.ui.dialogs.menu import Item, closing
from tanks3d.ui.layer import Layer
from tanks3d.ui.names import colour_of
from tanks3d.ui.platform import prompts
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.calls import Calls
from tanks3d.ui.play.guest_items import seat_or_watch, stop_waiting
from tanks3d.ui.play.host_items import copy_code, keeping_out
from tanks3d.ui.play.impatience import Impatience
from tanks3d.ui.play.onlooker import Onlooker
from tanks3d.ui.play.parts import Driver
from tanks3d.ui.play.pause import PauseScreen
from tanks3d.ui.play.screen import PlayScreen
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import LEFT, RIGHT, Box, Canvas
from tanks3d.ui.toolkit.layout import Layout, columns, rows

_LEAP_TICKS: Final = 60
"""A game that has moved further than this between two frames was repaired or rejoined."""
_HOLD_UP_HEIGHT: Final = 0.36
"""From 0 at the top of the window to 1 at the bottom."""
_LINK_CARD_HEIGHT: Final = 36
_KNOCK_CARD_HEIGHT: Final = 46
_ROOM_FOR_THE_MAP: Final = 154
_PING_WIDTH: Final = 62
_SILENT_WAIT: Final = 0.5
"""Seconds. A shorter wait for the others is not worth a message."""


class NetworkDriver(Driver):
    """Decisions go to the session, and the screen follows whatever the session then does.

    The game goes on under every screen but the pause menu, which holds it for everyone.
    """

    pauses_unasked = False
    seats_can_change = False

    def __init__(self, play: PlayScreen, session: Session) -> None:
        assert session.runner
        self._play = play
        self._app = play.app
        self.session = session
        self.runner = session.runner
        self._rollback = session.runner
        self._host = session if isinstance(session, Host) else None
        self.in_charge = self._host is not None
        self.calls = Calls(play.app, session.call)
        self.impatience = Impatience(play.app, session)
        self._onlooker = Onlooker(play)
        self._lost_host_notice = ""
        self._seen_tick = play.game.shown.tick
        self._has_advanced = False
        """On this frame."""

    def speed(self, hurry: float) -> float:
        """Every side must keep the same pace, whatever its settings say."""
        return 1

    def begin(self, opening: Opening, introduced: bool) -> None:
        self.session.go_on(opening)
        self._app.push(_Waiting(self._play, self.session, self.impatience))

    def start_afresh(self, seating: Seating, setup: Setup) -> None:
        assert self._host
        old = self._play.game
        setup = replace(setup, players=len(seating.seats))
        self._host.start(Game(old.mode, old.pack, setup, old.preset, seats=seating.seats))

    def count_win(self, seats: Sequence[int]) -> None:
        if self._host:
            self._host.evening.count_win(self._host.seating, seats)

    def wins_of(self, seat: int) -> int:
        places = self.session.table.places
        return places[seat].wins if seat < len(places) else 0

    def point_at(self, turn: int) -> None:
        if self._host:
            self._host.point_at(turn)

    @property
    def hosts_choice(self) -> int | None:
        return None if self._host else self.session.table.pointing

    @property
    def hold_up(self) -> str:
        return self.impatience.text or status.hold_up(self.session)

    def on_press_while_waiting(self, control: str) -> bool:
        return self.impatience.on_press(control)

    def choices_after_loss(self, retries: list[Item]) -> list[Item]:
        """Only the host chooses. A guest is ready at once, so that it holds nobody up."""
        if self._host:
            return retries
        self.session.go_on(NEXT)
        return [Item(tr("Wait for the host"), partial(self._play.begin, NEXT))]

    @property
    def way_out(self) -> Item:
        if self._host:
            return Item(tr("Back to the lobby"), self._host.stop)
        return Item(tr("Leave the game"), self._app.back_to_first_screen)

    def pause_items(self) -> Sequence[Item]:
        if isinstance(self.session, Guest):
            if self.session.host_is_overdue:
                return [stop_waiting(self.session)]
            return closing(self._app, seat_or_watch(self.session))
        assert self._host
        copy = Item(tr("Copy the code"), partial(copy_code, self._app, self._host))
        return [copy, *keeping_out(self._app, self._host), self.way_out]

    def on_press(self, control: str) -> bool:
        if self.impatience.on_press(control):
            return True
        if self.session.is_watching:
            return self._onlooker.on_press(control)
        return self.calls.on_press(control)

    @property
    def _screens_above(self) -> Sequence[Layer]:
        screens = self._app.screens
        return screens[screens.index(self._play) + 1 :]

    def before_update(self) -> None:
        self._follow_stage()
        play = self._play
        if play.game.people_here != play.steered:
            play.seat_people()
            play.scene.watchers = play.steered
            self._tell_of_new_seat()
        if self.session.is_watching:
            play.scene.watchers = [self._onlooker.seat]
        while self.session.calls:
            self._hear(self.session.calls.popleft())
        self._has_advanced = False

    def _tell_of_new_seat(self) -> None:
        if self._play.steered:
            self._play.say(tr("You are playing now"))
            self._app.mixer.play("player_joined")

    def _follow_stage(self) -> None:
        """Catch up with a stage that the session has begun, or has taken to quite another tick."""
        play = self._play
        shown = play.game.shown
        if shown is not play.scene.stage:
            self._app.close_screens(keep=self._app.screens.index(play) + 1)
            was_left_behind = bool(play.steered) and status.is_away(self.session)
            play.show_new_stage(introduced=not was_left_behind)
            play.on_uncovered()
            if was_left_behind:  # the computer drives for them until they resume
                play.pause()
        elif abs(shown.tick - self._seen_tick) > _LEAP_TICKS and self._app.scene is play.scene:
            play.scene.leap()

    def _hear(self, call: Call) -> None:
        name = self.session.name_of(call.seat)
        seats = self._play.game.seats
        if call.seat < len(seats):
            tint = palette.PLAYERS[colour_of(call.seat, seats[call.seat])]
            self.calls.hear(name, tint, call.which)
        cards_are_hidden = self._screens_above and not self.session.paused
        if cards_are_hidden:
            self._app.notify(tr("{name}: {call}", name=name, call=tr(CALLS[call.which])), good=True)

    def after_advance(self) -> None:
        self._has_advanced = True
        if not self._rollback.pace:  # the game stands still, waiting for someone
            self._app.mixer.engine(None)

    def after_update(self, seconds: float) -> None:
        game = self._play.game
        above = self._screens_above
        pauses = [screen for screen in above if isinstance(screen, PauseScreen)]
        self.session.paused = bool(pauses)
        for pause in pauses:
            pause.freezes_scene = self.session.holds_the_game
            if not pause.freezes_scene:  # the HUD under it goes on changing
                self._app.redraw()
        still_running = not self.session.holds_the_game and not game.stage.over
        if above and still_running and not self._has_advanced:
            self._play.advance(seconds)
        self._seen_tick = game.shown.tick
        self._tell_of_a_lost_host(above)
        self.calls.update()
        self.impatience.update(self._is_kept_waiting)

    def _tell_of_a_lost_host(self, above: Sequence[Layer]) -> None:
        """The play screen and the waiting screen say it themselves. Any other gets a notice."""
        session = self.session
        says_it_itself = not above or isinstance(above[-1], _Waiting)
        if isinstance(session, Guest) and session.cut_off and not says_it_itself:
            self._lost_host_notice = status.hold_up(session)
            self._app.notify(self._lost_host_notice)
        elif self._lost_host_notice:
            self._app.notices.withdraw(self._lost_host_notice)
            self._lost_host_notice = ""

    @property
    def _is_kept_waiting(self) -> bool:
        session = self.session
        if session.paused:
            return False
        if self.hosts_choice is not None:
            return True
        if self._play.game.stage.over:
            return status.is_ready(session)
        return status.is_paused_by_others(session)

    @property
    def _map_is_in_the_corner(self) -> bool:
        scene = self._play.scene
        if scene.rig.shows_whole_field or scene.rig.spotlight:
            return False
        return len(scene.diorama.poses) <= 2

    def facts(self) -> object:
        link = (status.hold_up(self.session), status.ping_of(self.session))
        calls = (self.calls.choice, self.calls.heard, status.who_knocks(self.session))
        return link, calls, self._map_is_in_the_corner, self.impatience.text, self._watching_words

    @property
    def _watching_words(self) -> tuple[str, ...]:
        """For a watcher's card: whom they follow, and whether they are waiting for a seat."""
        session = self.session
        if not isinstance(session, Guest) or not session.is_watching:
            return ()
        note = tr("Watching") if session.purpose == "watch" else tr("In line")
        return note, f"< {self._onlooker.name} >"

    def paint(self, canvas: Canvas) -> None:
        canvas.layer()
        hold_up = status.hold_up(self.session)
        if hold_up and self._play.on_top:
            widgets.pill(canvas, hold_up, canvas.height * _HOLD_UP_HEIGHT, palette.GOLD)
        if self.session.paused:
            self.impatience.paint_under_a_menu(canvas)
        else:
            self.impatience.paint(canvas, canvas.height * _HOLD_UP_HEIGHT)
        corner = Layout(Layout(canvas.box.inset(palette.MARGIN)).right(CARD_WIDTH))
        if self._map_is_in_the_corner:
            corner.bottom(_ROOM_FOR_THE_MAP)
        card = corner.bottom(_LINK_CARD_HEIGHT)
        if self._watching_words:
            _paint_watchers_card(canvas, card, *self._watching_words)
            return
        if name := status.who_knocks(self.session):
            card = card._replace(y=card.bottom - _KNOCK_CARD_HEIGHT, height=_KNOCK_CARD_HEIGHT)
            self._paint_knock_card(canvas, card, name)
        else:
            self._paint_link_card(canvas, card)
        self.calls.paint(canvas, card)

    def _paint_knock_card(self, canvas: Canvas, card: Box, name: str) -> None:
        """The pause key, and who asks to join. The question opens over the pause menu."""
        canvas.panel(card, palette.GOLD)
        row = Layout(card.inset(10, 3))
        keys = prompts.for_play(self._app.devices, self._app.settings, "pause")
        key_box = row.left(widgets.keycaps_width(canvas, keys), gap=4)
        widgets.keycaps(canvas, keys, key_box.x, key_box.middle_y)
        upper, lower = rows(row.rest, 2)
        canvas.label(name, upper, palette.MEDIUM, palette.INK, LEFT)
        canvas.label(tr("asks to join"), lower, palette.MEDIUM, palette.INK, LEFT)

    def _paint_link_card(self, canvas: Canvas, card: Box) -> None:
        """The key that makes a call, and the ping."""
        canvas.panel(card)
        row = Layout(card)
        row.left(10)
        row.right(12)
        keys = self.calls.keycaps
        key_box = row.left(widgets.keycaps_width(canvas, keys), gap=4)
        ping_box = row.right(_PING_WIDTH, gap=2)
        ping = status.ping_of(self.session)
        widgets.keycaps(canvas, keys, key_box.x, key_box.middle_y)
        canvas.label(tr("Call"), row.rest, palette.SMALL, palette.FAINT, LEFT)
        canvas.label(status.ping_text(ping), ping_box, palette.SMALL, status.ping_tint(ping), RIGHT)


def _paint_watchers_card(canvas: Canvas, card: Box, note: str, followed: str) -> None:
    canvas.panel(card)
    left, right = columns(card.inset(10, 0), 2, gap=4)
    canvas.label(note, left, palette.SMALL, palette.FAINT, LEFT)
    canvas.label(followed, right, palette.SMALL, palette.GOLD, RIGHT)


class _Waiting(Screen):
    """Says who is not yet ready for the next stage. The driver closes it when that begins."""

    may_rest = False

    def __init__(self, play: PlayScreen, session: Session, impatience: Impatience) -> None:
        super().__init__(play.app)
        self._impatience = impatience
        self._play = play
        self._session = session
        self._silent_until = play.app.now + _SILENT_WAIT

    def on_press(self, control: str) -> bool:
        return self._impatience.on_press(control)

    def on_action(self, action: str) -> None:
        if action == "back":
            self._play.pause_between_stages()

    def facts(self) -> object:
        return self._reason, self._impatience.text

    @property
    def _reason(self) -> str:
        if self.app.now <= self._silent_until:
            return ""
        return status.awaited(self._session)

    def paint(self, canvas: Canvas) -> None:
        if self._reason:
            widgets.pill(canvas, self._reason, canvas.height / 2, palette.GOLD)
        self._impatience.paint(canvas, canvas.height / 2)
