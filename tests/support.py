import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from tanks3d.rules.battle.actors import LIVE, NEVER, Career, pace
from tanks3d.rules.battle.data.tables import CLASSIC, Ai
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import DOWN, command_from_letters
from tanks3d.rules.level import BRICK, Level, ring

DATA = Path(__file__).parent / "data"
OPEN = Level.usual("Open", ["." * 26] * 26)
WALLED = OPEN.painted(ring(OPEN.base, 1), BRICK)
PEACEFUL = replace(CLASSIC, ai=Ai(fire_one_in=1 << 20))


def skip_unless(condition, reason):
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def tanks3d(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tanks3d", *map(str, arguments)],
        env={**os.environ, "PYTHONUTF8": "1", **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def plain_data(snapshot):
    return msgspec.to_builtins(snapshot)


def block(left, top, width, height):
    return [(left + x, top + y) for x in range(width) for y in range(height)]


def arena(level=WALLED, players=1, stars=0, rules=CLASSIC, seed=0):
    """A stage with live, unshielded players, and a spawner that stays quiet."""
    stage = Stage(level, [Career(3, stars) for _ in range(players)], rules=rules, seed=seed)
    stage.next_spawn = NEVER
    for player in stage.players:
        player.phase = LIVE
    return stage


def add_enemy(stage, x, y, kind="basic", facing=DOWN, carrier=False, still=True):
    enemy = next(enemy for enemy in stage.enemies if not enemy.serial)
    stage.traffic.put(enemy, x, y)
    enemy.serial, enemy.phase, enemy.facing, enemy.kind = 1, LIVE, facing, kind
    enemy.hits, enemy.carrier = stage.rules.enemies[kind].hits, carrier
    enemy.pace = pace(stage.rules.enemies[kind].speed, enemy.slot)
    stage.enemies_sent += 1
    stage.freeze = 1000 if still else stage.freeze
    return enemy


def play(stage, ticks, first="", second=""):
    commands = command_from_letters(first), command_from_letters(second), 0, 0
    return [event for _ in range(ticks) for event in stage.step(commands)]


def play_until(stage, done, first="", most=5000):
    """Returns how many ticks it took."""
    for ticks in range(most):
        if done():
            return ticks
        play(stage, 1, first)
    raise AssertionError(f"not within {most} ticks")
