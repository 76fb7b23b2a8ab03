"""The commands. docs/commands.md describes them."""

import json
import sys
from itertools import islice
from pathlib import Path
from secrets import randbelow
from typing import Annotated

import typer
from typer import Argument, Option

from tanks3d.cli import STARTED
from tanks3d.cli import options as o
from tanks3d.errors import UserError
from tanks3d.match import playback, simulation, skirmish
from tanks3d.match.game import Game
from tanks3d.storage import recordings
from tanks3d.storage.files import file_name_for
from tanks3d.storage.levels import library
from tanks3d.storage.levels.grid import parse_legend
from tanks3d.storage.levels.native import describe_roster
from tanks3d.storage.presets import read_preset

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_SIZE = "1280x720"


@app.callback(invoke_without_command=True)
def title(
    context: typer.Context,
    rules: o.RulesName = "classic",
    camera: o.Camera = None,
    quality: o.Quality = None,
    size: o.Size = _SIZE,
) -> None:
    """Battle City in 3D. With no command, opens the title screen."""
    if not context.invoked_subcommand:
        from tanks3d.ui import launch

        launch.title(o.display(size, camera, quality), read_preset(rules))
    elif (rules, camera, quality, size) != ("classic", None, None, _SIZE):
        raise UserError(f"put the options after '{context.invoked_subcommand}'")


@app.command()
def play(
    level: o.LevelName = None,
    stage: o.StageNumber = 1,
    seed: o.AnySeed = None,
    players: o.Players = 1,
    stars: o.Stars = 0,
    mode: o.ModeName = "battle",
    rules: o.RulesName = "classic",
    bot: o.Bot = False,
    teammate: o.Teammate = False,
    endless: o.Endless = False,
    practice: o.Practice = False,
    legend: o.Legend = "",
    record: o.Record = None,
    resume: Annotated[bool, Option("--continue", help="Go on with the game last left.")] = False,
    camera: o.Camera = None,
    quality: o.Quality = None,
    size: o.Size = _SIZE,
) -> None:
    """Start playing at once."""
    if record:
        recordings.check_can_record(record)
    if not resume:
        seed = randbelow(1_000_000) if seed is None else seed
        game = o.Games(level, legend, mode, rules, bot, teammate, endless).new(
            stage, seed, players, stars, practice
        )
    elif saves := recordings.shelved("saves"):
        game = playback.restore(saves[0])
    else:
        raise UserError("--continue: there is no unfinished game")
    from tanks3d.ui import launch

    launch.play(o.display(size, camera, quality), game)
    if record:
        recordings.write_recording(record, game.recording())


@app.command()
def show(
    level: o.LevelName = None,
    stage: o.StageNumber = 1,
    seed: o.Seed = 0,
    mode: o.ModeName = "battle",
    rules: o.RulesName = "classic",
    legend: o.Legend = "",
    as_json: o.AsJson = False,
) -> None:
    """Print one level."""
    game = o.Games(level, legend, mode, rules).new(stage, seed)
    facts = {"name": game.stage.level.name, **game.mode.report.level(game.stage)}
    if as_json:
        print(json.dumps(facts))
    else:
        print(facts["name"], *facts["terrain"], describe_roster(facts["enemies"]), sep="\n")


@app.command("import")
def import_pack(
    path: Annotated[str, Argument(help="A level file, a folder or zip of them, or a .nes file.")],
    name: Annotated[str | None, Option(help="By default, the file's or folder's.")] = None,
    legend: o.Legend = "",
    replace: Annotated[bool, Option("--replace", help="Replace a pack of that name.")] = False,
) -> None:
    """Store levels as a pack in your library."""
    pack = library.resolve(path, parse_legend(legend))
    o.warn_of_problems(pack)
    folder = library.add_pack(pack, file_name_for(pack.name) if name is None else name, replace)
    print(f'Imported {len(pack.levels)} level(s). Play them with: tanks3d play "{folder.name}"')


@app.command()
def edit(
    level: o.LevelName = None,
    stage: o.StageNumber = 1,
    legend: o.Legend = "",
    quality: o.Quality = None,
    size: o.Size = _SIZE,
) -> None:
    """Open the level editor."""
    opened = (
        None
        if level is None
        else o.Games(level, legend, "battle", "classic").new(stage, 0).stage.level
    )
    from tanks3d.ui import launch

    launch.edit(o.display(size, None, quality), opened)


