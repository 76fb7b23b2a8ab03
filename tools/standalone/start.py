"""What the stand-alone game runs."""

import io
import os
import sys
from contextlib import redirect_stderr
from textwrap import wrap
from typing import Final

from tanks3d.cli import main
from tools.standalone import self_check

_MOST_LINES: Final = 8
_LINE_WIDTH: Final = 90


def _show_in_a_box(message: str) -> None:
    from tanks3d.sdl import sdl2

    last_lines = message.splitlines()[-_MOST_LINES:]
    wrapped = (part for line in last_lines for part in wrap(line, _LINE_WIDTH))
    text = "\n".join(wrapped).encode(errors="replace")
    sdl2.SDL_ShowSimpleMessageBox(sdl2.SDL_MESSAGEBOX_ERROR, b"Tanks 3D", text, None)


def _main_without_a_terminal() -> None:
    """Runs the game, and shows why it failed in a box, since nobody would see it printed."""
    with redirect_stderr(io.StringIO()) as errors:
        try:
            main()
        except SystemExit as ending:
            cause = ending.code if isinstance(ending.code, str) else errors.getvalue()
            if ending.code and cause:
                _show_in_a_box(cause)
            raise


# The game configures Panda itself. Told of no folder, Panda would search for one and complain.
os.environ["PANDA_PRC_DIR"] = os.devnull
if sys.platform == "linux":  # the file manager and the clipboard's tool must not get our libraries
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

arguments = sys.argv[1:]
if arguments == [self_check.OPTION]:
    self_check.check_libraries()
elif sys.stderr and (arguments or sys.stderr.isatty()):
    main()
else:
    _main_without_a_terminal()
