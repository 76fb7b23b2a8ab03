"""Starting ursina the same way on versions 7 and 8. Nothing may import ursina before this."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, Final, cast

import panda3d
from panda3d.core import (
    ConfigVariableBool,
    ConfigVariableSearchPath,
    Filename,
    GraphicsPipeSelection,
    load_prc_file_data,
)

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.text import phrase, tr
from tanks3d.ui.platform import input_method

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase

_NO_DISPLAY: Final = phrase(
    "No window could be opened: is there a display? "
    "These commands need none: show, simulate, screenshot and bench."
)
_NO_OPENGL: Final = phrase(
    "OpenGL 2.1 is not available: update the graphics driver, "
    "or on Debian install libgl1 and libegl1."
)
_SOFTWARE_RENDERERS: Final = (
    "llvmpipe",
    "softpipe",
    "swrast",
    "software",
    "basic render",
    "swiftshader",
)
_CONFIGURATION: Final = """
    load-display pandagl
    aux-display p3headlessgl
    framebuffer-hardware true
    color-bits 8 8 8
    # Nothing needs alpha. With it, a screenshot under Wine ends in an X error as Mesa shuts down.
    framebuffer-alpha false
    print-pipe-types false
    notify-level warning
    default-directnotify-level warning
    notify-level-device fatal
    notify-level-x11display fatal
    notify-level-windisplay error
    audio-library-name null
    dpi-window-resize true
    paste-emit-keystrokes false
    model-cache-dir
    textures-power-2 none
    auto-flip true
    depth-bits 24
    # Nearly every place of a tank is used once, so keeping and sweeping them only costs time.
    transform-cache false
    garbage-collect-states false
"""
"""All that the game needs of Panda. The stand-alone game has no Config.prc, because on Windows
Panda cannot be told of one in a folder such as C:/Users/Иван."""

_UNWANTED_TASKS: Final = ("update", "igLoop", "ivalLoop", "collisionLoop", "resetPrevTransform")
"""The engine's own steps of a frame. `Loop.frame` moves and draws, and the rules collide."""

_OUTPUT_AND_ERRORS: Final = (1, 2)


@dataclass(frozen=True)
class Display:
    """Options from the command line, which hold for this run and are not saved."""

    size: tuple[int, int] | None = None
    camera: str | None = None
    quality: str | None = None
    rules: str | None = None
    mods: tuple[Path, ...] = ()
    language: str | None = None


@contextmanager
def _silenced() -> Iterator[None]:
    """Discards all that is printed, for ursina and its C libraries chatter as they start.

    Python's own streams are redirected as well as the numbered ones, since those of a Windows
    console fail once their number leads to a file.
    """
    if sys.stdout:  # a windowed build has none
        sys.stdout.flush()
    saved = {number: os.dup(number) for number in _OUTPUT_AND_ERRORS}
    with open(os.devnull, "w", errors="replace") as sink:
        try:
            for number in saved:
                os.dup2(sink.fileno(), number)
            with redirect_stdout(sink), redirect_stderr(sink):
                yield
        finally:
            for number, copy in saved.items():
                os.dup2(copy, number)
                os.close(copy)


@cache
def configure_panda() -> None:
    """Gives Panda our settings. It must come before Panda loads OpenGL."""
    load_prc_file_data("", _CONFIGURATION)
    # In the stand-alone game, Panda would look for its OpenGL library in the wrong folder.
    libraries = Filename.from_os_specific(str(Path(panda3d.__file__).parent))
    ConfigVariableSearchPath("plugin-path").prepend_directory(libraries)


@cache
def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    if not os.environ.get("DISPLAY"):  # Panda would try :0, which may be someone else's
        return False
    configure_panda()
    with _silenced():
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
    return pipe is not None and pipe.is_valid()


def import_ursina() -> None:
    """Imports ursina with its development mode already off.

    In that mode the import searches for Blender, and fails on a Linux that has no `which`. The
    switch is in `ursina.application`, so that module is imported before the rest of the package.
    """
    if "ursina" in sys.modules:
        return
    spec = find_spec("ursina")
    assert spec and spec.loader
    package = module_from_spec(spec)
    sys.modules["ursina"] = package

    # Ursina searches the program's folder for assets, and for a settings.py to run. We load by
    # path, so it is shown a folder of ours that holds no code.
    program = sys.argv[0]
    sys.argv[0] = str(asset("sounds/tanks3d"))
    application: Any = import_module("ursina.application")
    sys.argv[0] = program

    application.development_mode = False
    spec.loader.exec_module(package)


def _start_ursina(size: tuple[int, int], window: bool) -> "ShowBase":
    import_ursina()
    import ursina

    base = ursina.Ursina(
        title="Tanks 3D",
        icon=Filename.from_os_specific(str(asset("textures/window.ico"))),
        size=size,
        borderless=False,
        fullscreen=False,
        development_mode=False,
        window_type="onscreen" if window else "offscreen",
    )
    ursina.window.editor_ui.enabled = False  # its counters and exit button
    ursina.window.input_entity.enabled = False  # its function keys
    ursina.mouse.enabled = False  # its ray through every entity, on every frame
    return cast("ShowBase", base)


def start_engine(size: tuple[int, int], *, window: bool, interactive: bool) -> "ShowBase":
    """Starts ursina, in a window or off screen. An `interactive` one waits for the monitor."""
    # Most of loading SDL is waiting for the system, so it can go on meanwhile.
    Thread(target=import_module, args=("tanks3d.sdl",)).start()
    configure_panda()
    if not has_display():
        if window:
            raise UserError(tr(_NO_DISPLAY))
        load_prc_file_data("", "load-display p3headlessgl")
    ConfigVariableBool("sync-video").set_value(interactive)
    try:
        with _silenced(), input_method.hidden_from_panda():
            base = _start_ursina(size, window)
    except Exception as error:
        if type(error) is not Exception:  # Panda has no more exact type for a failed window
            raise
        raise UserError(tr(_NO_OPENGL)) from error
    if not base.win.get_gsg().get_supports_glsl():
        raise UserError(tr(_NO_OPENGL))
    if not is_software_renderer(base):
        # Sharper textures on ground that is seen edge on. In software that can take minutes.
        load_prc_file_data("", "texture-anisotropic-degree 8")
    _take_over_from(base)
    return base


def _take_over_from(base: "ShowBase") -> None:
    """Switches off the engine's own input, frame steps and cameras. The game has its own."""
    base.ignore_all()
    for task in _UNWANTED_TASKS:
        base.taskMgr.remove(task)
    for region in base.win.get_active_display_regions():
        region.active = False


def is_software_renderer(base: "ShowBase") -> bool:
    name = base.win.get_gsg().get_driver_renderer().lower()
    return any(word in name for word in _SOFTWARE_RENDERERS)
