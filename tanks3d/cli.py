"""The command line. Wiring only; the engine is imported by the commands that draw."""

import io
import json
import os
import re
import sys
import time
from collections.abc import Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from secrets import randbits
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from tanks3d.errors import UserError, excerpt, printable
from tanks3d.match import simulation, skirmish
from tanks3d.match.game import Game
from tanks3d.rules.battle.campaign import Setup
from tanks3d.rules.battle.rosters import roster_of
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.storage.files import file_name_for
from tanks3d.storage.levels import library, packs
from tanks3d.storage.levels.grid import parse_legend
from tanks3d.storage.levels.native import describe_roster
from tanks3d.storage.scripts import read_script
from tanks3d.storage.settings import CameraName

if TYPE_CHECKING:
    from tanks3d.ui.engine import Display

_STARTED = time.perf_counter()
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

LevelName = Annotated[
    str | None,
    Argument(
        metavar="[LEVEL]", help="A level file, a folder or zip of them, a .nes file, or a pack."
    ),
]
Legend = Annotated[str, Option(help="What a grid's symbols mean: 0=empty,1=brick,...")]
StageNumber = Annotated[int, Option(min=1, help="Which stage, counting from 1.")]
Seed = Annotated[
    int, Option(min=0, max=2**63 - 1, help="The same seed and inputs give the same game.")
]
AnySeed = Annotated[int | None, Option(min=0, max=2**63 - 1, help="Random if left out.")]
Players = Annotated[int, Option(min=1, max=2)]
Stars = Annotated[int, Option(min=0, max=3, help="Stars to start with.")]
Practice = Annotated[bool, Option("--practice", help="No enemies and no end.")]
Inputs = Annotated[Path | None, Option(help="Player 1's input: a JSON list of [ticks, buttons].")]
Camera = Annotated[CameraName | None, Option()]
Quality = Annotated[Literal["fast", "high"] | None, Option(help="By default, as suits the driver.")]
Size = Annotated[str, Option(metavar="WxH")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def _pack(level: str | None, legend: str) -> packs.Pack:
    pack = library.resolve(level, parse_legend(legend))
    for problem in pack.problems:
        print(f"tanks3d: left out {problem}", file=sys.stderr)
    return pack


def _display(size: str, camera: str | None, quality: str | None) -> "Display":
    from tanks3d.ui.engine import Display

    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", size.strip().lower())
    if not found or not all(64 <= int(side) <= 8192 for side in found.groups()):
        raise UserError(f"--size: {excerpt(size)} is not like 1280x720, with sides from 64 to 8192")
    return Display((int(found[1]), int(found[2])), camera, quality)


def _script(inputs: Path | None, practice: bool = False) -> Iterator[Command]:
    """Player 1 stands idle after its inputs, except in practice, which ends with them."""
    commands = simulation.unrolled(read_script(inputs) if inputs else [])
    return commands if practice and inputs else chain(commands, repeat(IDLE))


@app.callback(invoke_without_command=True)
def title(
    context: typer.Context, camera: Camera = None, quality: Quality = None, size: Size = "1280x720"
) -> None:
    """Battle City in 3D. With no command, opens the title screen."""
    if not context.invoked_subcommand:
        from tanks3d.ui import launch

        launch.title(_display(size, camera, quality))


@app.command()
def play(
    level: LevelName = None,
    stage: StageNumber = 1,
    seed: AnySeed = None,
    players: Players = 1,
    stars: Stars = 0,
    practice: Practice = False,
    legend: Legend = "",
    camera: Camera = None,
    quality: Quality = None,
    size: Size = "1280x720",
) -> None:
    """Start playing at once."""
    setup = Setup(stage, players, stars, randbits(31) if seed is None else seed, practice)
    game = Game(_pack(level, legend), setup)
    from tanks3d.ui import launch

    launch.play(_display(size, camera, quality), game)


@app.command()
def show(
    level: LevelName = None, stage: StageNumber = 1, legend: Legend = "", as_json: AsJson = False
) -> None:
    """Print one level."""
    shown = _pack(level, legend).level(stage)
    enemies = roster_of(shown, stage)
    if as_json:
        print(json.dumps({"name": shown.name, "terrain": shown.cells, "enemies": enemies}))
    else:
        print(shown.name, *shown.cells, describe_roster(enemies), sep="\n")


@app.command("import")
def import_pack(
    path: Annotated[str, Argument(help="A level file, a folder or zip of them, or a .nes file.")],
    name: Annotated[str | None, Option(help="By default, the file's or folder's.")] = None,
    legend: Legend = "",
    replace: Annotated[bool, Option("--replace", help="Replace a pack of that name.")] = False,
) -> None:
    """Store levels as a pack in your library."""
    pack = _pack(path, legend)
    folder = library.add_pack(pack, file_name_for(pack.name) if name is None else name, replace)
    print(f'Imported {len(pack.levels)} level(s). Play them with: tanks3d play "{folder.name}"')


@app.command()
def edit(
    level: LevelName = None,
    stage: StageNumber = 1,
    legend: Legend = "",
    quality: Quality = None,
    size: Size = "1280x720",
) -> None:
    """Open the level editor."""
    opened = None if level is None else _pack(level, legend).level(stage)
    from tanks3d.ui import launch

    launch.edit(_display(size, None, quality), opened)


@app.command()
def simulate(
    level: LevelName = None,
    stage: StageNumber = 1,
    seed: Seed = 0,
    players: Players = 1,
    stars: Stars = 0,
    practice: Practice = False,
    legend: Legend = "",
    inputs: Inputs = None,
    ticks: Annotated[int | None, Option(min=0, max=2**62, help="Stop after this many.")] = None,
    runs: Annotated[int, Option(min=1, help="Repeat, with seeds counting up.")] = 1,
    trace: Annotated[bool, Option("--trace", help="Print a line for every tick.")] = False,
) -> None:
    """Play one stage without a window, and print how it ended."""
    pack = _pack(level, legend)
    if ticks is None:
        ticks = (2**62 if inputs else 0) if practice else simulation.LONGEST_RUN
    for run in range(runs):
        game = Game(pack, Setup(stage, players, stars, seed + run, practice))
        for _ in simulation.run(game.stage, islice(_script(inputs, practice), ticks)):
            if trace:
                print(json.dumps(simulation.trace(game.stage)))
        print(json.dumps(simulation.summary(game.stage)))


@app.command()
def screenshot(
    output: Annotated[Path, Option("-o", "--output", help="The picture to write.")],
    level: LevelName = None,
    ticks: Annotated[
        int, Option(min=0, max=simulation.LONGEST_RUN, help="Play this many first.")
    ] = 240,
    stage: StageNumber = 1,
    seed: Seed = 0,
    players: Players = 1,
    stars: Stars = 0,
    practice: Practice = False,
    legend: Legend = "",
    inputs: Inputs = None,
    camera: Camera = None,
    quality: Quality = None,
    size: Size = "1280x720",
) -> None:
    """Save a picture of the game, HUD included."""
    game = Game(_pack(level, legend), Setup(stage, players, stars, seed, practice))
    from tanks3d.ui import capture

    capture.screenshot(_display(size, camera, quality), game, _script(inputs), ticks, output)


@app.command()
def bench(
    level: LevelName = None,
    tanks: Annotated[int, Option(min=2, max=401, help="How many stay on the field.")] = 6,
    frames: Annotated[int, Option(min=1)] = 400,
    stage: StageNumber = 1,
    seed: Seed = 0,
    legend: Legend = "",
    camera: Camera = None,
    quality: Quality = None,
    size: Size = "1280x720",
    as_json: AsJson = False,
) -> None:
    """Time the real game in a battle that never ends."""
    game = Game(_pack(level, legend), Setup(stage))
    field = game.stage.level
    game.campaign.stage = skirmish.skirmish(field, tanks, seed)
    from tanks3d.ui import capture

    driver = skirmish.restless_driver(seed)
    figures = capture.bench(_display(size, camera, quality), game, driver, frames, _STARTED)
    figures["ticks_per_cpu_s"] = skirmish.ticks_per_cpu_second(field, tanks, seed)
    print(json.dumps(figures) if as_json else "\n".join(f"{k:16}{v}" for k, v in figures.items()))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a level's name may be in any script
    try:
        status = app(prog_name="tanks3d", standalone_mode=False)
        sys.stdout.flush()
    except (UserError, typer.TyperException) as error:
        message = error.format_message() if isinstance(error, typer.TyperException) else str(error)
        print(f"tanks3d: {printable(message)}", file=sys.stderr)
        status = 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)
