"""The ways back into a room: after a crash, after a lost connection, and when the host is gone."""

from collections.abc import Sequence
from contextlib import suppress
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
from tanks3d.net.protocol import Heir
from tanks3d.net.relays import relay_url
from tanks3d.net.scout import Scout
from tanks3d.net.session import Session
from tanks3d.storage.identity import own_secret
from tanks3d.storage.last_room import LastRoom
from tanks3d.storage.shelves import SAVES
from tanks3d.text import phrase, tr
from tanks3d.ui.dialogs.busy import Busy
from tanks3d.ui.dialogs.guarded_menu import GuardedMenu
from tanks3d.ui.dialogs.menu import Item
from tanks3d.ui.menus.friends.guest_lobby import GuestLobby, people_of
from tanks3d.ui.menus.friends.host_lobby import HostLobby
from tanks3d.ui.menus.friends.lobby import with_word_of_the_replay
from tanks3d.ui.menus.plan import Plan


def guest_lobby(plan: Plan, guest: Guest) -> GuestLobby:
    """A guest's lobby, which leads to `HostGone` if that should happen."""
    return GuestLobby(plan, guest, host_gone=partial(HostGone, plan, guest))


def join(plan: Plan, code: Code, reach: Reach) -> Guest:
    guest = connecting.join(code, reach, people_of(plan.seating))
    plan.app.push(guest_lobby(plan, guest))
    return guest


def _host(plan: Plan, code: OwnCode, reach: Reach, save: Path | None) -> Host:
    """Open a lobby, with a saved game on offer if there is one."""
    host = connecting.host(code, reach, ())
    lobby = HostLobby(plan, host)
    plan.app.push(lobby)
    if save and save in SAVES.latest_first():
        plan.app.push(Busy(plan.app, tr("Continuing"), partial(saves.resume, save), lobby.adopt))
    return host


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
        code = OwnCode(own_secret(), room.salt)
        host = _host(plan, code, reach, SAVES.folder / room.save)
        host.door.removed |= room.removed
    else:
        join(plan, Code(room.code), reach._replace(host_addresses=room.addresses))


class HostGone(GuardedMenu):
    """Offers a guest who has lost the host to try again, to carry on as host, or to follow.

    It stays under the lobby that is chosen until that has company. So if nobody answers, or two
    friends carry on at once, closing the lobby leads back here.
    """

    title = phrase("Disconnected")
    width = 620

    def __init__(self, plan: Plan, guest: Guest) -> None:
        super().__init__(plan.app)
        assert guest.code
        self._plan = plan
        self._guest = guest
        self._reach = guest.wire.reach
        self._old_host = Heir(guest.host_name, str(guest.code))
        self._save = self._save_the_game()
        self._scout = self._new_scout()
        self._next_session: Session | None = None
        """That of the lobby which has been opened from here."""
        self._is_settled = False
        """Whether that lobby has had company, so that this screen is no longer needed."""

    def _save_the_game(self) -> Path | None:
        runner = self._guest.runner
        if not runner or not self.app.remembers:
            return None
        try:
            return saves.save_hosts_game(runner.game)
        except UserError as error:
            self.app.notify(str(error))
            return None

    def _reach_of(self, heir: Heir) -> Reach:
        if heir == self._old_host:
            return self._reach
        return self._reach._replace(host_addresses=())

    def _new_scout(self) -> Scout:
        assert self._guest.room
        wires = {}
        for heir in {self._old_host, *self._guest.room.heirs}:
            with suppress(UserError):  # it is no code
                wires[heir] = connecting.wire_to(Code(heir.code), self._reach_of(heir))
        return Scout(wires)

    def before_update(self) -> None:
        if self._is_settled:
            return
        had_found = self._scout.found
        self._scout.look()
        session = self._next_session
        if session and _has_company(session):
            self._is_settled = True
            self._scout.close()
        elif self._scout.found and not had_found:
            self.selected = 0
            self.app.mixer.play("player_joined")
            if isinstance(session, Host):
                name = printable(self._scout.found.name)
                text = tr("{name} is hosting too. Close this lobby to follow.", name=name)
                self.app.notify(text, good=True)

    def update(self, seconds: float) -> None:
        if self._is_settled:
            self.app.pop()

    def on_uncovered(self) -> None:
        if isinstance(self._next_session, Guest) and not self._is_settled:
            self._scout.close()  # whoever it had found has gone again
            self._scout = self._new_scout()
        self._next_session = None

    def on_close(self) -> None:
        self._scout.close()

    def facts(self) -> object:
        return self._scout.found

    def intro(self) -> str:
        reason = self._guest.ended
        runner = self._guest.runner
        if self._save:
            sentences = [reason, tr("The game is saved on this computer.")]
        elif runner and runner.game.under_way:
            sentences = [with_word_of_the_replay(reason)]
        else:
            sentences = [reason]
        found = self._scout.found
        if not found:
            sentences.append(tr("Any of you can carry on as host. The others are told here."))
        elif found == self._old_host:
            sentences.append(tr("{name} is back.", name=printable(found.name)))
        else:
            sentences.append(tr("{name} carries on as host.", name=printable(found.name)))
        return " ".join(sentences)

    def items(self) -> Sequence[Item]:
        found = self._scout.found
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

    def _follow(self, heir: Heir) -> None:
        guest = join(self._plan, Code(heir.code), self._reach_of(heir))
        guest.purpose = self._guest.purpose
        self._next_session = guest

    def _carry_on(self) -> None:
        self._next_session = _host(self._plan, self._guest.spare_code, self._reach, self._save)


def _has_company(session: Session) -> bool:
    if isinstance(session, Host):
        return bool(session.visitors or session.runner)
    return bool(session.table.places)
