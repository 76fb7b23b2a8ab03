"""Bots and random input over every mode, preset and level, with the invariants checked.

python -m tests.soak [TICKS]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.match.runner import Runner
from tanks3d.rules.battle.actors import ARMY
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.buttons import pointing_at
from tanks3d.rules.difficulties import DIFFICULTIES
from tanks3d.rules.game import RETRY, Setup
from tanks3d.storage.presets import BUILT_IN, read_preset
from tests.invariants import check_battle, check_dash, check_ricochet
from tests.rules.test_properties import random_stage

CHECKS = {
    "battle": check_battle,
    "expedition": check_battle,
    "onslaught": check_battle,
    "versus": check_battle,
    "ricochet": check_ricochet,
    "dash": check_dash,
}
TICKS_PER_GAME = 5000


def check_bots_did_no_harm(events, flying):
    for event in events:
        stolen = any(other.what is Happening.POWER_UP_STOLEN for other in events)
        assert stolen or event.what is not Happening.STUNNED, "a bot shot its partner"
        if event.what is Happening.BASE_DESTROYED:
            near = [s for s in flying if max(abs(s.x - event.x), abs(s.y - event.y)) <= 9]
            assert not near or any(shell.team == ARMY for shell in near), "a bot shot its own base"


class Masher:
    def __init__(self, dice):
        self._dice, self._command = dice, 0

    def command(self, stage):
        dice = self._dice
        if dice.random() < 0.08:
            self._command = dice.randrange(128) | pointing_at(dice.randrange(300)) * dice.randrange(
                2
            )
        return self._command


def random_game(dice, mode):
    seed, preset = dice.randrange(1 << 32), read_preset(dice.choice(BUILT_IN))
    preset = preset.changed("ricochet", speed=dice.randint(2, 128), endless=dice.random() < 0.3)
    preset = preset.changed("versus", goal=dice.choice(list(MATCH_GOALS))).at(
        dice.choice(DIFFICULTIES)
    )
    preset = preset.changed("onslaught", upgrades=dice.random() < 0.5)
    pack, players = mode.levels(None, NO_LEGEND, preset.values, seed), dice.choice(mode.seats)
    if mode.name == "battle" and dice.random() < 0.3:
        pack = Pack("", "", (replace(random_stage(seed).level, roster=()),))
    bots = [seat for seat in range(players) if dice.random() < 0.3]
    stars = dice.randrange(4) * mode.has_handicaps
    stage_count = Game(mode, pack, Setup(players=players), preset).stage_count
    setup = Setup(dice.randint(1, stage_count), players, stars, seed)
    game = Game(mode, pack, setup, preset, bots)
    return Runner(game, {seat: Masher(dice) for seat in range(players) if seat not in bots})


def go_on(runner):
    if (stage := runner.game.stage).over:
        runner.begin(RETRY if stage.outcome.is_loss else runner.game.onward())


def play_one(seed, ticks=TICKS_PER_GAME):
    dice = Random(seed)
    mode = MODES[dice.choices(list(MODES), (8, 8, 1, 4, 2, 2))[0]]
    game = (runner := random_game(dice, mode)).game
    try:
        for _ in range(ticks):
            go_on(runner)
            flying = list(getattr(game.stage, "shells", ()))
            events = runner.step()
            CHECKS[mode.name](game.stage)
            if len(game.bots) == game.setup.players and mode.name in ("battle", "onslaught"):
                check_bots_did_no_harm(events, flying)
    except Exception as error:
        return f"seed {seed}, {mode.name}, tick {game.stage.tick}: {error!r}"
    return None


if __name__ == "__main__":
    games = int(sys.argv[1] if sys.argv[1:] else 10_000_000) // TICKS_PER_GAME
    with ProcessPoolExecutor() as pool:
        faults = 0
        for fault in filter(None, pool.map(play_one, range(games), chunksize=5)):
            faults += 1
            print(fault, flush=True)
    print(f"{games * TICKS_PER_GAME:,} ticks, {faults} faults")
    sys.exit(bool(faults))
