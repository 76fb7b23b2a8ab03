"""Real `host` and `join` processes, each in a network namespace, joined by a bad link.

python -m tests.net.measure [CASE...]      needs Linux, root, iproute2 and /dev/net/tun
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from tests.net.bad_link import Network

TICKS = 3600
SLOW_FRAMES = "s = time.sleep; time.sleep = lambda _: s(1 / 30)"
FAST_CLOCK = "c = time.perf_counter; time.perf_counter = lambda: c() * 1.01"
SLOW_CLOCK = FAST_CLOCK.replace("1.01", "0.99")


class Case(NamedTuple):
    oddities: tuple[str, ...] = ("", "")
    """Code that each machine runs first. The first is the host."""
    link: tuple[int, int, int] = (150, 10, 5)
    options: str = "--stage 3"
    cut_seconds: int = 0


CASES = {
    "two": Case(),
    "four": Case(("",) * 4),
    "onslaught": Case(("",) * 4, options="--mode onslaught"),
    "awful": Case(link=(300, 10, 15)),
    "awful-four": Case(("",) * 4, (300, 10, 15)),
    "slow-guest": Case(("", SLOW_FRAMES, "")),
    "slow-host": Case((SLOW_FRAMES, "", "")),
    "clocks": Case(("", FAST_CLOCK, SLOW_CLOCK)),
    "hosts-clock": Case((FAST_CLOCK, "", "")),
    "cut": Case(cut_seconds=10),
}


def start(network, number, arguments, oddity="", **options):
    program = f"import time\n{oddity}\nfrom tanks3d.cli import main\nmain()"
    command = network.on_host(number, [sys.executable, "-c", program, *arguments.split()])
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def measure(case):
    count, usual = len(case.oddities), "--lan --headless --bot"
    with Network(count, *case.link) as network:
        words = f"host {usual} --seed 1 --players {count} --ticks {TICKS} {case.options}"
        machines = [start(network, 1, words, case.oddities[0])]
        code, began = json.loads(machines[0].stdout.readline())["code"], time.monotonic()
        for number, oddity in enumerate(case.oddities[1:], 2):
            machines.append(start(network, number, f"join {code} {usual}", oddity))
        if case.cut_seconds:
            time.sleep(15)
            loss, network.loss = network.loss, 1
            time.sleep(case.cut_seconds)
            network.loss = loss
        lines = [json.loads(machine.communicate()[0] or "{}") for machine in machines]
        yield f"{time.monotonic() - began:.1f} s in all"
        yield f"packets went to {' '.join(sorted(map(str, network.destinations)))}"
        for line, machine, sent in zip(lines, machines, network.bytes_sent, strict=True):
            yield f"status {machine.returncode}" + ((line and _figures(line, sent)) or "")


def _figures(line, sent):
    return (
        f", {line['ticks']} ticks at {(line['ticks'] - 1) / line['seconds']:.2f} a second"
        f", delay {line['input_delay_ticks']}, stalled {line['stalled_ticks']}"
        f", {sent / line['seconds'] / 1000:.1f} kB/s, {line['repairs']} repairs"
        f", digest {line['digest'][:8]}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TANKS3D_HOME"] = home
        for name in sys.argv[1:] or CASES:
            for line in measure(CASES[name]):
                print(f"{name:12}{line}", flush=True)
