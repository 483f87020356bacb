"""The one flat mesh that every chunk of land is drawn with. A shader lifts it to the heights.

Each level of detail leaves out every other row and column of the one before, but keeps all the
vertices on its edge. So chunks meet without a crack, whatever their levels.
"""

import numpy as np

from skerry.export.godot_project.meshes import array_mesh
from skerry.export.godot_project.resources import Resource
from skerry.scene.mesh import Material, Mesh, Triangles, grid_triangles, vectors

CHUNKS_ACROSS = 8  # at most, as each is a draw call
FEWEST_CELLS, FEWEST_SQUARES = 16, 8  # across a chunk, and across its coarsest level
ERROR_PER_CELL = 0.12  # how far a level strays from the heights, for each cell between its vertices


def chunk_cells(side: int) -> int:
    """Cells across a chunk of a land with so many heights across. It is a power of two.

    >>> chunk_cells(1025), chunk_cells(600), chunk_cells(33)
    (128, 128, 16)
    """
    return max(1 << ((side - 2) // CHUNKS_ACROSS).bit_length(), FEWEST_CELLS)


def chunk_mesh(cells: int) -> Resource:
    """A cell is one unit across."""
    across = np.arange(cells + 1.0)
    positions = vectors(across, 0, across[:, None]).reshape(-1, 3)
    up = vectors(0, np.ones(len(positions)), 0)
    steps = [1 << power for power in range(1, (cells // FEWEST_SQUARES).bit_length())]
    levels = [(ERROR_PER_CELL * step, coarse_triangles(cells, step)) for step in steps]
    mesh = Mesh(positions, up, grid_triangles(cells + 1), Material("ground", "ffffff"))
    return array_mesh(mesh, levels=levels)


def coarse_triangles(cells: int, step: int) -> Triangles:
    """Squares `step` cells across, inside a border that fans out to every vertex of the edge."""
    grid = np.arange((cells + 1) ** 2, dtype=np.uint32).reshape(cells + 1, -1)
    inner = grid[step:-1:step, step:-1:step]
    parts = [inner.ravel()[grid_triangles(len(inner))]]
    nearest = (np.arange(cells) + step // 2) // step - 1  # of the inner row, to each cell of edge
    for quarter in range(4):
        edge, row = np.rot90(grid, quarter)[0], np.rot90(inner, quarter)[0]
        hubs = row[nearest.clip(0, len(row) - 1)]
        parts.append(np.column_stack([edge[:-1], hubs, edge[1:]]))
        between_fans = np.column_stack([edge[1:-1], hubs[:-1], hubs[1:]])
        parts.append(between_fans[hubs[:-1] != hubs[1:]])
    return np.concatenate(parts)