@app.command()
def simulate(
    level: o.LevelName = None,
    stage: o.StageNumber = 1,
    seed: o.Seed = 0,
    players: o.Players = 1,
    stars: o.Stars = 0,
    mode: o.ModeName = "battle",
    rules: o.RulesName = "classic",
    bot: o.Bot = False,
    teammate: o.Teammate = False,
    endless: o.Endless = False,
    practice: o.Practice = False,
    legend: o.Legend = "",
    inputs: o.Inputs = None,
    record: o.Record = None,
    ticks: Annotated[int | None, Option(min=0, max=2**62, help="Stop after this many.")] = None,
    runs: Annotated[int, Option(min=1, help="Repeat, with seeds counting up.")] = 1,
    trace: Annotated[bool, Option("--trace", help="Print a line for every tick.")] = False,
) -> None:
    """Play one stage without a window, and print how it ended."""
    if record:
        if runs > 1:
            raise UserError("--record holds one game, so it cannot go with --runs")
        recordings.check_can_record(record)
    games = o.Games(level, legend, mode, rules, bot, teammate, endless)
    if ticks is None:
        ticks = (recordings.MOST_TICKS if inputs else 0) if practice else simulation.LONGEST_RUN
    for run in range(runs):
        game = games.new(stage, seed + run, players, stars, practice)
        game.recorded = record is not None
        for _ in simulation.run(game, islice(o.script(inputs, bot, practice), ticks)):
            if trace:
                print(json.dumps(simulation.trace(game)))
        print(json.dumps(simulation.summary(game)))
        if record:
            recordings.write_recording(record, game.recording())


@app.command()
def replay(
    file: Path,
    verify: Annotated[bool, Option("--verify", help="Re-run it without a window.")] = False,
    camera: o.Camera = None,
    quality: o.Quality = None,
    size: o.Size = _SIZE,
) -> None:
    """Watch a replay, or verify it."""
    try:
        if verify:
            print(json.dumps(simulation.summary(playback.restore(file))))
            return
        verified = playback.Playback(file)
    except playback.Diverged as error:
        print(f"tanks3d: {error}", file=sys.stderr)
        raise typer.Exit(1) from error
    from tanks3d.ui import launch

    launch.replay(o.display(size, camera, quality), verified)


@app.command()
def screenshot(
    output: Annotated[Path, Option("-o", "--output", help="The picture to write.")],
    level: o.LevelName = None,
    ticks: Annotated[
        int, Option(min=0, max=simulation.LONGEST_RUN, help="Play this many first.")
    ] = 240,
    stage: o.StageNumber = 1,
    seed: o.Seed = 0,
    players: o.Players = 1,
    stars: o.Stars = 0,
    mode: o.ModeName = "battle",
    rules: o.RulesName = "classic",
    bot: o.Bot = False,
    teammate: o.Teammate = False,
    endless: o.Endless = False,
    practice: o.Practice = False,
    legend: o.Legend = "",
    inputs: o.Inputs = None,
    camera: o.Camera = None,
    quality: o.Quality = None,
    size: o.Size = _SIZE,
) -> None:
    """Save a picture of the game, HUD included."""
    game = o.Games(level, legend, mode, rules, bot, teammate, endless).new(
        stage, seed, players, stars, practice
    )
    from tanks3d.ui import capture

    capture.screenshot(o.display(size, camera, quality), game, o.script(inputs, bot), ticks, output)


@app.command()
def bench(
    level: o.LevelName = None,
    tanks: Annotated[int, Option(min=2, max=401, help="How many stay on the field.")] = 6,
    frames: Annotated[int, Option(min=1)] = 400,
    stage: o.StageNumber = 1,
    seed: o.Seed = 0,
    mode: o.ModeName = "battle",
    rules: o.RulesName = "classic",
    legend: o.Legend = "",
    camera: o.Camera = None,
    quality: o.Quality = None,
    size: o.Size = _SIZE,
    as_json: o.AsJson = False,
) -> None:
    """Time the real game in a battle that never ends. The other modes are played by the bot."""
    games = o.Games(level, legend, mode, rules, bot=mode != "battle")

    def fresh() -> Game:
        game = games.new(stage, seed)
        return skirmish.crowd(game, tanks) if mode == "battle" else game

    game = fresh()
    from tanks3d.ui import capture

    driver = skirmish.restless_driver(seed)
    figures = capture.bench(o.display(size, camera, quality), game, driver, frames, STARTED)
    figures["ticks_per_cpu_s"] = skirmish.ticks_per_cpu_second(fresh, seed)
    print(json.dumps(figures) if as_json else "\n".join(f"{k:16}{v}" for k, v in figures.items()))
