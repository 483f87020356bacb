"""Edition 1: each doubling of the grid adds an octave of tartan, and rain cuts gullies into it."""

from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import (
    Mask,
    Span,
    double_linear,
    soften_inside,
)
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.tile.levels import FineRock, doubled, refined_to
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.portable.drainage import steepest_neighbours
from skerry.portable.fields import Field, double, ramp, slopes
from skerry.portable.lattice import Samples, Square

DOUBLINGS = 3  # water is followed for 2³ - 1 cells
# In cells of the finer grid: the doubling, a cell's neighbours, the water's run and the blurs.
MARGIN = 5 + 1 + (2**DOUBLINGS - 1) + 3
LARGEST_GULLY_CELLS = 25


class DetailTuning(NamedTuple):
    # By level, from cells of 8 metres to cells of 12 centimetres.
    gullies: tuple[float, ...] = (1.0, 0.9, 0.65, 0.45, 0.35, 0.3, 0.25)
    fine_noise: tuple[float, ...] = (0.3, 0.2, 0.13, 0.08, 0.05, 0.03, 0.02)
    bend_cells: float = 0.3
    bend_size: float = 1.6
    gully_slopes: Span = (0.1, 0.6)
    ashore_m: Span = (-3, 3)
    gully_depth_cells: float = 0.145
    routing_bumps: float = 3  # water is routed over bumps so many times higher
    gully_flow: float = 0.22


DETAIL = DetailTuning()


def add_detail(
    samples: Samples,
    mosaic: Mosaic,
    noise: Noise,
    conditions: Conditions,
    tuning: DetailTuning = DETAIL,
) -> FineRock:
    refine = partial(_refined, noise=noise, conditions=conditions, tuning=tuning)
    return refined_to(samples, mosaic, noise, refine, MARGIN)


def roughness(slope: Field) -> Field:
    """The height of bumps, in cells. Soil is smooth, and the bare rock of a steep face is rough."""
    cells: Field = 0.02 + 0.07 * slope.clip(0, 1) + 0.09 * ramp(slope, 0.65, 1.1)
    return cells


def gullied_m(cut_m: Field) -> Field:
    """The change of height when the sides of a cut slump. Ridges gain what gullies lose."""
    slumped_m = soften_inside(cut_m)
    mean_m = soften_inside(soften_inside(slumped_m))
    change_m: Field = mean_m * 0.8 - 0.35 * cut_m - 0.65 * slumped_m
    return change_m


def _refined(
    fine: FineRock,
    level: int,
    square: Square,
    noise: Noise,
    conditions: Conditions,
    tuning: DetailTuning,
) -> FineRock:
    """The outer `MARGIN` cells of the result are not to be used."""
    spacing_m = conditions.scale.cell_m / 2 / 2**level
    east, south = slopes(fine.rock_m, 2)
    slope = soften_inside(np.sqrt(east * east + south * south)) * (0.5 / spacing_m)
    # Push each cell aside by part of a cell, or the last gullies would follow the grid.
    bend_m = east * noise.on(f"east {level}", square, size=tuning.bend_size)
    bend_m += south * noise.on(f"south {level}", square, size=tuning.bend_size)
    rock_m = double(fine.rock_m + tuning.bend_cells * bend_m)

    octave = noise.on(f"detail {level + 1}", doubled(square))
    bump_m = spacing_m * (0.6 + 0.8 * conditions.ruggedness)
    bumps_m = octave * double_linear(roughness(slope) * bump_m)
    rock_m += bumps_m

    erodibility = conditions.weather.gullies * 2 * conditions.erosion * tuning.gullies[level]
    hillsides = ramp(slope, *tuning.gully_slopes) * ramp(fine.rock_m, *tuning.ashore_m)
    depth_m = double_linear(hillsides * (tuning.gully_depth_cells * spacing_m * erodibility))
    water = _local_runoff(rock_m + tuning.routing_bumps * bumps_m, depth_m > 0, octave)
    rock_m += gullied_m(water * depth_m)
    flow = np.maximum(double_linear(fine.flow), water * (tuning.gully_flow * tuning.gullies[level]))
    return FineRock(
        rock_m, double_linear(fine.fine_noise) + octave * tuning.fine_noise[level], flow
    )


def _local_runoff(ground_m: Field, sloping: Mask, routing_noise: Field) -> Field:
    """How much water the cells just above send through each one: 0 on a crest, to 4."""
    sloping[[0, -1]] = sloping[:, [0, -1]] = False
    cells = np.flatnonzero(sloping)
    # About 1/√2, but varied, or gullies would all follow the grid's eight directions.
    diagonal = 0.74 + 0.13 * routing_noise.take(cells)
    targets = steepest_neighbours(ground_m, cells, diagonal)
    end = len(cells)
    slots = np.full(ground_m.size, end, np.intp)
    slots[cells] = np.arange(end)
    hop = np.append(np.where(targets == cells, end, slots.take(targets)), end)
    area = np.ones(end + 1)
    for _ in range(DOUBLINGS):
        area += np.bincount(hop, area, end + 1)
        hop = hop[hop]
    water = np.zeros_like(ground_m)
    water.ravel()[cells] = np.sqrt(area[:-1].astype(np.float32).clip(0, LARGEST_GULLY_CELLS)) - 1
    return water
