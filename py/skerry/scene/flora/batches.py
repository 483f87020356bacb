"""Trees and rocks merged into a few meshes, for files that cannot hold instances."""

from math import inf

import numpy as np

from skerry.pieces import Pieces
from skerry.places.masks import Mask
from skerry.portable.arithmetic import Floats
from skerry.scene.flora.models import Flora
from skerry.scene.mesh import Mesh, Vectors, joined, vectors

SQUARES = 4  # along each side of a window. Each is a mesh, which an engine can leave undrawn
NEAR_VERTICES, FAR_VERTICES = 200_000, 400_000  # at most, in all. A vertex takes about 50 bytes


def batches(flora: Flora, stands: dict[str, Vectors], viewpoints: Floats) -> Pieces[list[Mesh]]:
    """What is nearest to the `viewpoints`, which are rows of x, y and z, has its near form.

    Beyond that there are no shrubs, and the rest are thinned if they are too many.
    """
    if not stands:
        return []
    is_near = _nearest(flora, stands, viewpoints)
    models = {name: flora.models[name] for name in stands}
    forms = [(models[name].near, rows[is_near[name]]) for name, rows in stands.items()]
    far = [
        (model.far, stands[name][~is_near[name]])
        for name, model in models.items()
        if model.far_m == inf or not model.sways
    ]
    share = FAR_VERTICES / max(sum(len(mesh.positions) * len(rows) for mesh, rows in far), 1)
    forms += [(mesh, rows[: int(share * len(rows))]) for mesh, rows in far]
    reach = max(float(np.abs(rows[:, [0, 2]]).max()) for rows in stands.values()) + 1
    squares = [
        ((rows[:, [0, 2]] / reach + 1) * SQUARES // 2 * (1, SQUARES)).sum(1) for _, rows in forms
    ]
    meshes = []
    for square in np.unique(np.concatenate(squares)):
        pairs = zip(forms, squares, strict=True)
        meshes.append(joined([copies(mesh, rows[at == square]) for (mesh, rows), at in pairs]))
        yield float(square) / SQUARES**2
    return meshes


def copies(mesh: Mesh, rows: Vectors) -> Mesh:
    """One for each row of `stands`."""
    assert mesh.uvs is not None and mesh.colours is not None
    cos, sin = np.cos(rows[:, 4:5]), np.sin(rows[:, 4:5])
    positions, normals = (
        vectors(x * cos + z * sin, y, z * cos - x * sin)
        for x, y, z in (mesh.positions.T, mesh.normals.T)
    )
    firsts = np.arange(len(rows), dtype=np.uint32) * len(mesh.positions)
    return Mesh(
        (rows[:, None, :3] + positions * rows[:, None, 3:4]).reshape(-1, 3),
        normals.reshape(-1, 3),
        (firsts[:, None, None] + mesh.triangles).reshape(-1, 3),
        mesh.material,
        uvs=np.tile(mesh.uvs, (len(rows), 1)),
        colours=(rows[:, None, 5:] * mesh.colours).clip(0, 1).reshape(-1, 3),
    )


def _nearest(flora: Flora, stands: dict[str, Vectors], viewpoints: Floats) -> dict[str, Mask]:
    x, _, z = np.concatenate(list(stands.values()))[:, :3].T
    away = np.full(len(x), inf)
    for east, _, south in viewpoints:
        away = np.minimum(away, np.hypot(x - east, z - south))
    counts = [len(rows) for rows in stands.values()]
    costs = np.repeat([len(flora.models[name].near.positions) for name in stands], counts)
    order, is_near = np.argsort(away, kind="stable"), np.zeros(len(x), bool)
    is_near[order] = costs[order].cumsum() <= NEAR_VERTICES
    return dict(zip(stands, np.split(is_near, np.cumsum(counts)[:-1]), strict=True))
