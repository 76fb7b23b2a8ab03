"""What each command does. docs/commands.md describes them."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import chain, count, islice, repeat
from typing import TYPE_CHECKING, Any, Final

from tanks3d.bench import crowded_battle
from tanks3d.cli import STARTED
from tanks3d.errors import UserError
from tanks3d.match import playback, simulation
from tanks3d.match.game import Game, random_seed
from tanks3d.match.modes import BATTLE, MODES, RICOCHET
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import Setup
from tanks3d.storage import recordings
from tanks3d.storage.files import file_name_for
from tanks3d.storage.levels import library
from tanks3d.storage.levels.grid import parse_legend
from tanks3d.storage.levels.native import describe_roster
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.presets import read_preset
from tanks3d.storage.scripts import read_script

if TYPE_CHECKING:
    from tanks3d.ui.platform.engine import Display

_SCREENSHOT_TICKS: Final = 240


def _warn_of_problems(pack: Pack[Any]) -> None:
    for problem in pack.problems:
        print(f"tanks3d: left out {problem}", file=sys.stderr)


def _games(options: Namespace) -> Iterator[Game]:
    """The game that the options describe, and then the same with the seed counting up."""
    mode, preset, pack = MODES[options.mode], read_preset(options.rules or "classic"), None
    if options.endless and mode is not RICOCHET:
        raise UserError("--endless goes with --mode ricochet")
    if options.endless:
        preset = preset.changed("ricochet", endless=True)
    bots = [slot for slot, wanted in enumerate((options.bot, options.teammate)) if wanted]
    players = 2 if options.teammate else options.players
    for seed in count(options.seed or 0):
        if pack is None or mode.in_waves:
            pack = mode.levels(options.level, parse_legend(options.legend), preset.values, seed)
            _warn_of_problems(pack)
        yield Game(
            pack,
            Setup(options.stage, players, options.stars, seed, options.practice),
            mode,
            preset,
            bots,
        )


def _script(options: Namespace) -> Iterator[Command]:
    if options.inputs and options.bot:
        raise UserError("--inputs and --bot both play player 1; give only one")
    return simulation.unrolled(read_script(options.inputs) if options.inputs else [])


def _display(options: Namespace) -> "Display":
    from tanks3d.ui.platform.engine import Display

    return Display(options.size, options.camera, options.quality, options.rules)


def title(options: Namespace) -> None:
    if options.rules:
        read_preset(options.rules)  # so that a bad file is refused before the window opens
    from tanks3d.ui import launch

    launch.title(_display(options))


def play(options: Namespace) -> None:
    if options.record:
        recordings.check_can_record(options.record)
    if options.seed is None:
        options.seed = random_seed()
    if not options.resume:
        game = next(_games(options))
    elif saves := recordings.shelved("saves"):
        game = playback.restore(saves[0])
    else:
        raise UserError("--continue: there is no unfinished game")
    from tanks3d.ui import launch

    launch.play(_display(options), game)
    if options.record:
        recordings.write_recording(options.record, game.recording())


def show(options: Namespace) -> None:
    game = next(_games(options))
    facts = {"name": game.stage.level.name, **game.mode.report.level(game.stage)}
    if options.json:
        print(json.dumps(facts))
    else:
        print(facts["name"], *facts["terrain"], describe_roster(facts["enemies"]), sep="\n")


def import_pack(options: Namespace) -> None:
    pack = library.resolve(options.path, parse_legend(options.legend))
    _warn_of_problems(pack)
    name = file_name_for(pack.name) if options.name is None else options.name
    folder = library.add_pack(pack, name, options.replace)
    print(f'Imported {len(pack.levels)} level(s). Play them with: tanks3d play "{folder.name}"')


def edit(options: Namespace) -> None:
    level = None if options.level is None else next(_games(options)).stage.level
    from tanks3d.ui import launch

    launch.edit(_display(options), level)


def simulate(options: Namespace) -> None:
    if options.record and options.runs > 1:
        raise UserError("--record holds one game, so it cannot go with --runs")
    if options.record:
        recordings.check_can_record(options.record)
    for game in islice(_games(options), options.runs):
        game.recorded, commands = options.record is not None, _script(options)
        # Player 1 stands idle after its inputs, except in practice, which ends with them.
        if not options.practice or (options.ticks and not options.inputs):
            commands = chain(commands, repeat(IDLE, options.ticks or simulation.LONGEST_RUN))
        most = recordings.MOST_TICKS if options.ticks is None else options.ticks
        for _ in simulation.run(game, islice(commands, most)):
            if options.trace:
                print(json.dumps(simulation.trace(game)))
        print(json.dumps(simulation.summary(game)))
        if options.record:
            recordings.write_recording(options.record, game.recording())


def replay(options: Namespace) -> None:
    if options.verify:
        print(json.dumps(simulation.summary(playback.restore(options.file))))
        return
    verified = playback.Playback(options.file)
    from tanks3d.ui import launch

    launch.replay(_display(options), verified)


def screenshot(options: Namespace) -> None:
    game = next(_games(options))
    ticks = _SCREENSHOT_TICKS if options.ticks is None else options.ticks
    from tanks3d.ui import capture

    capture.screenshot(_display(options), game, _script(options), ticks, options.output)


def bench(options: Namespace) -> None:
    """A battle is kept crowded and never ends. The other games are played by the bot."""
    options.bot, seed = options.mode != BATTLE.name, options.seed or 0

    def fresh() -> Game:
        game = next(_games(options))
        return game if options.bot else crowded_battle.crowd(game, options.tanks)

    game, driver = fresh(), crowded_battle.restless_driver(seed)
    from tanks3d.ui import capture

    figures = capture.bench(_display(options), game, driver, options.frames, STARTED)
    figures["ticks_per_cpu_s"] = crowded_battle.ticks_per_cpu_second(fresh, seed)
    lines = (f"{name:16}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


COMMANDS: Final[dict[str | None, Callable[[Namespace], None]]] = {
    None: title,
    "import": import_pack,
    **{run.__name__: run for run in (play, show, edit, simulate, screenshot, replay, bench)},
}
