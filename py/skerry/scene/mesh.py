"""What a scene is made of. Lengths are metres, with +X east, +Y up and +Z south, as in glTF."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.window import Window

Vectors = NDArray[np.float32]
Triangles = NDArray[np.uint32]  # rows of three vertices, anticlockwise from the front


class Material(NamedTuple):
    name: str
    colour: str  # hexadecimal sRGB
    roughness: float = 1
    opacity: float = 1
    is_two_sided: bool = False
    texture: str = ""  # its name
    is_cut_out: bool = False  # by the texture's alpha


class Mesh(NamedTuple):
    positions: Vectors
    normals: Vectors
    triangles: Triangles
    material: Material
    uvs: Vectors | None = None
    colours: Vectors | None = None  # linear RGB and perhaps alpha, which multiply the material's
    tangents: Vectors | None = None  # the way that u grows, for a normal map


def vectors(*components: NDArray[np.floating] | float) -> Vectors:
    return np.stack(np.broadcast_arrays(*components), axis=-1, dtype=np.float32)


def unit(directions: Vectors) -> Vectors:
    lengths: Vectors = np.sqrt(np.einsum("...c,...c->...", directions, directions))
    return directions / lengths[..., None]


def grid_points(window: Window) -> Vectors:
    """A point for each height, as [row, column, axis], from the window's centre at height 0."""
    across = np.linspace(-window.width / 2, window.width / 2, window.side)
    return vectors(across, window.heights * window.recipe.relief, across[:, None])


def grid_triangles(side: int) -> Triangles:
    """Two for each square of a grid, split from north-east to south-west."""
    north_west = np.arange(side * side, dtype=np.uint32).reshape(side, side)[:-1, :-1, None]
    steps = np.array([0, side, 1, 1, side, side + 1], np.uint32)
    return (north_west + steps).reshape(-1, 3)


def compacted(triangles: NDArray[np.integer]) -> tuple[NDArray[np.integer], Triangles]:
    """The vertices that are used, and the triangles as indices into those."""
    used, renumbered = np.unique(triangles, return_inverse=True)
    return used, renumbered.reshape(-1, 3).astype(np.uint32)


def joined(meshes: list[Mesh]) -> Mesh:
    """Those of one material, which all have `uvs` and `colours`, as one."""
    firsts = np.cumsum([0] + [len(each.positions) for each in meshes]).tolist()
    triangles = [each.triangles + first for each, first in zip(meshes, firsts, strict=False)]
    arrays = {
        name: np.concatenate([getattr(each, name) for each in meshes])
        for name in ("positions", "normals", "uvs", "colours")
    }
    return Mesh(triangles=np.concatenate(triangles), material=meshes[0].material, **arrays)
