"""Running water cuts valleys: the stream power law, solved implicitly, from coarse to fine.

Each doubling of the grid adds an octave of tartan and lets water carve it, so large valleys
gain side valleys, and those gain gullies.
"""

import numpy as np

from skerry.terrain.natural.drainage import Drainage
from skerry.terrain.natural.fields import Field, double, ramp, soften, steepness
from skerry.terrain.natural.noise import TartanNoise


def erode(
    heights: Field, base: float, strength: float, rounds: int, reach: int | None = None
) -> Field:
    """Lower each cell towards its receiver, the more so the more water it carries."""
    if strength == 0:
        return heights
    for _ in range(rounds):
        drainage = Drainage(heights, base, reach)
        pull = strength * (np.sqrt(np.minimum(drainage.catchment(), 400)) - 0.8)
        pull[drainage.hollow] = 0
        cut = drainage.scatter(drainage.settle(drainage.gather(heights, base), pull), heights)
        # Valley sides slump after the stream, which opens slots into Vs.
        change = cut - heights
        heights = heights + 0.5 * (change + soften(change))
    return heights


def refine(heights: Field, noise: TartanNoise, coast: float, roughness: float) -> Field:
    """Double the grid and add an octave of tartan: most on slopes, and little under the sea."""
    slope = soften(steepness(heights))
    amount = (0.25 + np.minimum(slope, 6)) * (0.25 + 0.75 * ramp(heights, coast - 0.05, coast))
    finer = double(heights)
    finer += double(amount * (roughness / len(finer))) * noise.octave("detail", len(finer))
    return finer
