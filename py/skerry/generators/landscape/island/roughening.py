"""Noise warps the landform, frays its coast, and raises hills and ridges.

All of this works on the qubit's elevation, from -1 in the deep sea to 1 on a summit.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.ground.scale import ISLAND_SCALE
from skerry.portable.fields import Field, coordinates, look_up, ramp


class RougheningTuning(NamedTuple):
    warp: Spectrum = Spectrum(32, 2, 0.6)
    painted_calm: float = 0.6  # the share of the warp and of the ridges that paint takes away
    brokenness: Spectrum = Spectrum(32, 32)  # some stretches of coast are smooth, and others broken
    broken_span: Span = (-1.2, 1.2)
    near_sea_level: Span = (0.75, 0.15)
    bays: Spectrum = Spectrum(16, 2, 0.7)
    painted_bay_calm: float = 0.35
    knolls: Spectrum = Spectrum(4, 2, 0.6, length=2.2)
    knoll_height: float = 0.03
    excess_uplift: float = 0.25  # of the foothills, at the greatest ruggedness
    foothills: tuple[Span, Span] = ((0.05, 0.3), (1, 0.4))
    spurs: Spectrum = Spectrum(16, 4, 0.65)
    spur_height: float = 0.2
    spur_band: tuple[Span, Span] = ((-0.35, 0.55), (1.1, 0.6))
    joints: Spectrum = Spectrum(4, 2, 0.9, length=2.5)
    cross_joints: Spectrum = Spectrum(4, 2, 0.6, length=2)
    rocky_shallows: Span = (-0.5, -0.15)
    crests: Spectrum = Spectrum(16, 8, 0.6)
    excess_ridges: float = 0.2
    mountains: Span = (0.15, 0.5)


ROUGHENING = RougheningTuning()


def roughened(
    landform: Field,
    paint_weight: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: RougheningTuning = ROUGHENING,
) -> Field:
    """Under paint, the land is frayed as much but moved less."""
    kind, excess = conditions.kind, conditions.excess_ruggedness
    freedom = 1 - tuning.painted_calm * paint_weight
    elevation = warped(landform, kind.warp_m, freedom, grid, noise, tuning.warp)

    broken = ramp(noise.fractal("broken", grid, tuning.brokenness), *tuning.broken_span)
    lowness = 0.2 + 0.8 * ramp(np.abs(elevation), *tuning.near_sea_level)
    bays = noise.fractal("bays", grid, tuning.bays) * (0.5 + broken)
    bays *= 1 - tuning.painted_bay_calm * paint_weight
    knolls = noise.fractal("knolls", grid, tuning.knolls) * (0.2 + broken)
    rising, falling = (ramp(elevation, *span) for span in tuning.foothills)
    elevation += tuning.excess_uplift * excess * rising * falling
    elevation += (kind.bays * bays + tuning.knoll_height * kind.knolls * knolls) * lowness
    if paint_weight.any():  # a brush's curves are too even: give its hills spurs, its coast capes
        spurs = ridged(noise.fractal("spurs", grid, tuning.spurs), 1, 2)
        rising, falling = (ramp(elevation, *span) for span in tuning.spur_band)
        elevation += spurs * paint_weight * (tuning.spur_height * rising * falling)
    if kind.rocks:
        blocks = jointed_blocks(grid, noise, tuning) * ramp(elevation, *tuning.rocky_shallows)
        elevation += blocks * (0.05 + 0.15 * lowness) * kind.rocks
    crests = ridged(noise.fractal("crests", grid, tuning.crests), 0.55, 1.6)
    share = kind.ridges + tuning.excess_ridges * excess
    elevation *= 1 + share * crests * ramp(elevation, *tuning.mountains) * freedom
    return elevation


def warped(
    field: Field, warp_m: float, share: Field, grid: Grid, noise: Noise, spectrum: Spectrum
) -> Field:
    """Domain warping: each cell reads the field a little aside. A small frame is warped less."""
    push = warp_m * 2 / (grid.cell_m * (0.4 * grid.cells + 0.6 * ISLAND_SCALE.cells))
    x, y = coordinates(grid.side)
    east, south = (noise.fractal(name, grid, spectrum) * push * share for name in ("east", "south"))
    return look_up(field, x + east, y + south)


def ridged(noise: Field, crest: float, deepest: float) -> Field:
    """Ridged noise: sharp crests run along the lines where the noise changes sign."""
    ridges: Field = crest - np.abs(noise).clip(0, deepest)
    return ridges


def jointed_blocks(grid: Grid, noise: Noise, tuning: RougheningTuning) -> Field:
    """Two sets of joints cross, and leave the rock between them standing. From -0.5 to 0.8."""
    one = np.abs(noise.fractal("reefs", grid, tuning.joints))
    other = np.abs(noise.fractal("sounds", grid, tuning.cross_joints))
    blocks: Field = np.minimum(one, 1.6 * other).clip(0, 1.3) - 0.5
    return blocks
