"""From the command line's options to the game that they describe."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from tanks3d.cli.streams import warn
from tanks3d.errors import UserError
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import Legend, parse_legend
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import MODES, ONSLAUGHT, RICOCHET, VERSUS
from tanks3d.match.modes.battle import field_of_the_day
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import NamedPreset, preset_for, read_preset
from tanks3d.storage.scripts import read_script
from tanks3d.text import tr

if TYPE_CHECKING:
    from tanks3d.ui.platform.engine import Display


class _Switch(NamedTuple):
    """An option that goes with one mode, and what it changes in that mode's rules."""

    mode: AnyMode
    changes: dict[str, object]


_SWITCHES: Final = {
    "endless": _Switch(RICOCHET, {"endless": True}),
    "upgrades": _Switch(ONSLAUGHT, {"upgrades": True}),
    "daily": _Switch(ONSLAUGHT, {}),
    "last_tank": _Switch(VERSUS, {"goal": "last tank"}),
}


def warn_of_problems(pack: Pack[Any]) -> None:
    for problem in pack.problems:
        warn(tr("left out {fault}", fault=problem))
    if pack.request and len(pack.problems) > 1:
        warn(tr("to read them all, see {fault}", fault=pack.request))
    for note in pack.notes:
        warn(note)


def legend_of(options: Namespace) -> Legend:
    return parse_legend(options.legend, options.scale, options.lines)


def _preset(options: Namespace, mode: AnyMode, pack: Pack[Any]) -> NamedPreset:
    own_rules = None if options.rules else pack.rules
    preset = preset_for(pack.name, own_rules, options.rules or "classic").at(options.difficulty)
    for name, switch in _SWITCHES.items():
        if getattr(options, name):
            preset = preset.changed(mode.sections[-1], **switch.changes)
    return preset


def _seats(options: Namespace, mode: AnyMode) -> tuple[int, set[int]]:
    """How many there are, and which are the computer's."""
    bots = {*options.bots, *[0] * options.bot, *[1] * options.teammate}
    needed = max(bots, default=0) + 1
    players = max(options.players, 2 * options.teammate) if options.players else None
    if players and needed > players:
        cause = tr(
            "--bots names seat {seat}, but --players is {players}", seat=needed, players=players
        )
        raise UserError(cause)
    return players or max(needed, mode.seats[0]), bots


def games(options: Namespace) -> Iterator[Game]:
    """The game that the options describe, and then the same with the seed counting up."""
    mode, preset, pack = MODES[options.mode], read_preset(options.rules or "classic"), None
    for name, (its_mode, _) in _SWITCHES.items():
        if getattr(options, name) and mode is not its_mode:
            option = f"--{name.replace('_', '-')}"
            raise UserError(
                tr("{option} goes with --mode {mode}", option=option, mode=its_mode.name)
            )
    players, bots = _seats(options, mode)
    for seed in count(options.seed or 0):
        if pack is None or mode.draws_own_field:
            pack = mode.levels(options.level, legend_of(options), preset.values, seed)
            warn_of_problems(pack)
            preset = _preset(options, mode, pack)
        if options.daily:
            pack, seed = field_of_the_day(preset.values)
        setup = Setup(options.stage, players, options.stars, seed, options.practice)
        yield Game(mode, pack, setup, preset, bots)


def inputs_of(options: Namespace) -> list[tuple[int, Command]]:
    if options.inputs and (options.bot or 0 in options.bots):
        raise UserError(tr("--inputs and --bot both play player 1; give only one"))
    return read_script(options.inputs) if options.inputs else []


def display_of(options: Namespace) -> "Display":
    from tanks3d.ui.platform.engine import Display

    return Display(
        options.size,
        options.camera,
        options.quality,
        options.rules,
        tuple(options.mod or ()),
        options.language,
    )


def summary(game: Game) -> dict[str, object]:
    stage = game.stage
    facts = {"outcome": stage.outcome, "ticks": stage.tick, "score": sum(stage.scores)}
    return {**facts, **game.mode.report.end(stage), "digest": digest(stage.facts())}
