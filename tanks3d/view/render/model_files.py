"""Reading a .glb file into a mesh. docs/modding.md says which names in a file have a meaning."""

from base64 import b64decode
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Final, NamedTuple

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

from tanks3d.assets import from_assets
from tanks3d.errors import UserError, excerpt
from tanks3d.rules.level import CELL
from tanks3d.storage.art import MOST_MODEL_BYTES, pictures_of
from tanks3d.storage.source import Source
from tanks3d.text import grouped, tr
from tanks3d.view.render import mesh as columns
from tanks3d.view.render.fitting import AS_IT_IS, Placement
from tanks3d.view.render.mesh import ALBEDO, ANCHOR, NORMAL, POSITION, Floats, Indices, Mesh
from tanks3d.view.render.skins import NO_TILE, skins
from tanks3d.view.render.textures import decoded

_FINISHES: Final = {"paint": columns.PAINT, "track": columns.TRACK, "glow": columns.GLOW}
_PARTS: Final = {
    "barrel": columns.BARREL,
    "plate1": columns.PLATE1,
    "plate2": columns.PLATE2,
    "plate3": columns.PLATE3,
    "turret": columns.TURRET,
    "wheel": columns.WHEEL,
    "links": columns.LINKS,
    "dips": columns.DIPS,
    "rears": columns.REARS,
    "shutter": columns.SHUTTER,
    "rotor": columns.ROTOR,
    "leg": columns.LEG,
}
_ROLLING_PARTS: Final = (columns.WHEEL, columns.LINKS)
_HINGED_PARTS: Final = (columns.DIPS, columns.REARS, columns.SHUTTER, columns.ROTOR, columns.LEG)
_MOST_TRIANGLES: Final = 50_000
_MIRRORED: Final = (-1, 1, 1)
"""glTF is right-handed, and ursina left-handed."""
_GAMMA: Final = 2.2
"""glTF's colours are linear, and ours are as the screen shows them."""


class _Material(NamedTuple):
    """What we take from a glTF material ourselves, because the loader would not keep it."""

    tile: int = NO_TILE
    gloss: float = 0
    metal: float = 0


class _Converter(Converter):  # type: ignore[misc]
    def calculate_tangents(self, geom: Geom) -> None:
        """Our shaders use no tangents, and working them out is most of the time of loading."""


@from_assets
def read_model(path: Path, placement: Placement = AS_IT_IS) -> Mesh:
    data = Source.from_file(path, most=MOST_MODEL_BYTES).data
    try:
        document = parse_glb_data(BytesIO(data))
        materials = _take_materials(document, path)
        settings = gltf.GltfSettings(skip_axis_conversion=True, skip_animations=True)
        converter = _Converter(Filename.from_os_specific(str(path)), settings=settings)
        converter.update(document)
        objects = converter.active_scene.find_all_matches("**/+GeomNode")
        mesh = Mesh.joined(_part(found, materials, placement) for found in objects)
        _check(mesh)
    except UserError:
        raise
    except Exception as error:  # the loader has no error type of its own
        cause = tr("{file}: not a readable glTF model ({fault})", file=path, fault=error)
        raise UserError(cause) from error
    return mesh


def _check(mesh: Mesh) -> None:
    sound = np.isfinite(mesh.vertices).all() and mesh.indices.max() < len(mesh.vertices)
    if not sound or len(mesh.indices) > 3 * _MOST_TRIANGLES:
        most = grouped(_MOST_TRIANGLES)
        raise ValueError(tr("it must be 1 to {most} sound triangles", most=most))


def _without_number(name: str) -> str:
    """Blender numbers the copies of a name, as in wheel.001."""
    return name.partition(".")[0]


def _take_materials(document: dict[str, Any], path: Path) -> dict[str, _Material]:
    """Cut the document's materials down to a unique name and a colour, and return the rest.

    The loader is left with no picture to decode, and no other file to open.
    """
    if any("uri" in buffer for buffer in document["buffers"][1:]):
        raise ValueError(tr("it refers to other files; export it as one .glb"))
    refers_to_pictures = any("uri" in image for image in document.get("images", ()))
    pictures = pictures_of(path) if refers_to_pictures else {}
    materials = {}
    for number, material in enumerate(document.get("materials", ())):
        name = f"{material.get('name', '')}.{number}"
        shading = material.get("pbrMetallicRoughness", {})
        texture = shading.get("baseColorTexture")
        tile = NO_TILE
        if texture:
            file = _picture_file(document, texture["index"], pictures)
            tile = skins().tile_for(decoded(file, path))
        gloss = min(max(1 - shading.get("roughnessFactor", 1), 0), 1)
        metal = min(max(shading.get("metallicFactor", 1), 0), gloss)
        materials[name] = _Material(tile, gloss, metal)

        colour = shading.get("baseColorFactor", [1, 1, 1, 1])
        material.clear()
        material.update(name=name, pbrMetallicRoughness={"baseColorFactor": colour})
    document["images"] = []
    document["textures"] = []
    return materials


