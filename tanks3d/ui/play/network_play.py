"""Playing over a network: the usual screens, on a session's runner, with the host to say what is
next. Whoever owns the session receives and sends."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from tanks3d.match.game import Game
from tanks3d.match.runner import Runner
from tanks3d.net.host import Host
from tanks3d.net.protocol import CALLS, Call
from tanks3d.net.session import Session
from tanks3d.rules.game import NEXT, Opening
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.dialogs.menu import Choices, Item, closing
from tanks3d.ui.names import colour_of
from tanks3d.ui.platform import clipboard
from tanks3d.ui.play import network_status as status
from tanks3d.ui.play.calls import Calls
from tanks3d.ui.play.campaign_play import CampaignPlay
from tanks3d.ui.play.hints import HintedPlay
from tanks3d.ui.play.pause import PauseScreen
from tanks3d.ui.play.versus_play import VersusPlay
from tanks3d.ui.scenes.base import Banner
from tanks3d.ui.scenes.hud.cards import CARD_WIDTH
from tanks3d.ui.screen import Screen
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import RIGHT, Box, Canvas

_LEAP_TICKS: Final = 60
_ROOM_FOR_THE_MAP: Final = 194


def copy_code(app: App, host: Host) -> None:
    clipboard.copy(str(host.code))
    app.notify(tr("The code {code} is on the clipboard.", code=host.code), good=True)


def removing(app: App, host: Host) -> list[Item]:
    guests = [Item(host.name_of_guest(g), partial(host.remove, g)) for g in host.guests]
    label = tr("Remove a guest")
    return [Item(label, lambda: app.push(Choices(app, label, guests)))] * bool(guests)


class NetworkPlay(HintedPlay):
    """It stands before a mode's own screen, among the bases of a class."""

    def __init__(self, app: App, session: Session) -> None:
        assert session.runner
        self.session, self._rollback = session, session.runner
        self._host = session if isinstance(session, Host) else None
        self.calls = Calls(app, session.call)
        super().__init__(app, session.runner.game)
        self.banner_left = self.banner_seconds
        self._seen_tick, self._advanced = self.game.shown.tick, False

    def _make_runner(self) -> Runner:
        return self._rollback

    @property
    def _above(self) -> Sequence[object]:
        return self.app.screens[self.app.screens.index(self) + 1 :]

    def before_update(self) -> None:
        session, shown = self.session, self.game.shown
        if shown is not self.scene.stage:
            self.app.close_screens(keep=self.app.screens.index(self) + 1)
            self._change_stage(introduced=True)
            self.on_uncovered()
        elif abs(shown.tick - self._seen_tick) > _LEAP_TICKS and self.app.scene is self.scene:
            self.scene.leap()
        if self.game.people_here != self.steered:
            self._seat_people()
            self.scene.watchers = self.steered
        while session.calls:
            self._hear(session.calls.popleft())
        self._advanced = False

    def _hear(self, call: Call) -> None:
        name, seats = self.session.name_of(call.seat), self.game.seats
        if call.seat < len(seats):
            self.calls.hear(
                name, palette.PLAYERS[colour_of(call.seat, seats[call.seat])], call.which
            )
        if self._above and not self.session.paused:
            self.app.notify(tr("{name}: {call}", name=name, call=tr(CALLS[call.which])), good=True)

    def advance(self, seconds: float) -> None:
        self._advanced = True
        super().advance(seconds)
        if not self._rollback.pace:
            self.app.mixer.engine(None)

    def after_update(self, seconds: float) -> None:
        """Under any screen but the pause menu, the game goes on."""
        above = self._above
        self.session.paused = any(isinstance(screen, PauseScreen) for screen in above)
        if above and not (self._advanced or self.session.paused or self.game.stage.over):
            self.advance(seconds)
        self._seen_tick = self.game.shown.tick
        self.calls.update()

    @property
    def speed(self) -> float:
        return 1

    @property
    def stage_is_done(self) -> bool:
        stage = self.game.stage
        return stage.over or (stage.outcome.is_loss and super().stage_is_done)

    def begin(self, opening: Opening, introduced: bool = True) -> None:
        self.session.go_on(opening)
        self.app.push(_Waiting(self))

    def next_stage(self, opening: Opening = NEXT) -> None:
        self.begin(opening)

    @property
    def way_out(self) -> Item:
        if self._host:
            return Item(tr("Back to the lobby"), self._host.stop)
        return Item(tr("Leave the game"), self.app.back_to_first_screen)

    def on_press(self, control: str) -> bool:
        return self.calls.on_press(control) or super().on_press(control)

    def on_interrupted(self) -> None:
        self._let_go()

    def pause(self) -> None:
        if not self.game.shown.outcome.is_loss or self.game.stage.outcome.is_loss:
            super().pause()

    def pause_between_stages(self, asked: bool = True) -> None:
        if asked:
            self.app.push(PauseScreen(self.app, self._host_items))

    def pause_items(self) -> Sequence[Item]:
        return self._host_items()

    def _host_items(self) -> Sequence[Item]:
        if not (host := self._host):
            return ()
        copy = Item(tr("Copy the code"), partial(copy_code, self.app, host))
        return [copy, *removing(self.app, host), self.way_out]

    def _banner(self) -> Banner | None:
        """How a stage has ended is announced only once that is sure."""
        return super()._banner() if self.game.shown.outcome is self.game.stage.outcome else None

    def facts(self) -> object:
        session, calls = self.session, self.calls
        link = status.hold_up(session), status.ping_of(session), self._above_the_map
        return super().facts(), link, calls.choice, calls.heard

    @property
    def _above_the_map(self) -> bool:
        rig = self.scene.rig
        return not (rig.shows_whole_field or rig.spotlight) and len(self.scene.diorama.poses) == 1

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.layer()
        if self.app.screens[-1] is self and (hold_up := status.hold_up(self.session)):
            widgets.pill(canvas, hold_up, canvas.height * 0.36, palette.GOLD)
        top = canvas.height - palette.MARGIN - 36 - _ROOM_FOR_THE_MAP * self._above_the_map
        canvas.panel(box := Box(canvas.width - palette.MARGIN - CARD_WIDTH, top, CARD_WIDTH, 36))
        y, ping = box.middle[1], status.ping_of(self.session)
        left = widgets.keycaps(canvas, self.calls.keycaps, box.x + 10, y) + 4
        canvas.text(tr("Call"), left, y, palette.SMALL, palette.FAINT, width=box.right - 76 - left)
        tint = status.ping_tint(ping)
        canvas.text(status.ping_text(ping), box.right - 12, y, palette.SMALL, tint, RIGHT, 62)
        self.calls.paint(canvas, box)


