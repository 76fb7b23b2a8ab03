"""Every mode over a simulated bad link, with one guest in another process.

python -m tests.net.soak [TICKS [OTHER_PYTHON [SEED]]]
"""

import os
import pickle
import subprocess
import sys
import tempfile
from itertools import count, cycle
from random import Random

from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, EXPEDITION, ONSLAUGHT, VERSUS
from tanks3d.match.sources import Computer
from tanks3d.net.code import Code
from tanks3d.net.guest import Guest
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.game import RETRY, Setup
from tanks3d.storage.presets import read_preset
from tanks3d.storage.seats import Seat
from tests.net.simulated import CODE, Fidget, Machine, Network, PostedWire

TICKS_A_GAME = 10_000
FPS = 10
"""Few, since it is the corrections that take the time, and each frame has one."""
MODES = (BATTLE, EXPEDITION, VERSUS, BATTLE, EXPEDITION, VERSUS, ONSLAUGHT)
LINKS = ((0.15, 0.01, 0.05), (0.3, 0.01, 0.15), (0.03, 0.01, 0))


class Willing(Machine):
    """It goes on from every stage."""

    def play(self, runner, seconds):
        super().play(runner, seconds)
        self.events.clear()
        if (game := runner.game).stage.over:
            self.session.go_on(RETRY if game.stage.outcome.is_loss else game.onward())

    def report(self):
        return self.session.repairs, self.game.history.ticks, digest(self.game.stage.facts())


class Remote:
    """Stands for a machine in another process."""

    key, fps = b"remote", FPS

    def __init__(self, python):
        command = [python, "-c", "from tests.net.soak import serve; serve()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def _ask(self, *question):
        pickle.dump(question, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def join(self):
        self._ask("join", str(CODE))

    def frame(self, now, letters):
        return self._ask("frame", now, letters)

    def report(self):
        return self._ask("report")


def serve():
    machine = None
    while sys.stdin.buffer.peek():
        name, *arguments = pickle.load(sys.stdin.buffer)
        if name == "join":
            guest = Guest(PostedWire(Remote.key), [Seat()], Code(*arguments))
            machine, answer = Willing(guest, Fidget), None
        else:
            answer = getattr(machine, name)(*arguments)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def play(mode, seed, remote):
    """Returns the ticks and the stages that were played, and whether all agree."""
    dice, network = Random(seed), Network(*LINKS[seed % len(LINKS)], seed)
    preset = read_preset(dice.choice(("classic", "arcade", "1990")))
    preset = preset.at(dice.choice(("easy", "normal", "hard")))
    preset = preset.changed("versus", goal=dice.choice(list(MATCH_GOALS)))
    preset = preset.changed("onslaught", upgrades=True)
    pack, players = mode.levels(None, NO_LEGEND, preset.values, seed), dice.choice((2, 2, 3, 4))
    stage_count = Game(mode, pack, Setup(players=players), preset).stage_count
    setup = Setup(dice.randint(1, stage_count), players, seed=seed)
    holders = ["host", "open", "computer", "open"][:players]
    source, fps = dice.choice((Computer, Fidget)), dice.choice((*[FPS] * 7, 60))
    host = network.host(holders, source, kind=Willing, fps=fps)
    remote.join()
    network.add(remote)
    if players == 4:
        network.join(source=Fidget, kind=Willing, fps=FPS)
    network.run_until(lambda: not host.session.seating.held_by("open"))
    host.session.start(Game(mode, pack, setup, preset, bots=[2]))
    network.run_until(lambda: host.game.history.ticks >= TICKS_A_GAME, most=TICKS_A_GAME / 30)
    host.session.paused = True
    network.run(8)
    reports = {machine.report() for machine in network.machines}
    stages = host.game.campaign.snapshot().stages_played + 1
    return host.game.history.ticks, stages, len(reports) == 1 and not host.session.repairs


def main(most=1_000_000, python=sys.executable, first_seed=0):
    remote, total, faults = Remote(python), 0, 0
    for seed, mode in zip(count(int(first_seed)), cycle(MODES)):
        if total >= int(most):
            break
        ticks, stages, same = play(mode, seed, remote)
        total, faults = total + ticks, faults + (not same)
        print(f"{total:9,} {mode.name}, seed {seed}, {stages} stages", "DIVERGED" * (not same))
    print(f"{faults} games diverged in {total:,} ticks")
    return bool(faults)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TANKS3D_HOME"] = home
        sys.exit(main(*sys.argv[1:]))
