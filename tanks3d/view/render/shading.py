"""Our GLSL 120 shaders, and the order in which things are drawn."""

from functools import cache
from pathlib import Path
from typing import Final, TypeVar

from panda3d.core import ColorBlendAttrib, NodePath, Shader

from tanks3d.assets import in_mods
from tanks3d.view.render.skins import TILES_A_SIDE, skins
from tanks3d.view.render.textures import surface

N = TypeVar("N", bound=NodePath)
_FOLDER: Final = Path(__file__).parent / "shaders"
# What covers most first, from above and from a tank alike: a covered pixel is never shaded.
_ORDER: Final = ("trees", "tank", "brick", "model", "floor", "water", "horizon", "land")
_TEXTURED: Final = ("brick", "floor", "water", "land")
_MADE_OF_MODELS: Final = ("trees", "tank", "model")
SPRITE_ORDER: Final = len(_ORDER)
_unchecked: list[Shader] = []


@cache
def shader(vertex: str, fragment: str, *defines: str) -> Shader:
    header = "#version 120\n" + "".join(f"#define {name}\n" for name in defines)
    common = (_FOLDER / "common.glsl").read_text(encoding="utf-8") if vertex == "solid" else ""
    sources = [
        header + common + (_FOLDER / name).read_text(encoding="utf-8")
        for name in (f"{vertex}.vert", f"{fragment}.frag")
    ]
    _unchecked.append(Shader.make(Shader.SL_GLSL, sources[0], sources[1]))
    return _unchecked[-1]


def any_failed() -> bool:
    """Whether the driver has refused a shader since the last call. It only logs that."""
    failed = any(made.get_error_flag() for made in _unchecked)
    _unchecked.clear()
    return failed


def shade(node: N, kind: str, high: bool, texture: str = "", near: bool = False) -> N:
    """Draw `node` as one of the kinds of solid that solid.vert knows; `near` needs no haze."""
    options = {"HIGH": high, "NEAR": near, "TEXTURED": kind in _TEXTURED}
    # Only mods have textured models, and without them nobody pays for the lookup.
    if kind in _MADE_OF_MODELS and in_mods("models/*.glb"):
        options[f"SKINS {TILES_A_SIDE}.0"] = True
        node.set_shader_input("skins", skins().texture)
    defines = [kind.upper(), *(name for name, on in options.items() if on)]
    node.set_shader(shader("solid", "solid", *defines))
    node.set_bin("fixed", _ORDER.index(kind))
    if kind in _TEXTURED:
        node.set_shader_input("surface", surface(texture or kind, high))
    return node


def blend_premultiplied(node: NodePath) -> None:
    modes = ColorBlendAttrib
    node.set_attrib(modes.make(modes.M_add, modes.O_one, modes.O_one_minus_incoming_alpha))
    node.set_depth_write(False)
    node.set_two_sided(True)
