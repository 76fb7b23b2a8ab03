"""Showing a folder in the system's own file manager."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from tanks3d.sdl import sdl2
from tanks3d.storage.files import cannot_write
from tanks3d.text import tr


def reveal(folder: Path) -> str:
    """Opens the folder, and returns a message that names it in case no window appears."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    if sys.platform == "win32":
        # Windows cannot read a URL that has other alphabets in it, so it is given the path.
        with suppress(OSError):
            os.startfile(folder.absolute())
    else:
        sdl2.SDL_OpenURL(folder.absolute().as_uri().encode())
    return tr("The folder is {path}", path=folder)
