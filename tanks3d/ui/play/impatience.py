"""Going on without whoever holds a network game up: the offer to, and then the countdown."""

from typing import Final

from tanks3d.net.guest import Guest
from tanks3d.net.session import Session
from tanks3d.text import tr
from tanks3d.ui.app import App
from tanks3d.ui.platform import prompts
from tanks3d.ui.platform.actions import menu_action, play_action
from tanks3d.ui.play import network_status as status
from tanks3d.ui.toolkit import palette, widgets
from tanks3d.ui.toolkit.canvas import Canvas

_PATIENT_SECONDS: Final = 5
"""A shorter wait brings no offer, so that fire which was meant for the game cannot accept it."""
_BELOW_THE_REASON: Final = 46
_ABOVE_THE_EDGE: Final = 28


class Impatience:
    """Whichever screen says who is being waited for also paints this, and offers it each press."""

    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._waiting_since: float | None = None
        self._is_counting = False
        self._last_text = ""

    def update(self, is_kept_waiting: bool) -> None:
        """Call this on every frame. It warns of a countdown over whatever screen is open."""
        if not is_kept_waiting or self._session.is_watching:
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = self._app.now
        seconds = self._session.table.countdown
        if seconds and not self._is_counting:
            self._app.mixer.play("call")
            if not is_kept_waiting and not self._session.is_watching:
                self._app.notify(tr("The others are waiting. The game is about to go on."))
        self._is_counting = bool(seconds)
        if self.text != self._last_text:  # it may show from under a menu, which is not repainted
            self._last_text = self.text
            self._app.redraw()

    @property
    def _forsaken_guest(self) -> Guest | None:
        """Our own session, if it is a guest's whose host is overdue."""
        session = self._session
        if isinstance(session, Guest) and session.host_is_overdue and not session.paused:
            return session
        return None

    @property
    def _is_offered(self) -> bool:
        if self._waiting_since is None or self._is_counting:
            return False
        return self._app.now > self._waiting_since + _PATIENT_SECONDS

    def on_press(self, control: str) -> bool:
        """True if the press has accepted the offer."""
        settings = self._app.settings
        chooses = menu_action(control, settings) == "choose"
        pauses = play_action(control, settings).action == "pause"
        if not chooses or pauses:
            return False
        if guest := self._forsaken_guest:
            guest.stop_waiting()
            return True
        if self._is_offered:
            self._session.urge()
            return True
        return False

    @property
    def _key(self) -> str:
        [key] = prompts.for_menu(self._app.devices, "choose")
        return key

    @property
    def text(self) -> str:
        if self._forsaken_guest:
            return tr("Press {key} to stop waiting for the host", key=self._key)
        if self._is_counting:
            return tr("Going on in {seconds}…", seconds=self._session.table.countdown)
        if self._is_offered:
            return tr("Press {key} to go on without them", key=self._key)
        if self._session.paused and status.is_away(self._session):
            return tr("The computer drives until you resume")
        return ""

    def paint(self, canvas: Canvas, reason_y: float) -> None:
        """Paint under the line that says who is being waited for, which is at `reason_y`."""
        self._paint_at(canvas, reason_y + _BELOW_THE_REASON)

    def paint_under_a_menu(self, canvas: Canvas) -> None:
        self._paint_at(canvas, canvas.height - _ABOVE_THE_EDGE)

    def _paint_at(self, canvas: Canvas, y: float) -> None:
        if self.text:
            tint = palette.GOLD if self._is_counting else palette.TEXT
            widgets.pill(canvas, self.text, y, tint)
