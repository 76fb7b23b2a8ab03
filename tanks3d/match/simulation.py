"""Playing a stage without a window, and describing it as JSON."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Final

from tanks3d.rules.battle.actors import LIVE, Tank
from tanks3d.rules.battle.digest import digest
from tanks3d.rules.battle.stage import Outcome, Stage
from tanks3d.rules.buttons import FACING_NAMES, IDLE, TICKS_PER_SECOND, Command

LONGEST_RUN: Final = 3600 * TICKS_PER_SECOND
"""An idle player behind steel never loses, so a run with no limit of its own stops here."""


def unrolled(runs: Iterable[tuple[int, Command]]) -> Iterator[Command]:
    for ticks, command in runs:
        yield from repeat(command, ticks)


def run(stage: Stage, commands: Iterable[Command]) -> Iterator[int]:
    """Play player 1's commands until they run out or the stage is decided; yield each tick."""
    for command in commands:
        stage.step((command, IDLE))
        yield stage.tick - 1
        if stage.outcome is not Outcome.UNFINISHED:
            return


def trace(stage: Stage) -> dict[str, object]:
    def live(tanks: Iterable[Tank]) -> list[dict[str, object]]:
        return [
            {"slot": tank.slot, "x": tank.x, "y": tank.y, "facing": FACING_NAMES[tank.facing]}
            for tank in tanks
            if tank.phase is LIVE
        ]

    return {
        "tick": stage.tick - 1,
        "players": live(stage.players),
        "enemies": live(stage.enemies),
        "shells": sorted([shell.x, shell.y] for shell in stage.shells),
    }


def summary(stage: Stage) -> dict[str, object]:
    return {
        "outcome": stage.outcome,
        "ticks": stage.tick,
        "score": sum(player.career.score for player in stage.players),
        "terrain": stage.terrain.piece_rows(),
        "digest": digest(stage),
    }
