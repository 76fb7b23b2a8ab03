"""Who keeps a hosted game waiting, and the countdown that lets the rest go on without them."""

from tanks3d.match.rollback import RollbackRunner
from tanks3d.net.attendance import Attendance
from tanks3d.net.countdown import Countdown
from tanks3d.net.session import Session
from tanks3d.net.visitor import Visitor
from tanks3d.rules.game import Opening


class HoldUps:
    """The host's record of what is being chosen, and of who is being waited for."""

    def __init__(self, host: Session, attendance: Attendance) -> None:
        self.hosts_opening: Opening | None = None
        """How the host has chosen to go on, while it waits for the guests."""
        self.pointing: int | None = None
        """The stop that the host's cursor is on, while the host is on a route's map."""
        self.host_is_away = False
        """Whether the others have gone on without the host, who is still in the pause menu."""
        self.countdown = Countdown()
        self._host = host
        self._attendance = attendance

    def forget(self) -> None:
        """Forget whatever was being chosen or waited for."""
        self.hosts_opening = None
        self.pointing = None
        self.host_is_away = False
        self.countdown.stop()

    # Who is being waited for

    @property
    def _holding_guests(self) -> list[Visitor]:
        """Those who play, and whose game stands still."""
        playing = self._attendance.playing_guests
        return [guest for guest in playing if guest.stands_still(self._host.epoch)]

    @property
    def _choosing_guests(self) -> list[Visitor]:
        """Those who play, and are not yet done with the stage."""
        playing = self._attendance.playing_guests
        return [guest for guest in playing if not guest.is_done_with(self._host.epoch)]

    @property
    def awaited_guests(self) -> list[Visitor]:
        """Those who have yet to choose after a stage or, during one, who hold it still."""
        runner = self._host.runner
        if runner and runner.game.stage.over:
            return self._choosing_guests
        if self.pointing is not None:  # before a route's first stage, only the host chooses
            return []
        return self._holding_guests

    @property
    def someone_holds_the_game(self) -> bool:
        if self._host.holds_the_game or self.pointing is not None:
            return True
        return bool(self._holding_guests)

    def agreed_opening(self, runner: RollbackRunner) -> Opening | None:
        """The host's choice of how to go on, once no guest has to be waited for."""
        if runner.game.stage.over and self._choosing_guests:
            return None
        return self.hosts_opening

    def tick_awaited_from(self, guest: Visitor) -> int | None:
        """The tick at which a guest keeps the running game waiting, unless it has paused."""
        runner = self._host.runner
        if not runner or guest not in self._attendance.playing_guests or guest.wishes.paused:
            return None
        if guest.link.is_trickling:  # it is the one who is kept waiting
            return None
        if not runner.wanted or self.pointing is not None or runner.has_ended(runner.game.stage):
            return None
        ends = runner.ledger.ends
        seats = self._attendance.seating.seats_of(guest)
        own_ends = [ends[seat] for seat in seats if seat < len(ends)]
        is_last = min(ends) in own_ends and min(ends) < runner.shown.tick
        if is_last or guest.stands_still(self._host.epoch):
            return min(ends)
        return None

    # The countdown

    def urge_by_host(self) -> None:
        if self.awaited_guests:
            self.countdown.start(self._host.wire.now())

    def urge_by(self, guest: Visitor) -> None:
        if guest in self._attendance.playing_guests and guest not in self.awaited_guests:
            self.countdown.start(self._host.wire.now())

    def is_between_stages(self, runner: RollbackRunner) -> bool:
        return runner.game.stage.over or self.pointing is not None

    @property
    def _some_wait_for_others(self) -> bool:
        """During a stage, whether some hold it still and some do not."""
        playing = self._attendance.playing_guests
        holding = {guest.stands_still(self._host.epoch) for guest in playing}
        if not self.host_is_away:
            holding.add(self._host.paused)
        return holding == {True, False}

    def time_is_up(self, runner: RollbackRunner) -> bool:
        """Whether the countdown has run out just now. Call it on every frame."""
        if not self._host.paused:
            self.host_is_away = False
        if not self.is_between_stages(runner) and not self._some_wait_for_others:
            self.countdown.stop()
        if not self.countdown.has_run_out(self._host.wire.now()):
            return False
        self.countdown.stop()
        return True

    def leave_guests_behind(self) -> None:
        """Let the computer drive for the guests who are being waited for."""
        for guest in self.awaited_guests:
            guest.playing = False
