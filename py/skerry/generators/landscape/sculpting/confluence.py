"""One network of the painted streams and the land's own."""

import numpy as np

from skerry.generators.landscape.island.fields import CoarseFields
from skerry.generators.landscape.rivers.network import (
    RiverNetwork,
    highest_downstream,
    lowest_upstream,
    network_of,
)
from skerry.generators.landscape.sculpting.grading import Streams, beds_of
from skerry.generators.landscape.sculpting.pads import clear_of_levels
from skerry.generators.landscape.sculpting.works import Works
from skerry.portable.fields import Field, Indices


def painted_network(streams: Streams) -> RiverNetwork:
    x, y, level_m, half_m = np.array(
        [*streams.points[:, :2].T, streams.level_m, streams.half_width_m], np.float32
    )
    everywhere = np.ones(len(x), bool)
    network = network_of(x, y, level_m, half_m, everywhere, streams.down)
    return network._replace(is_painted=everywhere)


def united(natural: RiverNetwork, works: Works, fields: CoarseFields) -> RiverNetwork:
    """`natural` rivers end where they reach painted water, which then carries theirs."""
    points = clear_of_levels(natural.points, natural.half_width_m, works.pads, works.site)
    natural = natural._replace(x=points[:, 0].astype(np.float32), y=points[:, 1].astype(np.float32))
    if not (streams := works.streams):
        return natural
    painted, count = painted_network(streams), len(natural.down)
    level_m = _through_natural_lakes(painted, streams, works, fields)
    mouths = np.flatnonzero(natural.down == np.arange(count))
    met = _point_in_each_cell(streams, works)[works.site.cells(points[mouths])]
    mouths, met = mouths[met >= 0], met[met >= 0]

    inflow_half_m, floor_m = np.zeros_like(level_m), np.zeros_like(natural.level_m)
    np.maximum.at(inflow_half_m, met, natural.half_width_m[mouths])
    half_m = np.maximum(painted.half_width_m, -lowest_upstream(-inflow_half_m, painted.down))
    floor_m[mouths] = level_m[met]
    floor_m = highest_downstream(floor_m, natural.down)
    down, is_river = natural.down.copy(), streams.lake[met] < 0
    down[mouths[is_river]] = count + painted.down[met[is_river]]
    parts = (
        natural._replace(level_m=np.maximum(natural.level_m, floor_m), down=down),
        painted._replace(level_m=level_m, half_width_m=half_m, down=count + painted.down),
    )
    return RiverNetwork._make(map(np.concatenate, zip(*parts, strict=True)))


def _through_natural_lakes(
    painted: RiverNetwork, streams: Streams, works: Works, fields: CoarseFields
) -> Field:
    """The levels of painted water. A lake on its way has found its own since they were surveyed."""
    cells, in_painted = works.site.cells(streams.points), streams.lake >= 0
    in_lake = in_painted | (fields.lake_shore.take(cells) > 0)
    lake_m = np.where(in_painted, painted.level_m, fields.lake_level_m.take(cells))
    level_m = lowest_upstream(np.where(in_lake, lake_m, painted.level_m), painted.down)
    return highest_downstream(np.where(in_lake, lake_m, level_m), painted.down)


def _point_in_each_cell(streams: Streams, works: Works) -> Indices:
    """The point of the streams that takes the water of each cell, or -1."""
    point_in = np.full(works.ground_m.size, -1)
    for number, (cells, outside_m) in enumerate(works.footprints):
        if len(own := np.flatnonzero(streams.lake == number)):
            point_in[cells[outside_m < 0]] = own[-1]
    beds, points = beds_of(streams, works.site)
    point_in[beds] = points
    return point_in
