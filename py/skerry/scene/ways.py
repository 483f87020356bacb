"""Fields, roads, streets and squares, as one sheet on the ground.

Its `uv` is metres across and along, at life size, and its `uv2` is the material's layer and the
half width. A road is measured from its middle line and from just beyond its nearer end, so that
its edges can fray. A field or a square has a half width of 0, and is cut at its edge.
"""

from collections.abc import Iterator

import numpy as np

from skerry.pieces import Pieces
from skerry.portable.arithmetic import Floats
from skerry.scene.ground import GroundMesh
from skerry.scene.materials import LAYERS
from skerry.scene.mesh import vectors
from skerry.scene.nearby import Shape
from skerry.scene.ribbons import ribbons
from skerry.scene.sheets import Sheet, joined, patch_of

VERGE = 1.3  # a ribbon's width, in widths of its road
AREAS_AT_ONCE = 1 << 15  # samples
ROAD, PAVING = LAYERS.index("road"), LAYERS.index("paving")


def ways(ground: GroundMesh, shapes: dict[str, list[Shape]], life: float) -> Pieces[Sheet]:
    """In the order in which they are painted."""
    fields = [(each.points, LAYERS.index(each.details["crop"])) for each in shapes["field"]]
    steps = [
        _areas(ground, fields, life),
        _lines(ground, shapes["road"], ROAD, life),
        _lines(ground, shapes["street"] + shapes["high street"], PAVING, life),
        _areas(ground, [(each.points, PAVING) for each in shapes["square"]], life),
    ]
    sheets = []
    for done, step in enumerate(steps):
        for sheet in step:
            sheets.append(sheet)
            yield done / len(steps)
    return joined(sheets)


def _lines(ground: GroundMesh, shapes: list[Shape], layer: int, life: float) -> Iterator[Sheet]:
    lines = [
        np.column_stack([points[:, :2], np.full(len(points), VERGE * details["width"] / 2)])
        for points, details in shapes
        if not details.get("bridge")
    ]
    for whole in ribbons(ground, lines, []):
        whole = whole.given(share=whole.values["across"] / whole.values["reach"])
        whole = whole.bands("share", (-1, 1))
        for near, far in ("past_start", "before_end"), ("before_end", "past_start"):
            patch = whole.inside(whole.values[far] - whole.values[near])
            patch = patch.inside(patch.values[near] + patch.values["reach"])
            across, along, reach = (patch.values[key] / life for key in ("across", near, "reach"))
            yield patch.sheet(vectors(across, along + reach), vectors(layer, reach / VERGE))


def _areas(ground: GroundMesh, areas: list[tuple[Floats, int]], life: float) -> Iterator[Sheet]:
    """Each is a convex ring of four corners, and a layer. Rows run along its longer side."""
    if not areas:
        return
    rings, layers = (np.array(each) for each in zip(*areas, strict=True))
    edges = np.diff(rings, axis=1)
    lengths_m = np.sqrt((edges * edges).sum(axis=2, keepdims=True)).clip(1e-9)
    inward = edges[..., ::-1] * (1, -1) / lengths_m
    inward *= np.sign(((rings[:, 2] - rings[:, 0]) * inward[:, 0]).sum(axis=1))[:, None, None]
    across = inward[np.arange(len(rings)), lengths_m[..., 0].argmax(axis=1)]
    low, high = rings.min(axis=1) - 1.01 * ground.cell_m, rings.max(axis=1) + 1.01 * ground.cell_m
    sizes = ((high - low) / ground.cell_m).clip(None, len(ground.points)).prod(axis=1)
    batches = sizes.cumsum() // AREAS_AT_ONCE
    for batch in sorted({*batches.tolist()}):
        some = np.flatnonzero(batches == batch)
        at, samples = ground.samples_within(low[some], high[some])
        at, places = some[at], ground.points.reshape(-1, 3)[samples, ::2]
        (x, z), (east, south) = (places - rings[at, 0]).T / life, across[at].T
        patch = patch_of(
            ground,
            at.astype(np.int64) * len(ground.points) ** 2 + samples,
            depths=((places[:, None] - rings[at, :4]) * inward[at]).sum(axis=2),
            uv=np.column_stack([x * east + z * south, z * east - x * south]),
            layer=layers[at].astype(float),
        )
        for edge in range(4):
            patch = patch.inside(patch.values["depths"][:, edge])
        yield patch.sheet(patch.values["uv"].astype(np.float32), vectors(patch.values["layer"], 0))
