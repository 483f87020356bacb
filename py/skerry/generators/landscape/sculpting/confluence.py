"""One network of the painted streams and the land's own, with a waterfall at every cliff."""

from typing import Any

import numpy as np

from skerry.generators.landscape.grids import highest_near
from skerry.generators.landscape.island.fields import CoarseFields
from skerry.generators.landscape.rivers.network import RiverNetwork, hops, network_of, upstream
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.grading import FALL_CELLS, Streams, beds_of
from skerry.generators.landscape.sculpting.pads import clear_of_levels
from skerry.generators.landscape.sculpting.works import Works
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices

LEAST_FALL_M = 3
LIP_HEIGHTS = 0.04  # between the four nodes that make a fall sheer, in the cliff's heights
USUAL_SLOPE, SHEEREST = 0.3, 14  # `plunge` is a slope as a multiple of the first, up to the second
PLUNGE_NODES = 4  # on either side of a steep step


def painted_network(streams: Streams) -> RiverNetwork:
    x, y, level_m, half_m = np.array(
        [*streams.points[:, :2].T, streams.level_m, streams.half_width_m], np.float32
    )
    everywhere = np.ones(len(x), bool)
    return network_of(x, y, level_m, half_m, everywhere, streams.down)._replace(
        is_painted=everywhere
    )


def united(
    natural: RiverNetwork, works: Works, fields: CoarseFields
) -> tuple[RiverNetwork, Floats]:
    """The network and its waterfalls. `natural` rivers end where they reach painted water."""
    if not (works.pads or works.cliffs or works.streams):
        return natural, np.empty((0, 4))
    room_m = 1.5 * natural.half_width_m.astype(float) + 2
    points = clear_of_levels(np.column_stack(natural[:2]).astype(float), room_m, works.pads)
    rivers = natural._replace(x=points[:, 0].astype("f4"), y=points[:, 1].astype("f4"))
    if works.streams:
        rivers = _joined(rivers, works.streams, works, fields)
    rivers, waterfalls = _with_waterfalls(_past_sea_cliffs(rivers, works), works)
    return _with_plunges(rivers), waterfalls


def _joined(
    natural: RiverNetwork, streams: Streams, works: Works, fields: CoarseFields
) -> RiverNetwork:
    site, painted, count = works.site, painted_network(streams), len(natural.down)
    cells = site.cells(streams.points)
    # A natural lake that a painted river runs through has found its level since the survey.
    is_near_lake = (highest_near(fields.lake_shore).take(cells) > 0) & (streams.lake < 0)
    lake_m = fields.lake_level_m.take(cells)
    in_lake = is_near_lake & (fields.lake_shore.take(cells) > 0)
    level_m = _never_climbing(np.where(in_lake, lake_m, painted.level_m), painted.down)
    level_m = _highest_downstream(np.where(in_lake, lake_m, level_m), painted.down)

    point_in = np.full(fields.ground_m.size, -1)
    for number, (under, outside_m) in enumerate(works.footprints):
        if len(own := np.flatnonzero(streams.lake == number)):
            point_in[under[outside_m < 0]] = own[-1]
    beds, points = beds_of(streams, site)
    point_in[beds] = points
    mouths = np.flatnonzero(natural.down == np.arange(count))
    met = point_in[site.cells(np.column_stack(natural[:2])[mouths].astype(float))]
    mouths, met = mouths[met >= 0], met[met >= 0]

    half_m, floor_m = np.zeros_like(level_m), np.zeros_like(natural.level_m)
    np.maximum.at(half_m, met, natural.half_width_m[mouths])
    half_m = np.maximum(painted.half_width_m, -_never_climbing(-half_m, painted.down))
    floor_m[mouths] = level_m[met]
    down, is_river = natural.down.copy(), streams.lake[met] < 0
    down[mouths[is_river]] = count + painted.down[met[is_river]]
    floor_m = _highest_downstream(floor_m, natural.down)
    parts = (
        natural._replace(level_m=np.maximum(natural.level_m, floor_m), down=down),
        painted._replace(level_m=level_m, half_width_m=half_m, down=count + painted.down),
    )
    return RiverNetwork._make(map(np.concatenate, zip(*parts, strict=True)))


def _past_sea_cliffs(rivers: RiverNetwork, works: Works) -> RiverNetwork:
    """A cliff's buttresses stand beyond the coarse coast, so a river there must run further out."""
    for cliff in works.cliffs:
        reach_m = cliff.height_m + FALL_CELLS * works.site.grid.spacing_m
        points, count = np.column_stack(rivers[:2]).astype(float), len(rivers.down)
        mouths = lines.within_bounds(points, cliff.line, reach_m)
        mouths = mouths[rivers.down[mouths] == mouths]
        away_m = lines.norm(points[mouths, None] - cliff.line)
        at = away_m.argmin(axis=1)
        offing = cliff.line[at] - lines.rightward(cliff.line)[at] * reach_m
        is_short = (away_m.min(axis=1) < reach_m) & (rivers.level_m[mouths] < LEAST_FALL_M)
        is_short &= works.site.read(works.ground_m, offing) < 0
        mouths, (x, y) = mouths[is_short], np.repeat(offing[is_short], 2, 0).T.astype(np.float32)
        down = rivers.down.copy()
        down[mouths] = count + 2 * np.arange(len(mouths))
        onward = count + (np.arange(len(x)) | 1)
        rivers = _with_nodes(
            rivers._replace(down=down), np.repeat(mouths, 2), x=x, y=y, down=onward
        )
    return rivers


