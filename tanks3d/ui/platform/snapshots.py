"""Pictures of the window."""

import io
from pathlib import Path

from panda3d.core import GraphicsOutput
from PIL import Image

from tanks3d.storage.files import write_atomically


def grab(window: GraphicsOutput) -> Image.Image:
    """What the window shows now."""
    texture = window.get_screenshot()
    size = texture.get_x_size(), texture.get_y_size()
    upside_down = Image.frombytes("RGB", size, bytes(texture.get_ram_image_as("RGB")))
    return upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def save_picture(window: GraphicsOutput, path: Path, picture_format: str = "PNG") -> None:
    stream = io.BytesIO()
    grab(window).save(stream, picture_format)
    write_atomically(path, stream.getvalue())
