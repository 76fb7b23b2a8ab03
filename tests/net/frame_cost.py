"""What rollback adds to a guest's frames on `fast`, at 150 ms with 5% loss and four players.

python -m tests.net.frame_cost

The same commands are then played on one machine. Both are timed by the main thread's CPU time,
without the drawing itself.
"""

import os
import tempfile
import time
from statistics import median, quantiles

from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, ONSLAUGHT
from tanks3d.match.sources import Computer, Script
from tanks3d.net.guest import Guest
from tanks3d.rules.game import Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.seats import Seat
from tanks3d.ui.platform.engine import start_engine
from tests.net.simulated import CODE, Fidget, Network

TICKS = 1200


def frames(user, game, around=lambda frame: frame()):
    times = []

    def frame():
        began = time.thread_time()
        user.wait(1)
        times.append(1000 * (time.thread_time() - began))

    while game.shown.tick < TICKS and not game.stage.outcome.is_loss:
        around(frame)
    return times[-game.shown.tick :]


def compare(user, mode, source):
    from tanks3d.ui.menus.friends.guest_lobby import GuestLobby
    from tanks3d.ui.menus.starting import play_screen

    def game():
        return Game(mode, mode.levels(None, NO_LEGEND, Preset(), 1), Setup(players=4, seed=1))

    def together(frame):
        network.run(1 / 60)
        network.through(guest.wire, frame)

    network = Network()
    host = network.host(["host", *["open"] * 3], source)
    guest = Guest(network.wire(b"we"), [Seat()], CODE)
    user.app.push(GuestLobby(user.screen.plan, guest))
    network.join(source=source), network.join(source=source)
    while host.session.seating.held_by("open"):
        together(lambda: user.wait(1))
    host.session.start(game())
    while not guest.runner:
        together(lambda: user.wait(1))
    networked = frames(user, guest.runner.game, together)
    user.app.back_to_first_screen()
    scripts = {seat: Script(host.runner.ledger.since(seat, 0, TICKS)) for seat in range(4)}
    user.app.push(play_screen(user.app, alone := game(), scripts))
    local = frames(user, alone)
    user.app.back_to_first_screen()
    return [(median(times), quantiles(times, n=100)[-1]) for times in (local, networked)]


def main():
    engine = start_engine((1280, 720), window=False, interactive=False)
    from tests.user import User

    user = User(engine)
    for mode in (BATTLE, ONSLAUGHT):
        for source in (Fidget, Computer):
            (usual, worst), (with_it, worst_with_it) = compare(user, mode, source)
            print(
                f"{mode.name}, the others played by {source.__name__}: median {usual:.2f} -> "
                f"{with_it:.2f} ms, 99th percentile {worst:.1f} -> {worst_with_it:.1f} ms"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"TANKS3D_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        main()
