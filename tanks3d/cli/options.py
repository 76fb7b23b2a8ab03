"""The options, which mean the same in every command, and what they make."""

import re
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from tanks3d.errors import UserError, excerpt
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.match.simulation import unrolled
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import Setup
from tanks3d.storage.levels.grid import parse_legend
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.presets import read_preset
from tanks3d.storage.scripts import read_script
from tanks3d.storage.settings import CameraName

if TYPE_CHECKING:
    from tanks3d.ui.engine import Display

_LEVEL_HELP = "A level file, a folder or zip of them, a .nes file, or an imported pack."
LevelName = Annotated[str | None, Argument(metavar="[LEVEL]", help=_LEVEL_HELP)]
Legend = Annotated[str, Option(help="What a grid's symbols mean: 0=empty,1=brick,...")]
StageNumber = Annotated[int, Option(min=1, max=10_000, help="Which stage, counting from 1.")]
Seed = Annotated[
    int, Option(min=0, max=10**18, help="The same seed and inputs give the same game.")
]
AnySeed = Annotated[int | None, Option(min=0, max=10**18, help="Random if left out.")]
Players = Annotated[int, Option(min=1, max=2)]
Stars = Annotated[int, Option(min=0, max=3, help="Stars to start with.")]
ModeName = Annotated[Literal["battle", "onslaught", "ricochet", "dash"], Option("--mode")]
RulesName = Annotated[str, Option("--rules", help="classic, arcade, or a TOML file.")]
Endless = Annotated[bool, Option("--endless", help="Ricochet: rows keep coming.")]
Bot = Annotated[bool, Option("--bot", help="The computer plays player 1.")]
Teammate = Annotated[bool, Option("--teammate", help="The computer joins as player 2.")]
Practice = Annotated[bool, Option("--practice", help="No enemies and no end.")]
Inputs = Annotated[Path | None, Option(help="Player 1's input: a JSON list of [ticks, buttons].")]
Record = Annotated[Path | None, Option(help="Write a replay to this file.")]
Camera = Annotated[CameraName | None, Option()]
Quality = Annotated[Literal["fast", "high"] | None, Option(help="By default, as suits the driver.")]
Size = Annotated[str, Option(metavar="WxH")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def warn_of_problems(pack: Pack[Any]) -> None:
    for problem in pack.problems:
        print(f"tanks3d: left out {problem}", file=sys.stderr)


class Games:
    """Makes games from one set of options, reading its files only once."""

    def __init__(
        self,
        level: str | None,
        legend: str,
        mode: str,
        rules: str,
        bot: bool = False,
        teammate: bool = False,
        endless: bool = False,
    ) -> None:
        self._level, self._legend = level, parse_legend(legend)
        self._mode, self._preset = MODES[mode], read_preset(rules)
        if endless and mode != "ricochet":
            raise UserError("--endless goes with --mode ricochet")
        if endless:
            self._preset = self._preset.changed("ricochet", endless=True)
        self._bots = [slot for slot, wanted in enumerate((bot, teammate)) if wanted]
        self._pack: Pack[Any] | None = None

    def new(
        self, stage: int, seed: int, players: int = 1, stars: int = 0, practice: bool = False
    ) -> Game:
        if self._pack is None or self._mode.endless:
            self._pack = self._mode.levels(self._level, self._legend, self._preset.values, seed)
            warn_of_problems(self._pack)
        setup = Setup(stage, 2 if 1 in self._bots else players, stars, seed, practice)
        return Game(self._pack, setup, self._mode, self._preset, self._bots)


def display(size: str, camera: str | None, quality: str | None) -> "Display":
    from tanks3d.ui.engine import Display

    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", size.strip().lower())
    if not found or not all(64 <= int(side) <= 8192 for side in found.groups()):
        raise UserError(f"--size: {excerpt(size)} is not like 1280x720, with sides from 64 to 8192")
    return Display((int(found[1]), int(found[2])), camera, quality)


def script(inputs: Path | None, bot: bool, practice: bool = False) -> Iterator[Command]:
    """Player 1 stands idle after its inputs, except in practice, which ends with them."""
    if inputs and bot:
        raise UserError("--inputs and --bot both play player 1; give only one")
    commands = unrolled(read_script(inputs) if inputs else [])
    return commands if practice and inputs else chain(commands, repeat(IDLE))
