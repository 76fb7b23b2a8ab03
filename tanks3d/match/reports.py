"""Each game described as JSON, for `show` and `simulate`."""

from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Tank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FACING_NAMES

Facts = dict[str, Any]


class Report(NamedTuple):
    """Each takes a stage."""

    level: Callable[[Any], Facts]
    tick: Callable[[Any], Facts]
    terrain: Callable[[Any], list[str]]


def _live(tanks: Iterable[Tank]) -> list[Facts]:
    return [
        {"slot": tank.slot, "x": tank.x, "y": tank.y, "facing": FACING_NAMES[tank.facing]}
        for tank in tanks
        if tank.phase is LIVE
    ]


def _battle_tick(stage: Stage) -> Facts:
    shells = sorted([shell.x, shell.y] for shell in stage.shells)
    return {"players": _live(stage.players), "enemies": _live(stage.enemies), "shells": shells}


BATTLE: Final = Report(
    lambda stage: {"terrain": stage.level.cells, "enemies": stage.roster},
    _battle_tick,
    lambda stage: stage.terrain.piece_rows(),
)
