"""Where rivers run: through the cells that carry most water, winding where the land is flat."""

from math import pi
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask, Span, highest_near, slope_of
from skerry.generators.landscape.island.fields import DrainedIsland
from skerry.generators.landscape.island.valleys import graded_m
from skerry.generators.landscape.rivers.distributaries import with_distributaries
from skerry.generators.landscape.rivers.network import (
    MOUTH_LEVEL_M,
    RiverNetwork,
    highest_downstream,
    hops,
    lowest_upstream,
    network_of,
    upstream,
)
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field, Indices, ramp, soften

NO_CEILING_M = 1e5


class RiverTuning(NamedTuple):
    spring_ha: float = 0.8  # the catchment at which a stream begins, at the top of the slider
    half_width_m: float = 0.5  # of the smallest stream,
    half_width_gain_m: float = 0.72  # and the more for each root of a hectare
    least_flood_rain: float = 0.8  # rare floods cut a desert's beds
    shortest_m: float = 150  # a shorter tributary would look like a thorn
    steepest_slope: float = 0.3  # a river cuts down through anything steeper, or starts below it
    deepest_gorge_m: float = 6  # beyond twice the root of its catchment
    wavelength_m: float = 70  # of the smallest stream's meanders,
    wavelength_gain_m: float = 11  # and the more for each root of a hectare
    meander_slopes: Span = (0.16, 0.03)
    least_swing: float = 0.015  # as shares of the wavelength
    swing_on_plains: float = 0.135
    phase_noise: float = 0.9  # in radians
    freeboard_m: float = 0.5  # from the water up to its banks,
    freeboard_per_half_width: float = 0.12
    most_freeboard: float = 0.4  # as a share of their height above the sea
    forking_half_width_m: float = 2.6  # a wider river forks at its mouth,
    forking_plain_m: float = 3.2  # if the land there is lower than this


RIVERS = RiverTuning()


def trace_rivers(
    island: DrainedIsland, setting: float, rain: float, tuning: RiverTuning = RIVERS
) -> RiverNetwork:
    """`setting` is that of Rivers, from 0 to 1."""
    spring_ha = spring_catchment_ha(setting, tuning)
    flood_ha = island.catchment_ha * max(rain, tuning.least_flood_rain)
    is_river = _below_crags(flood_ha > spring_ha, flood_ha, island, tuning)
    nodes = np.flatnonzero(_without_stubs(is_river, island, tuning.shortest_m))
    nodes, cells, down = _out_to_sea(nodes, island)
    root_catchment = np.sqrt(flood_ha[nodes])
    x, y = _meandering(cells, down, root_catchment, island, tuning)
    half_width_m = channel_half_width_m(flood_ha[nodes], spring_ha, tuning)
    half_width_m *= _taper(upstream(down, root_catchment))
    beneath_m = island.grid.read(island.fields.ground_m, x, y)
    level_m = _levels_m(cells, down, beneath_m, half_width_m, island, tuning)
    is_wet = island.catchment_ha[nodes] * rain > spring_ha
    rivers = network_of(x, y, level_m, half_width_m, is_wet, down)
    plains_m = island.fields.ground_m
    if island.is_sculpted is not None:  # no branch may wander over paint
        plains_m = np.where(island.is_sculpted, np.float32(NO_CEILING_M), plains_m)
    return with_distributaries(
        rivers,
        plains_m,
        island.grid,
        tuning.forking_half_width_m,
        tuning.forking_plain_m,
    )


def spring_catchment_ha(setting: float, tuning: RiverTuning) -> float:
    """The catchment at which a stream begins. The usual setting nearly quadruples the least."""
    return tuning.spring_ha / (0.02 + setting * setting) if setting else np.inf


def channel_half_width_m(catchment_ha: Field, spring_ha: float, tuning: RiverTuning) -> Field:
    """Hydraulic geometry: width grows as the root of the catchment, from nothing at the spring."""
    grown: Field = np.sqrt(1 - 0.97 * spring_ha / catchment_ha)
    return (tuning.half_width_m + tuning.half_width_gain_m * np.sqrt(catchment_ha)) * grown


def _below_crags(chosen: Mask, flood_ha: Field, island: DrainedIsland, tuning: RiverTuning) -> Mask:
    """The nodes that are ashore, and that need no deep gorge to run down gently."""
    drainage = island.drainage
    ground_m = drainage.gather(island.fields.ground_m, 0).clip(0)
    rise_m = drainage.lengths() * (tuning.steepest_slope * island.grid.spacing_m)
    rise_m = np.maximum(rise_m, _free_fall_m(island))
    gorge_m = ground_m - graded_m(
        drainage, rise_m, np.append(ground_m[:-1], np.float32(NO_CEILING_M))
    )
    chosen = chosen & (drainage.highest_downstream(ground_m) > 0)
    chosen &= drainage.highest_downstream(gorge_m - 2 * np.sqrt(flood_ha)) < tuning.deepest_gorge_m
    can_spring = (chosen & (gorge_m < 1)).astype(np.float32)
    kept: Mask = chosen & (drainage.total_upstream(can_spring) > 0)
    return kept


def _free_fall_m(island: DrainedIsland) -> Field:
    """By which a river may drop at each node. On a painted bank or cliff it cuts no gorge."""
    drainage, ground_m = island.drainage, island.fields.ground_m
    fall_m = np.zeros(drainage.sea + 1, np.float32)
    if island.is_sculpted is not None:
        drop_m = ground_m.take(drainage.cells) - ground_m.take(drainage.targets).clip(0)
        fall_m[:-1] = drop_m.clip(0) * island.is_sculpted.take(drainage.cells)
    return fall_m


