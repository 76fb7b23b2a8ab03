"""Loading models/*.glb. docs/modding.md says which names in a file have a meaning."""

from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Final

import gltf
import numpy as np
from gltf._converter import Converter
from gltf.parseutils import parse_glb_data
from panda3d.core import (
    Filename,
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    InternalName,
    MaterialAttrib,
    NodePath,
)

from tanks3d.assets import from_assets, in_mods, load
from tanks3d.errors import UserError
from tanks3d.rules.level import CELL
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr
from tanks3d.view.render import mesh as columns
from tanks3d.view.render.mesh import ALBEDO, NORMAL, POSITION, Mesh
from tanks3d.view.render.quality import CLOSE, NEAR, USUAL, Detail, model_file
from tanks3d.view.render.skins import skins
from tanks3d.view.render.textures import decoded

_FINISHES: Final = {"paint": columns.PAINT, "track": columns.TRACK, "glow": columns.GLOW}
_PARTS: Final = {
    "barrel": columns.BARREL, "plate1": columns.PLATE1, "plate2": columns.PLATE2,
    "plate3": columns.PLATE3, "turret": columns.TURRET, "wheel": columns.WHEEL,
    "links": columns.LINKS, "dips": columns.DIPS, "rears": columns.REARS,
    "shutter": columns.SHUTTER, "rotor": columns.ROTOR, "leg": columns.LEG,
}  # fmt: skip
_MOST_BYTES: Final = 16 << 20
_MOST_TRIANGLES: Final = 50_000
Materials = dict[str, tuple[int, float, float]]
"""By its new name: each one's tile of the atlas, its gloss, and how metallic it is."""


@from_assets
def model_or(name: str, stand_in: str) -> str:
    """A preset or a friend's replay can name a model that is not here."""
    with suppress(UserError):
        model(name)
        return name
    return stand_in


@from_assets
def model(name: str, detail: Detail = USUAL, theme: str = "") -> Mesh:
    """In game pixels, with its front towards +z. Any file of a mod comes before all of ours."""
    details = (detail, NEAR, USUAL) if detail == CLOSE else (detail, USUAL)
    names = (f"{name}.{theme}", name) if theme else (name,)
    return load(read_model, *(model_file(each, level) for each in names for level in details))


@from_assets
def is_modded(name: str) -> bool:
    return bool(in_mods(model_file(name, USUAL)))


@from_assets
def read_model(path: Path) -> Mesh:
    data = Source.from_file(path, most=_MOST_BYTES).data
    try:
        document = parse_glb_data(BytesIO(data))
        materials = _take_materials(document, path)
        settings = gltf.GltfSettings(skip_axis_conversion=True, skip_animations=True)
        converter = Converter(Filename.from_os_specific(str(path)), settings=settings)
        converter.update(document)
        objects = converter.active_scene.find_all_matches("**/+GeomNode")
        mesh = Mesh.joined(_part(found, materials) for found in objects)
        sound = np.isfinite(mesh.vertices).all() and mesh.indices.max() < len(mesh.vertices)
        if not sound or len(mesh.indices) > 3 * _MOST_TRIANGLES:
            raise ValueError(
                tr("it must be 1 to {most} sound triangles", most=grouped(_MOST_TRIANGLES))
            )
    except UserError:
        raise
    except Exception as error:  # the loader has no error type of its own
        cause = tr("{file}: not a readable glTF model ({fault})", file=path, fault=error)
        raise UserError(cause) from error
    return mesh


def _take_materials(document: dict[str, Any], path: Path) -> Materials:
    """The loader is left no file to open."""
    if any("uri" in entry for entry in (*document["buffers"][1:], *document.get("images", ()))):
        raise ValueError(tr("it refers to other files; export it as one .glb"))
    materials = {}
    for number, material in enumerate(document.get("materials", ())):
        shading = material.get("pbrMetallicRoughness", {})
        name, colour = (
            f"{material.get('name', '')}.{number}",
            shading.get("baseColorFactor", [1] * 4),
        )
        tile = 0
        if texture := shading.get("baseColorTexture"):
            image = document["images"][document["textures"][texture["index"]]["source"]]
            view = document["bufferViews"][image["bufferView"]]
            data = document["buffers"][0]["_glb_bin"][view.get("byteOffset", 0) :][
                : view["byteLength"]
            ]
            tile = skins().tile_for(decoded(BytesIO(data), path))
        gloss = min(max(1 - shading.get("roughnessFactor", 1), 0), 1)
        materials[name] = tile, gloss, min(max(shading.get("metallicFactor", 1), 0), gloss)
        material.clear()
        material.update(name=name, pbrMetallicRoughness={"baseColorFactor": colour})
    document["images"] = document["textures"] = []
    return materials


