"""The node that draws a mesh, or any other array of vertices."""

from functools import cache
from typing import Any, Final, Self

from panda3d.core import (
    BoundingVolume,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    NodePath,
    OmniBoundingVolume,
)

from tanks3d.view.render.mesh import SOLID, Floats, Indices, Layout, Mesh, quad_indices

_CONTENTS: Final[dict[str, Any]] = {"vertex": Geom.C_point, "normal": Geom.C_normal}
_ROOM_TO_GROW: Final = 1.25
"""Panda would otherwise move a mesh to fresh memory each time that it gained a vertex."""


@cache
def _vertex_format(layout: Layout) -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    for name, size in layout:
        contents = _CONTENTS.get(name, Geom.C_other)
        array.add_column(InternalName.make(name), size, Geom.NT_float32, contents)
    return GeomVertexFormat.register_format(array)


class Drawable:
    """One draw call whose geometry can be replaced cheaply."""

    def __init__(
        self, parent: NodePath, layout: Layout = SOLID, bounds: BoundingVolume | None = None
    ) -> None:
        """Without `bounds` it is drawn even when out of view, since measuring it would be slow."""
        usage: Any = Geom.UH_static if bounds else Geom.UH_dynamic
        triangles = GeomTriangles(usage)
        triangles.set_index_type(Geom.NT_uint32)
        geom = Geom(GeomVertexData("mesh", _vertex_format(layout), usage))
        geom.add_primitive(triangles)
        geom.set_bounds(bounds or OmniBoundingVolume())
        self._bytes_reserved = 0
        self._quads_shown: int | None = None
        self._node = GeomNode("mesh")
        self._node.add_geom(geom)
        self._node.set_final(True)
        self.path = parent.attach_new_node(self._node)

    def show(self, mesh: Mesh) -> Self:
        return self.upload(mesh.vertices, mesh.indices)

    def show_quads(self, corners: Floats) -> Self:
        """Draw an array of (quad, corner, column)."""
        if len(corners) != self._quads_shown:
            self.upload(corners, quad_indices(len(corners)))
            self._quads_shown = len(corners)
        elif len(corners):  # the triangles stay as they are
            self._upload_vertices(corners)
        return self

    def upload(self, vertices: Floats, indices: Indices) -> Self:
        """Draw these rows, laid out as this drawable's layout says, in place of the last ones."""
        self._quads_shown = None
        if not len(indices):
            self.path.hide()
            return self
        self.path.show()
        self._upload_vertices(vertices)
        triangles = self._node.modify_geom(0).modify_primitive(0)
        triangles.modify_vertices().modify_handle().copy_data_from(indices.data)
        return self

    def _upload_vertices(self, vertices: Floats) -> None:
        rows = self._node.modify_geom(0).modify_vertex_data().modify_array_handle(0)
        if vertices.nbytes > self._bytes_reserved:
            self._bytes_reserved = int(vertices.nbytes * _ROOM_TO_GROW)
            rows.reserve_num_rows(self._bytes_reserved // rows.array_format.stride)
        rows.copy_data_from(vertices.data)
