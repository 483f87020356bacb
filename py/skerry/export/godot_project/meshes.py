"""A mesh as Godot's own ArrayMesh, whose buffers are laid out as its renderer takes them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from skerry.export.godot_project.resources import Call, External, Resource
from skerry.scene.mesh import Mesh, Triangles, Vectors
from skerry.scene.sheets import Sheet

# Godot's Mesh.ArrayFormat. It upgrades a mesh whose layout is older than its own.
POSITIONS, NORMALS, TANGENTS, COLOURS, UVS, SECOND_UVS, INDICES = 1, 2, 4, 8, 16, 32, 4096
LAYOUT_OF_4_2 = 1 << 35
TRIANGLES = 3
MOST_SHORT_INDICES = 1 << 16
EASTWARD_TANGENT = (65535, 49151)  # each normal must have one, though no shader here reads it

Level = tuple[float, Triangles]  # a coarser set of triangles, after its error


def array_mesh(
    mesh: Mesh | Sheet, material: Resource | External | None = None, levels: Sequence[Level] = ()
) -> Resource:
    """Godot draws the coarsest of the `levels` whose error is less than a pixel."""
    count, low, high = len(mesh.positions), mesh.positions.min(axis=0), mesh.positions.max(axis=0)
    directions = np.empty((count, 4), "<u2")
    directions[:, :2], directions[:, 2:] = _octahedral(mesh.normals), EASTWARD_TANGENT
    attributes = _attributes(mesh)
    surface: dict[str, object] = {
        "format": POSITIONS + NORMALS + TANGENTS + INDICES + sum(attributes) + LAYOUT_OF_4_2,
        "primitive": TRIANGLES,
        "aabb": Call("AABB", [low, high - low]),
        "vertex_count": count,
        "vertex_data": mesh.positions.astype("<f4").tobytes() + directions.tobytes(),
        "index_count": mesh.triangles.size,
        "index_data": _indices(mesh.triangles, count),
    }
    if attributes:
        surface["attribute_data"] = np.hstack(list(attributes.values())).tobytes()
    if levels:
        surface["lods"] = [
            part for error, triangles in levels for part in (error, _indices(triangles, count))
        ]
    if material:
        surface["material"] = material
    return Resource("ArrayMesh", {"_surfaces": [surface]})


def _attributes(mesh: Mesh | Sheet) -> dict[int, NDArray[np.uint8]]:
    """Rows of bytes, in the order in which each vertex has them."""
    if isinstance(mesh, Sheet):
        return {UVS: _float_bytes(mesh.uv), SECOND_UVS: _float_bytes(mesh.uv2)}
    colours = {} if mesh.colours is None else {COLOURS: _colour_bytes(mesh.colours)}
    return colours | ({} if mesh.uvs is None else {UVS: _float_bytes(mesh.uvs)})


def _float_bytes(rows: Vectors) -> NDArray[np.uint8]:
    return np.ascontiguousarray(rows, "<f4").view(np.uint8)


def _indices(triangles: Triangles, vertex_count: int) -> bytes:
    """In Godot a triangle's front is its clockwise side."""
    width = "<u2" if vertex_count <= MOST_SHORT_INDICES else "<u4"
    return triangles[:, ::-1].astype(width).tobytes()


def _colour_bytes(colours: Vectors) -> NDArray[np.uint8]:
    """Half the root of each linear colour: a byte then holds dark shades, and tints up to 4."""
    packed = np.full((len(colours), 4), 255, np.uint8)
    packed[:, :3] = np.rint(np.sqrt(colours.clip(0, 4)) * 127.5)
    return packed


def _octahedral(normals: Vectors) -> NDArray[np.uint16]:
    """Each is put on an octahedron, whose far half is then folded out into a square's corners."""
    points = normals / np.abs(normals).sum(axis=1, keepdims=True).clip(1e-9)
    near = points[:, :2]
    folded = (1 - np.abs(near[:, ::-1])) * np.where(near < 0, -1, 1)
    square = np.where(points[:, 2:] < 0, folded, near)
    shorts: NDArray[np.uint16] = np.rint((square + 1) * 32767.5).astype(np.uint16)
    return shorts
