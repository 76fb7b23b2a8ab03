"""Four players who can reach nothing but a slow relay, which is restarted during their game.

`python -m tests.net.relayed_game` needs Linux, root and iproute2. Each player and the relay has a
network namespace, and there is no route outside.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.net.bad_link import Network

RELAY = 5
"""The number of the relay's machine. The players' are 1 to 4."""
RELAY_ADDRESS = f"10.77.0.{RELAY}"
RELAY_PORT = 3340
BYTES_PER_SECOND = 16_000
TICKS = 900
SECONDS_BEFORE_RESTART = 13
"""Sending the game to the guests takes about nine of them."""
MOST_SECONDS = 120


class Machines:
    def __init__(self, network, cleanup):
        self._network = network
        self._cleanup = cleanup

    def start(self, number, words):
        home = self._cleanup.enter_context(TemporaryDirectory())
        process = subprocess.Popen(
            self._network.on_host(number, [sys.executable, "-m", *words.split()]),
            env=os.environ | {"TANKS3D_HOME": home, "TANKS3D_NETWORK": "", "LANGUAGE": "en"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def start_relay(self):
        relay = self.start(
            RELAY, f"tests.net.relay {RELAY_ADDRESS} {RELAY_PORT} {BYTES_PER_SECOND}"
        )
        assert relay.stdout.readline() == "ready\n", relay.stderr.read()
        return relay


def play(machines):
    """Returns what each player printed, and what they all complained of once they had joined."""
    relay = machines.start_relay()
    options = f"--headless --bot --relay http://{RELAY_ADDRESS}:{RELAY_PORT}"
    host = machines.start(1, f"tanks3d host {options} --players 4 --seed 1 --ticks {TICKS}")
    code = json.loads(host.stdout.readline())["code"]
    guests = [machines.start(number, f"tanks3d join {code} {options}") for number in (2, 3, 4)]
    for guest in guests:
        while "has joined" not in host.stderr.readline():
            assert host.poll() is None and guest.poll() is None
    time.sleep(SECONDS_BEFORE_RESTART)
    assert host.poll() is None, "the game was over before the relay was lost"
    relay.kill()
    relay.wait()
    machines.start_relay()
    outputs = [player.communicate(timeout=MOST_SECONDS) for player in (host, *guests)]
    results = [json.loads(printed) for printed, _ in outputs]
    return results, "".join(complaints for _, complaints in outputs)


def main():
    network = Network(RELAY, rtt_ms=40, jitter_ms=0, loss_percent=0)
    network.hub = RELAY
    with network, ExitStack() as cleanup:
        results, complaints = play(Machines(network, cleanup))
    print("The relayed game stood still for", results[0]["stalled_ticks"], "ticks.")
    endings = [(result["ticks"], result["digest"]) for result in results]
    assert set(endings) == {(TICKS, results[0]["digest"])}, f"{endings}\n{complaints}"
    assert "has left" not in complaints, complaints
    outside = [to for to in network.destinations if to.is_global and not to.is_multicast]
    assert not outside, f"packets were addressed to {outside}"


if __name__ == "__main__":
    main()
