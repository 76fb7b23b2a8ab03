"""The grammar of the command line. An option means the same in every command that has it."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, NoReturn

from tanks3d.errors import UserError, excerpt
from tanks3d.match.modes import MODES
from tanks3d.storage.recordings import MOST_TICKS
from tanks3d.storage.settings import CAMERAS, QUALITIES

_LEVELS: Final = "a level file, a folder or zip of them, a .nes file, or an imported pack"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(message)


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,19}", text) or not low <= int(text) <= high:
            raise ArgumentTypeError(f"{excerpt(text)} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", text.strip().lower())
    if not found or not all(64 <= int(side) <= 8192 for side in found.groups()):
        raise ArgumentTypeError(f"{excerpt(text)} is not like 1280x720, with sides from 64 to 8192")
    return int(found[1]), int(found[2])


def _number(low: int, high: int, default: int | None, meaning: str) -> dict[str, Any]:
    return {"type": _whole(low, high), "default": default, "metavar": "N", "help": meaning}


def _flag(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "default": False, "help": meaning}


def _file(meaning: str) -> dict[str, Any]:
    return {"type": Path, "metavar": "FILE", "help": meaning}


def _choice(choices: Any, default: str | None, meaning: str) -> dict[str, Any]:
    return {"choices": list(choices), "type": str.lower, "default": default, "help": meaning}


_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "level": {"nargs": "?", "metavar": "LEVEL", "help": f"{_LEVELS}; by default, the campaign"},
    "path": {"metavar": "PATH", "help": _LEVELS},
    "file": _file("a replay"),
    "--stage": _number(1, 10_000, 1, "which stage, counting from 1"),
    "--seed": _number(0, 10**18, None, "the same seed and inputs give the same game"),
    "--mode": _choice(MODES, "battle", "which game"),
    "--rules": {"help": "classic, arcade, or a TOML file"},
    "--legend": {"default": "", "help": "what a grid's symbols mean: 0=empty,1=brick,..."},
    "--players": _number(1, 2, 1, "1 or 2"),
    "--stars": _number(0, 3, 0, "stars to start with"),
    "--bot": _flag("the computer plays player 1"),
    "--teammate": _flag("the computer joins as player 2"),
    "--practice": _flag("no enemies and no end"),
    "--endless": _flag("Ricochet: rows keep coming"),
    "--continue": _flag("go on with the game last left") | {"dest": "resume"},
    "--inputs": _file("player 1's input: a JSON list of [ticks, buttons]"),
    "--record": _file("write a replay"),
    "--ticks": _number(0, MOST_TICKS, None, "play this many"),
    "--runs": _number(1, 10**6, 1, "repeat, with seeds counting up"),
    "--trace": _flag("print a line for every tick"),
    "--verify": _flag("re-run it without a window"),
    "--name": {"help": "by default, the file's or folder's"},
    "--replace": _flag("replace a pack of that name"),
    "-o/--output": _file("the picture to write") | {"required": True},
    "--tanks": _number(2, 401, 6, "how many stay on the field"),
    "--frames": _number(1, 10**6, 400, "how many to time"),
    "--json": _flag("print JSON"),
    "--camera": _choice(CAMERAS, None, "by default, as in the settings"),
    "--quality": _choice(QUALITIES, None, "by default, as suits the graphics driver"),
    "--size": {"type": _size, "metavar": "WxH", "help": "of the picture"},
}
_WHAT: Final = "level --stage --seed --mode --rules --legend"
_WHO: Final = "--players --stars --bot --teammate --practice --endless"
_HOW: Final = "--camera --quality --size"
_COMMANDS: Final = {
    "play": ("start playing at once", f"{_WHAT} {_WHO} --continue --record {_HOW}"),
    "show": ("print one level", f"{_WHAT} --json"),
    "import": ("store levels as a pack in your library", "path --name --legend --replace"),
    "edit": ("open the level editor", "level --stage --legend --quality --size"),
    "simulate": (
        "play one stage without a window, and print how it ended",
        f"{_WHAT} {_WHO} --inputs --record --ticks --runs --trace",
    ),
    "screenshot": ("save a picture", f"{_WHAT} -o/--output --ticks {_WHO} --inputs {_HOW}"),
    "replay": ("watch a replay, or verify it", f"file --verify {_HOW}"),
    "bench": ("time the real game", f"{_WHAT} --tanks --frames --json {_HOW}"),
}


def make_parser() -> ArgumentParser:
    about = "Battle City in 3D. With no command, opens the title screen."
    parser = _Parser(prog="tanks3d", description=about, allow_abbrev=False)
    for name in f"--rules {_HOW}".split():
        parser.add_argument(name, **_OPTIONS[name])
    # Every option has its default in every command, even in those that do not offer it.
    defaults = {name.lstrip("-"): option.get("default") for name, option in _OPTIONS.items()}
    parser.set_defaults(**defaults, resume=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command, (meaning, names) in _COMMANDS.items():
        inner = commands.add_parser(command, help=meaning, description=meaning, allow_abbrev=False)
        for name in names.split():
            inherited: dict[str, Any] = {"default": SUPPRESS} if name.startswith("-") else {}
            inner.add_argument(*name.split("/"), **_OPTIONS[name] | inherited)
    return parser
