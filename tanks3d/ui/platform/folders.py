"""Showing a folder in the system's own file manager."""

from pathlib import Path

from tanks3d.sdl import sdl2
from tanks3d.storage.files import cannot_write
from tanks3d.text import tr


def reveal(folder: Path) -> str:
    """Returns a message that names it, since nothing tells whether a window has really opened."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    sdl2.SDL_OpenURL(folder.absolute().as_uri().encode())
    return tr("The folder is {path}", path=folder)
