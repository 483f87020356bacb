"""Edition 2: each doubling of the grid cuts smaller valleys, down to the size of a hillside.

Water is followed for a few cells. Where little of it runs, the ground is steepened to the slope of
the hills around, which sharpens crests and stream beds alike. Below the size of a gully there are
no more valleys, and a doubling adds only the roughness of rock and soil.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Span, double_linear, piecewise, soften_inside
from skerry.generators.landscape.island.valleys import threshold_slope
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.tile.levels import FineRock, doubled, refined_to
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.portable.drainage import steepest_neighbours
from skerry.portable.fields import Field, double, ramp, slopes
from skerry.portable.lattice import Samples, Square

DOUBLINGS = 3  # water is followed for 2³ - 1 cells, and slopes are added up over 2²
MOST_PUSH = 1.9
# In cells of the finer grid: the push and the doubling, the neighbours, the two runs and the blurs.
MARGIN = 12 + 1 + (2**DOUBLINGS - 1) + 3 + 4


class HillsideTuning(NamedTuple):
    # By the spacing of the finer grid in metres: how strongly valleys are cut.
    valleys: tuple[tuple[float, float], ...] = ((3, 0), (4, 0.2), (8, 0.4), (40, 1))
    steepening: float = 2.3  # of a hillside, beside the mean slope around it
    least_steepening: float = 1.2
    steepest: float = 1.05  # as a multiple of the threshold slope
    stream_cells: float = 16  # the catchment from which a stream keeps its slope
    routing_bumps: float = 0.5  # their height, as a share of a cell's drop
    mean_kept: float = 0.8  # the share of the change's local mean that is taken off again
    diagonal: float = 0.85  # a drop to a corner counts for this, and not 1/√2, or streams
    diagonal_scatter: float = 0.12  # would favour the grid's axes
    stream_flow: float = 0.1
    bend_cells: float = 0.55
    crumpling_m: float = 0  # on a finer grid, joints and boulders turn the water aside,
    crumpling: float = 0.6  # and add this share to the bends and the routing bumps
    soil_bend: float = 0.55  # the share of that on ground that is not bare
    full_bend_m: float = 8  # a much finer grid is bent half as far
    first_bend: float = 0.65  # the share of that for the coarse grid, which was bent already
    bent_slopes: Span = (0.02, 0.2)
    bent_flows: Span = (0.5, 0.15)
    bend_size: float = 2.3
    sharpening: float = 0.1
    rock_sharpening: float = 0.45
    rock_slopes: Span = (0.66, 0.95)
    soil_slopes: Span = (0.45, 0.2)  # on which creep fills a valley that is narrower
    soil_m: float = 10  # than this
    soil_bumps: float = 0.022  # as shares of a cell
    slope_bumps: float = 0.04
    rock_bumps: float = 0.36
    fine_noise: tuple[float, ...] = (0.3, 0.18, 0.09, 0.04, 0.017, 0.007, 0.003)


HILLSIDES = HillsideTuning()


def add_hillsides(
    samples: Samples,
    mosaic: Mosaic,
    noise: Noise,
    conditions: Conditions,
    tuning: HillsideTuning = HILLSIDES,
) -> FineRock:
    refine = partial(_refined, noise=noise, conditions=conditions, tuning=tuning)
    return refined_to(samples, mosaic, noise, refine, MARGIN)


def hillside_slope(mean_slope: Field, steepest: float, tuning: HillsideTuning) -> Field:
    """A hillside is steeper than the land that it is part of, but slides at the `steepest`."""
    slope = mean_slope * tuning.steepening
    excess = np.square(slope * (1 / steepest))
    capped: Field = slope / np.sqrt(np.sqrt(1 + excess * excess))
    is_rock = ramp(mean_slope, *tuning.rock_slopes)
    return np.maximum(capped, mean_slope * (1 + (tuning.least_steepening - 1) * is_rock))


def pushed(field: Field, east: Field, south: Field) -> Field:
    """Each cell reads the field up to two cells aside. The outer two are not to be used."""
    side, flat = len(field), field.ravel()
    east, south = east.clip(-MOST_PUSH, MOST_PUSH), south.clip(-MOST_PUSH, MOST_PUSH)
    columns, rows = np.floor(east), np.floor(south)
    at = np.arange(side * side).reshape(side, side) + (rows * side + columns).astype(np.intp)
    a, b, c, d = (flat.take(at + step, mode="clip") for step in (0, 1, side, side + 1))
    across = east - columns
    upper, lower = a + (b - a) * across, c + (d - c) * across
    read: Field = upper + (lower - upper) * (south - rows)
    return read


def _refined(
    fine: FineRock,
    level: int,
    square: Square,
    noise: Noise,
    conditions: Conditions,
    tuning: HillsideTuning,
) -> FineRock:
    spacing_m, finer = conditions.scale.cell_m / 2 / 2**level, doubled(square)
    disorder = 1 + tuning.crumpling * (spacing_m < tuning.crumpling_m)
    east, south = slopes(fine.rock_m, 2)
    slope = soften_inside(soften_inside(np.sqrt(east * east + south * south))) * (0.5 / spacing_m)
    # Push each cell aside, or crests would follow the grid. Rivers and flat shores must stay put.
    freedom = ramp(slope, *tuning.bent_slopes) * (tuning.bend_cells * disorder)
    is_rock = ramp(slope, *tuning.rock_slopes)
    freedom *= tuning.soil_bend + (1 - tuning.soil_bend) * is_rock
    freedom *= min(0.5 + spacing_m / tuning.full_bend_m, 1) if level else tuning.first_bend
    freedom *= ramp(soften_inside(fine.flow), *tuning.bent_flows)
    push_east, push_south = (
        freedom
        * soften_inside(noise.on(f"{name} {level}", square, size=tuning.bend_size / disorder))
        for name in ("east", "south")
    )
    bent_m = pushed(fine.rock_m, push_east, push_south)
    creases_m = bent_m - soften_inside(bent_m)
    creases_m *= tuning.sharpening + tuning.rock_sharpening * is_rock
    rock_m = double(bent_m + creases_m)

    octave, flow = noise.on(f"detail {level + 1}", finer), double_linear(fine.flow)
    strength = float(piecewise(np.array([spacing_m]), tuning.valleys)[0])
    strength *= min(2 * conditions.erosion * conditions.weather.gullies + 0.1, 1.2)
    if strength:
        goal = hillside_slope(slope, tuning.steepest * threshold_slope(conditions), tuning)
        ashore = ramp(fine.rock_m, -0.2 * spacing_m, 0.05 * spacing_m) * strength
        ashore *= 1 - ramp(slope, *tuning.soil_slopes) * min(tuning.soil_m / spacing_m, 0.9)
        routed_m = rock_m + octave * double_linear(
            slope * (tuning.routing_bumps * disorder * spacing_m)
        )
        rise_m, weight = double_linear(goal * spacing_m), double_linear(ashore)
        change_m, streams = _steepened(rock_m, routed_m, rise_m, weight, octave, tuning)
        change_m = 0.5 * (change_m + (smooth_m := soften_inside(change_m)))
        rock_m += change_m - tuning.mean_kept * soften_inside(
            soften_inside(soften_inside(smooth_m))
        )
        flow = np.maximum(flow, streams * (tuning.stream_flow * strength))

    size_m = spacing_m * (0.6 + 0.8 * conditions.ruggedness) / (1 + spacing_m / 25)
    soil_m = (tuning.soil_bumps + tuning.slope_bumps * slope.clip(0, 1)) * size_m
    blocks = np.abs(noise.on(f"blocks {level}", finer, size=2.2)) - 0.8
    rock_m += octave * double_linear(soil_m)
    rock_m += blocks * double_linear(is_rock * (tuning.rock_bumps * size_m))
    return FineRock(
        rock_m, double_linear(fine.fine_noise) + octave * tuning.fine_noise[level], flow
    )


def _steepened(
    rock_m: Field,
    routed_m: Field,
    rise_m: Field,
    weight: Field,
    routing_noise: Field,
    tuning: HillsideTuning,
) -> tuple[Field, Field]:
    """The change of height that gives dry cells their `rise_m`, and the root of each catchment."""
    is_cut = weight > 0
    is_cut[[0, -1]] = is_cut[:, [0, -1]] = False
    cells = np.flatnonzero(is_cut)
    diagonal = tuning.diagonal + tuning.diagonal_scatter * routing_noise.take(cells).clip(-1.7, 1.7)
    targets, end = steepest_neighbours(routed_m, cells, diagonal), len(cells)
    slots = np.full(rock_m.size, end, np.intp)
    slots[cells] = np.arange(end)
    hops = [np.append(np.where(targets == cells, end, slots.take(targets)), end)]
    hops += [hop := hops[0][hops[0]], hop[hop]]
    catchment = np.ones(end + 1)
    for hop in hops:
        catchment += np.bincount(hop, catchment, end + 1)
    root = np.sqrt(catchment[:-1].astype(np.float32).clip(0, tuning.stream_cells))

    apart = np.abs(targets - cells)
    length = np.where((apart == 1) | (apart == len(rock_m)), np.float32(1), np.float32(1.414))
    missing_m = rise_m.take(cells) * length - (rock_m.take(cells) - rock_m.take(targets))
    dryness = 1 - root * (1 / float(np.sqrt(tuning.stream_cells)))
    total_m = np.append(missing_m * dryness * weight.take(cells) * (apart > 0), np.float32(0))
    for hop in hops[:2]:
        total_m += total_m[hop]
    change_m, streams = np.zeros((2, *rock_m.shape), np.float32)
    change_m.put(cells, total_m[:-1])
    streams.put(cells, root - 1)
    return change_m, streams
