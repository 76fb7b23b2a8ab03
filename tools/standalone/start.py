"""What the stand-alone game runs."""

import io
import os
import sys
from contextlib import redirect_stderr
from textwrap import wrap

from tanks3d.cli import main


def main_without_a_terminal() -> None:
    """Nobody would see why it failed, so that is shown in a box."""
    with redirect_stderr(io.StringIO()) as errors:
        try:
            main()
        except SystemExit as ending:
            cause = ending.code if isinstance(ending.code, str) else errors.getvalue()
            if ending.code and cause:
                from tanks3d.sdl import sdl2

                lines = (part for line in cause.splitlines()[-8:] for part in wrap(line, 90))
                text = "\n".join(lines).encode(errors="replace")
                sdl2.SDL_ShowSimpleMessageBox(sdl2.SDL_MESSAGEBOX_ERROR, b"Tanks 3D", text, None)
            raise


if sys.platform == "linux":  # the file manager and the clipboard's tool must not get our libraries
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
if sys.stderr and (sys.argv[1:] or sys.stderr.isatty()):
    main()
else:
    main_without_a_terminal()
