"""Surfaces that are cut from the ground's own triangles, and so lie on it exactly.

A vertex carries numbers, such as how far it is from the middle of a road. Each is linear within a
triangle, so a cut along one of its values is straight and true however large the cells are.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Indices
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Triangles, Vectors, compacted, unit

# By the number of corners that are kept: triangles whose vertices each lie from a kept corner
# towards another corner. Corner 0 is the odd one out.
KEPT_PARTS = {
    1: [[(0, 0), (0, 1), (0, 2)]],
    2: [[(1, 0), (1, 1), (2, 2)], [(1, 0), (2, 2), (2, 0)]],
    3: [[(0, 0), (1, 1), (2, 2)]],
}


class Sheet(NamedTuple):
    """A mesh for one of the functions of `shading`, which say what its coordinates mean."""

    positions: Vectors
    normals: Vectors
    triangles: Triangles
    uv: Vectors
    uv2: Vectors


class Patch(NamedTuple):
    """Part of the ground. It always has "position" and "normal" among its values."""

    values: dict[str, Floats]  # each has a row for each vertex
    triangles: Triangles

    def given(self, **values: Floats) -> "Patch":
        return self._replace(values=self.values | values)

    def inside(self, depth: Floats) -> "Patch":
        """The part where `depth`, which has a value for each vertex, is positive."""
        start, end, triangles = kept_parts(self.triangles, depth > 0)
        share = depth[start] / np.where(start == end, np.inf, depth[start] - depth[end])
        values: dict[str, Floats] = {
            name: rows[start] + ((rows[end] - rows[start]).T * share).T
            for name, rows in self.values.items()
        }
        return Patch(values, triangles)

    def bands(self, name: str, edges: Sequence[float]) -> "Patch":
        """The part between the first and last of some values, with vertices along each of them."""
        parts = []
        for low, high in pairwise(edges):
            above = self.inside(self.values[name] - low)
            parts.append(above.inside(high - above.values[name]))
        values = {key: np.concatenate([each.values[key] for each in parts]) for key in self.values}
        return Patch(values, _renumbered([(each.values[name], each.triangles) for each in parts]))

    def sheet(self, uv: Vectors, uv2: Vectors) -> Sheet:
        positions, normals = (self.values[key].astype(np.float32) for key in ("position", "normal"))
        return Sheet(positions, unit(normals), self.triangles, uv, uv2)


def kept_parts(
    triangles: Triangles, is_kept: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.int64], Triangles]:
    """New vertices, each between a kept vertex and another, and triangles of those.

    A new vertex depends on those two alone, so tiles agree on it.
    """
    kept = is_kept[triangles]
    count = kept.sum(axis=1)
    odd = np.where(count == 1, kept.argmax(axis=1), kept.argmin(axis=1))
    turned = np.take_along_axis(triangles, (odd[:, None] + np.arange(3)) % 3, axis=1)
    pairs = [turned[count == number][:, pieces] for number, pieces in KEPT_PARTS.items()]
    start, end = np.concatenate([each.reshape(-1, 2) for each in pairs]).astype(np.int64).T
    used, renumbered = compacted(start * len(is_kept) + end)
    start, end = np.divmod(used, max(len(is_kept), 1))
    return start, end, renumbered


def patch_of(ground: GroundMesh, keys: NDArray[np.int64], **values: Floats) -> Patch:
    """The squares that have all four corners among `keys`, which must be in order.

    A key is a sample's index plus a multiple of the grid's size. Each multiple is another copy of
    the grid, so that two roads can cover the same ground.
    """
    side = len(ground.points)
    samples: Indices = (keys % side**2).astype(np.intp)
    wanted = keys[:, None] + np.array([0, 1, side, side + 1])
    corners = np.searchsorted(keys, wanted).clip(None, len(keys) - 1)
    is_whole = (keys[corners] == wanted).all(axis=1) & (np.max(divmod(samples, side), 0) < side - 1)
    triangles = corners[is_whole][:, [0, 2, 1, 1, 2, 3]].reshape(-1, 3).astype(np.uint32)
    position, normal = (grid.reshape(-1, 3)[samples] for grid in (ground.points, ground.normals))
    return Patch({"position": position, "normal": normal, **values}, triangles)


def joined(sheets: Sequence[Sheet]) -> Sheet:
    three, two = np.empty((0, 3), np.float32), np.empty((0, 2), np.float32)
    sheets = [Sheet(three, three, three.astype(np.uint32), two, two), *sheets]
    whole = Sheet._make(map(np.concatenate, zip(*sheets, strict=True)))
    return whole._replace(triangles=_renumbered([(each.uv, each.triangles) for each in sheets]))


def chosen(sheet: Sheet, is_chosen: NDArray[np.bool_]) -> Sheet:
    """Some of its triangles, with only their own vertices."""
    used, triangles = compacted(sheet.triangles[is_chosen])
    positions, normals, _, uv, uv2 = sheet
    return Sheet(positions[used], normals[used], triangles, uv[used], uv2[used])


def _renumbered(parts: Sequence[tuple[Floats, Triangles]]) -> Triangles:
    """The triangles of several meshes, once their vertices are put end to end."""
    firsts = np.cumsum([0, *(len(vertices) for vertices, _ in parts)]).tolist()
    return np.concatenate([each + first for (_, each), first in zip(parts, firsts, strict=False)])
