"""Rejoining, reopening a room, and carrying on when the host is gone, through the real screens."""

import pytest

from tanks3d.match.modes import BATTLE
from tanks3d.net import connecting
from tanks3d.net.guest import Guest
from tanks3d.net.host import Host
from tanks3d.net.protocol import Place
from tanks3d.storage.seats import Seat
from tanks3d.storage.shelves import SAVES
from tanks3d.ui.menus.friends.lobby import Lobby
from tests.net.simulated import CODE, Machine, Network
from tests.support import WALLED
from tests.ui.test_online import game_of, until


@pytest.fixture
def network(user, monkeypatch):
    """The window may have several wires here, and each reaches whoever answers to its code."""
    network = Network(loss=0)
    wires = []
    wait_alone = user.wait

    def wire_to(code, *_):
        wires.append(network.wire(b"we %d" % len(wires)))
        wires[-1].host = str(code).encode()
        return wires[-1]

    def host(code, _, places):
        wires[:] = [wire for wire in wires if wire.key != str(code).encode()]
        wires.append(network.wire(str(code).encode()))
        return Host(wires[-1], code, places)

    def wait(frames, fps=60):
        for _ in range(frames):
            network.run(1 / fps)
            wait_alone(1, fps)
            for wire in wires:
                network.through(wire, lambda: None)

    user.wait = wait
    monkeypatch.setattr(connecting, "check_possible", lambda: None)
    monkeypatch.setattr(connecting, "host", host)
    monkeypatch.setattr(connecting, "wire_to", wire_to)
    return network


def other_host(network, code, places):
    return network.add(Machine(Host(network.wire(str(code).encode()), code, places), fps=10))


def other_guest(network, code, name):
    wire = network.wire(b"%s %f" % (name.encode(), network.now))
    wire.host = str(code).encode()
    return network.add(Machine(Guest(wire, [Seat(name)], code, name.encode()), fps=10))


def join_anna_and_boris(user, network):
    anna = other_host(network, CODE, [Place("host", Seat("Anna")), Place("open"), Place("open")])
    boris = other_guest(network, CODE, "Boris")
    network.run(1)
    user.open_mode("friends")
    user.choose("Join with a code")
    user.type(str(CODE))
    user.choose("On this network")
    until(user, lambda: len(anna.session.guests) == 2)
    anna.session.start(game_of(BATTLE, WALLED, players=3))
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 20)
    return anna, boris


def crash(user, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Lobby, "on_close", lambda lobby: None)
        user.relaunch()


def test_after_a_crash_one_press_rejoins_and_one_more_follows_a_new_host(
    user, network, monkeypatch
):
    anna, boris = join_anna_and_boris(user, network)
    crash(user, monkeypatch)
    network.run(2)
    user.tap("enter")
    until(user, lambda: user.on == "PlayScreen")
    assert user.screen.steered == [2]

    anna.session.close()
    until(user, lambda: user.on == "HostGone")
    heir = other_host(network, boris.session.spare_code, [Place("host"), Place("open")])
    until(user, lambda: "Follow Boris" in user.texts())
    user.rest()
    user.tap("enter")
    until(user, lambda: heir.session.guests and "Leave the game" in user.texts())
    user.choose("Leave the game")
    user.wait(2)
    assert user.on == "TitleScreen"
    assert "Rejoin" not in user.texts()


def test_a_guest_carries_on_as_host_and_reopens_that_room_after_a_crash(user, network, monkeypatch):
    anna, boris = join_anna_and_boris(user, network)
    anna.session.evening.count_win(anna.session.seating, [1])
    user.wait(5, fps=10)
    anna.session.close()
    until(user, lambda: user.on == "HostGone" and boris.session.ended)
    assert len(SAVES.latest_first()) == 1
    user.rest()
    user.choose("Carry on as host")
    until(user, lambda: "Start" in user.texts())
    assert "They need no code." in " ".join(user.texts())
    code = user.screen.host.code
    assert str(code) in [heir.code for heir in boris.session.room.heirs]

    follower = other_guest(network, code, "Boris")
    until(user, lambda: follower.session.table.yours)
    assert [place.wins for place in follower.session.table.places] == [0, 1, 0]
    user.choose("Start")
    until(user, lambda: follower.runner)
    assert follower.game.stage.tick >= anna.game.stage.tick
    assert (user.screen.steered, follower.session.table.yours) == ([2], (1,))

    crash(user, monkeypatch)
    user.choose("Reopen the room")
    until(user, lambda: "Start" in user.texts() and user.screen.host.guests)
    until(user, lambda: not follower.runner and follower.session.table.yours == (1,))
    assert str(user.screen.host.code) == str(code)


def test_an_own_relay_is_entered_once_and_then_used(user, network, monkeypatch):
    monkeypatch.setenv("TANKS3D_NETWORK", "")
    reaches = []
    simulated = connecting.host

    def host(code, reach, places):
        reaches.append(reach)
        return simulated(code, reach, places)

    monkeypatch.setattr(connecting, "host", host)
    user.open_mode("friends")
    user.choose("Host a game", "Relay")
    user.type("http://relay.test")
    user.tap("enter")
    user.relaunch()
    user.open_mode("friends")
    user.choose("Host a game")
    assert "your own" in " ".join(user.texts())
    user.choose("Over the internet")
    assert [(reach.internet, reach.relay) for reach in reaches] == [(True, "http://relay.test/")]


def test_a_guest_need_not_wait_for_a_crashed_host_and_is_moved_to_a_friend_who_hosts(user, network):
    anna, boris = join_anna_and_boris(user, network)
    network.machines.remove(anna)
    crashed_at = network.now
    until(user, lambda: "Press Enter to stop waiting for the host" in user.texts())
    assert network.now < crashed_at + 6
    user.tap("enter")
    until(user, lambda: user.on == "HostGone")
    user.rest()
    user.choose("Carry on as host")
    heir = other_host(network, boris.session.spare_code, [Place("host"), Place("open")])
    until(user, lambda: heir.session.guests and "Leave the game" in user.texts())
    user.choose("Swap seats", "P2 and P1")
    until(user, lambda: heir.session.table.yours == (1,))


def test_a_guest_who_is_still_waiting_is_told_that_another_has_carried_on(user, network):
    anna, boris = join_anna_and_boris(user, network)
    network.machines.remove(anna)
    crashed_at = network.now
    user.tap("escape")
    until(user, lambda: "The connection is lost. Trying again…" in user.app.notices)
    other_host(network, boris.session.spare_code, [Place("host"), Place("open")])
    until(user, lambda: "Follow Boris" in user.texts())
    assert network.now < crashed_at + 8


def test_a_host_who_comes_back_late_joins_whoever_has_carried_on(user, network, monkeypatch):
    user.open_mode("friends")
    user.choose("Host a game", "On this network")
    boris = other_guest(network, user.screen.host.code, "Boris")
    until(user, lambda: boris.session.table.yours)
    crash(user, monkeypatch)
    network.machines.remove(boris)
    heir = other_host(network, boris.session.spare_code, [Place("host"), Place("open")])
    user.choose("Reopen the room")
    until(user, lambda: heir.session.guests and "Leave the game" in user.texts())


def test_a_second_press_in_the_frame_that_starts_a_game_goes_to_the_game(user, network):
    user.open_mode("friends")
    user.choose("Host a game", "On this network")
    user.screen.adopt(game_of(BATTLE, WALLED))
    user.rest()
    for _ in range(2):
        user.app.devices.press("enter")
        user.app.devices.release("enter")
    until(user, lambda: user.on == "PlayScreen" and user.screen.game.stage.tick > 20)
