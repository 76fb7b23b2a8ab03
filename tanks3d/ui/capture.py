"""Drawing the real game with nobody at the keys, for `screenshot` and `bench`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final

from PIL import Image

from tanks3d.errors import UserError
from tanks3d.match.game import Game
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script
from tanks3d.rules.buttons import TICKS_PER_SECOND, Command
from tanks3d.text import tr
from tanks3d.ui.platform.engine import Display, start_engine
from tanks3d.ui.platform.snapshots import save_picture
from tanks3d.ui.platform.window import MODEST_SIZE

if TYPE_CHECKING:
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop

TICK: Final = 1 / TICKS_PER_SECOND
_TICKS_THAT_SHOW: Final = 120
"""No spark or smoke lasts longer, so a screenshot need not animate the ticks before these."""
FRAMES_TO_SETTLE: Final = 3
"""A first frame can be blank, and the second may lower the quality."""


def _scripts(game: Game, commands: Iterator[Command]) -> dict[int, Script]:
    """Gives the commands to player 1's seat, unless the bot has it."""
    if 0 in game.bots:
        return {}
    return {0: Script(commands)}


def scripted(app: "App", game: Game, commands: Iterator[Command]) -> None:
    """Put `game` on screen with a script in place of player 1's keys."""
    from tanks3d.ui.menus.starting import play_screen

    app.push(play_screen(app, game, _scripts(game, commands)))


def open_loop(display: Display, window: bool = False) -> "Loop":
    """Starts the engine, with an app that has no screens yet and ignores the player's settings."""
    base = start_engine(display.size or MODEST_SIZE, window=window, interactive=False)
    from tanks3d.ui.app import App
    from tanks3d.ui.loop import Loop

    return Loop(App(base, display, remembers=False))


def screenshot(
    display: Display,
    game: Game,
    commands: Iterator[Command],
    ticks: int,
    path: Path,
    warn: Callable[[str], None],
) -> None:
    """Plays the game for that many ticks, and saves a picture of the last."""
    picture_format = Image.registered_extensions().get(path.suffix.lower())
    if picture_format not in ("PNG", "JPEG", "WEBP", "BMP"):
        raise UserError(tr("{path}: end the name with .png, .jpg, .webp or .bmp", path=path))
    loop = open_loop(display)
    app = loop.app
    app.notices.dismiss(older_than=0)  # the command line has told of those already
    Runner(game, _scripts(game, commands)).skip(ticks - _TICKS_THAT_SHOW)
    scripted(app, game, commands)
    for _ in range(min(ticks, _TICKS_THAT_SHOW)):
        if not game.stage.over:
            loop.frame(TICK, render=False)
    for _ in range(FRAMES_TO_SETTLE):
        loop.frame(0)
    for message in app.notices:
        warn(message)
    save_picture(app.base.win, path, picture_format)
