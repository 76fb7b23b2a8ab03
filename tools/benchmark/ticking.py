"""The rules alone."""

import statistics
from functools import partial

from tanks3d.bench import crowded_battle
from tanks3d.bench.crowded_battle import crowded
from tanks3d.levels.collection import packs
from tanks3d.match.runner import Runner
from tanks3d.rules.game import AnyStage, Outcome
from tanks3d.rules.level import Level
from tools.benchmark.shared import (
    YARDSTICKS,
    Report,
    milliseconds,
    output_of,
    tiled,
    yardstick_level,
)


def _roll_back(stage: AnyStage) -> None:
    snapshot = stage.snapshot()
    for _ in range(8):
        stage.step([0])
    stage.restore(snapshot)


def rules() -> Report:
    def speed(level: Level, tanks: int) -> int:
        return max(
            crowded_battle.ticks_per_cpu_second(lambda: crowded(level, tanks), 0) for _ in range(3)
        )

    ours, peer = speed(packs.campaign().level(1), 5), output_of(YARDSTICKS / "peer_ticks.py")
    yield f"stage 1, 4 enemies: {ours} ticks per CPU second, peer {peer}, {ours / peer:.1f}x"
    big = yardstick_level("big")
    few, many = 1e6 / 40 / speed(big, 40), 1e6 / 400 / speed(tiled(big, 200, 120), 400)
    yield f"per tank and tick: {few:.2f} us with 40, {many:.2f} us with 400, {many / few:.2f}x"
    for name, game in (
        ("stage 1", crowded(packs.campaign().level(1), 5)),
        ("big", crowded(big, 40)),
    ):
        Runner(game).skip(600)
        spent = [milliseconds(partial(_roll_back, game.stage)) for _ in range(200)]
        yield f"{name}: snapshot, 8 ticks and restore in {statistics.median(spent):.2f} ms"
    from tanks3d.rules.ricochet import flight, stage, tables

    for pixels in (18, 128):
        numbers = tables.RicochetRules(
            speed=pixels, deflector_width=96, extra_hits=20, splitter_percent=0
        )
        field = stage.Stage(tables.Wall("", "", ("9" * 13,) * 9), numbers)
        spent = []
        for _ in range(200):
            while len(field.shells) < 500:
                shell = flight.Shell(
                    (4 + field.dice.roll(200)) * 256, (90 + field.dice.roll(80)) * 256
                )
                shell.aim(field.dice.roll(400) - 200, field.speed, upwards=True)
                field.shells.append(shell)
            if field.outcome is Outcome.UNFINISHED:
                spent.append(milliseconds(lambda: field.step([0])))  # noqa: B023
        yield f"Ricochet, 500 shells at speed {pixels}: {statistics.mean(spent):.2f} ms a tick"