def _without_stubs(chosen: Mask, island: DrainedIsland, shortest_m: float) -> Mask:
    drainage = island.drainage
    counted = chosen & (drainage.gather(island.fields.lake_shore, -1) <= 0)
    if island.is_sculpted is not None:  # a lake behind paint keeps its outlet, however short
        is_dammed = drainage.highest_downstream(drainage.gather(island.is_sculpted * 1.0, 0)) > 0
        counted |= chosen & is_dammed
    # A trace of each node's number breaks ties, so that no river starts as a fork.
    tie_breaker = 1 + np.arange(len(chosen)) * 1e-9
    steps_m = drainage.lengths() * island.grid.spacing_m * counted * tie_breaker
    from_sea_m = drainage.total_downstream(steps_m)
    furthest_m = -drainage.lowest_upstream(-from_sea_m * chosen)
    joins = (furthest_m < furthest_m[drainage.receivers]) | ~chosen[drainage.receivers]
    is_stub = chosen & joins & (furthest_m - from_sea_m < shortest_m)
    kept: Mask = chosen & (drainage.highest_downstream(is_stub.astype(np.float32)) == 0)
    return kept


def _out_to_sea(nodes: Indices, island: DrainedIsland) -> tuple[Indices, Indices, Indices]:
    """Run each river two cells on, as a finer coast may lie further out.

    Gives the drainage's node for each of the river's, its cell, and the next one down.
    """
    drainage = island.drainage
    slots = np.full(drainage.sea + 1, -1)
    slots[nodes] = np.arange(len(nodes))
    down = slots[drainage.receivers[nodes]]
    is_last = down < 0
    last, mouths = nodes[is_last], len(nodes) + np.arange(is_last.sum())
    down[is_last] = mouths
    near = drainage.targets[last]
    far = np.append(drainage.targets, -1)[drainage.receivers[last]]
    cells = np.concatenate([drainage.cells[nodes], near, np.where(far < 0, near, far)])
    ends = mouths + len(last)
    return np.concatenate([nodes, last, last]), cells, np.concatenate([down, ends, ends])


def _taper(up: Indices) -> Field:
    """A stream that starts below crags is wide already, but should not start blunt."""
    is_spring, taper = up == np.arange(len(up)), np.ones(len(up), np.float32)
    for _ in range(4):
        taper = np.where(is_spring, np.float32(0.3), (taper[up] + 0.2).clip(0, 1))
    return taper


def _meandering(
    cells: Indices, down: Indices, root_catchment: Field, island: DrainedIsland, tuning: RiverTuning
) -> tuple[Field, Field]:
    """Move the nodes off the grid: round the corners, and swing from side to side."""
    grid, up, moving = island.grid, upstream(down, root_catchment), down != np.arange(len(down))
    points = np.stack([cells % grid.side, cells // grid.side]).astype(np.float32) * grid.spacing_m
    for _ in range(2):
        points += (points[:, up] + points[:, down] - 2 * points) * 0.25 * moving

    # A wave runs up from each mouth. It is longer and wider where the river is larger.
    wavelength_m = tuning.wavelength_m + tuning.wavelength_gain_m * root_catchment
    phase = moving * np.float32(2.3 * pi * grid.spacing_m) / wavelength_m  # a step is 1.15 cells
    for hop in hops(down):
        phase = phase + phase[hop]
    phase = phase + tuning.phase_noise * island.meander_noise.ravel()[cells]
    slope = soften(slope_of(island.fields.ground_m, grid.spacing_m)).ravel()[cells]
    share = tuning.least_swing + tuning.swing_on_plains * ramp(slope, *tuning.meander_slopes)
    swing = cos_sin(phase)[1].astype(np.float32) * wavelength_m * share * moving[down[down]]
    east, south = points[:, down] - points[:, up]
    swing /= np.sqrt(east * east + south * south) + 0.2 * grid.spacing_m
    return points[0] - south * swing, points[1] + east * swing


def _levels_m(
    cells: Indices,
    down: Indices,
    beneath_m: Field,
    half_width_m: Field,
    island: DrainedIsland,
    tuning: RiverTuning,
) -> Field:
    """The water lies a little below its banks, but never below a lake that it has yet to reach."""
    fields = island.fields
    banks_m = np.minimum(fields.ground_m.ravel()[cells], beneath_m)
    freeboard_m = tuning.freeboard_m + tuning.freeboard_per_half_width * half_width_m
    level_m = banks_m - np.minimum(freeboard_m, tuning.most_freeboard * banks_m.clip(0))
    lake_m = (fields.lake_level_m * (highest_near(fields.lake_shore) > 0)).ravel()[cells]
    floor_m = highest_downstream(np.maximum(lake_m, MOUTH_LEVEL_M), down)
    level_m = np.maximum(np.where(fields.lake_shore.ravel()[cells] > 0, lake_m, level_m), floor_m)
    free_fall_m = _free_fall_m(island)[island.drainage.slots[cells]]
    for doubling, hop in enumerate(hops(down)):
        most_fall_m = tuning.steepest_slope * island.grid.spacing_m * 2**doubling
        level_m = np.minimum(level_m, level_m[hop] + most_fall_m + free_fall_m)
        free_fall_m = free_fall_m + free_fall_m[hop]
    level_m = lowest_upstream(level_m, down)
    # Streams that meet do so in a pool, at one level.
    lowest_m, inner = np.full_like(level_m, np.inf), down != np.arange(len(down))
    np.minimum.at(lowest_m, down[inner], level_m[inner])
    pooled_m: Field = np.where(inner, lowest_m[down], level_m)
    return pooled_m.clip(floor_m)
