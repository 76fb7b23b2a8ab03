"""The real transport and the real commands, kept to this machine."""

import json
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tanks3d.errors import UserError
from tanks3d.net import connecting
from tanks3d.net.links import Reach
from tanks3d.net.protocol import MOST_FROM_GUEST, Place
from tanks3d.net.relays import relay_url
from tanks3d.storage.seats import Seat
from tests.support import tanks3d

pytest.importorskip("iroh")
HERE = Reach(internet=False, loopback=True)


@pytest.fixture
def taken():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as held:
        held.bind(("127.0.0.1", 0))
        yield held


def test_both_sides_end_with_simulates_line_and_a_replay(taken, tmp_path):
    port, inputs = taken.getsockname()[1], tmp_path / "inputs"
    taken.close()
    inputs.write_text('[[40, ""], [30, "UF"]]')
    game = ["--seed", "5", "--players", "2", "--ticks", "70", "--inputs", inputs]
    hosting = ["-m", "tanks3d", "host", "--lan", "--headless", "--port", str(port), *game]
    with subprocess.Popen([sys.executable, *hosting], stdout=subprocess.PIPE) as host:
        try:
            code, at = json.loads(host.stdout.readline())["code"], f"127.0.0.1:{port}"
            joining = ("join", code, "--lan", "--headless", "--at", at)
            guest = tanks3d(*joining, "--record", tmp_path / "replay")
            lines = [json.loads(guest.stdout), json.loads(host.communicate(timeout=20)[0])]
        finally:
            host.kill()
    alone = json.loads(tanks3d("simulate", *game).stdout)
    assert (guest.returncode, host.returncode) == (0, 0)
    for line in lines:
        assert line | alone == line
        assert {"seconds", "input_delay_ticks", "stalled_ticks"} < line.keys()
    assert json.loads(tanks3d("replay", tmp_path / "replay", "--verify").stdout) == alone


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("join 0TG1-PDP5-KT5Z", "The code 0TG1-PDP5-KT5Z is wrong"),
        ("join 0TG1-PDP5-KT5Y --at nowhere", "is not like"),
        ("host --relay http://10.0.0.1", "does not go with --relay"),
        ("host --mode dash", "cannot be played over a network"),
        ("host --headless --port {port}", "try another"),
    ],
)
def test_what_cannot_work_gets_one_line_and_status_2(taken, arguments, cause):
    done = tanks3d(*arguments.format(port=taken.getsockname()[1]).split(), "--lan")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr


def pump(sessions, done):
    deadline = time.monotonic() + 15
    while not done():
        assert time.monotonic() < deadline
        for session in sessions:
            session.receive()
            session.send()
        time.sleep(0.01)


def test_a_message_past_the_limit_closes_its_link_unread():
    code = connecting.fresh_code()
    with closing(connecting.host(code, HERE, [Place("open")])) as host:
        pump([], lambda: host.wire.addresses)
        with closing(connecting.join(code, HERE, [Seat()], host.wire.addresses)) as guest:
            pump([host, guest], lambda: guest.table.yours)
            link = host.seating.guests[0].link
            guest._host.link.send(bytes(MOST_FROM_GUEST + 1))
            pump([], lambda: link.closed)
            assert all(len(data) <= MOST_FROM_GUEST for _, data in link.arrivals())


def test_a_new_code_keeps_the_chosen_port_and_the_guests(taken):
    port = taken.getsockname()[1]
    taken.close()
    code = connecting.fresh_code()
    with (
        closing(connecting.host(code, HERE._replace(port=port), [Place("open")])) as host,
        closing(connecting.join(code, HERE, [Seat()], [f"127.0.0.1:{port}"])) as guest,
    ):
        pump([host, guest], lambda: guest.table.yours)
        [visitor] = host.guests
        first_link = visitor.link
        host.reception.change_code()
        pump([host, guest], lambda: visitor.link is not first_link or not host.wire.reach.port)
        assert host.wire.reach.port == port, "the old endpoint did not let go of the port in time"
        assert str(guest.code) == str(host.code) != str(code)


def test_a_new_code_is_dialled_at_every_relay_at_once(monkeypatch):
    from tanks3d.net import guest_wire

    relays = [f"http://127.0.0.1:{port}/" for port in (1, 2, 3, 4)]
    dialled = []

    async def connect(wire, endpoint, host):
        dialled.append(host.relay_url())

    monkeypatch.setattr(guest_wire, "relays_of", lambda reach: relays)
    monkeypatch.setattr(guest_wire.GuestWire, "_connect", connect)
    with closing(guest_wire.GuestWire(HERE, connecting.fresh_code())) as wire:
        pump([], lambda: wire._endpoint)
        for _ in range(2):
            dialled.clear()
            wire.use(connecting.fresh_code())
            wire.background.call(wire._try)
            pump([], lambda: dialled and all(task.done() for task in list(wire._tries)))
            assert sorted(dialled) == relays


def test_a_relay_is_read_as_it_is_typed_or_refused():
    assert relay_url(" HTTPS://Relay.Example.org \n") == "https://relay.example.org/"
    for slip in ("relay.example.org", "relay.example.org:443", "ftp://relay", "http://"):
        with pytest.raises(UserError, match="is not like"):
            relay_url(slip)


def test_tries_from_one_address_are_limited():
    from tanks3d.net.guest_wire import GuestWire

    with closing(connecting.host(connecting.fresh_code(), HERE, [Place("open")])) as host:
        pump([], lambda: host.wire.addresses)
        with closing(wire := GuestWire(HERE, host.wire.key, host.wire.addresses)):
            pump([], lambda: wire._endpoint)
            began = wire.now()
            for _ in range(16):
                wire.background.call(wire._try)
                time.sleep(0.04)
                pump([], lambda: all(task.done() for task in list(wire._tries)))
            assert 10 <= len(wire.new_links()) <= 11 + wire.now() - began
