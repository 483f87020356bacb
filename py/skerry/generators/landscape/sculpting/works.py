"""From strokes to works: each with its heights, and the coarse ground reshaped to hold them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.island.stages import OPEN_SEA_M
from skerry.generators.landscape.sculpting import breaches, cliffs, courses, grading, pads
from skerry.generators.landscape.sculpting.banks import Targets, with_banks
from skerry.generators.landscape.sculpting.cliffs import Cliff
from skerry.generators.landscape.sculpting.grading import Streams
from skerry.generators.landscape.sculpting.marks import Marks, end_to_end
from skerry.generators.landscape.sculpting.pads import Footprint, Pad
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.fields import Field, Indices

IN_LAKE_CELLS = 0.71  # a cell this near a lake counts as in it, so the least lake has one
OLD_SLOPE_SHARE = 0.02  # of the land's former heights, which decide where a level rim overflows
LOWEST_LEVEL_M, OVER_RIVER_M = 1.5, 1


class Works(NamedTuple):
    site: Site
    cliffs: list[Cliff]
    pads: list[Pad]
    footprints: list[Footprint]  # of the pads, on the coarse grid
    streams: Streams | None
    ground_m: Field  # with the beds of natural lakes, and painted ones as level ground
    is_floor: Mask  # of a pad or a valley
    by_cliff: Mask


def works_of(marks: Marks, ground_m: Field, lake_m: Field, site: Site) -> Works:
    """`ground_m` has the beds of the land's own lakes, and `lake_m` their levels, or else 0."""
    is_lake = lake_m > 0

    def surface(ground_m: Field) -> Field:
        return np.where(is_lake, np.maximum(ground_m, lake_m), ground_m)

    def lines_of(brush: str) -> list[Field]:
        return end_to_end([mark for its_brush, mark in marks if its_brush == brush])

    flats = pads.pads_of(marks)
    under = [pads.coarse_footprint(pad, site) for pad in flats]
    rivers = [
        courses.downstream(mark, flats, surface(ground_m), site) for mark in lines_of("river")
    ]
    targets = Targets(site.grid.side)
    courses.ask_spits(targets, rivers, surface(ground_m), site)
    ground_m = with_banks(ground_m, targets, site)

    faults = [cliffs.surveyed(mark, rivers, surface(ground_m), site) for mark in lines_of("cliff")]
    faulted_m, by_cliff = cliffs.faulted(ground_m, faults, site)
    if faults:
        ground_m = breaches.through_cliffs(faulted_m, ground_m, lake_m, site)
    surface_m, streams = surface(ground_m), None
    flats = [
        pads.surveyed(*each, surface_m, lake_m, site) for each in zip(flats, under, strict=True)
    ]
    flats = _over_their_lakes(flats, under, site)
    pads.ask_pads(targets := Targets(site.grid.side), ground_m, flats, under, site)
    padded_m = with_banks(ground_m, targets, site).copy()
    ways_out = breaches.around_levels(surface(padded_m), surface_m, lake_m, flats, under, site)
    padded_m.put(*ways_out)
    if rivers or any(pad.is_lake for pad in flats):
        streams = _streams(rivers, flats, under, faults, surface(padded_m), surface_m, site)

    targets, is_flooded = Targets(site.grid.side), is_lake | (ground_m <= 0)
    if streams:
        flats = _at_their_rivers(flats, under, streams, site)
        grading.ask_floors(targets, streams, site)
        targets.drop(by_cliff | (is_flooded & (targets.height_m > ground_m)))
    pads.ask_pads(targets, ground_m, flats, under, site)
    targets.ask(*ways_out)
    if streams:
        grading.ask_beds(targets, streams, padded_m, is_lake, by_cliff, site)
    shaped_m = with_banks(ground_m, targets, site)
    faults = [cliffs.following(cliff, shaped_m - faulted_m, site) for cliff in faults]
    is_floor = (targets.beyond_m == 0) & ~by_cliff
    return Works(site, faults, flats, under, streams, shaped_m, is_floor, by_cliff)


def _streams(
    rivers: list[Field],
    flats: list[Pad],
    under: list[Footprint],
    faults: list[Cliff],
    surface_m: Field,
    former_m: Field,
    site: Site,
) -> Streams | None:
    lake_of = _pad_in_each_cell(flats, under, IN_LAKE_CELLS * site.grid.spacing_m, site, "lake")
    routed_m = surface_m + OLD_SLOPE_SHARE * (former_m - surface_m)
    drainage = courses.drainage_around_levels(surface_m <= OPEN_SEA_M, routed_m, flats, under, site)
    found = courses.courses_of(rivers, flats, under, lake_of, surface_m, drainage, site)
    levels_m = np.array([pad.level_m for pad in flats])
    return grading.graded(found, faults, lake_of, levels_m, surface_m, site) if found else None


def _at_their_rivers(
    flats: list[Pad], under: list[Footprint], streams: Streams, site: Site
) -> list[Pad]:
    """A lake takes the level of its river. Level ground lies just over one painted across it."""
    levels_m, in_lake = np.array([pad.level_m for pad in flats]), streams.lake >= 0
    levels_m[streams.lake[in_lake]] = streams.level_m[in_lake]
    crossed = _pad_in_each_cell(flats, under, 0, site, "level").take(site.cells(streams.points))
    at = streams.is_drawn & (crossed >= 0)
    np.minimum.at(levels_m, crossed[at], (streams.level_m[at] + OVER_RIVER_M).clip(LOWEST_LEVEL_M))
    flats = [pad._replace(level_m=m) for pad, m in zip(flats, levels_m.tolist(), strict=True)]
    return _over_their_lakes(flats, under, site)


def _over_their_lakes(flats: list[Pad], under: list[Footprint], site: Site) -> list[Pad]:
    """Level ground that touches a painted lake lies just over it."""
    levels_m = np.array([pad.level_m for pad in flats])
    lake_of = _pad_in_each_cell(flats, under, IN_LAKE_CELLS * site.grid.spacing_m, site, "lake")
    for number, (pad, (cells, outside_m)) in enumerate(zip(flats, under, strict=True)):
        lakes = lake_of[cells[outside_m < IN_LAKE_CELLS * site.grid.spacing_m]]
        if not pad.is_lake and (lakes >= 0).any():
            levels_m[number] = levels_m[lakes[lakes >= 0]].max() + OVER_RIVER_M
    return [pad._replace(level_m=m) for pad, m in zip(flats, levels_m.tolist(), strict=True)]


def _pad_in_each_cell(
    flats: Sequence[Pad], under: Sequence[Footprint], reach_m: float, site: Site, brush: str
) -> Indices:
    """The number of the last pad of this brush that is within reach, or -1."""
    numbers = np.full(site.grid.side * site.grid.side, -1)
    for number, (pad, (cells, outside_m)) in enumerate(zip(flats, under, strict=True)):
        if pad.brush == brush:
            numbers[cells[outside_m < reach_m]] = number
    return numbers
