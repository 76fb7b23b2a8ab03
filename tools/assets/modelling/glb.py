"""Writing a model as binary glTF: one node per part, one primitive per material."""

from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gl
from numpy.typing import NDArray

from tanks3d.rules.level import CELL
from tanks3d.view.render.quality import model_file
from tools.assets.modelling.baking import Baked, bake
from tools.assets.modelling.kit import Model

_TYPES = {1: gl.SCALAR, 3: gl.VEC3, 4: gl.VEC4}


class _Writer:
    def __init__(self) -> None:
        self.file = gl.GLTF2(asset=gl.Asset(generator="Tanks 3D tools"), scene=0)
        self.blob = b""

    def accessor(self, data: NDArray[Any], bounded: bool = False) -> int:
        """Rows of whole numbers are shares of 65,535."""
        target = gl.ELEMENT_ARRAY_BUFFER if data.ndim == 1 else gl.ARRAY_BUFFER
        self.file.bufferViews.append(
            gl.BufferView(
                buffer=0, byteOffset=len(self.blob), byteLength=data.nbytes, target=target
            )
        )
        self.blob += data.tobytes() + bytes(-data.nbytes % 4)
        whole = data.dtype.kind == "u"
        self.file.accessors.append(
            gl.Accessor(
                bufferView=len(self.file.bufferViews) - 1,
                componentType=gl.UNSIGNED_SHORT if whole else gl.FLOAT,
                normalized=whole and data.ndim > 1,
                type=_TYPES[data[0].size],
                count=len(data),
                min=data.min(0).tolist() if bounded else None,
                max=data.max(0).tolist() if bounded else None,
            )
        )
        return len(self.file.accessors) - 1

    def primitive(self, baked: Baked, pieces: list[int], material: int) -> Any:
        triangles = baked.triangles[np.isin(baked.owners[baked.triangles[:, 0]], pieces)]
        used, indices = np.unique(triangles.ravel(), return_inverse=True)
        linear = np.insert(np.round(baked.colours[used] * 127) / 127, 3, 1, 1) ** 2.2

        def snapped(values: NDArray[Any]) -> NDArray[Any]:
            """To a binary fraction, so that the file compresses well."""
            return np.asarray(np.round(values * 2048) / 2048 + 0.0, "<f4")

        return gl.Primitive(
            attributes=gl.Attributes(
                POSITION=self.accessor(snapped(baked.points[used] / CELL), bounded=True),
                NORMAL=self.accessor(snapped(baked.normals[used])),
                COLOR_0=self.accessor(np.round(linear * 65535).astype("<u2")),
            ),
            indices=self.accessor(indices.astype("<u2")),
            material=material,
        )


def _write(baked: Baked, path: Path) -> None:
    """One glTF unit is one cell, so a tank is two metres long in Blender."""
    writer = _Writer()
    file = writer.file
    materials = dict[tuple[str, float, float], int]()
    parts: dict[str, dict[int, list[int]]] = {}
    for number in np.unique(baked.owners).tolist():
        piece = baked.pieces[number]
        key = piece.finish.material, piece.finish.gloss, piece.finish.metal
        material = materials.setdefault(key, len(materials))
        parts.setdefault(piece.part, {}).setdefault(material, []).append(number)
    for name, gloss, metal in materials:
        shading = gl.PbrMetallicRoughness(metallicFactor=metal, roughnessFactor=round(1 - gloss, 2))
        file.materials.append(gl.Material(name=name, pbrMetallicRoughness=shading))
    for name, by_material in parts.items():
        primitives = [writer.primitive(baked, pieces, n) for n, pieces in by_material.items()]
        file.nodes.append(gl.Node(name=name, mesh=len(file.meshes)))
        file.meshes.append(gl.Mesh(name=name, primitives=primitives))
    file.scenes = [gl.Scene(nodes=list(range(len(file.nodes))))]
    file.buffers = [gl.Buffer(byteLength=len(writer.blob))]
    file.set_binary_blob(writer.blob)
    file.save_binary(str(path))


def write_model(name: str, model: Model, root: Path) -> None:
    """A file for each of its levels of detail."""
    for detail in model.details:
        # A few large faces would only be darkened all over.
        occlusion = model.occlusion * (0, 0.4, 0.9, 1)[detail]
        _write(bake(model.at(detail), model.grounded, occlusion), root / model_file(name, detail))
