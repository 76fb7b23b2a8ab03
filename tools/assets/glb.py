"""Writing a `Shape` as binary glTF: one node per part, one primitive per material."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gl
from numpy.typing import NDArray

from tanks3d.rules.level import CELL
from tools.assets.shapes import Face, Shape


class _Writer:
    def __init__(self, materials: Sequence[str]) -> None:
        matte = gl.PbrMetallicRoughness(metallicFactor=0, roughnessFactor=0.8)
        self.materials = list(materials)
        self.file = gl.GLTF2(asset=gl.Asset(generator="Tanks 3D tools"), scene=0)
        self.file.materials = [gl.Material(name=m, pbrMetallicRoughness=matte) for m in materials]
        self.blob = b""

    def accessor(self, values: NDArray[Any]) -> int:
        is_index = values.ndim == 1
        data = values.astype("<u2") if is_index else (values.round(4) + 0.0).astype("<f4")
        target = gl.ELEMENT_ARRAY_BUFFER if is_index else gl.ARRAY_BUFFER
        self.file.bufferViews.append(
            gl.BufferView(
                buffer=0, byteOffset=len(self.blob), byteLength=data.nbytes, target=target
            )
        )
        self.blob += data.tobytes() + bytes(-data.nbytes % 4)
        self.file.accessors.append(
            gl.Accessor(
                bufferView=len(self.file.bufferViews) - 1,
                componentType=gl.UNSIGNED_SHORT if is_index else gl.FLOAT,
                type=gl.SCALAR if is_index else gl.VEC3,
                count=len(data),
                min=np.atleast_1d(data.min(0)).tolist(),
                max=np.atleast_1d(data.max(0)).tolist(),
            )
        )
        return len(self.file.accessors) - 1

    def primitive(self, faces: Sequence[Face]) -> Any:
        sizes = [len(face.points) for face in faces]
        starts = np.cumsum([0, *sizes[:-1]])
        fans = [
            (start, start + corner, start + corner + 1)
            for start, size in zip(starts, sizes, strict=True)
            for corner in range(1, size - 1)
        ]
        linear_colours = [face.finish.rgb**2.2 for face in faces]
        return gl.Primitive(
            attributes=gl.Attributes(
                POSITION=self.accessor(np.concatenate([face.points for face in faces]) / CELL),
                NORMAL=self.accessor(np.repeat([face.normal for face in faces], sizes, 0)),
                COLOR_0=self.accessor(np.repeat(linear_colours, sizes, 0)),
            ),
            indices=self.accessor(np.ravel(fans)),
            material=self.materials.index(faces[0].finish.material),
        )


def write_glb(shape: Shape, path: Path) -> None:
    """One glTF unit is one cell, so a tank is two metres long in Blender."""
    parts: dict[str, dict[str, list[Face]]] = {}
    for face in shape.faces:
        parts.setdefault(face.part, {}).setdefault(face.finish.material, []).append(face)
    writer = _Writer(sorted({face.finish.material for face in shape.faces}))
    file = writer.file
    for name, by_material in parts.items():
        primitives = [writer.primitive(faces) for faces in by_material.values()]
        file.nodes.append(gl.Node(name=name, mesh=len(file.meshes)))
        file.meshes.append(gl.Mesh(name=name, primitives=primitives))
    file.scenes = [gl.Scene(nodes=list(range(len(file.nodes))))]
    file.buffers = [gl.Buffer(byteLength=len(writer.blob))]
    file.set_binary_blob(writer.blob)
    file.save_binary(str(path))
