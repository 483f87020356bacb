"""Where the rain goes, and how much of it passes each cell."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid, Mask, Span
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, ramp, soften

HECTARE_M2 = 10_000
SINK_M = 1000  # outlets are lowered past this depth, so that `Drainage` takes them for the sea
STREAM_HA = (1.5, 6)  # the catchments over which runoff becomes a stream
STREAM_SPREAD = 4  # makes up for blurring a stream that is one cell wide


class Runoff(NamedTuple):
    drainage: Drainage
    catchment_ha: Field  # on the grid, weighted by rain
    streams: Field  # 1 on and beside a stream, and 0 away from any


def runoff(
    outlets: Mask, ground_m: Field, rain: Field, grid: Grid, stream_ha: Span = STREAM_HA
) -> Runoff:
    drainage = drainage_to(outlets, ground_m)
    catchment_ha = drainage.scatter(catchments_ha(drainage, rain, grid), np.zeros_like(ground_m))
    streams = STREAM_SPREAD / grid.step * soften(ramp(catchment_ha, *stream_ha), 2)
    return Runoff(drainage, catchment_ha, streams.clip(0, 1))


def drainage_to(outlets: Mask, ground_m: Field) -> Drainage:
    return Drainage(ground_m - outlets * np.float32(2 * SINK_M), -SINK_M)


def catchments_ha(drainage: Drainage, rain: Field, grid: Grid) -> Field:
    """The catchment of each node of the drainage, weighted by its rain."""
    return drainage.total_upstream(drainage.gather(rain, 0)) * cell_ha(grid)


def cell_ha(grid: Grid) -> float:
    return grid.spacing_m * grid.spacing_m / HECTARE_M2
