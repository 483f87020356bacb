"""What lies beyond a window that is drawn alone: the sea, and a bed that sinks under it."""

import numpy as np

from skerry.render.climates import DEPTHS
from skerry.scene.ground import EARTH, GroundMesh
from skerry.scene.mesh import Mesh, Triangles, Vectors, vectors
from skerry.scene.water import SEA
from skerry.window import Window

RADIUS_WIDTHS, LEAST_RADIUS_M = 10, 80_000
# Each ring of the apron: how far out it lies, in half widths, and the share that it has sunk.
RINGS = ((1, 0), (1.04, 0.06), (1.12, 0.25), (1.3, 0.65), (1.6, 1), (3, 1), (8, 1))
SEA_RINGS = (0.002, 0.01, 0.03, 0.1, 0.3, 1)  # of the radius; depth is poor in a vast triangle
SEA_POINTS = 9  # along each side of the square from which a disc is rounded


def radius_m(window: Window) -> float:
    return max(RADIUS_WIDTHS * window.width, LEAST_RADIUS_M)


def sea(window: Window) -> Mesh:
    line = np.linspace(-1, 1, SEA_POINTS)
    rim = _rim(vectors(line, 0, line[:, None]))
    rim /= np.sqrt((rim * rim).sum(axis=1, keepdims=True))
    rings = np.concatenate([rim * np.float32(share * radius_m(window)) for share in SEA_RINGS])
    positions = np.concatenate([rings, vectors(0.0, 0.0, 0.0)[None]])
    positions[:, 1] = window.sea_level * window.recipe.relief
    around = np.arange(len(rim))
    middle = np.column_stack([np.full(len(rim), len(rings)), around, np.roll(around, -1)])
    triangles = np.concatenate([middle.astype(np.uint32), _between(len(SEA_RINGS), len(rim))])
    return Mesh(positions, vectors(0 * positions[:, 0], 1, 0), triangles, SEA)


def apron(window: Window, ground: GroundMesh, life: float) -> Mesh:
    """Its first ring is the ground's own rim."""
    rim, half_m = _rim(ground.points), window.width / 2
    floor_m = window.sea_level * window.recipe.relief - DEPTHS[-1] * life
    outward = rim[:, ::2] / np.sqrt((rim[:, ::2] ** 2).sum(axis=1, keepdims=True))
    rings, heights = [], rim[:, 1]
    for out, sunk in (*RINGS, (0.8 * radius_m(window) / half_m, 1)):
        x, z = (rim[:, ::2] + sunk * (outward * half_m * 1.2 - rim[:, ::2])).T * out
        rings.append(vectors(x, heights + sunk * (floor_m - heights), z))
        heights = _smoothed(heights, max(round(len(rim) * (out - 1) / 40), len(rim) // 200))
    positions = np.concatenate(rings)
    normals = vectors(0 * positions[:, 0], 1, 0)
    normals[: len(rim)] = _rim(ground.normals)
    return Mesh(positions, normals, _between(len(rings), len(rim)), EARTH)


def _rim(grid: Vectors) -> Vectors:
    """Anticlockwise from above, from the north-west corner."""
    return np.concatenate([grid[:-1, 0], grid[-1, :-1], grid[:0:-1, -1], grid[0, :0:-1]])


def _smoothed(ring: Vectors, reach: int) -> Vectors:
    """Or each bump of the rim would run out to sea as a spoke."""
    sums = np.pad(ring, (reach + 1, reach), "wrap").cumsum(dtype=float)
    means: Vectors = (sums[2 * reach + 1 :] - sums[: len(ring)]) / (2 * reach + 1)
    return means


def _between(rings: int, points: int) -> Triangles:
    inner = np.arange((rings - 1) * points, dtype=np.uint32).reshape(-1, points)
    following = np.roll(inner, -1, axis=1)
    corners = [inner, inner + points, following, following, inner + points, following + points]
    return np.stack(corners, axis=-1).reshape(-1, 3)
