"""A seeded battle that never ends, for benchmarks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from time import process_time

from tanks3d.match.game import Game
from tanks3d.rules.battle.actors import Career
from tanks3d.rules.battle.campaign import Campaign
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.tables import CLASSIC, Rules
from tanks3d.rules.buttons import FIRE, STEER, Command
from tanks3d.rules.level import ENEMY_KINDS, Level, tile_cells

_INEXHAUSTIBLE = 100_000
_TICKS_TO_APPEAR = 60


def skirmish(level: Level, tanks: int, seed: int, rules: Rules = CLASSIC) -> Stage:
    """One player and `tanks - 1` enemies, spread over the field and replaced as they fall."""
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
    crowded = replace(
        level,
        enemy_spawns=tuple(places[: tanks + 2]),
        roster=ENEMY_KINDS * (_INEXHAUSTIBLE // 10),
        enemies_at_once=tanks - 1,
        spawn_interval=0,
    )
    stage = Stage(crowded, [Career(_INEXHAUSTIBLE)], seed=seed, rules=rules, endless=True)
    for _ in range(tanks + _TICKS_TO_APPEAR):
        stage.step([0])
    return stage


def crowd(game: Game, tanks: int) -> Game:
    """The game, with a skirmish on its level in place of its stage."""
    campaign = game.campaign
    assert isinstance(campaign, Campaign)
    campaign.stage = skirmish(campaign.stage.level, tanks, game.setup.seed, campaign.rules)
    return game


def restless_driver(seed: int) -> Iterator[Command]:
    """Commands that always drive somewhere and fire as often as they can."""
    dice = Random(seed)
    while True:
        direction = dice.choice(STEER)
        for tick in range(dice.randrange(16, 80)):
            yield direction | FIRE * (tick % 8 == 0)


def ticks_per_cpu_second(fresh: Callable[[], Game], seed: int) -> int:
    """The rules alone. Each round plays the same half minute, so the field is never shot bare."""
    rehearsal = fresh()
    for command in islice(restless_driver(seed), 1800):
        if not rehearsal.stage.over:
            rehearsal.step((command,))
    commands = [run[1:] for run in rehearsal.parts[0].runs for _ in range(run[0])]
    ticks, spent = 0, 0.0
    while spent < 0.5:
        step = fresh().stage.step
        started = process_time()
        for both in commands:
            step(both)
        spent += process_time() - started
        ticks += len(commands)
    return round(ticks / spent)
