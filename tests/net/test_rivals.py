"""Two people who carry on as host at once end up in one room, with whoever has followed them."""

from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.links import Reach
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Heir, Place
from tanks3d.net.rivalry import Rivalry
from tanks3d.net.scout import Scout
from tanks3d.storage.seats import Seat
from tests.net.simulated import Machine, Network
from tests.net.test_playing import campaign

LOWER, HIGHER = sorted((OwnCode.fresh(b"one"), OwnCode.fresh(b"other")), key=str)


class Friends:
    def __init__(self):
        self.network = Network(loss=0)
        self._scouting_wires = []
        self._rivalries = []

    def _wire_to(self, code):
        wire = self.network.wire(b"caller %d" % len(self._scouting_wires))
        wire.host = str(code).encode()
        return wire

    def _scouting_wire(self, code, _reach):
        self._scouting_wires.append(self._wire_to(code))
        return self._scouting_wires[-1]

    def carry_on(self, code, watching):
        host = Host(self.network.wire(str(code).encode()), code, [Place("host"), Place("open")])
        self.network.add(Machine(host, fps=10))
        scout = Scout(self._scouting_wire)
        scout.watch([Heir("Rival", str(watching))], Reach(internet=False))
        self._rivalries.append(Rivalry(host, scout))
        return host

    def follow(self, code):
        wire = self.network.wire(b"follower")
        wire.host = str(code).encode()
        return self.network.add(Machine(Guest(wire, [Seat()], code), fps=10)).session

    def run(self, seconds):
        for _ in range(seconds * 10):
            self.network.run(0.1)
            for wire in self._scouting_wires:
                self.network.through(wire, lambda: None)
            for rivalry in self._rivalries:
                rivalry.update()


def test_one_of_two_new_rooms_moves_to_the_other_and_takes_its_guests_along():
    friends = Friends()
    lower = friends.carry_on(LOWER, watching=HIGHER)
    follower = friends.follow(LOWER)
    friends.run(2)
    higher = friends.carry_on(HIGHER, watching=LOWER)
    friends.run(3)
    assert lower.moved_to == follower.moved_to == Heir("Rival", str(HIGHER))
    assert not higher.ended


def test_whoever_carries_on_late_joins_a_room_that_has_had_its_guests_for_a_while():
    friends = Friends()
    lower = friends.carry_on(LOWER, watching=HIGHER)
    friends.follow(LOWER)
    friends.run(17)
    higher = friends.carry_on(HIGHER, watching=LOWER)
    friends.run(3)
    assert higher.moved_to.code == str(LOWER)
    assert not lower.ended


def test_two_who_have_both_started_are_told_and_the_first_to_stop_joins_the_other():
    friends = Friends()
    lower = friends.carry_on(LOWER, watching=HIGHER)
    higher = friends.carry_on(HIGHER, watching=LOWER)
    lower.start(campaign(2))
    higher.start(campaign(2))
    friends.run(2)
    assert "Go back to the lobby" in higher.notices[-1]
    higher.stop()
    friends.run(1)
    assert higher.moved_to.code == str(LOWER)
    assert not lower.ended


def test_a_host_who_has_lost_every_guest_finds_the_one_who_carried_on():
    friends = Friends()
    sleeper = friends.carry_on(LOWER, watching="no code")
    guest = friends.follow(LOWER)
    friends.run(1)
    sleeper.reception.drop(sleeper.guests[0], None, keep_seats=True)
    guest.close()
    friends.carry_on(guest.spare_code, watching="no code")
    friends.run(3)
    assert sleeper.moved_to.code == str(guest.spare_code)


def test_nobody_moves_to_someone_who_only_knows_a_friends_code():
    friends = Friends()
    lower = friends.carry_on(LOWER, watching=HIGHER)
    impostor = Host(friends.network.wire(str(HIGHER).encode()), OwnCode.fresh(b"x"), [])
    impostor.door.code = HIGHER
    friends.network.add(Machine(impostor, fps=10))
    friends.run(3)
    assert not lower.ended
