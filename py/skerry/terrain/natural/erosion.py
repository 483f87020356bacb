"""Running water cuts valleys: the stream power law, solved implicitly, from coarse to fine.

Each doubling of the grid adds an octave of tartan and lets water carve it, so large valleys
gain side valleys, and those gain gullies.
"""

import numpy as np

from skerry.terrain.natural.drainage import Drainage
from skerry.terrain.natural.fields import (
    Field,
    coordinates,
    double,
    look_up,
    ramp,
    soften,
    steepness,
)
from skerry.terrain.natural.noise import TartanNoise


def erode(
    heights: Field, base: float, strength: float, rounds: int, reach: int | None = None
) -> Field:
    """Lower each cell towards its receiver, the more so the more water it carries."""
    if strength == 0:
        return heights
    for _ in range(rounds):
        drainage = Drainage(heights, base, reach)
        pull = strength * (np.sqrt(np.minimum(drainage.catchment(), 40)) - 0.5)
        ground = drainage.gather(heights, base)
        pull *= 0.35 + 0.65 * ramp(ground, base + 0.03, base + 0.2)  # lowlands stay gentle
        pull[drainage.hollow] = 0
        cut = drainage.scatter(drainage.settle(ground, pull), heights)
        cut -= heights
        # Valley sides slump after the stream, which opens slots into Vs. Then the land rebounds
        # by most of what it lost nearby, so that ridges grow sharp instead of wearing down.
        slumped = soften(cut)
        rebound = double(soften(slumped[::2, ::2], 3)) * ramp(heights, base, base + 0.06)
        heights = heights + (0.3 * cut + 0.7 * slumped - 0.8 * rebound)
    return heights


def glens(heights: Field, noise: TartanNoise, base: float, strength: float) -> Field:
    """Cut the broadest valleys on a grid of half the side, and bend them off that grid."""
    coarse = heights[::2, ::2].copy()
    change = double(erode(coarse, base, strength, 4) - coarse)
    return bend(heights + change, noise)


def bend(heights: Field, noise: TartanNoise) -> Field:
    """Push the grid about by up to a cell or so."""
    side = len(heights)
    x, y = coordinates(side)
    half = side // 2 + 1
    east, south = (noise.fractal(name, half, half, side, 1) for name in ("bend east", "bend south"))
    return look_up(heights, x + east * (1.2 / side), y + south * (1.2 / side))


def refine(heights: Field, noise: TartanNoise, coast: float, roughness: float) -> Field:
    """Double the grid and add an octave of tartan: most on slopes, and little under the sea."""
    slope = soften(steepness(heights))
    amount = (0.35 + np.minimum(slope, 6)) * (0.7 + 0.3 * ramp(heights, coast - 0.05, coast))
    finer = double(heights)
    finer += double(amount * (roughness / len(finer))) * noise.octave("detail", len(finer))
    return finer
