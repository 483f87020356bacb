"""Where the rain goes, and how much of it passes each cell."""

import numpy as np

from skerry.generators.landscape.grids import Grid, Mask
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field

HECTARE = 10_000
SINK = 1000  # outlets are lowered past this depth, so that `Drainage` takes them for the sea


def drainage_to(outlets: Mask, ground: Field) -> Drainage:
    return Drainage(ground - outlets * np.float32(2 * SINK), -SINK)


def hectares(drainage: Drainage, rain: Field, grid: Grid) -> Field:
    """Each node's catchment, weighted by its rain."""
    area = grid.spacing * grid.spacing / HECTARE
    return drainage.total_upstream(drainage.gather(rain, 0)) * area
