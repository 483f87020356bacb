"""Rain cuts valleys, until each stream falls no more steeply than its water allows.

A stream's slope goes as one over the root of its catchment. Where little water runs, hillsides
stand at the slope at which they slide. Adding those slopes up from the sea gives the ground, and
the ground gives new streams; a few rounds on each grid, from coarse to fine, settle both.
"""

import numpy as np

from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import Grid, slope_of
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.relief import Relief
from skerry.generators.landscape.runoff import SINK, drainage_to, hectares
from skerry.portable.fields import Field, coordinates, double, look_up, ramp, soften

ROUNDS = {4: 3, 2: 5, 1: 3}  # by the step of the grid
SKETCH_ROUNDS = {4: 1}


def eroded(
    reliefs: list[Relief], noise: Noise, controls: Controls, rounds: dict[int, int] = ROUNDS
) -> Field:
    """The rock with its valleys. `reliefs` are the same land on ever finer grids."""
    rock = _cut(reliefs[0].uncut, reliefs[0], noise, controls, rounds)
    for relief in reliefs[1:]:
        rock = _cut(_bent(double(rock), relief.grid, noise), relief, noise, controls, rounds)
    grid = reliefs[-1].grid
    if controls.deepest_cut is not None:
        uncut = reliefs[-1].uncut
        return uncut - soften((uncut - rock).clip(0, controls.deepest_cut))
    rock = _bent(rock, grid, noise)
    # Soil creeps, and rounds the low hills. Mountains shed theirs, and stay sharp.
    soft = soften(rock, 4 // (grid.step * grid.step) + 1)
    return rock + (soft - rock) * (0.6 * ramp(soft, 130, 30) / grid.step)


def scooped(rock: Field, flow: Field, grid: Grid, noise: Noise, controls: Controls) -> Field:
    """Glaciers widen the large valleys, and deepen them unevenly. The deep parts become lakes."""
    ice = controls.kind.ice * controls.climate.ice
    if not ice:
        return rock
    tongues = soften(ramp(flow, 1, 9), 6 // (grid.step * grid.step)) * (5 / grid.step)
    basins = ramp(noise.fractal("ice", grid, (16, 8)), 0.1, 1.3)
    depth = tongues.clip(0, 1.2) * (3 + 26 * basins) * ice * ramp(rock, -2, 12)
    deepest: Field = np.minimum(depth, rock.clip(0) * 0.9 + 1)
    return rock - deepest


def _cut(
    ground: Field, relief: Relief, noise: Noise, controls: Controls, rounds: dict[int, int]
) -> Field:
    """Streams start from those of `ground`. The result never stands above the uncut relief."""
    grid, uncut, kind = relief.grid, relief.uncut, controls.kind
    outlets, rain = (uncut <= 0) | (relief.craters > 0), 0.45 + 0.55 * relief.rain
    softness = 0.06 + controls.erosion * (1.4 + 0.96 * controls.erosion)
    uneven = 1 + 0.08 * noise.patch(f"hardness {grid.step}", grid.side).clip(-2, 2)
    # Rock that stands high has risen fast, and its streams and its sides are steep.
    uplift = soften(np.maximum(uncut, 0), 2) * (1 / 330)
    grade = (
        (0.012 + uplift * (0.42 + 1.1 * uplift))
        * (kind.hardness / softness / (1 + 0.8 * controls.wildness))
        * uneven
    )
    firmness = 1 / np.square(controls.steepest * uneven * (0.74 + 0.72 * ramp(uplift, 0.55, 1.25)))
    # Without it, water would run down a plane in parallel lines.
    jolt = noise.patch(f"jolt {grid.step}", grid.side) * slope_of(ground, 1)

    routed, ground = ground + 0.25 * jolt, np.where(outlets, uncut, ground)
    for _ in range(rounds[grid.step]):
        drainage = drainage_to(outlets, routed)
        girth = np.sqrt(hectares(drainage, rain, grid))
        ease = girth / drainage.gather(grade, 1)
        rise = (
            drainage.lengths() * grid.spacing / np.sqrt(ease * ease + drainage.gather(firmness, 1))
        )
        # The sea has risen since the valleys were cut, most of all into the large ones.
        mouths = np.flatnonzero(drainage.receivers[:-1] == drainage.sea)
        shore = uncut.ravel()[drainage.targets[mouths]].clip(0)
        drowned = (1.5 * kind.drowning * softness) * girth[mouths] * (shore == 0)
        ceiling = drainage.gather(uncut, SINK)
        ceiling[mouths] = np.minimum(ceiling[mouths], shore + rise[mouths] - drowned)
        climb = drainage.total_downstream(rise)
        graded = climb - drainage.highest_downstream(climb - ceiling)
        ground += 0.7 * (drainage.scatter(graded, uncut) - ground)
        routed = ground + 0.1 * jolt
    return np.minimum(ground, uncut)


def _bent(ground: Field, grid: Grid, noise: Noise) -> Field:
    """Push each cell about half a cell aside, or valleys would follow the grid's directions."""
    x, y = coordinates(grid.side)
    east, south = (
        double(noise.patch(f"{name} {grid.step}", grid.side // 2 + 1) * (0.85 / grid.side))
        for name in ("bend east", "bend south")
    )
    return look_up(ground, x + east, y + south)
