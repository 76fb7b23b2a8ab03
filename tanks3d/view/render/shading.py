"""Our GLSL 120 shaders, and the order in which things are drawn."""

from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

from panda3d.core import ColorBlendAttrib, NodePath, Shader

from tanks3d.assets import in_mods
from tanks3d.view.render.quality import Quality
from tanks3d.view.render.skins import TILES_A_SIDE, skins

N = TypeVar("N", bound=NodePath)
_FOLDER: Final = Path(__file__).parent / "shaders"

KINDS: Final = (
    "wood", "figure", "shards", "wall", "model", "plant", "water", "ice", "floor", "land",
    "horizon", "entity",
)  # fmt: skip
"""The kinds of solid, in the order in which they are drawn.

Those that cover others come first, since a covered pixel is never shaded. Ordinary ursina entities
come last, since one may see through them.
"""
_MADE_OF_MODELS: Final = ("wood", "figure", "shards", "model", "plant")
SPRITE_ORDER: Final = len(KINDS)

shaders_in_use: list[Shader] = []
"""Every variant made so far, but for those that the driver is known to have refused."""


def _lines_of(name: str) -> list[str]:
    """A shader file's lines, with the files that it includes filled in: GLSL cannot do that."""
    lines = []
    for line in (_FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("#include "):
            lines += _lines_of(line.split('"')[1])
        else:
            lines.append(line)
    return lines


def source(name: str, *defines: str) -> str:
    """A shader's whole text, with these names defined."""
    definitions = [f"#define {define}" for define in defines]
    return "\n".join(["#version 120", *definitions, *_lines_of(name), ""])


@cache
def shader(vertex: str, fragment: str, *defines: str) -> Shader:
    """The variant of a vertex and a fragment shader that has these names defined."""
    vertex_source = source(f"{vertex}.vert", *defines)
    fragment_source = source(f"{fragment}.frag", *defines)
    variant = Shader.make(Shader.SL_GLSL, vertex_source, fragment_source)
    shaders_in_use.append(variant)
    return variant


def any_newly_refused() -> bool:
    """Whether the driver has refused a shader since the last call. Panda only logs that.

    A shader is compiled when it is first drawn, which can be long after it was made.
    """
    refused = [variant for variant in shaders_in_use if variant.get_error_flag()]
    for variant in refused:
        shaders_in_use.remove(variant)
    return bool(refused)


def defines_of(quality: Quality) -> list[str]:
    defines = []
    if quality.per_pixel:
        defines.append("PER_PIXEL")
    if quality.lavish:
        defines.append("LAVISH")
    if quality.dark:
        defines.append("DARK")
    return defines


def shade(node: N, kind: str, quality: Quality, *options: str) -> N:
    """Draw `node` as one of the `KINDS` of solid. `options` are more names for the shaders."""
    defines = [kind.upper(), *defines_of(quality), *options]
    # Only mods have textured models, and without them nobody pays for the lookup.
    if kind in _MADE_OF_MODELS and in_mods("models/*.glb"):
        defines.append(f"SKINS {TILES_A_SIDE}.0")
        node.set_shader_input("skins", skins().texture)
    fragment = "lit" if quality.per_pixel else "baked"
    node.set_shader(shader("solid", fragment, *defines))
    node.set_bin("fixed", KINDS.index(kind))
    return node


def blend_premultiplied(node: NodePath) -> None:
    """Lay the node over the picture, given colours that are already multiplied by their alpha.

    The picture's own alpha says how far out of focus it is. The node lowers that, so it is sharp.
    """
    blend: Any = ColorBlendAttrib
    what_shows_through = blend.O_one_minus_incoming_alpha
    for_colour = (blend.M_add, blend.O_one, what_shows_through)
    for_alpha = (blend.M_add, blend.O_zero, what_shows_through)
    node.set_attrib(blend.make(*for_colour, *for_alpha))
    node.set_depth_write(False)
