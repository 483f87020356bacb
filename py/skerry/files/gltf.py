"""A binary glTF 2 file, put together piece by piece. Each `add` returns the piece's index."""

import json
import struct
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.scene.mesh import Material, Mesh

Json = dict[str, Any]

_COMPONENT_TYPES = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_VERTEX_DATA, _INDEX_DATA = 34962, 34963
_LINEAR, _MIPMAPPED, _CLAMPED, _REPEATED = 9729, 9987, 33071, 10497


class Gltf:
    def __init__(self, extras: Json) -> None:
        asset = {"version": "2.0", "generator": "skerry", "extras": extras}
        self.document: Json = {"asset": asset, "scene": 0, "scenes": [{"nodes": [0]}]}
        self._chunks: list[bytes | memoryview] = []
        self._materials: dict[Material, int] = {}

    def add(self, kind: str, piece: Json) -> int:
        self.document.setdefault(kind, []).append(piece)
        return len(self.document[kind]) - 1

    def add_node(self, parent: int, name: str, **fields: object) -> int:
        node = self.add("nodes", {"name": name, **fields})
        self.document["nodes"][parent].setdefault("children", []).append(node)
        return node

    def add_mesh(self, name: str, parts: Iterable[Mesh]) -> int:
        primitives = []
        for part in parts:
            attributes: dict[str, NDArray[Any]] = {
                "POSITION": part.positions,
                "NORMAL": part.normals,
            }
            if part.uvs is not None:
                attributes["TEXCOORD_0"] = part.uvs
            if part.tangents is not None:
                attributes["TANGENT"] = _with_ones(part.tangents)
            if part.colours is not None:
                attributes["COLOR_0"] = (_with_ones(part.colours).clip(0, 1) * 65535 + 0.5).astype(
                    np.uint16
                )
            primitives.append(
                {
                    "attributes": {key: self._add_array(rows) for key, rows in attributes.items()},
                    "indices": self._add_array(part.triangles.reshape(-1, 1)),
                    "material": self.add_material(part.material),
                }
            )
        return self.add("meshes", {"name": name, "primitives": primitives})

    def has_material(self, material: Material) -> bool:
        return material in self._materials

    def add_material(self, material: Material, colours: bytes = b"", normals: bytes = b"") -> int:
        """Once for each material. Its textures are PNG files, and repeat if it names them."""
        if material not in self._materials:
            shading: Json = {
                "baseColorFactor": [
                    *map(_linear, bytes.fromhex(material.colour)),
                    material.opacity,
                ],
                "metallicFactor": 0,
                "roughnessFactor": material.roughness,
            }
            piece = {
                "name": material.name,
                "pbrMetallicRoughness": shading,
                "alphaMode": "BLEND" if material.opacity < 1 else "OPAQUE",
                "doubleSided": material.is_two_sided,
            }
            if material.is_cut_out:
                piece["alphaMode"] = "MASK"
            if colours:
                shading["baseColorTexture"] = self._add_texture(material, "colours", colours)
            if normals:
                piece["normalTexture"] = self._add_texture(material, "normals", normals)
            self._materials[material] = self.add("materials", piece)
        return self._materials[material]

    def to_bytes(self) -> bytes:
        length = sum(map(len, self._chunks))
        document = self.document | {"buffers": [{"byteLength": length}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        return b"".join(
            [
                struct.pack("<4sII", b"glTF", 2, 12 + 8 + len(text) + 8 + length),
                struct.pack("<I4s", len(text), b"JSON") + text,
                struct.pack("<I4s", length, b"BIN\0"),
                *self._chunks,
            ]
        )

    def _add_texture(self, material: Material, kind: str, png: bytes) -> Json:
        name = f"{material.texture} {kind}".strip()
        image = {"name": name, "mimeType": "image/png", "bufferView": self._add_view(png)}
        # A map is clamped, or the opposite edge would bleed into a tile's.
        wrap = _REPEATED if material.texture else _CLAMPED
        sampler = {"magFilter": _LINEAR, "minFilter": _MIPMAPPED, "wrapS": wrap, "wrapT": wrap}
        texture = {"source": self.add("images", image), "sampler": self.add("samplers", sampler)}
        return {"index": self.add("textures", texture)}

    def _add_array(self, rows: NDArray[Any]) -> int:
        count, components = rows.shape
        data = np.ascontiguousarray(rows, rows.dtype.newbyteorder("<")).ravel().view(np.uint8).data
        target = _VERTEX_DATA if components > 1 else _INDEX_DATA
        accessor = {
            "bufferView": self._add_view(data, target=target),
            "componentType": _COMPONENT_TYPES[rows.dtype.name],
            "count": count,
            "type": f"VEC{components}" if components > 1 else "SCALAR",
        }
        if rows.dtype == np.uint16:  # colours
            accessor["normalized"] = True
        if components == 3:  # positions must state their bounds
            accessor["min"] = [float(column.min()) for column in rows.T]
            accessor["max"] = [float(column.max()) for column in rows.T]
        return self.add("accessors", accessor)

    def _add_view(self, data: bytes | memoryview, **fields: int) -> int:
        offset = sum(map(len, self._chunks))
        self._chunks += [data, bytes(-len(data) % 4)]
        view = {"buffer": 0, "byteOffset": offset, "byteLength": len(data), **fields}
        return self.add("bufferViews", view)


def _with_ones(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """With four columns."""
    return np.pad(rows, [(0, 0), (0, 4 - rows.shape[1])], constant_values=1)


def _linear(byte: int) -> float:
    srgb = byte / 255
    return round(srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4), 5)
