"""Loading models/*.glb. docs/modding.md says which names in a file have a meaning."""

from functools import cache
from typing import Any, Final

import gltf
import numpy as np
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

from tanks3d.assets import asset
from tanks3d.errors import UserError
from tanks3d.rules.level import CELL
from tanks3d.text import tr
from tanks3d.view.render.mesh import (
    ALBEDO,
    FINISH,
    GLOW,
    NORMAL,
    PAINT,
    PART,
    POSITION,
    TRACK,
    Mesh,
)

_FINISHES: Final = {"paint": PAINT, "track": TRACK, "glow": GLOW}
_PARTS: Final = {"barrel": 1, "plate1": 2, "plate2": 3, "plate3": 4}


@cache
def model_or(name: str, stand_in: str) -> str:
    """A preset or a friend's replay can name a model that is not here."""
    return name if asset(f"models/{name}.glb").is_file() else stand_in


@cache
def model(name: str) -> Mesh:
    """In game pixels, with its front towards +z."""
    file = asset(f"models/{name}.glb")
    settings = gltf.GltfSettings(skip_axis_conversion=True, skip_animations=True)
    try:
        root = NodePath(gltf.load_model(Filename.from_os_specific(str(file)), settings))
    except Exception as error:  # the loader has no error type of its own
        raise UserError(
            tr("{file}: not a readable glTF model ({fault})", file=file, fault=error)
        ) from error
    return Mesh.joined(
        _piece(path, node.get_geom(index).decompose(), node.get_geom_state(index))
        for path in root.find_all_matches("**/+GeomNode")
        if isinstance(node := path.node(), GeomNode)
        for index in range(node.get_num_geoms())
    )


@cache
def _plain_floats() -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    array.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    array.add_column(InternalName.get_normal(), 3, Geom.NT_float32, Geom.C_normal)
    array.add_column(InternalName.get_color(), 3, Geom.NT_float32, Geom.C_color)
    return GeomVertexFormat.register_format(array)


def _piece(node: NodePath, geom: Geom, state: Any) -> Mesh:
    source = geom.get_vertex_data()
    data = source.convert_to(_plain_floats()).get_array(0).get_handle().get_data()
    vertices = np.zeros((source.get_num_rows(), 11), np.float32)
    vertices[:, :9] = np.frombuffer(data, np.float32).reshape(-1, 9)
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
    return Mesh(vertices, np.array(geom.get_primitive(0).get_vertex_list(), np.uint32))
