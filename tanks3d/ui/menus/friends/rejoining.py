"""The ways back into a room: after a crash, after a lost connection, and when the host is gone."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tanks3d.errors import UserError, printable
from tanks3d.match import saves
from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Heir, Purpose
from tanks3d.net.relays import relay_url
from tanks3d.net.rivalry import Rivalry
from tanks3d.net.scout import Scout
from tanks3d.storage.identity import own_secret
from tanks3d.storage.last_room import LastRoom
from tanks3d.storage.shelves import SAVES
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.layer import Layer
from tanks3d.ui.menus.friends.guest_lobby import GuestLobby, people_of
from tanks3d.ui.menus.friends.host_lobby import HostLobby
from tanks3d.ui.menus.friends.lobby import Lobby, with_word_of_the_replay
from tanks3d.ui.menus.plan import Plan


class _FollowersLobby(GuestLobby):
    """A guest's lobby that leads on when the host moves to another room, or is lost."""

    def __init__(self, plan: Plan, guest: Guest) -> None:
        super().__init__(plan, guest)
        self._scout = Scout(connecting.wire_to)

    def before_update(self) -> None:
        self._look_for_a_new_host()
        super().before_update()

    def _look_for_a_new_host(self) -> None:
        """Someone else may stop waiting for a silent host before we do, and carry on."""
        guest = self.guest
        if not guest.room or not guest.host_is_overdue:
            self._scout.stop()
            return
        self._scout.watch(guest.room.heirs, guest.wire.reach.for_another_host())
        self._scout.look()
        if self._scout.best:
            guest.stop_waiting()

    def farewell(self) -> Layer:
        guest = self.guest
        if guest.moved_to:
            with self.app.reporting():  # it may be no code
                return _move(self.plan, guest.moved_to, guest.wire.reach, guest.purpose)
        if guest.has_lost_the_host:
            return HostGone(self.plan, guest, self._scout)
        return super().farewell()

    def on_close(self) -> None:
        if not self.guest.has_lost_the_host or self.guest.moved_to:  # or `HostGone` takes it over
            self._scout.stop()
        super().on_close()


class _RivalsLobby(HostLobby):
    """A host's lobby that moves to another room, if the same friends are meeting there."""

    def __init__(self, plan: Plan, host: Host, rivals: Sequence[Heir]) -> None:
        super().__init__(plan, host)
        scout = Scout(connecting.wire_to)
        scout.watch(rivals, host.wire.reach.for_another_host())
        self._rivalry = Rivalry(host, scout)
        self._awaits_old_friends = bool(rivals)

    def before_update(self) -> None:
        self._rivalry.update()
        super().before_update()
        if self.has_company:
            self._awaits_old_friends = False

    def remark(self) -> str:
        if self._awaits_old_friends and not self.host.network_trouble:
            return tr("Friends who are still waiting are told that you host. They need no code.")
        return super().remark()

    def farewell(self) -> Layer:
        if self.host.moved_to:
            return _move(self.plan, self.host.moved_to, self.host.wire.reach, "play")
        return super().farewell()

    def on_close(self) -> None:
        self._rivalry.end()
        super().on_close()


def host_lobby(plan: Plan, host: Host, rivals: Sequence[Heir] = ()) -> HostLobby:
    """The `rivals` are those who may be opening a room for the same friends."""
    return _RivalsLobby(plan, host, rivals)


def guest_lobby(plan: Plan, guest: Guest) -> GuestLobby:
    return _FollowersLobby(plan, guest)


def _lobby_at(plan: Plan, code: Code, reach: Reach, purpose: Purpose) -> GuestLobby:
    guest = connecting.join(code, reach, people_of(plan.seating))
    guest.purpose = purpose
    return guest_lobby(plan, guest)


def join(plan: Plan, code: Code, reach: Reach, purpose: Purpose = "play") -> None:
    plan.app.push(_lobby_at(plan, code, reach, purpose))


def _move(plan: Plan, heir: Heir, reach: Reach, purpose: Purpose) -> GuestLobby:
    lobby = _lobby_at(plan, Code(heir.code), reach.for_another_host(), purpose)
    text = tr("{name} is hosting too, so you all meet there.", name=printable(heir.name))
    plan.app.notify(text, good=True)
    return lobby


def _open_room(plan: Plan, host: Host, save: Path | None, rivals: Sequence[Heir]) -> None:
    """Open a lobby, with a saved game on offer if there is one."""
    lobby = host_lobby(plan, host, rivals)
    plan.app.push(lobby)
    if save and save in SAVES.latest_first():
        plan.app.push(Busy(plan.app, tr("Continuing"), partial(saves.resume, save), lobby.adopt))


