"""The lowlands' own landforms: terraces, drumlins with ponds between them, and dunes."""

import numpy as np

from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import Grid, slope_of
from skerry.generators.landscape.noise import Noise
from skerry.portable.fields import Field, ramp, soften

TERRACE = 11  # metres above the sea


def shaped(rock: Field, streams: Field, grid: Grid, noise: Noise, controls: Controls) -> Field:
    """Each stretch is a terrace that an older sea planed flat, or a swarm of drumlins."""
    stretches, low = (
        noise.fractal("lowlands", grid, (32, 16)),
        ramp(rock, 2, 8) * ramp(rock, 95, 42),
    )
    planed = (rock - TERRACE).clip(-6, 28) * 0.92 * ramp(stretches, 0.3, -0.3)
    mounds = soften(noise.fractal("drumlins", grid, (2, 2), length=2))
    mounds *= (0.8 + 0.2 * mounds.clip(-2, 2)) * ramp(stretches, 0.1, 0.8) * (1 - streams)
    height = 1.2 + 2.6 * min(2 * controls.climate.ice * controls.kind.ice, 1.5)
    change: Field = height * mounds - planed
    return rock + low * change * controls.kind.lowlands


def with_dunes(
    cover: Field,
    ground: Field,
    beaches: Field,
    streams: Field,
    rain: Field,
    grid: Grid,
    noise: Noise,
    controls: Controls,
) -> tuple[Field, Field, Field]:
    """Sand blows inland from beaches, and over dry plains.

    Gives the cover raised to the dunes' crests, the drop from those, and where there is sand.
    """
    top = soften(np.maximum(cover, ground), 2)
    plains = ramp(slope_of(top, grid.spacing), 0.2, 0.08) * ramp(top, 1.2, 2.4) * (1 - streams)
    desert = ramp(noise.fractal("deserts", grid, (32, 16)) - 2 * rain, -2.6, -1.4)
    desert *= controls.climate.dunes * ramp(top, 90, 50)
    blown = beaches * ramp(top, 12, 4) * (0.3 if controls.kind.is_coral else 1)
    fields = soften(plains * np.maximum(desert, blown))
    waves = noise.fractal("dunes", grid, (2, 1), 2, length=2.5) * 0.6
    height = fields * (3 + 5 * controls.climate.dunes)
    crests = cover + ramp(fields, 0, 0.3) * (top - cover).clip(0) + height
    return crests, 0.55 * height * waves / np.sqrt(1 + 0.2 * waves * waves), beaches
