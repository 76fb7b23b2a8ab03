"""From the command line's options to the game that they describe."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from tanks3d.cli.legends import legend_of
from tanks3d.cli.streams import progress_lines, warn
from tanks3d.errors import UserError, excerpt
from tanks3d.levels.collection.packs import Pack
from tanks3d.match import saves
from tanks3d.match.digest import digest
from tanks3d.match.game import Game, random_seed
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import BATTLE_MODES, EXPEDITION, MODES, ONSLAUGHT, RICOCHET, VERSUS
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
    "tank": _Switch(EXPEDITION, {}),
    "last_tank": _Switch(VERSUS, {"goal": "last tank"}),
    "flag": _Switch(VERSUS, {"goal": "flag"}),
}


def warn_of_problems(pack: Pack[Any]) -> None:
    for problem in pack.problems:
        warn(tr("left out {fault}", fault=problem))
    if pack.request and len(pack.problems) > 1:
        warn(tr("to read them all, see {fault}", fault=pack.request))
    for note in pack.notes:
        warn(note)


def _preset(options: Namespace, mode: AnyMode, pack: Pack[Any]) -> NamedPreset:
    """The rules of `--rules`, or else the pack's own, with what other options change in them."""
    own_rules = None if options.rules else pack.rules
    preset = preset_for(pack.name, own_rules, options.rules or "classic").at(options.difficulty)
    for name, switch in _SWITCHES.items():
        if getattr(options, name):
            preset = preset.changed(mode.sections[-1], **switch.changes)
    return preset


def _agents_by_seat(options: Namespace) -> dict[int, str]:
    names = dict(options.agent or ())
    if len(names) < len(options.agent or ()):
        raise UserError(tr("--agent names the same seat twice"))
    return names


def _mode_of(options: Namespace) -> AnyMode:
    """The mode of `--mode`, in which any agents take the place of our bot."""
    mode = MODES[options.mode]
    names = _agents_by_seat(options)
    if not names:
        return mode
    if mode.name not in BATTLE_MODES or options.resume:
        raise UserError(tr("--agent goes with a new game of tanks"))
    from tanks3d.agents.seating import load_agent, with_agents  # numpy is slow to import

    return with_agents(mode, {seat: load_agent(name) for seat, name in names.items()})


def computer_seats(options: Namespace) -> set[int]:
    seats = {*options.bots, *_agents_by_seat(options)}
    if options.bot:
        seats.add(0)
    if options.teammate:
        seats.add(1)
    return seats


def _seat_count(options: Namespace, mode: AnyMode) -> int:
    """As many seats as `--players` says, or else the fewest that the mode and the bots need."""
    needed = max(computer_seats(options), default=0) + 1
    if not options.players:
        return max(needed, mode.seats[0])
    players: int = options.players
    if options.teammate:
        players = max(players, 2)
    if needed > players:
        cause = tr(
            "--bots names seat {seat}, but --players is {players}", seat=needed, players=players
        )
        raise UserError(cause)
    return players


def _check_switches(options: Namespace, mode: AnyMode) -> None:
    for name, switch in _SWITCHES.items():
        if getattr(options, name) and mode.name != switch.mode.name:
            option = f"--{name.replace('_', '-')}"
            raise UserError(
                tr("{option} goes with --mode {mode}", option=option, mode=switch.mode.name)
            )
    if options.daily and (options.level or not mode.pack_of_the_day):
        raise UserError(tr("--daily goes with --mode expedition or onslaught, and with no LEVEL"))


def _tank(options: Namespace, preset: NamedPreset) -> str:
    """The tank of `--tank`, whether or not the player has earned it."""
    name: str = options.tank
    tanks = preset.values.expedition.tanks
    if name and name not in tanks:
        about = {"name": excerpt(name), "names": ", ".join(tanks)}
        raise UserError(tr("--tank: there is no tank {name}; there are {names}", **about))
    return name


def games(options: Namespace) -> Iterator[Game]:
    """The game that the options describe, and then the same with the seed counting up."""
    mode = _mode_of(options)
    preset = read_preset(options.rules or "classic")
    _check_switches(options, mode)
    players = _seat_count(options, mode)
    pack = None
    for seed in count(options.seed or 0):
        is_first_game = pack is None
        if pack is None or mode.draws_own_field:
            pack = mode.levels(
                options.level, legend_of(options, options.level), preset.values, seed
            )
            warn_of_problems(pack)
            preset = _preset(options, mode, pack)
        if options.daily and mode.pack_of_the_day:
            pack, seed = mode.pack_of_the_day(preset.values)
        setup = Setup(
            options.stage,
            players,
            options.stars,
            seed,
            options.practice,
            tank=_tank(options, preset),
        )
        game = Game(mode, pack, setup, preset, computer_seats(options))
        game.bots_reaction = options.reaction
        if is_first_game:
            for note in game.skipping_notes():
                warn(note)
        yield game


def game_to_play(options: Namespace) -> Game:
    """The game that was left last if `--continue` asks for it, or else a new one."""
    if options.resume and not options.agent:
        return saves.resume_latest(warn, progress_lines())
    if options.seed is None:
        options.seed = random_seed()
    return next(games(options))


def inputs_of(options: Namespace) -> list[tuple[int, Command]]:
    """The script of `--inputs`: each command, after the number of ticks that it is held for."""
    if not options.inputs:
        return []
    if 0 in computer_seats(options):
        raise UserError(tr("--inputs and --bot both play player 1; give only one"))
    return read_script(options.inputs)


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
    """How the game's stage stands, as the commands print it."""
    stage = game.stage
    facts = {"outcome": stage.outcome, "ticks": stage.tick, "score": sum(stage.scores)}
    return {**facts, **game.mode.report.end(stage), "digest": digest(stage.facts())}