def _picture_file(
    document: dict[str, Any], texture_number: int, pictures: dict[str, Path]
) -> BytesIO | Path:
    """A texture's picture, which is inside the model or among the `pictures` in its mod."""
    image = document["images"][document["textures"][texture_number]["source"]]
    address = image.get("uri", "")
    if address.startswith("data:"):
        return BytesIO(b64decode(address.partition(",")[2]))
    if address in pictures:
        return pictures[address]
    if address:
        raise ValueError(tr("its texture {name} is not in the mod", name=excerpt(address)))
    view = document["bufferViews"][image["bufferView"]]
    start = view.get("byteOffset", 0)
    end = start + view["byteLength"]
    return BytesIO(document["buffers"][0]["_glb_bin"][start:end])


def _part(found: NodePath, materials: dict[str, _Material], placement: Placement) -> Mesh:
    """One object of the file, marked as the moving part that its name says it is."""
    node = found.node()
    assert isinstance(node, GeomNode)
    mesh = Mesh.joined(
        _piece(found, node.get_geom(index).decompose(), node.get_geom_state(index), materials)
        for index in range(node.get_num_geoms())
    )
    if placement != AS_IT_IS:  # before the hinges are found, which go by its front
        placement.apply_to(mesh.vertices)
    part = _PARTS.get(_without_number(found.get_parent().name), columns.BODY)
    mesh.vertices[:, columns.PART] = part
    if part in _ROLLING_PARTS:
        mesh.vertices[:, ANCHOR] = _rolling_anchors(mesh.vertices[:, POSITION])
    elif part in _HINGED_PARTS:
        mesh.vertices[:, ANCHOR] = _hinge(part, mesh.vertices[:, POSITION])
    return mesh


def _rolling_anchors(points: Floats) -> Floats:
    """For each point, the nearest one on the line along z that a track goes round.

    For a wheel, that line has no length.
    """
    _, low, back = points.min(axis=0)
    _, high, front = points.max(axis=0)
    middle = (back + front) / 2
    half_line = max((front - back) - (high - low), 0) / 2
    anchors = points.copy()
    anchors[:, 1] = (low + high) / 2
    anchors[:, 2] = points[:, 2].clip(middle - half_line, middle + half_line)
    return anchors


def _hinge(part: int, points: Floats) -> tuple[float, float, float]:
    """The point that a part turns about."""
    low = points.min(axis=0)
    high = points.max(axis=0)
    x, y, z = (low + high) / 2
    _, bottom, back = low
    _, top, _ = high
    if part in (columns.DIPS, columns.REARS):
        return x, y, back
    if part == columns.SHUTTER:  # its lower outer edge
        outermost_x, _, outermost_z = np.where(high > -low, high, low)
        if abs(x) > abs(z):
            return outermost_x, bottom, 0
        return 0, bottom, outermost_z
    if part == columns.ROTOR:  # an odd number of arms is not in the middle of its bounds
        x, _, z = points.mean(axis=0)
    return x, top, z


@cache
def _plain_floats() -> GeomVertexFormat:
    """A position, a normal and a colour, as in our own rows, and then a place in the texture."""
    array = GeomVertexArrayFormat()
    array.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    array.add_column(InternalName.get_normal(), 3, Geom.NT_float32, Geom.C_normal)
    array.add_column(InternalName.get_color(), 3, Geom.NT_float32, Geom.C_color)
    array.add_column(InternalName.get_texcoord_name("0"), 2, Geom.NT_float32, Geom.C_texcoord)
    return GeomVertexFormat.register_format(array)


def _vertices_of(geom: Geom) -> Floats:
    source = geom.get_vertex_data()
    data = source.convert_to(_plain_floats()).get_array(0).get_handle().get_data()
    rows = np.frombuffer(data, np.float32).reshape(source.get_num_rows(), -1)
    vertices = np.zeros((len(rows), columns.COLUMNS), np.float32)
    vertices[:, : ALBEDO.stop] = rows[:, : ALBEDO.stop]
    vertices[:, columns.UV] = rows[:, ALBEDO.stop :]
    if not source.has_column("color"):
        vertices[:, ALBEDO] = 1
    return vertices


def _indices_of(geom: Geom) -> Indices:
    triangles = geom.get_primitive(0).make_copy()
    triangles.make_indexed()
    triangles.set_index_type(Geom.NT_uint32)
    return np.frombuffer(triangles.get_vertices().get_handle().get_data(), np.uint32)


def _piece(node: NodePath, geom: Geom, state: Any, materials: dict[str, _Material]) -> Mesh:
    """The triangles of an object that share one material, in game pixels."""
    vertices = _vertices_of(geom)
    placement = np.array(node.get_net_transform().get_mat())
    turn_and_scale = placement[:3, :3]
    shift = placement[3, :3]
    vertices[:, POSITION] = (vertices[:, POSITION] @ turn_and_scale + shift) * _MIRRORED * CELL
    vertices[:, NORMAL] = vertices[:, NORMAL] @ np.linalg.pinv(turn_and_scale).T * _MIRRORED

    loaded = state.get_attrib(MaterialAttrib).get_material()
    if loaded.has_base_color():
        vertices[:, ALBEDO] *= tuple(loaded.get_base_color())[:3]
    vertices[:, ALBEDO] **= 1 / _GAMMA
    vertices[:, columns.FINISH] = _FINISHES.get(_without_number(loaded.name), columns.PLAIN)
    material = materials.get(loaded.name, _Material())
    vertices[:, columns.SKIN] = material.tile
    vertices[:, columns.GLOSS] = material.gloss
    vertices[:, columns.METAL] = material.metal
    return Mesh(vertices, _indices_of(geom))
