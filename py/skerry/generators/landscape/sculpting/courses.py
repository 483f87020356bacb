"""Where painted water runs: along each river's stroke, out of each lake, and on to the sea."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.banks import Targets
from skerry.generators.landscape.sculpting.pads import Footprint, Pad, clear_of_levels
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, Indices, ramp

UPHILL, UPHILL_FROM_LAKE = 0.015, 0.15  # a stroke that climbs by more was drawn from its mouth
LEAST_ASHORE = 0.25  # a river with less of its length on land is given land to run on
WATER_SHARE, WIDEST_HALF_M = 0.45, 40  # of the radius; and the most, on an island
NARROWEST_HALF_M = 0.5
OUTLET_RADII = 0.045  # an outlet's radius, in those of its lake
MEANDER_RADII, MEANDER_LENGTH_RADII = 0.65, 9
OFFSHORE_CELLS = 2  # that a river runs on, as a finer coast may lie further out
SEAWARD_CELLS = 10  # and that it then follows the sea floor, in case a bank should bury its mouth
LAKE_DRAW = 0.01  # the slope that leads water in from a lake's shore
WALL_M, LEAST_WALL_CELLS = 5000, 1.2  # that keeps streams off level ground


class Course(NamedTuple):
    """Its arrays have a value for each point, from its source."""

    line: Floats  # with the radius of its valley's floor
    drawn: int  # how many of its points were painted; the rest follow the land
    joins: int  # the point of an earlier course at which it ends, counting through all; or -1


def half_width_m(radius_m: Floats, site: Site) -> Floats:
    half_m = WATER_SHARE * radius_m
    widest_m = WIDEST_HALF_M * sqrt(site.conditions.scale.wider)
    eased_m: Floats = np.maximum(half_m / (1 + half_m / widest_m), NARROWEST_HALF_M)
    return eased_m


def downstream(mark: Floats, pads: Sequence[Pad], surface_m: Field, site: Site) -> Floats:
    """A river's stroke as a winding line from its source."""
    line = lines.resampled(mark, _step_m(float(mark[:, 2].min()), site))
    start_m, end_m = site.read(surface_m, line[[0, -1]]).tolist()
    lakes = [each for pad in pads if pad.is_lake for each in pad.marks]
    starts_in_lake, ends_in_lake = np.logical_or.reduce(
        [lines.norm(lines.offsets_from(each, line[[0, -1]])) < 1.2 * each[0, 2] for each in lakes]
        or [(False, False)]
    )
    climb = UPHILL_FROM_LAKE if starts_in_lake else -UPHILL if ends_in_lake else UPHILL
    is_backwards = end_m - max(start_m, 0) > climb * site.steepness * lines.lengths_m(line)[-1]
    if end_m > 0 and (is_backwards or (start_m <= 0 and not starts_in_lake)):
        line = line[::-1]
    return _winding(lines.smoothed(line, 3), line[:, 2], site)


def ask_spits(targets: Targets, rivers: Sequence[Floats], surface_m: Field, site: Site) -> None:
    """Low land, under each river that was painted on the sea."""
    for line in rivers:
        if (site.read(surface_m, line) > 0).sum() < LEAST_ASHORE * len(line):
            reach_m = 2 * line[0, 2] + 3 * site.grid.cell_m
            away_m, place, _ = lines.nearest(line, reach_m, site.axis_m, site.axis_m)
            cells = np.flatnonzero(away_m < reach_m)
            x, y = site.points(cells).T
            fray = site.fraying.at(x, y, 1.5 * reach_m, 3)
            cells = cells[away_m.take(cells) < reach_m * (0.7 + 0.3 * fray)]
            height_m = (9 - 7 * place.take(cells) / len(line)) * sqrt(site.conditions.scale.higher)
            targets.ask(cells, np.maximum(height_m, surface_m.take(cells)))


def drainage_around_levels(
    outlets: Mask, ground_m: Field, pads: Sequence[Pad], under: Sequence[Footprint], site: Site
) -> Drainage:
    walled_m = np.where(outlets, np.minimum(ground_m, 0), ground_m)
    for pad, (cells, outside_m) in zip(pads, under, strict=True):
        if pad.is_lake:
            walled_m.put(cells, walled_m.take(cells) + LAKE_DRAW * outside_m.clip(None, 0))
        else:
            # The least pad takes whole cells, or a stream could cross it between two.
            reach_m = max(LEAST_WALL_CELLS * site.grid.spacing_m - pad.radius_m, 0)
            is_walled = (outside_m < reach_m) & ~outlets.take(cells)
            walled_m.put(cells[is_walled], WALL_M - outside_m[is_walled])
    return drainage_to(outlets, walled_m)


