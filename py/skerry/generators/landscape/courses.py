"""Where rivers run: through the cells that carry most water, winding where the land is flat."""

from math import pi

import numpy as np

from skerry.generators.landscape.distributaries import with_distributaries
from skerry.generators.landscape.grids import Mask, highest_near, slope_of
from skerry.generators.landscape.island import Watershed
from skerry.generators.landscape.rivers import MOUTH_LEVEL, Rivers, hops, upstream
from skerry.generators.landscape.runoff import SINK
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field, Indices, ramp, soften

SHORTEST = 150  # metres; a shorter tributary would look like a thorn
STEEPEST = 0.3  # a river cuts down through anything steeper, or starts below it


def trace(land: Watershed, amount: float, rain: float) -> Rivers:
    source = 0.8 / (0.02 + amount * amount) if amount else np.inf  # in hectares of catchment
    water = land.catchment * max(rain, 0.8)  # rare floods cut a desert's beds
    nodes = np.flatnonzero(_without_stubs(_below_crags(water > source, water, land), land))
    nodes, cells, down = _out_to_sea(nodes, land)
    girth = np.sqrt(water[nodes])
    x, y = _winding(cells, down, girth, land)
    half_width = (0.5 + 0.72 * girth) * np.sqrt(1 - 0.97 * source / water[nodes])
    half_width *= _taper(upstream(down, girth))
    level = _levels(cells, down, land.grid.read(land.fields.ground, x, y), half_width, land)
    rivers = Rivers(x, y, level, half_width, land.catchment[nodes] * rain > source, down)
    return with_distributaries(rivers, land.fields.ground, land.grid)


def _below_crags(chosen: Mask, water: Field, land: Watershed) -> Mask:
    """The nodes that are ashore, and that need no deep gorge to run down gently."""
    drainage = land.drainage
    ground = drainage.gather(land.fields.ground, 0).clip(0)
    climb = drainage.total_downstream(drainage.lengths() * (STEEPEST * land.grid.spacing))
    lowest = climb - drainage.highest_downstream(climb - np.append(ground[:-1], np.float32(SINK)))
    gorge = ground - lowest
    chosen = chosen & (drainage.highest_downstream(ground) > 0)
    chosen &= drainage.highest_downstream(gorge - 2 * np.sqrt(water)) < 6
    kept: Mask = chosen & (drainage.total_upstream((chosen & (gorge < 1)).astype(np.float32)) > 0)
    return kept


def _without_stubs(chosen: Mask, land: Watershed) -> Mask:
    drainage = land.drainage
    counted = chosen & (drainage.gather(land.fields.lake_shore, -1) <= 0)
    # A trace of each node's number breaks ties, so that no river starts as a fork.
    steps = drainage.lengths() * land.grid.spacing * counted * (1 + np.arange(len(chosen)) * 1e-9)
    from_sea = drainage.total_downstream(steps)
    furthest = -drainage.lowest_upstream(-from_sea * chosen)
    joins = (furthest < furthest[drainage.receivers]) | ~chosen[drainage.receivers]
    is_stub = chosen & joins & (furthest - from_sea < SHORTEST)
    kept: Mask = chosen & (drainage.highest_downstream(is_stub.astype(np.float32)) == 0)
    return kept


def _out_to_sea(nodes: Indices, land: Watershed) -> tuple[Indices, Indices, Indices]:
    """Run each river two cells on, as a finer coast may lie further out.

    Gives the drainage's node for each of the river's, its cell, and the next one down.
    """
    drainage = land.drainage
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


def _winding(cells: Indices, down: Indices, girth: Field, land: Watershed) -> tuple[Field, Field]:
    """Move the nodes off the grid: round the corners, and meander."""
    grid, up, moving = land.grid, upstream(down, girth), down != np.arange(len(down))
    points = np.stack([cells % grid.side, cells // grid.side]).astype(np.float32) * grid.spacing
    for _ in range(2):
        points += (points[:, up] + points[:, down] - 2 * points) * 0.25 * moving

    # A wave runs up from each mouth. It is longer and wider where the river is larger.
    wavelength = 70 + 11 * girth
    phase = moving * np.float32(2.3 * pi * grid.spacing) / wavelength
    for hop in hops(down):
        phase = phase + phase[hop]
    slope = soften(slope_of(land.fields.ground, grid.spacing)).ravel()[cells]
    wave = cos_sin(phase + 0.9 * land.whim.ravel()[cells])[1].astype(np.float32)
    east, south = points[:, down] - points[:, up]
    swing = wave * wavelength * (0.015 + 0.135 * ramp(slope, 0.16, 0.03)) * moving[down[down]]
    swing /= np.sqrt(east * east + south * south) + 0.2 * grid.spacing
    return points[0] - south * swing, points[1] + east * swing


def _levels(
    cells: Indices, down: Indices, beneath: Field, half_width: Field, land: Watershed
) -> Field:
    """The water lies a little below its banks, but never below a lake that it has yet to reach."""
    fields, jumps = land.fields, hops(down)
    banks = np.minimum(fields.ground.ravel()[cells], beneath)
    level = banks - np.minimum(0.5 + 0.12 * half_width, 0.4 * banks.clip(0))
    lake = (fields.lake_level * (highest_near(fields.lake_shore) > 0)).ravel()[cells]
    floor = np.maximum(lake, MOUTH_LEVEL)
    for hop in jumps:
        floor = np.maximum(floor, floor[hop])
    level = np.maximum(np.where(fields.lake_shore.ravel()[cells] > 0, lake, level), floor)
    for doubling, hop in enumerate(jumps):
        level = np.minimum(level, level[hop] + STEEPEST * land.grid.spacing * 2**doubling)
    for hop in jumps:
        np.minimum.at(level, hop, level.copy())
    # Streams that meet do so in a pool, at one level.
    lowest, inner = np.full_like(level, np.inf), down != np.arange(len(down))
    np.minimum.at(lowest, down[inner], level[inner])
    pooled: Field = np.where(inner, lowest[down], level)
    return pooled.clip(floor)
