"""Keeping out whoever is not the host, or is no longer wanted, and going on without a laggard."""

import pytest
from msgspec import structs

from tanks3d.net.host import WAITING_SECONDS, Host
from tanks3d.net.own_code import OwnCode
from tanks3d.net.protocol import Place
from tests.net.simulated import CODE, HOST, Machine, Network, PostedLink
from tests.net.test_playing import campaign, playing


def lobby(guests=1):
    network = Network(loss=0)
    host = network.host(["host", "open", "open"], fps=10).session
    visitors = [network.join(computer=b"%d" % each, fps=10).session for each in range(guests)]
    network.run(1)
    return network, host, *visitors


@pytest.mark.parametrize("copies_the_hosts_key", [False, True])
def test_whoever_else_answers_to_the_code_is_found_out_at_the_first_join(copies_the_hosts_key):
    own = OwnCode.fresh(b"an impostor")
    if copies_the_hosts_key:
        own.public_key = CODE.public_key
        own.salt = CODE.salt
    network = Network(loss=0)
    impostor = Host(network.wire(HOST), own, [Place("host"), Place("open")])
    impostor.door.code = CODE
    network.add(Machine(impostor, fps=10))
    guest = network.join(fps=10).session
    network.run(2)
    assert "Someone other than the host" in guest.ended
    assert not guest.table.places


def test_a_host_cannot_use_what_a_guest_sent_to_take_their_seat_elsewhere():
    network, host, _ = lobby()
    seen = host.guests[0].wishes
    thief = network.join(fps=10).session
    thief.spare_code.public_key = seen.key
    thief._signature = seen.signature
    network.run(2)
    assert thief.ended
    assert len(host.guests) == 1


def test_nobody_can_knock_from_outside_the_local_network(monkeypatch):
    monkeypatch.setattr(PostedLink, "origin", "")
    network, host, friend = lobby()
    stranger = network.join(code=None, fps=10).session
    network.run(2)
    assert "wants the game's code" in stranger.ended
    assert friend.table.yours and not host.door.knocks


def test_a_removed_guest_stays_out_and_does_not_know_where_the_others_would_go():
    network, host, removed, staying = lobby(guests=2)
    [heir] = removed.room.heirs
    assert heir.code == str(staying.spare_code)
    host.reception.remove(next(each for each in host.guests if each.link.key == removed.wire.key))
    with_the_new_code = network.join(computer=b"0", code=host.code, fps=10).session
    as_another = network.join(computer=b"new identity", fps=10).session
    knocking = network.join(computer=b"new identity", code=None, fps=10).session
    network.run(2)
    assert "without you" in with_the_new_code.ended
    assert "wants the game's code" in as_another.ended
    assert "wants the game's code" in knocking.ended
    assert str(removed.code) != str(host.code) == str(staying.code)
    assert staying.table.yours and not staying.cut_off
    assert heir.code != str(staying.spare_code)


def test_a_new_code_shuts_the_old_one_out_and_keeps_those_who_are_there():
    network, host, guest = lobby()
    host.reception.change_code()
    late = network.join(code=CODE, fps=10).session
    network.run(3)
    assert "wants the game's code" in late.ended
    assert str(guest.code) == str(host.code) != str(CODE)
    assert guest.table.yours and not guest.cut_off and not guest.ended


@pytest.mark.parametrize("claim", [{"runs": ()}, {"held": True}])
def test_a_guest_who_stays_connected_but_does_not_play_is_named_and_replaced(claim):
    network = Network(loss=0)
    host, guest = playing(network, campaign(2))
    honest = guest.session._commands_for
    guest.session._commands_for = lambda *what: structs.replace(honest(*what), **claim)
    host.fps = guest.fps = 10
    network.run(6)
    assert host.session.table.places[1].doing == "silent"
    network.run(WAITING_SECONDS - 4)
    tick = host.game.stage.tick
    network.run(2)
    assert host.game.stage.tick > tick + 100
