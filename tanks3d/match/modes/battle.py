"""The modes that run on the battle's rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter
from typing import Final

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.errors import UserError
from tanks3d.levels.collection import library, packs
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import NO_LEGEND, Legend
from tanks3d.levels.ours import native
from tanks3d.levels.ours.checks import check_playable, checked
from tanks3d.match.credit import Credit
from tanks3d.match.mode import Facts, Mode, Report
from tanks3d.rules.battle.actors import LIVE, Player, Tank
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.battle.modes.campaign import Campaign
from tanks3d.rules.battle.modes.expedition import Expedition, route_of
from tanks3d.rules.battle.modes.medals import medals_of
from tanks3d.rules.battle.modes.onslaught import Onslaught
from tanks3d.rules.battle.modes.random_field import random_field
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import FACING_NAMES
from tanks3d.rules.game import MOST_SEATS, Setup
from tanks3d.rules.level import Level
from tanks3d.rules.preset import Preset
from tanks3d.storage.records import Feat
from tanks3d.text import phrase, tr

_GRAVE: Final = {
    Happening.PLAYER_DESTROYED,
    Happening.BASE_DESTROYED,
    Happening.EXTRA_LIFE,
    Happening.LIFE_SHARED,
    Happening.BOSS_ARRIVED,
    Happening.BOSS_PHASE,
    Happening.BOSS_DESTROYED,
    Happening.SUDDEN_DEATH,
    Happening.FLAG_DROPPED,
    Happening.FLAG_CAPTURED,
}
"""The events that a network game shows only once they are confirmed."""


def _live_tanks_report(tanks: Iterable[Tank]) -> list[Facts]:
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
    return {
        "players": _live_tanks_report(stage.players),
        "enemies": _live_tanks_report(stage.enemies),
        "shells": shells,
    }


def _end_report(stage: Stage) -> Facts:
    return {"terrain": stage.terrain.piece_rows()}


def _versus_end_report(stage: Stage) -> Facts:
    return {"winner": stage.winner, **_end_report(stage)}


def _onslaught_field(level: str | None, _: Legend, preset: Preset, seed: int) -> Pack[Level]:
    if level is not None:
        cause = tr("{level}: Onslaught makes its own field; choose one with --seed", level=level)
        raise UserError(cause)
    return Pack("Onslaught", "random", (random_field(preset.onslaught, seed),))


def _seed_of_the_day() -> int:
    return int(f"{datetime.now(UTC):%Y%m%d}")


def is_of_the_day(pack: Pack[Level]) -> bool:
    return pack.key.startswith("day-")


def field_of_the_day(preset: Preset) -> tuple[Pack[Level], int]:
    seed = _seed_of_the_day()
    pack = _onslaught_field(None, NO_LEGEND, preset, seed)
    return replace(pack, key=f"day-{seed}"), seed


def _expedition_pack() -> Pack[Level]:
    return packs.built_in("expedition", "Expedition")


def run_of_the_day(preset: Preset) -> tuple[Pack[Level], int]:
    seed = _seed_of_the_day()
    return replace(_expedition_pack(), key=f"day-{seed}"), seed


def _route_length(levels: Sequence[Level], setup: Setup, preset: Preset) -> int | None:
    route = route_of(levels, setup, preset.expedition)
    return route.length if route else None


def suited(pack: Pack[Level], arenas: bool) -> Pack[Level]:
    """A pack with only its `arenas`, or with only its other levels. There must be some."""
    levels = tuple(level for level in pack.levels if goal_of(level).is_arena == arenas)
    if len(levels) == len(pack.levels):
        return pack
    if levels:
        return replace(pack, levels=levels)
    if arenas:
        cause = tr("{pack}: versus needs an arena, which the editor makes", pack=pack.name)
    else:
        cause = tr("{pack}: arenas are for versus (--mode versus)", pack=pack.name)
    raise UserError(cause)


def _chosen_or(
    own: Callable[[], Pack[Level]], arenas: bool = False
) -> Callable[[str | None, Legend, Preset, int], Pack[Level]]:
    """A mode's `levels`: those that the command line names, or else the mode's `own`."""

    def levels(level: str | None, legend: Legend, _preset: Preset, _seed: int) -> Pack[Level]:
        if level is None:
            return own()
        return suited(library.resolve(level, legend), arenas)

    return levels


def _check_level(level: Level, preset: Preset, arena: bool = False) -> None:
    suited(Pack(level.name, "", (level,)), arena)  # refuses a level of the other sort
    check_playable(level, preset.battle.enemies)


def _won_by_people(player: Player, credit: Credit) -> int:
    """The points of this stage that a tank gained while a person drove it."""
    return credit.won_by_people(player.seat, player.tally.score_before, player.career.score)


def fought_by_people(stage: Stage, credit: Credit) -> list[int]:
    """The seats that count as people's for this stage's medals.

    A tank that changed hands goes to whichever side, people or the computer, won more with it.
    """
    seats = []
    for player in stage.players:
        by_people = _won_by_people(player, credit)
        by_computer = player.career.score - player.tally.score_before - by_people
        if by_people == by_computer:
            counts = credit.has_a_person(player.seat)
        else:
            counts = by_people > by_computer
        if counts:
            seats.append(player.seat)
    return seats


def _feat(stage: Stage, credit: Credit) -> Feat:
    medals = medals_of(stage, fought_by_people(stage, credit))
    points = sum(_won_by_people(player, credit) for player in stage.players)
    return Feat(stage.ticks_taken, medals, points)


BATTLE: Final = Mode[Stage, Level](
    name="battle",
    title=phrase("Battle"),
    sections=("battle",),
    levels=_chosen_or(packs.campaign),
    read_level=lambda source: checked(source, native.read(source)),
    write_level=native.write,
    check_level=_check_level,
    start=lambda levels, setup, preset: Campaign(levels, setup, preset.battle),
    bot=BattleBot,
    report=Report(_level_report, _tick_report, _end_report),
    feat=_feat,
    likeness=attrgetter("what", "slot"),
    is_grave=lambda event: event.what in _GRAVE,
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
    pack_of_the_day=field_of_the_day,
    draws_own_field=True,
)
EXPEDITION: Final = replace(
    BATTLE,
    name="expedition",
    title=phrase("Expedition"),
    sections=("battle", "expedition"),
    levels=_chosen_or(_expedition_pack),
    start=lambda levels, setup, preset: Expedition(levels, setup, preset.battle, preset.expedition),
    run_length=_route_length,
    pack_of_the_day=run_of_the_day,
    needs_every_level=True,
)
VERSUS: Final = replace(
    BATTLE,
    name="versus",
    title=phrase("Versus"),
    sections=("battle", "versus"),
    levels=_chosen_or(partial(packs.built_in, "arenas", "Arenas"), arenas=True),
    check_level=partial(_check_level, arena=True),
    start=lambda levels, setup, preset: Match(levels, setup, preset.battle, preset.versus),
    report=BATTLE.report._replace(end=_versus_end_report),
    seats=range(2, MOST_SEATS + 1),
    is_ranked=False,
    has_handicaps=False,
    saves_between_stages=False,
)
