"""Two machines in network namespaces, which have a way out that leads nowhere."""

import json
import os
import shutil
from contextlib import ExitStack

import pytest

pytest.importorskip("iroh")
pytestmark = pytest.mark.skipif(
    not (shutil.which("ip") and os.access("/dev/net/tun", os.W_OK) and os.geteuid() == 0),
    reason="needs Linux, root, iproute2 and /dev/net/tun",
)


def test_a_guest_finds_the_host_by_its_code_alone_and_no_packet_leaves_the_lan(monkeypatch):
    from tests.net.bad_link import Network
    from tests.net.measure import start

    monkeypatch.setenv("TANKS3D_NETWORK", "lan")
    with Network(2, 150, 10, 5) as network, ExitStack() as cleanup:
        host = start(network, 1, "host --lan --headless --bot --ticks 60")
        cleanup.callback(host.kill)
        code = json.loads(host.stdout.readline())["code"]
        guest = start(network, 2, f"join {code} --lan --headless --bot")
        cleanup.callback(guest.kill)
        lines = [json.loads(side.communicate(timeout=40)[0]) for side in (host, guest)]
    assert lines[0]["digest"] == lines[1]["digest"]
    assert not [to for to in network.destinations if to.is_global and not to.is_multicast]
    assert {str(to) for to in network.destinations} >= {"10.77.0.1", "10.77.0.2", "224.0.0.251"}