def way_back(plan: Plan, room: LastRoom) -> Item:
    """The item that leads back into the last room."""
    if room.salt:
        help = tr("The code is {code} again.", code=printable(room.code))
        return Item(tr("Reopen the room"), partial(_go_back, plan, room), help=help)
    about = {"name": printable(room.host_name), "code": printable(room.code)}
    help = tr("The game of {name}, with the code {code}.", **about)
    return Item(tr("Rejoin"), partial(_go_back, plan, room), help=help)


def _go_back(plan: Plan, room: LastRoom) -> None:
    connecting.check_possible()
    reach = Reach.allowed(room.internet, room.port, relay_url(room.relay))
    if room.salt:
        host = connecting.host(OwnCode(own_secret(), room.salt), reach, ())
        host.door.removed |= room.removed
        rivals = [Heir(name, code) for name, code in room.heirs]
        _open_room(plan, host, SAVES.folder / room.save, rivals)
    else:
        join(plan, Code(room.code), reach._replace(host_addresses=room.addresses))


class HostGone(GuardedMenu):
    """Offers a guest who has lost the host to try again, to carry on as host, or to follow.

    It stays under the lobby that is chosen until that has company. So if nobody answers, closing
    the lobby leads back here.
    """

    title = phrase("Disconnected")
    width = 620

    def __init__(self, plan: Plan, guest: Guest, scout: Scout) -> None:
        super().__init__(plan.app)
        assert guest.code and guest.room
        self._plan = plan
        self._guest = guest
        self._reach = guest.wire.reach
        self._old_host = Heir(guest.host_name, str(guest.code))
        self._heirs = guest.room.heirs
        self._save = self._save_the_game()
        self._scout = scout
        self._start_scouting()
        self._found = scout.best.heir if scout.best else None
        self._has_led_to_company = False
        """Whether a lobby above has had company, so that this screen is no longer needed."""

    def _save_the_game(self) -> Path | None:
        runner = self._guest.runner
        if not runner or not self.app.remembers:
            return None
        try:
            return saves.save_hosts_game(runner.game)
        except UserError as error:
            self.app.notify(str(error))
            return None

    def before_update(self) -> None:
        screens = self.app.screens
        for screen in screens[screens.index(self) + 1 :]:
            if isinstance(screen, Lobby) and screen.has_company:
                self._has_led_to_company = True

    def update(self, seconds: float) -> None:
        if self._has_led_to_company:
            self.app.pop()
            return
        if self._scouting_is_paused:
            self._start_scouting()
        self._scout.look()
        best = self._scout.best
        found = best.heir if best else None
        if found == self._found:
            return
        self._found = found
        self.selected = 0
        if found:
            self.app.mixer.play("player_joined")

    def on_close(self) -> None:
        self._scout.stop()

    def facts(self) -> object:
        return self._found

    def intro(self) -> str:
        reason = self._guest.ended
        runner = self._guest.runner
        if self._save:
            sentences = [reason, tr("The game is saved on this computer.")]
        elif runner and runner.game.under_way:
            sentences = [with_word_of_the_replay(reason)]
        else:
            sentences = [reason]
        found = self._found
        if not found:
            sentences.append(tr("Any of you can carry on as host. The others are told here."))
        elif found == self._old_host:
            sentences.append(tr("{name} is back.", name=printable(found.name)))
        else:
            sentences.append(tr("{name} carries on as host.", name=printable(found.name)))
        return " ".join(sentences)

    def items(self) -> Sequence[Item]:
        found = self._found
        rejoin = Item(tr("Rejoin"), partial(self._follow, self._old_host))
        carry_on = Item(tr("Carry on as host"), self._carry_on)
        leave = Item(tr("Leave"), self.app.pop)
        if found == self._old_host:
            return [rejoin, leave]
        if found:
            label = tr("Follow {name}", name=printable(found.name))
            return [Item(label, partial(self._follow, found)), leave]
        if self._guest.has_heard_goodbye:
            return [carry_on, leave]
        return [rejoin, carry_on, leave]

    def _start_scouting(self) -> None:
        self._scout.watch([self._old_host], self._reach)
        self._scout.watch(self._heirs, self._reach.for_another_host())
        self._scouting_is_paused = False

    def _pause_scouting(self) -> None:
        """A lobby has its own scout."""
        self._scout.stop()
        self._scouting_is_paused = True

    def _follow(self, heir: Heir) -> None:
        self._pause_scouting()
        reach = self._reach if heir == self._old_host else self._reach.for_another_host()
        join(self._plan, Code(heir.code), reach, self._guest.purpose)

    def _carry_on(self) -> None:
        self._pause_scouting()
        host = connecting.host(self._guest.spare_code, self._reach.for_another_host(), ())
        for place in self._guest.table.places:
            host.evening.take_over(place.seat.id, place.wins)
        _open_room(self._plan, host, self._save, [self._old_host, *self._heirs])
