"""From the scene's buffer to the window: smoothing, or bloom and a soft focus, and the grade."""

from typing import Final

from panda3d.core import NodePath, Texture

from tanks3d.view.render.buffers import Buffers, filter_camera
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import defines_of

_BLOOM_HEIGHTS: Final = (270, 135, 68, 34)
"""In texels, whatever the window's size, so that a glow is as wide on any screen."""


def _bloom(buffers: Buffers, scene: Texture, aspect: float) -> Texture:
    """What is brighter than white, shrunk step by step and then added up again."""

    def blurred(height: int, step: str, source: Texture, **others: Texture) -> Texture:
        size = max(round(height * min(aspect, 8)), 1), height
        buffer, texture = buffers.picture(size, bright=True)
        buffer.make_display_region().camera = filter_camera(
            "bloom", step, source=source, texel=(1 / size[0], 1 / size[1]), **others
        )
        return texture

    levels = [blurred(_BLOOM_HEIGHTS[0], "PICK", scene)]
    for height in _BLOOM_HEIGHTS[1:]:
        levels.append(blurred(height, "SHRINK", levels[-1]))
    glow = levels.pop()
    for height in _BLOOM_HEIGHTS[-2::-1]:
        glow = blurred(height, "GROW", glow, finer=levels.pop())
    return glow


def finishing_camera(
    buffers: Buffers, scene: Texture, size: tuple[int, int], quality: Quality
) -> NodePath:
    width, height = size
    bloom = _bloom(buffers, scene, width / height) if quality.lavish else scene
    return filter_camera(
        "finish", *defines_of(quality), source=scene, bloom=bloom, texel=(1 / width, 1 / height)
    )
