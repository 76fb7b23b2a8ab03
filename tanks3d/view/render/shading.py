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
# What covers most first, from above and from a tank alike: a covered pixel is never shaded.
# Ordinary ursina entities come last, since one may see through them.
KINDS: Final = (
    "wood", "figure", "shards", "wall", "model", "plant", "water", "ice", "floor", "land",
    "horizon", "entity",
)  # fmt: skip
_MADE_OF_MODELS: Final = ("wood", "figure", "shards", "model", "plant")
SPRITE_ORDER: Final = len(KINDS)
_unchecked: list[Shader] = []


def source(name: str, *defines: str) -> str:
    """GLSL has no #include of its own."""
    lines = ["#version 120", *(f"#define {each}" for each in defines)]
    for line in (_FOLDER / name).read_text(encoding="utf-8").splitlines():
        included = line.startswith("#include ") and _FOLDER / line.split('"')[1]
        lines.append(included.read_text(encoding="utf-8") if included else line)
    return "\n".join([*lines, ""])


@cache
def shader(vertex: str, fragment: str, *defines: str) -> Shader:
    sources = source(f"{vertex}.vert", *defines), source(f"{fragment}.frag", *defines)
    _unchecked.append(Shader.make(Shader.SL_GLSL, *sources))
    return _unchecked[-1]


def any_failed() -> bool:
    """Whether the driver has refused a shader since the last call. It only logs that."""
    failed = any(made.get_error_flag() for made in _unchecked)
    _unchecked.clear()
    return failed


def defines_of(quality: Quality) -> list[str]:
    return ["PER_PIXEL"] * quality.per_pixel + ["LAVISH"] * quality.lavish


def shade(node: N, kind: str, quality: Quality, *options: str) -> N:
    """Draw `node` as one of the `KINDS` of solid. `options` are more names for the shaders."""
    defines = [kind.upper(), *defines_of(quality), *options]
    # Only mods have textured models, and without them nobody pays for the lookup.
    if kind in _MADE_OF_MODELS and in_mods("models/*.glb"):
        defines.append(f"SKINS {TILES_A_SIDE}.0")
        node.set_shader_input("skins", skins().texture)
    node.set_shader(shader("solid", "lit" if quality.per_pixel else "baked", *defines))
    node.set_bin("fixed", KINDS.index(kind))
    return node


def blend_premultiplied(node: NodePath) -> None:
    """The picture's own alpha says how far out of focus it is, and what is laid over it is not."""
    modes: Any = ColorBlendAttrib
    rest = modes.O_one_minus_incoming_alpha
    node.set_attrib(modes.make(modes.M_add, modes.O_one, rest, modes.M_add, modes.O_zero, rest))
    node.set_depth_write(False)
