"""Waves cut cliffs into headlands, and leave the sand in bays.

Both follow from how much land lies around a point. That share is under a half on a headland and
over a half in a bay, and the line where it is a half is the smooth curve of a beach.
"""

import numpy as np

from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import Grid, broadly
from skerry.generators.landscape.noise import Noise
from skerry.portable.fields import Field, ramp, soften

CLIFF_GAIN, PLATFORM_GAIN = 14, 0.07  # how much steeper or flatter than the hill that they cut
BERM = 2.4  # the height of a beach's crest


def battered(rock: Field, grid: Grid, noise: Noise, controls: Controls) -> tuple[Field, Field]:
    """The rock with reefs off its headlands, and the contour to which the sea has cut it back."""
    kind = controls.kind
    if kind.is_coral:
        # The reef takes the waves. Behind it, heads of coral grow almost to the surface.
        heads = ramp(noise.fractal("coral", grid, (2, 1), 0.6), 1.0, 2.3) * ramp(rock, -26, -17)
        return rock + heads * (-0.7 - rock).clip(0), np.zeros_like(rock)
    storms = noise.fractal("storms", grid, (32, 8), 0.6)
    exposure = ramp(_land_around(rock, grid, 8) + 0.08 * storms, 0.78, 0.45)
    strength = kind.cliffs * (0.4 + 1.2 * controls.ruggedness)
    hills = (0.9 * broadly(rock.clip(0), grid)).clip(0, 26)
    # The sea finds the joints in the rock, and opens them into coves.
    joints = np.abs(noise.fractal("joints", grid, (4, 1), 0.6, length=1.6))
    cliffs = exposure * strength * hills * (1.5 - 0.8 * joints).clip(0.1)
    stacks = (
        noise.fractal("stacks", grid, (4, 1), 0.8 + 0.3 * kind.rocks)
        + 0.6 * storms
        + 0.3 * kind.rocks
        - 0.7
    ).clip(0)
    stacks *= exposure * ramp(rock, -22, -4) * ramp(rock, 25, 0)
    return rock + 7 * max(strength, kind.rocks) * stacks, cliffs


def cut_back(rock: Field, cliffs: Field) -> Field:
    """All that was lower than the cliff is now a platform just under the waves."""
    above = rock - cliffs
    return np.minimum(rock, np.maximum(above * CLIFF_GAIN, above * PLATFORM_GAIN))


def with_beaches(
    rock: Field, ground: Field, cover: Field, grid: Grid, noise: Noise, controls: Controls
) -> tuple[Field, Field, Field]:
    """The rock, the cover with its beaches, and where those are."""
    if controls.kind.is_coral:  # the top of every low islet is sand
        sand = ramp(ground, 9, 5) * ramp(ground, -1.2, 0)
        return rock - 2 * sand, np.maximum(cover, ground + 4 * (sand - 1)), sand
    ground = np.maximum(ground, cover)
    shelter, depth = _land_around(ground, grid, 3), broadly((-ground).clip(0), grid, 2)
    supply = noise.fractal("sand", grid, (32, 8), 0.6) + 1.9 * controls.kind.sand - 0.3 * depth
    sandy = ramp(supply, 0, 1.2) * ramp(shelter, 0.05, 0.3)
    beach = np.minimum((shelter - 0.52) * 14, BERM) - 5 * (1 - sandy)
    beach = np.minimum(beach, soften(ground, 2) + 7 * sandy)
    return rock, np.maximum(cover, beach), sandy * ramp(shelter, 0.97, 0.8)


def _land_around(ground: Field, grid: Grid, passes: int) -> Field:
    return broadly((ground > 0).astype(np.float32), grid, passes)
