"""The modes of the two bonus games, Ricochet and Dash."""

from collections.abc import Iterable
from typing import Final

from tanks3d.bots.dash import DashBot
from tanks3d.bots.ricochet import RicochetBot
from tanks3d.levels.collection.bonus import bonus_pack
from tanks3d.levels.ours import bonus
from tanks3d.match.credit import Credit
from tanks3d.match.mode import Facts, Mode, Report
from tanks3d.rules.dash import course
from tanks3d.rules.dash import stage as dash
from tanks3d.rules.game import Medal
from tanks3d.rules.level import FINE
from tanks3d.rules.ricochet import stage as ricochet
from tanks3d.rules.ricochet.tables import DEFLECTOR_Y, Wall
from tanks3d.rules.stage_series import StageSeries
from tanks3d.storage.records import Feat
from tanks3d.text import phrase


def _terrain_report(rows: Iterable[str]) -> Facts:
    return {"terrain": [row.upper() for row in rows]}


def _level_report(stage: ricochet.Stage | dash.Stage) -> Facts:
    return {**_terrain_report(stage.level.cells), "enemies": [], "spawns": []}


def _ricochet_tick_report(stage: ricochet.Stage) -> Facts:
    shells = sorted([shell.x // FINE, shell.y // FINE] for shell in stage.shells)
    player = {"x": stage.x, "y": DEFLECTOR_Y, "facing": "up"}
    return {"players": [player], "enemies": [], "shells": shells}


def _dash_tick_report(stage: dash.Stage) -> Facts:
    """As in the battle, the place is the tank's top-left pixel, and y goes down."""
    top = len(stage.level.cells) * course.BLOCK - stage.body.y - course.TANK_HEIGHT
    facing = "right" if stage.facing > 0 else "left"
    player = {"x": stage.body.x // FINE, "y": top // FINE, "facing": facing}
    return {"players": [player], "enemies": [], "shells": []}


def _dash_feat(stage: dash.Stage, _: Credit) -> Feat:
    if stage.ticks_taken <= stage.par:
        return Feat(stage.ticks_taken, Medal.SWIFT)
    return Feat(stage.ticks_taken)


RICOCHET: Final = Mode[ricochet.Stage, Wall](
    name="ricochet",
    title=phrase("Ricochet"),
    sections=("ricochet",),
    levels=lambda level, *_: bonus_pack("ricochet", bonus.read_wall, level),
    read_level=bonus.read_wall,
    write_level=bonus.write,
    start=lambda levels, setup, preset: StageSeries(ricochet.Stage, levels, setup, preset.ricochet),
    bot=lambda stage, seat, _: RicochetBot(stage, seat),
    report=Report(
        _level_report,
        _ricochet_tick_report,
        lambda stage: _terrain_report(stage.blocks.symbols()),
    ),
)
DASH: Final = Mode[dash.Stage, course.Course](
    name="dash",
    title=phrase("Dash"),
    sections=("dash",),
    levels=lambda level, *_: bonus_pack("dash", bonus.read_course, level),
    read_level=bonus.read_course,
    write_level=bonus.write,
    start=lambda levels, setup, preset: StageSeries(dash.Stage, levels, setup, preset.dash),
    bot=lambda stage, seat, _: DashBot(stage, seat),
    feat=_dash_feat,
    report=Report(
        _level_report, _dash_tick_report, lambda stage: _terrain_report(stage.level.cells)
    ),
)
