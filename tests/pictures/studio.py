"""The real app in a small offscreen window, where the reference pictures are taken."""

from contextlib import contextmanager
from itertools import repeat

from panda3d.core import FrameBufferProperties, GraphicsPipe, WindowProperties

from tanks3d.cli.games import display_of, games
from tanks3d.cli.parser import make_parser
from tanks3d.match.runner import Runner
from tanks3d.match.sources import Script
from tanks3d.rules.buttons import command_from_letters
from tanks3d.ui import capture
from tanks3d.ui.app import App
from tanks3d.ui.loop import Loop
from tanks3d.ui.platform.snapshots import grab
from tanks3d.view.cameras.poses import Pose
from tests.user import User

_AIM_HEIGHT = 4
"""Game pixels above the floor: about the middle of a tank."""


@contextmanager
def window_of_size(engine, size):
    """Put a buffer of this size in place of the engine's window, which cannot be resized."""
    usual = engine.win
    wanted = FrameBufferProperties()
    wanted.set_rgba_bits(8, 8, 8, 8)
    wanted.depth_bits = 24
    flags = GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable
    engine.win = usual.engine.make_output(
        usual.pipe, "studio", 0, wanted, WindowProperties(size=size), flags, usual.get_gsg(), usual
    )
    engine.win.set_clear_color_active(True)
    engine.win.set_clear_depth_active(True)
    usual.set_active(False)
    try:
        yield engine.win
    finally:
        usual.engine.remove_window(engine.win)
        usual.set_active(True)
        engine.win = usual


class Studio:
    """Sets up one game or one screen, and takes its picture."""

    def __init__(self, engine, folder):
        self._engine = engine
        self._folder = folder
        self.app = None

    def close(self):
        if self.app:
            self.app.close()

    def play(self, options="", level=None, buttons="", skip=0):
        """Show a game as `tanks3d screenshot OPTIONS` would, and return its stage.

        `level` is the text of a level file. Player 1 holds `buttons` throughout.
        The first `skip` ticks are played before the scene is built, which is quicker.
        """
        words = ["screenshot", "--quality", "fast", "--output", "unused.png", *options.split()]
        if level:
            path = self._folder / "level.txt"
            path.write_text(level, encoding="utf-8")
            words.append(str(path))
        parsed = make_parser().parse_args(words)
        game = next(games(parsed))
        commands = repeat(command_from_letters(buttons))
        Runner(game, {0: Script(commands)}).skip(skip)
        self.app = App(self._engine, display_of(parsed), remembers=False)
        self._loop = Loop(self.app)
        capture.scripted(self.app, game, commands)
        self.app.overlay.paint = lambda *_: None  # the HUD has pictures of its own
        return game.stage

    def open_title(self, language):
        """Start the app as a player would, and return the `User` who drives it."""
        user = User(self._engine)
        self.app = user.app
        self._loop = user.loop
        self.app.change_settings(language=language)
        self.app.renderer.root.hide()  # the scene has pictures of its own
        return user

    def wait(self, ticks):
        for _ in range(ticks):
            self._loop.frame(capture.TICK, render=False)

    def look_at(self, place, span, yaw=150, pitch=35):
        """Aim at a pixel of the field. `span` is half the picture's height there, in pixels."""
        x, y = place
        self.app.scene.rig.free = Pose(x, _AIM_HEIGHT, -y, yaw, pitch, span, fov=28)

    def picture(self):
        for _ in range(2):  # a new buffer's first frame can be blank
            self.app.last_stirred = self.app.now  # or a menu would rest
            self._loop.frame(0)
        assert not list(self.app.notices), "the game has complained"
        return grab(self._engine.win)
