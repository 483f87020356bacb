"""Cliffs: the land is raised on one side of a line and lowered on the other, as at a fault."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.banks import BANKS, Targets, with_banks
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices, ramp

LEAST_HEIGHT_M, TALLEST_SHARE = 9, 0.2  # of the relief
RAISED_SHARE = 0.55  # of its height; the rest is cut from its foot
LOWEST_FOOT_M = 2  # on land
FADE_HEIGHTS = 2.2  # how far it runs on past each end of its stroke, dying away
FULL_STRENGTH = 0.5  # a weaker cliff is blended with the ground
RAMP_CELLS = 1.7  # on either side of the line: the coarse grid has a ramp in place of the face
RING_LAP = 3  # the points by which a ring overlaps itself, with its last
MESA_RELIEF = 0.15  # the share of the ground's own that its top keeps
SCARP = BANKS._replace(cut_slope=0.25, fill_slope=0.16, least_fade=0.2)


class Cliff(NamedTuple):
    """Its high side is on the right of its line. The arrays have a value for each point."""

    line: Floats
    height_m: float
    strength: Floats  # 1 along the stroke, and 0 at the ends of the line
    top_m: Floats
    foot_m: Floats


class Band(NamedTuple):
    """The cells of a grid that lie near a cliff."""

    cells: Indices
    inward_m: Floats  # from its line, towards the high side
    strength: Floats
    top_m: Floats
    foot_m: Floats


def height_of(radius_m: float, site: Site) -> float:
    """A small cliff is about as high as its brush's radius, and a large one less."""
    scale = site.conditions.scale
    tallest_m = TALLEST_SHARE * scale.relief_m
    return LEAST_HEIGHT_M * sqrt(scale.higher) + radius_m / (1 + radius_m / tallest_m)


def surveyed(mark: Floats, rivers: Sequence[Floats], ground_m: Field, site: Site) -> Cliff:
    radius_m = float(mark[:, 2].max())
    height_m = height_of(radius_m, site)
    line, strength = _line_of(mark, radius_m, height_m, ground_m, site)
    if not _is_high_on_right(line, strength, rivers, ground_m, height_m, site):
        line, strength = line[::-1], strength[::-1]
    under_m = lines.smoothed(site.read(ground_m, line), 6)
    middle_m = under_m.clip(-0.1 * height_m)
    swell = site.fraying.at(line[:, 1], line[:, 0], 3 * max(height_m, radius_m), 2)
    drop_m = height_m * (1 + 0.3 * swell) * strength
    foot_m = np.maximum(middle_m - (1 - RAISED_SHARE) * drop_m, middle_m.clip(None, LOWEST_FOOT_M))
    foot_m = np.minimum(foot_m, site.highest_m - drop_m)
    return Cliff(
        line,
        height_m,
        strength,
        foot_m + drop_m,
        np.where(middle_m < 0, np.minimum(foot_m, under_m), foot_m),
    )


def band_of(cliff: Cliff, reach_m: float, x: Floats, y: Floats) -> Band:
    rows, columns = lines.box_around(cliff.line, reach_m, x, y)
    away_m, place, is_right = lines.nearest(cliff.line, reach_m, x[columns], y[rows])
    at = down, across = np.nonzero((away_m < reach_m) & (place > 0) & (place < len(cliff.line) - 1))
    cells = (down + rows.start) * len(x) + across + columns.start
    along = (lines.at_places(each, place[at]) for each in cliff[2:])
    return Band(cells, away_m[at] * is_right[at], *along)


def ramp_share(inward_m: Floats, site: Site) -> Floats:
    """How much of a cliff's height the coarse ground has climbed."""
    return ramp(inward_m / site.grid.spacing_m, -RAMP_CELLS, RAMP_CELLS)


def faulted(ground_m: Field, cliffs: Sequence[Cliff], site: Site) -> tuple[Field, Mask]:
    """The coarse ground with a steep ramp at each cliff, and the cells on those ramps."""
    targets, spacing_m = Targets(site.grid.side), site.grid.spacing_m
    for cliff in cliffs:
        if cliff.strength[0]:
            _ask_mesa(targets, cliff, ground_m, site)
        band = band_of(cliff, RAMP_CELLS * spacing_m, site.axis_m, site.axis_m)
        was_m = ground_m.take(band.cells)
        high_m, low_m = np.maximum(was_m, band.top_m), np.minimum(was_m, band.foot_m)
        ramp_m = low_m + (high_m - low_m) * ramp_share(band.inward_m, site)
        targets.ask(band.cells, was_m + (ramp_m - was_m) * ramp(band.strength, 0, FULL_STRENGTH))
    return with_banks(ground_m, targets, site, SCARP), targets.beyond_m == 0