def _with_nodes(rivers: RiverNetwork, like: Indices, **own: Any) -> RiverNetwork:
    """With copies of some nodes, but for the fields that are given."""
    copies = RiverNetwork._make(each[like] for each in rivers)._replace(**own)
    return RiverNetwork._make(map(np.concatenate, zip(rivers, copies, strict=True)))


def _with_waterfalls(rivers: RiverNetwork, works: Works) -> tuple[RiverNetwork, Floats]:
    """The coarse ground has a ramp at a cliff. All of a river's descent on it is made one drop."""
    points, level_m = np.column_stack(rivers[:2]).astype(float), rivers.level_m.copy()
    down, up = rivers.down.copy(), upstream(rivers.down, rivers.half_width_m)
    near = np.flatnonzero(highest_near(works.by_cliff.astype("f4")).take(works.site.cells(points)))
    reach_m = FALL_CELLS * works.site.grid.spacing_m
    parents, added, falls = list[int](), list[Floats](), list[tuple[float, ...]]()
    for cliff in works.cliffs:
        steps, shares, sides = lines.crossings(points[near], points[rivers.down[near]], cliff.line)
        for node, share in zip(near[steps[sides > 0]].tolist(), shares[sides > 0], strict=True):
            below = int(rivers.down[node])
            step = points[below] - points[node]
            lip = points[node] + share * step
            at = int(lines.norm(cliff.line - lip).argmin())
            above, beyond = (
                _run(start, way, points, lip, reach_m)
                for start, way in ((node, up), (below, rivers.down))
            )
            top_m = max(min(level_m[above[-1]], cliff.top_m[at]), level_m[node])
            pool_m = min(max(level_m[beyond[-1]], cliff.foot_m[at] - 2), level_m[below])
            if top_m - pool_m < LEAST_FALL_M or down[node] != below or cliff.strength[at] < 0.2:
                continue
            level_m[above], level_m[beyond] = (
                level_m[above].clip(top_m),
                level_m[beyond].clip(0, pool_m),
            )
            gap = LIP_HEIGHTS * (top_m - pool_m) / lines.norm(step)
            places = (share + gap * np.array([-2, -1, 1, 2])).clip(0.01, 0.99)
            added.append(
                np.column_stack([points[node] + places[:, None] * step, [top_m] * 2 + [pool_m] * 2])
            )
            down[node] = len(down) + 4 * len(parents)
            parents.append(node)
            if rivers.is_wet[node]:
                falls.append((*lip, top_m, top_m - pool_m))
    waterfalls = np.array(falls, float).reshape(-1, 4)
    if not parents:
        return rivers, waterfalls
    onward = len(down) + 1 + np.arange(4 * len(parents))
    onward[3::4] = rivers.down[parents]
    x, y, new_m = np.concatenate(added).T.astype(np.float32)
    rivers = rivers._replace(level_m=level_m, down=down)
    rivers = _with_nodes(rivers, np.repeat(parents, 4), x=x, y=y, level_m=new_m, down=onward)
    return rivers._replace(level_m=_highest_downstream(rivers.level_m, rivers.down)), waterfalls


def _run(node: int, way: Indices, points: Floats, start: Floats, reach_m: float) -> list[int]:
    """The nodes from this one, as far as the first that is out of reach."""
    run = [node]
    while way[node] != node and lines.norm(points[node] - start) < reach_m:
        run.append(node := int(way[node]))
    return run


def _with_plunges(rivers: RiverNetwork) -> RiverNetwork:
    points = np.column_stack(rivers[:2])
    fall_m = rivers.level_m - rivers.level_m[rivers.down]
    slope = fall_m / (lines.norm(points[rivers.down] - points) + 0.01)
    below = above = (slope * (1 / USUAL_SLOPE)).clip(1, SHEEREST)
    for _ in range(PLUNGE_NODES):
        above, below = np.maximum(above, above[rivers.down]), below.copy()
        np.maximum.at(below, rivers.down, below.copy())
    return rivers._replace(plunge=np.maximum(above, below))


def _never_climbing(values: Field, down: Indices) -> Field:
    values = values.copy()
    for hop in hops(down):
        np.minimum.at(values, hop, values.copy())
    return values


def _highest_downstream(values: Field, down: Indices) -> Field:
    for hop in hops(down):
        values = np.maximum(values, values[hop])
    return values
