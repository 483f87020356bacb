"""A glTF 2 mesh with normals and vertex colours: metres, +Y up, north towards -Z."""

import json
import struct
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.export import samples
from skerry.export.engines import number
from skerry.export.result import Export
from skerry.portable.fingerprint import fingerprint
from skerry.render.normals import normals
from skerry.window import Window

MAX_SIDE = 1025  # two million triangles in about 60 MB; more brings editors to a crawl

_COMPONENT_TYPES = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_VERTEX_DATA, _INDEX_DATA = 34962, 34963


def pack(window: Window, name: str) -> Export:
    size = window.side
    side = min(size, MAX_SIDE)
    mesh = window.resampled(side)
    width, relief = window.width, window.recipe.relief
    across = np.linspace(-width / 2, width / 2, side)
    east, north, up = np.moveaxis(normals(mesh), -1, 0)
    attributes: dict[str, NDArray[Any]] = {
        "POSITION": _vectors(across, mesh.heights * relief, across[:, None]),
        "NORMAL": _vectors(east, up, -north),
        "COLOR_0": _linear(samples.colours(window, side)),
        "TEXCOORD_0": _vectors(*np.meshgrid(*[np.linspace(0, 1, side)] * 2)),
    }
    arrays = [*attributes.values(), _triangles(side)]
    primitive = {
        "attributes": {attribute: index for index, attribute in enumerate(attributes)},
        "indices": len(attributes),
        "material": 0,
    }
    x, y = window.centre
    place = [x or 0, -window.sea_level * relief, -y or 0]  # with the sea at height 0
    document = {
        "asset": {
            "version": "2.0",
            "generator": "skerry",
            "extras": {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)},
        },
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": PurePath(name).stem, "mesh": 0, "translation": place}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"name": "ground", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        **_describe(arrays),
    }
    notes = _steps(name, width)
    if side != size:
        notes[:0] = [f"Resized from {size}×{size} to {side}×{side} vertices, the most in one mesh."]
    return Export({name: _container(document, arrays)}, notes)


def _steps(name: str, width: float) -> list[str]:
    return [
        f"In Blender, choose File > Import > glTF 2.0, and open {name}. Then:",
        "  Viewport Shading: Material Preview (shows the colours)",
        f"  View > Clip End: {number(max(4 * width, 1000))} (the map is {number(width)} m across)",
        "The mesh includes the sea floor. For the water's surface, add a plane at height 0.",
    ]


def _vectors(*components: NDArray[np.floating]) -> NDArray[np.float32]:
    grid = np.stack(np.broadcast_arrays(*components), axis=-1, dtype=np.float32)
    return grid.reshape(-1, len(components))


def _linear(colours: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Opaque vertex colours in linear light, where 8 bits would leave bands in dark water."""
    srgb = np.arange(256) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    opaque = np.pad(colours.reshape(-1, 3), [(0, 0), (0, 1)], constant_values=255)
    return np.asarray(np.rint(linear * 65535), np.uint16)[opaque]


def _triangles(side: int) -> NDArray[np.uint32]:
    """Two triangles for each square of the grid, counter-clockwise from above."""
    north_west = np.arange(side * side, dtype=np.uint32).reshape(side, side)[:-1, :-1, None]
    steps = np.array([0, side, 1, 1, side, side + 1], np.uint32)
    return (north_west + steps).reshape(-1, 1)


def _describe(arrays: list[NDArray[Any]]) -> dict[str, Any]:
    """An accessor and a view for each array, as they lie end to end. Positions come first."""
    accessors: list[dict[str, Any]] = []
    views, offset = [], 0
    for index, array in enumerate(arrays):
        count, components = array.shape
        accessors.append(
            {
                "bufferView": index,
                "componentType": _COMPONENT_TYPES[array.dtype.name],
                "normalized": array.dtype == np.uint16,
                "count": count,
                "type": f"VEC{components}" if components > 1 else "SCALAR",
            }
        )
        target = _VERTEX_DATA if components > 1 else _INDEX_DATA
        views.append(
            {"buffer": 0, "byteOffset": offset, "byteLength": array.nbytes, "target": target}
        )
        offset += array.nbytes
    accessors[0] |= {"min": arrays[0].min(axis=0).tolist(), "max": arrays[0].max(axis=0).tolist()}
    return {"accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": offset}]}


def _container(document: dict[str, Any], arrays: list[NDArray[Any]]) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    binary_length = sum(array.nbytes for array in arrays)
    return b"".join(
        [
            struct.pack("<4sII", b"glTF", 2, 12 + 8 + len(text) + 8 + binary_length),
            struct.pack("<I4s", len(text), b"JSON") + text,
            struct.pack("<I4s", binary_length, b"BIN\0"),
            *(array.astype(array.dtype.newbyteorder("<"), copy=False).data for array in arrays),
        ]
    )
