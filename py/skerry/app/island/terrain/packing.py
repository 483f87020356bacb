"""Arrays as the scripts of site/ui/terrain take them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.app.kit.pictures import Pixels, packed
from skerry.scene.mesh import Mesh, Vectors

Packed = dict[str, Any]
Quarters = NDArray[np.intp]  # 0 to 3: north-west, north-east, south-west, south-east


def floats(numbers: NDArray[np.floating]) -> bytes:
    return numbers.astype(np.float32, copy=False).tobytes()


def rgba(pixels: Pixels) -> list[Any]:
    """WebGL makes smaller copies only of pictures that have four channels."""
    if pixels.shape[2] == 3:
        pixels = np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])
    return packed(pixels)


def quarters_at(x: Vectors, z: Vectors) -> Quarters:
    return (x >= 0) + 2 * (z >= 0).astype(np.intp)


def by_quarter(triangles: NDArray[np.uint32], quarters: Quarters) -> Packed:
    """Sorted, with the number of corners at which each quarter's end."""
    ends = 3 * np.bincount(quarters, minlength=4).cumsum()
    return {
        "triangles": triangles[quarters.argsort(kind="stable")].tobytes(),
        "ends": ends.tolist(),
    }


def shape_of(mesh: Mesh) -> Packed:
    count = len(mesh.positions)
    return {
        "position": floats(mesh.positions),
        "normal": floats(mesh.normals),
        "colour": floats(np.ones((count, 3)) if mesh.colours is None else mesh.colours),
        "uv": floats(np.zeros((count, 2)) if mesh.uvs is None else mesh.uvs),
        "triangles": mesh.triangles.astype(np.uint32, copy=False).tobytes(),
    }


def in_one(meshes: Sequence[Mesh]) -> Mesh:
    """With their materials' colours on their vertices, and both sides of what has two."""
    triangles, colours, first = [], [], 0
    for positions, _, own, material, *_ in meshes:
        triangles += [own + first, own[:, ::-1] + first][: 1 + material.is_two_sided]
        linear = (np.frombuffer(bytes.fromhex(material.colour), np.uint8) / 255) ** 2.2
        colours.append(np.broadcast_to(linear, positions.shape))
        first += len(positions)
    return meshes[0]._replace(
        positions=np.concatenate([each.positions for each in meshes]),
        normals=np.concatenate([each.normals for each in meshes]),
        triangles=np.concatenate(triangles),
        colours=np.concatenate(colours, dtype=np.float32),
    )
