"""The grammar of the command line. An option means the same in every command that has it."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from tanks3d.cli.translated_parser import TranslatedParser
from tanks3d.errors import excerpt
from tanks3d.languages import LANGUAGES
from tanks3d.levels.others.grids.legend import LINES, SCALES
from tanks3d.match.modes import MODES
from tanks3d.rules.buttons import TICKS_PER_SECOND
from tanks3d.rules.difficulties import DIFFICULTIES, NORMAL
from tanks3d.rules.game import MOST_SEATS
from tanks3d.storage.settings import CAMERAS, QUALITIES
from tanks3d.text import phrase, tr

LONGEST_RUN: Final = 24 * 3600 * TICKS_PER_SECOND
"""A day, in ticks."""
HIGHEST_PORT: Final = 65535
_SIDES: Final = range(64, 8192 + 1)
"""The widths and heights that a picture may have."""
_LEVELS: Final = phrase("a level file, a folder or zip of them, a .nes file, or an imported pack")


def _whole(low: int, high: int) -> Callable[[str], int]:
    """Makes a parser of whole numbers from `low` to `high`."""

    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,19}", text) or not low <= int(text) <= high:
            raise ArgumentTypeError(
                tr(
                    "{text} is not a whole number from {low} to {high}",
                    text=excerpt(text),
                    low=low,
                    high=high,
                )
            )
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", text.strip().lower())
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        raise ArgumentTypeError(
            tr("{text} is not like 1280x720, with sides from 64 to 8192", text=excerpt(text))
        )
    return int(found[1]), int(found[2])


def _seats(text: str) -> tuple[int, ...]:
    """Reads seats such as `2,3`, which players count from 1 and the code from 0."""
    parse = _whole(1, MOST_SEATS)
    return tuple(parse(word.strip()) - 1 for word in text.split(","))


def _agent(text: str) -> tuple[int, str]:
    """Reads `2=hunter:act` as a seat, counted from 0, and the name of a function."""
    found = re.fullmatch(r"([0-9]+)=(\w[\w.]*:\w+)", text.strip())
    if not found:
        raise ArgumentTypeError(tr("{text} is not like SEAT=MODULE:NAME", text=excerpt(text)))
    return _whole(1, MOST_SEATS)(found[1]) - 1, found[2]


# Each of these four gives the keyword arguments of `add_argument` for one kind of option.


def _number(low: int, high: int, default: int | None, meaning: str) -> dict[str, Any]:
    return {"type": _whole(low, high), "default": default, "metavar": "N", "help": meaning}


def _flag(meaning: str) -> dict[str, Any]:
    return {"action": "store_true", "default": False, "help": meaning}


def _file(meaning: str) -> dict[str, Any]:
    return {"type": Path, "metavar": "FILE", "help": meaning}


def _choice(choices: Any, default: str | None, meaning: str) -> dict[str, Any]:
    return {"choices": list(choices), "type": str.lower, "default": default, "help": meaning}


_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "level": {
        "nargs": "?",
        "metavar": "LEVEL",
        "help": phrase("a level file, folder, zip, .nes file or pack; by default, the campaign"),
    },
    "path": {"metavar": "PATH", "help": _LEVELS},
    "pack": {"metavar": "PACK", "help": phrase("the name of a pack in your library")},
    "file": _file(phrase("a replay")),
    "code": {"metavar": "CODE", "help": phrase("the code that the host has been shown")},
    "--stage": _number(1, 10_000, 1, phrase("which stage, counting from 1")),
    "--seed": _number(0, 10**18, None, phrase("the same seed and inputs give the same game")),
    "--mode": _choice(MODES, "battle", phrase("which game")),
    "--rules": {"help": phrase("classic, arcade, 1990, or a TOML file")},
    "--legend": {
        "default": "",
        "help": phrase("what a grid's symbols mean: guess, or 0=empty,1=brick,..."),
    },
    "--scale": _choice(SCALES, None, phrase("what one symbol of a grid stands for")),
    "--lines": _choice(LINES, None, phrase("what the lines of a grid are")),
    "--players": _number(1, MOST_SEATS, None, phrase("how many tanks are players'")),
    "--bots": {
        "type": _seats,
        "default": (),
        "metavar": "N,N",
        "help": phrase("the seats that the computer plays"),
    },
    "--agent": {
        "type": _agent,
        "action": "append",
        "metavar": "SEAT=MODULE:NAME",
        "help": phrase("a Python function plays that seat"),
    },
    "--difficulty": _choice(DIFFICULTIES, NORMAL, phrase("laid over the rules")),
    "--stars": _number(0, 3, 0, phrase("stars to start with")),
    "--bot": _flag(phrase("the computer plays player 1")),
    "--teammate": _flag(phrase("the computer joins as player 2")),
    "--practice": _flag(phrase("no enemies and no end")),
    "--endless": _flag(phrase("Ricochet: rows keep coming")),
    "--upgrades": _flag(phrase("Onslaught: pick an upgrade between waves")),
    "--daily": _flag(phrase("the run of the day, or Onslaught's field of the day")),
    "--tank": {
        "metavar": "NAME",
        "type": str.lower,
        "default": "",
        "help": phrase("Expedition: the tank to start in"),
    },
    "--last-tank": _flag(phrase("Versus: each for themselves")),
    "--flag": _flag(phrase("Versus: capture the flag")),
    "--continue": _flag(phrase("go on with the game last left")) | {"dest": "resume"},
    "--inputs": _file(phrase("player 1's input: a JSON list of [ticks, buttons]")),
    "--record": _file(phrase("write a replay")),
    "--ticks": _number(0, LONGEST_RUN, None, phrase("play this many")),
    "--runs": _number(1, 10**6, 1, phrase("repeat, with seeds counting up")),
    "--stages": _number(1, 10_000, None, phrase("play on through up to this many stages")),
    "--reaction": _number(0, 10 * TICKS_PER_SECOND, 0, phrase("the bot sees things this late"))
    | {"metavar": "TICKS"},
    "--trace": _flag(phrase("print a line for every tick")),
    "--port": _number(0, HIGHEST_PORT, None, phrase("the UDP port to listen on; by default, any")),
    "--at": {"metavar": "HOST:PORT", "help": phrase("where the host is, if it cannot be found")},
    "--lan": _flag(phrase("contact nothing beyond the local network")),
    "--watch": _flag(phrase("take no seat")),
    "--relay": {"metavar": "URL", "help": phrase("use this iroh relay, and no public one")},
    "--headless": _flag(phrase("play one stage without a window")),
    "--verify": _flag(phrase("re-run it without a window")),
    "--name": {"help": phrase("by default, the file's or folder's")},
    "--replace": _flag(phrase("replace a pack of that name")),
    "-o/--output": _file(phrase("the file to write")) | {"required": True},
    "--tanks": _number(2, 401, 6, phrase("how many stay on the field")),
    "--frames": _number(1, 10**6, 400, phrase("how many to time")),
    "--no-render": _flag(phrase("do all of each frame but the drawing")),
    "--json": _flag(phrase("print JSON")),
    "--mod": _file(phrase("a mod's folder or zip, for this run"))
    | {"action": "append", "metavar": "PATH"},
    "--camera": _choice(CAMERAS, None, phrase("by default, as in the settings")),
    "--quality": _choice(QUALITIES, None, phrase("by default, as suits the graphics driver")),
    "--language": _choice(LANGUAGES, None, phrase("by default, as in the settings")),
    "--size": {"type": _size, "metavar": "WxH", "help": phrase("of the picture")},
}
"""Every argument of every command."""

# Arguments that come together: what is played, who plays it, and how it is shown.
_WHAT: Final = "level --stage --seed --mode --rules --legend --scale --lines"
_WHO: Final = (
    "--players --bots --bot --teammate --difficulty --stars --practice "
    "--endless --upgrades --daily --tank --last-tank --flag"
)
_HOW: Final = "--mod --camera --quality --size"
_NETWORK: Final = "--lan --relay --headless --inputs --record"
_COMMANDS: Final = {
    "play": (phrase("start playing at once"), f"{_WHAT} {_WHO} --agent --continue --record {_HOW}"),
    "host": (
        phrase("open a network game"),
        f"{_WHAT} {_WHO} --continue --port --ticks {_NETWORK} {_HOW}",
    ),
    "join": (phrase("join a network game"), f"code --at --watch --bot {_NETWORK} {_HOW}"),
    "show": (phrase("print one level"), f"{_WHAT} --json --mod"),
    "import": (
        phrase("store levels as a pack in your library"),
        "path --name --legend --scale --lines --replace",
    ),
    "export": (phrase("write a pack as one file to share"), "pack -o/--output --rules"),
    "edit": (
        phrase("open the level editor"),
        "level --stage --legend --scale --lines --quality --size --mod",
    ),
    "simulate": (
        phrase("play one stage without a window, and print how it ended"),
        f"{_WHAT} {_WHO} --agent --inputs --record "
        "--ticks --runs --stages --reaction --trace --mod",
    ),
    "screenshot": (phrase("save a picture"), f"{_WHAT} -o/--output --ticks {_WHO} --inputs {_HOW}"),
    "replay": (phrase("watch a replay, or verify it"), f"file --verify {_HOW}"),
    "bench": (phrase("time the real game"), f"{_WHAT} --tanks --frames --no-render --json {_HOW}"),
}
"""Each command, with what it does and the arguments that it takes."""


def _settings_of(name: str) -> dict[str, Any]:
    """The keyword arguments that add one of `_OPTIONS` to a parser, with its help translated."""
    settings = dict(_OPTIONS[name])
    settings["help"] = tr(settings["help"])
    return settings


def _defaults() -> dict[str, Any]:
    """A value for every option, so that commands can share code whichever options they offer."""
    defaults = {}
    for name, settings in _OPTIONS.items():
        attribute = settings.get("dest", name.lstrip("-").replace("-", "_"))
        defaults[attribute] = settings.get("default")
    return defaults


def make_parser() -> ArgumentParser:
    about = tr("Battle City in 3D. With no command, opens the title screen.")
    parser = TranslatedParser(prog="tanks3d", description=about)
    for name in f"--rules {_HOW} --language".split():
        parser.add_argument(name, **_settings_of(name))
    parser.set_defaults(**_defaults())

    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command, (meaning, names) in _COMMANDS.items():
        inner = commands.add_parser(command, help=tr(meaning), description=tr(meaning))
        for name in f"{names} --language".split():
            settings = _settings_of(name)
            if name.startswith("-"):
                # A default here would undo the same option given before the command.
                settings["default"] = SUPPRESS
            inner.add_argument(*name.split("/"), **settings)
    return parser
