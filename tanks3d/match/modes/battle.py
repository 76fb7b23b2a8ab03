"""The modes that run on the battle's rules."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.errors import UserError
from tanks3d.match.mode import Facts, Mode, Report
from tanks3d.rules.battle.actors import LIVE, Tank
from tanks3d.rules.battle.campaign import Campaign
from tanks3d.rules.battle.onslaught import Onslaught
from tanks3d.rules.battle.random_field import random_field
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.rules.game import MOST_SEATS
from tanks3d.rules.level import Level
from tanks3d.rules.preset import Preset
from tanks3d.storage.levels import library, native
from tanks3d.storage.levels.checks import check_kinds, checked
from tanks3d.storage.levels.legend import Legend
from tanks3d.storage.levels.packs import Pack
from tanks3d.text import phrase, tr


def _live(tanks: Iterable[Tank]) -> list[Facts]:
    return [
        {"slot": tank.slot, "x": tank.x, "y": tank.y, "facing": FACING_NAMES[tank.facing]}
        for tank in tanks
        if tank.phase is LIVE
    ]


def _level_report(stage: Stage) -> Facts:
    spawns = [[column + 1, row + 1] for column, row in stage.level.enemy_spawns]
    return {"terrain": stage.level.cells, "enemies": stage.roster, "spawns": spawns}


def _tick_report(stage: Stage) -> Facts:
    shells = sorted([shell.x, shell.y] for shell in stage.shells)
    return {"players": _live(stage.players), "enemies": _live(stage.enemies), "shells": shells}


def _onslaught_field(level: str | None, _: Legend, preset: Preset, seed: int) -> Pack[Level]:
    if level is not None:
        cause = tr("{level}: Onslaught makes its own field; choose one with --seed", level=level)
        raise UserError(cause)
    return Pack("Onslaught", "random", (random_field(preset.onslaught, seed),))


BATTLE: Final = Mode[Stage, Level](
    name="battle",
    title=phrase("Battle"),
    sections=("battle",),
    levels=lambda level, legend, *_: library.resolve(level, legend),
    read_level=lambda source: checked(source, native.read(source)),
    write_level=native.write,
    check_level=lambda level, preset: check_kinds(level, preset.battle.enemies),
    start=lambda levels, setup, preset: Campaign(levels, setup, preset.battle),
    bot=BattleBot,
    report=Report(
        _level_report,
        _tick_report,
        lambda stage: {"terrain": stage.terrain.piece_rows()},
    ),
    seats=range(1, MOST_SEATS + 1),
    has_handicaps=True,
    saves_between_stages=True,
)
ONSLAUGHT: Final = replace(
    BATTLE,
    name="onslaught",
    title=phrase("Onslaught"),
    sections=("battle", "onslaught"),
    levels=_onslaught_field,
    start=lambda levels, setup, preset: Onslaught(levels, setup, preset.battle, preset.onslaught),
    draws_own_field=True,
)
