"""Loads every library of a built game, on a computer that may be unable to draw with them."""

from importlib import import_module
from typing import Final

OPTION: Final = "--check-libraries"
_LOADED_ON_DEMAND: Final = (
    "gltf",
    "iroh",
    "PIL._imagingft",
    "PIL._webp",
    "pyperclip",
    "screeninfo",
    "tanks3d.sdl",
    "tanks3d.ui.launch",
    "tanks3d.ui.menus.title",
    "tomlkit",
    "wakepy",
    "zeroconf",
)


def check_libraries() -> None:
    """Raises an error if one is missing."""
    from panda3d.core import GraphicsPipeSelection

    from tanks3d.ui.platform.engine import configure_panda, import_ursina

    configure_panda()
    displays = GraphicsPipeSelection.get_global_ptr()
    displays.load_aux_modules()
    if not displays.get_num_pipe_types():
        raise ImportError("Panda3D's OpenGL library is missing")
    import_ursina()
    for name in _LOADED_ON_DEMAND:
        import_module(name)
