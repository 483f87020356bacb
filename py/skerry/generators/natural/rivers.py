"""Rivers: smooth curves through the cells that carry most water, cut in at any resolution."""

from math import pi

import numpy as np

from skerry.generators.natural.lakes import Lakes
from skerry.generators.shared.octaves import Octaves
from skerry.portable.arithmetic import cos_sin
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, Indices, coordinates, look_up, ramp, soften, steepness

BANK = 0.0035  # the width of the slope down to a river, as a share of the map
BATCH = 1 << 17  # cells drawn at a time


def trace(
    ground: Field,
    heights: Field,
    drainage: Drainage,
    lakes: Lakes,
    octaves: Octaves,
    amount: float,
    sea_level: float,
) -> tuple[Field, Indices]:
    """Points along every river, as [x, y, bed, half width][reach][point], running downstream,
    and the reach that each flows into, which at the sea is past the last.

    `ground` is the grid that was drained and `heights` the finished one, which has more detail.
    """
    side = drainage.side
    share = drainage.catchment() / (side * side)
    source = 0.0001 / (0.02 + amount * amount)  # the catchment at which a river starts
    nodes = np.flatnonzero(share > source) if amount else np.empty(0, np.intp)
    # A river's last node is the cell of sea that it flows into.
    mouths = nodes[drainage.receivers[nodes] == drainage.sea]
    cells = np.concatenate([drainage.cells[nodes], drainage.targets[mouths]])
    down = np.arange(len(cells))
    down[: len(nodes)] = np.searchsorted(nodes, drainage.receivers[nodes])
    down[np.searchsorted(nodes, mouths)] = np.arange(len(nodes), len(cells))
    flow = share[np.concatenate([nodes, mouths])]

    x, y = courses(ground, cells, down, flow, octaves)

    # The bed follows the finished ground, but never climbs, nor dips below water further down.
    along = drainage.gather(ground, 0)
    floor = np.where(lakes.depth > 0, lakes.level, np.minimum(ground, sea_level + 0.0005))
    bed = np.ones_like(along)
    bed[nodes] = np.minimum(along[nodes], look_up(heights, x, y)[: len(nodes)])
    bed = np.maximum(
        drainage.lowest_upstream(bed), drainage.highest_downstream(drainage.gather(floor, 0))
    )
    beds = np.concatenate(
        [bed[nodes], np.minimum(bed[mouths], ground.ravel()[cells[len(nodes) :]])]
    )
    girth = np.sqrt(flow)
    width = 0.0025 * np.sqrt(girth) + 0.006 * np.minimum(girth, 0.25)
    width *= (0.75 + 0.5 * amount) * np.sqrt(1 - 0.99 * source / flow)  # tapering to the source

    # A quadratic B-spline, so that tributaries join at a tangent.
    points = np.stack([x, y, beds, width])[:, :, None]
    first, second = points[:, down], points[:, down[down]]
    pieces = 2 if len(heights) < 3 * side else 4
    t = np.arange(pieces + 1, dtype=np.float32) / pieces
    curves = first + (points - first) * (0.5 * (1 - t) * (1 - t)) + (second - first) * (0.5 * t * t)
    return curves[:, : len(nodes)], down[: len(nodes)]


