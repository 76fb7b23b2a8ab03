"""The games, one row each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Protocol

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.bots.dash import DashBot
from tanks3d.bots.ricochet import RicochetBot
from tanks3d.errors import UserError
from tanks3d.match import reports
from tanks3d.rules.battle.campaign import Campaign
from tanks3d.rules.battle.onslaught import Onslaught
from tanks3d.rules.battle.random_field import random_field
from tanks3d.rules.buttons import Command
from tanks3d.rules.dash import stage as dash
from tanks3d.rules.game import AnyCampaign, Setup
from tanks3d.rules.preset import Preset
from tanks3d.rules.ricochet import stage as ricochet
from tanks3d.rules.stage_series import StageSeries
from tanks3d.storage.levels import bonus, library, native
from tanks3d.storage.levels.checks import checked
from tanks3d.storage.levels.grid import Legend
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.source import Source


class Bot(Protocol):
    def command(self) -> Command: ...


@dataclass(frozen=True)
class Mode:
    name: str
    sections: tuple[str, ...]
    """The parts of a preset that it plays by."""
    levels: Callable[[str | None, Legend, Preset, int], Pack[Any]]
    """From the command line's LEVEL, legend, rules and seed."""
    read_level: Callable[[Source], Any]
    write_level: Callable[[Any], str]
    start: Callable[[Sequence[Any], Setup, Preset], AnyCampaign]
    bot: Callable[[Any, int], Bot]
    report: reports.Report
    bonus: bool = False
    """Whether it is for one player, whose stages each stand alone."""
    in_waves: bool = False
    """Whether its stages are waves on one level."""


def _onslaught_field(level: str | None, _: Legend, preset: Preset, seed: int) -> Pack[Any]:
    if level is not None:
        raise UserError(f"{level}: Onslaught makes its own field; choose one with --seed")
    return Pack("Onslaught", "random", (random_field(preset.onslaught, seed),))


def _read_native(source: Source) -> Any:
    return checked(source, native.read(source))


BATTLE: Final = Mode(
    "battle",
    ("battle",),
    lambda level, legend, *_: library.resolve(level, legend),
    _read_native,
    native.write,
    lambda levels, setup, preset: Campaign(levels, setup, preset.battle),
    BattleBot,
    reports.BATTLE,
)
ONSLAUGHT: Final = Mode(
    "onslaught",
    ("battle", "onslaught"),
    _onslaught_field,
    _read_native,
    native.write,
    lambda levels, setup, preset: Onslaught(levels, setup, preset.battle, preset.onslaught),
    BattleBot,
    reports.BATTLE,
    in_waves=True,
)
RICOCHET: Final = Mode(
    "ricochet",
    ("ricochet",),
    lambda level, *_: bonus.bonus_pack("ricochet", bonus.read_wall, level),
    bonus.read_wall,
    bonus.write,
    lambda levels, setup, preset: StageSeries(ricochet.Stage, levels, setup, preset.ricochet),
    RicochetBot,
    reports.RICOCHET,
    bonus=True,
)
DASH: Final = Mode(
    "dash",
    ("dash",),
    lambda level, *_: bonus.bonus_pack("dash", bonus.read_course, level),
    bonus.read_course,
    bonus.write,
    lambda levels, setup, preset: StageSeries(dash.Stage, levels, setup, preset.dash),
    DashBot,
    reports.DASH,
    bonus=True,
)
MODES: Final = {mode.name: mode for mode in (BATTLE, ONSLAUGHT, RICOCHET, DASH)}
