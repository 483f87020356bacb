"""Pads: level ground and lakes. Each is an area with a frayed edge, at one height."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.banks import TOE_CELLS, Targets
from skerry.generators.landscape.sculpting.marks import Marks, touching
from skerry.generators.landscape.sculpting.site import Site, squashed
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices


class PadKind(NamedTuple):
    edge_radii: tuple[float, float]  # between which its edge wanders
    height_rank: float  # the share of the ground under it that was lower
    lowest_m: float  # above the sea
    above_lakes_m: float  # over a natural lake


KINDS = {"level": PadKind((1, 1.6), 0.45, 3, 1), "lake": PadKind((0.55, 1.5), 0.3, 4, 0)}
BAY_RADII, FINEST_BAY_M = 0.95, 1.5  # the sizes of the largest and the least bends in an edge
FRAYING, FEELING, FEELING_CELLS = 1.5, 0.8, 5
BORDER_CELLS, BORDER_RADII = 1.5, 0.7  # the width of a rim or an apron is the lesser of these
MARGIN_CELLS, MARGIN_RADII = 1.3, 2.5  # and so is that of the bank which a tile draws
RIM_M = 1.2  # over its lake
ROOM_HALF_WIDTHS, ROOM_CELLS = 1.3, 0.9  # from level ground to the middle of a stream
APRON_M = 0.5  # level ground stands this far over its apron, so that streams go round it


class Pad(NamedTuple):
    brush: str
    marks: list[Floats]
    radius_m: float  # the median of its marks'
    level_m: float = 0

    @property
    def is_lake(self) -> bool:
        return self.brush == "lake"

    def margin_m(self, cell_m: float) -> float:
        return min(MARGIN_CELLS * cell_m, MARGIN_RADII * self.radius_m)


class Footprint(NamedTuple):
    """The cells of a grid that lie in a pad or near it."""

    cells: Indices
    outside_m: Floats  # from its edge; negative within


def pads_of(marks: Marks) -> list[Pad]:
    """In the order of painting. Marks of one brush that touch are one pad."""
    order, pads = {id(mark): at for at, (_, mark) in enumerate(marks)}, []
    for brush, kind in KINDS.items():
        own = [mark for its_brush, mark in marks if its_brush == brush]
        for group, necks in touching(own, kind.edge_radii[1]):
            radius_m = sorted(float(mark[0, 2]) for mark in group)[len(group) // 2]
            # A lake's parts share one outlet, so they must be one water.
            pads.append(Pad(brush, group + necks if brush == "lake" else group, radius_m))
    return sorted(pads, key=lambda pad: order[id(pad.marks[0])])


def footprint(pad: Pad, reach_m: float, x: Floats, y: Floats, site: Site) -> Footprint:
    """On the grid that has these columns and rows, out to `reach_m` from the edge."""
    least, most = KINDS[pad.brush].edge_radii
    widest_m = max(mark[0, 2] for mark in pad.marks)
    rows, columns = lines.box_around(np.concatenate(pad.marks), most * widest_m + reach_m, x, y)
    near_x, near_y = x[columns], y[rows]
    if not (len(near_x) and len(near_y)):
        return Footprint(np.empty(0, np.intp), np.empty(0))
    from_least_m, from_most_m = np.full((2, len(near_y), len(near_x)), np.inf)
    for mark in pad.marks:
        radius_m = mark[0, 2]
        far_m = most * radius_m + reach_m
        box = lines.box_around(mark, far_m, near_x, near_y)
        away_m = lines.nearest(mark, far_m, near_x[box[1]], near_y[box[0]]).away_m
        for field, radii in ((from_least_m, least), (from_most_m, most)):
            np.minimum(field[box], away_m - radii * radius_m, out=field[box])
    at = down, across = np.nonzero(from_most_m < reach_m)
    size_m = BAY_RADII * pad.radius_m
    octaves = min(max(int(np.frexp(size_m / FINEST_BAY_M)[1]), 2), 5)
    points = np.column_stack([near_x[across], near_y[down]])
    outward = FRAYING * site.fraying.at(points[:, 0], points[:, 1], size_m, octaves, 0.45)
    # It runs up the valleys and gives way to the spurs, if it is large enough to feel them.
    cells_across = pad.radius_m / site.grid.cell_m
    feeling = FEELING * min(cells_across / FEELING_CELLS, FEELING_CELLS / cells_across)
    share = 0.5 + 0.5 * squashed(outward + feeling * site.read(site.hollowness, points))
    outside_m = from_least_m[at] + share * (from_most_m[at] - from_least_m[at])
    cells = (down + rows.start) * len(x) + across + columns.start
    return Footprint(cells[outside_m < reach_m], outside_m[outside_m < reach_m])


def coarse_footprint(pad: Pad, site: Site) -> Footprint:
    reach_m = (BORDER_CELLS + TOE_CELLS) * site.grid.spacing_m
    return footprint(pad, reach_m, site.axis_m, site.axis_m, site)


def surveyed(pad: Pad, under: Footprint, surface_m: Field, lake_level_m: Field, site: Site) -> Pad:
    """With a height at which a little more is cut than filled. `surface_m` has lakes as level."""
    kind, inside = KINDS[pad.brush], under.cells[under.outside_m < 0]
    middles = np.concatenate(pad.marks)
    heights_m = np.sort(np.append(surface_m.take(inside), site.read(surface_m, middles)))
    lake_m = float(lake_level_m.take(np.append(inside, site.cells(middles))).max())
    level_m = max(float(heights_m[int(kind.height_rank * len(heights_m))]), kind.lowest_m)
    return pad._replace(level_m=float(max(level_m, lake_m + kind.above_lakes_m)))


def ask_pads(
    targets: Targets, ground_m: Field, pads: Sequence[Pad], under: Sequence[Footprint], site: Site
) -> None:
    """A lake is asked for as level ground within a rim. A tile digs its bed."""
    spacing_m = site.grid.spacing_m
    for pad, (cells, outside_m) in zip(pads, under, strict=True):
        height_m = pad.level_m + (RIM_M if pad.is_lake else -APRON_M)
        was_m = ground_m.take(cells)
        border_m = np.full(len(cells), min(BORDER_CELLS * spacing_m, BORDER_RADII * pad.radius_m))
        if pad.is_lake:  # a hillside needs no rim
            border_m *= was_m < height_m
        # One that is smaller than a cell must still have ground to stand on.
        border_m[was_m < 0] = border_m[was_m < 0].clip(0.75 * spacing_m)
        near = outside_m < border_m + TOE_CELLS * spacing_m
        targets.ask(cells[near], height_m, (outside_m - border_m)[near])
    for pad, (cells, outside_m) in zip(pads, under, strict=True):
        targets.ask(cells[outside_m < 0], pad.level_m)


def clear_of_levels(
    points: Floats, half_width_m: Floats, pads: Sequence[Pad], site: Site
) -> Floats:
    """A river's points, each moved as little as keeps its water off all level ground."""
    points, room_m = points.copy(), ROOM_HALF_WIDTHS * half_width_m + ROOM_CELLS * site.grid.cell_m
    marks = [mark for pad in pads if not pad.is_lake for mark in pad.marks]
    widest_m = float(room_m.max(initial=0))
    nearby = [(mark, lines.within_bounds(points, mark, mark[0, 2] + widest_m)) for mark in marks]
    # Twice, as the way out of one mark may lead into another.
    for mark, near in [each for each in nearby if len(each[1])] * 2:
        offsets = lines.offsets_from(mark, points[near]) + lines.TINY_M
        short = (mark[0, 2] + room_m[near]) / lines.norm(offsets) - 1
        points[near] += offsets * short.clip(0)[:, None]
    return points