def courses(
    ground: Field, cells: Indices, down: Indices, flow: Field, octaves: Octaves
) -> tuple[Field, Field]:
    """Move the nodes off the grid: round the corners, and meander where the land is flat."""
    side = len(ground)
    order = np.argsort(-flow, kind="stable")
    joined, largest = np.unique(down[order], return_index=True)
    up = np.arange(len(cells))
    up[joined] = order[largest]
    moving = down != np.arange(len(cells))

    points = coordinates(side)[0][0][np.stack([cells % side, cells // side])]
    for _ in range(2):
        points += (points[:, up] + points[:, down] - 2 * points) * 0.25 * moving

    # A wave runs up from each mouth. It is longer and wider where the river is larger.
    wavelength = 0.045 + 0.25 * np.sqrt(flow)
    whim = octaves.fractal("meanders", 65, 129, side, 0.7).ravel()[cells]
    phase, hop = moving * (2 * pi) * (2.3 / side) / wavelength, down
    while (hop[hop] != hop).any():
        phase, hop = phase + phase[hop], hop[hop]
    flatness = 0.2 + 0.8 * ramp(steepness(soften(ground)).ravel()[cells], 1.3, 0.3)
    swing = cos_sin(phase + 0.7 * whim)[1].astype(np.float32) * wavelength * flatness * moving
    east, south = points[:, down] - points[:, up]
    swing *= 0.15 / (np.sqrt(east * east + south * south) + 0.3 / side)
    return points[0] - south * swing, points[1] + east * swing


def carve(heights: Field, water: Field, curves: Field) -> None:
    """Cut the rivers into the heights and mark them in `water`, both in place.

    A cell takes the lowest bed that covers it, so every wet cell has a way down to the mouth.
    """
    size = len(heights)
    starts, ends = curves[:, :, :-1].reshape(4, -1), curves[:, :, 1:].reshape(4, -1)
    if not starts.size:
        return
    scale = np.array([(size - 1) / 2, (size - 1) / 2, 1, size], np.float32)[:, None]
    shift = np.array([1, 1, 0, 0], np.float32)[:, None]
    starts, ends = (starts + shift) * scale, (ends + shift) * scale
    bank = BANK * size
    extent = np.abs(ends - starts)[:2].max(axis=0) / 2 + np.maximum(starts[3], ends[3])
    radii = np.ceil(extent + max(bank, 0.5)).astype(np.intp)

    ground, beds = heights.flatten(), np.full(heights.size, np.inf, np.float32)
    in_lake = water.ravel() > 0
    for radius in np.unique(radii).tolist():
        group = np.flatnonzero(radii == radius)
        box = np.arange(-radius, radius + 1, dtype=np.float32)
        for batch in np.array_split(group, 1 + len(group) * len(box) ** 2 // BATCH):
            cells, away, bed, width = surroundings(starts[:, batch], ends[:, batch], box, size)
            cut = np.maximum(ground[cells] - bed, 0) * ramp(away - width, bank + 0.5, 0)
            np.minimum.at(heights.ravel(), cells, ground[cells] - cut)
            wet = np.flatnonzero(away < np.maximum(width + 0.5, 0.75))
            cells, away, bed, width = cells[wet], away[wet], bed[wet], width[wet]
            np.minimum.at(beds, cells, bed)
            cover = np.minimum(width + 0.5 - away, np.minimum(2 * width, 1))
            np.maximum.at(water.ravel(), cells, np.maximum(cover, 0.004))
    np.copyto(heights.ravel(), beds, where=beds < np.inf)
    np.copyto(heights.ravel(), np.minimum(ground, beds), where=in_lake)


def surroundings(
    starts: Field, ends: Field, box: Field, size: int
) -> tuple[Indices, Field, Field, Field]:
    """The cells around each segment, their distance from it, and its bed and width there."""
    (x0, y0, bed, width), (dx, dy, fall, widening) = (
        starts[..., None, None],
        (ends - starts)[..., None, None],
    )
    x = np.clip(np.rint(x0 + dx / 2) + box, 0, size - 1)
    y = np.clip(np.rint(y0 + dy / 2) + box[:, None], 0, size - 1)
    length = np.sqrt(dx * dx + dy * dy) + 1e-6
    ahead = ((x - x0) * dx + (y - y0) * dy) / length
    along = np.clip(ahead / length, 0, 1)
    east, south = x - x0 - along * dx, y - y0 - along * dy
    # The bed climbs on behind the start, or a wide river would fall in steps. It reaches the
    # height of the end a cell early, so that no bend can trap water.
    descent = np.minimum((ahead + 1) / length, 1)
    return (
        (y.astype(np.intp) * size + x.astype(np.intp)).ravel(),
        np.sqrt(east * east + south * south).ravel(),
        (bed + np.maximum(descent, -4) * fall).ravel(),
        (width + along * widening).ravel(),
    )
