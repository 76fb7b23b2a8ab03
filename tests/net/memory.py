"""The memory of a window on `fast` that joins twenty games in a row, over the real transport.

xvfb-run -s "-screen 0 1280x720x24" python -m tests.net.memory

Each game is two seconds of another stage, from a new host on this machine. It needs Linux.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tanks3d.net import connecting
from tanks3d.net.code import Code
from tanks3d.net.links import Reach
from tanks3d.storage.seats import Seat
from tanks3d.ui.platform.engine import start_engine

GAMES = 20
TICKS = 120
SECONDS_AT_THE_TITLE = 0.2


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") >> 20


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def join_a_game(user, stage):
    """Returns the ticks that the window played."""
    from tanks3d.ui.menus.friends.guest_lobby import GuestLobby

    port = free_port()
    hosting = f"host --lan --headless --port {port} --players 2 --stage {stage} --ticks {TICKS}"
    command = [sys.executable, "-m", "tanks3d", *hosting.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        code = Code(json.loads(host.stdout.readline())["code"])
        reach = Reach(internet=False, loopback=True)
        guest = connecting.join(code, reach, [Seat()], [f"127.0.0.1:{port}"])
        user.app.push(GuestLobby(user.screen.plan, guest))
        ticks_seen = [0]

        def is_over():
            if guest.runner:
                ticks_seen.append(guest.runner.game.stage.tick)
            return host.poll() is not None

        user.loop.run(until=is_over)
    user.app.back_to_first_screen()
    a_moment_later = user.app.now + SECONDS_AT_THE_TITLE
    user.loop.run(until=lambda: user.app.now > a_moment_later)
    return max(ticks_seen)


def main():
    engine = start_engine((1280, 720), window=True, interactive=False)
    from tests.user import User

    user = User(engine)
    user.loop.frame(0)
    print(f"the title: {resident_mb()} MB")
    for stage in range(1, GAMES + 1):
        ticks = join_a_game(user, stage)
        print(f"game {stage}, of {ticks} ticks: {resident_mb()} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"TANKS3D_HOME": home, "TANKS3D_NETWORK": "loopback"}
        main()
