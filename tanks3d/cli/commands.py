"""What each command does. docs/commands.md describes them.

Those that draw import the interface only once their options have been checked, as that is slow.
"""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from tanks3d.bench import crowded_battle
from tanks3d.cli import STARTED
from tanks3d.cli.games import (
    display_of,
    game_to_play,
    games,
    inputs_of,
    summary,
    warn_of_problems,
)
from tanks3d.cli.language import IMPERSONAL
from tanks3d.cli.legends import legend_of
from tanks3d.cli.simulation import simulate
from tanks3d.cli.streams import output, progress_lines, warn
from tanks3d.errors import UserError
from tanks3d.levels.collection import library, sharing
from tanks3d.levels.ours.rosters import describe_roster
from tanks3d.match.game import Game
from tanks3d.match.modes import BATTLE, MODES, VERSUS
from tanks3d.match.playback import Playback
from tanks3d.match.sources import unrolled
from tanks3d.rules.battle.goals.table import goal_of
from tanks3d.rules.game import theme_name
from tanks3d.storage import mods
from tanks3d.storage.files import file_name_for
from tanks3d.storage.presets import preset_for, preset_text, read_preset
from tanks3d.storage.recordings.files import check_can_record
from tanks3d.storage.settings_file import SettingsFile
from tanks3d.text import tr

_SCREENSHOT_TICKS: Final = 240


def switch_on_mods(options: Namespace) -> None:
    """Switches on the player's mods and those of `--mod`, as they may hold presets and packs."""
    names = []
    if options.command not in IMPERSONAL and mods.installed():
        names = SettingsFile(lambda fault: None).values.mods
    mods.switch_on(names, options.mod or (), warn, options.rules)


def title(options: Namespace) -> None:
    if options.rules:
        read_preset(options.rules)  # so that a bad file is refused before the window opens
    from tanks3d.ui import launch

    launch.title(display_of(options), warn)


def play(options: Namespace) -> None:
    if options.record:
        check_can_record(options.record)
    game = game_to_play(options)
    game.record_to = options.record
    from tanks3d.ui import launch

    launch.play(display_of(options), warn, game)


def show(options: Namespace) -> None:
    game = next(games(options))
    facts: dict[str, Any] = {"name": game.stage.level.name, **game.mode.report.level(game.stage)}
    if options.json:
        output(json.dumps(facts))
    else:
        output(facts["name"], *facts["terrain"], describe_roster(facts["enemies"]))


def import_pack(options: Namespace) -> None:
    pack = library.resolve(options.path, legend_of(options, options.path))
    warn_of_problems(pack)
    name = file_name_for(pack.name) if options.name is None else options.name
    rules = preset_for(name, pack.rules, "classic").values.battle
    if library.find_pack(name) and not options.replace:
        raise UserError(
            tr("there is a pack named {name} already; use --name or --replace", name=name)
        )
    if old := library.find_own_pack(name):
        replacement = library.replace_pack(old, pack, name)
        folder = replacement.folder
        output(replacement.about_scores)
    else:
        folder = library.add_pack(pack, name)
    for warning in sharing.unplayable_stages(pack, rules):
        warn(warning)
    command = f"tanks3d play {library.argument_for(folder)}"
    if all(goal_of(level).is_arena for level in pack.levels):
        command += f" --mode {VERSUS.name}"
    about = {"contents": library.contents_of(pack), "command": command}
    output(tr("Imported {contents}. To play: {command}", **about))


def export(options: Namespace) -> None:
    folder = library.find_pack(options.pack)
    pack = library.open_pack(folder) if folder else library.resolve(options.pack)
    rules = None
    if options.rules:
        read_preset(options.rules)  # so that a bad file is refused, and not passed on
        rules = preset_text(options.rules)
    elif pack.rules:
        rules = pack.rules.data
    for warning in sharing.export_pack(pack, options.output, rules):
        warn(warning)
    output(tr("Exported {contents}.", contents=library.contents_of(pack)))


def edit(options: Namespace) -> None:
    pack = None
    if options.level is not None:
        pack = library.resolve(options.level, legend_of(options, options.level))
        warn_of_problems(pack)
        pack.level(options.stage)  # so that a stage it lacks is refused before the window opens
    from tanks3d.ui import launch

    launch.edit(display_of(options), warn, pack, options.stage)


def replay(options: Namespace) -> None:
    playback = Playback(options.file, progress_lines())
    if options.verify:
        output(json.dumps(summary(playback.game)))
        return
    from tanks3d.ui import launch

    launch.replay(display_of(options), warn, playback)


def screenshot(options: Namespace) -> None:
    game = next(games(options))
    script = unrolled(inputs_of(options))
    ticks = _SCREENSHOT_TICKS if options.ticks is None else options.ticks
    from tanks3d.ui import capture

    capture.screenshot(display_of(options), game, script, ticks, options.output, warn)


def bench(options: Namespace) -> None:
    """Times a battle that stays crowded and never ends, or another game played by the bot."""
    is_battle = options.mode == BATTLE.name
    if not is_battle:
        fewest_seats = MODES[options.mode].seats[0]
        options.bots = range(fewest_seats)
    seed = options.seed or 0
    first = next(games(options))

    def fresh_game() -> Game:
        if not is_battle:
            return next(games(options))
        level = first.levels[first.campaign.level_index]
        level = replace(level, theme=theme_name(level, options.stage))
        return crowded_battle.crowded(level, options.tanks, seed, first.preset)

    game = fresh_game()
    driver = crowded_battle.restless_driver(seed)
    from tanks3d.bench import frames

    render = not options.no_render
    figures = frames.measure(display_of(options), game, driver, options.frames, STARTED, render)
    figures["ticks_per_cpu_s"] = crowded_battle.ticks_per_cpu_second(fresh_game, seed)
    if options.json:
        output(json.dumps(figures))
    else:
        output(*(f"{name:16}{value}" for name, value in figures.items()))


def host(options: Namespace) -> None:
    from tanks3d.cli import network

    network.host(options)


def join(options: Namespace) -> None:
    from tanks3d.cli import network

    network.join(options)


COMMANDS: Final[dict[str | None, Callable[[Namespace], None]]] = {
    None: title,
    "play": play,
    "host": host,
    "join": join,
    "show": show,
    "import": import_pack,
    "export": export,
    "edit": edit,
    "simulate": simulate,
    "screenshot": screenshot,
    "replay": replay,
    "bench": bench,
}
