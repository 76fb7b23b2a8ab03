"""Each game described as JSON, for `show` and `simulate`."""

from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple

from tanks3d.rules.battle.actors import LIVE, Tank
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.rules.dash import course
from tanks3d.rules.dash import stage as dash
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet import stage as ricochet
from tanks3d.rules.ricochet.tables import DEFLECTOR_Y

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


def _ricochet_tick(stage: ricochet.Stage) -> Facts:
    shells = sorted([shell.x // FINE, shell.y // FINE] for shell in stage.shells)
    return {
        "players": [{"x": stage.x, "y": DEFLECTOR_Y, "facing": "up"}],
        "enemies": [],
        "shells": shells,
    }


def _dash_tick(stage: dash.Stage) -> Facts:
    """As in the battle, the place is the tank's top-left pixel, and y goes down."""
    top = len(stage.level.cells) * course.BLOCK - stage.body.y - course.TANK_HEIGHT
    facing = "right" if stage.facing > 0 else "left"
    player = {"x": stage.body.x // FINE, "y": top // FINE, "facing": facing}
    return {"players": [player], "enemies": [], "shells": []}


def _as_drawn(stage: Any) -> Facts:
    return {"terrain": [row.upper() for row in stage.level.cells], "enemies": []}


RICOCHET: Final = Report(
    _as_drawn, _ricochet_tick, lambda stage: [row.upper() for row in stage.blocks.symbols()]
)
DASH: Final = Report(_as_drawn, _dash_tick, lambda stage: _as_drawn(stage)["terrain"])
