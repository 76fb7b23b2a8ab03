"""Starting ursina the same way on versions 7 and 8. Nothing may import ursina before this."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, cast

from panda3d.core import ConfigVariableBool, load_prc_file_data

from tanks3d.assets import SOUNDS
from tanks3d.errors import UserError

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase

NO_DISPLAY: Final = (
    "No window could be opened: is there a display? "
    "These commands need none: show, simulate, screenshot, and bench once DISPLAY is unset."
)
_NO_OPENGL: Final = "OpenGL 2.1 is not available (on Debian: apt install libgl1 libegl1)."
_SOFTWARE_RENDERERS: Final = (
    "llvmpipe",
    "softpipe",
    "swrast",
    "software",
    "basic render",
    "swiftshader",
)
_CONFIGURATION: Final = """
    print-pipe-types false
    notify-level-device fatal
    notify-level-x11display fatal
    notify-level-audio fatal
    model-cache-dir
    textures-power-2 none
    auto-flip true
"""


@dataclass(frozen=True)
class Display:
    """Options from the command line, which hold for this run and are not saved."""

    size: tuple[int, int] = (1280, 720)
    camera: str | None = None
    quality: str | None = None
    rules: str | None = None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


@contextmanager
def _silenced() -> Iterator[None]:
    """Ursina chatters as it starts, and so do the C libraries that look for a sound card."""
    sys.stdout.flush()
    saved = {number: os.dup(number) for number in (1, 2)}
    with open(os.devnull, "wb") as sink:
        for number in saved:
            os.dup2(sink.fileno(), number)
    try:
        yield
    finally:
        sys.stdout.flush()
        for number, copy in saved.items():
            os.dup2(copy, number)
            os.close(copy)


def start_engine(size: tuple[int, int], *, window: bool, interactive: bool) -> "ShowBase":
    """Only an `interactive` engine has sound and waits for the monitor."""
    if window and not has_display():
        raise UserError(NO_DISPLAY)
    load_prc_file_data("", _CONFIGURATION)
    ConfigVariableBool("sync-video").set_value(interactive)
    if not interactive:
        load_prc_file_data("", "audio-library-name null")
    if not has_display():
        load_prc_file_data("", "load-display p3headlessgl")
    with _silenced():
        import ursina

        # Ursina searches this folder for assets, and runs a settings.py that it finds there.
        # We load by path, so any folder without code will do.
        ursina.application.asset_folder = SOUNDS
        try:
            base = ursina.Ursina(
                title="Tanks 3D",
                icon="",
                size=size,
                borderless=False,
                fullscreen=False,
                development_mode=False,
                window_type="onscreen" if window else "offscreen",
            )
        except Exception as error:  # Panda raises nothing more exact
            raise UserError(NO_DISPLAY if window else _NO_OPENGL) from error
    if not base.win.get_gsg().get_supports_glsl():
        raise UserError(_NO_OPENGL)
    ursina.window.editor_ui.enabled = ursina.window.input_entity.enabled = False
    ursina.mouse.enabled = False
    base.ignore_all()  # its key, resize and close handling: `devices` does those
    for task in ("update", "igLoop"):  # `App.frame` moves and draws things itself, after input
        base.taskMgr.remove(task)
    for region in base.win.get_active_display_regions():
        region.active = False
    return cast("ShowBase", base)


def is_software_renderer(base: "ShowBase") -> bool:
    name = base.win.get_gsg().get_driver_renderer().lower()
    return any(word in name for word in _SOFTWARE_RENDERERS)
