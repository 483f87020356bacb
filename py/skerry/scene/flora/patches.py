"""Plants and rocks are made of patches: grids of vertices, which each show a cell of the atlas."""

from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.scene.mesh import Material, Mesh

UP = np.array([0.0, 1.0, 0.0])
ATLAS_SIDE = 1024


class Cell(NamedTuple):
    """A rectangle of the atlas, in texels."""

    top: int
    left: int
    height: int
    width: int

    @property
    def texels(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def inset(self, by: int) -> "Cell":
        return Cell(self.top + by, self.left + by, self.height - 2 * by, self.width - 2 * by)


class Patches(NamedTuple):
    """Arrays are [patch, row, column, axis]. From the front, rows run up and columns right."""

    points: Floats
    normals: Floats
    shades: Floats  # linear colours, which multiply the atlas
    cell: Cell  # which each patch shows whole
    is_thin: bool = False  # it is seen from behind too

    def spread(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Points, normals, shades and atlas coordinates, with a value for every vertex."""
        shape, cell = self.points.shape, self.cell
        u = cell.left + np.linspace(0, cell.width, shape[2])
        v = cell.top + np.linspace(cell.height, 0, shape[1])[:, None]
        uvs = np.stack(np.broadcast_arrays(u, v), axis=-1) / ATLAS_SIDE
        return (
            self.points,
            np.broadcast_to(normalised(self.normals), shape),
            np.broadcast_to(self.shades, shape),
            np.broadcast_to(uvs, (*shape[:3], 2)),
        )


def normalised(directions: Floats) -> Floats:
    lengths: Floats = np.sqrt((directions * directions).sum(axis=-1, keepdims=True))
    return np.asarray(directions / lengths.clip(1e-9))


def outward(turns: Floats) -> Floats:
    """Level unit steps, anticlockwise from the east as seen from above."""
    angles = 2 * np.pi * turns
    return np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=-1)


def tubes(spines: Floats, radii: Floats, sides: int, shades: Floats, cell: Cell) -> Patches:
    """Round each of some lines, which are [tube, point, axis]."""
    ahead = normalised(np.gradient(spines, axis=1))
    # One reference for a whole tube, and well off its line, so that its rings do not twist.
    reference = np.eye(3)[np.abs(ahead).max(axis=1).argmin(axis=1)][:, None]
    right = normalised(np.cross(ahead, reference))
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    out = np.cos(angles) * right[:, :, None] + np.sin(angles) * np.cross(ahead, right)[:, :, None]
    return Patches(spines[:, :, None] + out * radii[..., None, None], out, shades, cell)


def cards(feet: Floats, ups: Floats, rights: Floats) -> Floats:
    """The corners of rectangles, from the middle of each one's foot, its height and its width."""
    rows, columns = np.array([0.0, 1.0])[:, None, None], np.array([-0.5, 0.5])[:, None]
    corners: Floats = feet[:, None, None] + rows * ups[:, None, None]
    return np.asarray(corners + columns * rights[:, None, None])


def mesh_of(parts: list[Patches], material: Material) -> Mesh:
    """A thin patch has both windings, since engines flip the normals of a two-sided material."""
    triangles, first = [], 0
    for part in parts:
        shape = part.points.shape[:3]
        numbers = first + np.arange(np.prod(shape)).reshape(shape)
        steps = np.array([0, 1, shape[2] + 1, 0, shape[2] + 1, shape[2]])
        fronts = (numbers[:, :-1, :-1, None] + steps).reshape(-1, 3)
        triangles += [fronts, fronts[:, ::-1]] if part.is_thin else [fronts]
        first += numbers.size
    points, normals, shades, uvs = (
        np.concatenate([each.reshape(-1, each.shape[-1]) for each in arrays], dtype=np.float32)
        for arrays in zip(*(part.spread() for part in parts), strict=True)
    )
    indices = np.concatenate(triangles).astype(np.uint32)
    return Mesh(points, normals, indices, material, uvs=uvs, colours=shades.clip(0, 1))
