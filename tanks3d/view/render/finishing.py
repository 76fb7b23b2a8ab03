"""The last pass on `medium` and `high`: edge smoothing, or bloom and soft focus; then the grade."""

from typing import Final

from panda3d.core import NodePath, Texture

from tanks3d.view.render.buffers import Buffers, filter_camera
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.shading import defines_of

_BLOOM_HEIGHTS: Final = (270, 135, 68, 34)
"""In texels, whatever the window's size, so that a glow is as wide on any screen."""
_WIDEST_ASPECT: Final = 8
"""A window dragged into a thin strip would otherwise ask for huge buffers."""


def _texel_of(size: tuple[int, int]) -> tuple[float, float]:
    width, height = size
    return 1 / width, 1 / height


def _bloom(buffers: Buffers, scene: Texture, aspect: float) -> Texture:
    """The glow around whatever is brighter than white: shrunk step by step, and added up again."""

    def add_pass(height: int, step: str, **textures: Texture) -> Texture:
        width = max(round(height * min(aspect, _WIDEST_ASPECT)), 1)
        buffer, result = buffers.picture((width, height), beyond_white=True)
        camera = filter_camera("bloom", step, texel=_texel_of((width, height)), **textures)
        buffer.make_display_region().camera = camera
        return result

    levels = [add_pass(_BLOOM_HEIGHTS[0], "PICK", source=scene)]
    for height in _BLOOM_HEIGHTS[1:]:
        levels.append(add_pass(height, "SHRINK", source=levels[-1]))
    glow = levels.pop()
    for height in reversed(_BLOOM_HEIGHTS[:-1]):
        glow = add_pass(height, "GROW", source=glow, finer=levels.pop())
    return glow


def finishing_camera(
    buffers: Buffers, scene: Texture, size: tuple[int, int], quality: Quality
) -> NodePath:
    """A camera that shows `scene` finished. Any buffers that it needs are added to `buffers`."""
    inputs = {"source": scene, "texel": _texel_of(size)}
    if quality.lavish:
        width, height = size
        inputs["bloom"] = _bloom(buffers, scene, width / height)
    return filter_camera("finish", *defines_of(quality), **inputs)