def courses_of(
    rivers: Sequence[Floats],
    pads: Sequence[Pad],
    under: Sequence[Footprint],
    lake_of: Indices,
    surface_m: Field,
    drainage: Drainage,
    site: Site,
) -> list[Course]:
    """The lowest river comes first, so that others can join it. Then come the lakes' outlets."""
    courses: list[Course] = []
    point_in, count = np.full(surface_m.size, -1), 0
    drained = set[int]()

    def add(line: Floats, drawn: int) -> None:
        nonlocal count
        courses.append(
            course := _carried_on(line, drawn, point_in, pads, surface_m, drainage, site)
        )
        cells, first = np.unique(site.cells(course.line), return_index=True)
        point_in[cells] = np.where(point_in[cells] < 0, count + first, point_in[cells])
        drained.update(lake_of.take(cells).tolist())
        count += len(course.line)

    for line in sorted(rivers, key=lambda line: float(site.read(surface_m, line[-1:])[0])):
        if len(ashore := np.flatnonzero(site.read(surface_m, line) > 0)):
            beyond = _points_in(OFFSHORE_CELLS, line, site)
            line = line[max(ashore[0] - beyond, 0) : ashore[-1] + 1 + beyond]
            add(line if len(line) > 1 else line[[0, 0]], len(line))  # a dab is a spring
    lakes = [at for at, pad in enumerate(pads) if pad.is_lake]
    for at in sorted(lakes, key=lambda at: -pads[at].level_m):
        if at not in drained:
            radius_m = OUTLET_RADII * pads[at].radius_m + 2 * sqrt(site.conditions.scale.wider)
            source = (*pads[at].marks[0][0, :2], min(radius_m, 0.5 * pads[at].radius_m))
            add(np.array([source, source]), 0)  # twice, so that its curve starts in the lake
    return courses


def _carried_on(
    line: Floats,
    drawn: int,
    point_in: Indices,
    pads: Sequence[Pad],
    surface_m: Field,
    drainage: Drainage,
    site: Site,
) -> Course:
    """From its last point, water follows the land to the sea or to an earlier course."""
    way = [int(site.cells(line[-1:])[0])]
    while point_in[way[-1]] < 0 and (node := drainage.slots[way[-1]]) != drainage.sea:
        way.append(int(drainage.targets[node]))
    joins, ashore = int(point_in[way[-1]]), np.flatnonzero(surface_m.take(way) > 0)
    if joins < 0:
        way = way[: (ashore[-1] if len(ashore) else 0) + SEAWARD_CELLS]
    if len(way) < 2:
        return Course(line, drawn, joins)
    radius_m = line[-1, 2]
    rest = lines.smoothed(np.vstack([line[-1, :2], site.points(np.array(way[1:]))]), 2)
    rest = lines.resampled(rest, max(_step_m(radius_m, site), 0.4 * site.grid.spacing_m))
    radii_m = np.full(len(rest), radius_m)
    slope = np.abs(np.gradient(lines.smoothed(site.read(surface_m, rest), 8))) / (
        lines.lengths_m(rest)[1] + lines.TINY_M
    )
    swing_m = ramp(slope, 0.15 * site.steepness, 0) * site.grid.cell_m + 0.3 * site.grid.cell_m
    rest = _winding(
        np.column_stack([rest, radii_m]), swing_m, site, max(radius_m, 0.6 * site.grid.cell_m)
    )
    rest[:, :2] = clear_of_levels(rest[:, :2], half_width_m(radii_m, site), pads, site)
    whole = np.concatenate([line, rest[1:]])
    bend = slice(max(len(line) - 4, 1), len(line) + 4)
    whole[bend] = lines.smoothed(whole[bend], 3)
    return Course(whole, drawn, joins)


def _winding(line: Floats, swing_m: Floats, site: Site, size_m: float = 0) -> Floats:
    """With meanders of uneven length, which leave its ends where they are."""
    size_m = size_m or float(line[:, 2].max())
    along_m, (x, y) = lines.lengths_m(line), line[:, :2].T
    length_m = MEANDER_LENGTH_RADII * size_m
    phase = along_m * (2 * np.pi / length_m) + 3 * site.fraying.at(x, y, length_m)
    swing_m = swing_m * MEANDER_RADII * (1 + 0.6 * site.fraying.at(y, x, 0.7 * length_m))
    swing_m *= ramp(np.minimum(along_m, along_m[-1] - along_m), 0, 2 * size_m)
    aside = lines.rightward(line) * (cos_sin(phase)[1] * swing_m)[:, None]
    return np.column_stack([line[:, :2] + aside, line[:, 2]])


def _step_m(radius_m: float, site: Site) -> float:
    return min(max(radius_m, site.grid.cell_m / 5), 0.7 * site.grid.spacing_m)


def _points_in(cells: float, line: Floats, site: Site) -> int:
    """How many of a line's even steps span so many cells."""
    return int(cells * site.grid.spacing_m * len(line) / (lines.lengths_m(line)[-1] + 1)) + 1
