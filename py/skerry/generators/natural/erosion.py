"""Running water cuts valleys: the stream power law, solved implicitly, from coarse to fine.

Each doubling of the grid adds an octave of tartan and lets water carve it, so large valleys
gain side valleys, and those gain gullies.
"""

import numpy as np

from skerry.generators.natural.presets import COAST
from skerry.generators.shared.octaves import Octaves
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, coordinates, double, look_up, ramp, soften, steepness
from skerry.portable.strips import strips


def erode(
    heights: Field, base: float, strength: float, rounds: int, reach: int | None = None
) -> Field:
    """Lower each cell towards its receiver, the more so the more water it carries."""
    if strength == 0:
        return heights
    lowland = max(65 / len(heights), 0.3)  # plains get broad valleys, but few small ones
    for _ in range(rounds):
        drainage = Drainage(heights, base, reach)
        pull = strength * (np.sqrt(np.minimum(drainage.catchment(), 40)) - 0.5)
        ground = drainage.gather(heights, base)
        pull *= lowland + (1 - lowland) * ramp(ground, base + 0.03, base + 0.2)
        pull[drainage.hollow] = 0
        cut = drainage.scatter(drainage.settle(ground, pull), heights)
        cut -= heights
        np.minimum(cut, 0.25 * cut, out=cut)  # hollows silt up slower than their rims are cut
        # Valley sides slump after the stream, which opens slots into Vs. Then the land rebounds
        # by most of what it lost nearby, so that ridges grow sharp instead of wearing down.
        slumped = soften(cut)
        rebound = double(soften(slumped[::2, ::2], 3)) * ramp(heights, base, base + 0.06)
        heights = heights + (0.3 * cut + 0.7 * slumped - 0.8 * rebound)
    return heights


def glens(heights: Field, octaves: Octaves, base: float, strength: float) -> Field:
    """Cut the broadest valleys on a grid of half the side, and bend them off that grid."""
    coarse = heights[::2, ::2].copy()
    change = double(erode(coarse, base, strength, rounds=4) - coarse)
    return bend(heights + change, octaves)


def bend(heights: Field, octaves: Octaves) -> Field:
    """Push each cell about half a cell aside, or the last grid would show through as creases."""
    side = len(heights)
    x, y = coordinates(side)
    east = double(octaves.octave("bend", side // 2 + 1) * (1.0 / side))
    south = east[::-1]
    return np.concatenate(
        [look_up(heights, x + east[rows], y[rows] + south[rows]) for rows in strips(side)]
    )


def refine(heights: Field, octaves: Octaves, ruggedness: float) -> Field:
    """Double the grid and add an octave of tartan: most on slopes, and little under the sea."""
    slope = soften(steepness(heights))
    amount = (0.4 + 0.6 * np.minimum(slope, 6)) * (0.7 + 0.3 * ramp(heights, COAST - 0.05, COAST))
    roughness = 0.25 + 0.3 * ruggedness
    finer = bend(double(heights), octaves)
    finer += double(amount * (roughness / len(finer))) * octaves.octave("detail", len(finer))
    return finer
