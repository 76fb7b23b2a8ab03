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

from tanks3d.assets import from_assets, load
from tanks3d.errors import UserError
from tanks3d.rules.level import CELL
from tanks3d.storage.source import Source
from tanks3d.text import tr
from tanks3d.view.render.mesh import (
    ALBEDO,
    COLUMNS,
    FINISH,
    GLOW,
    NORMAL,
    PAINT,
    PART,
    POSITION,
    SKIN,
    TRACK,
    UV,
    Mesh,
)
from tanks3d.view.render.skins import skins
from tanks3d.view.render.textures import decoded

_FINISHES: Final = {"paint": PAINT, "track": TRACK, "glow": GLOW}
_PARTS: Final = {"barrel": 1, "plate1": 2, "plate2": 3, "plate3": 4}


_MOST_BYTES: Final = 16 << 20
_MOST_TRIANGLES: Final = 50_000


@from_assets
def model_or(name: str, stand_in: str) -> str:
    """A preset or a friend's replay can name a model that is not here."""
    with suppress(UserError):
        model(name)
        return name
    return stand_in


@from_assets
def model(name: str) -> Mesh:
    """In game pixels, with its front towards +z."""
    return load(_read, f"models/{name}.glb")


def _read(path: Path) -> Mesh:
    data = Source.from_file(path, most=_MOST_BYTES).data
    try:
        document = parse_glb_data(BytesIO(data))
        tiles = _take_textures(document, path)
        settings = gltf.GltfSettings(skip_axis_conversion=True, skip_animations=True)
        converter = Converter(Filename.from_os_specific(str(path)), settings=settings)
        converter.update(document)
        mesh = Mesh.joined(
            _piece(found, node.get_geom(index).decompose(), node.get_geom_state(index), tiles)
            for found in converter.active_scene.find_all_matches("**/+GeomNode")
            if isinstance(node := found.node(), GeomNode)
            for index in range(node.get_num_geoms())
        )
        sound = np.isfinite(mesh.vertices).all() and mesh.indices.max() < len(mesh.vertices)
        if not sound or len(mesh.indices) > 3 * _MOST_TRIANGLES:
            raise ValueError(
                tr("it must be 1 to {most} sound triangles", most=f"{_MOST_TRIANGLES:,}")
            )
    except UserError:
        raise
    except Exception as error:  # the loader has no error type of its own
        cause = tr("{file}: not a readable glTF model ({fault})", file=path, fault=error)
        raise UserError(cause) from error
    return mesh


def _take_textures(document: dict[str, Any], path: Path) -> dict[str, int]:
    """Each material's tile of the atlas, by its new name. The loader is left no file to open."""
    if any("uri" in entry for entry in (*document["buffers"][1:], *document.get("images", ()))):
        raise ValueError(tr("it refers to other files; export it as one .glb"))
    tiles = {}
    for number, material in enumerate(document.get("materials", ())):
        shading = material.get("pbrMetallicRoughness", {})
        name, colour = (
            f"{material.get('name', '')}.{number}",
            shading.get("baseColorFactor", [1] * 4),
        )
        if texture := shading.get("baseColorTexture"):
            image = document["images"][document["textures"][texture["index"]]["source"]]
            view = document["bufferViews"][image["bufferView"]]
            data = document["buffers"][0]["_glb_bin"][view.get("byteOffset", 0) :][
                : view["byteLength"]
            ]
            tiles[name] = skins().tile_for(decoded(BytesIO(data), path))
        material.clear()
        material.update(name=name, pbrMetallicRoughness={"baseColorFactor": colour})
    document["images"] = document["textures"] = []
    return tiles


@cache
def _plain_floats() -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    array.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    array.add_column(InternalName.get_normal(), 3, Geom.NT_float32, Geom.C_normal)
    array.add_column(InternalName.get_color(), 3, Geom.NT_float32, Geom.C_color)
    array.add_column(InternalName.get_texcoord_name("0"), 2, Geom.NT_float32, Geom.C_texcoord)
    return GeomVertexFormat.register_format(array)


def _piece(node: NodePath, geom: Geom, state: Any, tiles: dict[str, int]) -> Mesh:
    source = geom.get_vertex_data()
    data = source.convert_to(_plain_floats()).get_array(0).get_handle().get_data()
    vertices = np.zeros((source.get_num_rows(), COLUMNS), np.float32)
    columns = np.frombuffer(data, np.float32).reshape(-1, 11)
    vertices[:, :9], vertices[:, UV] = columns[:, :9], columns[:, 9:]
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
    # Blender numbers the copies of a name, as in paint.001.
    vertices[:, FINISH] = _FINISHES.get(material.name.partition(".")[0], 0)
    vertices[:, PART] = _PARTS.get(node.get_parent().name.partition(".")[0], 0)
    vertices[:, SKIN] = tiles.get(material.name, 0)
    return Mesh(vertices, np.array(geom.get_primitive(0).get_vertex_list(), np.uint32))