class _Waiting(Screen):
    """Until the next stage closes it."""

    def __init__(self, play: NetworkPlay) -> None:
        super().__init__(play.app)
        self._play, self._shown_from = play, play.app.now + 0.5

    def on_action(self, action: str) -> None:
        if action == "back":
            self._play.pause_between_stages()

    def facts(self) -> str:
        return status.awaited(self._play.session) * (self.app.now > self._shown_from)

    def paint(self, canvas: Canvas) -> None:
        if text := self.facts():
            widgets.pill(canvas, text, canvas.height / 2, palette.GOLD)


class _NetworkCampaign(NetworkPlay, CampaignPlay):
    seats_can_change = False

    def pause_items(self) -> Sequence[Item]:
        restart = closing(self.app, [Item(tr("Restart stage"), self.restart_stage)])
        return [*restart, *super().pause_items()] if self._host else ()

    def _retries(self) -> list[Item]:
        """They are the host's to choose from, and nobody has to agree."""
        if self._host:
            return super()._retries()
        self.session.go_on(NEXT)
        return [Item(tr("Wait for the host"), partial(self.begin, NEXT))]

    def _start_afresh(self) -> None:
        assert self._host
        old = self.game
        setup = replace(old.setup, players=len(old.seats))
        self._host.start(Game(old.mode, old.pack, setup, old.preset, seats=old.seats))


class _NetworkVersus(NetworkPlay, VersusPlay):
    pass


def network_screen(app: App, session: Session) -> NetworkPlay:
    assert session.runner
    versus = session.runner.game.mode.name == "versus"
    return (_NetworkVersus if versus else _NetworkCampaign)(app, session)
