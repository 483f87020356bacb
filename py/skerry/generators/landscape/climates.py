"""What each climate does to the ground and its water."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid
from skerry.portable.fields import Field, gradient, soften


class Climate(NamedTuple):
    rain: float  # beside a temperate lowland's
    wind: int  # 1 from the west, -1 from the east
    gullies: float
    ice: float
    crags: float
    dunes: float
    fans: float


CLIMATES = {
    "temperate": Climate(rain=1.0, wind=1, gullies=1.0, ice=1.0, crags=1.0, dunes=0.0, fans=1.0),
    "tropical": Climate(rain=1.7, wind=-1, gullies=1.35, ice=0.2, crags=0.5, dunes=0.0, fans=0.8),
    "arid": Climate(rain=0.13, wind=-1, gullies=1.2, ice=0.0, crags=1.5, dunes=1.0, fans=1.6),
    "arctic": Climate(rain=0.6, wind=1, gullies=0.7, ice=1.9, crags=1.3, dunes=0.0, fans=1.3),
}
RECOVERY = 0.1  # metres of rain shadow that the air sheds for each metre that it travels


def rainfall(ground: Field, grid: Grid, wind: int) -> Field:
    """About 1 on an open plain: more where the wind climbs, and less behind what it has crossed."""
    land = soften(np.maximum(ground, 0), 2)[:, ::wind]
    travelled = np.arange(grid.side, dtype=np.float32) * (RECOVERY * grid.spacing)
    shadow = np.maximum.accumulate(land + travelled, axis=1) - travelled - land
    climb = gradient(land, 2)[0] * (1 / grid.spacing)
    rain = (1 + 1.2 * climb.clip(0, 0.5) + land * (1 / 700)) / (1 + shadow * (1 / 70))
    return soften(rain[:, ::wind], 3)