def following(cliff: Cliff, change_m: Field, site: Site) -> Cliff:
    """With the changes that later brushes have made to its top and its foot."""
    aside = lines.rightward(cliff.line) * (RAMP_CELLS * site.grid.spacing_m)
    top_m = cliff.top_m + lines.smoothed(site.read(change_m, cliff.line + aside), 1)
    foot_m = cliff.foot_m + lines.smoothed(site.read(change_m, cliff.line - aside), 1)
    return cliff._replace(top_m=top_m, foot_m=np.minimum(foot_m, top_m))


def _ask_mesa(targets: Targets, ring: Cliff, ground_m: Field, site: Site) -> None:
    """All that a ring encloses is raised, or it would be a basin."""
    (x0, y0), (x1, y1) = ring.line[:-RING_LAP].T, ring.line[1 : 1 - RING_LAP].T
    y = site.axis_m[:, None]
    rows, legs = np.nonzero((y0 > y) != (y1 > y))
    x = x0[legs] + (x1 - x0)[legs] * (site.axis_m[rows] - y0[legs]) / (y1 - y0)[legs]
    crossed = np.zeros((site.grid.side, site.grid.side + 1), np.intp)
    np.add.at(crossed, (rows, np.searchsorted(site.axis_m, x)), 1)
    cells = np.flatnonzero(crossed.cumsum(axis=1)[:, :-1] % 2)
    was_m, lowest_m = ground_m.take(cells), ring.top_m.min()
    height_m = lowest_m + MESA_RELIEF * (was_m - was_m.min(initial=lowest_m))
    targets.ask(cells[was_m < height_m], height_m[was_m < height_m], lines.TINY_M)


def _line_of(
    mark: Floats, radius_m: float, height_m: float, ground_m: Field, site: Site
) -> tuple[Floats, Floats]:
    """The stroke with bays and headlands, run on at both ends, and its strength all along."""
    size_m = max(radius_m, height_m)
    step_m, line = max(0.25 * size_m, 0.15 * site.grid.cell_m), mark[:, :2]
    if lines.lengths_m(line)[-1] < radius_m:  # a dab follows the contour
        probes = line[0] + site.grid.spacing_m * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
        east, west, south, north = site.read(ground_m, probes)
        contour = np.array([south - north + 1e-3, west - east])
        line = line[0] + np.array([[-radius_m], [radius_m]]) * contour / lines.norm(contour)
    is_ring = lines.norm(line[-1] - line[0]) < min(2 * radius_m, lines.lengths_m(line)[-1] / 5)
    fade_m = 0 if is_ring else FADE_HEIGHTS * size_m
    line = lines.resampled(np.concatenate([line, line[:1]]) if is_ring else line, step_m)
    first, last = line[[0, -1]] + lines.headings(line)[[0, -1]] * [[-fade_m], [fade_m]]
    line = lines.smoothed(lines.resampled(np.vstack([first, line, last]), step_m), 2)
    along_m = lines.lengths_m(line)
    from_end_m = np.minimum(along_m, along_m[-1] - along_m)
    strength = np.ones(len(line)) if is_ring else ramp(from_end_m, 0, fade_m)
    x, y = line.T
    bends = [site.fraying.at(x + shift, y, 2.2 * size_m, 2) for shift in (0, 99 * size_m)]
    line = line + np.column_stack(bends) * (0.75 * radius_m)
    if is_ring:  # it laps itself, so that it has no ends
        line, strength = np.concatenate([line, line[1:RING_LAP]]), np.ones(len(line) + RING_LAP - 1)
    return line, strength


def _is_high_on_right(
    line: Floats,
    strength: Floats,
    rivers: Sequence[Floats],
    ground_m: Field,
    height_m: float,
    site: Site,
) -> bool:
    """A painted river falls over it. Otherwise a ring is a mesa, and a line faces downhill."""
    for river in rivers:
        if len(sides := lines.crossings(river[:-1], river[1:], line)[2]):
            return bool(sides[0] > 0)
    if strength[0]:
        (x, y), (east, south) = line[:-1].T, np.diff(line, axis=0).T
        return fsum(((x - x[0]) * south - (y - y[0]) * east).tolist()) > 0
    aside = lines.rightward(line) * 2 * max(height_m, site.grid.cell_m)
    rise_m = site.read(ground_m, line + aside) - site.read(ground_m, line - aside)
    return fsum(rise_m.tolist()) > 0
