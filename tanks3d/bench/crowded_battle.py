"""A seeded battle that never ends."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from time import process_time
from typing import Final

from tanks3d.levels.collection.packs import Pack
from tanks3d.match.game import CLASSIC_RULES, Game
from tanks3d.match.highlight import StageNotes
from tanks3d.match.modes import BATTLE
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script
from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FIRE, STEER, Command
from tanks3d.rules.game import Setup
from tanks3d.rules.level import CLASSIC_KINDS, Level, tile_cells
from tanks3d.storage.presets import NamedPreset

_ENDLESS_LIVES: Final = 100_000
_ENDLESS_ROSTER: Final = CLASSIC_KINDS * 10_000
_SPARE_SPAWNS: Final = 2
_TICKS_TO_APPEAR: Final = 60
_ROUND_TICKS: Final = 1800
_LEAST_CPU_SECONDS: Final = 0.5
_SHORTEST_DRIVE: Final = 16
_LONGEST_DRIVE: Final = 80
_TICKS_BETWEEN_SHOTS: Final = 8


class _Endless(Campaign):
    """A campaign of one stage that can be neither won nor lost."""

    def _stage_for(self, careers: list[Career], seed: int) -> Stage:
        careers = [Career(_ENDLESS_LIVES) for _ in careers]
        return Stage(self.levels[0], careers, seed=seed, rules=self.rules, endless=True)


_MODE: Final = replace(
    BATTLE, start=lambda levels, setup, rules: _Endless(levels, setup, rules.battle)
)


def crowded(level: Level, tanks: int, seed: int = 0, preset: NamedPreset = CLASSIC_RULES) -> Game:
    """A game of one player and `tanks - 1` enemies, which are replaced as they fall."""
    taken = {cell for spot in (level.base, *level.player_spawns) for cell in tile_cells(spot)}
    places = [
        (column, row)
        for row in range(0, level.height - 1, 2)
        for column in range(0, level.width - 1, 2)
        if taken.isdisjoint(tile_cells((column, row)))
    ]
    Random(seed).shuffle(places)
    # Open ground first, since a spawn clears whatever it stands on.
    places.sort(key=lambda spot: any(level.cells[y][x] != "." for x, y in tile_cells(spot)))
    level = replace(
        level,
        enemy_spawns=tuple(places[: tanks + _SPARE_SPAWNS]),
        roster=_ENDLESS_ROSTER,
        enemies_at_once=tanks - 1,
        spawn_interval=0,
    )
    game = Game(_MODE, Pack("", "", (level,)), Setup(seed=seed), preset)
    Runner(game).skip(tanks + _TICKS_TO_APPEAR)
    return game


def restless_driver(seed: int) -> Iterator[Command]:
    """Commands that always drive somewhere and fire as often as they can."""
    dice = Random(seed)
    while True:
        direction = dice.choice(STEER)
        for tick in range(dice.randrange(_SHORTEST_DRIVE, _LONGEST_DRIVE)):
            if tick % _TICKS_BETWEEN_SHOTS == 0:
                yield direction | FIRE
            else:
                yield direction


def ticks_per_cpu_second(fresh: Callable[[], Game], seed: int) -> int:
    """The speed of the rules alone.

    Half a minute of play is recorded, and then timed again and again on `fresh` games, so that
    the field is never shot bare.
    """
    game = fresh()
    recorded = StageNotes()
    driver = {} if game.bots else {0: Script(restless_driver(seed))}
    Runner(game, driver, [recorded]).skip(_ROUND_TICKS)

    ticks = 0
    cpu_seconds = 0.0
    while cpu_seconds < _LEAST_CPU_SECONDS:
        step = fresh().stage.step
        started = process_time()
        for commands in recorded:
            step(commands)
        cpu_seconds += process_time() - started
        ticks += len(recorded)
    return round(ticks / cpu_seconds)