@cache
def _plain_floats() -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    array.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    array.add_column(InternalName.get_normal(), 3, Geom.NT_float32, Geom.C_normal)
    array.add_column(InternalName.get_color(), 3, Geom.NT_float32, Geom.C_color)
    array.add_column(InternalName.get_texcoord_name("0"), 2, Geom.NT_float32, Geom.C_texcoord)
    return GeomVertexFormat.register_format(array)


def _part(found: NodePath, materials: Materials) -> Mesh:
    node = found.node()
    assert isinstance(node, GeomNode)
    mesh = Mesh.joined(
        _piece(found, node.get_geom(index).decompose(), node.get_geom_state(index), materials)
        for index in range(node.get_num_geoms())
    )
    # Blender numbers the copies of a name, as in wheel.001.
    part = mesh.vertices[:, columns.PART] = _PARTS.get(found.get_parent().name.partition(".")[0], 0)
    if part in (columns.WHEEL, columns.LINKS):
        # Both go round a line along z, which for a wheel is a mere point.
        points = mesh.vertices[:, POSITION]
        (_, low, back), (_, high, front) = points.min(0), points.max(0)
        middle, reach = (back + front) / 2, max(front - back - high + low, 0) / 2
        anchors = mesh.vertices[:, columns.ANCHOR]
        anchors[:, 0], anchors[:, 1] = points[:, 0], (low + high) / 2
        anchors[:, 2] = points[:, 2].clip(middle - reach, middle + reach)
    elif part >= columns.DIPS:
        mesh.vertices[:, columns.ANCHOR] = _pivot(part, mesh.vertices[:, POSITION])
    return mesh


def _pivot(part: int, points: columns.Floats) -> tuple[float, float, float]:
    low, high = points.min(0), points.max(0)
    x, y, z = (low + high) / 2
    if part == columns.SHUTTER:  # its lower outer edge
        out_x, _, out_z = np.where(high > -low, high, low)
        return (out_x, low[1], 0) if abs(x) > abs(z) else (0, low[1], out_z)
    if part == columns.ROTOR:  # an odd number of arms is not in the middle of its bounds
        x, _, z = points.mean(0)
    return (x, y, low[2]) if part in (columns.DIPS, columns.REARS) else (x, high[1], z)


def _piece(node: NodePath, geom: Geom, state: Any, materials: Materials) -> Mesh:
    source = geom.get_vertex_data()
    data = source.convert_to(_plain_floats()).get_array(0).get_handle().get_data()
    vertices = np.zeros((source.get_num_rows(), columns.COLUMNS), np.float32)
    rows = np.frombuffer(data, np.float32).reshape(-1, 11)
    vertices[:, :9], vertices[:, columns.UV] = rows[:, :9], rows[:, 9:]
    if not source.has_column("color"):
        vertices[:, ALBEDO] = 1

    placement = np.array(node.get_net_transform().get_mat())
    mirror = (-1, 1, 1)  # glTF is right-handed and ursina left-handed
    turned = vertices[:, POSITION] @ placement[:3, :3]
    vertices[:, POSITION] = (turned + placement[3, :3]) * mirror * CELL
    vertices[:, NORMAL] = vertices[:, NORMAL] @ np.linalg.pinv(placement[:3, :3]).T * mirror

    material = state.get_attrib(MaterialAttrib).get_material()
    if material.has_base_color():
        vertices[:, ALBEDO] *= tuple(material.get_base_color())[:3]
    vertices[:, ALBEDO] **= 1 / 2.2
    vertices[:, columns.FINISH] = _FINISHES.get(material.name.partition(".")[0], 0)
    traits = (columns.SKIN, columns.GLOSS, columns.METAL)
    vertices[:, traits] = materials.get(material.name, (0, 0, 0))
    triangles = geom.get_primitive(0).make_copy()
    triangles.make_indexed()
    triangles.set_index_type(Geom.NT_uint32)
    return Mesh(vertices, np.frombuffer(triangles.get_vertices().get_handle().get_data(), "u4"))
